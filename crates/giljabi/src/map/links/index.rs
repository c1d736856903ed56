//! All the links of a map, and the ways to look them up.

use alloc::boxed::Box;
use alloc::collections::BTreeSet;

use super::Hop;
use super::grid::{Grid, Within};
use super::summary::Summary;
use crate::geom::{Frame, Pos, Window};

/// Holds nothing at all while there are no links. No result depends on the order of past edits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Links(Option<Box<Index>>);

#[derive(Clone, Debug)]
struct Index {
    /// Every link, as seen from its entry.
    sorted: BTreeSet<Hop>,
    /// The entries, then the exits.
    grids: [Grid; 2],
    summary: Summary,
}

impl Links {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |index| index.sorted.len())
    }

    /// Every link as seen from its entry, in order.
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &Hop> + Clone {
        self.0.as_ref().map(|index| index.sorted.iter()).unwrap_or_default()
    }

    /// The links that leave `pos` or, if `inward`, arrive there, in order, whoever can take them.
    #[inline]
    pub(crate) fn at(&self, pos: Pos, inward: bool) -> &[Hop] {
        self.grid(inward).map_or(&[], |grid| grid.at(pos))
    }

    /// The same for a whole chunk. Chunks are numbered in reading order.
    #[inline]
    pub(crate) fn in_chunk(&self, chunk: usize, inward: bool) -> &[Hop] {
        self.grid(inward).map_or(&[], |grid| grid.in_chunk(chunk))
    }

    /// The same for a window, chunk by chunk. The part of the window that is off the map does not wrap.
    #[inline]
    pub(crate) fn within(&self, window: Window, inward: bool) -> impl Iterator<Item = &Hop> + Clone {
        self.grid(inward).map_or(Within::EMPTY, |grid| grid.within(window))
    }

    /// A lower bound, at most `cap`, on the distance from `pos` to the nearest entry or, if `inward`, exit. The
    /// distance is in storage, along the longer axis, and the short way round a wrapped map.
    ///
    /// It is exact below the size of a chunk, and farther off it is less than a chunk short. Where many chunks
    /// have links, it also stops at a few hundred cells.
    #[inline]
    pub(crate) fn clearance(&self, frame: &Frame, pos: Pos, inward: bool, cap: u32) -> u32 {
        let Some(grid) = self.grid(inward) else { return cap };
        let mut least = grid.clearance(pos, cap.min(i32::MAX as u32) as i32);
        if frame.wraps() {
            // The way round is shorter only across the nearer edge. Look from a copy of `pos` beyond the other.
            let copy = |wraps: bool, at: i32, size: i32| {
                let is_near_edge = (at + 1).min(size - at) < least;
                (wraps && is_near_edge).then_some(if 2 * at < size { at + size } else { at - size })
            };
            let x = copy(frame.wraps_columns, pos.x, frame.columns);
            let y = copy(frame.wraps_rows, pos.y, frame.rows);
            for copy in [(x, Some(pos.y)), (Some(pos.x), y), (x, y)] {
                if let (Some(x), Some(y)) = copy {
                    least = grid.clearance(Pos { x, y }, least);
                }
            }
        }
        least as u32
    }

    /// For each axis of [`Frame::plane`], the greatest common divisor of the gaps that the long links cross. It
    /// is 0 if there is no long link, or none moves along that axis. Gaps ignore floors, and go the short way round a
    /// wrapped map.
    pub(crate) fn periods(&self) -> [u32; 2] {
        self.0.as_ref().map_or([0; 2], |index| index.summary.periods())
    }

    /// The least that a short link costs for each unit of its length, which is measured with no diagonals. It
    /// is in raw fixed point, rounded down, and `u64::MAX` if no short link goes anywhere.
    pub(crate) fn least_rate(&self) -> u64 {
        self.0.as_ref().map_or(u64::MAX, |index| index.summary.least_rate())
    }

    /// The least that a link costs for each floor that it crosses, beyond what the other two bounds take it to cost.
    pub(crate) fn least_floor_rate(&self) -> u64 {
        self.0.as_ref().map_or(0, |index| index.summary.least_floor_rate())
    }

    /// Whether the cost of every link is a whole number.
    pub(crate) fn are_whole(&self) -> bool {
        self.0.as_ref().is_none_or(|index| index.summary.are_whole())
    }

    /// Adds, changes or removes the link between two positions, and returns the old one.
    pub(super) fn set(&mut self, frame: &Frame, from: Pos, to: Pos, new: Option<Hop>) -> Option<Hop> {
        let old = self.at(from, false).iter().find(|hop| hop.far == to).copied();
        if old == new {
            return old;
        }
        let index = self.0.get_or_insert_with(|| Box::new(Index::new(frame)));
        old.into_iter().for_each(|hop| index.remove(frame, hop));
        new.into_iter().for_each(|hop| index.insert(frame, hop));
        self.0.take_if(|index| index.sorted.is_empty());
        old
    }

    #[inline]
    fn grid(&self, inward: bool) -> Option<&Grid> {
        self.0.as_ref().map(|index| &index.grids[usize::from(inward)])
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |index| {
            size_of::<Index>()
                + index.sorted.len() * size_of::<Hop>()
                + index.grids.iter().map(Grid::memory_bytes).sum::<usize>()
                + index.summary.memory_bytes()
        })
    }
}

impl Index {
    fn new(frame: &Frame) -> Self {
        let grids = [Grid::new(frame), Grid::new(frame)];
        Self { sorted: BTreeSet::new(), grids, summary: Summary::default() }
    }

    fn insert(&mut self, frame: &Frame, hop: Hop) {
        self.sorted.insert(hop);
        self.grids[0].insert(hop);
        self.grids[1].insert(hop.reversed());
        self.summary.insert(frame, hop);
    }

    fn remove(&mut self, frame: &Frame, hop: Hop) {
        self.sorted.remove(&hop);
        self.grids[0].remove(hop);
        self.grids[1].remove(hop.reversed());
        self.summary.remove(frame, hop);
    }
}
