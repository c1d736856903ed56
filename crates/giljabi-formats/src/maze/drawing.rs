//! The contests' text format: lines of posts and lines of cells by turns, four characters a cell, north at the top.

use giljabi::Cell;
use giljabi::mouse::{Heading, Maze};

use crate::error::quote;
use crate::lines::Lines;
use crate::{Error, Result};

/// The characters from one post to the next.
const PITCH: usize = 4;

/// A maze, and the marks that have been found in its cells so far.
struct Draft {
    maze: Maze,
    start: Option<Cell>,
    goals: Vec<Cell>,
}

pub(super) fn parse(name: &str, mut lines: Lines<'_>) -> Result<Maze> {
    let mut rows = Vec::new();
    let top = lines.next().unwrap_or_default();
    let indent = &top[..top.len() - top.trim_start().len()];
    let length = top[indent.len()..].chars().count();
    if length % PITCH != 1 || length == 1 {
        return Err(lines.error(format!(
            "expected the top of a maze, such as `o---o---o`, or a cell as `X Y N E S W`, found {}",
            quote(top)
        )));
    }
    let width = u32::try_from(length / PITCH).unwrap_or(u32::MAX);
    let mut next = Some(top);
    while let Some(line) = next {
        rows.push((lines.number(), line.strip_prefix(indent).unwrap_or(line)));
        Maze::check_size(width, (rows.len() as u32 / 2).max(1)).map_err(|cause| lines.error(cause))?;
        next = lines.next();
    }

    let height = rows.len() / 2;
    if rows.len() % 2 == 0 || height == 0 {
        return Err(
            lines.error("a maze has lines of posts and of cells by turns, and ends with its south border")
        );
    }
    let whole = |cause| Error::new(name, None, cause);
    let maze = Maze::new(width, height as u32).map_err(whole)?;
    let mut draft = Draft { maze, start: None, goals: Vec::new() };
    for (row, &(number, line)) in rows.iter().enumerate() {
        let mut letters: Vec<char> = line.chars().take(length + 1).collect();
        let y = height as i32 - 1 - row as i32 / 2;
        let read = if letters.len() > length {
            Err(format!("the line is longer than the maze's top, which has {length} characters"))
        } else {
            // Trailing blanks are gone, and with them any gap in the border.
            letters.resize(length, ' ');
            if row % 2 == 0 { draft.read_posts(&letters, y) } else { draft.read_cells(&letters, y) }
        };
        read.map_err(|cause| Error::new(name, Some(number), cause))?;
    }
    let Draft { mut maze, start, goals } = draft;
    maze.set_start(start.unwrap_or_default()).map_err(whole)?;
    if !goals.is_empty() {
        maze.set_goals(goals).map_err(whole)?;
    }
    Ok(maze)
}

impl Draft {
    /// Reads the north sides of row `y`, which is -1 for the south border.
    fn read_posts(&mut self, letters: &[char], y: i32) -> Result<(), String> {
        for (x, side) in (0..).zip(letters[1..].chunks(PITCH)) {
            let side = &side[..PITCH - 1];
            if side.iter().any(|&letter| letter != side[0]) {
                let (column, found) = (x as usize * PITCH + 2, quote(&String::from_iter(side)));
                return Err(format!("expected `---` or three spaces from column {column}, found {found}"));
            }
            let (y, heading) = if y < 0 { (0, Heading::South) } else { (y, Heading::North) };
            self.set_wall(Cell::new(x, y), heading, side[0])?;
        }
        Ok(())
    }

    fn read_cells(&mut self, letters: &[char], y: i32) -> Result<(), String> {
        self.set_wall(Cell::new(0, y), Heading::West, letters[0])?;
        for (x, room) in (0..).zip(letters[1..].chunks(PITCH)) {
            let cell = Cell::new(x, y);
            self.mark(cell, &room[..PITCH - 1])?;
            self.set_wall(cell, Heading::East, room[PITCH - 1])?;
        }
        Ok(())
    }

    fn set_wall(&mut self, cell: Cell, side: Heading, letter: char) -> Result<(), String> {
        self.maze.set_wall(cell, side, !letter.is_whitespace()).map_err(|cause| cause.to_string())
    }

    /// Reads an `S` or a `G`. Like mms, it ignores anything else in a cell, such as a distance or a mouse's tracks.
    fn mark(&mut self, cell: Cell, inside: &[char]) -> Result<(), String> {
        if inside.contains(&'|') {
            return Err(format!(
                "cell {cell} holds '|'; a cell is three characters wide, and may hold S or G"
            ));
        }
        let letters = String::from_iter(inside.iter().filter(|letter| letter.is_alphabetic())).to_uppercase();
        if letters.contains(|letter| !matches!(letter, 'S' | 'G')) {
            return Ok(());
        }
        self.goals.extend(letters.contains('G').then_some(cell));
        match letters.contains('S').then(|| self.start.replace(cell)) {
            Some(Some(first)) => Err(format!("cell {cell} is a second start, after {first}")),
            _ => Ok(()),
        }
    }
}
