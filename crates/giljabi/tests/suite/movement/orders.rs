//! What units do with each kind of order.

use giljabi::crowd::{Event, Hindrance, Order, Progress, UnitId};
use giljabi::{Goal, Terrain};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::stage::{Stage, distance, in_every_way, in_four_ways, kind};

#[test]
fn repeated_clicks_do_not_slow_an_army() {
    for count in [1, 63, 64, 500] {
        in_four_ways((512, 512), |stage| {
            let units = stage.add_group(kind!(speed(4.0)), (20, 20), count);
            let start = stage.middle(&units);
            for click in 0..50 {
                stage.send(&units, (480 + click % 3, 470 + click % 2));
                stage.play(6);
            }
            let moved = distance(start, stage.middle(&units));
            assert!(moved >= 36.0, "{count} units moved {moved}");
        });
    }
}

/// Costs from 1 to 9 in no pattern, which makes every search long.
fn roughen(stage: &mut Stage, side: i32) {
    let random = &mut Pcg32::seed_from_u64(1);
    for (x, y) in (0..side / 4).flat_map(|x| (0..side / 4).map(move |y| (4 * x, 4 * y))) {
        stage.fill((x, y), (4, 4), Terrain::new(random.random_range(1..=9)));
    }
}

#[test]
fn repeated_clicks_do_not_starve_a_search_that_takes_longer_than_a_click() {
    in_four_ways((128, 128), |stage| {
        roughen(stage, 128);
        stage.fill((0, 0), (30, 128), Terrain::OPEN);
        stage.wall((24, 0), (1, 110));
        stage.budget = 500;
        let units = stage.add_group(kind!(speed(4.0)), (20, 20), 20);
        for click in 0..100 {
            stage.send(&units, (120 + click % 3, 10 + click % 2));
            stage.play(6);
        }
        assert!(stage.middle(&units).1 > 60.0, "they are at {:?}", stage.middle(&units));
    });
}

#[test]
fn units_sent_after_a_leader_in_every_step_catch_up() {
    in_four_ways((512, 512), |stage| {
        let units = stage.add_group(kind!(speed(4.0)), (20, 100), 64);
        let leader = stage.add(kind!(), (30.5, 100.5));
        stage.send(&[leader], (500, 100));
        for _ in 0..300 {
            let (x, y) = stage.at(leader);
            stage.send(&units, (x as i32, y as i32));
            stage.step();
        }
        let nearest =
            units.iter().map(|&unit| distance(stage.at(unit), stage.at(leader))).fold(f32::MAX, f32::min);
        assert!(nearest < 2.0 && distance(stage.middle(&units), stage.at(leader)) < 8.0, "{nearest}");
    });
}

#[test]
fn a_follower_keeps_its_distance_smoothly_and_ends_with_its_leader() {
    in_every_way((60, 30), |stage| {
        stage.wall((20, 0), (1, 20));
        let (leader, unit) =
            (stage.add(kind!(speed(2.0)), (10.5, 5.5)), stage.add(kind!(speed(4.0)), (2.5, 5.5)));
        stage.send(&[leader], (55, 5));
        stage.order(&[unit], &Order::follow(leader, 1.0));
        stage.play(150);
        let mut stops = 0;
        stage.watch_arrival(&[leader], 900, |stage| {
            assert!((0.6..2.2).contains(&distance(stage.at(unit), stage.at(leader))));
            stops += u32::from(distance(stage.unit(unit).velocity(), (0.0, 0.0)) < 0.5);
        });
        stage.play(30);
        assert!(stops < 5 && stage.unit(unit).progress() == Progress::Arrived, "it stood in {stops} steps");
        if let Some(world) = stage.world() {
            world.remove(leader).unwrap();
            assert!(matches!(stage.step()[..], [Event::Stranded { why: Hindrance::LeaderGone, .. }]));
        }
    });
}

#[test]
fn an_order_is_obeyed_at_once_even_with_no_budget() {
    for budget in [0, 50_000] {
        in_four_ways((512, 512), |stage| {
            let units = stage.add_group(kind!(), (100, 100), 64);
            stage.budget = budget;
            stage.send(&units, (110, 100));
            let starts: Vec<_> = units.iter().map(|&unit| stage.at(unit)).collect();
            stage.play(2);
            assert!(units.iter().zip(starts).all(|(&unit, start)| stage.at(unit).0 > start.0));
        });
    }
}

#[test]
fn no_group_costs_more_than_twice_a_larger_one() {
    in_four_ways((512, 512), |stage| {
        roughen(stage, 512);
        // They barely move, so only the first routes count.
        let units = stage.add_group(kind!(speed(0.01)), (20, 20), 200);
        let mut measure = |units: &[UnitId], goal| {
            let before = stage.work;
            stage.send(units, goal);
            stage.play(40);
            let work = stage.work - before;
            let before = stage.work;
            stage.order(units, &Order::stand());
            stage.play(40);
            // An edit makes the crowd forget its routes.
            stage.fill((511, 0), (1, 1), Terrain::new(10 + units.len() as u8));
            work - (stage.work - before)
        };
        let works = [1, 8, 63, 64, 200].map(|count| measure(&units[..count], (490, 480 + count as i32 % 11)));
        assert!(works[0] > 10_000 && works.windows(2).all(|pair| pair[0] <= 2 * pair[1]), "{works:?}");
        assert!(works[3] < 2 * works[0], "one search serves the group: {works:?}");
    });
}

#[test]
fn scattered_units_with_one_goal_come_to_share_a_field() {
    in_four_ways((128, 128), |stage| {
        roughen(stage, 128);
        let random = &mut Pcg32::seed_from_u64(2);
        let mut place = || (random.random_range(0.5..127.5), random.random_range(0.5..127.5));
        let units: Vec<_> =
            (0..600).map(|_| stage.add(kind!(speed(30.0), acceleration(200.0)), place())).collect();
        stage.send(&units, (64, 64));
        stage.play(10);
        // A world spends 32 on each decision.
        let work = stage.work - if stage.world().is_some() { 10 * 75 * 32 } else { 0 };
        assert!(work < 10 * 128 * 128, "{work}");
        stage.arrive(&units, 1500);
    });
}

#[test]
fn a_unit_takes_a_gate_that_opens() {
    in_every_way((21, 60), |stage| {
        stage.wall((10, 0), (1, 58));
        let unit = stage.add(kind!(), (5.5, 3.5));
        stage.send(&[unit], (15, 3));
        stage.play(15);
        stage.fill((10, 2), (1, 3), Terrain::OPEN);
        stage.arrive(&[unit], 105);
    });
}

#[test]
fn a_big_unit_puts_its_middle_as_near_to_a_point_as_it_fits() {
    in_every_way((20, 9), |stage| {
        stage.wall((10, 0), (1, 9));
        let class = stage.class_of_size(2);
        for (start, click, end) in [(3.0, 9.5, 9.1), (17.0, 11.5, 11.9), (2.0, 6.3, 6.3)] {
            let unit = stage.add(kind!(class(class), radius(0.9)), (start, 2.0));
            stage.order(&[unit], &Order::to(stage.point((click, 5.2))));
            stage.arrive(&[unit], 150);
            stage.play(10);
            assert!(distance(stage.at(unit), (end, 5.2)) < 0.12, "{:?}", stage.at(unit));
        }
    });
}

#[test]
fn a_click_on_a_wall_or_an_island_leads_as_near_as_possible() {
    in_every_way((30, 12), |stage| {
        stage.wall((20, 0), (4, 12));
        for (click, why) in [(21.5, Hindrance::GoalBlocked), (27.5, Hindrance::Unreachable)] {
            let units = stage.add_group(kind!(), (3, 5), 1);
            stage.order(&units, &Order::to(stage.point((click, 9.5))));
            assert!(matches!(stage.step()[..], [Event::Stranded { why: said, .. }] if said == why));
            stage.events.clear();
            stage.order(&units, &Order::near(stage.point((click, 9.5))));
            stage.arrive(&units, 200);
            assert!(distance(stage.at(units[0]), (19.7, 9.5)) < 0.7, "{:?}", stage.at(units[0]));
        }
    });
}

#[test]
fn waypoints_are_passed_without_stopping() {
    in_every_way((40, 30), |stage| {
        let unit = stage.add(kind!(), (2.5, 2.5));
        let points = [(12.5, 2.5), (22.5, 6.5), (22.5, 20.5), (35.5, 25.5)];
        stage.order(&[unit], &Order::through(points.map(|point| stage.point(point))));
        stage.play(5);
        let (mut nearest, mut slow_steps) = ([f32::MAX; 4], 0);
        stage.watch_arrival(&[unit], 500, |stage| {
            nearest = [0, 1, 2, 3].map(|index| nearest[index].min(distance(stage.at(unit), points[index])));
            let is_last_leg = distance(stage.at(unit), points[3]) < 1.0;
            slow_steps += u32::from(distance(stage.unit(unit).velocity(), (0.0, 0.0)) < 2.0 && !is_last_leg);
        });
        assert!(slow_steps == 0 && nearest.iter().all(|&nearest| nearest < 0.5), "{nearest:?}");
        let passed = stage.events.iter().filter_map(|event| match *event {
            Event::Passed { waypoint, .. } => Some(waypoint),
            _ => None,
        });
        assert_eq!(passed.collect::<Vec<_>>(), [0, 1, 2]);
    });
}

/// At speed 3, 120 seconds are 11.1 legs.
const PATROL: [(f32, f32); 2] = [(46.9, 20.5), (14.5, 20.5)];

#[test]
fn two_hundred_units_patrol_at_nearly_full_speed() {
    in_four_ways((62, 41), |stage| {
        let units = stage.add_group(kind!(), (14, 20), 200);
        stage.order(&units, &Order::patrol(PATROL.map(|point| stage.point(point))));
        stage.play(3600);
        assert!(stage.events.len() >= 10 * 200, "{} legs", stage.events.len() as f32 / 200.0);
        assert!(stage.events.iter().all(|event| matches!(event, Event::Passed { .. })));
    });
}

#[test]
fn two_hundred_units_that_are_sent_back_as_they_arrive_do_not_jam() {
    in_four_ways((62, 41), |stage| {
        let units = stage.add_group(kind!(), (14, 20), 200);
        let (ends, mut legs) = (PATROL.map(|(x, y)| (x as i32, y as i32)), vec![0; 200]);
        stage.send(&units, ends[0]);
        for _ in 0..3600 {
            for event in stage.step() {
                let Event::Arrived { unit, .. } = event else { panic!("{event:?}") };
                legs[unit.index()] += 1;
                stage.send(&[unit], ends[legs[unit.index()] % 2]);
            }
        }
        assert!(stage.events.len() >= 10 * 200, "{} legs", stage.events.len() as f32 / 200.0);
    });
}

#[test]
fn attackers_spread_round_a_building() {
    in_every_way((50, 40), |stage| {
        stage.wall((25, 14), (12, 12));
        let order = Order::reach(Goal::beside(stage.rect((25, 14), (12, 12))));
        let units = stage.add_group(kind!(), (6, 12), 52);
        stage.order(&units, &order);
        stage.play(750);
        assert!(stage.events.len() >= 42, "{} have arrived", stage.events.len());
        // The last ones walk round the building to the last free cells.
        stage.arrive(&units, 500);
        let places: Vec<_> = units.iter().map(|&unit| stage.at(unit)).collect();
        let touching =
            places.iter().filter(|(x, y)| (24.0..38.0).contains(x) && (13.0..27.0).contains(y)).count();
        assert!(touching >= 50 && places.iter().any(|&(x, _)| x > 37.0), "{touching} touch it");
        stage.play(90);
        assert!(units.iter().zip(places).all(|(&unit, at)| distance(stage.at(unit), at) < 0.3));
    });
}

#[test]
fn units_that_find_their_goal_full_arrive_beside_it() {
    in_every_way((40, 30), |stage| {
        let units = stage.add_group(kind!(), (6, 12), 40);
        stage.order(&units, &Order::reach(Goal::within(1, stage.cell((30, 15)))));
        stage.arrive(&units, 700);
        assert!(units.iter().all(|&unit| distance(stage.at(unit), (30.5, 15.5)) < 5.5));
    });
}

#[test]
fn followers_surround_their_target_and_those_in_reach_stand_still() {
    in_every_way((30, 30), |stage| {
        for (count, middle) in [(8, (20.5, 7.5)), (20, (20.5, 22.5))] {
            let target = stage.add(kind!(side(1)), middle);
            let units = stage.add_group(kind!(), (10, middle.1 as i32), count);
            stage.order(&units, &Order::follow(target, 0.4));
            stage.play(240);
            let in_reach = |&&unit: &&UnitId| distance(stage.at(unit), stage.at(target)) <= 1.0;
            let placed: Vec<_> = units.iter().filter(in_reach).map(|&unit| (unit, stage.at(unit))).collect();
            assert!(placed.len() >= 8, "{} of {count}", placed.len());
            stage.play(150);
            assert!(placed.iter().all(|&(unit, at)| distance(stage.at(unit), at) < 0.05));
        }
    });
}

#[test]
fn a_steered_unit_has_its_velocity_and_slides_along_walls() {
    in_every_way((20, 20), |stage| {
        stage.wall((10, 0), (1, 20));
        let unit = stage.add(kind!(), (5.5, 2.5));
        let (from, to) = (stage.point((0.0, 0.0)), stage.point((2.0, 1.0)));
        stage.order(&[unit], &Order::velocity([to[0] - from[0], to[1] - from[1]]));
        stage.play(32);
        assert!(distance(stage.at(unit), (7.55, 3.52)) < 0.1, "{:?}", stage.at(unit));
        stage.play(150);
        assert!(
            distance(stage.at(unit), (9.7, 8.5)) < 0.3 && stage.events.is_empty(),
            "{:?}",
            stage.at(unit)
        );
    });
}
