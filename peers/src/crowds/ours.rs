//! A `Crowd` with its default settings.

use anyhow::Result;
use dodgy_2d::Vec2;
use giljabi::crowd::{Agent, Crowd, Order};
use giljabi::{Budget, Map};

use super::scenes::Scene;
use super::{Contender, TIME_STEP};

pub(super) struct Ours {
    map: Map,
    crowd: Crowd,
}

impl Ours {
    pub(super) fn new(scene: &Scene) -> Result<Self> {
        let map = scene.map()?;
        let mut crowd = Crowd::new(&map, TIME_STEP)?;
        for unit in &scene.units {
            let id = crowd.add(
                &map,
                &Agent::new().radius(unit.radius).speed(unit.speed).side(unit.side),
                unit.start,
            )?;
            if unit.speed > 0.0 {
                crowd.order(id, &Order::to(unit.goal))?;
            }
        }
        Ok(Self { map, crowd })
    }
}

impl Contender for Ours {
    fn name(&self) -> String {
        "giljabi".into()
    }

    fn step(&mut self) -> Result<()> {
        let work = 20_000 + 8 * self.crowd.units().len() as u64;
        self.crowd.step(&mut self.map, &mut Budget::work(work))?;
        Ok(())
    }

    fn positions(&self) -> Vec<Vec2> {
        self.crowd.units().map(|unit| unit.position().into()).collect()
    }
}
