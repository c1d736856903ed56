//! `queens`, `maze`, `tictactoe` and `sudoku`.

use std::io::Read;

use serde_json::json;

use crate::{Folder, Run, on_map};

fn run(arguments: &str) -> Run {
    Folder::with(&[]).run(arguments)
}

/// The run, and the tree that it wrote.
fn with_tree(arguments: &str, input: &str) -> (Run, String) {
    let folder = Folder::with(&[]);
    let run = folder.feed(&format!("{arguments} --tree tree.dot"), input).exits(0);
    (run, std::fs::read_to_string(folder.0.path().join("tree.dot")).unwrap())
}

#[test]
fn queens_lists_the_boards_in_order() {
    let boards = ". Q . .\n. . . Q\nQ . . .\n. . Q .\n\n. . Q .\nQ . . .\n. . . Q\n. Q . .\n\n";
    assert_eq!(run("queens 4"), Run { code: 0, out: boards.to_owned(), err: String::new() });
    assert_eq!(
        run("queens 4 --json").json(),
        json!({"boards": [[1, 3, 0, 2], [2, 0, 3, 1]], "solutions": 2})
    );
    assert_eq!(run("queens 3").exits(1).out, "");
    assert_eq!(run("queens 3 --json").exits(1).json(), json!({"boards": [], "solutions": 0}));
}

#[test]
fn an_endless_list_ends_when_its_reader_does() {
    for arguments in ["queens 20", "queens 20 --json"] {
        let folder = Folder::with(&[]);
        let mut child = folder.spawn(arguments);
        child.stdout.take().unwrap().read_exact(&mut [0; 40]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn queens_are_counted_whole_or_in_shares() {
    let count = |options: &str| run(&format!("queens 11 --count --json {options}")).exits(0).json();
    for options in ["", "--threads 1", "--threads 3 --vectors portable"] {
        assert_eq!(count(options), json!({"solutions": 2680, "distinct": 341}));
    }
    let shares = ["--part 1/3", "--part 2/3", "--part 3/3"].map(count);
    let sum = |field| shares.iter().map(|share| share[field].as_u64().unwrap()).sum::<u64>();
    assert_eq!((sum("solutions"), sum("distinct")), (2680, 341));
    assert_eq!(
        run("queens 3 --count").exits(0).out,
        "3 queens: 0 solutions, 0 distinct under rotation and reflection.\n"
    );
}

#[test]
fn given_queens_are_completed_or_refused() {
    let first = |options| run(&format!("queens 4 --first --json {options}"));
    assert_eq!(first("--given 0,2").exits(0).json(), json!({"status": "found", "columns": [2, 0, 3, 1]}));
    assert_eq!(first("--given 0,0").exits(1).json(), json!({"status": "impossible", "columns": null}));
    assert_eq!(first("--given 0,1 --given 2,3").exits(1).json()["status"], "clash");
    assert_eq!(run("queens 1000000 --first --json").json()["columns"].as_array().unwrap().len(), 1_000_000);
    assert!(run("queens 1000000 --first").exits(0).out.starts_with("Placed 1000000 queens."));
}

#[test]
fn the_queens_tree_shows_what_pruning_saves() {
    let (run, tree) = with_tree("queens 4 --json", "");
    let expected =
        json!({"solutions": 2, "visited": 17, "pruned": 44, "one_a_row": 256, "any_squares": 1820});
    assert_eq!(run.json(), expected);
    assert_eq!(
        [" -> ", "class=pruned", "class=solution"].map(|mark| tree.matches(mark).count()),
        [60, 44, 2]
    );
    assert!(tree.contains("n1 [label=\"0,0\"];") && tree.contains("n2 [label=\"1,0\", class=pruned"));

    let (run, tree) = with_tree("queens 4 --no-pruning --tree-nodes 10", "");
    assert_eq!(tree.matches(" -> ").count(), 9);
    insta::assert_snapshot!(run.err + &run.out, @"
    note: tree.dot has the first 10 of 341 nodes; --tree-nodes sets how many
    2 solutions: 341 nodes visited, 0 pruned.
    Boards to try without pruning:
      4^4 = 256 with a queen in each row
      C(16, 4) = 1820 with queens on any squares
    ");
}

#[test]
fn a_maze_shows_each_step_back() {
    let (run, tree) = with_tree("maze - --json", "S..\n.##\n.G#");
    let expected = json!({
        "status": "found", "cells": [[0, 0], [0, 1], [0, 2], [1, 2]], "back": [3, 4], "steps_back": 2,
        "walk": [[0, 0], [1, 0], [2, 0], [1, 0], [0, 0], [0, 1], [0, 2], [1, 2]],
    });
    assert_eq!((run.json(), tree.matches(" -> ").count()), (expected, 5));
    let text = on_map("S..\n.##\n.G#", "maze -").exits(0).out;
    assert!(text.starts_with("start   0,0\nforward 1,0 2,0\nback    1,0 0,0\nforward 0,1 0,2 1,2\n\nSoo\n"));
    assert!(text.ends_with("Found a route of 3 steps. Walked 7 steps, 2 of them back.\n"), "{text}");
}

#[test]
fn a_maze_is_walked_by_sides_unless_told() {
    let status = |options, code| on_map("S#\n#G", &format!("maze - --json {options}")).exits(code).json();
    assert_eq!(status("", 1)["status"], "unreachable");
    assert_eq!(status("--to 1,0", 1)["status"], "goal_blocked");
    assert_eq!(status("--moves 8-squeeze", 0)["status"], "found");
    assert_eq!(
        on_map("S#\n..\n#G", "maze - --json").json()["cells"],
        json!([[0, 0], [0, 1], [1, 1], [1, 2]])
    );
    assert_eq!(on_map("S.\n..\nG.", "maze - --json").json()["cells"][3], json!([1, 2]));
}

#[test]
fn tic_tac_toe_is_counted_and_solved() {
    let expected = json!({
        "games": 255_168, "x_wins": 131_184, "o_wins": 77_904, "draws": 46_080,
        "nodes": 549_946, "positions": 5478, "distinct_positions": 765,
    });
    assert_eq!(run("tictactoe --count --json").exits(0).json(), expected);
    for (board, value, best) in [
        (".........", "draw", json!([0, 1, 2, 3, 4, 5, 6, 7, 8])),
        ("xo.......", "x", json!([3, 4, 6])),
        ("XX.OO...X", "o", json!([2, 5])),
        ("XXXOO....", "x", json!([])),
    ] {
        let answer = run(&format!("tictactoe {board} --json")).exits(0).json();
        assert_eq!((&answer["value"], &answer["best"]), (&json!(value), &best), "{board}");
    }
    let (run, tree) = with_tree("tictactoe XOXXOOOX.", "");
    assert_eq!(run.out, "X O X\nX O O\nO X 8\n\nWith best play, a draw. Best for X: 8.\n");
    assert!(tree.contains(r#"n1 [label="X O X\nX O O\nO X X\n", class=solution"#), "{tree}");
}

#[test]
fn a_game_survives_slips_and_the_end_of_input() {
    let play =
        |options, input| Folder::with(&[]).feed(&format!("tictactoe --play {options}"), input).exits(0).out;
    let game = play("", "0\r\n0\nnine\n\n 1\n3\n");
    assert!(game.contains("That square is taken.") && game.contains("A square is a number from 0 to 8."));
    assert!(game.ends_with("O takes 6.\n\nX X O\nX O .\nO . .\n\nO wins.\n"), "{game}");
    let game = play("--as o", "");
    assert!(game.starts_with("X takes 0.") && game.ends_with("The game is left unfinished.\n"));
}

#[test]
fn sudoku_tells_no_solution_from_one_and_from_several() {
    let solved = "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
    let (one, none) = (solved.replace('5', "."), format!("{:.<81}", "12345678.........9"));
    let solve = |options, puzzles: &[&str]| {
        Folder::with(&[]).feed(&format!("sudoku - {options}"), puzzles.join("\n"))
    };
    assert_eq!(solve("", &[&none, &one]).exits(1).out, format!("no solution\n{solved}\n"));
    let several = solve("", &[&one, &"0".repeat(81)]).exits(0);
    assert_eq!(several.err, "note: the puzzle on line 2 has several solutions, of which one is shown\n");
    assert_eq!(several.out.lines().map(str::len).collect::<Vec<_>>(), [81, 81]);
    let expected = json!({"puzzles": [
        {"line": 1, "status": "one", "solution": solved}, {"line": 2, "status": "none", "solution": null},
    ]});
    assert_eq!(solve("--json", &[&one, &none]).exits(1).json(), expected);
}

#[test]
fn bad_puzzles_exit_2_with_a_message() {
    let folder = Folder::with(&[("clash.txt", &format!("{:.<81}", "7..7")), ("goals.txt", "GSG")]);
    let commands = [
        "queens 0",
        "queens 33",
        "queens 40 --count",
        "queens 8 --count --part 4/3",
        "queens 8 --count --part 4",
        "queens 8 --first --part 1/2",
        "queens 8 --first --given 8,0",
        "queens 8 --first --given -1,0",
        "queens 10000001 --first",
        "queens 15 --tree a.dot",
        "maze goals.txt",
        "maze goals.txt --to 3,0",
        "tictactoe XX.......",
        "tictactoe XXXOOO...",
        "tictactoe XXXOO.O..",
        "tictactoe XO",
        "tictactoe XO0......",
        "tictactoe --play",
        "sudoku clash.txt",
        "sudoku goals.txt",
    ];
    let message = |command| {
        let Run { out, err, .. } = folder.run(&format!("{command} --json")).exits(2);
        format!("{command}\n  {out}{}\n", err.lines().next().unwrap())
    };
    insta::assert_snapshot!(commands.map(message).concat());
}
