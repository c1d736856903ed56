//! `sight` and `explore`.

use serde_json::json;

use crate::{Folder, on_map};

/// The straight way is a dead end, which cannot be seen from the start.
const BLIND_ALLEY: &str = ".......\n.#####.\nS....#G\n######.\n";

#[test]
fn sight_lists_cells_and_the_walls_that_bound_them_in_reading_order() {
    let cells = |options| on_map("..S.#.", &format!("sight - --json {options}")).exits(0).json();
    assert_eq!(cells(""), json!({"cells": [[0, 0], [1, 0], [2, 0], [3, 0], [4, 0]]}));
    assert_eq!(cells("--radius 0"), json!({"cells": [[2, 0]]}));
    assert_eq!(cells("--from 5,0 --radius 1 --wrap x"), json!({"cells": [[0, 0], [4, 0], [5, 0]]}));
}

#[test]
fn sight_on_open_hexagons_is_a_hexagon() {
    let run = on_map(&".........\n".repeat(9), "sight - --from 4,4 --radius 3 --moves hex-even-q --json");
    assert_eq!(run.exits(0).json()["cells"].as_array().unwrap().len(), 1 + 6 + 12 + 18);
}

#[test]
fn an_explorer_walks_into_the_alley_and_back() {
    let report = on_map(BLIND_ALLEY, "explore - --sight 1 --moves 4 --json").exits(0).json();
    let cells = report["cells"].as_array().unwrap();
    assert_eq!((&report["status"], cells.len()), (&json!("found"), 19));
    assert_eq!(
        [&cells[0], &cells[4], &cells[8], &cells[18]],
        [[0, 2], [4, 2], [0, 2], [6, 2]].map(|c| json!(c)).each_ref()
    );
    assert!(report["replans"].as_u64().unwrap() > 0);
}

#[test]
fn an_explorer_that_does_not_arrive_says_why_and_exits_1() {
    let status =
        |map, options| on_map(map, &format!("explore - --json {options}")).exits(1).json()["status"].clone();
    assert_eq!(status("S..#G", "--sight 1"), "unreachable");
    assert_eq!(status("S..#G", "--to 3,0"), "goal_blocked");
    assert_eq!(status("S..#G", "--from 3,0"), "start_blocked");
    assert_eq!(status("S...G", "--steps 3"), "gave_up");
    on_map("S...G", "explore - --steps 4").exits(0);
    assert_eq!(status(BLIND_ALLEY, "--sight 1 --forget 1 --steps 200"), "gave_up");
}

#[test]
fn bad_input_names_the_cause() {
    for (arguments, cause) in [
        ("sight - --from 9,0", "9,0 is outside the map"),
        ("sight - --radius -1", "'-1' for '--radius"),
        ("explore - --to 9,0", "9,0 is outside the map"),
        ("explore - --to 1,0 --sight 0", "'0' for '--sight"),
        ("explore -", "several goals"),
    ] {
        let run = on_map("SGG", arguments).exits(2);
        assert!(run.out.is_empty() && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn a_person_sees_what_the_unit_saw() {
    let folder = Folder::with(&[]);
    insta::assert_snapshot!("sight", folder.run("sight maps/keep.txt --from 20,6 --radius 12").exits(0).out);
    insta::assert_snapshot!("explore", folder.run("explore maps/keep.txt --sight 3").exits(0).out);
}
