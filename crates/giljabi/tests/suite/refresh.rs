//! `Map::refresh` brings a bake up to date in slices, and queries are exact at every moment of that.

use giljabi::{
    Algorithm, BakeKind, BakeOptions, Budget, ClassId, Finder, Freshness, Map, Query, Rect, Status, Terrain,
    Tiles,
};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::scenes::{Scene, for_large_scenes};

const CLASS: ClassId = ClassId::DEFAULT;

fn refresh(map: &mut Map, work: u64) -> Status {
    let mut budget = Budget::work(work);
    let status = map.refresh(&mut budget);
    assert!(budget.spent() <= work + Budget::MAX_OVERRUN);
    assert!(status == Status::Done || budget.is_spent());
    assert_eq!(status == Status::Done, map.freshness(CLASS) == Some(Freshness::Whole));
    status
}

fn assert_exact(scene: &mut Scene) {
    for _ in 0..4 {
        let query = Query::new(scene.likely_open_cell(), scene.likely_open_cell());
        let [baked, live] = [Algorithm::Auto, Algorithm::AStar].map(|algorithm| {
            scene.map.find(&query.clone().algorithm(algorithm)).unwrap().path().map(|path| path.cost())
        });
        assert_eq!(baked, live);
    }
}

#[test]
fn queries_stay_exact_through_edits_and_slices_of_refreshing() {
    for_large_scenes(0..120, |scene| {
        scene.map.bake(CLASS).unwrap();
        for _ in 0..12 {
            match scene.rng.random_range(0..6) {
                0 => scene.add_link(),
                1 => {}
                _ => scene.edit(),
            }
            _ = refresh(&mut scene.map, *[1, 300, 3000, 30_000].choose(&mut scene.rng).unwrap());
            assert_exact(scene);
        }
        while refresh(&mut scene.map, 20_000) == Status::Pending {}
        assert_exact(scene);
    });
}

#[test]
fn a_copy_and_a_saved_map_go_on_repairing_as_the_original_does() {
    for_large_scenes(200..230, |scene| {
        scene.map.set(scene.model.origin, Terrain::new(77)).unwrap();
        scene.add_link();
        scene.map.bake(CLASS).unwrap();
        (0..3).for_each(|_| scene.edit());
        _ = refresh(&mut scene.map, scene.rng.random_range(1..20_000));
        let mut maps = [scene.map.clone(), Map::from_bytes(&scene.map.to_bytes()).unwrap()];
        // However the rest is sliced.
        for (map, work) in maps.iter_mut().zip([97, 1_000_000]).chain([(&mut scene.map, 5000)]) {
            while refresh(map, work) == Status::Pending {}
        }
        assert!(maps.iter().all(|map| map.to_bytes() == scene.map.to_bytes()));
    });
}

/// Patches of three costs, with scattered trees and one long wall.
fn woods() -> Map {
    let mut rng = Pcg32::seed_from_u64(1);
    let tile =
        |index: u32| if rng.random_bool(0.05) { 0 } else { 1 + (index % 200 / 17 + index / 2600) as u8 % 3 };
    let mut map = Map::from(Tiles::new(200, 200, (0..40_000).map(tile).map(Terrain::new).collect()).unwrap());
    map.fill(Rect::new((100, 0), (1, 190)), Terrain::WALL).unwrap();
    [(10, 10), (190, 10)].into_iter().for_each(|end| map.set(end, Terrain::OPEN).unwrap());
    map
}

fn work_across(map: &Map) -> u64 {
    let mut finder = Finder::new();
    assert!(finder.find(map, &Query::new((10, 10), (190, 10))).unwrap().path().is_some());
    finder.work()
}

fn work_to_refresh(map: &mut Map) -> u64 {
    let mut budget = Budget::unlimited();
    assert_eq!(map.refresh(&mut budget), Status::Done);
    budget.spent()
}

#[test]
fn first_felled_tree_is_repaired_for_a_small_part_of_a_bake() {
    let mut map = woods();
    let live = work_across(&map);
    assert_eq!(work_to_refresh(&mut map), 0);
    map.bake(CLASS).unwrap();
    let (kept, baked) = (map.attached(CLASS).unwrap(), work_across(&map));
    assert!(3 * baked < 2 * live, "{baked} and {live}");
    assert!(kept.memory_bytes() <= 12 * 40_000 + 20_000);
    assert_eq!(work_to_refresh(&mut map), 0);

    let tree = map.bounds().cells().skip(10_120).find(|&cell| !map.is_open(CLASS, cell)).unwrap();
    map.set(tree, Terrain::new(3)).unwrap();
    assert!(2 * work_across(&map) > 3 * baked);
    let repair = work_to_refresh(&mut map);
    assert!(work_across(&map) <= baked * 11 / 10);

    // A new wall leaves the landmarks valid, and they are placed again one by one.
    map.set(tree, Terrain::WALL).unwrap();
    assert_eq!(refresh(&mut map, 30_000), Status::Pending);
    assert!(map.freshness(CLASS) == Some(Freshness::Harder) && 3 * work_across(&map) < 2 * live);
    assert!(10 * repair < work_to_refresh(&mut map), "{repair}");

    // The bake that the game has kept is untouched.
    map.attach(kept).unwrap();
    assert_eq!((map.freshness(CLASS), work_across(&map)), (Some(Freshness::Whole), baked));
}

#[test]
fn a_gap_in_a_long_wall_and_its_undoing_are_both_taken_in() {
    let mut map = woods();
    map.bake(CLASS).unwrap();
    for terrain in [Terrain::OPEN, Terrain::WALL, Terrain::OPEN] {
        map.fill(Rect::new((100, 5), (1, 10)), terrain).unwrap();
        while refresh(&mut map, 4000) == Status::Pending {
            let expected = map.find(&Query::new((10, 10), (190, 10)).algorithm(Algorithm::Blocks)).unwrap();
            assert_eq!(map.path((10, 10), (190, 10)).unwrap().cost(), expected.path().unwrap().cost());
        }
    }
}

#[test]
fn hub_labels_and_sightlines_are_built_again_and_follow_the_kind_of_map() {
    let mut map = Map::new(80, 80).unwrap();
    map.fill(Rect::new((40, 0), (1, 70)), Terrain::WALL).unwrap();
    map.bake(BakeOptions::new(CLASS).any_angle()).unwrap();
    for (terrain, kind) in [(1, BakeKind::HubLabels), (5, BakeKind::Landmarks(16))] {
        map.set((40, 30), Terrain::new(terrain)).unwrap();
        let slices =
            std::iter::repeat_with(|| refresh(&mut map, 200)).take_while(|&status| status == Status::Pending);
        assert!(slices.count() > 5);
        let bake = map.attached(CLASS).unwrap();
        assert_eq!((bake.kind(), bake.has_any_angle()), (kind, terrain == 1));
    }
}
