#![allow(dead_code)]

use godot::prelude::*;

use crate::report::{Outcome, Refusal};

#[derive(Clone, Copy)]
pub struct Options {
    pub has_ground: bool,
    pub has_cliffs: bool,
    pub has_roads: bool,
    pub has_water: bool,
    pub has_props: bool,
    pub has_materials: bool,
    pub has_colliders: bool,
    pub has_navigation: bool,
    pub lightmap_texel: Option<f32>,
    pub texture_size: f32,
}

pub struct Job;

impl Job {
    pub fn new(_: Option<Gd<Node3D>>, _: &str, _: Options) -> Outcome<Self> {
        Err(Refusal::State("nothing can be baked yet"))
    }

    pub fn step(&mut self) -> Outcome<f64> {
        Ok(1.0)
    }
}
