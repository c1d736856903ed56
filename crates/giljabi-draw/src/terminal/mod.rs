//! Drawing with characters. The text is ASCII and the same with colour as without, so it can be pasted anywhere.

mod view;

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};
use giljabi::{Map, Rect, Terrain};

use crate::scene::{Mark, Scene};
use view::View;

/// Draws scenes as text: `#` wall, `.` open, a digit for other terrain (`+` above 9), `*` path, `S` and `G`.
///
/// A map that is too large is cropped to the marks, and shrunk if they still do not fit; `:` is then a block
/// that is partly wall, and a last line says what is shown.
#[derive(Clone, Copy, Debug)]
pub struct Terminal {
    screen: [u32; 2],
    colour: bool,
}

impl Terminal {
    /// Draws within this many columns and rows (at least one of each), without colour.
    pub fn new(columns: u16, rows: u16) -> Self {
        Self { screen: [columns, rows].map(|length| length.max(1).into()), colour: false }
    }

    /// Whether to write ANSI colour codes.
    #[must_use]
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// The picture, with a newline after each line.
    pub fn draw(&self, scene: &Scene<'_>) -> String {
        let view = View::fit(scene, self.screen);
        let mut text = String::new();
        for line in lay_out(scene, &view) {
            for run in line.chunk_by(|a, b| a == b) {
                let (letter, style) = run[0].appearance();
                let style = if self.colour { style } else { Style::new() };
                text += &format!("{style}{}{style:#}", letter.to_string().repeat(run.len()));
            }
            text.push('\n');
        }
        text + &caption(scene.map, &view)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Glyph {
    Blank,
    Terrain(Terrain),
    PartlyWall,
    Mark(Mark),
}

impl Glyph {
    /// Only the terminal's own sixteen colours, which its theme keeps readable on light and dark.
    fn appearance(self) -> (char, Style) {
        let grey = AnsiColor::BrightBlack;
        match self {
            Self::Blank => (' ', Style::new()),
            Self::Terrain(Terrain::WALL) => ('#', grey.on(grey)),
            Self::Terrain(Terrain::OPEN) => ('.', Style::new().dimmed()),
            Self::Terrain(terrain) => {
                (char::from_digit(terrain.id().into(), 10).unwrap_or('+'), AnsiColor::Yellow.on_default())
            }
            Self::PartlyWall => (':', Style::new().dimmed()),
            Self::Mark(Mark::Path) => ('*', AnsiColor::Cyan.on_default().bold().invert()),
            Self::Mark(Mark::Start) => ('S', AnsiColor::Green.on_default().bold().invert()),
            Self::Mark(Mark::Goal) => ('G', AnsiColor::Magenta.on_default().bold().invert()),
        }
    }
}

fn lay_out(scene: &Scene<'_>, view: &View) -> Vec<Vec<Glyph>> {
    let mut marks = BTreeMap::new();
    for (cell, mark) in scene.marks() {
        let shown = marks.entry(view.position(cell)).or_insert(mark);
        *shown = mark.max(*shown);
    }
    let mut lines: Vec<Vec<Glyph>> = Vec::new();
    let [columns, rows] = view.blocks();
    for block in (0..rows).flat_map(|row| (0..columns).map(move |column| view.cells([column, row]))) {
        let position @ [column, line] = view.position(block.corner());
        if lines.len() <= line {
            lines.resize(line + 1, Vec::new());
        }
        lines[line].resize(column, Glyph::Blank);
        lines[line]
            .push(marks.get(&position).map_or_else(|| ground(scene.map, block), |&mark| Glyph::Mark(mark)));
    }
    lines
}

/// What a block of cells mostly is. A large block is sampled, so that drawing takes the same time on any map.
fn ground(map: &Map, block: Rect) -> Glyph {
    // An odd stride, or every sample of a maze could land on a wall.
    let offsets = |length: u32| (0..length as i32).step_by((length as usize / 8) | 1);
    let corner = block.corner();
    let mut samples: Vec<Terrain> = offsets(block.height())
        .flat_map(|y| offsets(block.width()).filter_map(move |x| map.terrain((corner.x + x, corner.y + y))))
        .collect();
    samples.sort_by_key(|terrain| terrain.id());
    let walls = samples.partition_point(|&terrain| terrain == Terrain::WALL);
    match 4 * walls / samples.len() {
        0 => Glyph::Terrain(samples[walls.midpoint(samples.len())]),
        1 | 2 => Glyph::PartlyWall,
        _ => Glyph::Terrain(Terrain::WALL),
    }
}

fn caption(map: &Map, view: &View) -> String {
    let window = view.window;
    let part = format!("the {}x{} cells from {}", window.width(), window.height(), window.corner());
    let [across, down] = view.block;
    match (window == map.bounds(), view.block == [1, 1]) {
        (true, true) => String::new(),
        (true, false) => format!("(the whole map, {across}x{down} cells a character)\n"),
        (false, true) => format!("({part})\n"),
        (false, false) => format!("({part}, {across}x{down} a character)\n"),
    }
}
