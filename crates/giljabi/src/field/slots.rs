//! Where each cell lies in a field's arrays.

use crate::geom::{Frame, Pos};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slots {
    stride: usize,
    pub(super) count: usize,
}

impl Slots {
    pub(super) fn new(frame: &Frame) -> Self {
        // Rows a large power of two apart would compete for the same few sets of the cache.
        let columns = frame.columns as usize;
        let stride = if columns < 256 { columns } else { columns.next_multiple_of(8) | 8 };
        Self { stride, count: frame.rows as usize * stride }
    }

    #[inline(always)]
    pub(super) fn of(self, pos: Pos) -> usize {
        pos.y as usize * self.stride + pos.x as usize
    }
}
