//! One scene, from the ground up.

use giljabi::{Cell, ClassId, Layout, Place};

use super::bands::{Bands, brief};
use super::floor::Floor;
use super::ground::Ground;
use super::legend::{Key, Legend};
use super::palette::{self, CLOSED, EARTH, FLOOR, INK, OPEN, PATH_CELL, WALL};
use super::search::Moment;
use super::viewport::Viewport;
use super::{areas, figures, fixtures, notes, search};
use crate::canvas::{Align, Canvas, Lettering, Pen, Pixel};
use crate::scene::{Cells, Mark, Piece, Scene, Stroke, space};

/// The scales from which a cell holds a number, and a number beside an arrow.
const LABEL_SCALE: f32 = 22.0;
const NUMBER_SCALE: f32 = 36.0;

/// What the panels of a picture, and the frames of an animation, have in common.
pub(super) struct Stage {
    pub(super) view: Viewport,
    pub(super) floors: Vec<Floor>,
    pub(super) bands: Option<Bands>,
}

impl Stage {
    pub(super) fn is_textbook(&self, scene: &Scene<'_>) -> bool {
        let by_cells = scene.layers.search.is_some_and(|(trace, _)| trace.has_cells());
        by_cells && self.view.scale >= search::textbook_scale(scene.map)
    }
}

/// Draws one floor of a scene, and adds what it used to the legend.
pub(super) fn draw(
    canvas: &mut Canvas,
    stage: &Stage,
    scene: &Scene<'_>,
    floor: &Floor,
    legend: &mut Legend,
) {
    let (view, is_textbook) = (&stage.view, stage.is_textbook(scene));
    let mut painter = Painter { canvas, stage, view, scene, floor, legend, is_textbook };
    let mut ground = floor.bare.clone();
    let mut tags = if scene.layers.has_areas {
        areas::paint(scene.map, floor.number, view, &mut ground, painter.legend)
    } else {
        Vec::new()
    };
    painter.paint_cells(&mut ground);
    painter.draw_cells(&ground);
    floor.draw_edges(painter.canvas, view, painter.legend);
    painter.draw_leaps();
    painter.draw_lines(|stroke| stroke != Stroke::Missile);
    painter.draw_flow();
    floor.draw_stairs(painter.canvas, view, painter.legend);
    painter.draw_numbers();
    painter.draw_pieces(|piece| piece != Piece::Walker);
    painter.draw_lines(|stroke| stroke == Stroke::Missile);
    painter.draw_turn_ends();
    painter.draw_marks();
    painter.draw_pieces(|piece| piece == Piece::Walker);
    tags.extend(painter.floor_changes());
    notes::tags(canvas, &tags, view.size);
    let reach = f32::from(space::unit_size(scene.map, ClassId::DEFAULT)) * view.scale * 0.7 + 8.0;
    for (_, point, words) in scene.layers.callouts.iter().filter(|callout| callout.0 == floor.number) {
        notes::callout(canvas, words, view.place(*point), reach.min(60.0), view.size);
    }
}

struct Painter<'a> {
    canvas: &'a mut Canvas,
    stage: &'a Stage,
    view: &'a Viewport,
    scene: &'a Scene<'a>,
    floor: &'a Floor,
    legend: &'a mut Legend,
    is_textbook: bool,
}

impl<'a> Painter<'a> {
    fn marks(&self) -> impl Iterator<Item = (Cell, Mark)> + use<'a> {
        self.scene.marks_on(self.floor.number)
    }

    fn place(&self, cell: Cell) -> Place {
        Place::new(cell, self.floor.number)
    }

    fn search(&self) -> Option<Moment<'a>> {
        let (trace, expansions) = self.scene.layers.search?;
        Some(Moment { trace, expansions, floor: self.floor.number })
    }

    fn marked(&self, wanted: Mark) -> Vec<Cell> {
        let shown = self.marks().filter(|&(cell, mark)| mark == wanted && self.view.window.contains(cell));
        shown.map(|(cell, _)| cell).collect()
    }

    fn paint_cells(&mut self, ground: &mut Ground) {
        let (view, bare, layers) = (self.view, &self.floor.bare, &self.scene.layers);
        let block_of = |place: &Place| view.block_of(place.cell).filter(|_| place.floor == self.floor.number);
        for (cell, mark) in self.marks() {
            match (view.block_of(cell), mark, &self.stage.bands) {
                (Some(block), Mark::Cost(cost), Some(bands)) if bare.costs[block] != 0 => {
                    ground.colours[block] = bands.colour(cost.to_f64());
                }
                (Some(block), Mark::Explored, _) => {
                    ground.tint(bare, block, CLOSED);
                    self.legend.add(Key::Fill(CLOSED), "closed");
                }
                _ => {}
            }
        }
        self.stage.bands.iter().for_each(|bands| self.legend.add_bands(bands));
        if let Some(moment @ Moment { trace, .. }) =
            self.search().filter(|moment| moment.trace.expanded() > 0)
        {
            self.legend.add(Key::Fill(OPEN), "open");
            self.legend.add(Key::Fill(CLOSED), "closed");
            if self.is_textbook || !trace.is_leaping() {
                search::paint(moment, view, bare, ground);
            } else if search::is_crowded(trace, view) {
                search::paint_leaps(moment, view, bare, ground);
            }
        }
        for (shade, cells) in &layers.shades {
            let is_present = !matches!(cells, Cells::Listed(cells) if cells.is_empty());
            self.legend.offer(is_present, Key::Fill(palette::shaded(FLOOR, false, *shade)), shade.words());
            let mut apply = |block: usize| {
                ground.colours[block] = palette::shaded(bare.colours[block], bare.costs[block] == 0, *shade);
            };
            match cells {
                Cells::Listed(cells) => cells.iter().filter_map(block_of).for_each(apply),
                Cells::Where(test) => {
                    view.block_cells()
                        .enumerate()
                        .filter(|&(_, cell)| test(self.place(cell)))
                        .for_each(|(block, _)| apply(block));
                }
            }
        }
        if self.is_textbook {
            let path = self.scene.marks().filter(|&(_, mark)| mark == Mark::Path);
            let path: Vec<_> = path.map(|(place, _)| place).collect();
            let shown = (path.len() as f32 * (1.0 - layers.path_to_come)).round() as usize;
            for block in path[..shown].iter().filter_map(block_of) {
                ground.tint(bare, block, PATH_CELL);
                self.legend.add(Key::Fill(PATH_CELL), "path");
            }
        }
    }

    fn draw_cells(&mut self, ground: &Ground) {
        let layers = &self.scene.layers;
        let has_grid = !layers.is_chequered && !layers.lines.contains_key(&Stroke::Wall);
        ground.draw(self.canvas, self.view, has_grid);
        if self.stage.bands.is_some() && self.view.has_shapes() {
            let edges = ground.rough_edges(self.view);
            let colour = EARTH.toward(INK, 0.35);
            if !edges.is_empty() {
                self.legend.add(Key::Line(colour), "edge of costly ground");
            }
            self.canvas.lines(edges, Pen::new(colour, 1.2));
        }
    }

    fn draw_leaps(&mut self) {
        if let Some(search) = self.search().filter(|_| !self.is_textbook) {
            search::draw_leaps(self.canvas, search, self.view, self.legend);
        }
    }

    fn draw_lines(&mut self, is_wanted: fn(Stroke) -> bool) {
        let (view, layers) = (self.view, &self.scene.layers);
        for (&stroke, lines) in layers.lines.iter().filter(|&(&stroke, _)| is_wanted(stroke)) {
            let is_path = matches!(stroke, Stroke::Path | Stroke::Hop);
            if is_path && self.is_textbook || stroke == Stroke::Hop && layers.path_to_come > 0.0 {
                continue;
            }
            self.legend.offer(
                lines.iter().any(|(_, line)| line.len() > 1),
                Key::Stroke(stroke),
                stroke.words(),
            );
            let mut pixels: Vec<Vec<_>> =
                lines.iter().map(|(_, line)| line.iter().map(|&point| view.place(point)).collect()).collect();
            if is_path && layers.path_to_come > 0.0 {
                shorten(&mut pixels, layers.path_to_come);
            }
            let here = pixels.into_iter().zip(lines).filter(|(_, (floor, _))| *floor == self.floor.number);
            let mut lines: Vec<_> = here.map(|(pixels, _)| pixels).collect();
            if stroke == Stroke::Plan {
                // Only a plan can lead out of a cropped map, for the last step has none.
                let runs = lines.iter().flat_map(|line| line.split(|&pixel| view.cell_at(pixel).is_none()));
                lines = runs.map(<[_]>::to_vec).collect();
            }
            figures::strokes(self.canvas, stroke, lines, view.scale);
        }
    }

    fn draw_flow(&mut self) {
        let view = self.view;
        let Some(field) = self.scene.layers.flow.filter(|_| view.scale >= 12.0 && view.has_shapes()) else {
            return;
        };
        self.legend.add(Key::Arrow, "next step");
        // Beside a number there is room only at the cell's edge.
        let span = if view.scale < NUMBER_SCALE { [-0.26, 0.28] } else { [0.3, 0.5] }
            .map(|share| share * view.scale);
        let floor = self.floor.number;
        let cells = self.marks().filter(|(_, mark)| matches!(mark, Mark::Cost(_)));
        let arrows = cells.filter_map(|(cell, _)| {
            let here = Some(Place::new(cell, floor)).filter(|&here| !field.hops_from(here))?;
            let [from, to] =
                [cell, field.next_from(here).filter(|&next| next != cell)?].map(|cell| view.centre(cell));
            Some((from, [to[0] - from[0], to[1] - from[1]], span))
        });
        figures::arrows(self.canvas, arrows, (view.scale * 0.24).min(5.5));
    }

    fn draw_numbers(&mut self) {
        let view = self.view;
        if let Some(moment) = self.search().filter(|_| self.is_textbook) {
            let is_disc = |mark| matches!(mark, Mark::Start | Mark::Goal | Mark::Stop | Mark::TurnEnd(_));
            let discs: Vec<_> =
                self.marks().filter(|&(_, mark)| is_disc(mark)).map(|(cell, _)| cell).collect();
            search::draw_textbook(self.canvas, moment, view, |cell| {
                discs.contains(&cell) || self.floor.has_stairs(cell)
            });
        }
        if view.scale < if self.scene.layers.flow.is_some() { NUMBER_SCALE } else { LABEL_SCALE } {
            return;
        }
        if let Some((_, sample)) = self.scene.layers.labels.last() {
            self.legend.add(Key::Text(sample.clone()), self.scene.layers.meaning_of_labels);
        }
        let costs = self.marks().filter_map(|(cell, mark)| match mark {
            Mark::Cost(cost) => Some((cell, brief(cost.to_f64()))),
            _ => None,
        });
        let lettering = Lettering::new((view.scale * 0.3).clamp(9.0, 13.0), INK).align(Align::Centre);
        let labels = self.scene.layers.labels.iter().filter(|_| self.floor.number == 0);
        for (cell, text) in costs.chain(labels.cloned()) {
            if view.window.contains(cell) && !self.floor.has_stairs(cell) {
                self.canvas.text(&text, view.centre(cell), lettering);
            }
        }
    }

    /// The pixels of a circle that is one cell in radius. Diamonds are flattened, and circles are not.
    fn cell_radius(&self) -> f32 {
        let is_flattened = matches!(self.view.layout, Layout::Isometric | Layout::Staggered(_));
        self.view.scale * if is_flattened { 0.75 } else { 1.0 }
    }

    fn draw_pieces(&mut self, is_wanted: fn(Piece) -> bool) {
        for (&piece, places) in self.scene.layers.pieces.iter().filter(|&(&piece, _)| is_wanted(piece)) {
            self.legend.offer(!places.is_empty(), Key::Piece(piece), piece.words());
            let here: Vec<_> = places.iter().filter(|place| place.0 == self.floor.number).collect();
            for alike in here.chunk_by(|a, b| a.2 == b.2) {
                let centres = alike.iter().map(|&&(_, point, _)| self.view.place(point)).collect();
                figures::pieces(self.canvas, piece, centres, alike[0].2 * self.cell_radius());
            }
        }
    }

    /// A tag over each cell at which the path leaves this floor.
    fn floor_changes(&mut self) -> Vec<notes::Tag> {
        let layers = &self.scene.layers;
        let changes = layers.floor_changes.iter().filter(|(place, _)| place.floor == self.floor.number);
        let tags = changes.filter(|_| layers.path_to_come == 0.0).map(|(place, next_floor)| {
            self.legend.add(Key::Tag("to 1"), "the path leaves for floor 1");
            let [x, y] = self.view.centre(place.cell);
            // Over the stairs, or under them at the top of the panel.
            let rise = fixtures::stairs_radius(self.view) + 11.0;
            notes::Tag {
                at: [x, if y > rise + 8.0 { y - rise } else { y + rise }],
                text: format!("to {next_floor}"),
            }
        });
        tags.collect()
    }

    fn draw_turn_ends(&mut self) {
        let radius = if self.is_textbook { 9.0 } else { (0.3 * self.cell_radius()).max(3.0) };
        for (cell, mark) in self.marks().filter(|_| self.scene.layers.path_to_come == 0.0) {
            if matches!(mark, Mark::TurnEnd(_)) && self.view.window.contains(cell) {
                self.legend.add(Key::Mark(Mark::TurnEnd(1)), "end of turn 1");
                figures::marks(
                    self.canvas,
                    mark,
                    vec![self.view.place(space::middle(self.scene.map, cell))],
                    radius,
                );
            }
        }
    }

    fn draw_marks(&mut self) {
        let (map, view) = (self.scene.map, self.view);
        let names = [
            (Mark::Avoided, "avoided"),
            (Mark::EndsMove, "ends a move"),
            (Mark::Stop, "to pass"),
            (Mark::Start, "start"),
            (Mark::Goal, "goal"),
        ];
        for (mark, words) in names {
            let cells = self.marked(mark);
            if cells.is_empty() {
                continue;
            }
            self.legend.add(Key::Mark(mark), words);
            let is_unit = !matches!(mark, Mark::Avoided | Mark::EndsMove) && !self.is_textbook;
            let size = if is_unit { space::unit_size(map, ClassId::DEFAULT) } else { 1 };
            let radius = match (f32::from(size) / 2.0 - 0.14) * self.cell_radius() {
                _ if self.is_textbook => 9.0,
                radius if is_unit && cells.len() <= 64 => radius.max(7.0),
                radius => radius.max(2.5),
            };
            let place = |cell| if is_unit { view.place(space::middle(map, cell)) } else { view.centre(cell) };
            figures::marks(self.canvas, mark, cells.into_iter().map(place).collect(), radius);
        }
    }
}

/// Adds the walls and the terrain to the legend.
pub(super) fn explain_ground(floors: &[Floor], legend: &mut Legend) {
    let mut is_used = vec![false; 1 << 16];
    floors.iter().flat_map(|floor| &floor.bare.costs).for_each(|&cost| is_used[usize::from(cost)] = true);
    if is_used[0] {
        legend.add(Key::Fill(WALL), "wall");
    }
    let costs: Vec<_> = (1..=u16::MAX).filter(|&cost| is_used[usize::from(cost)]).collect();
    if let [least, .., most] = costs[..] {
        let mut colours: Vec<_> = costs.into_iter().map(palette::terrain).collect();
        colours.dedup();
        legend.add(Key::Ramp(format!("terrain {least}"), colours), most.to_string());
    }
}

/// Cuts a share of their whole length from the end of lines.
fn shorten(lines: &mut [Vec<Pixel>], share: f32) {
    let gap = |a: Pixel, b: Pixel| (a[0] - b[0]).hypot(a[1] - b[1]);
    let pieces = lines.iter().flat_map(|line| line.windows(2));
    let mut to_cut = share * pieces.map(|ends| gap(ends[0], ends[1])).sum::<f32>();
    for line in lines.iter_mut().rev() {
        while let [.., before, end] = &mut line[..] {
            let length = gap(*before, *end);
            if to_cut < length - 0.1 {
                *end = [0, 1].map(|axis| end[axis] + (before[axis] - end[axis]) * to_cut / length);
                return;
            }
            to_cut -= length;
            line.pop();
        }
    }
}
