//! What a crowd shows of a unit.

use core::fmt;

use super::motion::{Body, Presence};
use super::plan::Plan;
use super::{Agent, Crowd, Order, Progress, UnitId};
use crate::geom::{Cell, Frame, Place};

/// A read-only view of a unit.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    body: &'a Body,
    plan: &'a Plan,
    frame: &'a Frame,
}

impl<'a> Unit<'a> {
    pub(crate) fn new(crowd: &'a Crowd, place: usize) -> Self {
        Self { body: &crowd.bodies[place], plan: &crowd.plans[place], frame: &crowd.space.frame }
    }

    /// Returns the unit's id.
    pub fn id(self) -> UnitId {
        self.plan.id
    }

    /// Returns the position of the unit's centre. [`Projection::to_screen`](crate::Projection::to_screen) tells you
    /// where to draw it, on any layout.
    pub fn position(self) -> [f32; 2] {
        self.body.position()
    }

    /// Returns where the unit was before the last step. To draw more frames than there are steps, interpolate from
    /// there to [`Unit::position`].
    ///
    /// That line never crosses the map. After a jump it starts where the unit landed, and after a wrapped edge it
    /// starts just outside the map.
    pub fn previous_position(self) -> [f32; 2] {
        self.body.previous.into()
    }

    /// Returns the unit's velocity, in cells per second.
    pub fn velocity(self) -> [f32; 2] {
        self.body.velocity()
    }

    /// Returns the direction that the unit faces, as a vector of length 1. It turns towards where the unit is going,
    /// at the unit's [turn rate](Agent::turn_rate). A new unit faces along the x axis.
    #[doc(alias = "heading", alias = "rotation")]
    pub fn facing(self) -> [f32; 2] {
        self.body.facing.into()
    }

    /// Returns the cell to use for this unit in a query. It is the cell that contains the unit's centre. If the class
    /// is larger than one cell, it is the top-left cell that the unit covers.
    pub fn cell(self) -> Cell {
        self.frame.cell(self.body.spot.cell)
    }

    /// Returns the floor that the unit is on. A unit on a staircase is on the floor that it is leaving.
    pub fn floor(self) -> u16 {
        self.frame.floor_of(self.body.spot.cell)
    }

    /// Returns the unit's [cell](Unit::cell) with its floor.
    pub fn place(self) -> Place {
        self.frame.place(self.body.spot.cell)
    }

    /// Returns the unit's properties, which [`Crowd::set_agent`] changes.
    pub fn agent(self) -> Agent {
        self.body.agent
    }

    /// Returns the unit's radius.
    pub fn radius(self) -> f32 {
        self.body.agent.radius
    }

    /// Returns the unit's side.
    pub fn side(self) -> u8 {
        self.body.agent.side
    }

    /// Returns what is left of the unit's order, or `None` if it has none. An order ends when the unit arrives or
    /// gives up.
    pub fn order(self) -> Option<Order> {
        self.plan.remaining()
    }

    /// Returns the state of the unit's movement.
    pub fn progress(self) -> Progress {
        self.body.progress
    }

    /// Returns whether the unit has come to rest. A resting unit stays where it is and takes almost no processing
    /// time, until something disturbs it.
    pub fn is_resting(self) -> bool {
        self.body.is_resting()
    }

    /// Returns false if the unit was [taken off the map](Crowd::take_off_map).
    pub fn is_on_map(self) -> bool {
        self.body.presence != Presence::Away
    }
}

impl fmt::Debug for Unit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unit")
            .field("id", &self.id())
            .field("position", &self.position())
            .field("progress", &self.progress())
            .field("order", &self.plan.task)
            .finish_non_exhaustive()
    }
}
