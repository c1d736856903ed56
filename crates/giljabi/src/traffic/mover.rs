//! A unit as the choice of one step sees it.

use super::precedence::Precedence;
use crate::crowd::agent::Alliances;

use super::ground::Move;
use crate::geom::Pos;
use crate::stored::stored;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    /// It can move, and has not chosen yet.
    Undecided,
    /// It is choosing: it has claimed a cell, and is pushing the unit that stands there.
    Deciding,
    Moves,
    Stays,
    /// It cannot move yet, but soon can: it is in the middle of a step, or waits for a unit that is.
    Waits,
    /// It is busy, or has no speed.
    Fixed,
}

/// Why a mover did what it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    OwnChoice,
    /// A mover that chose earlier took its best cell, or moved it.
    GaveWay,
    /// It was pushed on behalf of a unit that is only going back to where it rested.
    Displaced,
    /// It leaves a corridor to let another mover pass.
    BacksOut,
    /// It follows a mover that backs out for it.
    LetOut,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mover {
    /// The place of its unit.
    pub(super) unit: u32,
    pub(super) at: Pos,
    /// Its chosen move. For a unit in the middle of a step, `far` is the cell that it left. Otherwise `far` is `at`.
    pub(super) step: Move,
    /// The only cell that it may choose, if a plan or a search has fixed that.
    pub(super) forced: Option<Pos>,
    pub(super) state: State,
    pub(super) cause: Cause,
    /// Whether it found that it must back out of a dead end, even if it could not.
    pub(super) must_back_out: bool,
    /// Whether it was pushed away from where it wants to go, and had no room to move.
    pub(super) is_cornered: bool,
    /// That of its unit, as the tick began.
    pub(super) precedence: Precedence,
    pub(super) has_order: bool,
    pub(super) class: u8,
    pub(super) size: u8,
    pub(super) side: u8,
}

impl Mover {
    #[inline]
    pub(super) fn settle(&mut self, state: State) {
        (self.state, self.step.far) = (state, self.at);
    }
}

/// Who makes way for whom.
#[derive(Clone, Copy, Debug)]
pub(super) struct Manners {
    pub(super) friends: Alliances,
    pub(super) friends_swap: bool,
}

stored!(struct Manners { friends, friends_swap });

impl Manners {
    pub(super) fn new() -> Self {
        Self { friends: Alliances::default(), friends_swap: false }
    }

    #[inline]
    pub(super) fn are_friends(&self, a: u8, b: u8) -> bool {
        self.friends.is_allied(a, b)
    }
}
