//! Micromouse mazes, told apart by their contents, since `.maz` names two formats and `.map` and `.txt` many.

mod drawing;
mod listing;

use std::path::Path;

use giljabi::mouse::Maze;

use crate::lines::{Lines, decode};
use crate::read::read_input;
use crate::{Error, Result};

/// Reads a micromouse maze in any format that [`parse_maze`] knows. The path `-` means standard input.
///
/// # Errors
/// Fails if the file cannot be read or is larger than 1 GiB, or if [`parse_maze`] refuses it.
pub fn read_maze(path: impl AsRef<Path>) -> Result<Maze> {
    read_input(path.as_ref()).and_then(|(name, bytes)| parse_maze(&name, &bytes))
}

/// Parses a micromouse maze. It may be a drawing in the text format that contests use, a `.num` list of cells, or a
/// binary `.maz` file. `name` appears in messages.
///
/// A drawing may mark the start and the goals. Otherwise the start is (0, 0), and the goals are the cells at the
/// centre.
///
/// ```
/// let maze = giljabi_formats::parse_maze("hall.num", b"0 0 1 0 1 1\n1 0 1 0 1 0\n2 0 1 1 1 0\n")?;
/// assert_eq!(maze.to_string(), "o---o---o---o\n| S   G     |\no---o---o---o\n");
/// # Ok::<(), giljabi_formats::Error>(())
/// ```
///
/// # Errors
/// Fails if the maze is malformed or too large, if its outer wall has a gap, or if two cells disagree about the wall
/// between them.
pub fn parse_maze(name: &str, bytes: &[u8]) -> Result<Maze> {
    if listing::is_binary(bytes) {
        return listing::parse_binary(name, bytes);
    }
    let text = decode(bytes);
    let lines = Lines::new(name, &text);
    match text.trim_start().chars().next() {
        None => Err(Error::new(name, None, "the file is empty")),
        Some('0'..='9') => listing::parse_text(name, lines),
        Some(_) => drawing::parse(name, lines),
    }
}
