//! What a unit is like, before there is one.

use crate::error::{Error, Result};
use crate::map::ClassId;
use crate::stored::stored;

/// The description of a unit of a [`Traffic`](super::Traffic).
///
/// The setters do not check their values. If a value is out of range, the call that uses the description returns an
/// error.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Agent {
    pub(super) speed: f32,
    pub(super) class: ClassId,
    pub(super) side: u8,
}

stored!(struct Agent { speed, class, side });

impl Agent {
    /// The number of sides. Sides are numbered from 0 to `MAX_SIDES - 1`.
    pub const MAX_SIDES: usize = 16;

    /// Creates a description with speed 3, the default class and side 0.
    pub const fn new() -> Self {
        Self { speed: 3.0, class: ClassId::DEFAULT, side: 0 }
    }

    /// Sets how many cells the unit walks in a second on terrain of cost 1, from 0 to 1000. On terrain that costs
    /// twice as much, it is half as fast. It never takes more than one step in a tick. See also
    /// [`Traffic::set_speed_at_cost`](super::Traffic::set_speed_at_cost).
    ///
    /// A unit with speed 0 is fixed in place. In a turn-based game, all other speeds are the same.
    pub const fn speed(mut self, speed: f32) -> Self {
        self.speed = speed;
        self
    }

    /// Sets the unit's class, which decides where it can go and how many cells it covers.
    pub const fn class(mut self, class: ClassId) -> Self {
        self.class = class;
        self
    }

    /// Sets the unit's side. Units of the same side are friends, and make way for each other.
    pub const fn side(mut self, side: u8) -> Self {
        self.side = side;
        self
    }

    /// Returns what [`Agent::speed`] has set.
    pub const fn top_speed(self) -> f32 {
        self.speed
    }

    /// Returns what [`Agent::class`] has set.
    pub const fn class_id(self) -> ClassId {
        self.class
    }

    /// Returns what [`Agent::side`] has set.
    pub const fn side_number(self) -> u8 {
        self.side
    }

    pub(super) fn check(&self) -> Result<()> {
        if !(0.0..=1000.0).contains(&self.speed) {
            return Err(Error::OutOfRange { what: "a speed", value: self.speed, range: "from 0 to 1000" });
        }
        check_side(self.side)
    }
}

impl Default for Agent {
    fn default() -> Self {
        Self::new()
    }
}

pub(super) fn check_side(side: u8) -> Result<()> {
    match usize::from(side) < Agent::MAX_SIDES {
        true => Ok(()),
        false => Err(Error::OutOfRange { what: "a side", value: side.into(), range: "from 0 to 15" }),
    }
}
