//! Maps of the Tiled editor. Its XML and its JSON are each read into a [`Document`], which becomes a sheet.

mod block;
mod json;
mod sift;
mod xml;

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};

use ::tiled::{Orientation, StaggerAxis, StaggerIndex};
use giljabi::{Layout, Projection, Rect, Stagger};

use self::block::Block;
use crate::error::{list, quote};
use crate::sheet::{Chunk, Geometry, Kind, Layer, MAX_TILES, Sheet, Traits, add_kind, checked_size};
use crate::source::{Open, Source};
use crate::{Error, Result};

/// The top four bits of a global id flip and turn the tile.
const ID_BITS: u32 = 0x0fff_ffff;

struct Document {
    orientation: Orientation,
    stagger: (StaggerAxis, StaggerIndex),
    size: [u32; 2],
    is_infinite: bool,
    tile_size: [u32; 2],
    hex_side: Option<u32>,
    /// Each with its first global id.
    tilesets: Vec<(u32, TilesetEntry)>,
    layers: Layers,
}

enum TilesetEntry {
    Embedded(Tileset),
    Linked(String),
}

struct Tileset {
    name: String,
    /// The tiles that have something said about them, by their id in the tileset.
    tiles: BTreeMap<u32, Kind>,
}

#[derive(Default)]
struct Layers {
    /// Each without its chunks, and with the blocks that will become those.
    tiles: Vec<(Layer, Vec<Block>)>,
    others: Vec<(String, &'static str)>,
}

const OBJECT_LAYER: &str = "an object layer";
const IMAGE_LAYER: &str = "an image layer";

/// A layer or a group inside `group`, whose class and properties it inherits.
fn nested(group: &Layer, name: &str, own: Traits) -> Layer {
    let mut traits = group.traits.clone();
    traits.properties.extend(own.properties);
    if !own.class.is_empty() {
        traits.class = own.class;
    }
    Layer { path: [&group.path[..], &[name.to_owned()]].concat(), traits, chunks: Vec::new() }
}

/// A map of either form may use tilesets of either.
fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

pub(crate) fn parse(source: Source<'_>, text: &str, open: &mut Open<'_>) -> Result<Sheet> {
    let document = if is_json(text) { json::map(source, text)? } else { xml::map(source, text)? };
    let mut sheet =
        Sheet::new(document.bounds(source)?, Vec::new(), vec![Kind { is_blank: true, ..Kind::default() }]);
    sheet.geometry = document.geometry();
    let mut indexes = HashMap::from([(0, 0)]);
    let mut add =
        |id: u32, kind| add_kind(source, &mut sheet.kinds, Kind { number: Some(id.into()), ..kind });
    for (first, entry) in document.tilesets {
        let tileset = match entry {
            TilesetEntry::Embedded(tileset) => tileset,
            TilesetEntry::Linked(link) => source.follow("tileset", &link, open, |source, text| {
                if is_json(text) { json::tileset(source, text) } else { xml::tileset(source, text) }
            })?,
        };
        for (id, kind) in tileset.tiles {
            let id = first.max(1).saturating_add(id);
            indexes.insert(id, add(id, kind)?);
        }
        sheet.tilesets.push((tileset.name, first));
    }
    sheet.tilesets.sort_by_key(|&(_, first)| first);
    for (mut layer, blocks) in document.layers.tiles {
        for block in blocks {
            let (area, line) = (block.area, block.line);
            let mut kinds = block.decode().map_err(|cause| {
                Error::new(source.name, line, format!("the layer {}: {cause}", quote(&layer.path.join("/"))))
            })?;
            for run in kinds.chunk_by_mut(|one, next| one == next) {
                let id = run[0] & ID_BITS;
                run.fill(match indexes.entry(id) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => *new.insert(add(id, Kind::default())?),
                });
            }
            layer.chunks.push(Chunk { area, kinds });
        }
        sheet.layers.push(layer);
    }
    sheet.other_layers = document.layers.others;
    sheet.default_walls = lone_wall_layer(&sheet.layers);
    Ok(sheet)
}

/// A layer may as well be floor as walls, so only a map's one layer, under a name that says so, is taken for walls.
fn lone_wall_layer(layers: &[Layer]) -> Option<String> {
    let [layer] = layers else { return None };
    let says_walls =
        |name: &&String| ["wall", "collision"].contains(&name.to_lowercase().trim_end_matches('s'));
    layer.path.last().filter(says_walls).cloned()
}

impl Document {
    fn geometry(&self) -> Geometry {
        let stagger = match self.stagger {
            (StaggerAxis::Y, StaggerIndex::Odd) => Stagger::OddRows,
            (StaggerAxis::Y, StaggerIndex::Even) => Stagger::EvenRows,
            (StaggerAxis::X, StaggerIndex::Odd) => Stagger::OddColumns,
            (StaggerAxis::X, StaggerIndex::Even) => Stagger::EvenColumns,
        };
        let layout = match self.orientation {
            Orientation::Orthogonal | Orientation::Oblique => Layout::Square,
            Orientation::Isometric => Layout::Isometric,
            Orientation::Staggered => Layout::Staggered(stagger),
            Orientation::Hexagonal => Layout::Hex(stagger),
        };
        let hex_side = (self.orientation == Orientation::Hexagonal).then_some(self.hex_side.unwrap_or(0));
        let projection = Projection::tiled(layout, self.tile_size, hex_side.unwrap_or(0), self.size[1]).ok();
        let projection = projection.filter(|_| self.orientation != Orientation::Oblique);
        Geometry { layout: Some(layout), tile_size: Some(self.tile_size), hex_side, projection }
    }

    /// The map's extent. It checks every size that the file claims, before any block is decoded.
    fn bounds(&self, source: Source<'_>) -> Result<Rect> {
        if self.layers.tiles.is_empty() {
            let others = self.layers.others.iter().map(|(name, _)| quote(name)).collect::<Vec<_>>();
            let only = if others.is_empty() {
                String::new()
            } else {
                format!(", only objects or images: {}", list(others))
            };
            return Err(source.error(format!("the map has no tile layer{only}")));
        }
        let areas = || self.layers.tiles.iter().flat_map(|(_, blocks)| blocks).map(|block| block.area);
        let ends = |area: Rect| {
            let (x, y) = (i64::from(area.corner().x), i64::from(area.corner().y));
            [x, y, x + i64::from(area.width()), y + i64::from(area.height())]
        };
        let union =
            |a: [i64; 4], b: [i64; 4]| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])];
        let drawn = areas().map(ends).reduce(union).unwrap_or_default();
        let (what, [left, top, right, bottom]) = if self.is_infinite {
            ("the map's chunks span", drawn)
        } else {
            ("the map is", ends(Rect::new((0, 0), self.size)))
        };
        let size = checked_size(source, what, right.abs_diff(left), bottom.abs_diff(top))?;
        if union(drawn, [left, top, right, bottom]) != [left, top, right, bottom] {
            return Err(
                source.error(format!("a layer reaches outside the map's {}x{} cells", size[0], size[1]))
            );
        }
        let tiles: u64 = areas().map(|area| u64::from(area.width()) * u64::from(area.height())).sum();
        if tiles > MAX_TILES {
            return Err(source
                .error(format!("the layers have {tiles} cells together, past the limit of {MAX_TILES}")));
        }
        Ok(Rect::new((left as i32, top as i32), size))
    }
}
