//! The map: terrain, classes, edits, and the indexes that every edit keeps fresh.

mod adjacency;
pub(crate) mod areas;
mod attachment;
pub(crate) mod bits;
pub(crate) mod boards;
mod builder;
mod class;
mod crossings;
mod edit;
mod fingerprint;
mod layer;
mod links;
mod regions;
mod text;
mod tiles;
mod turns;
pub(crate) mod union_find;
mod view;

use alloc::{boxed::Box, vec::Vec};
use core::fmt;

pub use attachment::Freshness;
pub(crate) use attachment::{Baked, Baseline};
pub use builder::MapBuilder;
pub(crate) use class::Rule;
pub use class::{Class, ClassId, Moves};
pub(crate) use fingerprint::Fingerprint;
use layer::Layer;
pub use links::Link;
use links::Links;
pub(crate) use links::{Hop, Hops};
pub use regions::{Area, AreaSummary};
pub use tiles::{Terrain, Tiles};
pub(crate) use view::View;

use crate::error::{Error, Result, check_count};
use crate::geom::{Cell, Frame, Layout, Rect, Wrap};

/// A grid of terrain, ready to be searched.
///
/// Edits repair every index before they return, and queries take `&Map` and change nothing. So an answer depends
/// on what the map holds now, never on how it got there, and any number of threads can search one map.
///
/// ```
/// use giljabi::{ClassId, Map, Rect, Terrain};
/// let mut map = Map::new(64, 64)?;
/// map.fill(Rect::new((30, 0), (2, 64)), Terrain::WALL)?;
/// assert!(!map.reachable(ClassId::DEFAULT, (0, 0), (63, 0))?);
/// map.stamp((30, 0), &"..".parse()?)?;
/// assert_eq!(map.path((0, 0), (63, 0))?.cost().to_f64(), 63.0);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone)]
pub struct Map {
    pub(crate) frame: Frame,
    /// In storage order.
    terrain: Vec<Terrain>,
    /// How many cells hold each terrain.
    census: Box<[u32; 256]>,
    layers: Vec<Layer>,
    links: Links,
    pub(crate) fingerprint: Fingerprint,
}

impl Map {
    /// The most classes that a map may have, the default one included.
    pub const MAX_CLASSES: usize = 256;

    /// A square map of open ground.
    ///
    /// # Errors
    /// It would have no cells, or more than [`Tiles::MAX_CELLS`].
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Tiles::filled(width, height, Terrain::OPEN).map(Self::from)
    }

    /// Starts a map with another layout, origin, wrap or default class than [`Map::from`] gives.
    pub fn builder(tiles: Tiles) -> MapBuilder {
        MapBuilder::new(tiles)
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.frame.bounds.width()
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.frame.bounds.height()
    }

    /// The top-left cell.
    pub fn origin(&self) -> Cell {
        self.frame.bounds.corner()
    }

    /// Every cell of the map.
    pub fn bounds(&self) -> Rect {
        self.frame.bounds
    }

    /// The shape and arrangement of the cells.
    pub fn layout(&self) -> Layout {
        self.frame.layout
    }

    /// Which edges are joined.
    pub fn wrap(&self) -> Wrap {
        self.frame.wrap
    }

    /// The terrain of a cell, or `None` outside the map.
    pub fn terrain(&self, cell: impl Into<[i32; 2]>) -> Option<Terrain> {
        self.frame.pos(Cell::of(cell)).ok().map(|pos| self.terrain[self.frame.index(pos)])
    }

    /// A copy of all the terrain, counted from (0, 0).
    pub fn tiles(&self) -> Tiles {
        let stored =
            Tiles::unchecked(self.frame.columns as u32, self.frame.rows as u32, self.terrain.clone());
        if self.frame.transposed { stored.transposed() } else { stored }
    }

    /// Whether a unit of `class` may stand at `cell`. Outside the map, or for an unknown class, it may not.
    pub fn is_open(&self, class: ClassId, cell: impl Into<[i32; 2]>) -> bool {
        let cell = Cell::of(cell);
        self.view(class).and_then(|view| Ok(view.is_open(self.frame.pos(cell)?))).unwrap_or(false)
    }

    /// Adds a kind of unit and builds its indexes, which every later edit then repairs too.
    ///
    /// # Errors
    /// The class has a size or a cost out of range, or is larger than one cell on hexagons, or the map already has
    /// [`Map::MAX_CLASSES`].
    pub fn add_class(&mut self, class: Class) -> Result<ClassId> {
        check_count("classes", self.layers.len() + 1, Self::MAX_CLASSES)?;
        class.check(self.frame.shape)?;
        Ok(self.push_class(class))
    }

    /// A class as it was added, or `None` if the map has no such class.
    pub fn class(&self, class: ClassId) -> Option<&Class> {
        self.layers.get(usize::from(class.0)).map(|layer| &layer.class)
    }

    /// The id of each class, from [`ClassId::DEFAULT`] on, in the order in which they were added.
    pub fn class_ids(&self) -> impl ExactSizeIterator<Item = ClassId> + Clone + use<> {
        (0..self.layers.len()).map(|index| ClassId(index as u8))
    }

    /// The bytes that the map and its indexes occupy, not counting bakes.
    pub fn memory_bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.census)
            + self.terrain.capacity()
            + self.links.memory_bytes()
            + self.layers.iter().map(Layer::memory_bytes).sum::<usize>()
    }

    pub(crate) fn classes(&self) -> impl ExactSizeIterator<Item = &Class> + Clone {
        self.layers.iter().map(|layer| &layer.class)
    }

    /// Whether any cell has this terrain.
    pub(crate) fn holds(&self, terrain: Terrain) -> bool {
        self.census[terrain.index()] > 0
    }

    /// The terrain in storage order.
    #[inline]
    pub(crate) fn stored_terrain(&self) -> &[Terrain] {
        &self.terrain
    }

    fn push_class(&mut self, class: Class) -> ClassId {
        let id = ClassId(self.layers.len() as u8);
        self.fingerprint.add_class(id, &class);
        self.layers.reserve_exact(1);
        self.layers.push(Layer::new(class, &self.frame, &self.terrain, &self.census));
        self.relink();
        id
    }

    #[inline]
    pub(crate) fn view(&self, class: ClassId) -> Result<View<'_>> {
        let index = usize::from(class.0);
        let layer = self.layers.get(index).ok_or(Error::UnknownClass { index })?;
        Ok(View { frame: &self.frame, layer, links: &self.links, ground: layer.ground(&self.terrain) })
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map")
            .field("bounds", &self.bounds())
            .field("layout", &self.layout())
            .field("wrap", &self.wrap())
            .field("classes", &self.layers.len())
            .field("links", &self.links().len())
            .finish_non_exhaustive()
    }
}
