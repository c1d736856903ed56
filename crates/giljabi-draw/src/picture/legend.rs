//! What the colours and figures mean.

use super::bands::{Bands, brief};
use super::palette::{FAINT_INK, INK};
use super::{figures, fixtures, notes};
use crate::canvas::{Canvas, Colour, Lettering, Pen, Pixel, text_width};
use crate::scene::{EdgeKind, Mark, Piece, Shade, Side, Stairs, Stroke};

const LETTERING: Lettering = Lettering::new(12.0, FAINT_INK);
const LINE_HEIGHT: f32 = 24.0;
const SWATCH: f32 = 14.0;
const STEP_WIDTH: f32 = 11.0;

/// The sample that stands before an entry's words.
#[derive(Clone, PartialEq)]
pub(super) enum Key {
    Fill(Colour),
    Line(Colour),
    Stroke(Stroke),
    Piece(Piece),
    Mark(Mark),
    Stairs(Stairs),
    Edge(EdgeKind),
    OneWay(EdgeKind),
    /// Colours in a row, with the words before them; the entry's own come after.
    Ramp(String, Vec<Colour>),
    /// A corner of a cell, as -1 or 1 across and down.
    Corner([f32; 2]),
    Arrow,
    Tag(&'static str),
    Text(String),
}

#[derive(Default)]
pub(super) struct Legend {
    entries: Vec<(Key, String)>,
    is_animated: bool,
}

impl Legend {
    pub(super) fn new(is_animated: bool) -> Self {
        Self { entries: Vec::new(), is_animated }
    }

    /// Adds an entry for something that may be absent now, though an earlier frame may have it.
    pub(super) fn offer(&mut self, is_present: bool, key: Key, words: impl AsRef<str>) {
        if is_present || self.is_animated {
            self.add(key, words);
        }
    }

    /// Adds an entry, unless it is there.
    pub(super) fn add(&mut self, key: Key, words: impl AsRef<str>) {
        if !self.entries.iter().any(|(_, known)| known == words.as_ref()) {
            self.entries.push((key, words.as_ref().to_owned()));
        }
    }

    pub(super) fn add_bands(&mut self, bands: &Bands) {
        let most = brief(bands.width * bands.colours.len() as f64);
        self.add(Key::Ramp("cost 0".to_owned(), bands.colours.clone()), most);
    }

    pub(super) fn add_textbook(&mut self) {
        self.add(Key::Corner([-1.0, -1.0]), "F = G + H");
        self.add(Key::Corner([1.0, -1.0]), "order of expansion");
        self.add(Key::Corner([-1.0, 1.0]), "G: cost so far");
        self.add(Key::Corner([1.0, 1.0]), "H: estimate to go");
        self.add(Key::Arrow, "to the parent");
    }

    /// Where each entry starts, in lines of at most `width`.
    fn places(&self, width: f32) -> impl Iterator<Item = Pixel> {
        self.entries.iter().scan([0.0, LINE_HEIGHT / 2.0], move |[x, y], (key, words)| {
            let length = key.width() + 6.0 + text_width(words, LETTERING.size);
            // The textbook's entries belong together.
            if *x > 0.0 && (*x + length > width || *key == Key::Corner([-1.0, -1.0])) {
                (*x, *y) = (0.0, *y + LINE_HEIGHT);
            }
            let place = [*x, *y];
            *x = (*x + length + 18.0).round();
            Some(place)
        })
    }

    pub(super) fn height(&self, width: f32) -> f32 {
        self.places(width).last().map_or(0.0, |[_, y]| y + LINE_HEIGHT / 2.0)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, width: f32) {
        for ([x, y], (key, words)) in self.places(width).zip(&self.entries) {
            key.draw(canvas, [x, y]);
            canvas.text(words, [x + key.width() + 6.0, y], LETTERING);
        }
    }
}

impl Key {
    fn width(&self) -> f32 {
        match self {
            Self::Line(_) | Self::Stroke(_) | Self::Edge(_) => 22.0,
            Self::Ramp(words, colours) => {
                text_width(words, LETTERING.size).round() + 6.0 + STEP_WIDTH * colours.len() as f32
            }
            Self::Tag(text) => notes::tag_width(text),
            Self::Text(text) => text_width(text, LETTERING.size),
            _ => SWATCH,
        }
    }

    fn draw(&self, canvas: &mut Canvas, [x, y]: Pixel) {
        let (middle, top) = ([x + self.width() / 2.0, y], y - SWATCH / 2.0);
        let line = vec![vec![[x + 2.0, y], [x + self.width() - 2.0, y]]];
        let mut swatch = |colour: Colour| {
            canvas.boxes(vec![[x, top, SWATCH, SWATCH]], colour.toward(INK, 0.2));
            canvas.boxes(vec![[x + 1.0, top + 1.0, SWATCH - 2.0, SWATCH - 2.0]], colour);
        };
        match self {
            Self::Fill(colour) => swatch(*colour),
            Self::Corner([across, down]) => {
                swatch(Colour::WHITE);
                canvas.boxes(vec![[middle[0] + 3.0 * across - 2.0, y + 3.0 * down - 2.0, 4.0, 4.0]], INK);
            }
            Self::Line(colour) => canvas.lines(line, Pen::new(*colour, 1.5)),
            Self::Stroke(stroke) => figures::strokes(canvas, *stroke, line, 16.0),
            Self::Piece(Piece::Corner) => figures::pieces(canvas, Piece::Corner, vec![middle], 3.0),
            Self::Piece(piece) => figures::pieces(canvas, *piece, vec![middle], 6.5),
            Self::Mark(mark) => figures::marks(canvas, *mark, vec![middle], 7.5),
            Self::Stairs(stairs) => fixtures::stairs(canvas, *stairs, &[middle], 6.0),
            Self::Edge(kind) => canvas.lines(line, fixtures::edge_pen(*kind, 24.0)),
            Self::OneWay(EdgeKind::FixedCost) => {
                canvas.lines(line, fixtures::edge_pen(EdgeKind::FixedCost, 24.0));
                canvas.polygons(vec![fixtures::arrowhead([x + 4.0, y], [1.0, 0.0], 7.0)], INK);
            }
            Self::OneWay(kind) => {
                let colour = fixtures::edge_pen(*kind, 24.0).colour;
                canvas.lines(vec![vec![[x + 4.0, top], [x + 4.0, top + SWATCH]]], Pen::new(colour, 2.5));
                canvas.polygons(vec![fixtures::arrowhead([x + 4.0, y], [1.0, 0.0], 7.0)], colour);
            }
            Self::Ramp(words, colours) => {
                canvas.text(words, [x, y], LETTERING);
                for (back, &colour) in (1_u8..).zip(colours.iter().rev()) {
                    let left = x + self.width() - STEP_WIDTH * f32::from(back);
                    canvas.boxes(vec![[left, top, STEP_WIDTH, SWATCH]], colour);
                }
            }
            Self::Arrow => figures::arrows(canvas, [(middle, [-1.0, 0.0], [-7.0, 7.0])].into_iter(), 6.0),
            Self::Text(text) => canvas.text(text, [x, y], Lettering { colour: INK, ..LETTERING }),
            Self::Tag(text) => notes::tag(canvas, text, middle),
        }
    }
}

impl Shade {
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::StartRegion => "reached from the start",
            Self::GoalRegion => "cut off, with the goal",
            Self::Gap => "gap too narrow",
            Self::Visited => "visited",
            Self::DeadEnd => "stepped back from",
            Self::Goal => "goal",
            Self::Attacked => "attacked",
            Self::InSight => "in sight",
            Self::Remembered => "remembered",
            Self::Unseen => "unseen",
        }
    }
}

impl Stroke {
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Edge => "clear line between corners",
            Self::UnknownWall => "wall not sensed",
            Self::Wall => "wall",
            Self::Trail => "walked",
            Self::Plan => "plan",
            Self::Hop => "link or wrap",
            Self::Path => "path",
            Self::Missile => "missile",
        }
    }
}

impl Stairs {
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Later => "stairs to a later floor",
            Self::Earlier => "stairs to an earlier floor",
            Self::Both => "stairs both ways",
        }
    }
}

impl EdgeKind {
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::FixedCost => "step with a fixed cost",
            Self::ExtraCost => "edge with an extra cost",
            Self::Opaque => "edge that blocks sight",
            Self::Closed => "closed edge",
        }
    }
}

impl Piece {
    pub(super) fn words(self) -> String {
        let name = |side| if side == Side::Blue { "blue" } else { "orange" };
        match self {
            Self::Corner => "corner".to_owned(),
            Self::Fallen(_) => "fallen".to_owned(),
            Self::Unit(side) => format!("{} unit", name(side)),
            Self::Archer(_) => "archer".to_owned(),
            Self::Queen => "queen".to_owned(),
            Self::Walker => "now here".to_owned(),
        }
    }
}
