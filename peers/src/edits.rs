//! `peers edits`: the time of placing and removing a building, as a share of a query.

use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use giljabi::{Algorithm, Cell, ClassId, Finder, Map, Rect, Terrain, Tiles};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use crate::ours;
use crate::report::{figure, print_table, row};
use crate::samples::{Samples, timed};
use crate::workload::Source;

const SIDE: u32 = 4;
const BUILDINGS: usize = 1000;

#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    source: Source,
    /// A map of the speed set
    #[arg(long, default_value = "TheFrozenSea")]
    map: String,
    /// Rounds of queries and edits
    #[arg(long, default_value = "5")]
    rounds: NonZeroU32,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let workload = options.source.load(&options.map)?;
    let sites = building_sites(&workload.tiles)?;
    let mut gaps = [Gap::new(&workload.tiles, Wall::Horizontal)?, Gap::new(&workload.tiles, Wall::Vertical)?];
    let mut map = Map::from(workload.tiles.clone());
    let mut finder = Finder::new();
    let (mut placing, mut removing) = (Samples::default(), Samples::default());
    let mut query = f64::INFINITY;
    for _ in 0..options.rounds.get() {
        placing.keep_best(fill_each(&mut map, &sites, Terrain::WALL)?)?;
        removing.keep_best(fill_each(&mut map, &sites, Terrain::OPEN)?)?;
        // The map is as it was, so the published lengths also check the edits.
        let pass = ours::pass(&mut finder, &map, &workload.trips, Algorithm::Auto)?;
        workload.check(&pass)?;
        query = query.min(pass.micros_a_query());
        gaps.iter_mut().try_for_each(Gap::close_and_reopen)?;
    }

    let edit_row = |label: &str, micros: f64| row(label, [micros, micros / query]);
    let mut rows = Vec::new();
    for (action, samples) in [("place", &placing), ("remove", &removing)] {
        for (rank, micros) in ["median", "99th percentile", "worst"].into_iter().zip(samples.percentiles()) {
            rows.push(edit_row(&format!("{action} a building, {rank} of {}", sites.len()), micros));
        }
    }
    for Gap { wall, sides: [first, second], closing, reopening, .. } in &gaps {
        let gap = format!("the gap in a {} wall", wall.name());
        rows.push(edit_row(&format!("close {gap}, splitting {first} cells from {second}"), closing.total()));
        rows.push(edit_row(&format!("reopen {gap}"), reopening.total()));
    }
    let caption =
        format!("4x4 edits on {}, where a mean query takes {} microseconds:", workload.name, figure(query));
    print_table(&caption, &["edit", "microseconds", "queries"], &rows);
    Ok(())
}

fn building(corner: Cell) -> Rect {
    Rect::new(corner, (SIDE, SIDE))
}

fn is_clear(tiles: &Tiles, site: Rect) -> bool {
    site.cells().all(|cell| tiles.get(cell) == Some(Terrain::OPEN))
}

/// Seeded sites on open ground that don't overlap.
pub(crate) fn building_sites(tiles: &Tiles) -> Result<Vec<Rect>> {
    let mut corners: Vec<Cell> = Rect::new((0, 0), (tiles.width(), tiles.height())).cells().collect();
    corners.shuffle(&mut Pcg64::seed_from_u64(1));
    let mut free = tiles.clone();
    let mut sites = Vec::new();
    for site in corners.into_iter().map(building) {
        if sites.len() < BUILDINGS && is_clear(&free, site) {
            site.cells().try_for_each(|cell| free.set(cell, Terrain::WALL))?;
            sites.push(site);
        }
    }
    ensure!(!sites.is_empty(), "the map has no room for a building");
    Ok(sites)
}

fn fill_each(map: &mut Map, sites: &[Rect], terrain: Terrain) -> Result<Vec<Duration>> {
    let mut times = Vec::with_capacity(sites.len());
    for &site in sites {
        let (filled, time) = timed(|| map.fill(site, terrain));
        filled?;
        let open = map.is_open(ClassId::DEFAULT, site.corner());
        ensure!(open == (terrain == Terrain::OPEN), "the edit at {} had no effect", site.corner());
        times.push(time);
    }
    Ok(times)
}

#[derive(Clone, Copy)]
enum Wall {
    Horizontal,
    Vertical,
}

impl Wall {
    fn name(self) -> &'static str {
        match self {
            Self::Horizontal => "horizontal",
            Self::Vertical => "vertical",
        }
    }

    /// Turns (along the wall, across it) into (x, y), or back.
    fn orient<T>(self, along: T, across: T) -> (T, T) {
        match self {
            Self::Horizontal => (along, across),
            Self::Vertical => (across, along),
        }
    }
}

/// The worst edit: a map walled across its middle but for a gap that one building closes.
struct Gap {
    wall: Wall,
    map: Map,
    site: Rect,
    /// A cell at each end of the gap.
    mouths: [(i32, i32); 2],
    /// The size of each mouth's region while the gap is closed.
    sides: [u32; 2],
    closing: Samples,
    reopening: Samples,
}

impl Gap {
    /// Puts the gap where the smaller of the two regions that it joins is largest.
    fn new(tiles: &Tiles, wall: Wall) -> Result<Self> {
        let (length, depth) = wall.orient(tiles.width(), tiles.height());
        let middle = depth as i32 / 2;
        let mut map = Map::from(tiles.clone());
        map.fill(Rect::new(wall.orient(0, middle), wall.orient(length, SIDE)), Terrain::WALL)?;
        let regions = map.regions(ClassId::DEFAULT)?;
        let region_size = |cell: (i32, i32)| {
            let holds = |first: Cell| map.reachable(ClassId::DEFAULT, first, cell).is_ok_and(|joined| joined);
            regions.iter().find(|region| holds(region.first_cell())).map_or(0, |region| region.cell_count())
        };
        let (site, mouths, sides) = (0..length as i32)
            .map(|along| {
                let mouths = [wall.orient(along, middle - 1), wall.orient(along, middle + SIDE as i32)];
                (Rect::new(wall.orient(along, middle), (SIDE, SIDE)), mouths, mouths.map(region_size))
            })
            .filter(|&(site, _, sides)| is_clear(tiles, site) && !sides.contains(&0))
            .max_by_key(|&(_, _, [first, second])| first.min(second))
            .with_context(|| format!("no building fits in a {} wall across the middle", wall.name()))?;
        map.fill(site, Terrain::OPEN)?;
        Ok(Self {
            wall,
            map,
            site,
            mouths,
            sides,
            closing: Samples::default(),
            reopening: Samples::default(),
        })
    }

    fn close_and_reopen(&mut self) -> Result<()> {
        let [near, far] = self.mouths;
        self.closing.keep_best(fill_each(&mut self.map, &[self.site], Terrain::WALL)?)?;
        ensure!(!self.map.reachable(ClassId::DEFAULT, near, far)?, "closing the gap split nothing");
        self.reopening.keep_best(fill_each(&mut self.map, &[self.site], Terrain::OPEN)?)?;
        ensure!(self.map.reachable(ClassId::DEFAULT, near, far)?, "reopening the gap joined nothing");
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gap_splits_the_larger_room() {
        let tiles: Tiles = "....#......\n".repeat(20).parse().unwrap();
        let mut gap = Gap::new(&tiles, Wall::Horizontal).unwrap();
        assert_eq!(gap.sides, [6 * 10, 6 * 6]);
        gap.close_and_reopen().unwrap();
    }
}
