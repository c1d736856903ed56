//! The hops that start in one chunk.

use alloc::vec::Vec;

use super::Hop;
use crate::geom::Pos;
use crate::map::areas::CHUNK;

#[derive(Clone, Debug, Default)]
pub(super) struct Bucket {
    /// In order.
    hops: Vec<Hop>,
    /// For each row of the chunk, a bit for each cell that has a hop.
    rows: [u16; CHUNK as usize],
    /// The inclusive box round those cells.
    min: Pos,
    max: Pos,
}

impl Bucket {
    pub(super) fn hops(&self) -> &[Hop] {
        &self.hops
    }

    #[inline]
    pub(super) fn has(&self, pos: Pos) -> bool {
        self.rows[(pos.y & (CHUNK - 1)) as usize] >> (pos.x & (CHUNK - 1)) & 1 != 0
    }

    pub(super) fn at(&self, pos: Pos) -> &[Hop] {
        let rest = &self.hops[self.hops.partition_point(|hop| hop.near < pos)..];
        &rest[..rest.iter().take_while(|hop| hop.near == pos).count()]
    }

    pub(super) fn insert(&mut self, hop: Hop) {
        self.hops.insert(self.hops.partition_point(|&other| other < hop), hop);
        self.update_cell(hop.near);
    }

    pub(super) fn remove(&mut self, hop: Hop) {
        let removed = self.hops.remove(self.hops.partition_point(|&other| other < hop));
        debug_assert_eq!(removed, hop, "each link is listed at both ends");
        self.update_cell(hop.near);
    }

    fn update_cell(&mut self, pos: Pos) {
        if self.has(pos) == self.at(pos).is_empty() {
            self.rows[(pos.y & (CHUNK - 1)) as usize] ^= 1 << (pos.x & (CHUNK - 1));
        }
        if let (Some(first), Some(last)) = (self.hops.first(), self.hops.last()) {
            let (left, columns) = (pos.x & -CHUNK, self.rows.iter().fold(0, |all, row| all | row));
            self.min = Pos { x: left + columns.trailing_zeros() as i32, y: first.near.y };
            self.max = Pos { x: left + columns.ilog2() as i32, y: last.near.y };
        }
    }

    /// A lower bound on the distance from `pos` to the nearest hop, along the longer axis, and at most `cap`.
    /// It is exact below the size of a chunk. Farther off, the box is nearly as good and much quicker.
    #[inline]
    pub(super) fn clearance(&self, pos: Pos, cap: i32) -> i32 {
        let across = (self.min.x - pos.x).max(pos.x - self.max.x);
        let to_box = across.max(self.min.y - pos.y).max(pos.y - self.max.y);
        if to_box >= cap.min(CHUNK) { to_box.min(cap) } else { self.distance(pos).min(cap) }
    }

    /// `pos` is less than a chunk away.
    fn distance(&self, pos: Pos) -> i32 {
        // Each row is shifted so that the column of `pos` is bit 32.
        let shift = 32 + (self.min.x & -CHUNK) - pos.x;
        let to_row = |y: i32| {
            let row = u64::from(self.rows[(y & (CHUNK - 1)) as usize]) << shift;
            let across = (row >> 32).trailing_zeros().min((row << 31).leading_zeros());
            (across as i32).max((y - pos.y).abs())
        };
        (self.min.y..self.max.y + 1).map(to_row).fold(i32::MAX, i32::min)
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.hops.capacity() * size_of::<Hop>()
    }
}
