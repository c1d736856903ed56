//! `peers live`: queries with no preprocessing on our side.

use std::num::NonZeroU32;

use anyhow::{Context, Result};
use giljabi::{Algorithm, Map};

use crate::external::External;
use crate::race::{Contender, Score, race};
use crate::report::print_races;
use crate::workload::{SpeedSet, Workload};
use crate::{ours, yardstick};

#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    pub(crate) set: SpeedSet,
    /// Rounds for giljabi and the outside programs
    #[arg(long, default_value = "5")]
    pub(crate) rounds: NonZeroU32,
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
        let map = Map::from(workload.tiles.clone());
        let ours = ours::contender(&map, &workload.trips, Algorithm::Auto, options.rounds.get());
        races.push((name, race_against(ours, workload, options).with_context(|| format!("on {name}"))?));
    }
    print_races("Live queries", &races);
    Ok(())
}

/// Races `ours` against the outside programs and the pathfinding crate.
pub(crate) fn race_against(ours: Contender, workload: &Workload, options: &Options) -> Result<Vec<Score>> {
    let Workload { tiles, trips, lengths, .. } = workload;
    let mut contenders = vec![ours];
    for external in &options.external {
        contenders.push(external.contender(tiles, trips, options.rounds.get())?);
    }
    contenders.push(yardstick::contender(tiles, trips, options.pathfinding_rounds));
    race(contenders, lengths.as_deref())
}
