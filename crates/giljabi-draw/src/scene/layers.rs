//! The parts of a scene that only a picture shows.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use giljabi::{Cell, Field, Place};

use super::space::Point;
use crate::trace::Trace;

/// The meaning of a shaded cell. Each meaning has its own colour and its own text in the legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Shade {
    /// The cell can be reached from the start.
    StartRegion,
    /// The cell is in the region of a goal that cannot be reached.
    GoalRegion,
    /// The cell is in a gap that is too narrow for the unit.
    Gap,
    /// A walker has been in the cell.
    Visited,
    /// A walker entered the cell and then had to step back.
    DeadEnd,
    /// The cell is one of several that together form a goal.
    Goal,
    /// A queen attacks the cell.
    Attacked,
    /// The cell is in view now.
    InSight,
    /// The cell was seen earlier.
    Remembered,
    /// The cell is hidden by fog.
    Unseen,
}

/// The meaning of a line. Lines of a later variant are drawn over lines of an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Stroke {
    /// An edge of the corner graph.
    Edge,
    /// A wall between two cells that the walker has not sensed.
    UnknownWall,
    /// A wall between two cells.
    Wall,
    /// The route that a unit has already walked.
    Trail,
    /// The route that a unit plans to walk.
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
    /// The first side, which is drawn in blue.
    Blue,
    /// The second side, which is drawn in orange.
    Orange,
}

/// A thing that stands on the map. Pieces of a later variant are drawn over pieces of an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Piece {
    /// A node of the corner graph.
    Corner,
    /// The place where a unit died.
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
    Listed(Vec<Place>),
    /// Asked only of the cells that are drawn, which on a huge map are few.
    Where(Arc<dyn Fn(Place) -> bool + Send + Sync + 'a>),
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
    /// Each with its floor.
    pub(crate) lines: BTreeMap<Stroke, Vec<(u16, Vec<Point>)>>,
    /// Where a path leaves its floor, and for which floor.
    pub(crate) floor_changes: Vec<(Place, u16)>,
    /// Each with its floor and its radius.
    pub(crate) pieces: BTreeMap<Piece, Vec<(u16, Point, f32)>>,
    pub(crate) labels: Vec<(Cell, String)>,
    pub(crate) meaning_of_labels: &'a str,
    pub(crate) callouts: Vec<(u16, Point, String)>,
    /// The share of the path's length that is not drawn yet.
    pub(crate) path_to_come: f32,
    pub(crate) has_areas: bool,
    pub(crate) is_chequered: bool,
}

impl Layers<'_> {
    pub(super) fn add_line(&mut self, stroke: Stroke, floor: u16, points: Vec<Point>) {
        self.lines.entry(stroke).or_default().push((floor, points));
    }
}
