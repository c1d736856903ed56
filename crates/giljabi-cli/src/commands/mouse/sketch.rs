//! A maze and a mouse's tracks, for the terminal.

use std::collections::BTreeSet;

use anstyle::{AnsiColor, Style};
use giljabi::Cell;
use giljabi::mouse::Maze;

use crate::output::screen;

pub(super) struct Tracks {
    pub(super) visited: BTreeSet<Cell>,
    pub(super) run: Vec<Cell>,
}

impl Tracks {
    pub(super) fn new(start: Cell) -> Self {
        Self { visited: [start].into(), run: vec![start] }
    }
}

/// The maze in its text format with the tracks in its cells, and a blank line. Where four characters a cell do not
/// fit it takes two, and where those do not it is left out.
pub(super) fn draw(maze: &Maze, tracks: &Tracks) -> String {
    let (columns, rows) = screen();
    let fits = |pitch: u32| pitch * maze.width() < columns.into() && maze.height() <= rows.into();
    let Some(pitch) = [4, 2].into_iter().find(|&pitch| fits(pitch)) else {
        return format!("({}x{} cells are too many to draw)\n\n", maze.width(), maze.height());
    };
    let mut lines: Vec<Vec<char>> = maze.to_string().lines().map(|line| line.chars().collect()).collect();
    for (cells, mark) in
        [(tracks.run.iter().collect::<Vec<_>>(), '*'), (tracks.visited.iter().collect(), '.')]
    {
        for cell in cells {
            let centre =
                &mut lines[2 * (maze.height() - cell.y as u32) as usize - 1][4 * cell.x as usize + 2];
            if *centre == ' ' {
                *centre = mark;
            }
        }
    }
    let paint = |line: &Vec<char>| {
        line.iter().step_by(4 / pitch as usize).map(|&letter| paint(letter)).collect::<String>()
    };
    lines.iter().map(|line| paint(line) + "\n").collect::<String>() + "\n"
}

/// In the colours that paths on maps have.
fn paint(letter: char) -> String {
    let badge = |colour: AnsiColor| colour.on_default().bold().invert();
    let style = match letter {
        'S' => badge(AnsiColor::Green),
        'G' => badge(AnsiColor::Magenta),
        '*' => badge(AnsiColor::Cyan),
        '.' => AnsiColor::Blue.on_default(),
        _ => Style::new(),
    };
    format!("{style}{letter}{style:#}")
}
