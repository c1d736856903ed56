//! Choosing the cells of a path between which a unit walks straight.

use alloc::vec::Vec;

use super::sweep::Sweep;
use crate::geom::Pos;

/// A cell of a path.
pub(super) struct Stop {
    pub(super) pos: Pos,
    /// The cost so far, with each step paying for the cell that it enters.
    pub(super) paid: u128,
    /// The cost so far as a line would pay it, with half of each step in each of its cells.
    pub(super) crossed: u128,
    /// The stop at which the straight run of steps to this one begins. After a hop it is this one.
    pub(super) run_start: usize,
}

pub(super) struct Puller<'a> {
    pub(super) stops: &'a [Stop],
    pub(super) sweep: Sweep<'a>,
}

impl Puller<'_> {
    /// The stops to keep, each with the cost from the one before, in a stretch that has no hop. `first` is left out.
    pub(super) fn pull(&self, first: usize, last: usize) -> Vec<(usize, u128)> {
        let mut kept = Vec::new();
        let mut here = first;
        while here < last {
            let next = self.reach(here, last);
            kept.push(next);
            here = next.0;
        }
        let mut taut: Vec<(usize, u128)> = Vec::with_capacity(kept.len());
        for mut next in kept {
            if let Some(bend) = taut.pop() {
                let before = taut.last().map_or(first, |stop| stop.0);
                match self.cost(before, next.0).filter(|&cost| cost <= bend.1 + next.1) {
                    Some(cost) => next.1 = cost,
                    None => taut.push(self.slide(before, bend, &mut next)),
                }
            }
            taut.push(next);
        }
        taut
    }

    /// A far stop that can be reached straight from `from`. Doubling and then halving the stride keeps the number
    /// of lines tried to a logarithm of their length.
    fn reach(&self, from: usize, last: usize) -> (usize, u128) {
        let run_end = from + self.stops[from + 1..=last].partition_point(|stop| stop.run_start <= from);
        let mut best = (run_end, self.stops[run_end].paid - self.stops[from].paid);
        let (mut stride, mut growing) = (1, true);
        while stride > 0 && best.0 < last {
            let to = last.min(best.0 + stride);
            match self.cost(from, to) {
                Some(cost) => best = (to, cost),
                None => growing = false,
            }
            stride = if growing { stride * 2 } else { stride / 2 };
        }
        best
    }

    /// Moves a bend along the path while that saves cost, as the farthest stop in sight lies past the corner that
    /// hides the rest.
    fn slide(&self, before: usize, mut bend: (usize, u128), after: &mut (usize, u128)) -> (usize, u128) {
        let mut stride = (after.0 - before).next_power_of_two() / 2;
        while stride > 0 {
            for stop in [bend.0.saturating_sub(stride), bend.0 + stride] {
                let least = |end: usize| self.sweep.least_cost(self.stops[stop].pos, self.stops[end].pos);
                if (before + 1..after.0).contains(&stop)
                    && least(before) + least(after.0) < bend.1 + after.1
                    && let Some(out) = self.cost(stop, after.0)
                    && let Some(into) = self.cost(before, stop).filter(|into| into + out < bend.1 + after.1)
                {
                    (bend, after.1) = ((stop, into), out);
                    break;
                }
            }
            stride /= 2;
        }
        bend
    }

    /// The cost of going straight from one stop to a later one, unless that touches a wall or is dearer than the
    /// path by either way of counting.
    fn cost(&self, from: usize, to: usize) -> Option<u128> {
        let (start, end) = (&self.stops[from], &self.stops[to]);
        let (paid, crossed) = (end.paid - start.paid, end.crossed - start.crossed);
        if end.run_start <= from {
            return Some(paid);
        }
        self.sweep.cost(start.pos, end.pos).filter(|&cost| cost <= paid.min(crossed))
    }
}
