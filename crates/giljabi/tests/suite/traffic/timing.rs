//! How long steps take, and where units are drawn.

use giljabi::Moves;
use giljabi::traffic::{Agent, Unit};
use rand::Rng;

use super::referee::{Game, model_of};
use crate::scenes::for_seeds;

fn drawn_at(unit: Unit<'_>) -> [f32; 2] {
    let (from, to, share) = (unit.previous_place().cell, unit.cell(), unit.step_fraction());
    [(from.x, to.x), (from.y, to.y)].map(|(from, to)| from as f32 + share * (to - from) as f32)
}

#[test]
fn a_walk_takes_its_cost_divided_by_the_speed() {
    let cases = [(vec!["..........."], (10, 0), 10.0), (vec!["..33..9...."], (10, 0), 22.0)];
    let diagonal = (vec!["......"; 6], (5, 5), 5.0 * 2f32.sqrt());
    for (rows, goal, cost) in cases.into_iter().chain([diagonal]) {
        for (speed, time_step) in [(3.0, 1.0 / 60.0), (7.3, 0.1), (0.37, 0.05)] {
            let mut game = Game::new(model_of(&rows, Moves::Eight), Some(time_step));
            let unit = game.try_add(Agent::new().speed(speed), 1, (0, 0)).unwrap();
            game.order(unit, goal);
            let (ticks, exact) = (game.settle(10_000) as f32, cost / speed / time_step);
            assert!((exact - 0.01..exact + 1.01).contains(&ticks), "{ticks} ticks, and not {exact}");
        }
    }
}

#[test]
fn a_game_chooses_the_terrain_on_which_units_have_their_speed() {
    for (cost, ticks) in [(Some(1), 32), (Some(4), 8), (None, 16)] {
        let mut game = Game::new(model_of(&["224"], Moves::Four), Some(0.125));
        game.traffic.set_speed_at_cost(cost).unwrap();
        let unit = game.try_add(Agent::new().speed(1.5), 1, (0, 0)).unwrap();
        game.order(unit, (2, 0));
        assert_eq!(game.settle(100), ticks);
    }
    assert!(Game::on(&["."]).traffic.set_speed_at_cost(0).is_err());
}

#[test]
fn a_turn_is_one_step_on_any_terrain_and_so_is_a_tick_at_any_speed() {
    for (time_step, speed) in [(None, 0.01), (Some(1.0), 1000.0)] {
        let mut game = Game::new(model_of(&[".9.9."], Moves::Four), time_step);
        let unit = game.try_add(Agent::new().speed(speed), 1, (0, 0)).unwrap();
        game.order(unit, (4, 0));
        assert_eq!(game.settle(10), 4);
    }
}

#[test]
fn a_unit_is_drawn_at_an_even_speed_across_the_cells() {
    let mut game = Game::new(model_of(&["........"], Moves::Four), Some(0.1));
    let unit = game.try_add(Agent::new().speed(2.3), 1, (0, 0)).unwrap();
    game.order(unit, (7, 0));
    for tick in 1..40 {
        game.tick();
        let [x, _] = drawn_at(game.traffic.unit(unit).unwrap());
        assert!((x - (0.23 * tick as f32).min(7.0)).abs() < 1e-3, "at {x} in tick {tick}");
    }
}

#[test]
fn a_column_of_equal_units_walks_without_gaps() {
    let mut game = Game::new(model_of(&[&".".repeat(30)], Moves::Four), Some(0.1));
    for x in 0..10 {
        let unit = game.try_add(Agent::new().speed(2.5), 1, (x, 0)).unwrap();
        game.order(unit, (x + 20, 0));
    }
    assert_eq!(game.settle(200), 80);
}

#[test]
fn a_fast_unit_overtakes_a_slow_one_in_the_open() {
    for moves in [Moves::Four, Moves::Eight] {
        let mut game = Game::new(model_of(&[&".".repeat(60)[..]; 3], moves), Some(0.05));
        let [fast, slow] = [(5.0, 0), (1.0, 3)]
            .map(|(speed, x)| game.try_add(Agent::new().speed(speed), 1, (x, 1)).unwrap());
        game.order(fast, (59, 1));
        game.order(slow, (58, 1));
        game.settle(2000);
        // Alone, they need 236 and 1,100 ticks.
        assert!(
            game.endings[&fast].1 <= 300 && game.endings[&slow].1 <= 1150,
            "{moves:?} {:?}",
            game.endings
        );
    }
}

#[test]
fn units_of_any_speeds_are_never_drawn_on_top_of_each_other() {
    for_seeds(0..12, |rng| {
        let rows = ["....#....", "..3.#.2..", ".........", "..5.#....", "....#.4.."];
        let mut game =
            Game::new(model_of(&rows, if rng.random() { Moves::Four } else { Moves::Eight }), Some(0.04));
        for (x, y) in (0..5).flat_map(|y| [(0, y), (8, y)]) {
            let unit = game.try_add(Agent::new().speed(rng.random_range(1.0..9.0)), 1, (x, y)).unwrap();
            game.order(unit, (8 - x, 4 - y));
        }
        while game.traffic.units().any(|unit| unit.order().is_some()) {
            game.tick();
            let places: Vec<[f32; 2]> = game.traffic.units().map(drawn_at).collect();
            for (index, a) in places.iter().enumerate() {
                let gap =
                    places[..index].iter().map(|b| (a[0] - b[0]).hypot(a[1] - b[1])).fold(9.0, f32::min);
                // A unit that follows another round a sharp corner comes this close.
                assert!(gap > 0.4, "{gap} apart in tick {}", game.traffic.ticks());
            }
        }
        assert!(game.endings.values().all(|ending| ending.0.is_ok()));
    });
}
