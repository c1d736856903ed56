//! The unit that a search is for, as a query or a survey describes it.

use alloc::vec::Vec;

use crate::cost::Cost;
use crate::geom::{Cell, Place};
use crate::map::ClassId;
use crate::overlay::Overlay;

/// The field names are keys of the serde forms, so they cannot change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(crate) struct Mover {
    pub(crate) start: Place,
    pub(crate) class: ClassId,
    pub(crate) avoid: Vec<Place>,
    pub(crate) overlay: Overlay,
    pub(crate) facing: Option<Cell>,
    pub(crate) quarter_turn: Cost,
    pub(crate) leave_blocked_start: bool,
}

impl Mover {
    pub(crate) fn new(start: Place) -> Self {
        Self { start, ..Self::default() }
    }
}

/// The builder methods that say what the ground is like for the unit, for a type that has a `mover`.
macro_rules! ground_options {
    () => {
        /// The largest number of cells that one search can avoid.
        pub const MAX_AVOIDED: usize = crate::search::unit::Avoid::MAX_CELLS;

        /// Sets the class of the unit that walks.
        pub fn class(mut self, class: crate::ClassId) -> Self {
            self.mover.class = class;
            self
        }

        /// Adds cells that count as walls in this search only, such as the cells where other units stand. Cells
        /// that the unit itself covers at the start are ignored.
        ///
        /// The map's regions do not know these cells. If they cut the goal off, a search must run to find that out.
        /// For a query, its work is in proportion to the smaller of the two sides.
        pub fn avoid(mut self, cells: impl IntoIterator<Item = impl Into<crate::Place>>) -> Self {
            self.mover.avoid.extend(cells.into_iter().map(Into::into));
            self
        }

        /// Applies the extra costs and obstacles of an [`Overlay`](crate::Overlay), as it is now. This does not copy
        /// its cells.
        pub fn overlay(mut self, overlay: &crate::Overlay) -> Self {
            self.mover.overlay = overlay.clone();
            self
        }
    };
}

/// The same, and those for a unit that has a start.
macro_rules! mover_options {
    () => {
        crate::search::unit::ground_options!();

        /// Adds a cost for each quarter turn. Other angles cost in proportion. A link does not turn the unit.
        pub fn turn_cost(mut self, quarter_turn: impl Into<crate::Cost>) -> Self {
            self.mover.quarter_turn = quarter_turn.into();
            self
        }

        /// Sets the direction that the unit faces at the start, as an offset from its cell: `(0, 1)` is south. The
        /// unit takes the closest direction in which it can step. Without a facing, the first step is not a turn.
        pub fn facing(mut self, offset: impl Into<[i32; 2]>) -> Self {
            self.mover.facing = Some(crate::Cell::of(offset));
            self
        }

        /// Lets the unit walk out of a blocked start, for example when a building was placed on it.
        ///
        /// The unit may take any legal step to an open neighbour. If there is none, it walks straight out through
        /// the nearest side, and pays the map's lowest cost for each blocked cell. If there is no way out within 32
        /// cells, the start still counts as blocked.
        pub fn leave_blocked_start(mut self) -> Self {
            self.mover.leave_blocked_start = true;
            self
        }
    };
}

pub(crate) use {ground_options, mover_options};
