//! Noticing that a unit does not get on, and what is done about it.
//!
//! A unit makes progress when it comes closer to its end than it has ever been. Each step that brings it no closer
//! counts towards a remedy or towards giving up, and only progress clears those counts. That is why every order ends.

use super::ground::{Ground, all_under};
use super::mover::{Cause, Mover, State};
use super::router::Request;
use super::{Hindrance, Traffic, jam};
use crate::stored::stored;

/// A unit that waits in a queue looks for an obstacle ahead once in this many steps.
const STEPS_BETWEEN_LOOKS: u32 = 4;

/// A blocked unit searches for a way round once in this many steps. Units start at different points of that period, so
/// that two enemies who meet do not both turn back.
const STEPS_BETWEEN_DETOURS: u32 = 8;

/// A unit in a queue of this many units looks for another door. A shorter queue is gone before a detour pays.
const LONG_QUEUE: u32 = 6;

/// It first looks after it has been held up for this many steps, and then at longer intervals, as each look is a search.
const STEPS_BEFORE_ANOTHER_DOOR: u32 = 6;
const STEPS_BETWEEN_OTHER_DOORS: u32 = 16;

/// What a step adds to a unit's frustration if no other unit's turn is to blame.
const SETBACK: u32 = 2;

/// The frustration at which a unit counts as jammed. Pushing and backing out have undone most tangles before that.
const JAMMED: u32 = 6 * SETBACK;

/// An idle unit forgets its troubles when it has rested for this many steps. The second number applies if another idle
/// unit pushes it, because two of them can take turns to push each other a long way.
const STEPS_TO_CALM_DOWN: [u64; 2] = [32, 1024];

/// On an unchanged map, this many new routes for one order may reset the measure of progress. Without a limit, a unit
/// could go back and forth between two blocked ways for ever.
pub(super) const MAX_FRESH_STARTS: u8 = 16;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Watch {
    /// The least distance to its end that the unit has had.
    pub(super) record: u64,
    /// How many steps since then have brought it no closer.
    pub(super) stalled: u32,
    /// In how many of them an obstacle was in its way.
    blocked: u32,
    pub(super) frustration: u32,
    /// How many searches for a way out of a jam it has had since then.
    pub(super) jam_searches: u8,
    pub(super) fresh_starts: u8,
    is_backing_out: bool,
    /// Standing still counts as a step again at this time.
    next_count: u64,
}

stored!(struct Watch { record, stalled, blocked, frustration, jam_searches, fresh_starts, is_backing_out, next_count });

impl Watch {
    /// Whether a loaded value is one that a unit can have between ticks.
    pub(super) fn is_in_range(&self) -> bool {
        self.blocked < Traffic::PATIENCE && self.frustration <= JAMMED
    }
}

impl Traffic {
    /// Takes note of what a mover chose. Its unit has not moved yet.
    #[inline]
    pub(super) fn watch(&mut self, ground: Ground<'_>, mover: Mover) {
        let (place, now, frame) = (mover.unit as usize, self.clock.now, ground.frame());
        let unit = &mut self.units[place];
        let has_pushed_on = || {
            unit.guide.distance(frame, mover.step.far) < unit.guide.distance(frame, mover.at)
                && self.grid.occupant(mover.step.far).is_some()
        };
        unit.precedence = unit.precedence.after(&mover, has_pushed_on);
        if mover.state == State::Waits || mover.state == State::Stays && unit.is_at_end() {
            return;
        }
        let remaining = unit.guide.remaining(frame, mover.step.far);
        if let Some(record) = remaining.filter(|&remaining| remaining < unit.watch.record) {
            unit.watch = Watch { record, fresh_starts: unit.watch.fresh_starts, ..Watch::default() };
        }
        if unit.is_in_jam || unit.guide.distance(frame, mover.step.far) < unit.guide.distance(frame, mover.at)
        {
            unit.watch.is_backing_out = false;
            return self.add_frustration(place, 0);
        }
        if mover.state == State::Stays && now < unit.watch.next_count {
            return;
        }
        let step_time = self.clock.step_time(ground, unit.agent.speed);
        if unit.is_resting() {
            unit.since = now;
            if now > unit.ends + STEPS_TO_CALM_DOWN[usize::from(mover.cause == Cause::Displaced)] * step_time
            {
                unit.watch = Watch::default();
            }
        }
        let watch = &mut unit.watch;
        watch.next_count = now + step_time;
        watch.stalled = watch.stalled.saturating_add(1);
        let was_backing_out = core::mem::replace(&mut watch.is_backing_out, mover.cause == Cause::BacksOut);
        let setback = match mover.cause {
            // Waiting for a turn is no setback, unless the turn never comes.
            Cause::GaveWay | Cause::LetOut if !watch.stalled.is_multiple_of(Self::PATIENCE) => 0,
            // The way out of a long corridor is one setback, unless it never ends.
            Cause::BacksOut if was_backing_out && !watch.stalled.is_multiple_of(Self::PATIENCE) => 0,
            Cause::Displaced => SETBACK / 2,
            Cause::GaveWay | Cause::LetOut | Cause::BacksOut | Cause::OwnChoice => SETBACK,
        };
        let looks = mover.cause == Cause::OwnChoice
            || watch.blocked > 0
            || watch.stalled.is_multiple_of(STEPS_BETWEEN_LOOKS);
        if looks && self.has_obstacles && self.is_blocked(ground, place) {
            self.wait_or_go_round(place);
        } else {
            self.add_frustration(place, setback);
            self.look_for_another_door(ground, place);
        }
    }

    /// Asks for a way round the door ahead, if a unit has stood in a long queue for a while.
    fn look_for_another_door(&mut self, ground: Ground<'_>, place: usize) {
        let unit = &self.units[place];
        if unit.watch.stalled % STEPS_BETWEEN_OTHER_DOORS == STEPS_BEFORE_ANOTHER_DOOR
            && unit.order.is_some()
            && unit.watch.fresh_starts < MAX_FRESH_STARTS
            && unit.guide.door_ahead(ground, unit.at).is_some()
            && self.queue_length(place) >= LONG_QUEUE
        {
            self.request(place, Request::RoundQueue);
        }
    }

    /// How many units are held up in a unit's window.
    pub(super) fn queue_length(&self, place: usize) -> u32 {
        let others =
            self.units[place].guide.window().cells(self.frame()).filter_map(|cell| self.grid.occupant(cell));
        others
            .filter(|&other| self.units[other].order.is_some() && self.units[other].watch.stalled > 0)
            .count() as u32
    }

    /// Whether an obstacle is in a unit's way, with no way round it inside a new window.
    fn is_blocked(&mut self, ground: Ground<'_>, place: usize) -> bool {
        self.has_obstacle_ahead(ground, place) && {
            self.renew_window(ground, place, super::guide::WINDOW_SIDE);
            self.has_obstacle_ahead(ground, place)
        }
    }

    fn has_obstacle_ahead(&self, ground: Ground<'_>, place: usize) -> bool {
        let unit = &self.units[place];
        let is_obstacle =
            |other: usize| other != place && self.units[other].is_obstacle_to(unit.agent.side, &self.manners);
        unit.guide.way(ground, unit.at).any(|(_, step)| {
            !all_under(ground.frame(), step.far, unit.size, |cell| {
                !self.grid.occupant(cell).is_some_and(is_obstacle)
            })
        })
    }

    fn wait_or_go_round(&mut self, place: usize) {
        let unit = &mut self.units[place];
        unit.watch.blocked += 1;
        if unit.watch.blocked >= Self::PATIENCE {
            self.give_up(place, Hindrance::Blocked);
        } else if (unit.watch.blocked + 3 * unit.id.index() as u32) % STEPS_BETWEEN_DETOURS == 2 {
            self.request(place, Request::RoundObstacles);
        }
    }

    fn add_frustration(&mut self, place: usize, setback: u32) {
        let unit = &mut self.units[place];
        unit.watch.frustration = (unit.watch.frustration + setback).min(JAMMED);
        if unit.watch.frustration < JAMMED || unit.is_in_jam {
            return;
        }
        // An idle unit stays jammed until it gets its search. When it has just been pushed, it never has priority.
        if unit.order.is_some() {
            unit.watch.frustration = 0;
        }
        if usize::from(unit.watch.jam_searches) < jam::ATTEMPTS.len() {
            self.jammed.push(unit.id);
        } else if unit.watch.stalled >= Self::PATIENCE {
            self.give_up(place, Hindrance::Stuck);
        }
    }
}
