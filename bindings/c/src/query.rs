//! Requests for paths and ranges.

use giljabi::{Cost, Query, Survey};

use crate::choices::Choice;
use crate::enums::{AnyAlgorithm, AnyEstimate, GiljabiAlgorithm, GiljabiEstimate};
use crate::failure::Result;
use crate::goal::GiljabiGoal;
use crate::handles::{GiljabiOverlay, read};
use crate::pointers::required;
use crate::values::{GiljabiBool, GiljabiPlace, place_list};

/// The unit that a search is for, and what is in its way. Zero is the default of every field.
#[repr(C)]
pub struct GiljabiMover {
    /// Extra costs and obstacles, or null. The search keeps the overlay as it is at the start.
    pub overlay: *const GiljabiOverlay,
    /// Cells that count as walls in this search only.
    pub avoid: *const GiljabiPlace,
    pub avoid_count: usize,
    /// The cost of each quarter turn.
    pub turn_cost: f64,
    /// The offset of a cell that the unit faces at the start. With (0, 0), the first step is not a turn.
    pub facing_x: i32,
    pub facing_y: i32,
    pub class_id: u8,
    /// Lets the unit walk out of a blocked start, for example from under a new building.
    pub leave_blocked_start: GiljabiBool,
}

/// A request for a path. Set `start` and `goal`. Zero is the default of every other field.
#[repr(C)]
pub struct GiljabiQuery {
    pub start: GiljabiPlace,
    pub goal: GiljabiGoal,
    pub mover: GiljabiMover,
    /// Cells that the path must pass, in this order.
    pub via: *const GiljabiPlace,
    pub via_count: usize,
    /// The most that the path may cost. A limit of 0 counts only with `has_max_cost`.
    pub max_cost: f64,
    /// Unless this is 0, the unit has this many points in each turn, and the path takes the fewest turns.
    pub per_turn: f64,
    pub algorithm: AnyAlgorithm,
    pub estimate: AnyEstimate,
    /// Multiplies the heuristic of A*. Above 1, the search is faster, and the path may cost more. 0 stands for 1.
    pub weight: f32,
    pub has_max_cost: GiljabiBool,
    /// If the goal cannot be reached, asks for a path that ends as near to it as possible.
    pub or_nearest: GiljabiBool,
}

/// A request for a movement range.
#[repr(C)]
pub struct GiljabiSurvey {
    pub start: GiljabiPlace,
    /// The most that it may cost to reach a cell. Pass `INFINITY` for no limit.
    pub max_cost: f64,
    pub mover: GiljabiMover,
}

/// Applies a `GiljabiMover` to a `Query` or a `Survey`, whose methods have the same names.
macro_rules! with_mover {
    ($request:expr, $mover:expr) => {{
        let (mut request, mover) = ($request.class($mover.class_id.into()), &$mover);
        if mover.avoid_count > 0 {
            request = request.avoid(place_list(mover.avoid, mover.avoid_count, "avoid")?);
        }
        if !mover.overlay.is_null() {
            request = request.overlay(&*read(mover.overlay)?);
        }
        if mover.turn_cost != 0.0 {
            request = request.turn_cost(Cost::from_f64(mover.turn_cost)?);
        }
        if [mover.facing_x, mover.facing_y] != [0, 0] {
            request = request.facing([mover.facing_x, mover.facing_y]);
        }
        if mover.leave_blocked_start != 0 { request.leave_blocked_start() } else { request }
    }};
}

pub(crate) unsafe fn to_query(query: *const GiljabiQuery) -> Result<Query> {
    let given = required(query, "query")?;
    let mut query = with_mover!(Query::new(given.start, given.goal.to_goal()?), given.mover)
        .algorithm(GiljabiAlgorithm::decode(given.algorithm)?)
        .estimate(GiljabiEstimate::decode(given.estimate)?);
    if given.via_count > 0 {
        query = query.via(place_list(given.via, given.via_count, "via")?);
    }
    if (given.max_cost != 0.0 || given.has_max_cost != 0) && given.max_cost != f64::INFINITY {
        query = query.max_cost(Cost::from_f64(given.max_cost)?);
    }
    if given.per_turn != 0.0 {
        query = query.per_turn(Cost::from_f64(given.per_turn)?);
    }
    if given.weight != 0.0 {
        query = query.weight(given.weight);
    }
    Ok(if given.or_nearest != 0 { query.or_nearest() } else { query })
}

pub(crate) unsafe fn to_survey(survey: *const GiljabiSurvey) -> Result<Survey> {
    let given = required(survey, "survey")?;
    let survey = with_mover!(Survey::new(given.start), given.mover);
    Ok(if given.max_cost == f64::INFINITY { survey } else { survey.within(Cost::from_f64(given.max_cost)?) })
}
