//! Regions and obstacles stay right as edits split and join them.

use giljabi::{Class, ClassId, Map, Moves, Rect, Terrain, Tiles};

use crate::scenes::{Scene, for_scenes};

const CLASS: ClassId = ClassId::DEFAULT;

fn assert_areas_match(scene: &Scene) {
    for open in [true, false] {
        let summaries = if open { scene.map.regions(CLASS) } else { scene.map.obstacles(CLASS) }.unwrap();
        let expected = scene.model.areas(open);
        assert_eq!(summaries.len(), expected.len());
        for (summary, (cells, borders)) in summaries.iter().zip(&expected) {
            assert_eq!(summary.first_cell(), cells[0]);
            assert_eq!((summary.cell_count() as usize, summary.borders().bits()), (cells.len(), *borders));
            let area = scene.map.area(CLASS, cells[0]).unwrap();
            assert_eq!((area.is_open(), area.borders().bits()), (open, *borders));
            assert!(cells.iter().all(|&cell| scene.map.area(CLASS, cell) == Ok(area)));
            assert_eq!(scene.map.reachable(CLASS, cells[0], cells[cells.len() - 1]), Ok(open));
        }
        for (from, _) in expected.iter().filter(|_| open).take(6) {
            let costs = scene.model.costs_from(from[0]);
            for (to, _) in &expected {
                assert_eq!(scene.map.reachable(CLASS, from[0], to[0]), Ok(costs.contains_key(&to[0])));
            }
        }
    }
}

#[test]
fn areas_equal_the_oracle_through_edits() {
    for_scenes(0..250, |scene| {
        for _ in 0..8 {
            assert_areas_match(scene);
            scene.edit();
            scene.edit();
        }
    });
}

#[test]
fn a_ring_splits_only_at_its_second_cut() {
    let mut map = Map::new(200, 200).unwrap();
    map.fill(Rect::new((3, 3), (194, 194)), Terrain::WALL).unwrap();
    let across = |map: &Map| map.reachable(CLASS, (0, 100), (199, 100)).unwrap();
    map.fill(Rect::new((100, 0), (1, 3)), Terrain::WALL).unwrap();
    assert!(across(&map));
    map.fill(Rect::new((100, 197), (1, 3)), Terrain::WALL).unwrap();
    assert!(!across(&map));
    map.set((100, 1), Terrain::OPEN).unwrap();
    assert!(across(&map));
}

#[test]
fn each_class_has_its_own_regions() {
    let mut map: Map = ".#\n#.".parse().unwrap();
    let squeezer = map.add_class(Class::new().moves(Moves::EightSqueeze)).unwrap();
    let flyer = map.add_class(Class::new().cost(Terrain::WALL, 1)).unwrap();
    let crosses =
        |map: &Map| [CLASS, squeezer, flyer].map(|class| map.reachable(class, (0, 0), (1, 1)).unwrap());
    assert_eq!(crosses(&map), [false, true, true]);
    map.set((1, 1), Terrain::WALL).unwrap();
    assert_eq!(crosses(&map), [false, false, true]);
}

#[test]
fn a_map_takes_at_most_eight_bytes_a_cell_whatever_it_holds() {
    let patterns: [fn(u32, u32) -> bool; 6] = [
        |_, _| false,
        |x, y| (x + y) % 2 == 0,
        |x, _| x % 2 == 0,
        |x, y| (x + y) % 3 == 0,
        |x, y| (x.div_ceil(2) + y) % 2 == 0,
        |x, y| (x * 7919 + y).wrapping_pow(3).wrapping_mul(2_654_435_761) >> 16 & 7 < 3,
    ];
    for (number, is_wall) in patterns.into_iter().enumerate() {
        for side in [256, 257] {
            let terrain =
                (0..side * side).map(|cell| Terrain::new(u8::from(!is_wall(cell % side, cell / side))));
            let map = Map::from(Tiles::new(side, side, terrain.collect()).unwrap());
            let per_cell = map.memory_bytes() as f64 / f64::from(side * side);
            assert!(per_cell <= 8.0, "pattern {number} takes {per_cell} bytes a cell");
        }
    }
}
