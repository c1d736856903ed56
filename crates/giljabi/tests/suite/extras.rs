//! What one query can add to the map: cells to avoid, and a cost for turning.

use giljabi::{Algorithm, Cost, Error, Map, Outcome, Query};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::algorithms::{EXACT, headings, least_with_facing};
use crate::oracle::{Xy, assert_close};
use crate::scenes::{build, for_scenes};

#[test]
fn avoided_cells_act_as_walls() {
    for_scenes(0..500, |scene| {
        let (start, goal) = (scene.likely_open_cell(), scene.likely_open_cell());
        let count = scene.model.tiles.len()
            / *[3, 10, 100].choose(&mut scene.rng).unwrap()
            / scene.model.size.pow(2) as usize;
        let avoided: Vec<Xy> = (0..count).map(|_| scene.any_cell()).chain([start]).collect();
        let mut walled = scene.model.clone();
        for &cell in avoided.iter().filter(|_| scene.model.is_open(start)) {
            let slot = walled.slot(cell);
            let tile = std::mem::take(&mut walled.tiles[slot]);
            if !walled.is_open(start) {
                walled.tiles[slot] = tile;
            }
        }
        let plain = Query::new(start, goal);
        let query = if scene.rng.random() { plain.or_nearest() } else { plain };
        let expected = build(&walled).find(&query).unwrap();
        for &algorithm in Algorithm::ALL {
            let Some(outcome) = scene.find(&query.clone().avoid(avoided.clone()), algorithm) else {
                continue;
            };
            assert_eq!(outcome.name(), expected.name(), "{algorithm}");
            let Some((path, best)) = outcome.path().zip(expected.path()) else { continue };
            assert_close(path.cost().to_f64(), walled.walk(path).unwrap());
            assert_eq!(
                walled.squared_distance_from_unit(path.end().into(), goal),
                walled.squared_distance_from_unit(best.end().into(), goal)
            );
            assert!(path.cost() == best.cost() || !EXACT.contains(&algorithm), "{algorithm}");
        }
    });
}

#[test]
fn turning_costs_are_minimised_and_reported() {
    for_scenes(0..250, |scene| {
        let model = scene.model.clone();
        let (start, goal) = (scene.any_cell(), scene.likely_open_cell());
        let stops: Vec<Xy> = (0..scene.rng.random_range(0..2)).map(|_| scene.likely_open_cell()).collect();
        let quarter = *[0.5, 3.0, 40.0].choose(&mut scene.rng).unwrap();
        let facing = model.sides().choose(&mut scene.rng).copied().filter(|_| scene.rng.random());
        if model.steps(start).is_empty() {
            return;
        }
        let mut query = Query::new(start, goal)
            .via(stops.clone())
            .turn_cost(Cost::from_f64(quarter).unwrap())
            .leave_blocked_start();
        if let Some(by) = facing {
            let faced = model.offset(start, by);
            query = query.facing((faced.0 - start.0, faced.1 - start.1));
        }
        let turn =
            |a: Option<Xy>, b: Option<Xy>| a.zip(b).map_or(0.0, |(a, b)| quarter * model.quarter_turns(a, b));
        let least = least_with_facing(
            &model,
            (start, facing),
            &stops,
            |cell| cell == goal,
            |a, b, cost| cost + turn(a, b),
        );
        let least = least.filter(|_| stops.iter().chain([&goal]).all(|&cell| model.is_open(cell)));
        for &algorithm in Algorithm::ALL {
            let Some(outcome) = scene.find(&query, algorithm) else { continue };
            assert_eq!(outcome.path().is_some(), least.is_some(), "{algorithm}");
            let Some(path) = outcome.path() else { continue };
            let ways: Vec<Xy> = facing.into_iter().chain(headings(&model, path)).collect();
            let turning: f64 = ways.windows(2).map(|pair| turn(Some(pair[0]), Some(pair[1]))).sum();
            assert!((path.cost().to_f64() - model.walk(path).unwrap() - turning).abs() < 1e-4, "{algorithm}");
            if EXACT.contains(&algorithm) {
                assert_close(path.cost().to_f64(), least.unwrap());
            }
        }
    });
}

#[test]
fn a_stop_that_is_cut_off_fails_the_query_with_no_search() {
    let map: Map = "...#.".parse().unwrap();
    let mut finder = giljabi::Finder::new();
    for (stop, expected) in [((4, 0), Outcome::Unreachable), ((3, 0), Outcome::GoalBlocked)] {
        let query = Query::new((0, 0), (1, 0)).via([(2, 0), stop]).algorithm(Algorithm::AStar).or_nearest();
        assert_eq!((finder.find(&map, &query), finder.expanded()), (Ok(expected), 0));
    }
}

#[test]
fn bad_extras_are_refused() {
    let map = Map::new(3, 3).unwrap();
    let query = || Query::new((0, 0), (2, 2));
    assert_eq!(map.find(&query().facing((0, 0))), Err(Error::NoDirection));
    assert!(
        [f32::NAN, -1.0, 1e9]
            .iter()
            .all(|&weight| map.find(&query().weight(weight)) == Err(Error::WeightOutOfRange))
    );
    assert!(matches!(map.find(&query().avoid([(3, 0)])), Err(Error::Outside { .. })));
    assert!(matches!(map.find(&query().via(vec![(1, 1); Query::MAX_STOPS + 1])), Err(Error::TooMany { .. })));
    assert_eq!(map.find(&query().facing((i32::MIN, i32::MAX)).turn_cost(Cost::MAX)), Err(Error::Overflow));
}
