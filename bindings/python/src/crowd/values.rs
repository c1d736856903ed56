//! Orders, agents, units and events of a crowd, as Python has them.

use giljabi::crowd::{self, Agent, Hindrance, UnitId};
use pyo3::prelude::*;

use crate::arguments::{Int, List, Point, Unit, UnitClass, Vector, argument};
use crate::error::{Result, wrong_type};
use crate::goal::{Goal, Target};
use crate::options::unknown;
use crate::results::{Axes, CellTuple, Record, tuple};

/// A `giljabi.Order`, a `Goal` to reach, or a point to go to.
pub(super) struct Order(pub(super) crowd::Order);
argument!(Order, |value| {
    if value.is_instance_of::<Goal>() {
        return Ok(Self(crowd::Order::reach(value.extract::<Target>()?.0)));
    }
    let Some(kind) = value.getattr_opt("kind")? else {
        return Ok(Self(crowd::Order::to(value.extract::<Point>()?)));
    };
    let target = value.getattr("target")?;
    Ok(Self(match kind.extract()? {
        "to" => crowd::Order::to(target.extract::<Point>()?),
        "near" => crowd::Order::near(target.extract::<Point>()?),
        "reach" => crowd::Order::reach(target.extract::<Target>()?.0),
        "follow" => {
            target.extract().map(|(Unit(leader), distance)| crowd::Order::follow(leader, distance))?
        }
        "through" => crowd::Order::through(target.extract::<List<Point>>()?.0),
        "patrol" => crowd::Order::patrol(target.extract::<List<Point>>()?.0),
        "velocity" => crowd::Order::velocity(target.extract::<Vector>()?.0),
        "hunt" => crowd::Order::hunt(),
        "stand" => crowd::Order::stand(),
        "hold" => crowd::Order::hold(),
        _ => return Err(wrong_type("an Order", value).into()),
    }))
});

/// "loose", "keep", or the number of units in a rank.
pub(super) struct Formation(pub(super) crowd::Formation);
argument!(Formation, |value| {
    Ok(Self(match value.extract::<&str>() {
        Ok("loose") => crowd::Formation::Loose,
        Ok("keep") => crowd::Formation::Keep,
        Ok(name) => {
            let message = format!("unknown formation {name:?}; choose loose, keep, or the width of a rank");
            return Err(crate::error::Error::new(giljabi::ErrorCode::UnknownName, message));
        }
        Err(_) => crowd::Formation::Ranks(value.extract::<Int<u16>>()?.0),
    }))
});

/// A change to an agent. It is converted first, so that it can be applied while the crowd is locked.
pub(crate) type Change<Agent> = Box<dyn Fn(Agent) -> Agent>;

pub(crate) fn change<Agent: 'static, T: Copy + 'static>(
    set: fn(Agent, T) -> Agent,
    value: T,
) -> Change<Agent> {
    Box::new(move |agent| set(agent, value))
}

pub(super) fn agent_option(name: &str, value: &Bound<'_, PyAny>) -> Result<Change<Agent>> {
    Ok(match name {
        "radius" => change(Agent::radius, value.extract()?),
        "mass" => change(Agent::mass, value.extract()?),
        "speed" => change(Agent::speed, value.extract()?),
        "acceleration" => change(Agent::acceleration, value.extract()?),
        "turn_rate" => change(Agent::turn_rate, value.extract()?),
        "unit_class" => change(Agent::class, value.extract::<UnitClass>()?.0),
        "side" => change(Agent::side, value.extract::<Int<u8>>()?.0),
        "layer" => change(Agent::layer, value.extract::<Int<u8>>()?.0),
        "immovable" => change(Agent::immovable, value.extract()?),
        _ => return unknown(name),
    })
}

/// Converts the keyword arguments of a call to one change.
pub(crate) fn changes<Agent>(
    options: Option<&crate::options::Options>,
    option: fn(&str, &Bound<'_, PyAny>) -> Result<Change<Agent>>,
) -> Result<impl Fn(Agent) -> Agent + use<Agent>> {
    let mut changes = Vec::new();
    crate::options::apply((), options, |(), name, value| {
        option(name, value).map(|change| changes.push(change))
    })?;
    Ok(move |agent| changes.iter().fold(agent, |agent, change| change(agent)))
}

#[derive(IntoPyObject)]
pub(super) struct UnitFields {
    id: u64,
    position: (f32, f32),
    previous_position: (f32, f32),
    velocity: (f32, f32),
    facing: (f32, f32),
    floor: u16,
    cell: CellTuple,
    progress: &'static str,
    has_order: bool,
    is_resting: bool,
    is_on_map: bool,
    radius: f32,
    mass: f32,
    speed: f32,
    acceleration: f32,
    turn_rate: f32,
    unit_class: u8,
    side: u8,
    layer: u8,
    immovable: bool,
}

pub(super) fn describe(unit: crowd::Unit<'_>, axes: Axes) -> Record<UnitFields> {
    let agent = unit.agent();
    let fields = UnitFields {
        id: unit.id().into(),
        position: tuple(unit.position()),
        previous_position: tuple(unit.previous_position()),
        velocity: tuple(unit.velocity()),
        facing: tuple(unit.facing()),
        floor: unit.floor(),
        cell: axes.cell(unit.place()),
        progress: unit.progress().name(),
        has_order: unit.order().is_some(),
        is_resting: unit.is_resting(),
        is_on_map: unit.is_on_map(),
        radius: agent.body_radius(),
        mass: agent.body_mass(),
        speed: agent.top_speed(),
        acceleration: agent.top_acceleration(),
        turn_rate: agent.top_turn_rate(),
        unit_class: agent.class_id().into(),
        side: agent.side_number(),
        layer: agent.layer_number(),
        immovable: agent.is_immovable(),
    };
    Record("CrowdUnit", fields)
}

/// The fields of `giljabi.Event`.
#[derive(IntoPyObject)]
pub(crate) struct Event {
    kind: &'static str,
    unit: u64,
    why: Option<&'static str>,
    waypoint: Option<usize>,
    exit: Option<CellTuple>,
}

impl Event {
    pub(crate) fn new(kind: &'static str, unit: UnitId) -> Self {
        Self { kind, unit: unit.into(), why: None, waypoint: None, exit: None }
    }

    pub(crate) fn stranded(unit: UnitId, why: Hindrance) -> Self {
        Self { why: Some(why.name()), ..Self::new("stranded", unit) }
    }

    pub(super) fn of(event: &crowd::Event, axes: Axes) -> Option<Self> {
        Some(match *event {
            crowd::Event::Arrived { unit, .. } => Self::new("arrived", unit),
            crowd::Event::Stranded { unit, why, .. } => Self::stranded(unit, why),
            crowd::Event::Passed { unit, waypoint, .. } => {
                Self { waypoint: Some(waypoint), ..Self::new("passed", unit) }
            }
            crowd::Event::EnteredLink { unit, exit, .. } => {
                Self { exit: Some(axes.cell(exit)), ..Self::new("entered_link", unit) }
            }
            crowd::Event::Jumped { unit, .. } => Self::new("jumped", unit),
            _ => return None,
        })
    }
}
