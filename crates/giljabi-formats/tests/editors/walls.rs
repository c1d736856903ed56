//! Which layers are walls when the legend does not say, and the notes on what is left out.

use giljabi_formats::Legend;

use crate::tmx::{map, objects, read, tiles, tileset, walls};
use crate::{assert_noted, assert_refused, rows};

const COLUMN: &str = r#"<object x="16" y="0" width="16" height="48"/>"#;
const GROUND: &str = "1111 1111 1111";

#[test]
fn a_layer_named_for_collision_is_the_walls_among_other_layers() {
    for name in ["Collision", "COLLISIONS", "walls", "Wall"] {
        let grouped = format!(r#"<group name="{name}">{}</group>"#, objects("a", COLUMN));
        for layer in [tiles(name, ".2.. .2.. .2.."), objects(name, COLUMN), grouped] {
            let file = read(Legend::new(), &map(&(tiles("Ground", GROUND) + &layer)));
            assert_noted(&file, &format!("the layer {name:?} is taken for walls"));
            assert_eq!(rows(file), ".#.. .#.. .#..");
        }
    }
}

#[test]
fn a_layer_named_wall_yields_to_a_clearer_name() {
    let file = read(Legend::new(), &map(&(tiles("Wall", GROUND) + &objects("Collisions", COLUMN))));
    assert_noted(&file, r#"not used as walls: "Wall""#);
    assert_eq!(rows(file), ".#.. .#.. .#..");
}

#[test]
fn objects_count_beside_tiles_of_the_same_name_or_group() {
    let corner = |name| tiles(name, ".... .... ...2");
    let both = ".#.. .#.. .#.#";
    assert_eq!(rows(read(Legend::new(), &map(&(corner("Walls") + &objects("Collision", COLUMN))))), both);
    assert_eq!(rows(walls("Rocks", &map(&(corner("Rocks") + &objects("Rocks", COLUMN))))), both);
    let group = format!(r#"<group name="Solid">{}{}</group>"#, corner("a"), objects("b", COLUMN));
    assert_eq!(rows(walls("Solid", &map(&group))), both);
}

#[test]
fn a_cost_elsewhere_does_not_open_the_collision_layer() {
    let text = map(&(tiles("Collision", ".2.. .2.. .4..") + &tiles("Mud", "33.. .... ....")));
    assert_eq!(rows(read(Legend::new().cost("Mud", 4), &text)), "4#.. .#.. .#..");
    assert_eq!(rows(read(Legend::new().cost("tile:4", 7), &text)), ".#.. .#.. .7..");
}

#[test]
fn what_looks_like_collision_and_is_not_used_gets_a_note() {
    let property =
        |name, value| format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#);
    let tile =
        |body: &str| tileset("", &format!(r#"<tile id="1">{body}</tile>"#)) + &tiles("Top", ".2.. .... ....");
    let fence = r#"<object x="16" y="0"><polyline points="0,0 0,48"/></object>"#;
    for (body, suspect) in [
        (tiles("Collision", ".2.. .... ...."), "Collision"),
        (tiles("obstacles_2", ".2.. .... ...."), "obstacles_2"),
        (objects("NoWalk", COLUMN), "NoWalk"),
        (objects("InvisibleWalls", fence), "InvisibleWalls"),
        (objects("Things", &COLUMN.replace("x=", r#"type="Collider" x="#)), "class:Collider"),
        (objects("Things", &COLUMN.replace("x=", r#"name="blocker" x="#)), "object:blocker"),
        (tile(&property("collides", "true")), "property:collides"),
        (tile(&property("isWalkable", "false")), "property:isWalkable=false"),
        (tile(&objects("", r#"<object width="4" height="4"/>"#)), "shape:any"),
    ] {
        let text = map(&(body + &tiles("Ground", GROUND) + &tiles("Rocks", ".... .... ...3")));
        for legend in
            [Legend::new().walls("Rocks"), Legend::new().floor("Ground"), Legend::new().cost("Rocks", 2)]
        {
            let notes = read(legend, &text).unwrap().notes().concat();
            assert!(notes.contains(&format!("{suspect:?}")), "{suspect}: {notes}");
        }
        for legend in [
            Legend::new().walls(suspect),
            Legend::new().walls("Ground"),
            Legend::new().walls("Rocks").cost(suspect, 2),
        ] {
            assert_eq!(read(legend, &text).unwrap().notes(), [""; 0], "{suspect}");
        }
    }
    for harmless in
        [tiles("Wallpaper", GROUND), tiles("no collision", GROUND), tile(&property("solid", "false"))]
    {
        assert_eq!(
            walls("Rocks", &map(&(harmless + &tiles("Rocks", "3... .... ....")))).unwrap().notes(),
            [""; 0]
        );
    }
    let image = map(&format!(r#"<imagelayer name="Collision"/>{}"#, tiles("Rocks", GROUND)));
    assert_noted(&walls("Rocks", &image), r#"the image layer "Collision""#);
}

#[test]
fn a_missing_tileset_is_an_error_only_if_a_selector_needs_it() {
    for link in ["../art/t.tsx", ":/automap-tiles.tsx"] {
        let other = tileset("", r#"<tile id="0" type="Rock"/>"#);
        let text = |ids| {
            let gates = objects("Things", &COLUMN.replace("x=", r#"type="Gate" x="#));
            map(&format!(r#"{other}<tileset firstgid="2" source="{link}"/>{}{gates}"#, tiles("Walls", ids)))
        };
        for (selector, ids) in [
            ("Walls", ".2.. .2.. .2.."),
            ("tile:2", ".2.. .2.. .2.."),
            ("class:Gate", "2... .... ...."),
            ("class:Rock", ".1.. .1.. .1.."),
        ] {
            assert_noted(&walls(selector, &text(ids)), link);
            assert_eq!(rows(walls(selector, &text(ids))), ".#.. .#.. .#..");
        }
        for selector in ["class:Rock", "property:solid", "shape:any", "tile:art/0"] {
            assert_refused(walls(selector, &text("12.. .... ....")), "cannot read the tileset");
        }
    }
}
