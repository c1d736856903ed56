//! A map as a puzzle.

use alloc::{vec, vec::Vec};

use super::Puzzle;
use crate::error::{Error, Result};
use crate::geom::{Cell, DirSet, Frame};
use crate::map::{ClassId, Map};

/// A depth-first walk on a map, from a start to a goal. Its choices are the cells to step to: east first,
/// then clockwise, and then links.
///
/// The walk remembers its dead ends, so it never explores a cell twice. It has at most one solution, which
/// may not be short.
///
/// It copies what it needs from the map, two bytes for each cell, so later edits do not affect it.
///
/// ```
/// use giljabi::backtrack::{Event, MazeWalk, Search, Step};
/// use giljabi::{Budget, ClassId, Map};
///
/// let map: Map = "..\n.#".parse()?;
/// let mut search = Search::new(MazeWalk::new(&map, ClassId::DEFAULT, (0, 0), (0, 1))?);
/// let mut walk = Vec::new();
/// let step = search.step_observed(&mut Budget::unlimited(), |event, maze| {
///     if let Event::Place(_) | Event::StepBack(_) = event {
///         walk.push(maze.position());
///     }
/// });
/// assert_eq!(step, Step::Found);
/// assert_eq!(walk, [(1, 0), (0, 0), (0, 1)]);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MazeWalk {
    frame: Frame,
    rooms: Vec<Room>,
    /// Entries and exits, in the order of the entries' indexes.
    links: Vec<(usize, Cell)>,
    route: Vec<Cell>,
    goal: Cell,
    /// With pruning off, how many steps the walk is into a known dead end. What it sees there is not remembered.
    astray: usize,
}

#[derive(Clone, Copy, Debug)]
struct Room {
    steps: DirSet,
    marks: u8,
}

const SEEN: u8 = 1;
const ON_ROUTE: u8 = 2;

impl MazeWalk {
    /// Creates a walk for a unit of `class`.
    ///
    /// # Errors
    /// The start or the goal is outside the map or blocked, the class is unknown, or the map has floors.
    pub fn new(
        map: &Map,
        class: ClassId,
        start: impl Into<[i32; 2]>,
        goal: impl Into<[i32; 2]>,
    ) -> Result<Self> {
        let (view, start, goal) = (map.view(class)?, Cell::of(start), Cell::of(goal));
        let frame = *view.frame;
        if frame.has_floors() {
            return Err(Error::Unsupported { what: "a maze walk", because: "floors" });
        }
        let (from, to) = (frame.pos(start)?, frame.pos(goal)?);
        if !view.is_open(from) {
            return Err(Error::StartBlocked);
        }
        if !view.is_open(to) {
            return Err(Error::GoalBlocked);
        }
        let (mut rooms, mut links) =
            (vec![Room { steps: DirSet(0), marks: 0 }; frame.cell_count()], Vec::new());
        for pos in frame.whole().positions().filter(|&pos| view.is_open(pos)) {
            rooms[frame.index(pos)].steps = view.steps(pos);
            links.extend(view.hops(pos, false).map(|hop| (frame.index(pos), frame.cell(hop.far))));
        }
        links.sort_by_key(|&(entry, _)| entry);
        rooms[frame.index(from)].marks = SEEN | ON_ROUTE;
        Ok(Self { frame, rooms, links, route: vec![start], goal, astray: 0 })
    }

    /// Returns the cell that the walk has reached.
    pub fn position(&self) -> Cell {
        self.route[self.route.len() - 1]
    }

    /// Returns the cells from the start to the current position, without the dead ends.
    pub fn route(&self) -> &[Cell] {
        &self.route
    }

    fn index(&self, cell: Cell) -> usize {
        self.frame.index(self.frame.pos_unchecked(cell))
    }
}

impl Puzzle for MazeWalk {
    type Choice = Cell;

    fn choices(&self, offer: impl FnMut(Cell)) {
        let (pos, index) = (self.frame.pos_unchecked(self.position()), self.index(self.position()));
        let steps = self.rooms[index].steps.filter_map(|dir| self.frame.step(pos, dir));
        let links = self.links[self.links.partition_point(|&(entry, _)| entry < index)..].iter();
        let exits = links.take_while(|&&(entry, _)| entry == index).map(|&(_, exit)| exit);
        let cells = steps.map(|to| self.frame.cell(to)).chain(exits);
        cells.filter(|&cell| self.rooms[self.index(cell)].marks & ON_ROUTE == 0).for_each(offer);
    }

    fn allows(&self, &cell: &Cell) -> bool {
        self.rooms[self.index(cell)].marks & SEEN == 0
    }

    fn apply(&mut self, &cell: &Cell) {
        let index = self.index(cell);
        self.astray += usize::from(self.astray > 0 || !self.allows(&cell));
        self.rooms[index].marks |= if self.astray == 0 { SEEN | ON_ROUTE } else { ON_ROUTE };
        self.route.push(cell);
    }

    fn undo(&mut self, &cell: &Cell) {
        let index = self.index(cell);
        self.astray = self.astray.saturating_sub(1);
        self.rooms[index].marks &= !ON_ROUTE;
        self.route.pop();
    }

    fn is_complete(&self) -> bool {
        self.position() == self.goal
    }
}
