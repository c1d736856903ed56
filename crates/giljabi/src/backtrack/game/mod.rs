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
    /// Wants a high score.
    First,
    /// Wants a low score.
    Second,
}

/// A position in a game for two, with no chance and nothing hidden, in which one player's gain is the other's loss.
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

    /// What tells one position from another.
    type Key: Eq + Hash;

    /// Calls `offer` with each legal move, and with none if the game is over. Offer the likely best first, and more
    /// is pruned. If a player must pass, that is a move.
    fn moves(&self, offer: impl FnMut(Self::Move));

    /// Makes a move.
    fn play(&mut self, choice: &Self::Move);

    /// Takes back `choice`, which is the latest move.
    fn undo(&mut self, choice: &Self::Move);

    /// Whose turn it is. A player may have several in a row.
    fn player(&self) -> Player;

    /// How good the position is for [`Player::First`]: the result if the game is over, and otherwise a guess, which
    /// is asked for only at [`Minimax::depth`].
    fn score(&self) -> i32;

    /// Positions with equal keys must have equal futures, so it covers whose turn it is.
    fn key(&self) -> Self::Key;
}
