use std::path::PathBuf;
use std::sync::Arc;

use giljabi::{Cell, Class, Layout, Map, MapBuilder, Projection, Tiles, Wrap};

use crate::sheet::Geometry;
use crate::{Error, Legend, Result, saved};

/// What a map file holds: the terrain, its costs and layout, and any start and goals marked on it. It prints as a text map.
#[derive(Clone, Debug)]
pub struct MapFile {
    name: String,
    tiles: Tiles,
    class: Class,
    pub(crate) geometry: Geometry,
    pub(crate) notes: Vec<String>,
    pub(crate) linked_files: Vec<PathBuf>,
    pub(crate) origin: Cell,
    /// Each with its line.
    pub(crate) starts: Vec<(Cell, usize)>,
    pub(crate) goals: Vec<Cell>,
    pub(crate) saved: Option<Arc<Map>>,
}

impl MapFile {
    /// Plain tiles as a file: no layout, no marks, and the default class. `name` is for messages.
    pub fn new(name: &str, tiles: Tiles) -> Self {
        Self {
            name: name.to_owned(),
            tiles,
            class: Class::new(),
            geometry: Geometry::default(),
            notes: Vec::new(),
            linked_files: Vec::new(),
            origin: Cell::default(),
            starts: Vec::new(),
            goals: Vec::new(),
            saved: None,
        }
    }

    pub(crate) fn with_class(self, class: Class) -> Self {
        Self { class, ..self }
    }

    /// [`Legend::parse`], for a map that needs no legend.
    ///
    /// # Errors
    /// As for that.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        Legend::new().parse(name, bytes)
    }

    /// The name that messages use for this file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The terrain.
    pub fn tiles(&self) -> &Tiles {
        &self.tiles
    }

    /// The class that gives each terrain the cost that the file means. Derive a game's other classes from it.
    pub fn class(&self) -> &Class {
        &self.class
    }

    /// The layout, if the format states one.
    pub fn layout(&self) -> Option<Layout> {
        self.geometry.layout
    }

    /// The width and height in pixels of the box round a cell, if the format states them.
    pub fn tile_size(&self) -> Option<[u32; 2]> {
        self.geometry.tile_size
    }

    /// On hexagons, the length in pixels of the two sides that run along the box round a cell.
    pub fn hex_side(&self) -> Option<u32> {
        self.geometry.hex_side
    }

    /// Where the editor draws each cell, and so which cell a click picks. There is none if the format states no
    /// tile size, or one that no cell can have, or if a Tiled map is oblique.
    pub fn projection(&self) -> Option<Projection> {
        self.geometry.projection
    }

    /// What the reader assumed, and which selectors picked nothing, in words for a person.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The other files that were read for this map, such as its tilesets or its LDtk level. A tool can use the list to
    /// watch them for changes, or to avoid writing over them.
    pub fn linked_files(&self) -> &[PathBuf] {
        &self.linked_files
    }

    /// The coordinates of the top-left cell.
    pub fn origin(&self) -> Cell {
        self.origin
    }

    /// The whole map, if this is a file that [`save_map`](crate::save_map) wrote.
    pub fn saved(&self) -> Option<&Map> {
        self.saved.as_deref()
    }

    /// The map, with the file's class, layout and origin. A [saved](Self::saved) map comes back whole.
    ///
    /// # Errors
    /// As for [`MapBuilder::build`].
    pub fn into_map(self) -> giljabi::Result<Map> {
        match self.saved {
            Some(map) => Ok(Arc::unwrap_or_clone(map)),
            None => self.into_builder().build(),
        }
    }

    /// The map with this default class, layout and wrap in place of the file's. A [saved](Self::saved) map keeps
    /// its links, its other classes, and those of its bakes that still apply.
    ///
    /// # Errors
    /// As for [`MapBuilder::build`], or another class of a saved map does not suit the layout.
    pub fn into_map_with(mut self, class: Class, layout: Layout, wrap: Wrap) -> giljabi::Result<Map> {
        if class == self.class && self.saved().is_some_and(|map| (map.layout(), map.wrap()) == (layout, wrap))
        {
            return self.into_map();
        }
        let saved = self.saved.take();
        let mut map = self.into_builder().class(class).layout(layout).wrap(wrap).build()?;
        saved.map(|saved| saved::carry_over(&saved, &mut map)).transpose()?;
        Ok(map)
    }

    /// A builder that has the file's class, layout and origin, to change those or to add wrap. It has nothing
    /// more of a [saved](Self::saved) map; [`into_map_with`](Self::into_map_with) does.
    pub fn into_builder(self) -> MapBuilder {
        Map::builder(self.tiles)
            .class(self.class)
            .layout(self.geometry.layout.unwrap_or_default())
            .origin(self.origin)
    }

    /// The terrain alone, without the class, the layout and the origin.
    pub fn into_tiles(self) -> Tiles {
        self.tiles
    }

    /// The cell marked `S`, if there is one.
    ///
    /// # Errors
    /// If there are several. Such a map is still good for a caller that brings its own start.
    pub fn start(&self) -> Result<Option<Cell>> {
        match self.starts[..] {
            [] => Ok(None),
            [(start, _)] => Ok(Some(start)),
            [(first, _), (second, line), ..] => Err(Error::new(
                &self.name,
                Some(line),
                format!("the start is ambiguous: there is an S at {first} and another at {second}"),
            )),
        }
    }

    /// The cells marked `G`, in reading order.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }
}
