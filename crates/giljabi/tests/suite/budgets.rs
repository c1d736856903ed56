//! Slicing a search changes nothing but when it ends.

use giljabi::{
    Algorithm, Budget, Error, Event, EventKind, Finder, Goal, Map, Moves, Outcome, Query, Rect, Terrain,
};
use rand::seq::IndexedRandom;

use crate::scenes::{find_in_slices, for_scenes, text_map};

#[test]
fn sliced_equals_unsliced() {
    for_scenes(0..400, |scene| {
        let goals = [
            scene.any_cell().into(),
            Goal::any([scene.any_cell(), scene.any_cell()]),
            Goal::within(3, scene.any_cell()),
        ];
        for goal in goals {
            let algorithm = *Algorithm::ALL.choose(&mut scene.rng).unwrap();
            let query =
                Query::new(scene.any_cell(), goal).algorithm(algorithm).or_nearest().leave_blocked_start();
            let (mut whole, mut sliced) = (Finder::new(), Finder::new());
            let expected = match whole.find(&scene.map, &query) {
                Err(Error::Unsupported { .. }) => continue,
                outcome => outcome.unwrap(),
            };
            for units in [1, 7, 100] {
                assert_eq!(find_in_slices(&mut sliced, &scene.map, &query, units).0, expected);
                assert_eq!((sliced.expanded(), sliced.work()), (whole.expanded(), whole.work()));
            }
        }
    });
}

#[test]
fn long_scans_and_long_paths_are_sliced_too() {
    let corridor = Map::new(70_000, 1).unwrap();
    let mut plain = Map::new(1500, 1500).unwrap();
    plain.fill(Rect::new((1000, 1), (1, 1499)), Terrain::WALL).unwrap();
    let mut zigzag = Map::new(3, 20_001).unwrap();
    for bend in 0..10_000 {
        zigzag.fill(Rect::new((bend % 2, 2 * bend + 1), (2, 1)), Terrain::WALL).unwrap();
    }
    for (map, start, goal) in
        [(corridor, (0, 0), (69_999, 0)), (plain, (500, 750), (1400, 1400)), (zigzag, (0, 0), (0, 20_000))]
    {
        for algorithm in [Algorithm::Auto, Algorithm::Jump] {
            let query = Query::new(start, goal).algorithm(algorithm);
            let (outcome, slices) = find_in_slices(&mut Finder::new(), &map, &query, 1);
            assert!(matches!(outcome, Outcome::Found(_)) && slices > 50, "{slices} slices");
        }
    }
}

#[test]
fn a_search_says_that_its_map_changed_unless_the_edit_was_undone() {
    let mut map = text_map(&["......", ".####.", "......"], Moves::Eight);
    let query = Query::new((2, 0), (2, 2));
    let expected = map.find(&query);
    let mut finder = Finder::new();
    let pause = |finder: &mut Finder, map: &Map| {
        finder.start(map, &query).unwrap();
        assert_eq!(finder.step(map, &mut Budget::work(4)), Ok(Outcome::Pending));
    };

    pause(&mut finder, &map);
    map.set((0, 1), Terrain::WALL).unwrap();
    map.set((0, 1), Terrain::OPEN).unwrap();
    assert_eq!(finder.step(&map, &mut Budget::unlimited()), expected);

    pause(&mut finder, &map);
    assert_eq!(finder.step(&Map::new(2, 2).unwrap(), &mut Budget::unlimited()), Ok(Outcome::MapChanged));

    pause(&mut finder, &map);
    map.set((0, 1), Terrain::WALL).unwrap();
    assert_eq!(finder.step(&map, &mut Budget::unlimited()), Ok(Outcome::MapChanged));
    assert_eq!(finder.step(&map, &mut Budget::unlimited()), Err(Error::NotStarted));
}

#[cfg(feature = "std")]
#[test]
fn a_clock_budget_runs_until_its_deadline() {
    use std::time::Duration;
    let map = Map::new(70_000, 1).unwrap();
    let mut finder = Finder::new();
    finder.start(&map, &Query::new((0, 0), (69_999, 0))).unwrap();
    assert_eq!(finder.step(&map, &mut Budget::time(Duration::ZERO)), Ok(Outcome::Pending));
    assert!(matches!(finder.step(&map, &mut Budget::time(Duration::from_secs(3600))), Ok(Outcome::Found(_))));
}

#[test]
fn an_observer_sees_the_search_and_does_not_change_it() {
    let map = text_map(&[".....", ".###.", "...#.", "...#."], Moves::Eight);
    for algorithm in [Algorithm::AStar, Algorithm::Jump] {
        let query = Query::new((0, 3), (4, 3)).algorithm(algorithm);
        let mut events: Vec<Event> = Vec::new();
        let mut finder = Finder::new();
        finder.start(&map, &query).unwrap();
        let outcome = finder.step_observed(&map, &mut Budget::unlimited(), |event| events.push(event));
        assert_eq!(outcome, map.find(&query));

        let (first, last) = (events[0], events[events.len() - 1]);
        assert_eq!(
            (first.kind, first.node, first.parent, first.h.to_f64()),
            (EventKind::Opened, (0, 3).into(), None, 4.0)
        );
        assert_eq!((last.kind, last.node, last.g.to_f64()), (EventKind::Closed, (4, 3).into(), 10.0));
        let expanded = events.iter().filter(|event| event.kind == EventKind::Expanded);
        assert_eq!(expanded.count() as u64, finder.expanded());
    }
}
