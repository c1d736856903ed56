//! `peers roads`: Dijkstra's algorithm on the roads of Delaware.

use std::hint::black_box;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use giljabi::{Algorithm, Graph, GraphFinder, Roads};
use giljabi_formats::read_roads;
use pathfinding::prelude::dijkstra;

use crate::race::{Contender, Pass, race};
use crate::report::{figure, print_races};
use crate::samples::timed;
use crate::workload::random_pairs;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The folder that holds roads/DE.gr
    #[arg(long, env = "GILJABI_DATA")]
    data: PathBuf,
    /// Seeded pairs of junctions; those with no route are checked but not timed
    #[arg(long, default_value = "500")]
    queries: NonZeroUsize,
    /// Rounds for each contender
    #[arg(long, default_value = "3")]
    rounds: NonZeroU32,
    /// Bake the network first, and let `auto` use the landmarks
    #[arg(long)]
    bake: bool,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let roads = read_roads(options.data.join("roads/DE.gr"), None)?;
    let (label, algorithm, roads) = if options.bake {
        let (roads, time) = timed(|| roads.baked());
        println!("Baking took {} seconds.\n", figure(time.as_secs_f64()));
        ("giljabi baked", Algorithm::Auto, roads)
    } else {
        ("giljabi dijkstra", Algorithm::Dijkstra, roads)
    };
    let lists = adjacency_lists(&roads);
    let mut finder = GraphFinder::new();
    let mut ours = |(from, to)| {
        let outcome = black_box(finder.find(&roads, from, to, algorithm)?);
        Ok(outcome.path().map(|route| route.cost().to_f64()))
    };
    let theirs = |(from, to)| {
        let found =
            dijkstra(&from, |&junction: &u32| lists[junction as usize].iter().copied(), |&at| at == to);
        black_box(found).map(|(_, cost)| f64::from(cost))
    };

    // These costs are whole numbers, so they are held to more than the race's six digits.
    let mut trips = Vec::new();
    for trip in random_pairs(&Vec::from_iter(0..roads.junction_count())).take(options.queries.get()) {
        let (found, expected) = (ours(trip)?, theirs(trip));
        ensure!(found == expected, "between the junctions {trip:?} the cost is {found:?}, not {expected:?}");
        trips.extend(expected.map(|_| trip));
    }
    ensure!(!trips.is_empty(), "no pair has a route");

    let contenders = vec![
        Contender::new(label, options.rounds.get(), || Pass::time(&trips, &mut ours)),
        Contender::new("pathfinding", options.rounds.get(), || Pass::time(&trips, |trip| Ok(theirs(trip)))),
    ];
    print_races("Dijkstra on roads", &[("DE", race(contenders, None)?)]);
    Ok(())
}

/// Each junction's roads with whole costs. Like ours, they are rid of loops and repeats.
fn adjacency_lists(roads: &Roads) -> Vec<Vec<(u32, u32)>> {
    let list = |from| {
        let mut list = Vec::new();
        roads.edges(&from, |to, cost| list.push((to, cost.to_f64() as u32)));
        list
    };
    (0..roads.junction_count()).map(list).collect()
}
