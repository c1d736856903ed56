//! Listing the positions that the parts of a goal stand for, in slices.

use alloc::vec::Vec;

use super::beside::cell_beside;
use super::disc::Disc;
use super::kind::{Goal, Part};
use crate::budget::Budget;
use crate::error::{Error, Result, check_count};
use crate::geom::{Frame, Place, Pos, Window};
use crate::map::View;
use crate::search::engine::{Spread, Table};
use crate::search::unit::Avoid;

/// Many wide rings could otherwise keep a search listing for hours.
const MAX_CELLS_TRIED: usize = 1 << 26;

#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    parts: Vec<(u32, Part)>,
    /// How many parts have been begun.
    begun: usize,
    /// The cells of the present part that are still to be tried, and how many of the last window's have been.
    windows: Vec<Window>,
    tried: usize,
    /// For each listed position, one more than the index of the first goal that has it.
    owners: Table,
    /// The cells whose terrain or edges decide which positions are listed.
    consulted: Vec<Window>,
}

impl Listing {
    pub(crate) fn reset(&mut self, frame: &Frame, parts: &[(u32, Part)]) -> Result<()> {
        check_parts(frame, parts)?;
        self.parts.clear();
        self.parts.extend(parts.iter().filter(|(_, part)| part.anchor().floor < frame.floors));
        self.windows.clear();
        self.consulted.clear();
        self.owners.clear();
        (self.begun, self.tried) = (0, 0);
        Ok(())
    }

    /// Adds the positions to `goals`, blocked ones too. Returns whether it has ended.
    pub(crate) fn advance(
        &mut self,
        view: View<'_>,
        avoid: &Avoid,
        goals: &mut Vec<Pos>,
        budget: &mut Budget,
    ) -> bool {
        while !self.windows.is_empty() || self.begun < self.parts.len() {
            if !budget.take_unit() {
                return false;
            }
            let Some(&window) = self.windows.last() else {
                self.begin_part(view);
                continue;
            };
            let ((index, part), width) = (self.parts[self.begun - 1], (window.end.x - window.min.x) as usize);
            let pos = Pos {
                x: window.min.x + (self.tried % width) as i32,
                y: window.min.y + (self.tried / width) as i32,
            };
            budget.spend(part.positions_at(view, avoid, pos, |pos| {
                let owner = self.owners.entry(pos.into(), Spread::Patches);
                if *owner == 0 {
                    *owner = index + 1;
                    goals.push(pos);
                }
            }));
            self.tried += 1;
            if self.tried == window.area() {
                self.windows.pop();
                self.tried = 0;
            }
        }
        true
    }

    fn begin_part(&mut self, view: View<'_>) {
        let part = self.parts[self.begun].1;
        self.begun += 1;
        self.windows.extend(part.windows(view.frame, view.layer.class.size.into()));
        if part.depends_on_the_map() {
            self.consulted.extend(&self.windows);
        }
    }

    /// For each part, the closest cell of the map. A path goes as near to these as it can, if no position is listed.
    pub(crate) fn anchors(&self, frame: &Frame) -> impl Iterator<Item = Pos> {
        self.parts.iter().map(|(_, part)| frame.pos_clamped(part.anchor()))
    }

    pub(crate) fn goal_index(&self, pos: Pos) -> Option<u32> {
        self.owners.get(pos.into(), Spread::Patches).checked_sub(1)
    }

    /// Whether an edit of these cells may have changed the list.
    pub(crate) fn depends_on(&self, frame: &Frame, edited: Window) -> bool {
        frame
            .around(edited, 2)
            .any(|edited| self.consulted.iter().any(|window| window.clipped_to(edited).area() > 0))
    }

    pub(crate) fn depends_on_the_map(&self) -> bool {
        !self.consulted.is_empty()
    }
}

pub(super) fn check_parts(frame: &Frame, parts: &[(u32, Part)]) -> Result<()> {
    check_count("goals", parts.len(), Goal::MAX_CELLS)?;
    for &(_, part) in parts {
        if let Part::Ring { max, sight: Some(_), .. } = part
            && max > Goal::MAX_SIGHT_RANGE
        {
            return Err(Error::OutOfRange {
                what: "the range of a goal in sight",
                value: max as f32,
                range: "from 0 to 256",
            });
        }
    }
    let on_the_map = parts.iter().filter(|(_, part)| part.anchor().floor < frame.floors);
    let areas = on_the_map.flat_map(|(_, part)| part.windows(frame, 1)).map(Window::area);
    check_count("cells round the goals", areas.fold(0, usize::saturating_add), MAX_CELLS_TRIED)
}

impl Part {
    pub(super) fn anchor(self) -> Place {
        match self {
            Self::Cell(place) | Self::Ring { centre: place, .. } => place,
            Self::Beside(area) => Place::new(area.corner(), area.floor()),
        }
    }

    pub(super) fn depends_on_the_map(self) -> bool {
        matches!(self, Self::Beside(_) | Self::Ring { sight: Some(_), .. })
    }

    /// Whether `pos` would be listed.
    pub(super) fn contains(self, view: View<'_>, pos: Pos) -> bool {
        let mut is_listed = false;
        if self.anchor().floor == view.frame.floor_of(pos) {
            for cell in view.cells_under(pos).filter(|&cell| {
                self.windows(view.frame, view.layer.class.size.into()).any(|window| window.contains(cell))
            }) {
                self.positions_at(view, &Avoid::default(), cell, |listed| is_listed |= listed == pos);
            }
        }
        is_listed
    }

    /// The cells to try for a unit of this size, all on the part's floor.
    fn windows(self, frame: &Frame, size: i32) -> impl Iterator<Item = Window> {
        let (middle, reach) = match self {
            Self::Cell(place) | Self::Ring { centre: place, sight: Some(_), .. }
                if frame.pos(place).is_err() =>
            {
                (None, 0)
            }
            Self::Cell(place) => (Some(Window::of(frame.pos_unchecked(place))), 0),
            Self::Beside(area) => (frame.clipped_window(area), size),
            // A ring round a cell outside the map may still reach in.
            Self::Ring { max, centre, .. } => {
                (Some(Window::of(frame.pos_clamped(centre))), max.min(1 << 28) as i32 + 2 * (size - 1))
            }
        };
        let floor = frame.floor_window(self.anchor().floor);
        let windows = middle.into_iter().flat_map(move |middle| frame.around(middle, reach));
        windows.map(move |window| window.clipped_to(floor)).filter(|window| window.area() > 0)
    }

    /// Calls `add` with each position that trying `pos` shows to belong to the part. Returns the work done.
    fn positions_at(self, view: View<'_>, avoid: &Avoid, pos: Pos, mut add: impl FnMut(Pos)) -> u64 {
        let (frame, size) = (view.frame, u64::from(view.layer.class.size));
        match self {
            Self::Cell(_) => {
                add(pos);
                0
            }
            Self::Beside(area) => {
                let is_inside = |cell: Pos| area.contains(frame.cell(cell));
                if !view.cells_under(pos).any(is_inside) && cell_beside(view, avoid, pos, is_inside).is_some()
                {
                    add(pos);
                }
                size * size
            }
            Self::Ring { min, max, centre, sight } => {
                let centre = frame.wrapped(frame.pos_anywhere(centre));
                let (inner, outer) = (Disc::new(view, centre, min), Disc::new(view, centre, max));
                let is_in_ring = |&unit: &Pos| {
                    let gap = view.footprint().gap(frame, unit, centre);
                    outer.spans(frame, gap) && !inner.is_closer(frame, gap)
                };
                let Some(sight) = sight else {
                    Some(pos).filter(is_in_ring).into_iter().for_each(add);
                    return 0;
                };
                let mut units = view.places_covering(pos).filter(is_in_ring).peekable();
                if units.peek().is_none() {
                    return size * size / 4;
                }
                if sight.joins(view.map, pos, centre, None) {
                    units.for_each(add);
                }
                size * size + u64::from(max) / 2
            }
        }
    }
}
