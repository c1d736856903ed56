//! Each algorithm keeps its guarantee, on every kind of map, sliced and unsliced.

use giljabi::{Algorithm, Estimate, Finder, Goal, Map, Moves, Outcome, Path, Query, Rect, Terrain};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::oracle::{Model, TOLERANCE, Xy, assert_close, least_costs};
use crate::scenes::{for_scenes, text_map};

pub const EXACT: [Algorithm; 6] = [
    Algorithm::Auto,
    Algorithm::Blocks,
    Algorithm::AStar,
    Algorithm::Jump,
    Algorithm::Dijkstra,
    Algorithm::Bidirectional,
];

/// More than any path on these maps costs, so that counts come before costs.
const HEAVY: f64 = 1e7;

/// The directions of a path's steps, as centre offsets, leaving out links.
pub fn headings(model: &Model, path: &Path) -> Vec<Xy> {
    let cells: Vec<Xy> = path.cells().map(Xy::from).collect();
    let heading =
        |pair: &[Xy]| model.steps(pair[0]).into_iter().find(|step| step.0 == pair[1]).map(|step| step.2);
    cells.windows(2).filter_map(heading).collect()
}

/// The least total, to any cell that `ends`, of `price(facing, heading, cost)` over the moves, passing `stops`.
pub fn least_with_facing(
    model: &Model,
    (start, facing): (Xy, Option<Xy>),
    stops: &[Xy],
    ends: impl Fn(Xy) -> bool,
    price: impl Fn(Option<Xy>, Option<Xy>, f64) -> f64,
) -> Option<f64> {
    let pass =
        |passed: usize, cell: Xy| passed + stops[passed..].iter().take_while(|&&stop| stop == cell).count();
    let costs = least_costs((start, facing, pass(0, start)), |(cell, facing, passed)| {
        let arrive = |(to, cost, by): (Xy, f64, Xy)| {
            let heading = if by == (0, 0) { facing } else { Some(by) };
            ((to, heading, pass(passed, to)), price(facing, heading, cost))
        };
        model.moves(cell).into_iter().map(arrive).collect()
    });
    costs
        .into_iter()
        .filter(|(state, _)| ends(state.0) && state.2 == stops.len())
        .map(|(_, cost)| cost)
        .min_by(f64::total_cmp)
}

#[test]
fn every_algorithm_keeps_its_guarantee() {
    for_scenes(0..400, |scene| {
        let start = scene.likely_open_cell();
        let goals: Vec<Xy> =
            (0..*[1, 1, 3].choose(&mut scene.rng).unwrap()).map(|_| scene.likely_open_cell()).collect();
        let stops: Vec<Xy> =
            (0..*[0, 0, 1, 2].choose(&mut scene.rng).unwrap()).map(|_| scene.likely_open_cell()).collect();
        let model = scene.model.clone();
        let least = |price: fn(Option<Xy>, Option<Xy>, f64) -> f64| {
            least_with_facing(&model, (start, None), &stops, |cell| goals.contains(&cell), price)
                .filter(|_| model.is_open(start))
        };
        let cheapest = least(|_, _, cost| cost);
        for &algorithm in Algorithm::ALL {
            let Some(outcome) =
                scene.find(&Query::new(start, Goal::any(goals.clone())).via(stops.clone()), algorithm)
            else {
                continue;
            };
            assert_eq!(outcome.path().is_some(), cheapest.is_some(), "{algorithm}");
            let Outcome::Found(path) = outcome else { continue };
            let cost = scene.validate(&path, start);
            assert!(goals.contains(&path.end().into()));
            let passed = path.cells().fold(0, |passed, cell| {
                passed + stops[passed..].iter().take_while(|&&stop| cell == stop).count()
            });
            assert_eq!(passed, stops.len(), "{algorithm}");
            let (count, expected) = match algorithm {
                Algorithm::BreadthFirst => (path.cells().count() - 1, least(|_, _, cost| HEAVY + cost)),
                Algorithm::Turns => (
                    headings(&model, &path).windows(2).filter(|pair| pair[0] != pair[1]).count(),
                    least(
                        |facing, heading, cost| {
                            if facing.is_some() && facing != heading { HEAVY + cost } else { cost }
                        },
                    ),
                ),
                _ if EXACT.contains(&algorithm) => (0, cheapest),
                _ => continue,
            };
            assert!(
                (count as f64 * HEAVY + cost - expected.unwrap()).abs() < 1e-3,
                "{algorithm}: {count}, {cost}, {expected:?}"
            );
        }
    });
}

#[test]
fn every_algorithm_reaches_a_disc_the_nearest_cell_and_the_way_out() {
    for_scenes(400..800, |scene| {
        let (start, centre) = (scene.any_cell(), scene.any_cell());
        let goal = if scene.rng.random() { Goal::within(3, centre) } else { centre.into() };
        let query = Query::new(start, goal).or_nearest().leave_blocked_start();
        let best = scene.find(&query, Algorithm::Auto).unwrap();
        for &algorithm in Algorithm::ALL {
            let Some(outcome) = scene.find(&query, algorithm) else { continue };
            assert_eq!(outcome.name(), best.name());
            let Some((path, best)) = outcome.path().zip(best.path()) else { continue };
            if scene.model.is_open(start) || !scene.model.steps(start).is_empty() {
                scene.validate(path, start);
            }
            if let Outcome::Nearest(_) = outcome {
                let distance =
                    |path: &Path| scene.model.squared_distance_from_unit(path.end().into(), centre);
                assert_eq!(distance(path), distance(best));
            }
            assert!(path.cost() == best.cost() || !EXACT.contains(&algorithm) && path.cost() > best.cost());
        }
    });
}

#[test]
fn estimates_and_weights_keep_their_bounds() {
    for_scenes(0..300, |scene| {
        let (start, goal) = (scene.likely_open_cell(), scene.likely_open_cell());
        let Some(&least) = scene.model.costs_from(start).get(&goal).filter(|_| scene.model.is_open(start))
        else {
            return;
        };
        let has_diagonals = scene.model.moves != Moves::Four && !scene.model.is_hex();
        for &estimate in Estimate::ALL {
            let weight = *[0.0, 0.5, 1.0, 1.0, 1.5, 4.0].choose(&mut scene.rng).unwrap();
            let outcome = scene
                .find(&Query::new(start, goal).estimate(estimate).weight(weight), Algorithm::Auto)
                .unwrap();
            let overshoot = if estimate == Estimate::CityBlock && has_diagonals { 2f64.sqrt() } else { 1.0 };
            let most = least * (overshoot * f64::from(weight)).max(1.0);
            assert!(
                scene.validate(outcome.path().unwrap(), start) <= most + TOLERANCE,
                "{estimate} x {weight}"
            );
        }
    });
}

fn expanded(map: &Map, query: Query) -> u64 {
    let mut finder = Finder::new();
    assert!(finder.find(map, &query).unwrap().path().is_some());
    finder.expanded()
}

#[test]
fn better_guidance_expands_fewer_nodes() {
    let mut map = Map::new(300, 300).unwrap();
    map.fill(Rect::new((150, 130), (2, 40)), Terrain::WALL).unwrap();
    let query = || Query::new((100, 150), (200, 155));
    let by = |algorithm| expanded(&map, query().algorithm(algorithm));
    let counts = [
        by(Algorithm::Dijkstra),
        by(Algorithm::Bidirectional),
        expanded(&map, query().estimate(Estimate::StraightLine)),
        by(Algorithm::AStar),
        expanded(&map, query().weight(2.0)),
        by(Algorithm::Jump),
    ];
    assert!(counts.is_sorted_by(|a, b| a > b), "{counts:?}");
}

#[test]
fn bidirectional_does_not_stop_when_the_waves_first_touch() {
    let map = text_map(&[".9.", "...", "..."], Moves::Four);
    let outcome = map.find(&Query::new((0, 0), (2, 0)).algorithm(Algorithm::Bidirectional)).unwrap();
    assert_eq!(outcome.path().unwrap().cost().to_f64(), 4.0);
}

#[test]
fn the_wall_follower_gets_into_a_room_and_pulls_its_route_tight() {
    let mut map = Map::new(60, 60).unwrap();
    map.fill(Rect::new((20, 20), (21, 21)), Terrain::WALL).unwrap();
    map.fill(Rect::new((21, 21), (19, 19)), Terrain::OPEN).unwrap();
    map.set((40, 25), Terrain::OPEN).unwrap();
    let outcome = map.find(&Query::new((5, 30), (30, 30)).algorithm(Algorithm::Wall)).unwrap();
    assert_close(
        outcome.path().unwrap().cost().to_f64(),
        map.path((5, 30), (30, 30)).unwrap().cost().to_f64(),
    );
}

#[test]
fn the_wall_follower_drops_the_way_that_ends_at_a_border() {
    let follow = |top: i32| {
        let mut map = Map::new(40, 200).unwrap();
        map.fill(Rect::new((20, top), (1, (150 - top) as u32)), Terrain::WALL).unwrap();
        expanded(&map, Query::new((10, 100), (30, 100)).algorithm(Algorithm::Wall))
    };
    assert!(follow(0) + 90 < follow(1), "{} and {}", follow(0), follow(1));
}
