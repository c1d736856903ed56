//! Queries with thousands of goals do not pay for each goal at each cell.

use giljabi::{Algorithm, Class, ClassId, Cost, Goal, Link, Map, Outcome, Query, Rect, Terrain};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::oracle::{Model, Xy, assert_close};
use crate::scenes::{build, find_with_work, for_scenes, symmetries, walled_map};

/// Cells in rows of 50, this far apart.
fn lattice((left, top): Xy, spacing: i32, count: i32) -> impl Iterator<Item = Xy> {
    (0..count).map(move |n| (left + n % 50 * spacing, top + n / 50 * spacing))
}

#[test]
fn a_close_item_is_found_without_screening_the_other_two_thousand() {
    for mirror in symmetries(512) {
        let mut map = walled_map(512, Class::new(), (97..103).map(|y| mirror((103, y))));
        let items = Goal::any(lattice((3, 150), 9, 2000).chain([(106, 100)]).map(mirror));
        let query = Query::new(mirror((100, 100)), items);
        let check = |map: &Map, most_work: u64| {
            let (outcome, work) = find_with_work(map, &query);
            assert_eq!(outcome.path().unwrap().end(), mirror((106, 100)));
            assert!(work < most_work, "{work}");
        };
        check(&map, 500);
        map.set(mirror((0, 0)), Terrain::new(3)).unwrap();
        check(&map, 800);
        // With links, every item goes in a set, and the search has no heuristic.
        map.add_links([Link::new(mirror((1, 1)), mirror((500, 1)), 1)]).unwrap();
        check(&map, 4_500);
    }
}

#[test]
fn an_item_that_only_seems_close_does_not_hide_a_cheaper_one() {
    let items = Goal::any(lattice((3, 150), 4, 200).chain([(102, 50), (60, 50)]));
    let mut map = walled_map(256, Class::new(), (0..120).map(|y| (101, y)));
    let query = Query::new((100, 50), items);
    assert_eq!(find_with_work(&map, &query).0.path().unwrap().end(), (60, 50));
    assert_eq!(find_with_work(&map, &query.clone().max_cost(39)).0, Outcome::TooFar);

    map.set((101, 53), Terrain::OPEN).unwrap();
    assert_eq!(find_with_work(&map, &query).0.path().unwrap().end(), (102, 50));
    map.add_links([Link::new((99, 50), (3, 149), 1)]).unwrap();
    assert_eq!(find_with_work(&map, &query).0.path().unwrap().cost(), Cost::from(3));
}

#[test]
fn far_items_pay_little_for_the_look_for_close_ones() {
    let map = Map::new(512, 512).unwrap();
    let query = Query::new((5, 5), Goal::any(lattice((400, 400), 2, 2000)));
    let (outcome, work) = find_with_work(&map, &query);
    assert_eq!(outcome.path().unwrap().end(), (400, 400));
    // An algorithm that is named does not look for close items first.
    let (_, plain_work) = find_with_work(&map, &query.algorithm(Algorithm::Jump));
    assert!(work < plain_work + 300, "{work} against {plain_work}");
}

#[test]
fn the_cheapest_of_many_goals_equals_the_oracle() {
    for_scenes(4000..4400, |scene| {
        let start = scene.likely_open_cell();
        if !scene.model.is_open(start) {
            return;
        }
        if scene.rng.random_bool(0.2) {
            scene.map.bake(ClassId::DEFAULT).unwrap();
        }
        let closest = *[0.0, 9.0, 50.0, 200.0].choose(&mut scene.rng).unwrap();
        let mut goals: Vec<Xy> =
            (0..*[3, 60].choose(&mut scene.rng).unwrap()).map(|_| scene.any_cell()).collect();
        goals.retain(|&goal| scene.model.squared_distance(start, goal) >= closest);
        let goals: Vec<Xy> = goals.into_iter().cycle().take(60).collect();
        if goals.is_empty() {
            return;
        }
        let costs = scene.model.costs_from(start);
        let least = goals.iter().filter_map(|goal| costs.get(goal).copied()).min_by(f64::total_cmp);
        let outcome = scene.find(&Query::new(start, Goal::any(goals.clone())), Algorithm::Auto).unwrap();
        assert_eq!(outcome.path().is_some(), least.is_some());
        if let Some(path) = outcome.path() {
            assert!(goals.contains(&path.end().into()));
            assert_close(scene.validate(path, start), least.unwrap());
        }
    });
}

#[test]
fn nearest_with_avoid_does_not_compare_each_node_with_each_goal() {
    for mirror in symmetries(256) {
        let map = Map::new(256, 256).unwrap();
        // The start's side is the smaller by far, so the search runs out of cells first.
        let fence = (0..=40).flat_map(|n| [(40, n), (n, 40)]).map(mirror);
        let goals = Goal::any(lattice((60, 20), 3, 3000).map(mirror));
        let query = Query::new(mirror((0, 20)), goals).avoid(fence).or_nearest();
        let (Outcome::Nearest(path), work) = find_with_work(&map, &query) else { panic!() };
        assert_eq!((path.end(), path.cost()), (mirror((39, 20)).into(), Cost::from(39)));
        assert!(work < 20 * (1600 + 3000), "{work}");
    }
}

#[test]
fn thousands_of_goals_deep_in_a_lake_share_one_look_for_the_shore() {
    for mirror in symmetries(1024).step_by(3) {
        let mut map = Map::new(1024, 1024).unwrap();
        map.fill(Rect::new((12, 12), (1000, 1000)), Terrain::WALL).unwrap();
        let goals = Goal::any(lattice((420, 400), 4, 3000).chain([(380, 500)]).map(mirror));
        let query = Query::new(mirror((0, 500)), goals).or_nearest();
        let (Outcome::Nearest(path), work) = find_with_work(&map, &query) else { panic!() };
        assert_eq!(path.end(), mirror((11, 500)));
        // A look round each goal would read some 3,000 chunks.
        assert!(work < 400 * 3000, "{work}");
    }
}

#[test]
fn the_shore_nearest_to_many_goals_is_the_best_for_any_one_of_them() {
    for_scenes(6000..6030, |scene| {
        // The lake is so large that the looks round the goals give way to one sweep of the map.
        let (width, height) = (scene.rng.random_range(250..260) * 2, scene.rng.random_range(250..260) * 2);
        let is_shore = |n: i32| n % width < 20 || n / width < 20;
        let tiles = (0..width * height).map(|n| u8::from(is_shore(n))).collect();
        let model = Model { width, height, origin: (0, 0), tiles, links: Vec::new(), ..scene.model.clone() };
        let (map, start) = (build(&model), (10, 2));
        let goals: Vec<Xy> =
            (0..12).map(|_| [(); 2].map(|()| scene.rng.random_range(230..300)).into()).collect();
        let rank = |goal: Goal| {
            let path = map.find(&Query::new(start, goal).or_nearest()).unwrap().into_path().unwrap();
            let distances =
                goals.iter().map(|&goal| model.squared_distance_from_unit(path.end().into(), goal));
            (distances.fold(f64::MAX, f64::min), path.cost())
        };
        let best = goals.iter().map(|&goal| rank(goal.into())).min_by(|a, b| a.partial_cmp(b).unwrap());
        assert_eq!(Some(rank(Goal::any(goals.clone()))), best);
    });
}

#[test]
fn each_tree_of_a_forest_costs_the_same_however_many_there_are() {
    for count in [500, 4000] {
        let trees = || lattice((100, 100), 5, count);
        let map = walled_map(512, Class::new(), trees());
        let (outcome, work) = find_with_work(&map, &Query::new((0, 100), Goal::any(trees())).or_nearest());
        assert_eq!(outcome.path().unwrap().end(), (99, 100));
        assert!(work < 150 * count as u64, "{work}");
    }
}

#[test]
fn the_nearest_cell_to_many_cut_off_goals_equals_the_oracle() {
    for_scenes(5000..5300, |scene| {
        let (start, model) = (scene.likely_open_cell(), scene.model.clone());
        if !model.is_open(start) {
            return;
        }
        // A fence round the start, with goals beyond it: walls in some scenes, and avoided cells in the others.
        let (own, mut walled) = (model.cells_under(start), model.clone());
        let apart = |cell: Xy| model.squared_distance_from_unit(start, cell);
        let fence: Vec<Xy> =
            model.cells().into_iter().filter(|&cell| (9.0..25.0).contains(&apart(cell))).collect();
        fence.iter().filter(|cell| !own.contains(cell)).for_each(|&cell| walled.tiles[model.slot(cell)] = 0);
        let costs = walled.costs_from(start);
        let goals: Vec<Xy> =
            (0..40).map(|_| scene.any_cell()).filter(|goal| !costs.contains_key(goal)).collect();
        if goals.is_empty() {
            return;
        }
        let distance = |cell: Xy| {
            goals.iter().map(|&goal| model.squared_distance_from_unit(cell, goal)).fold(f64::MAX, f64::min)
        };
        let ends = costs.iter().map(|(&cell, &cost)| (distance(cell), cost));
        let best = ends.min_by(|a, b| a.partial_cmp(b).unwrap()).unwrap();
        let mut query = Query::new(start, Goal::any(goals.clone())).or_nearest();
        if scene.rng.random() {
            query = query.avoid(fence);
        } else {
            scene.map = build(&walled);
        }
        let Some(Outcome::Nearest(path)) = scene.find(&query, Algorithm::Auto) else { panic!() };
        assert_eq!(distance(path.end().into()), best.0);
        assert_close(scene.validate(&path, start), best.1);
    });
}
