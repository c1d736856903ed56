//! `--algo any-angle` and `--at`.

use serde_json::json;

use crate::{Folder, on_map};

const YARD: &str = "S.......\n........\n........\n...#####\n........\n...G....\n";

#[test]
fn a_line_bends_at_a_corner_and_has_no_cells() {
    for flags in ["", "--bake", "--budget 1"] {
        let command = format!("path - --from 7,0 --to 3,5 --algo any-angle --at corners --json {flags}");
        let answer = on_map(YARD, &command).exits(0).json();
        assert_eq!(answer["waypoints"], json!([[7.0, 0.0], [3.0, 3.0], [3.0, 5.0]]));
        assert_eq!((&answer["cost"], answer.get("cells")), (&json!(7.0), None));
        assert_eq!(answer["slices"].as_u64() > Some(1), flags == "--budget 1");
    }
}

#[test]
fn a_person_sees_the_line_between_the_centres() {
    let text = on_map("S....\n.....\n.....\n....G", "path - --algo any-angle").exits(0).out;
    let picture = "S....\n.**..\n...*.\n....G\n";
    let verdict = "Found a path from 0.5,0.5 to 4.5,3.5: cost 5 in 1 straight line.";
    assert!(text.starts_with(&format!("{picture}\n{verdict}\n2 waypoints: [0.5, 0.5] [4.5, 3.5]")), "{text}");
}

#[test]
fn outcomes_and_refusals() {
    let path = |map, flags| on_map(map, &format!("path - --algo any-angle --json {flags}"));
    assert_eq!(path("S#\n#G", "").exits(1).json()["status"], "unreachable");
    assert_eq!(path("S#\n#G", "--moves 8-squeeze").exits(0).json()["status"], "found");
    assert_eq!(path("S.#G", "--nearest").exits(0).json()["waypoints"], json!([[0.5, 0.5], [1.5, 0.5]]));
    assert_eq!(path("G..S.G", "").exits(0).json()["cost"], 2.0);
    assert!(path("S3G", "").exits(2).err.contains("does not work with"));
    assert!(path("S.G", "--via 1,0").exits(2).err.contains("takes no --via"));
    assert!(on_map("S.G", "path - --at corners").exits(2).err.contains("needs --algo any-angle"));
}

#[test]
fn batch_answers_in_order_through_edits_and_bad_lines() {
    let ask = r#"{"from": [7,0], "to": [3,3]}"#;
    let wall = json!({"at": [0, 1], "rows": ["#".repeat(8)]}).to_string();
    let lines = [ask, r#"{"from": [0,0], "to": [8,9]}"#, &wall, ask];
    for flags in ["", "--at corners", "--bake --threads 2"] {
        let folder = Folder::with(&[("a.txt", &YARD.replace('#', "."))]);
        let run = folder.feed(&format!("batch a.txt --algo any-angle {flags}"), lines.join("\n")).exits(2);
        let answers = run.json_lines();
        let statuses: Vec<_> = answers.iter().map(|answer| answer["status"].as_str().unwrap()).collect();
        assert_eq!(
            (statuses, &answers[0]["cost"]),
            (vec!["found", "error", "edited", "unreachable"], &json!(5.0))
        );
    }
}

#[test]
fn bench_ends_at_corners_even_on_the_far_edge() {
    let scenario = "version 1\n0\ta.txt\t8\t6\t7\t0\t3\t6\t8\n";
    let folder = Folder::with(&[("a.txt", YARD), ("a.scen", scenario)]);
    assert_eq!(folder.run("bake a.txt -o a --any-angle --json").exits(0).json()["any_angle"], true);
    for flags in ["", "--bake", "--map a"] {
        let report = folder.run(&format!("bench a.scen --algo any-angle --json {flags}")).exits(0).json();
        assert_eq!((&report["wrong"], report["bake_bytes"].is_null()), (&json!(0), flags.is_empty()));
    }
}

#[test]
#[ignore = "needs GILJABI_DATA"]
fn bench_meets_every_published_length() {
    let data = std::env::var_os("GILJABI_DATA").expect("GILJABI_DATA must name the folder of benchmark data");
    for (set, moves, count) in [("gppc", "8", 1), ("oh", "8-squeeze", 4)] {
        let files = std::path::Path::new(&data).join("anyangle").join(set).read_dir().unwrap();
        let paths = files.map(|file| file.unwrap().path());
        let scenarios: Vec<_> =
            paths.filter(|path| path.extension().is_some_and(|end| end == "scen")).collect();
        assert_eq!(scenarios.len(), count);
        for (scenario, bake) in scenarios.iter().flat_map(|path| [(path, ""), (path, "--bake")]) {
            let folder = Folder::with(&[]);
            let mut bench = folder.command(&format!("bench --algo any-angle --moves {moves} {bake}"));
            let output = bench.arg(scenario.canonicalize().unwrap()).output().unwrap();
            assert!(output.status.success(), "{} {bake}: {output:?}", scenario.display());
        }
    }
}
