//! The engine and its puzzles, each against plain recursion or known counts.

mod engine;
mod games;
mod mazes;
mod queens;
mod sudoku;
