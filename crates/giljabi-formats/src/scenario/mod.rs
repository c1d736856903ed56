//! Benchmark scenarios: queries with known lengths, and edits between them.

mod parse;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use giljabi::{Cell, Terrain, Tiles};

use crate::read::read_file;
use crate::{Error, MapFile, Result};

/// A Moving AI scenario (version 1 or 1.0), or one of GPPC's with edits (version 2).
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
    /// Reads a scenario and, for version 2, the patch file beside it. The map is not opened.
    ///
    /// # Errors
    /// If a file cannot be read or is malformed, a cell or a patch lies outside the stated size, or there is
    /// no query.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::open(path.as_ref(), false)
    }

    /// Reads an any-angle scenario. Its ends are the top-left corners of cells, so they may also lie on the
    /// map's right or bottom edge.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_at_corners(path: impl AsRef<Path>) -> Result<Self> {
        Self::open(path.as_ref(), true)
    }

    fn open(path: &Path, at_corners: bool) -> Result<Self> {
        let name = path.to_string_lossy();
        let bytes = read_file(path).map_err(|cause| Error::new(&name, None, cause))?;
        parse::parse(path, &name, &bytes, at_corners)
    }

    /// Where the map should be: beside the scenario, under the base name that the scenario gives. `None` for
    /// version 2, whose map starts all open.
    pub fn map_path(&self) -> Option<&Path> {
        self.map_path.as_deref()
    }

    /// The map before the first command: the file at [`map_path`](Self::map_path), or all open.
    ///
    /// # Errors
    /// If the map cannot be read, or is not the size that the scenario states.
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

    /// Checks that the scenario can run on a map of the caller's choice.
    ///
    /// # Errors
    /// If the map is not the size that the scenario states.
    pub fn check_map(&self, map: &MapFile) -> Result<()> {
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

    /// The queries and edits, in the order in which they run.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// The queries alone. There is at least one.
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

/// One line of a scenario. Exhaustive, because a runner that skipped a command would get wrong lengths.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Find a path.
    Query(Problem),
    /// Change the map.
    Stamp(Stamp),
}

/// A query and its published length, which in the public benchmarks is for [`giljabi::Moves::Eight`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Problem {
    from: Cell,
    to: Cell,
    expected: Option<f64>,
    tolerance: f64,
    line: usize,
}

impl Problem {
    /// The start.
    pub fn from(&self) -> Cell {
        self.from
    }

    /// The goal.
    pub fn to(&self) -> Cell {
        self.to
    }

    /// The published length, or `None` if the scenario says that there is no path.
    pub fn expected(&self) -> Option<f64> {
        self.expected
    }

    /// Whether `length` (`None` for no path) is the published one, allowing for the file's rounding.
    pub fn accepts(&self, length: Option<f64>) -> bool {
        match (length, self.expected) {
            (Some(length), Some(expected)) => (length - expected).abs() <= self.tolerance,
            (length, expected) => length == expected,
        }
    }

    /// The query's line in the scenario, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

/// An edit, for [`giljabi::Map::stamp`].
#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    at: Cell,
    tiles: Arc<Tiles>,
}

impl Stamp {
    /// Where the top-left cell of the tiles goes.
    pub fn at(&self) -> Cell {
        self.at
    }

    /// The terrain to write.
    pub fn tiles(&self) -> &Tiles {
        &self.tiles
    }
}
