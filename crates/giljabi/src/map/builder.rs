//! Making a map from tiles.

use alloc::{boxed::Box, vec::Vec};

use super::{Class, Edge, Fingerprint, Link, Map, NamedPlaces, Terrain, Tiles};
use crate::error::{Error, Result};
use crate::geom::{Cell, Frame, Layout, Place, Pos, Wrap};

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
    /// The floors after the first.
    floors: Vec<Tiles>,
    /// The staircases of a text map: each one's offset from the origin, on the first of its two floors.
    pub(super) stairs: Vec<Place>,
    links: Vec<Link>,
    edges: Vec<Edge>,
    places: NamedPlaces,
    class: Class,
    layout: Layout,
    origin: Cell,
    wrap: Wrap,
}

impl MapBuilder {
    pub(super) fn new(tiles: Tiles) -> Self {
        Self {
            tiles,
            floors: Vec::new(),
            stairs: Vec::new(),
            links: Vec::new(),
            edges: Vec::new(),
            places: NamedPlaces::new(),
            class: Class::new(),
            layout: Layout::Square,
            origin: Cell::default(),
            wrap: Wrap::None,
        }
    }

    /// Adds a floor, which must have the size of the first. Join floors with [links](crate::Link).
    pub fn floor(mut self, tiles: Tiles) -> Self {
        self.floors.push(tiles);
        self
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

    /// Sets the coordinates of the top-left cell, which may be negative. The links, edges and places that you have
    /// already given move with the map.
    pub fn origin(mut self, origin: impl Into<[i32; 2]>) -> Self {
        let (old, new) = (self.origin, Cell::of(origin));
        let links = self.links.iter_mut().flat_map(|link| [&mut link.from, &mut link.to]);
        let edges = self.edges.iter_mut().flat_map(|edge| [&mut edge.from, &mut edge.to]);
        for Place { cell, .. } in links.chain(edges).chain(self.places.values_mut().flatten()) {
            cell.x = cell.x.wrapping_sub(old.x).wrapping_add(new.x);
            cell.y = cell.y.wrapping_sub(old.y).wrapping_add(new.y);
        }
        self.origin = new;
        self
    }

    /// Adds links, as [`Map::add_links`] does.
    pub fn links(mut self, links: impl IntoIterator<Item = Link>) -> Self {
        self.links.extend(links);
        self
    }

    /// Adds edges, as [`Map::add_edges`] does.
    pub fn edges(mut self, edges: impl IntoIterator<Item = Edge>) -> Self {
        self.edges.extend(edges);
        self
    }

    /// Gives a name to cells, as [`Map::set_places`] does.
    pub fn places(mut self, name: &str, cells: impl IntoIterator<Item: Into<Place>>) -> Self {
        self.places.insert(name.into(), cells.into_iter().map(Into::into).collect());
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
    /// - The floors differ in size, are too many, or wrap along y. If columns are shifted, they cannot wrap along x.
    /// - The map refuses one of the links, edges or places.
    pub fn build(self) -> Result<Map> {
        let frame = Frame::new(self.tiles.placed_at(self.origin), self.layout, self.wrap)?;
        let (frame, expected) =
            (frame.with_floors(1 + self.floors.len())?, [self.tiles.width(), self.tiles.height()]);
        self.class.check(frame.shape)?;
        let stored = |tiles: Tiles| if frame.transposed { tiles.transposed() } else { tiles }.into_vec();
        let mut terrain = stored(self.tiles);
        for (floor, tiles) in (1..).zip(self.floors) {
            if [tiles.width(), tiles.height()] != expected {
                return Err(Error::FloorSize {
                    floor,
                    width: tiles.width(),
                    height: tiles.height(),
                    expected,
                });
            }
            terrain.resize(frame.index(frame.floor_window(floor as u16).min), Terrain::WALL);
            terrain.extend(stored(tiles));
        }
        let mut map = Map::assemble(frame, terrain, [self.class]);
        map.add_links(self.stairs.into_iter().flat_map(|Place { floor, cell }| {
            let cell = Cell::new(self.origin.x + cell.x, self.origin.y + cell.y);
            Link::new(Place::new(cell, floor), Place::new(cell, floor + 1), 1).both_ways()
        }))?;
        if !self.links.is_empty() {
            map.add_links(self.links)?;
        }
        map.add_edges(self.edges)?;
        self.places.into_iter().try_for_each(|(name, places)| map.set_places(&name, places))?;
        Ok(map)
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
        for (y, row) in (0..).zip(terrain.chunks_mut(frame.columns as usize)) {
            if frame.is_between_floors(y) {
                row.fill(Terrain::WALL);
                continue;
            }
            for (index, &tile) in (frame.index(Pos { x: 0, y })..).zip(&*row) {
                census[tile.index()] += 1;
                fingerprint.toggle_tile(index, tile);
            }
        }
        let (links, edges, edit_log, places) = Default::default();
        let mut map =
            Self { frame, terrain, census, layers: Vec::new(), links, edges, fingerprint, edit_log, places };
        for class in classes {
            map.push_class(class);
        }
        map
    }
}
