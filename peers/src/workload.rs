//! Maps with their queries, from the speed set of eight Moving AI maps or from the terrain set.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use giljabi::{Cell, ClassId, Map, Tiles};
use giljabi_formats::Scenario;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::race::Pass;
use crate::terrain_set;

/// Each map's name, and its folder under `movingai`.
const SPEED_SET: [(&str, &str); 8] = [
    ("den520d", "dao"),
    ("brc202d", "dao"),
    ("battleground", "wc3maps512"),
    ("TheFrozenSea", "sc1"),
    ("Berlin_0_1024", "cities"),
    ("maze512-4-0", "mazes"),
    ("16room_000", "rooms"),
    ("random512-10-0", "random"),
];

const SPEED_QUERIES: usize = 500;
const TERRAIN_QUERIES: usize = 100;

/// A start and a goal.
pub(crate) type Trip = (Cell, Cell);

/// A map and the queries to run on it.
pub(crate) struct Workload {
    pub(crate) name: String,
    pub(crate) tiles: Tiles,
    pub(crate) trips: Vec<Trip>,
    /// The published lengths, which only the speed set has.
    pub(crate) lengths: Option<Vec<f64>>,
}

impl Workload {
    /// Fails unless `pass` found the published lengths.
    pub(crate) fn check(&self, pass: &Pass) -> Result<()> {
        pass.check(self.lengths.as_ref().with_context(|| format!("{} has no published lengths", self.name))?)
    }
}

/// Where the maps are, and how many queries to take from each.
#[derive(clap::Args)]
pub(crate) struct Source {
    /// The folder that holds movingai/FAMILY/NAME.map and NAME.map.scen
    #[arg(long, env = "GILJABI_DATA")]
    data: PathBuf,
    /// Queries a map [default: 500 on the speed set, 100 on the terrain set]
    #[arg(long)]
    queries: Option<NonZeroUsize>,
}

impl Source {
    /// Reads one map of either set.
    fn load_any(&self, name: &str) -> Result<Workload> {
        if !terrain_set::NAMES.contains(&name) {
            return self.load(name);
        }
        let tiles = terrain_set::tiles(name, &self.data)?;
        let cells = largest_region(&Map::from(tiles.clone()))?;
        let trips = random_pairs(&cells).take(self.queries.map_or(TERRAIN_QUERIES, usize::from)).collect();
        Ok(Workload { name: name.to_owned(), tiles, trips, lengths: None })
    }

    /// Reads one map of the speed set, with queries spread evenly over its scenario.
    pub(crate) fn load(&self, name: &str) -> Result<Workload> {
        let (_, family) = SPEED_SET
            .iter()
            .find(|(known, _)| *known == name)
            .with_context(|| format!("{name} is not in the speed set"))?;
        let file = self.data.join("movingai").join(family).join(format!("{name}.map.scen"));
        let scenario = Scenario::read(&file)?;
        let tiles = scenario.read_map()?.into_tiles();
        let all: Vec<(Trip, f64)> = scenario
            .problems()
            .filter_map(|problem| Some(((problem.from(), problem.to()), problem.expected()?)))
            .collect();
        ensure!(!all.is_empty(), "no query of {} has a path", file.display());
        let (trips, lengths) = spread(&all, self.queries.map_or(SPEED_QUERIES, usize::from)).unzip();
        Ok(Workload { name: name.to_owned(), tiles, trips, lengths: Some(lengths) })
    }
}

/// A choice of maps from the speed set.
#[derive(clap::Args)]
pub(crate) struct SpeedSet {
    #[command(flatten)]
    source: Source,
    /// The maps to run, separated by commas [default: all]
    #[arg(long, value_delimiter = ',', value_parser = PossibleValuesParser::new(names()))]
    #[arg(default_values = names(), hide_default_value = true)]
    maps: Vec<String>,
}

impl SpeedSet {
    /// Reads every chosen map, so that a missing file shows before any timing starts.
    pub(crate) fn load(&self) -> Result<Vec<Workload>> {
        self.maps.iter().map(|name| self.source.load(name)).collect()
    }
}

/// A choice of maps from both sets.
#[derive(clap::Args)]
pub(crate) struct BothSets {
    #[command(flatten)]
    source: Source,
    /// The maps to run, separated by commas; `speed` and `terrain` stand for whole sets
    #[arg(long, value_delimiter = ',', default_value = "speed,terrain")]
    #[arg(value_parser = PossibleValuesParser::new([&["speed", "terrain"][..], &names(), &terrain_set::NAMES].concat()))]
    maps: Vec<String>,
}

impl BothSets {
    /// Reads every chosen map, so that a missing file shows before any timing starts.
    pub(crate) fn load(&self) -> Result<Vec<Workload>> {
        let names = self.maps.iter().flat_map(|name| match name.as_str() {
            "speed" => names().to_vec(),
            "terrain" => terrain_set::NAMES.to_vec(),
            name => vec![name],
        });
        names.map(|name| self.source.load_any(name)).collect()
    }
}

pub(crate) fn names() -> [&'static str; 8] {
    SPEED_SET.map(|(name, _)| name)
}

/// Up to `count` items at even intervals. Scenarios are sorted by length, so a prefix would be all short.
fn spread<T: Copy>(items: &[T], count: usize) -> impl Iterator<Item = T> {
    let count = count.min(items.len());
    (0..count).map(move |index| items[index * items.len() / count])
}

/// The cells of the largest region, in reading order. There is a path between any two of them.
pub(crate) fn largest_region(map: &Map) -> Result<Vec<Cell>> {
    let largest = map.regions(ClassId::DEFAULT)?.into_iter().max_by_key(|region| region.cell_count());
    let area = map.area(ClassId::DEFAULT, largest.context("the map has no open cell")?.first_cell());
    Ok(map.bounds().cells().filter(|&cell| map.area(ClassId::DEFAULT, cell) == area).collect())
}

/// Endless seeded pairs of `places`, of which there must be at least one.
pub(crate) fn random_pairs<T: Copy>(places: &[T]) -> impl Iterator<Item = (T, T)> {
    let mut random = Pcg64::seed_from_u64(1);
    let mut pick = move || places[random.random_range(0..places.len())];
    std::iter::repeat_with(move || (pick(), pick()))
}

#[cfg(test)]
mod tests {
    use super::spread;

    #[test]
    fn queries_are_spread_evenly_and_never_repeated() {
        let items: Vec<u32> = (0..10).collect();
        assert_eq!(spread(&items, 4).collect::<Vec<_>>(), [0, 2, 5, 7]);
        assert_eq!(spread(&items, 500).collect::<Vec<_>>(), items);
    }
}
