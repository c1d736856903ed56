//! What searches allocate, counted by the allocator itself.

use allocation_counter::measure;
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
