//! `peers astar`: plain A* on uniform and on weighted maps.

use anyhow::{Context, Result};
use giljabi::{Algorithm, ClassId, Map};

use crate::race::{Rounds, race};
use crate::report::print_races;
use crate::terrain_set::with_patches;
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
                Costs::Uniform => (tiles.clone(), lengths.as_deref()),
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
                yardstick::contender(&tiles, trips, options.rounds.theirs),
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
