//! The lines that pass through a sector's rows, in whole numbers.
//!
//! Places along a row are counted in half columns, so that column `c` has its centre at `2c` and spans `2c ± 1`.

/// The end of an opaque cell that a beam has passed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub(super) depth: i64,
    pub(super) half: i64,
}

impl Corner {
    /// The centre of the viewer's cell.
    pub(super) const CENTRE: Self = Self { depth: 0, half: 0 };
}

/// The line `half = (base + rise × depth) / run`, with `run` positive.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    base: i64,
    rise: i64,
    run: i64,
}

impl Edge {
    /// The line through two corners, of which `far` is the deeper.
    #[inline]
    pub(super) fn through(near: Corner, far: Corner) -> Self {
        let (rise, run) = (far.half - near.half, far.depth - near.depth);
        Self { base: near.half * run - rise * near.depth, rise, run }
    }

    /// The line through `corner` that runs beside a side of the sector: the first if `side` is -1, the last if 1.
    #[inline]
    pub(super) fn parallel(corner: Corner, side: i64) -> Self {
        Self::through(corner, Corner { depth: corner.depth + 1, half: corner.half + 1 + side })
    }

    /// Positive where the line passes on the high side of `corner`, and negative on the low side.
    #[inline]
    pub(super) fn clearance(self, corner: Corner) -> i64 {
        self.base + self.rise * corner.depth - corner.half * self.run
    }

    /// The first column that lines just above this one cross.
    #[inline]
    pub(super) fn column_above(self, depth: i64) -> i64 {
        self.column(depth, 0)
    }

    /// The last column that lines just below this one cross.
    #[inline]
    pub(super) fn column_below(self, depth: i64) -> i64 {
        self.column(depth, 1)
    }

    #[inline]
    fn column(self, depth: i64, nudge: i64) -> i64 {
        // No line of a beam leaves its sector, so the sum is not negative.
        ((self.base + self.rise * depth + self.run - nudge) as u64 / (2 * self.run) as u64) as i64
    }
}
