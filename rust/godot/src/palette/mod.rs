mod arrays;
mod pixels;
mod sheets;
mod swatches;
mod uniforms;

pub use arrays::MAX_TEXTURE_SIZE;
use godot::classes::Engine;
use godot::prelude::*;
use highground_core::Error;
use highground_core::error::within;
use highground_core::map::LAYER_COUNT;
use highground_core::minimap::Swatches;
pub use pixels::unscaled_rgba;
pub use uniforms::{UNIFORM_NAMES, Uniforms};

use crate::convert;
use crate::layer::TileTerrainLayer;
use crate::report::{assign, warn};
use crate::setters::layer_or_none;
use crate::shipped;
use crate::watch::Watch;
use arrays::Arrays;

const DEFAULT_PATH: &str = "res://addons/highground/default_palette/palette.tres";

type Layers = Vec<Option<Gd<TileTerrainLayer>>>;

/// The kinds of ground that a `TileTerrain` is painted with.
///
/// A map stores only layer numbers, so another palette gives the same map another look.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct TileTerrainPalette {
    base: Base<Resource>,
    /// The layers as they were last read, because `layers.append()` gives no notice.
    read_layers: Array<Option<Gd<TileTerrainLayer>>>,
    /// Goes up whenever the look changes.
    revision: u64,
    arrays: Option<Arrays>,
    means: swatches::Means,
    /// With the revision that they stand for.
    swatches: Option<(u64, Swatches)>,
    reported: Vec<String>,
    layer_watch: Watch,
    texture_watch: Watch,

    /// Up to 16 layers. Layer 0 shows wherever nothing is painted. A change made inside the array, as by `append`, shows at the terrain's next `commit`.
    #[export]
    #[var(set)]
    layers: Array<Option<Gd<TileTerrainLayer>>>,
    /// Multiplies the colour of every layer.
    #[export(color_no_alpha)]
    #[var(set)]
    #[init(val = Color::WHITE)]
    tint: Color,
    /// The layer that cliff walls show. At -1, the paint above a wall runs down it.
    #[export(range = (-1.0, 15.0, 1.0))]
    #[var(set)]
    #[init(val = -1)]
    cliff_layer: i64,
    /// The size, up to 4096, that all textures are scaled to. At 0 it is that of the largest.
    #[export(range = (0.0, 4096.0, 1.0, suffix = "px"))]
    #[var(set)]
    texture_size: i64,
}

#[godot_api]
impl IResource for TileTerrainPalette {
    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        crate::convert::set_array("TileTerrainPalette.layers", &property, &value, |items| {
            self.set_layers(items)
        })
    }
}

#[godot_api]
impl TileTerrainPalette {
    #[func]
    fn set_layers(&mut self, layers: Array<Option<Gd<TileTerrainLayer>>>) {
        let too_many =
            Error::invalid("the number of layers", layers.len(), format_args!("at most {LAYER_COUNT}"));
        let layers = (layers.len() <= LAYER_COUNT).then_some(layers).ok_or(too_many);
        if assign("TileTerrainPalette.layers", &mut self.layers, layers) {
            self._on_layer_changed();
        }
    }

    #[func]
    fn set_tint(&mut self, tint: Color) {
        if assign("TileTerrainPalette.tint", &mut self.tint, convert::color("tint", tint)) {
            self._on_layer_changed();
        }
    }

    #[func]
    fn set_cliff_layer(&mut self, layer: i64) {
        let layer = layer_or_none("cliff_layer", layer);
        if assign("TileTerrainPalette.cliff_layer", &mut self.cliff_layer, layer) {
            self._on_layer_changed();
        }
    }

    #[func]
    fn set_texture_size(&mut self, pixels: i64) {
        let pixels = within("texture_size", pixels, 0..=MAX_TEXTURE_SIZE.into());
        if assign("TileTerrainPalette.texture_size", &mut self.texture_size, pixels) {
            self._on_layer_changed();
        }
    }

    #[func]
    fn _on_layer_changed(&mut self) {
        self.revision += 1;
        self.base_mut().emit_changed();
    }

    #[func]
    fn _on_texture_changed(&mut self) {
        if let Some(arrays) = &mut self.arrays {
            arrays.is_stale = true;
        }
        self.means = swatches::Means::default();
        self._on_layer_changed();
    }
}

impl TileTerrainPalette {
    pub fn load_default() -> Gd<Self> {
        shipped::load_or_empty(DEFAULT_PATH, "the ground is drawn grey", "a palette")
    }

    /// A number that differs whenever the look does.
    pub fn revision(&mut self) -> u64 {
        if self.layers != self.read_layers {
            self.read_layers = self.layers.duplicate_shallow();
            self.revision += 1;
        }
        self.revision
    }

    /// What a user should mend. The rest of the palette draws all the same.
    pub fn problems(&self) -> Vec<String> {
        let blank = self.layers.iter_shared().enumerate().take(LAYER_COUNT).filter_map(|(index, layer)| {
            match layer {
                None => Some(format!(
                    "Layer {index} of the palette is empty, so it is drawn grey. Assign a TileTerrainLayer."
                )),
                Some(layer) if layer.bind().is_blank() => Some(format!(
                    "Layer {index} of the palette has no albedo texture, so it is drawn grey. Assign one."
                )),
                Some(_) => None,
            }
        });
        let surplus = (self.layers.len() > LAYER_COUNT).then(|| {
            format!(
                "The palette has {} layers, but only {LAYER_COUNT} are used. Remove the rest.",
                self.layers.len()
            )
        });
        blank.chain(surplus).chain(self.arrays.iter().flat_map(|arrays| arrays.problems.clone())).collect()
    }

    /// Logs each problem once. The editor shows them on the node instead, as layers start out blank there.
    pub fn report_problems(&mut self) {
        let problems = self.problems();
        if !Engine::singleton().is_editor_hint() {
            let new = problems.iter().filter(|problem| !self.reported.contains(problem));
            new.for_each(|problem| warn(&format!("TileTerrainPalette: {problem}")));
        }
        self.reported = problems;
    }

    /// Packs the textures if they changed.
    pub fn uniforms(&mut self) -> Uniforms {
        let (layers, sources) = self.follow_layers();
        self.arrays.take_if(|arrays| arrays.is_stale || arrays.sources != sources);
        let arrays = self.arrays.get_or_insert_with(|| Arrays::pack(sources));
        uniforms::of(&layers, arrays, self.tint, self.cliff_layer)
    }

    pub fn swatches(&mut self) -> Swatches {
        let revision = self.revision();
        if let Some((_, swatches)) = self.swatches.filter(|&(read, _)| read == revision) {
            return swatches;
        }
        let (layers, _) = self.follow_layers();
        self.swatches.insert((revision, self.means.swatches(&layers, self.tint, self.cliff_layer))).1
    }

    /// Without the tint, so that far maps need not be drawn again as that changes.
    pub fn untinted_swatches(&mut self) -> Swatches {
        let (layers, _) = self.follow_layers();
        self.means.swatches(&layers, Color::WHITE, self.cliff_layer)
    }

    pub fn layer_count(&self) -> usize {
        self.layers.len().min(LAYER_COUNT)
    }

    /// Returns the layers as they are now, and from then on follows their changes.
    fn follow_layers(&mut self) -> (Layers, arrays::Sources) {
        let layers: Layers = self.layers.iter_shared().take(LAYER_COUNT).collect();
        let sources = arrays::Sources::of(&layers, self.texture_size as i32);
        let (on_layer, on_texture) =
            (self.base().callable("_on_layer_changed"), self.base().callable("_on_texture_changed"));
        self.layer_watch.follow(layers.iter().flatten().map(|layer| layer.clone().upcast()), &on_layer);
        self.texture_watch.follow(sources.textures().map(|texture| texture.clone().upcast()), &on_texture);
        (layers, sources)
    }
}
