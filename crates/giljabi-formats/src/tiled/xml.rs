//! Tiled's XML maps, tilesets and templates.
//!
//! The `tiled` crate cannot stand in for this. As of 0.16 it inflates tile data without bound, panics on a short
//! layer, refuses `<tile>` data, and fails on a whole map for one missing template.

use serde::de::IgnoredAny;
use serde_json::Value;

use super::document::{
    Chunk, Data, Grid, Layer, Map, Object, Pair, Property, Template, Terrain, Tile, Tileset, WangSet,
    WangTile,
};
use super::element::{self, Element};
use super::not_a_map;
use crate::Result;
use crate::error::quote;
use crate::sheet::number;
use crate::source::Source;

fn outer(source: Source<'_>, text: &str, name: &str) -> Result<Element> {
    let root = element::parse(source, text)?;
    match &*root.name {
        found if found == name => Ok(root),
        found @ ("tileset" | "template") if name == "map" => Err(source.error(not_a_map(found))),
        found => {
            Err(root.error(source, format!("not a Tiled {name}: the outer element is {}", quote(found))))
        }
    }
}

pub(super) fn map(source: Source<'_>, text: &str) -> Result<Map> {
    let root = outer(source, text, "map")?;
    let (optional, infinite) = (|key| root.get(key).map(str::to_owned), root.get("infinite") == Some("1"));
    Ok(Map {
        version: Value::Null,
        orientation: root.string("orientation"),
        staggeraxis: optional("staggeraxis"),
        staggerindex: optional("staggerindex"),
        width: root.whole(source, "width")?,
        height: root.whole(source, "height")?,
        infinite,
        tilewidth: root.whole(source, "tilewidth")?,
        tileheight: root.whole(source, "tileheight")?,
        hexsidelength: root.get("hexsidelength").and_then(|side| side.parse().ok()),
        skewx: root.real("skewx"),
        skewy: root.real("skewy"),
        tilesets: root.all("tileset").map(|entry| tileset_entry(source, entry)).collect::<Result<_>>()?,
        layers: layers(source, root, infinite)?,
    })
}

pub(super) fn tileset(source: Source<'_>, text: &str) -> Result<Tileset> {
    tileset_of(source, &outer(source, text, "tileset")?)
}

pub(super) fn template(source: Source<'_>, text: &str) -> Result<Template> {
    let root = outer(source, text, "template")?;
    Ok(Template {
        tileset: root.child("tileset").map(|entry| tileset_entry(source, entry)).transpose()?,
        object: root.child("object").map(object).ok_or_else(|| source.error("the template has no object"))?,
    })
}

fn layers(source: Source<'_>, parent: Element, is_infinite: bool) -> Result<Vec<Layer>> {
    let is_layer = |child: &Element| matches!(&*child.name, "layer" | "objectgroup" | "imagelayer" | "group");
    let read = |element: Element| {
        let plain = object_layer(&element);
        match &*element.name {
            "layer" => tile_layer(source, element, plain, is_infinite),
            "group" => Ok(Layer { layers: layers(source, element, is_infinite)?, ..plain }),
            _ => Ok(plain),
        }
    };
    parent.children.into_iter().filter(is_layer).map(read).collect()
}

/// Also reads what every sort of layer has.
fn object_layer(element: &Element) -> Layer {
    Layer {
        r#type: element.name.clone(),
        name: element.string("name"),
        class: element.get("class").or(element.get("type")).unwrap_or_default().to_owned(),
        properties: properties(element),
        offsetx: element.real("offsetx"),
        offsety: element.real("offsety"),
        objects: element.all("object").map(object).collect(),
        ..Layer::default()
    }
}

fn tile_layer(source: Source<'_>, mut element: Element, layer: Layer, is_infinite: bool) -> Result<Layer> {
    let mut layer = Layer { r#type: "tilelayer".to_owned(), chunks: Some(Vec::new()), ..layer };
    let mut data = match element.children.iter().position(|child| child.name == "data") {
        Some(index) => element.children.swap_remove(index),
        None if is_infinite => return Ok(layer),
        None => return Err(element.error(source, format!("the layer {} has no data", quote(&layer.name)))),
    };
    (layer.encoding, layer.compression) = (data.string("encoding"), data.string("compression"));
    let chunk = |[x, y]: [i32; 2], [width, height]: [u32; 2], holder: Element| {
        let line = Some(holder.line);
        let data = match (layer.encoding.is_empty(), holder.text.is_empty(), holder.ids.is_empty()) {
            (true, true, _) => Data::Ids(holder.ids),
            (false, _, true) => Data::Text(holder.text),
            (true, ..) => return Err(holder.error(source, "the tile data has no encoding")),
            (false, ..) => return Err(holder.error(source, "a <tile> lies in encoded data")),
        };
        Ok(Chunk { x, y, width, height, data, line })
    };
    let size = |of: &Element| Ok([of.whole(source, "width")?, of.whole(source, "height")?]);
    let parts = std::mem::take(&mut data.children).into_iter().filter(|child| child.name == "chunk");
    let parts =
        parts.map(|part| chunk([part.whole(source, "x")?, part.whole(source, "y")?], size(&part)?, part));
    let mut chunks = parts.collect::<Result<Vec<_>>>()?;
    if !is_infinite {
        chunks.push(chunk([0, 0], size(&element)?, data)?);
    } else if !(data.text.is_empty() && data.ids.is_empty()) {
        return Err(data.error(source, "tile data lies outside any chunk"));
    }
    Ok(Layer { chunks: Some(chunks), ..layer })
}

fn object(element: &Element) -> Object {
    let pair = |text: &str| {
        let (x, y) = text.split_once(',').unwrap_or_default();
        Pair { x: number(x).unwrap_or(f64::NAN), y: number(y).unwrap_or(f64::NAN) }
    };
    let points = |name| Some(element.child(name)?.get("points")?.split_whitespace().map(pair).collect());
    Object {
        id: element.real("id") as i64,
        name: element.string("name"),
        r#type: element.string("type"),
        class: element.string("class"),
        properties: properties(element),
        template: element.get("template").map(str::to_owned),
        gid: element.real("gid") as i64,
        x: element.real("x"),
        y: element.real("y"),
        width: element.real("width"),
        height: element.real("height"),
        rotation: element.get("rotation").map(|_| element.real("rotation")),
        point: element.child("point").is_some(),
        ellipse: element.child("ellipse").is_some(),
        capsule: element.child("capsule").is_some(),
        text: element.child("text").map(|_| IgnoredAny),
        polygon: points("polygon"),
        polyline: points("polyline"),
    }
}

fn properties(owner: &Element) -> Vec<Property> {
    let property = |element: &Element| Property {
        name: element.string("name"),
        r#type: element.string("type"),
        propertytype: element.string("propertytype"),
        value: value(element),
    };
    owner.all("properties").flat_map(|list| list.all("property")).map(property).collect()
}

/// Every plain value is kept as text.
fn value(element: &Element) -> Value {
    match element.get("type") {
        Some("class") => {
            Value::Object(properties(element).into_iter().map(|own| (own.name, own.value)).collect())
        }
        Some("list") => element.all("item").map(value).collect(),
        _ => element.get("value").filter(|text| !text.is_empty()).unwrap_or(&element.text).into(),
    }
}

fn tileset_entry(source: Source<'_>, element: &Element) -> Result<Tileset> {
    let (firstgid, link) = (element.whole(source, "firstgid")?, element.get("source").map(str::to_owned));
    Ok(Tileset { firstgid, source: link, ..tileset_of(source, element)? })
}

fn tileset_of(source: Source<'_>, element: &Element) -> Result<Tileset> {
    let terrain = |of: &Element| Terrain {
        name: of.string("name"),
        class: of.string("class"),
        properties: properties(of),
    };
    let wang_tile =
        |of: &Element| WangTile { tileid: of.real("tileid") as u32, wangid: indexes(of, "wangid") };
    let wang_set = |set: &Element| WangSet {
        class: set.string("class"),
        properties: properties(set),
        colors: set.all("wangcolor").map(terrain).collect(),
        wangtiles: set.all("wangtile").map(wang_tile).collect(),
    };
    let grid = |of: &Element| Grid {
        orientation: of.string("orientation"),
        width: of.real("width"),
        height: of.real("height"),
    };
    Ok(Tileset {
        name: element.string("name"),
        class: element.get("class").or(element.get("type")).unwrap_or_default().to_owned(),
        properties: properties(element),
        tilewidth: element.real("tilewidth"),
        tileheight: element.real("tileheight"),
        tileoffset: element
            .child("tileoffset")
            .map(|by| Pair { x: by.real("x"), y: by.real("y") })
            .unwrap_or_default(),
        objectalignment: element.string("objectalignment"),
        tilerendersize: element.string("tilerendersize"),
        fillmode: element.string("fillmode"),
        grid: element.child("grid").map(grid).unwrap_or_default(),
        tiles: element.all("tile").map(|own| tile(source, own)).collect::<Result<_>>()?,
        wangsets: element.all("wangsets").flat_map(|sets| sets.all("wangset")).map(wang_set).collect(),
        terrains: element.all("terraintypes").flat_map(|types| types.all("terrain")).map(terrain).collect(),
        ..Tileset::default()
    })
}

fn tile(source: Source<'_>, element: &Element) -> Result<Tile> {
    let image = |key| element.child("image").map_or(0.0, |image| image.real(key));
    Ok(Tile {
        id: element.whole(source, "id")?,
        r#type: element.string("type"),
        class: element.string("class"),
        properties: properties(element),
        objectgroup: element.child("objectgroup").map(|shapes| Box::new(object_layer(shapes))),
        imagewidth: image("width"),
        imageheight: image("height"),
        width: element.real("width"),
        height: element.real("height"),
        terrain: indexes(element, "terrain"),
    })
}

/// Numbers between commas, with -1 for one that is left out.
fn indexes(element: &Element, key: &str) -> Vec<i64> {
    element
        .get(key)
        .into_iter()
        .flat_map(|list| list.split(','))
        .map(|index| index.parse().unwrap_or(-1))
        .collect()
}
