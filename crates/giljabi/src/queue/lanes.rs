//! The jobs of one priority, in lanes for ever longer jobs. The lanes take turns, so a short job never waits long.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::sync::Arc;

use super::Ticket;
use super::groups::GroupKey;
use super::request::Request;
use super::worker::Worker;
use crate::budget::Budget;
use crate::field::Field;

/// The work that a job may take in each lane. Moving on may start it again, which wastes at most a sixteenth of
/// what the next lane allows.
const ALLOWANCES: [u64; LANES] = [1 << 11, 1 << 15, 1 << 19, u64::MAX];
const LANES: usize = 4;
/// The work that a lane gets before the next has its turn.
const TURN: u64 = 2048;

#[derive(Clone)]
pub(super) enum Job {
    /// A request that may yet join a group.
    New(Request),
    Path(Request),
    /// The field of the group that began with this ticket.
    Field(GroupKey, Ticket),
    /// Handing a field to the requests that have waited for it. There is none if it could not be built.
    Share(Option<Arc<Field>>, VecDeque<Request>),
}

#[derive(Clone, Default)]
struct Lane {
    jobs: VecDeque<Job>,
    /// It is busy with the first job. It is boxed, because a dozen would overflow a small stack.
    worker: Box<Worker>,
    spent_on_job: u64,
}

#[derive(Clone, Default)]
pub(super) struct Lanes {
    lanes: [Lane; LANES],
    turn: usize,
    used_of_turn: u64,
}

impl Lanes {
    pub(super) fn is_empty(&self) -> bool {
        self.lanes.iter().all(|lane| lane.jobs.is_empty())
    }

    pub(super) fn push(&mut self, job: Job, expected_work: u64) {
        self.lanes[ALLOWANCES.partition_point(|&allowance| allowance < expected_work)].jobs.push_back(job);
    }

    /// Puts a job in the place of the one that was just popped.
    pub(super) fn push_first(&mut self, job: Job) {
        self.lanes[self.turn].jobs.push_front(job);
    }

    /// Chooses a lane that has a job, and returns the part of `budget` that it may use. Some lane has a job.
    pub(super) fn begin_turn(&mut self, budget: &Budget) -> Budget {
        while self.used_of_turn >= TURN || self.lanes[self.turn].jobs.is_empty() {
            (self.turn, self.used_of_turn) = ((self.turn + 1) % LANES, 0);
        }
        Budget::work(budget.left().min(TURN - self.used_of_turn))
    }

    /// Of the chosen lane.
    pub(super) fn first_job(&mut self) -> (&mut Job, &mut Worker) {
        let lane = &mut self.lanes[self.turn];
        (&mut lane.jobs[0], &mut lane.worker)
    }

    pub(super) fn pop(&mut self) -> Option<Job> {
        let lane = &mut self.lanes[self.turn];
        lane.worker.reset();
        lane.spent_on_job = 0;
        lane.jobs.pop_front()
    }

    /// Moves a job that has used up its allowance to the next lane. It keeps its search if that lane is free.
    pub(super) fn end_turn(&mut self, spent: u64) {
        self.used_of_turn += spent;
        let Ok([lane, next]) = self.lanes.get_disjoint_mut([self.turn, self.turn + 1]) else { return };
        lane.spent_on_job += if lane.worker.is_busy() { spent } else { 0 };
        if lane.spent_on_job >= ALLOWANCES[self.turn] {
            if next.jobs.is_empty() {
                core::mem::swap(&mut lane.worker, &mut next.worker);
                next.spent_on_job = lane.spent_on_job;
            }
            let job = self.pop();
            self.lanes[self.turn + 1].jobs.extend(job);
        }
    }
}
