//! A road's centre line, as cubic Bézier curves. Godot's own points along one differ between machines.

use glam::{DAffine3, DVec3, Vec3Swizzles};

const MAX_STEPS: f64 = 1024.0;

/// A point of a curve, and its handles, which are measured from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knot {
    pub point: DVec3,
    pub behind: DVec3,
    pub ahead: DVec3,
}

impl Knot {
    pub fn moved(self, by: DAffine3) -> Self {
        let [behind, ahead] = [self.behind, self.ahead].map(|handle| by.transform_vector3(handle));
        Self { point: by.transform_point3(self.point), behind, ahead }
    }
}

/// Points that are close enough for a road of `width` to look round. A straight part needs only its ends.
pub fn points_along(knots: &[Knot], is_closed: bool, width: f64) -> Vec<DVec3> {
    let mut points = Vec::from_iter(knots.first().map(|knot| knot.point));
    let next = knots.iter().skip(1).chain(knots.first().filter(|_| is_closed && knots.len() > 1));
    for (from, to) in knots.iter().zip(next) {
        let [a, b, c, d] = [from.point, from.point + from.ahead, to.point + to.behind, to.point];
        let length = a.distance(b) + b.distance(c) + c.distance(d);
        let steps = if a == b && c == d {
            1.0
        } else {
            (length / (width / 3.0).max(0.25)).ceil().clamp(4.0, MAX_STEPS)
        };
        points.extend((1..steps as u32).map(|step| {
            let t = f64::from(step) / steps;
            let [ab, bc, cd] = [a.lerp(b, t), b.lerp(c, t), c.lerp(d, t)];
            ab.lerp(bc, t).lerp(bc.lerp(cd, t), t)
        }));
        points.push(d);
    }
    points
}

/// Moves each knot to the height that `ground` has for it, if any, and tips its handles to the slope between its
/// neighbours.
pub fn drape(knots: &mut [Knot], is_closed: bool, ground: impl Fn(DVec3) -> Option<f64>) {
    knots.iter_mut().for_each(|knot| knot.point.y = ground(knot.point).unwrap_or(knot.point.y));
    let count = knots.len();
    for at in 0..count {
        let beside = match is_closed {
            true => [(at + count - 1) % count, (at + 1) % count],
            false => [at.saturating_sub(1), (at + 1).min(count - 1)],
        };
        let ([before, after], knot) = (beside.map(|it| knots[it].point), &mut knots[at]);
        let run = before.xz().distance(knot.point.xz()) + after.xz().distance(knot.point.xz());
        let slope = if run > 0.0 { (after.y - before.y) / run } else { 0.0 };
        knot.behind.y = -slope * knot.behind.xz().length();
        knot.ahead.y = slope * knot.ahead.xz().length();
    }
}
