//! Games for two players.

mod census;
mod minimax;
mod tictactoe;

use core::hash::Hash;

pub use census::Census;
pub use minimax::Minimax;
pub use tictactoe::TicTacToe;

/// A side in a [`Game`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The player who wants a high score.
    First,
    /// The player who wants a low score.
    Second,
}

/// A position in a two-player game with no chance and no hidden information. The game must be zero-sum: one
/// player's gain is the other's loss.
///
/// ```
/// use giljabi::backtrack::{Game, Minimax, Player};
///
/// /// Take one to three sticks. Whoever takes the last one wins.
/// struct Sticks {
///     left: u32,
///     turns: u32,
/// }
///
/// impl Game for Sticks {
///     type Move = u32;
///     type Key = (u32, Player);
///
///     fn moves(&self, offer: impl FnMut(u32)) {
///         (1..=self.left.min(3)).for_each(offer);
///     }
///     fn play(&mut self, taken: &u32) {
///         (self.left, self.turns) = (self.left - taken, self.turns + 1);
///     }
///     fn undo(&mut self, taken: &u32) {
///         (self.left, self.turns) = (self.left + taken, self.turns - 1);
///     }
///     fn player(&self) -> Player {
///         if self.turns % 2 == 0 { Player::First } else { Player::Second }
///     }
///     fn score(&self) -> i32 {
///         if self.player() == Player::First { -1 } else { 1 }
///     }
///     fn key(&self) -> Self::Key {
///         (self.left, self.player())
///     }
/// }
///
/// assert_eq!(Minimax::new(Sticks { left: 102, turns: 0 }).solve(), (1, vec![2]));
/// ```
pub trait Game {
    /// Something that a player can do.
    type Move: Clone;

    /// A value that identifies a position.
    type Key: Eq + Hash;

    /// Calls `offer` with each legal move. If the game is over, it must not call `offer`. If a player must
    /// pass, offer the pass as a move.
    ///
    /// Offer the moves that are probably best first, so that the search can prune more.
    fn moves(&self, offer: impl FnMut(Self::Move));

    /// Makes a move.
    fn play(&mut self, choice: &Self::Move);

    /// Undoes `choice`, which is the latest move.
    fn undo(&mut self, choice: &Self::Move);

    /// Returns whose turn it is. A player may have several turns in a row.
    fn player(&self) -> Player;

    /// Returns how good the position is for [`Player::First`]. If the game is over, this is the result.
    /// Otherwise it is an estimate, which the search needs only at the limit set by [`Minimax::depth`].
    fn score(&self) -> i32;

    /// Returns the key of the position. Two positions with equal keys must allow the same moves and results
    /// from then on, so the key must include whose turn it is.
    fn key(&self) -> Self::Key;
}
