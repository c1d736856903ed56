//! Movement on several floors.

use giljabi::crowd::{Agent, Crowd, Event, Formation, Order, Position, UnitId};
use giljabi::world::{Event as WorldEvent, UnitDef, World};
use giljabi::{Budget, Layout, Link, Map, Place, Rect, Stagger, Terrain, Tiles};

use super::senses::soldier;
use super::stage::{STEP, distance, play};

/// Three open floors of 14×14, so that they are stored as close together as floors can be. The staircases are at
/// opposite corners.
fn tower(layout: Layout) -> Map {
    let floor = || Tiles::filled(14, 14, Terrain::OPEN).unwrap();
    let mut map = Map::builder(floor()).floor(floor()).floor(floor()).layout(layout).build().unwrap();
    for (cell, floor) in [((12, 2), 0), ((2, 12), 1)] {
        let [low, high] = [floor, floor + 1].map(|floor| Place::new(cell, floor));
        map.add_links([Link::new(low, high, 1), Link::new(high, low, 1)]).unwrap();
    }
    map
}

#[test]
fn a_group_climbs_two_staircases_and_forms_up_at_the_top() {
    for layout in [Layout::Square, Layout::Hex(Stagger::OddColumns), Layout::Staggered(Stagger::OddRows)] {
        let mut map = tower(layout);
        let mut crowd = Crowd::new(&map, STEP).unwrap();
        let (units, goal) =
            (crowd.add_group(&map, &Agent::new(), (3, 7), 12).unwrap(), Position::new((7.0, 7.0), 2));
        crowd.order_group(&units, &Order::to(goal), Formation::Ranks(4)).unwrap();
        let mut events = play(&mut crowd, &mut map, 200);
        let mut loaded = Crowd::from_bytes(&map, &crowd.to_bytes()).unwrap();
        events.extend(play(&mut crowd, &mut map, 800));
        play(&mut loaded, &mut map, 800);
        assert_eq!(loaded.checksum(), crowd.checksum());

        let count = |is_it: fn(&Event) -> bool| events.iter().filter(|event| is_it(event)).count();
        assert_eq!(count(|event| matches!(event, Event::EnteredLink { .. })), 24, "{layout:?}");
        assert_eq!(count(|event| matches!(event, Event::Arrived { .. })), 12, "{layout:?}");
        assert_eq!(crowd.within(goal, 2.2).unwrap().len(), 12, "{layout:?}");
        assert!(crowd.units().all(|unit| unit.floor() == 2 && distance(unit.position(), goal.point) < 4.0));
        assert_eq!(crowd.within(goal.point, f32::INFINITY).unwrap(), [] as [UnitId; 0]);
    }
}

#[test]
fn a_unit_heads_for_the_stairs_and_not_for_the_point_above_it() {
    let mut map = tower(Layout::Square);
    let mut crowd = Crowd::new(&map, STEP).unwrap();
    let unit = crowd.add(&map, &Agent::new(), (2.5, 2.5)).unwrap();
    crowd.order(unit, &Order::to(Position::new((2.5, 2.5), 1))).unwrap();
    (0..20).for_each(|_| assert!(crowd.step(&mut map, &mut Budget::work(0)).unwrap().is_empty()));
    assert_eq!(crowd.unit(unit).unwrap().position(), [2.5, 2.5]);
    assert!(matches!(play(&mut crowd, &mut map, 225)[..], [_, _, Event::Arrived { .. }]));
    assert_eq!(crowd.unit(unit).unwrap().place(), Place::new((2, 2), 1));
    assert!(crowd.order(unit, &Order::to(Position::new((2.5, 2.5), 3))).is_err());
    assert!(crowd.place(&map, unit, (2.5, 16.5)).is_err(), "no point of floor 0 is on floor 1");
}

#[test]
fn a_follower_takes_the_stairs_after_its_leader() {
    let mut map = tower(Layout::Square);
    let mut crowd = Crowd::new(&map, STEP).unwrap();
    let [leader, unit] = [5.5, 3.5].map(|x| crowd.add(&map, &Agent::new(), (x, 2.5)).unwrap());
    crowd.order(leader, &Order::reach(Place::new((9, 9), 2))).unwrap();
    crowd.order(unit, &Order::follow(leader, 1.0)).unwrap();
    play(&mut crowd, &mut map, 400);
    assert_eq!(crowd.within(Position::new((9.5, 9.5), 2), 1.7).unwrap(), [leader, unit]);
}

#[test]
fn a_covered_floor_buries_a_unit_and_does_not_move_it_to_another() {
    let mut map = tower(Layout::Square);
    let mut crowd = Crowd::new(&map, STEP).unwrap();
    let unit = crowd.add(&map, &Agent::new(), Position::new((7.5, 0.5), 1)).unwrap();
    map.fill(Rect::new((0, 0), (14, 14)).on_floor(1), Terrain::WALL).unwrap();
    assert_eq!(play(&mut crowd, &mut map, 5), []);
    assert_eq!(crowd.unit(unit).unwrap().place(), Place::new((7, 0), 1));
}

#[test]
fn enemies_fight_only_on_one_floor() {
    let mut world = World::new(tower(Layout::Square), STEP).unwrap();
    let def = soldier(&mut world, 6.0);
    world.spawn(&def, Position::new((7.5, 0.5), 1)).unwrap();
    let others = [(13.5, 0), (0.5, 0), (0.5, 2)].map(|(y, floor)| Position::new((7.5, y), floor));
    let victim = others.map(|at| world.spawn(&UnitDef::new().side(1), at).unwrap())[0];
    let play = |world: &mut World| {
        Vec::from_iter((0..900).flat_map(|_| world.tick(&mut Budget::unlimited()).unwrap().to_vec()))
    };
    assert_eq!(play(&mut world), []);
    world.place(victim, Position::new((7.5, 6.5), 1)).unwrap();
    world.set_health(victim, 1.0).unwrap();
    assert!(play(&mut world).iter().any(|event| matches!(event, WorldEvent::Died { floor: 1, .. })));
    assert_eq!(world.units().len(), 3);
}

#[test]
fn units_that_wait_for_a_shared_field_on_another_floor_set_out_when_it_is_built() {
    let mut map = tower(Layout::Square);
    let mut crowd = Crowd::new(&map, STEP).unwrap();
    for (x, y) in (1..13).step_by(3).flat_map(|x| (1..13).step_by(3).map(move |y| (x, y))) {
        let unit = crowd.add(&map, &Agent::new(), (x as f32 + 0.5, y as f32 + 0.5)).unwrap();
        crowd.order(unit, &Order::to(Position::new((7.5, 7.5), 2))).unwrap();
    }
    // With so little work, the field takes several steps.
    for _ in 0..900 {
        crowd.step(&mut map, &mut Budget::work(300)).unwrap();
    }
    assert!(crowd.units().all(|unit| unit.floor() == 2 && unit.order().is_none()));
}
