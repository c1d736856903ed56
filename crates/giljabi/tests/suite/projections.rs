//! Cells and points, neighbours and distances.

use std::collections::BTreeSet;

use giljabi::{Cell, ClassId, Error, Layout, Map, Moves, Projection, Rect, Stagger, Terrain, Tiles, Wrap};
use hexx::{Hex, HexLayout, HexOrientation, OffsetHexMode, Vec2};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::oracle::{Xy, least_costs};
use crate::scenes::{STAGGERS, for_scenes};

const CLASS: ClassId = ClassId::DEFAULT;

fn in_hexx(stagger: Stagger) -> (OffsetHexMode, HexOrientation) {
    match stagger {
        Stagger::OddRows => (OffsetHexMode::Odd, HexOrientation::Pointy),
        Stagger::EvenRows => (OffsetHexMode::Even, HexOrientation::Pointy),
        Stagger::OddColumns => (OffsetHexMode::Odd, HexOrientation::Flat),
        Stagger::EvenColumns => (OffsetHexMode::Even, HexOrientation::Flat),
    }
}

#[test]
fn hexagon_neighbours_and_distances_agree_with_hexx() {
    for (stagger, origin) in
        STAGGERS.into_iter().flat_map(|stagger| [(stagger, (-5, -3)), (stagger, (-4, -6))])
    {
        let (mode, orientation) = in_hexx(stagger);
        let hex = |cell: Cell| Hex::from_offset_coordinates(cell.into(), mode, orientation);
        let tiles = Tiles::filled(9, 10, Terrain::OPEN).unwrap();
        let map = Map::builder(tiles).layout(Layout::Hex(stagger)).origin(origin).build().unwrap();
        for cell in map.bounds().cells() {
            let around = hex(cell).all_neighbors().map(|hex| hex.to_offset_coordinates(mode, orientation));
            let expected = around.into_iter().map(Cell::from).filter(|&cell| map.bounds().contains(cell));
            assert_eq!(BTreeSet::from_iter(map.neighbours(CLASS, cell).unwrap()), expected.collect());
            for other in map.bounds().cells() {
                assert_eq!(map.distance(CLASS, cell, other), Ok(hex(cell).unsigned_distance_to(hex(other))));
            }
        }
    }
}

#[test]
fn hexagon_centres_and_picking_agree_with_hexx() {
    let mut rng = Pcg32::seed_from_u64(1);
    for stagger in STAGGERS {
        let (mode, orientation) = in_hexx(stagger);
        let mut theirs = HexLayout::new(orientation).with_scale(Vec2::new(20.0, 13.0));
        let ours = Projection::new(Layout::Hex(stagger), theirs.rect_size()).unwrap();
        theirs.origin = ours.centre((0, 0)).into();
        for _ in 0..3000 {
            let point = Vec2::new(rng.random_range(-300.0..300.0), rng.random_range(-300.0..300.0));
            let hex = theirs.world_pos_to_hex(point);
            let cell = hex.to_offset_coordinates(mode, orientation);
            assert_eq!(ours.cell_at(point), Ok(cell.into()), "{stagger:?} at {point}");
            assert!(theirs.hex_to_world_pos(hex).distance(ours.centre(cell).into()) < 1e-3);
        }
    }
}

#[test]
fn neighbours_and_distances_are_those_of_open_ground_on_every_layout() {
    for_scenes(0..150, |scene| {
        let (cell, mut bare) = (scene.any_cell(), scene.model.clone());
        // On a map one cell wide, shifted cells are not all joined.
        if bare.width.min(bare.height) < 3 {
            return;
        }
        bare.tiles.fill(1);
        bare.size = 1;
        if bare.moves != Moves::Four {
            bare.moves = Moves::EightSqueeze;
        }
        let steps = |cell: Xy| bare.steps(cell).into_iter().map(|step| step.0);
        let found = scene.map.neighbours(CLASS, cell).unwrap().map(Xy::from);
        assert_eq!(BTreeSet::from_iter(found), steps(cell).collect());
        for (other, count) in least_costs(cell, |cell| steps(cell).map(|to| (to, 1.0)).collect()) {
            assert_eq!(scene.map.distance(CLASS, cell, other), Ok(count as u32));
        }
    });
}

#[test]
fn round_a_tiny_map_each_neighbour_is_listed_once() {
    let map = Map::builder("..".parse().unwrap()).wrap(Wrap::Both).build().unwrap();
    assert_eq!(Vec::from_iter(map.neighbours(CLASS, (0, 0)).unwrap()), [(1, 0)]);
}

#[test]
fn a_click_anywhere_inside_an_outline_picks_its_cell() {
    let mut rng = Pcg32::seed_from_u64(2);
    let shifted = STAGGERS.into_iter().flat_map(|stagger| [Layout::Hex(stagger), Layout::Staggered(stagger)]);
    for layout in shifted.chain([Layout::Square, Layout::Isometric]) {
        for side in [0.0, 5.0, 21.0] {
            let plain = Projection::new(layout, (37.0, 21.0)).unwrap().hex_side(side).unwrap();
            for projection in [plain, plain.y_up().offset((-8.5, 300.0)).unwrap()] {
                for cell in Rect::new((-4, -5), (8, 9)).cells() {
                    let centre = Vec2::from(projection.centre(cell));
                    let corners: Vec<Vec2> = projection.outline(cell).map(Vec2::from).collect();
                    for (at, corner) in corners.iter().enumerate() {
                        let rim = corner.lerp(corners[(at + 1) % corners.len()], rng.random());
                        assert_eq!(projection.cell_at(centre.lerp(rim, 0.999)), Ok(cell), "{projection:?}");
                        assert_ne!(projection.cell_at(centre.lerp(rim, 1.001)), Ok(cell), "{projection:?}");
                    }
                }
            }
        }
    }
}

/// The expected points are worked out from `tileToScreenCoords` in Tiled's renderers.
#[test]
fn tiles_lie_where_tiled_draws_them() {
    for (layout, size, side, cell, centre) in [
        (Layout::Square, (32, 16), 0, (-1, 2), [-16.0, 40.0]),
        (Layout::Isometric, (64, 32), 0, (3, 1), [224.0, 80.0]),
        (Layout::Isometric, (33, 16), 0, (0, 0), [82.0, 8.0]),
        (Layout::Staggered(Stagger::OddRows), (64, 32), 9, (2, -1), [192.0, 0.0]),
        (Layout::Staggered(Stagger::EvenColumns), (65, 33), 0, (2, 1), [96.0, 64.0]),
        (Layout::Hex(Stagger::OddRows), (14, 12), 6, (2, 3), [42.0, 33.0]),
        (Layout::Hex(Stagger::EvenRows), (15, 12), 5, (2, 4), [42.0, 37.5]),
        (Layout::Hex(Stagger::OddColumns), (60, 60), 30, (-3, 1), [-105.0, 120.0]),
    ] {
        assert_eq!(Projection::tiled(layout, size, side, 5).unwrap().centre(cell), centre, "{layout:?}");
    }
    assert_eq!(Projection::new(Layout::Square, (2.0, 2.0)).unwrap().y_up().centre((0, 1)), [1.0, -3.0]);
}

#[test]
fn bad_sizes_and_points_are_errors() {
    let layout = Layout::Hex(Stagger::OddColumns);
    for width in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(matches!(Projection::new(layout, (width, 1.0)), Err(Error::OutOfRange { .. })));
    }
    let projection = Projection::new(layout, (4.0, 9.0)).unwrap();
    for side in [-1.0, 5.0, f32::NAN] {
        assert!(matches!(projection.hex_side(side), Err(Error::OutOfRange { .. })));
    }
    assert!(matches!(projection.offset((0.0, f32::INFINITY)), Err(Error::NotFinite { .. })));
    assert!(matches!(projection.cell_at((f32::NAN, 0.0)), Err(Error::NotFinite { .. })));
    assert!(matches!(projection.cell_at((0.0, -1e30)), Err(Error::OutOfRange { value: -1e30, .. })));
}

#[test]
fn points_of_the_map_are_drawn_where_their_cells_are() {
    let shifted = STAGGERS.into_iter().flat_map(|stagger| [Layout::Hex(stagger), Layout::Staggered(stagger)]);
    for layout in shifted.chain([Layout::Square, Layout::Isometric]) {
        let tiles = Tiles::filled(4, 4, Terrain::OPEN).unwrap();
        let map = Map::builder(tiles).layout(layout).origin((-2, -1)).build().unwrap();
        let screen = Projection::new(layout, (64.0, 32.0)).unwrap().offset((5.0, -3.0)).unwrap();
        for (screen, cell) in map.bounds().cells().flat_map(|cell| [(screen, cell), (screen.y_up(), cell)]) {
            let point = giljabi::Spot::centre(&map, cell).unwrap().to_f32();
            assert_eq!(screen.to_screen(point), screen.centre(cell), "{layout:?}");
            assert_eq!(screen.to_map(screen.centre(cell)), point, "{layout:?}");
        }
    }
}

#[test]
fn the_moves_from_a_cell_are_the_legal_ones() {
    for_scenes(0..300, |scene| {
        for cell in scene.model.cells() {
            let mut found: Vec<_> = scene.map.moves_from(CLASS, cell).unwrap().collect();
            let mut expected = if scene.model.is_open(cell) { scene.model.moves(cell) } else { Vec::new() };
            expected.retain(|&(to, ..)| to != cell);
            expected.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            found.sort();
            assert_eq!(found.len(), expected.len());
            for ((to, cost), (expected_to, expected_cost, _)) in found.into_iter().zip(expected) {
                assert_eq!(to, expected_to);
                crate::oracle::assert_close(cost.to_f64(), expected_cost);
            }
        }
    });
}
