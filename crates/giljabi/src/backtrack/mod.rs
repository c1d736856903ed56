//! Backtracking search, for puzzles, placement problems and two-player games.
//!
//! Implement [`Puzzle`] for your problem, and a [`Search`] explores its tree of choices depth first. Use the
//! search as an iterator of solutions, or spread it over several frames with a [`Budget`](crate::Budget).
//!
//! ```
//! use giljabi::backtrack::{Puzzle, Search};
//!
//! /// Climbs a staircase one or two steps at a time.
//! struct Stairs {
//!     left: i32,
//! }
//!
//! impl Puzzle for Stairs {
//!     type Choice = i32;
//!
//!     fn choices(&self, offer: impl FnMut(i32)) {
//!         [1, 2].into_iter().for_each(offer);
//!     }
//!     fn apply(&mut self, steps: &i32) {
//!         self.left -= steps;
//!     }
//!     fn undo(&mut self, steps: &i32) {
//!         self.left += steps;
//!     }
//!     fn is_hopeless(&self) -> bool {
//!         self.left < 0
//!     }
//!     fn is_complete(&self) -> bool {
//!         self.left == 0
//!     }
//! }
//!
//! let ways: Vec<_> = Search::new(Stairs { left: 3 }).collect();
//! assert_eq!(ways, [vec![1, 1, 1], vec![1, 2], vec![2, 1]]);
//! ```
//!
//! - [`queens`], [`Sudoku`] and [`MazeWalk`] are ready-made puzzles.
//! - A [`Game`] has two players. [`Minimax`] finds its best moves, and a [`Census`] plays every possible
//!   game.
//! - A search can report its [`Event`]s to an observer. A [`Tree`] turns those events into a Graphviz
//!   diagram.

mod event;
mod game;
mod maze;
#[cfg(feature = "rayon")]
mod parallel;
mod puzzle;
pub mod queens;
mod search;
mod squares;
mod sudoku;
mod tree;

pub use event::{Counts, Event};
pub use game::{Census, Game, Minimax, Player, TicTacToe};
pub use maze::MazeWalk;
#[cfg(feature = "rayon")]
pub use parallel::Parallel;
pub use puzzle::Puzzle;
pub use search::{Search, Step};
pub use sudoku::{Solutions, Sudoku};
pub use tree::Tree;
