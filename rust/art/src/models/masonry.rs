//! The example cliff kit: a facing of dressed stone for every shape of tile, and for a cliff grid's walls.
//!
//! Each level of a wall is a plinth, three courses and a coping. Where it crosses a tile's edge its outline
//! and colours are always the same, so any two pieces meet.

use glam::{FloatExt, Vec3, vec3};

use super::hull::collider;
use super::mesh::{Mesh, Model, Point};
use crate::canvas::{ramp, rgb};
use crate::noise::Random;

/// Clockwise from north-west.
const CORNERS: [Vec3; 4] =
    [vec3(-1.0, 0.0, -1.0), vec3(1.0, 0.0, -1.0), vec3(1.0, 0.0, 1.0), vec3(-1.0, 0.0, 1.0)];
const LEVEL_HEIGHT: f32 = 2.0;
/// A grid's pieces are for cells of 1 m, so they are this much thinner than a tile's.
const CELL_THINNING: f32 = 0.44;

/// A point of a cross-section: how far out from the plain wall, how high, and how bright.
type Profile = [(f32, f32, f32)];

/// How far out the mortar is, and the faces of the blocks.
const MORTAR_OUT: f32 = 0.17;
const BLOCK_OUT: f32 = 0.24;
const BEVEL: f32 = 0.05;
const COURSES: [f32; 4] = [0.42, 0.9, 1.38, 1.86];
const PLINTH: &Profile = &[(0.31, -0.2, 0.62), (0.31, 0.3, 0.9), (MORTAR_OUT, COURSES[0], 0.92)];
const COPING: &Profile =
    &[(0.39, COURSES[3], 0.88), (0.39, 2.06, 1.04), (0.32, 2.13, 1.1), (-0.2, 2.13, 0.98)];
const COPING_UNDERSIDE: &Profile = &[(MORTAR_OUT, COURSES[3], 0.5), (0.39, COURSES[3], 0.6)];
const COPING_BACK: &Profile = &[(-0.2, 2.13, 0.9), (-0.2, COURSES[3], 0.5)];
/// Its stones, from the ground up.
const BUTTRESS: [&Profile; 3] = [
    &[(0.45, -0.2, 0.65), (0.45, 0.56, 1.0), (0.45, 0.62, 0.45)],
    &[(0.45, 0.62, 0.9), (0.45, 1.02, 1.08), (0.45, 1.08, 0.45)],
    &[(0.45, 1.08, 0.9), (0.45, 1.42, 1.05), (MORTAR_OUT, 1.75, 1.1)],
];

const STONES: [u32; 4] = [0x75746c, 0x848072, 0x908874, 0x9a8d72];
const MORTAR: u32 = 0x403c34;
/// Of the stones that run on into the next tile.
const SHARED_STONE: u32 = 0x8b8574;

#[derive(Clone, Copy, PartialEq)]
enum Ornament {
    Buttress,
    ArrowSlit,
}

pub fn pieces() -> Vec<Model> {
    let mut random = Random::new(7);
    let mut pieces: Vec<_> = shapes().map(|levels| piece(levels, None, &mut random)).collect();
    for ornament in [Ornament::Buttress, Ornament::ArrowSlit] {
        pieces.push(piece([1, 1, 0, 0], Some(ornament), &mut random));
    }
    pieces
}

/// The pieces for a cliff grid, 1 m wide and 2 m high.
pub fn wall_pieces() -> Vec<Model> {
    let random = &mut Random::new(8);
    let wall = |feet: [f32; 2]| {
        let end = |x: f32, foot: f32| Crossing { middle: vec3(x, foot, 0.0), out: Vec3::Z * CELL_THINNING };
        Wall { left: end(-0.5, feet[0]), right: end(0.5, feet[1]) }
    };
    let pieces = [
        ("cell_wall", None, [0.0; 2]),
        ("cell_wall_b", None, [0.0; 2]),
        ("cell_wall_c", None, [0.0; 2]),
        ("cell_wall_d", None, [0.0; 2]),
        ("cell_wall_e", Some(Ornament::Buttress), [0.0; 2]),
        ("cell_wall_f", Some(Ornament::ArrowSlit), [0.0; 2]),
        ("ramp_rising", None, [-LEVEL_HEIGHT, 0.0]),
        ("ramp_falling", None, [0.0, -LEVEL_HEIGHT]),
    ];
    let model = |(name, ornament, drops): (&str, _, [f32; 2])| {
        let mut mesh = Mesh::default();
        wall([0.0; 2]).add_courses(&mut mesh, ornament, random);
        if drops != [0.0; 2] {
            mesh.cut(|at| at.y - COURSES[3] - drops[0].lerp(drops[1], at.x + 0.5));
        }
        wall(drops).add_coping(&mut mesh, random);
        Model { name: name.into(), mesh, collider: None }
    };
    pieces.map(model).into()
}

/// One rotation of every pattern of levels that has a wall.
fn shapes() -> impl Iterator<Item = [u8; 4]> {
    let turned = |levels: [u8; 4], turns: usize| [0, 1, 2, 3].map(|corner| levels[(corner + turns) % 4]);
    (1..81)
        .map(|number| [27, 9, 3, 1].map(|place| number / place % 3))
        .filter(move |&levels| levels.contains(&0) && (1..4).all(|turns| turned(levels, turns) <= levels))
}

fn piece(levels: [u8; 4], ornament: Option<Ornament>, random: &mut Random) -> Model {
    let mut mesh = Mesh::default();
    let walls = walls(levels);
    for wall in &walls {
        wall.add_courses(&mut mesh, ornament, random);
        wall.add_coping(&mut mesh, random);
    }
    let suffix = match ornament {
        None => "",
        Some(Ornament::Buttress) => "_b",
        Some(Ornament::ArrowSlit) => "_c",
    };
    let name = format!("wall_{}{suffix}", levels.map(|level| level.to_string()).concat());
    let outline = [(0.0, -0.2), (0.31, -0.2), (0.31, LEVEL_HEIGHT), (0.0, LEVEL_HEIGHT)];
    let end = |along| outline.map(|(out, y)| walls[0].at(along, out, y));
    let collider = (name == "wall_1100").then(|| collider([end(0.0), end(1.0)].concat()));
    Model { name, mesh, collider }
}

/// For each level, a wall that cuts off each run of lower corners.
fn walls(levels: [u8; 4]) -> Vec<Wall> {
    let mut walls = Vec::new();
    for level in 1..=2 {
        let is_high = |corner: usize| levels[corner % 4] >= level;
        let crossing = |high: usize, low: usize| {
            let (high, low) = (CORNERS[high % 4], CORNERS[low % 4]);
            let foot = Vec3::Y * LEVEL_HEIGHT * f32::from(level - 1);
            Crossing { middle: foot + 0.5 * (high + low), out: 0.5 * (low - high) }
        };
        for before in (0..4).filter(|&corner| is_high(corner) && !is_high(corner + 1)) {
            let after = (before + 2..).find(|&corner| is_high(corner)).expect("`before` comes round again");
            walls.push(Wall { left: crossing(after, after - 1), right: crossing(before, before + 1) });
        }
    }
    walls
}

/// Where a wall's foot meets the tile's edge.
struct Crossing {
    middle: Vec3,
    /// Along the edge, towards its lower corner.
    out: Vec3,
}

/// One level of wall, with its ends named as seen from the front.
struct Wall {
    left: Crossing,
    right: Crossing,
}

impl Wall {
    /// `along` runs from 0 on the left to 1 on the right.
    fn at(&self, along: f32, out: f32, y: f32) -> Vec3 {
        let [left, right] = [&self.left, &self.right].map(|end| end.middle + end.out * out);
        left.lerp(right, along) + Vec3::Y * y
    }

    /// `metres` as a part of the wall's length.
    fn part(&self, metres: f32) -> f32 {
        metres / self.at(0.0, BLOCK_OUT, 0.0).distance(self.at(1.0, BLOCK_OUT, 0.0))
    }

    fn add_coping(&self, mesh: &mut Mesh, random: &mut Random) {
        let shared = rgb(SHARED_STONE);
        self.add_jointed(mesh, COPING, random);
        self.sweep(mesh, COPING_UNDERSIDE, [0.0, 1.0], shared);
        self.sweep(mesh, COPING_BACK, [0.0, 1.0], shared);
        self.close(mesh, &[COPING, &COPING_BACK[1..]].concat(), [0.0, 1.0]);
    }

    /// All that is below the coping.
    fn add_courses(&self, mesh: &mut Mesh, ornament: Option<Ornament>, random: &mut Random) {
        self.add_jointed(mesh, PLINTH, random);
        let mut near = |along: f32| along + random.between(-0.035, 0.035);
        let has_room_for_three = ornament.is_none() && self.part(1.5) < 1.0;
        let bottom = if has_room_for_three {
            vec![0.0, near(0.35), near(0.65), 1.0]
        } else {
            vec![0.0, near(0.5), 1.0]
        };
        let courses = [bottom, vec![0.0, near(0.2), near(0.8), 1.0], vec![0.0, near(0.5), 1.0]];
        for (course, joints) in courses.iter().enumerate() {
            for span in joints.windows(2) {
                self.add_block(mesh, course, [span[0], span[1]], random);
            }
        }

        let ends: [&Profile; 3] = [
            &[&[(0.0, -0.2, 0.6)], PLINTH, &[(0.0, COURSES[0], 0.9)]].concat(),
            &[(0.0, COURSES[0]), (MORTAR_OUT, COURSES[0]), (MORTAR_OUT, COURSES[3]), (0.0, COURSES[3])]
                .map(|(out, y)| (out, y, 0.9)),
            &[
                (MORTAR_OUT, COURSES[1]),
                (BLOCK_OUT, COURSES[1] + BEVEL),
                (BLOCK_OUT, COURSES[2] - BEVEL),
                (MORTAR_OUT, COURSES[2]),
            ]
            .map(|(out, y)| (out, y, 0.9)),
        ];
        for outline in ends {
            self.close(mesh, outline, [0.0, 1.0]);
        }
        match ornament {
            Some(Ornament::Buttress) => self.add_buttress(mesh),
            Some(Ornament::ArrowSlit) => self.add_arrow_slit(mesh),
            None => {}
        }
    }

    fn sweep(&self, mesh: &mut Mesh, profile: &Profile, [from, to]: [f32; 2], color: Vec3) {
        let point =
            |along, (out, y, light): (f32, f32, f32)| Point::new(self.at(along, out, y), color * light);
        for pair in profile.windows(2) {
            mesh.face(&[point(from, pair[0]), point(to, pair[0]), point(to, pair[1]), point(from, pair[1])]);
        }
    }

    /// Caps both ends with a convex outline. Caps overlap where levels stack, so all are one colour.
    fn close(&self, mesh: &mut Mesh, outline: &Profile, [from, to]: [f32; 2]) {
        let point = |along, &(out, y, _): &(f32, f32, f32)| {
            Point::new(self.at(along, out, y), 0.85 * rgb(SHARED_STONE))
        };
        mesh.face(&Vec::from_iter(outline.iter().map(|corner| point(from, corner))));
        mesh.face(&Vec::from_iter(outline.iter().rev().map(|corner| point(to, corner))));
    }

    /// A whole stone between two halves, with flush joints.
    fn add_jointed(&self, mesh: &mut Mesh, profile: &Profile, random: &mut Random) {
        let joint = self.part(0.022);
        let stops = [0.0, 0.25 - joint, 0.25 + joint, 0.75 - joint, 0.75 + joint, 1.0];
        let (shared, mortar) = (rgb(SHARED_STONE), 1.15 * rgb(MORTAR));
        let colors = [shared, mortar, ramp(&STONES, random.between(0.2, 1.0)), mortar, shared];
        for (span, color) in stops.windows(2).zip(colors) {
            self.sweep(mesh, profile, [span[0], span[1]], color);
        }
    }

    /// A bevelled block. Those at the ends of the middle course are halves, which the next tile completes.
    fn add_block(&self, mesh: &mut Mesh, course: usize, span: [f32; 2], random: &mut Random) {
        let is_cut = [course == 1 && span[0] == 0.0, course == 1 && span[1] == 1.0];
        let (color, out) = if is_cut.contains(&true) {
            (rgb(SHARED_STONE), BLOCK_OUT)
        } else {
            (
                ramp(&STONES, random.unit()) * random.between(0.92, 1.08),
                BLOCK_OUT + random.between(-0.015, 0.03),
            )
        };
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)];
        let back = corners.map(|(side, top)| {
            Point::new(self.at(span[side], MORTAR_OUT, COURSES[course + top]), rgb(MORTAR))
        });
        let front = corners.map(|(side, top)| {
            let inset = if is_cut[side] { 0.0 } else { self.part(BEVEL) };
            let (along, y) =
                (span[side] + [inset, -inset][side], COURSES[course + top] + [BEVEL, -BEVEL][top]);
            Point::new(self.at(along, out, y), color * 0.88.lerp(1.06, top as f32))
        });
        mesh.face(&front);
        for (edge, is_open) in [false, is_cut[1], false, is_cut[0]].into_iter().enumerate() {
            let next = (edge + 1) % 4;
            if !is_open {
                mesh.face(&[back[edge], back[next], front[next], front[edge]]);
            }
        }
    }

    fn add_buttress(&self, mesh: &mut Mesh) {
        let span = [0.37, 0.63];
        for (stone, tone) in BUTTRESS.iter().zip([0.6, 0.3, 0.9]) {
            self.sweep(mesh, stone, span, ramp(&STONES, tone));
        }
        let side = [(MORTAR_OUT, -0.2, 1.0), BUTTRESS[0][0], BUTTRESS[2][1], BUTTRESS[2][2]];
        self.close(mesh, &side, span);
    }

    /// A dark opening in a raised frame.
    fn add_arrow_slit(&self, mesh: &mut Mesh) {
        let arch = |half_width: f32, half_height: f32, out: f32, color: Vec3| {
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 0.65), (0.0, 1.0), (-1.0, 0.65)].map(|(x, y)| {
                Point::new(self.at(0.5 + x * self.part(half_width), out, 1.14 + y * half_height), color)
            })
        };
        let stone = ramp(&STONES, 0.8);
        let opening = arch(0.08, 0.38, 0.28, rgb(0x16161a));
        let ridge = arch(0.17, 0.49, 0.34, 1.1 * stone);
        mesh.band(&arch(0.3, 0.62, MORTAR_OUT, 0.8 * stone), &ridge);
        mesh.band(&ridge, &opening);
        mesh.face(&opening);
    }
}
