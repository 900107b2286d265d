use glam::{Vec2, Vec3, Vec4};
use highground_core::grid::{Local, Texel};
use highground_core::map::{BaseNormals, Colors, Heights, Lean, Map, Rgba};
use highground_core::progress::Progress;
use highground_core::{edit, query};

use crate::random::{circle, flat};

const RED: Vec4 = Vec4::new(0.8, 0.2, 0.0, 1.0);
const BLUE: Vec4 = Vec4::new(0.0, 0.2, 1.0, 1.0);

fn with_resolution(map: &Map, texels: i64) -> Map {
    map.with_layout(map.layout().with_paint_resolution(texels).unwrap())
}

fn hills() -> Map {
    let mut map = with_resolution(&flat(100, 70, 1.0), 2);
    map.update::<Heights>(map.layout().samples(), |at, _| {
        4.0 * (at.x as f32 * 0.1).sin() + 3.0 * (at.z as f32 * 0.13).cos()
    });
    map
}

/// The true lean of [`hills`].
fn lean_of_hills(texel: Texel) -> Vec2 {
    Vec2::new(-0.4 * (texel.x as f32 * 0.05).cos(), 0.39 * (texel.z as f32 * 0.065).sin())
}

fn ripple(texel: Texel) -> Vec2 {
    Vec2::new(0.2 * (texel.x as f32 * 1.1).sin(), 0.0)
}

fn decorated() -> Map {
    let mut map = flat(130, 70, 1.0);
    edit::paint_color(&mut map, &circle(64.0, 30.0, 5.0, 9.0), Some(RED), 1.0).unwrap();
    let area = map.layout().between(Local::new(64.0, 10.0), Local::new(90.0, 20.0));
    map.update::<BaseNormals>(area, |texel, _| Lean::of(ripple(texel)));
    map
}

#[test]
fn coats_blend_as_paint_does_and_erasing_leaves_nothing() {
    let (mut map, spot) = (flat(9, 9, 1.0), circle(4.0, 4.0, 2.0, 0.0));
    let seen = |map: &Map, x| query::color(map, Local::new(x, 4.0)).unwrap();
    edit::paint_color(&mut map, &spot, Some(RED), 0.5).unwrap();
    assert!(seen(&map, 4.0).abs_diff_eq(RED.with_w(0.5), 0.005));
    assert!(seen(&map, 6.5).abs_diff_eq(RED.with_w(0.25), 0.005), "no dark fringe");
    edit::paint_color(&mut map, &spot, Some(BLUE.with_w(0.5)), 1.0).unwrap();
    assert!(seen(&map, 4.0).abs_diff_eq(((RED + 2.0 * BLUE) / 3.0).with_w(0.75), 0.005));
    edit::paint_color(&mut map, &spot, None, 1.0).unwrap();
    assert_eq!(map.content_hash(), flat(9, 9, 1.0).content_hash());
}

#[test]
fn both_maps_are_resampled_and_refined_with_the_paint() {
    let map = decorated();
    let (fine, divided) = (with_resolution(&map, 4), edit::refined(&map, 2).unwrap());
    assert_eq!(with_resolution(&fine, 1).content_hash(), map.content_hash());
    for (other, texels) in [(&fine, 4), (&divided, 2)] {
        for x in 500..800 {
            let [a, b] =
                [&map, other].map(|it| query::color(it, Local::new(f64::from(x) / 10.0, 31.3)).unwrap());
            assert!((a * a.w).abs_diff_eq(b * b.w, 0.01), "{a} and {b} at {x}");
        }
        let between = other.get::<BaseNormals>(Texel::new(63 * texels + texels / 2, 15 * texels));
        assert!(between.to_vec2().abs_diff_eq(ripple(Texel::new(64, 15)) / 2.0, 0.002));
    }
    assert!(map.carried_to(*fine.layout()).pages().is_empty());
}

#[test]
fn a_change_of_colour_is_reported_and_undone_alone() {
    let before = decorated();
    let mut after = before.clone();
    after.update::<Colors>(after.layout().between(Local::new(3.0, 3.0), Local::new(4.0, 4.0)), |_, _| {
        Rgba::of(BLUE)
    });
    let changes = after.changes_since(&before).unwrap();
    assert_eq!((changes.base.len(), changes.texels.len(), changes.bounds(after.layout()).count()), (1, 0, 9));
    let [mut later, mut expected] = [after.clone(), before.clone()];
    for map in [&mut later, &mut expected] {
        edit::paint_color(map, &circle(9.0, 9.0, 2.0, 0.0), Some(RED), 1.0).unwrap();
    }
    later.replay(&after, &before).unwrap();
    assert_eq!(later.content_hash(), expected.content_hash());
}

#[test]
fn a_normal_map_counts_the_hills_once_however_it_was_baked() {
    for baked_scale in [1.0, 2.5, 0.3, 0.0] {
        let mut map = hills();
        let texels = map.layout().texels();
        map.update::<BaseNormals>(texels, |at, _| Lean::of(baked_scale * lean_of_hills(at) + ripple(at)));
        assert_eq!(edit::drop_baked_slopes(&mut map, texels, Progress::UNHEARD).unwrap(), baked_scale > 0.0);
        let lit = edit::lit_normals(&map, texels).unwrap();
        for texel in texels.grown(-2).iter() {
            let lean = lean_of_hills(texel) + ripple(texel);
            let (found, expected) =
                (lit[texels.position_of(texel)], Vec3::new(lean.x, 1.0, lean.y).normalize());
            assert!(found.abs_diff_eq(expected, 0.02), "{found} at {texel:?}, baked at {baked_scale}");
        }
    }
}

#[test]
fn level_ground_has_no_slopes_to_drop_and_the_ground_s_own_normals_store_nothing() {
    let mut map = decorated();
    let texels = map.layout().texels();
    assert!(!edit::drop_baked_slopes(&mut map, texels, Progress::UNHEARD).unwrap());
    assert_eq!(map.content_hash(), decorated().content_hash());

    let mut map = hills();
    let texels = map.layout().texels();
    let own = edit::lit_normals(&map, texels).unwrap();
    edit::set_lit_normals(&mut map, texels, &own, false).unwrap();
    assert_eq!(map.content_hash(), hills().content_hash());
}
