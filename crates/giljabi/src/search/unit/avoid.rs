//! What one search lays over the map without touching it: cells that it treats as walls, and an overlay.

use alloc::vec::Vec;

use super::marks::Marks;
use crate::budget::Budget;
use crate::error::{Result, check_count};
use crate::geom::{Dir, DirSet, Frame, Place, Pos, Window};
use crate::map::View;
use crate::overlay::{Mark, Overlay};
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
    marks: Option<Marks>,
    start: Option<Pos>,
}

impl Avoid {
    pub(crate) const MAX_CELLS: usize = 1 << 20;
    const HERE: u32 = 1 << 8;

    /// What the unit covers at `start` is no obstacle.
    #[inline]
    pub(crate) fn reset(
        &mut self,
        view: View<'_>,
        cells: &[Place],
        overlay: &Overlay,
        start: Option<Pos>,
    ) -> Result<()> {
        check_count("avoided cells", cells.len(), Self::MAX_CELLS)?;
        self.waiting.clear();
        for &cell in cells {
            self.waiting.push(view.frame.pos(cell)?);
        }
        self.start = start;
        self.set_overlay(view, overlay);
        (self.entered, self.in_use) = (0, !cells.is_empty());
        if self.in_use {
            self.table.clear();
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn set_overlay(&mut self, view: View<'_>, overlay: &Overlay) {
        self.release_overlay();
        if !overlay.is_empty() {
            self.marks = Some(Marks::new(view, overlay, self.start));
        }
    }

    /// Lets go of the overlay, so that its owner can change it without a copy.
    pub(crate) fn release_overlay(&mut self) {
        self.marks = None;
    }

    /// Fills the table, and returns whether it is complete.
    #[inline]
    pub(crate) fn prepare(&mut self, view: View<'_>, budget: &mut Budget) -> bool {
        while let Some(&cell) = self.waiting.last() {
            if budget.is_spent() {
                return false;
            }
            let mut places = view.places_covering(cell);
            let is_own = self.entered == 0 && places.clone().any(|place| Some(place) == self.start);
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

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        !self.in_use && self.marks.is_none()
    }

    /// Whether it can close a way that the map's regions take for open.
    #[inline]
    pub(crate) fn has_obstacles(&self) -> bool {
        self.in_use || self.has_marked_obstacles()
    }

    #[inline]
    pub(crate) fn has_marked_obstacles(&self) -> bool {
        self.marks.as_ref().is_some_and(|marks| marks.overlay.has_obstacles())
    }

    #[inline]
    pub(crate) fn marks(&self) -> Option<&Marks> {
        self.marks.as_ref()
    }

    /// What the overlay says of a unit at `pos`.
    #[inline]
    pub(crate) fn mark(&self, pos: Pos) -> Mark {
        self.marks.as_ref().map_or_else(Mark::default, |marks| marks.at(pos))
    }

    #[inline]
    fn walls(&self, pos: Pos) -> u32 {
        if self.in_use { self.table.get(pos.into(), Spread::Patches) } else { 0 }
    }

    /// Whether the unit would cover an avoided cell at `pos`.
    #[inline]
    pub(crate) fn is_wall(&self, pos: Pos) -> bool {
        self.walls(pos) & Self::HERE != 0
    }

    /// Whether the unit may not enter `pos`.
    #[inline]
    pub(crate) fn blocks(&self, pos: Pos) -> bool {
        self.is_wall(pos) || self.has_marked_obstacles() && self.mark(pos).is_occupied
    }

    #[inline]
    pub(crate) fn may_end_at(&self, pos: Pos) -> bool {
        !(self.has_marked_obstacles() && self.mark(pos).is_pass_only)
    }

    /// Whether a move that has entered `pos` may go on.
    #[inline]
    pub(crate) fn may_leave(&self, pos: Pos) -> bool {
        !(self.has_marked_obstacles() && self.mark(pos).ends_move)
    }

    /// Whether the overlay lets a unit move from `from` to `to` at no extra cost.
    #[inline]
    pub(crate) fn is_free(&self, from: Pos, to: Pos) -> bool {
        self.marks.is_none() || self.toll(from, to) == Some(0)
    }

    /// What the overlay adds to a move, or `None` if it forbids it.
    #[inline]
    pub(crate) fn toll(&self, from: Pos, to: Pos) -> Option<u64> {
        let mark = self.mark(to);
        (!mark.is_occupied && self.may_leave(from)).then_some(mark.extra.0)
    }

    /// Calls `visit` with each position of `window` at which the unit would cover an avoided cell.
    pub(crate) fn for_each_within(&self, window: Window, mut visit: impl FnMut(Pos)) {
        if !self.in_use {
            return;
        }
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

    /// The legal steps from `pos`, with the avoided cells as walls. It does not ask the overlay.
    #[inline]
    pub(crate) fn steps(&self, view: View<'_>, pos: Pos) -> DirSet {
        DirSet(view.layer.rule.steps(self.open_neighbours(view, pos)).0 & !view.closed_steps(pos).0)
    }

    /// The directions of the neighbours from which such a step leads to `pos`.
    #[inline]
    pub(crate) fn steps_into(&self, view: View<'_>, pos: Pos) -> DirSet {
        let dirs = view.layer.rule.steps(self.open_neighbours(view, pos));
        if view.has_edges() { DirSet(dirs.0 & view.steps_into(pos).0) } else { dirs }
    }

    #[inline]
    pub(crate) fn open_neighbours(&self, view: View<'_>, pos: Pos) -> DirSet {
        DirSet(view.layer.open_neighbours(view.frame.index(pos)).0 & !self.walls(pos) as u8)
    }
}
