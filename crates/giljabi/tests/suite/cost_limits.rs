//! `Query::max_cost`: a path within the limit is found, and the search does not look beyond it.

use giljabi::world::{PathQueue, Priority};
use giljabi::{Algorithm, Budget, Class, ClassId, Cost, Estimate, Goal, Map, Outcome, Query, Rect, Terrain};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::algorithms::EXACT;
use crate::scenes::{Scene, find_with_work, for_scenes, symmetries, walled_map};

fn just_below(cost: Cost) -> Cost {
    cost.saturating_sub(Cost::from_f64(0.5f64.powi(32)).unwrap())
}

fn any_query(scene: &mut Scene) -> Query {
    let goal = match scene.rng.random_range(0..4) {
        0 => Goal::within(3, scene.any_cell()),
        1 => Goal::any([scene.any_cell(), scene.any_cell(), scene.any_cell()]),
        _ => scene.likely_open_cell().into(),
    };
    let mut query = Query::new(scene.any_cell(), goal).leave_blocked_start();
    if scene.rng.random_bool(0.3) {
        query = query.via([scene.likely_open_cell(), scene.likely_open_cell()]);
    }
    if scene.rng.random_bool(0.2) {
        query = query.turn_cost(2);
    }
    match scene.rng.random_range(0..4) {
        0 => query.or_nearest(),
        1 => query.avoid((0..8).map(|_| scene.any_cell())),
        _ => query,
    }
}

#[test]
fn a_path_at_the_limit_is_found_and_one_above_it_is_too_far() {
    for_scenes(0..200, |scene| {
        if scene.rng.random_bool(0.3) {
            scene.map.bake(ClassId::DEFAULT).unwrap();
            (0..scene.rng.random_range(0..2)).for_each(|_| scene.edit());
        }
        let query = any_query(scene);
        let unlimited = scene.map.find(&query).unwrap();
        let Some(least) = unlimited.path().map(|path| path.cost()) else {
            assert_eq!(scene.map.find(&query.max_cost(Cost::MAX)).unwrap().path(), None);
            return;
        };
        let tuned =
            query.clone().estimate(Estimate::CityBlock).weight(*[1.0, 3.0].choose(&mut scene.rng).unwrap());
        let runs = Algorithm::ALL.iter().map(|&algorithm| (&query, algorithm));
        for (query, algorithm) in runs.chain([(&tuned, Algorithm::AStar)]) {
            let Some(outcome) = scene.find(&query.clone().max_cost(least), algorithm) else { continue };
            assert_eq!(outcome.name(), unlimited.name(), "{algorithm}");
            assert_eq!(outcome.path().unwrap().cost(), least, "{algorithm}");
            if least > Cost::ZERO {
                let below = query.clone().max_cost(just_below(least));
                assert_eq!(scene.find(&below, algorithm), Some(Outcome::TooFar), "{algorithm}");
                let half = query.clone().max_cost(Cost::from_f64(least.to_f64() / 2.0).unwrap());
                assert_eq!(scene.find(&half, algorithm), Some(Outcome::TooFar), "{algorithm}");
            }
        }
    });
}

#[test]
fn a_generous_limit_leaves_each_algorithm_its_own_path() {
    let map = walled_map(30, Class::new(), (3..27).map(|y| (15, y)));
    for &algorithm in Algorithm::ALL {
        let query = Query::new((2, 12), (28, 17)).algorithm(algorithm);
        assert_eq!(map.find(&query.clone().max_cost(100_000)), map.find(&query), "{algorithm}");
    }
}

#[test]
fn the_work_depends_on_the_limit_and_not_on_the_way_round() {
    for mirror in symmetries(400) {
        let map = walled_map(400, Class::new(), (1..400).map(|y| mirror((200, y))));
        for &algorithm in Algorithm::ALL {
            let query = Query::new(mirror((198, 390)), mirror((202, 390))).algorithm(algorithm).max_cost(10);
            let (outcome, work) = find_with_work(&map, &query);
            assert_eq!(outcome, Outcome::TooFar);
            // Fewest turns has eight nodes for each cell.
            assert!(work < if algorithm == Algorithm::Turns { 20_000 } else { 3_000 }, "{algorithm}: {work}");
        }
    }
}

#[test]
fn a_bake_does_not_read_a_path_that_is_too_long() {
    // Row 1 parts the ends, and the way round winds through a comb.
    let teeth = (1..100).flat_map(|tooth| (2..6).map(move |y| (2 * tooth, y + tooth % 2)));
    let floor = (0..200).flat_map(|x| [(x.min(198), 1), (x, 7)]);
    let mut map = walled_map(200, Class::new(), teeth.chain(floor));
    map.bake(ClassId::DEFAULT).unwrap();
    let query = Query::new((0, 0), (0, 2));
    let (found, whole_work) = find_with_work(&map, &query);
    let (outcome, work) = find_with_work(&map, &query.max_cost(500));
    assert!(found.path().unwrap().waypoints().len() > 100);
    assert_eq!(outcome, Outcome::TooFar);
    assert!(2 * work < whole_work, "{work} of {whole_work}");
}

#[test]
fn a_goal_beyond_the_limit_in_a_straight_line_needs_no_search() {
    let map = Map::new(500, 500).unwrap();
    let queries = [
        Query::new((0, 0), (499, 499)),
        Query::new((0, 0), Goal::any([(499, 0), (0, 499)])),
        Query::new((0, 0), Goal::within(20, (499, 250))),
        Query::new((0, 0), (0, 0)).via([(250, 0)]),
    ];
    for (query, &algorithm) in queries.iter().flat_map(|query| Algorithm::ALL.iter().map(move |a| (query, a)))
    {
        let (outcome, work) = find_with_work(&map, &query.clone().algorithm(algorithm).max_cost(450));
        assert!(outcome == Outcome::TooFar && work < 100, "{algorithm}: {outcome:?} after {work}");
    }
}

#[test]
fn a_goal_that_is_cut_off_or_blocked_is_not_too_far() {
    let map: Map = "....#.".parse().unwrap();
    let to = |x: i32| Query::new((0, 0), (x, 0));
    assert_eq!(map.find(&to(5).max_cost(1)), Ok(Outcome::Unreachable));
    assert_eq!(map.find(&to(4).max_cost(1)), Ok(Outcome::GoalBlocked));
    assert_eq!(map.find(&to(3).avoid([(2, 0)]).max_cost(9)), Ok(Outcome::Unreachable));
    assert_eq!(map.find(&to(5).or_nearest().max_cost(2)).unwrap().name(), "too_far");
    assert_eq!(map.find(&to(5).or_nearest().max_cost(3)).unwrap().name(), "nearest");
}

#[test]
fn a_cost_that_would_overflow_is_too_far() {
    let mut map: Map = ".#.#.".parse().unwrap();
    let dear = Cost::from(u32::MAX - 1);
    map.add_links([0, 2].map(|x| giljabi::Link::new((x, 0), (x + 2, 0), dear))).unwrap();
    for algorithm in EXACT.into_iter().filter(|&algorithm| algorithm != Algorithm::Jump) {
        let query = Query::new((0, 0), (4, 0)).algorithm(algorithm);
        assert_eq!(map.find(&query), Err(giljabi::Error::Overflow));
        assert_eq!(map.find(&query.max_cost(Cost::MAX)), Ok(Outcome::TooFar), "{algorithm}");
    }
}

#[test]
fn a_crowd_in_a_queue_keeps_its_limits() {
    let (map, mut queue) = (Map::new(40, 40).unwrap(), PathQueue::new());
    for x in 0..40 {
        queue.request(&map, Query::new((x, 0), (0, 0)).max_cost(9), Priority::Normal).unwrap();
    }
    let outcomes: Vec<_> =
        queue.step(&map, &mut Budget::unlimited()).map(|answer| answer.into_outcome()).collect();
    assert_eq!(outcomes.iter().filter(|outcome| **outcome == Ok(Outcome::TooFar)).count(), 30);
}

#[test]
fn a_queue_does_not_repair_a_path_to_above_its_limit() {
    let mut names = std::collections::BTreeSet::new();
    for frame_of_edit in 0..30 {
        let (mut map, mut queue) = (Map::new(60, 20).unwrap(), PathQueue::new());
        let query = Query::new((0, 10), (59, 10)).algorithm(Algorithm::AStar).max_cost(60);
        queue.request(&map, query, Priority::Normal).unwrap();
        for frame in 0.. {
            map.set((0, 0), if frame % 2 == 0 { Terrain::WALL } else { Terrain::OPEN }).unwrap();
            if frame == frame_of_edit {
                map.fill(Rect::new((30, 5), (1, 11)), Terrain::WALL).unwrap();
            }
            let Some(answer) = queue.step(&map, &mut Budget::work(30)).next() else { continue };
            let outcome = answer.into_outcome().unwrap();
            assert_eq!(outcome == Outcome::TooFar, frame >= frame_of_edit);
            names.insert(outcome.name());
            break;
        }
    }
    assert_eq!(names.len(), 2);
}
