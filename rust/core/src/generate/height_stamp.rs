//! Pressing a picture of heights into the ground.

use glam::{DVec2, DVec3, IVec2};

use crate::edit::{Aim, Region, Selection, sculpt, smoothstep};
use crate::error::{Error, Result, distance};
use crate::grid::{Frame, Local};
use crate::map::{self, MAX_CALL_AREA, Map};

/// Values and their opacities, as rows from the north.
#[derive(Clone, Debug, PartialEq)]
pub struct HeightImage {
    size: IVec2,
    /// Each value times its opacity, so that what is masked out does not bleed in; and the opacity.
    pixels: Vec<[f32; 2]>,
}

impl HeightImage {
    /// `pixels` gives a value and an opacity for each, and is not asked if there would be too many.
    pub fn new(size: IVec2, pixels: impl Iterator<Item = [f32; 2]>) -> Result<Self> {
        let described = format_args!("{} x {} pixels", size.x, size.y);
        if size.min_element() < 1 {
            return Err(Error::invalid("image", described, "at least 1 x 1"));
        }
        let count = size.x as usize * size.y as usize;
        if count > MAX_CALL_AREA {
            return Err(Error::TooLarge { count, unit: "pixels", limit: MAX_CALL_AREA });
        }
        let mut kept = Vec::with_capacity(count);
        for (index, [value, opacity]) in pixels.enumerate() {
            let opacity = opacity.clamp(0.0, 1.0);
            let weighted = if opacity == 0.0 { 0.0 } else { value * opacity };
            if !weighted.is_finite() {
                let (x, y) = (index % size.x as usize, index / size.x as usize);
                return Err(Error::invalid("a pixel", format_args!("{weighted} at ({x}, {y})"), "finite"));
            }
            kept.push([weighted, opacity]);
        }
        if kept.len() != count {
            return Err(Error::invalid("the number of pixels", kept.len(), count));
        }
        Ok(Self { size, pixels: kept })
    }

    /// The value and the opacity at a share of the way from the first pixel's centre to the last one's.
    pub(crate) fn at(&self, share: DVec2) -> (f64, f64) {
        let last = self.size - 1;
        let at = share.clamp(DVec2::ZERO, DVec2::ONE) * last.as_dvec2();
        let near = at.as_ivec2();
        let (far, along) = ((near + 1).min(last), at - near.as_dvec2());
        let pixel = |x: i32, y: i32| DVec2::from(self.pixels[(y * self.size.x + x) as usize].map(f64::from));
        let row = |y| pixel(near.x, y).lerp(pixel(far.x, y), along.x);
        let [weighted, opacity] = row(near.y).lerp(row(far.y), along.y).to_array();
        (if opacity > 0.0 { weighted / opacity } else { 0.0 }, opacity)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    Add,
    Replace,
    Highest,
    Lowest,
}

/// Where and how an image is pressed in, in global coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeightStamp {
    /// Its height is that of a value of 0, unless the stamp is added.
    pub centre: DVec3,
    /// Metres between the centres of the outermost pixels.
    pub size: DVec2,
    /// Radians about Y.
    pub turn: f64,
    /// Metres for a value of 1.
    pub height_scale: f64,
    pub blend: Blend,
    /// It fades in over this many metres from its edge.
    pub edge_fade: f64,
}

impl HeightStamp {
    /// `map` stands at `frame`, and `seen` is that map under its overlay.
    pub fn press(&self, map: &mut Map, seen: &Map, frame: &Frame, image: &HeightImage) -> Result<()> {
        self.check()?;
        let layout = *map.layout();
        let x_axis = DVec3::new(libm::cos(self.turn), 0.0, -libm::sin(self.turn));
        let own = Frame::new(frame.to_local(self.centre), frame.direction_to_local(x_axis));
        let half = self.size / 2.0;
        let corners = [half, half.with_x(-half.x), -half, half.with_y(-half.y)];
        let corners = corners.map(|corner| Local::under(own.to_global(Local(corner).at_height(0.0))).0);
        let selection = Selection::new(Region::polygon(corners.into())?, 0.0)?;
        let aim = Aim::new(map, seen, &selection)?;

        sculpt(map, &selection, 1.0, |sample, height| {
            let Local(at) = own.under(layout.position(sample).at_height(0.0));
            let (value, opacity) = image.at(at / self.size + 0.5);
            let lift = value * self.height_scale;
            let stamped = || aim.sculpted_for(sample, own.origin().y + lift);
            let target = match self.blend {
                Blend::Add => height + lift,
                Blend::Replace => stamped(),
                Blend::Highest => stamped().max(height),
                Blend::Lowest => stamped().min(height),
            };
            let inside = half - at.abs();
            height + (target - height) * opacity * self.fade(inside.x) * self.fade(inside.y)
        })
    }

    fn fade(&self, inside: f64) -> f64 {
        if self.edge_fade == 0.0 { 1.0 } else { smoothstep((inside / self.edge_fade).clamp(0.0, 1.0)) }
    }

    fn check(&self) -> Result<()> {
        if !self.centre.is_finite() {
            return Err(Error::invalid(
                "center",
                format_args!("{:?}", <(_, _, _)>::from(self.centre)),
                "finite",
            ));
        }
        if !(self.size.is_finite() && self.size.min_element() > 0.0) {
            let size = format_args!("({}, {})", self.size.x, self.size.y);
            return Err(Error::invalid("size", size, "finite and above 0 each way"));
        }
        if !self.turn.is_finite() {
            return Err(Error::invalid("turn", self.turn, "finite"));
        }
        map::height("center.y", self.centre.y)?;
        map::height("height_scale", self.height_scale)?;
        distance("edge_fade", self.edge_fade).map(drop)
    }
}
