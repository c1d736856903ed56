//! Cones, closed gaps and opaque edges, and what a fog learns of floors and edges.

use std::collections::BTreeSet;

use giljabi::sense::{Cone, Explorer, Fog, Sight, Step, Visibility};
use giljabi::{Cell, Edge, Error, Layout, Map, Place, Terrain, Tiles};
use rand::Rng;

use super::oracle::{At, at, place};
use super::scene::{Scene, for_small_scenes};
use crate::oracle::least_costs;

fn make_fences_opaque(scene: &mut Scene) {
    let fences: Vec<Edge> = scene.map.edges().filter(|edge| edge.is_closed()).map(Edge::opaque).collect();
    scene.map.add_edges(fences).unwrap();
}

#[test]
fn nothing_is_seen_through_a_diagonal_wall_when_the_gaps_are_closed() {
    let mut map = Map::new(9, 9).unwrap();
    map.set_many((0..9).map(|x| ((x, 8 - x), Terrain::WALL))).unwrap();
    let behind = |sight: &mut Sight, from: Cell| {
        sight.view(&map, from, None).unwrap().iter().filter(|cell| cell.x + cell.y > 8).count()
    };
    assert_eq!(behind(&mut Sight::new(), Cell::new(3, 2)), 14);
    let mut sight = Sight::new().close_gaps();
    assert!(
        map.bounds().cells().filter(|cell| cell.x + cell.y < 8).all(|from| behind(&mut sight, from) == 0)
    );
    assert_eq!(sight.view(&map, (3, 2), None).unwrap().len(), 45, "the wall itself, and all before it");
}

#[test]
fn a_room_of_opaque_edges_and_walls_shows_nothing_outside() {
    for_small_scenes(0..400, |scene| {
        let (eye, rules) = (scene.any_place(), scene.rules.clone());
        let is_inside = |cell: At| rules.shape().squared_distance(cell.1, eye.1) <= 5.0;
        for inner in rules.places().into_iter().filter(|&cell| cell.0 == eye.0 && is_inside(cell)) {
            for outer in rules
                .shape()
                .sides()
                .into_iter()
                .filter_map(|by| rules.moved(inner, by))
                .filter(|&cell| !is_inside(cell))
            {
                match scene.rng.random_bool(0.2) {
                    true => scene.map.set(place(outer), Terrain::WALL).unwrap(),
                    false => scene.map.add_edges([Edge::new(place(outer), place(inner)).opaque()]).unwrap(),
                }
            }
        }
        for &cell in Sight::new().close_gaps().view(&scene.map, place(eye), None).unwrap() {
            let is_wall = scene.map.terrain(Place::new(cell, eye.0)) == Some(Terrain::WALL);
            assert!(is_inside((eye.0, cell.into())) || is_wall, "{cell} is seen from {eye:?}");
        }
    });
}

#[test]
fn sight_stays_symmetric_and_a_view_holds_just_what_is_seen() {
    for_small_scenes(200..300, |scene| {
        make_fences_opaque(scene);
        let (mut sight, eye) = (
            if scene.rng.random() { Sight::new() } else { Sight::new().close_gaps() },
            place(scene.any_place()),
        );
        let cone = Cone::new(5, (scene.rng.random_range(-2..3), 1), scene.rng.random_range(0.0..360.0));
        for cone in [None.into(), cone] {
            let view: BTreeSet<Cell> = sight.view(&scene.map, eye, cone).unwrap().iter().copied().collect();
            for other in scene.rules.places().into_iter().map(place) {
                assert_eq!(
                    sight.sees(&scene.map, eye, other, cone),
                    Ok(other.floor == eye.floor && view.contains(&other.cell))
                );
                assert_eq!(sight.sees(&scene.map, eye, other, 6), sight.sees(&scene.map, other, eye, 6));
            }
        }
    });
}

#[test]
fn a_cone_holds_the_cells_on_its_border() {
    let mut sight = Sight::new();
    let mut count = |map: &Map, facing, degrees| {
        sight.view(map, (4, 4), Cone::new(2, facing, degrees)).map(<[Cell]>::len)
    };
    let squares = Map::new(9, 9).unwrap();
    assert_eq!(
        [0.0, 89.9, 90.0, 180.0, 360.0].map(|degrees| count(&squares, (0, -1), degrees).unwrap()),
        [3, 5, 7, 13, 21]
    );
    assert_eq!(count(&squares, (0, 0), 90.0), Err(Error::NoDirection));
    assert!([f32::NAN, -1.0, 361.0].into_iter().all(|degrees| count(&squares, (1, 0), degrees).is_err()));
    let hexagons = Map::builder(Tiles::filled(9, 9, Terrain::OPEN).unwrap())
        .layout(Layout::Hex(giljabi::Stagger::OddRows))
        .build()
        .unwrap();
    assert_eq!([(1, 0), (0, 1), (-1, -1)].map(|facing| count(&hexagons, facing, 120.0).unwrap()), [9; 3]);
}

#[test]
fn a_fog_knows_a_fence_only_while_it_remembers_the_cell() {
    let mut real: Map = "....\n---\n....".parse().unwrap();
    let [near, far] = [1, 2].map(|x| Place::new((x, 0), 1));
    real.add_edges(Edge::new(near, far).closed().opaque().both_ways()).unwrap();
    let mut fog = Fog::new(&real).forget_after(1);
    assert!(fog.map().path(near, far).is_ok());
    assert_eq!(fog.look(&real, Place::new((0, 0), 1), None), Ok(true));
    assert_eq!(
        [near, far, near.cell.into()].map(|cell| fog.visibility(cell)),
        [Visibility::InView, Visibility::Unseen, Visibility::Unseen]
    );
    assert_eq!(fog.map().path(near, far), Err(Error::Unreachable));
    (0..2).for_each(|_| _ = fog.tick());
    assert_eq!(fog.map().edges().count(), 0);
}

#[test]
fn an_explorer_makes_only_legal_moves_and_arrives_unless_it_walks_into_a_trap() {
    for_small_scenes(400..520, |scene| {
        make_fences_opaque(scene);
        let Some((start, goal)) = scene.open_place().zip(scene.open_place()) else { return };
        let mut fog = Fog::new(&scene.map).sight(Sight::new().close_gaps());
        let (mut explorer, mut here) =
            (Explorer::new(place(start), place(goal)).class(scene.class).radius(2), start);
        let end = loop {
            match explorer.step(&scene.map, &mut fog).unwrap() {
                Step::Moved => assert!(
                    scene
                        .rules
                        .walk(&[std::mem::replace(&mut here, at(explorer.place())), here], false)
                        .is_some()
                ),
                end => break end,
            }
        };
        let is_in_reach = least_costs(here, |cell| scene.rules.map_moves(cell)).contains_key(&goal);
        assert_eq!(end == Step::Found, is_in_reach, "{end:?}");
    });
}
