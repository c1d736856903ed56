//! Micromouse mazes, told apart by their contents, since `.maz` names two formats and `.map` and `.txt` many.

mod drawing;
mod listing;

use std::path::Path;

use giljabi::mouse::Maze;

use crate::lines::{Lines, decode};
use crate::read::read_input;
use crate::{Error, Result};

/// Reads a micromouse maze; see [`parse_maze`]. The path `-` means standard input.
///
/// # Errors
/// If the file cannot be read or is larger than 1 GiB, and as for [`parse_maze`].
pub fn read_maze(path: impl AsRef<Path>) -> Result<Maze> {
    read_input(path.as_ref()).and_then(|(name, bytes)| parse_maze(&name, &bytes))
}

/// Parses a micromouse maze: a drawing in the contests' text format, a `.num` list of cells, or a binary `.maz`.
/// `name` is for messages. Unless a drawing marks them, the start is (0, 0) and the goals are the centre.
///
/// ```
/// let maze = giljabi_formats::parse_maze("hall.num", b"0 0 1 0 1 1\n1 0 1 0 1 0\n2 0 1 1 1 0\n")?;
/// assert_eq!(maze.to_string(), "o---o---o---o\n| S   G     |\no---o---o---o\n");
/// # Ok::<(), giljabi_formats::Error>(())
/// ```
///
/// # Errors
/// If it is malformed or too large, its border is open, or two cells disagree about the wall between them.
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
