use giljabi::Place;
use giljabi_formats::Legend;

use crate::{assert_every_cut_refused, assert_noted, assert_refused, parse, rows};

fn grid(name: &str, cell_size: u32, values: &str) -> String {
    let width = 48 / cell_size;
    format!(
        r#"{{"__identifier": "{name}", "__type": "IntGrid", "__cWid": {width}, "__cHei": 1,
            "__gridSize": {cell_size}, "intGridCsv": [{values}]}}"#
    )
}

fn level(name: &str, layers: &[String]) -> String {
    let entities = grid("Things", 16, "").replace("IntGrid", "Entities");
    format!(r#"{{"identifier": "{name}", "layerInstances": [{entities}, {}]}}"#, layers.join(","))
}

fn project(levels: &str) -> String {
    let values = r#"[{"value": 1, "identifier": "rock"}, {"value": 2, "identifier": "water"}]"#;
    format!(
        r#"{{"jsonVersion": "1.5.3", "defs": {{"layers": [{{"identifier": "Land", "intGridValues": {values}}}]}}, {levels}}}"#
    )
}

fn one_level(layers: &[String]) -> String {
    project(&format!(r#""levels": [{}]"#, level("Cove", layers)))
}

#[test]
fn one_int_grid_layer_is_walls_unless_the_legend_says_more() {
    let text = one_level(&[grid("Land", 16, "1,0,2")]);
    let read = |legend: Legend| parse(&legend, &[("a.ldtk", &text)]);
    assert_eq!(rows(read(Legend::new())), "#.#");
    assert!(read(Legend::new()).unwrap().notes()[0].contains("all are taken for walls"));
    assert_eq!(read(Legend::new()).unwrap().tile_size(), Some([16, 16]));
    assert_eq!(read(Legend::new()).unwrap().projection().unwrap().cell_at((33.0, 15.0)).unwrap(), (2, 0));
    assert_eq!(rows(read(Legend::new().cost("tile:water", 5))), "#.5");
    assert_eq!(rows(read(Legend::new().walls("tile:2"))), "..#");
    assert_eq!(rows(read(Legend::new().floor("tile:0,rock"))), "..#");
    assert_refused(read(Legend::new().walls("tile:lava")), "1 or \"rock\" (1)");
    assert_noted(&read(Legend::new().walls("Things")), "picks no cell");
    assert_every_cut_refused(&Legend::new(), "a.ldtk", text.as_bytes());
}

#[test]
fn several_layers_need_a_choice_and_the_walls_set_the_cell_size() {
    let read =
        |legend: Legend, top| parse(&legend, &[("a.ldtk", &one_level(&[top, grid("Land", 16, "1,0,2")]))]);
    let (roads, fine) = (|| grid("Roads", 16, "0,1,1"), || grid("Fine", 12, "0,0,0,1"));
    assert_refused(read(Legend::new(), roads()), "layers: \"Land\", \"Roads\"");
    assert_eq!(rows(read(Legend::new().walls("tile:rock").cost("Roads", 2).cost("Land", 9), roads())), "#22");
    assert_eq!(rows(read(Legend::new().walls("Fine"), fine())), "...#");
    assert_eq!(rows(read(Legend::new().walls("tile:1@Land"), fine())), "#..");
    assert_eq!(rows(read(Legend::new().walls("Fine").cost("Land", 2), fine())), "222#");
    assert_refused(read(Legend::new(), grid("Short", 16, "0")), "1 values in intGridCsv for 3x1");
}

#[test]
fn a_level_is_found_by_name_or_number_in_any_world_or_file() {
    let (cove, cave) =
        (level("Cove", &[grid("Land", 16, "1,0,0")]), level("Cave", &[grid("Land", 16, "0,0,1")]));
    let levels = format!(
        r#""levels": [{cove}, {{"identifier": "Cave", "layerInstances": null, "externalRelPath": "a/Cave.ldtkl"}}]"#
    );
    for text in [project(&levels), project(&format!(r#""worlds": [{{"identifier": "Isle", {levels}}}]"#))] {
        let read = |legend: Legend| parse(&legend, &[("a.ldtk", &text), ("a/Cave.ldtkl", &cave)]);
        assert_eq!(rows(read(Legend::new())), "#..");
        assert!(read(Legend::new()).unwrap().notes()[0].contains("Cave"));
        assert_eq!(rows(read(Legend::new().level("Cave"))), "..#");
        assert_eq!(rows(read(Legend::new().level("1"))), "..#");
        assert_refused(read(Legend::new().level("2")), "there is no level \"2\"");
        assert_refused(parse(&Legend::new().level("Cave"), &[("a.ldtk", &text)]), "cannot read the level");
    }
    assert_eq!(rows(parse(&Legend::new(), &[("Cave.ldtkl", &cave)])), "..#");
}

#[test]
fn a_layer_of_smaller_cells_is_not_dropped() {
    let text = one_level(&[grid("Land", 4, "0,0,0,0,0,0,0,1,0,0,0,0"), grid("Walls", 16, "0,0,1")]);
    for legend in
        [Legend::new().walls("Walls").walls("tile:rock"), Legend::new().walls("Land").walls("Walls")]
    {
        let file = parse(&legend, &[("a.ldtk", &text)]);
        assert_noted(&file, "cells of another size");
        assert_eq!(rows(file), ".##");
    }
}

#[test]
fn a_layers_offset_moves_its_values() {
    for (offset, expected) in [(16, ".#."), (32, "..#"), (7, "#.."), (8, ".#."), (-16, "...")] {
        let moved =
            grid("Land", 16, "1,0,0").replacen('{', &format!(r#"{{"__pxTotalOffsetX": {offset},"#), 1);
        assert_eq!(rows(parse(&Legend::new(), &[("a.ldtk", &one_level(&[moved]))])), expected, "{offset}");
    }
}

const CASTLE: &str = r#"{"jsonVersion": "1.5.3",
  "defs": {
    "layers": [{"identifier": "Land", "intGridValuesGroups": [{"uid": 4, "identifier": "Hard"}],
      "intGridValues": [{"value": 2, "groupUid": 4}, {"value": 1, "groupUid": 0}]}],
    "tilesets": [{"uid": 9, "identifier": "Art", "enumTags": [{"enumValueId": "Solid", "tileIds": [1, 7]}]}]},
  "levels": [{"identifier": "Hall", "layerInstances": [
    {"__identifier": "Things", "__type": "Entities", "__cWid": 8, "__cHei": 4, "__gridSize": 8, "entityInstances": [
      {"__identifier": "Hero", "px": [24, 32], "__pivot": [0.5, 1], "width": 8, "height": 24},
      {"__identifier": "Door", "px": [48, 0], "__pivot": [0, 0], "width": 16, "height": 32, "__tags": ["wood"],
       "fieldInstances": [{"__identifier": "locked", "__value": true}, {"__identifier": "Name", "__value": "Gate"},
         {"__identifier": "keys", "__value": ["red", "blue"]}, {"__identifier": "next", "__value": null}]}]},
    {"__identifier": "Props", "__type": "Tiles", "__cWid": 4, "__cHei": 2, "__gridSize": 16, "__tilesetDefUid": 9,
     "gridTiles": [{"px": [32, 0], "t": 7}, {"px": [32, 16], "t": 8}]},
    {"__identifier": "Land", "__type": "IntGrid", "__cWid": 4, "__cHei": 2, "__gridSize": 16, "__tilesetDefUid": 9,
     "intGridCsv": [1,2,0,0, 0,0,0,0], "autoLayerTiles": [{"px": [0, 16], "t": 1}]}]}]}"#;

#[test]
fn tags_groups_tiles_and_entities_are_selectors() {
    for (selector, expected) in [
        ("Land", "##.. ...."),
        ("tile:1", "#... ...."),
        ("group:Hard", ".#.. ...."),
        ("tag:Solid", "..#. #..."),
        ("tag:Solid@Props", "..#. ...."),
        ("tile:Art/8", ".... ..#."),
        ("Props", "..#. ..#."),
        ("class:Door", "...# ...#"),
        ("object:Gate", "...# ...#"),
        ("tag:wood", "...# ...#"),
        ("property:locked", "...# ...#"),
        ("property:keys=blue", "...# ...#"),
    ] {
        assert_eq!(
            rows(parse(&Legend::new().walls(selector), &[("a.ldtk", CASTLE)])),
            expected,
            "{selector}"
        );
    }
    assert_noted(&parse(&Legend::new(), &[("a.ldtk", CASTLE)]), r#"not used as walls: "tag:Solid""#);
}

#[test]
fn an_entity_is_a_place_at_its_pivot() {
    let file = parse(&Legend::new(), &[("a.ldtk", CASTLE)]).unwrap();
    assert!(file.place_names().eq(["Door", "Gate", "Hero"]));
    assert_eq!(["Gate", "Hero"].map(|name| file.place(name).unwrap()), [(3, 0), (1, 1)].map(Place::from));
}
