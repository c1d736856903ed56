//! Searches with no goal cell: everything within a cost, and the nearest cell that meets a test.

mod blocks;
mod flood_fill;
mod survey;

use alloc::vec::Vec;
use core::fmt;

pub use survey::Survey;

use self::blocks::BlockRange;
use super::blocks::{Descent, Ground, Scale};
use super::engine::{Frontier, NodeId, Progress, Spread};
use super::expand::{General, Until};
use super::goal::cell_beside;
use super::lazy::Lazy;
use super::line::Attempt;
use super::outcome::Outcome;
use super::trace::Trace;
use super::unit::{Avoid, Keys, Pose, Setting};
use crate::budget::{Budget, Status};
use crate::cost::{Cost, SIDE};
use crate::error::{Error, Result};
use crate::geom::Place;
use crate::geom::{Cell, DirSet, Pos};
use crate::map::{Map, View};
use crate::path::{Path, Reached};

/// A survey that reaches fewer steps than this is quicker cell by cell than by blocks.
const LEAST_REACH_FOR_BLOCKS: u64 = 6;
/// A smaller map fills too little of a block to gain from block search.
const LEAST_CELLS_FOR_BLOCKS: usize = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Idle,
    Prepare,
    /// Going cell by cell, but only a few steps far, in the hope that a wanted cell is close.
    SpreadNear,
    Blocks,
    /// Following the steps back from the wanted cell that block search has found.
    Chain,
    /// Going cell by cell.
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
    /// Whether `blocks` holds the cells. If not, `frontier` does.
    uses_blocks: bool,
    blocks: Lazy<BlockRange>,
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
        (self.stage, self.uses_blocks) = (Stage::Idle, false);
        self.frontier.nodes.clear();
        self.setting = Setting::new(map, &survey.mover)?;
        let (view, mover) = (map.view(self.setting.class)?, &survey.mover);
        self.avoid.reset(view, &mover.avoid, &mover.overlay, Some(self.setting.departure.start))?;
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
        self.step_until_place(map, budget, |place| is_wanted(place.cell))
    }

    /// Works like [`Range::step_until`], but the test is given the floor too.
    ///
    /// # Errors
    /// The same as for [`Range::step`].
    pub fn step_until_place(
        &mut self,
        map: &Map,
        budget: &mut Budget,
        is_wanted: impl Fn(Place) -> bool,
    ) -> Result<Outcome> {
        self.step_to(map, budget, Some(&is_wanted))
    }

    /// Returns each cell that was reached, with its least cost. The start comes first. The others are not
    /// sorted by cost. A cell that the unit may [only pass](crate::Overlay::pass_only) does not count as reached.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Cost)> {
        self.places().map(|(place, cost)| (place.cell, cost))
    }

    /// Returns the same cells, each with its floor.
    pub fn places(&self) -> impl Iterator<Item = (Place, Cost)> {
        let frame = &self.setting.frame;
        let in_blocks = self.blocks().into_iter().flat_map(BlockRange::cells);
        let nodes = if self.uses_blocks { &[] } else { &self.frontier.nodes[..] };
        let in_nodes = (0..).zip(nodes).skip(1).filter_map(move |(id, node)| {
            let pos = self.keys().pos(frame, node.key);
            (self.best_at(pos) == Some(id)).then_some((pos, node.g))
        });
        let all = in_nodes.chain(in_blocks.map(|(point, cost)| (frame.pos_of(point), cost)));
        all.filter(|&(pos, _)| self.avoid.may_end_at(pos)).map(|(pos, cost)| (frame.place(pos), Cost(cost)))
    }

    /// Returns the least cost to a cell, or `None` if it was not reached.
    pub fn cost_to(&self, cell: impl Into<Place>) -> Option<Cost> {
        let (cell, frame) = (cell.into(), &self.setting.frame);
        match self.blocks() {
            Some(blocks) => blocks.cost_to(frame.point(self.end_at(cell)?)).map(Cost),
            None => self.node_of(cell).map(|id| Cost(self.frontier.nodes[id as usize].g)),
        }
    }

    /// Returns a cheapest path to a cell, or `None` if it was not reached. This needs no further search.
    pub fn path_to(&self, cell: impl Into<Place>) -> Option<Path> {
        let (cell, frame, budget) = (cell.into(), &self.setting.frame, &mut Budget::unlimited());
        let (mut chain, mut trace) = (Vec::new(), Trace::default());
        let (nodes, end, keys) = match self.blocks() {
            Some(blocks) => {
                self.cost_to(cell)?;
                blocks.begin_chain(frame.point(frame.pos_unchecked(cell)), &mut chain);
                blocks.extend_chain(frame, &mut chain, budget);
                (&chain, Descent::END, Keys::Points)
            }
            None => (&self.frontier.nodes, self.node_of(cell)?, self.keys()),
        };
        trace.begin(nodes, end, keys).ok()?;
        trace.advance(&self.setting, nodes, budget);
        Some(trace.finish(&self.setting))
    }

    fn blocks(&self) -> Option<&BlockRange> {
        self.blocks.get().filter(|_| self.uses_blocks)
    }

    fn keys(&self) -> Keys {
        if self.setting.quarter_turn > 0 { Keys::Poses } else { Keys::Positions }
    }

    /// The position of a cell at which a path may end.
    fn end_at(&self, cell: Place) -> Option<Pos> {
        self.setting.frame.pos(cell).ok().filter(|&pos| self.avoid.may_end_at(pos))
    }

    fn node_of(&self, cell: Place) -> Option<NodeId> {
        self.best_at(self.end_at(cell).filter(|_| !self.frontier.nodes.is_empty())?)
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
        is_wanted: Option<&dyn Fn(Place) -> bool>,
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
        is_wanted: Option<&dyn Fn(Place) -> bool>,
    ) -> Result<Outcome> {
        let departure = self.setting.departure;
        if !self.avoid.prepare(view, budget) {
            return Ok(Outcome::Pending);
        }
        let beside = self.beside;
        let wanted_from = |pos: Pos| {
            let wants = |pos: Pos| is_wanted.is_some_and(|is_wanted| is_wanted(view.frame.place(pos)));
            if beside { cell_beside(view, &self.avoid, pos, wants) } else { wants(pos).then_some(pos) }
        };
        let test = |pos: Pos| wanted_from(pos).is_some() && self.avoid.may_end_at(pos);
        let until = if is_wanted.is_some() { Until::Test(&test) } else { Until::Exhausted };
        let space = General {
            limit: self.limit,
            ..General::new(view, &self.avoid, self.setting.quarter_turn, until)
        };
        let ground = Ground::new(view, &self.avoid);
        let near = LEAST_REACH_FOR_BLOCKS * SIDE * u64::from(view.layer.cheapest);
        let suits_blocks = self.setting.quarter_turn == 0
            && departure.covered == 0
            && self.limit >= near
            && view.frame.cell_count() >= LEAST_CELLS_FOR_BLOCKS;
        let scale = Scale::reversible(view).filter(|_| suits_blocks);
        let Self { stage, frontier, blocks, trace, uses_blocks, .. } = self;
        loop {
            *stage = match (*stage, scale) {
                (Stage::Prepare, _) if departure.reach(view, &self.avoid).is_empty() => {
                    return Ok(Outcome::StartBlocked);
                }
                (Stage::Prepare, Some(scale)) if is_wanted.is_none() => {
                    blocks.get_mut().begin(ground, scale, departure.start, self.limit);
                    *uses_blocks = true;
                    Stage::Blocks
                }
                (Stage::Prepare, _) => {
                    space.seed(frontier, &departure, &mut ());
                    if scale.is_some() {
                        frontier.limit(near);
                    }
                    if scale.is_some() { Stage::SpreadNear } else { Stage::Spread }
                }
                (Stage::SpreadNear | Stage::Spread, _) => {
                    match (frontier.advance(&space, budget, &mut ())?, scale) {
                        (Progress::Pending, _) => return Ok(Outcome::Pending),
                        (Progress::Exhausted, Some(scale)) if *stage == Stage::SpreadNear => {
                            blocks.get_mut().begin(ground, scale, departure.start, self.limit);
                            *uses_blocks = true;
                            Stage::Blocks
                        }
                        (Progress::Exhausted, _) => return Ok(Outcome::Unreachable),
                        (Progress::Reached(end), _) => {
                            trace.clear();
                            trace.begin(&frontier.nodes, end, space.keys())?;
                            Stage::Trace
                        }
                    }
                }
                (Stage::Blocks, _) => {
                    let blocks = blocks.get_mut();
                    match (
                        blocks.advance(ground, is_wanted.map(|_| &test as &dyn Fn(Pos) -> bool), budget),
                        blocks.wanted,
                    ) {
                        (Attempt::Pending, _) => return Ok(Outcome::Pending),
                        (Attempt::Succeeded, None) => return Ok(Outcome::Unreachable),
                        (Attempt::Succeeded, Some(end)) => {
                            blocks.begin_chain(end, &mut frontier.nodes);
                            Stage::Chain
                        }
                        (Attempt::Failed, _) => {
                            *uses_blocks = false;
                            space.seed(frontier, &departure, &mut ());
                            Stage::Spread
                        }
                    }
                }
                (Stage::Chain, _) => {
                    if !blocks.get_mut().extend_chain(view.frame, &mut frontier.nodes, budget) {
                        return Ok(Outcome::Pending);
                    }
                    trace.clear();
                    trace.begin(&frontier.nodes, Descent::END, Keys::Points)?;
                    Stage::Trace
                }
                (Stage::Trace | Stage::Idle, _) => {
                    if !trace.advance(&self.setting, &frontier.nodes, budget) {
                        return Ok(Outcome::Pending);
                    }
                    let path = trace.finish(&self.setting);
                    let wanted = wanted_from(view.frame.pos_unchecked(path.end_place()));
                    let reached =
                        wanted.map_or(Reached::Nothing, |pos| Reached::Wanted(view.frame.place(pos)));
                    return Ok(Outcome::Found(Path { reached, ..path }));
                }
            };
        }
    }
}

impl fmt::Debug for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.places()).finish()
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
    /// the survey reaches no such cell. [`Path::wanted`] says which cell was found.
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
        self.nearest_place(survey, |place| is_wanted(place.cell))
    }

    /// Works like [`Map::nearest`], but the test is given the floor too.
    ///
    /// # Errors
    /// The same as for [`Range::start`] and [`Range::step`].
    pub fn nearest_place(&self, survey: &Survey, is_wanted: impl Fn(Place) -> bool) -> Result<Outcome> {
        let mut range = Range::new();
        range.start(self, survey)?;
        range.step_until_place(self, &mut Budget::unlimited(), is_wanted)
    }
}
