//! The map: terrain, classes, edits, and the indexes that every edit keeps fresh.

mod adjacency;
pub(crate) mod areas;
mod attachment;
pub(crate) mod bits;
pub(crate) mod boards;
mod builder;
mod class;
mod class_set;
mod crossings;
mod difference;
mod edges;
mod edit;
mod edit_log;
mod fingerprint;
mod layer;
mod layer_edges;
mod links;
mod places;
mod prices;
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
pub(crate) use class_set::ClassSet;
pub(crate) use difference::Change;
pub use edges::Edge;
pub(crate) use edges::{EdgeKey, EdgeRule, Edges, StepTable, Toll};
pub(crate) use edit_log::Edit;
use edit_log::{EditLog, Effect};
pub(crate) use fingerprint::Fingerprint;
use layer::{Contents, Layer};
pub use links::Link;
pub(crate) use links::{Hop, Hops, Links};
use places::NamedPlaces;
pub use regions::{Area, AreaSummary};
pub use tiles::{Terrain, Tiles};
pub(crate) use view::View;

use crate::error::{Error, Result, check_count};
use crate::geom::{Cell, Frame, Layout, Place, Rect, Wrap};

/// A grid of terrain, ready to be searched.
///
/// An edit updates the map's indexes before it returns. A query takes `&Map` and changes nothing. A result
/// therefore depends only on the map's current contents, not on earlier edits, and any number of threads can
/// search one map.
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
    pub(crate) links: Links,
    pub(crate) edges: Edges,
    pub(crate) fingerprint: Fingerprint,
    edit_log: EditLog,
    places: NamedPlaces,
}

impl Map {
    /// The most classes that a map may have, the default one included.
    pub const MAX_CLASSES: usize = 256;

    /// The most floors that a map may have.
    pub const MAX_FLOORS: usize = crate::geom::MAX_FLOORS;

    /// Creates a map of square cells that are all open.
    ///
    /// # Errors
    /// The map would have no cells, or more than [`Tiles::MAX_CELLS`].
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Tiles::filled(width, height, Terrain::OPEN).map(Self::from)
    }

    /// Returns a builder with which you can choose the layout, origin, wrap and default class. [`Map::from`]
    /// uses the defaults for all of these.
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

    /// The number of floors, which is 1 unless the builder has [added some](MapBuilder::floor).
    pub fn floors(&self) -> u16 {
        self.frame.floors
    }

    /// The top-left cell.
    pub fn origin(&self) -> Cell {
        self.frame.bounds.corner()
    }

    /// Returns the rectangle that covers the whole of floor 0.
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
    pub fn terrain(&self, cell: impl Into<Place>) -> Option<Terrain> {
        self.frame.pos(cell).ok().map(|pos| self.terrain[self.frame.index(pos)])
    }

    /// Returns a copy of the terrain of floor 0. Its top-left cell is (0, 0), whatever the map's origin is.
    pub fn tiles(&self) -> Tiles {
        self.floor_tiles().next().unwrap_or_else(|| unreachable!("a map has a floor"))
    }

    /// Returns the same for each floor, in order.
    pub fn floor_tiles(&self) -> impl ExactSizeIterator<Item = Tiles> {
        let frame = &self.frame;
        (0..frame.floors).map(move |floor| {
            let window = frame.floor_window(floor);
            let terrain = self.terrain[frame.index(window.min)..][..window.area()].to_vec();
            let stored = Tiles::unchecked(frame.columns as u32, frame.floor_rows as u32, terrain);
            if frame.transposed { stored.transposed() } else { stored }
        })
    }

    /// Returns whether a unit of `class` may stand at `cell`. The result is `false` if the cell is outside
    /// the map or the class is unknown.
    pub fn is_open(&self, class: ClassId, cell: impl Into<Place>) -> bool {
        self.view(class).and_then(|view| Ok(view.is_open(self.frame.pos(cell)?))).unwrap_or(false)
    }

    /// Adds a class of unit and builds its indexes. Every later edit updates those indexes too.
    ///
    /// # Errors
    /// The class's size or one of its costs is out of range, its size is above 1 on a hexagonal map, or the
    /// map already has [`Map::MAX_CLASSES`] classes.
    pub fn add_class(&mut self, class: Class) -> Result<ClassId> {
        check_count("classes", self.layers.len() + 1, Self::MAX_CLASSES)?;
        class.check(self.frame.shape)?;
        self.edit_log.record(self.fingerprint, [self.frame.whole()].into_iter(), Effect::default());
        Ok(self.push_class(class))
    }

    /// Returns the class with this id, or `None` if the map has no such class.
    pub fn class(&self, class: ClassId) -> Option<&Class> {
        self.layers.get(usize::from(class.0)).map(|layer| &layer.class)
    }

    /// Returns the id of each class in the order in which the classes were added, starting with
    /// [`ClassId::DEFAULT`].
    pub fn class_ids(&self) -> impl ExactSizeIterator<Item = ClassId> + Clone + use<> {
        (0..self.layers.len()).map(|index| ClassId(index as u8))
    }

    /// Returns the memory that the map and its indexes use, in bytes. Bakes are not counted.
    pub fn memory_bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.census)
            + self.terrain.capacity()
            + self.links.memory_bytes()
            + self.edges.memory_bytes()
            + self.edit_log.memory_bytes()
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
        self.layers.push(Layer::new(id, class, self.contents()));
        id
    }

    fn contents(&self) -> Contents<'_> {
        let Self { frame, terrain, census, links, edges, .. } = self;
        Contents { frame, terrain, census, links, edges }
    }

    /// Has `repair` bring each class's indexes up to date.
    fn with_layers(&mut self, mut repair: impl FnMut(&mut Layer, Contents<'_>)) {
        let mut layers = core::mem::take(&mut self.layers);
        layers.iter_mut().for_each(|layer| repair(layer, self.contents()));
        self.layers = layers;
    }

    #[inline]
    pub(crate) fn view(&self, class: ClassId) -> Result<View<'_>> {
        let index = usize::from(class.0);
        let layer = self.layers.get(index).ok_or(Error::UnknownClass { index })?;
        Ok(View {
            map: self,
            frame: &self.frame,
            layer,
            links: &self.links,
            ground: layer.ground(&self.terrain),
        })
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
