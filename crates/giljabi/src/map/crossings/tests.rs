//! The work that edits do among many links.

use alloc::vec::Vec;

use crate::work_count::work_of;
use crate::{ClassId, Link, Map, Rect, Terrain, Tiles};

const LINKS: usize = 16_000;

/// 128 × 128 regions of one cell, above a hall of 256 × 4.
fn islands() -> Map {
    let is_open = |x: usize, y: usize| y >= 256 || (x | y) & 1 == 0;
    let terrain = (0..256 * 260).map(|cell| Terrain::new(is_open(cell % 256, cell / 256).into()));
    Map::from(Tiles::new(256, 260, terrain.collect()).unwrap())
}

fn island(number: usize) -> (i32, i32) {
    (number as i32 % 128 * 2, number as i32 / 128 * 2)
}

fn hall(number: usize) -> (i32, i32) {
    (number as i32 % 256, 256 + number as i32 / 256 % 4)
}

#[test]
fn adding_links_one_call_each_is_nearly_linear() {
    let step = |from, to| Link::new(island(from), island(to), 1);
    let spoke = |n| Link::new(hall(n), island(n), 1);
    let shapes: [(&str, &dyn Fn(usize) -> Link); 8] = [
        ("chain", &|n| step(n, n + 1)),
        ("chain, backward", &|n| step(n + 1, n)),
        ("chain, scattered", &|n| step(n * 7919 % LINKS, n * 7919 % LINKS + 1)),
        ("chain, both ways", &|n| step(n / 2, n / 2 + 1).both_ways()[n % 2]),
        ("chain, there and then back", &|n| step(n % 8000, n % 8000 + 1).both_ways()[n / 8000]),
        ("star, in and out", &|n| spoke(n).both_ways()[n % 2]),
        ("star, both ways", &|n| spoke(n / 2).both_ways()[n % 2]),
        ("one region", &|n| Link::new(hall(n), hall(n + 1 + n / 1024), 1)),
    ];
    for (name, link) in shapes {
        let (mut map, links) = (islands(), (0..LINKS).map(link).collect::<Vec<_>>());
        let adding = work_of(|| links.iter().for_each(|&link| map.add_links([link]).unwrap()));
        assert!(adding < 30 * LINKS, "{name}: adding took {adding}");

        let middle = links[LINKS / 2];
        for terrain in [Terrain::WALL, Terrain::OPEN] {
            let toggling = work_of(|| map.set(middle.exit(), terrain).unwrap());
            assert!(toggling < 4 * LINKS, "{name}: a toggle took {toggling}");
            let is_reachable = map.reachable(ClassId::DEFAULT, middle.entry(), middle.exit());
            assert_eq!(is_reachable, Ok(terrain == Terrain::OPEN), "{name}");
        }

        let remove = |link: &Link| assert_eq!(map.remove_link(link.entry(), link.exit()), Some(*link));
        let removing = work_of(|| links.iter().for_each(remove));
        assert!(removing < 30 * LINKS, "{name}: removing took {removing}");
        assert_eq!(map.links.memory_bytes() + map.layers[0].crossings.memory_bytes(), 0);
    }
}

#[test]
fn edits_among_links_pay_only_for_those_in_their_chunk() {
    let mut map = Map::new(256, 256).unwrap();
    map.fill(Rect::new((128, 0), (1, 256)), Terrain::WALL).unwrap();
    let stairs = Rect::new((0, 0), (15, 32)).cells().map(|cell| (cell.x * 8, cell.y * 8));
    map.add_links(stairs.flat_map(|(x, y)| Link::new((x, y), (x + 136, y), 1).both_ways())).unwrap();

    assert_eq!(work_of(|| map.set((35, 35), Terrain::new(2)).unwrap()), 0);
    // The chunk has four stairs, each of two links. The rest is the check that no region has split.
    for cell in [(35, 35), (32, 32)] {
        assert!((8..20).contains(&work_of(|| map.set(cell, Terrain::WALL).unwrap())));
    }
}

#[test]
fn an_edit_does_not_rename_the_other_regions_of_its_chunk() {
    let mut map = islands();
    map.add_links((1..LINKS).map(|n| Link::new(island(n), island(n + 1), 1))).unwrap();
    // Island 0 has no link, and its chunk has 63 that do.
    assert!(work_of(|| map.set(island(0), Terrain::WALL).unwrap()) <= 2 * 63);
}
