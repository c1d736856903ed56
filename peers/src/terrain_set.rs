//! The terrain set: six maps with uneven costs, where terrain n costs n.

use std::path::Path;

use anyhow::{Result, bail};
use giljabi::{Rect, Terrain, Tiles};
use giljabi_formats::generate::Style;
use giljabi_formats::{MapFile, read_map};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

pub(crate) const NAMES: [&str; 6] =
    ["country256", "country512", "random256", "sea-patches", "rooms-patches", "city-swamps"];

/// Makes one map of the set. The last three start from Moving AI maps under `data`.
pub(crate) fn tiles(name: &str, data: &Path) -> Result<Tiles> {
    let read = |file: &str| read_map(data.join("movingai").join(file)).map(MapFile::into_tiles);
    match name {
        "country256" => Ok(Style::Terrain.generate(256, 256, 1)?.into_tiles()),
        "country512" => Ok(Style::Terrain.generate(512, 512, 2)?.into_tiles()),
        "random256" => random_costs(256),
        "sea-patches" => with_patches(&read("sc1/TheFrozenSea.map")?),
        "rooms-patches" => with_patches(&read("rooms/16room_000.map")?),
        "city-swamps" => with_swamps(&read("cities/Paris_1_512.map")?),
        _ => bail!("{name} is not in the terrain set"),
    }
}

/// One cell in ten is a wall, and the others cost 1 to 9.
fn random_costs(side: u32) -> Result<Tiles> {
    let mut random = Pcg64::seed_from_u64(1);
    let cells = (0..side * side).map(|_| Terrain::new(random.random_range(0..=9)));
    Ok(Tiles::new(side, side, cells.collect())?)
}

/// Paints a few seeded squares of cost 5, and leaves the rest of the ground even.
fn with_swamps(tiles: &Tiles) -> Result<Tiles> {
    const SWAMPS: usize = 8;
    const SIDE: u32 = 24;
    let mut random = Pcg64::seed_from_u64(1);
    let mut swampy = tiles.clone();
    for _ in 0..SWAMPS {
        let corner =
            (random.random_range(0..tiles.width() as i32), random.random_range(0..tiles.height() as i32));
        let swamp = Rect::new(corner, (SIDE, SIDE));
        for cell in swamp.cells().filter(|&cell| tiles.get(cell) == Some(Terrain::OPEN)) {
            swampy.set(cell, Terrain::new(5))?;
        }
    }
    Ok(swampy)
}

/// Paints seeded rectangles of cost 1 to 8, with sides of 4 to 32, over about half of the open ground.
pub(crate) fn with_patches(tiles: &Tiles) -> Result<Tiles> {
    const CELLS_A_PATCH: usize = 400;
    let mut random = Pcg64::seed_from_u64(1);
    let mut patched = tiles.clone();
    for _ in 0..tiles.as_slice().len() / CELLS_A_PATCH {
        let corner =
            (random.random_range(0..tiles.width() as i32), random.random_range(0..tiles.height() as i32));
        let patch = Rect::new(corner, (random.random_range(4..=32), random.random_range(4..=32)));
        let terrain = Terrain::new(random.random_range(1..=8));
        for cell in patch.cells().filter(|&cell| tiles.get(cell) == Some(Terrain::OPEN)) {
            patched.set(cell, terrain)?;
        }
    }
    Ok(patched)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patches_keep_the_walls_and_use_every_cost() {
        let tiles: Tiles = ("...#".repeat(64) + "\n").repeat(256).parse().unwrap();
        let mut counts = [0; 9];
        for (before, after) in tiles.as_slice().iter().zip(with_patches(&tiles).unwrap().as_slice()) {
            assert_eq!(*before == Terrain::WALL, *after == Terrain::WALL);
            counts[usize::from(after.id())] += 1;
        }
        assert!(!counts.contains(&0), "{counts:?}");
        let dear = f64::from(counts[2..].iter().sum::<u32>()) / f64::from(192 * 256);
        assert!((0.4..0.6).contains(&dear), "{dear}");
    }
}
