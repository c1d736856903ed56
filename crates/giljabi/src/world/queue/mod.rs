//! Many requests for paths under one budget.

mod errand;
mod lanes;
mod worker;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

pub(super) use errand::{Errand, Found};
pub(super) use lanes::{Finished, Job, Lanes};
pub(super) use worker::Task;

use crate::budget::Budget;
use crate::error::Result;
use crate::geom::Cell;
use crate::map::{ClassId, Map};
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
    found: Found,
}

impl Answer {
    /// Returns the ticket of the request.
    pub fn ticket(&self) -> Ticket {
        self.ticket
    }

    /// Returns whether the path was found before an edit and then repaired to fit the current map. A repaired
    /// path may not be the shortest.
    pub fn is_repaired(&self) -> bool {
        self.found.is_repaired
    }

    /// Returns the outcome, which is never [`Outcome::Pending`] or [`Outcome::MapChanged`]. On the map that
    /// you gave to [`PathQueue::step`], the path is valid and its cost is exact.
    ///
    /// # Errors
    /// The path's cost overflows, or after an edit the query's algorithm no longer supports the map.
    pub fn into_outcome(self) -> Result<Outcome> {
        self.found.outcome
    }
}

/// Requests with one goal, and the ticket of their field once that is asked for.
#[derive(Clone, Default)]
struct Party {
    members: Vec<(Ticket, Query)>,
    has_asked: bool,
}

type PartyKey = (Priority, u8, Cell);

/// A scheduler for path requests. It spreads the searches over as many frames as they need, and keeps within
/// one [`Budget`] in each frame.
///
/// - Short requests do not wait for long ones. A request that needs much work moves to a queue for longer
///   requests, and the queues take turns.
/// - If many requests with the same class and goal are made in one frame, they share one
///   [`Field`](crate::Field).
/// - Every request gets an answer, however often the map is edited. See [`Answer::is_repaired`].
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
    /// A job's owner is the party whose field it makes, if it makes one.
    lanes: Lanes<Option<PartyKey>>,
    open: BTreeSet<Ticket>,
    parties: BTreeMap<PartyKey, Party>,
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
        let ticket = Ticket(self.lanes.new_ticket());
        self.open.insert(ticket);
        match query.plain_goal() {
            Some(goal) => {
                let party = self.parties.entry((priority, query.class_id().0, goal)).or_default();
                party.members.push((ticket, query));
            }
            None => self.lanes.push(map, priority, Job::new(ticket.0, None, Task::Path(Errand::new(query)))),
        }
        Ok(ticket)
    }

    /// Cancels a request, and returns whether it was still waiting for an answer. The queue does no more work
    /// on it, and does not answer it.
    pub fn cancel(&mut self, ticket: Ticket) -> bool {
        self.open.remove(&ticket)
    }

    /// Returns the number of requests that are waiting for an answer.
    pub fn len(&self) -> usize {
        self.open.len()
    }

    /// Returns whether no request is waiting for an answer.
    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    /// Works until `budget` is spent or no request is waiting, and returns the answers.
    ///
    /// Three operations cannot be paused, so they may exceed the budget:
    ///
    /// - reading one path from a field, or checking one path after an edit;
    /// - copying the map for a search that edits have interrupted twice;
    /// - the last search of a request that edits have forced to restart 32 times.
    pub fn step(
        &mut self,
        map: &Map,
        budget: &mut Budget,
    ) -> impl ExactSizeIterator<Item = Answer> + use<'_> {
        self.dispatch(map);
        loop {
            let Self { lanes, open, parties, answers } = self;
            let is_wanted = |job: &Job<_>| match &job.owner {
                None => open.contains(&Ticket(job.ticket)),
                Some(key) => parties.contains_key(key),
            };
            match lanes.advance(|_| map, is_wanted, budget) {
                None => return self.answers.drain(..),
                Some((job, Finished::Path(found))) => {
                    open.remove(&Ticket(job.ticket));
                    answers.push(Answer { ticket: Ticket(job.ticket), found });
                }
                Some((job, Finished::Field(field))) => {
                    let field = field.map(|field| Arc::new(core::mem::take(field)));
                    let Some((key, party)) = job.owner.and_then(|key| parties.remove_entry(&key)) else {
                        continue;
                    };
                    for (ticket, query) in party.members {
                        let errand = Errand::new(query).guided_by(field.clone());
                        lanes.push(map, key.0, Job::new(ticket.0, None, Task::Path(errand)));
                    }
                }
            }
        }
    }

    /// Asks for a field for each new party that is large enough, and breaks up the others.
    fn dispatch(&mut self, map: &Map) {
        let Self { lanes, open, parties, .. } = self;
        let mut singles = Vec::new();
        parties.retain(|&key @ (priority, class, goal), party| {
            party.members.retain(|(ticket, _)| open.contains(ticket));
            if !party.has_asked && party.members.len() >= least_crowd(map) {
                party.has_asked = true;
                let task = Task::Field(ClassId(class), alloc::vec![goal]);
                lanes.push(map, priority, Job::new(0, Some(key), task));
            } else if !party.has_asked {
                singles.extend(party.members.drain(..).map(|(ticket, query)| (ticket, query, priority)));
            }
            !party.members.is_empty()
        });
        singles.sort_unstable_by_key(|single| single.0);
        for (ticket, query, priority) in singles {
            lanes.push(map, priority, Job::new(ticket.0, None, Task::Path(Errand::new(query))));
        }
    }
}

/// From how many units on a field is likely to cost less than a search for each.
pub(super) fn least_crowd(map: &Map) -> usize {
    (map.frame.cell_count() / 4096).max(8)
}

impl fmt::Debug for PathQueue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PathQueue").field("open", &self.open.len()).finish_non_exhaustive()
    }
}
