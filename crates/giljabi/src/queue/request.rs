//! A request for a path, with what the queue remembers of its earlier attempts.

use alloc::sync::Arc;

use super::Ticket;
use crate::field::Field;
use crate::search::Query;

#[derive(Clone)]
pub(super) struct Request {
    pub(super) ticket: Ticket,
    pub(super) query: Query,
    /// A field to the goal, to try before any search.
    pub(super) guide: Option<Arc<Field>>,
    /// How often edits have made it start again.
    pub(super) restarts: u8,
}

impl Request {
    pub(super) fn new(ticket: Ticket, query: Query) -> Self {
        Self { ticket, query, guide: None, restarts: 0 }
    }

    pub(super) fn guided_by(self, guide: Option<Arc<Field>>) -> Self {
        Self { guide, ..self }
    }
}
