//! Every reader, on files as people save and name them.

use std::fs;

use serde_json::Value;

use crate::{Folder, Run, on_map};

const GRID: &str = "type octile\nheight 2\nwidth 3\nmap\n...\n.@.\n";
const TMX: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="돌 담.TSX"/>
<layer name="Ground" width="3" height="2"><data encoding="csv">
1,1,1,
1,2,1
</data></layer></map>
"#;
const TSX: &str = "<tileset name=\"stones\">\n<tile id=\"1\" type=\"Rock\"/>\n</tileset>\n";
const TMJ: &str = r#"{"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8,
"layers": [{"type": "tilelayer", "name": "Walls", "width": 3, "height": 2, "data": [0, 0, 0, 0, 1, 0]}]}
"#;
const LDTK: &str = r#"{"jsonVersion": "1.5.3",
"levels": [{"identifier": "Yard", "externalRelPath": "첫 판.LDTKL"}]}
"#;
const LEVEL: &str = r#"{"layerInstances": [{"__identifier": "Walls", "__type": "IntGrid",
"__cWid": 3, "__cHei": 2, "__gridSize": 8, "intGridCsv": [0, 0, 0, 0, 1, 0]}]}
"#;
const ROADS: &str = "c a town\np sp 3 2\na 1 2 3\na 2 3 1\n";
const SCENARIO: &str = "version 1\n0\t우리 마을.MAP\t3\t2\t0\t1\t2\t1\t4\n";
const SUDOKU: &str = include_str!("../../../../maps/sudoku.txt");

fn untidy(text: &str) -> String {
    format!("\u{feff}{}\r\n", text.replace('\n', " \t\r\n\r\n"))
}

/// Runs a command whose last argument is a path, which may have spaces.
fn run_on(folder: &Folder, arguments: &str, name: &str) -> Run {
    Run::of(folder.command(arguments).arg(name).output().unwrap())
}

fn answer(folder: &Folder, arguments: &str, name: &str) -> Value {
    run_on(folder, &format!("--json {arguments}"), name).exits(0).json()
}

fn untidy_folder(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[]);
    files.iter().for_each(|(name, text)| fs::write(folder.0.path().join(name), untidy(text)).unwrap());
    folder
}

#[test]
fn each_kind_of_map_gives_the_right_cost() {
    let maps = [
        ("우리 마을.TXT", "...\n.#.\n", ""),
        ("우리 마을.MAP", GRID, ""),
        ("우리 마을.TMX", TMX, "--walls class:Rock"),
        ("우리 마을.TMJ", TMJ, ""),
        ("우리 마을.LDTK", LDTK, ""),
        ("우리 마을.CSV", "0,0,0\n0,1,0\n", "--walls 1"),
        ("우리 마을.TSV", "0\t0\t0\n0\t1\t0\n", "--walls 1"),
    ];
    for (name, text, flags) in maps {
        let folder = untidy_folder(&[(name, text), ("돌 담.TSX", TSX), ("첫 판.LDTKL", LEVEL)]);
        assert_eq!(
            answer(&folder, &format!("path --from 0,1 --to 2,1 {flags}"), name)["cost"],
            4.0,
            "{name}"
        );
    }
}

#[test]
fn the_other_texts_give_the_right_answers() {
    let rules = Folder::with(&[]).run("skirmish --print-rules").out;
    let folder = untidy_folder(&[
        ("우리 마을.MAP", GRID),
        ("우리 마을.SCEN", SCENARIO),
        ("큰 길.GR", ROADS),
        ("쥐 미로.NUM", "0 0 1 0 1 1\n1 0 1 0 1 0\n2 0 1 1 1 0\n"),
        ("쥐 미로.TXT", "o---o---o---o\n| S       G |\no---o---o---o\n"),
        ("수 놀이.TXT", SUDOKU),
        ("싸움 규칙.TOML", &rules),
    ]);
    assert_eq!(answer(&folder, "bench", "우리 마을.SCEN")["wrong"], 0);
    assert_eq!(answer(&folder, "path --from 1 --to 3", "큰 길.GR")["cost"], 4.0);
    assert_eq!(answer(&folder, "mouse", "쥐 미로.NUM")["run_moves"], 1);
    assert_eq!(answer(&folder, "mouse", "쥐 미로.TXT")["run_moves"], 2);
    assert_eq!(
        run_on(&folder, "sudoku", "수 놀이.TXT").exits(0).out,
        folder.run("sudoku maps/sudoku.txt").out
    );
    let fight = "skirmish --units 8 --ticks 60";
    let built_in = folder.run(&format!("{fight} --json")).json();
    assert_eq!(
        answer(&folder, &format!("{fight} --rules"), "싸움 규칙.TOML")["checksum"],
        built_in["checksum"]
    );
}

#[test]
fn the_positions_beside_roads_are_found_in_upper_case() {
    let folder = untidy_folder(&[("TOWN.GR", ROADS), ("TOWN.CO", "p aux sp co 7\n")]);
    assert!(folder.run("path TOWN.GR --from 1 --to 3").exits(2).err.contains("is for 7 junctions"));
}

#[test]
fn saved_files_take_any_name() {
    let folder = Folder::with(&[("a.map", GRID)]);
    answer(&folder, "bake a.map -o", "구운 지도.GILJABI");
    assert_eq!(answer(&folder, "path --from 0,1 --to 2,1", "구운 지도.GILJABI")["cost"], 4.0);
    let saved = answer(&folder, "skirmish --units 8 --ticks 9 --save", "내 판.WORLD");
    assert_eq!(answer(&folder, "skirmish --ticks 0 --load", "내 판.WORLD")["checksum"], saved["checksum"]);
}

#[test]
fn lines_may_end_in_cr_alone() {
    let on_grid = "path - --from 0,1 --to 2,1 --json";
    for (command, text) in
        [(on_grid, "...\n.#.\n"), (on_grid, GRID), ("path - --from 1 --to 3 --json", ROADS)]
    {
        let run = on_map(&text.replace('\n', "\r"), command);
        assert_eq!(run.exits(0).json()["cost"], 4.0, "{text}");
    }
    assert_eq!(on_map("o---o---o\r| S   G |\ro---o---o\r", "mouse - --json").json()["run_moves"], 1);
}
