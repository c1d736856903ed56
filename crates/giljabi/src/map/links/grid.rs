//! One end of every link, sorted into chunks, so that a look-up pays only for the links near it.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::Hop;
use super::bucket::Bucket;
use crate::geom::{Frame, Pos, Window};
use crate::map::Map;
use crate::map::areas::CHUNK;
use crate::map::bits::Bits;

/// With this many buckets or fewer, asking each is as quick as a look round, and works at any distance.
const FEW_BUCKETS: usize = 8;
/// How far a look round goes: one word of `occupied` then covers each row of chunks.
const LOOK_RADIUS: i32 = (Bits::WORD as i32 - 1) / 2 * CHUNK;
/// The place of a chunk that has no bucket.
const NO_BUCKET: u16 = u16::MAX;
const _: () = assert!(Map::MAX_LINKS + 1 < NO_BUCKET as usize);

#[derive(Clone, Debug)]
pub(super) struct Grid {
    chunks_across: i32,
    chunks_down: i32,
    /// For each chunk, its place in `buckets`.
    places: Vec<u16>,
    /// The chunks that have a bucket.
    occupied: Bits,
    /// None is empty. Their order depends on past edits.
    buckets: Vec<Bucket>,
}

impl Grid {
    pub(super) fn new(frame: &Frame) -> Self {
        let [chunks_across, chunks_down] = [frame.columns, frame.rows].map(|size| (size + CHUNK - 1) / CHUNK);
        let count = (chunks_across * chunks_down) as usize;
        let (places, occupied) = (vec![NO_BUCKET; count], Bits::new(count));
        Self { chunks_across, chunks_down, places, occupied, buckets: Vec::new() }
    }

    #[inline]
    pub(super) fn at(&self, pos: Pos) -> &[Hop] {
        match self.bucket(self.chunk_at(pos)) {
            Some(bucket) if bucket.has(pos) => bucket.at(pos),
            _ => &[],
        }
    }

    /// Chunks are numbered in reading order.
    #[inline]
    pub(super) fn in_chunk(&self, chunk: usize) -> &[Hop] {
        self.bucket(chunk).map_or(&[], Bucket::hops)
    }

    #[inline]
    pub(super) fn within(&self, window: Window) -> Within<'_> {
        let columns = chunks_over(window.min.x..window.end.x, self.chunks_across);
        let rows = chunks_over(window.min.y..window.end.y, self.chunks_down);
        Within { grid: Some(self), window, columns, rows, ..Within::EMPTY }
    }

    pub(super) fn insert(&mut self, hop: Hop) {
        let chunk = self.chunk_at(hop.near);
        if self.places[chunk] == NO_BUCKET {
            self.places[chunk] = self.buckets.len() as u16;
            self.occupied.toggle(chunk);
            self.buckets.push(Bucket::default());
        }
        self.buckets[usize::from(self.places[chunk])].insert(hop);
    }

    pub(super) fn remove(&mut self, hop: Hop) {
        let chunk = self.chunk_at(hop.near);
        let place = usize::from(self.places[chunk]);
        self.buckets[place].remove(hop);
        if self.buckets[place].hops().is_empty() {
            self.buckets.swap_remove(place);
            self.places[chunk] = NO_BUCKET;
            self.occupied.toggle(chunk);
            if let Some(moved) = self.buckets.get(place) {
                let chunk = self.chunk_at(moved.hops()[0].near);
                self.places[chunk] = place as u16;
            }
        }
    }

    /// As `Links::clearance`, but with no wrap. `pos` may lie off the map.
    #[inline]
    pub(super) fn clearance(&self, pos: Pos, cap: i32) -> i32 {
        if self.buckets.len() <= FEW_BUCKETS {
            return self.buckets.iter().fold(cap, |least, bucket| bucket.clearance(pos, least));
        }
        // Rows go from the middle outward, so that a near link soon narrows the look.
        let middle = (pos.y / CHUNK).clamp(0, self.chunks_down - 1);
        let mut least = self.clearance_in_row(middle, pos, cap.min(LOOK_RADIUS));
        for offset in 1.. {
            let rows = chunks_over(pos.y - least + 1..pos.y + least, self.chunks_down);
            let [above, below] = [middle - offset, middle + offset].map(|row| rows.contains(&row));
            if above {
                least = self.clearance_in_row(middle - offset, pos, least);
            }
            if below {
                least = self.clearance_in_row(middle + offset, pos, least);
            }
            if !above && !below {
                break;
            }
        }
        least
    }

    #[inline]
    fn clearance_in_row(&self, row: i32, pos: Pos, mut least: i32) -> i32 {
        let columns = chunks_over(pos.x - least + 1..pos.x + least, self.chunks_across);
        let first = (row * self.chunks_across + columns.start) as usize;
        let mut chunks = self.occupied.word(first) & ((1 << columns.len()) - 1);
        while chunks != 0 {
            let place = self.places[first + chunks.trailing_zeros() as usize];
            least = self.buckets[usize::from(place)].clearance(pos, least);
            chunks &= chunks - 1;
        }
        least
    }

    #[inline]
    fn chunk_at(&self, pos: Pos) -> usize {
        ((pos.y as u32 / CHUNK as u32) * self.chunks_across as u32 + pos.x as u32 / CHUNK as u32) as usize
    }

    #[inline]
    fn bucket(&self, chunk: usize) -> Option<&Bucket> {
        self.buckets.get(usize::from(self.places[chunk]))
    }

    pub(super) fn memory_bytes(&self) -> usize {
        size_of_val(&self.places[..])
            + self.occupied.memory_bytes()
            + self.buckets.capacity() * size_of::<Bucket>()
            + self.buckets.iter().map(Bucket::memory_bytes).sum::<usize>()
    }
}

/// Of `count` chunks along an axis, those that hold any of `cells`.
#[inline]
fn chunks_over(cells: Range<i32>, count: i32) -> Range<i32> {
    let [start, end] = [cells.start, cells.end].map(|cell| cell.clamp(0, count * CHUNK));
    start / CHUNK..(end + CHUNK - 1) / CHUNK
}

/// The hops that start in a window, chunk by chunk.
#[derive(Clone, Debug)]
pub(super) struct Within<'a> {
    grid: Option<&'a Grid>,
    window: Window,
    columns: Range<i32>,
    /// What is left: whole rows of chunks, chunks of the current row, and hops of the current chunk.
    rows: Range<i32>,
    chunks: Range<usize>,
    hops: &'a [Hop],
}

impl Within<'_> {
    pub(super) const EMPTY: Self = Self {
        grid: None,
        window: Window { min: Pos { x: 0, y: 0 }, end: Pos { x: 0, y: 0 } },
        columns: 0..0,
        rows: 0..0,
        chunks: 0..0,
        hops: &[],
    };
}

impl<'a> Iterator for Within<'a> {
    type Item = &'a Hop;

    #[inline]
    fn next(&mut self) -> Option<&'a Hop> {
        let grid = self.grid?;
        loop {
            while let Some(hop) = self.hops.split_off_first() {
                if self.window.contains(hop.near) {
                    return Some(hop);
                }
            }
            if self.chunks.is_empty() {
                let first = (self.rows.next()? * grid.chunks_across + self.columns.start) as usize;
                self.chunks = first..first + self.columns.len();
            }
            let empty = grid.occupied.word(self.chunks.start).trailing_zeros() as usize;
            self.chunks.start += empty.min(Bits::WORD);
            self.hops = self.chunks.next().map_or(&[], |chunk| grid.in_chunk(chunk));
        }
    }
}
