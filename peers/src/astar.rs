//! `peers astar`: plain A* on uniform and on weighted maps.

use anyhow::{Context, Result};
use giljabi::{Algorithm, ClassId, Map, Rect, Terrain, Tiles};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::race::{Rounds, race};
use crate::report::print_races;
use crate::workload::{SpeedSet, Workload};
use crate::{ours, yardstick};

#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    set: SpeedSet,
    #[command(flatten)]
    rounds: Rounds,
    /// The costs to run with, separated by commas
    #[arg(long, value_delimiter = ',', default_value = "uniform,weighted")]
    costs: Vec<Costs>,
    /// Bake each map first, and let `auto` use the bake
    #[arg(long)]
    bake: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Costs {
    Uniform,
    Weighted,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let workloads = options.set.load()?;
    for costs in &options.costs {
        let title = match costs {
            Costs::Uniform => "A* with uniform costs",
            Costs::Weighted => "A* with patches of cost 1 to 8",
        };
        let mut races = Vec::new();
        for Workload { name, tiles, trips, lengths } in &workloads {
            let (tiles, published) = match costs {
                Costs::Uniform => (tiles.clone(), Some(lengths.as_slice())),
                Costs::Weighted => (with_patches(tiles)?, None),
            };
            let mut map = Map::from(tiles.clone());
            let (label, algorithm) = if options.bake {
                map.bake(ClassId::DEFAULT)?;
                ("giljabi baked", Algorithm::Auto)
            } else {
                ("giljabi astar", Algorithm::AStar)
            };
            let contenders = vec![
                ours::contender(&map, trips, algorithm, options.rounds.ours.get()).named(label),
                yardstick::contender(&tiles, trips, options.rounds.theirs.get()),
            ];
            races.push((
                name.as_str(),
                race(contenders, published).with_context(|| format!("{title} on {name}"))?,
            ));
        }
        print_races(title, &races);
    }
    Ok(())
}

/// Paints seeded rectangles of cost 1 to 8, with sides of 4 to 32, over about half of the open ground.
fn with_patches(tiles: &Tiles) -> Result<Tiles> {
    const CELLS_A_PATCH: usize = 400;
    let mut random = Pcg64::seed_from_u64(1);
    let mut patched = tiles.clone();
    for _ in 0..tiles.as_slice().len() / CELLS_A_PATCH {
        let corner =
            (random.random_range(0..tiles.width() as i32), random.random_range(0..tiles.height() as i32));
        let patch = Rect::new(corner, (random.random_range(4..=32), random.random_range(4..=32)));
        let terrain = Terrain::new(random.random_range(1..=8));
        for cell in patch.cells().filter(|&cell| tiles.get(cell) == Some(Terrain::OPEN)) {
            patched.set(cell, terrain)?;
        }
    }
    Ok(patched)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patches_keep_the_walls_and_use_every_cost() {
        let tiles: Tiles = ("...#".repeat(64) + "\n").repeat(256).parse().unwrap();
        let mut counts = [0; 9];
        for (before, after) in tiles.as_slice().iter().zip(with_patches(&tiles).unwrap().as_slice()) {
            assert_eq!(*before == Terrain::WALL, *after == Terrain::WALL);
            counts[usize::from(after.id())] += 1;
        }
        assert!(!counts.contains(&0), "{counts:?}");
        let dear = f64::from(counts[2..].iter().sum::<u32>()) / f64::from(192 * 256);
        assert!((0.4..0.6).contains(&dear), "{dear}");
    }
}
