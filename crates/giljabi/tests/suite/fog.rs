//! A side's knowledge against a plain record of what it saw, and explorers against the oracle.

use std::collections::BTreeMap;

use giljabi::sense::{Explorer, Fog, Sight, Step, Visibility};
use giljabi::{Class, ClassId, Error, Link, Map, Moves, Query, Rect, Terrain, Tiles};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::oracle::{Model, Xy};
use crate::scenes::{build, for_scenes, for_seeds, text_map};

/// The cells walked, and how the walk ended.
fn explore(real: &Map, fog: &mut Fog, mut explorer: Explorer) -> (Vec<Xy>, Step) {
    let mut cells = vec![explorer.position().into()];
    loop {
        match explorer.step(real, fog).unwrap() {
            Step::Moved => cells.push(explorer.position().into()),
            end => return (cells, end),
        }
        assert!(cells.len() < 100_000, "it walks for ever");
    }
}

#[test]
fn a_fog_holds_what_was_last_seen_until_it_is_forgotten() {
    for_scenes(0..200, |scene| {
        let span = *[1, 3, 1000].choose(&mut scene.rng).unwrap();
        let mut fog = Fog::new(&scene.map).in_view_for(2).forget_after(span);
        // When each cell was seen, with its terrain and its links.
        let mut record = BTreeMap::new();
        let mut now = 0_u32;
        for _ in 0..12 {
            let before = fog.map().to_bytes();
            let has_changed = if scene.rng.random_bool(0.4) {
                now += 1;
                record.retain(|_, &mut (then, _, _)| now - then < span);
                fog.tick()
            } else {
                scene.edit();
                scene.add_link();
                if scene.rng.random_bool(0.3) && !scene.model.links.is_empty() {
                    let (entry, exit, _) = scene.model.links.remove(0);
                    scene.map.remove_link(entry, exit);
                }
                let (from, radius) =
                    (scene.any_cell(), *[Some(1), Some(4), None].choose(&mut scene.rng).unwrap());
                for cell in
                    Sight::new().view(&scene.map, from, radius).unwrap().iter().map(|&cell| Xy::from(cell))
                {
                    let links: Vec<_> =
                        scene.model.links.iter().copied().filter(|link| link.0 == cell).collect();
                    record.insert(cell, (now, scene.model.tiles[scene.model.slot(cell)], links));
                }
                fog.look(&scene.map, from, radius).unwrap()
            };
            let cells = scene.model.cells();
            let tiles = cells.iter().map(|cell| record.get(cell).map_or(1, |seen| seen.1)).collect();
            let links = record.values().flat_map(|seen| seen.2.clone()).collect();
            let believed = build(&Model { tiles, links, ..scene.model.clone() });
            assert_eq!(fog.map().to_bytes(), believed.to_bytes());
            assert_eq!(has_changed, before != believed.to_bytes());
            let query = Query::new(scene.any_cell(), scene.any_cell()).or_nearest();
            assert_eq!(fog.map().find(&query), believed.find(&query));
            for cell in cells {
                let expected = match record.get(&cell) {
                    None => Visibility::Unseen,
                    Some(seen) if now - seen.0 < 2 => Visibility::InView,
                    Some(_) => Visibility::Remembered,
                };
                assert_eq!(fog.visibility(cell), expected);
            }
        }
    });
}

#[test]
fn an_explorer_arrives_whenever_a_way_exists() {
    for_scenes(0..500, |scene| {
        if scene.rng.random_bool(0.7) {
            let back = scene.model.links.iter().map(|&(from, to, cost)| (to, from, cost));
            scene.model.links = scene.model.links.iter().copied().chain(back).collect();
        }
        let (start, goal) = (scene.likely_open_cell(), scene.likely_open_cell());
        let (model, real) = (&scene.model, build(&scene.model));
        let explorer = Explorer::new(start, goal).radius(*[1, 1, 3, 99].choose(&mut scene.rng).unwrap());
        let (cells, end) = explore(&real, &mut Fog::new(&real), explorer);
        assert!(cells.windows(2).all(|pair| model.moves(pair[0]).iter().any(|step| step.0 == pair[1])));

        let last = cells[cells.len() - 1];
        let has_way = |from: Xy| model.is_open(from) && model.costs_from(from).contains_key(&goal);
        match end {
            Step::Found => assert_eq!(last, goal),
            Step::StartBlocked => assert!(!model.is_open(start)),
            Step::GoalBlocked => assert!(!model.is_open(goal)),
            _ => assert!(end == Step::Unreachable && !has_way(last)),
        }
        // Nothing can tell a one-way link into a trap from one that leads on.
        let goes_back =
            |link: &(Xy, Xy, f64)| model.links.iter().any(|back| (back.1, back.0) == (link.0, link.1));
        if model.links.iter().all(goes_back) {
            assert_eq!(end == Step::Found, has_way(start));
        }
    });
}

#[test]
fn a_plan_with_detours_is_legal_and_nearly_the_cheapest() {
    for_scenes(0..600, |scene| {
        let Model { width, height, origin: start, .. } = scene.model;
        if width.max(height) < 400 {
            return;
        }
        let (goal, real) = (scene.likely_open_cell(), scene.map.clone());
        let start = [start, scene.likely_open_cell()][usize::from(!scene.model.is_open(start))];
        walk_and_check_plans(&real, start, goal, &mut scene.rng);
    });
    let dearer = std::cell::Cell::new(0);
    for_seeds(0..12, |rng| {
        let terrain = (0..200 * 30).map(|_| Terrain::new(*[0, 1, 1, 1, 1, 1, 1, 3].choose(rng).unwrap()));
        let mut real = Map::from(Tiles::new(200, 30, terrain.collect()).unwrap());
        for x in [0, 197] {
            real.fill(Rect::new((x, 0), (3, 30)), Terrain::OPEN).unwrap();
        }
        dearer.set(dearer.get() + walk_and_check_plans(&real, (0, 0), (199, 29), rng));
    });
    assert!(dearer.get() > 0, "no plan had a detour");
}

/// Returns after how many steps the plan was not the cheapest.
fn walk_and_check_plans(real: &Map, start: Xy, goal: Xy, rng: &mut impl Rng) -> usize {
    let (mut fog, mut explorer) = (Fog::new(real), Explorer::new(start, goal).radius(rng.random_range(1..5)));
    let mut dearer = 0;
    while explorer.step(real, &mut fog).unwrap() == Step::Moved {
        let (known, cursor) = (fog.map(), explorer.plan().unwrap());
        assert!(cursor.is_valid(known));
        let cells: Vec<_> = [cursor.position()].into_iter().chain(cursor.remaining()).collect();
        let move_cost = |pair: &[_]| {
            let moves = known.moves_from(ClassId::DEFAULT, pair[0]).unwrap();
            moves.filter(|&(to, _)| to == pair[1]).map(|(_, cost)| cost).min().unwrap().to_f64()
        };
        let cost: f64 = cells.windows(2).map(move_cost).sum();
        // A detour's share is of the cost when it was planned.
        let least = known.path(cursor.position(), cursor.path().end()).unwrap().cost().to_f64();
        let walked = cursor.path().cost().to_f64() - cost;
        assert!(cost <= least + (least + walked) / 8.0 + 1e-6, "{cost} against {least}");
        dearer += usize::from(cost > least + 1e-6);
        // Another unit of the side looks somewhere along the plan.
        if rng.random_bool(0.05) {
            fog.look(real, *cells.choose(rng).unwrap(), 2).unwrap();
        }
    }
    dearer
}

#[test]
fn a_walk_depends_on_seen_cells_alone() {
    for_scenes(0..200, |scene| {
        let explorer = Explorer::new(scene.likely_open_cell(), scene.likely_open_cell()).radius(2);
        let plans = |real: &Map| {
            let (mut fog, mut explorer) = (Fog::new(real), explorer.clone());
            let steps = (0..6).map(|_| (explorer.step(real, &mut fog), explorer.plan().cloned()));
            (steps.collect::<Vec<_>>(), fog)
        };
        let (walked, fog) = plans(&scene.map);
        let mut other = scene.model.clone();
        for cell in other.cells().into_iter().filter(|&cell| fog.visibility(cell) == Visibility::Unseen) {
            other.tiles[scene.model.slot(cell)] = *[0, 1, 7].choose(&mut scene.rng).unwrap();
            other.links.iter_mut().filter(|link| link.0 == cell).for_each(|link| link.1 = scene.any_cell());
        }
        assert_eq!(plans(&build(&other)).0, walked);
    });
}

#[test]
fn the_first_plan_runs_into_a_wall_that_nobody_has_seen() {
    let real = text_map(&[".......", ".#####.", ".....#.", "######."], Moves::Four);
    let (mut fog, mut explorer) = (Fog::new(&real), Explorer::new((0, 2), (6, 2)).radius(1));
    assert_eq!(explorer.step(&real, &mut fog), Ok(Step::Moved));
    let first = explorer.plan().unwrap().path();
    assert_eq!((first.waypoints(), first.cost().to_f64()), (&[(0, 2).into(), (6, 2).into()][..], 6.0));
    let (rest, end) = explore(&real, &mut fog, explorer);
    assert_eq!((end, rest.len()), (Step::Found, 18));
}

#[test]
fn an_explorer_hunts_for_a_link_and_does_not_take_one_into_a_wall() {
    let mut real = text_map(&["........#.#", "........###"], Moves::Four);
    real.add_links([Link::new((7, 0), (10, 0), 0), Link::new((0, 1), (9, 0), 1)]).unwrap();
    let (cells, end) = explore(&real, &mut Fog::new(&real), Explorer::new((6, 0), (9, 0)).radius(1));
    assert_eq!((end, &cells[cells.len() - 2..]), (Step::Found, &[(0, 1), (9, 0)][..]));
    assert!(!cells.contains(&(10, 0)));
}

#[test]
fn an_explorer_goes_round_a_swamp_once_it_sees_it() {
    let real = text_map(&["...99...", "........"], Moves::Four);
    let (cells, _) = explore(&real, &mut Fog::new(&real), Explorer::new((0, 0), (7, 0)).radius(1));
    assert!(cells.len() == 10 && !cells.contains(&(3, 0)), "{cells:?}");
}

#[test]
fn the_unseen_is_open_and_cheapest_for_a_class_that_forbids_plain_ground() {
    let water = Terrain::new(5);
    let mut real: Map = "5.5555".parse().unwrap();
    real.set((3, 0), Terrain::new(255)).unwrap();
    let mut fog = Fog::new(&real);
    let only_water = (0..=255).map(Terrain::new).fold(Class::new(), Class::forbid).cost(water, 3);
    let boat = real.add_class(only_water).unwrap();
    assert_eq!(fog.look(&real, (0, 0), 1), Ok(true));

    let cost = |fog: &Fog, class: ClassId, from: i32| {
        let outcome = fog.map().find(&Query::new((from, 0), (5, 0)).class(class)).unwrap();
        outcome.path().map(|path| path.cost().to_f64())
    };
    assert_eq!((cost(&fog, boat, 0), cost(&fog, boat, 2)), (None, Some(9.0)));
    assert_eq!(cost(&fog, ClassId::DEFAULT, 2), Some(3.0));
    // The terrain that stood for the unseen turns out to be on the map.
    assert_eq!(fog.reveal(&real, Rect::new((3, 0), (1, 1))), Ok(true));
    assert_eq!((cost(&fog, boat, 2), cost(&fog, boat, 4)), (None, Some(3.0)));
    assert_eq!(cost(&fog, ClassId::DEFAULT, 2), Some(257.0));
}

#[test]
fn links_that_are_gone_make_room_for_new_ones() {
    let mut real = Map::new(200, 1).unwrap();
    real.add_links((1..=128).map(|x| Link::new((x, 0), (0, 0), 1))).unwrap();
    let mut fog = Fog::new(&real);
    fog.reveal(&real, real.bounds()).unwrap();
    real.remove_link((1, 0), (0, 0));
    real.add_links([Link::new((199, 0), (0, 0), 1)]).unwrap();
    assert_eq!(fog.look(&real, (199, 0), 1), Ok(true));
    assert!(fog.map().links().eq(real.links()));
}

#[test]
fn bad_input_to_a_fog_is_refused() {
    let real = Map::new(4, 4).unwrap();
    let mut fog = Fog::new(&real);
    assert_eq!(fog.look(&Map::new(5, 4).unwrap(), (0, 0), 1), Err(Error::ForeignFog));
    assert!(matches!(fog.look(&real, (4, 0), 1), Err(Error::Outside { .. })));
    assert!(matches!(Explorer::new((0, 0), (4, 0)).step(&real, &mut fog), Err(Error::Outside { .. })));
    let blind = Explorer::new((0, 0), (3, 0)).radius(0).step(&real, &mut fog);
    assert!(matches!(blind, Err(Error::OutOfRange { .. })));
    assert_eq!(fog.visibility((0, 0)), Visibility::Unseen);

    let mut real = Map::from(Tiles::new(256, 1, (0..=255).map(Terrain::new).collect()).unwrap());
    real.add_class(Class::new().forbid(Terrain::OPEN)).unwrap();
    let mut fog = Fog::new(&real);
    assert!(matches!(fog.reveal(&real, real.bounds()), Err(Error::TooMany { .. })));
    assert_eq!(fog.visibility((0, 0)), Visibility::Unseen);
}
