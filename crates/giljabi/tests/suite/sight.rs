//! Line of sight and field of view, against rays traced one at a time.

use std::collections::BTreeSet;

use giljabi::sense::Sight;
use giljabi::{Error, Layout, Map, Stagger, Terrain, Wrap};
use rand::seq::IndexedRandom;

use crate::oracle::{Model, Xy};
use crate::scenes::{STAGGERS, for_scenes};

const RADII: [Option<u32>; 7] = [None, None, Some(0), Some(1), Some(2), Some(5), Some(u32::MAX)];

fn view(sight: &mut Sight, map: &Map, from: Xy, radius: Option<u32>) -> BTreeSet<Xy> {
    let cells = sight.view(map, from, radius).unwrap();
    let set: BTreeSet<Xy> = cells.iter().map(|&cell| cell.into()).collect();
    assert_eq!(set.len(), cells.len(), "a cell is listed twice");
    set
}

/// The cells that rays from the centre of `from` reach, on a map that does not wrap. Between each two neighbouring
/// directions it traces a ray just beside every centre and every end of a cell.
fn traced(model: &Model, from: Xy, reach: i32) -> BTreeSet<Xy> {
    let sides = model.sides();
    let mut seen = BTreeSet::from([from]);
    let mut sectors = Vec::new();
    for (&a, &b) in sides.iter().zip(sides.iter().cycle().skip(1)) {
        sectors.extend(if model.is_hex() { vec![(a, (b.0 - a.0, b.1 - a.1))] } else { vec![(a, b), (b, a)] });
    }
    let aims =
        (1..=reach).flat_map(|depth| (0..=2 * depth).map(move |half| f64::from(half) / f64::from(2 * depth)));
    let slopes: Vec<f64> =
        aims.flat_map(|aim| [aim - 1e-7, aim + 1e-7]).filter(|m| (0.0..1.0).contains(m)).collect();
    for (out, along) in sectors {
        for slope in &slopes {
            for depth in 1..=reach {
                let exact = slope * f64::from(depth);
                let column = exact.round() as i32;
                let by = (depth * out.0 + column * along.0, depth * out.1 + column * along.1);
                let Some(cell) = model.on_map(model.offset(from, by)) else { break };
                let is_wall = model.tiles[model.slot(cell)] == 0;
                if is_wall || (exact - exact.round()).abs() < 1e-5 {
                    seen.insert(cell);
                }
                if is_wall {
                    break;
                }
            }
        }
    }
    seen
}

#[test]
fn a_view_from_open_ground_is_what_rays_reach_within_the_radius() {
    for_scenes(0..250, |scene| {
        let (from, radius) = (scene.likely_open_cell(), *[0, 1, 2, 5, 12].choose(&mut scene.rng).unwrap());
        let model = &scene.model;
        if model.wrap == Wrap::None && model.tiles[model.slot(from)] != 0 {
            let mut expected = traced(model, from, radius);
            let limit = (f64::from(radius) + 0.5).powi(2);
            expected.retain(|&cell| model.is_hex() || model.squared_distance(from, cell) < limit);
            assert_eq!(view(&mut Sight::new(), &scene.map, from, Some(radius as u32)), expected);
        }
    });
}

#[test]
fn a_view_holds_exactly_the_cells_in_line_of_sight_either_way() {
    for_scenes(0..400, |scene| {
        let mut sight = Sight::new().opaque(Terrain::new(2));
        let cells = scene.model.cells();
        let walls: Vec<Xy> = cells.iter().copied().filter(|&cell| !scene.model.is_open(cell)).collect();
        let mut viewers = vec![scene.any_cell(), scene.any_cell()];
        viewers.extend(walls.choose_multiple(&mut scene.rng, 2));
        for from in viewers {
            let radius = *RADII.choose(&mut scene.rng).unwrap();
            let seen = view(&mut sight, &scene.map, from, radius);
            for &to in &cells {
                let ways =
                    [(from, to), (to, from)].map(|(a, b)| sight.sees(&scene.map, a, b, radius).unwrap());
                assert_eq!(ways, [seen.contains(&to); 2], "{from:?} and {to:?} within {radius:?}");
            }
        }
    });
}

#[test]
fn views_are_symmetric_for_every_pair() {
    for_scenes(0..200, |scene| {
        let (model, mut sight) = (&scene.model, Sight::new());
        let (cells, radius) = (model.cells(), *RADII.choose(&mut scene.rng).unwrap());
        if cells.len() <= 300 {
            let views: Vec<_> =
                cells.iter().map(|&from| view(&mut sight, &scene.map, from, radius)).collect();
            for (from, seen) in cells.iter().zip(&views) {
                assert!(seen.iter().all(|&to| views[model.slot(to)].contains(from)), "from {from:?}");
            }
        }
    });
}

#[test]
fn a_wrapped_map_looks_the_same_from_anywhere() {
    for_scenes(0..300, |scene| {
        let from = scene.any_cell();
        let model = &scene.model;
        if model.wrap == Wrap::Both || model.wrap == Wrap::X {
            let rolled = |(x, y): Xy| model.on_map((x + 4, y)).unwrap();
            let mut moved = model.clone();
            model
                .cells()
                .into_iter()
                .for_each(|cell| moved.tiles[model.slot(rolled(cell))] = model.tiles[model.slot(cell)]);
            let seen = view(&mut Sight::new(), &scene.map, from, None).into_iter().map(rolled).collect();
            assert_eq!(view(&mut Sight::new(), &crate::scenes::build(&moved), rolled(from), None), seen);
        }
    });
}

#[test]
fn open_ground_is_all_in_view_and_radius_one_is_the_cells_around() {
    let shifted = STAGGERS.into_iter().flat_map(|stagger| [Layout::Hex(stagger), Layout::Staggered(stagger)]);
    for layout in shifted.chain([Layout::Square]) {
        for &wrap in Wrap::ALL {
            let map =
                Map::builder(Map::new(8, 6).unwrap().tiles()).layout(layout).wrap(wrap).build().unwrap();
            for from in map.bounds().cells().map(Xy::from) {
                assert_eq!(view(&mut Sight::new(), &map, from, None).len(), 48);
                let around = map.neighbours(Default::default(), from).unwrap().map(Xy::from).chain([from]);
                assert_eq!(view(&mut Sight::new(), &map, from, Some(1)), around.collect());
            }
        }
    }
}

#[test]
fn every_wall_of_a_room_is_seen_and_nothing_beyond() {
    let map: Map = "#########.\n#.......#.\n#.......#.\n#########.\n..........".parse().unwrap();
    let room: BTreeSet<Xy> = (0..9).flat_map(|x| (0..4).map(move |y| (x, y))).collect();
    for from in (1..8).flat_map(|x| [(x, 1), (x, 2)]) {
        assert_eq!(view(&mut Sight::new(), &map, from, None), room);
    }
    let hexes = Map::builder("...\n###\n...".parse().unwrap()).layout(Layout::Hex(Stagger::OddRows));
    assert!(!Sight::new().sees(&hexes.build().unwrap(), (0, 0), (0, 2), None).unwrap());
}

#[test]
fn the_user_says_what_blocks_sight() {
    let map: Map = ".#.2.".parse().unwrap();
    let mut sight = Sight::new().transparent(Terrain::WALL).opaque(Terrain::new(2));
    assert_eq!(sight.view(&map, (0, 0), None).unwrap().len(), 4);
    assert!(matches!(sight.view(&map, (5, 0), None), Err(Error::Outside { .. })));
    assert!(matches!(sight.sees(&map, (0, 0), (0, -1), 3), Err(Error::Outside { .. })));
}
