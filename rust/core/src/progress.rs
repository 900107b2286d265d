//! How long work says how far it has got, and learns that it should stop.

use crate::error::{Error, Result};

/// A share of some work. Its own ratios run from 0 to 1.
#[derive(Clone, Copy)]
pub struct Progress<'a> {
    /// Is told the ratio of the whole, and answers whether to go on.
    listener: &'a dyn Fn(f32) -> bool,
    start: f32,
    length: f32,
}

impl<'a> Progress<'a> {
    pub const UNHEARD: Progress<'static> = Progress::new(&|_| true);

    pub const fn new(listener: &'a dyn Fn(f32) -> bool) -> Self {
        Self { listener, start: 0.0, length: 1.0 }
    }

    pub fn part(self, from: f32, to: f32) -> Self {
        Self { start: self.start + from * self.length, length: (to - from) * self.length, ..self }
    }

    /// One of `count` equal parts.
    pub fn nth(self, index: usize, count: usize) -> Self {
        self.part(index as f32 / count as f32, (index + 1) as f32 / count as f32)
    }

    pub fn reach(self, done: usize, of: usize) -> Result<()> {
        let ratio = self.start + self.length * done as f32 / of.max(1) as f32;
        if (self.listener)(ratio) { Ok(()) } else { Err(Error::Cancelled) }
    }
}
