//! `peers link-costs`: what links cost the queries and edits that have no use for them.

use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use giljabi::{Algorithm, Cell, ClassId, Link, Map, Rect, Terrain, Tiles};
use giljabi_formats::generate::Style;

use crate::far::{self, Feature};
use crate::linked_maps::{LINK_COST, shuffled};
use crate::ours;
use crate::race::{Score, race};
use crate::report::{print_table, row};
use crate::samples::timed;
use crate::walks::walks;
use crate::workload::{Workload, largest_region, random_pairs};

const QUERIES: usize = 200;
const DISTANT_STAIRS: usize = 2048;
const EDITED_CELLS: usize = 3817;
const LINKS_AMONG_EDITS: usize = 704;
/// If adding a link takes constant time, it takes as long in the long chain as in the short one.
const CHAINS: [usize; 2] = [2000, 16_000];
/// Ends a chain early, because quadratic time would keep the run waiting for minutes.
const CHAIN_TIME_LIMIT: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Rounds of each measurement
    #[arg(long, default_value = "3")]
    rounds: NonZeroU32,
}

/// The best microseconds for one operation: in the easy case, and in the case with links.
type Times = [f64; 2];

pub(crate) fn run(options: &Options) -> Result<()> {
    let rounds = options.rounds.get();
    let chains = chains(rounds)?;
    let [short, long] = chains.lengths;
    let cases = [
        ("a query on 250x250: no link; one far link".to_owned(), one_link(rounds)?),
        (format!("a walk of 4 steps: no link; {DISTANT_STAIRS} distant stairs"), distant_stairs(rounds)?),
        (format!("`set` on {EDITED_CELLS} cells: no link; {LINKS_AMONG_EDITS} links"), edits(rounds)?),
        (format!("adding a link between regions: {short} of them; {long}"), chains.adding),
        (format!("closing and opening a cell under a link: {short} links; {long}"), chains.toggling),
    ];
    let rows = cases.map(|(label, [first, second])| row(&label, [first, second, second / first]));
    print_table("What links cost, in microseconds each:", &["two cases", "first", "second", "ratio"], &rows);
    Ok(())
}

fn times(scores: &[Score]) -> Times {
    [scores[0].micros_a_query, scores[1].micros_a_query]
}

fn one_link(rounds: u32) -> Result<Times> {
    let tiles = Style::Islands.generate(250, 250, 1)?.into_tiles();
    let trips = random_pairs(&largest_region(&tiles.clone().into())?).take(QUERIES).collect();
    let workload = Workload { name: "islands".to_owned(), tiles, trips, lengths: None };
    Ok(times(&far::race_with(Feature::ShortLink, &workload, rounds)?))
}

/// An open map without links, and the same map with stairs between its two top quarters.
fn open_maps(stairs: usize) -> Result<[Map; 2]> {
    let plain = Map::new(512, 512)?;
    let mut linked = plain.clone();
    let feet = shuffled(&Rect::new((0, 0), (256, 256)).cells().collect::<Vec<_>>());
    let stairs = feet[..stairs].iter().map(|foot| Link::new(foot, (foot.x + 256, foot.y), LINK_COST));
    linked.add_links(stairs.flat_map(Link::both_ways))?;
    Ok([plain, linked])
}

/// The cells of those maps that are far from every staircase.
fn bottom_rows() -> Vec<Cell> {
    Rect::new((0, 384), (512, 128)).cells().collect()
}

fn distant_stairs(rounds: u32) -> Result<Times> {
    let [plain, linked] = open_maps(DISTANT_STAIRS)?;
    let trips = walks(&plain.tiles(), &bottom_rows(), 4, QUERIES)?;
    let maps = [("no link", &plain), ("stairs", &linked)];
    let contenders =
        maps.map(|(name, map)| ours::contender(map, &trips, Algorithm::Auto, rounds).named(name));
    Ok(times(&race(contenders.into(), None)?))
}

fn edits(rounds: u32) -> Result<Times> {
    let maps = open_maps(LINKS_AMONG_EDITS / 2)?;
    let cells = &shuffled(&bottom_rows())[..EDITED_CELLS];
    let mut best = [f64::INFINITY; 2];
    for _ in 0..rounds {
        for (best, mut map) in best.iter_mut().zip(maps.clone()) {
            let (edited, time) = timed(|| cells.iter().try_for_each(|cell| map.set(cell, Terrain::WALL)));
            edited?;
            ensure!(cells.iter().all(|cell| !map.is_open(ClassId::DEFAULT, cell)), "an edit had no effect");
            *best = best.min(micros_each(time, cells.len()));
        }
    }
    Ok(best)
}

struct Chains {
    /// How many links were added within the time limit.
    lengths: [usize; 2],
    adding: Times,
    toggling: Times,
}

/// Joins regions of one cell into a chain, with one call for each link, and then breaks and mends the chain.
fn chains(rounds: u32) -> Result<Chains> {
    const SIDE: u32 = 256;
    let mut tiles = Tiles::filled(SIDE, SIDE, Terrain::WALL)?;
    let mut islands: Vec<Cell> = Rect::new((0, 0), (SIDE, SIDE)).cells().collect();
    islands.retain(|cell| cell.x % 2 == 0 && cell.y % 2 == 0);
    islands.iter().try_for_each(|cell| tiles.set(cell, Terrain::OPEN))?;

    let mut chains = Chains { lengths: CHAINS, adding: [f64::INFINITY; 2], toggling: [f64::INFINITY; 2] };
    for _ in 0..rounds {
        for (case, wanted) in CHAINS.into_iter().enumerate() {
            let mut map = Map::from(tiles.clone());
            let began = Instant::now();
            for pair in islands.windows(2).take(wanted).take_while(|_| began.elapsed() < CHAIN_TIME_LIMIT) {
                map.add_links([Link::new(pair[0], pair[1], LINK_COST)])?;
            }
            let length = map.links().len();
            chains.adding[case] = chains.adding[case].min(micros_each(began.elapsed(), length));
            chains.lengths[case] = chains.lengths[case].min(length);

            // The times include asking, in case an edit leaves its work to the next question.
            let mut toggling = Duration::ZERO;
            for terrain in [Terrain::WALL, Terrain::OPEN] {
                let (joined, time) = timed(|| {
                    map.set(islands[length / 2], terrain)?;
                    map.reachable(ClassId::DEFAULT, islands[0], islands[length])
                });
                ensure!(joined? == (terrain == Terrain::OPEN), "the edit did not break or mend the chain");
                toggling += time;
            }
            chains.toggling[case] = chains.toggling[case].min(micros_each(toggling, 2));
        }
    }
    Ok(chains)
}

fn micros_each(time: Duration, count: usize) -> f64 {
    time.as_secs_f64() * 1e6 / count as f64
}
