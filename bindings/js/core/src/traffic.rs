//! Units that step from cell to cell.

use giljabi::traffic::{self, Agent, Event};
use wasm_bindgen::prelude::*;

use crate::common::{Result, array, object};
use crate::crowd::{cost_of_full_speed, event, stranded};
use crate::fields::{Fields, Optional};
use crate::map::Map;
use crate::overlay::Overlay;
use crate::requests;
use crate::values::{budget, place, unit_id, unit_number};

#[wasm_bindgen]
pub struct Traffic {
    map: Map,
    traffic: traffic::Traffic,
}

fn agent(agent: Agent, options: &Fields) -> Agent {
    agent
        .with(options.speed(), Agent::speed)
        .with(options.unit_class().map(Into::into), Agent::class)
        .with(options.side(), Agent::side)
}

#[wasm_bindgen]
impl Traffic {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &Map, options: &Fields) -> Result<Self> {
        let mut traffic = match options.time_step() {
            Some(seconds) => traffic::Traffic::new(&map.read(), seconds)?,
            None => traffic::Traffic::turn_based(&map.read()),
        };
        traffic.set_friends_swap(options.friends_swap() == Some(true));
        traffic.set_speed_at_cost(cost_of_full_speed(options))?;
        Ok(Self { map: map.clone(), traffic })
    }

    pub fn from_bytes(map: &Map, bytes: &[u8]) -> Result<Self> {
        Ok(Self { map: map.clone(), traffic: traffic::Traffic::from_bytes(&map.read(), bytes)? })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.traffic.to_bytes()
    }

    pub fn add(&mut self, cell: &[i32], options: &Fields) -> Result<f64> {
        Ok(unit_number(self.traffic.add(&self.map.read(), &agent(Agent::new(), options), place(cell))?))
    }

    pub fn update(&mut self, unit: f64, options: &Fields) -> Result<()> {
        let agent = agent(self.traffic.unit(unit_id(unit))?.agent(), options);
        Ok(self.traffic.set_agent(&self.map.read(), unit_id(unit), &agent)?)
    }

    pub fn remove(&mut self, unit: f64) -> Result<()> {
        Ok(self.traffic.remove(unit_id(unit))?)
    }

    pub fn order(&mut self, unit: f64, goal: &Fields) -> Result<()> {
        Ok(self.traffic.order(unit_id(unit), requests::goal(goal))?)
    }

    pub fn stop(&mut self, unit: f64) -> Result<()> {
        Ok(self.traffic.stop(unit_id(unit))?)
    }

    pub fn set_busy(&mut self, unit: f64, is_busy: bool) -> Result<()> {
        Ok(self.traffic.set_busy(unit_id(unit), is_busy)?)
    }

    pub fn place(&mut self, unit: f64, cell: &[i32]) -> Result<()> {
        Ok(self.traffic.place(&self.map.read(), unit_id(unit), place(cell))?)
    }

    pub fn set_allied(&mut self, side: u8, other: u8, is_allied: bool) -> Result<()> {
        Ok(self.traffic.set_allied(side, other, is_allied)?)
    }

    pub fn set_overlay(&mut self, side: u8, overlay: &Overlay) -> Result<()> {
        Ok(self.traffic.set_overlay(side, &overlay.0)?)
    }

    pub fn step(&mut self, work: f64) -> Result<JsValue> {
        let events = self.traffic.step(&self.map.read(), &mut budget(work))?;
        Ok(array(events.iter().filter_map(|happened| match *happened {
            Event::Arrived { unit, .. } => Some(event("arrived", unit, None)),
            Event::Stranded { unit, why, .. } => Some(stranded(unit, why)),
            _ => None,
        })))
    }

    pub fn has(&self, unit: f64) -> bool {
        self.traffic.unit(unit_id(unit)).is_ok()
    }

    pub fn unit(&self, id: f64) -> Result<JsValue> {
        let (unit, dimensions) = (self.traffic.unit(unit_id(id))?, self.map.dimensions());
        Ok(object(&[
            ("id", id.into()),
            ("cell", dimensions.cell(unit.place())),
            ("previousCell", dimensions.cell(unit.previous_place())),
            ("stepFraction", unit.step_fraction().into()),
            ("destination", unit.destination().map(|place| dimensions.cell(place)).into()),
            ("hasOrder", unit.order().is_some().into()),
            ("isBusy", unit.is_busy().into()),
            ("speed", unit.agent().top_speed().into()),
            ("unitClass", u8::from(unit.agent().class_id()).into()),
            ("side", unit.agent().side_number().into()),
        ]))
    }

    pub fn unit_at(&self, cell: &[i32]) -> Option<f64> {
        self.traffic.unit_at(place(cell)).map(|unit| unit_number(unit.id()))
    }

    pub fn size(&self) -> usize {
        self.traffic.units().len()
    }

    pub fn ids(&self) -> Vec<f64> {
        self.traffic.units().map(|unit| unit_number(unit.id())).collect()
    }

    pub fn cells(&self) -> Vec<i32> {
        self.map.dimensions().cells(self.traffic.units().map(|unit| unit.place()))
    }

    pub fn previous_cells(&self) -> Vec<i32> {
        self.map.dimensions().cells(self.traffic.units().map(|unit| unit.previous_place()))
    }

    pub fn step_fractions(&self) -> Vec<f32> {
        self.traffic.units().map(|unit| unit.step_fraction()).collect()
    }

    pub fn sides(&self) -> Vec<u8> {
        self.traffic.units().map(|unit| unit.agent().side_number()).collect()
    }

    pub fn ticks(&self) -> f64 {
        self.traffic.ticks() as f64
    }

    pub fn checksum(&self) -> u64 {
        self.traffic.checksum()
    }
}
