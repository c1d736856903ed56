//! The text map: a row a line, `.` open, `#` wall, `1` to `9` a cost, and `---` between floors.

use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::str::FromStr;

use super::{Map, MapBuilder, Terrain, Tiles};
use crate::error::{Error, Result, check_count};
use crate::geom::Place;

const NEXT_FLOOR: &str = "---";

/// Reads a text map of one floor. `S` and `G`, which mark a start and a goal in files, are open cells. A byte-order mark,
/// CRLF line endings, trailing spaces and empty lines are ignored.
impl FromStr for Tiles {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read_floor(rows(text))
    }
}

/// Reads a text map as [`Tiles`] does, but with floors.
///
/// A line `---` begins the next floor. A `>` and a `<` at the same cell of the next floor are a staircase, which costs 1
/// each way. A `=` is both letters at once.
impl FromStr for MapBuilder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let rows: Vec<_> = rows(text).collect();
        let floors: Vec<_> = rows.split(|row| row.1 == NEXT_FLOOR).collect();
        check_count("floors", floors.len(), Map::MAX_FLOORS)?;
        let mut dividers = rows.iter().filter(|row| row.1 == NEXT_FLOOR).map(|row| row.0).peekable();
        let mut line = dividers.peek().copied();
        let mut read = |rows: &[(usize, &str)]| {
            line = dividers.next().or(line);
            line.filter(|_| rows.is_empty())
                .map_or_else(|| read_floor(rows.iter().copied()), |line| Err(Error::EmptyFloor { line }))
        };
        let mut builder = Self::new(read(floors[0])?);
        for (floor, pair) in (0..).zip(floors.windows(2)) {
            builder = builder.floor(read(pair[1])?);
            for (y, (upper, lower)) in (0..).zip(pair[0].iter().zip(pair[1])) {
                let letters = (0..).zip(upper.1.bytes().zip(lower.1.bytes()));
                let stairs = letters.filter(|(_, letters)| matches!(letters, (b'>' | b'=', b'<' | b'=')));
                builder.stairs.extend(stairs.map(|(x, _)| Place::new((x, y), floor)));
            }
            check_count("links", 2 * builder.stairs.len(), Map::MAX_LINKS)?;
        }
        Ok(builder)
    }
}

/// The lines that are not empty, each with its number.
fn rows(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.trim_start_matches('\u{feff}').lines().map(str::trim_end))
        .filter(|(_, row)| !row.is_empty())
}

fn read_floor<'a>(rows: impl Iterator<Item = (usize, &'a str)>) -> Result<Tiles> {
    let mut terrain = Vec::new();
    let (mut width, mut height) = (0, 0);
    for (line, row) in rows {
        if height == 0 {
            width = row.len();
        }
        height += 1;
        Tiles::check_size(width as u64, height)?;
        for (column, letter) in (1..).zip(row.chars()) {
            terrain.push(terrain_of(letter).ok_or(Error::UnknownLetter { line, column, letter })?);
        }
        if row.len() != width {
            return Err(Error::RaggedRow { line, found: row.len(), expected: width });
        }
    }
    Tiles::new(width as u32, height as u32, terrain)
}

fn terrain_of(letter: char) -> Option<Terrain> {
    match letter {
        '.' | 'S' | 'G' | '>' | '<' | '=' => Some(Terrain::OPEN),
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

/// Reads a text map, as [`MapBuilder`] does, into a map of square cells with the default class.
impl FromStr for Map {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<MapBuilder>()?.build()
    }
}
