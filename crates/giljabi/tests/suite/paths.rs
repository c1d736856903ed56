//! Waypoints, validity and the cursor.

use giljabi::{Algorithm, Cell, Map, Query, Terrain};

use crate::scenes::for_scenes;

#[test]
fn validity_agrees_with_walking_the_path() {
    for_scenes(0..400, |scene| {
        let query = Query::new(scene.likely_open_cell(), scene.any_cell()).or_nearest();
        let Some(path) = scene.map.find(&query).unwrap().into_path() else { return };
        for _ in 0..6 {
            let walkable = scene.model.is_open(path.start().into()) && scene.model.walk(&path).is_some();
            assert_eq!(path.is_valid(&scene.map), walkable);
            scene.edit();
        }
    });
}

#[test]
fn a_cursor_visits_every_cell_and_every_waypoint() {
    for_scenes(0..200, |scene| {
        let query = Query::new(scene.likely_open_cell(), scene.any_cell()).or_nearest();
        let Some(path) = scene.map.find(&query).unwrap().into_path() else { return };
        let cells: Vec<Cell> = path.cells().collect();
        let mut cursor = path.clone().into_cursor();
        for (index, &cell) in cells.iter().enumerate() {
            let next = cells.get(index + 1).copied();
            assert_eq!(
                (cursor.position(), cursor.peek(), cursor.is_finished()),
                (cell, next, next.is_none())
            );
            assert_eq!(cursor.advance(), next);
        }
        let mut cursor = path.clone().into_cursor();
        let waypoints: Vec<Cell> = std::iter::from_fn(|| cursor.advance_to_waypoint()).collect();
        assert_eq!(waypoints, path.waypoints()[1..]);
    });
}

#[test]
fn waypoints_are_only_the_turns() {
    let map: Map = ".......\n#.#.##.\n######.".parse().unwrap();
    for algorithm in [Algorithm::Auto, Algorithm::AStar, Algorithm::Jump] {
        let outcome = map.find(&Query::new((0, 0), (6, 2)).algorithm(algorithm)).unwrap();
        assert_eq!(outcome.path().unwrap().waypoints(), [(0, 0), (6, 0), (6, 2)]);
    }
}

#[test]
fn a_new_wall_beside_a_diagonal_spoils_it_and_another_map_does_too() {
    let mut map = Map::new(2, 2).unwrap();
    let path = map.path((0, 0), (1, 1)).unwrap();
    assert!(!path.is_valid(&Map::new(1, 1).unwrap()));
    map.set((1, 0), Terrain::WALL).unwrap();
    assert!(!path.is_valid(&map));
}
