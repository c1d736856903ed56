//! ORCA, from `dodgy_2d`. That crate only chooses a velocity, so this file gives it neighbours and routes.

use std::borrow::Cow;

use anyhow::Result;
use dodgy_2d::{Agent, AvoidanceOptions, Obstacle, Vec2};
use giljabi::sense::Proximity;

use super::corners::Guide;
use super::scenes::Scene;
use super::{Contender, TIME_STEP};

/// A unit avoids this many of its nearest neighbours, as in the examples of the RVO2 library.
const MOST_NEIGHBOURS: usize = 10;
/// In cells. A longer range would only slow a dense crowd, whose ten nearest neighbours are well within this one.
const NEIGHBOUR_RANGE: f32 = 3.0;
/// In seconds, how far it looks ahead for walls. With more, it brakes long before a door.
const WALL_HORIZON: f32 = 0.2;

pub(super) struct Orca<'a> {
    scene: &'a Scene,
    horizon: f32,
    agents: Vec<Agent>,
    guides: Vec<Guide>,
    walls: Vec<Cow<'static, Obstacle>>,
    near: Proximity,
}

impl<'a> Orca<'a> {
    pub(super) fn new(scene: &'a Scene, horizon: f32) -> Result<Self> {
        let agents = scene.units.iter().map(|unit| Agent {
            position: unit.start,
            velocity: Vec2::ZERO,
            radius: unit.radius,
            avoidance_responsibility: if unit.speed > 0.0 { 1.0 } else { 1e-6 },
        });
        let outline = |wall: [u16; 4]| {
            let [x, y, width, height] = wall.map(f32::from);
            [(x, y), (x + width, y), (x + width, y + height), (x, y + height)].map(Vec2::from).to_vec()
        };
        // An outline that runs the other way keeps units in.
        let mut border = outline([0, 0, scene.size[0], scene.size[1]]);
        border.reverse();
        let outlines = scene.walls.iter().copied().map(outline).chain([border]);
        Ok(Self {
            scene,
            horizon,
            agents: agents.collect(),
            guides: scene
                .units
                .iter()
                .map(|unit| Guide::new(scene, unit, 1.05 * unit.radius, 0.5 * unit.radius))
                .collect(),
            walls: outlines.map(|vertices| Cow::Owned(Obstacle::Closed { vertices })).collect(),
            near: Proximity::new(NEIGHBOUR_RANGE)?,
        })
    }
}

impl Contender for Orca<'_> {
    fn name(&self) -> String {
        format!("ORCA {} s", self.horizon)
    }

    fn step(&mut self) -> Result<()> {
        self.near.rebuild(self.agents.iter().map(|agent| agent.position))?;
        let (mut velocities, mut found, mut neighbours) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (agent, unit)) in self.agents.iter().zip(&self.scene.units).enumerate() {
            if unit.speed == 0.0 {
                velocities.push(Vec2::ZERO);
                continue;
            }
            let others = self.near.within(agent.position, NEIGHBOUR_RANGE)?.filter(|&other| other != index);
            found.clear();
            found.extend(others.map(|other| {
                (self.agents[other].position.distance_squared(agent.position).to_bits(), other)
            }));
            if found.len() > MOST_NEIGHBOURS {
                found.select_nth_unstable(MOST_NEIGHBOURS);
            }
            neighbours.clear();
            neighbours.extend(
                found.iter().take(MOST_NEIGHBOURS).map(|&(_, other)| Cow::Borrowed(&self.agents[other])),
            );

            let way = self.guides[index].next(agent.position).0 - agent.position;
            let wanted = (way / TIME_STEP).clamp_length_max(unit.speed);
            let options = AvoidanceOptions {
                obstacle_margin: unit.radius,
                time_horizon: self.horizon,
                obstacle_time_horizon: WALL_HORIZON,
            };
            velocities.push(agent.compute_avoiding_velocity(
                &neighbours,
                &self.walls,
                wanted,
                unit.speed,
                TIME_STEP,
                &options,
            ));
        }
        drop(neighbours);
        for (agent, velocity) in self.agents.iter_mut().zip(velocities) {
            (agent.position, agent.velocity) = (agent.position + velocity * TIME_STEP, velocity);
        }
        Ok(())
    }

    fn positions(&self) -> Vec<Vec2> {
        self.agents.iter().map(|agent| agent.position).collect()
    }
}
