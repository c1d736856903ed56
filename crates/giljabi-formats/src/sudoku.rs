//! Files of Sudokus.

use std::path::Path;

use giljabi::backtrack::Sudoku;

use crate::lines::{Lines, decode};
use crate::read::read_input;
use crate::{Error, Result};

/// Reads a file of Sudokus, in the format that [`parse_sudokus`] describes. The path `-` means standard input.
///
/// # Errors
/// Fails if the file cannot be read or is larger than 1 GiB, or if [`parse_sudokus`] refuses it.
pub fn read_sudokus(path: impl AsRef<Path>) -> Result<Vec<(usize, Sudoku)>> {
    read_input(path.as_ref()).and_then(|(name, bytes)| parse_sudokus(&name, &bytes))
}

/// Parses the contents of a file of Sudokus. For each puzzle, it returns the number of its first line and the puzzle.
///
/// A puzzle is one line of 81 squares, or nine lines of nine squares. An empty square is `.` or `0`. The parser skips
/// spaces, commas and `|` between squares. It also skips ruled lines, comments that start with `#`, and titles such
/// as `Grid 01`.
///
/// # Errors
/// Fails if there is no puzzle, if a puzzle is malformed, or if its given digits already break the rules.
pub fn parse_sudokus(name: &str, bytes: &[u8]) -> Result<Vec<(usize, Sudoku)>> {
    let text = decode(bytes);
    let mut lines = Lines::new(name, &text);
    let (mut puzzles, mut digits, mut first_line) = (Vec::new(), Vec::new(), 0);
    let unfinished = |line, digits: &[u8]| {
        Error::new(name, Some(line), format!("the puzzle has only {} of its 9 rows", digits.len() / 9))
    };
    while let Some(line) = lines.next() {
        let row = squares(line).map_err(|cause| lines.error(cause))?;
        match row.len() {
            0 => continue,
            9 | 81 if digits.is_empty() => first_line = lines.number(),
            9 => {}
            81 => return Err(unfinished(first_line, &digits)),
            count => {
                return Err(lines.error(format!(
                    "a line has the 81 squares of a puzzle or the 9 of a row, not {count}; a blank is . or 0"
                )));
            }
        }
        digits.extend(row);
        if let Ok(grid) = <[u8; 81]>::try_from(&*digits) {
            let grid = Sudoku::new(grid).map_err(|cause| Error::new(name, Some(first_line), cause))?;
            puzzles.push((first_line, grid));
            digits.clear();
        }
    }
    if !digits.is_empty() {
        return Err(unfinished(first_line, &digits));
    }
    if puzzles.is_empty() { Err(Error::new(name, None, "there is no puzzle in it")) } else { Ok(puzzles) }
}

/// The digits of a line, with 0 for a blank.
fn squares(line: &str) -> Result<Vec<u8>, String> {
    let line = line.split_once('#').map_or(line, |(before, _)| before).trim();
    if line.starts_with("Grid") || line.chars().all(|letter| "-=+| ".contains(letter)) {
        return Ok(Vec::new());
    }
    let letters = line.chars().filter(|&letter| !letter.is_whitespace() && !",|".contains(letter));
    let digit = |letter| match letter {
        '.' => Ok(0),
        '0'..='9' => Ok(letter as u8 - b'0'),
        _ => Err(format!("unknown letter {letter:?}; a Sudoku has 1-9, and . or 0 for a blank")),
    };
    letters.map(digit).collect()
}
