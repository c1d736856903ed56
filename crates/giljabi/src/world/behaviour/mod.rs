//! A unit's decision: what it senses, which rule that fires, and what it does about it.
//!
//! Deciding only reads the world, and acting changes nothing that another unit's deciding reads. So the result does
//! not depend on how the units are shared among threads.

mod flee;
mod rules;
mod senses;

use alloc::vec::Vec;
use core::ops::Range;

pub(super) use rules::Rulebook;
pub use rules::{Action, Fact, Rules, RulesId};
pub(super) use senses::Armies;
use senses::Senses;

use super::unit::Change;
use super::{Event, UnitId, World};
use crate::budget::Budget;
use crate::crowd::Task;
use crate::crowd::motion::Presence;
use crate::stored::stored;

const WORK_TO_DECIDE: u64 = 32;
/// The most decisions that are made together.
const LARGEST_BATCH: usize = 1024;

/// Whose turn it is to decide. A tick goes on where the last one's budget ran out, so that no unit starves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Schedule {
    pub(super) think_every: u16,
    pub(super) next: u32,
}

stored!(struct Schedule { think_every, next });

#[derive(Clone, Debug)]
struct Decision {
    /// The rule that fired, the next state, and the rule's action.
    fired: Option<(Change, u16, Option<Action>)>,
    action: Action,
    target: Option<UnitId>,
    /// What the action tells the crowd. It is unused if the action is to obey.
    task: Task,
    work: u64,
}

/// Memory for a tick's decisions, which holds nothing from one tick to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Workspace {
    pub(super) armies: Armies,
    decisions: Vec<Decision>,
    #[cfg(feature = "rayon")]
    pub(super) is_parallel: bool,
}

/// How many decisions to make together. The work left in a budget of time is only that until it next reads the clock,
/// which is too little to share among threads.
fn batch_size(budget: &Budget) -> usize {
    let affordable = if budget.is_timed() { u64::MAX } else { budget.left().div_ceil(WORK_TO_DECIDE) };
    affordable.min(LARGEST_BATCH as u64) as usize
}

impl World {
    /// Has as many units decide as `budget` pays for, but no more than are `due`.
    pub(super) fn think(&mut self, due: &mut usize, budget: &mut Budget) {
        while *due > 0 && !budget.is_spent() {
            let first = if (self.schedule.next as usize) < self.actors.len() {
                self.schedule.next as usize
            } else {
                0
            };
            let count = batch_size(budget).min(*due).min(self.actors.len() - first);
            let done = self.think_together(first..first + count, budget);
            (*due, self.schedule.next) = (*due - done, (first + done) as u32);
        }
    }

    /// Has the units in `places` decide until `budget` is spent, and returns how many did.
    fn think_together(&mut self, places: Range<usize>, budget: &mut Budget) -> usize {
        let mut decisions = core::mem::take(&mut self.workspace.decisions);
        decisions.clear();
        #[cfg(feature = "rayon")]
        if self.workspace.is_parallel {
            use rayon::prelude::*;
            let each = places.clone().into_par_iter().with_min_len(32);
            each.map(|place| self.decide(place)).collect_into_vec(&mut decisions);
        }
        // Decisions that are already made take no more time, so a budget of time does not throw them away.
        let uses_all = budget.is_timed() && !decisions.is_empty();
        let (mut made, mut done) = (decisions.drain(..), 0);
        while done < places.len() && (uses_all || !budget.is_spent()) {
            let place = places.start + done;
            let decision = made.next().unwrap_or_else(|| self.decide(place));
            budget.spend(decision.work);
            self.act(place, decision);
            done += 1;
        }
        drop(made);
        self.workspace.decisions = decisions;
        done
    }

    fn decide(&self, place: usize) -> Decision {
        let actor = &self.actors[place];
        let senses = Senses::new(self, place);
        let is_away = self.crowd.bodies[place].presence == Presence::Away;
        let fired = self.rulebook(actor).filter(|_| !is_away).and_then(|rules| {
            let change =
                rules.numbered.step(&mut actor.machine(self.ticks()), 0, |&fact| senses.holds(fact))?;
            let (rule, after_ticks) = (change.index() as u16, change.before().ticks());
            Some((
                Change { rule, from: actor.state, after_ticks },
                *change.rule().to(),
                change.action().copied(),
            ))
        });
        let action = match fired {
            Some((.., Some(action))) if !matches!(action, Action::Signal(_)) => action,
            _ => actor.action,
        };
        let enemy =
            (matches!(action, Action::Chase | Action::Attack) && !is_away).then(|| senses.enemy()).flatten();
        let target = enemy.map(|enemy| self.crowd.plans[enemy].id);
        let task =
            if action == Action::Flee && !is_away { senses.escape() } else { actor.task(action, target) };
        Decision { fired, action, target, task, work: WORK_TO_DECIDE + senses.work() }
    }

    fn act(&mut self, place: usize, decision: Decision) {
        let (now, actor, plan) = (self.crowd.now, &mut self.actors[place], &self.crowd.plans[place]);
        let (unit, was_obeying) = (plan.id, actor.action == Action::Obey);
        (actor.action, actor.target) = (decision.action, decision.target);
        if let Some((change, state, action)) = decision.fired {
            (actor.change, actor.state, actor.since) = (Some(change), state, now);
            self.events.push(Event::Changed { unit });
            if let Some(Action::Signal(signal)) = action {
                self.events.push(Event::Signalled { unit, signal });
            }
        }
        match (was_obeying, decision.action == Action::Obey) {
            (true, true) => {}
            (false, true) => {
                // It may have set out with its group already.
                let task = core::mem::take(&mut actor.postponed);
                if task != plan.task {
                    self.crowd.assign(place, &task);
                }
            }
            (_, false) => {
                if was_obeying {
                    actor.postponed = plan.remaining().map(|order| order.0).unwrap_or_default();
                }
                self.crowd.assign(place, &decision.task);
            }
        }
    }
}

#[cfg(all(test, feature = "std"))]
mod tests {
    use super::*;

    #[test]
    fn a_clock_budget_makes_batches_large_enough_for_threads() {
        assert_eq!(batch_size(&Budget::time(core::time::Duration::from_secs(3600))), LARGEST_BATCH);
        assert_eq!(batch_size(&Budget::work(3 * WORK_TO_DECIDE)), 3);
    }
}
