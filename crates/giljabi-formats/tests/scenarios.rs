//! Scenario files of each version: clean, odd and broken.

use std::fs;

use giljabi::{Cell, Terrain, Tiles};
use giljabi_formats::{Command, Result, Scenario};

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n...\n.@.\n";
const VERSION_1: &str = "version 1\n0\ta.map\t3\t2\t0\t0\t2\t1\t3\n0\ta.map\t3\t2\t1\t0\t1\t0\t0\n";
const VERSION_2: &str = "version 2\nheight 2\nwidth 3\ncost 1 octile\npatch a.patch\ncommands\n\
                         Q 0 0 0 2 0 2\nP 0 7 1 0\nQ 1 0 0 2 0 -1\n";
const PATCH: &str = "type patch\npatches 1\npatch 7\nheight 2\nwidth 1\nmap\n@\n@\n";

fn load_with_patch(scenario: &str, patch: &str) -> Result<(Scenario, Tiles)> {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in [("a.scen", scenario), ("a.map", MAP), ("my a.map", MAP), ("a.patch", patch)] {
        fs::write(folder.path().join(name), contents).unwrap();
    }
    let scenario = Scenario::read(folder.path().join("a.scen"))?;
    let tiles = scenario.read_map()?.into_tiles();
    Ok((scenario, tiles))
}

fn load(scenario: &str) -> (Scenario, Tiles) {
    load_with_patch(scenario, PATCH).unwrap()
}

#[track_caller]
fn assert_refused(scenario: &str, patch: &str, (file, line): (&str, usize), cause: &str) {
    let error = load_with_patch(scenario, patch).unwrap_err();
    assert!(error.file().ends_with(file) && error.cause().contains(cause), "{error}");
    assert_eq!(error.line(), Some(line), "{error}");
}

#[test]
fn version_1_gives_queries_and_the_map_beside_it() {
    let (scenario, tiles) = load(VERSION_1);
    let problems: Vec<_> = scenario.problems().map(|p| (p.line(), p.from(), p.to(), p.expected())).collect();
    let cell = Cell::new;
    assert_eq!(problems, [(2, cell(0, 0), cell(2, 1), Some(3.0)), (3, cell(1, 0), cell(1, 0), Some(0.0))]);
    assert_eq!(tiles.get((1, 1)), Some(Terrain::WALL));
}

#[test]
fn odd_spellings_read_as_the_clean_file() {
    for odd in [
        VERSION_1.replace('\t', " "),
        VERSION_1.replace('\n', " \r\n"),
        VERSION_1.replace("a.map", "maps/other/a.map"),
        VERSION_1.replace("a.map", r"C:\maps\a.map"),
        VERSION_1.replace("a.map", "my a.map"),
        format!("\u{feff}{VERSION_1}\n\n"),
    ] {
        assert_eq!(load(&odd).0.commands(), load(VERSION_1).0.commands(), "{odd:?}");
    }
}

#[test]
fn lengths_are_compared_as_the_file_rounds_them() {
    for (version, published, found, accepted) in [
        ("1", "2.41421", Some(2.414_213_56), true),
        ("1", "2.41421", Some(2.415), false),
        ("1", "2.41421", Some(2.413), false),
        ("1", "2.41421", None, false),
        ("1", "1000.01", Some(1_000.014_9), true),
        ("1", "1000.01", Some(1_000.02), false),
        ("1.0", "2.41", Some(2.414_213_56), true),
        ("1.0", "2.41", Some(2.42), false),
        ("1", "0", None, true),
        ("1", "0", Some(0.0), false),
    ] {
        let (scenario, _) = load(&format!("version {version}\n0 a.map 3 2 0 0 2 1 {published}"));
        assert_eq!(scenario.problems().next().unwrap().accepts(found), accepted, "{published} {found:?}");
    }
}

#[test]
fn version_2_starts_open_and_keeps_edits_in_order() {
    let (scenario, tiles) = load(VERSION_2);
    assert_eq!((scenario.map_path(), tiles), (None, "...\n...".parse().unwrap()));
    let [Command::Query(before), Command::Stamp(stamp), Command::Query(after)] = scenario.commands() else {
        panic!("{:?}", scenario.commands());
    };
    assert_eq!((before.expected(), after.expected()), (Some(2.0), None));
    assert_eq!((stamp.at(), stamp.tiles()), (Cell::new(1, 0), &"#\n#".parse().unwrap()));
}

#[test]
fn a_broken_scenario_names_the_line_and_the_cause() {
    for (scenario, clean, broken, line, cause) in [
        (VERSION_1, "version 1\n", "", 1, "expected `version N`"),
        (VERSION_1, "version 1", "version 3", 1, "unknown version \"3\""),
        (VERSION_1, VERSION_1, "version 1\n", 1, "without a query"),
        (VERSION_1, "\t3\n", "\n", 2, "expected the 9 fields"),
        (VERSION_1, "\t3\n", "\t3\t3\n", 2, "found 10"),
        (VERSION_1, "\t3\n", "\t2,41\n", 2, "not \"2,41\""),
        (VERSION_1, "\t3\n", "\tNaN\n", 2, "not \"NaN\""),
        (VERSION_1, "2\t1\t3", "3\t1\t3", 2, "the goal 3,1 is outside the 3x2 map"),
        (VERSION_1, "2\t0\t0", "2\t-1\t0", 2, "the start -1,0 is outside"),
        (VERSION_1, "3\t2", "30\t20", 2, "is for a map of size 30x20, but"),
        (VERSION_1, "3\t2", "3000000\t2000000", 2, "3000000"),
        (VERSION_1, "3\t2\t1", "4\t2\t1", 3, "not the one on line 2"),
        (VERSION_1, "a.map", "b.map", 2, "cannot read the map"),
        (VERSION_2, "height 2", "height 2000000000", 3, "2000000000"),
        (VERSION_2, "octile", "euclidean", 4, "expected `cost 1 octile`"),
        (VERSION_2, "a.patch", "b.patch", 5, "cannot read the patch file"),
        (VERSION_2, "P 0 7", "X 0 7", 8, "unknown command \"X\""),
        (VERSION_2, "P 0 7", "P 0 8", 8, "no patch 8"),
        (VERSION_2, "7 1 0", "7 1 1", 8, "the 1x2 patch 7 at 1,1 reaches outside"),
    ] {
        assert_refused(&scenario.replace(clean, broken), PATCH, ("a.scen", line), cause);
    }
}

#[test]
fn a_broken_patch_file_is_blamed_itself() {
    let two = PATCH.replace("patches 1", "patches 2");
    for (patch, line, cause) in [
        (PATCH.replace("@\n@", "@\n@@"), 8, "the row has 2 cells"),
        (PATCH.replace("patches 1", "patches 9000000000"), 8, "needs `patch ID`"),
        (PATCH.replace("patches 1", "patches 0"), 3, "goes on after"),
        (format!("{two}patch 7\n"), 9, "a second patch with the id 7"),
    ] {
        assert_refused(VERSION_2, &patch, ("a.patch", line), cause);
    }
}
