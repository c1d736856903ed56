//! `peers baked`: queries through a bake, what the bake costs, and how it fares once outdated.

use anyhow::{Context, Result, ensure};
use giljabi::{Algorithm, Bake, ClassId, Finder, Freshness, Map, Terrain};

use crate::edits::building_sites;
use crate::race::{Score, race};
use crate::report::{figure, print_races, print_table};
use crate::samples::timed;
use crate::workload::{Workload, names};
use crate::{live, ours};

const BUILDINGS: usize = 50;

#[derive(clap::Args)]
#[group(id = "baked")]
#[command(mut_arg("maps", |maps| {
    maps.default_values(names().into_iter().filter(|name| !name.starts_with("random")))
        .help("The maps to run, separated by commas [default: all but the random one]")
}))]
pub(crate) struct Options {
    #[command(flatten)]
    race: live::Options,
}

pub(crate) fn run(Options { race: options }: &Options) -> Result<()> {
    let workloads = options.set.load()?;
    let (mut whole, mut costs, mut outdated) = (Vec::new(), Vec::new(), Vec::new());
    for workload in &workloads {
        let (name, rounds) = (workload.name.as_str(), options.rounds.get());
        let mut measure = || {
            let (map, row) = bake_and_reload(workload, rounds)?;
            costs.push(row);
            let ours = ours::contender(&map, &workload.trips, Algorithm::Auto, rounds).named("giljabi baked");
            whole.push((name, live::race_against(ours, workload, options)?));
            outdated.push((name, race_among_buildings(workload, map, rounds)?));
            anyhow::Ok(())
        };
        measure().with_context(|| format!("on {name}"))?;
    }
    print_races("Baked queries", &whole);
    let header = ["map", "index", "bake s", "memory MB", "file MB", "load ms", "bake / load"];
    print_table("What a bake costs:", &header, &costs);
    print_races(&format!("With {BUILDINGS} new 4x4 buildings"), &outdated);
    Ok(())
}

/// The baked map as it comes back from its bytes, so that the race checks those too, and its row of costs.
fn bake_and_reload(workload: &Workload, rounds: u32) -> Result<(Map, Vec<String>)> {
    let mut map = Map::from(workload.tiles.clone());
    let (bake, baking) = timed(|| Bake::new(&map, ClassId::DEFAULT));
    let bake = bake?;
    let (kind, memory) = (bake.kind(), bake.memory_bytes());
    map.attach(bake)?;
    let bytes = map.to_bytes();
    let mut loading = f64::INFINITY;
    for _ in 0..rounds {
        let (loaded, time) = timed(|| Map::from_bytes(&bytes));
        (map, loading) = (loaded?, loading.min(time.as_secs_f64()));
    }
    ensure!(map.freshness(ClassId::DEFAULT) == Some(Freshness::Whole), "the bake was not loaded");
    let baking = baking.as_secs_f64();
    let figures = [baking, memory as f64 / 1e6, bytes.len() as f64 / 1e6, loading * 1e3, baking / loading];
    Ok((map, [workload.name.clone(), kind.to_string()].into_iter().chain(figures.map(figure)).collect()))
}

/// Races the bake from before the buildings against no bake and a new one, on the trips that still have a path.
fn race_among_buildings(workload: &Workload, mut outdated: Map, rounds: u32) -> Result<Vec<Score>> {
    for site in building_sites(&workload.tiles)?.into_iter().take(BUILDINGS) {
        outdated.fill(site, Terrain::WALL)?;
    }
    ensure!(outdated.freshness(ClassId::DEFAULT) == Some(Freshness::Harder), "the bake is not outdated");
    let live = Map::from(outdated.tiles());
    let mut whole = live.clone();
    whole.bake(ClassId::DEFAULT)?;

    let maps = [("outdated bake", &outdated), ("live", &live), ("whole bake", &whole)];
    let expected = ours::pass(&mut Finder::new(), &live, &workload.trips, Algorithm::Auto)?.lengths;
    for (name, map) in maps {
        let found = ours::pass(&mut Finder::new(), map, &workload.trips, Algorithm::Auto)?.lengths;
        ensure!(found == expected, "the {name} gives other costs or outcomes than a live search");
    }
    let possible = workload.trips.iter().zip(expected).filter(|&(_, length)| length >= 0.0);
    let trips: Vec<_> = possible.map(|(&trip, _)| trip).collect();
    ensure!(!trips.is_empty(), "the buildings leave no query with a path");
    race(
        maps.map(|(name, map)| ours::contender(map, &trips, Algorithm::Auto, rounds).named(name)).into(),
        None,
    )
}
