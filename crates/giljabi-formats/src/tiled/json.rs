//! Tiled's JSON files, and what to say about JSON that is too old or is something else.

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::not_a_map;
use crate::Result;
use crate::error::quote;
use crate::source::Source;

/// The keys that tell what a file is.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Header {
    r#type: Value,
    tiledversion: Value,
    tiles: Value,
    tilesets: Value,
    maps: Option<IgnoredAny>,
    patterns: Option<IgnoredAny>,
    #[serde(rename = "propertyTypes")]
    property_types: Option<IgnoredAny>,
    folders: Option<IgnoredAny>,
}

impl Header {
    fn of(text: &str) -> Self {
        serde_json::from_str(text).unwrap_or_default()
    }

    /// Whether a tileset lists its tiles as Tiled did before 1.2.
    fn is_old(&self) -> bool {
        let embedded = self.tilesets.as_array().into_iter().flatten().map(|tileset| &tileset["tiles"]);
        embedded.chain([&self.tiles]).any(Value::is_object)
    }
}

pub(super) fn is_world(text: &str) -> bool {
    let header = Header::of(text);
    header.r#type == "world" || header.maps.is_some() || header.patterns.is_some()
}

/// Says that a file has the form that Tiled wrote before 1.2. `text` may name the version.
pub(super) fn too_old(text: &str) -> String {
    let version = Header::of(text).tiledversion;
    let version = version.as_str().map_or("before 1.2".to_owned(), |version| quote(version).replace('"', ""));
    format!(
        "Tiled {version} saved this in an old form of JSON; open it in Tiled 1.2 or later, and save it again"
    )
}

pub(super) fn map(source: Source<'_>, text: &str) -> Result<super::document::Map> {
    source.json("a Tiled map or an LDtk project", text).map_err(|error| {
        let header = Header::of(text);
        match header.r#type.as_str() {
            Some(sort @ ("tileset" | "template" | "world")) => source.error(not_a_map(sort)),
            _ if header.property_types.is_some() || header.folders.is_some() => {
                source.error(not_a_map("project"))
            }
            _ if header.is_old() => source.error(too_old(text)),
            _ => error,
        }
    })
}

/// Reads a tileset or a template. The inner error is for an old file, which a map can do without.
pub(super) fn part<T: DeserializeOwned>(source: Source<'_>, what: &str, text: &str) -> Result<Result<T>> {
    match source.json(what, text) {
        Err(_) if Header::of(text).is_old() => Ok(Err(source.error(too_old(text)))),
        parsed => parsed.map(Ok),
    }
}
