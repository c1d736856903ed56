//! Maps with floors, in every command.

use giljabi::{Class, Edge, MapBuilder, Place};
use serde_json::{Value, json};

use crate::Folder;

/// On both maps, the way from one end of floor 1 to the other leads over floor 0.
const BRIDGE: &str = ">.>\n---\n<#<\n";
const HOUSE: &str = ".>.>.\n---\nS<#<G\n";

fn house() -> Folder {
    let scenario = "version 1\n1 a.txt 5 1 0 0 1 0 1\n";
    Folder::with(&[("a.txt", HOUSE), ("flat.txt", "S.G\n"), ("a.scen", scenario)])
}

fn route() -> Value {
    json!([[0, 0, 1], [1, 0, 1], [1, 0, 0], [2, 0, 0], [3, 0, 0], [3, 0, 1], [4, 0, 1]])
}

#[test]
fn every_cell_has_three_numbers_also_on_floor_0() {
    let folder = house();
    let json = |arguments: &str| folder.run(&format!("{arguments} --json")).exits(0).json();
    let path = json("path a.txt --per-turn 4");
    assert_eq!((&path["cells"], &path["cost"]), (&route(), &json!(6.0)));
    assert_eq!(path["waypoints"][2], json!([1, 0, 0]));
    assert_eq!(path["turn_ends"], json!([[3, 0, 0], [4, 0, 1]]));
    assert_eq!(json("path a.txt --from 0,0,0 --to [2,0,0] --via 4,0,0 --avoid 3,0,1")["cost"], 6.0);
    assert_eq!(
        json("range a.txt --within 2")["cells"],
        json!([[1, 0, 0, 2.0], [0, 0, 1, 0.0], [1, 0, 1, 1.0]])
    );
    let costs = json!([[[5.0, 4.0, 3.0, 2.0, 3.0]], [[6.0, 5.0, null, 1.0, 0.0]]]);
    assert_eq!(json("field a.txt"), json!({"origin": [0, 0, 0], "costs": costs}));
    assert_eq!(json("sight a.txt")["cells"], json!([[0, 0, 1], [1, 0, 1], [2, 0, 1]]));
    assert_eq!(json("explore a.txt")["cells"], route());
    assert_eq!(json("compare a.txt --algo astar")["results"][0]["cost"], 6.0);
    let info = json("info a.txt");
    assert_eq!([&info["floors"], &info["links"], &info["open"]], [2, 4, 9]);
    assert_eq!(
        [&info["region_list"][0]["first"], &info["obstacles"][0]["first"]],
        [&json!([0, 0, 0]), &json!([2, 0, 1])]
    );
}

#[test]
fn a_person_sees_the_floors_side_by_side() {
    let out = house().run("path a.txt --to 3,0,0").exits(0).out;
    assert!(
        out.starts_with("floor 0   floor 1\n.>*G.     S<#<.\n\nFound a path from 0,0,1 to 3,0,0"),
        "{out}"
    );
}

#[test]
fn a_missing_or_surplus_floor_is_refused() {
    let folder = house();
    let flags = [
        "path --from CELL",
        "path --to CELL",
        "path --via CELL",
        "path --avoid CELL",
        "path --extra CELL:1",
        "range --within 1 --avoid CELL",
        "range --within 1 --stop-at CELL",
        "field --to CELL:2",
        "compare --to CELL",
        "sight --from CELL",
        "explore --to CELL",
    ];
    let cases = [
        ("a.txt", "1,0", "needs a floor"),
        ("flat.txt", "1,0,0", "has only one"),
        ("a.txt", "1,0,2", "no floor 2"),
    ];
    for (flag, (map, cell, message)) in flags.into_iter().flat_map(|flag| cases.map(|case| (flag, case))) {
        let run = folder.run(&format!("{} {map} --json", flag.replace("CELL", cell))).exits(2);
        assert!(run.out.is_empty() && run.err.contains(message), "{flag} {cell}: {run:?}");
    }
}

#[test]
fn what_works_on_one_floor_only_says_so() {
    let folder = house();
    for arguments in [
        "maze a.txt",
        "march a.txt",
        "skirmish a.txt --units 2",
        "bench a.scen",
        "traffic a.scen",
        "traffic a.scen --map a.txt",
        "path a.txt --algo any-angle",
    ] {
        assert!(folder.run(arguments).exits(2).err.contains("floors"), "{arguments}");
    }
}

#[test]
fn batch_edits_and_answers_on_any_floor() {
    let query = json!({"from": [0, 0, 1], "to": [2, 0, 1]});
    let lines = [
        (query.clone(), json!(4.0)),
        (json!({"from": [0, 0, 1], "to": [[9, 9, 9], [2, 0, 1]], "extra": [[1, 0, 0, 2.5]]}), json!(6.5)),
        (json!({"edge": [[1, 0, 0], [2, 0, 0]], "cost": 3}), json!("edited")),
        (json!({"edge": [[0, 0, 0], [0, 0, 1]], "cost": null}), json!("error")),
        (json!({"edge": [[1, 0], [2, 0]], "cost": null}), json!("error")),
        (json!({"link": [[0, 0], [2, 0, 1]], "cost": 1}), json!("error")),
        (json!({"at": [1, 0], "rows": ["#"]}), json!("error")),
        (json!({"at": [1, 0, 1], "rows": ["<"]}), json!("error")),
        (json!({"from": [0, 0, 1], "to": [[2, 0]]}), json!("error")),
        (json!({"from": [0, 0, -1], "to": [2, 0, 1]}), json!("error")),
        (json!({"from": [0, 0, 1], "to": [2, 0, 1], "extra": [[1, 0, 2]]}), json!("error")),
        (query.clone(), json!(7.0)),
        (json!({"link": [[1, 0, 0], [2, 0, 1]], "cost": 3}), json!("edited")),
        (query.clone(), json!(5.0)),
        (json!({"at": [1, 0, 1], "rows": ["2"]}), json!("edited")),
        (query, json!(3.0)),
    ];
    let input: String = lines.iter().map(|(line, _)| format!("{line}\n")).collect();
    let answers = Folder::with(&[("a.txt", BRIDGE)]).feed("batch a.txt", input).exits(2).json_lines();
    assert_eq!(answers.len(), lines.len());
    for ((line, expected), answer) in lines.iter().zip(answers) {
        assert_eq!(answer.get("cost").unwrap_or(&answer["status"]), expected, "{line}: {answer}");
    }
}

#[test]
fn a_baked_file_keeps_floors_edges_and_the_diagonal_rule_under_other_flags() {
    let folder = Folder::with(&[]);
    let builder: MapBuilder = ">..\n...\n---\n<..\n.2.".parse().unwrap();
    let mut map = builder.class(Class::new().diagonals_cost_one()).build().unwrap();
    map.add_edges([
        Edge::new((0, 0), (1, 0)).closed(),
        Edge::new(Place::new((2, 0), 1), Place::new((2, 1), 1)).extra_cost(1),
    ])
    .unwrap();
    std::fs::write(folder.0.path().join("saved"), map.to_bytes()).unwrap();
    folder.run("bake saved -o baked --moves 8-cut").exits(0);
    let cost = |flags| {
        folder.run(&format!("path baked --from 0,0,0 --to 1,1,1 --json {flags}")).exits(0).json()["cost"]
            .clone()
    };
    assert_eq!([cost(""), cost("--moves 8"), cost("--moves 4")], [3.0, 3.0, 4.0]);
    assert!((cost("--diagonal sqrt2").as_f64().unwrap() - (1.0 + 8_f64.sqrt())).abs() < 1e-6);
    let info = folder.run("info baked --wrap x --json").exits(0).json();
    assert_eq!([&info["floors"], &info["links"], &info["edges"]], [2, 2, 2]);
    assert_eq!([&info["diagonal"], &info["moves"]], ["1", "8-cut"]);
}

#[test]
fn a_generated_colony_pipes_into_path() {
    let folder = Folder::with(&[]);
    let colony = folder.run("generate colony --floors 5 --size 30x12 --seed 2").exits(0).out;
    assert_eq!(colony.lines().filter(|&line| line == "---").count(), 4);
    let path = folder.feed("path - --moves 4 --json", colony).exits(0).json();
    assert_eq!(path["cells"].as_array().unwrap().last(), Some(&json!([27, 9, 4])));
    for flags in ["colony --floors 0", "colony --floors 257", "colony --size 4x4", "maze --floors 2"] {
        assert_eq!(folder.run(&format!("generate {flags}")).exits(2).out, "");
    }
}

#[test]
fn every_picture_has_both_floors() {
    let folder = house();
    for command in
        ["path", "path --avoid 2,0,0", "range --within 3", "field", "compare", "sight", "explore", "info"]
    {
        assert!(folder.run(&format!("{command} a.txt --draw a.svg")).code < 2, "{command}");
        let svg = std::fs::read_to_string(folder.0.path().join("a.svg")).unwrap();
        assert!(
            svg.contains("floor 0<") && svg.contains("floor 1<") && svg.contains("stairs to"),
            "{command}"
        );
    }
    folder.run("path a.txt --algo astar --per-turn 2 --draw a.gif --draw-width 320").exits(0);
}
