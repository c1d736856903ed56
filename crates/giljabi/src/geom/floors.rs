//! How floors lie in storage: one below another, with rows between them that belong to no floor.
//!
//! Those rows are blocked for every class, so searches and indexes need not know of floors. Only links join floors.

use super::{Cell, Extent, Frame, Place, Pos, Rect, Window};
use crate::error::{Error, Result, check_count};

pub(crate) const MAX_FLOORS: usize = 256;
const MAX_STORED_CELLS: u64 = 1 << 28;
/// A step on a staggered map crosses two rows.
const LEAST_GAP: i32 = 2;
/// Each floor starts a new row of chunks, so that no chunk holds two floors.
const ALIGNMENT: u32 = 16;

impl Frame {
    /// A frame of one floor, with `count` floors in its place.
    pub(crate) fn with_floors(mut self, count: usize) -> Result<Self> {
        check_count("floors", count, MAX_FLOORS)?;
        if count <= 1 {
            return Ok(self);
        }
        if self.wraps_rows {
            let because = if self.transposed { "wrap along x on this layout" } else { "wrap along y" };
            return Err(Error::Unsupported { what: "a map with floors", because });
        }
        let stride = ((self.floor_rows + LEAST_GAP) as u32).next_multiple_of(ALIGNMENT);
        let rows = u64::from(stride) * (count as u64 - 1) + self.floor_rows as u64;
        let cells = usize::try_from(rows * self.columns as u64).unwrap_or(usize::MAX);
        check_count("cells, with the gaps between floors,", cells, MAX_STORED_CELLS as usize)?;
        (self.floors, self.stride, self.rows) = (count as u16, stride as i32, rows as i32);
        Ok(self)
    }

    #[inline]
    pub(crate) fn has_floors(&self) -> bool {
        self.floors > 1
    }

    /// Whether `pos` is a cell of the map.
    #[inline]
    pub(crate) fn holds(&self, pos: Pos) -> bool {
        self.whole().contains(pos) && !self.is_between_floors(pos.y)
    }

    #[inline]
    pub(crate) fn is_between_floors(&self, row: i32) -> bool {
        self.has_floors() && row as u32 % self.stride as u32 >= self.floor_rows as u32
    }

    #[inline]
    pub(crate) fn floor_of(&self, pos: Pos) -> u16 {
        if self.has_floors() { (pos.y / self.stride) as u16 } else { 0 }
    }

    /// The same cell on another floor.
    #[inline]
    pub(crate) fn on_floor(&self, pos: Pos, floor: u16) -> Pos {
        Pos { y: pos.y + (i32::from(floor) - i32::from(self.floor_of(pos))) * self.stride, ..pos }
    }

    /// The extent of the same cell on floor 0, for distances that ignore floors.
    #[inline]
    pub(crate) fn flat_extent(&self, pos: Pos) -> Extent {
        self.extent(self.on_floor(pos, 0))
    }

    pub(crate) fn floor_window(&self, floor: u16) -> Window {
        let top = i32::from(floor) * self.stride;
        Window { min: Pos { x: 0, y: top }, end: Pos { x: self.columns, y: top + self.floor_rows } }
    }

    /// Every cell of the map, floor by floor and row by row.
    pub(crate) fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let bounds = self.bounds;
        (0..self.floors).flat_map(move |floor| bounds.on_floor(floor).places())
    }

    #[inline]
    pub(crate) fn place(&self, pos: Pos) -> Place {
        let floor = self.floor_of(pos);
        Place { floor, cell: self.cell_on(floor, pos) }
    }

    /// The position of a cell that may lie off the map. One that is very far off is moved closer.
    pub(crate) fn pos_anywhere(&self, Place { floor, cell }: Place) -> Pos {
        const FAR: i64 = 1 << 28;
        let Cell { x, y } = self.bounds.corner();
        let offset = |at: i32, first: i32| (i64::from(at) - i64::from(first)).clamp(-FAR, FAR) as i32;
        let pos = self.oriented(offset(cell.x, x), offset(cell.y, y));
        Pos { y: pos.y + i32::from(floor.min(self.floors - 1)) * self.stride, ..pos }
    }

    /// The position on the map that is closest to it.
    pub(crate) fn pos_clamped(&self, place: Place) -> Pos {
        let (pos, floor) =
            (self.wrapped(self.pos_anywhere(place)), self.floor_window(place.floor.min(self.floors - 1)));
        Pos { x: pos.x.clamp(0, floor.end.x - 1), y: pos.y.clamp(floor.min.y, floor.end.y - 1) }
    }

    #[inline]
    pub(crate) fn check_floor(&self, floor: u16) -> Result<()> {
        if floor < self.floors { Ok(()) } else { Err(Error::NoSuchFloor { floor, floors: self.floors }) }
    }

    /// The part of `area` that is on the map.
    pub(crate) fn clipped_window(&self, area: Rect) -> Option<Window> {
        self.window(area.clipped_to(self.bounds)?).ok()
    }
}

/// How many floors lie between `floor` and the nearest of an inclusive range.
#[inline]
pub(crate) fn floors_apart([lowest, highest]: [u16; 2], floor: u16) -> u16 {
    lowest.saturating_sub(floor).max(floor.saturating_sub(highest))
}
