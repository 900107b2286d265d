//! The samples that one level of detail keeps.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;

use crate::grid::{Area, Sample, Samples};
use crate::map::{Channel, Heights, Holes, Layout, Levels, Map, Water, Waters};

/// Point `i` is sample `i * 2^level`, or the map's last sample if that is past it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spacing {
    pub level: u32,
    last_sample: Sample,
}

impl Spacing {
    pub fn new(layout: &Layout, level: u32) -> Self {
        Self { level, last_sample: layout.samples().last() }
    }

    pub fn step(self) -> i32 {
        1 << self.level
    }

    pub fn at_level(self, level: u32) -> Self {
        Self { level, ..self }
    }

    /// All the points of the map.
    pub fn points(self) -> Area<Samples> {
        Area::new(Sample::new(0, 0), self.point_from(self.last_sample).offset(1, 1))
    }

    pub fn sample(self, point: Sample) -> Sample {
        let last = self.last_sample;
        Sample::new((point.x << self.level).min(last.x), (point.z << self.level).min(last.z))
    }

    /// The first point that is not before `sample`.
    pub fn point_from(self, sample: Sample) -> Sample {
        sample.offset(self.step() - 1, self.step() - 1).block(self.step())
    }

    /// The points at this level from the first to the last of some points of the next.
    pub fn under(self, coarse: Area<Samples>) -> Area<Samples> {
        let [first, last] = [coarse.start, coarse.last()].map(|it| Sample::new(2 * it.x, 2 * it.z));
        Area::new(first, last.offset(1, 1)).intersection(self.points())
    }
}

/// One value for each point, as rows of Z. It is empty if all are zero.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Layer<T>(pub Vec<T>);

impl<T: Pod + PartialEq> Layer<T> {
    pub fn new(values: Vec<T>) -> Self {
        Self(if values.iter().all(|value| *value == T::zeroed()) { Vec::new() } else { values })
    }

    pub fn is_blank(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, position: usize) -> T {
        self.0.get(position).copied().unwrap_or_else(Zeroable::zeroed)
    }

    /// Takes what `values`, which cover `from`, have of this layer's `area`.
    pub fn paste(&mut self, area: Area<Samples>, values: &[T], from: Area<Samples>) {
        let part = area.intersection(from);
        if part.is_empty() || (values.is_empty() && self.is_blank()) {
            return;
        }
        self.0.resize(area.count(), T::zeroed());
        for row in (part.start.z..part.end.z).map(|z| Sample::new(part.start.x, z)) {
            let target = &mut self.0[area.position_of(row)..][..part.width()];
            match values.is_empty() {
                true => target.fill(T::zeroed()),
                false => target.copy_from_slice(&values[from.position_of(row)..][..part.width()]),
            }
        }
    }

    fn picked(&self, positions: &[usize]) -> Self {
        if self.is_blank() {
            self.clone()
        } else {
            Self::new(positions.iter().map(|&at| self.0[at]).collect())
        }
    }
}

/// A rectangle of points.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Points {
    pub spacing: Spacing,
    pub area: Area<Samples>,
    pub heights: Layer<f32>,
    pub levels: Layer<i16>,
    pub waters: Layer<Water>,
    /// For the quad to the south-east of each point.
    pub holes: Layer<u8>,
}

impl Points {
    pub fn flat(spacing: Spacing, area: Area<Samples>) -> Self {
        let (heights, levels, waters, holes) = Default::default();
        Self { spacing, area, heights, levels, waters, holes }
    }

    /// At full detail.
    pub fn read(map: &Map, area: Area<Samples>) -> Self {
        fn layer<C: Channel>(map: &Map, area: Area<Samples>) -> Layer<C::Value> {
            Layer::new(if map.may_hold::<C>(area.cast()) {
                map.read::<C>(area.cast()).values
            } else {
                Vec::new()
            })
        }
        Self {
            spacing: Spacing::new(map.layout(), 0),
            area,
            heights: layer::<Heights>(map, area),
            levels: layer::<Levels>(map, area),
            waters: layer::<Waters>(map, area),
            holes: layer::<Holes>(map, area),
        }
    }

    pub fn paste(&mut self, other: &Self) {
        self.heights.paste(self.area, &other.heights.0, other.area);
        self.levels.paste(self.area, &other.levels.0, other.area);
        self.waters.paste(self.area, &other.waters.0, other.area);
        self.holes.paste(self.area, &other.holes.0, other.area);
    }

    pub fn height(&self, point: Sample) -> f32 {
        self.heights.get(self.area.position_of(point))
    }

    pub fn level(&self, point: Sample) -> i16 {
        self.levels.get(self.area.position_of(point))
    }

    pub fn water(&self, point: Sample) -> Water {
        self.waters.get(self.area.position_of(point))
    }

    pub fn hole(&self, point: Sample) -> u8 {
        self.holes.get(self.area.position_of(point))
    }

    /// The points of the next level. The area must start on one and end on one.
    pub fn halved(&self) -> Self {
        let area = Area::new(self.area.start.block(2), self.area.end.block(2).offset(1, 1));
        let doubled = |point: Sample| Sample::new(2 * point.x, 2 * point.z);
        let kept: Vec<usize> =
            area.iter().map(|it| self.area.position_of(self.area.clamp(doubled(it)))).collect();
        let hole = |point| {
            let (holes, quads) = self.holes_among(doubled(point));
            u8::from(2 * holes > quads)
        };
        Self {
            spacing: self.spacing.at_level(self.spacing.level + 1),
            area,
            heights: self.heights.picked(&kept),
            levels: self.levels.picked(&kept),
            waters: self.waters.picked(&kept),
            holes: Layer::new(if self.holes.is_blank() {
                Vec::new()
            } else {
                area.iter().map(hole).collect()
            }),
        }
    }

    /// How many of the two by two quads from `first` are holes, and how many of them there are.
    pub fn holes_among(&self, first: Sample) -> (usize, usize) {
        let quads = Area::with_size(first, IVec2::splat(2)).intersection(Area::new(first, self.area.last()));
        (quads.iter().filter(|&quad| self.hole(quad) != 0).count(), quads.count())
    }
}
