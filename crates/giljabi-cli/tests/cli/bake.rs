//! `bake`, its file as a MAP, and `--bake`.

use serde_json::json;

use crate::Folder;

const TRIP: &str = "--from 1,1 --to 57,12 --json";

#[test]
fn a_baked_file_serves_every_command_under_any_name_and_on_standard_input() {
    let folder = Folder::with(&[]);
    for name in ["keep", "keep.gr", "keep.csv"] {
        folder.run(&format!("bake maps/keep.txt -o {name} --moves 4")).exits(0);
        let bytes = std::fs::read(folder.0.path().join(name)).unwrap();
        for (command, flags, field) in [
            ("path", TRIP, "/cost"),
            ("compare", TRIP, "/results/0/cost"),
            ("range", "--from 1,1 --within 9 --json", "/cells"),
            ("field", "--to 1,1 --json", "/costs"),
            ("info", "--json", ""),
        ] {
            let live = folder.run(&format!("{command} maps/keep.txt --moves 4 {flags}")).exits(0).json();
            for (map, input) in [(name, &[][..]), ("- --moves 4 --size 1", &bytes)] {
                let run = folder.feed(&format!("{command} {map} {flags}"), input).exits(0);
                assert_eq!((run.json().pointer(field), &*run.err), (Some(live.pointer(field).unwrap()), ""));
            }
        }
    }
}

#[test]
fn the_report_says_which_index_was_chosen() {
    let folder = Folder::with(&[("open.txt", "....\n.##.\n...."), ("mud.txt", "S.3.\n.##.\n...G")]);
    let report = folder.run("bake open.txt -o a --json").exits(0).json();
    assert_eq!((&report["kind"], &report["any_angle"]), (&json!("hub_labels"), &json!(false)));
    assert_eq!(report["file_bytes"], folder.0.path().join("a").metadata().unwrap().len());
    assert!(report["seconds"].is_f64());
    let run = folder.run("bake mud.txt -o a --any-angle").exits(0);
    assert!(run.out.contains(" landmarks in "), "{run:?}");
    assert!(run.err.contains("no any-angle index"), "{run:?}");
}

#[test]
fn the_memory_limit_is_kept_or_nothing_is_written() {
    let folder = Folder::with(&[("a", "mine")]);
    let bake =
        |limit| folder.run(&format!("bake maps/caves.txt -o a --wrap x --json --memory-limit {limit}"));
    assert!(bake("1KB").exits(2).err.contains("the limit is 1000"));
    assert!(bake("lots").exits(2).err.contains("32MB"));
    assert_eq!(std::fs::read(folder.0.path().join("a")).unwrap(), b"mine");
    let [tight, roomy] =
        ["15000", "1MiB"].map(|limit| bake(limit).exits(0).json()["bytes"].as_u64().unwrap());
    assert!(tight <= 15_000 && roomy > 15_000, "{tight} {roomy}");
}

#[test]
fn a_bad_output_is_reported_first_and_the_source_is_never_replaced() {
    let folder = Folder::with(&[("a.txt", "...")]);
    assert!(folder.run("bake missing.txt -o nowhere/a").exits(2).err.contains("nowhere/a: cannot write"));
    assert!(folder.run("bake a.txt -o ./a.txt").exits(2).err.contains("would replace the map"));
    folder.run("bake a.txt -o b").exits(0);
    folder.run("bake b -o b --moves 4").exits(0);
    assert_eq!(folder.run("info b --json").json()["moves"], "4");
}

#[test]
fn rules_come_from_the_file_and_others_override_them_with_a_note() {
    let folder = Folder::with(&[("a.txt", &"........\n".repeat(3))]);
    folder.run("bake a.txt -o a --size 2 --wrap x --moves 4").exits(0);
    let path = |flags| folder.run(&format!("path a --from 0,0 --to 6,1 --json {flags}")).exits(0);
    assert_eq!(path("").json()["cost"], 3.0);
    let other = path("--wrap y");
    assert_eq!(other.json()["cost"], 7.0);
    assert!(other.err.contains("baked under other rules"), "{other:?}");
    assert!(folder.run("path a --from 0,2 --to 0,0").exits(1).out.contains("a unit of size 2"));
    assert!(folder.run("info a --moves hex-odd-r").exits(2).err.contains("does not fit"));
}

#[test]
fn the_flag_and_the_file_spare_the_search_and_keep_the_cost() {
    let street: String = (1..100).map(|at| format!("a {at} {0} 5\na {0} {at} 5\n", at + 1)).collect();
    let roads = format!("p sp 100 198\n{street}");
    let folder = Folder::with(&[("a.gr", &roads)]);
    let land = folder.run("generate terrain --size 200x200").exits(0).out;
    std::fs::write(folder.0.path().join("land.txt"), land).unwrap();
    folder.run("bake land.txt -o land").exits(0);
    let path = folder.run("path land.txt --json").exits(0).json();
    let [from, to] = [0, path["cells"].as_array().unwrap().len() - 1].map(|end| &path["cells"][end]);
    let trip = format!("--from {},{} --to {},{} --json", from[0], from[1], to[0], to[1]);
    for (live, baked, trip) in [
        ("land.txt", "land.txt --bake", &*trip),
        ("land.txt", "land", &trip),
        ("a.gr --algo astar", "a.gr --algo astar --bake", "--from 50 --to 90 --json"),
    ] {
        let [live, baked] =
            [live, baked].map(|map| folder.run(&format!("path {map} {trip}")).exits(0).json());
        assert_eq!(live["cost"], baked["cost"]);
        assert!(baked["expanded"].as_u64() < live["expanded"].as_u64(), "{live} {baked}");
    }
}

#[test]
fn batch_stays_right_through_edits_after_its_bake() {
    let ask = r#"{"from": [0,0], "to": [2,0]}"#;
    let lines = [ask, r##"{"at": [1,1], "rows": ["#"]}"##, ask, r#"{"at": [1,0], "rows": ["."]}"#, ask];
    let folder = Folder::with(&[("a.txt", ".#.\n...\n...")]);
    let answers = folder.feed("batch a.txt --bake --moves 4", lines.join("\n")).exits(0).json_lines();
    assert_eq!([0, 2, 4].map(|line| answers[line]["cost"].as_f64().unwrap()), [4.0, 6.0, 2.0]);
}

#[test]
fn bench_reports_the_bake() {
    let folder = Folder::with(&[]);
    let bytes = folder.run("bake maps/caves.txt -o caves --json").exits(0).json()["bytes"].take();
    let made = folder.run("bench maps/caves.scen --bake --repeat 2 --json").exits(0).json();
    assert!(made["bake_s"].is_f64() && made["bake_bytes"] == bytes, "{made}");
    let loaded = folder.run("bench maps/caves.scen --map caves --json").exits(0).json();
    assert!(loaded["bake_s"].is_null() && loaded["bake_bytes"].is_u64(), "{loaded}");
}

#[test]
fn a_baked_map_keeps_its_start_and_goals() {
    let folder = Folder::with(&[("a.txt", "G#S..G")]);
    assert_eq!(folder.run("bake a.txt -o a.giljabi").exits(0).err, "");
    for ends in ["", "--from S --to G"] {
        assert_eq!(folder.run(&format!("path a.giljabi {ends} --json")).exits(0).json()["cost"], 3.0);
    }
    assert!(folder.run("path a.giljabi --from G").exits(2).err.contains("2 places have the name"));
}
