//! How units get past walls and each other.

use giljabi::Terrain;
use giljabi::crowd::{Event, Hindrance, Order, Progress, Unit};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::stage::{Xy, distance, in_every_way, in_four_ways, kind};

fn off_the_line(at: Xy, from: Xy, to: Xy) -> f32 {
    ((at.0 - from.0) * (to.1 - from.1) - (at.1 - from.1) * (to.0 - from.0)).abs() / distance(from, to)
}

#[test]
fn units_walk_no_dogleg() {
    for count in [1, 30] {
        in_every_way((120, 60), |stage| {
            let units = stage.add_group(kind!(), (5, 5), count);
            stage.send(&units, (105, 46));
            stage.watch_arrival(&units, 1250, |stage| {
                assert!(off_the_line(stage.middle(&units), (5.5, 5.5), (105.5, 46.5)) < 1.0);
            });
        });
    }
}

#[test]
fn a_unit_walks_straight_from_corner_to_corner() {
    in_every_way((120, 60), |stage| {
        stage.wall((50, 0), (2, 40));
        stage.wall((80, 15), (2, 45));
        let unit = stage.add(kind!(), (5.5, 5.5));
        stage.send(&[unit], (115, 46));
        let corners = [(5.5, 5.5), (50.0, 40.0), (52.0, 40.0), (80.0, 15.0), (82.0, 15.0), (115.5, 46.5)];
        let length: f32 = corners.windows(2).map(|leg| distance(leg[0], leg[1])).sum();
        stage.watch_arrival(&[unit], (10.2 * length) as u32, |stage| {
            let off = corners.windows(2).map(|leg| off_the_line(stage.at(unit), leg[0], leg[1]));
            assert!(off.fold(f32::MAX, f32::min) < 1.0, "{:?}", stage.at(unit));
        });
    });
}

#[test]
fn a_shortcut_does_not_leave_a_road() {
    in_every_way((40, 30), |stage| {
        stage.fill((0, 0), (40, 30), Terrain::new(5));
        stage.fill((2, 2), (35, 1), Terrain::OPEN);
        stage.fill((36, 2), (1, 25), Terrain::OPEN);
        let unit = stage.add(kind!(), (2.5, 2.5));
        stage.send(&[unit], (36, 26));
        stage.arrive(&[unit], 620);
    });
}

#[test]
fn a_walker_goes_round_two_enemies_that_stand_a_cell_apart() {
    for offset in 0..10 {
        in_every_way((21, 21), |stage| {
            let standers =
                [10.0, 11.0].map(|y| stage.add(kind!(side(1), mass(10.0), radius(0.4)), (10.5, y)));
            let unit = stage.add(kind!(), (2.5, 10.05 + 0.1 * offset as f32));
            stage.order(&[unit], &Order::to(stage.point((18.5, stage.at(unit).1))));
            stage.arrive(&[unit], 200);
            assert!(distance(stage.at(standers[0]), (10.5, 10.0)) < 0.1);
        });
    }
}

#[test]
fn a_walker_goes_round_fixtures() {
    for count in [3, 13] {
        in_every_way((21, 21), |stage| {
            for index in 0..count {
                stage.add(kind!(speed(0.0), radius(0.5)), (10.5, (10 - count / 2 + index) as f32 + 0.5));
            }
            let unit = stage.add(kind!(), (2.5, 10.5));
            stage.send(&[unit], (18, 10));
            stage.arrive(&[unit], 170 + 10 * count as u32);
        });
    }
}

#[test]
fn a_walker_finds_the_way_out_of_a_pocket_of_enemies() {
    in_every_way((30, 21), |stage| {
        let sides = (10..16).flat_map(|x| [(x, 7), (x, 13)]).chain((7..14).map(|y| (16, y)));
        for (x, y) in sides {
            stage.add(kind!(side(1), immovable(true), radius(0.45)), (x as f32 + 0.5, y as f32 + 0.5));
        }
        let unit = stage.add(kind!(), (2.5, 10.5));
        stage.send(&[unit], (26, 10));
        stage.arrive(&[unit], 480);
    });
}

#[test]
fn units_take_a_far_gap_when_standing_units_plug_the_near_ones() {
    for gaps in [&[9][..], &[9, 40]] {
        in_every_way((40, 70), |stage| {
            stage.wall((20, 0), (1, 66));
            for &gap in gaps {
                stage.fill((20, gap), (1, 2), Terrain::OPEN);
                for y in [gap, gap + 1] {
                    stage.add(kind!(side(1), speed(0.0), radius(0.5)), (20.5, y as f32 + 0.5));
                }
            }
            let units = stage.add_group(kind!(), (8, 10), 30);
            stage.send(&units, (32, 10));
            stage.arrive(&units, 1900);
        });
    }
}

#[test]
fn nobody_gets_past_a_solid_plug() {
    for (speed, acceleration) in [(3.0, 24.0), (40.0, 1000.0)] {
        in_four_ways((40, 21), |stage| {
            stage.wall((18, 0), (5, 21));
            stage.fill((18, 10), (5, 1), Terrain::OPEN);
            stage.add(kind!(side(1), radius(0.5), mass(1e6)), (19.5, 10.5));
            let units = stage.add_group(kind!(speed(speed), acceleration(acceleration)), (10, 10), 100);
            stage.send(&units, (35, 10));
            for _ in 0..1200 {
                stage.step();
                assert!(units.iter().all(|&unit| stage.at(unit).0 < 19.6));
            }
            assert!(
                stage
                    .events
                    .iter()
                    .any(|event| matches!(event, Event::Stranded { why: Hindrance::Stuck, .. }))
            );
        });
    }
}

#[test]
fn a_very_fast_unit_does_not_pass_through_an_enemy() {
    in_every_way((200, 1), |stage| {
        let enemy = stage.add(kind!(side(1), immovable(true)), (150.5, 0.5));
        stage.add_group(kind!(side(1)), (190, 0), 10);
        let unit = stage.add(kind!(speed(1000.0), acceleration(1e6)), (0.5, 0.5));
        stage.send(&[unit], (170, 0));
        stage.play(60);
        assert!(
            (149.0..150.2).contains(&stage.at(unit).0) && stage.at(enemy) == (150.5, 0.5),
            "{:?}",
            stage.at(unit)
        );
    });
}

#[test]
fn a_line_that_holds_is_not_moved_or_passed() {
    for count in [1, 30] {
        in_four_ways((30, 9), |stage| {
            let line: Vec<_> = (0..9).map(|y| stage.add(kind!(side(1)), (15.5, y as f32 + 0.5))).collect();
            stage.order(&line, &Order::hold());
            let units = stage.add_group(kind!(), (6, 4), count);
            stage.send(&units, (25, 4));
            stage.play(900);
            assert!(line.iter().zip(0..).all(|(&unit, y)| stage.at(unit) == (15.5, y as f32 + 0.5)));
            assert!(units.iter().all(|&unit| stage.at(unit).0 < 15.5));
            let neighbours =
                |&unit: &_| stage.crowd().within(stage.unit(unit).position(), 0.45).unwrap().len() - 1;
            assert_eq!(units.iter().map(neighbours).sum::<usize>(), 0, "they do not pile up in front of it");
        });
    }
}

#[test]
fn friends_squeeze_past_a_line_that_holds() {
    in_every_way((30, 5), |stage| {
        let line: Vec<_> = (0..5).map(|y| stage.add(kind!(radius(0.5)), (15.5, y as f32 + 0.5))).collect();
        stage.order(&line, &Order::hold());
        let units = stage.add_group(kind!(), (6, 2), 10);
        stage.send(&units, (25, 2));
        stage.arrive(&units, 700);
        assert!(line.iter().zip(0..).all(|(&unit, y)| stage.at(unit) == (15.5, y as f32 + 0.5)));
    });
}

#[test]
fn a_fast_unit_overtakes_slow_friends() {
    for count in [3, 12] {
        in_every_way((60, 21), |stage| {
            let slow = stage.add_group(kind!(speed(1.0)), (9, 10), count);
            let fast = stage.add(kind!(speed(6.0)), (3.5, 10.5));
            stage.send(&[&slow[..], &[fast]].concat(), (55, 10));
            stage.arrive(&[fast], 320);
        });
    }
}

#[test]
fn two_hundred_units_pass_a_door_of_two_cells_in_eighteen_seconds() {
    in_four_ways((60, 40), |stage| {
        stage.wall((30, 0), (1, 19));
        stage.wall((30, 21), (1, 19));
        let units = stage.add_group(kind!(), (20, 20), 200);
        stage.send(&units, (48, 20));
        let mut steps = 0;
        stage.watch_arrival(&units, 1200, |stage| {
            steps +=
                u32::from((1..200).contains(&units.iter().filter(|&&unit| stage.at(unit).0 > 30.5).count()));
        });
        println!("{steps} steps");
        assert!(steps <= 18 * 30, "{steps} steps");
    });
}

#[test]
fn crowds_that_cross_barely_overlap() {
    for (side, start, way) in
        [(0, (16.5, 2.5), (0.0, 28.0)), (0, (30.5, 16.6), (-28.0, 0.0)), (1, (30.5, 16.6), (-28.0, 0.0))]
    {
        in_four_ways((40, 40), |stage| {
            let mut units = Vec::new();
            for (side, (x, y), way) in [(0, (2.5, 16.5), (28.0, 0.0)), (side, start, way)] {
                for at in (0..49).map(|index| (x + (index % 7) as f32, y + (index / 7) as f32)) {
                    let unit = stage.add(kind!(side(side)), at);
                    stage.order(&[unit], &Order::to(stage.point((at.0 + way.0, at.1 + way.1))));
                    units.push(unit);
                }
            }
            stage.watch_arrival(&units, 420, |stage| {
                let too_near =
                    |unit: Unit<'_>| stage.crowd().within(unit.position(), 0.55).unwrap().len() > 1;
                assert!(!stage.crowd().units().any(too_near));
            });
        });
    }
}

#[test]
fn no_unit_of_a_mixed_army_is_stranded_among_ragged_rocks() {
    in_four_ways((70, 50), |stage| {
        let random = &mut Pcg32::seed_from_u64(stage.cell((0, 0))[0] as u64);
        for _ in 0..70 {
            let corner = (random.random_range(18..50), random.random_range(0..47));
            stage.wall(corner, (random.random_range(1..4), random.random_range(1..4)));
        }
        let class = stage.class_of_size(2);
        let tanks = kind!(class(class), radius(0.9), speed(2.0), mass(10.0), acceleration(4.0));
        let units =
            [stage.add_group(kind!(speed(4.0)), (8, 14), 120), stage.add_group(tanks, (8, 34), 30)].concat();
        stage.order(&units, &Order::to(stage.point((61.0, 25.0))));
        stage.arrive(&units, 3000);
    });
}

#[test]
fn a_unit_that_is_built_over_stays_in_its_own_region() {
    for (corner, size) in [((7, 9), (3, 3)), ((3, 9), (11, 6)), ((0, 9), (17, 7))] {
        in_every_way((17, 17), |stage| {
            stage.wall((0, 8), (17, 1));
            let units = [9.5, 10.5].map(|y| stage.add(kind!(), (8.5, y)));
            stage.step();
            stage.wall(corner, size);
            assert!(matches!(stage.step()[..], [Event::Jumped { .. }, Event::Jumped { .. }]));
            assert!(units.iter().all(|&unit| stage.at(unit).1 > 9.0));
            let cells = units.map(|unit| stage.unit(unit).cell());
            assert!(cells.iter().all(|&cell| stage.map().terrain(cell) == Some(Terrain::OPEN)));
        });
    }
}

#[test]
fn a_unit_leaves_a_covered_bend_by_the_way_that_it_came() {
    in_every_way((12, 12), |stage| {
        stage.wall((0, 0), (12, 12));
        for (corner, size) in [((0, 0), (12, 1)), ((2, 2), (6, 1)), ((7, 2), (1, 9))] {
            stage.fill(corner, size, Terrain::OPEN);
        }
        let unit = stage.add(kind!(), (2.5, 2.5));
        stage.wall((2, 2), (6, 5));
        stage.step();
        assert!(distance(stage.at(unit), (7.5, 7.5)) < 0.3, "{:?}", stage.at(unit));
    });
}

#[test]
fn ten_thousand_units_under_one_building_are_moved_out_within_the_budget() {
    in_four_ways((140, 140), |stage| {
        let cells =
            (0..10_000).map(|index| ((20 + index % 100) as f32 + 0.5, (20 + index / 100) as f32 + 0.5));
        let units: Vec<_> = cells.map(|at| stage.add(kind!(), at)).collect();
        stage.wall((20, 20), (100, 100));
        stage.play(12);
        assert!(stage.work <= 12 * (stage.budget + 256));
        let is_inside = |(x, y): Xy| (20.0..120.0).contains(&x) && (20.0..120.0).contains(&y);
        assert_eq!(units.iter().filter(|&&unit| is_inside(stage.at(unit))).count(), 0);
    });
}

#[test]
fn a_buried_unit_comes_back_when_the_building_goes() {
    in_every_way((6, 6), |stage| {
        let unit = stage.add(kind!(), (2.5, 2.5));
        stage.wall((0, 0), (6, 6));
        stage.play(100);
        assert_eq!(stage.unit(unit).progress(), Progress::Buried);
        stage.fill((0, 0), (6, 6), Terrain::OPEN);
        stage.step();
        stage.send(&[unit], (5, 5));
        stage.arrive(&[unit], 60);
    });
}

#[test]
fn a_pile_spreads_out_and_comes_to_rest() {
    in_four_ways((60, 60), |stage| {
        let units: Vec<_> = (0..600).map(|_| stage.add(kind!(), (30.5, 30.5))).collect();
        stage.play(600);
        let crowd = stage.crowd();
        assert!(crowd.units().all(|unit| unit.is_resting()));
        assert!(units.iter().all(|&unit| crowd.within(stage.unit(unit).position(), 0.5).unwrap() == [unit]));
    });
}
