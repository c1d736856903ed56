//! Colony: 200 pawns fetch items tile by tile on ten floors, while walls go up, rock is mined and fires break out. The
//! same game then runs with pawns who can walk through each other, to show how little the crowding costs.

use giljabi::traffic::{Agent, Event, Hindrance, Traffic, UnitId};
use giljabi::{Budget, ClassId, Edge, Goal, Link, Map, Overlay, Place, Rect, Result, Terrain, Tiles};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

const PAWNS: usize = 200;
const STEPS: u64 = 10_000;
/// A pawn is busy for this many steps when it picks an item up.
const PICKING: u64 = 3;
/// After this many steps, the fires are out and new ones start.
const BURNING: u64 = 250;

const FLOORS: u16 = 10;
/// Rooms lie this far apart, walls included. The last columns of each floor are rock.
const ROOM: i32 = 10;
const ROOMS: [i32; 2] = [5, 4];
const ROCK: i32 = 4;
const DOOR: Terrain = Terrain::new(2);
const RUBBLE: Terrain = Terrain::new(3);

struct Pawn {
    /// Which traffic it walks in, and its id there.
    traffic: usize,
    id: UnitId,
    /// Its own source of jobs, so that it gets the same ones in both games.
    jobs: Pcg32,
    is_carrying: bool,
    busy_until: Option<u64>,
    last_delivery: u64,
}

fn main() -> Result<()> {
    let (solid, ghosts) = (play(1)?, play(PAWNS)?);
    let share = 100.0 * f64::from(solid) / f64::from(ghosts);
    println!("{PAWNS} pawns delivered {solid} items in {STEPS} steps.");
    println!("That is {share:.1}% of the {ghosts} that pawns who walk through each other delivered.");
    assert!(share >= 80.0);
    Ok(())
}

/// Plays with the pawns shared among this many traffics, and returns the number of deliveries. Pawns of different
/// traffics never meet.
fn play(count: usize) -> Result<u32> {
    let mut rng = Pcg32::seed_from_u64(1);
    let mut map = colony(&mut rng)?;
    let stockpiles = Goal::any((0..FLOORS).flat_map(|floor| area([2, 1], floor, [3, 3], 5).places()));

    let (mut traffics, mut pawns) = (vec![Traffic::new(&map, 0.25)?; count], Vec::new());
    for number in 0..PAWNS {
        let (traffic, mut jobs) = (number % count, Pcg32::seed_from_u64(100 + number as u64));
        // The top row of a room is always open.
        let room = [number as i32 / 10 % ROOMS[0], number as i32 / 10 / ROOMS[0]];
        let start = Place::new(area(room, 0, [1, 1], 1).corner(), number as u16 % FLOORS);
        let id = traffics[traffic].add(&map, &Agent::new().speed(rng.random_range(3.0..4.0)), start)?;
        traffics[traffic].order(id, open_place(&map, &mut jobs))?;
        pawns.push(Pawn { traffic, id, jobs, is_carrying: false, busy_until: None, last_delivery: 0 });
    }

    let (mut delivered, mut fires, mut steps_in_fire) = (0, Overlay::new(), 0);
    for step in 0..STEPS {
        if step % 10 == 0 {
            build_and_mine(&mut map, &mut rng)?;
        }
        if step % BURNING == 0 {
            fires = light_fires(&mut rng);
            traffics.iter_mut().try_for_each(|traffic| traffic.set_overlay(0, &fires))?;
        }
        for (number, traffic) in traffics.iter_mut().enumerate() {
            for event in traffic.step(&map, &mut Budget::work(200_000))?.to_vec() {
                let (Event::Arrived { unit, .. } | Event::Stranded { unit, .. }) = event else { continue };
                let pawn = &mut pawns[unit.index() * count + number];
                match event {
                    Event::Arrived { .. } if !pawn.is_carrying => {
                        (pawn.is_carrying, pawn.busy_until) = (true, Some(step + PICKING));
                        traffic.set_busy(unit, true)?;
                        traffic.order(unit, stockpiles.clone())?;
                    }
                    Event::Arrived { .. } => {
                        (pawn.is_carrying, pawn.last_delivery, delivered) = (false, step, delivered + 1);
                        traffic.order(unit, open_place(&map, &mut pawn.jobs))?;
                    }
                    // A wall now stands on the item.
                    Event::Stranded { why: Hindrance::GoalBlocked, .. } => {
                        traffic.order(unit, open_place(&map, &mut pawn.jobs))?;
                    }
                    _ => panic!("a pawn is stuck in step {step}: {event:?}"),
                }
            }
            steps_in_fire += traffic.units().filter(|unit| fires.cost(unit.place()) > 0.into()).count();
        }
        for pawn in &mut pawns {
            if pawn.busy_until.take_if(|&mut until| until == step).is_some() {
                traffics[pawn.traffic].set_busy(pawn.id, false)?;
            }
        }
    }
    assert!(pawns.iter().all(|pawn| pawn.last_delivery > STEPS * 9 / 10), "a pawn has stopped delivering");
    // Fires cover about 3% of the floor. A pawn enters one only to fetch an item, or if there is no good way round.
    assert!(steps_in_fire < PAWNS * STEPS as usize / 200, "pawns spent {steps_in_fire} steps in fires");
    if count == 1 {
        draw(&map, &traffics[0], &fires);
    }
    Ok(delivered)
}

/// Prints the top half of floor 5.
fn draw(map: &Map, traffic: &Traffic, fires: &Overlay) {
    let letter = |place: Place| match map.terrain(place) {
        _ if traffic.unit_at(place).is_some() => '@',
        Some(Terrain::WALL) => '#',
        _ if map.links().any(|link| link.places()[0] == place) => '=',
        _ if fires.cost(place) > 0.into() => '^',
        Some(DOOR) => '+',
        Some(RUBBLE) => ':',
        _ => '.',
    };
    for y in 0..=2 * ROOM {
        println!(
            "{}",
            Rect::new((0, y), (map.width(), 1)).on_floor(5).places().map(letter).collect::<String>()
        );
    }
}

/// A square in a room.
fn area([x, y]: [i32; 2], floor: u16, [right, down]: [i32; 2], side: u32) -> Rect {
    Rect::new((x * ROOM + right, y * ROOM + down), (side, side)).on_floor(floor)
}

/// Rooms with a door of one cell in each wall. Some have stairs, some a fenced pen, and the rest have rubble.
fn colony(rng: &mut Pcg32) -> Result<Map> {
    let [width, height] = ROOMS.map(|rooms| (rooms * ROOM + 1) as u32);
    let rock = Tiles::filled(width + ROCK as u32, height, Terrain::WALL)?;
    let mut map = (1..FLOORS).fold(Map::builder(rock.clone()), |map, _| map.floor(rock.clone())).build()?;
    let rooms = Rect::new((0, 0), ROOMS.map(|rooms| rooms as u32));
    for Place { floor, cell } in (0..FLOORS).flat_map(|floor| rooms.on_floor(floor).places()) {
        let room = cell.into();
        map.fill(area(room, floor, [1, 1], ROOM as u32 - 1), Terrain::OPEN)?;
        map.fill(area(room, floor, [ROOM, rng.random_range(1..ROOM)], 1), DOOR)?;
        if cell.y + 1 < ROOMS[1] {
            map.fill(area(room, floor, [rng.random_range(1..ROOM), ROOM], 1), DOOR)?;
        }
        match (cell.x + 2 * cell.y) % 3 {
            0 if floor + 1 < FLOORS => {
                let stairs = area(room, floor, [3 + 4 * i32::from(floor % 2), 5], 1).corner();
                map.add_links(
                    Link::new(Place::new(stairs, floor), Place::new(stairs, floor + 1), 1).both_ways(),
                )?;
            }
            2 => map.add_edges(fence(area(room, floor, [3, 3], 4)))?,
            _ => map.fill(area(room, floor, [rng.random_range(1..7), rng.random_range(2..7)], 3), RUBBLE)?,
        }
    }
    Ok(map)
}

/// A fence round a pen, with one gate.
fn fence(pen: Rect) -> impl Iterator<Item = Edge> {
    let sides = pen.places().flat_map(|inside| {
        let (x, y) = inside.cell.into();
        [(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)].map(|cell| (inside, Place::new(cell, inside.floor)))
    });
    let border = sides.filter(move |(_, other)| !pen.contains(other.cell));
    border.skip(1).flat_map(|(inside, outside)| Edge::new(inside, outside).closed().both_ways())
}

/// Mines a cell of rock, and sometimes builds a wall, wherever the pawns stand. Neither may cut a floor in two.
fn build_and_mine(map: &mut Map, rng: &mut Pcg32) -> Result<()> {
    let rock = (ROOMS[0] * ROOM + rng.random_range(0..=ROCK), rng.random_range(0..map.height() as i32));
    let rock = Place::new(rock, rng.random_range(0..FLOORS));
    let wall = rng.random_bool(0.25).then(|| open_place(map, rng));
    for (place, terrain) in [(rock, RUBBLE)].into_iter().chain(wall.map(|place| (place, Terrain::WALL))) {
        let old = map.terrain(place).unwrap_or(Terrain::WALL);
        map.set(place, terrain)?;
        if map.regions(ClassId::DEFAULT)?.len() > FLOORS.into() {
            map.set(place, old)?;
        }
    }
    Ok(())
}

/// Sets fire to the middle of 30 rooms.
fn light_fires(rng: &mut Pcg32) -> Overlay {
    let mut fires = Overlay::new();
    for _ in 0..30 {
        let room = ROOMS.map(|rooms| rng.random_range(0..rooms));
        area(room, rng.random_range(0..FLOORS), [4, 4], 4)
            .places()
            .for_each(|place| fires.add_cost(place, 30));
    }
    fires
}

fn open_place(map: &Map, rng: &mut Pcg32) -> Place {
    loop {
        let cell = [map.width(), map.height()].map(|size| rng.random_range(0..size as i32));
        let place = Place::new(cell, rng.random_range(0..FLOORS));
        if map.is_open(ClassId::DEFAULT, place) {
            return place;
        }
    }
}
