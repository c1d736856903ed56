//! Turning points, joined by the usual two-legged lines, into waypoints.

use alloc::vec::Vec;

use core::hint::select_unpredictable;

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

/// A line's elbow, the heading of each leg, and its steps across sides and along diagonals. A heading is a number
/// for a direction, and zero for a leg of no length.
type Legs = (Point, [i32; 2], [u32; 2]);

fn legs(rule: Rule, from: Point, to: Point) -> Legs {
    let elbow = rule.elbow(from, to);
    let heading = |from: Point, to: Point| (to.u - from.u).signum() + 3 * (to.v - from.v).signum();
    (
        elbow,
        [heading(from, elbow), heading(elbow, to)],
        [(from.line_to(elbow).1 + elbow.line_to(to).1) as u32, 0],
    )
}

/// The same for the rules with diagonals, in a third of the instructions.
#[inline(always)]
fn diagonal_first(from: Point, to: Point) -> Legs {
    let (du, dv) = (to.u - from.u, to.v - from.v);
    let (sign_u, sign_v, across, down) = (du >> 31 | 1, dv >> 31 | 1, du.abs(), dv.abs());
    let diagonals = across.min(down);
    let first = (sign_u + 3 * sign_v) * i32::from(diagonals > 0);
    let second = select_unpredictable(across > down, sign_u, 3 * sign_v) * i32::from(across != down);
    let elbow = Point { u: from.u + sign_u * diagonals, v: from.v + sign_v * diagonals };
    (elbow, [first, second], [across.abs_diff(down), diagonals as u32])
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
                Rule::Four | Rule::Hex => self.add(part, |from, to| legs(rule, from, to)),
                _ => self.add(part, diagonal_first),
            }
            self.read += part.len() - 1;
            budget.spend(1 + part.len() as u64 / 2);
        }
        self.turns.extend(points.last());
        true
    }

    /// Whether a point is a turn cannot be predicted, so each is written, and kept or not by the count.
    #[inline(always)]
    fn add(&mut self, points: &[Point], legs: impl Fn(Point, Point) -> Legs) {
        let mut count = self.turns.len();
        self.turns.resize(count + 2 * points.len(), Point::default());
        let (turns, mut last, [mut sides, mut diagonals]) = (&mut self.turns[..], self.heading, self.steps);
        for pair in points.windows(2) {
            let (elbow, headings, steps) = legs(pair[0], pair[1]);
            for (from, heading) in [(pair[0], headings[0]), (elbow, headings[1])] {
                let next = select_unpredictable(heading == 0, last, heading);
                turns[count] = from;
                count += usize::from(next != last);
                last = next;
            }
            (sides, diagonals) = (sides + u64::from(steps[0]), diagonals + u64::from(steps[1]));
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
