//! Between Godot's types and the core's.

use glam::{DVec2, DVec3, IVec2, Vec3};
use godot::prelude::*;
use highground_core::grid::{Area, Cell, Frame, Index, Space};
use highground_core::{Error, Result};

pub fn dvec3(vector: Vector3) -> DVec3 {
    Vec3::new(vector.x, vector.y, vector.z).as_dvec3()
}

pub fn dvec2(vector: Vector2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}

pub fn vector3(vector: DVec3) -> Vector3 {
    Vector3::from_array(vector.as_vec3().to_array())
}

pub fn packed_vectors(vectors: &[Vec3]) -> PackedVector3Array {
    packed(vectors, |vector| Vector3::new(vector.x, vector.y, vector.z))
}

/// Fills the array in place, which is many times faster than collecting into it.
pub fn packed<T, U: godot::meta::PackedElement>(
    values: &[T],
    mut convert: impl FnMut(&T) -> U,
) -> PackedArray<U> {
    let mut array = PackedArray::new();
    array.resize(values.len());
    array.as_mut_slice().iter_mut().zip(values).for_each(|(slot, value)| *slot = convert(value));
    array
}

pub fn area<S: Space>(rect: Rect2i) -> Area<S> {
    Area::with_size(Index::new(rect.position.x, rect.position.y), IVec2::new(rect.size.x, rect.size.y))
}

pub fn rect<S: Space>(area: Area<S>) -> Rect2i {
    Rect2i::from_components(area.start.x, area.start.z, area.width() as i32, area.depth() as i32)
}

pub fn cell(cell: Vector2i) -> Cell {
    // Far off any map, but with room for its neighbours.
    let near = cell.clamp(Vector2i::splat(-1 << 30), Vector2i::splat(1 << 30));
    Cell::new(near.x, near.y)
}

/// A position seen from above, so its `y` may be anything.
pub fn place(name: &'static str, at: Vector3) -> Result<DVec3> {
    if at.x.is_finite() && at.z.is_finite() {
        Ok(dvec3(at).with_y(0.0))
    } else {
        Err(Error::invalid(name, at, "finite"))
    }
}

pub fn frame(transform: Transform3D) -> Frame {
    Frame::new(dvec3(transform.origin), dvec3(transform.basis.col_a()))
}

pub fn transform(frame: &Frame) -> Transform3D {
    let [x, y, z] = DVec3::AXES.map(|axis| vector3(frame.direction_to_global(axis)));
    Transform3D::from_cols(x, y, z, vector3(frame.origin()))
}

/// The item that an enum constant stands for.
pub fn choice<T: Copy>(name: &'static str, value: i64, items: &[T]) -> Result<T> {
    Ok(items[highground_core::error::within(name, value, 0..=items.len() as i64 - 1)? as usize])
}

pub fn color(name: &'static str, color: Color) -> Result<Color> {
    let is_valid = [color.r, color.g, color.b].into_iter().all(|part| part.is_finite() && part >= 0.0);
    is_valid.then_some(color).ok_or_else(|| Error::invalid(name, color, "finite and not negative"))
}

/// A colour that a map can hold.
pub fn rgba(name: &'static str, color: Color) -> Result<glam::Vec4> {
    let parts = [color.r, color.g, color.b, color.a];
    let is_valid = parts.iter().all(|part| (0.0..=1.0).contains(part));
    is_valid.then_some(parts.into()).ok_or_else(|| Error::invalid(name, color, "from 0 to 1 in each channel"))
}

pub fn to_color(color: glam::Vec4) -> Color {
    Color::from_rgba(color.x, color.y, color.z, color.w)
}

pub fn vec3(vector: Vector3) -> Vec3 {
    Vec3::from_array(vector.to_array())
}

pub fn placement(transform: glam::Affine3A) -> Transform3D {
    let [x, y, z, origin] = transform.to_cols_array_2d().map(Vector3::from_array);
    Transform3D::from_cols(x, y, z, origin)
}

/// `None` for -1, which stands for "none" or "as it is".
pub fn optional<T>(value: i64, check: impl FnOnce(i64) -> Result<T>) -> Result<Option<T>> {
    (value != -1).then(|| check(value)).transpose()
}

/// An `on_set` for the array called `name`, as in "Class.items", because gdext would refuse an untyped one.
pub fn set_array<T: GodotClass>(
    name: &str,
    property: &StringName,
    value: &Variant,
    set: impl FnOnce(Array<Option<Gd<T>>>),
) -> bool {
    let is_it = name.split_once('.').is_some_and(|(_, own)| *property == own);
    is_it.then(|| typed_array(name, value).map(set)).is_some()
}

fn typed_array<T: GodotClass>(property: &str, value: &Variant) -> Option<Array<Option<Gd<T>>>> {
    if let Ok(typed) = value.try_to() {
        return Some(typed);
    }
    crate::report::attempt(property, || {
        let items = value.try_to::<AnyArray>().map_err(|_| Error::invalid("the value", value, "an Array"))?;
        let item = |item: Variant| {
            item.try_to::<Option<Gd<T>>>()
                .map_err(|_| Error::invalid("an item", &item, format_args!("a {}", T::class_id())))
        };
        Ok(items.iter_shared().map(item).collect::<Result<Vec<_>>>()?.into_iter().collect())
    })
}

/// A float or an integer.
pub fn number(value: &Variant) -> Option<f64> {
    value.try_to::<f64>().or_else(|_| value.try_to::<i64>().map(|whole| whole as f64)).ok()
}

/// `transform` moved to a local position. It adds in 64 bits, as the two nearly cancel where the origin is shifted.
pub fn anchored(transform: Transform3D, anchor: Vector3) -> Transform3D {
    let offset = DVec3::from_array(transform.basis.rows.map(|row| dvec3(row).dot(dvec3(anchor))));
    Transform3D { origin: vector3(dvec3(transform.origin) + offset), ..transform }
}
