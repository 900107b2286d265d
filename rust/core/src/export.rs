//! A map as images: the other way from [`crate::import`].

use std::sync::Arc;

use crate::bake::Palette;
use crate::edit::lit_normals;
use crate::error::{Error, Result, within};
use crate::grid::{Area, Index, Local, Samples, Texel};
use crate::import::{Rows, Shape};
use crate::map::{BaseNormals, Colors, Heights, Holes, Layer, Layout, Map, Paint};
use crate::surface::Steps;
use crate::{query, workers};

/// The rows that are worked out at once.
const STRIP: usize = 32;
const MAX_ALBEDO_SIDE: i32 = 16384;

/// Heights are in metres, and everything else runs from 0 to 1.
#[derive(Clone)]
pub enum Subject {
    Heights {
        with_cliffs: bool,
        holes_as_voids: bool,
    },
    /// White is ground.
    Holes {
        by_sample: bool,
    },
    /// A channel for each layer.
    Weights {
        layers: Vec<Layer>,
        with_tiles: bool,
    },
    Colors {
        with_alpha: bool,
    },
    Normals {
        with_slopes: bool,
        directx: bool,
    },
    /// The ground's colour from above.
    Albedo {
        palette: Arc<Palette>,
        pixels_per_cell: i32,
    },
}

impl Subject {
    /// `palette` is given the metres that a pixel covers.
    pub fn albedo(
        layout: &Layout,
        pixels_per_cell: i64,
        palette: impl FnOnce(f32) -> Palette,
    ) -> Result<Self> {
        let most = MAX_ALBEDO_SIDE / (layout.size().max_element() - 1);
        if most == 0 {
            let allowed = format_args!("at most {MAX_ALBEDO_SIDE} cells a side");
            return Err(Error::invalid("the map", format_args!("{} samples", layout.size()), allowed));
        }
        let pixels_per_cell = within("pixels_per_cell", pixels_per_cell, 1..=most.into())? as i32;
        Ok(Self::Albedo {
            palette: Arc::new(palette(layout.cell_size() / pixels_per_cell as f32)),
            pixels_per_cell,
        })
    }
}

pub struct Picture<'a> {
    map: &'a Map,
    subject: Subject,
    strip: Vec<f32>,
    given: usize,
}

impl<'a> Picture<'a> {
    pub fn new(map: &'a Map, subject: Subject) -> Self {
        Self { map, subject, strip: Vec::new(), given: 0 }
    }

    /// `area` is in whatever the subject has a pixel for.
    fn values(&self, area: Area<Samples>) -> Result<Vec<f32>> {
        let (map, layout) = (self.map, self.map.layout());
        Ok(match self.subject {
            Subject::Heights { with_cliffs, holes_as_voids } => {
                let mut heights = map.read::<Heights>(area).values;
                if with_cliffs {
                    let steps = Steps::read(map, area);
                    for (sample, height) in area.iter().zip(&mut heights) {
                        *height = layout.ground_height(*height, steps.rise(sample));
                    }
                }
                if holes_as_voids {
                    let pairs = heights.iter_mut().zip(has_ground(map, area));
                    pairs.filter(|(_, has_ground)| !has_ground).for_each(|(height, _)| *height = f32::NAN);
                }
                heights
            }
            Subject::Holes { by_sample: true } => has_ground(map, area).map(f32::from).collect(),
            Subject::Holes { by_sample: false } => {
                map.read::<Holes>(area.cast()).values.into_iter().map(|hole| f32::from(1 - hole)).collect()
            }
            Subject::Weights { ref layers, with_tiles } => {
                let paint = map.read::<Paint>(area.cast());
                let weights = |texel: Texel| {
                    let shown =
                        with_tiles.then(|| query::layer_weights(map, layout.position(texel))).flatten();
                    let splat = paint.get(texel);
                    layers
                        .iter()
                        .map(move |&it| shown.map_or_else(|| splat.weight(it), |shown| shown[it.index()]))
                };
                paint.area.iter().flat_map(weights).collect()
            }
            Subject::Colors { with_alpha } => {
                let colors = map.read::<Colors>(area.cast()).values.into_iter();
                colors
                    .flat_map(|it| it.to_vec4().to_array().into_iter().take(3 + usize::from(with_alpha)))
                    .collect()
            }
            Subject::Albedo { ref palette, pixels_per_cell } => {
                let metres = f64::from(layout.cell_size()) / f64::from(pixels_per_cell);
                let pixels =
                    Vec::from_iter(area.iter().map(|pixel| Local((pixel.as_dvec2() + 0.5) * metres)));
                workers::map(&pixels, |&at| palette.color_from_above(map, at).to_array()).into_flattened()
            }
            Subject::Normals { with_slopes, directx } => {
                let normals = match with_slopes {
                    true => lit_normals(map, area.cast())?,
                    false => {
                        map.read::<BaseNormals>(area.cast()).values.iter().map(|it| it.normal()).collect()
                    }
                };
                let green = if directx { 1.0 } else { -1.0 };
                normals
                    .into_iter()
                    .flat_map(|it| [it.x, it.z * green, it.y].map(|part| part * 0.5 + 0.5))
                    .collect()
            }
        })
    }
}

impl Rows for Picture<'_> {
    type Error = crate::Error;

    fn shape(&self) -> Shape {
        let layout = self.map.layout();
        let (end, channels): (Index<Samples>, _) = match &self.subject {
            Subject::Heights { .. } | Subject::Holes { by_sample: true } => (layout.samples().end, 1),
            Subject::Holes { by_sample: false } => (layout.cells().end.cast(), 1),
            Subject::Weights { layers, .. } => (layout.texels().end.cast(), layers.len()),
            &Subject::Albedo { pixels_per_cell: pixels, .. } => {
                (Index::new(layout.cells().end.x * pixels, layout.cells().end.z * pixels), 3)
            }
            Subject::Colors { with_alpha: true } => (layout.texels().end.cast(), 4),
            Subject::Colors { .. } | Subject::Normals { .. } => (layout.texels().end.cast(), 3),
        };
        Shape { width: end.x as usize, height: end.z as usize, channels }
    }

    fn read(&mut self, row: &mut [f32]) -> Result<()> {
        let (shape, within) = (self.shape(), self.given % STRIP);
        if within == 0 {
            let end = Index::new(shape.width as i32, shape.height.min(self.given + STRIP) as i32);
            self.strip = self.values(Area::new(Index::new(0, self.given as i32), end))?;
        }
        row.copy_from_slice(&self.strip[within * row.len()..][..row.len()]);
        self.given += 1;
        Ok(())
    }
}

/// Whether any cell round each sample is not a hole.
fn has_ground(map: &Map, samples: Area<Samples>) -> impl Iterator<Item = bool> {
    let holes = map.read::<Holes>(samples.touching_cells().intersection(map.layout().cells()));
    samples
        .iter()
        .map(move |it| it.cells().into_iter().any(|cell| holes.area.contains(cell) && holes.get(cell) == 0))
}
