//! Crowns of leaves: overlapping domes with ragged hems, each dark where another covers it.

use glam::{Mat3, Vec3};

use crate::canvas::ramp;
use crate::models::hull::hull;
use crate::models::mesh::{Mesh, Point, heading, sphere};
use crate::noise::{Random, smoothstep};

/// A dome's height over its radius.
const RISE: f32 = 0.7;

#[derive(Clone, Copy, PartialEq)]
pub struct Clump {
    pub centre: Vec3,
    pub radius: f32,
    /// Leans it away from the trunk.
    tilt: Mat3,
}

impl Clump {
    /// From a heading in turns, a distance from the trunk, a height and a radius.
    pub fn new([turns, distance, height, radius]: [f32; 4]) -> Self {
        let out = heading(turns) * distance;
        let up = (Vec3::Y + 0.38 * out / radius).normalize();
        let across = up.cross(Vec3::Z).normalize();
        let tilt = Mat3::from_cols(across, up, across.cross(up));
        Self { centre: out + Vec3::Y * height, radius, tilt }
    }

    /// Takes the unit sphere to the clump.
    fn place(self, local: Vec3) -> Vec3 {
        self.centre + self.tilt * local.with_y(local.y * RISE) * self.radius
    }

    /// Below 1 inside the clump.
    fn distance(self, position: Vec3) -> f32 {
        let local = self.tilt.transpose() * (position - self.centre) / self.radius;
        local.with_y(local.y / RISE).length()
    }
}

pub struct Crown {
    /// The highest comes first.
    pub clumps: Vec<Clump>,
    /// From the deepest shade to the brightest tip.
    pub leaves: &'static [u32],
}

impl Crown {
    /// Adds each clump with `lobes` round its hem, less what its neighbours hide, and a dark heart that
    /// fills the gaps between them.
    pub fn add_to(&self, mesh: &mut Mesh, lobes: usize, random: &mut Random) {
        let hollows = self.clumps.iter().map(|clump| clump.place(-0.1 * Vec3::Y));
        let heart: Vec<_> = hollows.chain([self.clumps[0].place(0.9 * Vec3::Y)]).collect();
        for triangle in hull(&heart) {
            mesh.face(&triangle.map(|corner| Point::new(corner, ramp(self.leaves, 0.1))));
        }
        for &clump in &self.clumps {
            for triangle in self.dome(clump, lobes, random) {
                let hides =
                    |other: Clump| triangle.iter().all(|corner| other.distance(corner.position) < 0.8);
                if !self.others(clump).any(hides) {
                    mesh.face(&triangle);
                }
            }
        }
    }

    /// `count` points on the open tops of the clumps, well apart, and the way that each faces.
    pub fn open_places(&self, count: usize, random: &mut Random) -> Vec<(Vec3, Vec3)> {
        let mut candidates = Vec::new();
        for &clump in &self.clumps {
            let upper = sphere(90, random.unit()).filter(|out| out.y > 0.15);
            let places = upper.map(|out| (clump.place(out), clump.tilt * out));
            candidates.extend(places.filter(|place| self.clearance(clump, place.0) > 1.1));
        }
        let mut places: Vec<(Vec3, Vec3)> = Vec::new();
        for _ in 0..count {
            let room = |at: Vec3| places.iter().map(|taken| taken.0.distance(at)).fold(f32::MAX, f32::min);
            places.extend(candidates.iter().copied().max_by(|a, b| room(a.0).total_cmp(&room(b.0))));
        }
        places
    }

    fn dome(&self, clump: Clump, lobes: usize, random: &mut Random) -> Vec<[Point; 3]> {
        let (start, tone) = (random.unit(), random.between(-0.06, 0.06));
        let top = self.clumps.iter().map(|clump| clump.place(Vec3::Y).y).fold(0.0, f32::max);
        let point = |lobe: f32, reach: f32, height: f32, light: f32| {
            let local = heading(start + lobe / lobes as f32) * reach + Vec3::Y * height;
            let position = clump.place(local);
            let open = smoothstep(0.6, 1.3, self.clearance(clump, position + 0.25 * clump.radius * Vec3::Y));
            let light = (light + tone) * (0.5 + 0.5 * position.y / top) * (0.35 + 0.65 * open);
            // Upwards as well as outwards, because leaves let light through to their shaded side.
            Point::new(position, ramp(self.leaves, light)).leaning(0.6 * (clump.tilt * local) + 0.6 * Vec3::Y)
        };
        let mut about = |value: f32, spread: f32| value + random.between(-spread, spread);
        let notches: Vec<_> =
            (0..lobes).map(|lobe| point(lobe as f32, about(0.74, 0.05), about(0.32, 0.08), 0.58)).collect();
        let lobe = |index: usize| {
            let (left, right) = (notches[index], notches[(index + 1) % lobes]);
            let (middle, light) = (about(index as f32 + 0.5, 0.12), about(0.0, 0.11));
            let peak = point(0.0, 0.0, 1.0, 0.8 + light);
            let shoulder = point(middle, about(0.68, 0.06), about(0.72, 0.08), 0.95 + light);
            let tip = point(middle, about(1.1, 0.1), about(-0.18, 0.12), 0.85 + light);
            [[peak, left], [left, tip], [tip, right], [right, peak]].map(|[from, to]| [shoulder, from, to])
        };
        (0..lobes).flat_map(lobe).collect()
    }

    fn others(&self, clump: Clump) -> impl Iterator<Item = Clump> {
        self.clumps.iter().copied().filter(move |&other| other != clump)
    }

    /// The distance to the centre of the nearest other clump, in its radii.
    fn clearance(&self, clump: Clump, position: Vec3) -> f32 {
        self.others(clump).map(|other| other.distance(position)).fold(f32::MAX, f32::min)
    }
}
