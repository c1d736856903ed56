//! Drawing with characters. The text is ASCII and the same with colour as without, so it can be pasted anywhere.

mod bands;
mod edges;
mod glyph;
mod view;

use std::collections::BTreeMap;

use anstyle::Style;
use giljabi::{Map, Place, Rect, Terrain};

use crate::scene::{self, Mark, Scene};
use bands::Bands;
use glyph::Glyph;
use view::{GAP, View};

/// Draws scenes as text.
///
/// A wall is `#` and an open cell is `.`. Other terrain is a digit, or `+` above 9. The path is `*`, the start is `S`
/// and a goal is `G`. A cell to pass is `V`, a cell to avoid is `X`, and an explored cell is `o`. The end of a turn
/// is `T`, and a cell that ends a move is `!`.
///
/// Floors are drawn side by side, with stairs as `>`, `<` and `=`. If the map has edges and there is room, the cells
/// stand apart, with a letter for each edge between them. Lines below the map explain those letters.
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
        self.draw_all(&[(None, scene)])
    }

    /// Draws several scenes of one map, each with a title. All of them show the same part of the map. Each row holds
    /// as many scenes as fit, and each scene may be as tall as the screen.
    pub fn draw_panels(&self, panels: &[(&str, Scene<'_>)]) -> String {
        self.draw_all(&panels.iter().map(|(title, scene)| (Some(*title), scene)).collect::<Vec<_>>())
    }

    fn draw_all(&self, panels: &[(Option<&str>, &Scene<'_>)]) -> String {
        let Some(map) = panels.first().map(|(_, scene)| scene.map) else { return String::new() };
        let floors = scene::floors_to_show(map, panels.iter().map(|&(_, scene)| scene));
        let marks = || panels.iter().flat_map(|(_, scene)| scene.marks());
        let cells = marks().map(|(place, _)| place.cell).filter(|&cell| map.bounds().contains(cell));
        let (view, bands) = (View::choose(map, cells, floors.len(), self.screen), Bands::of(marks()));
        let mut pictures: Vec<Vec<Vec<Glyph>>> = Vec::new();
        for (&(title, scene), &floor) in
            panels.iter().flat_map(|panel| floors.iter().map(move |floor| (panel, floor)))
        {
            let title = title.or((map.floors() > 1).then_some(""));
            let heading = title
                .map(|title| scene::floor_heading(map, title, floor).chars().map(Glyph::Title).collect());
            pictures.push(heading.into_iter().chain(lay_out(scene, floor, &view, bands)).collect());
        }
        let pitch = pictures.iter().flatten().map(Vec::len).max().unwrap_or(0) + GAP;
        let room = ((self.screen[0] as usize + GAP) / pitch).max(1);
        // The floors of one scene stay in one row, if they fit.
        let abreast = if room >= floors.len() { room - room % floors.len() } else { room };
        let shelves = pictures.chunks(abreast).map(|shelf| {
            let mut lines = vec![Vec::new(); shelf[0].len()];
            for (place, picture) in shelf.iter().enumerate() {
                for (line, part) in lines.iter_mut().zip(picture) {
                    line.resize(place * pitch, Glyph::Blank);
                    line.extend(part);
                }
            }
            lines.iter().map(|line| self.paint(line) + "\n").collect::<String>()
        });
        shelves.collect::<Vec<_>>().join("\n") + &captions(map, &view, floors.len(), bands)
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

fn lay_out(scene: &Scene<'_>, floor: u16, view: &View, bands: Option<Bands>) -> Vec<Vec<Glyph>> {
    let mut marks = BTreeMap::new();
    for (cell, mark) in scene.marks_on(floor).filter(|&(cell, _)| view.window.contains(cell)) {
        let shown = marks.entry(view.position(cell)).or_insert(mark);
        *shown = mark.max(*shown);
    }
    let is_shown = |place: &Place| place.floor == floor && view.window.contains(place.cell);
    let stairs = scene::stairs(scene.map).into_iter().filter(|(place, _)| is_shown(place));
    let stairs: BTreeMap<_, _> = stairs.map(|(place, stairs)| (view.position(place.cell), stairs)).collect();
    let mut lines: Vec<Vec<Glyph>> = Vec::new();
    let [columns, rows] = view.blocks();
    for block in (0..rows).flat_map(|row| (0..columns).map(move |column| view.cells([column, row]))) {
        let position @ [column, line] = view.position(block.corner());
        if lines.len() <= line {
            lines.resize(line + 1, Vec::new());
        }
        lines[line].resize(column, Glyph::Blank);
        let mark = marks.get(&position);
        // Other marks say more than stairs do. On a shrunk map, so do the ground and the path.
        let has_room =
            view.block == [1, 1] && matches!(mark, None | Some(Mark::Explored | Mark::Cost(_) | Mark::Path));
        if let Some(&stairs) = stairs.get(&position).filter(|_| has_room) {
            lines[line].push(Glyph::Stairs { stairs, is_on_path: mark == Some(&Mark::Path) });
            continue;
        }
        lines[line].push(match (mark, ground(scene.map, block.on_floor(floor)), bands) {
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
    if view.is_spread {
        edges::insert(&mut lines, view, &scene::edges_within(scene.map, view.window.on_floor(floor)));
    }
    lines
}

/// What a block of cells mostly is. A large block is sampled, so that drawing takes the same time on any map.
fn ground(map: &Map, block: Rect) -> Glyph {
    // An odd stride, or every sample of a maze could land on a wall.
    let offsets = |length: u32| (0..length as i32).step_by((length as usize / 8) | 1);
    let corner = block.corner();
    let terrain = move |x, y| map.terrain(Place::new((corner.x + x, corner.y + y), block.floor()));
    let mut samples: Vec<Terrain> = offsets(block.height())
        .flat_map(|y| offsets(block.width()).filter_map(move |x| terrain(x, y)))
        .collect();
    samples.sort_by_key(|terrain| terrain.id());
    let walls = samples.partition_point(|&terrain| terrain == Terrain::WALL);
    match 4 * walls / samples.len() {
        0 => Glyph::Terrain(samples[walls.midpoint(samples.len())]),
        1 | 2 => Glyph::PartlyWall,
        _ => Glyph::Terrain(Terrain::WALL),
    }
}

fn captions(map: &Map, view: &View, floors: usize, bands: Option<Bands>) -> String {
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
    let edges = match map.edges().next() {
        None => &[][..],
        Some(_) if view.is_spread => &edges::LEGEND,
        Some(_) => &["no room to show the edges between cells"],
    };
    let captions = [scene::share_of_floors(map, floors), extent, unshifted, bands.map(Bands::legend)];
    captions
        .into_iter()
        .flatten()
        .chain(edges.iter().map(|&line| line.to_owned()))
        .map(|caption| format!("({caption})\n"))
        .collect()
}
