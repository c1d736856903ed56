//! What the units of a world notice, and how they chase and flee.

use giljabi::crowd::{Formation, Order};
use giljabi::fsm::Rule;
use giljabi::sense::{Fog, Visibility};
use giljabi::world::{Action, Event, Fact, Hindrance, Rules, UnitDef, Weapon, World};
use giljabi::{Budget, Class, Link, Map, Rect, Terrain};

use super::stage::{Kind, STEP, Stage, distance, in_every_way, in_every_way_wrapped, kind};

fn rule(from: &str, to: &str) -> Rule<String, Fact, Action> {
    Rule::new(from.into(), to.into())
}

pub fn soldier(world: &mut World, reach: f32) -> UnitDef {
    let rules = [
        rule("idle", "fight").when(Fact::EnemyInReach).action(Action::Attack),
        rule("idle", "idle").when(Fact::EnemySeen).action(Action::Chase),
        rule("fight", "idle").unless(Fact::EnemyInReach).action(Action::Chase),
    ];
    let rules = world.add_rules(Rules::new("idle".into(), rules).unwrap()).unwrap();
    UnitDef::new().weapon(Weapon::new(10.0, reach, 0.5)).rules(rules)
}

/// A unit that does `action` from when it first sees an enemy.
fn reacting(world: &mut World, action: Action) -> UnitDef {
    let rules = Rules::new("calm".into(), [rule("calm", "alert").when(Fact::EnemySeen).action(action)]);
    UnitDef::new().rules(world.add_rules(rules.unwrap()).unwrap())
}

fn in_every_world(size: (u32, u32), scene: impl Fn(&mut Stage)) {
    in_every_way(size, |stage| {
        if stage.world().is_some() {
            scene(stage);
        }
    });
}

fn of(def: UnitDef) -> Kind {
    Kind(giljabi::crowd::Agent::new(), def)
}

fn ticks(world: &mut World, count: u32) -> Vec<Event> {
    (0..count).flat_map(|_| world.tick(&mut Budget::work(50_000)).unwrap().to_vec()).collect()
}

fn add_fog(stage: &mut Stage) {
    if let Some(world) = stage.world() {
        world.set_fog(0, Fog::new(world.map())).unwrap();
    }
}

#[test]
fn a_large_unit_crosses_a_seam_in_fog() {
    in_every_way_wrapped((20, 10), |stage| {
        let class = stage.class_of_size(3);
        add_fog(stage);
        let unit = stage.add(kind!(class(class)), (17.5, 5.5));
        stage.order(&[unit], &Order::to(stage.point((3.5, 5.5))));
        stage.arrive(&[unit], 70);
        assert!(distance(stage.at(unit), (3.5, 5.5)) < 0.11);
    });
}

#[test]
fn a_fight_on_a_seam_goes_as_it_does_in_the_middle() {
    for (reach, missile) in [(5.0, false), (5.0, true), (0.3, false)] {
        in_every_way_wrapped((30, 61), |stage| {
            let Some(world) = stage.world() else { return };
            let weapon = Weapon::new(1.0, reach, 0.5);
            let def = soldier(world, reach).weapon(if missile { weapon.missile(9.0) } else { weapon });
            let victims = [(13.5, 16.5, 4.5), (28.5, 1.5, 30.5)].map(|(ours, theirs, y)| {
                stage.add(of(def), (ours, y));
                stage.add(kind!(side(1)), (theirs, y))
            });
            stage.play(120);
            let [middle, seam] = victims.map(|unit| stage.world().unwrap().unit(unit).unwrap().health());
            assert!(middle <= 95.0 && seam == middle, "{seam} against {middle}");
        });
    }
}

#[test]
fn a_link_into_an_unseen_wall_is_given_up() {
    for has_way_round in [false, true] {
        in_every_world((12, 3), |stage| {
            stage.wall((2, 0), (1, if has_way_round { 2 } else { 3 }));
            let link = Link::new(stage.cell((1, 0)), stage.cell((10, 0)), 1);
            stage.map().add_links([link]).unwrap();
            stage.wall((10, 0), (1, 1));
            add_fog(stage);
            let unit = stage.add(of(UnitDef::new().sight(2.0)), (0.5, 0.5));
            stage.send(&[unit], (11, 1));
            match ticks(stage.world().unwrap(), 200)[..] {
                [Event::Arrived { .. }] => assert!(has_way_round),
                [Event::Stranded { why: Hindrance::Unreachable, .. }] => assert!(!has_way_round),
                ref events => panic!("{events:?}"),
            }
        });
    }
}

#[test]
fn what_is_beside_a_unit_stays_in_view_at_any_budget_and_any_rate_of_decisions() {
    for (budget, think_every) in [(0, 8), (100, 8), (50_000, 1), (50_000, 8), (50_000, 200)] {
        let mut world =
            World::new(Map::new(80, 40).unwrap(), STEP).unwrap().think_every(think_every).unwrap();
        let mut units: Vec<_> = (0..20)
            .map(|row| (0.5 + 3.0 * (row % 3) as f32, 0.5 + 2.0 * row as f32))
            .map(|at| {
                let unit = world.spawn(&UnitDef::new().sight(4.0), at).unwrap();
                world.order(unit, &Order::velocity([3.0, 0.0])).unwrap();
                unit
            })
            .collect();
        world.set_fog(0, Fog::new(world.map())).unwrap();
        for tick in 0..300 {
            for [x, y] in world.units().map(|unit| unit.position()) {
                let ahead = (x as i32 + 2, y as i32);
                assert_eq!(world.fog(0).unwrap().visibility(ahead), Visibility::InView, "in tick {tick}");
            }
            if tick % 25 == 3 {
                world.remove(units.remove(0)).unwrap();
            }
            world.tick(&mut Budget::work(budget)).unwrap();
        }
        assert_eq!(world.fog(0).unwrap().visibility((5, 20)), Visibility::Remembered);
    }
}

#[test]
fn a_side_can_be_shown_what_it_has_built() {
    let mut world = World::new(Map::new(20, 20).unwrap(), STEP).unwrap();
    world.set_fog(0, Fog::new(world.map())).unwrap();
    let site = Rect::new((10, 10), (3, 3));
    world.map_mut().fill(site, Terrain::WALL).unwrap();
    assert_eq!([0, 1].map(|side| world.reveal(side, site)), [Ok(()), Ok(())]);
    assert_eq!(world.fog(0).unwrap().map().terrain((11, 11)), Some(Terrain::WALL));
    assert!(world.reveal(16, site).is_err());
}

#[test]
fn units_that_obey_by_a_rule_march_in_formation() {
    let mut world = World::new(Map::new(40, 20).unwrap(), STEP).unwrap();
    let rules = [
        rule("new", "wait").action(Action::Hold),
        rule("wait", "march").when(Fact::Ordered).action(Action::Obey),
    ];
    let rules = world.add_rules(Rules::new("new".into(), rules).unwrap()).unwrap();
    let units = world.spawn_crowd(&UnitDef::new().rules(rules), (5, 10), 8).unwrap();
    ticks(&mut world, 10);
    world.order_group(&units, &Order::to((20.0, 10.5)), Formation::Ranks(8)).unwrap();
    units.iter().for_each(|&unit| world.add_waypoint(unit, (30.0, 10.5)).unwrap());
    ticks(&mut world, 400);
    assert!(world.units().all(|unit| (unit.position()[0] - 30.0).abs() < 0.3), "they stand in one rank");
}

#[test]
fn a_melee_unit_goes_for_the_enemy_that_it_can_reach() {
    in_every_world((20, 12), |stage| {
        let water = Terrain::new(5);
        let class = stage.map().add_class(Class::new().forbid(water)).unwrap();
        stage.fill((10, 0), (2, 12), water);
        let def = soldier(stage.world().unwrap(), 0.3).class(class);
        stage.add(of(def), (8.5, 5.5));
        let enemies = [(12.5, 5.5), (2.5, 7.5)].map(|at| stage.add(kind!(side(1)), at));
        stage.play(120);
        let health = enemies.map(|enemy| stage.world().unwrap().unit(enemy).unwrap().health());
        assert!(health[0] == 100.0 && health[1] < 100.0, "{health:?}");
    });
}

#[test]
fn prey_escapes_round_a_wall_and_out_of_a_corner() {
    for walls in [&[((12, 18), (1, 5))][..], &[((12, 10), (1, 13)), ((9, 22), (3, 1))]] {
        in_every_world((200, 41), |stage| {
            walls.iter().for_each(|&(corner, size)| stage.wall(corner, size));
            let world = stage.world().unwrap();
            let (prey, hunter) =
                (reacting(world, Action::Flee).speed(4.0), soldier(world, 0.3).speed(2.0).side(1));
            let prey = stage.add(of(prey), (10.5, 20.5));
            stage.add(of(hunter), (7.5, 20.5));
            stage.play(900);
            assert!(stage.world().unwrap().unit(prey).unwrap().health() >= 90.0);
        });
    }
}

#[test]
fn an_enemy_in_plain_sight_is_seen_past_any_number_of_hidden_ones() {
    in_every_world((20, 20), |stage| {
        stage.wall((11, 0), (1, 20));
        let def = reacting(stage.world().unwrap(), Action::Chase);
        let unit = stage.add(of(def), (10.5, 10.5));
        stage.add_group(kind!(side(1)), (13, 10), 100);
        let seen = stage.add(kind!(side(1)), (3.0, 10.5));
        stage.step();
        assert_eq!(stage.world().unwrap().unit(unit).unwrap().target(), Some(seen));
    });
}

#[test]
fn twenty_soldiers_surround_one_target() {
    in_every_world((30, 30), |stage| {
        let def = soldier(stage.world().unwrap(), 0.4).sight(20.0);
        let target = stage.add(of(UnitDef::new().side(1).health(1e9)), (20.5, 15.5));
        let units = stage.add_group(of(def), (10, 15), 20);
        stage.play(240);
        let in_reach = units.iter().filter(|&&unit| distance(stage.at(unit), stage.at(target)) <= 1.0);
        let placed: Vec<_> = in_reach.map(|&unit| (unit, stage.at(unit))).collect();
        stage.play(150);
        assert!(
            placed.len() >= 8 && placed.iter().all(|&(unit, at)| distance(stage.at(unit), at) < 0.05),
            "{}",
            placed.len()
        );
    });
}

#[test]
fn units_whose_action_is_to_hold_are_not_shoved() {
    in_every_world((30, 5), |stage| {
        let def = reacting(stage.world().unwrap(), Action::Hold).side(1).sight(30.0);
        let line: Vec<_> = (0..5).map(|y| stage.add(of(def), (15.5, y as f32 + 0.5))).collect();
        let units = stage.add_group(kind!(), (6, 2), 30);
        stage.send(&units, (25, 2));
        stage.play(450);
        assert!(
            line.iter().all(|&unit| stage.at(unit).0 == 15.5)
                && units.iter().all(|&unit| stage.at(unit).0 < 15.5)
        );
    });
}

#[test]
fn allies_and_units_off_the_map_are_no_enemies() {
    let mut world = World::new(Map::new(9, 3).unwrap(), STEP).unwrap();
    let def = soldier(&mut world, 3.0);
    let [_, ally, carried] = [(def, 1.5), (def.side(1), 2.5), (def.side(2), 3.5)]
        .map(|(def, x)| world.spawn(&def, (x, 1.5)).unwrap());
    world.set_allied(0, 1, true).unwrap();
    world.take_off_map(carried).unwrap();
    assert_eq!(ticks(&mut world, 30), []);
    world.set_allied(1, 0, false).unwrap();
    assert!(
        ticks(&mut world, 30)
            .iter()
            .any(|event| matches!(event, Event::Hit { target, .. } if *target == ally))
    );
    assert_eq!(world.unit(carried).unwrap().health(), 100.0);
}

#[test]
fn an_order_waits_while_a_unit_fights_and_goes_on_from_the_same_waypoint() {
    let mut world = World::new(Map::new(40, 9).unwrap(), STEP).unwrap();
    let rules = [
        rule("walk", "fight").when(Fact::EnemyInReach).action(Action::Attack),
        rule("fight", "walk").unless(Fact::EnemyInReach).action(Action::Obey),
    ];
    let rules = world.add_rules(Rules::new("walk".into(), rules).unwrap()).unwrap();
    let unit =
        world.spawn(&UnitDef::new().weapon(Weapon::new(50.0, 2.0, 0.5)).rules(rules), (0.5, 4.5)).unwrap();
    world.spawn(&UnitDef::new().side(1), (20.5, 4.5)).unwrap();
    world.order(unit, &Order::through([(5.5, 4.5), (35.5, 4.5)])).unwrap();
    let events = ticks(&mut world, 400);
    assert!(events.iter().any(|event| matches!(event, Event::Died { .. })));
    assert!(matches!(events[..], [.., Event::Arrived { .. }]), "{events:?}");
}
