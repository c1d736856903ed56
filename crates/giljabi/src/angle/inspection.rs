//! Checking that a given line stays in open space.

use super::plane::{End, Heading, Plane};
use super::ray::{Ray, bracket};
use super::spot::{Fine, ONE};
use crate::budget::Budget;

/// A walk along a line of straight pieces, a row of cells at a time.
#[derive(Clone, Debug, Default)]
pub(super) struct Inspection {
    piece: usize,
    /// Where the present piece enters its next row, and that row.
    progress: Option<(Ray, i64)>,
}

impl Inspection {
    /// Whether the line through `places` is clear, or `None` if the budget ran out. `ends` are the first
    /// place and the last.
    pub(super) fn advance(
        &mut self,
        plane: Plane<'_>,
        ends: [End; 2],
        places: &[Fine],
        budget: &mut Budget,
    ) -> Option<bool> {
        if places.len() > 1 && !(ends[0].faces(places[1]) && ends[1].faces(places[places.len() - 2])) {
            return Some(false);
        }
        while let Some(&[from, to]) = places.get(self.piece..self.piece + 2) {
            if from != to && !self.is_clear(plane, from, to, budget)? {
                return Some(false);
            }
            *self = Self { piece: self.piece + 1, progress: None };
            if self.piece + 1 < places.len() && plane.is_shut(to) {
                return Some(false);
            }
        }
        Some(true)
    }

    fn is_clear(&mut self, plane: Plane<'_>, from: Fine, to: Fine, budget: &mut Budget) -> Option<bool> {
        let heading = Heading::along(to - from);
        let (rows, from, to) = (plane.rows(heading), heading.turn(from), heading.turn(to));
        let (first_row, last_row) = (from.v.div_euclid(ONE), (to.v - 1).div_euclid(ONE));
        let (mut ray, mut y) = self.progress.unwrap_or_else(|| (Ray::leaving(from, to - from), first_row));
        while y <= last_row {
            if !budget.take_unit() {
                self.progress = Some((ray, y));
                return None;
            }
            let entry = if y == first_row { bracket(from.u) } else { (ray.floor(), ray.ceil()) };
            if y != first_row && !plane.squeezes && entry.0 == entry.1 && rows.is_pinch(entry.0, y) {
                return Some(false);
            }
            ray.descend();
            let exit = if y == last_row { bracket(to.u) } else { (ray.floor(), ray.ceil()) };
            let (start, end) = (entry.0.min(exit.0), entry.1.max(exit.1));
            let is_open = match end - start {
                // Along the edge between two cells, either will do.
                0 => rows.word(start - 1, y) & 3 != 0,
                count => i64::from(rows.word(start, y).trailing_ones()) >= count,
            };
            if !is_open {
                return Some(false);
            }
            y += 1;
        }
        Some(true)
    }
}
