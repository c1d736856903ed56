//! The keyword arguments that several functions share. `giljabi/typing.py` lists the same names.

use giljabi::sense::Cone;
use giljabi::{Class, ClassId, Edge, FieldQuery, MapBuilder, Query, Survey};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Cell, Cost, Int, Items, List, Name, Pair, TerrainId, UnitClass, argument};
use crate::error::{Result, noted, wrong_type};
use crate::overlay::Overlay;

pub(crate) type Options<'py> = Bound<'py, PyDict>;

/// Passes each keyword argument to `set`. An argument that is `None` keeps its default.
pub(crate) fn apply<'py, T>(
    mut target: T,
    options: Option<&Options<'py>>,
    mut set: impl FnMut(T, &str, &Bound<'py, PyAny>) -> Result<T>,
) -> Result<T> {
    for (name, value) in options.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
        let (py, name) = (value.py(), name.extract::<&str>()?);
        target = set(target, name, &value)
            .map_err(|error| noted(py, error, format!("while processing '{name}'")))?;
    }
    Ok(target)
}

pub(crate) fn unknown<T>(name: &str) -> Result<T> {
    Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'")).into())
}

/// Calls a builder that takes no argument, if `value` is true.
pub(crate) fn switch<T>(target: T, value: &Bound<'_, PyAny>, turn_on: impl FnOnce(T) -> T) -> Result<T> {
    Ok(if value.extract()? { turn_on(target) } else { target })
}

fn cells(value: &Bound<'_, PyAny>) -> PyResult<Vec<Cell>> {
    Ok(value.extract::<List<Cell>>()?.0)
}

pub(crate) fn class_ids(classes: List<UnitClass>) -> impl Iterator<Item = ClassId> {
    classes.0.into_iter().map(|class| class.0)
}

pub(crate) fn class(class: Class, name: &str, value: &Bound<'_, PyAny>) -> Result<Class> {
    Ok(match name {
        // The rules 4 and 8 may be numbers too.
        "moves" => class.moves(value.str()?.to_str()?.parse()?),
        "size" => class.size(value.extract::<Int<u8>>()?.0),
        "diagonals_cost_one" => switch(class, value, Class::diagonals_cost_one)?,
        "costs" => {
            let Items::<TerrainId, Option<Int<u16>>>(costs) = value.extract()?;
            costs.into_iter().fold(class, |class, (terrain, cost)| match cost {
                Some(cost) => class.cost(terrain.0, cost.0),
                None => class.forbid(terrain.0),
            })
        }
        _ => return unknown(name),
    })
}

pub(crate) fn map(builder: MapBuilder, options: Option<&Options>) -> Result<MapBuilder> {
    let (builder, default) = apply((builder, Class::new()), options, |(builder, default), name, value| {
        Ok(match name {
            "layout" => (builder.layout(value.extract::<Name<_>>()?.0), default),
            "wrap" => (builder.wrap(value.extract::<Name<_>>()?.0), default),
            "origin" => (builder.origin(value.extract::<Pair<i32>>()?.0), default),
            _ => (builder, class(default, name, value)?),
        })
    })?;
    Ok(builder.class(default))
}

/// The edges for each pair of neighbours.
pub(crate) fn edges(pairs: Vec<(Cell, Cell)>, options: Option<&Options>) -> Result<Vec<Edge>> {
    let mut edges: Vec<_> = pairs.into_iter().map(|(from, to)| Edge::new(from, to)).collect();
    let mut both_ways = false;
    let mut change = |change: &dyn Fn(Edge) -> Edge| edges.iter_mut().for_each(|edge| *edge = change(*edge));
    apply((), options, |(), name, value| {
        match name {
            "both_ways" => both_ways = value.extract()?,
            "closed" => switch((), value, |()| change(&Edge::closed))?,
            "opaque" => switch((), value, |()| change(&Edge::opaque))?,
            "extra_cost" => value.extract().map(|Cost(cost)| change(&|edge| edge.extra_cost(cost)))?,
            "fixed_cost" => value.extract().map(|Int(cost)| change(&|edge| edge.fixed_cost(cost)))?,
            "only_for" => {
                let classes: Vec<_> = class_ids(value.extract()?).collect();
                change(&|edge| edge.only_for(classes.iter().copied()));
            }
            _ => return unknown(name),
        }
        Ok(())
    })?;
    Ok(if both_ways { edges.into_iter().flat_map(Edge::both_ways).collect() } else { edges })
}

/// Defines a function that sets the options which every search has, and those that are listed.
macro_rules! search_options {
    ($function:ident, $type:ty, |$request:ident, $value:ident| { $($name:literal => $set:expr,)* }) => {
        pub(crate) fn $function($request: $type, name: &str, $value: &Bound<'_, PyAny>) -> Result<$type> {
            Ok(match name {
                "unit_class" => $request.class($value.extract::<UnitClass>()?.0),
                "avoid" => $request.avoid(cells($value)?),
                "overlay" => $request.overlay(&$value.cast::<Overlay>().map_err(PyErr::from)?.get().contents($value.py())),
                $($name => $set,)*
                _ => return unknown(name),
            })
        }
    };
}

search_options!(query, Query, |query, value| {
    "turn_cost" => query.turn_cost(value.extract::<Cost>()?.0),
    "facing" => query.facing(value.extract::<Pair<i32>>()?.0),
    "leave_blocked_start" => switch(query, value, Query::leave_blocked_start)?,
    "via" => query.via(cells(value)?),
    "algorithm" => query.algorithm(value.extract::<Name<_>>()?.0),
    "estimate" => query.estimate(value.extract::<Name<_>>()?.0),
    "weight" => query.weight(value.extract()?),
    "or_nearest" => switch(query, value, Query::or_nearest)?,
    "max_cost" => query.max_cost(value.extract::<Limit>()?.0),
    "per_turn" => query.per_turn(value.extract::<Cost>()?.0),
});

search_options!(survey, Survey, |survey, value| {
    "turn_cost" => survey.turn_cost(value.extract::<Cost>()?.0),
    "facing" => survey.facing(value.extract::<Pair<i32>>()?.0),
    "leave_blocked_start" => switch(survey, value, Survey::leave_blocked_start)?,
});

search_options!(field, FieldQuery, |query, value| {
    "flee" => query.flee(value.extract()?),
});

/// A limit on cost, which may be infinite.
#[derive(Clone, Copy)]
pub(crate) struct Limit(pub(crate) giljabi::Cost);
argument!(Limit, |value| {
    let limit: f64 = value.extract()?;
    Ok(Self(if limit == f64::INFINITY { giljabi::Cost::MAX } else { giljabi::Cost::from_f64(limit)? }))
});

/// The rules of sight, from the fields of `giljabi.Sight`.
#[derive(Default)]
pub(crate) struct Sight(pub(crate) giljabi::sense::Sight);
argument!(Sight, |value| {
    let field = |name| value.getattr(name).map_err(|_| wrong_type("a Sight", value));
    let terrains = |name| field(name)?.extract().map(|List::<TerrainId>(ids)| ids.into_iter().map(|id| id.0));
    let sight = terrains("opaque")?.fold(Default::default(), giljabi::sense::Sight::opaque);
    let sight = terrains("transparent")?.fold(sight, giljabi::sense::Sight::transparent);
    switch(sight, &field("close_gaps")?, giljabi::sense::Sight::close_gaps).map(Self)
});

/// The part of its surroundings that a viewer looks at.
pub(crate) fn cone(
    radius: Option<Int<u32>>,
    facing: Option<Pair<i32>>,
    degrees: Option<f32>,
) -> Result<Cone> {
    let radius = radius.map(|radius| radius.0);
    match (facing, degrees) {
        (Some(facing), Some(degrees)) => Ok(Cone::new(radius, facing.0, degrees)),
        (None, None) => Ok(radius.into()),
        _ => Err(PyTypeError::new_err("a cone needs both 'facing' and 'degrees'").into()),
    }
}
