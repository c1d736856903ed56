//! Collecting the connected cells that pass a test.

use alloc::vec::Vec;

use crate::error::Result;
use crate::geom::Place;
use crate::geom::{Cell, DirSet, Pos, Shape};
use crate::map::Map;
use crate::search::engine::{Spread, Table};

impl Map {
    /// Returns the connected group of cells round `start` for which `belongs` is true, such as a forest, a lake or a
    /// room. Cells connect across sides, and the nearest come first. Walls, edges, classes and links have no
    /// effect, so all the cells are on the floor of `start`.
    ///
    /// # Errors
    /// `start` is outside the map.
    pub fn flood_fill(&self, start: impl Into<Place>, belongs: impl Fn(Cell) -> bool) -> Result<Vec<Cell>> {
        let frame = &self.frame;
        let start = frame.pos(start)?;
        let sides = if frame.shape == Shape::Hex { DirSet::HEX } else { DirSet::SIDES };
        let mut seen = Table::default();
        seen.clear();
        let mut admit = |pos: Pos| {
            let is_new = core::mem::replace(seen.entry(pos.into(), Spread::Patches), 1) == 0;
            Some(frame.cell(pos)).filter(|&cell| is_new && belongs(cell))
        };
        let mut cells = Vec::from_iter(admit(start));
        let mut next = 0;
        while let Some(&cell) = cells.get(next) {
            cells.extend(sides.filter_map(|dir| {
                admit(frame.step(frame.pos_unchecked(Place::new(cell, frame.floor_of(start))), dir)?)
            }));
            next += 1;
        }
        Ok(cells)
    }
}
