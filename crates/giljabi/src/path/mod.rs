//! A route across a map, and walking it.

mod cursor;
mod pull;
mod saved;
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
use crate::geom::{Cell, Frame, Place, Pos};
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
#[derive(Clone)]
pub struct Path {
    /// Never empty.
    pub(crate) waypoints: Vec<Cell>,
    /// The floor of each waypoint. Empty on a map with one floor.
    pub(crate) floors: Vec<u16>,
    /// The waypoints, in rising order, that are reached in one hop and not along a line.
    pub(crate) hops: Vec<u32>,
    pub(crate) cost: Cost,
    /// How many of the first cells are blocked ones that the unit is leaving.
    pub(crate) covered: u8,
    pub(crate) class: ClassId,
    pub(crate) frame: Frame,
    /// Of the map on which it was found.
    pub(crate) fingerprint: Fingerprint,
    pub(crate) reached: Reached,
    pub(crate) turn_ends: Vec<Place>,
}

/// What a search has found at the end of its path.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Reached {
    #[default]
    Nothing,
    Goal(u32),
    Wanted(Place),
}

impl Path {
    /// A path that has no waypoints yet.
    #[inline]
    pub(crate) fn empty(class: ClassId, frame: Frame, fingerprint: Fingerprint) -> Self {
        let (waypoints, floors, hops, turn_ends) = Default::default();
        Self {
            waypoints,
            floors,
            hops,
            cost: Cost::ZERO,
            covered: 0,
            class,
            frame,
            fingerprint,
            reached: Reached::Nothing,
            turn_ends,
        }
    }

    /// The position of a waypoint.
    #[inline]
    pub(crate) fn pos(&self, waypoint: usize) -> Pos {
        self.frame.pos_unchecked(self.place(waypoint))
    }

    #[inline]
    pub(crate) fn place(&self, waypoint: usize) -> Place {
        Place { floor: self.floor_at(waypoint), cell: self.waypoints[waypoint] }
    }

    /// Returns the cost of the path at the time when it was found. Later edits do not change this value.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// Returns what the path costs on `map` as it is now, or `None` if it is no longer [valid](Path::is_valid) or costs
    /// more than [`Cost::MAX`]. Only the map counts, so this leaves out the costs of turning and of an overlay.
    pub fn cost_on(&self, map: &Map) -> Option<Cost> {
        let view = map.view(self.class).ok().filter(|_| self.is_valid(map))?;
        let (mut walk, mut total) = (Walk::new(self), Cost::ZERO);
        loop {
            let from = walk.pos;
            let Some(made) = walk.advance(self) else { return Some(total) };
            total = total.checked_add(Cost(made.cost(view, from, walk.pos)?))?;
        }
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

    /// Returns the floor of the waypoint with this index, or 0 if there is no such waypoint. A path changes floor only by
    /// a hop.
    #[inline]
    pub fn floor_at(&self, waypoint: usize) -> u16 {
        self.floors.get(waypoint).copied().unwrap_or(0)
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.waypoints[0]
    }

    /// The last cell.
    pub fn end(&self) -> Cell {
        self.waypoints[self.waypoints.len() - 1]
    }

    /// The last cell, with its floor.
    pub fn end_place(&self) -> Place {
        self.place(self.waypoints.len() - 1)
    }

    /// Returns which goal of [`Goal::any`](crate::Goal::any) or [`Goal::any_of`](crate::Goal::any_of) the path has
    /// reached, as an index into their list. If its end belongs to several, it is the first of them.
    ///
    /// It is 0 for any other goal, and `None` if the path does not reach the goal of a query.
    pub fn goal_index(&self) -> Option<usize> {
        if let Reached::Goal(index) = self.reached { Some(index as usize) } else { None }
    }

    /// Returns the wanted cell that [`Map::nearest`] has found. With [`Survey::beside`](crate::Survey::beside), that is
    /// not the end of the path. It is `None` for a path from any other search.
    pub fn wanted(&self) -> Option<Place> {
        if let Reached::Wanted(place) = self.reached { Some(place) } else { None }
    }

    /// Returns the cell at which each turn ends, the last turn included. It is empty unless the query had
    /// [`per_turn`](crate::Query::per_turn) and the unit has to move.
    pub fn turn_ends(&self) -> &[Place] {
        &self.turn_ends
    }

    /// Returns the class for which the path was found.
    pub fn class(&self) -> ClassId {
        self.class
    }

    /// Every cell, from the start to the end.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.places().map(|place| place.cell)
    }

    /// The same cells, each with its floor.
    pub fn places(&self) -> impl Iterator<Item = Place> + Clone {
        Walk::new(self).places(self)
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

/// Two paths are equal if they make the same moves at the same cost on the same map, whichever search has found them.
impl PartialEq for Path {
    fn eq(&self, other: &Path) -> bool {
        let moves = |path: &Self| (path.cost, path.covered, path.class, path.frame, path.fingerprint);
        moves(self) == moves(other)
            && (&self.waypoints, &self.floors, &self.hops, &self.turn_ends)
                == (&other.waypoints, &other.floors, &other.hops, &other.turn_ends)
    }
}

impl Eq for Path {}

impl core::fmt::Debug for Path {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Path")
            .field("cost", &self.cost)
            .field(
                "waypoints",
                &core::fmt::from_fn(|f| {
                    f.debug_list().entries((0..self.waypoints.len()).map(|index| self.place(index))).finish()
                }),
            )
            .finish_non_exhaustive()
    }
}
