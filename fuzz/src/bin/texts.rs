//! Roads, scenarios, rules, Sudokus, mazes and batch lines. Each parser gets every input, and the others' seeds
//! are refused at once.
#![cfg_attr(fuzzing, no_main)]

#[path = "../../../crates/giljabi-cli/src/coordinates.rs"]
#[allow(dead_code, reason = "a request is only parsed here")]
mod coordinates;

#[path = "../../../crates/giljabi-cli/src/commands/batch"]
#[allow(dead_code, reason = "a request is only parsed here")]
mod batch {
    pub(crate) mod input;
    pub(crate) mod request;
    mod values;

    pub(crate) fn parse(bytes: &[u8]) {
        let mut input = input::Input::new(bytes);
        while let Ok(Some(line)) = input.next() {
            drop(request::Request::parse(line));
        }
    }
}

use giljabi::mouse::{Mouse, Simulator, Strategy};
use giljabi::{Algorithm, GraphFinder};
use giljabi_formats::{RulesFile, Scenario, parse_maze, parse_positions, parse_roads, parse_sudokus};
use giljabi_fuzz::two_files;

giljabi_fuzz::target!(run);

fn run(bytes: &[u8]) {
    roads(bytes);
    scenario(bytes);
    maze(bytes);
    batch::parse(bytes);
    drop(parse_sudokus("puzzles", bytes));
    drop(RulesFile::<String, String, String>::parse("rules", bytes).map(|rules| rules.check()));
}

fn roads(bytes: &[u8]) {
    let (arcs, positions) = two_files(bytes);
    let Ok(roads) = parse_roads("roads", arcs) else { return };
    let roads = parse_positions("positions", positions, roads.clone()).unwrap_or(roads);
    drop(GraphFinder::new().find(&roads, 0, roads.junction_count().saturating_sub(1), Algorithm::Auto));
}

/// Scenarios are read only from disk, which is slow, so other inputs are passed over.
fn scenario(bytes: &[u8]) {
    if bytes.starts_with(b"version") {
        let (folder, (commands, patches)) = (tempfile::tempdir().unwrap(), two_files(bytes));
        let path = folder.path().join("scenario");
        std::fs::write(&path, commands).unwrap();
        std::fs::write(folder.path().join("patches"), patches).unwrap();
        drop(Scenario::read(path));
    }
}

fn maze(bytes: &[u8]) {
    let Ok(maze) = parse_maze("maze", bytes) else { return };
    assert_eq!(parse_maze("printed", maze.to_string().as_bytes()).as_ref(), Ok(&maze));
    let strategy = Strategy::ALL[bytes.len() % Strategy::ALL.len()];
    let Ok(_) = Mouse::new(&maze, strategy).finish(&mut Simulator::new(&maze));
}
