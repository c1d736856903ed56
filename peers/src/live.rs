//! `peers live`: queries with no preprocessing on our side.

use std::num::NonZeroU32;

use anyhow::{Context, Result};
use giljabi::{Algorithm, Map};

use crate::external::External;
use crate::race::{Score, race};
use crate::report::print_races;
use crate::workload::{SpeedSet, Workload};
use crate::{ours, yardstick};

#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    set: SpeedSet,
    /// Rounds for giljabi and the outside programs
    #[arg(long, default_value = "5")]
    rounds: NonZeroU32,
    /// Rounds for the pathfinding crate, which is slow; 0 leaves it out
    #[arg(long, default_value = "1")]
    pathfinding_rounds: u32,
    /// An outside program that speaks the protocol of the README; may be repeated
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<External>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let workloads = options.set.load()?;
    let mut races = Vec::new();
    for workload in &workloads {
        let name = workload.name.as_str();
        races.push((name, race_on(workload, options).with_context(|| format!("on {name}"))?));
    }
    print_races("Live queries", &races);
    Ok(())
}

fn race_on(workload: &Workload, options: &Options) -> Result<Vec<Score>> {
    let Workload { tiles, trips, lengths, .. } = workload;
    let map = Map::from(tiles.clone());
    let mut contenders = vec![ours::contender(&map, trips, Algorithm::Auto, options.rounds.get())];
    for external in &options.external {
        contenders.push(external.contender(tiles, trips, options.rounds.get())?);
    }
    contenders.push(yardstick::contender(tiles, trips, options.pathfinding_rounds));
    race(contenders, Some(lengths))
}
