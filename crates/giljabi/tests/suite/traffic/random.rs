//! Seeded scenes on every layout, in which the referee checks each step.

use giljabi::Goal;
use giljabi::traffic::{Agent, Hindrance, UnitId};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::referee::Game;
use crate::oracle::{Xy, assert_close};
use crate::scenes::{Scene, for_scenes};

/// A game with units of mixed sizes, speeds and sides, in either kind of time.
pub fn mixed_game(scene: &mut Scene) -> Game {
    let mut game = Game::new(scene.model.clone(), *[None, None, Some(0.1)].choose(&mut scene.rng).unwrap());
    if scene.rng.random_bool(0.2) {
        game = game.with_swaps();
    }
    game.work = *[u64::MAX, u64::MAX, 3000, 150].choose(&mut scene.rng).unwrap();
    let sides = *[1, 1, 3].choose(&mut scene.rng).unwrap();
    game.traffic.set_allied(0, 1, true).unwrap();
    for _ in 0..*[3, 12, 40].choose(&mut scene.rng).unwrap() {
        add_any(scene, &mut game, sides);
    }
    game
}

fn add_any(scene: &mut Scene, game: &mut Game, sides: u8) {
    let speed = *[3.0, 7.0, 10.0, 50.0].choose(&mut scene.rng).unwrap();
    let agent = Agent::new().speed(speed).side(scene.rng.random_range(0..sides));
    let sizes = [scene.model.size, scene.model.size, 1, if scene.model.is_hex() { 1 } else { 2 }];
    let (size, cell) = (*sizes.choose(&mut scene.rng).unwrap(), scene.likely_open_cell());
    if let Ok(unit) = game.try_add(agent, size, cell) {
        order_any(scene, game, unit);
    }
}

fn order_any(scene: &mut Scene, game: &mut Game, unit: UnitId) {
    let cell = scene.likely_open_cell();
    match scene.rng.random_range(0..5) {
        0 => {
            let cells = vec![cell, scene.any_cell(), scene.any_cell()];
            game.order_to(unit, Goal::any(cells.clone()), cells);
        }
        1 => {
            let model = &game.rules_for(unit).floors[0];
            let is_near =
                |&place: &Xy| model.cells_under(place).iter().any(|&under| model.is_within(2, under, cell));
            game.order_to(
                unit,
                Goal::within(2, cell),
                model.cells().into_iter().filter(is_near).collect::<Vec<_>>(),
            );
        }
        _ => game.order(unit, cell),
    }
}

/// Does one of the things that a game can do between ticks, or nothing.
pub fn meddle(scene: &mut Scene, game: &mut Game) {
    let units: Vec<UnitId> = game.traffic.units().map(|unit| unit.id()).collect();
    let Some(&unit) = units.choose(&mut scene.rng) else { return add_any(scene, game, 1) };
    match scene.rng.random_range(0..24) {
        0..3 => order_any(scene, game, unit),
        3 => game.stop(unit),
        4 => game.remove(unit),
        5 => add_any(scene, game, 3),
        6 | 7 => game.traffic.set_busy(unit, scene.rng.random_bool(0.4)).unwrap(),
        8 => drop(game.traffic.place(&game.map, unit, scene.any_cell())),
        9..13 => game.set(scene.any_cell(), *[0, 1, 2].choose(&mut scene.rng).unwrap()),
        13 => game.set(game.cell(unit), 0),
        _ => {}
    }
}

#[test]
fn every_step_is_legal_and_every_order_ends_whatever_the_game_does() {
    for_scenes(0..120, |scene| {
        // Slow ground only makes the test long.
        scene.model.tiles.iter_mut().for_each(|tile| *tile = (*tile).min(4));
        let mut game = mixed_game(scene);
        for _ in 0..80 {
            meddle(scene, &mut game);
            game.tick();
        }
        let units: Vec<UnitId> = game.traffic.units().map(|unit| unit.id()).collect();
        units.iter().for_each(|&unit| game.traffic.set_busy(unit, false).unwrap());
        game.work = u64::MAX;
        game.settle(60_000);
    });
}

#[test]
fn a_unit_alone_takes_a_cheapest_path() {
    for_scenes(200..400, |scene| {
        let (start, goal) = (scene.likely_open_cell(), scene.likely_open_cell());
        let mut game = Game::new(scene.model.clone(), None);
        let Ok(unit) = game.try_add(Agent::new(), scene.model.size, start) else { return };
        game.order(unit, goal);
        let mut walked = 0.0;
        while game.ending(unit).is_none() {
            let from = game.cell(unit);
            game.tick();
            let moves = scene.model.moves(from).into_iter().filter(|step| step.0 == game.cell(unit));
            walked += moves.map(|step| step.1).min_by(f64::total_cmp).unwrap_or(0.0);
        }
        match scene.model.costs_from(start).get(&goal) {
            Some(&least) => assert_close(walked, least),
            None if scene.model.is_open(goal) => {
                assert_eq!(game.ending(unit), Some(Err(Hindrance::Unreachable)));
            }
            None => assert_eq!(game.ending(unit), Some(Err(Hindrance::GoalBlocked))),
        }
    });
}

#[test]
fn friends_who_fill_a_fifth_of_a_wide_region_all_get_to_their_own_cells() {
    for_scenes(400..520, |scene| {
        (scene.model.size, scene.model.links) = (1, Vec::new());
        scene.model.tiles.iter_mut().for_each(|tile| *tile = (*tile).min(3));
        let Some((mut cells, _)) = scene.model.areas(true).into_iter().max_by_key(|area| area.0.len()) else {
            return;
        };
        // In a region with few rings, such as a corridor, units may have no way to pass.
        let steps: usize = cells.iter().map(|&cell| scene.model.steps(cell).len()).sum();
        if steps < 5 * cells.len() / 2 || cells.len() < 20 {
            return;
        }
        let mut game = Game::new(scene.model.clone(), scene.rng.random_bool(0.3).then_some(0.25));
        let count = (cells.len() / 5).min(60);
        cells.shuffle(&mut scene.rng);
        let starts = cells[..count].to_vec();
        cells.shuffle(&mut scene.rng);
        let units: Vec<UnitId> = starts.iter().zip(&cells).map(|(&from, &to)| game.trip(from, to)).collect();
        game.settle(20_000);
        for (&unit, &goal) in units.iter().zip(&cells) {
            assert_eq!((game.ending(unit), game.cell(unit)), (Some(Ok(())), goal), "\n{}", game.picture());
        }
    });
}
