//! `peers felling`: a baked map on which walls keep opening, against the same map with no bake.

use std::num::{NonZeroU32, NonZeroUsize};

use anyhow::{Context, Result};
use giljabi::{Budget, Cell, ClassId, Finder, Map, Query, Terrain};

use crate::ours::length;
use crate::race::{Contender, Pass, race};
use crate::report::print_races;
use crate::workload::{BothSets, Trip, Workload, largest_region, random_pairs};

#[derive(clap::Args)]
#[command(mut_arg("maps", |maps| maps.default_value("terrain")))]
pub(crate) struct Options {
    #[command(flatten)]
    set: BothSets,
    /// Rounds for each contender
    #[arg(long, default_value = "3")]
    rounds: NonZeroU32,
    /// A tree is felled before each this many queries
    #[arg(long, default_value = "10")]
    every: NonZeroUsize,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let (workloads, mut races) = (options.set.load()?, Vec::new());
    for Workload { name, tiles, trips, .. } in &workloads {
        let live = Map::from(tiles.clone());
        let trees = trees(&live, trips.len())?;
        let contenders = [("giljabi baked", true), ("giljabi auto", false)].map(|(label, is_baked)| {
            let (live, trees) = (&live, &trees);
            Contender::new(label, options.rounds.get(), move || {
                let mut map = live.clone();
                if is_baked {
                    map.bake(ClassId::DEFAULT)?;
                }
                pass(map, trips, trees, options.every.get())
            })
        });
        races.push((name.as_str(), race(contenders.into(), None).with_context(|| format!("on {name}"))?));
    }
    print_races("Felled trees, with the edits and `refresh`", &races);
    Ok(())
}

/// Random walls that a unit can walk up to, each with the terrain that the unit stands on.
fn trees(map: &Map, count: usize) -> Result<Vec<(Cell, Terrain)>> {
    let wall_beside = |cell: Cell| {
        let sides = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| Cell::new(cell.x + x, cell.y + y));
        Some((sides.into_iter().find(|&side| map.terrain(side) == Some(Terrain::WALL))?, map.terrain(cell)?))
    };
    let all: Vec<_> = largest_region(map)?.into_iter().filter_map(wall_beside).collect();
    all.first().context("the map has no walls")?;
    Ok(random_pairs(&all).map(|pair| pair.0).take(count).collect())
}

fn pass(mut map: Map, trips: &[Trip], trees: &[(Cell, Terrain)], every: usize) -> Result<Pass> {
    let (mut finder, mut asked) = (Finder::new(), 0);
    Pass::time(trips, |(start, goal)| {
        if asked % every == 0 {
            map.set(trees[asked].0, trees[asked].1)?;
            _ = map.refresh(&mut Budget::unlimited());
        }
        asked += 1;
        Ok(length(&finder.find(&map, &Query::new(start, goal))?))
    })
}
