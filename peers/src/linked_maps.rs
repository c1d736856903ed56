//! Seeded maps with many links. Every link goes both ways, and no cell has two.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use giljabi::{Cell, Link, Map, Terrain, Tiles};
use giljabi_formats::generate::Style;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use crate::workload::largest_region;

pub(crate) const LINK_COST: u32 = 1;
const FLOORS: u32 = 5;
const FLOOR_SIDE: u32 = 128;
/// The columns from one floor to the next, with the wall between them.
pub(crate) const FLOOR_STRIDE: i32 = FLOOR_SIDE as i32 + 1;
const TELEPORTER_MAP_SIDE: u32 = 256;

pub(crate) struct LinkedMap {
    pub(crate) tiles: Tiles,
    pub(crate) links: Vec<Link>,
    /// With the links, there is a path between any two of these.
    pub(crate) cells: Vec<Cell>,
}

impl LinkedMap {
    /// Floors laid side by side. A staircase joins the same place on two neighbouring floors.
    pub(crate) fn stairs(style: Style, links: usize) -> Result<Self> {
        let gaps = FLOORS as usize - 1;
        ensure!(links >= 2 * gaps, "{FLOORS} floors need at least {} links", 2 * gaps);
        let mut map = Map::from(Tiles::filled(FLOORS * FLOOR_STRIDE as u32 - 1, FLOOR_SIDE, Terrain::WALL)?);
        let mut cells = Vec::new();
        for floor in 0..FLOORS {
            let tiles = style.generate(FLOOR_SIDE, FLOOR_SIDE, floor.into())?.into_tiles();
            let left = floor as i32 * FLOOR_STRIDE;
            map.stamp((left, 0), &tiles)?;
            cells.extend(largest_region(&tiles.into())?.iter().map(|cell| Cell::new(left + cell.x, cell.y)));
        }
        let mut free: BTreeSet<Cell> = cells.iter().copied().collect();
        let mut candidates = shuffled(&cells).into_iter();
        let mut stairs = Vec::new();
        for floor in (0..gaps as i32).cycle().take(links / 2) {
            let above = |cell: Cell| Cell::new(cell.x + FLOOR_STRIDE, cell.y);
            let fits = |&cell: &Cell| {
                cell.x / FLOOR_STRIDE == floor && free.contains(&cell) && free.contains(&above(cell))
            };
            let foot =
                candidates.find(fits).with_context(|| format!("there is no room for {links} links"))?;
            free.remove(&foot);
            free.remove(&above(foot));
            stairs.extend(Link::new(foot, above(foot), LINK_COST).both_ways());
        }
        Ok(Self { tiles: map.tiles(), links: stairs, cells })
    }

    /// One floor, with links between random cells.
    pub(crate) fn teleporters(style: Style, links: usize) -> Result<Self> {
        let tiles = style.generate(TELEPORTER_MAP_SIDE, TELEPORTER_MAP_SIDE, 1)?.into_tiles();
        let cells = largest_region(&tiles.clone().into())?;
        ensure!((2..=cells.len()).contains(&links), "the map takes from 2 to {} links", cells.len());
        let ends = shuffled(&cells);
        let pairs = ends[..links].chunks_exact(2);
        let links = pairs.flat_map(|pair| Link::new(pair[0], pair[1], LINK_COST).both_ways()).collect();
        Ok(Self { tiles, links, cells })
    }

    pub(crate) fn to_map(&self) -> Result<Map> {
        let mut map = Map::from(self.tiles.clone());
        map.add_links(self.links.iter().copied())?;
        Ok(map)
    }
}

pub(crate) fn shuffled(cells: &[Cell]) -> Vec<Cell> {
    let mut cells = cells.to_vec();
    cells.shuffle(&mut Pcg64::seed_from_u64(2));
    cells
}
