//! The two cases in which a unit chooses before others of higher priority.
//!
//! A queue that presses into a dead end or a full room cannot get on until somebody has come out. If the queue chose
//! first, it would never give that unit room.

use super::mover::{Cause, Mover, State};
use crate::stored::stored;

/// A unit pushes back when it has been cornered this many times in a row. Once or twice happens in any dense crowd.
const TIMES_CORNERED: u8 = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Precedence {
    /// Whether it had to back out of a dead end at its last choice.
    pub(super) must_back_out: bool,
    times_cornered: u8,
}

stored!(struct Precedence { must_back_out, times_cornered });

impl Precedence {
    #[inline]
    pub(super) fn pushes_back(self) -> bool {
        self.times_cornered >= TIMES_CORNERED
    }

    /// A unit that is let out pushes back too, or the queue could push it in again. It goes on until it is through the
    /// queue, or fails.
    #[inline]
    pub(super) fn after(self, mover: &Mover, has_pushed_on: impl Fn() -> bool) -> Self {
        let times_cornered = match mover.state {
            State::Moves if mover.cause == Cause::LetOut && mover.has_order && has_pushed_on() => {
                TIMES_CORNERED
            }
            _ if mover.is_cornered => self.times_cornered.saturating_add(1),
            State::Waits => self.times_cornered,
            State::Moves if self.pushes_back() && has_pushed_on() => self.times_cornered,
            _ => 0,
        };
        Self { must_back_out: mover.must_back_out, times_cornered }
    }
}
