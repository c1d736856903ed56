//! `path` on road files.

use serde_json::json;

use crate::{Folder, on_map};

/// 1 to 3 costs 9 directly and 7 by way of 2. No road leads to 4.
const TOWN: &str = "c a town\np sp 4 4\na 1 2 3\na 2 3 4\na 1 3 9\na 4 1 1\n";

#[test]
fn junctions_keep_the_numbers_of_the_file() {
    let folder = Folder::with(&[("town.gr", TOWN)]);
    for algo in ["auto", "astar", "dijkstra", "bidirectional"] {
        let answer =
            folder.run(&format!("path town.gr --from 1 --to 3 --algo {algo} --json")).exits(0).json();
        assert_eq!((&answer["status"], &answer["cost"]), (&json!("found"), &json!(7.0)));
        for field in ["cells", "waypoints", "junctions"] {
            assert_eq!(answer[field], json!([1, 2, 3]));
        }
    }
    assert_eq!(folder.run("path town.gr --from 1 --to 3 --algo bfs --json").json()["cells"], json!([1, 3]));
    assert_eq!(
        folder.run("path town.gr --from 1 --to 4 --to 3 --to 2 --json").json()["cells"],
        json!([1, 2])
    );
    let cut_off = folder.run("path town.gr --from 1 --to 4 --json").exits(1).json();
    assert_eq!((&cut_off["status"], &cut_off["cost"]), (&json!("unreachable"), &json!(null)));
    let text = on_map(TOWN, "path - --from 4 --to 3").exits(0).out;
    assert!(text.contains("cost 8 along 3 roads.\n4 junctions: 4 1 2 3\n"), "{text}");
}

#[test]
fn a_budget_adds_slices_and_changes_nothing_else() {
    let mut sliced = on_map(TOWN, "path - --from 4 --to 3 --budget 1 --json").exits(0).json();
    assert!(sliced.as_object_mut().unwrap().remove("slices").unwrap().as_u64().unwrap() > 3);
    assert_eq!(sliced, on_map(TOWN, "path - --from 4 --to 3 --json").json());
}

#[test]
fn coordinates_spare_a_star_the_wrong_way() {
    let roads = "p sp 4 3\na 1 2 1\na 2 3 1\na 1 4 5\n";
    let positions = "p aux sp co 4\nv 1 0 0\nv 2 -1 0\nv 3 -2 0\nv 4 5 0\n";
    let folder = Folder::with(&[("bare.gr", roads), ("placed.gr", roads), ("placed.co", positions)]);
    let expanded = |file: &str| {
        folder.run(&format!("path {file} --from 1 --to 4 --json")).exits(0).json()["expanded"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(expanded("placed.gr") + 2, expanded("bare.gr"));
    assert_eq!(expanded("bare.gr --coordinates placed.co"), expanded("placed.gr"));
}

#[test]
fn what_roads_cannot_do_is_refused() {
    let folder = Folder::with(&[("town.gr", TOWN), ("cut.gr", &TOWN[..TOWN.len() - 4])]);
    for (arguments, cause) in [
        ("path town.gr --from 0 --to 3", "there is no junction 0; the roads have 1 to 4"),
        ("path town.gr --from 1 --to 5", "there is no junction 5"),
        ("path town.gr --from 1,1 --to 3", "not the cell 1,1"),
        ("path town.gr --from 1", "--to N"),
        ("path town.gr --from 1 --to 3 --size 2", "takes no --moves, --size or --wrap"),
        ("path town.gr --from 1 --to 3 --diagonal 1", "takes no --diagonal 1"),
        ("path town.gr --from 1 --to 3 --per-turn 2", "takes no --per-turn"),
        ("path town.gr --from 1 --to 3 --algo jump", "jump does not work with a graph"),
        ("path cut.gr --from 1 --to 3", "cut.gr: line 6: the file is truncated"),
        ("info town.gr", "a DIMACS road network, not a grid"),
    ] {
        let message = folder.run(arguments).exits(2).err;
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}
