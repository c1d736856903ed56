//! What Tiled's files say, under the names of its JSON format. Its XML is read into the same types.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, IgnoredAny, SeqAccess, Visitor};
use serde_json::Value;

#[derive(Deserialize)]
pub(super) struct Map {
    #[serde(default)]
    pub(super) version: Value,
    pub(super) orientation: String,
    pub(super) staggeraxis: Option<String>,
    pub(super) staggerindex: Option<String>,
    pub(super) width: u32,
    pub(super) height: u32,
    #[serde(default)]
    pub(super) infinite: bool,
    pub(super) tilewidth: u32,
    pub(super) tileheight: u32,
    pub(super) hexsidelength: Option<u32>,
    #[serde(default)]
    pub(super) skewx: f64,
    #[serde(default)]
    pub(super) skewy: f64,
    #[serde(default)]
    pub(super) tilesets: Vec<Tileset>,
    pub(super) layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub(super) r#type: String,
    pub(super) name: String,
    pub(super) class: String,
    #[serde(deserialize_with = "properties")]
    pub(super) properties: Vec<Property>,
    pub(super) offsetx: f64,
    pub(super) offsety: f64,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) encoding: String,
    pub(super) compression: String,
    pub(super) data: Option<Data>,
    pub(super) chunks: Option<Vec<Chunk>>,
    pub(super) layers: Vec<Layer>,
    pub(super) objects: Vec<Object>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) data: Data,
    #[serde(skip)]
    pub(super) line: Option<usize>,
}

pub(super) enum Data {
    Ids(Vec<u32>),
    Text(String),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub(super) id: i64,
    pub(super) name: String,
    /// Tiled 1.9 writes `class` where every other version writes `type`.
    pub(super) r#type: String,
    pub(super) class: String,
    #[serde(deserialize_with = "properties")]
    pub(super) properties: Vec<Property>,
    pub(super) template: Option<String>,
    /// Some exporters write the flags of a flipped tile as a sign.
    pub(super) gid: i64,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) rotation: Option<f64>,
    pub(super) point: bool,
    pub(super) ellipse: bool,
    pub(super) capsule: bool,
    pub(super) text: Option<IgnoredAny>,
    pub(super) polygon: Option<Vec<Pair>>,
    pub(super) polyline: Option<Vec<Pair>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Pair {
    pub(super) x: f64,
    pub(super) y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    pub(super) name: String,
    pub(super) r#type: String,
    /// The name of its class or enum. A project spells the key with a capital.
    #[serde(alias = "propertyType")]
    pub(super) propertytype: String,
    pub(super) value: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub(super) firstgid: u32,
    pub(super) source: Option<String>,
    pub(super) name: String,
    pub(super) class: String,
    #[serde(deserialize_with = "properties")]
    pub(super) properties: Vec<Property>,
    pub(super) tilewidth: f64,
    pub(super) tileheight: f64,
    pub(super) tileoffset: Pair,
    pub(super) objectalignment: String,
    pub(super) tilerendersize: String,
    pub(super) fillmode: String,
    pub(super) grid: Grid,
    pub(super) tiles: Vec<Tile>,
    pub(super) wangsets: Vec<WangSet>,
    /// What Tiled had before 1.5 in place of Wang sets.
    pub(super) terrains: Vec<Terrain>,
    /// Only Tiled before 1.2 wrote this.
    pub(super) tileproperties: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Grid {
    pub(super) orientation: String,
    pub(super) width: f64,
    pub(super) height: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub(super) id: u32,
    pub(super) r#type: String,
    pub(super) class: String,
    #[serde(deserialize_with = "properties")]
    pub(super) properties: Vec<Property>,
    pub(super) objectgroup: Option<Box<Layer>>,
    pub(super) imagewidth: f64,
    pub(super) imageheight: f64,
    /// The part of the image that it uses, if not all.
    pub(super) width: f64,
    pub(super) height: f64,
    /// For each corner, an index into the tileset's `terrains`, or -1.
    pub(super) terrain: Vec<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct WangSet {
    pub(super) class: String,
    #[serde(deserialize_with = "properties")]
    pub(super) properties: Vec<Property>,
    pub(super) colors: Vec<Terrain>,
    pub(super) wangtiles: Vec<WangTile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Terrain {
    pub(super) name: String,
    pub(super) class: String,
    #[serde(deserialize_with = "properties")]
    pub(super) properties: Vec<Property>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct WangTile {
    pub(super) tileid: u32,
    /// For each side and corner, the number of a colour from 1, or 0.
    pub(super) wangid: Vec<i64>,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub(super) tileset: Option<Tileset>,
    pub(super) object: Object,
}

/// Before 1.2, the properties were an object of names and values.
fn properties<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Property>, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::Object(old) => {
            Ok(old.into_iter().map(|(name, value)| Property { name, value, ..Property::default() }).collect())
        }
        Value::Null => Ok(Vec::new()),
        list => Vec::deserialize(list).map_err(de::Error::custom),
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
