//! A query, checked against a map and held in storage coordinates.

use alloc::vec::Vec;

use crate::budget::Budget;
use crate::cost::Cost;
use crate::error::{Error, Result, check_count};
use crate::geom::{Frame, Place, Pos};
use crate::map::{Map, View};
use crate::search::algorithm::{Algorithm, Estimate};
use crate::search::engine::Order;
use crate::search::expand::{General, Until};
use crate::search::goal::{Goal, GoalKind, Listing};
use crate::search::lazy::Lazy;
use crate::search::query::{Options, Query};
use crate::search::unit::{Avoid, Departure, PerTurn, Pose, Reach, Setting};

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub(super) setting: Setting,
    pub(super) options: Options,
    pub(super) goals: Vec<Pos>,
    /// Whether `listing` fills `goals`.
    has_parts: bool,
    listing: Lazy<Listing>,
    pub(super) radius: Option<u32>,
    pub(super) stops: Vec<Pos>,
    pub(super) avoid: Avoid,
    /// Which bake the class had in the last slice, and its least cost then.
    pub(super) bake: Option<u64>,
    pub(super) cheapest: u16,
    pub(super) may_leave_blocked: bool,
}

impl Plan {
    pub(super) fn reset(&mut self, map: &Map, query: &Query) -> Result<()> {
        self.setting = Setting::new(map, &query.mover)?;
        let view = map.view(self.setting.class)?;
        (self.bake, self.cheapest) = (view.bake_print(), view.layer.cheapest);
        self.may_leave_blocked = query.mover.leave_blocked_start;
        (self.options, self.radius) = (settled(query.options)?, query.goal.radius());
        place(view.frame, "goals", query.goal.cells(), Goal::MAX_CELLS, &mut self.goals)?;
        self.setting.per_turn = self.options.per_turn.map(|points| PerTurn(points.0));
        self.has_parts = matches!(query.goal.0, GoalKind::Parts(_));
        match &query.goal.0 {
            GoalKind::Parts(parts) => self.listing.get_mut().reset(view.frame, parts)?,
            _ if self.goals.is_empty() => return Err(Error::NoGoal),
            _ => {}
        }
        // With a limit, A* may take over from wall following, and then facing matters.
        let may_have_poses = self.has_poses() || self.is_limited() && self.setting.quarter_turn > 0;
        let room = if may_have_poses { Pose::room_for_stops(view.frame) } else { usize::MAX };
        place(view.frame, "cells to pass", &query.stops, Query::MAX_STOPS.min(room), &mut self.stops)?;
        self.stops.dedup();
        self.avoid.reset(view, &query.mover.avoid, &query.mover.overlay, Some(self.setting.departure.start))
    }

    /// Enters the cells to avoid and lists the goals. Returns whether both are complete.
    #[inline]
    pub(super) fn prepare(&mut self, view: View<'_>, budget: &mut Budget) -> bool {
        self.avoid.prepare(view, budget)
            && (!self.has_parts || self.listing.get_mut().advance(view, &self.avoid, &mut self.goals, budget))
    }

    pub(super) fn listing(&self) -> Option<&Listing> {
        self.listing.get().filter(|_| self.has_parts)
    }

    /// For a goal with no cell, takes the cells that its parts name. Returns whether there is a goal then.
    pub(super) fn has_goal_to_approach(&mut self, frame: &Frame) -> bool {
        if let Some(listing) = self.listing.get().filter(|_| self.goals.is_empty()) {
            self.goals.extend(listing.anchors(frame));
        }
        !self.goals.is_empty()
    }

    /// Which of the query's goals has this position, at which a path has ended.
    #[inline]
    pub(super) fn goal_index(&self, end: impl FnOnce() -> Pos) -> u32 {
        match self.listing() {
            Some(listing) => listing.goal_index(end()).unwrap_or(0),
            None if self.goals.len() == 1 => 0,
            None => {
                let end = end();
                self.goals.iter().position(|&goal| goal == end).unwrap_or(0) as u32
            }
        }
    }

    pub(super) fn has_one_cell_to_screen(&self) -> bool {
        self.goals.len() == 1 && self.stops.is_empty() && self.radius.is_none() && !self.has_parts
    }

    /// Whether the best way on from a cell depends on the unit's facing or on the points that it has left. The search then
    /// passes the stops in one go.
    pub(super) fn has_poses(&self) -> bool {
        match self.options.algorithm {
            Algorithm::Wall => false,
            algorithm => {
                algorithm == Algorithm::Turns
                    || self.setting.per_turn.is_some()
                    || self.setting.quarter_turn > 0
            }
        }
    }

    pub(super) fn general<'a>(&'a self, view: View<'a>, until: Until<'a>) -> General<'a> {
        let stops = if self.has_poses() { &self.stops[..] } else { &[] };
        General {
            order: self.order(),
            stops,
            per_turn: self.setting.per_turn,
            ..General::new(view, &self.avoid, self.setting.quarter_turn, until)
        }
    }

    /// Where the unit sets out after it has passed this many stops, but for its facing.
    pub(super) fn departure(&self, view: View<'_>, stops_passed: usize) -> Departure {
        match self.stops[..stops_passed].last() {
            Some(&stop) => Departure::new(view, stop, None, false),
            None => self.setting.departure,
        }
    }

    /// Where the regions let the unit go after it has passed this many stops.
    #[inline]
    pub(super) fn reach<'a>(&'a self, view: View<'a>, stops_passed: usize) -> Reach<'a> {
        match stops_passed {
            0 => self.setting.departure.reach(view, &self.avoid),
            _ => self.departure(view, stops_passed).reach(view, &self.avoid),
        }
    }

    /// The most that the path may cost. `u64::MAX` if there is no limit.
    pub(super) fn limit(&self) -> u64 {
        self.options.max_cost.map_or(u64::MAX, |cost| cost.0)
    }

    /// Whether a goal that the regions admit may still be out of reach.
    pub(super) fn may_be_cut_off(&self) -> bool {
        self.avoid.has_obstacles() || self.setting.per_turn.is_some()
    }

    pub(super) fn is_limited(&self) -> bool {
        self.limit() != u64::MAX
    }

    /// Whether the search finds a cheapest path.
    pub(super) fn is_exact(&self) -> bool {
        self.order() == Order::Cheapest && self.options.algorithm != Algorithm::Wall
    }

    pub(super) fn make_exact(&mut self) {
        let Options { or_nearest, max_cost, .. } = self.options;
        self.options = Options { algorithm: Algorithm::AStar, or_nearest, max_cost, ..Options::default() };
    }

    pub(super) fn order(&self) -> Order {
        let Options { algorithm, estimate, weight, .. } = self.options;
        let exact = weight == Order::UNWEIGHTED && estimate.is_exact(self.setting.rule);
        if algorithm == Algorithm::AStar && !exact { Order::Hasty { weight } } else { algorithm.order() }
    }
}

/// The options as the search will use them.
fn settled(mut options: Options) -> Result<Options> {
    if options.weight > Query::MAX_WEIGHT as u32 * Order::UNWEIGHTED {
        return Err(Error::WeightOutOfRange);
    }
    if let Some(points) = options.per_turn {
        if points == Cost::ZERO {
            return Err(Error::OutOfRange { what: "the points of a turn", value: 0.0, range: "above 0" });
        }
        if options.algorithm.order() != Order::Cheapest || options.algorithm == Algorithm::Wall {
            return Err(Error::Unsupported {
                what: "an algorithm that ignores costs",
                because: "points per turn",
            });
        }
        (options.estimate, options.weight) = (Estimate::Auto, Order::UNWEIGHTED);
    }
    let is_tuned = options.estimate != Estimate::Auto || options.weight != Order::UNWEIGHTED;
    match options.algorithm {
        Algorithm::Auto if is_tuned => options.algorithm = Algorithm::AStar,
        Algorithm::Jump | Algorithm::Blocks => options.estimate = Estimate::Auto,
        algorithm if !algorithm.uses_estimate() => options.estimate = Estimate::None,
        _ => {}
    }
    Ok(options)
}

fn place(
    frame: &Frame,
    what: &'static str,
    cells: &[Place],
    limit: usize,
    positions: &mut Vec<Pos>,
) -> Result<()> {
    check_count(what, cells.len(), limit)?;
    positions.clear();
    for &cell in cells {
        positions.push(frame.pos(cell)?);
    }
    Ok(())
}
