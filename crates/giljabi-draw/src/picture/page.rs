//! Where the title, the panels and the legend go.

use giljabi::Map;

use super::bands::Bands;
use super::content::Picture;
use super::fixtures::EDGE_SCALE;
use super::floor::Floor;
use super::grid::{Grid, HEADING, HEADING_HEIGHT, MARGIN, NOTE};
use super::legend::Legend;
use super::palette::{FAINT_INK, INK};
use super::panel::{self, Stage};
use super::viewport::Viewport;
use crate::canvas::{Canvas, Lettering, text_width};
use crate::scene::{Mark, floors_to_show, share_of_floors};

const TITLE: Lettering = Lettering::new(17.0, INK).bold();
const TITLE_HEIGHT: f32 = 26.0;
const CAPTION: Lettering = Lettering::new(13.0, FAINT_INK);
const CAPTION_HEIGHT: f32 = 19.0;

/// The layout of a picture, which serves for every frame of its animation.
pub(crate) struct Page {
    /// None if there are no panels.
    stage: Option<Stage>,
    grid: Grid,
    legend: Legend,
    /// What is said of a cropped or shrunk map.
    extent: String,
    /// Inside the margins.
    width: f32,
    caption_lines: usize,
}

impl Page {
    pub(crate) fn of(picture: &Picture<'_>, is_animated: bool) -> Self {
        const LEAST_WIDTH: f32 = 440.0;
        let (mut grid, mut legend, mut extent) = (Grid::default(), Legend::new(is_animated), String::new());
        let stage = picture.panels.first().map(|first| {
            let map = first.scene.map;
            let window;
            let floors = floors_to_show(map, picture.panels.iter().map(|panel| &panel.scene));
            (grid, window) = Grid::choose(picture, &floors, map);
            let view = Viewport::new(map, window, grid.scale);
            let marks = picture.panels.iter().flat_map(|panel| panel.scene.marks());
            let costs =
                marks.filter_map(|(_, mark)| if let Mark::Cost(cost) = mark { Some(cost) } else { None });
            let bands = costs.max().map(|most| Bands::up_to(most.to_f64()));
            extent = describe_extent(map, &view, floors.len());
            let floors =
                floors.iter().map(|&floor| Floor::of(map, floor, &view, first.scene.layers.is_chequered));
            let stage = Stage { floors: floors.collect(), view, bands };
            // The legend is whatever drawing turns out to use.
            for panel in &picture.panels {
                for floor in &stage.floors {
                    panel::draw(&mut Canvas::new([1, 1], ""), &stage, &panel.scene, floor, &mut legend);
                }
            }
            if !first.scene.layers.has_areas {
                panel::explain_ground(&stage.floors, &mut legend);
            }
            if picture.panels.iter().any(|panel| stage.is_textbook(&panel.scene)) {
                legend.add_textbook();
            }
            stage
        });
        let least = picture.width.map_or(LEAST_WIDTH, |width| LEAST_WIDTH.min(width as f32 - 2.0 * MARGIN));
        let mut page =
            Self { stage, grid, legend, extent, width: grid.size()[0].max(least), caption_lines: 0 };
        page.caption_lines = page.caption(picture).len().min(8);
        page
    }

    /// The caption in lines.
    fn caption(&self, picture: &Picture<'_>) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in picture.caption.split_whitespace().chain(self.extent.split_whitespace()) {
            match lines.last_mut() {
                Some(line) if text_width(&format!("{line} {word}"), CAPTION.size) <= self.width => {
                    *line += &format!(" {word}");
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines
    }

    /// Where the panels and the legend start.
    fn tops(&self) -> [f32; 2] {
        let panels = MARGIN - 4.0 + TITLE_HEIGHT + self.caption_lines as f32 * CAPTION_HEIGHT + 10.0;
        [panels, panels + self.grid.size()[1] + 10.0]
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        [self.width + 2.0 * MARGIN, self.tops()[1] + self.legend.height(self.width) + 10.0]
            .map(|length| length as u32)
    }

    pub(crate) fn draw(&self, picture: &Picture<'_>) -> Canvas {
        let (mut canvas, [panels_top, legend_top]) = (Canvas::new(self.size(), &picture.title), self.tops());
        canvas.move_to([MARGIN, MARGIN - 4.0]);
        canvas.text(&fitted(&picture.title, TITLE, self.width), [0.0, TITLE_HEIGHT / 2.0], TITLE);
        for (place, line) in self.caption(picture).iter().take(self.caption_lines).enumerate() {
            let y = TITLE_HEIGHT + (place as f32 + 0.5) * CAPTION_HEIGHT;
            canvas.text(&fitted(line, CAPTION, self.width), [0.0, y], CAPTION);
        }
        self.stage.iter().for_each(|stage| self.draw_panels(&mut canvas, stage, picture, panels_top));
        canvas.move_to([MARGIN, legend_top]);
        self.legend.draw(&mut canvas, self.width);
        canvas
    }

    fn draw_panels(&self, canvas: &mut Canvas, stage: &Stage, picture: &Picture<'_>, panels_top: f32) {
        let (grid, left) = (self.grid, MARGIN + ((self.width - self.grid.size()[0]) / 2.0).floor());
        let numbers: Vec<_> = stage.floors.iter().map(|floor| floor.number).collect();
        let slots = picture.slots(&numbers).zip(stage.floors.iter().cycle());
        for (place, (panel, floor)) in slots.enumerate().take(grid.count) {
            let ([x, y], width) = (grid.place(place), grid.slot[0]);
            canvas.move_to([left + x, panels_top + y]);
            canvas.text(&fitted(&panel.heading, HEADING, width), [0.0, 9.0], HEADING);
            let note = fitted(panel.note, NOTE, width);
            if grid.heading > HEADING_HEIGHT {
                canvas.text(&note, [0.0, 26.0], NOTE);
            } else {
                canvas.text(&note, [text_width(&panel.heading, HEADING.size) + 10.0, 9.0], NOTE);
            }
            canvas.move_to([left + x, panels_top + y + grid.heading]);
            panel::draw(canvas, stage, panel.scene, floor, &mut Legend::default());
        }
    }
}

fn describe_extent(map: &Map, view: &Viewport, floors: usize) -> String {
    let (window, block) = (view.window, view.block);
    let part = format!("the {}×{} cells from {}", window.width(), window.height(), window.corner());
    let cells = match (window == map.bounds(), block) {
        (true, 1) => String::new(),
        (true, _) => format!("Shown in blocks of {block}×{block} cells."),
        (false, 1) => format!("Shown: {part}."),
        (false, _) => format!("Shown: {part}, in blocks of {block}×{block}."),
    };
    let floors =
        share_of_floors(map, floors).map(|share| format!("The picture has {share}.")).unwrap_or_default();
    let hides_edges = view.scale < EDGE_SCALE && map.edges().next().is_some();
    format!("{cells} {floors} {}", if hides_edges { "The cells are too small to show edges." } else { "" })
}

/// Text with its middle left out if it is too long, for the end of a file's name matters as much as the start.
fn fitted(text: &str, lettering: Lettering, width: f32) -> String {
    let (room, letters) = ((width / text_width("m", lettering.size) + 0.01) as usize, text.chars().count());
    if letters <= room {
        return text.to_owned();
    }
    let (head, tail) = (text.chars().take(room / 2), text.chars().skip(letters - room.saturating_sub(1) / 2));
    head.chain(['…']).chain(tail).collect()
}
