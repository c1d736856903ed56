//! Many requests for paths under one budget.

mod groups;
mod lanes;
mod repair;
mod request;
mod worker;

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use groups::{GroupKey, Groups};
use lanes::{Job, Lanes};
use request::Request;

use crate::budget::Budget;
use crate::error::Result;
use crate::map::Map;
use crate::search::{Outcome, Query};

/// The priority of a request. The queue works on a request only while no request of a higher priority is
/// waiting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Priority {
    /// For requests that can wait, such as those of a unit that wanders about.
    Low,
    /// For most requests.
    #[default]
    Normal,
    /// For requests that a player is waiting for.
    High,
}

/// Identifies a request. A queue never returns the same ticket twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticket(u64);

/// The result of a request.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    ticket: Ticket,
    outcome: Result<Outcome>,
    is_repaired: bool,
}

impl Answer {
    /// Returns the ticket of the request.
    pub fn ticket(&self) -> Ticket {
        self.ticket
    }

    /// Returns whether edits that may matter were made during the search. The path has then been checked and
    /// repaired to fit the current map, but it may not be the cheapest.
    pub fn is_repaired(&self) -> bool {
        self.is_repaired
    }

    /// Returns the outcome, which is never [`Outcome::Pending`] or [`Outcome::MapChanged`]. On the map that
    /// you gave to [`PathQueue::step`], the path is valid and its cost is exact.
    ///
    /// # Errors
    /// The path's cost overflows, or after an edit the query's algorithm no longer supports the map.
    pub fn into_outcome(self) -> Result<Outcome> {
        self.outcome
    }
}

/// A scheduler for path requests. It spreads the searches over as many frames as they need, and keeps within
/// one [`Budget`] in each frame.
///
/// - Short requests do not wait for long ones. A request that needs much work moves to a queue for longer
///   requests, and the queues take turns.
/// - If many waiting requests have the same class and goal, they share one [`Field`](crate::Field).
/// - You may edit the map in every frame. A search goes on through the edits, and its path is repaired if they
///   have cut it. See [`Answer::is_repaired`].
///
/// ```
/// use giljabi::world::{PathQueue, Priority};
/// use giljabi::{Budget, Map, Query};
/// let map: Map = "....\n.##.\n....".parse()?;
/// let mut queue = PathQueue::new();
/// let ticket = queue.request(&map, Query::new((0, 0), (3, 2)), Priority::Normal)?;
/// while !queue.is_empty() {
///     // Once a frame:
///     for answer in queue.step(&map, &mut Budget::work(20_000)) {
///         assert_eq!(answer.ticket(), ticket);
///         assert_eq!(answer.into_outcome()?.path().unwrap().cost(), 5.into());
///     }
/// }
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct PathQueue {
    /// For each priority.
    lanes: [Lanes; 3],
    /// The requests that wait for an answer, each with the group that it may join.
    open: BTreeMap<Ticket, Option<GroupKey>>,
    groups: Groups,
    last_ticket: u64,
    answers: Vec<Answer>,
}

impl PathQueue {
    /// Creates an empty queue.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a request and returns its ticket. This checks the query, but does not search yet.
    ///
    /// # Errors
    /// As for [`Finder::start`](crate::Finder::start).
    pub fn request(&mut self, map: &Map, query: Query, priority: Priority) -> Result<Ticket> {
        query.check(map)?;
        self.last_ticket += 1;
        let ticket = Ticket(self.last_ticket);
        let key = query.plain_goal().map(|goal| GroupKey { priority, class: query.class_id(), goal });
        key.into_iter().for_each(|key| self.groups.add_member(key, ticket));
        self.open.insert(ticket, key);
        self.lanes[priority as usize].push(Job::New(Request::new(ticket, query)), 0);
        Ok(ticket)
    }

    /// Cancels a request, and returns whether it was still waiting for an answer. The queue does no more work
    /// on it, and does not answer it.
    pub fn cancel(&mut self, ticket: Ticket) -> bool {
        let key = self.open.remove(&ticket);
        key.flatten().into_iter().for_each(|key| self.groups.remove_member(key, ticket));
        key.is_some()
    }

    /// Returns the number of requests that are waiting for an answer.
    pub fn len(&self) -> usize {
        self.open.len()
    }

    /// Returns whether no request is waiting for an answer.
    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    /// Works until `budget` is spent or no request is waiting, and returns the answers. It exceeds the budget by at
    /// most [`Budget::MAX_OVERRUN`].
    pub fn step(
        &mut self,
        map: &Map,
        budget: &mut Budget,
    ) -> impl ExactSizeIterator<Item = Answer> + use<'_> {
        while !budget.is_spent()
            && let Some(priority) = self.lanes.iter().rposition(|lanes| !lanes.is_empty())
        {
            let mut slice = self.lanes[priority].begin_turn(budget);
            self.work_on_first_job(priority, map, &mut slice);
            self.lanes[priority].end_turn(slice.spent());
            budget.spend(slice.spent());
        }
        self.answers.drain(..)
    }

    fn work_on_first_job(&mut self, priority: usize, map: &Map, slice: &mut Budget) {
        let lanes = &mut self.lanes[priority];
        match lanes.first_job() {
            (Job::Path(request), worker) if self.open.contains_key(&request.ticket) => {
                if let Some(answer) = worker.find(request, map, slice) {
                    lanes.pop();
                    self.cancel(answer.ticket);
                    self.answers.push(answer);
                }
            }
            (&mut Job::Field(key, first), worker) if self.groups.is_waiting(key, first) => {
                if let Some(field) = worker.build_field(key.class, key.goal, map, slice) {
                    lanes.pop();
                    lanes.push(Job::Share(field.map(Arc::new), self.groups.dissolve(key)), 0);
                }
            }
            (Job::Share(field, members), _) if !members.is_empty() => {
                let guided = members.pop_front().map(|request| request.guided_by(field.clone()));
                guided.into_iter().for_each(|request| lanes.push(Job::Path(request), 0));
                slice.spend(1);
            }
            _ => {
                slice.spend(1);
                if let Some(Job::New(request)) = lanes.pop()
                    && let Some(&key) = self.open.get(&request.ticket)
                {
                    self.groups.schedule(request, key, map, lanes);
                }
            }
        }
    }
}

impl fmt::Debug for PathQueue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PathQueue").field("open", &self.open.len()).finish_non_exhaustive()
    }
}
