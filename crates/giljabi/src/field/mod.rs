//! Distance and flow fields: from every cell, the cost to the nearest goal and the way there.

mod blocks;
mod build;
mod flee;
mod flow;
mod outward;
mod query;
mod slots;
mod wavefront;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use blocks::BlockField;
use flee::Flee;
pub(crate) use flow::Flow;
pub use query::FieldQuery;
use slots::Slots;
use wavefront::Wavefront;

use crate::budget::{Budget, Status};
use crate::cost::{Cost, SIDE};
use crate::error::{Error, Result, check_count};
use crate::geom::Place;
use crate::geom::{Cell, Frame, Pos, Rect};
use crate::map::{ClassId, Fingerprint, Map};
use crate::path::{Path, Waypoints};
use crate::search::{Avoid, Mover, Scale};

const UNREACHED: u64 = u64::MAX;
/// A smaller map fills too little of a block to gain from block search.
const LEAST_CELLS_FOR_BLOCKS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Idle,
    Building,
    Complete,
}

/// A flow field. For every cell of a map, it holds the lowest cost to the nearest goal and the next cell to
/// move to. One field can guide a whole crowd, so the units need no searches of their own.
///
/// [`Map::field`] builds a field in one call. To spread the work over several frames, or to reuse a field's
/// memory (about nine bytes for each cell), call [`Field::start`] and then [`Field::step`]. Until `step` returns
/// [`Status::Done`], some cells have no cost yet, and other costs may still fall.
///
/// A field does not borrow the map. After an edit, it still describes the map as it was before.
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
    /// Those that are still to be entered, each with its cost.
    goals: Vec<(Pos, u64)>,
    avoid: Avoid,
    /// No goal has a cost of its own.
    are_goals_equal: bool,
    /// The second half of a flee field, until it has begun to spread.
    flee: Option<Flee>,
    /// Whether block search makes the field and holds its costs. If not, `wavefront` goes cell by cell.
    uses_blocks: bool,
    blocks: Option<Box<BlockField>>,
    /// By slot, as far as they have been cleared.
    costs: Vec<u64>,
    wavefront: Wavefront,
}

impl Field {
    /// The most goals that a field may have.
    pub const MAX_GOALS: usize = 1 << 22;

    /// Creates an empty field.
    pub fn new() -> Self {
        Self {
            stage: Stage::Idle,
            flow: Flow::new(Frame::square(Rect::new((0, 0), (1, 1)))),
            fingerprint: Fingerprint::default(),
            class: ClassId::DEFAULT,
            goals: Vec::new(),
            avoid: Avoid::default(),
            are_goals_equal: true,
            flee: None,
            uses_blocks: false,
            blocks: None,
            costs: Vec::new(),
            wavefront: Wavefront::new(),
        }
    }

    /// Clears the field and starts to build one that leads units of `class` to `goals`. A goal at which the
    /// class cannot stand is ignored.
    ///
    /// # Errors
    /// A goal is outside the map, there are no goals or too many, or the class is unknown.
    pub fn start(
        &mut self,
        map: &Map,
        class: ClassId,
        goals: impl IntoIterator<Item = impl Into<Place>>,
    ) -> Result<()> {
        self.begin(
            map,
            &Mover { class, ..Mover::default() },
            goals.into_iter().map(|goal| (goal.into(), Cost::ZERO)),
            None,
        )
    }

    /// Works like [`Field::start`], for a request with more options.
    ///
    /// # Errors
    /// As for [`Field::start`]. Also, a cell to avoid is outside the map, or the factor for fleeing is out of range.
    pub fn start_with(&mut self, map: &Map, query: &FieldQuery) -> Result<()> {
        self.begin(map, &query.mover, query.goals.iter().copied(), query.flee)
    }

    fn begin(
        &mut self,
        map: &Map,
        mover: &Mover,
        goals: impl Iterator<Item = (Place, Cost)>,
        flee: Option<f32>,
    ) -> Result<()> {
        (self.stage, self.uses_blocks, self.are_goals_equal) = (Stage::Idle, false, true);
        self.costs.clear();
        self.goals.clear();
        let (class, view, mut overlay) = (mover.class, map.view(mover.class)?, mover.overlay.clone());
        for (goal, cost) in goals {
            check_count("goals", self.goals.len() + 1, Self::MAX_GOALS)?;
            let pos = map.frame.pos(goal)?;
            self.goals.push((pos, cost.0));
            self.are_goals_equal &= cost == Cost::ZERO;
            if overlay.has_obstacles() {
                view.cells_under(pos)
                    .for_each(|cell| overlay.change(map.frame.place(cell), |mark| mark.is_occupied = false));
            }
        }
        if self.goals.is_empty() {
            return Err(Error::NoGoal);
        }
        self.flee = flee.map(|factor| Flee::new(factor, &mover.overlay)).transpose()?;
        self.avoid.reset(view, &mover.avoid, &overlay, None)?;
        (self.flow.frame, self.fingerprint, self.class) = (map.frame, map.fingerprint, class);
        self.flow.slots = Slots::new(&map.frame);
        self.flow.ways.clear();
        self.flow.exits.clear();
        self.wavefront.reset(u64::from(view.layer.cheapest) * SIDE);
        if let Some(scale) =
            Scale::reversible(view).filter(|_| map.frame.cell_count() >= LEAST_CELLS_FOR_BLOCKS)
        {
            self.blocks.get_or_insert_with(|| Box::new(BlockField::new())).begin(view, scale);
            self.uses_blocks = true;
        }
        self.stage = Stage::Building;
        Ok(())
    }

    /// Continues to build the field until every cell that can reach a goal has its cost, or until `budget` is
    /// spent. The budget also covers allocating and clearing the field's memory.
    ///
    /// # Errors
    /// No field is being built, or a cell would cost [`Cost::MAX`] or more. In the second case the field is
    /// cleared.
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
            Ok(Status::Done) => {
                self.stage = Stage::Complete;
                self.avoid.release_overlay();
            }
            _ => {
                (self.stage, self.uses_blocks) = (Stage::Idle, false);
                self.costs.clear();
            }
        }
        status
    }

    /// Works like [`Field::step`], but goes on after edits. The field is then current on no map, and its ways may be
    /// blocked or end early.
    pub(crate) fn step_through_edits(&mut self, map: &Map, budget: &mut Budget) -> Result<Status> {
        let is_edited = map.fingerprint != self.fingerprint && map.frame == self.flow.frame;
        self.fingerprint = if is_edited { map.fingerprint } else { self.fingerprint };
        let status = self.step(map, budget);
        self.fingerprint = if is_edited { Fingerprint::default() } else { self.fingerprint };
        status
    }

    /// Returns whether the field is complete and `map` is the same as when the field was built. This takes
    /// one comparison.
    pub fn is_current(&self, map: &Map) -> bool {
        self.stage == Stage::Complete && map.fingerprint == self.fingerprint
    }

    /// Returns each cell that has a path to a goal, with its lowest cost, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Cost)> {
        self.places().map(|(place, cost)| (place.cell, cost))
    }

    /// Returns the same cells, each with its floor.
    pub fn places(&self) -> impl Iterator<Item = (Place, Cost)> {
        self.flow.frame.places().filter_map(|place| Some((place, self.cost_from(place)?)))
    }

    /// Returns the lowest cost from a cell to a goal, or `None` if there is no path. The cost at a goal is
    /// zero, unless the goal has [one of its own](FieldQuery::goal).
    #[inline]
    pub fn cost_from(&self, cell: impl Into<Place>) -> Option<Cost> {
        self.cost_at(self.flow.frame.pos(cell).ok()?).map(Cost)
    }

    /// Returns the next cell on a cheapest path, or `None` if `cell` is a goal or has no path.
    #[inline]
    pub fn next_from(&self, cell: impl Into<Place>) -> Option<Cell> {
        self.next_place(cell).map(|place| place.cell)
    }

    /// Returns the same cell, with its floor.
    #[inline]
    pub fn next_place(&self, cell: impl Into<Place>) -> Option<Place> {
        self.flow.follow(self.reached(cell.into())?).map(|(next, _)| self.flow.frame.place(next))
    }

    /// Returns whether the move to the next cell goes through a link or across a wrapped edge. A unit cannot
    /// steer to that cell, so your game must place it there.
    pub fn hops_from(&self, cell: impl Into<Place>) -> bool {
        matches!(self.reached(cell.into()).and_then(|pos| self.flow.follow(pos)), Some((_, None)))
    }

    /// Returns the whole path from a cell to a goal, or `None` if there is no path. This needs no further
    /// search.
    pub fn path_from(&self, cell: impl Into<Place>) -> Option<Path> {
        let start = cell.into();
        let (mut pos, cost) = (self.reached(start)?, self.cost_from(start)?);
        let (frame, mut waypoints) = (&self.flow.frame, Waypoints::default());
        waypoints.begin(frame.point(pos));
        while let Some((next, dir)) = self.flow.follow(pos) {
            waypoints.move_to(frame.point(next), dir.is_none());
            pos = next;
        }
        let cost = cost.saturating_sub(Cost(self.cost_at(pos)?));
        Some(waypoints.into_path(Path { cost, ..Path::empty(self.class, *frame, self.fingerprint) }))
    }

    #[inline]
    fn reached(&self, cell: Place) -> Option<Pos> {
        self.flow.frame.pos(cell).ok().filter(|&pos| self.cost_at(pos).is_some())
    }

    #[inline]
    fn cost_at(&self, pos: Pos) -> Option<u64> {
        match &self.blocks {
            // Until then, the costs are those of the way toward the goals.
            _ if self.flee.is_some() => None,
            Some(blocks) if self.uses_blocks => blocks.cost(self.flow.frame.point(pos)),
            _ => self.costs.get(self.flow.slots.of(pos)).copied().filter(|&cost| cost != UNREACHED),
        }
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
    /// Builds the [`Field`] that leads units of `class` from every cell to the nearest of `goals`.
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
    pub fn field(&self, class: ClassId, goals: impl IntoIterator<Item = impl Into<Place>>) -> Result<Field> {
        let mut field = Field::new();
        field.start(self, class, goals)?;
        field.step(self, &mut Budget::unlimited()).map(|_| field)
    }

    /// Builds the [`Field`] for a request with more options.
    ///
    /// # Errors
    /// As for [`Field::start_with`] and [`Field::step`].
    pub fn field_with(&self, query: &FieldQuery) -> Result<Field> {
        let mut field = Field::new();
        field.start_with(self, query)?;
        field.step(self, &mut Budget::unlimited()).map(|_| field)
    }
}
