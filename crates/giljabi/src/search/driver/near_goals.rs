//! Choosing, of many goals, those that a short search could reach.
//!
//! Screening thousands of goals takes longer than a search for one that is close by. So the query first searches with
//! a small cost limit, for only the goals that could be within it. A path that it finds is the cheapest to any goal.

use alloc::vec::Vec;

use super::plan::Plan;
use crate::budget::Budget;
use crate::cost::SIDE;
use crate::geom::Pos;
use crate::map::View;
use crate::search::algorithm::Algorithm;
use crate::search::goal::Targets;

/// Screening this many goals takes about as long as the shortest search.
const FEW_GOALS: usize = 32;
/// If no goal is closer than this, the search takes much longer than the screening.
const CLOSE_BY: u64 = 16 * SIDE;
/// The limit allows twice the walk to the closest goal, and this much more for going round a wall.
const DETOUR: u64 = 8 * SIDE;
/// Most goals need only two comparisons, so a unit of work pays for several.
const GOALS_PER_UNIT: usize = 8;
const GOALS_AT_ONCE: usize = 256;

#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    /// Finding the closest goal that can be reached.
    #[default]
    Measure,
    /// Making targets of the goals within the limit.
    Choose,
    /// Making targets of all goals, because a link may bring any of them within the limit.
    TakeAll,
}

#[derive(Clone, Debug, Default)]
pub(super) struct NearGoals {
    stage: Stage,
    /// The goal that the stage has come to.
    next: usize,
    /// The walk across open ground to the closest goal so far.
    closest: u64,
    /// The goals that were within the limit when they were measured, each with the least that a path to it costs.
    near: Vec<(u64, Pos)>,
}

impl NearGoals {
    pub(super) fn may_help(plan: &Plan) -> bool {
        plan.goals.len() > FEW_GOALS
            && plan.stops.is_empty()
            && plan.setting.per_turn.is_none()
            && plan.options.algorithm == Algorithm::Auto
    }

    pub(super) fn reset(&mut self) {
        (self.stage, self.next, self.closest) = (Stage::Measure, 0, CLOSE_BY);
        self.near.clear();
    }

    /// The limit of the short search. It guesses that the ground nearby costs what the start does.
    pub(super) fn limit(&self, view: View<'_>, plan: &Plan) -> u64 {
        let start = plan.setting.departure.start;
        let price = if view.is_open(start) { view.price(start) } else { view.layer.cheapest.into() };
        ((2 * self.closest + DETOUR) * price).min(plan.limit())
    }

    /// Fills the empty `targets`, unless no goal is close by. `None` if the budget ran out.
    pub(super) fn advance(
        &mut self,
        view: View<'_>,
        plan: &Plan,
        targets: &mut Targets,
        budget: &mut Budget,
    ) -> Option<()> {
        let reach = plan.reach(view, 0);
        loop {
            let batch = &plan.goals[self.next..plan.goals.len().min(self.next + GOALS_AT_ONCE)];
            match self.stage {
                Stage::Measure if batch.is_empty() && self.closest == CLOSE_BY => return Some(()),
                Stage::Measure if batch.is_empty() => {
                    (self.stage, self.next) =
                        (if view.links.is_empty() { Stage::Choose } else { Stage::TakeAll }, 0);
                }
                Stage::Measure => {
                    budget.take_unit().then_some(())?;
                    self.measure(view, plan, batch, |goal| reach.admits_end(goal));
                    self.next += batch.len();
                    budget.spend((batch.len() / GOALS_PER_UNIT) as u64);
                }
                Stage::Choose => {
                    let Some(&(least, goal)) = self.near.get(self.next) else { return Some(()) };
                    budget.take_unit().then_some(())?;
                    if least <= self.limit(view, plan) && reach.admits_end(goal) {
                        targets.insert(view.frame, goal);
                    }
                    self.next += 1;
                }
                Stage::TakeAll if batch.is_empty() => return Some(()),
                Stage::TakeAll => {
                    budget.take_unit().then_some(())?;
                    targets.extend_unscreened(view.frame, batch);
                    self.next += batch.len();
                    budget.spend(batch.len() as u64 / 2);
                }
            }
        }
    }

    fn measure(&mut self, view: View<'_>, plan: &Plan, goals: &[Pos], is_reachable: impl Fn(Pos) -> bool) {
        let (frame, start, cheapest) =
            (view.frame, plan.setting.departure.start, u64::from(view.layer.cheapest));
        // A walk of one side crosses at most one column, and fewer than two rows on any layout.
        let columns = (self.limit(view, plan) / SIDE / cheapest.max(1)) as u32 + 1;
        let period = |wraps: bool, size: i32| if wraps { size as u32 } else { u32::MAX };
        let (width, height) =
            (period(frame.wraps_columns, frame.columns), period(frame.wraps_rows, frame.rows));
        let may_be_near = |goal: &&Pos| {
            let (across, down) = (goal.x.abs_diff(start.x), goal.y.abs_diff(start.y));
            (across.min(width - across) <= columns) & (down.min(height - down) <= 2 * columns)
        };
        for &goal in goals.iter().filter(may_be_near) {
            let walk = view.metric().length(frame.gap(start, frame.extent(goal)));
            if walk < self.closest && is_reachable(goal) {
                self.closest = walk;
            }
            let least = walk.saturating_mul(cheapest);
            if least <= self.limit(view, plan) {
                self.near.push((least, goal));
            }
        }
    }
}
