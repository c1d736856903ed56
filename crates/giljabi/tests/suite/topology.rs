//! Buildings that would cut a route, and choke points, against brute force.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use giljabi::{ClassId, Error, Link, Map, Moves, Rect, Terrain};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::oracle::Xy;
use crate::scenes::{for_scenes, text_map};

const CLASS: ClassId = ClassId::DEFAULT;

#[test]
fn a_building_would_cut_exactly_when_building_it_does() {
    let cuts = Cell::new(0);
    for_scenes(0..700, |scene| {
        (0..*[0, 0, 4].choose(&mut scene.rng).unwrap()).for_each(|_| scene.add_link());
        let (from, corner) = (scene.likely_open_cell(), scene.any_cell());
        let size = *[(1, 1), (2, 3), (1, 900), (900, 1), (900, 2)].choose(&mut scene.rng).unwrap();
        let corner = (if size.0 > 9 { -20 } else { corner.0 }, if size.1 > 9 { -20 } else { corner.1 });
        let mut building: Vec<Xy> = Rect::new(corner, size)
            .cells()
            .filter(|&cell| scene.map.bounds().contains(cell))
            .map(Xy::from)
            .collect();
        (0..*[0, 0, 3, 30].choose(&mut scene.rng).unwrap()).for_each(|_| building.push(scene.any_cell()));

        let mut built = scene.model.clone();
        building.iter().for_each(|&cell| built.tiles[scene.model.slot(cell)] = 0);
        let reached = built.costs_from(from);
        for _ in 0..12 {
            let to = scene.any_cell();
            let is_cut = !(built.is_open(from) && reached.contains_key(&to));
            assert_eq!(
                scene.map.would_cut(CLASS, building.iter().copied(), from, to),
                Ok(is_cut),
                "to {to:?}"
            );
            let is_parted = is_cut && built.is_open(from) && built.is_open(to);
            cuts.set(cuts.get() + u32::from(is_parted && scene.map.reachable(CLASS, from, to).unwrap()));
        }
    });
    assert!(cuts.get() > 200, "{cuts:?}");
}

#[test]
fn choke_points_are_the_cells_without_which_there_is_no_route() {
    let chokes = Cell::new(0);
    for_scenes(0..500, |scene| {
        (0..scene.rng.random_range(0..4)).for_each(|_| scene.add_link());
        let (from, to, model) = (scene.likely_open_cell(), scene.likely_open_cell(), &scene.model);
        let found = scene.map.choke_points(CLASS, from, to);
        let path = match scene.map.path(from, to) {
            Ok(path) => path,
            Err(error) => return assert_eq!(found, Err(error)),
        };
        let moves: BTreeMap<Xy, _> =
            model.cells().into_iter().map(|cell| (cell, model.moves(cell))).collect();
        let is_needed = |cell: Xy| {
            let (mut seen, mut waiting) = (BTreeSet::from([from, cell]), vec![from]);
            while let Some(here) = waiting.pop() {
                waiting.extend(moves[&here].iter().map(|step| step.0).filter(|&next| seen.insert(next)));
            }
            cell != from && !seen.contains(&to)
        };
        let expected: Vec<_> = path.cells().filter(|&cell| is_needed(cell.into())).collect();
        chokes.set(chokes.get() + expected.len());
        assert_eq!(found, Ok(expected));
    });
    assert!(chokes.get() > 200, "{chokes:?}");
}

#[test]
fn a_one_way_link_is_a_way_round_in_one_direction() {
    let mut map = text_map(&["....."], Moves::Four);
    map.add_links([Link::new((1, 0), (3, 0), u32::MAX)]).unwrap();
    assert_eq!(map.choke_points(CLASS, (0, 0), (4, 0)).unwrap(), [(1, 0), (3, 0)]);
    assert_eq!(map.choke_points(CLASS, (4, 0), (0, 0)).unwrap(), [(3, 0), (2, 0), (1, 0)]);
    assert_eq!(map.would_cut(CLASS, [(2, 0)], (0, 0), (4, 0)), Ok(false));
    assert_eq!(map.would_cut(CLASS, [(2, 0)], (4, 0), (0, 0)), Ok(true));
}

#[test]
fn a_long_corridor_needs_no_deep_stack() {
    let map = Map::new(200_000, 1).unwrap();
    assert_eq!(map.choke_points(CLASS, (0, 0), (199_999, 0)).unwrap().len(), 199_998);
}

#[test]
fn asking_about_a_building_visits_only_its_surroundings() {
    let mut map = Map::new(1024, 1024).unwrap();
    map.fill(Rect::new((0, 9), (9, 1)), Terrain::WALL).unwrap();
    for (building, cuts) in [(Rect::new((500, 500), (4, 4)), false), (Rect::new((9, 0), (1, 10)), true)] {
        let ask = || assert_eq!(map.would_cut(CLASS, building.cells(), (1023, 1023), (0, 0)), Ok(cuts));
        assert!(allocation_counter::measure(ask).bytes_max < 64 << 10);
    }
}

#[test]
fn a_building_off_the_map_or_without_end_is_an_error() {
    let map = Map::new(3, 3).unwrap();
    assert!(matches!(map.would_cut(CLASS, [(3, 0)], (0, 0), (1, 1)), Err(Error::Outside { .. })));
    assert!(matches!(
        map.would_cut(CLASS, std::iter::repeat((2, 2)), (0, 0), (1, 1)),
        Err(Error::TooMany { .. })
    ));
}
