//! The request for a search that has no goal cell.

use crate::cost::Cost;
use crate::geom::Place;
use crate::search::unit::{Mover, mover_options};

/// A request to search outward from a cell, cheapest cells first. It is like a [`Query`](crate::Query) with no goal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Survey {
    pub(super) mover: Mover,
    pub(super) limit: Option<Cost>,
    pub(super) beside: bool,
}

impl Survey {
    /// Asks for every cell that the default class can reach from `start`.
    pub fn new(start: impl Into<Place>) -> Self {
        Self { mover: Mover::new(start.into()), limit: None, beside: false }
    }

    mover_options!();

    /// Limits the survey to cells that cost `limit` or less to reach.
    pub fn within(mut self, limit: impl Into<Cost>) -> Self {
        self.limit = Some(limit.into());
        self
    }

    /// Makes a search for the nearest wanted cell stop next to that cell, as a woodcutter stops next to a tree.
    ///
    /// A cell at the unit's corner counts only if the class's [`Moves`](crate::Moves) rule lets the unit pass that
    /// corner. So under `Eight` it cannot reach past a wall, and under `Four` the two must share a side.
    pub fn beside(mut self) -> Self {
        self.beside = true;
        self
    }
}
