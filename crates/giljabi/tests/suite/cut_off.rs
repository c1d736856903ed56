//! A goal that avoided cells have cut off is found to be so from the smaller side.

use giljabi::world::{PathQueue, Priority};
use giljabi::{Algorithm, Budget, Class, Finder, Goal, Link, Map, Outcome, Query, Terrain};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::algorithms::EXACT;
use crate::oracle::{Xy, assert_close};
use crate::scenes::{build, find_with_work, for_scenes, symmetries, walled_map};

/// A search of the whole of these maps takes over two million.
const LITTLE_WORK: u64 = 25_000;
const SIDE: i32 = 512;
const ROOM: Xy = (300, 200);
const DOOR: Xy = (305, 200);

/// The outline of a square.
fn ring((x, y): Xy, radius: i32) -> impl Iterator<Item = Xy> {
    let square = (-radius..=radius).flat_map(move |dx| (-radius..=radius).map(move |dy| (dx, dy)));
    square.filter(move |(dx, dy)| dx.abs().max(dy.abs()) == radius).map(move |(dx, dy)| (x + dx, y + dy))
}

/// A room of 81 cells on an open map.
fn map_with_a_room(mirror: impl Fn(Xy) -> Xy) -> Map {
    walled_map(SIDE, Class::new(), ring(ROOM, 5).filter(|&cell| cell != DOOR).map(mirror))
}

#[track_caller]
fn find_with_little_work(map: &Map, query: &Query) -> Outcome {
    let (outcome, work) = find_with_work(map, query);
    assert!(work < LITTLE_WORK, "{work} for {query:?}");
    outcome
}

#[test]
fn a_unit_in_the_door_does_not_make_the_search_flood_the_map() {
    for mirror in symmetries(SIDE) {
        let (map, [room, door, outside]) = (map_with_a_room(mirror), [ROOM, DOOR, (40, 30)].map(mirror));
        let queries = [
            Query::new(outside, room),
            Query::new(room, outside),
            Query::new(outside, Goal::within(3, room)),
            Query::new(outside, Goal::any(ring(ROOM, 4).chain(ring(ROOM, 2)).map(mirror))),
            Query::new(outside, room).turn_cost(1),
            Query::new(outside, outside).via([room]).or_nearest(),
            Query::new(outside, outside).via([room]).turn_cost(1).or_nearest(),
            Query::new(mirror((295, 200)), mirror((40, 30)))
                .via([mirror((294, 200)), room])
                .leave_blocked_start(),
        ];
        for query in queries {
            assert_eq!(find_with_little_work(&map, &query.avoid([door])), Outcome::Unreachable);
        }
        for &algorithm in Algorithm::ALL {
            let query = Query::new(outside, room).avoid([door]).algorithm(algorithm);
            assert_eq!(find_with_little_work(&map, &query), Outcome::Unreachable);
        }
    }
}

#[test]
fn the_flood_follows_links_backward() {
    let query = Query::new((40, 30), ROOM).avoid([DOOR]);
    let mut map = map_with_a_room(|cell| cell);
    map.add_links([Link::new((301, 201), (10, 10), 1)]).unwrap();
    assert_eq!(find_with_little_work(&map, &query), Outcome::Unreachable);

    // The start cannot reach the southern half, so its way into the room does not count.
    map.fill(giljabi::Rect::new((0, 256), (SIDE as u32, 1)), Terrain::WALL).unwrap();
    map.add_links([Link::new((10, 400), (301, 201), 1)]).unwrap();
    assert_eq!(find_with_little_work(&map, &query), Outcome::Unreachable);

    map.add_links([Link::new((100, 100), (299, 199), 500)]).unwrap();
    assert_eq!(map.find(&query).unwrap().name(), "found");
    assert_eq!(find_with_little_work(&map, &query.avoid([(100, 100)])), Outcome::Unreachable);
}

#[test]
fn the_nearest_cell_to_a_sealed_room_is_outside_it() {
    for mirror in symmetries(SIDE) {
        let map = map_with_a_room(mirror);
        // An open goal, a goal under a unit, and a disc.
        for goal in
            [mirror((298, 200)).into(), mirror((299, 200)).into(), Goal::within(2, mirror((298, 200)))]
        {
            let query =
                Query::new(mirror((40, 200)), goal).avoid([DOOR, (299, 200)].map(mirror)).or_nearest();
            let Outcome::Nearest(path) = find_with_little_work(&map, &query) else { panic!() };
            assert_eq!((path.end(), path.cost()), (mirror((294, 200)).into(), 254.into()));
        }
    }
}

#[test]
fn a_crowd_with_many_gaps_costs_work_in_proportion_to_the_crowd() {
    let map = Map::new(1024, 1024).unwrap();
    let work = [20, 40, 80].map(|radius| {
        let crowd =
            (0..=radius).flat_map(|radius| ring((500, 500), radius)).filter(|(x, y)| (x + y) % 2 == 1);
        let query = Query::new((300, 500), (500, 500)).avoid(crowd).or_nearest();
        let (Outcome::Nearest(path), work) = find_with_work(&map, &query) else { panic!() };
        assert_eq!(path.end(), (500 - radius, 500));
        work
    });
    assert!(work[0] < 50_000 && work[1] < 5 * work[0] && work[2] < 5 * work[1], "{work:?}");
}

#[test]
fn a_limit_allows_the_nearest_cell_to_a_surrounded_goal() {
    let query = Query::new((10, 50), (30, 50)).avoid(ring((30, 50), 4)).or_nearest();
    let map = Map::new(100, 100).unwrap();
    for &algorithm in Algorithm::ALL {
        let within = |limit: u32| find_with_work(&map, &query.clone().algorithm(algorithm).max_cost(limit)).0;
        assert_eq!((within(14).name(), within(15).name()), ("too_far", "nearest"), "{algorithm}");
    }
}

#[test]
fn a_surrounded_goal_does_not_hold_up_a_queue_on_a_changing_map() {
    let (mut map, mut queue) = (Map::new(1024, 1024).unwrap(), PathQueue::new());
    for (radius, name) in [(1, "unreachable"), (5, "unreachable"), (5, "nearest")] {
        let query = Query::new((20, 900), (900, 900)).avoid(ring((900, 900), radius));
        queue
            .request(&map, if name == "nearest" { query.or_nearest() } else { query }, Priority::Normal)
            .unwrap();
        let answer = (0..3).find_map(|frame| {
            map.set((frame, radius), Terrain::WALL).unwrap();
            let mut budget = Budget::work(20_000);
            let answer = queue.step(&map, &mut budget).next();
            assert!(budget.spent() <= 20_000 + Budget::MAX_OVERRUN);
            answer
        });
        assert_eq!(answer.expect("three frames are enough").into_outcome().unwrap().name(), name);
    }
}

#[test]
fn a_short_walk_pays_nothing_for_the_flood_and_a_long_one_little() {
    let (map, mut finder) = (Map::new(300, 300).unwrap(), Finder::new());
    let mut work = |goal: Xy, avoided: &[Xy]| {
        // With two goals, both queries expand their nodes in the same way.
        let goals = Goal::any([goal, (goal.0 + 1, goal.1)]);
        let query = Query::new((0, 0), goals).algorithm(Algorithm::Dijkstra).avoid(avoided.iter().copied());
        assert!(finder.find(&map, &query).unwrap().path().is_some());
        finder.work()
    };
    // Entering the one avoided cell takes 8.
    assert_eq!(work((8, 5), &[(299, 299)]), work((8, 5), &[]) + 8);
    assert!(work((200, 150), &[(299, 299)]) * 100 < work((200, 150), &[]) * 108);
}

#[test]
fn rings_of_avoided_cells_act_as_walls_on_every_kind_of_map() {
    for_scenes(3000..3400, |scene| {
        let (start, centre) = (scene.likely_open_cell(), scene.likely_open_cell());
        if !scene.model.is_open(start) || scene.model.tiles.len() < 500 {
            return;
        }
        let own = scene.model.cells_under(start);
        let rings = [1, 3, 4, 6, 7]
            .into_iter()
            .filter(|_| scene.rng.random())
            .flat_map(|radius| ring(centre, radius));
        let avoided: Vec<Xy> =
            rings.filter_map(|cell| scene.model.on_map(cell)).filter(|cell| !own.contains(cell)).collect();
        let mut walled = scene.model.clone();
        avoided.iter().for_each(|&cell| walled.tiles[scene.model.slot(cell)] = 0);
        let goal = [centre.into(), Goal::within(2, centre)].choose(&mut scene.rng).unwrap().clone();
        let mut query = Query::new(start, goal).or_nearest();
        if scene.rng.random_bool(0.3) {
            query = query.via([scene.likely_open_cell()]);
        }
        let expected = build(&walled).find(&query).unwrap();
        for &algorithm in Algorithm::ALL {
            let Some(outcome) = scene.find(&query.clone().avoid(avoided.clone()), algorithm) else {
                continue;
            };
            assert_eq!(outcome.name(), expected.name(), "{algorithm}");
            let Some((path, best)) = outcome.path().zip(expected.path()) else { continue };
            assert_close(path.cost().to_f64(), walled.walk(path).unwrap());
            assert!(path.cost() == best.cost() || !EXACT.contains(&algorithm), "{algorithm}");
            if let Outcome::Nearest(_) = outcome {
                let [distance, least] =
                    [path, best].map(|path| walled.squared_distance_from_unit(path.end().into(), centre));
                assert_eq!(distance, least, "{algorithm}");
            }
        }
    });
}
