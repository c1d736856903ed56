use serde_json::json;

use crate::{Folder, on_map};

#[test]
fn json_has_rows_of_the_cost_to_the_nearest_goal() {
    let field =
        |options| on_map("G3.#.\n#..##", &format!("field - --moves 4 --json {options}")).exits(0).json();
    // A step pays for the cell entered, so leaving the 3 costs 1.
    let costs = json!([[0.0, 1.0, 4.0, null, null], [null, 4.0, 5.0, null, null]]);
    assert_eq!(field(""), json!({"origin": [0, 0], "costs": costs}));
    let costs = json!([[0.0, 1.0, 1.0, null, null], [null, 1.0, 0.0, null, null]]);
    assert_eq!(field("--to 0,0 --to 2,1 --to 3,0")["costs"], costs);
}

#[test]
fn a_cell_costs_what_its_path_does_under_each_rule() {
    let folder = Folder::with(&[]);
    for rules in ["", "--moves 4", "--moves hex-even-q", "--size 2", "--wrap xy"] {
        let run = |command| folder.run(&format!("{command} maps/marsh.txt --json {rules}")).exits(0).json();
        assert_eq!(run("field")["costs"][1][1], run("path")["cost"], "{rules}");
    }
}

#[test]
fn only_blocked_goals_exit_1() {
    assert_eq!(on_map(".#", "field - --to 1,0 --json").exits(1).json()["costs"], json!([[null, null]]));
    assert!(on_map(".#", "field - --to 1,0").exits(1).out.contains("the goal 1,0 is blocked"));
}

#[test]
fn a_person_sees_bands_of_cost() {
    insta::assert_snapshot!(Folder::with(&[]).run("field maps/keep.txt").exits(0).out);
}
