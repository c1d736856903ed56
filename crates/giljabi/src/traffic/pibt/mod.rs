//! Choosing one step for every unit, by priority inheritance with backtracking (PIBT; Okumura, Machida, Défago and
//! Tamura).
//!
//! Movers choose in order of priority. Each claims its best free cell. If a friend stands there, that friend chooses at
//! once, and may not stay. If the friend has nowhere to go, the first mover tries its next best cell. Each mover
//! chooses once, so a step takes time in proportion to their number.
//!
//! Steps take time, which plain PIBT does not know. A mover that meets a unit in the middle of a step waits for it,
//! and so do all that push it. The first of them still has the first choice when that step ends.

mod corridor;
mod rank;

use alloc::vec::Vec;

use super::grid::Grid;
use super::ground::{Ground, Move, all_under};
use super::grounds::Grounds;
use super::guide::Guide;
use super::mover::{Cause, Manners, Mover, State};
use super::unit::UnitState;
use crate::geom::Pos;
use rank::Choice;

/// The longest row of units that one unit can push. It limits the depth of the recursion.
pub(super) const MAX_PUSHED: u32 = 500;

/// Memory that is kept from one step to the next.
#[derive(Clone, Default)]
pub(super) struct Scratch {
    /// The choices of every mover that is deciding, one after another.
    choices: Vec<Choice>,
    /// The movers that have chosen, in the order in which they finished.
    pub(super) decided: Vec<u32>,
    /// The positions and sizes of the claims that waiting movers hold.
    held: Vec<(Pos, u8)>,
}

pub(super) struct Pibt<'a> {
    pub(super) grounds: &'a Grounds<'a>,
    pub(super) manners: &'a Manners,
    pub(super) units: &'a [UnitState],
    pub(super) movers: &'a mut [Mover],
    pub(super) grid: &'a mut Grid,
    pub(super) scratch: &'a mut Scratch,
    /// Varies the choice among equal cells.
    pub(super) seed: u32,
}

/// The row of movers that push the one that is deciding.
#[derive(Clone, Copy)]
struct Chain {
    pusher: Option<usize>,
    length: u32,
    /// Whether one of them covers several cells. Such a mover may push several others, and fail after the first has
    /// moved. So no mover may count on the cells of the row becoming free.
    has_large: bool,
    /// Whether the first of them has an order.
    has_order: bool,
}

/// What became of the attempt to enter a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Entry {
    Entered,
    /// A mover that chose earlier goes there, or stays there.
    Taken,
    Refused,
    /// It may be free when a step ends.
    Later,
}

impl<'a> Pibt<'a> {
    /// Lets a mover choose, unless it has already.
    #[inline]
    pub(super) fn run(&mut self, mover: usize) {
        let Mover { state, has_order, .. } = self.movers[mover];
        if state == State::Undecided {
            self.decide(mover, Chain { pusher: None, length: 0, has_large: false, has_order });
        }
    }

    /// Keeps others out of the cell that a unit in the middle of a step will want next.
    pub(super) fn reserve_next_cell(&mut self, mover: usize) {
        let Mover { at, size, .. } = self.movers[mover];
        if let Some(step) = self.guide(mover).best_move(self.ground(mover), at) {
            self.hold(step.far, size);
        }
    }

    /// Claims cells until the end of the tick, without moving to them.
    fn hold(&mut self, pos: Pos, size: u8) {
        self.grid.change_claims(pos, size, 1);
        self.scratch.held.push((pos, size));
    }

    /// Leaves a mover only one cell to choose. If that is its own, nothing can push it.
    pub(super) fn force(&mut self, mover: usize, to: Pos) {
        let mover = &mut self.movers[mover];
        mover.forced = Some(to);
        mover.settle(if to == mover.at { State::Stays } else { State::Undecided });
    }

    /// Takes back every choice after the first `kept`.
    pub(super) fn undo(&mut self, kept: usize) {
        for mover in self.scratch.decided.drain(kept..) {
            let mover = &mut self.movers[mover as usize];
            if mover.state == State::Moves {
                self.grid.change_claims(mover.step.far, mover.size, -1);
            }
            mover.settle(State::Undecided);
            mover.cause = Cause::OwnChoice;
        }
    }

    /// Takes all claims off the grid. The movers keep their choices.
    pub(super) fn finish(&mut self) {
        for mover in self.scratch.decided.iter().map(|&mover| &self.movers[mover as usize]) {
            if mover.state == State::Moves {
                self.grid.change_claims(mover.step.far, mover.size, -1);
            }
        }
        for (pos, size) in self.scratch.held.drain(..) {
            self.grid.change_claims(pos, size, -1);
        }
    }

    #[inline]
    fn ground(&self, mover: usize) -> Ground<'a> {
        self.grounds.of_mover(&self.movers[mover])
    }

    #[inline]
    fn guide(&self, mover: usize) -> &'a Guide {
        &self.units[self.movers[mover].unit as usize].guide
    }

    #[inline]
    fn are_friends(&self, a: usize, b: usize) -> bool {
        self.manners.are_friends(self.movers[a].side, self.movers[b].side)
    }

    fn decide(&mut self, me: usize, chain: Chain) -> State {
        let first = self.scratch.choices.len();
        self.movers[me].state = State::Deciding;
        if chain.pusher.is_some() {
            self.movers[me].cause = if chain.has_order { Cause::GaveWay } else { Cause::Displaced };
        }
        self.list_choices(me, chain.pusher);
        let follower = self.scratch.choices.get(first).and_then(|best| self.wants_to_pass(me, best.step.far));
        self.movers[me].must_back_out = follower.is_some()
            && !self.leads_to_fork(me, [self.movers[me].at, self.scratch.choices[first].step.far]);
        let state = match follower {
            Some(follower) if self.movers[follower].state == State::Waits => State::Waits,
            Some(follower) => self.back_out(me, follower, first, chain),
            None => self.take_best(me, first, chain),
        };
        self.movers[me].is_cornered =
            state == State::Stays && chain.pusher.is_some() && self.faces_pushers(me, first);
        self.scratch.choices.truncate(first);
        match state {
            State::Moves => self.movers[me].state = state,
            _ => self.movers[me].settle(state),
        }
        self.scratch.decided.push(me as u32);
        state
    }

    /// Whether one of the row that pushes a mover stands where that mover wants to go.
    fn faces_pushers(&self, me: usize, first: usize) -> bool {
        let best = self.scratch.choices.get(first).filter(|best| best.beats_waiting());
        let other = best.and_then(|best| self.grid.occupant(best.step.far));
        other.is_some_and(|other| other != me && self.movers[other].state == State::Deciding)
    }

    /// Tries the choices from `first` on, in order.
    fn take_best(&mut self, me: usize, first: usize, chain: Chain) -> State {
        let mut awaited = None;
        for index in first..self.scratch.choices.len() {
            let choice = self.scratch.choices[index];
            if !choice.beats_waiting() && (awaited.is_some() || choice.step.far == self.movers[me].at) {
                break;
            }
            match self.enter(me, choice.step, chain) {
                Entry::Entered => return State::Moves,
                Entry::Later => awaited = awaited.or(Some(choice.step.far)),
                Entry::Taken if index == first && chain.pusher.is_none() => {
                    self.movers[me].cause = Cause::GaveWay;
                }
                Entry::Taken | Entry::Refused => {}
            }
        }
        let (Some(pos), size) = (awaited, self.movers[me].size) else { return State::Stays };
        if size > 1 {
            // Otherwise a stream of small units could keep one of the cells occupied for ever.
            self.hold(pos, size);
        }
        State::Waits
    }

    /// Claims the cells at the end of `step`, and pushes the movers that stand on them.
    fn enter(&mut self, me: usize, step: Move, chain: Chain) -> Entry {
        let (size, frame) = (self.movers[me].size, self.ground(me).frame());
        let mut entry = Entry::Entered;
        all_under(frame, step.far, size, |cell| {
            match self.admits(me, cell, chain) {
                Entry::Entered => {}
                other => entry = other,
            }
            matches!(entry, Entry::Entered | Entry::Later)
        });
        if entry == Entry::Entered {
            entry = self.crossing(me, step);
        }
        if entry != Entry::Entered {
            return entry;
        }

        self.grid.change_claims(step.far, size, 1);
        self.movers[me].step = step;
        let longer = Chain {
            pusher: Some(me),
            length: chain.length + 1,
            has_large: chain.has_large || size > 1,
            ..chain
        };
        let is_clear = all_under(frame, step.far, size, |cell| {
            let Some(other) = self.grid.occupant(cell) else { return true };
            let state = match self.movers[other].state {
                State::Undecided => self.decide(other, longer),
                state => state,
            };
            entry = if state == State::Waits { Entry::Later } else { Entry::Refused };
            matches!(state, State::Moves | State::Deciding)
        });
        if is_clear {
            return Entry::Entered;
        }
        self.grid.change_claims(step.far, size, -1);
        self.movers[me].step.far = self.movers[me].at;
        entry
    }

    /// Whether a mover may claim a cell, if it can push the mover that stands there.
    #[inline]
    fn admits(&self, me: usize, cell: Pos, chain: Chain) -> Entry {
        if self.grid.is_claimed(cell) {
            return Entry::Taken;
        }
        let Some(other) = self.grid.occupant(cell).filter(|&other| other != me) else {
            return Entry::Entered;
        };
        let is_allowed = match self.movers[other].state {
            State::Moves => true,
            State::Waits => return Entry::Later,
            State::Stays => return Entry::Taken,
            State::Fixed => false,
            State::Undecided => self.are_friends(me, other) && chain.length < MAX_PUSHED,
            // The row closes into a ring, in which all move. A ring of two is an exchange.
            State::Deciding => {
                !chain.has_large
                    && self.movers[me].size == 1
                    && (chain.pusher != Some(other) || self.manners.friends_swap)
            }
        };
        if is_allowed { Entry::Entered } else { Entry::Refused }
    }

    /// Whether a step is free of a diagonal step across it. The steps of larger units cannot cross any.
    #[inline]
    fn crossing(&self, me: usize, step: Move) -> Entry {
        let beside = self.ground(me).cells_beside(self.movers[me].at, step);
        let Some([left, right]) = beside.filter(|_| self.movers[me].size == 1) else { return Entry::Entered };
        let crosser = [(left, right), (right, left)].into_iter().find_map(|(here, there)| {
            let mover = &self.movers[self.grid.occupant(here).filter(|&other| other != me)?];
            (mover.size == 1 && mover.step.far == there).then_some(mover.state)
        });
        match crosser {
            None => Entry::Entered,
            Some(State::Waits) => Entry::Later,
            Some(_) => Entry::Taken,
        }
    }
}
