//! One query on its way through the stages: screen the goals, then search and trace each leg.

use super::leg::{End, Leg};
use super::nearest::NearestNode;
use super::plan::Plan;
use super::screening::{Screening, Verdict};
use super::strategy::check_algorithm;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::geom::Cell;
use crate::map::{Map, View};
use crate::search::engine::{NO_NODE, NodeId};
use crate::search::event::Observer;
use crate::search::goal::Targets;
use crate::search::outcome::Outcome;
use crate::search::query::Query;
use crate::search::trace::Trace;
use crate::search::unit::Departure;

#[derive(Clone, Debug, Default)]
#[allow(clippy::large_enum_variant, reason = "there is one, and boxing would allocate for each query")]
enum Stage {
    #[default]
    Idle,
    Screen(Screening),
    Search,
    Nearest(NearestNode),
    Trace,
    /// The search has found no path within the limit.
    TooFar,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Run {
    stage: Stage,
    plan: Plan,
    /// Where the last leg may end, and where the present one may if it leads to a stop.
    targets: Targets,
    stop_target: Targets,
    stops_passed: usize,
    /// The path ends near the goal, not at it.
    is_nearest: bool,
    leg: Leg,
    trace: Trace,
}

impl Run {
    pub(crate) fn expanded(&self) -> u64 {
        self.leg.expanded()
    }

    pub(crate) fn start(&mut self, map: &Map, query: &Query) -> Result<()> {
        self.stage = Stage::Idle;
        self.leg.reset_count();
        self.plan.reset(map, query)?;
        let view = map.view(self.plan.setting.class)?;
        check_algorithm(view, self.plan.options.algorithm)?;
        self.begin_screening(view);
        Ok(())
    }

    fn begin_screening(&mut self, view: View<'_>) {
        self.trace.clear();
        self.stops_passed = if self.plan.minds_facing() { self.plan.stops.len() } else { 0 };
        self.stage = Stage::Screen(Screening::new(view, &self.plan, &mut self.targets));
    }

    pub(crate) fn step(
        &mut self,
        map: &Map,
        budget: &mut Budget,
        observer: &mut impl Observer<Cell>,
    ) -> Result<Outcome> {
        let outcome = match self.stage {
            Stage::Idle => Err(Error::NotStarted),
            _ => self
                .plan
                .view(map)
                .map_or(Ok(Outcome::MapChanged), |view| self.advance(view, budget, observer)),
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
        observer: &mut impl Observer<Cell>,
    ) -> Result<Outcome> {
        loop {
            let is_last_leg = self.stops_passed == self.plan.stops.len();
            match &mut self.stage {
                Stage::Idle => return Err(Error::NotStarted),
                Stage::Screen(screening) => {
                    if !self.plan.avoid.prepare(view, self.plan.setting.departure.start, budget) {
                        return Ok(Outcome::Pending);
                    }
                    match screening.advance(view, &self.plan, &mut self.targets, budget) {
                        None => return Ok(Outcome::Pending),
                        Some(Verdict::Fail(outcome)) => return Ok(outcome),
                        Some(Verdict::Search { nearest }) => self.is_nearest = nearest,
                    }
                    if screening.is_too_far(view, &self.plan, &self.targets) {
                        return Ok(Outcome::TooFar);
                    }
                    self.begin_leg(view, self.plan.setting.departure);
                }
                Stage::Search => {
                    let targets = if is_last_leg { &mut self.targets } else { &mut self.stop_target };
                    match self.leg.advance(view, &self.plan, targets, budget, observer)? {
                        End::Pending => return Ok(Outcome::Pending),
                        End::Chain(end) => self.begin_trace(end)?,
                        End::Lines(price) => {
                            self.trace.begin_lines(price);
                            self.stage = Stage::Trace;
                        }
                        // Cells to avoid have cut the targets off.
                        End::Exhausted if is_last_leg && self.plan.options.or_nearest => {
                            self.stage = Stage::Nearest(NearestNode::new());
                        }
                        End::TooFar => self.stage = Stage::TooFar,
                        End::Exhausted => return Ok(Outcome::Unreachable),
                    }
                }
                Stage::Nearest(nearest) => match nearest.advance(view, &self.plan, &self.leg, budget) {
                    None => return Ok(Outcome::Pending),
                    Some(NO_NODE) => return Ok(Outcome::Unreachable),
                    Some(end) => {
                        self.is_nearest = true;
                        self.begin_trace(end)?;
                    }
                },
                Stage::TooFar if self.plan.is_exact() => return Ok(Outcome::TooFar),
                // The algorithm may have missed a path that is cheap enough, in this leg or an earlier one.
                Stage::TooFar => {
                    self.plan.make_exact();
                    self.begin_screening(view);
                }
                Stage::Trace => {
                    let has_lines =
                        match self.trace.advance_lines(&self.plan.setting, self.leg.points(), budget) {
                            Err(Error::Overflow) if self.plan.is_limited() => return Ok(Outcome::TooFar),
                            result => result?,
                        };
                    if !has_lines || !self.trace.advance(&self.plan.setting, &self.leg.frontier.nodes, budget)
                    {
                        return Ok(Outcome::Pending);
                    }
                    if self.trace.cost() > self.plan.limit() {
                        self.stage = Stage::TooFar;
                        continue;
                    }
                    if is_last_leg {
                        let path = self.trace.finish(&self.plan.setting);
                        return Ok(if self.is_nearest {
                            Outcome::Nearest(path)
                        } else {
                            Outcome::Found(path)
                        });
                    }
                    let departure = Departure::new(
                        view,
                        self.plan.stops[self.stops_passed],
                        self.leg.last_facing(),
                        false,
                    );
                    self.stops_passed += 1;
                    self.begin_leg(view, departure);
                }
            }
        }
    }

    fn begin_leg(&mut self, view: View<'_>, departure: Departure) {
        if let Some(&stop) = self.plan.stops.get(self.stops_passed) {
            self.stop_target.reset(view, departure.start, self.plan.options.estimate);
            self.stop_target.insert(view.frame, stop);
        }
        self.leg.begin(&departure, self.limit_left());
        self.stage = Stage::Search;
    }

    fn begin_trace(&mut self, end: NodeId) -> Result<()> {
        if self.leg.frontier.nodes[end as usize].g > self.limit_left() {
            self.stage = Stage::TooFar;
            return Ok(());
        }
        self.stage = Stage::Trace;
        self.trace.begin(&self.leg.frontier.nodes, end, self.leg.keys)
    }

    /// What the legs that are not yet traced may cost. `u64::MAX` if there is no limit.
    fn limit_left(&self) -> u64 {
        if self.plan.is_limited() { self.plan.limit() - self.trace.cost() } else { u64::MAX }
    }
}
