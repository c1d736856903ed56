//! The places where Tiled keeps a property, and the forms that its value takes.

use giljabi_formats::Legend;

use crate::tmx::{map, objects, tiles, tileset, walls};
use crate::{assert_noted, assert_refused, costs, parse, rows};

const SOLID: &str = r#"<properties><property name="solid" type="bool" value="true"/></properties>"#;

fn with_tileset(attributes: &str, body: &str) -> String {
    map(&(tileset(attributes, body) + &tiles("Ground", "123. .... ....")))
}

fn json_map(tileset: &str) -> String {
    format!(
        r#"{{"orientation": "orthogonal", "width": 4, "height": 1, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{{"firstgid": 1, {tileset}}}],
        "layers": [{{"type": "tilelayer", "name": "Ground", "width": 4, "height": 1, "data": [1, 2, 3, 0]}}]}}"#
    )
}

#[track_caller]
fn first_row(selector: &str, text: &str) -> String {
    rows(walls(selector, text))[..4].to_owned()
}

#[test]
fn a_flag_or_an_item_of_a_list_is_matched_alone() {
    let xml = r#"<tile id="1"><properties><property name="block" propertytype="Blocks" value="Walk,Swim"/>
        <property name="tags" type="list"><item value="solid"/><item type="int" value="3"/></property>
        <property name="sign" value="Walk,Swim"/></properties></tile>"#;
    let json = r#""tiles": [{"id": 1, "properties": [{"name": "block", "propertytype": "Blocks", "value": "Walk,Swim"},
        {"name": "tags", "type": "list", "value": [{"type": "string", "value": "solid"}, {"type": "int", "value": 3}]},
        {"name": "sign", "value": "Walk,Swim"}]}]"#;
    for text in [with_tileset("", xml), json_map(json)] {
        for wanted in
            ["block=Walk", "block=Swim", "block=Swim,Walk", "tags", "tags=solid", "tags=3", "sign=Walk,Swim"]
        {
            assert_eq!(first_row(&format!("property:{wanted}"), &text), ".#..", "{wanted}");
        }
        for wanted in ["block=Wal", "block=Walk,Fly", "tags=soft", "sign=Walk"] {
            assert_eq!(first_row(&format!("property:{wanted}"), &text), "....", "{wanted}");
        }
    }
}

#[test]
fn a_tile_inherits_from_its_tileset() {
    let open = SOLID.replace("true", "false");
    let text = with_tileset(r#"class="Stone""#, &format!(r#"{SOLID}<tile id="1" type="Arch">{open}</tile>"#));
    assert_eq!(
        ["property:solid", "class:Stone"].map(|selector| first_row(selector, &text)),
        ["#.#.", "###."]
    );
}

#[test]
fn a_tile_inherits_from_each_terrain_that_it_has_some_of() {
    let wang = format!(
        r#"<wangsets><wangset><wangcolor name="Grass"/><wangcolor name="Water">{SOLID}</wangcolor>
        <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,2,0,2,0,2,0,2"/>
        <wangtile tileid="2" wangid="0,1,0,1,0,2,0,1"/></wangset></wangsets>"#
    );
    let old = format!(
        r#"<terraintypes><terrain name="Grass"/><terrain name="Water">{SOLID}</terrain></terraintypes>
        <tile id="0" terrain="0,0,,0"/><tile id="1" terrain="1,1,1,1"/><tile id="2" terrain="0,0,1,0"/>"#
    );
    let json = r#""wangsets": [{"colors": [{"name": "Grass"}, {"name": "Water", "properties": [{"name": "solid", "value": true}]}],
        "wangtiles": [{"tileid": 0, "wangid": [0,1,0,1,0,1,0,1]}, {"tileid": 1, "wangid": [0,2,0,2,0,2,0,2]},
        {"tileid": 2, "wangid": [0,1,0,1,0,2,0,1]}]}]"#;
    for text in [with_tileset("", &wang), with_tileset("", &old), json_map(json)] {
        assert_eq!(
            ["property:solid", "terrain:Grass"].map(|selector| first_row(selector, &text)),
            [".##.", "#.#."]
        );
    }
}

#[test]
fn every_tileset_of_a_name_answers_to_it() {
    let sets =
        r#"<tileset firstgid="1" name="t"/><tileset firstgid="3" name="u"/><tileset firstgid="5" name="t"/>"#;
    assert_eq!(first_row("tile:t/1", &map(&format!("{sets}{}", tiles("a", "2465 .... ....")))), "#.#.");
}

const PROJECT: &str = r#"{"propertyTypes": [
  {"name": "Wall", "type": "class", "members": [{"name": "solid", "value": true}, {"name": "cost", "value": 3},
    {"name": "body", "propertyType": "Body", "value": {"mass": 2}}]},
  {"name": "Door", "type": "class", "members": [{"name": "solid", "value": false}]},
  {"name": "Body", "type": "class", "members": [{"name": "mass", "value": 1}, {"name": "stops", "propertyType": "Ways", "value": 5}]},
  {"name": "Ways", "type": "enum", "storageType": "int", "valuesAsFlags": true, "values": ["Walk", "Swim", "Fly"]},
  {"name": "Loop", "type": "class", "members": [{"name": "a", "propertyType": "Loop", "value": {}}]}]}"#;

fn with_classes() -> String {
    let tileset = tileset("", &format!(r#"<tile id="0" type="Wall"/><tile id="1">{SOLID}</tile>"#));
    let things = r#"<object type="Wall" x="0" y="16" width="16" height="16"/><object type="Door" gid="1" x="16" y="32"/>"#;
    map(&(tileset + &tiles("Ground", "123. .... ....") + &objects("Things", things)))
}

#[test]
fn a_class_gives_the_defaults_that_its_project_has() {
    let text = with_classes();
    let read = |legend: Legend| parse(&legend.project("p"), &[("a.tmx", &text), ("p", PROJECT)]);
    assert_eq!(rows(read(Legend::new().walls("property:solid"))), "##.. #... ....");
    for (member, expected) in
        [("mass=2", "#... #..."), ("stops=Fly", "#... #..."), ("stops=Swim", ".... ....")]
    {
        assert_eq!(
            rows(read(Legend::new().walls(format!("property:body.{member}"))))[..9],
            *expected,
            "{member}"
        );
    }
    assert_eq!(costs(&read(Legend::new().cost_property("cost")).unwrap())[..2], [3, 1]);
    assert_noted(&walls("property:solid", &text), r#"for "solid" is missed: "Door", "Wall""#);
    assert_refused(walls("property:cost", &text), "no Tiled project was found");
    assert_refused(parse(&Legend::new().project("gone"), &[("a.tmx", &text)]), "cannot read the project");
    let endless = text.replace("Door", "Loop");
    assert_refused(
        parse(&Legend::new().project("p"), &[("a.tmx", &endless), ("p", PROJECT)]),
        "nest more than 64",
    );
}

#[test]
fn the_project_is_found_in_a_folder_above_the_map() {
    let folder = tempfile::tempdir().unwrap();
    let (project, path) = (folder.path().join("game.tiled-project"), folder.path().join("maps/a.tmx"));
    std::fs::create_dir(path.parent().unwrap()).unwrap();
    std::fs::write(&path, with_classes()).unwrap();
    for (text, note, expected) in
        [(PROJECT, "are from the project", "##.. #..."), ("{", "is not used", ".#.. ....")]
    {
        std::fs::write(&project, text).unwrap();
        let file = Legend::new().walls("property:solid").read(&path);
        assert_noted(&file, note);
        assert_eq!(rows(file)[..9], *expected);
    }
}
