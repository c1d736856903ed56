//! Distances across open ground, on any layout and round wrapped edges.
//!
//! They are measured in plane coordinates, where a shifted layout's columns are doubled so that half a cell is
//! a whole number. Every distance here grows with the gap along each axis, so the axes wrap independently.

use super::{Cell, Dir, DirSet, Frame, Pos, Shape, Window};
use crate::cost::{DIAGONAL, SIDE};

/// An inclusive box in plane coordinates.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    pub(crate) min: [i32; 2],
    pub(crate) max: [i32; 2],
}

impl Extent {
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }
}

impl Frame {
    #[inline]
    pub(super) fn plane_scale(&self) -> i32 {
        1 + i32::from(self.shape != Shape::Square)
    }

    #[inline]
    pub(crate) fn plane(&self, pos: Pos) -> [i32; 2] {
        [pos.x * self.plane_scale() + self.shift(pos.y), pos.y]
    }

    #[inline]
    pub(crate) fn extent(&self, pos: Pos) -> Extent {
        Extent { min: self.plane(pos), max: self.plane(pos) }
    }

    /// The straight-line length of a gap, in raw fixed point, and never more.
    pub(crate) fn straight_length(&self, gap: [u64; 2]) -> u64 {
        let length = (libm::sqrt(self.quadrance(gap) as f64) * (SIDE / 2) as f64) as u64;
        length - (length >> 50)
    }

    /// Of `dirs`, the one closest to the way from `pos` to the cell at `offset` from it.
    pub(crate) fn heading(&self, pos: Pos, offset: Cell, dirs: DirSet) -> Dir {
        let wanted = self.vector(pos, self.oriented(offset.x, offset.y));
        let closeness = |dir: &Dir| {
            let step = self.vector(pos, self.offsets(pos.y)[dir.index()]);
            self.dot(step, wanted) / libm::sqrt(self.dot(step, step))
        };
        dirs.max_by(|a, b| closeness(a).total_cmp(&closeness(b))).unwrap_or(Dir::EAST)
    }

    /// An offset in storage from `pos`, in plane coordinates.
    pub(crate) fn vector(&self, pos: Pos, offset: Pos) -> [f64; 2] {
        let shift = self.shift((pos.y & 1) + (offset.y & 1)) - self.shift(pos.y);
        [f64::from(offset.x) * f64::from(self.plane_scale()) + f64::from(shift), f64::from(offset.y)]
    }

    /// Four times the dot product of two vectors in plane coordinates.
    pub(crate) fn dot(&self, a: [f64; 2], b: [f64; 2]) -> f64 {
        let [across, down] = self.axis_weights().map(|weight| weight as f64);
        across * a[0] * b[0] + down * a[1] * b[1]
    }

    pub(crate) fn window_extent(&self, window: Window) -> Extent {
        let scale = self.plane_scale();
        Extent {
            min: [window.min.x * scale, window.min.y],
            max: [window.end.x * scale - 1, window.end.y - 1],
        }
    }

    /// How far `pos` is from `extent` along each axis, the short way round.
    #[inline]
    pub(crate) fn gap(&self, pos: Pos, extent: Extent) -> [u64; 2] {
        let plane = self.plane(pos);
        let mut gap =
            [0, 1].map(|axis| (extent.min[axis] - plane[axis]).max(plane[axis] - extent.max[axis]).max(0));
        if self.wraps() {
            let periods =
                [(self.wraps_columns, self.columns * self.plane_scale()), (self.wraps_rows, self.rows)];
            for (axis, (wraps, period)) in periods.into_iter().enumerate() {
                if wraps {
                    gap[axis] = gap[axis].min(period - (extent.max[axis] - extent.min[axis]) - gap[axis]);
                }
            }
        }
        gap.map(|length| length as u64)
    }

    /// After how far each plane axis repeats. Zero if it does not wrap.
    pub(crate) fn periods(&self) -> [u32; 2] {
        let [across, down] = [self.columns * self.plane_scale(), self.rows].map(|length| length as u32);
        [across * u32::from(self.wraps_columns), down * u32::from(self.wraps_rows)]
    }

    /// Four times the square of the straight-line length of a gap, which is a whole number on every layout.
    #[inline]
    pub(crate) fn quadrance(&self, [across, down]: [u64; 2]) -> u64 {
        let [a, b] = self.axis_weights();
        a * across * across + b * down * down
    }

    /// The quadrance of a gap of one along each axis.
    #[inline]
    fn axis_weights(&self) -> [u64; 2] {
        match self.shape {
            Shape::Square => [4, 4],
            Shape::Hex => [1, 3],
            Shape::Diamond => [2, 2],
        }
    }
}

/// The length of the shortest walk across a gap, as a weighted sum of its longer side, width and height. One
/// branch-free form serves every layout and rule.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Metric {
    longer: u64,
    across: u64,
    down: u64,
}

impl Metric {
    pub(crate) fn new(shape: Shape, diagonals: bool) -> Self {
        Self::with_steps(shape, diagonals, SIDE, DIAGONAL)
    }

    /// The same, where a step across a side and a diagonal one have these lengths. Halves are rounded down.
    #[inline]
    pub(crate) fn with_steps(shape: Shape, diagonals: bool, side: u64, diagonal: u64) -> Self {
        let (longer, across, down) = match (shape, diagonals) {
            (Shape::Square, true) => (2 * side - diagonal, diagonal - side, diagonal - side),
            (Shape::Square, false) => (0, side, side),
            (Shape::Diamond, true) => (diagonal - side, (2 * side - diagonal) / 2, (2 * side - diagonal) / 2),
            (Shape::Diamond, false) => (side, 0, 0),
            (Shape::Hex, _) => (side / 2, 0, side / 2),
        };
        Self { longer, across, down }
    }

    /// For the longer side of a gap, its width and its height.
    pub(crate) fn weights(&self) -> [u64; 3] {
        [self.longer, self.across, self.down]
    }

    /// The number of steps across a gap, if a diagonal counts as one.
    pub(crate) fn steps(shape: Shape) -> Self {
        match shape {
            Shape::Square => Self { longer: SIDE, across: 0, down: 0 },
            Shape::Diamond => Self { longer: 0, across: SIDE / 2, down: SIDE / 2 },
            Shape::Hex => Self::new(shape, false),
        }
    }

    #[inline]
    pub(crate) fn length(&self, [across, down]: [u64; 2]) -> u64 {
        self.longer * across.max(down) + self.across * across + self.down * down
    }
}
