//! Drawing with characters. The text is ASCII and the same with colour as without, so it can be pasted anywhere.

mod bands;
mod glyph;
mod view;

use std::collections::BTreeMap;
use std::iter::once;

use anstyle::Style;
use giljabi::{Map, Rect, Terrain};

use crate::scene::{Mark, Scene};
use bands::Bands;
use glyph::Glyph;
use view::View;

/// Draws scenes as text.
///
/// A wall is `#` and an open cell is `.`. Other terrain is a digit, or `+` above 9. The path is `*`, the start is `S`
/// and a goal is `G`. A cell to pass is `V`, a cell to avoid is `X`, and an explored cell is `o`.
///
/// In a scene with costs, each digit stands for a band of costs, and a line below the map explains the bands. Other
/// terrain is then drawn as `~`.
///
/// If the map is too large, it is cropped to the marked cells. If those still do not fit, the map is shrunk, so that
/// one character stands for a block of cells. A block that is partly wall is `:`. A line below the map says which
/// part is shown.
#[derive(Clone, Copy, Debug)]
pub struct Terminal {
    screen: [u32; 2],
    colour: bool,
}

impl Terminal {
    /// Creates a terminal that draws within this many columns and rows, without colour. A size of 0 counts as 1.
    pub fn new(columns: u16, rows: u16) -> Self {
        Self { screen: [columns, rows].map(|length| length.max(1).into()), colour: false }
    }

    /// Sets whether the text contains ANSI colour codes.
    #[must_use]
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Draws the scene, and returns the text. Each line ends with a newline.
    pub fn draw(&self, scene: &Scene<'_>) -> String {
        let view = View::fit(scene.map, scene.marks().map(|(cell, _)| cell), self.screen);
        let bands = Bands::of(scene.marks());
        let lines = lay_out(scene, &view, bands);
        lines.iter().map(|line| self.paint(line) + "\n").collect::<String>()
            + &captions(scene.map, &view, bands)
    }

    /// Draws several scenes of one map, each with a title. All of them show the same part of the map. Each row holds
    /// as many scenes as fit, and each scene may be as tall as the screen.
    pub fn draw_panels(&self, panels: &[(&str, Scene<'_>)]) -> String {
        const GAP: usize = 3;
        let Some((_, first)) = panels.first() else { return String::new() };
        let marks = || panels.iter().flat_map(|(_, scene)| scene.marks());
        let cells = marks().map(|(cell, _)| cell).filter(|&cell| first.map.bounds().contains(cell));
        let (view, bands) = (View::fit(first.map, cells, self.screen), Bands::of(marks()));
        let pictures: Vec<Vec<Vec<Glyph>>> = panels
            .iter()
            .map(|(title, scene)| {
                let title = title.chars().map(Glyph::Title).collect();
                once(title).chain(lay_out(scene, &view, bands)).collect()
            })
            .collect();
        let pitch = pictures.iter().flatten().map(Vec::len).max().unwrap_or(0) + GAP;
        let shelves = pictures.chunks(((self.screen[0] as usize + GAP) / pitch).max(1)).map(|shelf| {
            let mut lines = vec![Vec::new(); shelf[0].len()];
            for (place, picture) in shelf.iter().enumerate() {
                for (line, part) in lines.iter_mut().zip(picture) {
                    line.resize(place * pitch, Glyph::Blank);
                    line.extend(part);
                }
            }
            lines.iter().map(|line| self.paint(line) + "\n").collect::<String>()
        });
        shelves.collect::<Vec<_>>().join("\n") + &captions(first.map, &view, bands)
    }

    fn paint(&self, line: &[Glyph]) -> String {
        let looks: Vec<_> = line.iter().map(|glyph| glyph.appearance()).collect();
        let runs = looks.chunk_by(|a, b| a.1 == b.1).map(|run| {
            let style = if self.colour { run[0].1 } else { Style::new() };
            format!("{style}{}{style:#}", run.iter().map(|look| look.0).collect::<String>())
        });
        runs.collect()
    }
}

fn lay_out(scene: &Scene<'_>, view: &View, bands: Option<Bands>) -> Vec<Vec<Glyph>> {
    let mut marks = BTreeMap::new();
    for (cell, mark) in scene.marks().filter(|&(cell, _)| view.window.contains(cell)) {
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
        lines[line].push(match (marks.get(&position), ground(scene.map, block), bands) {
            // Shading every block that has one such cell would hide the shape of a shrunk map.
            (Some(Mark::Explored | Mark::Cost(_)), wall @ Glyph::Terrain(Terrain::WALL), _)
                if view.block != [1, 1] =>
            {
                wall
            }
            (Some(&Mark::Cost(cost)), _, Some(bands)) => Glyph::Band(bands.number(cost)),
            (Some(&mark), ..) => Glyph::Mark(mark),
            (None, Glyph::Terrain(terrain), Some(_)) if terrain.id() > Terrain::OPEN.id() => Glyph::Rough,
            (None, ground, _) => ground,
        });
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

fn captions(map: &Map, view: &View, bands: Option<Bands>) -> String {
    let window = view.window;
    let part = format!("the {}x{} cells from {}", window.width(), window.height(), window.corner());
    let [across, down] = view.block;
    let extent = match (window == map.bounds(), view.block == [1, 1]) {
        (true, true) => None,
        (true, false) => Some(format!("the whole map, {across}x{down} cells a character")),
        (false, true) => Some(part),
        (false, false) => Some(format!("{part}, {across}x{down} a character")),
    };
    let unshifted = (view.block == [1, 1] && view.stagger != map.layout().stagger())
        .then(|| "no room to show the shifts of half a cell".to_owned());
    let captions = [extent, unshifted, bands.map(Bands::legend)];
    captions.into_iter().flatten().map(|caption| format!("({caption})\n")).collect()
}
