//! One query on its way through the stages: screen the goals, then search and trace each leg.

mod edits;

use super::cut_off::CutOffCheck;
use super::doubt::Doubt;
use super::leg::{End, Leg};
use super::near_goals::NearGoals;
use super::nearest::NearestNode;
use super::plan::Plan;
use super::screening::{Screening, Verdict};
use super::strategy::check_algorithm;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::geom::Place;
use crate::map::{Map, View};
use crate::path::Reached;
use crate::search::engine::{NO_NODE, NodeId};
use crate::search::event::Observer;
use crate::search::goal::{Ground, StandIns, Targets};
use crate::search::lazy::Lazy;
use crate::search::outcome::Outcome;
use crate::search::query::Query;
use crate::search::trace::Trace;
use crate::search::unit::Departure;

#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    #[default]
    Idle,
    /// Entering the cells to avoid, and listing the goals.
    Prepare,
    NearGoals,
    Screen,
    /// Finding the cells closest to goals that cannot be reached.
    StandIns {
        /// A search has begun, and its targets have proved cut off.
        is_retry: bool,
    },
    Search,
    NearestNode,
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
    stop_target: Lazy<Targets>,
    stops_passed: usize,
    /// The most that the path may cost. `u64::MAX` if there is no limit.
    limit: u64,
    /// This is the short search for the near goals, whose limit is its own.
    is_short: bool,
    /// The path ends near the goal, not at it.
    is_nearest: bool,
    near_goals: Lazy<NearGoals>,
    screening: Screening,
    stand_ins: Lazy<StandIns>,
    leg: Leg,
    cut_off: Lazy<CutOffCheck>,
    nearest_node: Lazy<NearestNode>,
    trace: Trace,
    doubt: Doubt,
}

impl Run {
    pub(crate) fn expanded(&self) -> u64 {
        self.leg.expanded()
    }

    pub(crate) fn start(&mut self, map: &Map, query: &Query) -> Result<()> {
        (self.stage, self.doubt) = (Stage::Idle, Doubt::default());
        self.leg.reset_count();
        self.plan.reset(map, query)?;
        let view = map.view(self.plan.setting.class)?;
        check_algorithm(view, &self.plan)?;
        self.stage = Stage::Prepare;
        Ok(())
    }

    /// Whether edits may have made the outcome of the last slice wrong. A path may then be invalid too.
    #[inline]
    pub(crate) fn is_in_doubt(&self, outcome: &Outcome) -> bool {
        self.doubt.applies_to(&self.plan, outcome)
    }

    pub(crate) fn stop(&mut self) {
        self.stage = Stage::Idle;
    }

    /// It goes on through edits if it can. See [`Run::is_in_doubt`].
    pub(crate) fn step(
        &mut self,
        map: &Map,
        budget: &mut Budget,
        observer: &mut impl Observer<Place>,
    ) -> Result<Outcome> {
        let outcome = match self.stage {
            Stage::Idle => Err(Error::NotStarted),
            _ => self
                .catch_up(map, budget)
                .map_or(Ok(Outcome::MapChanged), |view| self.advance(view, budget, observer)),
        };
        if !matches!(outcome, Ok(Outcome::Pending)) {
            self.stage = Stage::Idle;
            self.plan.avoid.release_overlay();
        }
        outcome
    }

    /// Each stage either sets the next one, or returns the outcome of the slice.
    fn advance(
        &mut self,
        view: View<'_>,
        budget: &mut Budget,
        observer: &mut impl Observer<Place>,
    ) -> Result<Outcome> {
        loop {
            let outcome = match self.stage {
                Stage::Idle => return Err(Error::NotStarted),
                Stage::Prepare => self.prepare(view, budget),
                Stage::NearGoals => self.choose_near_goals(view, budget),
                Stage::Screen => self.screen(view, budget),
                Stage::StandIns { is_retry } => self.find_stand_ins(view, is_retry, budget),
                Stage::Search => self.search(view, budget, observer)?,
                Stage::NearestNode => self.choose_nearest_node(view, budget)?,
                Stage::Trace => self.trace(view, budget)?,
                Stage::TooFar => self.try_again(view),
            };
            if let Some(outcome) = outcome {
                return Ok(outcome);
            }
        }
    }

    #[inline]
    fn prepare(&mut self, view: View<'_>, budget: &mut Budget) -> Option<Outcome> {
        if !self.plan.prepare(view, budget) {
            return Some(Outcome::Pending);
        }
        self.begin_screening(view);
        if NearGoals::may_help(&self.plan) {
            self.near_goals.get_mut().reset();
            self.stage = Stage::NearGoals;
        }
        None
    }

    fn choose_near_goals(&mut self, view: View<'_>, budget: &mut Budget) -> Option<Outcome> {
        if self.near_goals.get_mut().advance(view, &self.plan, &mut self.targets, budget).is_none() {
            return Some(Outcome::Pending);
        }
        if self.targets.is_empty() {
            self.stage = Stage::Screen;
        } else {
            (self.limit, self.is_short) = (self.near_goals.get_mut().limit(view, &self.plan), true);
            self.begin_leg(view, None);
        }
        None
    }

    #[inline]
    fn begin_screening(&mut self, view: View<'_>) {
        self.trace.clear();
        self.stops_passed = if self.plan.has_poses() { self.plan.stops.len() } else { 0 };
        (self.limit, self.is_short, self.is_nearest) = (self.plan.limit(), false, false);
        self.screening.reset(view, &self.plan, &mut self.targets);
        self.stage = Stage::Screen;
    }

    #[inline]
    fn screen(&mut self, view: View<'_>, budget: &mut Budget) -> Option<Outcome> {
        match self.screening.advance(view, &self.plan, &mut self.targets, budget) {
            None => Some(Outcome::Pending),
            Some(Verdict::Fail(outcome)) => Some(outcome),
            Some(Verdict::Search) => self.begin_first_leg(view),
            Some(Verdict::StandIn) if !self.plan.has_goal_to_approach(view.frame) => {
                Some(Outcome::Unreachable)
            }
            Some(Verdict::StandIn) => {
                self.stand_ins.get_mut().reset();
                self.stage = Stage::StandIns { is_retry: false };
                None
            }
        }
    }

    fn find_stand_ins(&mut self, view: View<'_>, is_retry: bool, budget: &mut Budget) -> Option<Outcome> {
        let plan = &self.plan;
        let reach = plan.reach(view, plan.stops.len());
        let sealed = self.cut_off.get().filter(|_| is_retry).and_then(|cut_off| cut_off.sealed(plan));
        let ground = Ground { view, goals: &plan.goals, reach: &reach, sealed };
        if !self.stand_ins.get_mut().advance(ground, &mut self.targets, budget) {
            return Some(Outcome::Pending);
        }
        if self.targets.is_empty() {
            debug_assert!(
                plan.avoid.has_marked_obstacles(),
                "only an overlay can keep the unit from staying where it is"
            );
            return Some(Outcome::Unreachable);
        }
        self.is_nearest = true;
        if !is_retry {
            return self.begin_first_leg(view);
        }
        self.leg.restart();
        self.cut_off.get_mut().retarget();
        self.stage = Stage::Search;
        None
    }

    #[inline]
    fn begin_first_leg(&mut self, view: View<'_>) -> Option<Outcome> {
        if self.screening.is_too_far(view, &self.plan, &self.targets) {
            return Some(Outcome::TooFar);
        }
        self.begin_leg(view, None);
        None
    }

    /// The leg sets out from a stop, or else from the start.
    #[inline]
    fn begin_leg(&mut self, view: View<'_>, from_stop: Option<&Departure>) {
        let departure = from_stop.unwrap_or(&self.plan.setting.departure);
        if let Some(&stop) = self.plan.stops.get(self.stops_passed) {
            let target = self.stop_target.get_mut();
            target.reset(view, departure.start, self.plan.options.estimate);
            target.insert(view.frame, stop);
        }
        // Over several turns, a search is in order of time, so only its path can be held to the limit.
        self.leg.begin(
            departure,
            if self.plan.setting.per_turn.is_some() { u64::MAX } else { self.limit_left() },
        );
        if self.plan.avoid.has_obstacles() {
            let first_stretch = if self.plan.has_poses() { 0 } else { self.stops_passed };
            self.cut_off.get_mut().reset(first_stretch..=self.stops_passed);
        }
        self.stage = Stage::Search;
    }

    fn is_last_leg(&self) -> bool {
        self.stops_passed == self.plan.stops.len()
    }

    #[inline]
    fn search(
        &mut self,
        view: View<'_>,
        budget: &mut Budget,
        observer: &mut impl Observer<Place>,
    ) -> Result<Option<Outcome>> {
        let wants_nearest = self.is_last_leg() && self.plan.options.or_nearest;
        let targets = if self.is_last_leg() { &mut self.targets } else { self.stop_target.get_mut() };
        let end = if !self.plan.avoid.has_obstacles() || self.is_short {
            self.leg.advance(view, &self.plan, targets, budget, observer)?
        } else {
            self.cut_off.get_mut().advance(view, &self.plan, &mut self.leg, targets, budget, observer)?
        };
        match end {
            End::Pending => return Ok(Some(Outcome::Pending)),
            End::Chain(end) => {
                if self.leg.is_cut() {
                    self.doubt.note_anywhere();
                }
                self.begin_trace(end)?;
            }
            End::Lines(price) => {
                self.trace.begin_lines(price);
                self.stage = Stage::Trace;
            }
            End::TooFar => self.stage = Stage::TooFar,
            End::Exhausted | End::Unreachable if self.is_short => self.stage = Stage::TooFar,
            End::Exhausted if wants_nearest => {
                self.nearest_node.get_mut().reset();
                self.stage = Stage::NearestNode;
            }
            End::CutOff if wants_nearest && self.cut_off.get_mut().sealed(&self.plan).is_some() => {
                if !self.is_nearest {
                    self.stand_ins.get_mut().reset();
                }
                self.targets.clear();
                self.stage = Stage::StandIns { is_retry: true };
            }
            End::Exhausted | End::Unreachable | End::CutOff => return Ok(Some(Outcome::Unreachable)),
        }
        Ok(None)
    }

    fn choose_nearest_node(&mut self, view: View<'_>, budget: &mut Budget) -> Result<Option<Outcome>> {
        match self.nearest_node.get_mut().advance(view, &self.plan, &self.leg, budget) {
            None => Ok(Some(Outcome::Pending)),
            Some(NO_NODE) => Ok(Some(Outcome::Unreachable)),
            Some(end) => {
                self.is_nearest = true;
                self.begin_trace(end).map(|()| None)
            }
        }
    }

    /// After a search has found no path within its limit, starts one that may, if there is one.
    fn try_again(&mut self, view: View<'_>) -> Option<Outcome> {
        if !self.plan.is_exact() {
            // The algorithm may have missed a path that is cheap enough, in this leg or an earlier one.
            self.plan.make_exact();
        } else if !self.is_short {
            return Some(Outcome::TooFar);
        }
        self.begin_screening(view);
        None
    }

    #[inline]
    fn trace(&mut self, view: View<'_>, budget: &mut Budget) -> Result<Option<Outcome>> {
        let setting = &self.plan.setting;
        let has_lines = match self.trace.advance_lines(setting, self.leg.points(), budget) {
            Err(Error::Overflow) if self.plan.is_limited() => return Ok(Some(Outcome::TooFar)),
            result => result?,
        };
        if !has_lines || !self.trace.advance(setting, &self.leg.frontier.nodes, budget) {
            return Ok(Some(Outcome::Pending));
        }
        if self.trace.cost() > self.limit {
            self.stage = Stage::TooFar;
        } else if self.is_last_leg() {
            let mut path = self.trace.finish(setting);
            if !self.is_nearest {
                path.reached = Reached::Goal(self.plan.goal_index(|| path.pos(path.waypoints.len() - 1)));
            }
            return Ok(Some(if self.is_nearest { Outcome::Nearest(path) } else { Outcome::Found(path) }));
        } else {
            let stop = self.plan.stops[self.stops_passed];
            self.stops_passed += 1;
            self.begin_leg(view, Some(&Departure::new(view, stop, self.leg.last_facing(), false)));
        }
        Ok(None)
    }

    fn begin_trace(&mut self, end: NodeId) -> Result<()> {
        if self.plan.setting.per_turn.is_some() {
            self.stage = Stage::Trace;
            self.trace.begin_turns(end, self.leg.keys);
            return Ok(());
        }
        if self.leg.frontier.nodes[end as usize].g > self.limit_left() {
            self.stage = Stage::TooFar;
            return Ok(());
        }
        self.stage = Stage::Trace;
        self.trace.begin(&self.leg.frontier.nodes, end, self.leg.keys)
    }

    /// What the legs that are not yet traced may cost. `u64::MAX` if there is no limit.
    fn limit_left(&self) -> u64 {
        if self.limit == u64::MAX { u64::MAX } else { self.limit - self.trace.cost() }
    }
}
