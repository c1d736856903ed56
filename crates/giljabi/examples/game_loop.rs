//! A complete game loop: forty units cross a yard, and a wall is built when they are halfway.

use giljabi::world::{Event, UnitDef, World};
use giljabi::{Budget, Map, Rect, Terrain};

fn main() -> giljabi::Result<()> {
    let mut world = World::new(Map::new(48, 24)?, 1.0 / 30.0)?;
    for unit in world.spawn_crowd(&UnitDef::new().speed(4.0), (4, 12), 40)? {
        world.send(unit, (42, 12))?;
    }

    while world.units().any(|unit| unit.order().is_some()) {
        if world.ticks() == 90 {
            world.map_mut().fill(Rect::new((28, 2), (1, 22)), Terrain::WALL)?;
        }
        for event in world.tick(&mut Budget::work(50_000))? {
            if let Event::Stranded { unit, why, .. } = event {
                println!("{unit:?} gives up: {why}");
            }
        }
        // A game would draw each unit here.
        if world.ticks() % 60 == 0 {
            let front = world.units().map(|unit| unit.position()[0]).fold(0.0, f32::max);
            println!("after {} s the front is at x = {front:.1}", world.ticks() / 30);
        }
    }
    println!("all are there after {} ticks; checksum {:x}", world.ticks(), world.checksum());
    Ok(())
}
