//! What a unit is near: distances count from the cells that it covers, and it reaches past corners as it moves.

use giljabi::{Algorithm, Class, Cost, Goal, Moves, Outcome, Query, Survey};
use rand::seq::IndexedRandom;

use crate::algorithms::EXACT;
use crate::oracle::{Xy, assert_close};
use crate::scenes::{find_with_work, for_scenes, symmetries, walled_map};

/// The position of a unit after its cells have been mirrored.
fn mirrored_unit(mirror: impl Fn(Xy) -> Xy, (x, y): Xy, size: i32) -> Xy {
    let (a, b) = (mirror((x, y)), mirror((x + size - 1, y + size - 1)));
    (a.0.min(b.0), a.1.min(b.1))
}

#[test]
fn beside_does_not_reach_through_a_corner() {
    // How many of the two cells at the corner may be walls.
    let rules = [(Moves::Four, -1), (Moves::Eight, 0), (Moves::EightCut, 1), (Moves::EightSqueeze, 2)];
    for ((moves, most_walls), size) in rules.into_iter().flat_map(|rule| [1, 2, 3].map(|size| (rule, size))) {
        for (mirror, count) in symmetries(size + 1).flat_map(|mirror| [0, 1, 2].map(|count| (mirror, count)))
        {
            let (tree, flanks) = ((size, size), [(size, size - 1), (size - 1, size)]);
            let walls = flanks.into_iter().take(count).chain([tree]).map(mirror);
            let map = walled_map(size + 1, Class::new().moves(moves).size(size as u8), walls);
            let survey = Survey::new(mirrored_unit(mirror, (0, 0), size)).beside();
            let outcome = map.nearest(&survey.clone().within(0), |cell| cell == mirror(tree)).unwrap();
            assert_eq!(
                outcome.path().is_some(),
                count as i32 <= most_walls,
                "{moves}, size {size}, {count} walls"
            );
            let crowded =
                map.nearest(&survey.avoid(flanks.map(mirror)), |cell| cell == mirror(tree)).unwrap();
            assert_eq!(crowded.path().is_some(), moves == Moves::EightSqueeze);
        }
    }
}

#[test]
fn a_big_unit_stops_where_its_side_is_nearest() {
    for mirror in symmetries(12) {
        let map = walled_map(12, Class::new().size(3), [mirror((6, 4))]);
        for algorithm in EXACT {
            let query = Query::new(mirrored_unit(mirror, (0, 3), 3), mirror((6, 4))).algorithm(algorithm);
            let (Outcome::Nearest(path), _) = find_with_work(&map, &query.or_nearest()) else { panic!() };
            assert_eq!((path.end(), path.cost()), (mirrored_unit(mirror, (3, 3), 3).into(), Cost::from(3)));
        }
    }
}

#[test]
fn a_big_unit_comes_within_reach_of_a_wall_on_any_side() {
    for (mirror, size) in symmetries(30).flat_map(|mirror| [2, 3, 8].map(|size| (mirror, size))) {
        let map = walled_map(30, Class::new().size(size as u8), (0..30).map(|y| mirror((25, y))));
        for &algorithm in Algorithm::ALL {
            let query = Query::new(mirrored_unit(mirror, (0, 9), size), Goal::within(1, mirror((25, 10))));
            let (Outcome::Found(path), _) = find_with_work(&map, &query.algorithm(algorithm)) else {
                panic!()
            };
            assert!(
                path.cost() == Cost::from(25 - size as u32) || !EXACT.contains(&algorithm),
                "{algorithm}"
            );
        }
    }
}

#[test]
fn every_algorithm_measures_from_the_footprint() {
    for_scenes(2000..2600, |scene| {
        let (start, centre, model) = (scene.likely_open_cell(), scene.any_cell(), scene.model.clone());
        if model.size == 1 || !model.is_open(start) {
            return;
        }
        let radius: u32 = *[0, 1, 3, 7].choose(&mut scene.rng).unwrap();
        let distance = |cell| model.squared_distance_from_unit(cell, centre).max((radius * radius).into());
        let ends = model.costs_from(start).into_iter().map(|(cell, cost)| (distance(cell), cost));
        let best = ends.min_by(|a, b| a.partial_cmp(b).unwrap()).unwrap();
        for &algorithm in Algorithm::ALL {
            let query = Query::new(start, Goal::within(radius, centre)).or_nearest();
            let Some(outcome) = scene.find(&query, algorithm) else { continue };
            let path = outcome.path().unwrap();
            assert_eq!(matches!(outcome, Outcome::Found(_)), best.0 == f64::from(radius * radius));
            assert_eq!(distance(path.end().into()), best.0, "{algorithm}");
            if EXACT.contains(&algorithm) {
                assert_close(scene.validate(path, start), best.1);
            }
        }
    });
}
