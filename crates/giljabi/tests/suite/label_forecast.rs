//! A bake gives up early on hub labels that cannot fit, and only on those.

use giljabi::{Bake, BakeKind, BakeOptions, Baker, Budget, ClassId, Link, Map, Terrain, Tiles};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// A map with one cell in ten a wall, except where `fixed` says whether a cell is open.
fn scattered(width: u32, height: u32, fixed: impl Fn(u32, u32) -> Option<bool>) -> Map {
    let mut rng = Pcg32::seed_from_u64(1);
    let is_open = |cell| fixed(cell % width, cell / width).unwrap_or_else(|| rng.random_bool(0.9));
    let terrain = (0..width * height).map(is_open).map(|is_open| Terrain::new(is_open.into()));
    Map::from(Tiles::new(width, height, terrain.collect()).unwrap())
}

fn limited(bytes: usize) -> BakeOptions {
    BakeOptions::new(ClassId::DEFAULT).memory_limit(bytes as u64)
}

#[test]
fn labels_that_cannot_fit_are_given_up_early() {
    let work = |map: &Map| {
        let mut budget = Budget::work(u64::MAX / 2);
        let bake = Baker::new(map, limited(12 << 20)).unwrap().step(&mut budget).unwrap().unwrap();
        assert!(matches!(bake.kind(), BakeKind::Landmarks(_)));
        budget.spent()
    };
    let mut map = scattered(300, 300, |_, _| None);
    let after_trying = work(&map);
    // With a link, labels are not tried at all.
    map.add_links([Link::new((0, 0), (0, 0), 1)]).unwrap();
    let trying = after_trying.saturating_sub(work(&map));
    // Building labels until they fill the limit takes several times this.
    assert!(trying < 120 * 300 * 300, "{trying}");
}

/// On these maps labels grow quickly in a small sample, and then slowly or not at all.
#[test]
fn labels_that_just_fit_are_still_built() {
    let floors = scattered(240, 240, |x, y| (x % 30 == 29 || y % 30 == 29).then_some(false));
    let yards_in_a_row = scattered(1400, 36, |x, y| (x % 36 == 35 || y == 18).then_some(y == 18));
    let strip = scattered(3200, 14, |_, _| None);
    for map in [floors, yards_in_a_row, strip] {
        let size = Bake::new(&map, ClassId::DEFAULT).unwrap().memory_bytes();
        // A build reckons with a little more for each entry than most take.
        let tight = Bake::new(&map, limited(size + size / 8)).unwrap();
        assert_eq!((tight.kind(), tight.memory_bytes()), (BakeKind::HubLabels, size));
        assert_ne!(Bake::new(&map, limited(size - 1)).unwrap().kind(), BakeKind::HubLabels);
    }
}
