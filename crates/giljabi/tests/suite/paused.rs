//! A paused search goes on through the edits that do not matter to it.

use std::cell::Cell;

use giljabi::world::{PathQueue, Priority};
use giljabi::{
    Algorithm, Budget, Class, ClassId, Error, Finder, Goal, Link, Map, Outcome, Query, Rect, Terrain,
};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::oracle::{Xy, assert_close};
use crate::scenes::{Scene, for_large_scenes, for_scenes};

fn any_query(scene: &mut Scene) -> (Query, Xy, Algorithm) {
    let [start, goal, other] = [(); 3].map(|()| scene.likely_open_cell());
    let goal = [goal.into(), goal.into(), Goal::any([goal, other]), Goal::within(3, goal)];
    let query = Query::new(start, goal.choose(&mut scene.rng).unwrap().clone());
    let query = match scene.rng.random_range(0..8) {
        0 => query.or_nearest(),
        1 => query.via([other]),
        2 => query.max_cost(scene.rng.random_range(0..90)),
        3 => query.avoid((0..60).map(|_| scene.any_cell())),
        4 => query.avoid((0..60).map(|_| scene.any_cell())).or_nearest(),
        _ => query,
    };
    let likeliest = [Algorithm::Auto, Algorithm::Auto, Algorithm::Blocks];
    let choices = if scene.rng.random_bool(0.7) { &likeliest[..] } else { Algorithm::ALL };
    let algorithm = *choices.choose(&mut scene.rng).unwrap();
    (query.algorithm(algorithm), start, algorithm)
}

fn is_exact(algorithm: Algorithm) -> bool {
    use Algorithm::*;
    matches!(algorithm, Auto | Blocks | AStar | Jump | Dijkstra | Bidirectional)
}

fn edit_at_random(scene: &mut Scene) {
    match scene.rng.random_range(0..30) {
        0 => scene.edit(),
        1 if !scene.model.links.is_empty() => scene.add_link(),
        2 => _ = scene.map.refresh(&mut Budget::work(3000)),
        _ => scene.edit_cell(),
    }
}

#[test]
fn a_search_that_survives_edits_gives_the_answer_of_the_edited_map() {
    let (survived, stopped) = (Cell::new(0), Cell::new(0));
    let check = |scene: &mut Scene| {
        if scene.rng.random_bool(0.3) {
            scene.map.bake(ClassId::DEFAULT).unwrap();
        }
        for _ in 0..12 {
            let ((query, start, algorithm), mut finder) = (any_query(scene), Finder::new());
            if finder.start(&scene.map, &query).is_err() {
                continue;
            }
            let (units, mut edits) = (*[1, 40, 300].choose(&mut scene.rng).unwrap(), 0);
            let outcome = loop {
                let mut budget = Budget::work(units);
                let outcome = finder.step(&scene.map, &mut budget).unwrap();
                assert!(budget.spent() <= units + Budget::MAX_OVERRUN);
                if outcome != Outcome::Pending {
                    break outcome;
                }
                if edits < 4 && scene.rng.random_bool(0.3) {
                    edit_at_random(scene);
                    edits += 1;
                }
            };
            if outcome == Outcome::MapChanged {
                stopped.set(stopped.get() + 1);
                continue;
            }
            let best = scene.map.find(&query.clone().algorithm(Algorithm::Dijkstra)).unwrap();
            assert_eq!(outcome.name(), best.name(), "{query:?}");
            if let Some(cost) =
                outcome.path().map(|path| scene.validate(path, start)).filter(|_| is_exact(algorithm))
            {
                assert_close(cost, best.path().unwrap().cost().to_f64());
            }
            survived.set(survived.get() + u32::from(edits > 0));
        }
    };
    for_scenes(0..250, check);
    for_large_scenes(0..120, check);
    assert!(survived.get() > stopped.get() && stopped.get() > 100, "{survived:?} {stopped:?}");
}

#[test]
fn the_queue_keeps_its_budget_and_answers_every_kind_of_query_through_edits() {
    let check = |scene: &mut Scene| {
        let (mut queue, mut asked) = (PathQueue::new(), std::collections::BTreeMap::new());
        for _ in 0..8 {
            let (query, start, algorithm) = any_query(scene);
            if let Ok(ticket) = queue.request(&scene.map, query.clone(), Priority::Normal) {
                asked.insert(ticket, (query, start, algorithm));
            }
        }
        let units = *[30, 200, 1000].choose(&mut scene.rng).unwrap();
        for frame in 0.. {
            edit_at_random(scene);
            let mut budget = Budget::work(units);
            for answer in queue.step(&scene.map, &mut budget).collect::<Vec<_>>() {
                let ((query, start, algorithm), is_repaired) =
                    (asked.remove(&answer.ticket()).unwrap(), answer.is_repaired());
                let outcome = match answer.into_outcome() {
                    Err(Error::Unsupported { .. }) => continue,
                    outcome => outcome.unwrap(),
                };
                let cost = outcome.path().map(|path| scene.validate(path, start));
                if !is_repaired {
                    let best = scene.map.find(&query.algorithm(Algorithm::Dijkstra)).unwrap();
                    assert_eq!(outcome.name(), best.name());
                    let cost = cost.filter(|_| is_exact(algorithm));
                    cost.into_iter()
                        .for_each(|cost| assert_close(cost, best.path().unwrap().cost().to_f64()));
                }
            }
            assert!(budget.spent() <= units + Budget::MAX_OVERRUN && frame < 20_000);
            if queue.is_empty() {
                break;
            }
        }
    };
    for_scenes(0..100, check);
    for_large_scenes(0..40, check);
}

/// Bands of dearer ground with a wall across them, so that a search from corner to corner is long.
fn banded(side: u32) -> Map {
    let mut map = Map::new(side, side).unwrap();
    for x in (0..side - 4).step_by(9) {
        map.fill(Rect::new((x as i32, 0), (4, side)), Terrain::new(2 + x as u8 % 5)).unwrap();
    }
    map.fill(Rect::new((side as i32 / 2, 0), (1, side - 9)), Terrain::WALL).unwrap();
    map
}

/// Toggles `cell` before each frame, and returns the answer's outcome, whether it is repaired, and the work in all.
fn answer_while_toggling(map: &mut Map, query: Query, cell: Option<Xy>, units: u64) -> (Outcome, bool, u64) {
    let (mut queue, mut work) = (PathQueue::new(), 0);
    queue.request(map, query, Priority::Normal).unwrap();
    loop {
        if let Some(cell) = cell {
            map.set(cell, if map.is_open(ClassId::DEFAULT, cell) { Terrain::WALL } else { Terrain::OPEN })
                .unwrap();
        }
        let mut budget = Budget::work(units);
        let answer = queue.step(map, &mut budget).next();
        assert!(budget.spent() <= units + Budget::MAX_OVERRUN);
        work += budget.spent();
        if let Some(answer) = answer {
            return (answer.clone().into_outcome().unwrap(), answer.is_repaired(), work);
        }
    }
}

#[test]
fn edits_elsewhere_cost_a_queued_search_nothing() {
    let mut plain = Map::new(300, 300).unwrap();
    plain.fill(Rect::new((150, 0), (1, 100)), Terrain::WALL).unwrap();
    for (mut map, algorithm) in
        [(banded(300), Algorithm::Auto), (banded(300), Algorithm::AStar), (plain, Algorithm::Auto)]
    {
        let query = Query::new((140, 280), (160, 0)).algorithm(algorithm);
        let [quiet, edited] = [None, Some((0, 0))].map(|cell| {
            let (outcome, is_repaired, work) = answer_while_toggling(&mut map, query.clone(), cell, 20);
            (outcome.path().unwrap().waypoints().to_vec(), is_repaired, work)
        });
        assert_eq!(edited, quiet);
        assert!(quiet.2 > 60 && !quiet.1, "{quiet:?}");
    }
}

#[test]
fn a_goal_ringed_by_avoided_cells_takes_a_few_frames_of_a_queue_whatever_is_edited() {
    let ring = Rect::new((900, 900), (9, 9)).cells().filter(|cell| cell.x % 8 == 4 || cell.y % 8 == 4);
    let query = Query::new((5, 5), (904, 905)).avoid(ring);
    let mut map = Map::new(1024, 1024).unwrap();
    for cell in [(1000, 10), (20, 20), (880, 890)] {
        let (outcome, _, work) = answer_while_toggling(&mut map, query.clone(), Some(cell), 1000);
        assert!(outcome == Outcome::Unreachable && work < 20_000, "{outcome:?} {work}");
    }
}

#[test]
fn a_gate_that_opens_behind_the_search_is_taken() {
    let (mut map, mut finder) = (banded(120), Finder::new());
    let query = Query::new((50, 5), (70, 5));
    let far = finder.find(&map, &query).unwrap().into_path().unwrap();
    let half = finder.work() / 2;
    finder.start(&map, &query).unwrap();
    assert_eq!(finder.step(&map, &mut Budget::work(half)), Ok(Outcome::Pending));
    map.set((60, 5), Terrain::OPEN).unwrap();
    let near = finder.step(&map, &mut Budget::unlimited()).unwrap().into_path().unwrap();
    assert!(near.cost() == map.path((50, 5), (70, 5)).unwrap().cost() && near.cost() < far.cost());
}

#[test]
fn a_search_survives_a_new_class_and_edits_for_other_classes_but_not_more_edits_than_are_kept() {
    let mut map = banded(120);
    let flyer = map.add_class(Class::new().cost(Terrain::WALL, 1)).unwrap();
    let query = Query::new((0, 0), (119, 0)).class(flyer).algorithm(Algorithm::Dijkstra);
    let after = |edit: &dyn Fn(&mut Map)| {
        let (mut map, mut finder) = (map.clone(), Finder::new());
        finder.start(&map, &query).unwrap();
        assert_eq!(finder.step(&map, &mut Budget::work(9000)), Ok(Outcome::Pending));
        edit(&mut map);
        finder.step(&map, &mut Budget::unlimited()).unwrap().name()
    };
    let dig = |count: usize| {
        move |map: &mut Map| {
            Rect::new((4, 0), (5, 120))
                .cells()
                .take(count)
                .for_each(|cell| map.set(cell, Terrain::WALL).unwrap());
        }
    };
    assert_eq!(after(&|map| _ = map.add_class(Class::new())), "found");
    assert_eq!([after(&dig(256)), after(&dig(257))], ["found", "map_changed"]);
    assert_eq!(after(&|map| map.add_links([Link::new((0, 1), (118, 1), 1)]).unwrap()), "map_changed");
}

#[test]
fn a_path_that_is_cut_again_and_again_is_repaired_in_slices() {
    let (mut map, mut queue) = (banded(200), PathQueue::new());
    queue.request(&map, Query::new((0, 0), (199, 0)), Priority::Normal).unwrap();
    let answer = (0..3000).find_map(|frame| {
        if frame % 40 == 0 {
            // A wall goes up on the best path, beside the start.
            map.set(map.path((0, 0), (199, 0)).unwrap().cells().nth(9 + frame / 40).unwrap(), Terrain::WALL)
                .unwrap();
        }
        let mut budget = Budget::work(100);
        let answer = queue.step(&map, &mut budget).next();
        assert!(budget.spent() <= 100 + Budget::MAX_OVERRUN);
        answer
    });
    assert!(answer.as_ref().unwrap().is_repaired());
    let (path, best) =
        (answer.unwrap().into_outcome().unwrap().into_path().unwrap(), map.path((0, 0), (199, 0)).unwrap());
    assert!(path.cells().all(|cell| map.is_open(ClassId::DEFAULT, cell)) && path.end() == (199, 0));
    assert!(path.cost().to_f64() < 1.1 * best.cost().to_f64());
}
