//! Tiled's JSON maps and tilesets, as written since version 1.2.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use giljabi::Rect;
use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde_json::Value;

use super::block::{Block, Data};
use super::{Document, IMAGE_LAYER, Layers, OBJECT_LAYER, Tileset, TilesetEntry, nested};
use crate::Result;
use crate::error::quote;
use crate::sheet::{Kind, Layer, Traits};
use crate::source::Source;

#[derive(Deserialize)]
struct JsonMap {
    orientation: String,
    staggeraxis: Option<String>,
    staggerindex: Option<String>,
    width: u32,
    height: u32,
    #[serde(default)]
    infinite: bool,
    tilewidth: u32,
    tileheight: u32,
    hexsidelength: Option<u32>,
    #[serde(default)]
    tilesets: Vec<JsonTileset>,
    layers: Vec<JsonLayer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonLayer {
    #[serde(rename = "type")]
    sort: String,
    name: String,
    class: String,
    properties: Vec<Property>,
    width: u32,
    height: u32,
    encoding: String,
    compression: String,
    data: Option<Data>,
    chunks: Option<Vec<JsonChunk>>,
    layers: Vec<JsonLayer>,
    objects: Vec<Object>,
}

#[derive(Deserialize)]
struct JsonChunk {
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    data: Data,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonTileset {
    firstgid: u32,
    source: Option<String>,
    name: String,
    tiles: Vec<Tile>,
}

/// Tiled 1.9 writes `class` where every other version writes `type`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Tile {
    id: u32,
    r#type: String,
    class: String,
    properties: Vec<Property>,
    objectgroup: JsonLayer,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Object {
    name: String,
    r#type: String,
    class: String,
    point: bool,
}

#[derive(Deserialize)]
struct Property {
    name: String,
    #[serde(default)]
    value: Value,
}

pub(super) fn map(source: Source<'_>, text: &str) -> Result<Document> {
    let map: JsonMap = source.json("a Tiled map or an LDtk project", text)?;
    let mut layers = Layers::default();
    add_layers(source, map.layers, &Layer::default(), &mut layers)?;
    let entry = |mut tileset: JsonTileset| {
        let (first, link) = (tileset.firstgid, tileset.source.take());
        (first, link.map_or_else(|| TilesetEntry::Embedded(tileset.into()), TilesetEntry::Linked))
    };
    Ok(Document {
        orientation: keyword(source, "orientation", &map.orientation)?,
        stagger: (
            keyword(source, "stagger axis", map.staggeraxis.as_deref().unwrap_or("y"))?,
            keyword(source, "stagger index", map.staggerindex.as_deref().unwrap_or("odd"))?,
        ),
        size: [map.width, map.height],
        is_infinite: map.infinite,
        tile_size: [map.tilewidth, map.tileheight],
        hex_side: map.hexsidelength,
        tilesets: map.tilesets.into_iter().map(entry).collect(),
        layers,
    })
}

pub(super) fn tileset(source: Source<'_>, text: &str) -> Result<Tileset> {
    source.json::<JsonTileset>("a Tiled tileset", text).map(Tileset::from)
}

fn keyword<T: FromStr>(source: Source<'_>, what: &str, text: &str) -> Result<T> {
    text.parse().map_err(|_| source.error(format!("unknown {what} {}", quote(text))))
}

fn add_layers(source: Source<'_>, from: Vec<JsonLayer>, group: &Layer, layers: &mut Layers) -> Result<()> {
    for json in from {
        let layer = nested(group, &json.name, traits(json.class, json.properties));
        let block = |area, data| Block {
            area,
            line: None,
            encoding: json.encoding.clone(),
            compression: json.compression.clone(),
            data,
        };
        let from_chunk =
            |chunk: JsonChunk| block(Rect::new((chunk.x, chunk.y), (chunk.width, chunk.height)), chunk.data);
        match (&*json.sort, json.chunks) {
            ("tilelayer", Some(chunks)) => {
                layers.tiles.push((layer, chunks.into_iter().map(from_chunk).collect()));
            }
            ("tilelayer", None) => {
                let data = json.data.unwrap_or(Data::Ids(Vec::new()));
                layers.tiles.push((layer, vec![block(Rect::new((0, 0), (json.width, json.height)), data)]));
            }
            ("group", _) => add_layers(source, json.layers, &layer, layers)?,
            ("objectgroup", _) => layers.others.push((json.name, OBJECT_LAYER)),
            ("imagelayer", _) => layers.others.push((json.name, IMAGE_LAYER)),
            (other, _) => return Err(source.error(format!("unknown layer type {}", quote(other)))),
        }
    }
    Ok(())
}

impl From<JsonTileset> for Tileset {
    fn from(json: JsonTileset) -> Self {
        let either = |one: String, other: String| if one.is_empty() { other } else { one };
        let kind = |tile: Tile| {
            let shapes = tile.objectgroup.objects.into_iter().filter(|object| !object.point);
            let shapes = shapes.map(|object| [object.name, either(object.r#type, object.class)]).collect();
            let traits = traits(either(tile.r#type, tile.class), tile.properties);
            (tile.id, Kind { traits, shapes, ..Kind::default() })
        };
        Self { name: json.name, tiles: json.tiles.into_iter().map(kind).collect() }
    }
}

fn traits(class: String, properties: Vec<Property>) -> Traits {
    let mut traits = Traits { class, properties: BTreeMap::new() };
    properties
        .into_iter()
        .for_each(|property| flatten(property.name, property.value, &mut traits.properties));
    traits
}

/// The members of a property that is itself a class are named `property.member`.
fn flatten(name: String, value: Value, properties: &mut BTreeMap<String, String>) {
    match value {
        Value::Object(members) => {
            members
                .into_iter()
                .for_each(|(member, value)| flatten(format!("{name}.{member}"), value, properties));
        }
        Value::Array(_) | Value::Null => {}
        Value::String(text) => drop(properties.insert(name, text)),
        other => drop(properties.insert(name, other.to_string())),
    }
}

/// By hand, because an untagged enum would first copy every id into a value many times its size.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of tile ids, or base64 text")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, ids: A) -> Result<Data, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(ids)).map(Data::Ids)
    }
}
