//! Benchmark scenarios: queries with known lengths, and edits between them.

mod parse;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use giljabi::{Cell, Terrain, Tiles};

use crate::read::read_file;
use crate::{Error, MapFile, Result};

/// A benchmark scenario, which lists queries with known path lengths. It is either a Moving AI scenario (version 1 or
/// 1.0), or a GPPC scenario (version 2), which also edits the map between queries.
///
/// ```no_run
/// use giljabi::{Finder, Map, Query};
/// use giljabi_formats::{Command, Scenario};
///
/// let scenario = Scenario::read("arena.map.scen")?;
/// let mut map = scenario.read_map()?.into_map()?;
/// let mut finder = Finder::new();
/// for command in scenario.commands() {
///     match command {
///         Command::Stamp(stamp) => map.stamp(stamp.at(), stamp.tiles())?,
///         Command::Query(problem) => {
///             let outcome = finder.find(&map, &Query::new(problem.from(), problem.to()))?;
///             assert!(problem.accepts(outcome.path().map(|path| path.cost().to_f64())));
///         }
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scenario {
    name: String,
    map_path: Option<PathBuf>,
    size: (u32, u32),
    /// The first line that describes the map, to blame when the map is missing or another size.
    map_line: usize,
    /// The ends are corners, of which there is one more than cells each way.
    at_corners: bool,
    commands: Vec<Command>,
}

impl Scenario {
    /// Reads a scenario. For version 2, it also reads the patch file in the same folder. It does not open the map.
    ///
    /// # Errors
    /// Fails if a file cannot be read or is malformed, if a cell or a patch lies outside the size that the scenario
    /// states, or if there is no query.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::open(path.as_ref(), false)
    }

    /// Reads an any-angle scenario. Its starts and goals are the top-left corners of cells, so they may also lie on
    /// the right or bottom edge of the map.
    ///
    /// # Errors
    /// Fails for the same reasons as [`read`](Self::read).
    pub fn read_at_corners(path: impl AsRef<Path>) -> Result<Self> {
        Self::open(path.as_ref(), true)
    }

    fn open(path: &Path, at_corners: bool) -> Result<Self> {
        let name = path.to_string_lossy();
        let bytes = read_file(path).map_err(|cause| Error::access(&name, cause))?;
        parse::parse(path, &name, &bytes, at_corners)
    }

    /// Returns the path where the map should be. That is the scenario's folder, with the file name that the scenario
    /// gives. Returns `None` for version 2, whose map starts with every cell open.
    pub fn map_path(&self) -> Option<&Path> {
        self.map_path.as_deref()
    }

    /// Returns the map as it is before the first command. It reads the file at [`map_path`](Self::map_path). If there
    /// is no such path, every cell is open.
    ///
    /// # Errors
    /// Fails if the map cannot be read, or if its size is not the one that the scenario states.
    pub fn read_map(&self) -> Result<MapFile> {
        let Some(path) = &self.map_path else {
            let (width, height) = self.size;
            let tiles = Tiles::filled(width, height, Terrain::OPEN).map_err(|cause| self.map_error(cause))?;
            return Ok(MapFile::new(&self.name, tiles));
        };
        let name = path.to_string_lossy();
        let bytes = read_file(path)
            .map_err(|cause| self.map_error(format!("cannot read the map {name:?}: {cause}")))?;
        let file = MapFile::parse(&name, &bytes)?;
        self.check_map(&file)?;
        Ok(file)
    }

    /// Checks that the scenario can run on a map that you chose yourself.
    ///
    /// # Errors
    /// Fails if the size of the map is not the one that the scenario states, or if the map has floors.
    pub fn check_map(&self, map: &MapFile) -> Result<()> {
        if let floors @ 2.. = map.floors() {
            let name = map.name();
            return Err(
                self.map_error(format!("a scenario's cells have no floor, but {name} has {floors} floors"))
            );
        }
        let (width, height) = self.size;
        let found = (map.tiles().width(), map.tiles().height());
        if found == self.size {
            return Ok(());
        }
        Err(self.map_error(format!(
            "the scenario is for a map of size {width}x{height}, but {} is {}x{}",
            map.name(),
            found.0,
            found.1
        )))
    }

    /// Returns the queries and edits, in the order in which they run.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// Returns only the queries. There is always at least one.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.commands.iter().filter_map(|command| match command {
            Command::Query(problem) => Some(problem),
            Command::Stamp(_) => None,
        })
    }

    fn map_error(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(&self.name, Some(self.map_line), cause)
    }
}

/// One line of a scenario. This enum is exhaustive on purpose: a program that skipped an unknown command would get
/// wrong lengths.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Find a path.
    Query(Problem),
    /// Change the map.
    Stamp(Stamp),
}

/// A query and the published length of its path. In the public benchmarks, that length is for
/// [`giljabi::Moves::Eight`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Problem {
    from: Cell,
    to: Cell,
    expected: Option<f64>,
    tolerance: f64,
    line: usize,
}

impl Problem {
    /// Returns the start.
    pub fn from(&self) -> Cell {
        self.from
    }

    /// Returns the goal.
    pub fn to(&self) -> Cell {
        self.to
    }

    /// Returns the published length, or `None` if the scenario says that there is no path.
    pub fn expected(&self) -> Option<f64> {
        self.expected
    }

    /// Returns true if `length` matches the published length. It allows for the rounding in the file. Pass `None` if
    /// you found no path.
    pub fn accepts(&self, length: Option<f64>) -> bool {
        match (length, self.expected) {
            (Some(length), Some(expected)) => (length - expected).abs() <= self.tolerance,
            (length, expected) => length == expected,
        }
    }

    /// Returns the line of the query in the scenario, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

/// An edit of the map. Apply it with [`giljabi::Map::stamp`].
#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    at: Cell,
    tiles: Arc<Tiles>,
}

impl Stamp {
    /// Returns the cell of the map where the top-left tile goes.
    pub fn at(&self) -> Cell {
        self.at
    }

    /// Returns the terrain to write.
    pub fn tiles(&self) -> &Tiles {
        &self.tiles
    }
}
