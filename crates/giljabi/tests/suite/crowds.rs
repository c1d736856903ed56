//! Units on the move, checked at every tick against the map's walls.

use std::sync::Arc;

use giljabi::sense::Fog;
use giljabi::world::{Body, Event, Hindrance, Motion, Progress, UnitDef, UnitId, World};
use giljabi::{Budget, Class, ClassId, Link, Map, Moves, Rect, Terrain, Wrap};
use rand::Rng;

use crate::oracle::Xy;
use crate::scenes::{for_scenes, text_map};

pub const STEP: f32 = 1.0 / 30.0;

pub fn walled(size: (u32, u32), walls: &[(Xy, (u32, u32))]) -> Map {
    let mut map = Map::new(size.0, size.1).unwrap();
    walls.iter().for_each(|&(corner, size)| map.fill(Rect::new(corner, size), Terrain::WALL).unwrap());
    map
}

fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// No part of the disc may be over a wall or off the map.
#[track_caller]
fn assert_clear_of_walls(map: &Map, body: &Body) {
    let ([x, y], radius) = (body.position(), body.radius());
    for cell in Rect::new(((x - radius).floor() as i32, (y - radius).floor() as i32), (10, 10)).cells() {
        let nearest =
            [x.clamp(cell.x as f32, cell.x as f32 + 1.0), y.clamp(cell.y as f32, cell.y as f32 + 1.0)];
        let is_wall = map.terrain(cell).is_none_or(|terrain| terrain == Terrain::WALL);
        assert!(!is_wall || distance(nearest, [x, y]) >= radius - 0.01, "{body:?} is in the wall {cell}");
    }
}

/// Ticks until no unit has an order and all are at rest. Returns the events, and the tick of the last.
#[track_caller]
pub fn run(world: &mut World, most_ticks: u64) -> (Vec<Event>, u64) {
    let (mut events, start, mut last) = (Vec::new(), world.ticks(), 0);
    while world.units().any(|unit| unit.order().is_some() || !unit.body().is_resting()) {
        let before = events.len();
        events.extend(world.tick(&mut Budget::work(50_000)).unwrap());
        last = if events.len() > before { world.ticks() - start } else { last };
        for unit in world.units().filter(|unit| !unit.body().is_resting()) {
            assert_clear_of_walls(world.map(), unit.body());
        }
        let busy = || world.units().filter(|unit| !unit.body().is_resting()).take(5).collect::<Vec<_>>();
        assert!(world.ticks() < start + most_ticks, "still going: {:#?}", busy());
    }
    (events, last)
}

#[track_caller]
fn run_to_arrival(world: &mut World, most_ticks: u64) -> u64 {
    let sent = world.units().filter(|unit| unit.order().is_some()).count();
    let (events, ticks) = run(world, most_ticks);
    assert_eq!(
        events.iter().filter(|event| !matches!(event, Event::Arrived { .. })).collect::<Vec<_>>(),
        [&events[0]; 0]
    );
    assert_eq!(events.len(), sent);
    ticks
}

fn send_crowd(
    world: &mut World,
    def: UnitDef,
    from: (i32, i32),
    to: (i32, i32),
    count: usize,
) -> Vec<UnitId> {
    let units = world.spawn_crowd(&def, from, count).unwrap();
    units.iter().for_each(|&unit| world.send(unit, to).unwrap());
    units
}

/// All are within `radius` of the goal's middle, and no two overlap by more than a fifth.
#[track_caller]
fn assert_gathered(world: &World, units: &[UnitId], goal: (i32, i32), radius: f32) {
    let bodies: Vec<&Body> = units.iter().map(|&unit| world.unit(unit).unwrap().body()).collect();
    for (index, body) in bodies.iter().enumerate() {
        assert!(distance(body.position(), [goal.0 as f32 + 0.5, goal.1 as f32 + 0.5]) <= radius, "{body:?}");
        assert_eq!(body.velocity(), [0.0; 2]);
        for other in &bodies[..index] {
            let apart = distance(body.position(), other.position());
            assert!(
                apart >= 0.8 * (body.radius() + other.radius()),
                "{apart} between {body:?} and {other:?}"
            );
        }
    }
}

#[test]
fn five_hundred_pass_a_door_two_cells_wide() {
    // On the larger map the crowd is too small for a field, and each unit has a path.
    for (size, goal) in [((60, 40), (48, 20)), ((60, 40), (35, 20)), ((1500, 1500), (48, 12))] {
        let map = walled(size, &[((30, 0), (1, 19)), ((30, 21), (1, size.1 - 21))]);
        let mut world = World::new(map, STEP).unwrap();
        let units = send_crowd(&mut world, UnitDef::new(), (14, 20), goal, 500);
        run_to_arrival(&mut world, 4500);
        // A crowd whose goal is near the door reaches back to it, and a few rest in the doorway.
        let (radius, in_doorway) = if goal.0 < 40 { (14.0, 15) } else { (12.0, 0) };
        assert_gathered(&world, &units, goal, radius);
        let behind = world.units().filter(|unit| unit.position()[0] < 31.0).count();
        assert!(behind <= in_doorway, "{behind} on their way to {goal:?}");
    }
}

#[test]
fn two_crowds_of_a_hundred_cross_in_a_corridor_four_wide() {
    for (size, radius) in [((70, 24), 0.3), ((70, 24), 0.45), ((900, 900), 0.3)] {
        let map = walled(size, &[((20, 0), (30, 10)), ((20, 14), (30, size.1 - 14))]);
        let mut world = World::new(map, STEP).unwrap();
        let east = send_crowd(&mut world, UnitDef::new().radius(radius), (9, 12), (60, 12), 100);
        let west = send_crowd(&mut world, UnitDef::new().radius(radius), (60, 12), (9, 12), 100);
        run_to_arrival(&mut world, 3000);
        assert_gathered(&world, &east, (60, 12), 19.0 * radius);
        assert_gathered(&world, &west, (9, 12), 19.0 * radius);
    }
}

#[test]
fn crowds_cross_in_a_bare_corridor_and_fill_its_ends() {
    let mut world = World::new(Map::new(80, 4).unwrap(), STEP).unwrap();
    let east = send_crowd(&mut world, UnitDef::new(), (2, 2), (77, 2), 100);
    let west = send_crowd(&mut world, UnitDef::new(), (77, 2), (2, 2), 100);
    run_to_arrival(&mut world, 3000);
    assert_gathered(&world, &east, (77, 2), 14.0);
    assert_gathered(&world, &west, (2, 2), 14.0);
}

#[test]
fn a_friend_in_a_doorway_is_no_wall() {
    let rows = ["...#...", ".......", "...#...", "...#...", "...#...", "......."];
    for friend_moves in [true, false] {
        let mut world = World::new(text_map(&rows, Moves::Four), STEP).unwrap();
        let friend = world.spawn(&UnitDef::new().speed(1.0), (3.5, 1.5)).unwrap();
        if friend_moves {
            world.send(friend, (6, 0)).unwrap();
        }
        let unit = send_crowd(&mut world, UnitDef::new(), (0, 1), (6, 1), 1)[0];
        let (mut walked, mut at) = (0.0, [0.5, 1.5]);
        while world.unit(unit).unwrap().order().is_some() && world.ticks() < 300 {
            world.tick(&mut Budget::unlimited()).unwrap();
            walked += distance(std::mem::replace(&mut at, world.unit(unit).unwrap().position()), at);
        }
        assert_eq!(world.unit(unit).unwrap().body().progress(), Progress::Arrived);
        assert!(walked < 7.5, "it walked {walked}, and the way round is 14");
    }
}

#[test]
fn two_who_meet_head_on_both_arrive() {
    for rows in [&[".....", "#.###"][..], &["....."]] {
        for radius in [0.1, 0.3, 0.5] {
            let mut world = World::new(text_map(rows, Moves::Four), STEP).unwrap();
            let east = send_crowd(&mut world, UnitDef::new().radius(radius), (0, 0), (4, 0), 1);
            let west = send_crowd(&mut world, UnitDef::new().radius(radius), (4, 0), (0, 0), 1);
            run_to_arrival(&mut world, 300);
            assert_gathered(&world, &east, (4, 0), 0.2);
            assert_gathered(&world, &west, (0, 0), 0.2);
        }
    }
}

#[test]
fn wide_units_queue_through_a_door_that_fits_one() {
    let mut world = World::new(walled((30, 15), &[((15, 0), (1, 7)), ((15, 8), (1, 7))]), STEP).unwrap();
    let units = send_crowd(&mut world, UnitDef::new().radius(0.5), (6, 7), (24, 7), 40);
    run_to_arrival(&mut world, 2500);
    assert_gathered(&world, &units, (24, 7), 6.0);
}

#[test]
fn a_lone_unit_takes_about_as_long_as_its_path_costs() {
    let map =
        text_map(&["....3333....#.......", "....3333....#.......", "....3333............"], Moves::Eight);
    let cost = map.path((0, 0), (19, 0)).unwrap().cost().to_f64();
    let mut world = World::new(map, STEP).unwrap();
    send_crowd(&mut world, UnitDef::new(), (0, 0), (19, 0), 1);
    let seconds = run_to_arrival(&mut world, 600) as f64 / 30.0;
    assert!((0.9..1.1).contains(&(seconds * 3.0 / cost)), "{seconds} s for a cost of {cost}");
}

#[test]
fn units_find_a_new_way_when_a_building_blocks_theirs() {
    for count in [1, 30] {
        let mut world =
            World::new(walled((60, 30), &[((40, 3), (1, 11)), ((40, 16), (1, 14))]), STEP).unwrap();
        let units = send_crowd(&mut world, UnitDef::new(), (3, 15), (55, 15), count);
        (0..30).for_each(|_| assert_eq!(world.tick(&mut Budget::unlimited()).unwrap(), []));
        world.map_mut().fill(Rect::new((40, 14), (1, 2)), Terrain::WALL).unwrap();
        // This one covers them.
        world.map_mut().fill(Rect::new((4, 13), (4, 4)), Terrain::WALL).unwrap();
        for _ in 0..400 {
            assert_eq!(world.tick(&mut Budget::unlimited()).unwrap(), []);
            assert!(
                world.units().all(|unit| distance(unit.position(), [40.0, 15.0]) > 6.0),
                "they turn early"
            );
        }
        run_to_arrival(&mut world, 1000);
        assert_gathered(&world, &units, (55, 15), 3.5);
    }
}

#[test]
fn one_that_cannot_arrive_says_why() {
    let stranded = |rows: &[&str], prepare: &dyn Fn(&mut World)| {
        let mut world = World::new(text_map(rows, Moves::Eight), STEP).unwrap();
        let unit = send_crowd(&mut world, UnitDef::new(), (0, 0), (7, 0), 1)[0];
        assert!(world.tick(&mut Budget::work(0)).unwrap().is_empty());
        prepare(&mut world);
        match run(&mut world, 600).0[..] {
            [Event::Stranded { unit: named, why, .. }] if named == unit => why,
            ref events => panic!("{events:?}"),
        }
    };
    assert_eq!(stranded(&["....#..."], &|_| ()), Hindrance::Unreachable);
    assert_eq!(stranded(&[".......#"], &|_| ()), Hindrance::GoalBlocked);
    let close_the_door = |world: &mut World| {
        (0..10).for_each(|_| drop(world.tick(&mut Budget::unlimited())));
        world.map_mut().set((5, 0), Terrain::WALL).unwrap();
    };
    assert_eq!(stranded(&["........"], &close_the_door), Hindrance::Unreachable);
    let guard = UnitDef::new().side(1).speed(0.0).radius(0.5);
    assert_eq!(stranded(&["........"], &|world| drop(world.spawn(&guard, (3.5, 0.5)))), Hindrance::Stuck);
    let bury = |world: &mut World| world.map_mut().fill(Rect::new((0, 0), (8, 1)), Terrain::WALL).unwrap();
    assert_eq!(stranded(&["........"], &bury), Hindrance::Buried);
}

#[test]
fn no_force_or_time_step_gets_a_body_through_a_wall() {
    let map =
        text_map(&["....#....", "....#....", "...#.....", "..#......", "##......."], Moves::EightSqueeze);
    for (time_step, substeps) in [(STEP, 2), (1.0, 1), (0.001, 5)] {
        let mut motion = Motion::new(time_step).unwrap().substeps(substeps).unwrap();
        let def = |index: usize| {
            UnitDef::new().radius(0.05 + 0.05 * (index % 10) as f32).speed(1000.0).mass(0.01 + index as f32)
        };
        let mut bodies: Vec<Body> =
            (0..30).map(|index| Body::new(&map, &def(index), (1.5, 1.5)).unwrap()).collect();
        for step in 0..200 {
            for (index, body) in bodies.iter_mut().enumerate() {
                let (angle, size) = ((step * 31 + index * 7) as f32, 10_f32.powi(step as i32 % 10));
                body.push([angle.cos() * size, angle.sin() * size]).unwrap();
            }
            motion.step(&map, &mut bodies).unwrap();
            for body in &bodies {
                assert_clear_of_walls(&map, body);
                let cell = body.cell(&map);
                assert!(cell.x < 4 && cell.x + cell.y < 5, "{body:?}");
            }
        }
    }
}

#[test]
fn the_heavier_body_gives_way_less() {
    let map = Map::new(9, 9).unwrap();
    let body = |mass: f32, x: f32| Body::new(&map, &UnitDef::new().mass(mass), (x, 4.5)).unwrap();
    let mut bodies = [body(9.0, 4.4), body(1.0, 4.6)];
    let mut motion = Motion::new(STEP).unwrap();
    (0..90).for_each(|_| motion.step(&map, &mut bodies).unwrap());
    let moved = [4.4 - bodies[0].position()[0], bodies[1].position()[0] - 4.6];
    assert!((moved[0] - 0.04).abs() < 0.005 && (moved[1] - 0.36).abs() < 0.02, "{moved:?}");
    assert!(bodies.iter().all(Body::is_resting));
}

#[test]
fn a_giant_wades_through_a_resting_crowd() {
    let mut map = Map::new(60, 30).unwrap();
    let class = map.add_class(Class::new().size(5)).unwrap();
    let mut world = World::new(map, STEP).unwrap();
    let crowd = world.spawn_crowd(&UnitDef::new(), (30, 15), 200).unwrap();
    let giant =
        send_crowd(&mut world, UnitDef::new().class(class).radius(2.4).mass(5000.0), (2, 13), (52, 13), 1)[0];
    while world.unit(giant).unwrap().order().is_some() {
        assert!(world.tick(&mut Budget::unlimited()).unwrap().len() <= 1 && world.ticks() < 900);
        let middle = world.unit(giant).unwrap().position();
        assert!(crowd.iter().all(|&unit| distance(world.unit(unit).unwrap().position(), middle) > 2.0));
    }
    assert_eq!(world.unit(giant).unwrap().body().cell(world.map()), (52, 13));
}

#[test]
fn bodies_follow_a_field_to_whichever_goal_is_nearer() {
    let mut map = Map::builder(".....#......\n.....#......".parse().unwrap()).wrap(Wrap::X).build().unwrap();
    map.add_links([Link::new((4, 1), (6, 1), 1)]).unwrap();
    let field = Arc::new(map.field(ClassId::DEFAULT, [(7, 0), (11, 1)]).unwrap());
    let mut bodies = [(0.5, 0.5), (4.5, 0.5)].map(|at| Body::new(&map, &UnitDef::new(), at).unwrap());
    bodies.iter_mut().for_each(|body| body.follow_field(&map, field.clone()));
    let mut motion = Motion::new(STEP).unwrap();
    (0..90).for_each(|_| motion.step(&map, &mut bodies).unwrap());
    let ends = bodies.map(|body| (body.progress(), body.cell(&map).into()));
    assert_eq!(ends, [(Progress::Arrived, (11, 1)), (Progress::Arrived, (7, 0))]);
}

#[test]
fn on_any_map_units_arrive_if_and_only_if_there_is_a_path() {
    for_scenes(0..150, |scene| {
        let (from, to) = (scene.likely_open_cell(), scene.likely_open_cell());
        let path = scene.map.path(from, to);
        // Ground that costs 200 takes too long to walk.
        if !scene.model.is_open(from) || scene.model.tiles.contains(&200) {
            return;
        }
        let mut world = World::new(scene.map.clone(), STEP).unwrap();
        if scene.rng.random_bool(0.3) {
            world.set_fog(0, Fog::new(&scene.map)).unwrap();
        }
        let radius = scene.model.size as f32 * scene.rng.random_range(0.2..=0.5);
        let def = UnitDef::new()
            .radius(radius)
            .speed(scene.rng.random_range(4.0..12.0))
            .acceleration(80.0)
            .sight(2.0);
        let count = if scene.model.size == 1 { [1, 3, 10][scene.rng.random_range(0..3)] } else { 1 };
        for _ in 0..count {
            let unit = world.spawn_crowd(&def, from, 1).unwrap()[0];
            world.send(unit, to).unwrap();
        }
        let mut arrivals = Vec::new();
        while world.units().any(|unit| unit.order().is_some()) {
            let events = world.tick(&mut Budget::work(3000)).unwrap();
            arrivals.extend(events.iter().map(|event| matches!(event, Event::Arrived { .. })));
            assert!(world.units().all(|unit| scene.model.is_open(unit.body().cell(&scene.map).into())));
            assert!(
                world.ticks() < 40_000,
                "{:#?}",
                world.units().map(|unit| unit.body()).collect::<Vec<_>>()
            );
        }
        assert_eq!(arrivals, vec![path.is_ok(); count]);
    });
}

#[test]
fn a_side_in_fog_does_not_go_round_a_wall_that_it_has_not_seen() {
    let mut heights = Vec::new();
    for has_fog in [false, true] {
        let mut world = World::new(walled((40, 21), &[((30, 1), (1, 20))]), STEP).unwrap();
        world.set_fog(0, has_fog.then(|| Fog::new(world.map()))).unwrap();
        let unit = send_crowd(&mut world, UnitDef::new().sight(3.0), (0, 18), (39, 18), 1)[0];
        while world.unit(unit).unwrap().position()[0] < 26.0 {
            world.tick(&mut Budget::unlimited()).unwrap();
        }
        heights.push(world.unit(unit).unwrap().position()[1]);
        run_to_arrival(&mut world, 1500);
    }
    assert!(heights[0] < 6.0 && heights[1] == 18.5, "{heights:?}");
}
