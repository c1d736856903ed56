//! Turning points, joined by the usual two-legged lines, into waypoints.

use alloc::vec::Vec;

use crate::budget::Budget;
use crate::cost::{DIAGONAL, SIDE};
use crate::geom::Point;
use crate::map::Rule;

#[derive(Clone, Debug, Default)]
pub(super) struct Straightener {
    /// The points read so far.
    read: usize,
    /// The direction in which the last of them was entered.
    heading: i32,
    /// The steps so far, across sides and along diagonals.
    steps: [u64; 2],
    /// The start, the turns and at last the end.
    pub(super) turns: Vec<Point>,
}

/// A number for each direction, and zero for standing still.
#[inline(always)]
fn heading(du: i32, dv: i32) -> i32 {
    du.signum() + 3 * dv.signum()
}

impl Straightener {
    const POINTS_AT_ONCE: usize = 256;

    pub(super) fn begin(&mut self) {
        (self.read, self.heading, self.steps) = (0, 0, [0; 2]);
        self.turns.clear();
    }

    /// Returns whether `turns` is complete. There are two points or more.
    pub(super) fn advance(&mut self, rule: Rule, points: &[Point], budget: &mut Budget) -> bool {
        while self.read + 1 < points.len() {
            if budget.is_spent() {
                return false;
            }
            let part = &points[self.read..points.len().min(self.read + Self::POINTS_AT_ONCE)];
            match rule {
                Rule::Four | Rule::Hex => self.add(rule, part),
                _ => self.add(Rule::Eight, part),
            }
            self.read += part.len() - 1;
            budget.spend(1 + part.len() as u64 / 2);
        }
        self.turns.extend(points.last());
        true
    }

    /// Whether a point is a turn cannot be predicted, so each is written, and kept or not by the count.
    #[inline(always)]
    fn add(&mut self, rule: Rule, points: &[Point]) {
        let mut count = self.turns.len();
        self.turns.resize(count + 2 * points.len(), Point::default());
        let (turns, mut last, [mut sides, mut diagonals]) = (&mut self.turns[..], self.heading, self.steps);
        for pair in points.windows(2) {
            let (from, elbow, to) = (pair[0], rule.elbow(pair[0], pair[1]), pair[1]);
            for (leg, (from, to)) in [(from, elbow), (elbow, to)].into_iter().enumerate() {
                let (du, dv) = (to.u - from.u, to.v - from.v);
                let next = core::hint::select_unpredictable(du | dv == 0, last, heading(du, dv));
                turns[count] = from;
                count += usize::from(next != last);
                last = next;
                match (rule, leg) {
                    (Rule::Eight, 0) => diagonals += u64::from(du.unsigned_abs()),
                    _ => sides += u64::from(du.unsigned_abs().max(dv.unsigned_abs())),
                }
            }
        }
        self.turns.truncate(count);
        (self.heading, self.steps) = (last, [sides, diagonals]);
    }

    /// In raw fixed point, unless it overflows.
    pub(super) fn cost(&self, price: u16) -> Option<u64> {
        let [sides, diagonals] = self.steps.map(u128::from);
        ((sides * u128::from(SIDE) + diagonals * u128::from(DIAGONAL)) * u128::from(price)).try_into().ok()
    }
}
