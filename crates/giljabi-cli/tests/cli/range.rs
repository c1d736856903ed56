use serde_json::json;

use crate::{Folder, on_map};

#[test]
fn json_lists_each_cell_within_the_cost_in_reading_order() {
    let cells = |options| on_map(".S3\n#..", &format!("range - --moves 4 --json {options}")).exits(0).json();
    assert_eq!(cells("--within 0"), json!({"cells": [[1, 0, 0.0]]}));
    assert_eq!(cells("--within 2.9"), json!({"cells": [[0, 0, 1.0], [1, 0, 0.0], [1, 1, 1.0], [2, 1, 2.0]]}));
    assert_eq!(cells("--within 3 --avoid 1,1"), json!({"cells": [[0, 0, 1.0], [1, 0, 0.0], [2, 0, 3.0]]}));
}

#[test]
fn a_range_on_open_hexagons_is_a_hexagon() {
    let map = ".........\n".repeat(9);
    for rule in ["hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"] {
        let run = on_map(&map, &format!("range - --from 4,4 --within 3 --moves {rule} --json")).exits(0);
        assert_eq!(run.json()["cells"].as_array().unwrap().len(), 1 + 6 + 12 + 18, "{rule}");
    }
}

#[test]
fn a_blocked_start_exits_1() {
    assert_eq!(on_map("#.", "range - --from 0,0 --within 5 --json").exits(1).json(), json!({"cells": []}));
    assert!(on_map("#.", "range - --from 0,0 --within 5").exits(1).out.contains("the start 0,0 is blocked"));
}

#[test]
fn a_person_sees_the_cost_of_each_cell() {
    let run = Folder::with(&[]).run("range maps/marsh.txt --from 17,5 --within 9 --moves hex-odd-r");
    insta::assert_snapshot!(run.exits(0).out);
}
