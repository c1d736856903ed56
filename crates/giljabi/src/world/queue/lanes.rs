//! Which job gets the next piece of work: by priority, and then in turn among lanes for ever longer jobs.

use alloc::boxed::Box;
use alloc::collections::VecDeque;

use super::Priority;
use super::errand::Found;
use super::worker::{Task, Worker};
use crate::budget::Budget;
use crate::bytes::{Reader, Writer, ensure};
use crate::error::Result;
use crate::field::Field;
use crate::map::Map;
use crate::stored::Stored;

/// The work that a job may take in each lane. Moving on may start it again, which wastes at most a sixteenth of
/// what the next lane allows.
const ALLOWANCES: [u64; LANES] = [1 << 11, 1 << 15, 1 << 19, u64::MAX];
const LANES: usize = 4;
/// The work that a lane gets before the next has its turn.
const TURN: u64 = 2048;
const FIELD_WORK_A_CELL: u64 = 4;

#[derive(Clone, Debug)]
pub(crate) struct Job<Owner> {
    pub(crate) ticket: u64,
    pub(crate) owner: Owner,
    pub(crate) task: Task,
}

impl<Owner> Job<Owner> {
    pub(crate) fn new(ticket: u64, owner: Owner, task: Task) -> Self {
        Self { ticket, owner, task }
    }
}

pub(crate) enum Finished<'a> {
    Path(Found),
    /// Perhaps of an older map. `None` if it cannot be made.
    Field(Option<&'a mut Field>),
}

/// The worker is busy with the first job.
#[derive(Clone)]
struct Lane<Owner> {
    jobs: VecDeque<Job<Owner>>,
    /// Boxed, as a dozen of them would overflow a small stack.
    worker: Box<Worker>,
}

/// The lanes of one priority.
#[derive(Clone)]
struct Road<Owner> {
    lanes: [Lane<Owner>; LANES],
    turn: usize,
    used_of_turn: u64,
}

#[derive(Clone)]
pub(crate) struct Lanes<Owner> {
    roads: [Road<Owner>; 3],
    tickets: u64,
}

impl<Owner> Default for Lanes<Owner> {
    fn default() -> Self {
        let lane = |_| Lane { jobs: VecDeque::new(), worker: Box::default() };
        let road = |_| Road { lanes: core::array::from_fn(lane), turn: 0, used_of_turn: 0 };
        Self { roads: core::array::from_fn(road), tickets: 0 }
    }
}

impl<Owner> Lanes<Owner> {
    pub(crate) fn new_ticket(&mut self) -> u64 {
        self.tickets = self.tickets.wrapping_add(1);
        self.tickets
    }

    pub(crate) fn push(&mut self, map: &Map, priority: Priority, job: Job<Owner>) {
        let expected = match job.task {
            Task::Path(_) => 0,
            Task::Field(..) => FIELD_WORK_A_CELL * map.frame.cell_count() as u64,
        };
        let lane = ALLOWANCES.partition_point(|&allowance| allowance < expected);
        self.roads[priority as usize].lanes[lane].jobs.push_back(job);
    }

    /// Works until a job is finished. `None` if the budget or the jobs ran out first.
    pub(crate) fn advance<'a>(
        &mut self,
        map_of: impl Fn(&Owner) -> &'a Map,
        is_wanted: impl Fn(&Job<Owner>) -> bool,
        budget: &mut Budget,
    ) -> Option<(Job<Owner>, Finished<'_>)> {
        while !budget.is_spent() {
            let priority =
                self.roads.iter().rposition(|road| road.lanes.iter().any(|lane| !lane.jobs.is_empty()))?;
            let road = &mut self.roads[priority];
            while road.used_of_turn >= TURN || road.lanes[road.turn].jobs.is_empty() {
                (road.turn, road.used_of_turn) = ((road.turn + 1) % LANES, 0);
            }
            let (turn, Lane { jobs, worker }) = (road.turn, &mut road.lanes[road.turn]);
            let job = &mut jobs[0];
            if !is_wanted(job) {
                jobs.pop_front();
                worker.dismiss();
                budget.spend(1);
                continue;
            }
            let mut slice = Budget::work(budget.left().min(TURN - road.used_of_turn));
            let ending = worker.work(&mut job.task, map_of(&job.owner), &mut slice);
            budget.spend(slice.spent());
            road.used_of_turn += slice.spent();
            if let Some(ending) = ending {
                let Lane { jobs, worker } = &mut self.roads[priority].lanes[turn];
                return Some((jobs.pop_front()?, worker.hand_over(ending)));
            }
            if worker.spent_on_job() >= ALLOWANCES[turn] {
                road.move_on(turn);
            }
        }
        None
    }
}

impl<Owner> Road<Owner> {
    /// Moves a lane's first job to the next lane, with its search if that lane has none.
    fn move_on(&mut self, lane: usize) {
        let Ok([from, to]) = self.lanes.get_disjoint_mut([lane, lane + 1]) else { return };
        if to.jobs.is_empty() {
            core::mem::swap(&mut from.worker, &mut to.worker);
        }
        to.jobs.extend(from.jobs.pop_front());
        from.worker.dismiss();
    }
}

impl<Owner: Stored> Stored for Job<Owner> {
    fn store(&self, out: &mut Writer) {
        self.ticket.store(out);
        self.owner.store(out);
        self.task.store(out);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        Ok(Self::new(input.get()?, Owner::restore(input, map)?, Task::restore(input, map)?))
    }
}

impl<Owner: Stored> Stored for Lanes<Owner> {
    fn store(&self, out: &mut Writer) {
        out.put(self.tickets);
        for road in &self.roads {
            out.put([road.turn as u64, road.used_of_turn]);
            for lane in &road.lanes {
                lane.jobs.store(out);
                lane.worker.store(out);
            }
        }
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        let mut lanes = Self { tickets: input.get()?, ..Self::default() };
        for road in &mut lanes.roads {
            let [turn, used_of_turn] = input.get::<[u64; 2]>()?;
            ensure(turn < LANES as u64, "it is the turn of a lane that does not exist")?;
            (road.turn, road.used_of_turn) = (turn as usize, used_of_turn);
            for lane in &mut road.lanes {
                (lane.jobs, lane.worker) = (Stored::restore(input, map)?, Stored::restore(input, map)?);
            }
        }
        Ok(lanes)
    }
}
