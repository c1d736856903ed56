//! Worlds that the first release saved open whole, and play on.
//!
//! Beside each `.world` file is a `.txt` file with what that release showed of the world. A later release may move the
//! units differently, so the tests of play check what happens, and not the tick or the exact place.

use std::fs;
use std::path::{Path, PathBuf};

use giljabi::Budget;
use giljabi::sense::Visibility;
use giljabi::world::{Event, Hindrance, UnitDef, UnitId, Weapon, World};

use crate::world_report::report;

/// Several times as many ticks as the slowest unit needs to cross one of these maps.
const MOST_TICKS: usize = 1500;

/// How far from the middle of its goal a unit of a crowd of eight may stop, in cells.
const CROWD_RADIUS: f32 = 2.5;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version_1")
}

fn open(name: &str) -> World {
    World::from_bytes(&fs::read(folder().join(name)).unwrap())
        .unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn unit(world: &World, index: usize) -> UnitId {
    world.units().map(|unit| unit.id()).find(|id| id.index() == index).unwrap()
}

fn play(world: &mut World, ticks: usize) -> Vec<Event> {
    (0..ticks).flat_map(|_| world.tick(&mut Budget::work(50_000)).unwrap().to_vec()).collect()
}

/// Plays until the orders of `count` units have ended. Each unit must arrive at its goal, and never stand in a wall.
#[track_caller]
fn assert_all_arrive(world: &mut World, count: usize) {
    let mut orders: Vec<_> = world.units().filter_map(|unit| Some((unit.id(), unit.order()?))).collect();
    assert_eq!(orders.len(), count);
    for _ in 0..MOST_TICKS {
        for event in play(world, 1) {
            let Event::Arrived { unit, .. } = event else { panic!("unexpected {event:?}") };
            let (_, goal) = orders.remove(orders.iter().position(|order| order.0 == unit).unwrap());
            let [x, y] = world.unit(unit).unwrap().position();
            let distance = (x - goal.x as f32 - 0.5).hypot(y - goal.y as f32 - 0.5);
            assert!(distance < CROWD_RADIUS, "{unit:?} stopped {distance} cells from {goal}");
        }
        for body in world.units().map(|unit| unit.body()) {
            assert!(world.map().is_open(body.class(), body.cell(world.map())), "{body:?} is in a wall");
        }
        if orders.is_empty() {
            return;
        }
    }
    panic!("these units never arrived: {orders:?}");
}

#[test]
fn each_world_shows_what_it_showed_in_the_release_and_survives_a_new_save() {
    let files = folder().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let worlds: Vec<_> = files.filter(|file| file.extension().is_some_and(|end| end == "world")).collect();
    assert_eq!(worlds.len(), 10);
    for file in worlds {
        let expected = fs::read_to_string(file.with_extension("txt")).unwrap();
        let opened = open(file.to_str().unwrap());
        let saved_again = World::from_bytes(&opened.to_bytes()).unwrap();
        for lines in [report(&opened), report(&saved_again)] {
            for (number, (line, expected)) in (1..).zip(lines.iter().zip(expected.lines())) {
                assert_eq!(line, expected, "line {number} of the report of {}", file.display());
            }
            assert_eq!(lines.len(), expected.lines().count(), "{}", file.display());
        }
    }
}

/// Side 0 has a scout that has seen no wall yet, and forgets after 150 ticks. Side 2 has no units, and never forgets.
#[test]
fn each_side_keeps_its_fog() {
    let mut world = open("fog.world");
    let visibility = |world: &World, side, cell: (i32, i32)| world.fog(side).unwrap().visibility(cell);
    assert_eq!(world.units().next().unwrap().def(), UnitDef::new().sight(3.0));
    play(&mut world, 60);
    assert_eq!(visibility(&world, 0, (0, 0)), Visibility::Remembered);
    assert_all_arrive(&mut world, 1);
    assert_eq!(
        [(0, 0), (20, 9)].map(|cell| visibility(&world, 0, cell)),
        [Visibility::Unseen, Visibility::InView]
    );

    // This wall was built after side 2 had looked.
    assert_eq!(visibility(&world, 2, (22, 3)), Visibility::Remembered);
    assert_ne!(world.fog(2).unwrap().map().terrain((22, 3)), world.map().terrain((22, 3)));
}

/// One crowd follows a finished field. The field of the other crowd is partly built.
#[test]
fn a_half_built_field_leads_its_crowd() {
    assert_all_arrive(&mut open("half_built_field.world"), 16);
}

/// Edits interrupted the field twice, so it was being built on a copy of the map. Then the gap in a wall moved.
#[test]
fn a_half_built_field_of_an_older_map_does_not_lead_into_a_new_wall() {
    assert_all_arrive(&mut open("field_of_an_older_map.world"), 8);
}

/// A new wall cut a path that was found on a copy of the map. The search for a way round the wall had just begun.
#[test]
fn a_half_repaired_path_is_finished() {
    assert_all_arrive(&mut open("half_repaired_path.world"), 1);
}

/// One search had begun and four waited. Of those four, one is for a removed unit and one for an order that was
/// replaced. Three more orders had not been looked at, and the goal of unit 5 is walled in.
#[test]
fn waiting_requests_are_answered() {
    let mut world = open("waiting_requests.world");
    assert!(
        world.unit(UnitId::from(2)).is_err(),
        "a new unit has the index of the removed one, but not its id"
    );

    let walled_in = unit(&world, 5);
    let events = play(&mut world, 10);
    assert!(
        matches!(events[..], [Event::Stranded { unit, why: Hindrance::Unreachable, .. }] if unit == walled_in),
        "{events:?}"
    );
    assert_all_arrive(&mut world, 5);
}

/// Archers 0 and 1 shot in tick 1, at units 2 and 3. A tick is 0.05 s, so a flight takes 20 ticks and a reload 100.
#[test]
fn missiles_land_and_archers_finish_reloading() {
    let mut world = open("missiles.world");
    let [archer, other_archer, healthy, wounded] = [0, 1, 2, 3].map(|index| unit(&world, index));
    let def = world.unit(archer).unwrap().def();
    assert_eq!(def, def.sight(12.0).weapon(Weapon::new(30.0, 11.0, 5.0).missile(4.0)));
    let hits = |events: Vec<Event>| -> Vec<_> {
        let hit = |event| match event {
            Event::Hit { unit, target, damage, .. } => Some((unit, target, damage)),
            _ => None,
        };
        events.into_iter().filter_map(hit).collect()
    };

    assert_eq!(hits(play(&mut world, 7)), []);
    assert_eq!(hits(play(&mut world, 6)), [(archer, healthy, 30.0), (other_archer, wounded, 30.0)]);
    assert_eq!(world.unit(healthy).unwrap().health(), 70.0);
    assert!(world.missiles().is_empty() && world.unit(wounded).is_err());

    let shoots = |events: Vec<Event>| {
        events.iter().any(|event| matches!(event, Event::Shot { unit, .. } if *unit == archer))
    };
    assert!(!shoots(play(&mut world, 70)));
    assert!(shoots(play(&mut world, 15)));
}

/// Terrain 3 is opaque in this world, and hides an enemy from archer 4.
#[test]
fn the_rules_and_the_opaque_terrain_still_apply() {
    let mut world = open("missiles.world");
    let archer = unit(&world, 4);
    play(&mut world, 20);
    assert_eq!(world.unit(archer).unwrap().state(), Some("watch"));

    world.set_flags(archer, 1 << 3).unwrap();
    let events = play(&mut world, 20);
    assert!(
        events
            .iter()
            .any(|event| matches!(event, Event::Signalled { unit, signal: 7, .. } if *unit == archer))
    );
    assert_eq!(world.unit(archer).unwrap().state(), Some("done"));
}

/// The hunter follows a field toward an enemy that two walls hide.
#[test]
fn a_hunter_finds_its_enemy() {
    let mut world = open("hunt.world");
    let enemy = unit(&world, 1);
    let events = play(&mut world, MOST_TICKS);
    assert!(events.iter().any(|event| matches!(event, Event::Died { unit, .. } if *unit == enemy)));
}

/// A link is the only way past a wall. Three units of a crowd have crossed, and a ninth unit has a path of its own.
#[test]
fn units_go_on_through_a_link() {
    assert_all_arrive(&mut open("links.world"), 9);
}

/// The same, but the only way past the wall is over the edge of the map.
#[test]
fn units_go_on_over_a_wrapped_edge() {
    assert_all_arrive(&mut open("wrap.world"), 9);
}

/// Eight units march in ranks of four through a waypoint, and up a staircase. A flyer patrols, and an enemy holds.
#[test]
fn a_world_of_version_2_keeps_its_floors_orders_and_formations() {
    let mut world = open("../version_2/stairs.world");
    let facts = |unit: giljabi::crowd::Unit<'_>| (unit.floor(), unit.side(), unit.order().is_some());
    let before: Vec<_> = world.crowd().units().map(facts).collect();
    assert_eq!(before, [&[(0, 0, true); 9][..], &[(1, 1, true)]].concat());
    assert!(world.fog(0).is_some() && world.map().places("camp").len() == 1);

    let events = play(&mut world, MOST_TICKS);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Arrived { .. })).count(), 8, "{events:?}");
    let is_at_goal = |unit: &giljabi::crowd::Unit<'_>| {
        let [x, y] = unit.position();
        unit.floor() == 1 && (x - 5.0).hypot(y - 6.0) < CROWD_RADIUS
    };
    assert_eq!(world.crowd().units().filter(is_at_goal).count(), 8);
}

#[test]
fn a_version_that_has_no_reader_is_refused() {
    let refusal = |version: u32| {
        let mut bytes = fs::read(folder().join("wrap.world")).unwrap();
        bytes[12..16].copy_from_slice(&version.to_le_bytes());
        World::from_bytes(&crate::files::sealed(bytes)).unwrap_err()
    };
    assert!(matches!(refusal(1000), giljabi::Error::NewerFile { version: 1000, .. }));
    assert!(matches!(refusal(0), giljabi::Error::Damaged { .. }));
}
