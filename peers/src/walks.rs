//! `peers walks`: queries of a few steps, where the time to set up a search counts most.

use std::num::{NonZeroU32, NonZeroUsize};

use anyhow::{Context, Result, ensure};
use giljabi::{Algorithm, Cell, Map, Tiles};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::external::External;
use crate::race::race;
use crate::report::print_races;
use crate::workload::{BothSets, Trip, Workload, largest_region};
use crate::yardstick::Grid;
use crate::{ours, yardstick};

#[derive(clap::Args)]
#[command(mut_arg("queries", |queries| queries.default_value("1000").help("Walks of each length on each map")))]
pub(crate) struct Options {
    #[command(flatten)]
    set: BothSets,
    /// The fewest steps from start to goal, separated by commas
    #[arg(long, value_delimiter = ',', default_value = "5,10,20,30")]
    steps: Vec<NonZeroUsize>,
    /// Rounds for giljabi and the outside programs
    #[arg(long, default_value = "10")]
    rounds: NonZeroU32,
    /// Rounds for the pathfinding crate; 0 leaves it out
    #[arg(long, default_value = "1")]
    pathfinding_rounds: u32,
    /// The algorithms to run, separated by commas
    #[arg(long, value_delimiter = ',', default_value = "auto,astar")]
    algos: Vec<Algorithm>,
    /// An outside program that speaks the protocol of the README; may be repeated
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<External>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let workloads = options.set.load()?;
    let rounds = options.rounds.get();
    for steps in &options.steps {
        let mut races = Vec::new();
        for Workload { name, tiles, trips, .. } in &workloads {
            let map = Map::from(tiles.clone());
            let trips = &walks(tiles, &largest_region(&map)?, steps.get(), trips.len())
                .with_context(|| format!("on {name}"))?;
            let mut contenders: Vec<_> = options
                .algos
                .iter()
                .map(|&algorithm| ours::contender(&map, trips, algorithm, rounds))
                .collect();
            for external in &options.external {
                contenders.push(external.contender(tiles, trips, rounds)?);
            }
            contenders.push(yardstick::contender(tiles, trips, options.pathfinding_rounds));
            races.push((name.as_str(), race(contenders, None).with_context(|| format!("on {name}"))?));
        }
        print_races(&format!("Walks of {steps} steps"), &races);
    }
    Ok(())
}

/// Seeded trips from random `starts`, each to a goal that is `steps` away if every step counts as one.
///
/// A breadth-first search chooses the goals, so they do not depend on which of two equal paths giljabi takes.
pub(crate) fn walks(tiles: &Tiles, starts: &[Cell], steps: usize, count: usize) -> Result<Vec<Trip>> {
    let grid = Grid::new(tiles);
    let mut random = Pcg64::seed_from_u64(1);
    let mut last_seen_by = vec![usize::MAX; tiles.as_slice().len()];
    let mut trips = Vec::new();
    for walk in 0..count {
        let mut is_new = |&(x, y): &(i32, i32)| {
            std::mem::replace(&mut last_seen_by[(y * tiles.width() as i32 + x) as usize], walk) != walk
        };
        let start = *starts.choose(&mut random).context("there is no cell to start from")?;
        let mut ring = vec![start.into()];
        is_new(&ring[0]);
        for _ in 0..steps {
            let neighbours = ring.iter().flat_map(|&cell| grid.successors(cell)).map(|(cell, _)| cell);
            ring = neighbours.filter(&mut is_new).collect();
            ensure!(!ring.is_empty(), "no cell is {steps} steps from {start}");
        }
        trips.extend(ring.choose(&mut random).map(|&(x, y)| (start, Cell::new(x, y))));
    }
    Ok(trips)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walk_counts_the_steps_round_a_wall() {
        let (tiles, start) = (".#.\n.#.\n...".parse().unwrap(), Cell::new(0, 0));
        assert_eq!(walks(&tiles, &[start], 6, 2).unwrap(), [(start, Cell::new(2, 0)); 2]);
        assert!(walks(&tiles, &[start], 7, 1).is_err());
    }
}
