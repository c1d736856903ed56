//! The seeded generators.

use giljabi::{Class, ClassId, Map, Moves, Terrain};
use giljabi_formats::MapFile;
use giljabi_formats::generate::Style;

/// Users keep seeds, so a change to one of these pictures is a breaking change.
#[test]
fn a_seed_gives_the_same_map_on_every_machine() {
    for style in Style::ALL {
        insta::assert_snapshot!(style.name(), style.generate(71, 21, 1).unwrap());
    }
}

#[test]
fn seeds_differ() {
    for style in Style::ALL {
        let [one, two] = [1, 2].map(|seed| style.generate(40, 30, seed).unwrap().into_tiles());
        assert_ne!(one, two, "{style:?}");
    }
}

#[test]
fn every_size_has_a_start_connected_to_its_goal() {
    let lengths = [1, 2, 3, 4, 5, 6, 7, 12, 25, 64];
    for (seed, &style) in (0..3 * Style::ALL.len() as u64).zip(Style::ALL.iter().cycle()) {
        for (width, height) in lengths.into_iter().flat_map(|width| lengths.map(|height| (width, height))) {
            let generated = style.generate(width, height, seed).unwrap();
            let text = generated.to_string();
            let file = MapFile::parse("generated", text.as_bytes()).unwrap();
            assert_eq!(file.tiles(), generated.tiles());
            assert_eq!((file.tiles().width(), file.tiles().height()), (width, height));
            let (start, goals) = (file.start().unwrap().expect(&text), file.goals().to_vec());
            assert_eq!(goals.len(), usize::from(width * height > 1), "{text}");
            let map = Map::builder(file.into_tiles()).class(Class::new().moves(Moves::Four)).build().unwrap();
            assert!(
                goals.iter().all(|&goal| map.reachable(ClassId::DEFAULT, start, goal).unwrap()),
                "{text}"
            );
        }
    }
}

#[test]
fn a_maze_is_a_tree() {
    let tiles = Style::Maze.generate(41, 31, 5).unwrap().into_tiles();
    let open = tiles.as_slice().iter().filter(|&&terrain| terrain == Terrain::OPEN).count();
    let junctions = 20 * 15;
    assert_eq!(open, junctions + (junctions - 1));
    assert_eq!(Map::from(tiles).regions(ClassId::DEFAULT).unwrap().len(), 1);
}

#[test]
fn countryside_has_its_share_of_walls_roads_and_each_ground() {
    for (seed, (width, height)) in (0..).zip([(128, 128), (300, 200), (100, 700)]) {
        let tiles = Style::Terrain.generate(width, height, seed).unwrap().into_tiles();
        let mut counts = [0; 9];
        tiles.as_slice().iter().for_each(|terrain| counts[usize::from(terrain.id())] += 1);
        let percent = counts.map(|count| 100 * count / (width * height));
        assert!((21..=23).contains(&percent[0]), "{percent:?}");
        assert!((1..=6).contains(&percent[1]), "{percent:?}");
        assert!([2, 3, 5, 8].iter().all(|&cost| (14..=24).contains(&percent[cost])), "{percent:?}");
        assert_eq!([4, 6, 7].map(|cost| counts[cost]), [0; 3]);
    }
}

#[test]
fn impossible_sizes_are_refused() {
    for (width, height) in [(0, 5), (5, 0), (u32::MAX, u32::MAX), (16_385, 16_384)] {
        assert!(Style::Caves.generate(width, height, 0).is_err());
    }
}
