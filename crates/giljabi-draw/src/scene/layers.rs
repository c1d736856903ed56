//! The parts of a scene that only a picture shows.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use giljabi::{Cell, ClassId, Field};

use super::Scene;
use super::space::{self, Point};
use crate::Trace;

/// What a shaded cell means. Each has its colour and its words in the legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Shade {
    /// The start can reach it.
    StartRegion,
    /// It is in the region of a goal that is cut off.
    GoalRegion,
    /// It is in a gap that the unit does not fit.
    Gap,
    /// A walker has been there.
    Visited,
    /// A walker went there and came back.
    DeadEnd,
    /// One of several cells that make a goal.
    Goal,
    /// A queen attacks it.
    Attacked,
    /// It is in view now.
    InSight,
    /// It was seen before.
    Remembered,
    /// It is under fog.
    Unseen,
}

/// What a line means. Later ones are drawn over earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Stroke {
    /// An edge of the corner graph.
    Edge,
    /// A wall between two cells that the walker has not sensed.
    UnknownWall,
    /// A wall between two cells.
    Wall,
    /// The way that a unit has come.
    Trail,
    /// The way that it means to go.
    Plan,
    /// A move through a link or across a wrapped edge.
    Hop,
    /// The path that was found.
    Path,
    /// A missile in flight.
    Missile,
}

/// One of two armies or crowds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Side {
    /// The first.
    Blue,
    /// The second.
    Orange,
}

/// A thing that stands on the map. Later ones are drawn over earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Piece {
    /// A node of the corner graph.
    Corner,
    /// Where a unit died.
    Fallen(Side),
    /// A unit of a crowd or an army.
    Unit(Side),
    /// A unit that shoots.
    Archer(Side),
    /// A chess queen.
    Queen,
    /// The one unit or mouse that a picture follows.
    Walker,
}

#[derive(Clone)]
pub(crate) enum Cells<'a> {
    Listed(Vec<Cell>),
    /// Asked only of the cells that are drawn, which on a huge map are few.
    Where(Arc<dyn Fn(Cell) -> bool + Send + Sync + 'a>),
}

impl fmt::Debug for Cells<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Listed(cells) => cells.fmt(f),
            Self::Where(_) => f.write_str("Where(..)"),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layers<'a> {
    /// A search, and how many of its expansions to show.
    pub(crate) search: Option<(&'a Trace, usize)>,
    pub(crate) flow: Option<&'a Field>,
    pub(crate) shades: Vec<(Shade, Cells<'a>)>,
    pub(crate) lines: BTreeMap<Stroke, Vec<Vec<Point>>>,
    /// Each with its radius.
    pub(crate) pieces: BTreeMap<Piece, Vec<(Point, f32)>>,
    pub(crate) labels: Vec<(Cell, String)>,
    pub(crate) meaning_of_labels: &'a str,
    pub(crate) callouts: Vec<(Point, String)>,
    /// The share of the path's length that is not drawn yet.
    pub(crate) path_to_come: f32,
    pub(crate) has_areas: bool,
    pub(crate) is_chequered: bool,
}

impl Layers<'_> {
    pub(super) fn add_line(&mut self, stroke: Stroke, points: Vec<Point>) {
        self.lines.entry(stroke).or_default().push(points);
    }
}

/// What only a [`Picture`](crate::Picture) shows. Points are in cells, as for [`Spot`](giljabi::Spot). An animation's legend
/// has whatever its last step names, even with nothing to show.
impl<'a> Scene<'a> {
    /// Shows a search's open and closed nodes after so many expansions. Where cells are drawn large this is the
    /// textbook view, with each cell's F, G, H, order and parent.
    #[must_use]
    pub fn search(mut self, trace: &'a Trace, expansions: usize) -> Self {
        self.layers.search = Some((trace, expansions));
        self
    }

    /// Points from each cell that has a [cost](Scene::costs) to the next on its way, if cells are drawn large enough.
    #[must_use]
    pub fn flow(mut self, field: &'a Field) -> Self {
        self.layers.flow = Some(field);
        self
    }

    /// Draws only this share of the path, from 0 to 1, for an animation.
    #[must_use]
    pub fn path_share(mut self, share: f32) -> Self {
        self.layers.path_to_come = 1.0 - share.clamp(0.0, 1.0);
        self
    }

    /// Colours the regions, and labels the largest obstacles with the borders that they touch.
    #[must_use]
    pub fn areas(mut self) -> Self {
        self.layers.has_areas = true;
        self
    }

    /// Makes the ground a chessboard.
    #[must_use]
    pub fn chequered(mut self) -> Self {
        self.layers.is_chequered = true;
        self
    }

    /// Shades cells, over any earlier shade.
    #[must_use]
    pub fn shade(mut self, shade: Shade, cells: impl IntoIterator<Item = impl Into<[i32; 2]>>) -> Self {
        let cells = cells.into_iter().map(|cell| cell.into().into()).collect();
        self.layers.shades.push((shade, Cells::Listed(cells)));
        self
    }

    /// Shades the cells that pass a test.
    #[must_use]
    pub fn shade_where(mut self, shade: Shade, test: impl Fn(Cell) -> bool + Send + Sync + 'a) -> Self {
        self.layers.shades.push((shade, Cells::Where(Arc::new(test))));
        self
    }

    /// Draws a line through the centres of cells that each lie next to the last. It breaks where one does not.
    #[must_use]
    pub fn walk(mut self, stroke: Stroke, cells: impl IntoIterator<Item = impl Into<[i32; 2]>>) -> Self {
        let points: Vec<_> =
            cells.into_iter().map(|cell| space::middle(self.map, cell.into().into())).collect();
        // A diagonal of a staggered map spans two lines.
        let runs = points.chunk_by(|a, b| (a[0] - b[0]).abs() + (a[1] - b[1]).abs() <= 2.0);
        self.layers.lines.entry(stroke).or_default().extend(runs.map(<[_]>::to_vec));
        self
    }

    /// Draws straight lines, each between two points.
    #[must_use]
    pub fn segments(mut self, stroke: Stroke, ends: impl IntoIterator<Item = [[f32; 2]; 2]>) -> Self {
        let lines = ends.into_iter().map(|ends| ends.map(|end| end.map(f64::from)).to_vec());
        self.layers.lines.entry(stroke).or_default().extend(lines);
        self
    }

    /// Draws a graph of cells: each one, and the others to which it is joined.
    #[must_use]
    pub fn corner_graph(mut self, graph: &[(Cell, Vec<Cell>)]) -> Self {
        let place = |cell| space::middle(self.map, cell);
        for (corner, others) in graph {
            self.layers.pieces.entry(Piece::Corner).or_default().push((place(*corner), 0.2));
            for other in others.iter().filter(|&other| other > corner) {
                self.layers.add_line(Stroke::Edge, vec![place(*corner), place(*other)]);
            }
        }
        self
    }

    /// Places pieces, each at a point and with a radius in cells.
    #[must_use]
    pub fn pieces(mut self, piece: Piece, places: impl IntoIterator<Item = ([f32; 2], f32)>) -> Self {
        let places = places.into_iter().map(|(point, radius)| (point.map(f64::from), radius));
        self.layers.pieces.entry(piece).or_default().extend(places);
        self
    }

    /// Places pieces on cells.
    #[must_use]
    pub fn pieces_on(mut self, piece: Piece, cells: impl IntoIterator<Item = impl Into<[i32; 2]>>) -> Self {
        let radius = f32::from(space::unit_size(self.map, ClassId::DEFAULT)) / 2.0 - 0.14;
        let places = cells.into_iter().map(|cell| (space::middle(self.map, cell.into().into()), radius));
        self.layers.pieces.entry(piece).or_default().extend(places);
        self
    }

    /// Writes a few characters in each of some cells, if they are drawn large enough, and their meaning in the legend.
    #[must_use]
    pub fn labels(mut self, meaning: &'a str, labels: impl IntoIterator<Item = (Cell, String)>) -> Self {
        self.layers.meaning_of_labels = meaning;
        self.layers.labels.extend(labels);
        self
    }
}
