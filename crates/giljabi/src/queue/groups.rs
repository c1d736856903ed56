//! Requests with one goal, which share a field if they are many.

use alloc::collections::{BTreeMap, VecDeque};

use super::lanes::{Job, Lanes};
use super::request::Request;
use super::{Priority, Ticket};
use crate::geom::Place;
use crate::map::{ClassId, Map};

/// About as many cells of a field take the time of one long search.
const FIELD_CELLS_A_SEARCH: usize = 4096;
const SMALLEST_GROUP: usize = 8;
const FIELD_WORK_A_CELL: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct GroupKey {
    pub(super) priority: Priority,
    pub(super) class: ClassId,
    pub(super) goal: Place,
}

#[derive(Clone)]
struct Group {
    /// Older tickets with this key belong to a group that has had its field.
    first: Ticket,
    /// How many of its requests are open.
    members: usize,
    /// If there are any, their field is being built.
    waiting: VecDeque<Request>,
}

#[derive(Clone, Default)]
pub(super) struct Groups(BTreeMap<GroupKey, Group>);

impl Groups {
    pub(super) fn add_member(&mut self, key: GroupKey, ticket: Ticket) {
        self.0.entry(key).or_insert(Group { first: ticket, members: 0, waiting: VecDeque::new() }).members +=
            1;
    }

    pub(super) fn remove_member(&mut self, key: GroupKey, ticket: Ticket) {
        if let Some(group) = self.0.get_mut(&key).filter(|group| group.first <= ticket) {
            group.members -= 1;
            if group.members == 0 {
                self.0.remove(&key);
            }
        }
    }

    /// Whether the group that began with the ticket `first` still wants its field.
    pub(super) fn is_waiting(&self, key: GroupKey, first: Ticket) -> bool {
        self.0.get(&key).is_some_and(|group| group.first == first)
    }

    /// Has a new request wait for its group's field, or else search alone.
    pub(super) fn schedule(&mut self, request: Request, key: Option<GroupKey>, map: &Map, lanes: &mut Lanes) {
        let cells = map.frame.cell_count();
        let shares = |group: &&mut Group| {
            group.first <= request.ticket
                && (!group.waiting.is_empty()
                    || group.members >= SMALLEST_GROUP.max(cells / FIELD_CELLS_A_SEARCH))
        };
        let Some((key, group)) = key.and_then(|key| Some((key, self.0.get_mut(&key).filter(shares)?))) else {
            return lanes.push_first(Job::Path(request));
        };
        if group.waiting.is_empty() {
            lanes.push(Job::Field(key, group.first), FIELD_WORK_A_CELL * cells as u64);
        }
        group.waiting.push_back(request);
    }

    /// Ends a group whose field is ready, and returns the requests that have waited for it.
    pub(super) fn dissolve(&mut self, key: GroupKey) -> VecDeque<Request> {
        self.0.remove(&key).map(|group| group.waiting).unwrap_or_default()
    }
}
