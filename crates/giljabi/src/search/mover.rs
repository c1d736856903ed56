//! The unit that a search is for, as a query names it and as the search holds it.

use alloc::vec::Vec;

use super::departure::Departure;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::geom::{Cell, Frame};
use crate::map::{ClassId, Fingerprint, Map, Rule};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(super) struct Mover {
    pub(super) start: Cell,
    pub(super) class: ClassId,
    pub(super) avoid: Vec<Cell>,
    pub(super) facing: Option<Cell>,
    pub(super) quarter_turn: Cost,
    pub(super) leave_blocked_start: bool,
}

impl Mover {
    pub(super) fn new(start: Cell) -> Self {
        Self { start, ..Self::default() }
    }
}

/// The builder methods of a type that has a `mover`.
macro_rules! mover_options {
    () => {
        /// The most cells that may be avoided.
        pub const MAX_AVOIDED: usize = crate::search::avoid::Avoid::MAX_CELLS;

        /// Sets the kind of unit that is to walk.
        pub fn class(mut self, class: crate::ClassId) -> Self {
            self.mover.class = class;
            self
        }

        /// Adds cells to treat as walls for this search alone, such as those where other units stand. Any that
        /// the unit itself covers at the start are passed over.
        ///
        /// The region ids know nothing of them, so it takes a search to learn that they cut a goal off.
        pub fn avoid(mut self, cells: impl IntoIterator<Item = impl Into<[i32; 2]>>) -> Self {
            self.mover.avoid.extend(cells.into_iter().map(crate::Cell::of));
            self
        }

        /// Adds a cost for each quarter turn, and in proportion for other angles. A link keeps the facing.
        pub fn turn_cost(mut self, quarter_turn: impl Into<crate::Cost>) -> Self {
            self.mover.quarter_turn = quarter_turn.into();
            self
        }

        /// Has the unit start facing the cell at `offset` from it, or as nearly as it can; `(0, 1)` is south.
        /// Without a facing its first step is no turn.
        pub fn facing(mut self, offset: impl Into<[i32; 2]>) -> Self {
            self.mover.facing = Some(crate::Cell::of(offset));
            self
        }

        /// Lets a unit that a building has covered walk out of it.
        ///
        /// It may take any legal step to an open neighbour. With none, it walks straight out through the nearest
        /// side, paying the map's cheapest cost for each covered cell. With no way out within 32 cells, its start
        /// still counts as blocked.
        pub fn leave_blocked_start(mut self) -> Self {
            self.mover.leave_blocked_start = true;
            self
        }
    };
}

pub(super) use mover_options;

/// A mover placed on a map: what a search must remember of both between slices.
#[derive(Clone, Copy, Debug)]
pub(super) struct Setting {
    pub(super) frame: Frame,
    pub(super) fingerprint: Fingerprint,
    pub(super) class: ClassId,
    pub(super) rule: Rule,
    pub(super) departure: Departure,
    pub(super) quarter_turn: u64,
}

impl Setting {
    pub(super) fn new(map: &Map, mover: &Mover) -> Result<Self> {
        let view = map.view(mover.class)?;
        let (start, rule) = (view.frame.pos(mover.start)?, view.layer.rule);
        if mover.facing == Some(Cell::default()) {
            return Err(Error::NoDirection);
        }
        let facing = mover.facing.map(|offset| view.frame.heading(start, offset, rule.dirs()));
        Ok(Self {
            frame: map.frame,
            fingerprint: map.fingerprint,
            class: mover.class,
            rule,
            departure: Departure::new(view, start, facing, mover.leave_blocked_start),
            quarter_turn: mover.quarter_turn.0,
        })
    }
}

/// A stand-in until a search starts.
impl Default for Setting {
    fn default() -> Self {
        Self {
            frame: Frame::square(crate::Rect::new((0, 0), (1, 1))),
            fingerprint: Fingerprint::default(),
            class: ClassId::DEFAULT,
            rule: Rule::Eight,
            departure: Departure::default(),
            quarter_turn: 0,
        }
    }
}
