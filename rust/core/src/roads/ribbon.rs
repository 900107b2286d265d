//! A road's surface: a strip that is level from side to side.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

use crate::error::{Error, Result, within};
use crate::grid::Local;
use crate::solids::Triangle;
use crate::triangle_tree::position;

const MAX_POINTS: usize = 250_000;
/// Points that are nearer than this, seen from above, are one. In metres.
const SAME_PLACE: f64 = 1e-3;
/// The cosine of the most that the outer edge turns at once: 20 degrees.
const SMOOTH_TURN: f64 = 0.94;

/// U runs from 0 to 1 across it, and V counts widths along it. Its triangles are clockwise from above.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ribbon {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// The way in which U grows.
    pub tangents: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub indices: Vec<u32>,
}

/// The line from one point to the next.
#[derive(Clone, Copy)]
struct Leg {
    /// A unit vector, seen from above.
    heading: DVec2,
    run: f64,
    climb: f64,
}

/// What the vertices at one point of the path share.
#[derive(Clone, Copy)]
struct Station {
    centre: DVec3,
    slope: f64,
    v: f64,
}

impl Ribbon {
    /// A path that ends where it began is a loop.
    pub fn along(points: &[DVec3], width: f64, uv_scale: f64) -> Result<Self> {
        let (half, points) = (Self::width(width)? / 2.0, distinct(points)?);
        Self::uv_scale(uv_scale)?;
        let legs: Vec<Leg> = points.windows(2).map(|pair| Leg::between(pair[0], pair[1])).collect();
        let (first, last) = (legs[0], legs[legs.len() - 1]);
        let is_loop = legs.len() > 2 && points[0].distance(points[legs.len()]) < SAME_PLACE;
        let (mut ribbon, mut behind, mut travelled) = (Self::default(), None, 0.0);
        for (at, &centre) in points.iter().enumerate() {
            let before = if at > 0 {
                legs[at - 1]
            } else if is_loop {
                last
            } else {
                first
            };
            let after = legs.get(at).copied().unwrap_or(if is_loop { first } else { last });
            let slope = (before.climb / before.run).midpoint(after.climb / after.run);
            let station = Station { centre, slope, v: travelled / width * uv_scale };
            behind = Some(ribbon.turn(station, [before, after], half, behind));
            travelled += DVec2::new(after.run, after.climb).length();
        }
        // Far from the origin, single precision can round every triangle away.
        match ribbon.indices.is_empty() {
            true => Err(Error::invalid("width", width, "enough to show so far from the origin")),
            false => Ok(ribbon),
        }
    }

    /// Checks a width.
    pub fn width(metres: f64) -> Result<f64> {
        within("width", metres, 0.001..=100_000.0)
    }

    /// Checks a UV scale.
    pub fn uv_scale(scale: f64) -> Result<f64> {
        within("uv_scale", scale, 0.0..=100_000.0)
    }

    pub fn triangles(&self) -> Vec<Triangle> {
        self.indices
            .as_chunks()
            .0
            .iter()
            .map(|corners| corners.map(|at| self.positions[at as usize].as_dvec3()))
            .collect()
    }

    /// Ends the leg that began at the vertices `behind`, fills the corner, and returns where the next leg begins.
    fn turn(
        &mut self,
        station: Station,
        [before, after]: [Leg; 2],
        half: f64,
        behind: Option<[u32; 2]>,
    ) -> [u32; 2] {
        let (from, to) = (-before.heading.perp(), -after.heading.perp());
        let middle = (from + to).try_normalize();
        // Where the edges of the two legs cross, unless that is too far back for either of them.
        let mitre = middle.map(|it| it * half / it.dot(from));
        let mitre = mitre.filter(|it| it.dot(before.heading).abs() <= before.run.min(after.run) / 2.0);
        if let Some(mitre) = mitre.filter(|_| from.dot(to) >= SMOOTH_TURN) {
            let ends = [-1.0, 1.0].map(|side| self.vertex(station, mitre * side, mitre.normalize(), side));
            behind.into_iter().for_each(|behind| self.join(behind, ends));
            return ends;
        }
        let outer = if before.heading.perp_dot(after.heading) > 0.0 { 1.0 } else { -1.0 };
        let middle = middle.unwrap_or(before.heading * outer);
        let mut fan = vec![from, middle, to];
        while fan[0].dot(fan[1]) < SMOOTH_TURN {
            fan = fan.windows(2).flat_map(|it| [it[0], (it[0] + it[1]).normalize()]).chain([to]).collect();
        }
        let rim: Vec<u32> =
            fan.iter().map(|&it| self.vertex(station, it * half * outer, it, outer)).collect();
        let (pivot, inner) = match mitre {
            Some(mitre) => {
                let pivot = self.vertex(station, mitre * -outer, middle, -outer);
                (pivot, [pivot; 2])
            }
            // The legs keep square ends, which overlap on the inside.
            None => (
                self.vertex(station, DVec2::ZERO, middle, 0.0),
                [from, to].map(|it| self.vertex(station, it * half * -outer, it, -outer)),
            ),
        };
        let across = |inner: u32, rim: u32| if outer > 0.0 { [inner, rim] } else { [rim, inner] };
        if let Some(behind) = behind {
            self.join(behind, across(inner[0], rim[0]));
            rim.windows(2).for_each(|pair| self.triangle([pivot, pair[0], pair[1]]));
        }
        across(inner[1], rim[rim.len() - 1])
    }

    /// `side` is from -1 to 1, along the unit vector `across`.
    fn vertex(&mut self, station: Station, offset: DVec2, across: DVec2, side: f64) -> u32 {
        self.positions.push((station.centre + Local(offset).at_height(0.0)).as_vec3());
        self.normals.push(Local(across.perp() * -station.slope).at_height(1.0).normalize().as_vec3());
        self.tangents.push(Local(across).at_height(0.0).as_vec3());
        self.uvs.push(DVec2::new(side.midpoint(1.0), station.v).as_vec2());
        self.positions.len() as u32 - 1
    }

    fn join(&mut self, [a, b]: [u32; 2], [c, d]: [u32; 2]) {
        self.triangle([a, b, c]);
        self.triangle([b, d, c]);
    }

    fn triangle(&mut self, [a, b, c]: [u32; 3]) {
        let [at_a, at_b, at_c] = [a, b, c].map(|at| self.positions[at as usize].as_dvec3().xz());
        match (at_b - at_a).perp_dot(at_c - at_a) {
            0.0 => {}
            area => self.indices.extend(if area > 0.0 { [a, b, c] } else { [a, c, b] }),
        }
    }
}

impl Leg {
    fn between(from: DVec3, to: DVec3) -> Self {
        let step = to - from;
        Self { heading: step.xz().normalize(), run: step.xz().length(), climb: step.y }
    }
}

fn distinct(points: &[DVec3]) -> Result<Vec<DVec3>> {
    within("the number of points", points.len(), 2..=MAX_POINTS)?;
    let mut points = points.iter().map(|&point| position("a point", point)).collect::<Result<Vec<_>>>()?;
    points.dedup_by(|point, kept| point.xz().distance(kept.xz()) < SAME_PLACE);
    match points.len() {
        1 => {
            Err(Error::invalid("the path", "all in one place, seen from above", "at least a millimetre long"))
        }
        _ => Ok(points),
    }
}
