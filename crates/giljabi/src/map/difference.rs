//! How a map differs from the one that was baked, counted as it is edited.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::{vec, vec::Vec};
use core::cmp::Ordering;

use super::attachment::{Baseline, Freshness};
use super::{EdgeKey, Map, Terrain, Toll};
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
    /// The steps whose toll differs, each with whether it may be cheaper. They are counted above too.
    tolls: BTreeMap<EdgeKey, bool>,
}

impl Difference {
    pub(super) fn new(baseline: &Baseline, map: &Map) -> Self {
        let mut difference = Self {
            harder: 0,
            easier: 0,
            spans: vec![0; baseline.terrain.len().div_ceil(SPAN)],
            tolls: BTreeMap::new(),
        };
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
        for hop in map.links_for(baseline.class_id) {
            difference.note_link(baseline, hop.near, hop.far, None, Some(hop.cost));
        }
        let gone = baseline.tolls.keys().map(|&key| (key, Toll::FREE));
        for (key, toll) in gone.chain(map.edges.tolls_for(baseline.class_id)) {
            difference.note_toll(baseline, key, toll);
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

    pub(super) fn note_toll(&mut self, baseline: &Baseline, key: EdgeKey, new: Toll) {
        let key = EdgeKey::new(key.pos, key.dir(), None);
        let baked = baseline.tolls.get(&key).copied().unwrap_or(Toll::FREE);
        let now = (new != baked).then(|| new.may_be_cheaper_than(baked));
        let before = match now {
            Some(is_easier) => self.tolls.insert(key, is_easier),
            None => self.tolls.remove(&key),
        };
        for (is_easier, change) in [(before, -1), (now, 1)] {
            self.easier = self.easier.wrapping_add_signed(change * i32::from(is_easier == Some(true)));
            self.harder = self.harder.wrapping_add_signed(change * i32::from(is_easier == Some(false)));
        }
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
        if let Some((&key, &is_easier)) = self.tolls.first_key_value() {
            match map.edges.toll(key.pos, key.dir(), baseline.class_id) {
                Toll::FREE => baseline.tolls.remove(&key),
                toll => baseline.tolls.insert(key, toll),
            };
            self.note_toll(baseline, key, map.edges.toll(key.pos, key.dir(), baseline.class_id));
            let windows = map.frame.around(Window::of(key.pos), baseline.class.size.into());
            return 4 + match is_easier {
                true => windows.map(|window| take_in(Change::Cheaper(window))).sum(),
                false => take_in(Change::Dearer),
            };
        }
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

    /// No cell or edge differs.
    fn catch_up_with_links(
        &mut self,
        baseline: &mut Baseline,
        map: &Map,
        mut take_in: impl FnMut(Change) -> u64,
    ) -> u64 {
        let mut work = if self.harder > 0 { take_in(Change::Dearer) } else { 0 };
        for hop in map.links_for(baseline.class_id) {
            work += 1;
            if compare(Some(hop.cost), baseline.links.cost(hop.near, hop.far)) == Ordering::Less {
                for end in [hop.near, hop.far] {
                    work += take_in(Change::Cheaper(Window::of(end)));
                }
            }
        }
        baseline.links.0 = map.links_for(baseline.class_id).collect();
        (self.harder, self.easier) = (0, 0);
        work
    }
}

/// Compares two costs, where `None` is impassable.
fn compare<T: Ord>(a: Option<T>, b: Option<T>) -> Ordering {
    (a.is_none(), a).cmp(&(b.is_none(), b))
}
