//! What every editor's file comes down to: layers of tiles and objects, whose meaning a [`Legend`](crate::Legend) gives.

mod coverage;
mod figure;
mod footprint;
mod grid;
mod offer;
mod paint;
mod palette;
mod places;
mod plan;
mod selector;
mod traits;
mod unused;

use std::collections::BTreeSet;
use std::rc::Rc;

use giljabi::{Layout, Place, Projection, Rect};
use kurbo::{Point, Vec2};

#[allow(unused_imports, reason = "each reader uses its own part")]
pub(crate) use self::{
    figure::{Figure, Form, Shape, Shapes},
    footprint::MARGIN,
    grid::{Grid, Node, Span},
    traits::{MAX_NAME_BYTES, Prefix, Traits, Value, Vocabulary, checked_name},
};
use crate::error::quote;
use crate::source::Source;
use crate::{Error, Result};

/// The most cells, and the most tiles in all layers together. Each takes four bytes while a file is read, and a
/// compressed file can claim them in a few kilobytes.
pub(crate) const MAX_TILES: u64 = 1 << 26;

/// The most different tiles. Each takes some hundreds of bytes, and a table of heights may have as many as cells.
const MAX_KINDS: usize = 1 << 18;

/// The most layers in all the levels of a world. Each selector is compared with the path of each.
const MAX_LAYERS: usize = 1 << 16;

pub(crate) struct Sheet {
    pub(crate) bounds: Rect,
    /// The floors after the first.
    pub(crate) further_floors: u16,
    /// The levels of a world, outside which every cell is a wall. It may be empty if there are no such cells.
    pub(crate) levels: Vec<Level>,
    /// From the bottom up.
    pub(crate) layers: Vec<Layer>,
    pub(crate) kinds: Vec<Kind>,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) image_layers: Vec<Rc<str>>,
    /// Each tileset's name, with its first id if the ids are those of one map.
    pub(crate) tilesets: Vec<(Rc<str>, Option<u32>)>,
    /// Why some tiles on the map have no tileset. It is an error only if a selector needs theirs.
    pub(crate) missing_tileset: Option<Error>,
    /// Whether classes may have default properties in a file that was not read.
    pub(crate) lacks_project: bool,
    /// Whether a tile may have any name, so that one which this file lacks is no mistake.
    pub(crate) free_names: bool,
    /// The selectors of what blocks when the legend does not say.
    pub(crate) default_walls: Vec<Rc<str>>,
    pub(crate) geometry: Geometry,
    pub(crate) grid: Grid,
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

pub(crate) struct Level {
    /// Quoted for a message.
    pub(crate) label: String,
    /// The number of layers that it and the levels before it have.
    pub(crate) layers_end: usize,
    /// In the level's own cells.
    pub(crate) area: Rect,
    pub(crate) shift: Node,
    pub(crate) floor: u16,
}

#[derive(Default)]
pub(crate) struct Layer {
    /// The names of its groups and then its own. Empty in a format without layers.
    pub(crate) path: Vec<Rc<str>>,
    pub(crate) traits: Rc<Traits>,
    pub(crate) floor: u16,
    /// In pixels. It includes the offsets of its groups and of its level.
    pub(crate) offset: Vec2,
    /// The size of its cells in cells of the map, if they differ.
    pub(crate) scale: Option<f64>,
    /// Whether the editor draws it by rules from another layer, so that its name says nothing of collision.
    pub(crate) is_automatic: bool,
    pub(crate) chunks: Vec<Chunk>,
    /// From the bottom up.
    pub(crate) objects: Vec<Object>,
}

pub(crate) struct Chunk {
    pub(crate) area: Rect,
    /// An index into the sheet's kinds for each cell, in reading order.
    pub(crate) kinds: Vec<u32>,
}

/// A thing that need not lie on a cell. It is measured in pixels from the centre of its layer's cell 0,0.
pub(crate) struct Object {
    pub(crate) kind: Rc<Kind>,
    pub(crate) figure: Figure,
    /// The point that stands for it as a place.
    pub(crate) spot: Point,
    pub(crate) place_names: Vec<Rc<str>>,
    /// What other objects call it, and what it calls those that it refers to.
    pub(crate) id: String,
    pub(crate) targets: Vec<String>,
}

/// One kind of tile, or one object: all that a selector looks at.
#[derive(Clone, Default)]
pub(crate) struct Kind {
    pub(crate) number: Option<f64>,
    /// The number without the flags that flip a tile, if it seems to have some.
    pub(crate) unflipped: Option<f64>,
    pub(crate) names: Vec<String>,
    /// The name of its tileset, and its id there.
    pub(crate) tile: Option<(Rc<str>, u32)>,
    /// Whether choosing its layer leaves it out, as it does an empty cell or a point.
    pub(crate) is_blank: bool,
    pub(crate) is_object: bool,
    pub(crate) traits: Rc<Traits>,
    pub(crate) shapes: Option<Rc<Shapes>>,
    /// Where a tile is drawn, from the centre of its cell. `None` if it and its shapes stay in that cell.
    pub(crate) picture: Option<Box<Figure>>,
}

impl Sheet {
    /// It has no cells yet.
    pub(crate) fn new(kinds: Vec<Kind>) -> Self {
        Self {
            bounds: Rect::new((0, 0), (0, 0)),
            further_floors: 0,
            levels: Vec::new(),
            layers: Vec::new(),
            kinds,
            vocabulary: Vocabulary::default(),
            image_layers: Vec::new(),
            tilesets: Vec::new(),
            missing_tileset: None,
            lacks_project: false,
            free_names: false,
            default_walls: Vec::new(),
            geometry: Geometry::default(),
            grid: Grid::default(),
            notes: Vec::new(),
        }
    }

    /// A sheet of one nameless layer.
    pub(crate) fn flat(area: Rect, cells: Vec<u32>, kinds: Vec<Kind>) -> Self {
        let layer = Layer { chunks: vec![Chunk { area, kinds: cells }], ..Layer::default() };
        Self { bounds: area, layers: vec![layer], ..Self::new(kinds) }
    }

    pub(crate) fn add_layer(&mut self, layer: Layer) -> Result<(), String> {
        self.check_room_for(1).map(|()| self.layers.push(layer))
    }

    pub(crate) fn check_room_for(&self, layers: usize) -> Result<(), String> {
        if self.layers.len() + layers > MAX_LAYERS {
            return Err(format!("there are more than the limit of {MAX_LAYERS} layers"));
        }
        Ok(())
    }

    /// Makes the sheet just hold its levels, and refuses a world that is too large.
    pub(crate) fn fit_levels(&mut self, source: Source<'_>) -> Result<()> {
        let spans = self.levels.iter().map(|level| self.grid.shifted(level.area, level.shift));
        self.bounds = spans.reduce(Span::union).unwrap_or_default().checked(source, "the world spans")?;
        self.further_floors = self.levels.iter().map(|level| level.floor).max().unwrap_or(0);
        let in_levels = self.levels.iter().map(|level| cell_count(level.area)).fold(0, u64::saturating_add);
        check_total(source, "the levels", in_levels)?;
        check_total(source, "the floors", self.cell_count())
    }

    fn has_layers(&self) -> bool {
        self.layers.iter().any(|layer| !layer.path.is_empty())
    }

    /// The cells of all the floors.
    fn cell_count(&self) -> u64 {
        cell_count(self.bounds) * (u64::from(self.further_floors) + 1)
    }

    /// The cell with this index. Indexes count floor by floor, in reading order.
    fn place(&self, index: usize) -> Place {
        let (width, height) = (self.bounds.width() as usize, self.bounds.height() as usize);
        let (corner, x, y) = (self.bounds.corner(), index % width, index / width % height);
        Place::new((corner.x + x as i32, corner.y + y as i32), (index / width / height) as u16)
    }
}

impl Layer {
    /// Whether `name` is this layer's or one of its groups', alone or with the groups above it.
    fn answers_to(&self, name: &str) -> bool {
        let mut rest = Some(name);
        self.path.iter().any(|own| {
            let after = rest.and_then(|rest| rest.strip_prefix(&**own));
            rest = after.and_then(|after| after.strip_prefix('/'));
            **own == *name || after == Some("")
        })
    }

    /// Its path, quoted for a message.
    pub(crate) fn label(&self) -> String {
        // More than a quote shows.
        const ENOUGH: usize = 64;
        let letters = self.path.iter().flat_map(|name| "/".chars().chain(name.chars()));
        quote(&letters.skip(1).take(ENOUGH).collect::<String>())
    }

    /// A property of a tile or an object in this layer.
    fn property<'a>(&'a self, kind: &'a Kind, name: &str) -> Option<&'a Value> {
        kind.traits.property(name).or_else(|| self.traits.property(name).filter(|_| !kind.is_blank))
    }
}

/// Those names of layers that say that they hold the walls. `Wall` often holds the pictures of a wall's face, so it
/// counts only if no other name does.
pub(crate) fn named_for_walls<'a>(names: impl Iterator<Item = &'a str> + Clone) -> BTreeSet<&'a str> {
    let among = |words: &[&str]| -> BTreeSet<_> {
        names
            .clone()
            .filter(|name| {
                words.iter().any(|word| name.strip_suffix(' ').unwrap_or(name).eq_ignore_ascii_case(word))
            })
            .collect()
    };
    Some(among(&["collision", "collisions", "walls"]))
        .filter(|found| !found.is_empty())
        .unwrap_or_else(|| among(&["wall"]))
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

pub(crate) fn cell_count(area: Rect) -> u64 {
    u64::from(area.width()) * u64::from(area.height())
}

/// Refuses a size before anything is allocated for it. `what` is the subject of the message.
pub(crate) fn checked_size(source: Source<'_>, what: &str, width: u64, height: u64) -> Result<[u32; 2]> {
    match width.saturating_mul(height) {
        0 => Err(source.error("the map has no cells")),
        1..=MAX_TILES => Ok([width as u32, height as u32]),
        _ => Err(source.error(format!("{what} {width}x{height}, past the limit of {MAX_TILES} cells"))),
    }
}

/// Refuses parts that are too large together. `what` names them.
pub(crate) fn check_total(source: Source<'_>, what: &str, cells: u64) -> Result<()> {
    if cells > MAX_TILES {
        return Err(
            source.error(format!("{what} have {cells} cells together, past the limit of {MAX_TILES}"))
        );
    }
    Ok(())
}
