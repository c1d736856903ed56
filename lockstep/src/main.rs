//! Hashes paths, fields, bakes and a skirmish, and panics unless the hash is the pinned one. `.ci/lockstep` runs it on each
//! platform. A change that rightly alters a route or a work count pins the new hash.

use crc32fast::Hasher;
use giljabi::crowd::{self, Crowd, Formation, Order};
use giljabi::sense::{Cone, Fog, Sight};
use giljabi::traffic::{Agent, Traffic};
use giljabi::{
    Algorithm, Budget, Cell, Class, ClassId, Edge, FieldQuery, Finder, Goal, Layout, Map, Overlay, Place,
    Query, Rect, Result, Stagger, Terrain,
};
use giljabi_formats::generate::{Skirmish, Style};

const PINNED: u32 = 2_766_756_995;
const SIDE: i32 = 64;

/// Half of what Windows and WebAssembly give a program. This one is built with no optimisation, which needs the most.
const STACK_BYTES: usize = 512 << 10;

fn main() -> Result<()> {
    if cfg!(target_family = "wasm") {
        return check_hash();
    }
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(check_hash);
    thread.expect("a thread can start").join().expect("the hash is the pinned one")
}

fn check_hash() -> Result<()> {
    let mut hash = Hasher::new();
    for style in [Style::Caves, Style::Rooms, Style::Islands] {
        for layout in [Layout::Square, Layout::Hex(Stagger::OddRows)] {
            let tiles = style.generate(SIDE as u32, SIDE as u32, 1)?.into_tiles();
            let mut map = Map::builder(tiles).layout(layout).build()?;
            let wader = map.add_class(Class::new().cost(Terrain::new(4), 1))?;
            map.fill(Rect::new((30, 30), (20, 20)), Terrain::new(4))?;
            for class in [ClassId::DEFAULT, wader] {
                hash_paths(&mut hash, &map, class)?;
                map.bake(class)?;
                hash_paths(&mut hash, &map, class)?;
            }
            map.fill(Rect::new((10, 40), (30, 2)), Terrain::OPEN)?;
            let mut budget = Budget::unlimited();
            hash.update(format!("{:?} {}", map.refresh(&mut budget), budget.spent()).as_bytes());
            let field = map.field(ClassId::DEFAULT, [(35, 35)])?;
            let ways: Vec<_> = field.cells().map(|(cell, cost)| (cost, field.next_from(cell))).collect();
            hash.update(format!("{ways:?}").as_bytes());
            hash.update(without_checksum(&map.to_bytes()));
        }
    }
    hash_rules(&mut hash)?;
    hash_skirmish(&mut hash)?;
    hash_crowd(&mut hash)?;
    hash_traffic(&mut hash)?;
    assert_eq!(hash.finalize(), PINNED);
    Ok(())
}

fn hash_paths(hash: &mut Hasher, map: &Map, class: ClassId) -> Result<()> {
    let open: Vec<Cell> = map.bounds().cells().filter(|&cell| map.is_open(class, cell)).collect();
    let mut finder = Finder::new();
    let algorithms =
        [Algorithm::Auto, Algorithm::AStar, Algorithm::Blocks, Algorithm::Bidirectional, Algorithm::Turns];
    for (number, algorithm) in (1..=20).zip(algorithms.into_iter().cycle()) {
        let (start, goal) =
            (open[number * 7919 % open.len()], (number as i32 * 37 % SIDE, number as i32 * 61 % SIDE));
        let outcome =
            finder.find(map, &Query::new(start, goal).class(class).algorithm(algorithm).or_nearest())?;
        hash.update(format!("{outcome:?} {}", finder.work()).as_bytes());
    }
    Ok(())
}

/// Two floors with fences and rivers, under an overlay.
fn hash_rules(hash: &mut Hasher) -> Result<()> {
    let floor = |seed| Style::Terrain.generate(SIDE as u32, SIDE as u32, seed).map(|file| file.into_tiles());
    let (mut map, mut overlay) = (Map::builder(floor(1)?).floor(floor(2)?).build()?, Overlay::new());
    for number in 0..400 {
        let (cell, floor) = ((number * 37 % (SIDE - 1), number * 11 % SIDE), (number % 2) as u16);
        let edge = Edge::new(Place::new(cell, floor), Place::new((cell.0 + 1, cell.1), floor));
        map.add_edges([
            [edge.closed().opaque(), edge.extra_cost(3), edge.fixed_cost(1)][number as usize % 3]
        ])?;
        map.add_links((number < 20).then(|| giljabi::Link::new(cell, Place::new(cell, 1), 1)))?;
        overlay.add_cost(Place::new((cell.1, cell.0), floor), number as u32 % 7);
    }
    let (mut finder, mut sight) = (Finder::new(), Sight::new().close_gaps());
    for number in 1..12 {
        let (start, target) =
            ((number * 5, number * 29 % SIDE), Place::new((number * 41 % SIDE, number * 3), 1));
        let query = Query::new(start, Goal::in_sight(2..=5, target, &sight)).overlay(&overlay);
        let outcome = finder.find(&map, &if number % 4 == 0 { query.per_turn(20) } else { query })?;
        let view = sight.view(&map, target, Cone::new(9, (number - 6, 2), 100.0))?;
        hash.update(format!("{outcome:?} {} {view:?}", finder.work()).as_bytes());
    }
    let field =
        map.field_with(&FieldQuery::new(Rect::new((30, 30), (9, 9)).cells()).overlay(&overlay).flee(1.2))?;
    hash.update(format!("{:?}", field.places().collect::<Vec<_>>()).as_bytes());
    Ok(())
}

fn hash_skirmish(hash: &mut Hasher) -> Result<()> {
    let mut world = Skirmish::new(150, 1).into_world()?;
    world.set_fog(1, Fog::new(world.map()))?;
    for tick in 0..400 {
        if tick == 100 {
            world.map_mut().fill(Rect::new((17, 4), (2, 16)), Terrain::WALL)?;
        }
        world.tick(&mut Skirmish::budget(&world))?;
        hash.update(&world.checksum().to_le_bytes());
    }
    hash.update(without_checksum(&world.to_bytes()));
    Ok(())
}

fn hash_traffic(hash: &mut Hasher) -> Result<()> {
    let mut map = Map::from(Style::Rooms.generate(SIDE as u32, SIDE as u32, 1)?.into_tiles());
    let open: Vec<Cell> = map.bounds().cells().filter(|&cell| map.is_open(ClassId::DEFAULT, cell)).collect();
    let mut traffic = Traffic::new(&map, 0.1)?;
    for number in 0..100 {
        let agent = Agent::new().speed(2.0 + number as f32 / 17.0).side(u8::from(number % 10 == 0));
        let unit = traffic.add(&map, &agent, open[number * open.len() / 100])?;
        traffic.order(unit, open[number * 7919 % open.len()])?;
    }
    for tick in 0..600 {
        if tick == 100 {
            map.fill(Rect::new((20, 20), (20, 20)), Terrain::new(3))?;
        }
        traffic.step(&map, &mut Budget::work(2000))?;
        hash.update(&traffic.checksum().to_le_bytes());
    }
    hash.update(without_checksum(&traffic.to_bytes()));
    Ok(())
}

fn hash_crowd(hash: &mut Hasher) -> Result<()> {
    let mut map = Map::builder(Map::new(24, 24)?.tiles()).layout(Layout::Hex(Stagger::OddRows)).build()?;
    map.fill(Rect::new((12, 0), (1, 18)), Terrain::WALL)?;
    let mut crowd = Crowd::new(&map, 1.0 / 30.0)?;
    for (from, to) in [((5, 12), (19.0, 9.0)), ((19, 12), (5.0, 9.0))] {
        let units = crowd.add_group(&map, &crowd::Agent::new(), from, 15)?;
        crowd.order_group(&units, &Order::to(to), Formation::Ranks(5))?;
    }
    for _ in 0..300 {
        crowd.step(&mut map, &mut Budget::work(2000))?;
    }
    hash.update(without_checksum(&crowd.to_bytes()));
    Ok(())
}

/// A CRC over bytes that end in their own CRC is the same whatever they are.
fn without_checksum(file: &[u8]) -> &[u8] {
    &file[..file.len() - 4]
}
