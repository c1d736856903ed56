//! The cells that one search treats as walls, laid over the map without touching it.

use alloc::vec::Vec;

use crate::budget::Budget;
use crate::error::{Result, check_count};
use crate::geom::{Cell, Dir, DirSet, Frame, Pos, Window};
use crate::map::View;
use crate::search::engine::{Spread, Table};

#[derive(Clone, Debug, Default)]
pub(crate) struct Avoid {
    /// The cells still to be entered in the table.
    waiting: Vec<Pos>,
    /// How many of the last one's places have been.
    entered: usize,
    /// For each position, a bit for each neighbour at which the unit would cover an avoided cell, and `HERE`.
    table: Table,
    in_use: bool,
}

impl Avoid {
    pub(crate) const MAX_CELLS: usize = 1 << 20;
    const HERE: u32 = 1 << 8;

    #[inline]
    pub(crate) fn reset(&mut self, frame: &Frame, cells: &[Cell]) -> Result<()> {
        check_count("avoided cells", cells.len(), Self::MAX_CELLS)?;
        self.waiting.clear();
        for &cell in cells {
            self.waiting.push(frame.pos(cell)?);
        }
        (self.entered, self.in_use) = (0, !cells.is_empty());
        if self.in_use {
            self.table.clear();
        }
        Ok(())
    }

    /// Fills the table for a unit at `start`, and returns whether it is complete.
    #[inline]
    pub(crate) fn prepare(&mut self, view: View<'_>, start: Pos, budget: &mut Budget) -> bool {
        while let Some(&cell) = self.waiting.last() {
            if budget.is_spent() {
                return false;
            }
            let mut places = view.places_covering(cell);
            let is_own = self.entered == 0 && places.clone().any(|place| place == start);
            match places.nth(self.entered).filter(|_| !is_own) {
                Some(place) => {
                    self.block(view.frame, place);
                    self.entered += 1;
                }
                None => {
                    self.waiting.pop();
                    self.entered = 0;
                }
            }
            budget.spend(4);
        }
        true
    }

    fn block(&mut self, frame: &Frame, pos: Pos) {
        *self.table.entry(pos.into(), Spread::Patches) |= Self::HERE;
        for dir in DirSet::ALL {
            if let Some(neighbour) = frame.step(pos, dir) {
                *self.table.entry(neighbour.into(), Spread::Patches) |= u32::from(Dir::opposite(dir).bit());
            }
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.in_use
    }

    #[inline]
    fn marks(&self, pos: Pos) -> u32 {
        if self.in_use { self.table.get(pos.into(), Spread::Patches) } else { 0 }
    }

    #[inline]
    pub(crate) fn blocks(&self, pos: Pos) -> bool {
        self.marks(pos) & Self::HERE != 0
    }

    /// Calls `visit` with each position of `window` at which the unit would cover an avoided cell.
    pub(crate) fn for_each_within(&self, window: Window, mut visit: impl FnMut(Pos)) {
        for y in (window.min.y & !15..window.end.y).step_by(16) {
            for x in (window.min.x & !15..window.end.x).step_by(16) {
                let Some(page) = self.table.page(Pos { x, y }.into()) else { continue };
                let part = Window { min: Pos { x, y }, end: Pos { x: x + 16, y: y + 16 } }.clipped_to(window);
                let is_blocked =
                    |pos: &Pos| page[((pos.y & 15) << 4 | pos.x & 15) as usize] & Self::HERE != 0;
                part.positions().filter(is_blocked).for_each(&mut visit);
            }
        }
    }

    /// The legal steps from `pos`, with the avoided cells as walls.
    #[inline]
    pub(crate) fn steps(&self, view: View<'_>, pos: Pos) -> DirSet {
        view.layer.rule.steps(self.open_neighbours(view, pos))
    }

    #[inline]
    pub(crate) fn open_neighbours(&self, view: View<'_>, pos: Pos) -> DirSet {
        DirSet(view.layer.open_neighbours(view.frame.index(pos)).0 & !self.marks(pos) as u8)
    }
}
