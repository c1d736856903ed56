use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};

use crate::{Folder, Run};

type Xy = (i64, i64);

/// Runs the agents, each a start and a goal, on a text map.
fn run(rows: &[&str], agents: &[[i64; 4]], arguments: &str) -> Run {
    let (width, height) = (rows[0].len(), rows.len());
    let line = |&[a, b, c, d]: &[i64; 4]| format!("0\tm.txt\t{width}\t{height}\t{a}\t{b}\t{c}\t{d}\t1\n");
    let scenario = format!("version 1\n{}", agents.iter().map(line).collect::<String>());
    Folder::with(&[("m.txt", &rows.join("\n")), ("m.scen", &scenario)])
        .run(&format!("traffic m.scen {arguments}"))
}

/// Checks a solution with four moves against the text of its map and its scenario.
fn validate(report: &Value, rows: &[&str], scenario: &str) {
    let paths: Vec<Vec<Xy>> = serde_json::from_value(report["paths"].clone()).unwrap();
    for (path, line) in paths.iter().zip(scenario.lines().skip(1)) {
        let ends: Vec<i64> = line.split('\t').skip(4).take(4).map(|field| field.parse().unwrap()).collect();
        assert_eq!([path[0], path[path.len() - 1]], [(ends[0], ends[1]), (ends[2], ends[3])]);
    }
    let steps = paths.iter().map(|path| path.len() - 1).max().unwrap();
    for step in 1..=steps {
        let at = |path: &Vec<Xy>, step: usize| path[step.min(path.len() - 1)];
        let moves: BTreeSet<[Xy; 2]> =
            paths.iter().map(|path| [at(path, step - 1), at(path, step)]).collect();
        assert_eq!(moves.iter().map(|[_, to]| to).collect::<BTreeSet<_>>().len(), paths.len());
        for &[from, to] in &moves {
            assert!((from.0 - to.0).abs() + (from.1 - to.1).abs() <= 1);
            assert_eq!(rows[to.1 as usize].as_bytes()[to.0 as usize], b'.');
            assert!(from == to || !moves.contains(&[to, from]));
        }
    }
    let last_arrival =
        |path: &Vec<Xy>| path.iter().rposition(|cell| Some(cell) != path.last()).map_or(0, |at| at + 1);
    let sum: usize = paths.iter().map(last_arrival).sum();
    assert_eq!(
        [&report["solved"], &report["steps"], &report["sum_of_costs"]],
        [&json!(true), &json!(steps), &json!(sum)]
    );
}

#[test]
fn the_shipped_scenario_is_solved_by_legal_steps() {
    let report =
        Folder::with(&[]).run("traffic maps/depot.scen --agents 45 --moves 4 --json").exits(0).json();
    let rows: Vec<&str> = include_str!("../../../../maps/depot.txt").lines().collect();
    validate(&report, &rows, include_str!("../../../../maps/depot.scen"));
    assert_eq!(report["paths"].as_array().unwrap().len(), 45);
}

#[test]
fn costs_count_steps_and_not_terrain_or_diagonals() {
    for (moves, steps) in [("4", 6), ("8", 4), ("hex-odd-r", 5)] {
        let report = run(&[".999.", ".999.", ".999."], &[[0, 0, 4, 2]], &format!("--moves {moves} --json"))
            .exits(0)
            .json();
        assert_eq!([&report["steps"], &report["sum_of_costs"], &report["lower_bound"]], [steps; 3]);
    }
    let at_home = run(&[".."], &[[1, 0, 1, 0]], "--steps 0 --json").exits(0).json();
    assert_eq!([&at_home["sum_of_costs"], &at_home["paths"]], [&json!(0), &json!([[[1, 0]]])]);
}

#[test]
fn the_answer_is_no_if_the_agents_are_not_all_there_in_time() {
    run(&["....."], &[[0, 0, 4, 0]], "--steps 4").exits(0);
    let late = run(&["....."], &[[0, 0, 4, 0]], "--steps 3 --json").exits(1).json();
    assert_eq!(
        [&late["solved"], &late["steps"], &late["sum_of_costs"]],
        [&json!(false), &json!(3), &Value::Null]
    );
    let cut_off = run(&["..#.."], &[[1, 0, 1, 0], [0, 0, 4, 0]], "--json").exits(1);
    assert!(
        cut_off.err.contains("m.scen: line 3: no path leads from 0,0 to 4,0")
            && cut_off.json()["lower_bound"].is_null()
    );
    let head_on = run(&["....."], &[[0, 0, 4, 0], [4, 0, 0, 0]], "").exits(1);
    assert!(head_on.err.contains("found no way past the others"), "{head_on:?}");
}

#[test]
fn bad_agents_are_named_by_their_lines() {
    for (second, arguments, cause) in [
        ([0, 0, 3, 1], "", "m.scen: line 3: the start 0,0 is taken by the agent on line 2"),
        ([3, 1, 2, 0], "", "m.scen: line 3: the goal 2,0 is taken by the agent on line 2"),
        ([1, 0, 0, 0], "--size 2", "m.scen: line 3: the start 1,0 is taken by the agent on line 2"),
        ([4, 1, 3, 1], "", "m.scen: line 3: the start 4,1 is blocked"),
        ([3, 1, 4, 1], "", "m.scen: line 3: the goal 4,1 is blocked"),
        ([3, 1, 5, 1], "", "m.scen: line 3: the goal 5,1 is outside"),
        ([3, 1, 1, 1], "--agents 3", "--agents 3 is too many: m.scen has 2"),
        ([3, 1, 1, 1], "--agents 0", "not in 1..="),
    ] {
        let run = run(&[".....", "....#"], &[[0, 0, 2, 0], second], arguments).exits(2);
        assert!(run.err.contains(cause), "{run:?}");
    }
    // Only the agents that move are checked.
    run(&[".....", "....#"], &[[0, 0, 2, 0], [0, 0, 3, 1]], "--agents 1").exits(0);
}

#[test]
#[ignore = "needs the public data"]
fn public_instances_are_solved_for_less_than_the_first_solution_of_lacam() {
    let data =
        Path::new(&std::env::var("GILJABI_DATA").expect("GILJABI_DATA names the public data")).join("mapf");
    // The lower bound and the sum of costs that Kei18/lacam2 reports, at commit 6236585 with seed 0.
    for (name, agents, least, lacam) in [
        ("random-32-32-20", 200, 4429, 8469),
        ("room-64-64-8", 400, 23_878, 60_078),
        ("maze-32-32-2", 100, 5889, 10_077),
        ("warehouse-10-20-10-2-1", 400, 32_827, 59_999),
        ("den520d", 1000, 167_907, 226_666),
    ] {
        let [map, scenario] = [".map", "-random-1.scen"]
            .map(|end| std::fs::read_to_string(data.join(name.to_owned() + end)).unwrap());
        let folder = Folder::with(&[("m.map", &map), ("m.scen", &scenario)]);
        let report = folder
            .run(&format!("traffic m.scen --map m.map --agents {agents} --moves 4 --json"))
            .exits(0)
            .json();
        validate(&report, &map.lines().skip(4).collect::<Vec<_>>(), &scenario);
        assert_eq!(report["lower_bound"], least);
        assert!(report["sum_of_costs"].as_u64().unwrap() <= lacam, "{name}: {}", report["sum_of_costs"]);
    }
}
