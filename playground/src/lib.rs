//! What the playground needs and the npm package does not offer: a world's battle, the micromouse and N-Queens. Each
//! type here becomes a TypeScript class.
//!
//! A cell crosses the boundary as its index in reading order, so that a whole map is one typed array. The tests
//! call the compiled module, from `tests/bindings.ts`.

mod battle;
mod mouse;
mod queens;

use giljabi::Cell;
use wasm_bindgen::JsError;

pub use battle::{Battle, Dossier, Kind};
pub use mouse::{Labyrinth, MouseRun, MouseView};
pub use queens::{QueensRun, QueensView};

/// An error is thrown, with a message for the user.
type Result<T, E = JsError> = std::result::Result<T, E>;

fn index_of(cell: Cell, width: u32) -> u32 {
    cell.y as u32 * width + cell.x as u32
}

fn cell_of(index: u32, width: u32) -> Cell {
    Cell::new((index % width) as i32, (index / width) as i32)
}
