use std::path::PathBuf;

use giljabi::{Class, Terrain};

/// Says what the tiles of a Tiled, LDtk, PNG or CSV file mean in your game: which of them are walls, and what the
/// others cost.
///
/// ```no_run
/// use giljabi_formats::Legend;
/// let legend = Legend::new().walls("Walls").cost("property:mud", 4);
/// let map = legend.read("level.tmx")?.into_map()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Selectors
/// | selector | picks |
/// |---|---|
/// | `Walls`, `Group/Walls`, `Group` | every tile and every object of that layer or group, except points |
/// | `tile:3,7-9` | those Tiled global ids, IntGrid values or CSV values |
/// | `tile:desert/6` | tile 6 of the tileset `desert`, as the editor shows it |
/// | `tile:water`, `tile:#ff0000`, `tile:dark` | a named IntGrid value or a CSV word, a colour, a shade |
/// | `property:solid`, `property:kind=lava` | what has a property or an LDtk field that is not false, 0 or empty, or has that value |
/// | `class:Tree` | what has that class in Tiled, or the LDtk entities of that type |
/// | `object:gate` | the objects of that name |
/// | `shape:any`, `shape:trunk` | the collision shapes of tiles, or those of that name or class |
/// | `terrain:Water` | the tiles that have some of that Tiled terrain |
/// | `tag:Solid` | the LDtk tiles with that enum tag, and the entities with that tag |
/// | `group:Blocks` | the IntGrid values in that group |
/// | `tile:3@Ground` | any of the above, in one layer only |
///
/// CSV and PNG files have no layers, so you may leave out `tile:` for them.
///
/// # Which cells a shape covers
/// A shape covers each cell that it reaches more than an eighth of the way into. Where a wall passes between two cells
/// and covers neither, as a line along their border does, it becomes a closed and opaque [`Edge`](giljabi::Edge).
///
/// # Which choice wins
/// A cell is a wall if any layer has a wall there. Otherwise, the topmost tile or object that has a cost or a terrain
/// decides. If several choices pick it, the one that you made last wins. All other cells are [`Terrain::OPEN`].
///
/// If you choose neither walls nor a floor, the layers named `Collision` or `Walls` are the walls.
/// [`MapFile::notes`](crate::MapFile::notes) says so, and lists whatever looks like collision but is not used.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Legend {
    pub(crate) walls: Vec<String>,
    pub(crate) floors: Vec<String>,
    pub(crate) grounds: Vec<Ground<String>>,
    pub(crate) links: Vec<String>,
    pub(crate) cost_scale: Option<u16>,
    pub(crate) class: Class,
    pub(crate) level: Option<String>,
    pub(crate) has_all_levels: bool,
    pub(crate) project: Option<PathBuf>,
    pub(crate) separator: Option<char>,
}

/// A choice about open cells. `S` is a selector, first as typed and then as understood.
#[derive(Clone, Debug)]
pub(crate) enum Ground<S> {
    Terrain(S, Terrain),
    Cost(S, u16),
    CostProperty(String),
    CostValue,
}

impl<S> Ground<S> {
    pub(crate) fn selector(&self) -> Option<&S> {
        match self {
            Self::Terrain(selector, _) | Self::Cost(selector, _) => Some(selector),
            Self::CostProperty(_) | Self::CostValue => None,
        }
    }
}

impl Legend {
    /// Creates an empty legend. That is enough for a file that already makes clear which cells are walls.
    pub fn new() -> Self {
        Self::default()
    }

    /// Turns the tiles that `selector` picks into walls. The walls from earlier calls stay.
    pub fn walls(mut self, selector: impl Into<String>) -> Self {
        self.walls.push(selector.into());
        self
    }

    /// Makes the tiles that `selector` picks the only open cells. If you call it several times, the tiles from all
    /// the calls are open.
    pub fn floor(mut self, selector: impl Into<String>) -> Self {
        self.floors.push(selector.into());
        self
    }

    /// Gives a cost of 1 or more to the tiles that `selector` picks.
    ///
    /// The reader chooses an unused terrain id for each cost. [`MapFile::class`](crate::MapFile::class) then gives
    /// that terrain the cost.
    pub fn cost(mut self, selector: impl Into<String>, cost: u16) -> Self {
        self.grounds.push(Ground::Cost(selector.into(), cost));
        self
    }

    /// Takes the cost of each tile from the property with this name. If the tile has no such property, the property
    /// of its layer is used.
    pub fn cost_property(mut self, name: impl Into<String>) -> Self {
        self.grounds.push(Ground::CostProperty(name.into()));
        self
    }

    /// Uses the value of each open cell as its cost. This suits a CSV file that holds costs.
    pub fn cost_values(mut self) -> Self {
        self.grounds.push(Ground::CostValue);
        self
    }

    /// Multiplies every cost by `factor`, and rounds it to a whole number. Use it if the file has costs such as 1.5.
    ///
    /// Plain ground then costs `factor`, so the costs keep their proportions. Your own [terrains](Self::terrain) and the
    /// [links](Self::links) are not scaled.
    pub fn cost_scale(mut self, factor: u16) -> Self {
        self.cost_scale = Some(factor);
        self
    }

    /// Makes a one-way link of cost 1 from each object that `selector` picks to each object that it refers to. Use it
    /// for stairs and teleporters. A reference is an entity field in LDtk, or a property of the type `object` in Tiled.
    pub fn links(mut self, selector: impl Into<String>) -> Self {
        self.links.push(selector.into());
        self
    }

    /// Gives one of your game's own terrains to the tiles that `selector` picks. Each class can then have its own
    /// cost for that terrain.
    ///
    /// ```
    /// use giljabi::{Class, Query, Terrain};
    /// use giljabi_formats::Legend;
    /// # #[cfg(feature = "csv")] {
    /// const WATER: Terrain = Terrain::new(2);
    /// let legend = Legend::new().walls("rock").terrain("water", WATER).class(Class::new().forbid(WATER));
    /// let mut map = legend.parse("bay.csv", b"sand,water,sand,rock")?.into_map()?;
    /// assert!(map.path((0, 0), (2, 0)).is_err());
    ///
    /// let duck = map.add_class(Class::new().cost(WATER, 1))?;
    /// assert!(map.find(&Query::new((0, 0), (2, 0)).class(duck))?.path().is_some());
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn terrain(mut self, selector: impl Into<String>, terrain: Terrain) -> Self {
        self.grounds.push(Ground::Terrain(selector.into(), terrain));
        self
    }

    /// Sets the default class of the map. The reader adds the costs from the file to this class.
    pub fn class(mut self, class: Class) -> Self {
        self.class = class;
        self
    }

    /// Chooses a level of an LDtk project by its name, or by its number from 0. The default is the first.
    pub fn level(mut self, level: impl Into<String>) -> Self {
        self.level = Some(level.into());
        self
    }

    /// Opens all the levels of an LDtk world as one map, in the world's coordinates. Each depth becomes a floor, from
    /// the lowest up. If the project has several worlds, [`level`](Self::level) names the world or one of its levels.
    ///
    /// A Tiled `.world` file is always opened as one map.
    #[doc(alias = "world")]
    pub fn all_levels(mut self) -> Self {
        self.has_all_levels = true;
        self
    }

    /// Names the `.tiled-project` file that holds the default properties of classes. It is read in the same way as a
    /// tileset is. Without this, [`read`](Self::read) looks for one in the map's folder and the folders above it.
    pub fn project(mut self, path: impl Into<PathBuf>) -> Self {
        self.project = Some(path.into());
        self
    }

    /// Reads the file as CSV with this ASCII separator. The default is a comma, or a tab for a `.tsv` file.
    pub fn separator(mut self, separator: char) -> Self {
        self.separator = Some(separator);
        self
    }

    pub(crate) fn selectors(&self) -> impl Iterator<Item = &str> {
        let grounds = self.grounds.iter().filter_map(Ground::selector);
        self.walls.iter().chain(&self.floors).chain(grounds).map(String::as_str)
    }

    pub(crate) fn says_what_blocks(&self) -> bool {
        !(self.walls.is_empty() && self.floors.is_empty())
    }

    pub(crate) fn picks_tiles(&self) -> bool {
        self.says_what_blocks() || !self.grounds.is_empty()
    }
}
