//! What every editor's file comes down to: layers of tiles, whose meaning a [`Legend`](crate::Legend) gives.

mod offer;
mod paint;
mod palette;
mod selector;

use std::collections::BTreeMap;

use giljabi::{Layout, Projection, Rect};

use crate::Result;
use crate::source::Source;

/// The most cells, and the most tiles in all layers together. Each takes four bytes while a file is read, and a
/// compressed file can claim them in a few kilobytes.
pub(crate) const MAX_TILES: u64 = 1 << 26;

/// The most different tiles. Each takes some hundreds of bytes, and a table of heights may have as many as cells.
const MAX_KINDS: usize = 1 << 18;

pub(crate) struct Sheet {
    pub(crate) bounds: Rect,
    /// From the bottom up. Every chunk lies within the bounds.
    pub(crate) layers: Vec<Layer>,
    pub(crate) kinds: Vec<Kind>,
    /// The layers that hold no grid, each with what it is, such as "an object layer".
    pub(crate) other_layers: Vec<(String, &'static str)>,
    /// Each tileset's name and first id, in order of id.
    pub(crate) tilesets: Vec<(String, u32)>,
    /// Whether a tile may have any name, so that one which this file lacks is no mistake.
    pub(crate) free_names: bool,
    /// The selector of what blocks when the legend does not say.
    pub(crate) default_walls: Option<String>,
    pub(crate) geometry: Geometry,
    pub(crate) notes: Vec<String>,
}

/// How a file says that its cells are drawn.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Geometry {
    pub(crate) layout: Option<Layout>,
    pub(crate) tile_size: Option<[u32; 2]>,
    pub(crate) hex_side: Option<u32>,
    pub(crate) projection: Option<Projection>,
}

#[derive(Default)]
pub(crate) struct Layer {
    /// The names of its groups and then its own. Empty in a format without layers.
    pub(crate) path: Vec<String>,
    pub(crate) traits: Traits,
    pub(crate) chunks: Vec<Chunk>,
}

pub(crate) struct Chunk {
    pub(crate) area: Rect,
    /// An index into the sheet's kinds for each cell, in reading order.
    pub(crate) kinds: Vec<u32>,
}

/// One kind of tile.
#[derive(Clone, Default)]
pub(crate) struct Kind {
    pub(crate) number: Option<f64>,
    pub(crate) names: Vec<String>,
    /// Stands for no tile, so that its layer does not cover it.
    pub(crate) is_blank: bool,
    pub(crate) traits: Traits,
    /// The name and the class of each collision shape.
    pub(crate) shapes: Vec<[String; 2]>,
}

#[derive(Clone, Default)]
pub(crate) struct Traits {
    pub(crate) class: String,
    pub(crate) properties: BTreeMap<String, String>,
}

impl Sheet {
    pub(crate) fn new(bounds: Rect, layers: Vec<Layer>, kinds: Vec<Kind>) -> Self {
        Self {
            bounds,
            layers,
            kinds,
            other_layers: Vec::new(),
            tilesets: Vec::new(),
            free_names: false,
            default_walls: None,
            geometry: Geometry::default(),
            notes: Vec::new(),
        }
    }

    /// A sheet of one nameless layer.
    pub(crate) fn flat(area: Rect, cells: Vec<u32>, kinds: Vec<Kind>) -> Self {
        Self::new(area, vec![Layer { chunks: vec![Chunk { area, kinds: cells }], ..Layer::default() }], kinds)
    }

    fn has_layers(&self) -> bool {
        self.layers.iter().any(|layer| !layer.path.is_empty())
    }

    /// The traits of every kind of tile and every layer.
    fn traits(&self) -> impl Iterator<Item = &Traits> {
        self.kinds.iter().map(|kind| &kind.traits).chain(self.layers.iter().map(|layer| &layer.traits))
    }
}

impl Layer {
    /// Whether `name` is this layer's or one of its groups', alone or with the groups above it.
    fn answers_to(&self, name: &str) -> bool {
        (1..=self.path.len()).any(|end| self.path[end - 1] == name || self.path[..end].join("/") == name)
    }

    /// A property of a tile in this layer.
    fn property<'a>(&'a self, kind: &'a Kind, name: &str) -> Option<&'a str> {
        let value = kind.traits.properties.get(name).or(self.traits.properties.get(name));
        value.filter(|_| !kind.is_blank).map(String::as_str)
    }
}

/// Returns the new kind's index.
pub(crate) fn add_kind(source: Source<'_>, kinds: &mut Vec<Kind>, kind: Kind) -> Result<u32> {
    if kinds.len() > MAX_KINDS {
        return Err(
            source.error(format!("the map has more than the limit of {MAX_KINDS} different tiles or values"))
        );
    }
    kinds.push(kind);
    Ok(kinds.len() as u32 - 1)
}

/// Reads a number however it is spelled: `1`, `1.0` and `1e+00` are the same.
pub(crate) fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// Refuses a size before anything is allocated for it. `what` is the subject of the message.
pub(crate) fn checked_size(source: Source<'_>, what: &str, width: u64, height: u64) -> Result<[u32; 2]> {
    match width.saturating_mul(height) {
        0 => Err(source.error("the map has no cells")),
        1..=MAX_TILES => Ok([width as u32, height as u32]),
        _ => Err(source.error(format!("{what} {width}x{height}, past the limit of {MAX_TILES} cells"))),
    }
}
