//! One query on its way through the stages: screen the goals, then try each that may be the closest.

use alloc::vec::Vec;

use super::inspection::Inspection;
use super::journey::Journey;
use super::plane::{End, Plane};
use super::polyline::Polyline;
use super::query::AngleQuery;
use super::spot::{Fine, Spot};
use crate::budget::Budget;
use crate::cost::Cost;
use crate::error::{Error, Result, check_count};
use crate::geom::{Footprint, Frame, Pos};
use crate::map::{ClassId, Fingerprint, Freshness, Map, View};
use crate::search::{Avoid, Departure, Observer, Outcome, RingScan, Visitor};

#[derive(Clone, Debug, Default)]
enum Stage {
    #[default]
    Idle,
    /// Taking up the next goal.
    Choose,
    Travel {
        may_use_bake: bool,
    },
    /// Is the route that an outdated bake gave still clear?
    Confirm(Inspection),
    /// Looking round each goal in turn for the closest cells that can be reached.
    Nearest(Option<RingScan>),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Run {
    stage: Stage,
    /// Of the map, and of the class's bake.
    prints: (Fingerprint, Option<u64>),
    class: ClassId,
    or_nearest: bool,
    /// `None` if it is blocked.
    start: Option<End>,
    goals: Vec<Fine>,
    next_goal: usize,
    any_open: bool,
    stand_ins: StandIns,
    /// The goals are the stand-ins.
    is_nearest: bool,
    journey: Journey,
    /// The shortest route so far, from its end back, and its length.
    best: Vec<Fine>,
    best_length: u64,
}

/// The centres of the reachable cells that tie for the least distance to a goal.
#[derive(Clone, Debug, Default)]
struct StandIns {
    centres: Vec<Fine>,
    quadrance: Option<u64>,
}

impl Visitor for (&Frame, &mut StandIns) {
    fn wants(&self, gap: [u64; 2]) -> bool {
        self.1.quadrance.is_none_or(|closest| self.0.quadrance(gap) <= closest)
    }

    fn found(&mut self, pos: Pos, gap: [u64; 2]) {
        let (frame, stand_ins) = self;
        let quadrance = frame.quadrance(gap);
        if stand_ins.quadrance.replace(quadrance) != Some(quadrance) {
            stand_ins.centres.clear();
        }
        stand_ins.centres.push(Fine::centre(frame, pos));
    }
}

impl Run {
    pub(super) fn expanded(&self) -> u64 {
        self.journey.frontier.expanded
    }

    pub(super) fn start(&mut self, map: &Map, query: &AngleQuery) -> Result<()> {
        self.stage = Stage::Idle;
        self.journey.frontier.expanded = 0;
        let view = map.view(query.class)?;
        let plane = Plane::of(view)?;
        let start = Fine::of(view.frame, query.start)?;
        check_count("goals", query.goals.len(), AngleQuery::MAX_GOALS)?;
        self.goals.clear();
        for &goal in &query.goals {
            self.goals.push(Fine::of(view.frame, goal)?);
        }
        if self.goals.is_empty() {
            return Err(Error::NoGoal);
        }
        // A route to a near goal spares the search for those that lie further off than it is long.
        self.goals.sort_unstable_by_key(|&goal| ((goal - start).length(), goal.v, goal.u));
        (self.prints, self.class, self.or_nearest) =
            (prints(map, query.class), query.class, query.or_nearest);
        (self.next_goal, self.any_open, self.is_nearest) = (0, false, false);
        self.start = End::new(view, plane, start);
        self.best.clear();
        self.best_length = u64::MAX;
        self.stage = Stage::Choose;
        Ok(())
    }

    pub(super) fn step(
        &mut self,
        map: &Map,
        budget: &mut Budget,
        observer: &mut impl Observer<Spot>,
    ) -> Result<Outcome<Polyline>> {
        let outcome = match self.stage {
            Stage::Idle => Err(Error::NotStarted),
            _ if prints(map, self.class) != self.prints => Ok(Outcome::MapChanged),
            _ => self.advance(map, budget, observer),
        };
        if !matches!(outcome, Ok(Outcome::Pending)) {
            self.stage = Stage::Idle;
        }
        outcome
    }

    fn advance(
        &mut self,
        map: &Map,
        budget: &mut Budget,
        observer: &mut impl Observer<Spot>,
    ) -> Result<Outcome<Polyline>> {
        let view = map.view(self.class)?;
        let plane = Plane::of(view)?;
        let bake = view.baked::<super::Sightlines>();
        let Some(start) = self.start else { return Ok(Outcome::StartBlocked) };
        while !budget.is_spent() {
            match &mut self.stage {
                Stage::Idle => return Err(Error::NotStarted),
                Stage::Choose if self.next_goal < self.goals.len() => {
                    budget.spend(1);
                    self.take_up_goal(view, plane, start);
                }
                Stage::Choose if !self.best.is_empty() => return self.finish(view),
                Stage::Choose if self.or_nearest && !self.is_nearest => {
                    self.stand_ins.quadrance = None;
                    (self.stage, self.next_goal) = (Stage::Nearest(None), 0);
                }
                Stage::Choose if self.any_open => return Ok(Outcome::Unreachable),
                Stage::Choose => return Ok(Outcome::GoalBlocked),
                &mut Stage::Travel { may_use_bake } => {
                    let (baked, freshness) = bake.filter(|_| may_use_bake).unzip();
                    match self.journey.advance(view.frame, plane, baked, budget, observer) {
                        None => break,
                        Some(true) if freshness == Some(Freshness::Harder) => {
                            self.stage = Stage::Confirm(Inspection::default());
                        }
                        Some(true) => self.keep_if_shorter(),
                        Some(false) => self.stage = Stage::Choose,
                    }
                }
                Stage::Confirm(inspection) => {
                    let Journey { start, goal, .. } = self.journey;
                    match inspection.advance(plane, [goal, start], &self.journey.places, budget) {
                        None => break,
                        Some(true) => self.keep_if_shorter(),
                        Some(false) => {
                            self.journey.begin(start, goal, self.best_length);
                            self.stage = Stage::Travel { may_use_bake: false };
                        }
                    }
                }
                Stage::Nearest(_) => self.look_for_stand_ins(view, start, budget),
            }
        }
        Ok(Outcome::Pending)
    }

    fn take_up_goal(&mut self, view: View<'_>, plane: Plane<'_>, start: End) {
        let goal = End::new(view, plane, self.goals[self.next_goal]);
        self.next_goal += 1;
        self.any_open |= goal.is_some();
        if let Some(goal) = goal
            && view.area(goal.pos) == view.area(start.pos)
            && (goal.at - start.at).length() < self.best_length
        {
            self.journey.begin(start, goal, self.best_length);
            self.stage = Stage::Travel { may_use_bake: true };
        }
    }

    fn keep_if_shorter(&mut self) {
        if self.journey.length < self.best_length {
            self.best.clone_from(&self.journey.places);
            self.best_length = self.journey.length;
        }
        self.stage = Stage::Choose;
    }

    fn look_for_stand_ins(&mut self, view: View<'_>, start: End, budget: &mut Budget) {
        if let Stage::Nearest(Some(look)) = &mut self.stage {
            let avoid = Avoid::default();
            let reach = Departure::new(view, start.pos, None, false).reach(view, &avoid);
            if look.advance(view, &reach, &mut (view.frame, &mut self.stand_ins), budget) {
                self.stage = Stage::Nearest(None);
            }
        } else if let Some(goal) = self.goals.get(self.next_goal) {
            self.stage = Stage::Nearest(
                goal.cells(view.frame).next().map(|pos| RingScan::new(view.frame, pos, Footprint::default())),
            );
            self.next_goal += 1;
        } else {
            core::mem::swap(&mut self.goals, &mut self.stand_ins.centres);
            (self.stage, self.next_goal, self.is_nearest) = (Stage::Choose, 0, true);
        }
    }

    fn finish(&self, view: View<'_>) -> Result<Outcome<Polyline>> {
        let cost = self.best_length.checked_mul(view.layer.cheapest.into()).map(Cost);
        let route = Polyline {
            points: self.best.iter().rev().map(|place| place.spot(view.frame)).collect(),
            length: Cost(self.best_length),
            cost: cost.filter(|&cost| cost <= Cost::MAX).ok_or(Error::Overflow)?,
            class: self.class,
        };
        Ok(if self.is_nearest { Outcome::Nearest(route) } else { Outcome::Found(route) })
    }
}

fn prints(map: &Map, class: ClassId) -> (Fingerprint, Option<u64>) {
    (map.fingerprint, map.view(class).ok().and_then(|view| Some(view.layer.attachment.as_ref()?.print)))
}
