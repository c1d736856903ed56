//! The layers of one map.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use giljabi::Rect;
use kurbo::Vec2;

use super::block::Block;
use super::document::{self, Data};
use super::frame::Frame;
use super::tileset::Tileset;
use super::{ID_BITS, Reader, json};
use crate::error::quote;
use crate::sheet::{Chunk, Layer, Span, add_kind, cell_count, check_total, checked_name};
use crate::source::Source;
use crate::{Error, Result};

/// The kind of an empty cell.
pub(super) const EMPTY: u32 = 0;

/// What the layers and objects of a map have in common.
pub(super) struct MapContext<'a> {
    pub(super) source: Source<'a>,
    pub(super) frame: &'a Frame,
    /// Tells it from the other maps of a world.
    pub(super) serial: usize,
    /// By their first global ids.
    tilesets: BTreeMap<u32, Rc<Tileset>>,
    /// The other way round, by the tilesets' serial numbers.
    pub(super) first_ids: BTreeMap<usize, u32>,
}

impl MapContext<'_> {
    /// The tileset that a global id is from, and the tile's id there.
    pub(super) fn tile(&self, global_id: u32) -> (Rc<Tileset>, u32) {
        let id = global_id & ID_BITS;
        let found = self.tilesets.range(..=id).next_back();
        found.map_or_else(|| (Rc::default(), id), |(first, tileset)| (tileset.clone(), id - first))
    }
}

/// A layer whose tiles are not decoded yet.
type Packed = (Layer, Vec<Block>);

impl Reader<'_, '_> {
    /// Adds a map's layers, moved by `offset` pixels, and returns its extent in its own cells.
    pub(super) fn add_map(
        &mut self,
        source: Source<'_>,
        text: &str,
        mut read: document::Map,
        frame: &Frame,
        offset: Vec2,
    ) -> Result<Rect> {
        let serial = self.sheet.levels.len();
        let mut map =
            MapContext { source, frame, serial, tilesets: BTreeMap::new(), first_ids: BTreeMap::new() };
        for entry in std::mem::take(&mut read.tilesets) {
            let (first, tileset) = (entry.firstgid.max(1), self.tileset(source, text, entry)?);
            map.first_ids.insert(tileset.serial, first);
            map.tilesets.insert(first, tileset);
        }
        // Since 1.6 the version is a string.
        if read.version.as_f64().is_some_and(|version| version < 1.2) && self.too_old.is_none() {
            let note = self.too_old.insert(json::too_old(text)).clone();
            self.note(note);
        }
        let mut layers = Vec::new();
        self.flatten(&map, std::mem::take(&mut read.layers), &Layer::default(), &mut layers)?;
        // Every size that the file claims is checked before any block is decoded.
        let bounds = extent(&map, &read, &layers)?;
        let blocks = layers.iter().flat_map(|(_, blocks)| blocks);
        self.tile_count =
            blocks.map(|block| cell_count(block.area)).fold(self.tile_count, u64::saturating_add);
        check_total(source, "the layers", self.tile_count)?;
        let mut known = HashMap::new();
        for (mut layer, blocks) in layers {
            for block in blocks {
                let (area, line) = (block.area, block.line);
                let refusal =
                    |cause| Error::new(source.name, line, format!("the layer {}: {cause}", layer.label()));
                let mut kinds = block.decode().map_err(refusal)?;
                for run in kinds.chunk_by_mut(|one, next| one == next) {
                    let kind = known.get(&run[0]).copied().map_or_else(|| self.kind_of(&map, run[0]), Ok)?;
                    known.insert(run[0], kind);
                    run.fill(kind);
                }
                layer.chunks.push(Chunk { area, kinds });
            }
            layer.offset += offset;
            self.sheet.add_layer(layer).map_err(|cause| source.error(cause))?;
        }
        Ok(bounds)
    }

    /// Adds the layers of a group, which inherit its class, its properties and its offset.
    fn flatten(
        &mut self,
        map: &MapContext<'_>,
        from: Vec<document::Layer>,
        group: &Layer,
        layers: &mut Vec<Packed>,
    ) -> Result<()> {
        let refusal = |cause| map.source.error(cause);
        for mut read in from {
            let name = checked_name(&read.name).map_err(refusal)?;
            let mut traits = self.types.traits(&read.class, &read.properties).map_err(refusal)?;
            traits.class = traits.class.or(group.traits.class.clone());
            traits.parents.push(group.traits.clone());
            let mut layer = Layer {
                path: [&group.path[..], std::slice::from_ref(&name)].concat(),
                traits: Rc::new(traits),
                offset: group.offset + Vec2::new(read.offsetx, read.offsety),
                ..Layer::default()
            };
            match &*read.r#type {
                "tilelayer" => layers.push((layer, blocks(read))),
                "objectgroup" => {
                    for object in std::mem::take(&mut read.objects) {
                        layer.objects.extend(self.object(map, object)?);
                    }
                    layers.push((layer, Vec::new()));
                }
                "group" => self.flatten(map, read.layers, &layer, layers)?,
                "imagelayer" => self.sheet.image_layers.push(name),
                other => return Err(refusal(format!("unknown layer type {}", quote(other)))),
            }
            self.sheet.check_room_for(layers.len()).map_err(refusal)?;
        }
        Ok(())
    }

    /// The maps of a world share a kind where they give one tile the same id.
    fn kind_of(&mut self, map: &MapContext<'_>, global_id: u32) -> Result<u32> {
        if global_id & ID_BITS == 0 {
            return Ok(EMPTY);
        }
        let (tileset, id) = map.tile(global_id);
        let picture = tileset.picture_in_layer(id, global_id, map.frame).map(Box::new);
        // Flipping a tile that stays in its cell changes nothing.
        let key = (tileset.serial, id, if picture.is_some() { global_id } else { global_id & ID_BITS });
        if let Some(&known) = self.kinds.get(&key) {
            return Ok(known);
        }
        self.mark_used(&tileset);
        let kind = crate::sheet::Kind { picture, ..tileset.kind(id, Some(global_id)) };
        Ok(*self.kinds.entry(key).or_insert(add_kind(map.source, &mut self.sheet.kinds, kind)?))
    }
}

fn blocks(layer: document::Layer) -> Vec<Block> {
    let document::Layer { width, height, data, .. } = layer;
    let whole = || document::Chunk {
        x: 0,
        y: 0,
        width,
        height,
        data: data.unwrap_or(Data::Ids(Vec::new())),
        line: None,
    };
    let (encoding, compression) = (Rc::<str>::from(layer.encoding), Rc::<str>::from(layer.compression));
    let block = |document::Chunk { x, y, width, height, data, line }| {
        let (encoding, compression) = (encoding.clone(), compression.clone());
        Block { area: Rect::new((x, y), (width, height)), line, encoding, compression, data }
    };
    layer.chunks.unwrap_or_else(|| vec![whole()]).into_iter().map(block).collect()
}

/// An infinite map spans its chunks, or if it has none, its objects.
fn extent(map: &MapContext<'_>, read: &document::Map, layers: &[Packed]) -> Result<Rect> {
    let (source, grid) = (map.source, &map.frame.grid);
    if layers.is_empty() {
        return Err(source.error("the map has no tile layer and no object layer"));
    }
    let areas =
        || layers.iter().flat_map(|(layer, blocks)| blocks.iter().map(move |block| (layer, block.area)));
    if !read.infinite {
        let whole = Span::of(Rect::new((0, 0), (read.width, read.height)));
        let bounds = whole.checked(source, "the map is")?;
        if areas().any(|(_, area)| Span::of(area).union(whole) != whole) {
            return Err(source
                .error(format!("a layer reaches outside the map's {}x{} cells", read.width, read.height)));
        }
        return Ok(bounds);
    }
    let shifted = |(layer, area): (&Layer, Rect)| {
        grid.shifted(area, grid.node_at(layer.offset.to_point()).unwrap_or_default())
    };
    if let Some(chunks) = areas().map(shifted).reduce(Span::union) {
        return chunks.checked(source, "the map's chunks span");
    }
    let objects = layers
        .iter()
        .flat_map(|(layer, _)| layer.objects.iter().map(|own| own.figure.bounds() + layer.offset));
    let spans = objects.filter_map(|bounds| grid.under(bounds));
    spans.reduce(Span::union).unwrap_or_default().checked(source, "the map's objects span")
}
