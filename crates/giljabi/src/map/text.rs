//! The text map: a row a line, `.` open, `#` wall, `1` to `9` a cost.

use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::str::FromStr;

use super::{Map, Terrain, Tiles};
use crate::error::{Error, Result};

/// Reads a text map. `S` and `G`, which mark a start and a goal in files, are open cells. A byte-order mark,
/// CRLF line endings, trailing spaces and empty lines are ignored.
impl FromStr for Tiles {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim_end);
        let rows = (1..).zip(lines).filter(|(_, row)| !row.is_empty());
        let mut terrain = Vec::new();
        let (mut width, mut height) = (0, 0);
        for (line, row) in rows {
            if height == 0 {
                width = row.len();
            }
            height += 1;
            Self::check_size(width as u64, height)?;
            for (column, letter) in (1..).zip(row.chars()) {
                terrain.push(terrain_of(letter).ok_or(Error::UnknownLetter { line, column, letter })?);
            }
            if row.len() != width {
                return Err(Error::RaggedRow { line, found: row.len(), expected: width });
            }
        }
        Self::new(width as u32, height as u32, terrain)
    }
}

fn terrain_of(letter: char) -> Option<Terrain> {
    match letter {
        '.' | 'S' | 'G' => Some(Terrain::OPEN),
        '#' => Some(Terrain::WALL),
        '1'..='9' => Some(Terrain::new(letter as u8 - b'0')),
        _ => None,
    }
}

/// Writes a text map. Terrain above 9 has no letter, so it is written as `?`, which cannot be parsed again.
impl fmt::Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.as_slice().chunks(self.width() as usize) {
            for terrain in row {
                f.write_char(b"#.23456789".get(terrain.index()).map_or('?', |&letter| letter.into()))?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

/// Reads a text map, as [`Tiles`] does, into a map of square cells with the default class.
impl FromStr for Map {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<Tiles>().map(Self::from)
    }
}
