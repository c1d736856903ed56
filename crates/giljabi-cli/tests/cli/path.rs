use std::f64::consts::SQRT_2;

use serde_json::json;

use crate::{Folder, on_map};

#[test]
fn json_has_the_whole_path() {
    let mut answer = on_map("S..\n##.\nG2.\n", "path - --json").exits(0).json();
    assert!(answer["expanded"].take().as_u64().unwrap() > 0);
    let expected = json!({
        "status": "found",
        "cost": 7.0,
        "cells": [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2], [1, 2], [0, 2]],
        "waypoints": [[0, 0], [2, 0], [2, 2], [0, 2]],
        "expanded": null,
    });
    assert_eq!(answer, expected);
}

#[test]
fn each_option_reaches_the_search() {
    for (map, options, cost) in [
        ("S.\n.G", "", Some(SQRT_2)),
        ("S.\n.G", "--moves 4", Some(2.0)),
        ("S#\n.G", "--moves 8", Some(2.0)),
        ("S#\n.G", "--moves 8-cut", Some(SQRT_2)),
        ("S#\n#G", "--moves 8-cut", None),
        ("S#\n#G", "--moves 8-squeeze", Some(SQRT_2)),
        ("S#\n#G", "--moves hex-odd-r", None),
        ("S#\n#G", "--moves hex-even-r", Some(1.0)),
        ("S#\n#G", "--moves hex-odd-q", None),
        ("S#\n#G", "--moves hex-even-q", Some(1.0)),
        ("#S\nG#", "--moves hex-odd-r", Some(1.0)),
        ("##\nS#\n#G", "--moves hex-odd-r", Some(1.0)),
        ("##\nS#\n#G", "--moves hex-odd-q", None),
        ("##\nS#\n#G", "--moves hex-even-q", Some(1.0)),
        ("S..G.\n..#..", "--size 2", None),
        ("S..G.\n.....", "--size 2", Some(3.0)),
        ("S##G", "--wrap x", Some(1.0)),
        ("S##G", "--wrap y", None),
        ("S\n#\n#\nG", "--wrap y", Some(1.0)),
        ("S#.\n###\n.#G", "--wrap xy", Some(SQRT_2)),
        ("S...G", "--from 1,0 --to [3,0]", Some(2.0)),
        ("S....", "--to 4,0 --to 2,0 --to 3,0", Some(2.0)),
        ("G9S..G", "", Some(3.0)),
        ("S.S.G", "--from 2,0", Some(2.0)),
        ("..S.G", "--via 0,0", Some(6.0)),
        ("..S.G", "--via 3,0 --via 1,0", Some(6.0)),
        ("..S.G", "--via 1,0 --via 3,0", Some(4.0)),
        ("S.G\n...", "--avoid 1,0", Some(4.0)),
        ("S.G\n...", "--avoid 1,0 --avoid 1,1", None),
        ("S9G\n...", "--algo bfs --moves 4", Some(10.0)),
        ("S9G\n...", "--weight 1 --moves 4", Some(4.0)),
        ("S9G\n...", "--weight 50 --moves 4", Some(10.0)),
        ("S", "--to 0,0", Some(0.0)),
    ] {
        let run = on_map(map, &format!("path - --json {options}")).exits(cost.is_none().into());
        let rounded = |cost: f64| (cost * 1e6).round();
        assert_eq!(run.json()["cost"].as_f64().map(rounded), cost.map(rounded), "{map:?} {options}");
    }
}

#[test]
fn no_path_exits_1_and_says_why() {
    for (options, status, sentence) in [
        ("", "unreachable", "0,0 is cut off from the goal 3,0"),
        ("--from 2,0", "start_blocked", "the start 2,0 is blocked"),
        ("--to 2,0", "goal_blocked", "the goal 2,0 is blocked"),
        ("--to 1,0 --via 2,0", "goal_blocked", "the --via cell 2,0 is blocked"),
        ("--to 1,0 --via 3,0", "unreachable", "0,0 is cut off from the --via cell 3,0"),
    ] {
        let answer = on_map("S.#G", &format!("path - --json {options}")).exits(1).json();
        assert_eq!(
            answer,
            json!({"status": status, "cost": null, "cells": [], "waypoints": [], "expanded": 0})
        );
        assert!(on_map("S.#G", &format!("path - {options}")).exits(1).out.contains(sentence));
    }
}

#[test]
fn a_closer_estimate_expands_fewer_nodes_and_synonyms_agree() {
    let folder = Folder::with(&[]);
    let with = |name: &str| {
        folder.run(&format!("path maps/caves.txt --moves 4 --estimate {name} --json")).exits(0).json()
    };
    let answers = ["city-block", "octile", "straight-line", "square", "none"].map(with);
    assert!(answers.iter().all(|answer| answer["cost"] == answers[0]["cost"]));
    let expanded = answers.each_ref().map(|answer| answer["expanded"].as_u64().unwrap());
    assert!(expanded.is_sorted() && expanded[0] < expanded[4], "{expanded:?}");
    for (synonym, index) in
        [("manhattan", 0), ("euclidean", 2), ("straight", 2), ("chebyshev", 3), ("zero", 4)]
    {
        assert_eq!(with(synonym), answers[index], "{synonym}");
    }
}

#[test]
fn cells_to_pass_and_to_avoid_are_drawn() {
    let text = on_map("S..G\n....", "path - --via 1,1 --avoid 1,0 --avoid 2,0").exits(0).out;
    assert!(text.starts_with("SXXG\n*V**\n"), "{text}");
}

#[test]
fn nearest_is_an_answer() {
    let answer = on_map("S.#G", "path - --nearest --json").exits(0).json();
    assert_eq!((&answer["status"], &answer["cells"]), (&json!("nearest"), &json!([[0, 0], [1, 0]])));
}

#[test]
fn a_budget_adds_slices_and_changes_nothing_else() {
    let folder = Folder::with(&[]);
    let mut sliced = folder.run("path maps/keep.txt --json --budget 1").exits(0).json();
    assert!(sliced.as_object_mut().unwrap().remove("slices").unwrap().as_u64().unwrap() > 30);
    assert_eq!(sliced, folder.run("path maps/keep.txt --json").json());
}

#[test]
fn a_person_gets_a_drawing_and_a_summary() {
    let text = on_map("S.#...G\n#.#.###\n#...9..", "path -").exits(0).out;
    // The count of nodes is not promised between versions.
    let (text, _count) = text.split_once("Expanded").unwrap();
    insta::assert_snapshot!(text, @"
    S*#***G
    #*#*###
    #***9..

    Found a path from 0,0 to 6,0: cost 10 in 10 steps.
    6 waypoints: [0, 0] [1, 0] [1, 2] [3, 2] [3, 0] [6, 0]
    ");
}

#[test]
fn colour_is_off_in_a_pipe_and_under_no_color() {
    let folder = Folder::with(&[]);
    let is_coloured = |variables: &[&str]| {
        let mut command = folder.command("path maps/keep.txt");
        command.envs(variables.iter().map(|name| (name, "1"))).output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_path_that_costs_too_much_is_no_path() {
    let folder = Folder::with(&[("a.txt", "S.3G\n"), ("a.gr", "p sp 2 1\na 1 2 5\n")]);
    assert_eq!(folder.run("path a.txt --max-cost 5 --json").exits(0).json()["cost"], 5.0);
    let answer = folder.run("path a.txt --max-cost 4.5 --json").exits(1).json();
    assert!(answer["status"] == "too_far" && answer["cost"].is_null(), "{answer}");

    let run = folder.run("path a.txt --max-cost 4.5 --draw a.svg").exits(1);
    let picture = std::fs::read_to_string(folder.0.path().join("a.svg")).unwrap();
    for text in [run.out, picture] {
        assert!(text.contains("No path: none costs 4.5 or less."), "{text}");
    }
    for (arguments, cause) in [
        ("a.txt --max-cost far", "a cost is a number"),
        ("a.txt --max-cost -1", "--max-cost"),
        ("a.txt --max-cost NaN", "--max-cost"),
        ("a.txt --max-cost 9 --algo any-angle", "takes no --max-cost"),
        ("a.gr --from 1 --to 2 --max-cost 9", "takes no --max-cost"),
    ] {
        let run = folder.run(&format!("path {arguments}")).exits(2);
        assert!(run.err.contains(cause), "{}", run.err);
    }
}
