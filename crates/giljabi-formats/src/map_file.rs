use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use giljabi::{Cell, Class, Edge, Layout, Link, Map, MapBuilder, Place, Projection, Tiles, Wrap};

use crate::error::{list, quote};
use crate::sheet::Geometry;
use crate::text_map::Stairs;
use crate::{Error, Legend, Result, saved};

/// The names of the places that are the default start and the default goals.
pub(crate) const START: &str = "S";
pub(crate) const GOAL: &str = "G";

/// The contents of a map file: the terrain, its costs, its layout, and the places that have a name. It prints as a
/// text map.
#[derive(Clone, Debug)]
pub struct MapFile {
    name: String,
    tiles: Tiles,
    pub(crate) further_floors: Vec<Tiles>,
    pub(crate) stairs: Stairs,
    /// The floors of a text map, as the library has joined them.
    pub(crate) with_stairs: Option<MapBuilder>,
    class: Class,
    pub(crate) geometry: Geometry,
    pub(crate) notes: Vec<String>,
    pub(crate) linked_files: Vec<PathBuf>,
    pub(crate) origin: Cell,
    pub(crate) edges: Vec<Edge>,
    pub(crate) links: Vec<Link>,
    places: BTreeMap<String, Vec<Place>>,
    /// The line of each `S` of a text map.
    pub(crate) start_lines: Vec<usize>,
    first_floor_goals: Vec<Cell>,
    pub(crate) saved: Option<Arc<Map>>,
}

impl MapFile {
    /// Creates a map file from plain tiles. It has the default class, no layout, and no start or goal. `name` appears
    /// in messages.
    pub fn new(name: &str, tiles: Tiles) -> Self {
        Self {
            name: name.to_owned(),
            tiles,
            further_floors: Vec::new(),
            stairs: Stairs::new(),
            with_stairs: None,
            class: Class::new(),
            geometry: Geometry::default(),
            notes: Vec::new(),
            linked_files: Vec::new(),
            origin: Cell::default(),
            edges: Vec::new(),
            links: Vec::new(),
            places: BTreeMap::new(),
            start_lines: Vec::new(),
            first_floor_goals: Vec::new(),
            saved: None,
        }
    }

    pub(crate) fn with_class(self, class: Class) -> Self {
        Self { class, ..self }
    }

    pub(crate) fn add_place(&mut self, name: &str, place: Place) {
        match self.places.get_mut(name) {
            Some(places) => places.push(place),
            None => drop(self.places.insert(name.to_owned(), vec![place])),
        }
        self.first_floor_goals.extend((name == GOAL && place.floor == 0).then_some(place.cell));
    }

    /// `x,y`, or `x,y,floor` if the map has floors.
    pub(crate) fn name_of(&self, Place { floor, cell }: Place) -> String {
        if self.floors() > 1 { format!("{cell},{floor}") } else { cell.to_string() }
    }

    /// Parses a map that needs no legend. This is [`Legend::parse`] with an empty legend.
    ///
    /// # Errors
    /// Fails for the same reasons as [`Legend::parse`].
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        Legend::new().parse(name, bytes)
    }

    /// Returns the name that messages use for this file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the terrain of every cell of floor 0.
    pub fn tiles(&self) -> &Tiles {
        &self.tiles
    }

    /// Returns the number of floors. A text map, a saved map or a whole LDtk world can have more than one.
    pub fn floors(&self) -> u16 {
        1 + self.further_floors.len() as u16
    }

    /// Returns the terrain of each floor, in order.
    pub fn floor_tiles(&self) -> impl Iterator<Item = &Tiles> {
        [&self.tiles].into_iter().chain(&self.further_floors)
    }

    /// Returns the class that gives each terrain its cost from the file. Build the other classes of your game from
    /// this one.
    pub fn class(&self) -> &Class {
        &self.class
    }

    /// Returns the layout, if the file states one.
    pub fn layout(&self) -> Option<Layout> {
        self.geometry.layout
    }

    /// Returns the width and height in pixels of the box around a cell, if the file states them.
    pub fn tile_size(&self) -> Option<[u32; 2]> {
        self.geometry.tile_size
    }

    /// For a map of hexagons, returns the length of a side in pixels. It measures the two sides that lie along the
    /// box around a cell.
    pub fn hex_side(&self) -> Option<u32> {
        self.geometry.hex_side
    }

    /// Returns the projection that the editor uses. It tells where each cell is drawn, and which cell a click
    /// selects.
    ///
    /// Returns `None` if the file states no tile size, if it states a size that no cell can have, or if it is an
    /// oblique Tiled map.
    pub fn projection(&self) -> Option<Projection> {
        self.geometry.projection
    }

    /// Returns notes for a person to read. They say what the reader had to assume, what it could not read, which
    /// selectors picked no cell, and what looks like collision but is not used. Show them to whoever made the map.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Returns the other files that were read for this map, such as its tilesets or its LDtk level. A tool can use
    /// the list to watch them for changes, or to avoid writing over them.
    pub fn linked_files(&self) -> &[PathBuf] {
        &self.linked_files
    }

    /// Returns the coordinates of the top-left cell.
    pub fn origin(&self) -> Cell {
        self.origin
    }

    /// Returns the whole map, if [`save_map`](crate::save_map) wrote this file.
    pub fn saved(&self) -> Option<&Map> {
        self.saved.as_deref()
    }

    /// Builds the map, with the file's class, layout, origin, edges, links and places. A [saved](Self::saved) map is returned with
    /// everything that was saved.
    ///
    /// # Errors
    /// Fails for the same reasons as [`MapBuilder::build`].
    pub fn into_map(self) -> giljabi::Result<Map> {
        match self.saved {
            Some(map) => Ok(Arc::unwrap_or_clone(map)),
            None => self.into_builder().build(),
        }
    }

    /// Builds the map with this default class, layout and wrap instead of the file's. A [saved](Self::saved) map
    /// keeps its floors, links, edges and other classes. It also keeps each bake that is still valid.
    ///
    /// # Errors
    /// Fails for the same reasons as [`MapBuilder::build`]. Also fails if another class of a saved map cannot be used
    /// with the layout, or if one of its edges no longer lies between neighbours.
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

    /// Returns a builder that has all that [`into_map`](Self::into_map) would build. Use it to change the class, the
    /// layout or the origin, or to add wrap.
    ///
    /// The builder does not have the links, edges, other classes or bakes of a [saved](Self::saved) map. To keep them, use
    /// [`into_map_with`](Self::into_map_with).
    pub fn into_builder(self) -> MapBuilder {
        let floors = || self.further_floors.into_iter().fold(Map::builder(self.tiles), MapBuilder::floor);
        let builder = self
            .with_stairs
            .unwrap_or_else(floors)
            .class(self.class)
            .layout(self.geometry.layout.unwrap_or_default())
            .origin(self.origin)
            .links(self.links)
            .edges(self.edges);
        self.places.into_iter().fold(builder, |builder, (name, places)| builder.places(&name, places))
    }

    /// Returns only the terrain of floor 0, without the class, the layout, the origin and the edges.
    pub fn into_tiles(self) -> Tiles {
        self.tiles
    }

    /// Returns the cells that have this name, in the order of the file. An unknown name has none.
    ///
    /// The names come from Tiled's objects, from LDtk's entities, and from the `S` and `G` of a text map. The
    /// [map](Map::places) keeps them, and so does a saved map.
    pub fn places(&self, name: &str) -> &[Place] {
        self.places.get(name).map_or(&[], Vec::as_slice)
    }

    /// Returns every name that a cell has, in the order of their bytes.
    pub fn place_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.places.keys().map(String::as_str)
    }

    /// Returns the one cell that has this name.
    ///
    /// # Errors
    /// Fails if no cell has the name, or if several have. The message lists the names, or those cells.
    pub fn place(&self, name: &str) -> Result<Place> {
        let cause = match self.places(name) {
            &[place] => return Ok(place),
            [] if self.places.is_empty() => format!("there is no place {}; the map names none", quote(name)),
            [] => format!(
                "there is no place {}; the map has {}",
                quote(name),
                list(self.place_names().map(quote))
            ),
            several => {
                let cells = list(several.iter().map(|&place| format!("({})", self.name_of(place))));
                format!("{} places have the name {}: {cells}", several.len(), quote(name))
            }
        };
        Err(Error::new(&self.name, None, cause))
    }

    /// Returns the cell marked `S`, if there is one.
    ///
    /// # Errors
    /// Fails if several cells are marked `S`. You can still use such a map if you choose the start yourself. Also fails
    /// if the `S` is not on floor 0; use [`start_place`](Self::start_place) for a map with floors.
    pub fn start(&self) -> Result<Option<Cell>> {
        match self.start_place()? {
            Some(Place { floor: floor @ 1.., .. }) => {
                let cause = format!("the start is on floor {floor}, but only floor 0 can be used here");
                Err(Error::new(&self.name, self.start_lines.first().copied(), cause))
            }
            start => Ok(start.map(|place| place.cell)),
        }
    }

    /// Returns the cell marked `S` with its floor, if there is one.
    ///
    /// # Errors
    /// Fails if several cells are marked `S`.
    pub fn start_place(&self) -> Result<Option<Place>> {
        match *self.places(START) {
            [] => Ok(None),
            [start] => Ok(Some(start)),
            [first, second, ..] => {
                let [first, second] = [first, second].map(|place| self.name_of(place));
                let cause =
                    format!("the start is ambiguous: there is an S at {first} and another at {second}");
                Err(Error::new(&self.name, self.start_lines.get(1).copied(), cause))
            }
        }
    }

    /// Returns the cells of floor 0 that are marked `G`, row by row from the top left.
    pub fn goals(&self) -> &[Cell] {
        &self.first_floor_goals
    }

    /// Returns the cells of every floor that are marked `G`, floor by floor and row by row.
    pub fn goal_places(&self) -> &[Place] {
        self.places(GOAL)
    }
}
