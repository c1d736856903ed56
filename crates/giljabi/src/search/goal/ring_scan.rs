//! Looking outward from a goal for cells that the unit can reach, by region ids and with no search.
//!
//! The scan goes a chunk at a time, in growing rings, and passes over a chunk that is too far or holds no
//! reachable region. It stays on the floor of its centre.

use core::ops::Range;

use crate::budget::Budget;
use crate::geom::{Footprint, Frame, Pos, Window};
use crate::map::View;
use crate::map::areas::{Areas, CHUNK};
use crate::search::unit::Reach;

/// What a [`RingScan`] is looking for.
pub(crate) trait Visitor {
    /// Whether a cell this far from the centre is still of interest. It is never true of a larger gap if it is
    /// false of a smaller.
    fn wants(&self, gap: [u64; 2]) -> bool;

    fn found(&mut self, pos: Pos, gap: [u64; 2]);
}

#[derive(Clone, Debug)]
pub(crate) struct RingScan {
    centre: Pos,
    /// Gaps are measured from the closest cell of this.
    footprint: Footprint,
    rings: Rings,
    /// The rows of the present chunk that are still to be read.
    rows: Window,
}

impl RingScan {
    pub(crate) fn new(frame: &Frame, centre: Pos, footprint: Footprint) -> Self {
        Self {
            centre,
            footprint,
            rings: Rings::new(frame, centre),
            rows: Window { min: centre, end: centre },
        }
    }

    /// Returns whether the scan has ended.
    pub(crate) fn advance(
        &mut self,
        view: View<'_>,
        reach: &Reach<'_>,
        visitor: &mut impl Visitor,
        budget: &mut Budget,
    ) -> bool {
        let frame = view.frame;
        while !budget.is_spent() {
            if self.rows.min.y < self.rows.end.y {
                let row = Window { end: Pos { y: self.rows.min.y + 1, ..self.rows.end }, ..self.rows };
                self.rows.min.y += 1;
                budget.spend(self.read_row(view, row, reach, visitor));
                continue;
            }
            let Some(corner) = self.rings.next_chunk() else { return true };
            // On a staggered map, a footprint covers two rows for each cell of its side.
            let least = self.rings.least_gap().saturating_sub(2 * self.footprint.extra as u64);
            if !visitor.wants([least, 0]) && !visitor.wants([0, least]) {
                return true;
            }
            let chunk =
                Areas::chunk_window(frame, corner).clipped_to(frame.floor_window(frame.floor_of(corner)));
            let mut looked_at = 0;
            if visitor.wants(self.gap_to(frame, chunk))
                && view
                    .layer
                    .areas
                    .ids_in_chunk(frame, corner)
                    .inspect(|_| looked_at += 1)
                    .any(|id| reach.contains(id))
            {
                self.rows = chunk;
            }
            budget.spend(1 + looked_at / 2);
        }
        false
    }

    #[inline]
    fn gap_to(&self, frame: &Frame, window: Window) -> [u64; 2] {
        match self.footprint.extra {
            0 => frame.gap(self.centre, frame.window_extent(window)),
            _ => self.footprint.least_gap(frame, frame.window_extent(window), frame.extent(self.centre)),
        }
    }

    fn read_row(&self, view: View<'_>, row: Window, reach: &Reach<'_>, visitor: &mut impl Visitor) -> u64 {
        if !visitor.wants(self.gap_to(view.frame, row)) {
            return 1;
        }
        let frame = view.frame;
        let mut visit = |pos: Pos, gap: [u64; 2]| {
            if visitor.wants(gap) && reach.admits_end(pos) {
                visitor.found(pos, gap);
            }
        };
        let (centre, cells) =
            (frame.extent(self.centre), (row.min.x..row.end.x).map(|x| Pos { x, ..row.min }));
        // Most units cover one cell, and get a loop of their own.
        match self.footprint.extra {
            0 => cells.for_each(|pos| visit(pos, frame.gap(pos, centre))),
            _ => cells.for_each(|pos| visit(pos, self.footprint.gap(frame, pos, self.centre))),
        }
        row.area() as u64
    }
}

/// Every chunk of a floor once, in square rings round one of them.
#[derive(Clone, Debug)]
struct Rings {
    centre: [i32; 2],
    counts: [i32; 2],
    /// The floor's first row.
    top: i32,
    /// The least and the greatest offset from the centre, along each axis.
    lowest: [i32; 2],
    highest: [i32; 2],
    wraps: bool,
    ring: i32,
    /// Top, bottom, left, right.
    side: usize,
    along: Range<i32>,
}

impl Rings {
    fn new(frame: &Frame, centre: Pos) -> Self {
        let top = frame.floor_window(frame.floor_of(centre)).min.y;
        let centre = [centre.x / CHUNK, (centre.y - top) / CHUNK];
        let counts = [frame.columns, frame.floor_rows].map(|cells| (cells + CHUNK - 1) / CHUNK);
        let wraps = [frame.wraps_columns, frame.wraps_rows];
        let lowest = [0, 1].map(|axis| if wraps[axis] { -(counts[axis] / 2) } else { -centre[axis] });
        let highest = [0, 1].map(|axis| lowest[axis] + counts[axis] - 1);
        // Ring 0 is one chunk, which passes for the last side of a ring.
        Self { centre, counts, top, lowest, highest, wraps: frame.wraps(), ring: 0, side: 3, along: 0..1 }
    }

    /// The top-left position of the next chunk.
    fn next_chunk(&mut self) -> Option<Pos> {
        loop {
            if let Some(along) = self.along.next() {
                let mut offset = [along; 2];
                offset[self.fixed_axis()] = self.fixed_offset();
                let [x, y] = [0, 1]
                    .map(|axis| (self.centre[axis] + offset[axis]).rem_euclid(self.counts[axis]) * CHUNK);
                return Some(Pos { x, y: y + self.top });
            }
            self.side = (self.side + 1) % 4;
            self.ring += i32::from(self.side == 0);
            if (0..2).all(|axis| self.ring > self.highest[axis].max(-self.lowest[axis])) {
                return None;
            }
            let (fixed, free) = (self.fixed_axis(), 1 - self.fixed_axis());
            if (self.lowest[fixed]..=self.highest[fixed]).contains(&self.fixed_offset()) {
                // The top and bottom take the corners.
                let half = self.ring - free as i32;
                self.along = self.lowest[free].max(-half)..self.highest[free].min(half) + 1;
            }
        }
    }

    fn fixed_axis(&self) -> usize {
        usize::from(self.side < 2)
    }

    fn fixed_offset(&self) -> i32 {
        if self.side.is_multiple_of(2) { -self.ring } else { self.ring }
    }

    /// No cell of this ring or a later one is nearer along both axes. Across a wrapped edge one chunk may be
    /// a narrow one.
    fn least_gap(&self) -> u64 {
        ((self.ring - 1 - i32::from(self.wraps)) * CHUNK).max(0) as u64
    }
}
