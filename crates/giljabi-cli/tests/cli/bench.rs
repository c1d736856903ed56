use serde_json::json;

use crate::Folder;

const MAP: &str = "type octile\nheight 2\nwidth 2\nmap\n..\n..\n";
const SCENARIO: &str =
    "version 1\n0\tmaps/a.map\t2\t2\t0\t0\t1\t1\t1.41421\n0\tmaps/a.map\t2\t2\t0\t0\t1\t0\t1\n";

#[test]
fn the_shipped_scenario_is_right_under_every_exact_search() {
    for options in ["", "--algo astar --repeat 2", "--algo jump --threads 3"] {
        let mut report =
            Folder::with(&[]).run(&format!("bench maps/caves.scen --json {options}")).exits(0).json();
        assert!(report["mean_us"].take().is_f64());
        let expected = json!({
            "queries": 40, "wrong": 0, "mean_us": null,
            "edits": 0, "edit_us": null, "bake_s": null, "bake_bytes": null,
        });
        assert_eq!(report, expected);
    }
}

#[test]
fn lengths_that_are_too_long_or_too_short_exit_1() {
    for published in ["1.4", "1.5"] {
        let folder = Folder::with(&[("a.map", MAP), ("a.scen", &SCENARIO.replace("1.41421", published))]);
        let run = folder.run("bench a.scen --repeat 3 --json").exits(1);
        assert_eq!(run.json()["wrong"], 1);
        assert!(
            run.err
                .contains(&format!("a.scen: line 2: from 0,0 to 1,1, expected {published} but found 1.414"))
        );
    }
}

#[test]
fn other_rules_are_checked_too_with_a_reminder() {
    let run = Folder::with(&[("a.map", MAP), ("a.scen", SCENARIO)]).run("bench a.scen --moves 4").exits(1);
    assert!(run.out.starts_with("2 queries, 1 wrong length\n") && run.err.contains("--moves 8"), "{run:#?}");
}

#[test]
fn the_map_may_come_from_elsewhere() {
    let folder = Folder::with(&[("a.scen", SCENARIO)]);
    assert!(folder.run("bench a.scen").exits(2).err.contains("--map"));
    assert!(
        folder.feed("bench a.scen --map -", MAP).exits(0).out.starts_with("2 queries, every length right")
    );
}

#[test]
fn each_pass_of_a_scenario_with_edits_starts_afresh() {
    let scenario = "version 2\nheight 1\nwidth 3\ncost 1 octile\npatch a.patch\ncommands\n\
                    Q 0 0 0 2 0 2\nP 0 0 1 0\nQ 0 0 0 2 0 -1\n";
    let patch = "type patch\npatches 1\npatch 0\nheight 1\nwidth 1\nmap\n@\n";
    let folder = Folder::with(&[("a.scen", scenario), ("a.patch", patch)]);
    let report = folder.run("bench a.scen --repeat 3 --json").exits(0).json();
    assert_eq!([&report["queries"], &report["wrong"], &report["edits"]], [2, 0, 1]);
    assert!(report["edit_us"].is_f64());
}
