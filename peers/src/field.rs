//! `peers field`: the cost from every cell of a map to one goal.

use std::num::{NonZeroU32, NonZeroUsize};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use giljabi::{Budget, Cell, ClassId, Field, Map, Status};
use pathfinding::prelude::dijkstra_all;

use crate::report::{figure, geometric_mean, print_table, row};
use crate::workload::{BothSets, Workload};
use crate::yardstick::{Grid, STRAIGHT};

#[derive(clap::Args)]
#[command(mut_arg("maps", |maps| maps.default_value("speed")))]
pub(crate) struct Options {
    #[command(flatten)]
    set: BothSets,
    /// Fields a map, to goals spread evenly over its queries
    #[arg(long, default_value = "5")]
    fields: NonZeroUsize,
    /// Rounds for each contender
    #[arg(long, default_value = "3")]
    rounds: NonZeroU32,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let mut rows = Vec::new();
    let (mut to_new, mut to_reused) = (Vec::new(), Vec::new());
    for Workload { name, tiles, trips, .. } in options.set.load()? {
        let (grid, map) = (Grid::new(&tiles), Map::from(tiles));
        let goals = trips.iter().step_by(trips.len().div_ceil(options.fields.get())).map(|trip| trip.1);
        let mut means = [0.0; 3];
        for goal in goals.clone() {
            let best =
                best_millis(&map, &grid, goal, options.rounds).with_context(|| format!("on {name}"))?;
            means.iter_mut().zip(best).for_each(|(mean, time)| *mean += time / goals.len() as f64);
        }
        let [new, reused, theirs] = means;
        rows.push(row(&name, [new, reused, theirs, theirs / new, theirs / reused]));
        to_new.push(theirs / new);
        to_reused.push(theirs / reused);
    }
    let [to_new, to_reused] = [to_new, to_reused].map(|ratios| figure(geometric_mean(&ratios)));
    rows.push(["geometric mean", "", "", "", &to_new, &to_reused].map(String::from).into());
    let header = ["", "new", "reused", "dijkstra_all", "ratio to new", "ratio to reused"];
    print_table("Whole-map fields, milliseconds each:", &header, &rows);
    Ok(())
}

/// The best times of a new field, a reused one and `dijkstra_all`.
fn best_millis(map: &Map, grid: &Grid, goal: Cell, rounds: NonZeroU32) -> Result<[f64; 3]> {
    let mut best = [f64::INFINITY; 3];
    for _ in 0..rounds.get() {
        let mut field = timed(&mut best[0], || map.field(ClassId::DEFAULT, [goal]))?;
        let status = timed(&mut best[1], || {
            field.start(map, ClassId::DEFAULT, [goal])?;
            field.step(map, &mut Budget::unlimited())
        })?;
        ensure!(status == Status::Done, "the field to {goal} is incomplete");
        // A field holds the cost to the goal, so the search from the goal takes each step backward.
        let theirs = timed(&mut best[2], || dijkstra_all(&goal.into(), |&cell| grid.predecessors(cell)));
        check(map, &field, |cell| match theirs.get(&cell.into()) {
            Some(&(_, cost)) => Some(f64::from(cost) / f64::from(STRAIGHT)),
            None => (cell == goal).then_some(0.0),
        })?;
    }
    Ok(best)
}

fn timed<T>(best_millis: &mut f64, job: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = std::hint::black_box(job());
    *best_millis = best_millis.min(began.elapsed().as_secs_f64() * 1e3);
    result
}

fn check(map: &Map, field: &Field, expected: impl Fn(Cell) -> Option<f64>) -> Result<()> {
    for cell in map.bounds().cells() {
        let (ours, theirs) = (field.cost_from(cell).map(f64::from), expected(cell));
        let agree = ours.zip(theirs).map_or(ours == theirs, |(a, b)| (a - b).abs() <= 1e-7 * b);
        ensure!(agree, "the cost from {cell} is {ours:?}, not {theirs:?}");
    }
    Ok(())
}
