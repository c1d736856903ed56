//! The published lengths of the Moving AI and GPPC benchmarks. `GILJABI_DATA` names a folder that holds
//! `movingai/` and `dynamic/`.

mod data;

use std::path::{Path, PathBuf};

use data::{data, files};
use giljabi::{Algorithm, ClassId, Finder, Map, Query};
use giljabi_formats::{Command, Scenario, read_map};
use rayon::prelude::*;

/// 70 of its lengths follow some other rule.
const PARSING_ONLY: &str = "battleground.map.v1.0.scen";

#[derive(Clone, Copy, PartialEq)]
enum Index {
    Live,
    /// Baked at the first query, and passed through the file format.
    Baked,
}

/// Replays a scenario, asking at most `most` evenly spread queries, and returns the lines that are wrong.
fn wrong_lines(path: &Path, algorithm: Algorithm, index: Index, most: usize) -> Vec<usize> {
    let scenario = Scenario::read(path).unwrap();
    let mut map = Map::from(scenario.read_map().unwrap().into_tiles());
    let mut finder = Finder::new();
    let mut chosen = (0..scenario.problems().count().div_ceil(most)).cycle().map(|turn| turn == 0);
    let mut wrong = Vec::new();
    for command in scenario.commands() {
        match command {
            Command::Stamp(stamp) => map.stamp(stamp.at(), stamp.tiles()).unwrap(),
            Command::Query(problem) if chosen.next().unwrap() => {
                if index == Index::Baked && map.freshness(ClassId::DEFAULT).is_none() {
                    map.bake(ClassId::DEFAULT).unwrap();
                    map = Map::from_bytes(&map.to_bytes()).unwrap();
                    assert!(map.attached(ClassId::DEFAULT).is_some());
                }
                let query = Query::new(problem.from(), problem.to()).algorithm(algorithm);
                let path = finder.find(&map, &query).unwrap().into_path();
                let ends = (problem.from(), problem.to());
                let legal = path.iter().all(|path| path.is_valid(&map) && (path.start(), path.end()) == ends);
                if !legal || !problem.accepts(path.map(|path| path.cost().to_f64())) {
                    wrong.push(problem.line());
                }
            }
            Command::Query(_) => {}
        }
    }
    wrong
}

fn assert_published_lengths(algorithm: Algorithm, index: Index, most: usize) {
    let scenarios = [files("movingai", "scen"), files("dynamic", "scen")].concat();
    scenarios.par_iter().filter(|path| !path.ends_with(PARSING_ONLY)).for_each(|path| {
        assert_eq!(wrong_lines(path, algorithm, index, most), [0; 0], "wrong lines in {}", path.display());
    });
}

#[test]
#[ignore = "needs GILJABI_DATA"]
fn auto_gives_every_published_length() {
    assert_published_lengths(Algorithm::Auto, Index::Live, usize::MAX);
}

#[test]
#[ignore = "needs GILJABI_DATA"]
fn a_bake_gives_every_published_length() {
    assert_published_lengths(Algorithm::Auto, Index::Baked, usize::MAX);
}

#[test]
#[ignore = "needs GILJABI_DATA"]
fn a_star_gives_a_spread_of_published_lengths() {
    assert_published_lengths(Algorithm::AStar, Index::Live, 100);
}

#[test]
#[ignore = "needs GILJABI_DATA"]
fn the_scenario_with_faulty_lengths_parses_and_is_caught() {
    let path = data().join("movingai/wc3maps512").join(PARSING_ONLY);
    assert_eq!(Scenario::read(&path).unwrap().problems().count(), 1237);
    assert_eq!(wrong_lines(&path, Algorithm::Auto, Index::Live, usize::MAX).len(), 70);
}

#[test]
#[ignore = "needs GILJABI_DATA"]
fn the_dynamic_scenario_is_read_whole() {
    let scenario = Scenario::read(data().join("dynamic/dao_arena2.scen")).unwrap();
    assert_eq!((scenario.problems().count(), scenario.commands().len()), (2000, 2000 + 439));
}

#[test]
#[ignore = "needs GILJABI_DATA"]
fn every_map_parses_and_line_ends_make_no_difference() {
    let tiles = |path: PathBuf| read_map(path).unwrap().into_tiles();
    let maps: Vec<_> = files("movingai", "map").into_iter().map(tiles).collect();
    let berlin = tiles(data().join("movingai/cities/Berlin_0_256.crlf.map"));
    assert_eq!(maps.iter().filter(|&map| *map == berlin).count(), 2);
}
