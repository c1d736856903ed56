//! Round units that move freely.

use giljabi::crowd::{self, Agent, Event, Formation, Hindrance, Order, Unit, UnitId};
use wasm_bindgen::prelude::*;

use crate::common::{Result, array, object};
use crate::fields::{Fields, Optional};
use crate::map::Map;
use crate::requests;
use crate::values::{budget, pair, place, position, unit_id, unit_number};

#[wasm_bindgen]
pub struct Crowd {
    map: Map,
    crowd: crowd::Crowd,
}

fn agent(agent: Agent, options: &Fields) -> Agent {
    agent
        .with(options.radius(), Agent::radius)
        .with(options.mass(), Agent::mass)
        .with(options.speed(), Agent::speed)
        .with(options.acceleration(), Agent::acceleration)
        .with(options.turn_rate(), Agent::turn_rate)
        .with(options.unit_class().map(Into::into), Agent::class)
        .with(options.side(), Agent::side)
        .with(options.layer(), Agent::layer)
        .with(options.immovable(), Agent::immovable)
}

fn order(fields: &Fields) -> Order {
    let points = fields.points().unwrap_or_default();
    match (fields.kind().as_deref(), fields.goal()) {
        (_, Some(goal)) => Order::reach(requests::goal(&goal)),
        (Some("to"), _) => Order::to(position(&points)),
        (Some("near"), _) => Order::near(position(&points)),
        (Some("through"), _) => Order::through(points.chunks_exact(3).map(position)),
        (Some("patrol"), _) => Order::patrol(points.chunks_exact(3).map(position)),
        (Some("follow"), _) => {
            Order::follow(unit_id(fields.leader().unwrap_or(0.0)), fields.distance().unwrap_or(0.0))
        }
        (Some("velocity"), _) => Order::velocity(pair(&points)),
        (Some("hunt"), _) => Order::hunt(),
        (Some("hold"), _) => Order::hold(),
        _ => Order::stand(),
    }
}

/// An event, with at most one more field.
pub(crate) fn event(kind: &str, unit: UnitId, detail: Option<(&str, JsValue)>) -> JsValue {
    object(&[
        ("kind", kind.into()),
        ("unit", unit_number(unit).into()),
        detail.unwrap_or(("", JsValue::UNDEFINED)),
    ])
}

pub(crate) fn stranded(unit: UnitId, why: Hindrance) -> JsValue {
    event("stranded", unit, Some(("why", why.name().into())))
}

/// The option `speedAtCost`, in which 0 stands for the cheapest terrain.
pub(crate) fn cost_of_full_speed(options: &Fields) -> Option<u16> {
    Some(options.speed_at_cost().unwrap_or(1)).filter(|&cost| cost != 0)
}

impl Crowd {
    fn vectors(&self, vector: fn(Unit<'_>) -> [f32; 2]) -> Vec<f32> {
        self.crowd.units().map(vector).collect::<Vec<_>>().into_flattened()
    }
}

#[wasm_bindgen]
impl Crowd {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &Map, time_step: f32, options: &Fields) -> Result<Self> {
        // A step refreshes the map's bakes, so a read-only map is refused here.
        let mut crowd = crowd::Crowd::new(&*map.write()?, time_step)?;
        crowd.set_speed_at_cost(cost_of_full_speed(options))?;
        options.substeps().map_or(Ok(()), |substeps| crowd.set_substeps(substeps))?;
        Ok(Self { map: map.clone(), crowd })
    }

    pub fn from_bytes(map: &Map, bytes: &[u8]) -> Result<Self> {
        Ok(Self { map: map.clone(), crowd: crowd::Crowd::from_bytes(&*map.write()?, bytes)? })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.crowd.to_bytes()
    }

    pub fn add(&mut self, at: &[f32], options: &Fields) -> Result<f64> {
        Ok(unit_number(self.crowd.add(&self.map.read(), &agent(Agent::new(), options), position(at))?))
    }

    pub fn add_group(&mut self, cell: &[i32], count: usize, options: &Fields) -> Result<JsValue> {
        let units =
            self.crowd.add_group(&self.map.read(), &agent(Agent::new(), options), place(cell), count)?;
        Ok(array(units.into_iter().map(unit_number)))
    }

    pub fn update(&mut self, unit: f64, options: &Fields) -> Result<()> {
        let agent = agent(self.crowd.unit(unit_id(unit))?.agent(), options);
        Ok(self.crowd.set_agent(&self.map.read(), unit_id(unit), &agent)?)
    }

    pub fn remove(&mut self, unit: f64) -> Result<()> {
        Ok(self.crowd.remove(unit_id(unit))?)
    }

    pub fn order(&mut self, unit: f64, fields: &Fields) -> Result<()> {
        Ok(self.crowd.order(unit_id(unit), &order(fields))?)
    }

    /// With no `ranks`, the group keeps its shape or has none.
    pub fn order_group(
        &mut self,
        units: &[f64],
        fields: &Fields,
        ranks: Option<u16>,
        keeps_shape: bool,
    ) -> Result<()> {
        let formation =
            ranks.map_or(if keeps_shape { Formation::Keep } else { Formation::Loose }, Formation::Ranks);
        let units: Vec<_> = units.iter().copied().map(unit_id).collect();
        Ok(self.crowd.order_group(&units, &order(fields), formation)?)
    }

    pub fn add_waypoint(&mut self, unit: f64, point: &[f32]) -> Result<()> {
        Ok(self.crowd.add_waypoint(unit_id(unit), position(point))?)
    }

    pub fn stop(&mut self, unit: f64) -> Result<()> {
        Ok(self.crowd.stop(unit_id(unit))?)
    }

    pub fn face(&mut self, unit: f64, direction: &[f32]) -> Result<()> {
        Ok(self.crowd.face(unit_id(unit), pair(direction))?)
    }

    pub fn push(&mut self, unit: f64, force: &[f32]) -> Result<()> {
        Ok(self.crowd.push(unit_id(unit), pair(force))?)
    }

    pub fn place(&mut self, unit: f64, at: &[f32]) -> Result<()> {
        Ok(self.crowd.place(&self.map.read(), unit_id(unit), position(at))?)
    }

    pub fn take_off_map(&mut self, unit: f64) -> Result<()> {
        Ok(self.crowd.take_off_map(unit_id(unit))?)
    }

    pub fn hold_link(&mut self, unit: f64) -> Result<bool> {
        Ok(self.crowd.hold_link(unit_id(unit))?)
    }

    pub fn finish_link(&mut self, unit: f64) -> Result<bool> {
        Ok(self.crowd.finish_link(unit_id(unit))?)
    }

    pub fn set_allied(&mut self, side: u8, other: u8, is_allied: bool) -> Result<()> {
        Ok(self.crowd.set_allied(side, other, is_allied)?)
    }

    pub fn step(&mut self, work: f64) -> Result<JsValue> {
        let dimensions = self.map.dimensions();
        let events = self.crowd.step(&mut *self.map.write()?, &mut budget(work))?;
        Ok(array(events.iter().filter_map(|happened| match *happened {
            Event::Arrived { unit, .. } => Some(event("arrived", unit, None)),
            Event::Stranded { unit, why, .. } => Some(stranded(unit, why)),
            Event::Passed { unit, waypoint, .. } => {
                Some(event("passed", unit, Some(("waypoint", waypoint.into()))))
            }
            Event::EnteredLink { unit, exit, .. } => {
                Some(event("entered_link", unit, Some(("exit", dimensions.cell(exit)))))
            }
            Event::Jumped { unit, .. } => Some(event("jumped", unit, None)),
            _ => None,
        })))
    }

    pub fn has(&self, unit: f64) -> bool {
        self.crowd.unit(unit_id(unit)).is_ok()
    }

    pub fn unit(&self, id: f64) -> Result<JsValue> {
        let unit = self.crowd.unit(unit_id(id))?;
        let agent = unit.agent();
        Ok(object(&[
            ("id", id.into()),
            ("position", array(unit.position())),
            ("previousPosition", array(unit.previous_position())),
            ("velocity", array(unit.velocity())),
            ("facing", array(unit.facing())),
            ("floor", unit.floor().into()),
            ("cell", self.map.dimensions().cell(unit.place())),
            ("progress", unit.progress().name().into()),
            ("hasOrder", unit.order().is_some().into()),
            ("isResting", unit.is_resting().into()),
            ("isOnMap", unit.is_on_map().into()),
            ("radius", agent.body_radius().into()),
            ("mass", agent.body_mass().into()),
            ("speed", agent.top_speed().into()),
            ("acceleration", agent.top_acceleration().into()),
            ("turnRate", agent.top_turn_rate().into()),
            ("unitClass", u8::from(agent.class_id()).into()),
            ("side", agent.side_number().into()),
            ("layer", agent.layer_number().into()),
            ("immovable", agent.is_immovable().into()),
        ]))
    }

    pub fn within(&self, point: &[f32], radius: f32) -> Result<JsValue> {
        Ok(array(self.crowd.within(position(point), radius)?.into_iter().map(unit_number)))
    }

    pub fn size(&self) -> usize {
        self.crowd.units().len()
    }

    pub fn ids(&self) -> Vec<f64> {
        self.crowd.units().map(|unit| unit_number(unit.id())).collect()
    }

    pub fn positions(&self) -> Vec<f32> {
        self.vectors(|unit| unit.position())
    }

    pub fn previous_positions(&self) -> Vec<f32> {
        self.vectors(|unit| unit.previous_position())
    }

    pub fn velocities(&self) -> Vec<f32> {
        self.vectors(|unit| unit.velocity())
    }

    pub fn facings(&self) -> Vec<f32> {
        self.vectors(|unit| unit.facing())
    }

    pub fn radii(&self) -> Vec<f32> {
        self.crowd.units().map(Unit::radius).collect()
    }

    pub fn sides(&self) -> Vec<u8> {
        self.crowd.units().map(Unit::side).collect()
    }

    pub fn floors(&self) -> Vec<u16> {
        self.crowd.units().map(Unit::floor).collect()
    }

    pub fn ticks(&self) -> f64 {
        self.crowd.ticks() as f64
    }

    pub fn checksum(&self) -> u64 {
        self.crowd.checksum()
    }
}
