//! `peers scale`: what should not grow with the map or the search, and what the indexes cost.

use std::f64::consts::SQRT_2;
use std::hint::black_box;
use std::num::{NonZeroU32, NonZeroU64};
use std::time::Duration;

use anyhow::{Context, Result};
use giljabi::{Algorithm, Budget, Cell, Finder, Map, Outcome, Query, Rect, Terrain};

use crate::ours;
use crate::race::{Contender, Pass, race};
use crate::report::{print_table, row};
use crate::samples::{Samples, timed};
use crate::workload::{SpeedSet, Workload};

#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    set: SpeedSet,
    /// Rounds of each measurement
    #[arg(long, default_value = "5")]
    rounds: NonZeroU32,
    /// The work allowed to a slice
    #[arg(long, default_value = "2000")]
    budget: NonZeroU64,
    /// The algorithm to slice
    #[arg(long, default_value = "auto")]
    algorithm: Algorithm,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let workloads = options.set.load()?;
    let rounds = options.rounds.get();
    print_table(
        "A short `map.path` call round a small wall:",
        &["map", "microseconds", "ratio"],
        &short_call_rows(rounds)?,
    );

    let each_map = |measure: &dyn Fn(&Workload) -> Result<Vec<String>>| {
        let rows = workloads.iter().map(|each| measure(each).with_context(|| format!("on {}", each.name)));
        rows.collect::<Result<Vec<_>>>()
    };
    print_table(
        "The map with its indexes, for one class:",
        &["map", "cells", "bytes a cell", "build, ms", "build, ns a cell"],
        &each_map(&|workload| build_row(workload, rounds))?,
    );
    print_table(
        &format!("Slices of `{}` under a budget of {}, in microseconds:", options.algorithm, options.budget),
        &["map", "median", "99th percentile", "longest", "ns a unit of work", "most work in a slice"],
        &each_map(&|workload| slice_row(workload, options))?,
    );
    Ok(())
}

fn short_call_rows(rounds: u32) -> Result<Vec<Vec<String>>> {
    const CALLS: usize = 1000;
    // Two diagonal steps and a straight one to the wall's end, two past it, and the same back down.
    const LENGTH: f64 = 4.0 + 4.0 * SQRT_2;
    let mut contenders = Vec::new();
    for side in [64, 4096] {
        let centre = side as i32 / 2;
        let mut map = Map::new(side, side)?;
        map.fill(Rect::new((centre, centre - 2), (1, 5)), Terrain::WALL)?;
        let trips = vec![(Cell::new(centre - 3, centre), Cell::new(centre + 3, centre)); CALLS];
        contenders.push(Contender::new(&format!("{side}x{side}"), rounds, move || {
            Pass::time(&trips, |(start, goal)| Ok(Some(black_box(map.path(start, goal)?).cost().to_f64())))
        }));
    }
    let scores = race(contenders, Some(&[LENGTH; CALLS]))?;
    let smallest = scores[0].micros_a_query;
    Ok(scores
        .iter()
        .map(|score| row(&score.name, [score.micros_a_query, score.micros_a_query / smallest]))
        .collect())
}

fn build_row(workload: &Workload, rounds: u32) -> Result<Vec<String>> {
    let mut building = Samples::default();
    let mut bytes = 0;
    for _ in 0..rounds {
        let tiles = workload.tiles.clone();
        let (map, time) = timed(|| black_box(Map::from(tiles)));
        building.keep_best(vec![time])?;
        bytes = map.memory_bytes();
    }
    let (cells, micros) = (workload.tiles.as_slice().len() as f64, building.total());
    Ok(row(&workload.name, [cells, bytes as f64 / cells, micros / 1e3, micros * 1e3 / cells]))
}

fn slice_row(workload: &Workload, options: &Options) -> Result<Vec<String>> {
    let map = Map::from(workload.tiles.clone());
    let mut finder = Finder::new();
    let mut samples = Samples::default();
    let mut slices = Vec::new();
    for _ in 0..options.rounds.get() {
        slices.clear();
        let pass = Pass::time(&workload.trips, |(start, goal)| {
            let query = Query::new(start, goal).algorithm(options.algorithm);
            Ok(ours::length(&find_in_slices(&mut finder, &map, &query, options.budget.get(), &mut slices)?))
        })?;
        workload.check(&pass)?;
        samples.keep_best(slices.iter().map(|slice| slice.time).collect())?;
    }
    let work = || slices.iter().map(|slice| slice.work);
    let nanos_a_unit = samples.total() * 1e3 / work().sum::<u64>() as f64;
    let most_work = work().max().unwrap_or(0) as f64;
    Ok(row(&workload.name, samples.percentiles().into_iter().chain([nanos_a_unit, most_work])))
}

struct Slice {
    time: Duration,
    work: u64,
}

/// Runs a search to its end, recording each slice. The first includes `start`, since a frame pays for both.
fn find_in_slices(
    finder: &mut Finder,
    map: &Map,
    query: &Query,
    budget: u64,
    slices: &mut Vec<Slice>,
) -> Result<Outcome> {
    let (started, mut start_time) = timed(|| finder.start(map, query));
    started?;
    let mut work_before = 0;
    loop {
        let (outcome, time) = timed(|| finder.step(map, &mut Budget::work(budget)));
        slices
            .push(Slice { time: time + std::mem::take(&mut start_time), work: finder.work() - work_before });
        work_before = finder.work();
        match outcome? {
            Outcome::Pending => {}
            finished => return Ok(finished),
        }
    }
}
