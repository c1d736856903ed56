//! The library as the playground's page calls it. Each type here becomes a TypeScript class.
//!
//! A cell crosses the boundary as its index in reading order, so that a whole map is one typed array. The tests
//! call the compiled module, from `tests/bindings.ts`.

mod battle;
mod board;
mod grid;
mod mouse;
mod queens;
mod replay;
mod sketch;

use giljabi::Cell;
use wasm_bindgen::JsError;

pub use battle::{Battle, Dossier};
pub use board::Board;
pub use grid::Grid;
pub use mouse::{Labyrinth, MouseRun, MouseView};
pub use queens::{QueensRun, QueensView};
pub use replay::{Note, Replay};
pub use sketch::Sketch;

/// An error is thrown, with a message for the user.
type Result<T> = std::result::Result<T, JsError>;

fn index_of(cell: Cell, width: u32) -> u32 {
    cell.y as u32 * width + cell.x as u32
}

fn cell_of(index: u32, width: u32) -> Cell {
    Cell::new((index % width) as i32, (index / width) as i32)
}
