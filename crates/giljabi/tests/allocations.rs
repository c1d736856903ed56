//! What searches allocate, counted by the allocator itself.

use allocation_counter::measure;
use giljabi::fsm::{Rule, Table};
use giljabi::sense::{Proximity, Relation};
use giljabi::{Algorithm, Finder, Goal, Map, Query, Rect, Terrain};

fn map_with_a_wall(side: u32) -> Map {
    let mut map = Map::new(side, side).unwrap();
    map.fill(Rect::new((20, 15), (1, 10)), Terrain::WALL).unwrap();
    map
}

#[test]
fn a_reused_finder_allocates_only_the_path() {
    let map = map_with_a_wall(200);
    let goals = [
        (30, 20).into(),
        (20, 20).into(),
        (15, 90).into(),
        Goal::within(4, (90, 20)),
        Goal::any([(40, 20), (150, 150)]),
    ];
    let mut finder = Finder::new();
    for goal in goals {
        for algorithm in [Algorithm::Auto, Algorithm::AStar] {
            let query = Query::new((10, 20), goal.clone()).algorithm(algorithm).or_nearest();
            let path = finder.find(&map, &query).unwrap().into_path().unwrap();
            let again = measure(|| drop(finder.find(&map, &query)));
            assert_eq!((again.count_total, again.bytes_total), (1, size_of_val(path.waypoints()) as u64));
        }
    }
}

#[test]
fn a_reused_finder_allocates_only_the_path_with_many_goals_or_a_surrounded_one() {
    let map = map_with_a_wall(200);
    let items = |left: i32| Goal::any((0..500).map(move |n| (left + n % 25 * 4, 22 + n / 25 * 4)));
    let crowd = (0..121).map(|n| (95 + n % 11, 95 + n / 11)).filter(|(x, y)| (x + y) % 2 == 1);
    let queries = [
        Query::new((10, 20), items(12)),
        Query::new((10, 20), items(90)),
        Query::new((10, 20), (100, 100)).avoid(crowd).or_nearest(),
    ];
    let mut finder = Finder::new();
    for query in queries {
        let path = finder.find(&map, &query).unwrap().into_path().unwrap();
        let again = measure(|| drop(finder.find(&map, &query)));
        assert_eq!((again.count_total, again.bytes_total), (1, size_of_val(path.waypoints()) as u64));
    }
}

#[test]
fn a_short_search_allocates_no_more_on_a_large_map() {
    let bytes = [64, 2048].map(|side| {
        let map = map_with_a_wall(side);
        measure(|| drop(map.path((15, 20), (25, 20)).unwrap())).bytes_total
    });
    assert!(bytes[1] < 2 * bytes[0] && bytes[1] < 32_000, "{bytes:?}");
}

#[test]
fn a_map_knows_what_it_occupies() {
    let mut reported = 0;
    let counted = measure(|| {
        let map = Box::leak(Box::new(map_with_a_wall(300)));
        reported = map.memory_bytes();
    });
    assert_eq!(counted.bytes_current, reported as i64);
}

#[test]
fn steady_views_and_looks_allocate_nothing() {
    let mut map = map_with_a_wall(64);
    map.add_links([giljabi::Link::new((18, 18), (40, 40), 1)]).unwrap();
    let (mut sight, mut fog) = (giljabi::sense::Sight::new(), giljabi::sense::Fog::new(&map).forget_after(9));
    let mut round = || {
        for from in [(17, 20), (20, 15), (25, 25)] {
            let seen = sight.view(&map, from, 9).unwrap().len();
            assert!(seen > 1 && sight.sees(&map, from, (20, 24), None).is_ok());
            fog.look(&map, from, 9).unwrap();
            fog.tick();
        }
    };
    round();
    assert_eq!(measure(round).count_total, 0);
}

#[test]
fn proximity_allocates_once_however_the_points_spread() {
    let mut near = Proximity::new(1.0).unwrap();
    let crowd =
        |spacing: f32| (0..3000).map(move |id| ((id % 50) as f32 * spacing, (id / 7) as f32 * spacing));
    let first = measure(|| near.rebuild(crowd(0.0)).unwrap());
    assert!(first.bytes_max < 54 * 3000, "{first:?}");
    for spacing in [0.02, 0.5, 3.0, 1e30] {
        let frame = measure(|| {
            near.rebuild(crowd(spacing)).unwrap();
            assert!(near.within((0.0, 0.0), 2.0).unwrap().count() > 0);
            assert_eq!(near.nearest((0.0, 0.0), f32::INFINITY, |id| id == 2999), Ok(Some(2999)));
            assert!(near.company((0.0, 0.0), 2.0, |_| Relation::Enemy).unwrap().is_outnumbered());
            near.pairs(1.0, |_, _| {}).unwrap();
            near.moving_pairs(1.0, |id| id % 2 == 0, |_, _| {}).unwrap();
        });
        assert_eq!(frame.count_total, 0, "{spacing}");
    }
}

#[test]
fn a_machine_steps_without_allocating() {
    let table = Table::new(0, [Rule::new(0, 1).when('a').unless('b').action("go")]).unwrap();
    let step = measure(|| assert!(table.step(&mut table.start(), 1, |&fact| fact == 'a').is_some()));
    assert_eq!(step.count_total, 0);
}
