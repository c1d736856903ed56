//! Options as the library's queries, goals and rules.

use giljabi::sense::{Cone, Sight};
use giljabi::{Class, Edge, ErrorCode, FieldQuery, Goal, MapBuilder, Place, Query, Survey, Terrain};

use crate::common::{Error, Result};
use crate::fields::{Fields, Optional};
use crate::values::{class_id, cost, limit, named, pair, place, places, rectangle, terrains};

pub(crate) fn class(options: &Fields) -> Result<Class> {
    let class = Class::new()
        .with(named(options.moves())?, Class::moves)
        .with(options.size(), Class::size)
        .when(options.diagonals_cost_one(), Class::diagonals_cost_one);
    // Pairs of a terrain and its cost, which is negative if the terrain is forbidden.
    Ok(options.costs().unwrap_or_default().chunks_exact(2).fold(class, |class, pair| {
        let terrain = Terrain::new(pair[0] as u8);
        match u16::try_from(pair[1]) {
            Ok(cost) => class.cost(terrain, cost),
            Err(_) => class.forbid(terrain),
        }
    }))
}

pub(crate) fn map(builder: MapBuilder, options: &Fields) -> Result<giljabi::Map> {
    let builder = builder
        .class(class(options)?)
        .with(named(options.layout())?, MapBuilder::layout)
        .with(named(options.wrap())?, MapBuilder::wrap)
        .with(options.origin(), |builder, origin| builder.origin(pair(&origin)));
    Ok(builder.build()?)
}

/// The edges for steps of two places each.
pub(crate) fn edges(steps: &[i32], options: &Fields) -> Result<Vec<Edge>> {
    let (closed, opaque, fixed_cost) = (options.closed(), options.blocks_sight(), options.fixed_cost());
    let (extra_cost, only_for, directions) =
        (cost(options.extra_cost())?, options.only_for(), directions(options));
    let edges = steps.chunks_exact(6).flat_map(|ends| {
        let edge = Edge::new(place(ends), place(&ends[3..]))
            .when(closed, Edge::closed)
            .when(opaque, Edge::opaque)
            .with(extra_cost, Edge::extra_cost)
            .with(fixed_cost, Edge::fixed_cost)
            .with(only_for.as_ref(), |edge, classes| edge.only_for(classes.iter().map(|&id| id.into())));
        edge.both_ways().into_iter().take(directions)
    });
    Ok(edges.collect())
}

pub(crate) fn directions(options: &Fields) -> usize {
    1 + usize::from(options.both_ways() == Some(true))
}

pub(crate) fn sight(options: &Fields) -> Sight {
    options.sight().map_or_else(Sight::new, |rules| {
        let sight = terrains(rules.opaque()).fold(Sight::new(), Sight::opaque);
        terrains(rules.transparent())
            .fold(sight, Sight::transparent)
            .when(rules.close_gaps(), Sight::close_gaps)
    })
}

pub(crate) fn cone(options: &Fields) -> Result<Cone> {
    match (options.facing(), options.degrees()) {
        (Some(facing), Some(degrees)) => Ok(Cone::new(options.sight_radius(), pair(&facing), degrees)),
        (None, None) => Ok(options.sight_radius().into()),
        _ => Err(Error::new(ErrorCode::Unsupported, "a cone needs both facing and degrees")),
    }
}

pub(crate) fn goal(fields: &Fields) -> Goal {
    let cells = fields.cells().unwrap_or_default();
    let distance = || fields.least().unwrap_or(0)..=fields.most().unwrap_or(0);
    match fields.kind().as_deref() {
        Some("cells") => Goal::any(places(&cells)),
        Some("parts") => Goal::any_of(fields.parts().iter().flatten().map(goal)),
        Some("within") => Goal::within(*distance().end(), place(&cells)),
        Some("ring") => Goal::ring(distance(), place(&cells)),
        Some("inSight") => Goal::in_sight(distance(), place(&cells), &sight(fields)),
        Some("beside") => Goal::beside(rectangle(&fields.area().unwrap_or_default())),
        _ => place(&cells).into(),
    }
}

/// Sets the options that a `Query`, a `Survey` and a `FieldQuery` share.
macro_rules! searching {
    ($request:expr, $options:ident) => {
        $request
            .class(class_id($options.unit_class()))
            .with($options.avoid(), |request, cells| request.avoid(places(&cells)))
            .with($options.overlay(), |request, overlay| request.overlay(&overlay.0))
    };
}

/// Sets those, and the options that only a `Query` and a `Survey` share.
macro_rules! walking {
    ($request:expr, $options:ident) => {
        searching!($request, $options)
            .with(cost($options.turn_cost())?, |request, cost| request.turn_cost(cost))
            .with($options.facing(), |request, offset| request.facing(pair(&offset)))
            .when($options.leave_blocked_start(), |request| request.leave_blocked_start())
    };
}

pub(crate) fn query(start: Place, target: &Fields, options: &Fields) -> Result<Query> {
    Ok(walking!(Query::new(start, goal(target)), options)
        .with(options.via(), |query, cells| query.via(places(&cells)))
        .with(named(options.algorithm())?, Query::algorithm)
        .with(named(options.estimate())?, Query::estimate)
        .with(options.weight(), Query::weight)
        .when(options.or_nearest(), Query::or_nearest)
        .with(limit(options.max_cost())?, Query::max_cost)
        .with(cost(options.per_turn())?, Query::per_turn))
}

pub(crate) fn survey(start: Place, options: &Fields) -> Result<Survey> {
    Ok(walking!(Survey::new(start), options)
        .with(limit(options.max_cost())?, Survey::within)
        .when(options.beside(), Survey::beside))
}

pub(crate) fn field_query(goals: &[i32], options: &Fields) -> Result<FieldQuery> {
    let query = match options.goal_costs() {
        None => FieldQuery::new(places(goals)),
        Some(costs) if costs.len() * 3 == goals.len() => {
            let add = |query: FieldQuery, (goal, cost)| {
                giljabi::Cost::from_f64(cost).map(|cost| query.goal(goal, cost))
            };
            places(goals).zip(costs).try_fold(FieldQuery::default(), add)?
        }
        Some(_) => {
            return Err(Error::new(ErrorCode::OutOfRange, "goalCosts must have one cost for each goal"));
        }
    };
    Ok(searching!(query, options).with(options.flee(), FieldQuery::flee))
}
