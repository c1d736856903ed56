//! `info`, `generate`, and what all commands have in common.

use std::io::Write;

use serde_json::json;

use crate::{Folder, on_map};

const YARD: &str = "....#.\n.#..#.\n....#.\n";

#[test]
fn info_lists_regions_and_obstacles_with_their_borders() {
    let expected = json!({
        "width": 6, "height": 3, "origin": [0, 0], "moves": "4", "open": 14, "regions": 2,
        "floors": 1, "diagonal": "sqrt2", "links": 0, "places": {}, "notes": [], "edges": 0,
        "region_list": [{"cells": 11, "borders": 14, "first": [0, 0]}, {"cells": 3, "borders": 13, "first": [5, 0]}],
        "obstacles": [{"cells": 3, "borders": 12, "first": [4, 0]}, {"cells": 1, "borders": 0, "first": [1, 1]}],
    });
    assert_eq!(on_map(YARD, "info - --moves 4 --json").exits(0).json(), expected);
}

#[test]
fn info_for_a_person() {
    insta::assert_snapshot!(on_map(YARD, "info -").exits(0).out, @"
    ....#.
    .#..#.
    ....#.

    6x3 cells, 14 open (78%), moves 8
    2 regions
      11 cells from 0,0, touching north, south, west
      3 cells from 5,0, touching north, east, south
    2 obstacles
      3 cells from 4,0, touching north, south
      1 cell from 1,1, touching no border
    ");
}

#[test]
fn a_generated_map_pipes_into_path() {
    let folder = Folder::with(&[]);
    for style in ["maze", "caves", "rooms", "islands", "terrain"] {
        let generate = |options| folder.run(&format!("generate {style} --size 33x18 {options}")).exits(0);
        let map = generate("--seed 9").out;
        assert_ne!(map, generate("--seed 10").out);
        let rows: Vec<_> = map.lines().collect();
        assert_eq!((rows[0].len(), rows.len()), (33, 18));
        assert_eq!(
            generate("--seed 9 --json").json(),
            json!({"width": 33, "height": 18, "floors": 1, "rows": rows})
        );
        folder.feed("path - --moves 4", map).exits(0);
    }
}

#[test]
fn every_shipped_map_has_a_path() {
    for map in ["keep.txt", "caves.txt", "marsh.txt --moves hex-odd-r"] {
        assert!(Folder::with(&[]).run(&format!("path maps/{map}")).exits(0).out.contains("Found a path"));
    }
}

#[test]
fn every_help_has_an_example_that_works() {
    let overview = Folder::with(&[]).run("--help").out;
    let listed =
        overview.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.starts_with("  help"));
    let commands: Vec<_> =
        listed.filter_map(|line| line[2..].split(' ').next()).filter(|name| !name.is_empty()).collect();
    assert!(commands.contains(&"path") && commands.contains(&"completions"), "{commands:?}");
    for command in commands.into_iter().chain([""]) {
        let folder = Folder::with(&[]);
        let help = folder.run(&format!("{command} --help")).exits(0).out;
        let examples: Vec<_> = help.split_once("\nExample").unwrap().1.lines().skip(1).collect();
        assert!(examples[0].contains(&format!("giljabi {command}")), "{help}");
        for example in examples.iter().take_while(|line| !line.is_empty()) {
            let pipeline = example.split(" > ").next().unwrap().trim().split(" | ");
            let printed = pipeline.fold(String::new(), |input, stage| match stage.split_once(' ').unwrap() {
                ("echo", text) => text.trim_matches('\'').to_owned(),
                (_, arguments) => folder.feed(arguments, input).exits(0).out,
            });
            assert!(!printed.is_empty(), "{example}");
        }
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Folder::with(&[]).run(&format!("completions {shell}")).exits(0).out;
        assert!(script.contains("skirmish") && script.contains("print-rules"), "{shell}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let query = r#"{"from": [2,1], "to": [3,1]}"#;
    for (arguments, input) in [("path -", "S.G"), ("info - --json", "."), ("batch maps/keep.txt", query)] {
        let folder = Folder::with(&[]);
        let mut child = folder.spawn(arguments);
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    }
}
