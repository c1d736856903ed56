//! Making a map from tiles.

use alloc::{boxed::Box, vec::Vec};

use super::{Class, Fingerprint, Map, Terrain, Tiles};
use crate::error::Result;
use crate::geom::{Cell, Frame, Layout, Wrap};

/// Builds a [`Map`] with options that cannot be changed later.
///
/// ```
/// use giljabi::{Class, Map, Moves, Wrap};
/// let map = Map::builder("..#..".parse()?)
///     .class(Class::new().moves(Moves::Four))
///     .origin((-2, 0))
///     .wrap(Wrap::X)
///     .build()?;
/// assert_eq!(map.path((-1, 0), (1, 0))?.cost().to_f64(), 3.0);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MapBuilder {
    tiles: Tiles,
    class: Class,
    layout: Layout,
    origin: Cell,
    wrap: Wrap,
}

impl MapBuilder {
    pub(super) fn new(tiles: Tiles) -> Self {
        Self { tiles, class: Class::new(), layout: Layout::Square, origin: Cell::default(), wrap: Wrap::None }
    }

    /// Sets the default class.
    pub fn class(mut self, class: Class) -> Self {
        self.class = class;
        self
    }

    /// Sets the shape and arrangement of the cells.
    pub fn layout(mut self, layout: Layout) -> Self {
        self.layout = layout;
        self
    }

    /// Sets the coordinates of the top-left cell, which may be negative.
    pub fn origin(mut self, origin: impl Into<[i32; 2]>) -> Self {
        self.origin = Cell::of(origin);
        self
    }

    /// Joins opposite edges.
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.wrap = wrap;
        self
    }

    /// Builds the map and its indexes.
    ///
    /// # Errors
    /// - The class is invalid, as for [`Map::add_class`].
    /// - The origin puts a cell beyond `i32::MAX`.
    /// - The map wraps over an odd number of staggered rows or columns. Shifted and unshifted lines could
    ///   then not alternate across the edge.
    pub fn build(self) -> Result<Map> {
        let frame = Frame::new(self.tiles.placed_at(self.origin), self.layout, self.wrap)?;
        self.class.check(frame.shape)?;
        let tiles = if frame.transposed { self.tiles.transposed() } else { self.tiles };
        Ok(Map::assemble(frame, tiles.into_vec(), [self.class]))
    }
}

/// Creates a map of square cells with the default class.
impl From<Tiles> for Map {
    fn from(tiles: Tiles) -> Self {
        Self::assemble(Frame::square(tiles.placed_at(Cell::default())), tiles.into_vec(), [Class::new()])
    }
}

impl Map {
    /// `terrain` is in storage order, and `classes` have been checked and are at least one.
    pub(crate) fn assemble(
        frame: Frame,
        mut terrain: Vec<Terrain>,
        classes: impl IntoIterator<Item = Class>,
    ) -> Self {
        terrain.shrink_to_fit();
        let mut census = Box::new([0; 256]);
        let mut fingerprint = Fingerprint::new(&frame);
        for (index, &tile) in terrain.iter().enumerate() {
            census[tile.index()] += 1;
            fingerprint.toggle_tile(index, tile);
        }
        let (links, edit_log) = Default::default();
        let mut map = Self { frame, terrain, census, layers: Vec::new(), links, fingerprint, edit_log };
        for class in classes {
            map.push_class(class);
        }
        map
    }
}
