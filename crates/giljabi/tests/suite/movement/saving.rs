//! Saving, loading and cloning a crowd in the middle of everything that it can do.

use giljabi::crowd::{Agent, Crowd, Event, Formation, Order, UnitId};
use giljabi::{Budget, Class, ClassId, Error, Goal, Layout, Link, Map, Stagger, Terrain, Tiles, Wrap};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::stage::STEP;

const SIZE: (u32, u32) = (36, 24);

fn busy(seed: u64) -> (Map, Crowd) {
    let layout = [Layout::Square, Layout::Hex(Stagger::OddColumns), Layout::Staggered(Stagger::EvenRows)]
        [seed as usize % 3];
    let wrap = if seed % 4 == 1 { Wrap::Both } else { Wrap::None };
    let mut map = Map::builder(Tiles::filled(SIZE.0, SIZE.1, Terrain::OPEN).unwrap())
        .layout(layout)
        .wrap(wrap)
        .build()
        .unwrap();
    (2..24).for_each(|y| map.set((18, y), Terrain::WALL).unwrap());
    if seed % 2 == 1 {
        map.add_links([Link::new((17, 20), (20, 20), 3)]).unwrap();
        map.set((0, 0), Terrain::new(3)).unwrap();
    }
    let other =
        map.add_class(Class::new().size(if matches!(layout, Layout::Hex(_)) { 1 } else { 2 })).unwrap();
    map.bake(ClassId::DEFAULT).unwrap();
    let mut crowd = Crowd::new(&map, STEP).unwrap();
    for (agent, cell) in [
        (Agent::new(), (8, 8)),
        (Agent::new().side(1).speed(6.0), (26, 8)),
        (Agent::new().class(other), (8, 16)),
    ] {
        crowd.add_group(&map, &agent, cell, 12).unwrap();
    }
    (map, crowd)
}

/// Does something rude, and steps. Calls that are refused are part of the game.
fn play(map: &mut Map, crowd: &mut Crowd, random: &mut Pcg32) -> Vec<Event> {
    let cell =
        |random: &mut Pcg32| (random.random_range(1..SIZE.0 as i32), random.random_range(0..SIZE.1 as i32));
    let point = |random: &mut Pcg32| {
        [random.random_range(0.0..SIZE.0 as f32), random.random_range(0.0..SIZE.1 as f32)]
    };
    let ids = crowd.units().map(|unit| unit.id());
    let units: Vec<UnitId> = ids.skip(random.random_range(0..30)).take(random.random_range(1..14)).collect();
    let (Some(&unit), Some(leader)) = (units.first(), crowd.units().next().map(|unit| unit.id())) else {
        return Vec::new();
    };
    let order = match random.random_range(0..9) {
        0 => Order::to(point(random)),
        1 => Order::near(point(random)),
        2 => Order::reach(Goal::within(2, cell(random))),
        3 => Order::follow(leader, 0.5),
        4 => Order::patrol([point(random), point(random)]),
        5 => Order::through([point(random), point(random)]),
        6 => Order::hunt(),
        7 => Order::velocity([2.0, -1.0]),
        _ => Order::hold(),
    };
    let _refusal = match random.random_range(0..60) {
        0..4 => units.iter().try_for_each(|&unit| crowd.order(unit, &order)),
        4 => crowd.order_group(&units, &order, Formation::Ranks(3)),
        5 => crowd.order_group(&units, &order, Formation::Keep),
        6..9 => map.set(cell(random), Terrain::WALL),
        9..16 => map.set(cell(random), Terrain::OPEN),
        16 => map.set(crowd.unit(unit).unwrap().cell(), Terrain::WALL),
        17 => crowd.take_off_map(unit),
        18..21 => crowd.place(map, unit, point(random)),
        21 => crowd.set_agent(
            map,
            unit,
            &Agent::new().class(map.class_ids().last().unwrap()).side(random.random_range(0..3)),
        ),
        22 => crowd.add(map, &Agent::new(), point(random)).and_then(|_| crowd.remove(unit)),
        23 => crowd.set_allied(0, 1, random.random()),
        24 => crowd.add_waypoint(unit, point(random)),
        25 => crowd.push(unit, [300.0, 0.0]),
        26 => crowd.hold_link(unit).map(drop),
        _ => Ok(()),
    };
    crowd.step(map, &mut Budget::work(random.random_range(0..700))).unwrap().to_vec()
}

#[test]
fn a_loaded_or_cloned_crowd_goes_on_exactly_as_the_original() {
    for seed in 0..6 {
        let (random, (mut map, mut crowd)) = (&mut Pcg32::seed_from_u64(seed), busy(seed));
        let (mut its_map, mut copy) = (map.clone(), crowd.clone());
        for step in 0..700 {
            if step % 7 == 0 {
                its_map = Map::from_bytes(&its_map.to_bytes()).unwrap();
                copy = Crowd::from_bytes(&its_map, &copy.to_bytes()).unwrap();
            } else if step % 31 == 0 {
                (its_map, copy) = (its_map.clone(), copy.clone());
            }
            assert_eq!(
                play(&mut its_map, &mut copy, &mut random.clone()),
                play(&mut map, &mut crowd, random)
            );
            assert_eq!(copy.checksum(), crowd.checksum(), "in step {step} of seed {seed}");
        }
        assert!(copy.to_bytes() == crowd.to_bytes() && its_map.to_bytes() == map.to_bytes());
    }
}

/// The same file, as a release that steers differently sees it.
fn without_steering(mut bytes: Vec<u8>) -> Vec<u8> {
    let end = bytes.len() - 4;
    let is_section = |&at: &usize| bytes[at + 4..at + 12] == ((end - at - 12) as u64).to_le_bytes();
    let version = (24..end - 12).find(is_section).unwrap();
    bytes[version] ^= 0x80;
    crate::files::sealed(bytes)
}

#[test]
fn without_its_steering_state_a_crowd_keeps_its_units_and_finishes_their_orders() {
    for seed in 0..3 {
        let (mut map, mut crowd) = busy(seed);
        let units: Vec<_> = crowd.units().map(|unit| unit.id()).collect();
        crowd
            .order_group(&units[..12], &Order::through([(8.0, 2.0), (28.0, 18.0)]), Formation::Ranks(4))
            .unwrap();
        units[12..23]
            .iter()
            .for_each(|&unit| crowd.order(unit, &Order::reach(Goal::within(3, (5, 5)))).unwrap());
        crowd.order(units[23], &Order::hold()).unwrap();
        crowd.take_off_map(units[24]).unwrap();
        (0..90).for_each(|_| drop(crowd.step(&mut map, &mut Budget::work(5000))));

        let mut loaded = Crowd::from_bytes(&map, &without_steering(crowd.to_bytes())).unwrap();
        assert!(loaded.to_bytes().len() < crowd.to_bytes().len());
        let facts = |crowd: &Crowd| -> Vec<_> {
            crowd
                .units()
                .map(|it| (it.id(), it.agent(), it.position(), it.facing(), it.order(), it.is_on_map()))
                .collect()
        };
        assert_eq!(facts(&loaded), facts(&crowd));
        let on_their_way = crowd.units().take(23).filter(|unit| unit.order().is_some()).count();
        assert!(on_their_way >= 18);
        let events: Vec<_> = (0..1200)
            .flat_map(|_| loaded.step(&mut map, &mut Budget::work(5000)).unwrap().to_vec())
            .collect();
        assert_eq!(
            events.iter().filter(|event| matches!(event, Event::Arrived { .. })).count(),
            on_their_way,
            "seed {seed}: {events:?}"
        );
    }
}

#[test]
fn a_damaged_crowd_is_refused_or_runs() {
    for seed in [0, 1] {
        let (random, (mut map, mut crowd)) = (&mut Pcg32::seed_from_u64(seed), busy(seed));
        map.detach(ClassId::DEFAULT);
        (0..200).for_each(|_| drop(play(&mut map, &mut crowd, random)));
        let bytes = crowd.to_bytes();
        assert!(matches!(Crowd::from_bytes(&map, &bytes[..bytes.len() - 1]), Err(Error::Damaged { .. })));
        for _ in 0..1500 {
            let mut damaged = bytes.clone();
            damaged[random.random_range(24..bytes.len() - 4)] ^= 1 << random.random_range(0..8);
            if let Ok(mut crowd) = Crowd::from_bytes(&map, &crate::files::sealed(damaged)) {
                (0..5).for_each(|_| drop(crowd.step(&mut map, &mut Budget::work(5000))));
            }
        }
    }
}
