//! Text maps. The library reads and writes their terrain; this adds the `S` and `G` marks.

use std::fmt;

use giljabi::{Cell, Tiles};

use crate::lines::Lines;
use crate::{Error, MapFile, Result};

pub(crate) fn parse(name: &str, text: &str) -> Result<MapFile> {
    let tiles = text.parse::<Tiles>().map_err(|error| {
        // Both errors print the line, and once is enough.
        let (message, prefix) = (error.to_string(), format!("line {}: ", error.line().unwrap_or(0)));
        Error::new(name, error.line(), message.strip_prefix(&prefix).unwrap_or(&message))
    })?;
    let mut file = MapFile::new(name, tiles);
    let mut lines = Lines::new(name, text);
    let mut y = 0;
    while let Some(row) = lines.next() {
        for (x, mark) in row.match_indices(['S', 'G']) {
            let cell = Cell::new(x as i32, y);
            match mark {
                "S" => file.starts.push((cell, lines.number())),
                _ => file.goals.push(cell),
            }
        }
        y += 1;
    }
    Ok(file)
}

/// Writes the text map, with its `S` and `G` marks and a newline after each row.
impl fmt::Display for MapFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let starts = self.starts.iter().map(|&(cell, _)| (cell, "S"));
        let mut marks: Vec<_> = starts.chain(self.goals.iter().map(|&cell| (cell, "G"))).collect();
        marks.sort_by_key(|(cell, _)| (cell.y, cell.x));
        let mut marks = marks.into_iter().peekable();
        for (y, row) in (0..).zip(self.tiles().to_string().lines()) {
            let mut written = 0;
            while let Some((cell, mark)) = marks.next_if(|(cell, _)| cell.y == y) {
                write!(f, "{}{mark}", &row[written..cell.x as usize])?;
                written = cell.x as usize + 1;
            }
            writeln!(f, "{}", &row[written..])?;
        }
        Ok(())
    }
}
