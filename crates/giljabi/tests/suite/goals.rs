//! Several goals, goals within a radius, the nearest cell, and leaving a blocked start.

use giljabi::{Algorithm, Finder, Goal, Map, Outcome, Query, Rect, Terrain};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::oracle::{Xy, assert_close};
use crate::scenes::{Scene, for_scenes};

/// Checks a goal, with and without `or_nearest`, against the cells that satisfy it.
fn check(scene: &mut Scene, goal: &Goal, named: &[Xy], satisfies: impl Fn(&Scene, Xy) -> bool) {
    let start = scene.likely_open_cell();
    if !scene.model.is_open(start) {
        return;
    }
    let costs = scene.model.costs_from(start);
    let cheapest = |wanted: &dyn Fn(Xy) -> bool| {
        costs.iter().filter(|(cell, _)| wanted(**cell)).map(|(_, &cost)| cost).min_by(f64::total_cmp)
    };
    let distance = |cell| {
        named.iter().map(|&goal| scene.model.squared_distance_from_unit(cell, goal)).fold(f64::MAX, f64::min)
    };
    let mut finder = Finder::new();
    for algorithm in [Algorithm::Auto, Algorithm::AStar] {
        let query = Query::new(start, goal.clone()).algorithm(algorithm);
        let plain = finder.find(&scene.map, &query).unwrap();
        if let Some(cost) = cheapest(&|cell| satisfies(scene, cell)) {
            let Outcome::Found(path) = &plain else { panic!("{plain:?}") };
            assert!(satisfies(scene, path.end().into()));
            assert_close(scene.validate(path, start), cost);
            assert_eq!(finder.find(&scene.map, &query.or_nearest()), Ok(plain));
        } else {
            assert_eq!((plain.path(), finder.expanded()), (None, 0));
            let Ok(Outcome::Nearest(path)) = finder.find(&scene.map, &query.or_nearest()) else { panic!() };
            let closest = costs.keys().map(|&cell| distance(cell)).fold(f64::MAX, f64::min);
            assert_eq!(distance(path.end().into()), closest);
            assert_close(scene.validate(&path, start), cheapest(&|cell| distance(cell) == closest).unwrap());
        }
    }
}

#[test]
fn the_cheapest_of_several_goals_or_the_nearest_cell() {
    for_scenes(0..500, |scene| {
        let count = *[1, 1, 2, 5, 20].choose(&mut scene.rng).unwrap();
        let mut goals: Vec<Xy> = (0..count * 4).map(|_| scene.any_cell()).collect();
        if scene.rng.random() {
            goals.sort_by_key(|&cell| scene.model.is_open(cell));
        }
        goals.truncate(count);
        check(scene, &Goal::any(goals.clone()), &goals, |_, cell| goals.contains(&cell));
    });
}

#[test]
fn the_cheapest_cell_within_a_radius() {
    for_scenes(500..1000, |scene| {
        let (radius, centre) = (*[0, 1, 2, 5, 9, 30].choose(&mut scene.rng).unwrap(), scene.any_cell());
        check(scene, &Goal::within(radius, centre), &[centre], |scene, cell| {
            scene.model.cells_under(cell).into_iter().any(|cell| scene.model.is_within(radius, cell, centre))
        });
    });
}

#[test]
fn a_blocked_start_is_left_by_its_best_open_neighbour() {
    for_scenes(0..400, |scene| {
        let model = scene.model.clone();
        let starts: Vec<Xy> = model
            .cells()
            .into_iter()
            .filter(|&cell| !model.is_open(cell) && !model.steps(cell).is_empty())
            .collect();
        let Some(&start) = starts.choose(&mut scene.rng) else { return };
        let (costs, goal) = (model.costs_from(start), scene.likely_open_cell());
        match scene.map.find(&Query::new(start, goal).leave_blocked_start()).unwrap() {
            Outcome::Found(path) => assert_close(scene.validate(&path, start), costs[&goal]),
            _ => assert!(goal == start || !costs.contains_key(&goal)),
        }
    });
}

#[test]
fn a_unit_deep_under_a_building_walks_out_of_the_nearest_side() {
    let mut map = Map::new(100, 100).unwrap();
    map.fill(Rect::new((10, 10), (9, 9)), Terrain::WALL).unwrap();
    let query = Query::new((12, 14), (0, 14)).leave_blocked_start();
    let path = map.find(&query).unwrap().into_path().unwrap();
    assert_eq!((path.waypoints(), path.cost().to_f64()), (&[(12, 14).into(), (0, 14).into()][..], 12.0));
    map.set((50, 50), Terrain::WALL).unwrap();
    assert!(path.is_valid(&map));
    map.set((9, 14), Terrain::WALL).unwrap();
    assert!(!path.is_valid(&map));

    map.fill(Rect::new((1, 1), (98, 98)), Terrain::WALL).unwrap();
    assert_eq!(map.find(&Query::new((50, 50), (0, 0)).leave_blocked_start()), Ok(Outcome::StartBlocked));
}

#[test]
fn a_click_on_a_wall_or_an_island_does_not_flood_the_map() {
    let mut map = Map::new(1024, 1024).unwrap();
    map.fill(Rect::new((700, 700), (40, 40)), Terrain::WALL).unwrap();
    map.fill(Rect::new((710, 710), (20, 20)), Terrain::OPEN).unwrap();
    let mut finder = Finder::new();
    for (click, end) in [((702, 720), (699, 720)), ((715, 720), (699, 720))] {
        let Ok(Outcome::Nearest(path)) = finder.find(&map, &Query::new((5, 5), click).or_nearest()) else {
            panic!()
        };
        assert_eq!(path.end(), end);
        assert!(finder.work() < 3_000, "{} units", finder.work());
    }
}

#[test]
fn several_goals_are_blocked_only_if_all_are() {
    let map: Map = ".##.".parse().unwrap();
    assert_eq!(map.find(&Query::new((0, 0), Goal::any([(1, 0), (2, 0)]))), Ok(Outcome::GoalBlocked));
    assert_eq!(map.find(&Query::new((0, 0), Goal::any([(1, 0), (3, 0)]))), Ok(Outcome::Unreachable));
    assert_eq!(
        map.find(&Query::new((0, 0), Goal::within(u32::MAX, (3, 0)))).unwrap().path().unwrap().end(),
        (0, 0)
    );
}
