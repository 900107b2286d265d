//! A region's cover as 64 x 64 texels, whatever the palette.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::Mean;
use super::packing::{pack_layers, pack_vector, unpack_layers, unpack_vector};
use crate::grid::{Area, Cell, Cells};
use crate::map::{CHILDREN, Digest, Layout, PAGE_SIDE, Page, Region, Rgba};

const TEXELS: usize = (PAGE_SIDE * PAGE_SIDE) as usize;
/// A texel stands for this many of a child's each way.
const FAN: i32 = CHILDREN.isqrt() as i32;

/// Each plane is rows of Z, or empty if it would be all zeroes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cover {
    layers: Vec<[u8; 4]>,
    /// Premultiplied.
    colors: Vec<[u8; 4]>,
    climbs: Vectors,
    leans: Vectors,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Vectors {
    /// The largest part of any.
    most: f32,
    packed: Vec<[i8; 2]>,
}

impl Cover {
    /// `x` and `z` are from 0 to 63.
    pub fn texel(&self, x: i32, z: i32) -> Mean {
        let at = (z * PAGE_SIDE + x) as usize;
        Mean {
            layers: self.layers.get(at).copied().map(unpack_layers).unwrap_or_default(),
            color: self.colors.get(at).map(|&color| Rgba(color).to_vec4()).unwrap_or_default(),
            climb: self.climbs.get(at),
            lean: self.leans.get(at),
        }
    }

    /// The mean of a square of texels, each `cells` wide, of the region whose first cell is `origin`.
    pub(super) fn mean_over(&self, layout: &Layout, origin: Cell, cells: i32, texels: Area<Cells>) -> Mean {
        let on_map = |texel: Cell| {
            let first = origin.offset(texel.x * cells, texel.z * cells);
            Area::new(first, first.offset(cells, cells)).intersection(layout.cells()).count()
        };
        Mean::of_parts(texels.iter().map(|texel| (self.texel(texel.x, texel.z), on_map(texel))))
    }

    /// `mean` is given a child, its first cell, and a square of its texels.
    fn of_children<C>(
        region: Region,
        children: [Option<&C>; CHILDREN],
        mean: impl Fn(&C, Cell, Area<Cells>) -> Mean,
    ) -> Self {
        let (mut layers, mut colors) = (vec![[0; 4]; TEXELS], vec![[0; 4]; TEXELS]);
        let (mut climbs, mut leans) = (vec![Vec2::ZERO; TEXELS], vec![Vec2::ZERO; TEXELS]);
        let share = PAGE_SIDE / FAN;
        for (at, texel) in Area::<Cells>::of_block(Cell::new(0, 0), PAGE_SIDE).iter().enumerate() {
            let slot = (texel.z / share * FAN + texel.x / share) as usize;
            let Some(child) = children[slot] else { continue };
            let within = Area::of_block(Cell::new(texel.x % share, texel.z % share), FAN);
            let mean = mean(child, region.child(slot).samples().start.cast(), within);
            (layers[at], colors[at]) = (pack_layers(mean.layers), Rgba::of(mean.color).0);
            (climbs[at], leans[at]) = (mean.climb, mean.lean);
        }
        Self {
            layers: plane(layers),
            colors: plane(colors),
            climbs: Vectors::of(&climbs),
            leans: Vectors::of(&leans),
        }
    }

    fn planes(&self) -> [&[u8]; 4] {
        let [layers, colors] = [&self.layers, &self.colors].map(|plane| plane.as_flattened());
        [layers, colors, bytemuck::cast_slice(&self.climbs.packed), bytemuck::cast_slice(&self.leans.packed)]
    }
}

impl Digest for Cover {
    const TAG: [u8; 4] = *b"COVR";

    fn of_pages(layout: &Layout, region: Region, pages: [Option<&Page>; CHILDREN]) -> Self {
        Self::of_children(region, pages, |page, origin, cells| Mean::of_page(layout, page, origin, cells))
    }

    fn of_parts(layout: &Layout, region: Region, parts: [Option<&Self>; CHILDREN]) -> Self {
        let cells = FAN.pow(region.height - 1);
        Self::of_children(region, parts, |part, origin, texels| part.mean_over(layout, origin, cells, texels))
    }

    /// A byte with a bit for each plane that follows, the `most` of the climbs and of the leans, and the planes.
    fn to_bytes(&self) -> Vec<u8> {
        let planes = self.planes();
        let present: u8 = (0..4).map(|at| u8::from(!planes[at].is_empty()) << at).sum();
        let mosts = [self.climbs.most, self.leans.most].map(f32::to_le_bytes);
        [&[present], mosts.as_flattened(), &planes.concat()].concat()
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&present, bytes) = bytes.split_first()?;
        let (mosts, mut bytes) = bytes.split_first_chunk::<8>()?;
        let [climb, lean]: [f32; 2] = bytemuck::cast(*mosts);
        let has = |at: u8| present >> at & 1 == 1;
        let cover = Self {
            layers: read_plane(&mut bytes, has(0))?,
            colors: read_plane(&mut bytes, has(1))?,
            climbs: Vectors { most: climb, packed: read_plane(&mut bytes, has(2))? },
            leans: Vectors { most: lean, packed: read_plane(&mut bytes, has(3))? },
        };
        let is_sound = [climb, lean].iter().all(|most| (0.0..1e9).contains(most));
        (is_sound && present < 16 && bytes.is_empty()).then_some(cover)
    }

    fn memory(&self) -> usize {
        size_of::<Self>() + self.planes().iter().map(|plane| plane.len()).sum::<usize>()
    }
}

impl Vectors {
    fn of(vectors: &[Vec2]) -> Self {
        let most = vectors.iter().fold(0.0, |most: f32, vector| most.max(vector.abs().max_element()));
        let packed = vectors.iter().filter(|_| most > 0.0).map(|&vector| pack_vector(vector, most));
        Self { most, packed: Vec::from_iter(packed) }
    }

    fn get(&self, at: usize) -> Vec2 {
        self.packed.get(at).map_or(Vec2::ZERO, |&parts| unpack_vector(parts, self.most))
    }
}

fn plane<T: Zeroable + PartialEq>(texels: Vec<T>) -> Vec<T> {
    if texels.iter().all(|texel| *texel == T::zeroed()) { Vec::new() } else { texels }
}

fn read_plane<T: Pod>(bytes: &mut &[u8], is_present: bool) -> Option<Vec<T>> {
    let plane = bytes.split_off(..usize::from(is_present) * TEXELS * size_of::<T>())?;
    Some(bytemuck::try_cast_slice(plane).ok()?.to_vec())
}
