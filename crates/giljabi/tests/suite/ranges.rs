//! Movement ranges, the nearest thing, and flood fill.

use std::collections::BTreeMap;

use giljabi::{Budget, Cell, Cost, Map, Moves, Outcome, Range, Status, Survey, Terrain};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::oracle::{Xy, assert_close};
use crate::scenes::{for_scenes, text_map};

#[test]
fn a_range_holds_every_cell_within_its_cost_with_its_path() {
    for_scenes(0..300, |scene| {
        let (start, limit) = (scene.likely_open_cell(), *[0, 3, 10, 500].choose(&mut scene.rng).unwrap());
        let survey = Survey::new(start).within(limit);
        let mut expected = scene.model.costs_from(start);
        expected.retain(|_, cost| *cost <= f64::from(limit) && scene.model.is_open(start));

        let range = scene.map.range(&survey).unwrap();
        let found: BTreeMap<Xy, Cost> = range.cells().map(|(cell, cost)| (cell.into(), cost)).collect();
        assert!(found.keys().eq(expected.keys()) && range.cells().count() == expected.len());
        for (cell, cost) in expected.into_iter().step_by(7) {
            assert_eq!(range.cost_to(cell), Some(found[&cell]));
            assert_close(scene.validate(&range.path_to(cell).unwrap(), start), cost);
        }

        let mut sliced = Range::new();
        sliced.start(&scene.map, &survey).unwrap();
        while sliced.step(&scene.map, &mut Budget::work(1)).unwrap() == Status::Pending {}
        assert!(sliced.cells().eq(range.cells()));
    });
}

#[test]
fn a_range_with_turning_lists_each_cell_once_at_its_least_cost() {
    let map = text_map(&["...", "..."], Moves::Four);
    let range =
        map.range(&Survey::new((1, 0)).facing((1, 0)).turn_cost(2).within(5).avoid([(0, 1)])).unwrap();
    let mut cells: Vec<(Xy, f64)> = range.cells().map(|(cell, cost)| (cell.into(), cost.to_f64())).collect();
    cells.sort_by_key(|cell| cell.0);
    assert_eq!(cells, [((0, 0), 5.0), ((1, 0), 0.0), ((1, 1), 3.0), ((2, 0), 1.0), ((2, 1), 4.0)]);
}

#[test]
fn the_nearest_thing_is_the_cheapest_to_reach_or_to_stand_beside() {
    for_scenes(0..300, |scene| {
        let start = scene.likely_open_cell();
        if !scene.model.is_open(start) {
            return;
        }
        let things: Vec<Xy> = (0..3).map(|_| scene.any_cell()).collect();
        let beside: bool = scene.rng.random();
        let model = &scene.model;
        let serves = |cell: Xy| {
            things.iter().any(|&thing| if beside { model.is_beside(cell, thing) } else { cell == thing })
        };
        let least = model
            .costs_from(start)
            .into_iter()
            .filter(|(cell, _)| serves(*cell))
            .map(|(_, cost)| cost)
            .min_by(f64::total_cmp);
        let survey = if beside { Survey::new(start).beside() } else { Survey::new(start) };
        let is_thing = |cell: Cell| things.contains(&cell.into());
        let outcome = scene.map.nearest(&survey, is_thing).unwrap();
        match &outcome {
            Outcome::Found(path) if serves(path.end().into()) => {
                assert_close(scene.validate(path, start), least.unwrap());
            }
            outcome => assert_eq!((outcome, least), (&Outcome::Unreachable, None)),
        }

        let mut range = Range::new();
        range.start(&scene.map, &survey).unwrap();
        let slices =
            std::iter::repeat_with(|| range.step_until(&scene.map, &mut Budget::work(1), is_thing).unwrap());
        assert_eq!(slices.into_iter().find(|outcome| *outcome != Outcome::Pending), Some(outcome));
    });
}

#[test]
fn a_large_unit_is_beside_what_any_part_of_it_touches() {
    let mut map: Map = ".....#\n......".parse().unwrap();
    let wide = map.add_class(giljabi::Class::new().size(2)).unwrap();
    let outcome = map.nearest(&Survey::new((0, 0)).class(wide).beside(), |cell| cell == (5, 0)).unwrap();
    assert_eq!(outcome.path().unwrap().end(), (3, 0));
}

#[test]
fn flood_fill_spreads_across_sides_only() {
    let map: Map = "##.\n.#.\n#.#".parse().unwrap();
    let is_wall = |cell| map.terrain(cell) == Some(Terrain::WALL);
    assert_eq!(map.flood_fill((0, 0), is_wall).unwrap(), [(0, 0), (1, 0), (1, 1)]);
    assert!(map.flood_fill((2, 0), is_wall).unwrap().is_empty());
}
