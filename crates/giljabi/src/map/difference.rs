//! How a map differs from the one that was baked, counted as it is edited.

use alloc::sync::Arc;
use alloc::{vec, vec::Vec};
use core::cmp::Ordering;

use super::attachment::{Baseline, Freshness};
use super::{Map, Terrain};
use crate::geom::{Pos, Window};

/// The differing cells are counted for each run of this many, so that they can be found with no list of them.
const SPAN: usize = 512;

/// One difference that a bake has to take in.
pub(crate) enum Change {
    /// Something in this window costs less than it did, or has opened.
    Cheaper(Window),
    Dearer,
}

#[derive(Clone, Debug)]
pub(crate) struct Difference {
    /// How many cells and links cost more than they did, and how many less.
    harder: u32,
    easier: u32,
    spans: Vec<u16>,
}

impl Difference {
    pub(super) fn new(baseline: &Baseline, map: &Map) -> Self {
        let mut difference =
            Self { harder: 0, easier: 0, spans: vec![0; baseline.terrain.len().div_ceil(SPAN)] };
        if baseline.terrain != map.terrain {
            for (index, (&baked, &now)) in baseline.terrain.iter().zip(&map.terrain).enumerate() {
                if baked != now {
                    difference.note_tile(baseline, index, baked, now);
                }
            }
        }
        for hop in &baseline.links.0 {
            difference.note_link(baseline, hop.near, hop.far, Some(hop.cost), None);
        }
        for hop in map.links.iter() {
            difference.note_link(baseline, hop.near, hop.far, None, Some(hop.cost));
        }
        difference
    }

    pub(crate) fn is_none(&self) -> bool {
        self.freshness() == Freshness::Whole
    }

    #[inline]
    pub(super) fn freshness(&self) -> Freshness {
        match (self.harder, self.easier) {
            (0, 0) => Freshness::Whole,
            (_, 0) => Freshness::Harder,
            _ => Freshness::Easier,
        }
    }

    /// Notes that something that cost `baked` goes from `old` to `new`. Returns by how much the count of differences
    /// has changed.
    fn note<T: Ord + Copy>(&mut self, baked: Option<T>, old: Option<T>, new: Option<T>) -> i16 {
        for (cost, change) in [(old, -1), (new, 1)] {
            match compare(cost, baked) {
                Ordering::Greater => self.harder = self.harder.wrapping_add_signed(change),
                Ordering::Less => self.easier = self.easier.wrapping_add_signed(change),
                Ordering::Equal => {}
            }
        }
        i16::from(new != baked) - i16::from(old != baked)
    }

    pub(super) fn note_tile(&mut self, baseline: &Baseline, index: usize, old: Terrain, new: Terrain) {
        let [baked, old, new] = [baseline.terrain[index], old, new].map(|tile| baseline.class.cost_of(tile));
        let change = self.note(baked, old, new);
        self.spans[index / SPAN] = self.spans[index / SPAN].wrapping_add_signed(change);
    }

    pub(super) fn note_link(
        &mut self,
        baseline: &Baseline,
        from: Pos,
        to: Pos,
        old: Option<u64>,
        new: Option<u64>,
    ) {
        self.note(baseline.links.cost(from, to), old, new);
    }

    /// Copies some of the differences into the baseline, and tells `take_in` of each. Returns the work done, with what
    /// `take_in` has returned.
    pub(crate) fn catch_up(
        &mut self,
        baseline: &mut Arc<Baseline>,
        map: &Map,
        mut take_in: impl FnMut(Change) -> u64,
    ) -> u64 {
        let baseline = Arc::make_mut(baseline);
        let Some(span) = self.spans.iter().position(|&count| count > 0) else {
            return self.catch_up_with_links(baseline, map, take_in);
        };
        let (frame, mut work) = (&map.frame, 1 + (span / SPAN) as u64 + SPAN as u64 / 16);
        for index in span * SPAN..map.terrain.len().min((span + 1) * SPAN) {
            let (baked, now) = (baseline.terrain[index], map.terrain[index]);
            if baked == now {
                continue;
            }
            self.note_tile(baseline, index, now, baked);
            baseline.terrain[index] = now;
            let cell = Window::of(Pos { x: index as i32 % frame.columns, y: index as i32 / frame.columns });
            work += match compare(baseline.class.cost_of(now), baseline.class.cost_of(baked)) {
                Ordering::Less => frame
                    .around(cell, i32::from(baseline.class.size) - 1)
                    .map(|window| take_in(Change::Cheaper(window)))
                    .sum(),
                Ordering::Greater => take_in(Change::Dearer),
                Ordering::Equal => 0,
            };
        }
        work
    }

    /// No cell differs.
    fn catch_up_with_links(
        &mut self,
        baseline: &mut Baseline,
        map: &Map,
        mut take_in: impl FnMut(Change) -> u64,
    ) -> u64 {
        let mut work = if self.harder > 0 { take_in(Change::Dearer) } else { 0 };
        for hop in map.links.iter() {
            work += 1;
            if compare(Some(hop.cost), baseline.links.cost(hop.near, hop.far)) == Ordering::Less {
                for end in [hop.near, hop.far] {
                    work += take_in(Change::Cheaper(Window::of(end)));
                }
            }
        }
        baseline.links.0 = map.links.iter().copied().collect();
        (self.harder, self.easier) = (0, 0);
        work
    }
}

/// Compares two costs, where `None` is impassable.
fn compare<T: Ord>(a: Option<T>, b: Option<T>) -> Ordering {
    (a.is_none(), a).cmp(&(b.is_none(), b))
}
