//! Orders, edits of the map, and bad input.

use giljabi::traffic::{Agent, Hindrance, Traffic};
use giljabi::{Budget, Class, Error, Goal, Map, Moves};

use super::referee::{Game, model_of};

#[test]
fn an_order_to_the_own_cell_ends_in_the_next_tick() {
    let mut game = Game::on(&[".."]);
    let unit = game.trip((1, 0), (1, 0));
    assert_eq!((game.settle(5), game.ending(unit)), (1, Some(Ok(()))));
}

#[test]
fn a_goal_that_moves_in_every_tick_is_caught() {
    let mut game = Game::on(&[&".".repeat(60)[..]; 3]);
    let unit = game.trip((0, 0), (20, 1));
    while game.ending(unit).is_none() {
        game.order(unit, (20 + game.traffic.ticks() as i32 / 2, 1));
        game.tick();
    }
    assert_eq!(game.endings[&unit], (Ok(()), 40));
}

#[test]
fn a_new_wall_is_noticed_long_before_the_unit_gets_there() {
    let (open, wall) = (".".repeat(80), format!("{}.{}.", "#".repeat(20), "#".repeat(58)));
    let mut game = Game::on(&[&open, &wall, &open]);
    let unit = game.trip((0, 0), (79, 0));
    game.tick();
    game.set((70, 0), 0);
    assert_eq!((game.settle(200), game.ending(unit)), (82, Some(Ok(()))));
}

#[test]
fn edits_that_end_an_order_give_the_reason() {
    let cases = [
        (vec![(29, 0)], Hindrance::GoalBlocked),
        (vec![(20, 0)], Hindrance::Unreachable),
        (vec![(2, 0), (3, 0), (4, 0)], Hindrance::Buried),
    ];
    for (walls, why) in cases {
        let mut game = Game::on(&[&".".repeat(30)]);
        let unit = game.trip((0, 0), (29, 0));
        (0..3).for_each(|_| game.tick());
        walls.into_iter().for_each(|cell| game.set(cell, 0));
        assert!(game.settle(30) <= 6);
        assert_eq!(game.ending(unit), Some(Err(why)));
    }
}

#[test]
fn a_unit_steps_out_of_a_wall_that_is_built_on_it() {
    let mut game = Game::on(&["....", "...."]);
    let (idle, neighbour, walker) = (game.add((0, 0)), game.add((1, 0)), game.trip((3, 0), (2, 1)));
    [(0, 0), (3, 0)].into_iter().for_each(|cell| game.set(cell, 0));
    game.settle(5);
    assert_eq!([idle, neighbour, walker].map(|unit| game.cell(unit)), [(0, 1), (1, 0), (2, 1)]);
}

#[test]
fn a_small_budget_only_delays_the_start_even_if_the_map_changes_in_every_tick() {
    let rows: Vec<String> = (0..40).map(|y| (0..40).map(|x| ['1', '3', '2'][x * y % 3]).collect()).collect();
    let mut game =
        Game::new(model_of(&rows.iter().map(String::as_str).collect::<Vec<_>>(), Moves::Eight), None);
    game.work = 20;
    let unit = game.trip((0, 5), (39, 30));
    while game.ending(unit).is_none() {
        assert!(game.traffic.ticks() < 2000);
        game.set((20, 0), 1 + (game.traffic.ticks() % 2) as u8);
        game.tick();
    }
    assert_eq!(game.ending(unit), Some(Ok(())));
    assert!(game.traffic.ticks() > u64::from(game.steps[&unit]) + 3);
}

#[test]
fn searches_stop_at_the_budget() {
    let map = Map::new(200, 200).unwrap();
    let mut traffic = Traffic::turn_based(&map);
    for x in 0..200 {
        let unit = traffic.add(&map, &Agent::new(), (x, 0)).unwrap();
        traffic.order(unit, (199 - x, 199)).unwrap();
    }
    let routed = |traffic: &Traffic| traffic.units().filter(|unit| unit.destination().is_some()).count();
    traffic.step(&map, &mut Budget::work(0)).unwrap();
    assert_eq!(routed(&traffic), 0);
    traffic.step(&map, &mut Budget::work(1000)).unwrap();
    assert!((1..50).contains(&routed(&traffic)));
    traffic.step(&map, &mut Budget::unlimited()).unwrap();
    assert_eq!(routed(&traffic), 200);
}

#[test]
fn memory_for_a_unit_does_not_grow_with_the_map() {
    let for_one_unit = [64, 1024].map(|side| {
        let map = Map::new(side, side).unwrap();
        let mut traffic = Traffic::turn_based(&map);
        let empty = traffic.memory_bytes();
        let unit = traffic.add(&map, &Agent::new(), (0, 0)).unwrap();
        traffic.order(unit, (60, 40)).unwrap();
        traffic.step(&map, &mut Budget::unlimited()).unwrap();
        traffic.memory_bytes() - empty
    });
    assert!(for_one_unit[0] == for_one_unit[1] && for_one_unit[0] < 1200, "{for_one_unit:?}");
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let mut map: Map = "..#\n...\n...".parse().unwrap();
    let large = Agent::new().class(map.add_class(Class::new().size(2)).unwrap());
    let mut traffic = Traffic::new(&map, 0.1).unwrap();
    let [unit, _, gone] =
        [(0, 0), (1, 1), (2, 2)].map(|cell| traffic.add(&map, &Agent::new(), cell).unwrap());
    traffic.remove(gone).unwrap();
    traffic.order(unit, (2, 2)).unwrap();
    let before = traffic.to_bytes();

    let mut add = |agent: Agent, cell: (i32, i32)| traffic.add(&map, &agent, cell).unwrap_err().to_string();
    assert_eq!(add(Agent::new(), (1, 1)), "another unit stands on 1,1");
    assert_eq!(add(large, (0, 1)), "another unit stands on 1,1");
    assert!(add(Agent::new(), (2, 0)).starts_with("a unit cannot stand at 2,0"));
    assert!(add(Agent::new(), (3, 0)).starts_with("cell 3,0 is outside"));
    assert_eq!(add(Agent::new().speed(f32::NAN), (1, 0)), "a speed must be from 0 to 1000, not NaN");
    assert_eq!(add(Agent::new().side(16), (1, 0)), "a side must be from 0 to 15, not 16");
    assert!(matches!(traffic.order(unit, (0, -1)), Err(Error::Outside { .. })));
    assert_eq!(traffic.order(unit, Goal::any([(0, 0); 0])), Err(Error::NoGoal));
    assert!(matches!(traffic.place(&map, unit, (1, 1)), Err(Error::CellTaken { .. })));
    assert!(matches!(traffic.set_agent(&map, unit, &large), Err(Error::CellTaken { .. })));
    assert!(traffic.set_allied(0, 16, true).is_err());
    for result in
        [traffic.order(gone, (0, 0)), traffic.stop(gone), traffic.set_busy(gone, true), traffic.remove(gone)]
    {
        assert_eq!(result, Err(Error::DeadUnit));
    }
    let other = Map::new(4, 4).unwrap();
    assert_eq!(traffic.step(&other, &mut Budget::unlimited()), Err(Error::MapReplaced));
    assert_eq!(traffic.to_bytes(), before);
    for time_step in [0.0, -1.0, f32::NAN, 11.0] {
        assert!(Traffic::new(&map, time_step).is_err());
    }
}

#[test]
fn a_unit_that_grows_takes_its_new_cells_and_keeps_its_order() {
    let mut map: Map = "....#..\n.......\n....#..\n.......\n.......".parse().unwrap();
    let large = Agent::new().class(map.add_class(Class::new().size(2)).unwrap());
    let mut traffic = Traffic::turn_based(&map);
    let unit = traffic.add(&map, &Agent::new(), (0, 1)).unwrap();
    traffic.order(unit, (5, 1)).unwrap();
    traffic.step(&map, &mut Budget::unlimited()).unwrap();
    traffic.set_agent(&map, unit, &large).unwrap();
    assert_eq!(traffic.unit_at((2, 2)).map(|unit| unit.id()), Some(unit));
    while traffic.step(&map, &mut Budget::unlimited()).unwrap().is_empty() {}
    assert_eq!((traffic.unit(unit).unwrap().cell(), traffic.ticks()), ((5, 1).into(), 8));
}
