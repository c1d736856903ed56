//! Following a path a cell at a time.

use alloc::vec::Vec;

use super::{Path, Walk};
use crate::bytes::{Reader, Writer, ensure};
use crate::error::Result;
use crate::geom::{Cell, Place};
use crate::map::{ClassId, Fingerprint, Map};
use crate::stored::{Stored, restore_places, store_places};

/// A path, and the position of a unit along it.
///
/// ```
/// use giljabi::{Map, Terrain};
/// let mut map: Map = ".....".parse()?;
/// let mut cursor = map.path((0, 0), (4, 0))?.into_cursor();
/// cursor.advance();
/// assert_eq!(cursor.position(), (1, 0));
/// map.set((0, 0), Terrain::WALL)?;
/// assert!(cursor.is_valid(&map), "what lies behind no longer matters");
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cursor {
    path: Path,
    walk: Walk,
}

impl Cursor {
    pub(super) fn new(path: Path) -> Self {
        Self { walk: Walk::new(&path), path }
    }

    /// The cell that the unit has reached.
    pub fn position(&self) -> Cell {
        self.path.frame.cell(self.walk.pos)
    }

    /// The same cell, with its floor.
    pub fn place(&self) -> Place {
        self.path.frame.place(self.walk.pos)
    }

    /// The next cell, or `None` at the end.
    pub fn peek(&self) -> Option<Cell> {
        self.remaining().next()
    }

    /// Returns the next cell at which the path turns or ends, or `None` at the end. A unit can steer straight
    /// towards this cell.
    pub fn next_waypoint(&self) -> Option<Cell> {
        self.path.waypoints.get(self.walk.ahead).copied()
    }

    /// The index of [`Cursor::next_waypoint`] among the path's waypoints.
    pub(crate) fn next_waypoint_index(&self) -> usize {
        self.walk.ahead
    }

    /// Moves to the next cell and returns it, or returns `None` at the end.
    pub fn advance(&mut self) -> Option<Cell> {
        self.walk.advance(&self.path).map(|_| self.position())
    }

    /// Moves to the next waypoint and returns it, or returns `None` at the end.
    pub fn advance_to_waypoint(&mut self) -> Option<Cell> {
        let ahead = self.walk.ahead;
        while self.walk.ahead == ahead {
            self.walk.advance(&self.path)?;
        }
        Some(self.position())
    }

    /// Whether the unit has reached the end.
    pub fn is_finished(&self) -> bool {
        self.next_waypoint().is_none()
    }

    /// Returns the cells that the unit has not entered yet.
    pub fn remaining(&self) -> impl Iterator<Item = Cell> + Clone {
        self.remaining_places().map(|place| place.cell)
    }

    /// Returns the same cells, each with its floor.
    pub fn remaining_places(&self) -> impl Iterator<Item = Place> + Clone {
        self.walk.places(&self.path).skip(1)
    }

    /// Whether every step from here to the end is still legal.
    pub fn is_valid(&self, map: &Map) -> bool {
        self.walk.is_legal(&self.path, map)
    }

    /// The whole path.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// The waypoints and how far it has come. The cost is not kept.
impl Stored for Cursor {
    fn store(&self, out: &mut Writer) {
        self.path.class.store(out);
        store_places(
            &self.path.frame,
            (0..self.path.waypoints.len()).map(|index| self.path.place(index)).collect(),
            out,
        );
        self.path.hops.store(out);
        out.put(self.walk.steps_taken as u32);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        let (class, frame, fingerprint) = (ClassId::restore(input, map)?, map.frame, Fingerprint::default());
        let (places, hops) = (restore_places(input, map)?, Vec::restore(input, map)?);
        let waypoints = places.iter().map(|place| place.cell).collect();
        let floors = places.iter().filter(|_| frame.has_floors()).map(|place| place.floor).collect();
        let path = Path { waypoints, floors, hops, ..Path::empty(class, frame, fingerprint) };
        let is_straight = |(leg, ends): (usize, &[Place])| {
            let [from, to] = [ends[0], ends[1]].map(|place| frame.point(frame.pos_unchecked(place)));
            let (dir, steps) = from.line_to(to);
            path.hops_to(leg + 1)
                || steps > 0 && ends[0].floor == ends[1].floor && from.moved(dir, steps) == to
        };
        let is_path = !path.waypoints.is_empty() && places.windows(2).enumerate().all(is_straight);
        ensure(is_path, "a path is not of straight lines")?;
        let mut cursor = Self::new(path);
        ensure(
            (0..input.get::<u32>()?).all(|_| cursor.advance().is_some()),
            "a unit is past its path's end",
        )?;
        Ok(cursor)
    }
}
