//! Trying the straight line, which needs no search if it is clear and crosses only the cheapest terrain.

use crate::budget::Budget;
use crate::geom::{Point, Pos};
use crate::map::View;

#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    at: Point,
    elbow: Point,
    goal: Point,
}

impl Line {
    /// The most cells tested between two looks at the budget.
    const STRIDE: i32 = 128;
    const CELLS_PER_UNIT: u64 = 4;

    pub(super) fn new(view: View<'_>, from: Pos, to: Pos) -> Self {
        let (at, goal) = (view.frame.point(from), view.frame.point(to));
        Self { at, elbow: view.layer.rule.elbow(at, goal), goal }
    }

    /// What the whole line costs if it is clear.
    pub(super) fn cost(&self, view: View<'_>) -> u64 {
        let leg = |from: Point, to: Point| {
            let (dir, steps) = from.line_to(to);
            view.frame.step_length(dir) * steps as u64
        };
        (leg(self.at, self.elbow) + leg(self.elbow, self.goal)).saturating_mul(view.layer.cheapest.into())
    }

    /// Whether the line is clear, or `None` if the budget ran out first.
    pub(super) fn advance(&mut self, view: View<'_>, budget: &mut Budget) -> Option<bool> {
        while self.at != self.goal {
            if budget.is_spent() {
                return None;
            }
            if self.at == self.elbow {
                self.elbow = self.goal;
            }
            let (dir, length) = self.at.line_to(self.elbow);
            let wanted = length.min(Self::STRIDE);
            let mut pos = view.frame.pos_of(self.at);
            let is_clear = |_: &i32| {
                let legal = view.steps(pos).contains(dir);
                pos = view.frame.ahead(pos, dir);
                // Among shifted rows the line can leave the map, and must not come back in by wrapping.
                legal
                    && view.frame.whole().contains(pos)
                    && (view.layer.uniform || view.price(pos) == u64::from(view.layer.cheapest))
            };
            let clear = (0..wanted).take_while(is_clear).count() as i32;
            budget.spend(1 + clear as u64 / Self::CELLS_PER_UNIT);
            if clear < wanted {
                return Some(false);
            }
            self.at = self.at.moved(dir, clear);
        }
        Some(true)
    }
}
