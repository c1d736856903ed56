//! A saved world: loaded, ticked, given orders, and saved again.
#![cfg_attr(fuzzing, no_main)]

use giljabi::world::{UnitDef, World};
use giljabi::{Budget, Map, Terrain};
use giljabi_fuzz::{mend, spread};

giljabi_fuzz::target!(run);

fn run(bytes: &[u8]) {
    let mut bytes = bytes.to_vec();
    mend_maps(&mut bytes);
    mend(&mut bytes);
    let Ok(mut world) = World::from_bytes(&bytes) else { return };
    for cell in spread(world.map(), 3) {
        for work in [300, 20_000] {
            drop(world.tick(&mut Budget::work(work)));
        }
        for unit in world.units() {
            std::hint::black_box((unit.state(), unit.explain().map(|why| why.to_string())));
        }
        let first = world.units().next().map(|unit| unit.id());
        drop(first.map(|unit| world.send(unit, cell)));
        drop(world.spawn(&UnitDef::new(), (cell.x as f32 + 0.5, cell.y as f32 + 0.5)));
        world.map_mut().set(cell, Terrain::WALL).unwrap();
    }
    World::from_bytes(&world.to_bytes()).expect("what was saved loads");
}

/// A world holds whole map files, each behind its length: its own, and those of paused searches.
fn mend_maps(world: &mut [u8]) {
    let starts: Vec<_> = (8..world.len()).filter(|&at| world[at..].starts_with(&Map::MAGIC)).collect();
    for start in starts {
        let (length, rest) = world[start - 8..].split_first_chunk_mut().unwrap();
        mend(rest.get_mut(..u64::from_le_bytes(*length) as usize).unwrap_or_default());
    }
}
