//! A world's rules, fights, ids and files.

use giljabi::fsm::Rule;
use giljabi::sense::Fog;
use giljabi::world::{Action, Event, Fact, Motion, Rules, UnitDef, UnitId, Weapon, World};
use giljabi::{Budget, Class, ClassId, Error, Link, Map, Rect, Terrain};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::crowds::{STEP, walled};

fn rule(from: &str, to: &str) -> Rule<String, Fact, Action> {
    Rule::new(from.into(), to.into())
}

fn soldier_rules() -> Rules {
    let rules = [
        rule("idle", "fight").when(Fact::EnemyInReach).action(Action::Attack),
        rule("idle", "idle").when(Fact::EnemySeen).action(Action::Chase),
        rule("idle", "idle").when(Fact::Flag(0)).action(Action::Hunt),
        rule("idle", "idle").after(20).action(Action::Obey),
        rule("fight", "idle").unless(Fact::EnemyInReach).action(Action::Hold),
    ];
    Rules::new("idle".into(), rules).unwrap()
}

fn ticks(world: &mut World, count: u32) -> Vec<Event> {
    (0..count).flat_map(|_| world.tick(&mut Budget::unlimited()).unwrap().to_vec()).collect()
}

/// Whether `fact` holds for a unit at 4.5,4.5 among others, given as their sides and positions.
fn holds(fact: Fact, others: &[(u8, [f32; 2])], prepare: impl Fn(&mut World, UnitId)) -> bool {
    let mut world = World::new(walled((20, 9), &[((7, 3), (1, 3))]), STEP).unwrap().think_every(1).unwrap();
    let rules = Rules::new("no".into(), [rule("no", "yes").when(fact).action(Action::Signal(9))]).unwrap();
    let def = UnitDef::new().weapon(Weapon::new(1.0, 1.0, 1.0)).rules(world.add_rules(rules).unwrap());
    let unit = world.spawn(&def, (4.5, 4.5)).unwrap();
    others.iter().for_each(|&(side, position)| drop(world.spawn(&UnitDef::new().side(side), position)));
    prepare(&mut world, unit);
    let has_fired = matches!(
        ticks(&mut world, 1)[..],
        [Event::Changed { unit: a, .. }, Event::Signalled { unit: b, signal: 9, .. }] if [a, b] == [unit; 2]
    );
    let explanation = world.unit(unit).unwrap().explain().map(|change| change.to_string());
    assert_eq!(
        explanation,
        has_fired.then(|| format!("rule 1: no -> yes after 1 tick, because {fact}; do signal_9"))
    );
    assert_eq!(fact.to_string().parse(), Ok(fact));
    has_fired
}

#[test]
fn each_fact_holds_just_when_it_should() {
    let among = |fact, others: &[_]| holds(fact, others, |_, _| ());
    assert!(among(Fact::EnemySeen, &[(3, [10.5, 0.5])]));
    assert!(
        !among(Fact::EnemySeen, &[(0, [5.5, 4.5]), (1, [8.5, 4.5]), (1, [13.5, 0.5])]),
        "a friend, hidden, far"
    );
    assert!(among(Fact::EnemySeen, &[(1, [8.5, 4.5]), (1, [10.5, 0.5])]), "the nearest is hidden");
    assert!(among(Fact::EnemyInReach, &[(1, [6.0, 4.5])]) && !among(Fact::EnemyInReach, &[(1, [6.2, 4.5])]));
    let ring = [(1, [5.5, 4.5]), (1, [4.0, 5.3]), (2, [4.0, 3.7])];
    assert!(among(Fact::Surrounded, &ring) && !among(Fact::Surrounded, &ring[1..]));
    assert!(
        among(Fact::Outnumbered, &ring[1..])
            && !among(Fact::Outnumbered, &[ring[0], ring[1], (0, [2.5, 4.5])])
    );
    for fact in [Fact::Wounded, Fact::Ordered, Fact::Flag(31), Fact::TargetDead] {
        assert!(!among(fact, &[]));
    }
    assert!(holds(Fact::Wounded, &[], |world, unit| world.set_health(unit, 33.0).unwrap()));
    assert!(holds(Fact::Ordered, &[], |world, unit| world.send(unit, (0, 0)).unwrap()));
    assert!(holds(Fact::Flag(31), &[], |world, unit| world.set_flags(unit, 1 << 31).unwrap()));
}

#[test]
fn equals_fall_together_and_their_ids_die_with_them() {
    let mut world = World::new(Map::new(9, 3).unwrap(), STEP).unwrap().think_every(1).unwrap();
    let def =
        UnitDef::new().weapon(Weapon::new(40.0, 0.2, 0.5)).rules(world.add_rules(soldier_rules()).unwrap());
    let units = [world.spawn(&def, (1.5, 1.5)).unwrap(), world.spawn(&def.side(1), (7.5, 1.5)).unwrap()];
    let events = ticks(&mut world, 90);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Hit { damage: 40.0, .. })).count(), 6);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Died { .. })).count(), 2);

    let heir = world.spawn(&def, (1.5, 1.5)).unwrap();
    assert!(heir.index() < 2 && !units.contains(&heir));
    assert!(units.iter().all(|&unit| world.unit(unit).err() == Some(Error::DeadUnit)));
}

#[test]
fn an_archer_leads_a_runner_and_misses_one_that_turns() {
    for turns in [false, true] {
        let mut world = World::new(Map::new(60, 9).unwrap(), STEP).unwrap();
        let runner = world.spawn(&UnitDef::new().side(1), (0.5, 0.5)).unwrap();
        world.send(runner, (59, 0)).unwrap();
        let bow = Weapon::new(10.0, 7.0, 100.0).missile(6.0);
        let def = UnitDef::new().speed(0.0).weapon(bow).rules(world.add_rules(soldier_rules()).unwrap());
        world.spawn(&def, (20.5, 7.5)).unwrap();
        while world.missiles().is_empty() {
            ticks(&mut world, 1);
        }
        if turns {
            world.send(runner, (0, 0)).unwrap();
        }
        ticks(&mut world, 60);
        assert_eq!(world.unit(runner).unwrap().health(), if turns { 100.0 } else { 90.0 });
    }
}

#[test]
fn a_chaser_goes_round_water_that_it_sees_across_and_a_hunter_round_a_wall() {
    for (barrier, flags) in [(Terrain::new(5), 0), (Terrain::WALL, 1)] {
        let mut map = Map::new(9, 9).unwrap();
        let class = map.add_class(Class::new().forbid(Terrain::new(5))).unwrap();
        map.fill(Rect::new((4, 0), (1, 8)), barrier).unwrap();
        let mut world = World::new(map, STEP).unwrap();
        let rules = world.add_rules(soldier_rules()).unwrap();
        let def = UnitDef::new().class(class).sight(12.0).weapon(Weapon::new(50.0, 0.2, 0.5)).rules(rules);
        let unit = world.spawn(&def, (2.5, 0.5)).unwrap();
        world.set_flags(unit, flags).unwrap();
        world.spawn(&UnitDef::new().side(1), (6.5, 0.5)).unwrap();
        ticks(&mut world, 300);
        assert_eq!(world.units().map(|unit| unit.id()).collect::<Vec<_>>(), [unit]);
    }
}

#[test]
fn on_a_tiny_budget_all_still_gets_done() {
    let mut world = World::new(walled((40, 20), &[((20, 0), (1, 18))]), STEP).unwrap();
    let units = world.spawn_crowd(&UnitDef::new(), (5, 5), 20).unwrap();
    units.iter().zip(0..).for_each(|(&unit, y)| world.send(unit, (35, y.max(10))).unwrap());
    let mut arrived = 0;
    while arrived < 20 {
        let mut budget = Budget::work(40);
        arrived += world
            .tick(&mut budget)
            .unwrap()
            .iter()
            .filter(|event| matches!(event, Event::Arrived { .. }))
            .count();
        assert!(budget.spent() <= 40 + Budget::MAX_OVERRUN + 32 && world.ticks() < 3000);
    }
}

/// A world with a bit of everything, and too small a budget for it.
fn busy_world(random: &mut Pcg32) -> World {
    let mut map = walled((48, 32), &[((16, 3), (1, 29)), ((32, 0), (1, 29))]);
    map.set((0, 0), Terrain::new(2)).unwrap();
    map.add_links([Link::new((15, 31), (17, 31), 1)]).unwrap();
    let large = map.add_class(Class::new().size(2)).unwrap();
    map.bake(large).unwrap();
    let mut world = World::new(map, STEP).unwrap();
    world.set_fog(1, Fog::new(world.map()).forget_after(90)).unwrap();
    let rules = world.add_rules(soldier_rules()).unwrap();
    let archer = UnitDef::new().sight(3.0).weapon(Weapon::new(9.0, 3.0, 1.0).missile(5.0)).rules(rules);
    for (def, cell) in
        [(archer, (22, 15)), (archer.side(1), (27, 15)), (UnitDef::new().class(large), (5, 20))]
    {
        for unit in world.spawn_crowd(&def, cell, 14).unwrap() {
            world.set_flags(unit, random.random_range(0..2)).unwrap();
        }
    }
    world
}

fn play(world: &mut World, random: &mut Pcg32) -> Vec<Event> {
    let mut cell = || (random.random_range(1..48), random.random_range(0..32));
    let (edited, goal) = (cell(), cell());
    world
        .map_mut()
        .set(edited, if random.random_bool(0.3) { Terrain::WALL } else { Terrain::new(3) })
        .unwrap();
    if random.random_bool(0.04) {
        let units: Vec<UnitId> =
            world.units().map(|unit| unit.id()).skip(random.random_range(0..42)).collect();
        units.into_iter().for_each(|unit| world.send(unit, goal).unwrap());
    }
    world.tick(&mut Budget::work(random.random_range(0..1500))).unwrap().to_vec()
}

#[test]
fn a_loaded_or_cloned_world_goes_on_as_the_original_with_searches_in_flight() {
    for seed in 0..3 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let mut original = busy_world(random);
        let mut copy = original.clone();
        for tick in 0..500 {
            // Every so often the copy runs on, to use a search that it has brought back.
            if tick % 50 < 30 {
                copy =
                    if tick % 7 == 0 { copy.clone() } else { World::from_bytes(&copy.to_bytes()).unwrap() };
            }
            assert_eq!(play(&mut copy, &mut random.clone()), play(&mut original, random));
            assert_eq!(copy.checksum(), original.checksum(), "in tick {tick} of seed {seed}");
        }
        assert!(copy.to_bytes() == original.to_bytes());
    }
}

#[test]
fn a_world_saved_in_version_1_opens_and_plays_on() {
    let mut world = World::from_bytes(include_bytes!("../version_1/busy.world")).unwrap();
    assert_eq!((world.ticks(), world.units().len(), world.map().width()), (101, 41, 48));
    assert!(world.fog(1).is_some() && !world.missiles().is_empty());
    let unit = world.units().next().unwrap();
    assert!(unit.explain().is_some());
    assert_eq!((unit.position(), unit.health(), unit.state()), ([22.594112, 15.312698], 100.0, Some("idle")));
    let ordered =
        |world: &World| world.units().filter(|unit| unit.state().is_none() && unit.order().is_some()).count();
    assert!(ordered(&world) > 0);
    ticks(&mut world, 3000);
    assert_eq!(ordered(&world), 0);
}

#[test]
fn a_damaged_world_is_refused_or_runs() {
    let random = &mut Pcg32::seed_from_u64(1);
    let mut world = busy_world(random);
    world.map_mut().detach(ClassId::DEFAULT);
    (0..120).for_each(|_| drop(play(&mut world, random)));
    let bytes = world.to_bytes();
    assert_eq!(World::from_bytes(&world.map().to_bytes()).err(), Some(Error::NotAWorldFile));
    assert!(matches!(World::from_bytes(&bytes[..bytes.len() - 1]), Err(Error::Damaged { .. })));
    let (after_map, end) = (32 + world.map().to_bytes().len(), bytes.len() - 4);
    for _ in 0..600 {
        let mut damaged = bytes.clone();
        damaged[random.random_range(after_map..end)] ^= 1 << random.random_range(0..8);
        let checksum = crc32fast::hash(&damaged[..end]);
        damaged[end..].copy_from_slice(&checksum.to_le_bytes());
        if let Ok(mut world) = World::from_bytes(&damaged) {
            (0..8).for_each(|_| drop(world.tick(&mut Budget::work(5000))));
        }
    }
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let mut world = World::new("..#".parse().unwrap(), STEP).unwrap();
    let (unit, dead) = (
        world.spawn(&UnitDef::new(), (0.5, 0.5)).unwrap(),
        world.spawn(&UnitDef::new(), (1.5, 0.5)).unwrap(),
    );
    world.remove(dead).unwrap();
    let foreign = UnitDef::new().rules(world.clone().add_rules(soldier_rules()).unwrap());
    let (before, def, at) = (world.to_bytes(), UnitDef::new(), (0.5, 0.5));
    let refusals = [
        (world.spawn(&def, (f32::NAN, 0.5)).err(), "the point NaN,0.5 is not finite"),
        (world.spawn(&def, (0.5, f32::INFINITY)).err(), "is not finite"),
        (world.spawn(&def, (-0.1, 0.5)).err(), "outside the map"),
        (world.spawn(&def, (3e38, -3e38)).err(), "outside the map"),
        (world.spawn(&def, (2.5, 0.5)).err(), "a unit cannot stand at 2.5,0.5"),
        (world.spawn(&def.radius(-1.0), at).err(), "a radius must be from 0.05"),
        (world.spawn(&def.radius(0.6), at).err(), "half the size"),
        (world.spawn(&def.mass(0.0), at).err(), "a mass must be"),
        (world.spawn(&def.speed(f32::NAN), at).err(), "a speed must be"),
        (world.spawn(&def.side(16), at).err(), "a side must be from 0 to 15, not 16"),
        (world.spawn(&def.weapon(Weapon::new(1.0, 1.0, 1.0).missile(0.0)), at).err(), "a missile's speed"),
        (world.spawn(&foreign, at).err(), "no rules number 0"),
        (world.spawn_crowd(&def, (0, 0), 4).err(), "room for 3"),
        (world.spawn_crowd(&def, (0, 0), usize::MAX).err(), "pass the limit"),
        (world.send(dead, (0, 0)).err(), "has died or was removed"),
        (world.remove(dead).err(), "has died or was removed"),
        (world.send(unit, (3, 0)).err(), "outside the map"),
        (world.push(unit, (f32::NAN, 0.0)).err(), "a force must be"),
        (world.set_health(unit, 0.0).err(), "health must be"),
        (world.set_fog(0, Fog::new(&Map::new(2, 2).unwrap())).err(), "another size"),
        (Motion::new(0.0).err(), "a time step must be from 0.001 to 1, not 0"),
        (World::new(Map::new(70_000, 1).unwrap(), STEP).err(), "more than 32768 from 0"),
    ];
    for (error, cause) in refusals {
        assert!(
            error.as_ref().is_some_and(|error| error.to_string().contains(cause)),
            "{error:?} for {cause}"
        );
    }
    let map = std::mem::replace(world.map_mut(), Map::new(2, 2).unwrap());
    assert_eq!(world.tick(&mut Budget::unlimited()), Err(Error::MapReplaced));
    *world.map_mut() = map;
    assert!(world.to_bytes() == before);
}
