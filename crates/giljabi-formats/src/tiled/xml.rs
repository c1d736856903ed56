//! Tiled's XML maps and tilesets, read by the `tiled` crate once they are sifted.

use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::path::Path;
use std::sync::Arc;

use ::tiled::{
    DefaultResourceCache, LayerType, Loader, ObjectShape, Properties, PropertyValue, ResourceReader,
};

use super::block::Block;
use super::sift::sift;
use super::{Document, IMAGE_LAYER, Layers, OBJECT_LAYER, Tileset, TilesetEntry, nested};
use crate::Result;
use crate::sheet::{Kind, Layer, Traits};
use crate::source::Source;

/// An outline refers to no other file, so its own path does not matter.
const ANY_PATH: &str = "outline";

pub(super) fn map(source: Source<'_>, text: &str) -> Result<Document> {
    let sifted = sift(source, text, "map")?;
    let map = loader(sifted.outline).load_tmx_map(ANY_PATH).map_err(|cause| source.error(cause))?;
    let mut layers = Layers::default();
    add_layers(map.layers(), &Layer::default(), &mut sifted.blocks.into_iter(), &mut layers);
    let mut embedded = map.tilesets().iter().map(|tileset| TilesetEntry::Embedded(convert(tileset)));
    let entry = |(first, link): (u32, Option<String>)| {
        Some((first, link.map(TilesetEntry::Linked).or_else(|| embedded.next())?))
    };
    Ok(Document {
        orientation: map.orientation,
        stagger: (map.stagger_axis, map.stagger_index),
        size: [map.width, map.height],
        is_infinite: map.infinite(),
        tile_size: [map.tile_width, map.tile_height],
        hex_side: map.hex_side_length.and_then(|side| side.try_into().ok()),
        tilesets: sifted.tilesets.into_iter().filter_map(entry).collect(),
        layers,
    })
}

pub(super) fn tileset(source: Source<'_>, text: &str) -> Result<Tileset> {
    let tileset = loader(sift(source, text, "tileset")?.outline).load_tsx_tileset(ANY_PATH);
    Ok(convert(&tileset.map_err(|cause| source.error(cause))?))
}

fn loader(outline: Vec<u8>) -> Loader<DefaultResourceCache, impl ResourceReader> {
    let outline: Arc<[u8]> = outline.into();
    Loader::with_reader(move |_: &Path| io::Result::Ok(Cursor::new(outline.clone())))
}

fn add_layers<'a>(
    from: impl Iterator<Item = ::tiled::Layer<'a>>,
    group: &Layer,
    blocks: &mut impl Iterator<Item = Vec<Block>>,
    layers: &mut Layers,
) {
    for xml in from {
        let layer = nested(group, &xml.name, traits(&xml.user_type, &xml.properties));
        match xml.layer_type() {
            LayerType::Tiles(_) => layers.tiles.push((layer, blocks.next().unwrap_or_default())),
            LayerType::Group(inner) => add_layers(inner.layers(), &layer, blocks, layers),
            LayerType::Objects(_) => layers.others.push((xml.name.clone(), OBJECT_LAYER)),
            LayerType::Image(_) => layers.others.push((xml.name.clone(), IMAGE_LAYER)),
        }
    }
}

fn convert(tileset: &::tiled::Tileset) -> Tileset {
    let kind = |(id, tile): (u32, ::tiled::Tile<'_>)| {
        let objects = tile.collision.iter().flat_map(|shapes| shapes.object_data());
        let shapes = objects.filter(|object| !matches!(object.shape, ObjectShape::Point(..)));
        let shapes = shapes.map(|object| [object.name.clone(), object.user_type.clone()]).collect();
        (id, Kind { traits: traits(&tile.user_type, &tile.properties), shapes, ..Kind::default() })
    };
    Tileset { name: tileset.name.clone(), tiles: tileset.tiles().map(kind).collect() }
}

fn traits(class: &str, properties: &Properties) -> Traits {
    Traits { class: class.to_owned(), properties: flatten(properties) }
}

/// The members of a property that is itself a class are named `property.member`.
fn flatten(properties: &Properties) -> BTreeMap<String, String> {
    let entries = properties.iter().flat_map(|(name, value)| match value {
        PropertyValue::StringValue(text) => vec![(name.clone(), text.clone())],
        PropertyValue::ClassValue { properties, .. } => {
            flatten(properties).into_iter().map(|(member, text)| (format!("{name}.{member}"), text)).collect()
        }
        _ => Vec::new(),
    });
    entries.collect()
}
