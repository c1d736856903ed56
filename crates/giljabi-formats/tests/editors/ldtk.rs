use giljabi_formats::Legend;

use crate::{assert_every_cut_refused, assert_refused, parse, rows};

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
    assert_refused(read(Legend::new().walls("Things")), "\"Things\" is a layer of tiles or entities");
    assert_every_cut_refused(&Legend::new(), "a.ldtk", text.as_bytes());
}

#[test]
fn several_layers_need_a_choice_and_one_cell_size() {
    let read =
        |legend: Legend, top| parse(&legend, &[("a.ldtk", &one_level(&[top, grid("Land", 16, "1,0,2")]))]);
    let (roads, fine) = (|| grid("Roads", 16, "0,1,1"), || grid("Fine", 12, "0,0,0,1"));
    assert_refused(read(Legend::new(), roads()), "layers: \"Land\", \"Roads\"");
    assert_eq!(rows(read(Legend::new().walls("tile:rock").cost("Roads", 2).cost("Land", 9), roads())), "#22");
    assert_eq!(rows(read(Legend::new().walls("Fine"), fine())), "...#");
    assert_eq!(rows(read(Legend::new().walls("tile:1@Land"), fine())), "#..");
    assert_refused(read(Legend::new().walls("Fine").walls("Land"), fine()), "differ in cell size");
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
