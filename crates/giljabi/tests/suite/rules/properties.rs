//! On random maps that mix all the rules, every kind of search agrees with the oracle.

use std::collections::{BTreeMap, BTreeSet};

use giljabi::sense::Sight;
use giljabi::world::{PathQueue, Priority};
use giljabi::{
    Algorithm, Budget, Error, Estimate, Field, FieldQuery, Finder, Goal, Map, Outcome, Query, Rect, Status,
    Survey,
};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::oracle::{At, Rules, at, place};
use super::scene::{Scene, cost, for_scenes, for_small_scenes};
use crate::oracle::{assert_close, least_costs};
use crate::scenes::find_in_slices;

/// Runs a query whole and in slices, which must agree.
fn find(scene: &mut Scene, query: &Query) -> Result<Outcome, Error> {
    let whole = scene.map.find(query)?;
    assert_eq!(
        find_in_slices(&mut Finder::new(), &scene.map, query, *[1, 90].choose(&mut scene.rng).unwrap()).0,
        whole
    );
    Ok(whole)
}

fn least(costs: &BTreeMap<At, f64>, is_goal: impl Fn(At) -> bool) -> Option<f64> {
    costs.iter().filter(|(end, _)| is_goal(**end)).map(|(_, &cost)| cost).min_by(f64::total_cmp)
}

#[track_caller]
fn assert_cheapest(rules: &Rules, outcome: &Outcome, expected: Option<f64>) {
    assert_eq!(matches!(outcome, Outcome::Found(_)), expected.is_some(), "{outcome:?} for {expected:?}");
    if let Some((path, expected)) = outcome.path().zip(expected) {
        assert_close(rules.walk_path(path).expect("every move is legal"), path.cost().to_f64());
        // Block search may put two paths in the wrong order if they differ by less than this.
        assert!((path.cost().to_f64() - expected).abs() <= 1e-6 + 1e-7 * expected, "{path:?} for {expected}");
    }
}

#[track_caller]
fn assert_same_costs(
    found: impl Iterator<Item = (giljabi::Place, giljabi::Cost)>,
    expected: &BTreeMap<At, f64>,
) {
    let found: BTreeMap<_, _> = found.map(|(cell, cost)| (at(cell), cost.to_f64())).collect();
    assert_eq!(Vec::from_iter(found.keys()), Vec::from_iter(expected.keys()));
    found.values().zip(expected.values()).for_each(|(&found, &expected)| assert_close(found, expected));
}

#[test]
fn every_algorithm_follows_every_rule_or_refuses_with_a_reason() {
    for_scenes(0..160, |scene| {
        let Some(start) = scene.open_place() else { return };
        let overlay = scene.new_overlay(Some(start));
        let costs = scene.rules.costs_from(start);
        for &algorithm in Algorithm::ALL {
            let reached: Vec<At> = costs.keys().copied().collect();
            let goal = if scene.rng.random_bool(0.8) {
                *reached.choose(&mut scene.rng).unwrap()
            } else {
                scene.any_place()
            };
            let estimate = *[Estimate::Auto, Estimate::Octile, Estimate::StraightLine, Estimate::Square]
                .choose(&mut scene.rng)
                .unwrap();
            let query = Query::new(place(start), place(goal))
                .class(scene.class)
                .overlay(&overlay)
                .algorithm(algorithm);
            let query = if algorithm == Algorithm::AStar { query.estimate(estimate) } else { query };
            let outcome = match find(scene, &query) {
                Err(Error::Unsupported { .. }) if matches!(algorithm, Algorithm::Jump | Algorithm::Wall) => {
                    continue;
                }
                outcome => outcome.unwrap(),
            };
            use Algorithm::{BreadthFirst, DepthFirst, Greedy, Turns, Wall};
            let is_exact = ![BreadthFirst, DepthFirst, Greedy, Turns, Wall].contains(&algorithm);
            let own_cost = outcome.path().filter(|_| !is_exact).map(|path| path.cost().to_f64());
            assert_cheapest(&scene.rules, &outcome, costs.get(&goal).map(|&least| own_cost.unwrap_or(least)));
            assert!(outcome.path().is_none_or(|path| at(path.end_place()) == goal));
        }
    });
}

#[test]
fn edits_bakes_and_saving_keep_the_answers_and_the_regions_right() {
    for_scenes(200..290, |scene| {
        if scene.rng.random() {
            scene.map.bake(scene.class).unwrap();
        }
        for _ in 0..3 {
            (0..3).for_each(|_| scene.edit());
            _ = scene.map.refresh(&mut Budget::work(*[0, 500, 1 << 40].choose(&mut scene.rng).unwrap()));
            let loaded = Map::from_bytes(&scene.map.to_bytes()).unwrap();
            let Some(start) = scene.open_place() else { continue };
            let overlay = scene.new_overlay(Some(start));
            let (costs, on_map) =
                (scene.rules.costs_from(start), least_costs(start, |from| scene.rules.map_moves(from)));
            for cell in scene.rules.places() {
                assert_eq!(scene.map.is_open(scene.class, place(cell)), scene.rules.is_open(cell));
                assert_eq!(
                    scene.map.reachable(scene.class, place(start), place(cell)),
                    Ok(on_map.contains_key(&cell)),
                    "{cell:?}"
                );
            }
            for _ in 0..6 {
                let goal = scene.any_place();
                let query = Query::new(place(start), place(goal)).class(scene.class).overlay(&overlay);
                let outcome = scene.map.find(&query).unwrap();
                assert_cheapest(&scene.rules, &outcome, costs.get(&goal).copied());
                assert_eq!(loaded.find(&query).unwrap(), outcome);
            }
        }
    });
}

#[test]
fn a_search_that_is_paused_during_edits_never_gives_a_wrong_path() {
    for_scenes(300..400, |scene| {
        let Some((start, goal)) = scene.open_place().zip(scene.open_place()) else { return };
        let overlay = scene.new_overlay(Some(start));
        let query = Query::new(place(start), place(goal)).class(scene.class).overlay(&overlay);
        let (mut finder, mut queue) = (Finder::new(), PathQueue::new());
        finder.start(&scene.map, &query).unwrap();
        queue.request(&scene.map, query, Priority::Normal).unwrap();
        let (mut is_searching, mut is_waiting) = (true, true);
        for frame in 0.. {
            if frame < 12 {
                scene.edit();
            }
            let expected = |rules: &Rules| {
                rules.is_open(start).then(|| rules.costs_from(start).get(&goal).copied()).flatten()
            };
            match is_searching.then(|| finder.step(&scene.map, &mut Budget::work(150)).unwrap()) {
                None | Some(Outcome::Pending) => {}
                Some(Outcome::MapChanged) => is_searching = false,
                Some(outcome) => {
                    (is_searching, ()) =
                        (false, assert_cheapest(&scene.rules, &outcome, expected(&scene.rules)));
                }
            }
            for answer in queue.step(&scene.map, &mut Budget::work(150)) {
                let (is_repaired, outcome) = (answer.is_repaired(), answer.into_outcome().unwrap());
                let own_cost = outcome.path().filter(|_| is_repaired).map(|path| path.cost().to_f64());
                assert_cheapest(&scene.rules, &outcome, own_cost.or_else(|| expected(&scene.rules)));
                is_waiting = false;
            }
            if !is_searching && !is_waiting {
                break;
            }
        }
    });
}

#[test]
fn a_path_tells_its_cost_on_the_edited_map() {
    for_scenes(400..460, |scene| {
        let Some((start, goal)) = scene.open_place().zip(scene.open_place()) else { return };
        let outcome =
            scene.map.find(&Query::new(place(start), place(goal)).class(scene.class).or_nearest()).unwrap();
        let path = outcome.into_path().unwrap();
        assert_eq!(path.cost_on(&scene.map), Some(path.cost()));
        let smooth = path.smooth(&scene.map, 0.0).unwrap();
        assert!(
            smooth.cost() <= path.cost()
                && smooth.floor_at(smooth.waypoints().len() - 1) == path.end_place().floor
        );
        for _ in 0..12 {
            scene.edit();
            let expected = scene.rules.walk_path(&path).filter(|_| scene.rules.is_open(start));
            assert_eq!(
                [path.cost_on(&scene.map).is_some(), path.is_valid(&scene.map)],
                [expected.is_some(); 2]
            );
            path.cost_on(&scene.map)
                .zip(expected)
                .into_iter()
                .for_each(|(found, expected)| assert_close(found.to_f64(), expected));
        }
    });
}

/// A goal, and the cells that belong to it.
fn any_goal(scene: &mut Scene, sight: &Sight) -> (Goal, BTreeSet<At>) {
    let (centre, min, max) = (scene.any_place(), scene.rng.random_range(0..3), scene.rng.random_range(0..6));
    let (kind, size) = (scene.rng.random_range(0..5), [0; 2].map(|_| scene.rng.random_range(1..4)));
    let (rules, area) = (&scene.rules, Rect::new(centre.1, size).on_floor(centre.0));
    let is_in_ring = |unit: At, min: u32| {
        rules
            .distance(unit, centre)
            .is_some_and(|far| (f64::from(min) - 1e-9..f64::from(max) + 1e-9).contains(&far))
    };
    let sees = |unit: At| {
        rules
            .under(unit)
            .into_iter()
            .any(|eye| sight.sees(&scene.map, place(eye), place(centre), None).unwrap())
    };
    let is_beside = |unit: At| {
        let cells = || area.places().filter(|&cell| scene.map.terrain(cell).is_some()).map(at);
        unit.0 == centre.0
            && cells().any(|thing| rules.is_beside(unit, thing))
            && !cells().any(|thing| rules.under(unit).contains(&thing))
    };
    let (goal, belongs): (Goal, &dyn Fn(At) -> bool) = match kind {
        0 => (place(centre).into(), &|unit| unit == centre),
        1 => (Goal::within(max, place(centre)), &|unit| is_in_ring(unit, 0)),
        2 => (Goal::ring(min..=max, place(centre)), &|unit| is_in_ring(unit, min)),
        3 => (Goal::in_sight(min..=max, place(centre), sight), &|unit| is_in_ring(unit, min) && sees(unit)),
        _ => (Goal::beside(area), &is_beside),
    };
    (goal, rules.places().into_iter().filter(|&unit| belongs(unit)).collect())
}

#[test]
fn a_path_ends_at_the_cheapest_cell_of_its_goal_and_says_which_goal_that_is() {
    for_scenes(500..620, |scene| {
        let Some(start) = scene.open_place() else { return };
        let (overlay, sight) = (scene.new_overlay(Some(start)), Sight::new().close_gaps());
        let costs = scene.rules.costs_from(start);
        for count in [1, 1, 3] {
            let (mut goals, cells): (Vec<_>, Vec<_>) = (0..count).map(|_| any_goal(scene, &sight)).unzip();
            let goal = if count == 1 { goals.remove(0) } else { Goal::any_of(goals) };
            let algorithm = *[
                Algorithm::Auto,
                Algorithm::Auto,
                Algorithm::Blocks,
                Algorithm::AStar,
                Algorithm::Bidirectional,
            ]
            .choose(&mut scene.rng)
            .unwrap();
            let query =
                Query::new(place(start), goal).class(scene.class).overlay(&overlay).algorithm(algorithm);
            let outcome = find(scene, &query).unwrap();
            assert_cheapest(
                &scene.rules,
                &outcome,
                least(&costs, |end| cells.iter().any(|cells| cells.contains(&end))),
            );
            if let Some(path) = outcome.path() {
                assert_eq!(
                    path.goal_index(),
                    cells.iter().position(|cells| cells.contains(&at(path.end_place())))
                );
            }
        }
    });
}

#[test]
fn the_nearest_cell_is_on_the_nearest_floor_that_the_unit_can_reach() {
    for_scenes(700..800, |scene| {
        let Some(start) = scene.open_place() else { return };
        let overlay = scene.new_overlay(Some(start));
        let costs = scene.rules.costs_from(start);
        for count in [1, 1, 40] {
            let unreached: Vec<At> =
                scene.rules.places().into_iter().filter(|cell| !costs.contains_key(cell)).collect();
            let goals: Vec<At> = unreached.choose_multiple(&mut scene.rng, count).copied().collect();
            let query = Query::new(place(start), Goal::any(goals.iter().copied().map(place)))
                .class(scene.class)
                .overlay(&overlay);
            let Ok(outcome) = find(scene, &query.or_nearest()) else { return assert!(goals.is_empty()) };
            let distance = |end: At| {
                let to = |goal: &At| {
                    1e6 * f64::from(goal.0.abs_diff(end.0))
                        + scene.rules.shape().squared_distance_from_unit(end.1, goal.1)
                };
                goals.iter().map(to).fold(f64::MAX, f64::min)
            };
            let closest = costs.keys().map(|&end| distance(end)).fold(f64::MAX, f64::min);
            let Outcome::Nearest(path) = outcome else { panic!("{outcome:?}") };
            assert_eq!(distance(at(path.end_place())), closest);
            assert_cheapest(
                &scene.rules,
                &Outcome::Found(path),
                least(&costs, |end| distance(end) == closest),
            );
        }
    });
}

#[test]
fn ranges_and_the_nearest_wanted_cell_follow_every_rule() {
    for_scenes(800..920, |scene| {
        let Some(start) = scene.open_place() else { return };
        let survey = Survey::new(place(start)).class(scene.class).overlay(&scene.new_overlay(Some(start)));
        let (all, limit) =
            (scene.rules.costs_from(start), *[3.1234, 14.1234, 1e9].choose(&mut scene.rng).unwrap());
        let range = scene.map.range(&survey.clone().within(cost(limit))).unwrap();
        let costs: BTreeMap<At, f64> =
            all.iter().filter(|cell| *cell.1 <= limit).map(|(&cell, &cost)| (cell, cost)).collect();
        assert_same_costs(range.places(), &costs);
        for _ in 0..8 {
            let end = scene.any_place();
            assert_cheapest(
                &scene.rules,
                &range.path_to(place(end)).map_or(Outcome::Unreachable, Outcome::Found),
                costs.get(&end).copied(),
            );
        }
        let things = [0; 2].map(|_| scene.any_place());
        let outcome = scene.map.nearest_place(&survey.beside(), |cell| things.contains(&at(cell))).unwrap();
        assert_cheapest(
            &scene.rules,
            &outcome,
            least(&all, |end| {
                things.iter().any(|&thing| end.0 == thing.0 && scene.rules.is_beside(end, thing))
            }),
        );
        if let Some(path) = outcome.path() {
            let thing = at(path.wanted().unwrap());
            assert!(things.contains(&thing) && scene.rules.is_beside(at(path.end_place()), thing));
        }
    });
}

#[test]
fn fields_with_weighted_goals_and_flee_fields_follow_every_rule() {
    for_scenes(1000..1100, |scene| {
        let (overlay, mut rules) = (scene.new_overlay(None), scene.rules.clone());
        let goals = [0.0, 6.0, *[0.0, 11.0, 2.3].choose(&mut scene.rng).unwrap()]
            .map(|start| (scene.any_place(), start));
        let query = goals
            .iter()
            .fold(FieldQuery::default(), |query, &(goal, start)| query.goal(place(goal), cost(start)));
        let mut query = query.class(scene.class).overlay(&overlay);
        for cell in goals.iter().flat_map(|goal| scene.rules.under(goal.0)) {
            rules.marks.entry(cell).or_default().occupied = false;
        }
        let mut costs = rules.costs_to(&goals);
        if scene.rng.random_bool(0.4) {
            let farthest = costs.values().copied().fold(0.0, f64::max);
            let starts: Vec<_> = costs.iter().map(|(&cell, cost)| (cell, 1.2 * (farthest - cost))).collect();
            (query, costs, rules) = (query.flee(1.2), scene.rules.costs_to(&starts), scene.rules.clone());
        }
        let (field, mut sliced) = (scene.map.field_with(&query).unwrap(), Field::new());
        assert_same_costs(field.places(), &costs);
        sliced.start_with(&scene.map, &query).unwrap();
        loop {
            let mut budget = Budget::work(7);
            let status = sliced.step(&scene.map, &mut budget).unwrap();
            assert!(budget.spent() <= 7 + Budget::MAX_OVERRUN);
            if status == Status::Done {
                break;
            }
        }
        for (&from, &total) in costs.iter().step_by(7) {
            let path = field.path_from(place(from)).unwrap();
            assert_eq!(sliced.path_from(place(from)).as_ref(), Some(&path));
            assert_close(rules.walk_path(&path).unwrap(), path.cost().to_f64());
            assert_close(path.cost().to_f64() + costs[&at(path.end_place())], total);
            assert_eq!(field.next_place(place(from)), path.places().nth(1));
        }
    });
}

#[test]
fn a_path_over_several_turns_takes_the_fewest_and_each_turn_is_legal() {
    for_small_scenes(1200..1330, |scene| {
        let Some(start) = scene.open_place() else { return };
        let (overlay, points) =
            (scene.new_overlay(Some(start)), *[2.0, 3.0, 5.0, 6.5].choose(&mut scene.rng).unwrap());
        let turns = scene.rules.turns_from(start, points);
        for _ in 0..5 {
            let goal = scene.any_place();
            let query = Query::new(place(start), place(goal))
                .class(scene.class)
                .overlay(&overlay)
                .per_turn(cost(points));
            let outcome = find(scene, &query).unwrap();
            assert_eq!(outcome.path().map(|path| path.turn_ends().len() as f64), turns.get(&goal).copied());
            let Some(path) = outcome.path() else { continue };
            let (mut rest, mut total) = (path.places().map(at).collect::<Vec<_>>(), 0.0);
            for &end in path.turn_ends() {
                let length = rest.iter().position(|&cell| cell == at(end)).unwrap();
                let spent = scene.rules.walk(&rest[..=length], true).expect("every move is legal");
                assert!(spent <= points + 1e-6 && !scene.rules.mark(at(end)).pass_only);
                (total, rest) = (total + spent, rest.split_off(length));
            }
            assert_eq!(rest, [goal]);
            assert_close(path.cost().to_f64(), total);
        }
    });
}

#[test]
fn buildings_and_choke_points_know_of_floors_and_edges() {
    for_small_scenes(1400..1500, |scene| {
        let Some((from, to)) = scene.open_place().zip(scene.open_place()) else { return };
        let reaches = |rules: &Rules| {
            rules.is_open(from) && least_costs(from, |cell| rules.map_moves(cell)).contains_key(&to)
        };
        let (building, mut built) = ([0; 5].map(|_| scene.any_place()), scene.rules.clone());
        for (floor, cell) in building {
            let slot = built.shape().slot(cell);
            built.floors[usize::from(floor)].tiles[slot] = 0;
        }
        assert_eq!(
            scene.map.would_cut(scene.class, building.map(place), place(from), place(to)),
            Ok(!reaches(&built))
        );
        let chokes = scene.map.choke_places(scene.class, place(from), place(to));
        assert_eq!(chokes.is_ok(), reaches(&scene.rules));
        for choke in chokes.into_iter().flatten().map(at).take(3) {
            let without = |cell: At| if cell == choke { Vec::new() } else { scene.rules.map_moves(cell) };
            assert!(!least_costs(from, without).contains_key(&to));
        }
    });
}
