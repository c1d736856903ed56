use serde_json::json;

use crate::{Folder, on_map};

fn door() -> String {
    (0..20).map(|y| format!("{0}{1}{0}\n", ".".repeat(15), if y / 2 == 5 { '.' } else { '#' })).collect()
}

#[test]
fn two_crowds_change_places_through_a_door() {
    let report =
        on_map(&door(), "march - --from 5,10 --to 25,10 --units 40 --counter 25 --json").exits(0).json();
    assert_eq!([&report["units"], &report["arrived"], &report["in_walls"]], [65, 65, 0]);
    for (number, position) in report["positions"].as_array().unwrap().iter().enumerate() {
        let [x, y] = [0, 1].map(|axis| position[axis].as_f64().unwrap());
        assert!(
            (x - if number < 40 { 25.5 } else { 5.5 }).hypot(y - 10.5) < 4.0,
            "{number} is at {position}"
        );
    }
    let early = on_map(&door(), "march - --from 5,10 --to 25,10 --units 40 --ticks 9 --json").exits(0).json();
    assert_eq!([&early["ticks"], &early["arrived"]], [9, 0]);
}

#[test]
fn a_crowd_marches_on_hexagons() {
    let report =
        on_map(&door(), "march - --moves hex-odd-r --from 5,10 --to 25,10 --units 20 --json").exits(0).json();
    assert_eq!([&report["arrived"], &report["in_walls"]], [20, 0]);
}

#[test]
fn a_march_that_cannot_be_made_says_why() {
    let run = on_map("S.#.G", "march - --units 2").exits(1);
    assert!(
        run.out.contains("0 of 2 units arrived") && run.out.contains("2 gave up, the first as unreachable")
    );
    for (arguments, cause) in [
        ("--from 2,0", "cannot stand at 2.5,0.5"),
        ("--to 5,0", "outside the map"),
        ("--units 30", "30 units do not fit in the region of 0,0, which has room for 3"),
        ("--units 0", "not in 1..="),
    ] {
        let units = if arguments.contains("units") { "" } else { "--units 1" };
        let run = on_map("S.#.G", &format!("march - {units} {arguments}")).exits(2);
        assert!(run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn a_skirmish_ends_alike_on_any_threads_and_across_a_save() {
    let folder = Folder::with(&[]);
    let result = |arguments: &str| {
        let report = folder.run(&format!("skirmish {arguments} --json")).exits(0).json();
        assert!(report["tick_us"]["mean"].as_f64() <= report["tick_us"]["max"].as_f64());
        json!([report["ticks"], report["alive"], report["checksum"]])
    };
    let whole = result("--units 301 --seed 4");
    assert!(whole[0].as_u64() < Some(20_000) && whole[1].as_array().unwrap().contains(&json!(0)));
    assert_eq!(result("--units 301 --seed 4 --ticks 0 --save start.world")[1], json!([151, 150]));
    result("--load start.world --ticks 333 --threads 2 --save half.world");
    assert_eq!(result("--load half.world"), whole);
    assert_ne!(result("--units 301 --seed 5"), whole);
}

#[test]
fn the_rules_can_be_edited_and_a_unit_can_be_asked_why() {
    let rules = Folder::with(&[]).run("skirmish --print-rules").exits(0).out;
    let peace = rules.replace(r#"action = "attack""#, r#"action = "hold""#);
    let typo = rules.replacen(r#"to = "chase""#, r#"to = "chace""#, 1);
    let folder = Folder::with(&[("same.toml", &rules), ("peace.toml", &peace), ("typo.toml", &typo)]);
    let run =
        |more: &str| folder.run(&format!("skirmish maps/keep.txt --units 30 --ticks 1500 --json {more}"));
    let report = run("--why 3").exits(0).json();
    assert_eq!(run("--rules same.toml").exits(0).json()["checksum"], report["checksum"]);
    assert_ne!(report["alive"], json!([15, 15]));
    assert_eq!(run("--rules peace.toml").exits(0).json()["alive"], json!([15, 15]));
    assert!(run("--rules typo.toml").exits(2).err.contains("typo.toml: line 11"));

    let story: Vec<&str> =
        report["why"].as_array().unwrap().iter().map(|entry| entry["what"].as_str().unwrap()).collect();
    assert!(
        story.iter().any(|what| what.contains("-> chase") && what.ends_with("because enemy_seen; do chase"))
    );
    assert!(run("--why 30").exits(2).err.contains("there is no unit 30"));
}
