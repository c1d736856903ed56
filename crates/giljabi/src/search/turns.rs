//! A path as its start, the points at which it turns, and its end.

use alloc::vec::Vec;

use crate::geom::Point;
use crate::index::labels::heading;
use crate::map::Rule;

#[derive(Clone, Debug, Default)]
pub(super) struct Turns(pub(super) Vec<Point>);

impl Turns {
    #[inline]
    pub(super) fn begin(&mut self, start: Point) {
        self.0.clear();
        self.0.push(start);
    }

    /// Goes on by the usual two-legged line.
    #[inline]
    pub(super) fn line_to(&mut self, rule: Rule, to: Point) {
        self.straight_to(rule.elbow(self.0[self.0.len() - 1], to));
        self.straight_to(to);
    }

    /// Goes on to a point that is in line with the last, which is dropped if it proves not to be a turn.
    #[inline]
    pub(super) fn straight_to(&mut self, to: Point) {
        let count = self.0.len();
        let (before, last) = (self.0[count.saturating_sub(2)], self.0[count - 1]);
        let is_turn = (last != to) & (heading(before, last) != heading(last, to));
        // That cannot be predicted, so there is no branch on it.
        self.0.push(to);
        self.0[count - usize::from(!is_turn)] = to;
        self.0.truncate(count + usize::from(is_turn));
    }
}
