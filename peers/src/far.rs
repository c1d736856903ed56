//! `peers far`: a uniform map with one swamp or one link far from the route, against the same map without it.

use std::num::NonZeroU32;

use anyhow::{Context, Result, ensure};
use giljabi::{Algorithm, Cell, ClassId, Link, Map, Terrain};

use crate::linked_maps::LINK_COST;
use crate::ours;
use crate::race::{Score, race};
use crate::report::print_races;
use crate::workload::{SpeedSet, Trip, Workload, largest_region};

/// A route is far from a cell if it stays at least this many rows or columns away.
const FAR: u32 = 32;
/// How many rows or columns a short link crosses.
const SHORT_LINK: u32 = 8;

#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    set: SpeedSet,
    /// Rounds for each map
    #[arg(long, default_value = "3")]
    rounds: NonZeroU32,
    /// What to add to the maps, separated by commas
    #[arg(long, value_delimiter = ',', default_value = "swamp,short-link,long-link")]
    features: Vec<Feature>,
}

/// Each lies at the top of the largest region. Links go both ways.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Feature {
    /// One cell of cost 2
    Swamp,
    /// A link to a cell close by
    ShortLink,
    /// A link to the bottom of the region
    LongLink,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let workloads = options.set.load()?;
    for &feature in &options.features {
        let mut races = Vec::new();
        for workload in &workloads {
            let name = workload.name.as_str();
            let scores = race_with(feature, workload, options.rounds.get());
            races.push((name, scores.with_context(|| format!("on {name}"))?));
        }
        let title = match feature {
            Feature::Swamp => "One far swamp",
            Feature::ShortLink => "One far short link",
            Feature::LongLink => "One far long link",
        };
        print_races(title, &races);
    }
    Ok(())
}

/// Races the map without `feature` against the map with it, on the trips that have no use for it.
pub(crate) fn race_with(feature: Feature, workload: &Workload, rounds: u32) -> Result<Vec<Score>> {
    let plain = Map::from(workload.tiles.clone());
    let region = largest_region(&plain)?;
    let top = region[0];
    let other_end = match feature {
        Feature::Swamp => None,
        Feature::ShortLink => region.iter().find(|&&cell| gap(cell, top) == SHORT_LINK),
        Feature::LongLink => region.last(),
    };
    let mut changed = plain.clone();
    match (feature, other_end) {
        (Feature::Swamp, _) => changed.set(top, Terrain::new(2))?,
        (_, end) => {
            let end = *end.context("the map has no room for a link")?;
            changed.add_links(Link::new(top, end, LINK_COST).both_ways())?;
        }
    }
    let trips = far_trips(&plain, &workload.trips, [top, *other_end.unwrap_or(&top)])?;
    ensure!(!trips.is_empty(), "no route is far from {top}; ask for more queries");
    let maps = [("without", &plain), ("with", &changed)];
    race(
        maps.map(|(name, map)| ours::contender(map, &trips, Algorithm::Auto, rounds).named(name)).into(),
        None,
    )
}

/// The trips whose route is far from both `ends`, and which a link between them would not shorten.
fn far_trips(map: &Map, trips: &[Trip], ends: [Cell; 2]) -> Result<Vec<Trip>> {
    // The map has one terrain, so the cost to an end is also the cost from it.
    let fields = [map.field(ClassId::DEFAULT, [ends[0]])?, map.field(ClassId::DEFAULT, [ends[1]])?];
    let walk = |cell: Cell, end: usize| fields[end].cost_from(cell).map_or(f64::INFINITY, f64::from);
    let mut far = Vec::new();
    for &(start, goal) in trips {
        let path = map.path(start, goal)?;
        let by_link = f64::min(walk(start, 0) + walk(goal, 1), walk(start, 1) + walk(goal, 0));
        let keeps_away = path.cells().all(|cell| ends.iter().all(|&end| gap(cell, end) >= FAR));
        if keeps_away && by_link >= path.cost().to_f64() {
            far.push((start, goal));
        }
    }
    Ok(far)
}

fn gap(a: Cell, b: Cell) -> u32 {
    a.x.abs_diff(b.x).max(a.y.abs_diff(b.y))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trip_is_left_out_if_it_comes_close_or_would_take_the_link() {
        let cell = |x| Cell::new(x, 0);
        let trips =
            [(32, 100), (31, 100), (40, 260), (260, 40)].map(|(start, goal)| (cell(start), cell(goal)));
        let far = far_trips(&Map::new(300, 1).unwrap(), &trips, [cell(0), cell(299)]).unwrap();
        assert_eq!(far, trips[..1]);
    }
}
