//! What tells a unit how good each neighbour is: its route, and a window of distances along the start of it.
//!
//! A table of distances for the whole map would take too much time and memory. The window is enough to choose among
//! equal steps, to go round other units, and to find the way back after a push. The route starts where the window
//! ends.

use alloc::vec::Vec;

use super::ground::{Ground, Move};
use super::route::Route;
use super::window::{Flood, RIM, UNKNOWN, Window, offset};
use crate::geom::{Frame, Pos};
use crate::stored::stored;

/// The side of an ordinary window. It lasts about eight steps. A larger one takes more time and memory, and guides
/// no better, as the units in it have moved before it is used up.
pub(super) const WINDOW_SIDE: u32 = 12;

/// An ordinary window has distances for this many steps behind its unit, so that a push seldom needs a new one.
const STEPS_OF_SLACK: u32 = 4;

/// After an edit, a unit whose next step is still good keeps its window until the window is this many steps old. So a
/// map that changes in every tick does not cost a window for every step.
const STEPS_BETWEEN_CHECKS: u8 = 4;

#[derive(Clone, Debug)]
pub(super) struct Guide {
    route: Route,
    /// Its distances are to the start of the route.
    window: Window,
    /// Identifies the map on which the route was last checked.
    stamp: u64,
    /// How many steps the unit has taken in this window.
    age: u8,
}

stored!(struct Guide { route, window, stamp, age });

/// Memory that all units share for making windows.
#[derive(Clone, Default)]
pub(super) struct Scratch {
    flood: Flood,
    steps: Vec<(Pos, Move)>,
    /// The cells that floods have expanded since it was last taken.
    pub(super) work: u64,
}

/// Where a new window is wanted, and how large.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    pub(super) at: Pos,
    /// The cell that the unit came from.
    pub(super) from: Pos,
    pub(super) side: u32,
    pub(super) stamp: u64,
}

/// The state of a route after it got a new window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    Good,
    /// An edit has cut the route farther on, or made it dearer. The unit can follow it while it waits for another.
    Outdated,
    /// The window has no way from the unit to the route.
    Lost,
}

impl Guide {
    /// The guide of a unit that should stay at `home`.
    pub(super) fn new(home: Pos) -> Self {
        Self { route: Route::at(home), window: Window::default(), stamp: 0, age: 0 }
    }

    /// Takes a route that is good on the map with this stamp.
    pub(super) fn follow(&mut self, route: Route, stamp: u64) {
        (self.route, self.stamp) = (route, stamp);
        self.window.clear();
    }

    /// Makes `home` the end, with no way to it.
    pub(super) fn rest_at(&mut self, home: Pos) {
        self.follow(Route::at(home), self.stamp);
    }

    #[inline]
    pub(super) fn end(&self) -> Pos {
        self.route.end
    }

    /// Whether the distances are to the end itself.
    pub(super) fn sees_end(&self) -> bool {
        self.route.is_empty()
    }

    pub(super) fn window(&self) -> &Window {
        &self.window
    }

    /// The distance from `pos` to the place where the window ends, or `UNKNOWN`.
    #[inline(always)]
    pub(super) fn distance(&self, frame: &Frame, pos: Pos) -> u32 {
        if pos == self.route.start { 0 } else { self.window.distance(frame, pos) }
    }

    /// Whether the unit may be moved to `pos`. After a one-way move there may be no way to its end.
    #[inline]
    pub(super) fn allows(&self, ground: Ground<'_>, pos: Pos) -> bool {
        self.distance(ground.frame(), pos) != UNKNOWN
            || !ground.is_open(self.end())
            || ground.connects(pos, self.end())
    }

    /// The distance from `pos` to the end.
    #[inline]
    pub(super) fn remaining(&self, frame: &Frame, pos: Pos) -> Option<u64> {
        let distance = self.distance(frame, pos);
        (distance != UNKNOWN).then(|| self.route.weight.saturating_add(distance.into()))
    }

    /// The greatest distance in the window from which no more than `remaining` is left, or 0.
    pub(super) fn distance_with_remaining(&self, remaining: u64) -> u32 {
        remaining.saturating_sub(self.route.weight).min(u64::from(UNKNOWN - 1)) as u32
    }

    /// Whether the unit has not moved since it got its window.
    pub(super) fn is_new(&self) -> bool {
        self.age == 0
    }

    pub(super) fn count_step(&mut self) {
        self.age = self.age.saturating_add(1);
    }

    /// Whether a unit at `at` needs a new window before it chooses a step.
    #[inline]
    pub(super) fn is_stale(&self, ground: Ground<'_>, at: Pos, stamp: u64) -> bool {
        !self.window.surrounds(ground.frame(), at)
            || at == self.route.start
            || self.stamp != stamp
                && (self.age >= STEPS_BETWEEN_CHECKS || self.best_move(ground, at).is_none())
    }

    /// The first move of the shortest way from `pos`, if the map still has one that is as good as the window says.
    #[inline]
    pub(super) fn best_move(&self, ground: Ground<'_>, pos: Pos) -> Option<Move> {
        let here = self.distance(ground.frame(), pos);
        let (mut least, mut best) = (here.saturating_add(1), None);
        ground.moves_from(
            pos,
            #[inline(always)]
            |step| {
                let total = self.distance(ground.frame(), step.far).saturating_add(ground.weight(step));
                if total < least {
                    (least, best) = (total, Some(step));
                }
            },
        );
        best
    }

    /// The moves of the shortest way from `pos` through the window, each with the cell that it leaves.
    pub(super) fn way<'a>(
        &'a self,
        ground: Ground<'a>,
        mut pos: Pos,
    ) -> impl Iterator<Item = (Pos, Move)> + 'a {
        core::iter::from_fn(move || {
            let step = self.best_move(ground, pos)?;
            Some((core::mem::replace(&mut pos, step.far), step))
        })
    }

    /// The first narrow cell on the way from `pos` through the window.
    pub(super) fn door_ahead(&self, ground: Ground<'_>, pos: Pos) -> Option<Pos> {
        self.way(ground, pos).map(|(_, step)| step.far).find(|&pos| ground.is_narrow(pos))
    }

    /// Makes a new window that holds the unit and as much of its route as fits. `prepare` is called when the window
    /// has its place.
    pub(super) fn renew(
        &mut self,
        ground: Ground<'_>,
        placing: Placing,
        scratch: &mut Scratch,
        prepare: impl FnOnce(&Window),
        penalty: impl Fn(Pos) -> u32,
    ) -> Fit {
        let (Placing { at, side, stamp, .. }, frame) = (placing, ground.frame());
        self.route.prefetch_start();
        self.window.prefetch_round(frame, at, WINDOW_SIDE as i32);
        let is_joined = self.join(ground, placing, &mut scratch.steps);
        let is_current = core::mem::replace(&mut self.stamp, stamp) == stamp
            || is_joined && self.route.weigh(ground).is_some_and(|weight| weight <= self.route.weight);

        self.window.reset(self.best_corner(frame, at, side), side);
        self.age = 0;
        prepare(&self.window);
        // The route's new start is its first cell outside, so that a link out of the window has a distance too.
        while self.window.contains(frame, self.route.start) && self.route.advance(ground) {}
        if !ground.is_open(self.route.start) {
            return Fit::Lost;
        }
        let slack = if side == WINDOW_SIDE { STEPS_OF_SLACK * ground.side_weight(at) } else { UNKNOWN };
        scratch.work += self.window.flood(ground, [self.route.start, at], slack, &mut scratch.flood, penalty);
        if !ground.is_open(at) {
            let way_out = self.best_move(ground, at);
            let distance =
                way_out.map(|step| self.distance(frame, step.far).saturating_add(ground.weight(step)));
            self.window.set_distance(frame, at, distance.unwrap_or(UNKNOWN));
        }
        match self.distance(frame, at) {
            UNKNOWN => Fit::Lost,
            0 if !self.route.is_empty() => Fit::Lost,
            _ if is_current => Fit::Good,
            _ => Fit::Outdated,
        }
    }

    /// Adds the way through the old window to the route, so that the route starts at the unit. Returns whether there
    /// is such a way.
    fn join(
        &mut self,
        ground: Ground<'_>,
        Placing { at, from, .. }: Placing,
        steps: &mut Vec<(Pos, Move)>,
    ) -> bool {
        steps.clear();
        if self.distance(ground.frame(), at) != UNKNOWN {
            steps.extend(self.way(ground, at));
        } else if let Some(back) = ground.move_between(at, from) {
            steps.push((at, back));
            steps.extend(self.way(ground, from));
        }
        let is_joined = steps.last().map_or(at, |(_, step)| step.far) == self.route.start;
        if is_joined {
            steps.iter().rev().for_each(|&(from, step)| self.route.prepend(ground, from, step));
        }
        is_joined
    }

    /// The corner of the window that has `at` and the longest start of the route in its middle.
    fn best_corner(&self, frame: &Frame, at: Pos, side: u32) -> [i32; 2] {
        // A larger window is for undoing a jam, for which the unit needs room behind it.
        let behind = (side - WINDOW_SIDE) as i32 / 3;
        let (mut min, mut max) = ([-behind; 2], [behind; 2]);
        for pos in [self.route.start].into_iter().chain(self.route.cells(frame)) {
            let gap = offset(frame, at, pos);
            let (low, high) = ([0, 1].map(|i| min[i].min(gap[i])), [0, 1].map(|i| max[i].max(gap[i])));
            if (0..2).any(|i| high[i] - low[i] >= side as i32 - 2 * RIM) {
                break;
            }
            (min, max) = (low, high);
        }
        let start = |i: usize| min[i] - (side as i32 - 1 - (max[i] - min[i])) / 2;
        [at.x + start(0), at.y + start(1)]
    }

    pub(super) fn is_whole(&self, frame: &Frame, max_side: u32) -> bool {
        self.route.is_whole(frame) && self.window.is_whole(frame, max_side)
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.route.memory_bytes() + self.window.memory_bytes()
    }
}
