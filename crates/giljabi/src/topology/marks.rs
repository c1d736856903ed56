//! A number for each position, in memory that grows with the part of the map that is visited.

use alloc::{vec, vec::Vec};

use crate::geom::{Frame, Pos};

const PAGE_SIDE: usize = 32;

/// Each number is zero until it is set.
pub(super) struct Marks {
    /// For each square of the map, its page. The first page is shared by all that have none, and stays blank.
    directory: Vec<u32>,
    pages_across: usize,
    pages: Vec<[u32; PAGE_SIDE * PAGE_SIDE]>,
}

impl Marks {
    pub(super) fn new(frame: &Frame) -> Self {
        let [pages_across, down] =
            [frame.columns, frame.rows].map(|cells| (cells as usize).div_ceil(PAGE_SIDE));
        Self { directory: vec![0; pages_across * down], pages_across, pages: vec![[0; _]] }
    }

    #[inline]
    pub(super) fn get(&self, pos: Pos) -> u32 {
        let (square, within) = self.locate(pos);
        self.pages[self.directory[square] as usize][within]
    }

    #[inline]
    pub(super) fn set(&mut self, pos: Pos, mark: u32) {
        let (square, within) = self.locate(pos);
        if self.directory[square] == 0 {
            self.directory[square] = self.pages.len() as u32;
            self.pages.extend_from_within(..1);
        }
        self.pages[self.directory[square] as usize][within] = mark;
    }

    #[inline]
    fn locate(&self, pos: Pos) -> (usize, usize) {
        let (x, y) = (pos.x as usize, pos.y as usize);
        (y / PAGE_SIDE * self.pages_across + x / PAGE_SIDE, y % PAGE_SIDE * PAGE_SIDE + x % PAGE_SIDE)
    }
}
