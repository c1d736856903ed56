//! Several maps or levels as one map.

use giljabi::{Cell, Place};
use giljabi_formats::Legend;

use crate::tmx::{map, map_with, objects, tiles};
use crate::{assert_noted, assert_refused, parse, rows};

fn world(maps: &[(&str, i64, i64)]) -> String {
    let entries: Vec<_> =
        maps.iter().map(|(name, x, y)| format!(r#"{{"fileName": "{name}", "x": {x}, "y": {y}}}"#)).collect();
    format!(r#"{{"type": "world", "maps": [{}]}}"#, entries.join(","))
}

#[test]
fn a_path_crosses_between_the_maps_of_a_tiled_world() {
    let (rock, other) = (r#"<tileset firstgid="1" source="../t.tsx"/>"#, r#"<tileset firstgid="1"/>"#);
    let exit = objects("Things", r#"<object name="Exit" x="56" y="40"><point/></object>"#);
    let west = map(&format!("{rock}{}", tiles("Top", "..1. .... ....")));
    let east = map(&format!("{other}{}{}{exit}", rock.replace('1', "5"), tiles("Top", "15.. .... ....")));
    let text = world(&[("m/west.tmx", -64, 0), ("m/east.tmx", 0, 32)]);
    let tileset = r#"<tileset name="t"><tile id="0" type="Rock"/></tileset>"#;
    let files = [("a.world", &*text), ("m/west.tmx", &west), ("m/east.tmx", &east), ("m/../t.tsx", tileset)];
    for selector in ["class:Rock", "tile:t/0"] {
        assert_eq!(
            rows(parse(&Legend::new().walls(selector), &files)),
            "..#.#### ....#### .....#.. ####.... ####...."
        );
    }
    let file = parse(&Legend::new().walls("class:Rock"), &files).unwrap();
    assert_eq!((file.origin(), file.linked_files().len()), (Cell::new(-4, 0), 3));
    assert_eq!(file.projection().unwrap().cell_at((-1.0, 40.0)).unwrap(), (-1, 2));
    let map = file.into_map().unwrap();
    assert_eq!(map.path((-4, 0), map.places("Exit")[0]).unwrap().end_place(), (3, 4).into());
}

#[test]
fn maps_of_diamonds_and_hexagons_lie_where_tiled_draws_them() {
    let open = |layout: &str, rows_of_second: &str, x, y| {
        let part = |ids: &str| {
            let height = ids.split(' ').count();
            map_with(
                &format!(
                    r#"orientation={layout} width="2" height="{height}" tilewidth="32" tileheight="16""#
                ),
                &tiles("Walls", ids),
            )
        };
        let text = world(&[("a", 0, 0), ("b", x, y)]);
        rows(parse(
            &Legend::new(),
            &[("w.world", &text), ("a", &part(".. ..")), ("b", &part(rows_of_second))],
        ))
    };
    // Tiled puts the left corner of an isometric map at its x, so the map's height counts.
    assert_eq!(open(r#""isometric""#, "1.", 48, 16), "..#. ..##");
    // The second map begins in a shifted row, so its own shifted row moves a whole cell.
    assert_eq!(open(r#""hexagonal" hexsidelength="8""#, ".1 1.", 80, 12), "..### ...## ####.");
}

#[test]
fn a_world_that_cannot_be_one_map_is_refused() {
    let (room, fine) =
        (map(&tiles("Walls", "1... .... ....")), map(&tiles("Walls", "1...")).replace("16", "8"));
    let open =
        |maps: &[_]| parse(&Legend::new(), &[("w.world", &world(maps)), ("a", &room), ("fine", &fine)]);
    assert_noted(&open(&[("a", 5, 5), ("a", 72, 5)]), r#"moved to the nearest: "a""#);
    assert_eq!(open(&[("a", 5, 5), ("a", 69, 5)]).unwrap().notes().len(), 1);
    assert_noted(&open(&[("gone", 0, 0), ("a", 64, 0)]), "cannot read the map");
    assert_refused(open(&[]), "the world has no map");
    assert_refused(open(&[("gone", 0, 0)]), "cannot read the map");
    assert_refused(open(&[("w.world", 0, 0)]), "not a Tiled map, but a world");
    assert_refused(open(&[("a", 0, 0), ("fine", 64, 0)]), "differs from the first");
    assert_refused(
        open(&[("a", 0, 0), ("a", 1 << 20, 1 << 20)]),
        "the world spans 65540x65539, past the limit",
    );
    assert_refused(open(&[("a", 1 << 35, 0)]), "do not fit in 32 bits");
}

#[test]
fn a_map_that_lacks_the_layer_for_walls_gets_a_note() {
    let [room, odd] = ["Walls", "Mauern"].map(|name| map(&tiles(name, "1... .... ....")));
    let text = world(&[("room", 0, 0), ("odd", 64, 0), ("room", 128, 0)]);
    let file = parse(&Legend::new(), &[("w.world", &text), ("room", &room), ("odd", &odd)]).unwrap();
    assert_eq!(file.notes().last().unwrap(), r#"these levels have none of the layers for walls: "odd""#);
}

#[test]
fn a_pattern_finds_maps_by_their_file_names() {
    let folder = tempfile::tempdir().unwrap();
    let text = r#"{"patterns": [{"regexp": "p0*(\\d+)-(\\d+)\\.tmx", "multiplierX": 64, "multiplierY": 48, "offsetX": -64}]}"#;
    let room = |ids| map(&tiles("Walls", ids));
    for (name, text) in
        [("w.world", text), ("p00-0.tmx", &room("1... .... ....")), ("p01-0.tmx", &room(".... .1.. ...."))]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let file = Legend::new().read(folder.path().join("w.world"));
    assert_eq!(file.as_ref().unwrap().origin(), (-4, 0));
    assert_eq!(rows(file), "#....... .....#.. ........");
    assert_refused(parse(&Legend::new(), &[("w.world", text)]), "needs a folder to search");
}

/// Two cells in a row, with stairs on the second that lead to the stairs of the level `up`.
fn level(name: &str, [x, y, depth]: [i32; 3], values: &str, up: &str) -> String {
    let grid = r#""__cWid": 2, "__cHei": 1, "__gridSize": 16"#;
    format!(
        r#"{{"identifier": "{name}", "worldX": {x}, "worldY": {y}, "worldDepth": {depth}, "layerInstances": [
        {{"__identifier": "Things", "__type": "Entities", {grid}, "entityInstances": [{{"__identifier": "Stairs", "iid": "{name}",
          "px": [16, 0], "fieldInstances": [{{"__identifier": "to", "__value": {{"entityIid": "{up}"}}}}]}}]}},
        {{"__identifier": "Land", "__type": "IntGrid", {grid}, "intGridCsv": [{values}]}}]}}"#
    )
}

fn project(layout: &str, levels: &[String]) -> String {
    format!(r#"{{"jsonVersion": "1.5.3", "worldLayout": "{layout}", "levels": [{}]}}"#, levels.join(","))
}

#[test]
fn the_depths_of_an_ldtk_world_are_floors_that_its_entities_can_link() {
    let levels = [
        level("Yard", [-32, 16, -1], "0,0", "Yard"),
        level("Hall", [0, 16, -1], "0,0", "Loft"),
        level("Loft", [0, 32, 3], "1,0", "Hall"),
    ];
    let text = project("Free", &levels);
    let read = |legend: Legend| parse(&legend, &[("a.ldtk", &text)]);
    assert_eq!(rows(read(Legend::new())), "..");
    assert_noted(&read(Legend::new().all_levels()), "are the depths -1, 3");
    assert_eq!(rows(read(Legend::new().all_levels())), ".... #### --- #### ###.");
    let map = read(Legend::new().all_levels().links("class:Stairs")).unwrap().into_map().unwrap();
    assert_eq!(map.path((-2, 1), Place::new((1, 2), 1)).unwrap().cost(), 4.into());
}

#[test]
fn the_levels_of_a_linear_world_follow_each_other() {
    let levels = [level("A", [-1, -1, 0], "1,0", ""), level("B", [-1, -1, 0], "0,1", "")];
    for (layout, expected) in [("LinearHorizontal", "#..#"), ("LinearVertical", "#. .#")] {
        assert_eq!(
            rows(parse(&Legend::new().all_levels(), &[("a.ldtk", &project(layout, &levels))])),
            expected
        );
    }
}

#[test]
fn one_of_several_worlds_is_chosen_by_its_name_or_by_a_level() {
    let world = |name: &str, values| {
        let levels = [0, 32].map(|x| level(&format!("{name}{x}"), [x, 0, 0], values, "")).join(",");
        format!(r#"{{"identifier": "{name}", "worldLayout": "GridVania", "levels": [{levels}]}}"#)
    };
    let text = format!(
        r#"{{"jsonVersion": "1.5.3", "worlds": [{}, {}]}}"#,
        world("Day", "1,0"),
        world("Night", "0,1")
    );
    let read = |legend: Legend| parse(&legend.all_levels(), &[("a.ldtk", &text)]);
    assert_noted(&read(Legend::new()), r#"the first of "Day", "Night""#);
    assert_eq!(
        ["Day", "Night", "Night32"].map(|name| rows(read(Legend::new().level(name)))),
        ["#.#.", ".#.#", ".#.#"]
    );
}
