//! Files of Sudokus.

use std::path::Path;

use giljabi::backtrack::Sudoku;

use crate::lines::{decode, is_error_value};
use crate::read::read_input;
use crate::{Error, Result};

const SEPARATORS: [char; 3] = [',', ';', '\t'];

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
/// as `Grid 01`. In a row of nine fields, as a spreadsheet saves it, an empty field is an empty square.
///
/// # Errors
/// Fails if there is no puzzle, if a puzzle is malformed, or if its given digits already break the rules.
pub fn parse_sudokus(name: &str, bytes: &[u8]) -> Result<Vec<(usize, Sudoku)>> {
    let text = decode(bytes);
    // A row of empty fields may be a row of a puzzle, or only the space between two.
    let has_empty_fields =
        |line| fields(line).is_some_and(|row| row.contains(&"") && !row.concat().is_empty());
    let as_rows =
        |error| if text.lines().any(has_empty_fields) { puzzles(name, &text, true) } else { Err(error) };
    puzzles(name, &text, false).or_else(as_rows)
}

fn puzzles(name: &str, text: &str, counts_empty_rows: bool) -> Result<Vec<(usize, Sudoku)>> {
    // Blanks at the end of a line are kept, since tabs there stand for empty squares.
    let lines = (1..).zip(text.lines());
    let (mut puzzles, mut digits, mut first_line) = (Vec::new(), Vec::new(), 0);
    let unfinished = |line, digits: &[u8]| {
        Error::new(name, Some(line), format!("the puzzle has only {} of its 9 rows", digits.len() / 9))
    };
    for (number, line) in lines {
        let refusal = |cause| Error::new(name, Some(number), cause);
        let row = squares(line).map_err(refusal)?;
        match row.len() {
            0 => continue,
            _ if !counts_empty_rows && fields(line).is_some_and(|row| row.concat().is_empty()) => continue,
            9 | 81 if digits.is_empty() => first_line = number,
            9 => {}
            81 => return Err(unfinished(first_line, &digits)),
            count => {
                return Err(refusal(format!(
                    "a line has the 81 squares of a puzzle or the 9 of a row, not {count}; a blank is . or 0"
                )));
            }
        }
        digits.extend(row);
        if let Ok(grid) = <[u8; 81]>::try_from(&*digits) {
            let grid = Sudoku::new(grid).map_err(|cause| Error::new(name, Some(first_line), cause))?;
            let is_padding = counts_empty_rows && digits.iter().all(|&digit| digit == 0);
            puzzles.extend((!is_padding).then_some((first_line, grid)));
            digits.clear();
        }
    }
    if !(digits.is_empty() || counts_empty_rows && digits.iter().all(|&digit| digit == 0)) {
        return Err(unfinished(first_line, &digits));
    }
    if puzzles.is_empty() { Err(Error::new(name, None, "there is no puzzle in it")) } else { Ok(puzzles) }
}

/// The squares of a row or a whole puzzle, if the line has them as a spreadsheet's fields.
fn fields(line: &str) -> Option<Vec<&str>> {
    let separator = SEPARATORS.into_iter().find(|&mark| line.contains(mark))?;
    // pandas writes 5 as 5.0 in a column that has empty fields.
    let square = |field| str::trim(field).trim_matches('"').trim_end_matches(".0");
    let mut fields: Vec<_> = line.split(separator).map(square).collect();
    let filled = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
    let count = if fields.len() >= 81 { 81 } else { 9 };
    let is_row = (filled..=fields.len()).contains(&count)
        && fields.iter().all(|field| field.len() <= 1 && *field != "#");
    fields.truncate(count);
    is_row.then_some(fields)
}

/// The digits of a line, with 0 for a blank.
fn squares(line: &str) -> Result<Vec<u8>, String> {
    // It would pass for a comment.
    if let Some(value) = line.split(SEPARATORS).map(str::trim).find(|field| is_error_value(field)) {
        return Err(format!("{value} is a spreadsheet's error, and not a square"));
    }
    let filled = fields(line)
        .map(|row| row.iter().map(|&field| if field.is_empty() { "." } else { field }).collect::<String>());
    let line = filled.as_deref().unwrap_or(line);
    let line = line.split_once('#').map_or(line, |(before, _)| before).trim();
    if line.starts_with("Grid") || line.chars().all(|letter| "-=+| ".contains(letter)) {
        return Ok(Vec::new());
    }
    let letters = line.chars().filter(|&letter| !letter.is_whitespace() && !",;|".contains(letter));
    let digit = |letter| match letter {
        '.' => Ok(0),
        '0'..='9' => Ok(letter as u8 - b'0'),
        _ => Err(format!("unknown letter {letter:?}; a Sudoku has 1-9, and . or 0 for a blank")),
    };
    letters.map(digit).collect()
}
