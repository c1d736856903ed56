use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use giljabi::{Cell, Class, Layout, Projection, Stagger, Terrain};
use giljabi_formats::{Choice, Legend, MapFile, Result};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::{assert_every_cut_refused, assert_refused, costs, parse, rows};

const FINITE: &str = r#"orientation="orthogonal" width="3" height="2""#;
const INFINITE: &str = r#"orientation="orthogonal" width="3" height="2" infinite="1""#;

fn tmx(attributes: &str, body: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<map version=\"1.10\" {attributes} tilewidth=\"32\" tileheight=\"28\">\n{body}\n</map>\n"
    )
}

fn layer(name: &str, data: &str) -> String {
    format!(r#"<layer name="{name}" width="3" height="2">{data}</layer>"#)
}

fn csv(ids: &str) -> String {
    format!(r#"<data encoding="csv">{ids}</data>"#)
}

fn json(attributes: &str, layers: &str) -> String {
    format!(
        r#"{{{attributes}, "width": 3, "height": 2, "tilewidth": 32, "tileheight": 28, "layers": [{layers}]}}"#
    )
}

fn json_layer(name: &str, data: &str) -> String {
    format!(r#"{{"type": "tilelayer", "name": "{name}", "width": 3, "height": 2, {data}}}"#)
}

fn read(legend: Legend, text: &str) -> Result<MapFile> {
    legend.parse("map", text.as_bytes())
}

fn pack(ids: &[u32], compression: &str) -> String {
    let bytes: Vec<_> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => packed = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    BASE64_STANDARD.encode(packed)
}

/// A map of one layer, `Walls`, in each form that Tiled can save.
fn in_every_encoding(ids: &[u32]) -> Vec<String> {
    let list = ids.iter().map(u32::to_string).collect::<Vec<_>>().join(",\r\n");
    let elements: String =
        ids.iter().map(|id| format!(r#"<tile gid="{id}"/>"#).replace(r#" gid="0""#, "")).collect();
    let (mut xml, mut jsons) =
        (vec![csv(&list), format!("<data>{elements}</data>")], vec![format!(r#""data": [{list}]"#)]);
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = pack(ids, compression);
        xml.push(format!("<data encoding=\"base64\" compression=\"{compression}\">\n  {data}\n</data>"));
        jsons.push(format!(r#""encoding": "base64", "compression": "{compression}", "data": "{data}""#));
    }
    let jsons = jsons.iter().map(|data| json(r#""orientation": "orthogonal""#, &json_layer("Walls", data)));
    xml.iter().map(|data| tmx(FINITE, &layer("Walls", data))).chain(jsons).collect()
}

#[test]
fn every_encoding_gives_the_same_tiles_whatever_their_flips() {
    for text in in_every_encoding(&[0, 0x8000_0002, 0x4000_0003, 0x2000_0004, 0x1000_0005, 0xf000_0006]) {
        assert_eq!(rows(read(Legend::new().floor("Walls").cost_values(), &text)), "#23 456", "{text}");
        assert_eq!(rows(read(Legend::new(), &text)), ".## ###", "{text}");
        assert_every_cut_refused(&Legend::new(), "map.tmx", text.as_bytes());
    }
}

#[test]
fn a_layer_with_too_few_or_too_many_tiles_is_refused() {
    for (count, cause) in
        [(5, "ends after 5 of 3x2 tiles"), (7, "goes on after 3x2"), (50_000, "goes on after 3x2")]
    {
        in_every_encoding(&vec![1; count])
            .iter()
            .for_each(|text| assert_refused(read(Legend::new(), text), cause));
    }
}

#[test]
fn the_layout_and_the_tile_size_come_from_the_file() {
    let staggers = [
        ("y", "odd", Stagger::OddRows),
        ("y", "even", Stagger::EvenRows),
        ("x", "odd", Stagger::OddColumns),
        ("x", "even", Stagger::EvenColumns),
    ];
    for (axis, index, stagger) in staggers {
        for (orientation, layout, side) in [
            ("orthogonal", Layout::Square, None),
            ("isometric", Layout::Isometric, None),
            ("staggered", Layout::Staggered(stagger), None),
            ("hexagonal", Layout::Hex(stagger), Some(14)),
        ] {
            let xml = format!(
                r#"orientation="{orientation}" staggeraxis="{axis}" staggerindex="{index}" hexsidelength="14" width="3" height="2""#
            );
            let keys = format!(
                r#""orientation": "{orientation}", "staggeraxis": "{axis}", "staggerindex": "{index}", "hexsidelength": 14"#
            );
            for text in [
                tmx(&xml, &layer("Walls", &csv("0,0,0,0,0,1"))),
                json(&keys, &json_layer("Walls", r#""data": [0,0,0,0,0,1]"#)),
            ] {
                let file = read(Legend::new(), &text).unwrap();
                assert_eq!((file.tile_size(), file.hex_side()), (Some([32, 28]), side));
                assert_eq!(file.projection(), Some(Projection::tiled(layout, (32, 28), 14, 2).unwrap()));
                assert_eq!(file.into_map().unwrap().layout(), layout);
            }
        }
    }
}

fn chunks_at(corners: [[i64; 2]; 2]) -> [String; 2] {
    let xml = corners.map(|[x, y]| format!(r#"<chunk x="{x}" y="{y}" width="2" height="1">1,0</chunk>"#));
    let jsons =
        corners.map(|[x, y]| format!(r#"{{"x": {x}, "y": {y}, "width": 2, "height": 1, "data": [1, 0]}}"#));
    let json_chunks = json_layer("Walls", &format!(r#""chunks": [{}]"#, jsons.join(",")));
    [
        tmx(INFINITE, &layer("Walls", &csv(&xml.concat()))),
        json(r#""orientation": "orthogonal", "infinite": true"#, &json_chunks),
    ]
}

#[test]
fn an_infinite_map_spans_its_chunks_and_keeps_their_coordinates() {
    for text in chunks_at([[0, 0], [-2, -1]]) {
        assert_eq!(rows(read(Legend::new().floor("Walls"), &text)), ".### ##.#");
        let map = read(Legend::new(), &text).unwrap().into_map().unwrap();
        assert_eq!(map.origin(), Cell::new(-2, -1));
        assert_eq!(
            [(-2, -1), (-1, -1), (0, 0)].map(|cell| map.terrain(cell) == Some(Terrain::WALL)),
            [true, false, true]
        );
    }
}

#[test]
fn sizes_past_the_limits_are_refused_before_any_data_is_read() {
    for far in [[9000, 9000], [i32::MAX.into(), i32::MIN.into()]] {
        chunks_at([[0, 0], far])
            .iter()
            .for_each(|text| assert_refused(read(Legend::new(), text), "the map's chunks span"));
    }
    let square = |side: u32, layers: usize| {
        let layer = format!(r#"<layer name="Walls" width="{side}" height="{side}">{}</layer>"#, csv("?"));
        tmx(&format!(r#"orientation="orthogonal" width="{side}" height="{side}""#), &layer.repeat(layers))
    };
    // A Zstandard header that asks for a window of 64 MiB.
    let header = BASE64_STANDARD.encode(b"\x28\xb5\x2f\xfd\x00\x80");
    let data = format!(r#"<data encoding="base64" compression="zstd">{header}</data>"#);
    assert_refused(read(Legend::new(), &tmx(FINITE, &layer("Walls", &data))), "window_size is too big");
    assert_refused(read(Legend::new(), &square(u32::MAX, 1)), "past the limit of 67108864 cells");
    assert_refused(read(Legend::new(), &square(8192, 2)), "134217728 cells together");
    assert_refused(read(Legend::new(), &tmx(FINITE, &"<group>".repeat(100_000))), "more than 64 deep");
}

const TSX: &str = r#"<tileset name="wild" tilewidth="32" tileheight="28" tilecount="4000000000">
  <tile id="0" type="Grass"><properties><property name="solid" type="bool" value="false"/></properties></tile>
  <tile id="1"><properties><property name="cost" type="int" value="40000"/><property name="kind">mud</property>
    <property name="tint" type="color" value=""/></properties></tile>
  <tile id="2" class="Tree"><objectgroup><object name="trunk" width="4" height="4"/></objectgroup></tile>
  <tile id="3"><objectgroup><object><point/></object></objectgroup><properties>
    <property name="solid" type="bool" value="true"/>
    <property name="body" type="class"><properties><property name="mass" type="float" value="2"/></properties></property>
  </properties></tile>
</tileset>"#;

const TSJ: &str = r#"{"name": "wild", "tiles": [
  {"id": 0, "type": "Grass", "properties": [{"name": "solid", "value": false}]},
  {"id": 1, "properties": [{"name": "cost", "value": 40000}, {"name": "kind", "value": "mud"}]},
  {"id": 2, "class": "Tree", "objectgroup": {"objects": [{"name": "trunk"}]}},
  {"id": 3, "objectgroup": {"objects": [{"point": true}]},
   "properties": [{"name": "solid", "value": true}, {"name": "body", "value": {"mass": 2.0}}]}]}"#;

/// One map, in both forms and with its tileset held in every way.
fn forest(legend: &Legend) -> Vec<Result<MapFile>> {
    let (ground, top) = ("11,12,12,11,11,0", "0,0,11,13,14,0");
    let xml = |tileset: &str| {
        let properties = r#"<properties><property name="toll" value="7"/></properties>"#;
        let objects = r#"<objectgroup name="Spawns"><object template="gone.tx"/></objectgroup>"#;
        let (ground, top) = (layer("Ground", &csv(ground)), layer("R&amp;D", &csv(top)));
        tmx(FINITE, &format!(r#"{tileset}{ground}<group name="Top">{properties}{objects}{top}</group>"#))
    };
    let json = |tileset: &str| {
        let [ground, top] = [("Ground", ground), ("R&D", top)]
            .map(|(name, ids)| json_layer(name, &format!(r#""data": [{ids}]"#)));
        let group = r#""type": "group", "name": "Top", "properties": [{"name": "toll", "value": "7"}]"#;
        let layers = format!(
            r#"{ground}, {{{group}, "layers": [{{"type": "objectgroup", "name": "Spawns"}}, {top}]}}"#
        );
        json(&format!(r#""orientation": "orthogonal", "tilesets": [{tileset}]"#), &layers)
    };
    let mut maps = vec![
        xml(&TSX.replacen("name", r#"firstgid="11" name"#, 1)),
        json(&TSJ.replacen('{', r#"{"firstgid": 11,"#, 1)),
    ];
    for link in ["sets/a b.tsx", "sets/a.tsj"] {
        maps.push(xml(&format!(r#"<tileset firstgid="11" source="{link}"/>"#)));
        maps.push(json(&format!(r#"{{"firstgid": 11, "source": "{link}"}}"#)));
    }
    let open = |map: &String| {
        parse(legend, &[("maps/forest", map), ("maps/sets/a b.tsx", TSX), ("maps/sets/a.tsj", TSJ)])
    };
    maps.iter().map(open).collect()
}

#[test]
fn each_selector_picks_its_tiles() {
    for (selector, expected) in [
        ("Ground", "### ##."),
        ("R&D", "..# ##."),
        ("Top/R&D", "..# ##."),
        ("Top", "..# ##."),
        ("tile:12,14", ".## .#."),
        ("tile:13-20", "... ##."),
        ("tile:wild/1", ".## ..."),
        ("tile:11@Top", "..# ..."),
        ("property:solid", "... .#."),
        ("property:solid=false", "#.# ##."),
        ("property:kind=mud", ".## ..."),
        ("property:body.mass=2", "... .#."),
        ("property:toll", "..# ##."),
        ("class:Tree", "... #.."),
        ("class:Grass@Ground", "#.. ##."),
        ("shape:any", "... #.."),
        ("shape:trunk", "... #.."),
    ] {
        forest(&Legend::new().walls(selector))
            .into_iter()
            .for_each(|file| assert_eq!(rows(file), expected, "{selector}"));
    }
}

#[test]
fn walls_beat_floor_and_the_topmost_cost_wins() {
    let legend = Legend::new().floor("Ground").walls("shape:any").cost_property("cost");
    for (legend, expected) in [
        (legend.clone(), [1, 40000, 40000, 0, 1, 0]),
        (legend.clone().cost_property("toll"), [1, 40000, 7, 0, 7, 0]),
        (legend.cost("Ground", 300), [300, 300, 300, 0, 300, 0]),
    ] {
        forest(&legend).into_iter().for_each(|file| assert_eq!(costs(&file.unwrap()), expected));
    }
}

#[test]
fn a_games_terrain_is_never_taken_for_a_cost() {
    let mud = Terrain::new(7);
    let legend = Legend::new()
        .terrain("property:kind=mud", mud)
        .cost_property("toll")
        .class(Class::new().cost(mud, 3));
    for file in forest(&legend).into_iter().map(Result::unwrap) {
        assert_eq!(costs(&file), [1, 3, 7, 7, 7, 1]);
        assert_eq!([(1, 0), (2, 0)].map(|cell| file.tiles().get(cell) == Some(mud)), [true, false]);
    }
}

#[test]
fn an_unclear_or_mistaken_legend_is_told_what_the_file_offers() {
    for (legend, cause) in [
        (Legend::new(), "it is unclear what blocks"),
        (Legend::new().walls("ground"), "there is no layer \"ground\""),
        (Legend::new().walls("tile:11@Sky"), "there is no layer \"Sky\""),
        (Legend::new().walls("tile:tame/1"), "there is no tile \"tame/1\""),
        (Legend::new().floor("property:soild"), "the property \"soild\""),
        (Legend::new().cost("class:Bush", 2), "the class \"Bush\""),
        (Legend::new().walls("shape:crown"), "shape named \"crown\""),
    ] {
        for result in forest(&legend) {
            assert_eq!(result.as_ref().unwrap_err().choice(), Some(Choice::Tiles));
            for part in [
                cause,
                r#""Ground", "Top/R&D""#,
                "11 (4), 12 (2)",
                "property:solid",
                "class:Tree",
                "shape:trunk",
            ] {
                assert_refused(result.clone(), part);
            }
        }
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let walls = layer("Walls", &csv("0,0,0,0,0,1"));
    for (text, cause) in [
        (tmx(FINITE, &walls.replace("csv", "hex")), "line 3: the layer \"Walls\": unknown encoding"),
        (tmx(FINITE, &walls.replace(",1", ",x")), "\"x\" is no tile id"),
        (
            tmx(FINITE, &layer("Walls", r#"<data encoding="base64" compression="zlib">AAAA</data>"#)),
            "zlib data is damaged",
        ),
        (tmx(FINITE, &layer("Walls", "")), "has no data"),
        (tmx(FINITE, &walls.replace("\"3\"", "\"4\"")), "reaches outside"),
        (tmx(FINITE, r#"<imagelayer name="Sky"/>"#), "no tile layer and no object layer"),
        (tmx(INFINITE, &walls), "outside any chunk"),
        (tmx(INFINITE, &layer("Walls", &csv(""))), "no cells"),
        (tmx(&FINITE.replace("orthogonal", "round"), &walls), "orientation"),
        (TSX.to_owned(), "not a Tiled map, but a tileset"),
        (r#"{"type": "tileset"}"#.to_owned(), "not a Tiled map, but a tileset"),
        ("<template><object/></template>".to_owned(), "not a Tiled map, but a template"),
        (r#"{"folders": ["."]}"#.to_owned(), "not a Tiled map, but a project"),
        (TSJ.to_owned(), "not a Tiled map"),
    ] {
        assert_refused(read(Legend::new(), &text), cause);
    }
}

#[test]
fn json_from_before_tiled_1_2_is_called_old() {
    let old = |tileset: &str| {
        let keys = format!(
            r#""version": 1, "tiledversion": "1.1.5", "orientation": "orthogonal", "tilesets": [{tileset}]"#
        );
        json(&keys, &json_layer("Ground", r#""data": [1,2,1,1,2,1]"#))
    };
    let listed = old(r#"{"firstgid": 1, "tileproperties": {"1": {"collides": true}}}"#);
    let cause =
        "Tiled 1.1.5 saved this in an old form of JSON; open it in Tiled 1.2 or later, and save it again";
    assert_refused(read(Legend::new().walls("property:collides"), &listed), cause);
    assert_eq!(rows(read(Legend::new().walls("tile:2"), &listed)), ".#. .#.");
    assert_refused(read(Legend::new(), &old(r#"{"firstgid": 1, "tiles": {"1": {}}}"#)), cause);
    let layer = r#""properties": {"solid": true}, "data": [0,1,0,0,0,0]"#;
    let plain = old(r#"{"firstgid": 1, "properties": {}}"#).replace(r#""data": [1,2,1,1,2,1]"#, layer);
    let file = read(Legend::new().walls("property:solid"), &plain);
    crate::assert_noted(&file, cause);
    assert_eq!(rows(file), ".#. ...");
    let (map, set) = (old(r#"{"firstgid": 1, "source": "t.json"}"#), r#"{"tiles": {"1": {"type": "Rock"}}}"#);
    let linked = parse(&Legend::new().walls("class:Rock"), &[("a", &map), ("t.json", set)]);
    assert_refused(linked, "t.json: Tiled before 1.2 saved this");
}
