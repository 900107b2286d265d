//! The meshes and shapes in a user's scene, for drawing them without its nodes.

use godot::classes::notify::Node3DNotification;
use godot::classes::{ArrayMesh, CollisionShape3D, Material, Mesh, MeshInstance3D, Shape3D};
use godot::prelude::*;

/// The classes whose nodes leave nothing behind but meshes and shapes.
const STILL_CLASSES: [&str; 6] =
    ["Node", "Node3D", "Marker3D", "MeshInstance3D", "StaticBody3D", "CollisionShape3D"];

#[derive(Clone)]
pub struct Part {
    pub mesh: Gd<Mesh>,
    pub transform: Transform3D,
    /// Replaces the materials of all its surfaces.
    pub material: Option<Gd<Material>>,
}

#[derive(Clone, Default)]
pub struct Model {
    pub parts: Vec<Part>,
    pub shapes: Vec<(Gd<Shape3D>, Transform3D)>,
    /// Whether it has scripts, lights or anything else that only nodes can do.
    pub needs_nodes: bool,
}

impl Model {
    pub fn of_mesh(mesh: Gd<Mesh>, transform: Transform3D) -> Self {
        Self { parts: vec![Part { mesh, transform, material: None }], ..Self::default() }
    }

    /// Everything from `root` down, with `root` standing at `transform`.
    pub fn of_node(root: &Gd<Node>, transform: Transform3D) -> Self {
        let mut model = Self::default();
        model.gather(root, transform);
        model
    }

    pub fn bounds(&self) -> Aabb {
        self.parts
            .iter()
            .map(|part| part.transform * part.mesh.get_aabb())
            .reduce(Aabb::merge)
            .unwrap_or_default()
    }

    fn gather(&mut self, node: &Gd<Node>, transform: Transform3D) {
        self.needs_nodes |=
            node.get_script().is_some() || !STILL_CLASSES.contains(&&*node.get_class().to_string());
        if let Ok(instance) = node.clone().try_cast::<MeshInstance3D>() {
            self.parts.extend(part(&instance, transform).filter(|_| instance.is_visible()));
        } else if let Ok(collision) = node.clone().try_cast::<CollisionShape3D>() {
            self.shapes
                .extend(collision.get_shape().filter(|_| !collision.is_disabled()).zip(Some(transform)));
        }
        for child in node.get_children().iter_shared() {
            self.gather(&child, transform * local_transform(&child));
        }
    }
}

pub fn local_transform(node: &Gd<Node>) -> Transform3D {
    node.clone().try_cast::<Node3D>().map_or(Transform3D::IDENTITY, |node| node.get_transform())
}

/// Looks at an instance of `scene`, and frees it.
pub fn inspect<T>(scene: &Gd<PackedScene>, look: impl FnOnce(&Gd<Node>) -> T) -> Option<T> {
    let root = scene.can_instantiate().then(|| scene.instantiate()).flatten()?;
    let found = look(&root);
    root.free();
    Some(found)
}

fn part(instance: &Gd<MeshInstance3D>, transform: Transform3D) -> Option<Part> {
    let mesh = instance.get_mesh()?;
    let overrides: Vec<_> =
        (0..mesh.get_surface_count()).map(|at| instance.get_surface_override_material(at)).collect();
    let material = instance
        .get_material_override()
        .or_else(|| overrides.first().filter(|_| overrides.len() == 1)?.clone());
    let needs_copy = material.is_none() && overrides.iter().any(Option::is_some);
    let copy = mesh.clone().try_cast::<ArrayMesh>().ok().filter(|_| needs_copy).map(|mesh| {
        let mut copy = mesh.duplicate_resource();
        for (surface, material) in (0..).zip(&overrides).filter(|(_, material)| material.is_some()) {
            copy.surface_set_material(surface, material.as_ref());
        }
        copy.upcast()
    });
    Some(Part { mesh: copy.unwrap_or(mesh), transform, material })
}

/// A node's global transform, in the tree or not.
pub fn global_transform(node: &Gd<Node3D>) -> Transform3D {
    if node.is_inside_tree() { node.get_global_transform() } else { transform_outside_tree(node) }
}

/// What `get_global_transform`, which works only in the tree, would return.
pub fn transform_outside_tree(node: &Gd<Node3D>) -> Transform3D {
    let parent = node.get_parent().and_then(|parent| parent.try_cast::<Node3D>().ok());
    match parent.filter(|_| !node.is_set_as_top_level()) {
        Some(parent) => transform_outside_tree(&parent) * node.get_transform(),
        None => node.get_transform(),
    }
}

/// Whether a node has just come into a world or left it, if either.
pub fn crossing(
    node: &impl godot::obj::WithBaseField<Base = Node3D>,
    what: Node3DNotification,
) -> Option<bool> {
    match what {
        Node3DNotification::ENTER_WORLD => Some(true),
        Node3DNotification::EXIT_WORLD => Some(false),
        // The fields start afresh after a reload, and no notification is sent again.
        Node3DNotification::EXTENSION_RELOADED if node.base().is_inside_tree() => {
            node.base()
                .clone()
                .call_deferred("notification", vslice![i32::from(Node3DNotification::ENTER_WORLD)]);
            None
        }
        _ => None,
    }
}

pub fn set_group(node: &mut Gd<Node3D>, group: &str, is_in: bool) {
    if is_in {
        node.add_to_group(group);
    } else if node.is_in_group(group) {
        node.remove_from_group(group);
    }
}

/// The members of `group` in the node's world, in tree order.
pub fn in_group<T: Inherits<Node3D> + Inherits<Node>>(node: &Gd<Node3D>, group: &str) -> Vec<Gd<T>> {
    if !node.is_inside_tree() {
        return Vec::new();
    }
    let (world, all) = (node.get_world_3d(), node.get_tree().get_nodes_in_group(group));
    let of_class = all.iter_shared().filter_map(|it| it.try_cast::<T>().ok());
    of_class.filter(|it| it.clone().upcast::<Node3D>().get_world_3d() == world).collect()
}
