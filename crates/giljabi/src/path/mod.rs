//! A route across a map, and walking it.

mod cursor;
mod pull;
mod smooth;
mod sweep;
mod walk;
mod waypoints;

use alloc::vec::Vec;

pub use cursor::Cursor;
pub use smooth::SmoothPath;
use walk::Walk;
pub(crate) use waypoints::Waypoints;

use crate::cost::Cost;
use crate::geom::{Cell, Frame};
use crate::map::{ClassId, Fingerprint, Map};

/// A path from cell to cell, with its exact cost.
///
/// It stores only the cells at which it turns. It does not borrow the map, so a unit can keep it while the
/// map changes.
///
/// ```
/// use giljabi::{Map, Terrain};
/// let mut map: Map = "....\n###.".parse()?;
/// let path = map.path((0, 0), (3, 1))?;
/// assert_eq!(path.waypoints(), [(0, 0), (3, 0), (3, 1)]);
/// assert_eq!(path.step_count(), 4);
/// map.set((1, 0), Terrain::WALL)?;
/// assert!(!path.is_valid(&map));
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Path {
    /// Never empty.
    pub(crate) waypoints: Vec<Cell>,
    /// The waypoints, in rising order, that are reached in one hop and not along a line.
    pub(crate) hops: Vec<u32>,
    pub(crate) cost: Cost,
    /// How many of the first cells are blocked ones that the unit is leaving.
    pub(crate) covered: u8,
    pub(crate) class: ClassId,
    pub(crate) frame: Frame,
    /// Of the map on which it was found.
    pub(crate) fingerprint: Fingerprint,
}

impl Path {
    /// Returns the cost of the path at the time when it was found. Later edits do not change this value.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// The start, each cell at which the path turns, and the end.
    ///
    /// The path runs straight from each waypoint to the next, except where it [hops](Path::hops_to).
    pub fn waypoints(&self) -> &[Cell] {
        &self.waypoints
    }

    /// Returns whether the waypoint with this index is reached by a hop: a single move across a wrapped edge
    /// or through a link.
    pub fn hops_to(&self, waypoint: usize) -> bool {
        u32::try_from(waypoint).is_ok_and(|waypoint| self.hops.binary_search(&waypoint).is_ok())
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.waypoints[0]
    }

    /// The last cell.
    pub fn end(&self) -> Cell {
        self.waypoints[self.waypoints.len() - 1]
    }

    /// Returns the class for which the path was found.
    pub fn class(&self) -> ClassId {
        self.class
    }

    /// Every cell, from the start to the end.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        Walk::new(self).cells(self)
    }

    /// Returns the number of moves in the path. A hop counts as one move.
    pub fn step_count(&self) -> usize {
        self.cells().count() - 1
    }

    /// Returns whether every step is still legal. A valid path may no longer be the cheapest one.
    ///
    /// This takes one comparison if the map is unchanged. After an edit, it tests one bit for each cell of
    /// the path.
    pub fn is_valid(&self, map: &Map) -> bool {
        Walk::new(self).is_legal(self, map)
    }

    /// Converts the path to a cursor at its start, for a unit that walks along it.
    pub fn into_cursor(self) -> Cursor {
        Cursor::new(self)
    }
}

impl core::fmt::Debug for Path {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Path")
            .field("cost", &self.cost)
            .field("waypoints", &self.waypoints)
            .finish_non_exhaustive()
    }
}
