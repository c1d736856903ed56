//! Moving AI's `.map` files, and GPPC's `.patch` files, which hold many small grids in the same notation.

use std::collections::BTreeMap;
use std::sync::Arc;

use giljabi::{Terrain, Tiles};

use crate::Result;
use crate::lines::{Lines, split_word};

/// The stamps of a patch file, by id.
pub(crate) type Patches = BTreeMap<u64, Arc<Tiles>>;

/// Whether `line` is from a header. Any header line counts, so that a damaged header is reported as one.
pub(crate) fn is_header(line: &str) -> bool {
    let word = split_word(line).0;
    ["type", "height", "width", "map", "version"].iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
}

pub(crate) fn parse_map(mut lines: Lines<'_>) -> Result<Tiles> {
    lines.fixed_header("type octile")?;
    let tiles = parse_grid(&mut lines)?;
    match lines.next() {
        Some(_) => Err(lines.error(format!("more rows than the header's height of {}", tiles.height()))),
        None => Ok(tiles),
    }
}

pub(crate) fn parse_patches(mut lines: Lines<'_>) -> Result<Patches> {
    lines.fixed_header("type patch")?;
    let count = lines.header("patches N")?;
    let count: u64 = lines.whole_number("the number of patches", count)?;
    let mut patches = Patches::new();
    for _ in 0..count {
        let id = lines.header("patch ID")?;
        let id = lines.whole_number("the patch id", id)?;
        if patches.contains_key(&id) {
            return Err(lines.error(format!("a second patch with the id {id}")));
        }
        patches.insert(id, Arc::new(parse_grid(&mut lines)?));
    }
    match lines.next() {
        Some(_) => Err(lines.error(format!("the file goes on after the header's {count} patches"))),
        None => Ok(patches),
    }
}

fn parse_grid(lines: &mut Lines<'_>) -> Result<Tiles> {
    let (width, height) = lines.size_header()?;
    lines.fixed_header("map")?;
    // Grown row by row, so that memory follows what the file holds and not what its header claims.
    let mut cells = Vec::new();
    for rows in 0..height {
        let row = lines.next().ok_or_else(|| {
            lines.error(format!("the file ends after {rows} rows, but the header's height is {height}"))
        })?;
        for (column, letter) in (1_usize..).zip(row.chars()) {
            cells.push(terrain(letter).ok_or_else(|| {
                lines.error(format!(
                    "unknown letter {letter:?} in column {column}; a Moving AI map has only . G S @ O T W"
                ))
            })?);
        }
        if row.len() != width as usize {
            let found = row.len();
            return Err(lines.error(format!("the row has {found} cells, but the header's width is {width}")));
        }
    }
    Tiles::new(width, height, cells).map_err(|cause| lines.error(cause))
}

/// The published lengths take swamp as plain ground and water as blocked.
fn terrain(letter: char) -> Option<Terrain> {
    match letter {
        '.' | 'G' | 'S' => Some(Terrain::OPEN),
        '@' | 'O' | 'T' | 'W' => Some(Terrain::WALL),
        _ => None,
    }
}
