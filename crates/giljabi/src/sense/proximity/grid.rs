//! The points in cell order: bands from top to bottom, each cut into cells from left to right.
//!
//! Only bands that hold points exist, and each has about as many cells as points, so empty space costs nothing.

use alloc::vec::Vec;
use core::ops::Range;

use super::reach::Reach;
use super::ruler::Ruler;

/// A cell with more points than this keeps them sorted by x, and is searched by bisection.
pub(super) const CROWDED: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Band {
    /// The least y of its points.
    pub(super) top: f32,
    /// The greatest, which is less than the next band's `top`.
    pub(super) bottom: f32,
    pub(super) columns: Ruler,
    /// Where its cells begin in [`Grid::starts`].
    pub(super) first_cell: usize,
    pub(super) slots: Range<usize>,
    pub(super) has_crowded_cell: bool,
}

/// A point's place in `xs`, `ys` and `ids` is its slot. Points that coincide are in the order of their ids.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    pub(super) bands: Vec<Band>,
    /// Cuts the y axis for `first_bands`.
    pub(super) rows: Ruler,
    /// For each row and one more, how many bands end above it.
    pub(super) first_bands: Vec<u32>,
    /// For each band, the first slot of each cell and then the end of the last.
    pub(super) starts: Vec<u32>,
    /// Like `ys`, it has `LANES` spare entries, so that a whole group can be read from any slot.
    pub(super) xs: Vec<f32>,
    pub(super) ys: Vec<f32>,
    pub(super) ids: Vec<u32>,
}

impl Grid {
    pub(super) fn len(&self) -> usize {
        self.ids.len()
    }

    #[inline]
    pub(super) fn point(&self, slot: usize) -> [f32; 2] {
        [self.xs[slot], self.ys[slot]]
    }

    #[inline]
    pub(super) fn id(&self, slot: usize) -> usize {
        self.ids[slot] as usize
    }

    /// The bands from the first that reaches down to `y`.
    #[inline]
    pub(super) fn bands_from(&self, y: f32) -> &[Band] {
        let Some(&[first, next, ..]) = self.first_bands.get(self.rows.bucket(y)..) else { return &[] };
        // Looking at one band too many costs less than guessing whether to look at any.
        let (bands, doubtful) = (&self.bands[first as usize..], (next - first).max(1) as usize);
        &bands[bands[..doubtful.min(bands.len())].partition_point(|band| band.bottom < y)..]
    }

    /// Slots that include all of the band's points with an x within `margin` of `x`.
    #[inline]
    pub(super) fn window(&self, band: &Band, x: f32, margin: f32) -> Range<usize> {
        self.window_start(band, x - margin)..self.window_end(band, x + margin)
    }

    #[inline]
    pub(super) fn window_start(&self, band: &Band, left: f32) -> usize {
        let cell = band.first_cell + band.columns.bucket(left);
        let bisected = if band.has_crowded_cell { self.bisect(cell, |x| x < left) } else { None };
        bisected.unwrap_or_else(|| self.starts[cell] as usize)
    }

    #[inline]
    pub(super) fn window_end(&self, band: &Band, right: f32) -> usize {
        let cell = band.first_cell + band.columns.bucket(right);
        let bisected = if band.has_crowded_cell { self.bisect(cell, |x| x <= right) } else { None };
        bisected.unwrap_or_else(|| self.starts[cell + 1] as usize)
    }

    #[cold]
    #[inline(never)]
    fn bisect(&self, cell: usize, is_before: impl Fn(f32) -> bool) -> Option<usize> {
        let slots = self.starts[cell] as usize..self.starts[cell + 1] as usize;
        (slots.len() > CROWDED).then(|| slots.start + self.xs[slots].partition_point(|&x| is_before(x)))
    }

    /// A bit for each of the first `N` of `slots` that is in reach of `centre`.
    #[inline(always)]
    pub(super) fn hits<const N: usize>(&self, slots: &Range<usize>, centre: [f32; 2], reach: &Reach) -> u32 {
        let lanes =
            [&self.xs, &self.ys].map(|all| all[slots.start..].first_chunk::<N>().expect("it is padded"));
        reach.test(centre, lanes, (slots.end - slots.start).min(N))
    }
}
