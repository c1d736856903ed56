use serde_json::json;

use crate::{Folder, on_map};

/// The stairs take 4 moves and 3 turns, and the way round 6 and 2.
const STAIRS: &str = "\
o---o---o---o
|           |
o   o---o   o
|   |     G |
o   o   o---o
|       |   |
o   o---o   o
| S |       |
o---o---o---o
";

const ISLAND: &str = "o---o---o---o\n|           |\no   o   o   o\n|           |\no   o   o   o\n|           |\no---o---o---o\n";
const SEALED: &str = "o---o---o---o\n| S     | G |\no---o---o---o\n";

#[test]
fn flood_takes_the_fewest_moves_and_turns_the_fewest_turns() {
    let run = |strategy| {
        let report = on_map(STAIRS, &format!("mouse - --json {strategy}")).exits(0).json();
        assert!(report["status"] == "found" && report["search_moves"].as_u64().unwrap() >= 8, "{report}");
        json!([report["run_moves"], report["run_turns"]])
    };
    for strategy in ["", "--strategy flood", "--strategy full", "--strategy bfs"] {
        assert_eq!(run(strategy), json!([4, 3]));
    }
    assert_eq!(run("--strategy turns"), json!([6, 2]));
}

#[test]
fn a_mouse_that_knows_the_maze_only_runs() {
    let cells = [[0, 0], [0, 1], [1, 1], [1, 2], [2, 2]];
    let expected =
        json!({"status": "found", "search_moves": 0, "run_moves": 4, "run_turns": 3, "cells": cells});
    assert_eq!(on_map(STAIRS, "mouse - --strategy left --known --json").exits(0).json(), expected);
}

#[test]
fn a_mouse_that_does_not_arrive_says_why_and_exits_1() {
    let expected =
        json!({"status": "looping", "search_moves": 8, "run_moves": null, "run_turns": null, "cells": []});
    assert_eq!(on_map(ISLAND, "mouse - --strategy right --json").exits(1).json(), expected);
    assert!(on_map(ISLAND, "mouse - --strategy left").exits(1).out.contains("all the way round"));
    for strategy in ["left", "right", "dfs", "bfs", "full", "flood", "turns", "flood --known"] {
        let run = on_map(SEALED, &format!("mouse - --json --strategy {strategy}"));
        assert_eq!(run.exits(1).json()["status"], "unreachable");
    }
}

#[test]
fn bad_input_names_the_cause() {
    for (maze, arguments, cause) in [
        (&*SEALED.replace("G |", "G"), "mouse -", "line 2: the border is open on the east side of cell 2,0"),
        ("0 0 1 1 1 1\n1 0 1 1 1 0", "mouse -", "line 1: two cells disagree about a wall"),
        (SEALED, "mouse - --strategy up", "left, right, dfs, bfs, full, flood, turns"),
        (SEALED, "mouse - --mms", "cannot be used with"),
        (SEALED, "mouse", "<MAZE>"),
    ] {
        let run = on_map(maze, arguments).exits(2);
        assert!(run.out.is_empty() && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn a_person_sees_the_search_and_the_run() {
    insta::assert_snapshot!(Folder::with(&[]).run("mouse maps/mouse.txt").exits(0).out);
}

#[test]
fn a_wide_maze_is_drawn_narrower_and_a_huge_one_is_not_drawn() {
    let top = |width| {
        let maze = giljabi::mouse::Maze::new(width, 1).unwrap().to_string();
        on_map(&maze, "mouse -").exits(0).out.lines().next().unwrap().to_owned()
    };
    assert_eq!(top(32), format!("o{}", "-o".repeat(32)));
    assert_eq!(top(50), "(50x1 cells are too many to draw)");
}
