use std::collections::BTreeMap;

use giljabi::world::{PathQueue, Priority, Ticket};
use giljabi::{Algorithm, Budget, Cost, Error, Map, Outcome, Query, Terrain};
use rand::Rng;

use crate::crowds::walled;
use crate::oracle::assert_close;
use crate::scenes::for_scenes;

fn long_query() -> Query {
    Query::new((0, 0), (199, 199)).algorithm(Algorithm::Dijkstra)
}

/// The tickets in the order in which they are answered, each with its frame.
fn drain(queue: &mut PathQueue, map: &Map, units: u64) -> Vec<(Ticket, u32)> {
    let mut answered = Vec::new();
    for frame in 0.. {
        let mut budget = Budget::work(units);
        answered.extend(queue.step(map, &mut budget).map(|answer| (answer.ticket(), frame)));
        assert!(budget.spent() <= units + Budget::MAX_OVERRUN + 16);
        if queue.is_empty() {
            break;
        }
    }
    answered
}

#[test]
fn answers_are_those_of_a_search_whether_or_not_a_field_is_shared() {
    for_scenes(0..80, |scene| {
        let (mut queue, rally) = (PathQueue::new(), scene.any_cell());
        let mut asked = BTreeMap::new();
        for index in 0..30 {
            let query = Query::new(scene.any_cell(), if index % 3 == 0 { scene.any_cell() } else { rally });
            let query = if scene.rng.random() { query.or_nearest().leave_blocked_start() } else { query };
            asked.insert(queue.request(&scene.map, query.clone(), Priority::Normal).unwrap(), query);
        }
        while !queue.is_empty() {
            for answer in queue.step(&scene.map, &mut Budget::work(scene.rng.random_range(1..900))) {
                assert!(!answer.is_repaired());
                let expected = scene.map.find(&asked.remove(&answer.ticket()).unwrap()).unwrap();
                let summary = |outcome: &Outcome| {
                    (outcome.name(), outcome.path().map(|path| (path.start(), path.cost())))
                };
                assert_eq!(summary(&answer.into_outcome().unwrap()), summary(&expected));
            }
        }
        assert!(asked.is_empty());
    });
}

#[test]
fn with_an_edit_in_every_frame_each_request_ends_with_a_path_that_is_valid_then() {
    let repaired = std::cell::Cell::new(0);
    for_scenes(0..200, |scene| {
        let (mut queue, rally) = (PathQueue::new(), scene.likely_open_cell());
        let mut asked = BTreeMap::new();
        for index in 0..14 {
            let (start, stop, goal) =
                (scene.likely_open_cell(), scene.likely_open_cell(), scene.likely_open_cell());
            let query = match index {
                0 | 1 => Query::new(start, goal).algorithm(Algorithm::Dijkstra),
                2 => Query::new(start, goal).via([stop]),
                3 => Query::new(start, goal).or_nearest(),
                _ => Query::new(start, rally),
            };
            let ticket = queue.request(&scene.map, query.clone(), Priority::Normal).unwrap();
            asked.insert(
                ticket,
                (query, start, (index == 2).then_some(stop), if index < 4 { goal } else { rally }),
            );
        }
        let units = scene.rng.random_range(20..600);
        for frame in 0.. {
            let cell = scene.any_cell();
            let slot = scene.model.slot(cell);
            scene.model.tiles[slot] = u8::from(scene.model.tiles[slot] == 0 || scene.rng.random_bool(0.2));
            scene.map.set(cell, Terrain::new(scene.model.tiles[slot])).unwrap();
            for answer in queue.step(&scene.map, &mut Budget::work(units)).collect::<Vec<_>>() {
                let (query, start, stop, goal) = asked.remove(&answer.ticket()).unwrap();
                let (is_repaired, outcome) = (answer.is_repaired(), answer.into_outcome().unwrap());
                let best = scene.map.find(&query).unwrap();
                assert_eq!(outcome.name(), best.name());
                let Some(path) = outcome.path() else { continue };
                let cost = scene.validate(path, start);
                assert!(stop.is_none_or(|stop| path.cells().any(|cell| cell == stop)));
                assert_eq!(path.end() == goal, outcome.name() == "found");
                repaired.set(repaired.get() + u32::from(is_repaired));
                if !is_repaired {
                    assert_close(cost, best.path().unwrap().cost().to_f64());
                }
            }
            assert!(frame < 5000);
            if queue.is_empty() {
                break;
            }
        }
    });
    assert!(repaired.get() > 100);
}

#[test]
fn a_wall_across_a_stale_path_is_bridged_and_turns_are_paid_for() {
    let mut map = Map::new(60, 30).unwrap();
    let query = Query::new((0, 15), (59, 15)).algorithm(Algorithm::Dijkstra).facing((1, 0)).turn_cost(2);
    let mut queue = PathQueue::new();
    queue.request(&map, query.clone(), Priority::Normal).unwrap();
    let answer = (0..).find_map(|frame| {
        let cell = if frame == 30 { (30, 15) } else { (frame % 60, frame / 60) };
        map.set(cell, Terrain::WALL).unwrap();
        queue.step(&map, &mut Budget::work(3000)).next()
    });
    assert!(answer.as_ref().unwrap().is_repaired());
    let path = answer.unwrap().into_outcome().unwrap().into_path().unwrap();
    assert_eq!(path.waypoints().len(), 6);
    // Four quarter turns and two more steps.
    assert_eq!(path.cost(), Cost::from(59 + 2 + 4 * 2));
    assert!(path.cost() > map.find(&query).unwrap().path().unwrap().cost());
}

#[test]
fn a_short_request_passes_long_ones() {
    let (map, mut queue) = (Map::new(200, 200).unwrap(), PathQueue::new());
    (0..5).for_each(|_| drop(queue.request(&map, long_query(), Priority::Normal)));
    assert_eq!((0..20).map(|_| queue.step(&map, &mut Budget::work(10_000)).len()).sum::<usize>(), 0);
    let short = queue.request(&map, Query::new((0, 0), (5, 9)), Priority::Normal).unwrap();
    let answered = drain(&mut queue, &map, 10_000);
    assert_eq!((answered[0], answered.len()), ((short, 0), 6));
}

#[test]
fn priorities_order_the_work_and_a_cancelled_request_gets_none() {
    let (map, mut queue) = (Map::new(200, 200).unwrap(), PathQueue::new());
    let [low, dropped, normal, high] = [Priority::Low, Priority::Normal, Priority::Normal, Priority::High]
        .map(|priority| queue.request(&map, long_query(), priority).unwrap());
    assert!(queue.cancel(dropped) && !queue.cancel(dropped));
    assert_eq!(queue.len(), 3);
    let answered = drain(&mut queue, &map, 10_000);
    assert_eq!(answered.iter().map(|answer| answer.0).collect::<Vec<_>>(), [high, normal, low]);
    assert!(answered[1].1 <= 2 * answered[0].1 + 2);
    assert!(!queue.cancel(high));

    let ticket = queue.request(&map, long_query(), Priority::Low).unwrap();
    assert_eq!(queue.step(&map, &mut Budget::work(5000)).len(), 0);
    queue.cancel(ticket);
    let mut budget = Budget::unlimited();
    assert_eq!((queue.step(&map, &mut budget).len(), budget.spent()), (0, 1));
}

#[test]
fn a_crowd_with_one_goal_costs_one_field() {
    let mut map = walled((100, 100), &[((50, 0), (1, 99))]);
    map.fill(giljabi::Rect::new((10, 0), (30, 100)), Terrain::new(5)).unwrap();
    let work = |goal_of: fn(i32) -> (i32, i32)| {
        let (mut queue, mut budget) = (PathQueue::new(), Budget::unlimited());
        (0..90).for_each(|y| drop(queue.request(&map, Query::new((0, y), goal_of(y)), Priority::Normal)));
        assert_eq!(queue.step(&map, &mut budget).len(), 90);
        budget.spent()
    };
    let [shared, apart] = [work(|_| (99, 0)), work(|y| (99, y))];
    // Three for each cell of the map, with the reading of 90 paths.
    assert!(shared < 30_000 && 5 * shared < apart, "{shared} {apart}");
}

#[test]
fn a_bad_request_is_refused_at_once() {
    let (map, mut queue) = (Map::new(4, 4).unwrap(), PathQueue::new());
    assert!(matches!(
        queue.request(&map, Query::new((0, 0), (4, 0)), Priority::High),
        Err(Error::Outside { .. })
    ));
    assert!(queue.is_empty());
}
