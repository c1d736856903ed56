//! Cuts an axis into equal buckets.

/// Adding this to a smaller positive number leaves it, rounded, in the low bits. Unlike `as`, that vectorises.
const ROUNDER: f32 = (1 << 23) as f32;

/// Numbers the buckets along an axis. A greater coordinate never gets a lower number, which is all that a query's
/// exactness rests on: rounding can only move the boundaries.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ruler {
    origin: f32,
    scale: f32,
    last: f32,
}

impl Ruler {
    /// Covers `low..=high` with buckets `width` wide, or with `most` wider ones. Also says whether they are wider.
    pub(super) fn new([low, high]: [f32; 2], width: f32, most: usize) -> (Self, bool) {
        let span = f64::from(high) - f64::from(low);
        let (needed, allowed) = (span / f64::from(width), most.clamp(2, 1 << 22) as f64 - 1.0);
        let widened = needed > allowed;
        let (scale, last) =
            if widened { (allowed / span, allowed) } else { (1.0 / f64::from(width), needed) };
        (Self { origin: low, scale: scale as f32, last: (last + 0.5) as u32 as f32 }, widened)
    }

    pub(super) fn buckets(self) -> usize {
        self.last as usize + 1
    }

    /// The end buckets take whatever lies beyond them.
    #[inline]
    pub(super) fn bucket(self, coordinate: f32) -> usize {
        let place = (coordinate - self.origin) * self.scale;
        let place = if place > 0.0 { place } else { 0.0 };
        let place = if place < self.last { place } else { self.last };
        ((place + ROUNDER).to_bits() - ROUNDER.to_bits()) as usize
    }
}
