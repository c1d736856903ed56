//! Maps as bytes.

use giljabi::{Class, ClassId, Error, Finder, Link, Map, Moves, Query, Terrain};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::scenes::for_scenes;

#[test]
fn saving_and_loading_changes_no_answer() {
    for_scenes(0..150, |scene| {
        let other = scene
            .map
            .add_class(Class::new().moves(Moves::EightCut).cost(Terrain::WALL, 900).forbid(Terrain::new(9)))
            .unwrap();
        for class in [ClassId::DEFAULT, other] {
            if scene.rng.random_bool(0.7) {
                scene.map.bake(class).unwrap();
            }
        }
        if scene.rng.random() {
            scene.edit();
        }
        let bytes = scene.map.to_bytes();
        let loaded = Map::from_bytes(&bytes).unwrap();
        assert!(loaded.to_bytes() == bytes);
        for class in [ClassId::DEFAULT, other].repeat(4) {
            assert_eq!(loaded.freshness(class), scene.map.freshness(class));
            let query = Query::new(scene.likely_open_cell(), scene.any_cell()).class(class).or_nearest();
            let [before, after] = [&scene.map, &loaded].map(|map| {
                let mut finder = Finder::new();
                (finder.find(map, &query), finder.work())
            });
            assert_eq!(before, after);
        }
    });
}

/// A file in version 2.
fn with_every_rule() -> Vec<u8> {
    let mut map: Map = "..>\n.#.\n---\n..<\n2..".parse().unwrap();
    let king = map.add_class(Class::new().diagonals_cost_one()).unwrap();
    let edge = giljabi::Edge::new((0, 0), (1, 0));
    map.add_edges([edge.closed().opaque(), edge.extra_cost(2).only_for([king])]).unwrap();
    map.bake(king).unwrap();
    map.to_bytes()
}

fn baked(links: bool) -> Vec<u8> {
    let mut map: Map = "......\n.##.#.\n...#..\n.#....".parse().unwrap();
    map.add_links(links.then(|| Link::new((0, 0), (5, 3), 2))).unwrap();
    map.bake(ClassId::DEFAULT).unwrap();
    map.to_bytes()
}

pub fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let end = bytes.len() - 4;
    let checksum = crc32fast::hash(&bytes[..end]);
    bytes[end..].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

#[test]
fn a_cut_changed_or_newer_file_is_refused() {
    let bytes = baked(false);
    let message = |bytes: &[u8]| Map::from_bytes(bytes).unwrap_err().to_string();
    for place in 0..bytes.len() {
        let expected =
            if place < 12 { "it is not a giljabi map file" } else { "the file is damaged: it is cut short" };
        assert_eq!(message(&bytes[..place]), expected);
        let mut changed = bytes.clone();
        changed[place] ^= 0x10;
        assert!(Map::from_bytes(&changed).is_err());
    }
    assert_eq!(message(&[&bytes[..], b"\n"].concat()), "the file is damaged: it goes on past its end");
    let mut newer = bytes;
    newer[12] = 3;
    assert!(matches!(Map::from_bytes(&newer).unwrap_err(), Error::NewerFile { version: 3, known: 2, .. }));
}

#[test]
fn nonsense_under_a_right_checksum_never_panics() {
    let (mut rng, mut opened) = (Pcg32::seed_from_u64(0), 0);
    for bytes in [baked(false), baked(true), with_every_rule()] {
        for place in (24..bytes.len() - 4).flat_map(|place| [place; 3]) {
            let mut changed = bytes.clone();
            changed[place] = if rng.random() { rng.random() } else { rng.random_range(0..9) };
            let Ok(mut map) = Map::from_bytes(&sealed(changed)) else { continue };
            opened += 1;
            let cells: Vec<_> = map.bounds().cells().collect();
            for (&from, &to) in cells.iter().zip(cells.iter().rev()) {
                assert!(map.path(from, to).map_or(true, |path| path.cells().count() < 1000));
                map.set(cells[5], Terrain::new(from.x as u8 % 2)).unwrap();
            }
        }
    }
    assert!(opened > 1000);
}

#[test]
fn an_index_of_another_release_is_baked_again() {
    let bytes = baked(false);
    // The header, the map's frame, its terrain, no links, one class, and the bake's length and options.
    let index_version = 24 + 18 + (8 + 24) + 8 + (8 + 514) + 8;
    let index_version = index_version + 8 + usize::from(bytes[index_version]);
    let mut other = bytes.clone();
    other[index_version..].fill(0xee);
    assert!(Map::from_bytes(&sealed(other)).unwrap().to_bytes() == bytes);
}

#[test]
fn parts_that_a_later_release_adds_are_passed_over() {
    let bytes = baked(true);
    let mut longer = [&bytes[..], b"more"].concat();
    longer[16..24].copy_from_slice(&(bytes.len() as u64 - 24).to_le_bytes());
    assert!(Map::from_bytes(&sealed(longer)).unwrap().to_bytes() == bytes);
}

#[test]
fn a_loaded_map_tells_its_classes_and_how_they_were_baked() {
    let mut map = Map::new(4, 4).unwrap();
    let tank = map.add_class(Class::new().size(2)).unwrap();
    let options = giljabi::BakeOptions::new(tank).memory_limit(1 << 20).any_angle();
    map.bake(options).unwrap();
    let loaded = Map::from_bytes(&map.to_bytes()).unwrap();
    assert!(loaded.class_ids().eq([ClassId::DEFAULT, tank]));
    assert_eq!(loaded.attached(tank).unwrap().options(), options);
}
