//! One query on its way through the stages: screen the goals, try the line, search, trace the path.

use alloc::vec::Vec;
use core::mem::take;

use super::departure::Departure;
use super::event::Watch;
use super::frontier::{Frontier, NO_NODE, NodeId, Progress, Space, VIA_START};
use super::grid::Grid;
use super::guide::{ToCell, ToTargets};
use super::jump::{Jump, OneCell};
use super::line::Line;
use super::nearest::{Look, Seeker};
use super::outcome::Outcome;
use super::query::{Algorithm, Goal, Options, Query};
use super::table::Key;
use super::targets::{Disc, Targets};
use super::trace::{Keys, Trace};
use crate::budget::Budget;
use crate::cost::{Cost, SIDE};
use crate::error::{Error, Result, check_count};
use crate::geom::{Cell, Frame, Pos, Shape};
use crate::map::{Fingerprint, Map, View};
use crate::path::Path;

#[derive(Clone, Debug, Default)]
enum Stage {
    #[default]
    Idle,
    StartBlocked,
    /// Asking the region ids which of the goals, from this one on, can be reached.
    Screen {
        next: usize,
        any_open: bool,
    },
    /// Looking for one reachable cell in a disc.
    ScreenDisc {
        look: Look,
        disc: Disc,
    },
    /// Looking round each goal in turn for the closest reachable cells.
    Nearest {
        look: Look,
        goal: usize,
        closest: u64,
    },
    Line {
        line: Line,
        cost: u64,
        goal: Pos,
    },
    Search {
        seeded: bool,
    },
    Trace {
        cost: u64,
    },
}

/// Where a stage leaves the query.
enum Flow {
    Next(Stage),
    Stop(Outcome),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Run {
    stage: Stage,
    options: Options,
    fingerprint: Fingerprint,
    departure: Departure,
    goals: Vec<Pos>,
    targets: Targets,
    /// The targets are stand-ins for goals that cannot be reached.
    settled_for_nearest: bool,
    pub(super) frontier: Frontier,
    trace: Trace,
}

impl Run {
    pub(super) fn start(&mut self, map: &Map, query: &Query) -> Result<()> {
        self.stage = Stage::Idle;
        self.frontier.expanded = 0;
        let view = map.view(query.options.class)?;
        let start = view.frame.pos(query.start)?;
        check_count("goals", query.goal.cells().len(), Goal::MAX_CELLS)?;
        self.goals.clear();
        for &goal in query.goal.cells() {
            self.goals.push(view.frame.pos(goal)?);
        }
        let &first_goal = self.goals.first().ok_or(Error::NoGoal)?;
        if query.options.algorithm == Algorithm::Jump
            && let Some(because) = obstacle_to_jumping(view)
        {
            return Err(Error::Unsupported { what: "jump search", because });
        }

        (self.options, self.fingerprint, self.settled_for_nearest) = (query.options, map.fingerprint, false);
        self.departure = Departure::new(view, start, query.options.leave_blocked_start);
        self.frontier.clear();
        self.targets.clear(view);
        self.stage = if self.departure.exits().is_empty() {
            Stage::StartBlocked
        } else if let Some(radius) = query.goal.radius() {
            Stage::ScreenDisc { look: Look::new(view.frame, first_goal), disc: Disc::new(first_goal, radius) }
        } else {
            self.targets.extend(view.frame, &self.goals);
            Stage::Screen { next: 0, any_open: false }
        };
        Ok(())
    }

    pub(super) fn step(
        &mut self,
        map: &Map,
        budget: &mut Budget,
        watch: &mut impl Watch<Cell>,
    ) -> Result<Outcome> {
        // Taking the stage leaves the run idle, unless it is put back to be resumed.
        let mut stage = take(&mut self.stage);
        if map.fingerprint != self.fingerprint && !matches!(stage, Stage::Idle) {
            return Ok(Outcome::MapChanged);
        }
        loop {
            match self.advance(&mut stage, map, budget, watch)? {
                Some(Flow::Next(next)) => stage = next,
                Some(Flow::Stop(outcome)) => return Ok(outcome),
                None => {
                    self.stage = stage;
                    return Ok(Outcome::Pending);
                }
            }
        }
    }

    /// `None` if the budget ran out within the stage.
    fn advance(
        &mut self,
        stage: &mut Stage,
        map: &Map,
        budget: &mut Budget,
        watch: &mut impl Watch<Cell>,
    ) -> Result<Option<Flow>> {
        let view = || map.view(self.options.class);
        Ok(match stage {
            Stage::Idle => return Err(Error::NotStarted),
            Stage::StartBlocked => Some(Flow::Stop(Outcome::StartBlocked)),
            Stage::Screen { next, any_open } => self.screen(view()?, next, any_open, budget),
            Stage::ScreenDisc { look, disc } => self.screen_disc(view()?, look, *disc, budget),
            Stage::Nearest { look, goal, closest } => {
                self.look_for_nearest(view()?, look, goal, closest, budget)
            }
            Stage::Line { line, cost, goal } => line.advance(view()?, budget).map(|clear| {
                if !clear {
                    return Flow::Next(Stage::Search { seeded: false });
                }
                let start = self.frontier.record(self.departure.start.into(), 0, NO_NODE, VIA_START);
                let end = self.frontier.record((*goal).into(), *cost, start, VIA_START);
                self.begin_trace(end, Keys::Positions)
            }),
            Stage::Search { seeded } => self.search(view()?, seeded, budget, watch)?,
            Stage::Trace { cost } => {
                let view = view()?;
                self.trace
                    .advance(view, &self.frontier.nodes, budget)
                    .then(|| Flow::Stop(self.finish(view, *cost)))
            }
        })
    }

    fn screen(
        &mut self,
        view: View<'_>,
        next: &mut usize,
        any_open: &mut bool,
        budget: &mut Budget,
    ) -> Option<Flow> {
        let reach = self.departure.reach(view);
        while let Some(&goal) = self.goals.get(*next) {
            if budget.is_spent() {
                return None;
            }
            *any_open |= view.is_open(goal);
            if reach.contains(view.area(goal)) {
                self.targets.guide_by(view.frame, goal);
            }
            *next += 1;
            budget.spend(1);
        }
        Some(self.after_screening(view, if *any_open { Outcome::Unreachable } else { Outcome::GoalBlocked }))
    }

    fn screen_disc(
        &mut self,
        view: View<'_>,
        look: &mut Look,
        disc: Disc,
        budget: &mut Budget,
    ) -> Option<Flow> {
        let (reach, targets) = (self.departure.reach(view), &mut self.targets);
        let ended = look.advance(view, &reach, &mut AnyInDisc { view, disc, targets }, budget);
        ended.then(|| self.after_screening(view, Outcome::Unreachable))
    }

    fn after_screening(&mut self, view: View<'_>, failure: Outcome) -> Flow {
        if self.targets.is_guided() {
            Flow::Next(self.first_attempt(view))
        } else if self.options.or_nearest {
            self.settled_for_nearest = true;
            Flow::Next(Stage::Nearest {
                look: Look::new(view.frame, self.goals[0]),
                goal: 0,
                closest: u64::MAX,
            })
        } else {
            Flow::Stop(failure)
        }
    }

    fn look_for_nearest(
        &mut self,
        view: View<'_>,
        look: &mut Look,
        goal: &mut usize,
        closest: &mut u64,
        budget: &mut Budget,
    ) -> Option<Flow> {
        let reach = self.departure.reach(view);
        while look.advance(view, &reach, &mut Closest { view, closest, targets: &mut self.targets }, budget) {
            *goal += 1;
            match self.goals.get(*goal) {
                Some(&next) => *look = Look::new(view.frame, next),
                None => return Some(Flow::Next(self.first_attempt(view))),
            }
        }
        None
    }

    fn first_attempt(&self, view: View<'_>) -> Stage {
        let start = self.departure.start;
        if self.options.algorithm == Algorithm::Auto
            && self.departure.covered == 0
            && let Some(goal) = self.targets.single()
        {
            let line = Line::new(view, start, goal);
            let cost = line.cost(view);
            // Only then is a clear line the cheapest way; round a wrapped edge there may be a shorter.
            if cost == self.targets.estimate(view.frame, start) && cost <= Cost::MAX.0 {
                return Stage::Line { line, cost, goal };
            }
        }
        Stage::Search { seeded: false }
    }

    fn search(
        &mut self,
        view: View<'_>,
        seeded: &mut bool,
        budget: &mut Budget,
        watch: &mut impl Watch<Cell>,
    ) -> Result<Option<Flow>> {
        let (frame, targets) = (view.frame, &self.targets);
        let jumps = self.options.algorithm != Algorithm::AStar && view.layer.uniform;
        let boards = view.layer.boards.as_ref().filter(|_| jumps);
        let keys = if boards.is_some() { Keys::Points } else { Keys::Positions };
        let mut search =
            Search { frontier: &mut self.frontier, departure: &self.departure, view, keys, seeded, budget };
        let progress = match (boards, targets.single()) {
            (Some(boards), Some(goal)) => {
                search.on(&Jump::new(view, boards, OneCell::new(view, boards, frame.point(goal))), watch)
            }
            (Some(boards), None) => search.on(&Jump::new(view, boards, ToTargets { frame, targets }), watch),
            (None, Some(goal)) if !frame.wraps() => {
                search.on(&Grid::new(view, ToCell::new(view, goal)), watch)
            }
            (None, _) => search.on(&Grid::new(view, ToTargets { frame, targets }), watch),
        };
        Ok(match progress? {
            Progress::Pending => None,
            Progress::Reached(end) => Some(self.begin_trace(end, keys)),
            Progress::Exhausted => Some(Flow::Stop(Outcome::Unreachable)),
        })
    }

    fn begin_trace(&mut self, end: NodeId, keys: Keys) -> Flow {
        self.trace.begin(end, keys);
        Flow::Next(Stage::Trace { cost: self.frontier.nodes[end as usize].g })
    }

    fn finish(&mut self, view: View<'_>, cost: u64) -> Outcome {
        let path = Path {
            waypoints: take(&mut self.trace.waypoints),
            hops: take(&mut self.trace.hops),
            cost: Cost(cost),
            covered: self.departure.covered,
            class: self.options.class,
            frame: *view.frame,
            fingerprint: self.fingerprint,
        };
        if self.settled_for_nearest { Outcome::Nearest(path) } else { Outcome::Found(path) }
    }
}

fn obstacle_to_jumping(view: View<'_>) -> Option<&'static str> {
    [
        (view.frame.shape == Shape::Hex, "hexagons"),
        (view.frame.wraps(), "wrap"),
        (!view.layer.uniform, "uneven costs"),
    ]
    .into_iter()
    .find_map(|(applies, reason)| applies.then_some(reason))
}

struct Search<'a> {
    frontier: &'a mut Frontier,
    departure: &'a Departure,
    view: View<'a>,
    keys: Keys,
    seeded: &'a mut bool,
    budget: &'a mut Budget,
}

impl Search<'_> {
    #[inline(never)]
    fn on<S: Space<Place = Cell>>(&mut self, space: &S, watch: &mut impl Watch<Cell>) -> Result<Progress> {
        if !core::mem::replace(self.seeded, true) {
            let key = |frame: &Frame, pos: Pos| match self.keys {
                Keys::Positions => Key::from(pos),
                Keys::Points => Key::from(frame.point(pos)),
            };
            let start = key(self.view.frame, self.departure.start);
            self.frontier.prepare(space.estimate(start), SIDE * u64::from(self.view.layer.cheapest));
            let root = if self.departure.covered == 0 {
                NO_NODE
            } else {
                self.frontier.record(start, 0, NO_NODE, VIA_START)
            };
            for exit in self.departure.exits() {
                self.frontier.open(space, (key(self.view.frame, exit.pos), exit.cost, root, exit.via), watch);
            }
        }
        self.frontier.advance(space, self.budget, watch)
    }
}

/// Makes a disc the target as soon as one cell of it proves reachable.
struct AnyInDisc<'a> {
    view: View<'a>,
    disc: Disc,
    targets: &'a mut Targets,
}

impl Seeker for AnyInDisc<'_> {
    fn wants(&self, gap: [u64; 2]) -> bool {
        !self.targets.is_guided() && self.disc.spans(self.view.frame, gap)
    }

    fn found(&mut self, _: Pos, _: [u64; 2]) {
        self.targets.set_disc(self.view, self.disc);
    }
}

/// Keeps as targets all the cells that tie for the least distance.
struct Closest<'a> {
    view: View<'a>,
    closest: &'a mut u64,
    targets: &'a mut Targets,
}

impl Seeker for Closest<'_> {
    fn wants(&self, gap: [u64; 2]) -> bool {
        self.view.frame.quadrance(gap) <= *self.closest
    }

    fn found(&mut self, pos: Pos, gap: [u64; 2]) {
        let quadrance = self.view.frame.quadrance(gap);
        if quadrance < core::mem::replace(self.closest, quadrance) {
            self.targets.clear(self.view);
        }
        self.targets.insert(self.view.frame, pos);
    }
}
