//! Every close pair, once.
//!
//! Whether two points are close is a coin toss, which no processor predicts. So hits are first listed without a
//! branch, and then handed over in plain loops.

use core::ops::Range;

use super::Proximity;
use super::grid::{Band, Grid};
use super::reach::{LANES, Reach, check_radius};
use crate::Result;

impl Proximity {
    /// Calls `visit` once for each pair of points that are at most `radius` apart, with the lower id first.
    ///
    /// # Errors
    /// The radius is negative or NaN.
    pub fn pairs(&self, radius: f32, visit: impl FnMut(usize, usize)) -> Result<()> {
        self.pairs_up_to(radius, u32::MAX, visit)
    }

    /// Works like [`Proximity::moving_pairs`], or with no `is_moving` like [`Proximity::pairs`]. But a point stops
    /// looking in a band once it has found `limit` others there, so a pile takes linear time.
    pub(crate) fn limited_pairs(
        &self,
        radius: f32,
        limit: u32,
        is_moving: Option<impl Fn(usize) -> bool>,
        visit: impl FnMut(usize, usize),
    ) -> Result<()> {
        match is_moving {
            Some(is_moving) => self.moving_pairs_up_to(radius, limit, is_moving, visit),
            None => self.pairs_up_to(radius, limit, visit),
        }
    }

    fn pairs_up_to(&self, radius: f32, limit: u32, mut visit: impl FnMut(usize, usize)) -> Result<()> {
        let mut batch = Batch::new(&self.grid, Reach::new(self.distance, check_radius(radius)?), limit);
        let mut visit = |a: usize, b: usize| visit(a.min(b), a.max(b));
        for (number, band) in self.grid.bands.iter().enumerate() {
            for slot in band.slots.clone() {
                batch.look_ahead(slot, band, &self.grid.bands[number + 1..], &mut visit);
            }
        }
        batch.hand_over(&mut visit);
        Ok(())
    }

    /// Calls `visit` once for each pair of points that are at most `radius` apart, if at least one of them is
    /// moving. The first id is always a moving point.
    ///
    /// This does not search around a resting point, so such a point costs only one call of `is_moving`.
    ///
    /// # Errors
    /// The radius is negative or NaN.
    pub fn moving_pairs(
        &self,
        radius: f32,
        is_moving: impl Fn(usize) -> bool,
        visit: impl FnMut(usize, usize),
    ) -> Result<()> {
        self.moving_pairs_up_to(radius, u32::MAX, is_moving, visit)
    }

    fn moving_pairs_up_to(
        &self,
        radius: f32,
        limit: u32,
        is_moving: impl Fn(usize) -> bool,
        mut visit: impl FnMut(usize, usize),
    ) -> Result<()> {
        let (grid, reach) = (&self.grid, Reach::new(self.distance, check_radius(radius)?));
        let (mut ahead, mut behind) = (Batch::new(grid, reach, limit), Batch::new(grid, reach, limit));
        for (number, band) in grid.bands.iter().enumerate() {
            for slot in band.slots.clone().filter(|&slot| is_moving(grid.id(slot))) {
                ahead.look_ahead(slot, band, &grid.bands[number + 1..], &mut visit);
                behind.look_behind(
                    slot,
                    band,
                    &grid.bands[..number],
                    &mut if_resting(&is_moving, &mut visit),
                );
            }
        }
        ahead.hand_over(&mut visit);
        behind.hand_over(&mut if_resting(&is_moving, &mut visit));
        Ok(())
    }
}

/// Leaves out a moving point behind, which has found the pair by looking ahead.
fn if_resting(
    is_moving: impl Fn(usize) -> bool,
    mut visit: impl FnMut(usize, usize),
) -> impl FnMut(usize, usize) {
    move |a, b| {
        if !is_moving(b) {
            visit(a, b);
        }
    }
}

const BATCH: usize = 256;

/// Some points that are close to the point `id`: one for each bit, counting slots from `first_slot`.
#[derive(Clone, Copy, Default)]
struct Group {
    id: u32,
    first_slot: u32,
    hits: u32,
}

/// Close pairs that have been found and not yet visited.
struct Batch<'a> {
    grid: &'a Grid,
    reach: Reach,
    /// The number of hits after which a test ends.
    limit: u32,
    groups: [Group; BATCH],
    len: usize,
}

impl<'a> Batch<'a> {
    fn new(grid: &'a Grid, reach: Reach, limit: u32) -> Self {
        Self { grid, reach, limit, groups: [Group::default(); _], len: 0 }
    }

    /// Pairs a point with those in later slots.
    #[inline(always)]
    fn look_ahead(&mut self, slot: usize, own: &Band, below: &[Band], visit: &mut impl FnMut(usize, usize)) {
        let (grid, margin) = (self.grid, self.reach.margin);
        let [x, y] = grid.point(slot);
        self.test::<{ LANES / 2 }>(slot, slot + 1..grid.window_end(own, x + margin), visit);
        for band in below.iter().take_while(|band| band.top <= y + margin) {
            self.test::<LANES>(slot, grid.window(band, x, margin), visit);
        }
    }

    /// Pairs a point with those in earlier slots.
    #[inline(always)]
    fn look_behind(&mut self, slot: usize, own: &Band, above: &[Band], visit: &mut impl FnMut(usize, usize)) {
        let (grid, margin) = (self.grid, self.reach.margin);
        let [x, y] = grid.point(slot);
        self.test::<{ LANES / 2 }>(slot, grid.window_start(own, x - margin)..slot, visit);
        for band in above.iter().rev().take_while(|band| band.bottom >= y - margin) {
            self.test::<LANES>(slot, grid.window(band, x, margin), visit);
        }
    }

    #[inline(always)]
    fn test<const N: usize>(
        &mut self,
        slot: usize,
        mut others: Range<usize>,
        visit: &mut impl FnMut(usize, usize),
    ) {
        let (centre, id) = (self.grid.point(slot), self.grid.ids[slot]);
        let mut found = 0;
        loop {
            let first_slot = others.start as u32;
            let hits = self.grid.hits::<N>(&others, centre, &self.reach);
            others.start += N;
            self.groups[self.len % BATCH] = Group { id, first_slot, hits };
            self.len += usize::from(hits != 0);
            if self.len == BATCH {
                self.hand_over(visit);
            }
            if others.is_empty() {
                break;
            }
            found += hits.count_ones();
            if found >= self.limit {
                break;
            }
        }
    }

    /// Visits one pair of each group, and goes round again with the groups that have more.
    #[inline(never)]
    fn hand_over(&mut self, visit: &mut impl FnMut(usize, usize)) {
        let (ids, mut len) = (self.grid.ids.as_slice(), core::mem::take(&mut self.len));
        while len > 0 {
            let mut kept = 0;
            for place in 0..len {
                let mut group = self.groups[place % BATCH];
                visit(
                    group.id as usize,
                    ids[(group.first_slot + group.hits.trailing_zeros()) as usize] as usize,
                );
                group.hits &= group.hits - 1;
                self.groups[kept % BATCH] = group;
                kept += usize::from(group.hits != 0);
            }
            len = kept;
        }
    }
}
