//! Distances to a cell, for a small square of the map round one unit.

use alloc::vec::Vec;

use super::ground::{Ground, MAX_MOVES};
use crate::cache::prefetch_whole;
use crate::geom::{Frame, Pos};
use crate::stored::stored;

/// The distance of a cell that is outside the window, or that the flood did not reach.
pub(super) const UNKNOWN: u32 = u32::MAX;

/// A unit gets a new window when it comes this near to the edge, so that all of its neighbours are always inside.
pub(super) const RIM: i32 = 2;

#[derive(Clone, Debug, Default)]
pub(super) struct Window {
    /// The first cell. It may lie off the map.
    corner: [i32; 2],
    /// The length of a side, or 0 if there is no window yet.
    side: u32,
    /// The flood stopped at this distance. Cells that are farther away may have neighbours that it did not reach.
    horizon: u32,
    /// Row by row.
    distances: Vec<u32>,
}

stored!(struct Window { corner, side, horizon, distances });

/// Memory that all floods share.
#[derive(Clone, Default)]
pub(super) struct Flood {
    /// Each cell with its slot, and the value of `reached` for which it was queued.
    queue: Vec<(Pos, u32, u32)>,
    /// For each slot, its distance without its own penalty.
    reached: Vec<u32>,
}

/// The offset from `from` to `to`, the short way round a wrapped map.
#[inline]
pub(super) fn offset(frame: &Frame, from: Pos, to: Pos) -> [i32; 2] {
    let along = |gap: i32, size: i32, wraps: bool| match wraps {
        true => (gap + size / 2).rem_euclid(size) - size / 2,
        false => gap,
    };
    [
        along(to.x - from.x, frame.columns, frame.wraps_columns),
        along(to.y - from.y, frame.rows, frame.wraps_rows),
    ]
}

impl Window {
    /// Moves the window, and forgets its distances.
    pub(super) fn reset(&mut self, corner: [i32; 2], side: u32) {
        (self.corner, self.side) = (corner, side);
        self.distances.clear();
        self.distances.shrink_to((side * side) as usize);
        self.distances.resize((side * side) as usize, UNKNOWN);
    }

    /// Forgets the window, and keeps its memory.
    pub(super) fn clear(&mut self) {
        self.side = 0;
        self.distances.clear();
    }

    #[inline(always)]
    fn column_and_row(&self, frame: &Frame, pos: Pos) -> [u32; 2] {
        let (mut x, mut y) = (pos.x.wrapping_sub(self.corner[0]), pos.y.wrapping_sub(self.corner[1]));
        if frame.wraps() {
            x = if frame.wraps_columns { x.rem_euclid(frame.columns) } else { x };
            y = if frame.wraps_rows { y.rem_euclid(frame.rows) } else { y };
        }
        [x as u32, y as u32]
    }

    #[inline(always)]
    fn slot(&self, frame: &Frame, pos: Pos) -> Option<usize> {
        let [x, y] = self.column_and_row(frame, pos);
        (x.max(y) < self.side).then_some(y.wrapping_mul(self.side).wrapping_add(x) as usize)
    }

    pub(super) fn contains(&self, frame: &Frame, pos: Pos) -> bool {
        self.slot(frame, pos).is_some()
    }

    #[inline(always)]
    pub(super) fn distance(&self, frame: &Frame, pos: Pos) -> u32 {
        self.slot(frame, pos).map_or(UNKNOWN, |slot| self.distances[slot])
    }

    /// Whether the window knows the distance of `pos` and of its neighbours.
    #[inline]
    pub(super) fn surrounds(&self, frame: &Frame, pos: Pos) -> bool {
        let inner = RIM as u32..self.side.saturating_sub(RIM as u32);
        self.column_and_row(frame, pos).iter().all(|at| inner.contains(at))
            && self.distance(frame, pos) <= self.horizon
    }

    /// Its first cell, and the length of a side.
    pub(super) fn square(&self) -> ([i32; 2], i32) {
        (self.corner, self.side as i32)
    }

    #[inline]
    pub(super) fn prefetch_round(&self, frame: &Frame, pos: Pos, reach: i32) {
        let (Some(slot), reach) = (self.slot(frame, pos), (reach as u32 * (self.side + 1)) as usize) else {
            return;
        };
        prefetch_whole(
            self.distances.get(slot.saturating_sub(reach)..self.distances.len().min(slot + reach + 1)),
        );
    }

    /// The cells of the map that are inside.
    pub(super) fn cells<'a>(&'a self, frame: &'a Frame) -> impl Iterator<Item = Pos> + 'a {
        let ([left, top], side) = (self.corner, self.side as i32);
        (0..side * side)
            .filter_map(move |slot| frame.settle(Pos { x: left + slot % side, y: top + slot / side }))
    }

    /// Fills in the distances to `target`, which may lie outside, until they pass that of `unit` by `slack`. The distance
    /// of a cell includes its `penalty`. Returns the number of cells that it took from the queue.
    ///
    /// It uses a plain queue, and queues a cell again if its distance falls. In so small a square that is faster than
    /// a heap.
    pub(super) fn flood(
        &mut self,
        ground: Ground<'_>,
        [target, unit]: [Pos; 2],
        slack: u32,
        Flood { queue, reached }: &mut Flood,
        penalty: impl Fn(Pos) -> u32,
    ) -> u64 {
        // Cells outside share one more slot, which nothing can improve.
        let (frame, outside) = (&{ *ground.frame() }, self.distances.len());
        let target_slot = self.slot(frame, target).unwrap_or(outside);
        reached.clear();
        reached.resize(outside + 1, UNKNOWN);
        (reached[outside], reached[target_slot]) = (0, 0);
        let (mut head, mut tail) = (0, 0);
        let (mut pos, mut distance) = (target, 0_u32);
        self.set_distance(frame, target, 0);
        self.horizon = UNKNOWN - 1;
        loop {
            if queue.len() < tail + MAX_MOVES {
                queue.resize(2 * (tail + MAX_MOVES), Default::default());
            }
            // Whether a cell improves cannot be predicted, so each is written to the queue, and kept only if it does.
            let (queue, reached) = (&mut queue[..], &mut reached[..]);
            let on_entering = distance.saturating_add(ground.extra_weight(pos));
            ground.moves_to(
                pos,
                #[inline(always)]
                |far, weight| {
                    let slot = self.slot(frame, far).unwrap_or(outside);
                    let (old, new) = (reached[slot], on_entering.saturating_add(weight));
                    reached[slot] = old.min(new);
                    queue[tail] = (far, slot as u32, new);
                    tail += usize::from(new < old);
                },
            );
            (pos, distance) = loop {
                let Some(&(pos, slot, bare)) = queue[..tail].get(head) else { return head as u64 };
                head += 1;
                if bare == reached[slot as usize] {
                    let distance = bare.saturating_add(penalty(pos));
                    self.distances[slot as usize] = distance;
                    if pos == unit {
                        self.horizon = distance.saturating_add(slack).min(UNKNOWN - 1);
                    }
                    if distance <= self.horizon {
                        break (pos, distance);
                    }
                }
            };
        }
    }

    pub(super) fn set_distance(&mut self, frame: &Frame, pos: Pos, distance: u32) {
        if let Some(slot) = self.slot(frame, pos) {
            self.distances[slot] = distance;
        }
    }

    /// Whether a loaded window has all of its distances, and lies near the map.
    pub(super) fn is_whole(&self, frame: &Frame, max_side: u32) -> bool {
        let is_near = |corner: i32, size: i32| corner.unsigned_abs() <= size as u32 + max_side;
        self.side <= max_side
            && self.distances.len() == (self.side * self.side) as usize
            && is_near(self.corner[0], frame.columns)
            && is_near(self.corner[1], frame.rows)
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.distances.capacity() * size_of::<u32>()
    }
}
