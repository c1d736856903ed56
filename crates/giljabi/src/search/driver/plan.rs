//! A query, checked against a map and held in storage coordinates.

use alloc::vec::Vec;

use crate::error::{Error, Result, check_count};
use crate::geom::{Cell, Frame, Pos};
use crate::map::{Map, View};
use crate::search::algorithm::{Algorithm, Estimate};
use crate::search::engine::Order;
use crate::search::expand::{General, Until};
use crate::search::query::{Goal, Options, Query};
use crate::search::unit::{Avoid, Departure, Pose, Reach, Setting};

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub(super) setting: Setting,
    pub(super) options: Options,
    pub(super) goals: Vec<Pos>,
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
        if self.goals.is_empty() {
            return Err(Error::NoGoal);
        }
        // With a limit, A* may take over from wall following, and then facing matters.
        let may_mind_facing = self.minds_facing() || self.is_limited() && self.setting.quarter_turn > 0;
        let room = if may_mind_facing { Pose::room_for_stops(view.frame) } else { usize::MAX };
        place(view.frame, "cells to pass", &query.stops, Query::MAX_STOPS.min(room), &mut self.stops)?;
        self.stops.dedup();
        self.avoid.reset(view.frame, &query.mover.avoid)
    }

    pub(super) fn has_one_cell_to_screen(&self) -> bool {
        self.goals.len() == 1 && self.stops.is_empty() && self.radius.is_none()
    }

    /// Whether the search tells one facing at a cell from another, and so passes the stops in one go.
    pub(super) fn minds_facing(&self) -> bool {
        match self.options.algorithm {
            Algorithm::Wall => false,
            algorithm => algorithm == Algorithm::Turns || self.setting.quarter_turn > 0,
        }
    }

    pub(super) fn general<'a>(&'a self, view: View<'a>, until: Until<'a>) -> General<'a> {
        let stops = if self.minds_facing() { &self.stops[..] } else { &[] };
        General {
            order: self.order(),
            stops,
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
    cells: &[Cell],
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
