//! Any-angle routes against a brute-force visibility graph.

use giljabi::{
    AngleFinder, AngleQuery, BakeOptions, Budget, Class, ClassId, Error, EventKind, Map, Moves, Outcome,
    Polyline, Rect, Spot, Terrain, Tiles,
};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::oracle::assert_close;
use crate::scenes::{Scene, for_scenes, text_map};
use crate::sight_oracle::Floor;

/// Somewhere in or on a cell, often at a vertex or on an edge.
fn any_spot(scene: &mut Scene, floor: &Floor) -> Spot {
    let [x, y] = floor.centre(scene.likely_open_cell()).steps();
    let loose = scene.rng.random_range(-64..=64) * 2;
    let [a, b] =
        [loose, loose / 4 * 2 + 2].map(|loose| *[-128, -128, 0, 128, loose].choose(&mut scene.rng).unwrap());
    let offset = match scene.model.layout.stagger() {
        None => [a, b],
        Some(giljabi::Stagger::OddRows | giljabi::Stagger::EvenRows) => [(a - b) / 2, a + b],
        Some(_) => [a + b, (a - b) / 2],
    };
    Spot::from_steps([x + offset[0], y + offset[1]])
}

/// Runs a query whole and in slices, which must agree and keep to their budgets.
fn find(map: &Map, query: &AngleQuery, units: u64) -> (Outcome<Polyline>, u64) {
    let mut finder = AngleFinder::new();
    let whole = finder.find(map, query).unwrap();
    let counts = (finder.expanded(), finder.work());
    finder.start(map, query).unwrap();
    loop {
        let mut budget = Budget::work(units);
        let outcome = finder.step(map, &mut budget).unwrap();
        assert!(budget.spent() <= units + Budget::MAX_OVERRUN, "a slice spent {}", budget.spent());
        if outcome != Outcome::Pending {
            assert_eq!((&outcome, (finder.expanded(), finder.work())), (&whole, counts));
            return (whole, counts.0);
        }
        assert!(budget.is_spent());
    }
}

/// Checks a random query against the oracle, and returns its route.
fn check_a_query(scene: &mut Scene, floor: &Floor) -> Option<Polyline> {
    let start = any_spot(scene, floor);
    let count = *[1, 1, 1, 3].choose(&mut scene.rng).unwrap();
    let goals: Vec<Spot> = (0..count).map(|_| any_spot(scene, floor)).collect();
    let units = *[1, 9, 200].choose(&mut scene.rng).unwrap();
    let (outcome, expanded) = find(&scene.map, &AngleQuery::any(start, goals.clone()), units);
    let is_open = |spot: &Spot| floor.is_open(floor.place(*spot));
    let failure = if !is_open(&start) {
        Outcome::StartBlocked
    } else if !goals.iter().any(is_open) {
        Outcome::GoalBlocked
    } else if let Some(length) = floor.shortest(start, &goals) {
        let Outcome::Found(route) = outcome else { panic!("{outcome:?} from {start} to {goals:?}") };
        assert!(route.start() == start && goals.contains(&route.end()) && route.is_valid(&scene.map));
        assert_close(route.length().to_f64(), length);
        assert_close(floor.walk(route.waypoints()).expect("every piece is clear"), length);
        let price = scene.model.tiles.iter().copied().max().unwrap();
        assert_close(route.cost().to_f64(), length * f64::from(price));
        return Some(route);
    } else {
        Outcome::Unreachable
    };
    assert_eq!((outcome, expanded), (failure, 0));
    None
}

#[test]
fn routes_equal_the_visibility_graph_through_edits() {
    for_scenes(0..300, |scene| {
        if !scene.can_jump() {
            let centre = Spot::centre(&scene.map, scene.model.origin).unwrap();
            let refusal = AngleFinder::new().find(&scene.map, &AngleQuery::new(centre, centre));
            return assert!(matches!(refusal, Err(Error::Unsupported { .. })));
        }
        let mut routes: Vec<Polyline> = Vec::new();
        while routes.len() < 6 && scene.can_jump() && scene.rng.random_bool(0.9) {
            let floor = Floor::new(&scene.model);
            for route in &routes {
                assert_eq!(route.is_valid(&scene.map), floor.walk(route.waypoints()).is_some());
            }
            routes.extend((0..2).filter_map(|_| check_a_query(scene, &floor)));
            scene.edit();
        }
    });
}

#[test]
fn baked_routes_equal_it_too_as_walls_are_built_and_pulled_down() {
    for_scenes(1000..1200, |scene| {
        if !scene.can_jump() {
            return;
        }
        scene.map.bake(BakeOptions::default().any_angle()).unwrap();
        assert!(scene.map.attached(ClassId::DEFAULT).unwrap().has_any_angle());
        for round in 0..4 {
            let floor = Floor::new(&scene.model);
            let routes: Vec<Polyline> = (0..2).filter_map(|_| check_a_query(scene, &floor)).collect();
            if round == 2 {
                scene.edit();
            }
            // A wall beside a waypoint often blocks the route, or leaves it only a pinch.
            let [x, y] = routes
                .first()
                .map_or([0.0; 2], |route| route.waypoints().choose(&mut scene.rng).unwrap().to_f64());
            let cell = (x as i32 - scene.rng.random_range(0..2), y as i32 - scene.rng.random_range(0..2));
            if scene.map.set(cell, Terrain::WALL).is_ok() {
                let slot = scene.model.slot(cell);
                scene.model.tiles[slot] = 0;
            }
            if !scene.can_jump() {
                break;
            }
        }
    });
}

#[test]
fn a_start_that_became_a_pinch_after_the_bake_is_left_the_long_way() {
    let mut map = text_map(&["....", "..#.", "....", "...."], Moves::Eight);
    map.bake(BakeOptions::default().any_angle()).unwrap();
    map.set((1, 2), Terrain::WALL).unwrap();
    let route = map.any_angle_path([2.0, 2.0], [1.5, 1.5]).unwrap();
    assert_close(route.length().to_f64(), 3.0 + 0.5_f64.sqrt());
}

/// Seeded walls, and queries between its open cells.
fn rubble(side: u32) -> (Map, Vec<AngleQuery>) {
    let mut rng = Pcg32::seed_from_u64(1);
    let mut map = Map::new(side, side).unwrap();
    for _ in 0..side * side / 60 {
        let corner = [0; 2].map(|_| rng.random_range(0..side as i32 - 8));
        map.fill(Rect::new(corner, *[(8, 1), (1, 8)].choose(&mut rng).unwrap()), Terrain::WALL).unwrap();
    }
    let mut spot = || Spot::from_steps([0; 2].map(|_| rng.random_range(0..i64::from(side) * Spot::STEPS)));
    (map, (0..40).map(|_| AngleQuery::new(spot(), spot())).collect())
}

#[test]
fn a_bake_spares_expansions_while_it_is_of_use_and_ends_a_paused_search() {
    let (mut map, queries) = rubble(120);
    let answers = |map: &Map| -> (Vec<_>, u64) {
        let found: Vec<_> = queries.iter().map(|query| find(map, query, 50)).collect();
        let costs = found.iter().map(|(outcome, _)| outcome.path().map(Polyline::cost));
        (costs.collect(), found.iter().map(|(_, expanded)| expanded).sum())
    };
    let (costs, live) = answers(&map);
    let mut finder = AngleFinder::new();
    finder.start(&map, &queries[0]).unwrap();
    map.bake(BakeOptions::default().any_angle()).unwrap();
    assert_eq!(finder.step(&map, &mut Budget::unlimited()), Ok(Outcome::MapChanged));

    let whole = answers(&map);
    assert!(whole.0 == costs && whole.1 * 2 < live, "{} expansions against {live}", whole.1);
    map.set((119, 119), Terrain::WALL).unwrap();
    assert_eq!(answers(&Map::from_bytes(&map.to_bytes()).unwrap()), whole);
    assert_eq!(answers(&map), whole);

    map.bake(BakeOptions::default().any_angle().memory_limit(150_000)).unwrap();
    assert!(!map.attached(ClassId::DEFAULT).unwrap().has_any_angle());
    assert_eq!(answers(&map).0, costs);
}

#[test]
fn nonsense_in_saved_sightlines_never_panics() {
    let mut map = text_map(&["......", ".##.#.", "...#..", ".#...."], Moves::EightSqueeze);
    map.bake(BakeOptions::default().any_angle()).unwrap();
    let (bytes, mut rng, mut routes) = (map.to_bytes(), Pcg32::seed_from_u64(0), 0);
    for place in (24..bytes.len() - 4).flat_map(|place| [place; 3]) {
        let mut changed = bytes.clone();
        changed[place] = if rng.random() { rng.random() } else { rng.random_range(0..9) };
        let Ok(map) = Map::from_bytes(&crate::files::sealed(changed)) else { continue };
        for (from, to) in [([0.0, 4.0], [6.0, 0.5]), ([5.5, 2.5], [0.0, 1.5]), ([2.0, 0.0], [2.5, 4.0])] {
            routes += usize::from(map.any_angle_path(from, to).is_ok());
        }
    }
    assert!(routes > 3000);
}

#[test]
fn nearest_ends_at_the_closest_cell_that_can_be_reached() {
    for_scenes(500..800, |scene| {
        let (from, to) = (scene.likely_open_cell(), scene.any_cell());
        if !scene.can_jump() || !scene.model.is_open(from) {
            return;
        }
        let floor = Floor::new(&scene.model);
        let mut cells = scene.model.cells();
        cells.retain(|&cell| scene.map.reachable(Default::default(), from, cell).unwrap());
        let gap = |cell| scene.model.squared_distance(cell, to);
        let least = cells.iter().map(|&cell| gap(cell)).fold(f64::INFINITY, f64::min);
        let ends: Vec<Spot> =
            cells.iter().filter(|&&cell| gap(cell) == least).map(|&cell| floor.centre(cell)).collect();
        let [start, goal] = [from, to].map(|cell| Spot::centre(&scene.map, cell).unwrap());
        let (outcome, _) = find(&scene.map, &AngleQuery::new(start, goal).or_nearest(), 5);
        assert_eq!(matches!(outcome, Outcome::Nearest(_)), least > 0.0);
        let route = outcome.into_path().unwrap();
        assert!(ends.contains(&route.end()));
        assert_close(route.length().to_f64(), floor.shortest(start, &ends).unwrap());
    });
}

#[test]
fn wide_open_ground_with_a_few_walls_equals_the_visibility_graph() {
    for_scenes(800..830, |scene| {
        (scene.model.width, scene.model.height, scene.model.tiles) = (170, 150, vec![1; 170 * 150]);
        if !scene.can_jump() {
            return;
        }
        for _ in 0..8 {
            let first = scene.rng.random_range(0..170 * 150);
            let stride = *[1, 170].choose(&mut scene.rng).unwrap();
            scene.model.tiles[first..].iter_mut().step_by(stride).take(25).for_each(|tile| *tile = 0);
        }
        scene.map = crate::scenes::build(&scene.model);
        let floor = Floor::new(&scene.model);
        (0..4).for_each(|_| drop(check_a_query(scene, &floor)));
    });
}

#[test]
fn only_the_squeeze_rule_passes_between_touching_walls() {
    for &moves in Moves::ALL {
        let route = text_map(&[".#", "#."], moves).any_angle_path([0.5, 0.0], [1.0, 2.0]);
        match moves {
            Moves::EightSqueeze => assert_close(route.unwrap().length().to_f64(), 1.25_f64.sqrt() + 1.0),
            _ => assert_eq!(route, Err(Error::Unreachable)),
        }
    }
}

#[test]
fn a_short_detour_on_a_large_map_is_little_work() {
    let work = |side: u32| {
        let mut map = Map::new(side, side).unwrap();
        map.fill(Rect::new((100, 95), (1, 10)), Terrain::WALL).unwrap();
        let mut finder = AngleFinder::new();
        let outcome = finder.find(&map, &AngleQuery::new(Spot::corner((97, 100)), Spot::corner((104, 100))));
        assert_close(outcome.unwrap().path().unwrap().length().to_f64(), 2.0 * 34_f64.sqrt() + 1.0);
        finder.work()
    };
    assert_eq!(work(200), work(1000));
}

#[test]
fn an_edit_ends_a_search_and_an_observer_sees_each_corner_of_the_route() {
    let mut map = text_map(&[".#...", ".#.#.", "...#."], Moves::Eight);
    let query = AngleQuery::new(Spot::corner((0, 0)), Spot::corner((5, 3)));
    let (mut finder, mut expanded) = (AngleFinder::new(), Vec::new());
    finder.start(&map, &query).unwrap();
    let outcome = finder.step_observed(&map, &mut Budget::unlimited(), |event| {
        expanded.extend((event.kind == EventKind::Expanded).then_some(event.node));
    });
    let corners = [(0, 0), (1, 2), (2, 2), (3, 1), (4, 1), (5, 3)].map(Spot::corner);
    assert_eq!(outcome.unwrap().path().unwrap().waypoints(), corners);
    assert_eq!(expanded, corners[..5]);

    finder.start(&map, &query).unwrap();
    assert_eq!(finder.step(&map, &mut Budget::work(1)), Ok(Outcome::Pending));
    map.set((2, 2), Terrain::WALL).unwrap();
    assert_eq!(finder.step(&map, &mut Budget::unlimited()), Ok(Outcome::MapChanged));
    assert_eq!(finder.step(&map, &mut Budget::unlimited()), Err(Error::NotStarted));
}

#[test]
fn bad_points_and_dear_routes_are_errors() {
    let map = Map::new(4, 3).unwrap();
    assert_close(map.any_angle_path([0.0, 0.0], [4.0, 3.0]).unwrap().cost().to_f64(), 5.0);
    for point in [[-0.01, 0.0], [4.01, 0.0], [0.0, 3.01], [f32::MAX, 0.0], [0.0, f32::MIN]] {
        assert!(matches!(map.any_angle_path([1.0, 1.0], point), Err(Error::PointOutside { .. })));
    }
    assert!(matches!(map.any_angle_path([f32::NAN, 0.0], [0.0, 0.0]), Err(Error::NotFinite { .. })));
    let ask = |count| {
        AngleFinder::new().find(&map, &AngleQuery::any(Spot::default(), vec![Spot::default(); count]))
    };
    assert_eq!(ask(0), Err(Error::NoGoal));
    assert!(matches!(ask(AngleQuery::MAX_GOALS + 1), Err(Error::TooMany { .. })));

    let tiles = Tiles::filled(70_000, 1, Terrain::OPEN).unwrap();
    let dear = Map::builder(tiles).class(Class::new().cost(Terrain::OPEN, u16::MAX)).build().unwrap();
    assert_eq!(dear.any_angle_path([0.0, 0.0], [70_000.0, 1.0]), Err(Error::Overflow));
}
