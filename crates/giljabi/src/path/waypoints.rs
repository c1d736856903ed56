//! Builds a path move by move, and keeps only its ends and the points at which it turns.

use alloc::vec::Vec;

use super::Path;
use crate::geom::{Point, heading};
use crate::map::Rule;

#[derive(Clone, Debug, Default)]
pub(crate) struct Waypoints {
    pub(crate) points: Vec<Point>,
    /// The indexes of the points that are reached by a hop, in rising order.
    pub(crate) hops: Vec<u32>,
}

impl Waypoints {
    #[inline]
    pub(crate) fn begin(&mut self, start: Point) {
        self.points.clear();
        self.hops.clear();
        self.points.push(start);
    }

    /// Goes on by the usual line of two straight legs.
    #[inline]
    pub(crate) fn line_to(&mut self, rule: Rule, to: Point) {
        self.straight_to(rule.elbow(self.points[self.points.len() - 1], to));
        self.straight_to(to);
    }

    /// Goes on to a point that is in line with the last one. The last one is dropped if the path does not turn there.
    #[inline(always)]
    pub(crate) fn straight_to(&mut self, to: Point) {
        let count = self.points.len();
        let (before, last) = (self.points[count.saturating_sub(2)], self.points[count - 1]);
        let has_hopped = self.hops.last() == Some(&(count as u32 - 1));
        let is_turn = (last != to) & (has_hopped | (heading(before, last) != heading(last, to)));
        // That cannot be predicted, so there is no branch on it.
        self.points.push(to);
        self.points[count - usize::from(!is_turn)] = to;
        self.points.truncate(count + usize::from(is_turn));
    }

    /// Goes on through a link or across a wrapped edge.
    pub(crate) fn hop_to(&mut self, to: Point) {
        self.hops.push(self.points.len() as u32);
        self.points.push(to);
    }

    /// Goes on by one move, which is a hop or else a step to a neighbour.
    #[inline]
    pub(crate) fn move_to(&mut self, to: Point, is_hop: bool) {
        if is_hop { self.hop_to(to) } else { self.straight_to(to) }
    }

    /// Gives these moves to a path, in place of its own.
    pub(crate) fn into_path(self, path: Path) -> Path {
        let (frame, positions) = (path.frame, self.points.iter().map(|&point| path.frame.pos_of(point)));
        let floors =
            positions.clone().filter(|_| frame.has_floors()).map(|pos| frame.floor_of(pos)).collect();
        Path { waypoints: positions.map(|pos| frame.cell(pos)).collect(), floors, hops: self.hops, ..path }
    }
}
