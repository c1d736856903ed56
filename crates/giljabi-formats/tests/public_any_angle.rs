//! The published any-angle lengths. `GILJABI_DATA` names a folder that holds `anyangle/`.

use std::path::PathBuf;

use giljabi::{AngleFinder, AngleQuery, BakeOptions, Class, ClassId, Map, Moves, Spot};
use giljabi_formats::Scenario;

/// The lines of a scenario whose lengths are not met to within `tolerance`, which a bake must not change.
fn wrong_lines(name: &str, moves: Moves, tolerance: f64) -> Vec<usize> {
    let data = std::env::var_os("GILJABI_DATA").expect("GILJABI_DATA must name the folder of benchmark data");
    let scenario =
        Scenario::read_at_corners(PathBuf::from(data).join(format!("anyangle/{name}.map.scen"))).unwrap();
    let mut map = Map::builder(scenario.read_map().unwrap().into_tiles())
        .class(Class::new().moves(moves))
        .build()
        .unwrap();
    let live = wrong_on(&map, &scenario, tolerance);
    map.bake(BakeOptions::default().any_angle()).unwrap();
    assert!(map.attached(ClassId::DEFAULT).unwrap().has_any_angle());
    assert_eq!(wrong_on(&map, &scenario, tolerance), live, "{name} with a bake");
    live
}

fn wrong_on(map: &Map, scenario: &Scenario, tolerance: f64) -> Vec<usize> {
    let mut finder = AngleFinder::new();
    let wrong = scenario.problems().filter(|problem| {
        let query = AngleQuery::new(Spot::corner(problem.from()), Spot::corner(problem.to()));
        let route = finder.find(map, &query).unwrap().into_path().filter(|route| route.is_valid(map));
        route.is_none_or(|route| (route.cost().to_f64() - problem.expected().unwrap()).abs() > tolerance)
    });
    wrong.map(|problem| problem.line()).collect()
}

#[test]
#[ignore = "needs GILJABI_DATA"]
fn the_competition_lengths_are_met_with_and_without_squeezing() {
    for moves in [Moves::Eight, Moves::EightSqueeze] {
        assert_eq!(wrong_lines("gppc/AcrosstheCape", moves, 1e-7), [0; 0], "{moves}");
    }
}

#[test]
#[ignore = "needs GILJABI_DATA"]
fn ohs_lengths_are_met_and_only_those_that_squeeze_need_to() {
    let sets: [(&str, &[usize]); 4] = [
        ("oh/def_i10VA3PD_iSB_iSB_iP", &[]),
        ("oh/def_iHHLNUOB_iMJ_iMJ_iSB", &[]),
        ("oh/sc2_metalopolis", &[6, 35, 37, 40]),
        ("oh/sc2_steppesofwar", &[23, 29]),
    ];
    for (name, squeezing) in sets {
        assert_eq!(wrong_lines(name, Moves::EightSqueeze, 1e-4), [0; 0], "{name}");
        assert_eq!(wrong_lines(name, Moves::Eight, 1e-4), squeezing, "{name}");
    }
}
