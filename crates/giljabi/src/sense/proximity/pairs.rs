//! Every close pair, once.
//!
//! Whether two points are close is a coin toss, which no processor predicts. So hits are first listed without a
//! branch, and then handed over in a plain loop.

use core::ops::Range;

use super::Proximity;
use super::grid::{Band, Grid};
use super::reach::{LANES, Reach};
use crate::Result;

impl Proximity {
    /// Calls `visit` once for each two points no further than `radius` apart, with the lower id first.
    ///
    /// # Errors
    /// If the radius is negative or NaN.
    pub fn pairs(&self, radius: f32, mut visit: impl FnMut(usize, usize)) -> Result<()> {
        let (grid, reach) = (&self.grid, Reach::new(self.distance, radius)?);
        let mut batch = Batch::new(grid, reach, |a, b| visit(a.min(b), a.max(b)));
        for (number, band) in grid.bands.iter().enumerate() {
            for slot in band.slots.clone() {
                batch.look_ahead(slot, band, &grid.bands[number + 1..]);
            }
        }
        batch.hand_over();
        Ok(())
    }

    /// Calls `visit` once for each two points no further than `radius` apart of which at least one is moving. The
    /// first id is of a moving point. A resting point costs one call of `is_moving`, and starts no checks.
    ///
    /// # Errors
    /// If the radius is negative or NaN.
    pub fn moving_pairs(
        &self,
        radius: f32,
        is_moving: impl Fn(usize) -> bool,
        visit: impl FnMut(usize, usize),
    ) -> Result<()> {
        let (grid, reach) = (&self.grid, Reach::new(self.distance, radius)?);
        let visit = core::cell::RefCell::new(visit);
        let mut ahead = Batch::new(grid, reach, |a, b| visit.borrow_mut()(a, b));
        // A moving point behind has already found this one.
        let mut behind = Batch::new(grid, reach, |a, b| {
            if !is_moving(b) {
                visit.borrow_mut()(a, b);
            }
        });
        for (number, band) in grid.bands.iter().enumerate() {
            for slot in band.slots.clone().filter(|&slot| is_moving(grid.id(slot))) {
                ahead.look_ahead(slot, band, &grid.bands[number + 1..]);
                behind.look_behind(slot, band, &grid.bands[..number]);
            }
        }
        ahead.hand_over();
        behind.hand_over();
        Ok(())
    }
}

const BATCH: usize = 256;

/// For each byte, the places of its set bits and how many there are.
static SET_BITS: [([u8; LANES], u8); 256] = {
    let mut table = [([0; LANES], 0); 256];
    let mut step = 0;
    while step < 256 * LANES {
        let (byte, lane) = (step / LANES, step % LANES);
        let (lanes, count) = &mut table[byte];
        if byte >> lane & 1 == 1 {
            lanes[*count as usize] = lane as u8;
            *count += 1;
        }
        step += 1;
    }
    table
};

/// Close pairs that have been found and not yet visited.
struct Batch<'a, Visit> {
    grid: &'a Grid,
    reach: Reach,
    visit: Visit,
    first_ids: [u32; BATCH + LANES],
    second_slots: [u32; BATCH + LANES],
    len: usize,
}

impl<'a, Visit: FnMut(usize, usize)> Batch<'a, Visit> {
    fn new(grid: &'a Grid, reach: Reach, visit: Visit) -> Self {
        Self { grid, reach, visit, first_ids: [0; _], second_slots: [0; _], len: 0 }
    }

    /// Pairs a point with those in later slots.
    #[inline]
    fn look_ahead(&mut self, slot: usize, own: &Band, below: &[Band]) {
        let (grid, margin) = (self.grid, self.reach.margin);
        let [x, y] = grid.point(slot);
        self.test(slot, slot + 1..grid.window_end(own, x + margin));
        for band in below.iter().take_while(|band| band.top <= y + margin) {
            self.test(slot, grid.window(band, x, margin));
        }
    }

    /// Pairs a point with those in earlier slots.
    #[inline]
    fn look_behind(&mut self, slot: usize, own: &Band, above: &[Band]) {
        let (grid, margin) = (self.grid, self.reach.margin);
        let [x, y] = grid.point(slot);
        self.test(slot, grid.window_start(own, x - margin)..slot);
        for band in above.iter().rev().take_while(|band| band.bottom >= y - margin) {
            self.test(slot, grid.window(band, x, margin));
        }
    }

    #[inline(always)]
    fn test(&mut self, slot: usize, mut others: Range<usize>) {
        let (centre, id) = (self.grid.point(slot), self.grid.ids[slot]);
        loop {
            if self.len >= BATCH {
                self.hand_over();
            }
            let (lanes, count) = SET_BITS[usize::from(self.grid.hits(others.clone(), centre, &self.reach))];
            let room = self.len..self.len + LANES;
            self.first_ids[room.clone()].fill(id);
            self.second_slots[room].copy_from_slice(&lanes.map(|lane| others.start as u32 + u32::from(lane)));
            self.len += usize::from(count);
            others.start += LANES;
            if others.is_empty() {
                break;
            }
        }
    }

    #[inline(never)]
    fn hand_over(&mut self) {
        for (&id, &slot) in self.first_ids[..self.len].iter().zip(&self.second_slots) {
            (self.visit)(id as usize, self.grid.id(slot as usize));
        }
        self.len = 0;
    }
}
