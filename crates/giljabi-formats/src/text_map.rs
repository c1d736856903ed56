//! Text maps. The library reads their terrain, floors and stairs; this adds the `S` and `G` marks, and writes them all.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use giljabi::{Link, Map, MapBuilder, Place, Terrain, Tiles};

use crate::error::list;
use crate::lines::Lines;
use crate::map_file::{GOAL, START};
use crate::{Error, MapFile, Result};

const NEXT_FLOOR: &str = "---";

/// The letter `>`, `<` or `=` of each cell that has one. The cells count from the map's top left.
pub(crate) type Stairs = BTreeMap<Place, char>;

pub(crate) fn parse(name: &str, text: &str) -> Result<MapFile> {
    let refusal = |error| located(name, text, &error);
    let mut file = if Lines::new(name, text).any(|row| row == NEXT_FLOOR) {
        let builder = text.parse::<MapBuilder>().map_err(refusal)?;
        let mut floors = floors(name, text)?;
        let mut file = MapFile::new(name, floors.remove(0));
        (file.further_floors, file.with_stairs) = (floors, Some(builder));
        file
    } else {
        MapFile::new(name, text.parse().map_err(refusal)?)
    };
    read_marks(&mut file, Lines::new(name, text));
    file.notes.extend(unpaired_stairs(&file));
    Ok(file)
}

fn located(name: &str, text: &str, error: &giljabi::Error) -> Error {
    let row = error.line().and_then(|line| text.lines().nth(line - 1)).unwrap_or_default();
    // Word processors turn three hyphens into a dash.
    if row.trim_start().starts_with("--") && row.trim_end() != NEXT_FLOOR || row.starts_with(['–', '—']) {
        return Error::new(name, error.line(), "a line between two floors is ---, with nothing else on it");
    }
    // Both errors print the line, and once is enough.
    let (message, prefix) = (error.to_string(), format!("line {}: ", error.line().unwrap_or(0)));
    Error::new(name, error.line(), message.strip_prefix(&prefix).unwrap_or(&message))
}

/// The terrain of each floor of a text that the library has accepted. There is at least one.
fn floors(name: &str, text: &str) -> Result<Vec<Tiles>> {
    let (mut floors, mut lines) = (Vec::<Tiles>::new(), Lines::new(name, text));
    while let Some(first_row) = lines.next() {
        let line = Some(lines.number());
        let rows: Vec<_> =
            [first_row].into_iter().chain(lines.by_ref().take_while(|&row| row != NEXT_FLOOR)).collect();
        let tiles: Tiles = rows.join("\n").parse().map_err(|cause| Error::new(name, line, cause))?;
        let size = |tiles: &Tiles| format!("{}x{}", tiles.width(), tiles.height());
        if let Some(expected) = floors.first().map(size).filter(|expected| *expected != size(&tiles)) {
            let cause = format!("floor {} is {}, but floor 0 is {expected}", floors.len(), size(&tiles));
            return Err(Error::new(name, line, cause));
        }
        floors.push(tiles);
    }
    Ok(floors)
}

fn read_marks(file: &mut MapFile, mut lines: Lines<'_>) {
    let (mut floor, mut y) = (0, 0);
    while let Some(row) = lines.next() {
        for (x, letter) in (0..).zip(row.bytes()) {
            let place = Place::new((x, y), floor);
            match letter {
                b'S' => {
                    file.add_place(START, place);
                    file.start_lines.push(lines.number());
                }
                b'G' => file.add_place(GOAL, place),
                b'>' | b'<' | b'=' => file.stairs.extend([(place, letter.into())]),
                _ => {}
            }
        }
        (floor, y) = if row == NEXT_FLOOR { (floor + 1, 0) } else { (floor, y + 1) };
    }
}

/// A note on the letters for stairs that lead nowhere, which is most likely a slip of one column.
fn unpaired_stairs(file: &MapFile) -> Option<String> {
    let is_paired = |place: Place, letter: char| {
        let letter_on = |floor: Option<u16>| file.stairs.get(&Place { floor: floor?, ..place });
        letter != '<' && letter_on(Some(place.floor + 1)).is_some_and(|&next| next != '>')
            || letter != '>' && letter_on(place.floor.checked_sub(1)).is_some_and(|&before| before != '<')
    };
    let unpaired = file.stairs.iter().filter(|&(&place, &letter)| !is_paired(place, letter));
    let names: Vec<_> =
        unpaired.map(|(&place, letter)| format!("{letter} at {}", file.name_of(place))).collect();
    let rule = "a staircase is a > with a < at the same cell of the next floor, so these lead nowhere";
    (!names.is_empty()).then(|| format!("{rule}: {}", list(names)))
}

/// The letters for those links of a map that a text map can hold.
pub(crate) fn stairs_of(map: &Map) -> Stairs {
    let (links, origin, mut stairs) = (map.links().collect::<HashSet<_>>(), map.origin(), Stairs::new());
    for &link in &links {
        let upper = link.places()[0];
        let lower = Place { floor: upper.floor + 1, ..upper };
        let [down, up] = Link::new(upper, lower, 1).both_ways();
        let is_plain = |end| map.terrain(end) == Some(Terrain::OPEN);
        if link == down && links.contains(&up) && is_plain(upper) && is_plain(lower) {
            for (Place { floor, cell }, letter) in [(upper, '>'), (lower, '<')] {
                let place = Place::new((cell.x - origin.x, cell.y - origin.y), floor);
                stairs.entry(place).and_modify(|other| *other = '=').or_insert(letter);
            }
        }
    }
    stairs
}

/// Writes the text map, with its floors, stairs, `S` and `G`, and a newline after each row. A text map has no letters
/// for edges, for other links or for other names.
impl fmt::Display for MapFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = [(START, 'S'), (GOAL, 'G')].into_iter().flat_map(|(name, letter)| {
            self.places(name).iter().map(move |&Place { floor, cell }| {
                (Place::new((cell.x - self.origin.x, cell.y - self.origin.y), floor), letter)
            })
        });
        // A letter stands for plain ground, and a cell has room for one.
        let floors: Vec<_> = self.floor_tiles().collect();
        let is_plain = |place: Place| floors[usize::from(place.floor)].get(place.cell) == Some(Terrain::OPEN);
        let mut marks: Vec<_> =
            self.stairs.clone().into_iter().chain(named.filter(|&(place, _)| is_plain(place))).collect();
        marks.sort_by_key(|(place, _)| (place.floor, place.cell.y, place.cell.x));
        marks.dedup_by_key(|(place, _)| *place);
        let mut marks = marks.into_iter().peekable();
        for (floor, tiles) in (0..).zip(self.floor_tiles()) {
            if floor > 0 {
                writeln!(f, "{NEXT_FLOOR}")?;
            }
            for (y, row) in (0..).zip(tiles.to_string().lines()) {
                let mut written = 0;
                while let Some((Place { cell, .. }, mark)) =
                    marks.next_if(|(place, _)| (place.floor, place.cell.y) == (floor, y))
                {
                    write!(f, "{}{mark}", &row[written..cell.x as usize])?;
                    written = cell.x as usize + 1;
                }
                writeln!(f, "{}", &row[written..])?;
            }
        }
        Ok(())
    }
}
