use giljabi::Algorithm;
use serde_json::json;

use crate::{Folder, on_map};

#[test]
fn every_algorithm_answers_as_it_does_in_path() {
    let folder = Folder::with(&[]);
    let report = folder.run("compare maps/caves.txt --json").exits(0).json();
    let results = report["results"].as_array().unwrap();
    let names: Vec<_> = results.iter().map(|result| result["algo"].as_str().unwrap()).collect();
    let all = Algorithm::ALL.iter().map(|algorithm| algorithm.name()).chain(["any-angle"]);
    assert_eq!(names, all.filter(|&name| name != "auto").collect::<Vec<_>>());
    assert_eq!(report["refused"], json!([]));
    for (name, result) in names.iter().zip(results) {
        let alone = folder.run(&format!("path maps/caves.txt --algo {name} --json")).exits(0).json();
        for field in ["status", "cost", "expanded"] {
            assert_eq!(result[field], alone[field], "{name} {field}");
        }
        assert_eq!(result["steps"], json!(alone["cells"].as_array().map(|cells| cells.len() - 1)));
    }
}

#[test]
fn refused_algorithms_are_named_with_the_reason() {
    let report = on_map("S.#G", "compare - --wrap x --json").exits(0).json();
    let expected = json!([
        {"algo": "jump", "reason": "jump search does not work with wrap"},
        {"algo": "wall", "reason": "wall following does not work with wrap"},
        {"algo": "any-angle", "reason": "any-angle search does not work with wrap"},
    ]);
    assert_eq!(report["refused"], expected);
    assert!(report["results"].as_array().unwrap().iter().all(|result| result["cost"] == 1.0));
}

#[test]
fn no_path_exits_1() {
    let first = on_map("S#G", "compare - --json").exits(1).json()["results"][0].take();
    let expected =
        json!({"algo": "astar", "status": "unreachable", "cost": null, "steps": null, "expanded": 0});
    assert_eq!(first, expected);
    assert_eq!(
        on_map("S#G", "compare -").exits(1).out,
        "S#G\n\nNo path: 0,0 is cut off from the goal 2,0.\n"
    );
}

#[test]
fn a_person_gets_a_picture_and_a_row_for_each() {
    let text = on_map("S..9..G\n.#####.\n.......", "compare - --moves 4").exits(0).out;
    // Neither the cells expanded nor their count is promised between versions.
    assert!(text.starts_with("astar ") && text.contains("S*****G") && text.contains("*******"), "{text}");
    let rows = text.lines().skip_while(|line| !line.starts_with("algorithm"));
    let rows: Vec<_> = rows.map(|row| row.trim_end_matches(char::is_numeric).trim_end()).collect();
    insta::assert_snapshot!(rows.join("\n"));
}
