//! The parts of a scene that only a picture shows.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use giljabi::{Cell, Field};

use super::space::Point;
use crate::trace::Trace;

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
