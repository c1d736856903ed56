//! `peers size`: a large unit, against a unit of one cell on a map whose walls are thickened to match.

use std::num::NonZeroU32;

use anyhow::{Context, Result};
use giljabi::{Algorithm, Class, Finder, Map, Rect, Terrain, Tiles};

use crate::ours;
use crate::race::{Contender, race};
use crate::report::print_races;
use crate::workload::{SpeedSet, Workload, largest_region, random_pairs};

#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    set: SpeedSet,
    /// The side of the large unit
    #[arg(long, default_value = "3")]
    size: u8,
    /// Rounds for each unit
    #[arg(long, default_value = "3")]
    rounds: NonZeroU32,
    /// The algorithms to run, separated by commas
    #[arg(long, value_delimiter = ',', default_value = "auto,astar")]
    algos: Vec<Algorithm>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let workloads = options.set.load()?;
    for &algorithm in &options.algos {
        let mut races = Vec::new();
        for Workload { name, tiles, trips, .. } in &workloads {
            let large = Map::builder(tiles.clone()).class(Class::new().size(options.size)).build()?;
            let small = Map::from(eroded(tiles, options.size)?);
            // Most of a scenario's own trips are closed to a large unit.
            let cells = largest_region(&small).with_context(|| format!("the unit fits nowhere on {name}"))?;
            let trips = &random_pairs(&cells).take(trips.len()).collect::<Vec<_>>();
            let contenders = [(1, &small), (options.size, &large)].map(|(size, map)| {
                let mut finder = Finder::new();
                let pass = move || ours::pass(&mut finder, map, trips, algorithm);
                Contender::new(&format!("size {size}"), options.rounds.get(), pass)
            });
            races.push((name.as_str(), race(contenders.into(), None).with_context(|| name.clone())?));
        }
        print_races(&format!("Sizes under {algorithm}"), &races);
    }
    Ok(())
}

/// Walls up each cell from which a unit of `size` would cover a wall or overhang the map.
fn eroded(tiles: &Tiles, size: u8) -> Result<Tiles> {
    let is_open = |cell| tiles.get(cell) == Some(Terrain::OPEN);
    let fits = |corner| Rect::new(corner, [size.into(); 2]).cells().all(is_open);
    let cells = Rect::new((0, 0), (tiles.width(), tiles.height())).cells();
    let terrain = cells.map(|cell| if fits(cell) { Terrain::OPEN } else { Terrain::WALL });
    Ok(Tiles::new(tiles.width(), tiles.height(), terrain.collect())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn erosion_leaves_the_corners_from_which_the_unit_fits() {
        let tiles = "....\n....\n..#.\n....".parse().unwrap();
        assert_eq!(eroded(&tiles, 2).unwrap(), "...#\n.###\n.###\n####".parse().unwrap());
    }
}
