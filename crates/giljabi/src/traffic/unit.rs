//! One unit: what traffic keeps of it, and what a game can read.

use core::fmt;

use super::agent::Agent;
use super::clock::{LATEST_TIME, TICK};
use super::ground::Move;
use super::guide::Guide;
use super::mover::{Cause, Manners, Mover, State};
use super::precedence::Precedence;
use super::router::Request;
use super::watch::Watch;
use super::{Traffic, UnitId};
use crate::geom::{Cell, Place, Pos};
use crate::search::Goal;
use crate::stored::stored;

/// A hostile unit that has an order counts as an obstacle when it has been held up for this many steps.
const STEPS_TO_BECOME_AN_OBSTACLE: u32 = 2;

/// A unit overtakes one that it is this many times as fast as. With less, it would walk beside the other for long.
const SPEED_RATIO_TO_OVERTAKE: f32 = 1.3;

#[derive(Clone, Debug)]
pub(super) struct UnitState {
    pub(super) id: UnitId,
    pub(super) agent: Agent,
    pub(super) size: u8,
    /// The cell that it has. A unit has the cell that it steps to from the start of that step.
    pub(super) at: Pos,
    /// Its last step: the cell that it left, and the times at which the step starts and ends.
    pub(super) from: Pos,
    pub(super) starts: u64,
    pub(super) ends: u64,
    pub(super) is_busy: bool,
    pub(super) order: Option<Goal>,
    /// Whether the guide leads to the goal of the order. Until then it leads to where the unit was going before.
    pub(super) is_routed: bool,
    /// With no order, it leads to the cell where the unit rests.
    pub(super) guide: Guide,
    /// When it set out, or was pushed from its rest. The unit that has been under way for longest chooses first.
    pub(super) since: u64,
    /// The length of its trip. Of units that set out together, the one with the longest chooses first.
    pub(super) trip: u32,
    /// The search that it waits for.
    pub(super) request: Option<Request>,
    pub(super) watch: Watch,
    pub(super) precedence: Precedence,
    /// Whether it belongs to a jam, whose plan then moves it.
    pub(super) is_in_jam: bool,
}

stored!(struct UnitState {
    id, agent, size, at, from, starts, ends, is_busy, order, is_routed, guide, since, trip, request, watch,
    precedence; is_in_jam
});

/// The unit with the least goes first.
pub(super) type Priority = (u64, u32, u32);

impl UnitState {
    pub(super) fn new(id: UnitId, agent: Agent, size: u8, at: Pos) -> Self {
        Self {
            id,
            agent,
            size,
            at,
            from: at,
            starts: 0,
            ends: 0,
            is_busy: false,
            order: None,
            is_routed: false,
            guide: Guide::new(at),
            since: 0,
            trip: 0,
            request: None,
            watch: Watch::default(),
            precedence: Precedence::default(),
            is_in_jam: false,
        }
    }

    #[inline]
    pub(super) fn is_fixed(&self) -> bool {
        self.is_busy || self.agent.speed == 0.0
    }

    #[inline]
    pub(super) fn is_at_end(&self) -> bool {
        self.at == self.guide.end()
    }

    #[inline]
    pub(super) fn is_resting(&self) -> bool {
        self.order.is_none() && self.is_at_end()
    }

    #[inline]
    pub(super) fn is_on_goal(&self) -> bool {
        self.is_routed && self.is_at_end()
    }

    /// Whether it can start a step in the tick that starts at `now`. A unit that arrives during that tick stays, so that
    /// the game finds it on its goal.
    #[inline]
    pub(super) fn is_ready(&self, now: u64) -> bool {
        self.ends <= now || self.ends < now + TICK && !self.is_on_goal()
    }

    /// Whether units of `side` must go round it.
    #[inline]
    pub(super) fn is_obstacle_to(&self, side: u8, manners: &Manners) -> bool {
        self.is_fixed()
            || !manners.are_friends(side, self.agent.side)
                && (self.is_at_end() || self.watch.stalled >= STEPS_TO_BECOME_AN_OBSTACLE)
    }

    /// Whether it is worth its while to go round a unit that is under way.
    #[inline]
    pub(super) fn overtakes(&self, other: &Self) -> bool {
        other.order.is_some() && self.agent.speed >= SPEED_RATIO_TO_OVERTAKE * other.agent.speed
    }

    /// Units with orders come first. `lead` is added to the time for which the unit has been under way.
    #[inline]
    pub(super) fn priority(&self, place: usize, lead: u64) -> Priority {
        let since = (self.since + LATEST_TIME).saturating_sub(lead);
        (u64::from(self.order.is_none()) << 63 | since, !self.trip, place as u32)
    }

    #[inline]
    pub(super) fn mover(&self, place: usize, state: State) -> Mover {
        Mover {
            unit: place as u32,
            at: self.at,
            step: Move { far: self.at, cost: 0, dir: None },
            forced: None,
            state,
            cause: Cause::OwnChoice,
            must_back_out: false,
            is_cornered: false,
            precedence: self.precedence,
            has_order: self.order.is_some(),
            class: self.agent.class.0,
            size: self.size,
            side: self.agent.side,
        }
    }
}

/// A unit of a [`Traffic`], to read from.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub(super) traffic: &'a Traffic,
    pub(super) state: &'a UnitState,
}

impl<'a> Unit<'a> {
    /// Returns the unit's id.
    pub fn id(&self) -> UnitId {
        self.state.id
    }

    /// Returns the unit's description.
    pub fn agent(&self) -> Agent {
        self.state.agent
    }

    /// Returns the cell that the unit has. During a step, that is the cell that it steps to. For a large unit it is the
    /// top-left cell.
    pub fn cell(&self) -> Cell {
        self.traffic.frame().cell(self.state.at)
    }

    /// Returns [`Unit::cell`] with its floor.
    pub fn place(&self) -> Place {
        self.traffic.frame().place(self.state.at)
    }

    /// Returns the cell that the unit is leaving, or that it left in the last tick. For a unit that stands still, this
    /// is [`Unit::place`].
    pub fn previous_place(&self) -> Place {
        let is_stepping = self.state.ends + TICK > self.traffic.clock.now;
        self.traffic.frame().place(if is_stepping { self.state.from } else { self.state.at })
    }

    /// Returns how much of the step from [`Unit::previous_place`] to [`Unit::place`] is done, from 0 to 1. Draw the unit
    /// that far along. It is 1 for a unit that stands still, and always in a turn-based game.
    pub fn step_fraction(&self) -> f32 {
        let (&UnitState { starts, ends, .. }, now) = (self.state, self.traffic.clock.now);
        if now >= ends { 1.0 } else { (now.saturating_sub(starts) as f64 / (ends - starts) as f64) as f32 }
    }

    /// Returns the goal of the unit's order, or `None` if it is idle.
    pub fn order(&self) -> Option<&'a Goal> {
        self.state.order.as_ref()
    }

    /// Returns the cell that the unit is heading for: the cell of its goal that it has chosen, or the cell where it
    /// rests when it is idle. It is `None` while the unit waits for the first route of an order.
    pub fn destination(&self) -> Option<Place> {
        let is_known = self.state.is_routed || self.state.order.is_none();
        is_known.then(|| self.traffic.frame().place(self.state.guide.end()))
    }

    /// Returns whether the unit is [busy](Traffic::set_busy).
    pub fn is_busy(&self) -> bool {
        self.state.is_busy
    }
}

impl fmt::Debug for Unit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unit")
            .field("id", &self.id())
            .field("place", &self.place())
            .field("order", &self.order())
            .field("is_busy", &self.is_busy())
            .finish_non_exhaustive()
    }
}
