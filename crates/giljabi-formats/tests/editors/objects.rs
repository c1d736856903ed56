//! Tiled's objects, large tiles and offsets.

use giljabi::{Cell, Map, Place, Terrain};
use giljabi_formats::{Legend, MapFile, Result};

use crate::tmx::{map, map_with, objects, read, tiles, tileset, walls, with};
use crate::{assert_noted, assert_refused, parse, rows};

fn collision(body: &str) -> Result<MapFile> {
    walls("Collision", &map(&objects("Collision", body)))
}

fn wall_cells(file: Result<MapFile>) -> Vec<(i32, i32)> {
    let map = file.unwrap().into_map().unwrap();
    map.bounds()
        .cells()
        .filter(|&cell| map.terrain(cell) == Some(Terrain::WALL))
        .map(|Cell { x, y }| (x, y))
        .collect()
}

#[test]
fn each_form_covers_the_cells_that_it_reaches_into() {
    for (object, expected) in [
        (r#"x="14" y="14" width="20" height="20"/"#, ".... .#.. ...."),
        (r#"x="13.9" y="16" width="20.2" height="16"/"#, ".... ###. ...."),
        (r#"x="32" y="0" width="48" height="16" rotation="90"/"#, ".#.. .#.. .#.."),
        (r#"x="-99999" y="32" width="1e9" height="1e9"/"#, ".... .... ####"),
        (r#"x="16.5" y="16.5" width="1" height="1"/"#, ".... .#.. ...."),
        (r#"x="9" y="1" width="30" height="30"><ellipse/></object"#, "###. ###. ...."),
        (r#"x="12" y="12" width="24" height="24"><ellipse/></object"#, ".#.. ###. .#.."),
        (r#"x="12" y="12" width="40" height="24"><capsule/></object"#, ".##. #### .##."),
        (r#"x="0" y="0"><polygon points="0,0 48,48 0,48"/></object"#, "#... ##.. ###."),
        (r#"x="0" y="0"><polyline points="8,8 56,8 56,40"/></object"#, "#### ...# ...#"),
        (r#"x="8" y="8"><point/></object"#, ".... .... ...."),
        (r#"x="8" y="8" width="30" height="30"><text>Keep out</text></object"#, ".... .... ...."),
    ] {
        let file = collision(&format!("<object {object}>")).unwrap();
        assert_eq!(rows(Ok(file.clone())), expected, "{object}");
        assert_eq!(file.into_map().unwrap().edges().count(), 0, "{object}");
    }
}

#[test]
fn a_line_or_a_thin_shape_along_borders_closes_the_edges() {
    for object in [
        r#"x="16" y="0"><polyline points="0,0 0,32"/></object"#,
        r#"x="17" y="-1"><polyline points="0,0 -2,15 0,34"/></object"#,
        r#"x="15" y="0" width="2" height="32"/"#,
        r#"x="16" y="0" width="0" height="32"/"#,
    ] {
        let file = collision(&format!("<object {object}>")).unwrap();
        assert_eq!(rows(Ok(file.clone())), ".... .... ....");
        let moved = file.clone().into_builder().origin((5, 5)).build().unwrap();
        assert_eq!(moved.path((5, 5), (6, 5)).unwrap().cost(), 5.into(), "{object}");
        let map = Map::from_bytes(&file.into_map().unwrap().to_bytes()).unwrap();
        assert_eq!(
            (map.edges().count(), map.path((1, 0), (0, 0)).unwrap().cost()),
            (4, 5.into()),
            "{object}"
        );
    }
}

#[test]
fn objects_are_floors_and_costs_too_and_the_topmost_cost_wins() {
    let cost = |cost| format!(r#"<properties><property name="cost" value="{cost}"/></properties>"#);
    let (mud, road) = (cost(5), cost(2));
    let areas = format!(
        r#"<object type="Mud" x="0" y="0" width="48" height="32">{mud}</object>
        <object name="road" x="16" y="0" width="16" height="48">{road}</object>"#
    );
    let text = map(&objects("Areas", &areas));
    assert_eq!(rows(read(Legend::new().floor("Areas").cost_property("cost"), &text)), "525# 525# #2##");
    assert_eq!(rows(read(Legend::new().walls("object:road").cost("class:Mud", 3), &text)), "3#3. 3#3. .#..");
}

/// A tile of three by two cells, whose shape is its bottom left cell.
fn house(attributes: &str) -> String {
    let shape = objects("", r#"<object name="door" x="0" y="16" width="16" height="16"/>"#);
    tileset(
        attributes,
        &format!(r#"<tile id="0" type="House"><image width="48" height="32"/>{shape}</tile>"#),
    )
}

#[test]
fn a_large_tile_reaches_up_and_right_and_flips_with_its_shapes() {
    for (id, whole, door) in [
        (1_u32, ".... .### .###", ".... .... .#.."),
        (0x8000_0001, ".... .### .###", ".... .... ...#"),
        (0x4000_0001, ".... .### .###", ".... .#.. ...."),
        (0x2000_0001, ".##. .##. .##.", "..#. .... ...."),
        (0xa000_0001, ".##. .##. .##.", ".#.. .... ...."),
    ] {
        let text = map(&(house("") + &tiles("Top", ".... .... .1..").replace(",1,", &format!(",{id},"))));
        assert_eq!(
            ["Top", "class:House", "shape:door"].map(|own| rows(walls(own, &text))),
            [whole, whole, door]
        );
    }
    let top = tiles("Top", ".... .... .1..");
    let shifted = house("").replace("<tile ", r#"<tileoffset x="-16" y="-16"/><tile "#);
    assert_eq!(rows(walls("shape:any", &map(&(shifted + &top)))), ".... #... ....");
    assert_eq!(rows(walls("Top", &map(&(house(r#"tilerendersize="grid""#) + &top)))), ".... .... .#..");
    let overhanging = walls("Top", &map(&(house("").replace("48", "40") + &top)));
    assert_noted(&overhanging, "large tiles that count for one cell");
    assert_eq!(rows(overhanging), ".... .... .#..");
}

#[test]
fn a_tile_object_is_aligned_scaled_flipped_and_turned() {
    for (alignment, object, whole, door) in [
        ("", r#"gid="1" x="16" y="48""#, ".... .### .###", ".... .... .#.."),
        ("topleft", r#"gid="1" x="0" y="0""#, "###. ###. ....", ".... #... ...."),
        ("", r#"gid="2147483649" x="0" y="32""#, "###. ###. ....", ".... ..#. ...."),
        ("", r#"gid="1" x="0" y="0" rotation="90""#, "##.. ##.. ##..", "#... .... ...."),
        ("", r#"gid="1" x="0" y="48" width="96" height="64""#, "#### #### ####", ".... ##.. ##.."),
    ] {
        let house = house(&format!(r#"objectalignment="{alignment}""#));
        let text = map(&(house + &objects("Props", &format!("<object {object}/>"))));
        assert_eq!(
            ["class:House", "tile:1", "shape:any"].map(|own| rows(walls(own, &text))),
            [whole, whole, door]
        );
    }
}

#[test]
fn an_object_has_what_its_template_says_unless_it_says_otherwise() {
    let things = r#"<object template="t/rock.tx" x="0" y="0"/><object template="t/rock.tx" x="48" y="0" width="16" height="48"/>
        <object template="t/rock.tx" type="Soft" x="0" y="16"/><object template="t/house.tj" x="16" y="48"/>"#;
    let text = map(&objects("Things", things));
    let files = [
        ("a.tmx", &*text),
        ("t/rock.tx", r#"<template><object type="Rock" width="32" height="16"/></template>"#),
        ("t/house.tj", r#"{"tileset": {"firstgid": 7, "source": "art.tsx"}, "object": {"gid": 7}}"#),
        ("t/art.tsx", &house("")),
    ];
    assert_eq!(rows(parse(&Legend::new().walls("class:Rock"), &files)), "##.# ...# ...#");
    assert_eq!(rows(parse(&Legend::new().walls("shape:door"), &files)), ".... .... .#..");
    assert_noted(&walls("Things", &text), "cannot read the template");
}

#[test]
fn the_offsets_of_a_layer_and_its_groups_add_up() {
    for layer in [tiles("Walls", "1... .... ...."), objects("Walls", r#"<object width="16" height="16"/>"#)] {
        let group = format!(r#"<group name="g">{}</group>"#, with(r#"offsetx="48" offsety="16""#, &layer));
        assert_eq!(rows(walls("Walls", &map(&with(r#"offsetx="-16""#, &group)))), ".... ..#. ....");
    }
    let partly = walls("Walls", &map(&with(r#"offsetx="9" offsety="3""#, &tiles("Walls", "1..1 .... ...."))));
    assert_noted(&partly, "offset by part of a cell");
    assert_eq!(rows(partly), ".#.. .... ....");
    let chunk = r#"<data encoding="csv"><chunk x="0" y="0" width="2" height="1">0,1</chunk></data>"#;
    let endless = map(&format!(r#"<layer name="Walls" offsetx="-32">{chunk}</layer>"#))
        .replace("<map", r#"<map infinite="1""#);
    assert_eq!(wall_cells(walls("Walls", &endless)), [(-1, 0)]);
}

#[test]
fn an_offset_of_one_step_moves_each_tile_to_its_neighbour_on_every_layout() {
    for (layout, offset, expected) in [
        (r#""isometric""#, [16, 8], [(2, 0), (2, 1)]),
        (r#""oblique" skewx="8""#, [8, 16], [(1, 1), (1, 2)]),
        (r#""staggered" staggerindex="odd""#, [16, 8], [(1, 1), (2, 2)]),
        (r#""staggered" staggerindex="even""#, [16, 8], [(2, 1), (1, 2)]),
        (r#""hexagonal" hexsidelength="8""#, [-16, 12], [(0, 1), (1, 2)]),
        (r#""hexagonal" hexsidelength="16" staggeraxis="x""#, [24, 8], [(2, 1), (2, 2)]),
    ] {
        let layer = with(
            &format!(r#"offsetx="{}" offsety="{}""#, offset[0], offset[1]),
            &tiles("Walls", ".1.. .1.. ...."),
        );
        let attributes =
            format!(r#"orientation={layout} width="4" height="3" tilewidth="32" tileheight="16""#);
        assert_eq!(wall_cells(walls("Walls", &map_with(&attributes, &layer))), expected, "{layout}");
    }
}

#[test]
fn isometric_objects_are_measured_along_the_cells_and_tall_tiles_stand_on_one() {
    let isometric = |body: &str| {
        map_with(r#"orientation="isometric" width="4" height="3" tilewidth="32" tileheight="16""#, body)
    };
    let wall = objects("Walls", r#"<object x="16" y="0" width="32" height="16"/>"#);
    assert_eq!(rows(walls("Walls", &isometric(&wall))), ".##. .... ....");
    let base = objects("", r#"<object width="16" height="16"/>"#);
    let body = format!(r#"<grid orientation="isometric" width="32" height="16"/><tile id="0">{base}</tile>"#);
    let pillar = tileset(r#"tilewidth="32" tileheight="64""#, &body);
    for layer in [tiles("Top", ".... ..1. ...."), objects("Top", r#"<object gid="1" x="48" y="32"/>"#)] {
        for selector in ["Top", "shape:any"] {
            assert_eq!(rows(walls(selector, &isometric(&format!("{pillar}{layer}")))), ".... ..#. ....");
        }
    }
}

#[test]
fn points_and_named_objects_are_places() {
    let things = r#"<object name="Spawn" x="20" y="40"><point/></object><object type="Coin" x="48" y="0"><point/></object>
        <object type="Coin" x="0" y="0"/><object name="G" type="Room" x="0" y="0" width="48" height="48"/>
        <object name="Moon" x="64" y="0"><point/></object>"#;
    let file = walls("class:Coin", &map(&objects("Things", things)));
    assert_noted(&file, r#"not on the map: "Moon""#);
    let file = file.unwrap();
    assert!(file.place_names().eq(["Coin", "G", "Spawn"]));
    assert_eq!(
        (file.place("Spawn").unwrap(), file.places("Coin")),
        ((1, 2).into(), &[(3, 0), (0, 0)].map(Place::from)[..])
    );
    assert_eq!(rows(Ok(file)), "#..# .G.. ....");
}

#[test]
fn an_object_that_refers_to_another_can_be_a_link() {
    let portal = |id, x, to| {
        let property =
            format!(r#"<properties><property name="to" type="object" value="{to}"/></properties>"#);
        format!(r#"<object id="{id}" type="Portal" x="{x}" y="8">{property}<point/></object>"#)
    };
    let text =
        map(&(tiles("Walls", ".1.. .1.. .1..") + &objects("Things", &(portal(1, 8, 2) + &portal(2, 56, 9)))));
    let file = read(Legend::new().links("class:Portal"), &text);
    assert_noted(&file, "1 of the links");
    let map = file.unwrap().into_map().unwrap();
    assert_eq!(
        (map.path((0, 0), (3, 0)).unwrap().cost(), map.path((3, 0), (0, 0)).is_ok()),
        (1.into(), false)
    );
}

#[test]
fn an_absurd_shape_is_refused_only_if_it_is_used() {
    for object in [
        r#"x="1e300" width="9"/"#,
        r#"x="wide" width="9"/"#,
        r#"width="9" rotation="NaN"/"#,
        r#"><polygon points="0,0 9,x 0,9"/></object"#,
    ] {
        let text = map(&(objects("Odd", &format!("<object {object}>")) + &tiles("Walls", "1... .... ....")));
        assert_refused(
            walls("Odd", &text),
            r#"the layer "Odd": a position or a size is not a number, or is past the limit"#,
        );
        assert_eq!(rows(walls("Walls", &text)), "#... .... ....");
    }
    assert_eq!(
        rows(collision(r#"<object x="-1e9" y="-1e9" width="2e9" height="2e9"><ellipse/></object>"#)),
        "#### #### ####"
    );
}
