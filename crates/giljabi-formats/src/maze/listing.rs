//! The formats that list each cell's four walls: `.num` text, and binary `.maz`.

use giljabi::Cell;
use giljabi::mouse::{Heading, Maze};

use crate::error::quote;
use crate::lines::Lines;
use crate::{Error, Result};

/// What a file says of one cell.
#[derive(Clone, Copy)]
struct Entry {
    cell: Cell,
    /// North 1, east 2, south 4, west 8.
    walls: u8,
    line: Option<usize>,
}

impl Entry {
    fn has_wall(self, side: Heading) -> bool {
        self.walls >> side as u8 & 1 == 1
    }
}

/// The sides of the classic maze and of the half-size one.
const BINARY_SIDES: [usize; 2] = [16, 32];

pub(super) fn is_binary(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte < 16) && !bytes.trim_ascii().is_empty()
}

/// A byte a cell, column by column from the south-west.
pub(super) fn parse_binary(name: &str, bytes: &[u8]) -> Result<Maze> {
    let side = BINARY_SIDES.into_iter().find(|side| side * side == bytes.len()).ok_or_else(|| {
        Error::new(name, None, format!("a binary maze has 256 or 1024 bytes, and this has {}", bytes.len()))
    })?;
    let cell = |index: usize| Cell::new((index / side) as i32, (index % side) as i32);
    let entries =
        bytes.iter().enumerate().map(|(index, &walls)| Entry { cell: cell(index), walls, line: None });
    assemble(name, &entries.collect::<Vec<_>>())
}

/// A line a cell, in any order.
pub(super) fn parse_text(name: &str, mut lines: Lines<'_>) -> Result<Maze> {
    let (mut entries, mut size) = (Vec::new(), (0, 0));
    while let Some(line) = lines.next() {
        let [x, y, ref sides @ ..] = *line.split_whitespace().take(7).collect::<Vec<_>>() else {
            return Err(wrong_fields(&lines, line));
        };
        if sides.len() != 4 || sides.iter().any(|&side| side != "0" && side != "1") {
            return Err(wrong_fields(&lines, line));
        }
        let (x, y): (u32, u32) = (lines.whole_number("X", x)?, lines.whole_number("Y", y)?);
        size = (size.0.max(x.saturating_add(1)), size.1.max(y.saturating_add(1)));
        Maze::check_size(size.0, size.1).map_err(|cause| lines.error(cause))?;
        let walls = sides.iter().rfold(0, |walls, &side| walls << 1 | u8::from(side == "1"));
        entries.push(Entry { cell: Cell::new(x as i32, y as i32), walls, line: Some(lines.number()) });
        if entries.len() > (size.0 * size.1) as usize {
            // A cell is listed twice, which `assemble` reports.
            break;
        }
    }
    assemble(name, &entries)
}

fn wrong_fields(lines: &Lines<'_>, line: &str) -> Error {
    lines.error(format!("expected `X Y N E S W`, with 1 for a wall and 0 for none, found {}", quote(line)))
}

fn assemble(name: &str, entries: &[Entry]) -> Result<Maze> {
    let length = |of: fn(Cell) -> i32| entries.iter().map(|entry| of(entry.cell) + 1).max().unwrap_or(0);
    let (width, height) = (length(|cell| cell.x), length(|cell| cell.y));
    let mut maze = Maze::new(width as u32, height as u32).map_err(|cause| Error::new(name, None, cause))?;
    let slot = |cell: Cell| (cell.y * width + cell.x) as usize;

    let mut listed: Vec<Option<Entry>> = vec![None; (width * height) as usize];
    for &entry in entries {
        if let Some(first) = listed[slot(entry.cell)].replace(entry) {
            let cause = format!("cell {} is listed again{}", entry.cell, on_line(", after", first));
            return Err(Error::new(name, entry.line, cause));
        }
    }
    if let Some(cell) = maze.cells().find(|&cell| listed[slot(cell)].is_none()) {
        return Err(Error::new(
            name,
            None,
            format!("cell {cell} of the {width}x{height} maze is not listed"),
        ));
    }

    for &entry in entries {
        for &side in Heading::ALL {
            let (cell, beyond, is_wall) = (entry.cell, side.next_to(entry.cell), entry.has_wall(side));
            maze.set_wall(cell, side, is_wall).map_err(|cause| Error::new(name, entry.line, cause))?;
            let is_inner = (0..width).contains(&beyond.x) && (0..height).contains(&beyond.y);
            if is_wall
                && is_inner
                && let Some(other) = listed[slot(beyond)].filter(|other| !other.has_wall(side.back()))
            {
                let cause = format!(
                    "two cells disagree about a wall: {cell} has one on its {side} side, but {beyond}{} has none on its {}",
                    on_line(" on", other),
                    side.back()
                );
                return Err(Error::new(name, entry.line, cause));
            }
        }
    }
    Ok(maze)
}

fn on_line(words: &str, entry: Entry) -> String {
    entry.line.map(|line| format!("{words} line {line}")).unwrap_or_default()
}
