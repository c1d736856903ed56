//! Floors, edges, overlays, and goals that depend on the map.

use giljabi::sense::Sight;
use giljabi::traffic::{Agent, Hindrance, UnitId};
use giljabi::{Error, Goal, Moves, Overlay, Place, Rect};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::referee::{Game, model_of};
use super::saving::tick_with_a_loaded_twin;
use crate::rules::oracle::{At, Mark, place};
use crate::rules::scene::{Scene, cost, for_scenes};

fn game_of(scene: &mut Scene, time_step: Option<f32>) -> Game {
    Game::with_rules(scene.rules.clone(), scene.map.clone(), scene.class, time_step)
}

/// Gives side 0 and the model new extra costs.
fn spread_danger(scene: &mut Scene, game: &mut Game) {
    let mut overlay = Overlay::new();
    game.rules.marks.clear();
    for _ in 0..*[0, 5, 60].choose(&mut scene.rng).unwrap() {
        let (cell, extra) = (scene.any_place(), *[0.5, 3.0, 40.0].choose(&mut scene.rng).unwrap());
        let mark: &mut Mark = game.rules.marks.entry(cell).or_default();
        mark.extra += extra;
        overlay.add_cost(place(cell), cost(extra));
    }
    game.traffic.set_overlay(0, &overlay).unwrap();
}

fn order_any(scene: &mut Scene, game: &mut Game, unit: UnitId) {
    let (target, rules) = (scene.any_place(), game.rules_for(unit));
    if scene.rng.random_bool(0.7) {
        return game.order(unit, place(target));
    }
    let is_in_ring = |&cell: &At| rules.distance(cell, target).is_some_and(|gap| (2.0..=3.0).contains(&gap));
    let cells: Vec<Place> = rules.places().into_iter().filter(is_in_ring).map(place).collect();
    let off_the_map = Goal::beside(Rect::new((900, 900), (2, 2)));
    game.order_to(unit, Goal::any_of([Goal::ring(2..=3, place(target)), off_the_map]), cells);
}

#[test]
fn every_step_is_legal_and_every_order_ends_while_floors_edges_and_overlays_change() {
    for_scenes(0..80, |scene| {
        let mut game = game_of(scene, None);
        game.work = *[u64::MAX, 2000].choose(&mut scene.rng).unwrap();
        let (shape, mut units) = (game.rules.shape().clone(), Vec::new());
        for _ in 0..*[4, 25].choose(&mut scene.rng).unwrap() {
            let size = *[shape.size, 1, if shape.is_hex() { 1 } else { 2 }].choose(&mut scene.rng).unwrap();
            let agent = Agent::new().side(u8::from(scene.rng.random_bool(0.1)));
            units.extend(game.try_add(agent, size, place(scene.any_place())));
        }
        units.iter().for_each(|&unit| order_any(scene, &mut game, unit));
        for tick in 0..50 {
            match (scene.rng.random_range(0..8), units.choose(&mut scene.rng)) {
                (0 | 1, _) => {
                    (scene.map, scene.rules) = (game.map.clone(), game.rules.clone());
                    scene.edit();
                    (game.map, game.rules) = (scene.map.clone(), scene.rules.clone());
                }
                (2, _) => spread_danger(scene, &mut game),
                (3 | 4, Some(&unit)) => order_any(scene, &mut game, unit),
                _ => {}
            }
            if tick % 10 == 3 { tick_with_a_loaded_twin(&mut game) } else { game.tick() }
        }
        game.work = u64::MAX;
        game.settle(20_000);
    });
}

#[test]
fn a_unit_alone_takes_a_cheapest_path_with_every_rule() {
    for_scenes(100..300, |scene| {
        let Some(start) = scene.open_place() else { return };
        let mut game = game_of(scene, None);
        spread_danger(scene, &mut game);
        let reached: Vec<(At, f64)> = game.rules.costs_from(start).into_iter().collect();
        let &(goal, least) = reached.choose(&mut scene.rng).unwrap();
        let unit = game.try_add(Agent::new(), scene.rules.shape().size, place(start)).unwrap();
        game.order(unit, place(goal));
        let mut walk = vec![start];
        while game.ending(unit).is_none() {
            game.tick();
            walk.push(game.at(unit));
        }
        walk.dedup();
        assert_eq!(game.ending(unit), Some(Ok(())));
        // Traffic rounds the cost of a step to a 70th.
        let (walked, rounding) = (game.rules.walk(&walk, false).unwrap(), walk.len() as f64 / 70.0);
        assert!(walked <= least + rounding, "{walked} for {least}");
    });
}

#[test]
fn two_crowds_change_floors_by_one_staircase() {
    let floor = model_of(&["........."; 9], Moves::Eight);
    for (time_step, most_ticks) in [(None, 130), (Some(0.25), 260)] {
        let mut game = Game::on_floors(vec![floor.clone(); 2], &[[(0, (4, 4)), (1, (4, 4))]], time_step);
        let trips = (0..36)
            .map(|n| [n % 2, 1 - n % 2].map(|floor| (floor, (i32::from(n) / 4, i32::from(n) / 2 % 2 * 8))));
        let units: Vec<_> = trips.map(|[from, to]| (game.trip(place(from), place(to)), to)).collect();
        game.settle(most_ticks);
        assert!(units.iter().all(|&(unit, goal)| game.at(unit) == goal), "\n{}", game.picture());
    }
}

#[test]
fn fences_make_a_corridor_out_of_which_one_unit_backs() {
    let mut game = Game::on(&["........"; 3]);
    for (x, y) in (2..8).flat_map(|x| [(x, 0), (x, 2)]) {
        game.close((x, y), (x, 1));
        game.close((x, 1), (x, y));
    }
    let units = [game.trip((5, 1), (7, 1)), game.trip((6, 1), (7, 0))];
    assert!(game.settle(100) <= 16);
    assert_eq!(units.map(|unit| game.cell(unit)), [(7, 1), (7, 0)]);
}

#[test]
fn nobody_is_pushed_off_a_cliff() {
    let mut game = Game::on(&["##.##", ".....", "##.##"]);
    game.close((2, 0), (2, 1));
    let (idle, walker) = (game.add((2, 1)), game.add((0, 1)));
    for goal in [(4, 1), (0, 1)].repeat(4) {
        game.order(walker, goal);
        game.settle(10);
        assert_eq!([idle, walker].map(|unit| game.cell(unit)), [(2, 1), goal]);
    }
}

#[test]
fn a_new_fence_strands_a_unit_that_it_cuts_off() {
    let mut game = Game::on(&[&".".repeat(30)]);
    let unit = game.trip((0, 0), (29, 0));
    game.tick();
    game.close((20, 0), (21, 0));
    assert!(game.settle(30) <= 6);
    assert_eq!(game.ending(unit), Some(Err(Hindrance::Unreachable)));
}

#[test]
fn a_unit_arrives_only_where_its_goal_still_is_after_an_edit() {
    let bench = Goal::beside(Rect::new((6, 1), (1, 1)));
    let view = Goal::in_sight(1..=1, (6, 1), &Sight::new());
    for goal in [bench, view] {
        let mut game = Game::on(&[".......", "......#", "......."]);
        let unit = game.add((0, 1));
        game.order_to(unit, goal, vec![(6, 0), (6, 2)]);
        game.tick();
        game.map.add_edges(giljabi::Edge::new((5, 1), (6, 1)).closed().opaque().both_ways()).unwrap();
        game.settle(10);
        assert_eq!(game.ending(unit), Some(Ok(())));
    }
}

#[test]
fn only_the_side_that_has_an_overlay_goes_round_a_new_danger() {
    let (open, wall) = (".".repeat(60), format!(".{}.", "#".repeat(58)));
    let mut fire = Overlay::new();
    fire.add_cost((50, 0), 100);
    for (side, row) in [(0, 2), (1, 0)] {
        let mut game = Game::on(&[&open, &wall, &open]);
        let unit = game.try_add(Agent::new().side(side), 1, (0, 0)).unwrap();
        game.order(unit, (59, 0));
        game.tick();
        game.traffic.set_overlay(0, &fire).unwrap();
        (0..30).for_each(|_| game.tick());
        assert_eq!(game.cell(unit).1, row);
    }
}

#[test]
fn obstacles_in_an_overlay_and_floors_that_do_not_exist_are_refused() {
    let (mut game, mut overlay) = (Game::on(&["..."]), Overlay::new());
    assert!(matches!(game.traffic.set_overlay(16, &overlay), Err(Error::OutOfRange { .. })));
    overlay.occupy((1, 0));
    assert!(matches!(game.traffic.set_overlay(0, &overlay), Err(Error::Unsupported { .. })));
    let (unit, upstairs) = (game.add((0, 0)), Place::new((0, 0), 1));
    assert!(matches!(game.traffic.order(unit, upstairs), Err(Error::NoSuchFloor { .. })));
    assert!(matches!(game.try_add(Agent::new(), 1, upstairs), Err(Error::NoSuchFloor { .. })));
    assert!(game.traffic.unit_at(upstairs).is_none());
}
