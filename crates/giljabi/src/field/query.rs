//! The request for a field that needs more than a list of goals.

use alloc::vec::Vec;

use crate::cost::Cost;
use crate::geom::Place;
use crate::search::{Mover, ground_options};

/// A request for a [`Field`](crate::Field) with weighted goals, with an overlay, or for running away.
///
/// A field may lead to a goal that the overlay [occupies](crate::Overlay::occupy), such as the player. A unit that stands
/// on any other occupied cell gets a way out of it. The field leads nowhere from a cell that
/// [ends a move](crate::Overlay::end_move).
///
/// ```
/// use giljabi::{FieldQuery, Map};
/// let map: Map = ".......".parse()?;
/// let loot = map.field_with(&FieldQuery::new([(6, 0)]).goal((0, 0), 3))?;
/// assert_eq!(loot.next_from((2, 0)).unwrap(), (3, 0), "the closer goal is worth less");
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct FieldQuery {
    /// It has no start.
    pub(super) mover: Mover,
    pub(super) goals: Vec<(Place, Cost)>,
    pub(super) flee: Option<f32>,
}

impl FieldQuery {
    /// The largest value that [`FieldQuery::flee`] accepts.
    pub const MAX_FLEE: f32 = 100.0;

    /// Asks for the field that leads the default class to the nearest of `goals`. [`FieldQuery::default`] has no goals
    /// yet.
    pub fn new(goals: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        Self { goals: goals.into_iter().map(|goal| (goal.into(), Cost::ZERO)).collect(), ..Self::default() }
    }

    /// Adds a goal whose cost in the field starts at `cost`, and not at zero. A unit walks up to that much farther to reach
    /// a goal of cost zero instead.
    pub fn goal(mut self, cell: impl Into<Place>, cost: impl Into<Cost>) -> Self {
        self.goals.push((cell.into(), cost.into()));
        self
    }

    ground_options!();

    /// Asks for the field that leads away from the goals. It leads to the places that are far from them, and so out of a
    /// dead end, even if the way passes a goal. This is the flee map of Brian Walker's game Brogue.
    ///
    /// Each cell becomes a goal whose cost is `factor` times how much closer it is to the real goals than the farthest
    /// cell is. With a factor of 1 or less, a unit gains nothing by moving. A usual factor is 1.2. With a higher one, a
    /// unit takes more risk to get far away. A factor outside 0 to [`FieldQuery::MAX_FLEE`] is an error when the field
    /// starts.
    pub fn flee(mut self, factor: f32) -> Self {
        self.flee = Some(factor);
        self
    }
}
