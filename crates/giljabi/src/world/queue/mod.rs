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

/// Which requests go first. One gets work only while none of a higher priority waits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Priority {
    /// For what can wait, such as a stroll.
    Low,
    /// For most requests.
    #[default]
    Normal,
    /// For what a player is waiting for.
    High,
}

/// Names a request. No queue gives the same one twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticket(u64);

/// The end of a request.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    ticket: Ticket,
    found: Found,
}

impl Answer {
    /// The request that it answers.
    pub fn ticket(&self) -> Ticket {
        self.ticket
    }

    /// Whether the path was found on an older map and then made good on this one, so that it may not be the shortest.
    pub fn is_repaired(&self) -> bool {
        self.found.is_repaired
    }

    /// The outcome, which is never pending or map-changed. A path is valid and has its true cost on the map that was
    /// given to [`PathQueue::step`].
    ///
    /// # Errors
    /// The path costs too much, or an edit has made the query's algorithm unfit for the map.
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

/// Answers requests for paths over as many frames as they take, within one [`Budget`] a frame.
///
/// - Short requests do not wait for long ones: one that outlasts its share moves to a slower lane, and the lanes take
///   turns.
/// - Many requests with one class and goal, made in the same frame, share one [`Field`](crate::Field).
/// - Every request ends, however often the map is edited. See [`Answer::is_repaired`].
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
    /// An empty queue.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a request. It checks the query and does no searching.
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

    /// Withdraws a request, and returns whether it was still open. It gets no more work, and no answer.
    pub fn cancel(&mut self, ticket: Ticket) -> bool {
        self.open.remove(&ticket)
    }

    /// How many requests are open.
    pub fn len(&self) -> usize {
        self.open.len()
    }

    /// Whether none is.
    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    /// Works until `budget` is spent or no request is open, and returns the answers.
    ///
    /// Three things are not sliced, and may overrun the budget: reading one path off a field or checking it after an
    /// edit; copying the map for a search that two edits have interrupted; and the last search of a request that has
    /// had 32 such setbacks.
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
