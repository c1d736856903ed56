//! Paths to one cell equal the oracle's, on every kind of map and through edits.

use giljabi::{Algorithm, Error, Finder, Outcome, Query};

use crate::oracle::assert_close;
use crate::scenes::{build, for_scenes};

#[test]
fn exact_searches_equal_the_oracle_through_edits() {
    for_scenes(0..500, |scene| {
        let mut finder = Finder::new();
        for _ in 0..3 {
            let start = scene.likely_open_cell();
            let costs = scene.model.costs_from(start);
            for _ in 0..12 {
                let goal = scene.any_cell();
                for algorithm in [Algorithm::Auto, Algorithm::AStar, Algorithm::Jump, Algorithm::Blocks] {
                    match finder.find(&scene.map, &Query::new(start, goal).algorithm(algorithm)) {
                        Err(Error::Unsupported { .. }) => {
                            assert!(algorithm == Algorithm::Jump && !scene.can_jump());
                        }
                        Ok(Outcome::Found(path)) => {
                            assert!(scene.model.is_open(start) && path.end() == goal);
                            assert_close(scene.validate(&path, start), costs[&goal]);
                        }
                        outcome => {
                            let expected = match (scene.model.is_open(start), scene.model.is_open(goal)) {
                                (false, _) => Outcome::StartBlocked,
                                (_, false) => Outcome::GoalBlocked,
                                _ => Outcome::Unreachable,
                            };
                            assert!(expected != Outcome::Unreachable || !costs.contains_key(&goal));
                            assert_eq!((outcome, finder.expanded()), (Ok(expected), 0));
                        }
                    }
                }
            }
            scene.edit();
        }
    });
}

#[test]
fn an_edited_map_answers_as_a_fresh_one_with_the_same_work() {
    for_scenes(1000..1300, |scene| {
        let mut used = Finder::new();
        for _ in 0..6 {
            scene.edit();
            let fresh_map = build(&scene.model);
            let query = Query::new(scene.likely_open_cell(), scene.any_cell()).or_nearest();
            let mut fresh = Finder::new();
            assert_eq!(used.find(&scene.map, &query), fresh.find(&fresh_map, &query));
            assert_eq!((used.expanded(), used.work()), (fresh.expanded(), fresh.work()));
        }
    });
}

#[cfg(feature = "rayon")]
#[test]
fn many_queries_get_the_same_answers_on_any_number_of_threads() {
    for_scenes(2000..2020, |scene| {
        let mut queries: Vec<Query> =
            (0..60).map(|_| Query::new(scene.any_cell(), scene.any_cell())).collect();
        queries.push(Query::new((-99, 0), (0, 0)));
        let one_by_one: Vec<_> = queries.iter().map(|query| scene.map.find(query)).collect();
        for threads in [1, 2, 5] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            assert_eq!(pool.install(|| scene.map.find_many(&queries)), one_by_one);
        }
    });
}

#[test]
fn a_short_search_does_the_same_work_in_a_wide_open_space() {
    let work = [64, 1024].map(|side| {
        let (mut map, centre) = (giljabi::Map::new(side, side).unwrap(), side as i32 / 2);
        map.fill(giljabi::Rect::new((centre, centre - 3), (1, 7)), giljabi::Terrain::WALL).unwrap();
        let mut finder = Finder::new();
        assert!(
            finder
                .find(&map, &Query::new((centre - 5, centre), (centre + 5, centre)))
                .unwrap()
                .path()
                .is_some()
        );
        finder.work()
    });
    assert_eq!(work[0], work[1]);
}

#[test]
fn a_near_goal_can_be_a_long_way_round() {
    // The way round by the top is a little the shorter.
    for length in [20, 23, 24, 25, 55, 56, 57, 58, 70] {
        let mut map = giljabi::Map::new(5, 200).unwrap();
        map.fill(giljabi::Rect::new((2, 100 - length), (1, 2 * length as u32 + 2)), giljabi::Terrain::WALL)
            .unwrap();
        assert_eq!(map.path((1, 100), (3, 100)).unwrap().cost().to_f64(), f64::from(2 * length + 4));
    }
}
