//! `peers any-angle`: any-angle routes, live and baked, against grid A* and the `polyanya` crate.

use std::hint::black_box;
use std::num::NonZeroU32;
use std::time::Instant;

use anyhow::{Context, Result};
use giljabi::{AngleFinder, AngleQuery, Bake, BakeOptions, ClassId, Map, Spot};

use crate::race::{Contender, Pass, race};
use crate::report::{print_races, print_table, row};
use crate::workload::{SpeedSet, Trip, Workload};
use crate::yardstick;

#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    set: SpeedSet,
    /// Rounds for giljabi
    #[arg(long, default_value = "3")]
    rounds: NonZeroU32,
    /// Rounds for the pathfinding and polyanya crates, which are slow
    #[arg(long, default_value = "1")]
    peer_rounds: u32,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let workloads = options.set.load()?;
    let (mut races, mut bakes) = (Vec::new(), Vec::new());
    for Workload { name, tiles, trips, lengths } in &workloads {
        let live = Map::from(tiles.clone());
        let mut baked = live.clone();
        let (seconds, bake) = timed_bake(&live, BakeOptions::default().any_angle())?;
        let (plain_seconds, plain) = timed_bake(&live, ClassId::DEFAULT.into())?;
        let megabytes = (bake.memory_bytes() as f64 - plain.memory_bytes() as f64) / 1e6;
        bakes.push(row(name, [seconds - plain_seconds, megabytes]));
        baked.attach(bake)?;

        let rounds = options.rounds.get();
        let ours = vec![
            contender("giljabi baked", &baked, trips, rounds),
            contender("giljabi live", &live, trips, rounds),
        ];
        let mut scores = race(ours, None).with_context(|| format!("any-angle on {name}"))?;
        // A grid path is longer, so it is checked against the scenario instead.
        scores
            .extend(race(vec![yardstick::contender(tiles, trips, options.peer_rounds)], lengths.as_deref())?);
        #[cfg(feature = "polyanya")]
        if options.peer_rounds > 0 {
            let exact = pass(&mut AngleFinder::new(), &baked, trips)?.lengths;
            scores.push(crate::navmesh::score(&live, trips, &exact, options.peer_rounds)?);
        }
        races.push((name.as_str(), scores));
    }
    print_races("Any-angle routes between the centres of cells", &races);
    print_table("What sightlines add to a bake:", &["", "seconds", "MB"], &bakes);
    Ok(())
}

fn timed_bake(map: &Map, options: BakeOptions) -> Result<(f64, Bake)> {
    let began = Instant::now();
    let bake = Bake::new(map, options)?;
    Ok((began.elapsed().as_secs_f64(), bake))
}

fn contender<'a>(name: &str, map: &'a Map, trips: &'a [Trip], rounds: u32) -> Contender<'a> {
    let mut finder = AngleFinder::new();
    Contender::new(name, rounds, move || pass(&mut finder, map, trips))
}

fn pass(finder: &mut AngleFinder, map: &Map, trips: &[Trip]) -> Result<Pass> {
    Pass::time(trips, |(start, goal)| {
        let outcome =
            finder.find(map, &AngleQuery::new(Spot::centre(map, start)?, Spot::centre(map, goal)?))?;
        Ok(black_box(&outcome).path().map(|route| route.length().to_f64()))
    })
}
