use std::path::Path;

use giljabi::{Cell, Tiles};

use crate::lines::{Lines, decode};
use crate::{Error, Result, moving_ai, text_map};

/// What a map file holds: the terrain, and any start and goals marked on it. It prints as a text map.
#[derive(Clone, Debug)]
pub struct MapFile {
    name: String,
    tiles: Tiles,
    /// Each with its line.
    pub(crate) starts: Vec<(Cell, usize)>,
    pub(crate) goals: Vec<Cell>,
}

impl MapFile {
    pub(crate) fn new(name: &str, tiles: Tiles) -> Self {
        Self { name: name.to_owned(), tiles, starts: Vec::new(), goals: Vec::new() }
    }

    /// Parses the contents of a text map or a Moving AI map, told apart by the header. It does no I/O: `name`
    /// is for messages.
    ///
    /// # Errors
    /// If the header is wrong, a row is ragged, a letter is unknown, or the map has more than 2²⁸ cells.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        let text = decode(bytes);
        let first_line = Lines::new(name, &text).next().unwrap_or_default();
        // People save text maps as `.map` too, so the extension only decides how to explain a bad first line.
        let named_map = Path::new(name).extension().is_some_and(|end| end.eq_ignore_ascii_case("map"));
        if moving_ai::is_header(first_line) || (named_map && first_line.parse::<Tiles>().is_err()) {
            Ok(Self::new(name, moving_ai::parse_map(Lines::new(name, &text))?))
        } else {
            text_map::parse(name, &text)
        }
    }

    /// The name that messages use for this file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The terrain.
    pub fn tiles(&self) -> &Tiles {
        &self.tiles
    }

    /// The terrain, to build a [`giljabi::Map`] from.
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
