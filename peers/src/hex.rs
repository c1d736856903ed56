//! `peers hex`: queries on the benchmark maps, read as hexagons with odd rows shifted right.

use std::hint::black_box;

use anyhow::{Context, Result};
use giljabi::{Algorithm, Layout, Map, Stagger};
use pathfinding::prelude::astar;

use crate::ours;
use crate::race::{Contender, Pass, Rounds, race};
use crate::report::print_races;
use crate::workload::{BothSets, Trip, Workload};
use crate::yardstick::Grid;

/// The steps from a cell of an even row, and of an odd one.
const STEPS: [[(i32, i32); 6]; 2] = [
    [(1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)],
    [(1, 0), (1, 1), (0, 1), (-1, 0), (0, -1), (1, -1)],
];

#[derive(clap::Args)]
#[command(mut_arg("maps", |maps| maps.default_value("speed")))]
pub(crate) struct Options {
    #[command(flatten)]
    set: BothSets,
    #[command(flatten)]
    rounds: Rounds,
    /// The algorithms to run, separated by commas
    #[arg(long, value_delimiter = ',', default_value = "auto,astar")]
    algos: Vec<Algorithm>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let workloads = options.set.load()?;
    let mut races = Vec::new();
    // The trips still have paths: cells that share a side as squares do so as hexagons too.
    for Workload { name, tiles, trips, .. } in &workloads {
        let map = Map::builder(tiles.clone()).layout(Layout::Hex(Stagger::OddRows)).build()?;
        let grid = Grid::new(tiles);
        let ours = |&algorithm| ours::contender(&map, trips, algorithm, options.rounds.ours.get());
        let mut contenders: Vec<_> = options.algos.iter().map(ours).collect();
        contenders.push(Contender::new("pathfinding", options.rounds.theirs, || {
            Pass::time(trips, |trip| Ok(shortest(&grid, trip)))
        }));
        races.push((name.as_str(), race(contenders, None).with_context(|| name.clone())?));
    }
    print_races("Hexagons", &races);
    Ok(())
}

fn shortest(grid: &Grid, (start, goal): Trip) -> Option<f64> {
    let successors = |&(x, y): &(i32, i32)| {
        let steps = STEPS[(y & 1) as usize].iter();
        steps
            .map(move |(dx, dy)| ((x + dx, y + dy), grid.cost(x + dx, y + dy)))
            .filter(|&(_, cost)| cost != 0)
    };
    let goal = goal.into();
    let found = astar(&start.into(), successors, |&cell| steps_between(cell, goal), |&cell| cell == goal);
    black_box(found).map(|(_, cost)| cost.into())
}

fn steps_between(from: (i32, i32), to: (i32, i32)) -> u32 {
    let axial = |(x, y): (i32, i32)| x - (y >> 1);
    let (dq, dr) = (axial(to) - axial(from), to.1 - from.1);
    dq.unsigned_abs().max(dr.unsigned_abs()).max((dq + dr).unsigned_abs())
}

#[cfg(test)]
mod tests {
    use giljabi::{Terrain, Tiles};

    use super::*;

    #[test]
    fn the_yardsticks_estimate_is_the_true_distance_on_open_ground() {
        let tiles = Tiles::filled(5, 6, Terrain::OPEN).unwrap();
        let grid = Grid::new(&tiles);
        let map = Map::builder(tiles).layout(Layout::Hex(Stagger::OddRows)).build().unwrap();
        for (from, to) in map.bounds().cells().flat_map(|from| map.bounds().cells().map(move |to| (from, to)))
        {
            let cost = map.path(from, to).unwrap().cost().to_f64();
            assert_eq!(f64::from(steps_between(from.into(), to.into())), cost);
            assert_eq!(shortest(&grid, (from, to)), Some(cost));
        }
    }
}
