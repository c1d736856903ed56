//! Corridors, dead ends, and puzzles in which units must pass each other.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;

use giljabi::Moves;
use giljabi::traffic::{Agent, Hindrance, Traffic, UnitId};
use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};
use rand_pcg::Pcg32;

use super::referee::{Game, model_of};
use crate::oracle::{Model, Xy};
use crate::rules::oracle::{At, Rules, place};
use crate::scenes::{for_seeds, symmetries};

/// Runs the trips, each with the size of its unit, on a text map in all eight ways to mirror and turn it. All units must
/// end on their goals. Returns the most ticks that it took.
#[track_caller]
fn solve(rows: &[&str], time_step: Option<f32>, trips: &[(Xy, Xy, i32)]) -> u64 {
    let plain = model_of(rows, Moves::Four);
    let side = plain.width.max(plain.height);
    let ticks = symmetries(side).map(|turned| {
        let mut model =
            Model { width: side, height: side, tiles: vec![0; (side * side) as usize], ..plain.clone() };
        for cell in plain.cells() {
            let slot = model.slot(turned(cell));
            model.tiles[slot] = plain.tiles[plain.slot(cell)];
        }
        let corner = |(x, y): Xy, size: i32| {
            let (a, b) = (turned((x, y)), turned((x + size - 1, y + size - 1)));
            (a.0.min(b.0), a.1.min(b.1))
        };
        let mut game = Game::new(model, time_step);
        let units: Vec<(UnitId, Xy)> = (trips.iter().zip([3.0, 1.3, 5.0].into_iter().cycle()))
            .map(|(&(from, to, size), speed)| {
                let unit = game.try_add(Agent::new().speed(speed), size, corner(from, size)).unwrap();
                if from != to {
                    game.order(unit, corner(to, size));
                }
                (unit, corner(to, size))
            })
            .collect();
        let ticks = game.settle(20_000);
        assert!(
            units.iter().all(|&(unit, goal)| game.cell(unit) == goal),
            "{:?}\n{}",
            game.endings,
            game.picture()
        );
        ticks
    });
    ticks.max().unwrap()
}

#[test]
fn of_two_who_meet_in_a_corridor_one_backs_out() {
    let rows = ["..################..", "....................", "..################.."];
    let trips = [((0, 1), (19, 1), 1), ((19, 1), (0, 1), 1)];
    // One walks 9 steps in, 9 back and aside, and then the whole way.
    assert!(solve(&rows, None, &trips) <= 40);
    solve(&rows, Some(0.1), &trips);
}

#[test]
fn a_unit_lets_another_out_of_a_long_dead_end() {
    let (wall, corridor) = (format!("..{}", "#".repeat(80)), ".".repeat(82));
    let trips = [((79, 1), (81, 1), 1), ((80, 1), (0, 0), 1)];
    // 80 steps out, and 80 in again.
    assert!(solve(&[&wall, &corridor, &wall], None, &trips) <= 166);
}

#[test]
fn idle_units_leave_a_dead_end_and_come_back_in_order() {
    let rows = ["...######", ".........", "...######"];
    let trips = [((0, 0), (8, 1), 1), ((4, 1), (4, 1), 1), ((5, 1), (5, 1), 1), ((7, 1), (7, 1), 1)];
    assert!(solve(&rows, None, &trips) <= 60);
    solve(&rows, Some(0.1), &trips);
}

#[test]
fn a_crowd_takes_turns_at_one_cell_in_a_dead_end() {
    let (hall, corridor) = (format!("{}{}", ".".repeat(10), "#".repeat(10)), ".".repeat(20));
    let rows: Vec<&str> = (0..9).map(|y| if y == 4 { &corridor[..] } else { &hall[..] }).collect();
    for (depth, goes_home) in [(10, false), (10, true), (9, false), (6, true), (2, true)] {
        for (time_step, ticks_a_step) in [(None, 1), (Some(1.0 / 9.0), 3)] {
            let mut game = Game::new(model_of(&rows, Moves::Eight), time_step);
            let homes = (0..18).map(|number| (number / 9, number % 9));
            let mut waiting: Vec<_> = homes.map(|home| (game.trip(home, (9 + depth, 4)), home)).collect();
            // Each unit walks in and out, and needs a few steps to get through the crowd.
            let most_ticks = 18 * (2 * depth as u64 + 6) * ticks_a_step;
            while !waiting.is_empty() {
                assert!(game.traffic.ticks() < most_ticks, "depth {depth}:\n{}", game.picture());
                game.tick();
                for (unit, home) in
                    waiting.extract_if(.., |trip| game.ending(trip.0).is_some()).collect::<Vec<_>>()
                {
                    assert_eq!(game.ending(unit), Some(Ok(())));
                    if goes_home {
                        game.order(unit, home);
                    }
                }
            }
        }
    }
}

#[test]
fn a_queue_lets_units_out_of_a_room_that_it_has_filled() {
    let rows = ["......######", "......######", "............", "......####..", "......######"];
    for time_step in [None, Some(1.0 / 9.0)] {
        let mut game = Game::new(model_of(&rows, Moves::Four), time_step);
        let inside = [(10, 2), (11, 2), (10, 3), (11, 3)];
        let queue = (6..10).map(|x| (x, 2)).chain((0..5).flat_map(|y| [(5, y), (4, y)]));
        // The queue has its orders first, and so has priority.
        let mut trips: Vec<_> =
            queue.zip(0..).map(|(from, n)| (game.trip(from, (11, 3)), (n / 5, n % 5))).collect();
        let leavers = inside.map(|cell| game.add(cell));
        game.tick();
        leavers.iter().zip(0..).for_each(|(&unit, y)| game.order(unit, (3, y)));
        while !trips.is_empty() {
            assert!(
                game.traffic.ticks() < if time_step.is_some() { 900 } else { 300 },
                "\n{}",
                game.picture()
            );
            game.tick();
            assert!(game.endings.values().all(|ending| ending.0.is_ok()));
            let done: Vec<_> = trips.extract_if(.., |trip| game.ending(trip.0).is_some()).collect();
            done.into_iter().for_each(|(unit, home)| game.order(unit, home));
        }
    }
}

#[test]
fn three_units_reverse_their_order_with_one_niche() {
    let rows = ["##.####", "......."];
    solve(&rows, None, &[((5, 1), (3, 1), 1), ((4, 1), (4, 1), 1), ((3, 1), (5, 1), 1)]);
}

#[test]
fn two_columns_pass_through_one_door() {
    let rows = ["......#......", "......#......", ".............", "......#......", "......#......"];
    let left = (0..3).flat_map(|x| (0..5).map(move |y| (x, y)));
    let trips: Vec<_> =
        left.flat_map(|(x, y)| [((x, y), (12 - x, y), 1), ((12 - x, y), (x, y), 1)]).collect();
    // A door lets one unit through in a step, so 30 units need over 40 steps with the walk.
    assert!(solve(&rows, None, &trips) <= 110);
    solve(&rows, Some(0.1), &trips);
}

#[test]
fn a_long_queue_also_uses_a_door_that_is_farther_away() {
    let rows: Vec<String> = (0..15)
        .map(|y| format!("{0}{1}{0}", ".".repeat(12), if y == 3 || y == 12 { '.' } else { '#' }))
        .collect();
    let mut game = Game::on(&rows.iter().map(String::as_str).collect::<Vec<_>>());
    for (x, y) in (0..10).flat_map(|x| (0..7).map(move |y| (x, y))) {
        game.trip((x, y), (x + 15, y));
    }
    let mut users = BTreeSet::new();
    while game.endings.len() < 70 {
        game.tick();
        users.extend(game.traffic.unit_at((12, 12)).map(|unit| unit.id()));
    }
    assert!(users.len() >= 10, "{} took the far door, in {} ticks", users.len(), game.traffic.ticks());
}

#[test]
fn large_units_pass_each_other_and_small_ones_in_a_corridor() {
    let rows = ["....########....", "................", "................", "....########...."];
    for time_step in [None, Some(0.1)] {
        solve(&rows, time_step, &[((0, 1), (14, 1), 2), ((14, 1), (0, 1), 2)]);
        solve(&rows, time_step, &[((0, 1), (14, 1), 2), ((15, 1), (0, 1), 1), ((8, 2), (8, 2), 1)]);
    }
}

#[test]
fn a_large_unit_lets_others_out_of_a_dead_end() {
    let rows = ["....#######", "...........", "...........", "....#######", "....#######"];
    for time_step in [None, Some(0.1)] {
        solve(&rows, time_step, &[((5, 1), (9, 1), 2), ((8, 1), (0, 3), 2)]);
        solve(&rows, time_step, &[((5, 1), (9, 1), 2), ((8, 1), (0, 0), 1), ((7, 2), (7, 2), 1)]);
    }
}

#[test]
fn units_that_cannot_pass_say_that_they_are_stuck_unless_they_may_swap() {
    let mut game = Game::on(&["......"]);
    let units = [game.trip((0, 0), (5, 0)), game.trip((5, 0), (0, 0))];
    let ticks = game.settle(1000);
    assert_eq!(units.map(|unit| game.ending(unit)), [Some(Err(Hindrance::Stuck)); 2]);
    assert!(ticks >= u64::from(Traffic::PATIENCE));

    let mut game = Game::on(&["......"]).with_swaps();
    let units = [game.trip((0, 0), (5, 0)), game.trip((5, 0), (0, 0))];
    assert_eq!(game.settle(1000), 5);
    assert_eq!(units.map(|unit| game.cell(unit)), [(5, 0), (0, 0)]);
}

#[test]
fn a_full_ring_turns() {
    let mut game = Game::on(&["...", ".#.", "..."]);
    let ring = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1)];
    (0..8).for_each(|place| _ = game.trip(ring[place], ring[(place + 2) % 8]));
    assert_eq!(game.settle(10), 2);
}

#[test]
fn units_take_turns_on_a_staircase() {
    let mut model = model_of(&["...#...", "...#...", "...#..."], Moves::Four);
    model.links = vec![((1, 1), (5, 1), 1.0), ((5, 1), (1, 1), 1.0)];
    for time_step in [None, Some(0.1)] {
        let mut game = Game::new(model.clone(), time_step);
        let trips = (0..3).flat_map(|y| [((0, y), (6, y)), ((6, y), (0, y))]);
        let units: Vec<_> = trips.map(|(from, to)| (game.trip(from, to), to)).collect();
        game.settle(if time_step.is_some() { 150 } else { 25 });
        assert!(units.iter().all(|&(unit, goal)| game.cell(unit) == goal));
    }
}

#[test]
fn nobody_is_pushed_through_a_link_with_no_way_back() {
    let links = vec![((3, 0), (5, 0), 1.0)];
    let mut game = Game::new(Model { links, ..model_of(&["....#."], Moves::Four) }, None);
    let (idle, walker) = (game.add((3, 0)), game.trip((0, 0), (3, 0)));
    game.settle(1000);
    assert_eq!((game.cell(idle), game.ending(walker)), ((3, 0), Some(Err(Hindrance::Stuck))));
}

/// A few corridors that grow from one cell, and seldom join.
fn narrow_map(rng: &mut Pcg32, size: Range<u8>) -> Model {
    let mut model = model_of(&["#######"; 5], Moves::Four);
    let (wanted, cells) = (rng.random_range(size), model.cells());
    model.tiles[rng.random_range(0..35)] = 1;
    for _ in 0..500 {
        let slot = rng.random_range(0..35);
        let (open, neighbours) = (model.tiles.iter().sum::<u8>(), model.steps(cells[slot]).len());
        if open < wanted && (neighbours == 1 || neighbours > 1 && rng.random_bool(0.05)) {
            model.tiles[slot] = 1;
        }
    }
    model
}

/// Tries every position that single steps can reach.
fn is_solvable(rules: &Rules, starts: &[At], goals: &[At]) -> bool {
    let moves: BTreeMap<At, _> =
        open_places(rules).into_iter().map(|cell| (cell, rules.map_moves(cell))).collect();
    let (mut seen, mut queue) = (BTreeSet::from([starts.to_vec()]), VecDeque::from([starts.to_vec()]));
    while let Some(cells) = queue.pop_front() {
        for unit in 0..cells.len() {
            for &(to, _) in moves[&cells[unit]].iter().filter(|step| !cells.contains(&step.0)) {
                let mut next = cells.clone();
                next[unit] = to;
                if seen.insert(next.clone()) {
                    queue.push_back(next);
                }
            }
        }
    }
    seen.contains(goals)
}

fn open_places(rules: &Rules) -> Vec<At> {
    rules.places().into_iter().filter(|&cell| rules.is_open(cell)).collect()
}

/// Sends a few units to random cells. They must come to rest, and on their goals if that is possible.
fn check_puzzle(mut game: Game, rng: &mut Pcg32) {
    let mut cells = open_places(&game.rules);
    let count = rng.random_range(2..=4).min(cells.len() - 1);
    let [starts, goals] = [(); 2].map(|()| {
        cells.shuffle(rng);
        cells[..count].to_vec()
    });
    let units: Vec<UnitId> =
        starts.iter().zip(&goals).map(|(&from, &to)| game.trip(place(from), place(to))).collect();
    game.settle(10_000);
    if is_solvable(&game.rules, &starts, &goals) {
        let ends: Vec<At> = units.iter().map(|&unit| game.at(unit)).collect();
        assert_eq!(ends, goals, "\n{}", game.picture());
    }
}

#[test]
fn every_small_puzzle_is_solved_if_it_can_be_and_comes_to_rest_if_not() {
    for_seeds(0..150, |rng| {
        let model = narrow_map(rng, 6..14);
        check_puzzle(Game::new(model, rng.random_bool(0.25).then_some(0.2)), rng);
    });
}

#[test]
fn so_is_every_small_puzzle_on_two_floors() {
    for_seeds(0..150, |rng| {
        let floors = [(); 2].map(|()| narrow_map(rng, 3..8));
        let stairs = [0, 1].map(|floor| {
            let model = &floors[usize::from(floor)];
            (floor, model.cells().into_iter().filter(|&cell| model.is_open(cell)).choose(rng).unwrap())
        });
        check_puzzle(Game::on_floors(floors.into(), &[stairs], rng.random_bool(0.25).then_some(0.2)), rng);
    });
}
