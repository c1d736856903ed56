//! `peers large-bake`: the time to bake a large map of rooms.

use std::num::NonZeroU32;

use anyhow::{Context, Result};
use giljabi::{Algorithm, ClassId, Finder, Map};
use giljabi_formats::generate::Style;

use crate::external::External;
use crate::ours;
use crate::race::race;
use crate::report::{figure, print_table, row};
use crate::samples::timed;
use crate::workload::{Trip, largest_region, random_pairs};

/// Enough to show a broken bake. A search without one is slow on a map of this size.
const CHECKED_QUERIES: usize = 10;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The width and height of the map
    #[arg(long, default_value = "4096")]
    side: u32,
    /// Rounds for each contender
    #[arg(long, default_value = "1")]
    rounds: NonZeroU32,
    /// An outside program that speaks the protocol of the README, timed until it is ready; may be repeated
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<External>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let side = options.side;
    let tiles = Style::Rooms.generate(side, side, 1)?.into_tiles();
    let live = Map::from(tiles.clone());
    let trips: Vec<Trip> = random_pairs(&largest_region(&live)?).take(CHECKED_QUERIES).collect();
    let expected = ours::pass(&mut Finder::new(), &live, &trips, Algorithm::Auto)?.lengths;

    let (mut ours, mut theirs) = (f64::INFINITY, vec![f64::INFINITY; options.external.len()]);
    let mut index = String::new();
    for _ in 0..options.rounds.get() {
        let mut map = live.clone();
        let (baked, time) = timed(|| map.bake(ClassId::DEFAULT));
        baked?;
        ours = ours.min(time.as_secs_f64());
        ours::pass(&mut Finder::new(), &map, &trips, Algorithm::Auto)?.check(&expected)?;
        let bake = map.attached(ClassId::DEFAULT).context("the map has no bake")?;
        let bytes_a_cell = bake.memory_bytes() as f64 / tiles.as_slice().len() as f64;
        index = format!("{} in {} bytes a cell", bake.kind(), figure(bytes_a_cell));

        for (external, best) in options.external.iter().zip(&mut theirs) {
            let (ready, time) = timed(|| external.contender(&tiles, &trips, 1));
            race(vec![ready?], Some(&expected))?;
            *best = best.min(time.as_secs_f64());
        }
    }
    let mut rows = vec![row("giljabi", [ours, 1.0])];
    rows.extend(options.external.iter().zip(theirs).map(|(each, time)| row(&each.name, [time, time / ours])));
    let caption = format!("Baking {side}x{side} rooms, for which giljabi builds {index}:");
    print_table(&caption, &["", "seconds", "ratio"], &rows);
    Ok(())
}
