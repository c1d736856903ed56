//! Which unit has which cell.

use alloc::{vec, vec::Vec};

use super::ground::each_under;
use crate::geom::{Frame, Pos};

/// For each cell of the map, the unit that stands on it and how many have claimed it for their next step. Units are
/// named by their places in a list.
#[derive(Clone)]
pub(super) struct Grid {
    pub(super) frame: Frame,
    /// An occupant is its place plus one, so that a new grid is zeroed memory, which costs nothing until it is used.
    cells: Vec<[u32; 2]>,
}

const OCCUPANT: usize = 0;
const CLAIMS: usize = 1;

impl Grid {
    pub(super) fn new(frame: Frame) -> Self {
        Self { frame, cells: vec![[0; 2]; frame.cell_count()] }
    }

    #[inline]
    pub(super) fn occupant(&self, cell: Pos) -> Option<usize> {
        (self.cells[self.frame.index(cell)][OCCUPANT] as usize).checked_sub(1)
    }

    #[inline]
    pub(super) fn is_claimed(&self, cell: Pos) -> bool {
        self.cells[self.frame.index(cell)][CLAIMS] != 0
    }

    /// The rows of the part of a square that is on the map, each with the index of its first cell.
    #[inline]
    pub(super) fn rows(
        &self,
        [left, top]: [i32; 2],
        side: i32,
    ) -> impl Iterator<Item = (usize, &[[u32; 2]])> {
        let (x, end) = (left.max(0), (left + side).min(self.frame.columns));
        (top.max(0)..(top + side).min(self.frame.rows)).filter(move |_| x < end).map(move |y| {
            let first = self.frame.index(Pos { x, y });
            (first, &self.cells[first..first + (end - x) as usize])
        })
    }

    #[inline]
    pub(super) fn occupants(row: &[[u32; 2]]) -> impl Iterator<Item = usize> {
        row.iter().filter_map(|cell| (cell[OCCUPANT] as usize).checked_sub(1))
    }

    /// Sets the occupant of every cell under a unit.
    #[inline]
    pub(super) fn set_occupant(&mut self, pos: Pos, size: u8, place: Option<usize>) {
        let Self { frame, cells } = self;
        let value = place.map_or(0, |place| place as u32 + 1);
        each_under(frame, pos, size, |cell| cells[frame.index(cell)][OCCUPANT] = value);
    }

    /// Adds a claim to every cell under a unit, or takes one away. Claims are counted, because a large unit that waits
    /// may claim a cell that another unit has claimed too.
    #[inline]
    pub(super) fn change_claims(&mut self, pos: Pos, size: u8, change: i32) {
        let Self { frame, cells } = self;
        each_under(frame, pos, size, |cell| {
            let claims = &mut cells[frame.index(cell)][CLAIMS];
            *claims = claims.wrapping_add_signed(change);
        });
    }

    pub(super) fn memory_bytes(&self) -> usize {
        size_of_val(&self.cells[..])
    }
}
