//! Block search, just either side of each of its limits, and on maps of many blocks.

use giljabi::{
    Algorithm, Budget, Class, ClassId, Cost, Finder, Goal, Link, Map, Moves, Outcome, Query, Rect, Survey,
    Terrain,
};
use rand::Rng;

use crate::oracle::assert_close;
use crate::scenes::{find_in_slices, for_large_scenes};

/// The cost of a query, which must be the same by A*, by `Auto`, and by blocks in slices.
#[track_caller]
fn cost_by_all(map: &Map, query: &Query) -> Option<Cost> {
    let cost = |outcome: Outcome| outcome.path().map(|path| path.cost());
    let expected = cost(map.find(&query.clone().algorithm(Algorithm::AStar)).unwrap());
    let by_blocks = find_in_slices(&mut Finder::new(), map, &query.clone().algorithm(Algorithm::Blocks), 1).0;
    assert_eq!([cost(by_blocks), cost(map.find(query).unwrap())], [expected; 2]);
    expected
}

fn work(map: &Map, query: &Query) -> u64 {
    let mut finder = Finder::new();
    assert!(finder.find(map, query).unwrap().path().is_some());
    finder.work()
}

#[test]
fn paths_ranges_fields_and_nearest_equal_the_oracle_on_maps_of_many_blocks() {
    for_large_scenes(0..90, |scene| {
        let start = scene.likely_open_cell();
        if !scene.model.is_open(start) {
            return;
        }
        let costs = scene.model.costs_from(start);
        let limit = scene.rng.random_range(5..200);
        let range = scene.map.range(&Survey::new(start).within(limit)).unwrap();
        assert_eq!(
            range.cells().count(),
            costs.values().filter(|&&cost| cost <= f64::from(limit) + 1e-9).count()
        );
        assert_eq!(range.cells().next(), Some((start.into(), Cost::ZERO)));
        range.cells().for_each(|(cell, cost)| assert_close(cost.to_f64(), costs[&cell.into()]));
        let field = scene.map.field(ClassId::DEFAULT, [start]).unwrap();
        for _ in 0..8 {
            let goal = scene.likely_open_cell();
            let outcome = scene.find(&Query::new(start, goal), Algorithm::Blocks).unwrap();
            let nearest = scene.map.nearest(&Survey::new(start), |cell| cell == goal).unwrap();
            assert_eq!(outcome.path().is_some(), costs.contains_key(&goal));
            assert_eq!(nearest.path().is_some(), costs.contains_key(&goal));
            for path in [outcome.into_path(), nearest.into_path(), range.path_to(goal)].into_iter().flatten()
            {
                assert_eq!(path.end(), goal);
                assert_close(scene.validate(&path, start), costs[&goal]);
            }
            let back = scene.map.find(&Query::new(goal, start).algorithm(Algorithm::AStar)).unwrap();
            assert_eq!(field.cost_from(goal), back.path().map(|path| path.cost()));
            if let Some(path) = field.path_from(goal) {
                scene.validate(&path, goal);
                assert_eq!(path.end(), start);
            }
        }
    });
}

#[test]
fn every_option_of_a_query_costs_what_it_does_by_a_star() {
    for_large_scenes(100..190, |scene| {
        let cells: Vec<_> = (0..200).map(|_| scene.likely_open_cell()).collect();
        let (start, some) = (cells[0], |range: std::ops::Range<usize>| cells[range].to_vec());
        let queries = [
            Query::new(start, Goal::any(some(1..4))),
            Query::new(start, Goal::any(some(4..20))).avoid(some(20..200)).or_nearest(),
            Query::new(start, Goal::within(scene.rng.random_range(0..12), cells[1])),
            Query::new(start, cells[2]).via(some(3..5)).avoid(some(20..60)),
            Query::new(scene.any_cell(), scene.any_cell()).or_nearest().leave_blocked_start(),
            Query::new(start, cells[5]).max_cost(scene.rng.random_range(0..150)),
        ];
        queries.iter().for_each(|query| _ = cost_by_all(&scene.map, query));
    });
}

/// Three rows of one cost, with a wall that takes two diagonal steps to pass.
fn corridor(length: u32, price: u16) -> Map {
    let mut map = Map::new(length, 3).unwrap();
    map.set((20, 0), Terrain::WALL).unwrap();
    map.set((0, 2), Terrain::new(2)).unwrap();
    let class = Class::new().cost(Terrain::OPEN, price).cost(Terrain::new(2), price.saturating_add(1));
    Map::builder(map.tiles()).class(class).build().unwrap()
}

#[test]
fn costs_stay_right_where_one_scale_ends_and_the_next_takes_over() {
    // The scale of fields ends at a cost of 47,321, and those of paths at 154,941 and 903,063.
    let lengths = [473, 474, 475, 1549, 1550, 1551, 9030, 9031, 9032].map(|length| (length, 100));
    for (length, price) in lengths.into_iter().chain([(40, 45_380), (40, 45_382), (40, 65_535), (60_000, 1)])
    {
        let (map, end) = (corridor(length, price), (length as i32 - 1, 0));
        let cost = cost_by_all(&map, &Query::new((0, 0), end)).unwrap();
        assert_close(cost.to_f64(), f64::from(price) * (f64::from(length) - 3.0 + 8f64.sqrt()));
        assert_eq!(map.field(ClassId::DEFAULT, [end]).unwrap().cost_from((0, 0)), Some(cost));
        assert_eq!(map.range(&Survey::new((0, 0))).unwrap().cost_to(end), Some(cost));
        let mut baked = map.clone();
        baked.bake(ClassId::DEFAULT).unwrap();
        assert_eq!(baked.path((0, 0), end).unwrap().cost(), cost);
    }
}

#[test]
fn links_that_differ_by_a_millionth_are_told_apart() {
    for (first, second) in [(1.000_001, 1.000_002), (1.000_002, 1.000_001), (0.1, 0.2), (0.0, 0.000_001)] {
        let mut map = Map::new(60, 41).unwrap();
        map.fill(Rect::new((30, 0), (1, 41)), Terrain::WALL).unwrap();
        let link = |y, cost| Link::new((29, y), (31, y), Cost::from_f64(cost).unwrap());
        map.add_links([link(0, first), link(40, second)]).unwrap();
        let cost = cost_by_all(&map, &Query::new((0, 20), (59, 20)));
        assert_eq!(map.field(ClassId::DEFAULT, [(59, 20)]).unwrap().cost_from((0, 20)), cost);
    }
}

#[test]
fn free_links_in_a_ring_make_no_loop() {
    let mut map = Map::new(70, 70).unwrap();
    let ring = [(15, 15), (45, 15), (44, 50), (15, 30), (15, 15)];
    map.add_links(ring.windows(2).flat_map(|pair| Link::new(pair[0], pair[1], 0).both_ways())).unwrap();
    let field = map.field(ClassId::DEFAULT, [(44, 60)]).unwrap();
    for start in ring.into_iter().chain([(10, 15)]) {
        assert_eq!(
            field.path_from(start).map(|path| path.cost()),
            cost_by_all(&map, &Query::new(start, (44, 60)))
        );
    }
}

#[test]
fn a_block_that_needs_many_passes_is_sliced() {
    // Each turn of this path takes a pass of its own.
    let mut map = Map::builder(Map::new(46, 46).unwrap().tiles())
        .class(Class::new().moves(Moves::Four))
        .build()
        .unwrap();
    for cell in map.bounds().cells().filter(|cell| (cell.x - cell.y).rem_euclid(3) == 2) {
        map.set(cell, Terrain::WALL).unwrap();
    }
    assert_eq!(cost_by_all(&map, &Query::new((0, 0), (45, 45))), Some(90.into()));
}

#[test]
fn a_large_unit_that_enters_walls_still_keeps_out_of_what_is_forbidden() {
    let mut map = Map::new(40, 40).unwrap();
    map.fill(Rect::new((20, 0), (1, 30)), Terrain::new(7)).unwrap();
    let digger = map.add_class(Class::new().size(2).cost(Terrain::WALL, 1).forbid(Terrain::new(7))).unwrap();
    assert!(cost_by_all(&map, &Query::new((0, 0), (38, 0)).class(digger)).unwrap() > 60.into());
}

/// Even ground with walls that a path from corner to corner must go round.
fn walled(side: u32, ground: Terrain) -> Map {
    let mut map = Map::new(side, side).unwrap();
    map.fill(map.bounds(), ground).unwrap();
    for x in (20..side as i32 - 20).step_by(25) {
        map.fill(Rect::new((x, x - 10), (1, 25)), Terrain::WALL).unwrap();
    }
    map
}

#[test]
fn one_swamp_or_one_link_far_from_the_route_costs_little() {
    let (plain, query) = (walled(250, Terrain::OPEN), Query::new((2, 2), (245, 240)));
    let (mut swampy, mut linked) = (plain.clone(), plain.clone());
    swampy.set((240, 5), Terrain::new(2)).unwrap();
    linked.add_links(Link::new((240, 5), (3, 247), 1).both_ways()).unwrap();
    assert!(work(&swampy, &query) <= 2 * work(&plain, &query));
    assert!(work(&linked, &query) <= 2 * work(&plain, &query));
    // On the route, each of them counts.
    let middle = plain.find(&query).unwrap().path().unwrap().cells().nth(100).unwrap();
    swampy.fill(Rect::new(middle, (3, 3)), Terrain::new(9)).unwrap();
    linked.add_links([Link::new((30, 9), (244, 230), 1)]).unwrap();
    cost_by_all(&swampy, &query);
    assert!(cost_by_all(&linked, &query).unwrap() < 60.into());
}

#[test]
fn one_road_cell_far_from_the_route_leaves_the_heuristic_strong() {
    let (mut map, query) =
        (walled(400, Terrain::new(3)), Query::new((100, 90), (300, 290)).algorithm(Algorithm::Blocks));
    let before = work(&map, &query);
    map.set((390, 5), Terrain::OPEN).unwrap();
    assert!(work(&map, &query) <= 2 * before, "{before} and {}", work(&map, &query));
    cost_by_all(&map, &query);
}

#[test]
fn many_links_far_from_a_short_walk_cost_nothing() {
    let mut map = walled(300, Terrain::OPEN);
    let queries = [Query::new((5, 5), (9, 5)), Query::new((18, 11), (22, 11))];
    let before = queries.each_ref().map(|query| work(&map, query));
    let stairs = (0..1024).map(|n| Link::new((200 + n % 32, n / 32), (200 + n % 32, 250 + n / 32), 1));
    map.add_links(stairs.flat_map(Link::both_ways)).unwrap();
    for (query, before) in queries.iter().zip(before) {
        assert!(work(&map, query) <= before + 4, "{before} and {}", work(&map, query));
    }
}

#[test]
fn thousands_of_stairs_leave_the_heuristic_strong() {
    // Eight floors of 100×100 side by side.
    let mut map = Map::new(800, 100).unwrap();
    (1..8).for_each(|floor| map.fill(Rect::new((100 * floor - 1, 0), (1, 100)), Terrain::WALL).unwrap());
    let stairs = (0..1400)
        .map(|n| (n % 7 * 100 + n * 37 % 97, n * 53 % 89))
        .map(|(x, y)| Link::new((x, y), (x + 100, y), 1));
    map.add_links(stairs.flat_map(Link::both_ways)).unwrap();
    let query = Query::new((340, 20), (385, 70));
    cost_by_all(&map, &query);
    let [guided, blind] = [Algorithm::AStar, Algorithm::Dijkstra]
        .map(|algorithm| work(&map, &query.clone().algorithm(algorithm)));
    assert!(10 * guided < blind, "{guided} and {blind}");
    assert!(10 * work(&map, &query) < blind, "{} and {blind}", work(&map, &query));
}

#[test]
fn an_observer_sees_each_visit_and_changes_nothing() {
    let mut map = walled(60, Terrain::OPEN);
    map.fill(Rect::new((30, 30), (20, 20)), Terrain::new(3)).unwrap();
    let (query, mut finder, mut events) = (Query::new((1, 1), (58, 55)), Finder::new(), Vec::new());
    finder.start(&map, &query).unwrap();
    let outcome = finder.step_observed(&map, &mut Budget::unlimited(), |event| events.push(event));
    assert_eq!(outcome, map.find(&query));
    let expanded = events.iter().filter(|event| event.kind == giljabi::EventKind::Expanded);
    assert_eq!(expanded.count() as u64, finder.expanded());
    assert!(events.iter().all(|event| event.parent.is_some() || event.node == (1, 1)));
    assert_eq!(events.last().map(|event| event.g), outcome.unwrap().path().map(|path| path.cost()));
}
