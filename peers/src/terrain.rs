//! `peers terrain`: queries on maps with uneven costs, with and without a bake.

use std::num::NonZeroU32;

use anyhow::{Context, Result};
use giljabi::{Algorithm, Bake, ClassId, Map};

use crate::external::External;
use crate::race::race;
use crate::report::{figure, print_races, print_ratios, print_table};
use crate::samples::timed;
use crate::workload::{BothSets, Workload};
use crate::{ours, yardstick};

#[derive(clap::Args)]
#[command(mut_arg("maps", |maps| maps.default_value("terrain")))]
pub(crate) struct Options {
    #[command(flatten)]
    set: BothSets,
    /// Rounds for giljabi and the outside programs
    #[arg(long, default_value = "3")]
    rounds: NonZeroU32,
    /// Rounds for the pathfinding crate, which is slow; 0 leaves it out
    #[arg(long, default_value = "1")]
    pathfinding_rounds: u32,
    /// The algorithms to run without a bake, separated by commas
    #[arg(long, value_delimiter = ',', default_value = "auto,astar")]
    algos: Vec<Algorithm>,
    /// Leave out the baked map
    #[arg(long)]
    no_bake: bool,
    /// An outside program that speaks the protocol of the README; may be repeated
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<External>,
    /// Do not compare the outside programs' lengths with ours, because they charge for steps by another rule
    #[arg(long, requires = "external")]
    other_costs: bool,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    const TITLE: &str = "Uneven costs";
    let workloads = options.set.load()?;
    let rounds = options.rounds.get();
    let (mut races, mut bakes) = (Vec::new(), Vec::new());
    for Workload { name, tiles, trips, lengths } in &workloads {
        let live = Map::from(tiles.clone());
        let baked = (!options.no_bake).then(|| bake(name, &live)).transpose()?;
        let mut contenders: Vec<_> =
            options.algos.iter().map(|&algorithm| ours::contender(&live, trips, algorithm, rounds)).collect();
        if let Some((map, row)) = &baked {
            contenders.push(ours::contender(map, trips, Algorithm::Auto, rounds).named("giljabi baked"));
            bakes.push(row.clone());
        }
        for external in &options.external {
            contenders.push(external.contender(tiles, trips, rounds)?.with_other_costs(options.other_costs));
        }
        contenders.push(yardstick::contender(tiles, trips, options.pathfinding_rounds));
        let scores = race(contenders, lengths.as_deref()).with_context(|| format!("on {name}"))?;
        races.push((name.as_str(), scores));
    }
    print_races(TITLE, &races);
    if !options.no_bake {
        print_ratios(TITLE, &races, options.algos.len());
        let header = ["map", "index", "bake s", "bake, bytes a cell", "map, bytes a cell"];
        print_table("What a bake costs:", &header, &bakes);
    }
    Ok(())
}

/// A baked copy of the map, and its row of costs.
fn bake(name: &str, live: &Map) -> Result<(Map, Vec<String>)> {
    let (bake, time) = timed(|| Bake::new(live, ClassId::DEFAULT));
    let bake = bake.with_context(|| format!("cannot bake {name}"))?;
    let cells = f64::from(live.width() * live.height());
    let figures =
        [time.as_secs_f64(), bake.memory_bytes() as f64 / cells, live.memory_bytes() as f64 / cells];
    let row = [name.to_owned(), bake.kind().to_string()].into_iter().chain(figures.map(figure)).collect();
    let mut baked = live.clone();
    baked.attach(bake)?;
    Ok((baked, row))
}
