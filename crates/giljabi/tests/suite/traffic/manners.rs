//! Who makes way for whom.

use giljabi::traffic::{Agent, Hindrance, Traffic, UnitId};
use giljabi::{Goal, Moves};

use super::referee::{Game, model_of};
use crate::oracle::Xy;

const TWO_DOORS: [&str; 3] = [".........", ".#######.", "........."];

fn enemy(game: &mut Game, cell: Xy) -> UnitId {
    game.try_add(Agent::new().side(1), 1, cell).unwrap()
}

#[test]
fn an_idle_friend_steps_aside_and_comes_back() {
    let mut game = Game::on(&["####.####", ".........", "#########"]);
    let (idle, walker) = (game.add((4, 1)), game.trip((0, 1), (8, 1)));
    game.settle(20);
    assert_eq!((game.endings[&walker], game.cell(idle), game.steps[&idle]), ((Ok(()), 8), (4, 1), 2));
}

#[test]
fn a_unit_goes_round_an_idle_friend_if_that_is_as_short() {
    let mut game = Game::on(&["....."; 5]);
    let idle = [(2, 0), (0, 2), (2, 2), (3, 3)].map(|cell| game.add(cell));
    game.trip((0, 0), (4, 4));
    assert_eq!((game.settle(20), idle.map(|unit| game.steps[&unit])), (8, [0; 4]));
}

#[test]
fn a_large_unit_does_not_sweep_idle_friends_along() {
    for size in [2, 3, 4] {
        let mut game = Game::new(model_of(&[&".".repeat(40)[..]; 12], Moves::Eight), None);
        let idle = [(12, 5), (20, 4), (20, 6), (28, 5)].map(|cell| game.add(cell));
        let giant = game.try_add(Agent::new(), size, (0, 4)).unwrap();
        game.order(giant, (35, 4));
        assert!(game.settle(100) <= 42);
        assert!(idle.iter().all(|unit| game.steps[unit] <= 6), "{size}: {:?}", game.steps);
    }
}

#[test]
fn others_go_round_a_busy_or_hostile_unit() {
    for kind in 0..3 {
        let mut game = Game::on(&TWO_DOORS);
        let agent = [Agent::new(), Agent::new().side(1), Agent::new().speed(0.0)][kind];
        let obstacle = game.try_add(agent, 1, (4, 0)).unwrap();
        game.traffic.set_busy(obstacle, kind == 0).unwrap();
        let walker = game.trip((0, 0), (8, 0));
        game.settle(100);
        assert_eq!((game.endings[&walker], game.steps[&obstacle]), ((Ok(()), 12), 0));
    }
}

#[test]
fn allies_make_way_until_the_alliance_ends() {
    let mut game = Game::on(&["##.##", "....."]);
    let (other, walker) = (enemy(&mut game, (2, 1)), game.trip((0, 1), (4, 1)));
    game.traffic.set_allied(1, 0, true).unwrap();
    game.settle(20);
    assert_eq!((game.ending(walker), game.steps[&other]), (Some(Ok(())), 2));
    game.traffic.set_allied(0, 1, false).unwrap();
    game.order(walker, (0, 1));
    game.settle(100);
    assert_eq!((game.ending(walker), game.steps[&other]), (Some(Err(Hindrance::Blocked)), 2));
}

#[test]
fn a_long_way_round_is_found_by_a_search() {
    let (open, wall) = (".".repeat(60), format!(".{}.", "#".repeat(58)));
    let mut game = Game::on(&[&open, &wall, &open]);
    enemy(&mut game, (30, 0));
    let walker = game.trip((25, 0), (35, 0));
    game.settle(200);
    // The way round has 112 steps. The unit first walks up to the enemy, and waits a little.
    assert!(matches!(game.endings[&walker], (Ok(()), 112..=130)), "{:?}", game.endings);
}

#[test]
fn a_unit_waits_for_a_busy_one_as_long_as_its_patience_lasts() {
    for (ticks, ending) in [(Traffic::PATIENCE - 1, Ok(())), (Traffic::PATIENCE, Err(Hindrance::Blocked))] {
        let mut game = Game::on(&["#.#", "..."]);
        let (worker, walker) = (game.add((1, 1)), game.trip((0, 1), (2, 1)));
        game.traffic.set_busy(worker, true).unwrap();
        (0..ticks).for_each(|_| game.tick());
        game.traffic.set_busy(worker, false).unwrap();
        game.settle(10);
        assert_eq!(game.ending(walker), Some(ending));
    }
}

#[test]
fn a_whole_queue_learns_that_it_is_blocked() {
    let mut game = Game::on(&[&".".repeat(50)]);
    enemy(&mut game, (30, 0));
    let units: Vec<UnitId> = (0..5).map(|x| game.trip((x, 0), (40 + x, 0))).collect();
    game.settle(400);
    assert!(
        units.iter().all(|&unit| game.ending(unit) == Some(Err(Hindrance::Blocked))),
        "{:?}",
        game.endings
    );
}

#[test]
fn enemies_who_meet_pass_each_other_where_there_is_room() {
    let (open, wall) = (".".repeat(40), format!(".{}.", "#".repeat(38)));
    for (rows, most) in [(vec![&open[..]; 2], 55), (vec![&open[..]; 7], 50), (vec![&open, &wall, &open], 100)]
    {
        for start in 0..4 {
            let mut game = Game::on(&rows);
            let (ours, theirs) = (game.trip((start, 0), (39, 0)), enemy(&mut game, (39, 0)));
            game.order(theirs, (0, 0));
            game.settle(most);
            assert_eq!([ours, theirs].map(|unit| game.ending(unit)), [Some(Ok(())); 2]);
        }
    }
}

#[test]
fn many_units_with_one_goal_each_get_there_and_then_stand_still() {
    for moves in [Moves::Four, Moves::Eight] {
        let mut game = Game::new(model_of(&["..............."; 15], moves), None);
        let units: Vec<UnitId> =
            (0..45).map(|number| game.trip((number % 15, number / 15), (7, 9))).collect();
        game.settle(120);
        assert!(units.iter().all(|&unit| game.ending(unit) == Some(Ok(()))));
        let steps = game.steps.clone();
        (0..20).for_each(|_| game.tick());
        assert_eq!(game.steps, steps);
    }
}

#[test]
fn units_with_a_wide_goal_spread_over_it() {
    let mut game = Game::new(model_of(&["..............."; 9], Moves::Eight), None);
    enemy(&mut game, (11, 4));
    let ring: Vec<Xy> =
        (0..9).map(|place| (10 + place % 3, 3 + place / 3)).filter(|&cell| cell != (11, 4)).collect();
    let units: Vec<UnitId> = (0..8).map(|y| game.add((0, y))).collect();
    units.iter().for_each(|&unit| game.order_to(unit, Goal::any(ring.clone()), ring.clone()));
    game.settle(30);
    assert!(units.iter().all(|&unit| ring.contains(&game.cell(unit))), "\n{}", game.picture());
}

#[test]
fn a_crowd_fills_a_wide_goal_and_does_not_stop_at_its_near_edge() {
    let mut game = Game::new(model_of(&[&".".repeat(36)[..]; 14], Moves::Eight), None);
    let yard = giljabi::Rect::new((22, 2), (11, 10));
    for number in 0..84 {
        let unit = game.add((number / 14, number % 14));
        game.order_to(unit, Goal::any(yard.cells()), yard.cells().collect());
    }
    game.settle(100);
    let inside = game.traffic.units().filter(|unit| yard.contains(unit.cell())).count();
    assert!(inside >= 76, "\n{}", game.picture());
}
