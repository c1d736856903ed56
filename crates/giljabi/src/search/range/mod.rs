//! Searches with no goal cell: everything within a cost, and the nearest cell that meets a test.

mod beside;
mod flood_fill;
mod survey;

use core::fmt;

pub use survey::Survey;

use self::beside::is_beside;
use super::engine::{Frontier, NodeId, Progress, Spread};
use super::expand::{General, Until};
use super::outcome::Outcome;
use super::trace::Trace;
use super::unit::{Avoid, Keys, Pose, Setting};
use crate::budget::{Budget, Status};
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::geom::{Cell, DirSet, Pos};
use crate::map::{Map, View};
use crate::path::Path;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Idle,
    Prepare,
    Spread,
    Trace,
}

/// The cells that a [`Survey`] has reached, each with its cost and its path.
///
/// [`Map::range`] makes a range in one call. To make it in slices, or to reuse its memory, call [`Range::start`] and
/// then [`Range::step`]. Until `step` returns [`Status::Done`], cells may be missing and costs may still fall.
///
/// ```
/// use giljabi::{Map, Survey};
/// let map: Map = "..9\n#..".parse()?;
/// let range = map.range(&Survey::new((0, 0)).within(3))?;
/// assert_eq!(range.cells().count(), 4);
/// assert_eq!(range.cost_to((2, 0)), None);
/// assert_eq!(range.path_to((1, 1)).unwrap().waypoints(), [(0, 0), (1, 0), (1, 1)]);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Range {
    stage: Stage,
    setting: Setting,
    limit: u64,
    beside: bool,
    avoid: Avoid,
    frontier: Frontier,
    trace: Trace,
}

impl Range {
    /// Creates an empty range.
    pub fn new() -> Self {
        Self::default()
    }

    /// Empties the range, and starts a survey.
    ///
    /// # Errors
    /// A cell is outside the map, or the class is unknown.
    pub fn start(&mut self, map: &Map, survey: &Survey) -> Result<()> {
        self.stage = Stage::Idle;
        self.frontier.nodes.clear();
        self.setting = Setting::new(map, &survey.mover)?;
        self.avoid.reset(&map.frame, &survey.mover.avoid)?;
        (self.limit, self.beside) = (survey.limit.map_or(u64::MAX, |limit| limit.0), survey.beside);
        self.stage = Stage::Prepare;
        Ok(())
    }

    /// Continues until every cell is found or `budget` is spent. If the start is blocked, the range stays empty.
    ///
    /// # Errors
    /// A cell would cost more than [`Cost::MAX`], or no survey has been started.
    pub fn step(&mut self, map: &Map, budget: &mut Budget) -> Result<Status> {
        Ok(match self.step_to(map, budget, None)? {
            Outcome::Pending => Status::Pending,
            Outcome::MapChanged => Status::MapChanged,
            _ => Status::Done,
        })
    }

    /// Continues until it has found the cheapest cell for which `is_wanted` is true, or `budget` is spent. Pass the
    /// same test in every slice.
    ///
    /// # Errors
    /// The same as for [`Range::step`].
    pub fn step_until(
        &mut self,
        map: &Map,
        budget: &mut Budget,
        is_wanted: impl Fn(Cell) -> bool,
    ) -> Result<Outcome> {
        self.step_to(map, budget, Some(&is_wanted))
    }

    /// Returns each cell that was reached, with its least cost, in the order in which they were found.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Cost)> {
        let frame = &self.setting.frame;
        (0..).zip(&self.frontier.nodes).skip(1).filter_map(move |(id, node)| {
            let pos = self.keys().pos(frame, node.key);
            (self.best_at(pos) == Some(id)).then(|| (frame.cell(pos), Cost(node.g)))
        })
    }

    /// Returns the least cost to a cell, or `None` if it was not reached.
    pub fn cost_to(&self, cell: impl Into<[i32; 2]>) -> Option<Cost> {
        self.node_of(Cell::of(cell)).map(|id| Cost(self.frontier.nodes[id as usize].g))
    }

    /// Returns a cheapest path to a cell, or `None` if it was not reached. This needs no further search.
    pub fn path_to(&self, cell: impl Into<[i32; 2]>) -> Option<Path> {
        let mut trace = Trace::default();
        trace.begin(&self.frontier.nodes, self.node_of(Cell::of(cell))?, self.keys()).ok()?;
        trace.advance(&self.setting, &self.frontier.nodes, &mut Budget::unlimited());
        Some(trace.finish(&self.setting))
    }

    fn keys(&self) -> Keys {
        if self.setting.quarter_turn > 0 { Keys::Poses } else { Keys::Positions }
    }

    fn node_of(&self, cell: Cell) -> Option<NodeId> {
        self.best_at(self.setting.frame.pos(cell).ok().filter(|_| !self.frontier.nodes.is_empty())?)
    }

    fn best_at(&self, pos: Pos) -> Option<NodeId> {
        if self.keys() == Keys::Positions {
            return self.frontier.best_at(pos.into(), Spread::Patches);
        }
        let poses = DirSet::ALL.map(Some).chain([None]).map(|facing| Pose { pos, facing, passed: 0 });
        let nodes =
            poses.filter_map(|pose| self.frontier.best_at(pose.key(&self.setting.frame), Spread::Patches));
        nodes.min_by_key(|&id| self.frontier.nodes[id as usize].g)
    }

    fn step_to(
        &mut self,
        map: &Map,
        budget: &mut Budget,
        is_wanted: Option<&dyn Fn(Cell) -> bool>,
    ) -> Result<Outcome> {
        let outcome = match self.stage {
            Stage::Idle => Err(Error::NotStarted),
            _ if map.fingerprint != self.setting.fingerprint => Ok(Outcome::MapChanged),
            _ => map.view(self.setting.class).and_then(|view| self.advance(view, budget, is_wanted)),
        };
        if !matches!(outcome, Ok(Outcome::Pending)) {
            self.stage = Stage::Idle;
        }
        outcome
    }

    fn advance(
        &mut self,
        view: View<'_>,
        budget: &mut Budget,
        is_wanted: Option<&dyn Fn(Cell) -> bool>,
    ) -> Result<Outcome> {
        let departure = self.setting.departure;
        if !self.avoid.prepare(view, departure.start, budget) {
            return Ok(Outcome::Pending);
        }
        let beside = self.beside;
        let test = |pos: Pos| {
            let wants = |pos: Pos| is_wanted.is_some_and(|is_wanted| is_wanted(view.frame.cell(pos)));
            if beside { is_beside(view, &self.avoid, pos, wants) } else { wants(pos) }
        };
        let until = if is_wanted.is_some() { Until::Test(&test) } else { Until::Exhausted };
        let space = General {
            limit: self.limit,
            ..General::new(view, &self.avoid, self.setting.quarter_turn, until)
        };
        if self.stage == Stage::Prepare {
            if departure.reach(view, &self.avoid).is_empty() {
                return Ok(Outcome::StartBlocked);
            }
            space.seed(&mut self.frontier, &departure, &mut ());
            self.stage = Stage::Spread;
        }
        if self.stage == Stage::Spread {
            match self.frontier.advance(&space, budget, &mut ())? {
                Progress::Pending => return Ok(Outcome::Pending),
                Progress::Exhausted => return Ok(Outcome::Unreachable),
                Progress::Reached(end) => {
                    self.trace.clear();
                    self.trace.begin(&self.frontier.nodes, end, space.keys())?;
                    self.stage = Stage::Trace;
                }
            }
        }
        let is_traced = self.trace.advance(&self.setting, &self.frontier.nodes, budget);
        Ok(if is_traced { Outcome::Found(self.trace.finish(&self.setting)) } else { Outcome::Pending })
    }
}

impl fmt::Debug for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.cells()).finish()
    }
}

impl Map {
    /// Finds every cell that a survey reaches. With [`Survey::within`], that is a unit's movement range.
    ///
    /// # Errors
    /// The same as for [`Range::start`] and [`Range::step`].
    pub fn range(&self, survey: &Survey) -> Result<Range> {
        let mut range = Range::new();
        range.start(self, survey)?;
        range.step(self, &mut Budget::unlimited()).map(|_| range)
    }

    /// Finds the path to the cheapest cell for which `is_wanted` is true. The outcome is [`Outcome::Unreachable`] if
    /// the survey reaches no such cell.
    ///
    /// ```
    /// use giljabi::{Map, Survey, Terrain};
    /// let map: Map = "#.....#".parse()?;
    /// let is_tree = |cell| map.terrain(cell) == Some(Terrain::WALL);
    /// let outcome = map.nearest(&Survey::new((4, 0)).beside(), is_tree)?;
    /// assert_eq!(outcome.path().unwrap().end(), (5, 0));
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    ///
    /// # Errors
    /// The same as for [`Range::start`] and [`Range::step`].
    pub fn nearest(&self, survey: &Survey, is_wanted: impl Fn(Cell) -> bool) -> Result<Outcome> {
        let mut range = Range::new();
        range.start(self, survey)?;
        range.step_until(self, &mut Budget::unlimited(), is_wanted)
    }
}
