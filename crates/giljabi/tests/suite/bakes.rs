//! A bake changes no cost and no outcome, however outdated it is.

use giljabi::{
    Algorithm, Bake, BakeKind, BakeOptions, Baker, Budget, Class, ClassId, Error, Finder, Freshness, Goal,
    Layout, Link, Map, Outcome, Query, Rect, Terrain, Wrap,
};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::oracle::{Xy, assert_close};
use crate::scenes::{Scene, build, for_scenes};

const CLASS: ClassId = ClassId::DEFAULT;

/// Asks a few plain questions of the oracle, and a few richer ones of an unbaked twin.
fn assert_same_answers(scene: &mut Scene) {
    let start = scene.likely_open_cell();
    let costs = scene.model.costs_from(start);
    for _ in 0..15 {
        let goal = scene.likely_open_cell();
        match scene.find(&Query::new(start, goal), Algorithm::Auto).unwrap() {
            Outcome::Found(path) if path.end() == goal => {
                assert_close(scene.validate(&path, start), costs[&goal]);
            }
            outcome => assert!(
                outcome.path().is_none() && (!scene.model.is_open(start) || !costs.contains_key(&goal))
            ),
        }
    }
    let live = build(&scene.model);
    let cells: Vec<Xy> = (0..9).map(|_| scene.any_cell()).collect();
    let queries = [
        Query::new(start, Goal::any(cells[..3].iter().copied())),
        Query::new(start, cells[3]).or_nearest(),
        Query::new(start, cells[4]).via([cells[5]]),
        Query::new(start, cells[6]).avoid(cells[7..].iter().copied()),
        Query::new(cells[7], start).leave_blocked_start().turn_cost(1),
    ];
    for query in queries {
        let summary = |outcome: Outcome| (outcome.name(), outcome.path().map(|path| path.cost()));
        assert_eq!(
            summary(scene.find(&query, Algorithm::Auto).unwrap()),
            summary(live.find(&query).unwrap())
        );
    }
}

#[test]
fn baked_equals_the_oracle_before_and_after_edits_of_both_kinds() {
    for_scenes(0..700, |scene| {
        scene.map.bake(CLASS).unwrap();
        let kind = scene.map.attached(CLASS).unwrap().kind();
        assert_eq!(kind == BakeKind::HubLabels, scene.can_jump());
        assert_same_answers(scene);

        let baked = scene.model.tiles.clone();
        for _ in 0..scene.rng.random_range(1..6) {
            let cell = scene.any_cell();
            let slot = scene.model.slot(cell);
            scene.model.tiles[slot] =
                if baked[slot] == 0 { 0 } else { *[0, 0, 250].choose(&mut scene.rng).unwrap() };
            scene.map.set(cell, Terrain::new(scene.model.tiles[slot])).unwrap();
        }
        let expected = if scene.model.tiles == baked { Freshness::Whole } else { Freshness::Harder };
        assert_eq!(scene.map.freshness(CLASS), Some(expected));
        assert_same_answers(scene);

        scene.edit();
        if scene.rng.random_bool(0.2) {
            scene.add_link();
        }
        assert_same_answers(scene);
    });
}

/// Blocks and long walls, on a map large enough for wide hubs and narrow ones.
fn town(seed: u64, side: u32) -> Map {
    let (mut rng, mut map) = (Pcg32::seed_from_u64(seed), Map::new(side, side).unwrap());
    for _ in 0..side * side / 60 {
        let size = *[(1, 1), (2, 3), (4, 4), (1, 12), (12, 1)].choose(&mut rng).unwrap();
        let corner = [size.0, size.1].map(|length| rng.random_range(0..=side - length) as i32);
        map.fill(Rect::new(corner, size), Terrain::WALL).unwrap();
    }
    map
}

#[test]
fn labels_answer_with_no_search_under_each_rule() {
    for (seed, &moves) in (0..).zip(giljabi::Moves::ALL) {
        let mut live = town(seed, 200);
        let class = live.add_class(Class::new().moves(moves)).unwrap();
        // One more class makes it another map, on which a path's every step is checked.
        let mut twin = live.clone();
        twin.add_class(Class::new()).unwrap();
        let mut baked = live.clone();
        baked.bake(class).unwrap();
        let (mut rng, mut finder) = (Pcg32::seed_from_u64(seed), Finder::new());
        for reach in [5, 20, 200].repeat(300) {
            let start = [(); 2].map(|()| rng.random_range(0..200));
            let goal = start.map(|at: i32| rng.random_range((at - reach).max(0)..(at + reach).min(200)));
            let query = Query::new(start, goal).class(class);
            let [expected, found] = [&live, &baked].map(|map| finder.find(map, &query).unwrap().into_path());
            assert_eq!(found.as_ref().map(|path| path.cost()), expected.map(|path| path.cost()));
            assert_eq!(finder.expanded(), 0);
            assert!(found.is_none_or(|path| path.is_valid(&twin)));
        }
    }
}

#[test]
fn a_tight_limit_gives_landmarks_which_still_cut_the_search() {
    let live = town(1, 200);
    let query = Query::new(live.regions(CLASS).unwrap()[0].first_cell(), (190, 180)).or_nearest();
    let mut baked = live.clone();
    baked.bake(BakeOptions::new(CLASS).memory_limit(1_400_000)).unwrap();
    let bake = baked.attached(CLASS).unwrap();
    assert_eq!(bake.kind(), BakeKind::Landmarks(16));
    assert!(bake.memory_bytes() <= 1_400_000);
    let [(before, slow), (after, quick)] =
        [(&live, Algorithm::Blocks), (&baked, Algorithm::Auto)].map(|(map, algorithm)| {
            let mut finder = Finder::new();
            (
                finder.find(map, &query.clone().algorithm(algorithm)).unwrap().path().unwrap().cost(),
                finder.expanded(),
            )
        });
    assert!(before == after && quick * 2 < slow, "{slow} and {quick}");
    assert!(matches!(
        Bake::new(&live, BakeOptions::new(CLASS).memory_limit(100_000)),
        Err(Error::BakeTooLarge { .. })
    ));
}

#[test]
fn a_bake_made_in_slices_is_the_same_whatever_happens_to_the_map() {
    for_scenes(0..60, |scene| {
        let mut whole = scene.map.clone();
        whole.bake(CLASS).unwrap();
        let (mut baker, mut sliced) = (Baker::new(&scene.map, CLASS).unwrap(), scene.map.clone());
        scene.edit();
        let bake = loop {
            let (mut budget, progress) = (Budget::work(1), baker.progress());
            let done = baker.step(&mut budget).unwrap();
            assert!(budget.spent() <= 1 + Budget::MAX_OVERRUN && baker.progress() >= progress);
            if let Some(bake) = done {
                break bake;
            }
        };
        assert_eq!(baker.progress(), 1.0);
        sliced.attach(bake.clone()).unwrap();
        assert!(sliced.to_bytes() == whole.to_bytes());
        scene.map.attach(bake).unwrap();
        assert_same_answers(scene);
    });
}

#[test]
fn putting_the_map_back_makes_a_bake_whole_again() {
    let mut map: Map = "....\n.#2.\n....".parse().unwrap();
    let link = |cost: u32| [Link::new((0, 0), (3, 2), cost)];
    map.add_links(link(5)).unwrap();
    map.bake(CLASS).unwrap();
    type Edit<'a> = &'a dyn Fn(&mut Map) -> giljabi::Result<()>;
    let edits: [(Edit<'_>, Freshness); 9] = [
        (&|map| map.set((0, 1), Terrain::WALL), Freshness::Harder),
        (&|map| map.set((2, 1), Terrain::OPEN), Freshness::Easier),
        (&|map| map.set((2, 1), Terrain::new(3)), Freshness::Harder),
        (&|map| map.stamp((0, 1), &".#2".parse()?), Freshness::Whole),
        (&|map| map.add_links(link(4)), Freshness::Easier),
        (&|map| map.remove_link((0, 0), (3, 2)).map(drop).ok_or(Error::Unreachable), Freshness::Harder),
        (&|map| map.add_links(link(5)), Freshness::Whole),
        (&|map| map.add_class(Class::new()).map(drop), Freshness::Whole),
        (&|map| map.add_links([Link::new((3, 2), (0, 0), 99)]), Freshness::Easier),
    ];
    for (edit, expected) in edits {
        edit(&mut map).unwrap();
        assert_eq!(map.freshness(CLASS), Some(expected));
        let bake = map.detach(CLASS).unwrap();
        assert_eq!(map.freshness(CLASS), None);
        map.attach(bake).unwrap();
        assert_eq!(map.freshness(CLASS), Some(expected));
    }
}

#[test]
fn a_bake_of_another_map_is_refused_and_a_paused_search_outlives_a_new_one() {
    let mut map = Map::new(9, 9).unwrap();
    let bake = Bake::new(&map, CLASS).unwrap();
    let other = || Map::builder(map.tiles());
    let strangers = [
        (Map::new(9, 8), "size or origin"),
        (other().wrap(Wrap::X).build(), "layout or wrap"),
        (other().layout(Layout::Isometric).build(), "layout or wrap"),
        (other().class(Class::new().size(2)).build(), "class"),
    ];
    for (stranger, what) in strangers {
        let refusal = stranger.unwrap().attach(bake.clone());
        assert!(matches!(refusal, Err(Error::ForeignBake { what: named, .. }) if named == what));
    }
    let mut finder = Finder::new();
    finder.start(&map, &Query::new((0, 0), (8, 8))).unwrap();
    map.attach(bake).unwrap();
    assert_eq!(finder.step(&map, &mut Budget::unlimited()), map.path((0, 0), (8, 8)).map(Outcome::Found));
}

#[test]
fn landmarks_know_nothing_of_a_blocked_start_and_are_not_asked() {
    for_scenes(0..200, |scene| {
        let live = scene.map.clone();
        scene.map.bake(CLASS).unwrap();
        for start in scene.model.cells().into_iter().filter(|&cell| !live.is_open(CLASS, cell)).take(8) {
            let query = Query::new(start, scene.likely_open_cell()).leave_blocked_start();
            let [baked, expected] =
                [&scene.map, &live].map(|map| map.find(&query).unwrap().path().map(|path| path.cost()));
            assert_eq!(baked, expected);
        }
    });
}

#[test]
fn a_path_too_long_for_the_labels_is_searched_for() {
    let mut map = Map::new(100_000, 3).unwrap();
    map.fill(Rect::new((50_000, 1), (1, 2)), Terrain::WALL).unwrap();
    let expected = map.path((0, 2), (99_999, 2)).unwrap().cost();
    map.bake(CLASS).unwrap();
    assert_eq!(map.path((0, 2), (99_999, 2)).unwrap().cost(), expected);
}

#[test]
fn a_path_of_many_turns_takes_the_same_work_in_slices_of_any_size() {
    for (floor, kind) in [(1, BakeKind::HubLabels), (3, BakeKind::Landmarks(16))] {
        let mut live = Map::new(1201, 6).unwrap();
        live.fill(Rect::new((0, 2), (1201, 1)), Terrain::new(floor)).unwrap();
        for wall in 0..300 {
            live.fill(Rect::new((4 * wall + 2, wall % 2), (1, 5)), Terrain::WALL).unwrap();
        }
        let mut baked = live.clone();
        baked.bake(CLASS).unwrap();
        assert_eq!(baked.attached(CLASS).unwrap().kind(), kind);
        let (query, mut finder) = (Query::new((0, 3), (1200, 3)), Finder::new());
        let (whole, work) = (finder.find(&baked, &query).unwrap(), finder.work());
        let path = whole.path().unwrap();
        assert_eq!(path.cost(), live.find(&query).unwrap().path().unwrap().cost());
        assert!(path.waypoints().len() > 600);
        for slice in [1, 7, 100] {
            finder.start(&baked, &query).unwrap();
            let step = || {
                let mut budget = Budget::work(slice);
                let outcome = finder.step(&baked, &mut budget).unwrap();
                assert!(budget.spent() <= slice + Budget::MAX_OVERRUN);
                outcome
            };
            let sliced = std::iter::repeat_with(step).find(|outcome| *outcome != Outcome::Pending);
            assert_eq!((sliced.as_ref(), finder.work()), (Some(&whole), work));
        }
    }
}
