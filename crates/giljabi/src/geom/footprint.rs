//! Distances from the cells that a unit covers.

use super::{Extent, Frame, Pos, Shape};

/// The square of the lattice that a unit covers. It reaches forward from the unit's position on both axes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Footprint {
    /// The length of a side, less one.
    pub(crate) extra: i32,
}

impl Footprint {
    pub(crate) fn new(size: u8) -> Self {
        Self { extra: i32::from(size) - 1 }
    }

    /// The gap between `cell` and the closest cell that a unit at `unit` covers.
    #[inline]
    pub(crate) fn gap(self, frame: &Frame, unit: Pos, cell: Pos) -> [u64; 2] {
        match self.extra {
            0 => frame.gap(unit, frame.extent(cell)),
            _ => self.least_gap(frame, frame.extent(unit), frame.extent(cell)),
        }
    }

    /// No unit that stands in `units` has a smaller gap to a cell in `cells`.
    ///
    /// A footprint is symmetric about its middle on both axes of the plane. So this measures from the middle, where
    /// the axes wrap independently, and then takes off half of the footprint. It counts in halves, because the middle
    /// may lie between cells.
    pub(crate) fn least_gap(self, frame: &Frame, units: Extent, cells: Extent) -> [u64; 2] {
        let extra = i64::from(self.extra);
        let to_middle = if frame.shape == Shape::Diamond { [0, 2 * extra] } else { [extra, extra] };
        let periods =
            [(frame.wraps_columns, frame.columns * frame.plane_scale()), (frame.wraps_rows, frame.rows)];
        let [across, down] = [0, 1].map(|axis| {
            let low = 2 * i64::from(units.min[axis] - cells.max[axis]) + to_middle[axis];
            let high = 2 * i64::from(units.max[axis] - cells.min[axis]) + to_middle[axis];
            let (true, period) = periods[axis] else { return low.max(-high).max(0) };
            let lap = 2 * i64::from(period);
            let ahead = low.rem_euclid(lap);
            ahead.min(lap - ahead - (high - low)).max(0)
        });
        let from_edge = |halves: i64| (halves - extra).max(0) as u64;
        if frame.shape != Shape::Diamond {
            return [from_edge(across) / 2, from_edge(down) / 2];
        }
        // The footprint's sides follow the lattice, which is turned by 45 degrees.
        let (longer, shorter) = (from_edge((across + down) / 2), from_edge((across - down).abs() / 2));
        [(longer + shorter) / 2, (longer - shorter) / 2]
    }
}
