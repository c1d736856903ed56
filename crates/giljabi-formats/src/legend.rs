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
/// | `Walls`, `Group/Walls`, `Group` | every tile of that layer or group |
/// | `tile:3,7-9` | those Tiled global ids, IntGrid values or CSV values |
/// | `tile:desert/6` | tile 6 of the tileset `desert`, as Tiled shows it |
/// | `tile:water`, `tile:#ff0000`, `tile:dark` | a named IntGrid value or a CSV word, a colour, a shade |
/// | `property:solid`, `property:kind=lava` | tiles or layers whose property is not false, 0 or empty, or has that value |
/// | `class:Tree` | tiles or layers of that class |
/// | `shape:any`, `shape:trunk` | tiles with a collision shape, or with one of that name or class |
/// | `tile:3@Ground` | any of the above, in one layer only |
///
/// CSV and PNG files have no layers, so you may leave out `tile:` for them.
///
/// # Which choice wins
/// A cell is a wall if any layer has a wall there. Otherwise, the topmost tile that has a cost or a terrain decides.
/// If several choices pick that tile, the one that you made last wins. All other cells are [`Terrain::OPEN`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Legend {
    pub(crate) walls: Vec<String>,
    pub(crate) floors: Vec<String>,
    pub(crate) grounds: Vec<Ground<String>>,
    pub(crate) class: Class,
    pub(crate) level: Option<String>,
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

    /// Reads the file as CSV with this ASCII separator. The default is a comma, or a tab for a `.tsv` file.
    pub fn separator(mut self, separator: char) -> Self {
        self.separator = Some(separator);
        self
    }

    pub(crate) fn selectors(&self) -> impl Iterator<Item = &str> {
        let grounds = self.grounds.iter().filter_map(|ground| match ground {
            Ground::Terrain(selector, _) | Ground::Cost(selector, _) => Some(selector),
            Ground::CostProperty(_) | Ground::CostValue => None,
        });
        self.walls.iter().chain(&self.floors).chain(grounds).map(String::as_str)
    }

    pub(crate) fn says_what_blocks(&self) -> bool {
        !(self.walls.is_empty() && self.floors.is_empty())
    }

    pub(crate) fn picks_tiles(&self) -> bool {
        self.says_what_blocks() || !self.grounds.is_empty()
    }
}
