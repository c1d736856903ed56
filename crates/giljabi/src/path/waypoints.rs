//! Builds a path move by move, and keeps only its ends and the points at which it turns.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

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
        self.straight_through([rule.elbow(self.points[self.points.len() - 1], to), to]);
    }

    /// Goes on to a point that is in line with the last one.
    #[inline]
    pub(crate) fn straight_to(&mut self, to: Point) {
        self.straight_through([to]);
    }

    /// Goes on through points that are each in line with the one before. A point is dropped if the path does not turn there.
    #[inline(always)]
    pub(crate) fn straight_through<const N: usize>(&mut self, ahead: [Point; N]) {
        let mut count = self.points.len();
        let (before, mut last) = (self.points[count.saturating_sub(2)], self.points[count - 1]);
        let has_hopped = self.hops.last() == Some(&(count as u32 - 1));
        let mut facing = heading(if has_hopped { last } else { before }, last);
        self.points.extend(ahead);
        // Turns cannot be predicted, so there is no branch on them.
        for to in ahead {
            let next = select_unpredictable(last == to, facing, heading(last, to));
            count += usize::from(next != facing);
            self.points[count - 1] = to;
            (facing, last) = (next, to);
        }
        self.points.truncate(count);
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
