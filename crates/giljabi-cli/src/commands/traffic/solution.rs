//! Running the traffic until all agents are on their goals at once.

use std::time::{Duration, Instant};

use anyhow::Result;
use giljabi::traffic::{Event, Hindrance, Traffic};
use giljabi::{Budget, Cell};

use super::instance::Instance;
use crate::progress::Progress;

/// An agent that has given up is sent again, because the others may have moved since. The run ends when one agent has
/// given up this many times.
const MAX_RETRIES: u32 = 8;

pub(super) struct Solution {
    /// For each agent, its cell at each step until its last move.
    pub(super) paths: Vec<Vec<[i32; 2]>>,
    pub(super) steps: u32,
    pub(super) time: Duration,
    /// Why the run ended early. It starts with the line of an agent.
    pub(super) failure: Option<String>,
}

impl Solution {
    pub(super) fn find(instance: &Instance, most_steps: u32) -> Result<Self> {
        let Instance { map, agent, trips, .. } = instance;
        let began = Instant::now();
        let (mut traffic, mut units) = (Traffic::turn_based(map), Vec::new());
        for trip in trips {
            units.push(traffic.add(map, agent, trip.from())?);
            traffic.order(units[units.len() - 1], trip.to())?;
        }
        let mut paths: Vec<Vec<[i32; 2]>> = trips.iter().map(|trip| vec![trip.from().into()]).collect();
        let (mut steps, mut retries, mut failure) = (0, vec![0; trips.len()], None);
        let mut is_solved = trips.iter().all(|trip| trip.from() == trip.to());
        let mut progress = Progress::new(None, "steps");
        while !is_solved && steps < most_steps && failure.is_none() {
            for event in traffic.step(map, &mut Budget::unlimited())? {
                if let Event::Stranded { unit, why: Hindrance::Unreachable, .. } = event {
                    let trip = &trips[unit.index()];
                    failure.get_or_insert(format!(
                        "{}: no path leads from {} to {}",
                        trip.line(),
                        trip.from(),
                        trip.to()
                    ));
                }
            }
            (steps, is_solved) = (steps + 1, true);
            let mut strays = Vec::new();
            for ((unit, trip), path) in traffic.units().zip(trips).zip(&mut paths) {
                let (cell, last) = (unit.cell(), path[path.len() - 1]);
                if cell != Cell::from(last) {
                    path.resize(steps as usize, last);
                    path.push(cell.into());
                }
                is_solved &= cell == trip.to();
                if unit.order().is_none() && unit.destination() != Some(trip.to().into()) {
                    strays.push(unit.id().index());
                }
            }
            for number in strays {
                let (line, goal) = (trips[number].line(), trips[number].to());
                traffic.order(units[number], goal)?;
                retries[number] += 1;
                if retries[number] == MAX_RETRIES {
                    failure
                        .get_or_insert(format!("{line}: the agent found no way past the others to {goal}"));
                }
            }
            progress.advance(1);
        }
        Ok(Self { paths, steps, time: began.elapsed(), failure: failure.filter(|_| !is_solved) })
    }

    pub(super) fn cell(&self, agent: usize, step: usize) -> Cell {
        let path = &self.paths[agent];
        path[step.min(path.len() - 1)].into()
    }

    /// The agents that are on their goals after a step.
    pub(super) fn on_goals(&self, instance: &Instance, step: usize) -> impl Iterator<Item = usize> {
        (0..self.paths.len()).filter(move |&agent| self.cell(agent, step) == instance.trips[agent].to())
    }
}
