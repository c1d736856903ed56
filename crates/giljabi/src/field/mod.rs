//! Distance and flow fields: from every cell, the cost to the nearest goal and the way there.

mod build;
mod flow;
mod outward;
mod slots;
mod wavefront;

use alloc::{vec, vec::Vec};
use core::fmt;

pub(crate) use flow::Flow;
use slots::Slots;
use wavefront::Wavefront;

use crate::budget::{Budget, Status};
use crate::cost::{Cost, SIDE};
use crate::error::{Error, Result, check_count};
use crate::geom::{Cell, Frame, Pos, Rect};
use crate::map::{ClassId, Fingerprint, Map};
use crate::path::Path;

const UNREACHED: u64 = u64::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Idle,
    Building,
    Complete,
}

/// For every cell of a map, the least cost to the nearest goal and the next cell on the way: one search for a
/// whole crowd.
///
/// [`Map::field`] makes one in a call. To make one in slices, or to reuse its nine bytes a cell, call
/// [`Field::start`] and [`Field::step`]; until that is [`Status::Done`], cells are missing and costs may still
/// fall. A field borrows nothing, and goes on describing the map as it was.
///
/// ```
/// use giljabi::{Budget, ClassId, Field, Map, Status, Terrain};
/// let mut map: Map = "....\n.##.".parse()?;
/// let mut field = Field::new();
/// field.start(&map, ClassId::DEFAULT, [(0, 1)])?;
/// while field.step(&map, &mut Budget::work(10))? == Status::Pending {}
///
/// assert_eq!(field.cost_from((3, 1)), Some(5.into()));
/// assert_eq!(field.next_from((3, 1)).unwrap(), (3, 0));
/// map.set((1, 0), Terrain::WALL)?;
/// assert!(!field.is_current(&map));
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias = "flow field", alias = "distance field", alias = "Dijkstra map")]
pub struct Field {
    stage: Stage,
    pub(crate) flow: Flow,
    fingerprint: Fingerprint,
    class: ClassId,
    /// Those that are still to be entered.
    goals: Vec<Pos>,
    /// By slot, as far as they have been cleared.
    costs: Vec<u64>,
    wavefront: Wavefront,
}

impl Field {
    /// The most goals that a field may have.
    pub const MAX_GOALS: usize = 1 << 22;

    /// An empty field.
    pub fn new() -> Self {
        Self {
            stage: Stage::Idle,
            flow: Flow::new(Frame::square(Rect::new((0, 0), (1, 1)))),
            fingerprint: Fingerprint::default(),
            class: ClassId::DEFAULT,
            goals: Vec::new(),
            costs: Vec::new(),
            wavefront: Wavefront::new(),
        }
    }

    /// Empties the field, and begins one that leads units of `class` to `goals`. A goal at which the class cannot
    /// stand is passed over.
    ///
    /// # Errors
    /// A goal is outside the map, there are none or too many, or the class is unknown.
    pub fn start(
        &mut self,
        map: &Map,
        class: ClassId,
        goals: impl IntoIterator<Item = impl Into<[i32; 2]>>,
    ) -> Result<()> {
        self.stage = Stage::Idle;
        self.costs.clear();
        self.goals.clear();
        let view = map.view(class)?;
        for goal in goals {
            check_count("goals", self.goals.len() + 1, Self::MAX_GOALS)?;
            self.goals.push(map.frame.pos(Cell::of(goal))?);
        }
        if self.goals.is_empty() {
            return Err(Error::NoGoal);
        }
        (self.flow.frame, self.fingerprint, self.class) = (map.frame, map.fingerprint, class);
        self.flow.slots = Slots::new(&map.frame);
        self.flow.ways.clear();
        self.flow.exits.clear();
        self.wavefront.reset(u64::from(view.layer.cheapest) * SIDE);
        self.stage = Stage::Building;
        Ok(())
    }

    /// Spreads until every cell that can reach a goal has its cost, or `budget` is spent. Allocating and clearing
    /// the field's memory is sliced too.
    ///
    /// # Errors
    /// A cell would cost [`Cost::MAX`] or more, which empties the field; or none is under way.
    pub fn step(&mut self, map: &Map, budget: &mut Budget) -> Result<Status> {
        if self.stage != Stage::Building {
            return Err(Error::NotStarted);
        }
        let status = if map.fingerprint == self.fingerprint {
            map.view(self.class).and_then(|view| self.advance(view, budget))
        } else {
            Ok(Status::MapChanged)
        };
        match status {
            Ok(Status::Pending) => {}
            Ok(Status::Done) => self.stage = Stage::Complete,
            _ => {
                self.stage = Stage::Idle;
                self.costs.clear();
            }
        }
        status
    }

    /// Whether the field is complete, and `map` is as it was when the field was made. This is one comparison.
    pub fn is_current(&self, map: &Map) -> bool {
        self.stage == Stage::Complete && map.fingerprint == self.fingerprint
    }

    /// Each cell that has a path to a goal, with its least cost, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Cost)> {
        self.flow.frame.bounds.cells().filter_map(|cell| Some((cell, self.cost_from(cell)?)))
    }

    /// The least cost from a cell to a goal: zero at a goal, and `None` where there is no path.
    #[inline]
    pub fn cost_from(&self, cell: impl Into<[i32; 2]>) -> Option<Cost> {
        self.reached(Cell::of(cell)).map(|pos| Cost(self.costs[self.flow.slots.of(pos)]))
    }

    /// The next cell on a cheapest path, or `None` at a goal and where there is no path.
    #[inline]
    pub fn next_from(&self, cell: impl Into<[i32; 2]>) -> Option<Cell> {
        self.flow.follow(self.reached(Cell::of(cell))?).map(|(next, _)| self.flow.frame.cell(next))
    }

    /// Whether the move to the next cell goes through a link or across a wrapped edge, so that a unit that steers
    /// must be put there instead.
    pub fn hops_from(&self, cell: impl Into<[i32; 2]>) -> bool {
        matches!(self.reached(Cell::of(cell)).and_then(|pos| self.flow.follow(pos)), Some((_, None)))
    }

    /// The whole path from a cell, with no further search, or `None` if there is none.
    pub fn path_from(&self, cell: impl Into<[i32; 2]>) -> Option<Path> {
        let start = Cell::of(cell);
        let (mut pos, cost) = (self.reached(start)?, self.cost_from(start)?);
        let (mut waypoints, mut hops, mut heading) = (vec![start], Vec::new(), None);
        while let Some((next, dir)) = self.flow.follow(pos) {
            if dir.is_none() {
                hops.push(waypoints.len() as u32);
            } else if dir == heading {
                waypoints.pop();
            }
            waypoints.push(self.flow.frame.cell(next));
            (pos, heading) = (next, dir);
        }
        let Self { class, flow: Flow { frame, .. }, fingerprint, .. } = *self;
        Some(Path { waypoints, hops, cost, covered: 0, class, frame, fingerprint })
    }

    #[inline]
    fn reached(&self, cell: Cell) -> Option<Pos> {
        let pos = self.flow.frame.pos(cell).ok()?;
        (*self.costs.get(self.flow.slots.of(pos))? != UNREACHED).then_some(pos)
    }
}

impl Default for Field {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field")
            .field("bounds", &self.flow.frame.bounds)
            .field("class", &self.class)
            .field("stage", &self.stage)
            .finish_non_exhaustive()
    }
}

impl Map {
    /// The [`Field`] that leads units of `class` from every cell to the nearest of `goals`.
    ///
    /// ```
    /// use giljabi::{ClassId, Map};
    /// let map: Map = ".....".parse()?;
    /// let exits = map.field(ClassId::DEFAULT, [(0, 0), (4, 0)])?;
    /// assert_eq!(exits.cells().max_by_key(|&(_, cost)| cost), Some(((2, 0).into(), 2.into())));
    /// assert_eq!(exits.path_from((3, 0)).unwrap().end(), (4, 0));
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Field::start`] and [`Field::step`].
    pub fn field(
        &self,
        class: ClassId,
        goals: impl IntoIterator<Item = impl Into<[i32; 2]>>,
    ) -> Result<Field> {
        let mut field = Field::new();
        field.start(self, class, goals)?;
        field.step(self, &mut Budget::unlimited()).map(|_| field)
    }
}
