//! A route across a map, and walking it.

mod cursor;
mod pull;
mod smooth;
mod sweep;
mod walk;

use alloc::vec::Vec;

pub use cursor::Cursor;
pub use smooth::SmoothPath;
use walk::Walk;

use crate::cost::Cost;
use crate::geom::{Cell, Frame};
use crate::map::{ClassId, Fingerprint, Map};

/// A route from cell to cell, with its true cost.
///
/// It holds only the cells at which it turns, and borrows nothing, so a unit can keep it while the map changes.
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
    /// What the path cost on the map as it was when it was found.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// The start, each cell at which the path turns, and the end.
    ///
    /// The path runs straight from each to the next, except where it [hops](Path::hops_to).
    pub fn waypoints(&self) -> &[Cell] {
        &self.waypoints
    }

    /// Whether the waypoint with this index is reached in a single move across a wrapped edge or through a link.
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

    /// The class for which it was found.
    pub fn class(&self) -> ClassId {
        self.class
    }

    /// Every cell, from the start to the end.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        Walk::new(self).cells(self)
    }

    /// How many moves it takes, a hop counting as one.
    pub fn step_count(&self) -> usize {
        self.cells().count() - 1
    }

    /// Whether every step is still legal. The path may have stopped being the cheapest.
    ///
    /// This is one comparison while the map is as it was, and a bit test a cell after an edit.
    pub fn is_valid(&self, map: &Map) -> bool {
        Walk::new(self).is_legal(self, map)
    }

    /// A cursor at the start, for a unit that walks the path.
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
