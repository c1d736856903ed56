//! Field of view by shadowcasting: a beam crosses a sector row by row, and each opaque cell narrows or splits it.
//!
//! An opaque cell is seen by a line to any part of it. For that to be symmetric, a viewer in an opaque cell casts a
//! second, *wide* beam from the whole of its cell, which sees the centres that it covers.

use alloc::vec::Vec;

use super::beam::{Corner, Edge};
use super::eye::{Eye, Sector};
use crate::geom::Pos;

/// The two sides of a beam, as signs.
const LOW: i64 = -1;
const HIGH: i64 = 1;

#[derive(Clone, Copy, Debug)]
struct Side {
    /// The furthest that any line of the beam leans this way.
    edge: Edge,
    /// In a wide beam, the last of the corners that it has passed on this side.
    hull: usize,
}

#[derive(Clone, Copy, Debug)]
struct Beam {
    /// The row that it has passed.
    depth: i64,
    low: Side,
    high: Side,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Caster {
    waiting: Vec<Beam>,
    /// Convex chains of corners, each with the one before it. Beams that split share the start of a chain.
    hulls: Vec<(Corner, Option<usize>)>,
}

impl Caster {
    /// Tells `visit` the position and index of each cell in view, some of them more than once.
    #[inline]
    pub(super) fn cast(&mut self, eye: &Eye<'_>, mut visit: impl FnMut(Pos, usize)) {
        visit(eye.pos, eye.frame.index(eye.pos));
        for &sector in eye.sectors() {
            self.sweep::<false>(eye, sector, &mut visit);
            if eye.is_in_opaque() {
                self.sweep::<true>(eye, sector, &mut visit);
            }
        }
    }

    fn sweep<const WIDE: bool>(&mut self, eye: &Eye<'_>, sector: Sector, visit: &mut impl FnMut(Pos, usize)) {
        self.hulls.clear();
        let [low, high] = [LOW, HIGH].map(|side| {
            let corner = Corner { depth: 0, half: if WIDE { side } else { 0 } };
            Side { edge: Edge::parallel(corner, side), hull: if WIDE { self.link(corner, None) } else { 0 } }
        });
        let mut next = Some(Beam { depth: 0, low, high });
        while let Some(beam) = next {
            next = self.cross_row::<WIDE>(eye, sector, beam, visit).or_else(|| self.waiting.pop());
        }
    }

    /// Returns the part of the beam that passes the end of its next row. Other parts are left waiting.
    #[inline(always)]
    fn cross_row<const WIDE: bool>(
        &mut self,
        eye: &Eye<'_>,
        sector: Sector,
        beam: Beam,
        visit: &mut impl FnMut(Pos, usize),
    ) -> Option<Beam> {
        let depth = beam.depth + 1;
        let (first, last) = (beam.low.edge.column_above(depth), beam.high.edge.column_below(depth));
        // A line from a centre may graze a corner on its way to another centre, but not on its way to a part.
        let centre = |column: i64| Corner { depth, half: 2 * column };
        let first_lit = first + i64::from(beam.low.edge.clearance(centre(first)) + i64::from(WIDE) > 0);
        let last_lit = last - i64::from(beam.high.edge.clearance(centre(last)) - i64::from(WIDE) < 0);

        let past_low = |caster: &mut Self, start: i64| match start == first {
            true => beam.low,
            false => caster.bend::<WIDE>(LOW, beam.low, beam.high, Corner { depth, half: 2 * start - 1 }),
        };
        let mut gap_start = None;
        for column in (first..last + 1).take_while(|&column| eye.is_near(depth, column)) {
            let place = eye.place(sector, depth, column);
            if let Some((pos, index)) = place.cell
                && (place.is_opaque && !WIDE || (first_lit..=last_lit).contains(&column))
                && eye.is_unscreened(sector, depth, column)
            {
                visit(pos, index);
            }
            if !place.is_opaque {
                gap_start.get_or_insert(column);
            } else if let Some(start) = gap_start.take() {
                let low = past_low(self, start);
                let high =
                    self.bend::<WIDE>(HIGH, beam.high, beam.low, Corner { depth, half: 2 * column - 1 });
                self.waiting.push(Beam { depth, low, high });
            }
        }
        gap_start.map(|start| Beam { depth, low: past_low(self, start), high: beam.high })
    }

    /// One side of a beam, once `corner` has cut into it. The new edge leans out as far as the corners on the
    /// opposite side let it.
    #[inline]
    fn bend<const WIDE: bool>(&mut self, sign: i64, side: Side, opposite: Side, corner: Corner) -> Side {
        if !WIDE {
            return Side { edge: Edge::through(Corner::CENTRE, corner), hull: 0 };
        }
        let (mut edge, mut link) = (Edge::parallel(corner, sign), Some(opposite.hull));
        while let Some((pivot, before)) = link.map(|link| self.hulls[link]) {
            if sign * edge.clearance(pivot) < 0 {
                edge = Edge::through(pivot, corner);
            }
            link = before;
        }
        let mut hull = side.hull;
        while let (kept, Some(before)) = self.hulls[hull]
            && sign * Edge::through(self.hulls[before].0, corner).clearance(kept) <= 0
        {
            hull = before;
        }
        Side { edge, hull: self.link(corner, Some(hull)) }
    }

    fn link(&mut self, corner: Corner, before: Option<usize>) -> usize {
        self.hulls.push((corner, before));
        self.hulls.len() - 1
    }
}
