//! Getting each unit a route, within a budget.
//!
//! A unit that needs a route waits in a queue. It walks straight to its goal if it can. Otherwise it joins a route that
//! was just found for a neighbour (`routes`), or follows a flow field that scattered units share (`flows`). Only then
//! does it search (`search`). A search that turns out to be long moves to a second queue, so that short ones do not
//! wait for it.

mod charts;
mod destination;
mod detour;
mod flows;
mod requests;
mod routes;
mod search;

use alloc::collections::VecDeque;

pub(crate) use charts::Charts;
use flows::Flows;
use routes::Request;
pub(super) use routes::{Found, Routes};
use search::Searcher;

use super::plan::Plan;
use super::{Crowd, UnitId};
use crate::budget::Budget;
use crate::stored::stored;

/// The work that each job gets before the next has its turn.
const TURN: u64 = 2048;
/// The numbers of the two queues.
const QUICK: usize = 0;
const SLOW: usize = 1;

/// What a unit is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Nothing,
    Route,
    /// A route that avoids the units that stand in its way.
    Detour,
}

stored!(enum Need { 0 => Nothing, 1 => Route, 2 => Detour });

#[derive(Clone, Default)]
pub(super) struct Navigator {
    queues: [VecDeque<UnitId>; 2],
    searchers: [Searcher; 2],
    /// The last request that moved to the slow queue. Those like it go there at once.
    last_deferred: Option<Request>,
    pub(super) routes: Routes,
    pub(super) flows: Flows,
    /// Which job is next. A step goes on where the last one's budget ran out, so that no job starves.
    turn: u8,
}

stored!(struct Navigator { queues, searchers, last_deferred, flows, turn; routes });

impl Navigator {
    /// Makes room for every unit, so that no request allocates.
    pub(super) fn reserve(&mut self, units: usize) {
        self.queues[QUICK].reserve(units.saturating_sub(self.queues[QUICK].len()));
    }

    /// A unit that waits for a long search may have got a new order, so it is looked at again.
    #[inline]
    pub(super) fn enqueue(&mut self, plan: &mut Plan) {
        if plan.queues & (1 << QUICK | requests::DEFERRED) == 0 {
            plan.queues |= 1 << QUICK;
            self.queues[QUICK].push_back(plan.id);
        }
    }
}

impl Plan {
    /// The queues in which it still waits after it has started on something else.
    pub(super) fn kept_queues(&self) -> u8 {
        self.queues & !requests::DEFERRED
    }
}

impl Crowd {
    /// Shares a budget among the two queues, the flow fields and the covered units.
    pub(super) fn find_routes(&mut self, charts: &Charts<'_>, budget: &mut Budget) {
        const JOBS: u8 = 4;
        let mut idle_turns = 0;
        while idle_turns < JOBS {
            if budget.is_spent() {
                return;
            }
            let turn = &mut Budget::work(budget.left().min(TURN));
            match self.navigator.turn % JOBS {
                0 => self.serve(QUICK, charts, turn),
                1 => self.serve(SLOW, charts, turn),
                2 => self.build_flows(charts, turn),
                _ => self.rescue_covered(charts.real, turn),
            }
            self.navigator.turn = (self.navigator.turn % JOBS + 1) % JOBS;
            budget.spend(turn.spent());
            idle_turns = if turn.spent() == 0 { idle_turns + 1 } else { 0 };
        }
        (self.navigator.turn, self.navigator.last_deferred) = (0, None);
    }

    /// The number of steps in some seconds, rounded up.
    fn steps_in(&self, seconds: f32) -> u64 {
        (seconds / self.solver.time_step - 1e-3) as u64 + 1
    }
}
