//! All the points in range of one.

use core::ops::Range;

use super::Proximity;
use super::grid::{Band, Grid};
use super::reach::{LANES, Reach, check_radius};
use crate::Result;
use crate::error::check_point;

impl Proximity {
    /// Returns the ids of the points within `radius` of `point`, including any at `point` itself.
    ///
    /// # Errors
    /// The point is not finite, or the radius is negative or NaN. An infinite radius is allowed.
    pub fn within(&self, point: impl Into<[f32; 2]>, radius: f32) -> Result<impl Iterator<Item = usize>> {
        Ok(self.slots_within(point.into(), radius)?.map(|slot| self.grid.id(slot)))
    }

    #[inline]
    pub(super) fn slots_within(&self, centre: [f32; 2], radius: f32) -> Result<Slots<'_>> {
        let (centre, reach) = (check_point(centre)?, Reach::new(self.distance, check_radius(radius)?));
        Ok(Slots::new(&self.grid, centre, reach, None))
    }
}

/// Several groups are tested before any hit is looked at, so that their reads from memory overlap.
const GROUPS: usize = u64::BITS as usize / LANES;

pub(super) struct Slots<'a> {
    grid: &'a Grid,
    centre: [f32; 2],
    reach: Reach,
    /// Points within this are left out.
    hole: Option<Reach>,
    bands: &'a [Band],
    untested: Range<usize>,
    /// The first slot of each group of bits in `hits`.
    groups: [usize; GROUPS],
    hits: u64,
}

impl<'a> Slots<'a> {
    #[inline]
    pub(super) fn new(grid: &'a Grid, centre: [f32; 2], reach: Reach, hole: Option<Reach>) -> Self {
        let bands = grid.bands_from(centre[1] - reach.margin);
        Self { grid, centre, reach, hole, bands, untested: 0..0, groups: [0; _], hits: 0 }
    }

    /// Tests on until there are hits, or returns false at the end.
    fn refill(&mut self) -> bool {
        let ([x, y], margin) = (self.centre, self.reach.margin);
        while self.hits == 0 {
            for group in 0..GROUPS {
                if self.untested.is_empty() {
                    let Some(band) = self.bands.split_off_first().filter(|band| band.top <= y + margin)
                    else {
                        self.bands = &[];
                        return self.hits != 0;
                    };
                    self.untested = self.grid.window(band, x, margin);
                }
                self.groups[group] = self.untested.start;
                let mut hits = self.grid.hits::<LANES>(&self.untested, self.centre, &self.reach);
                if let Some(hole) = &self.hole {
                    hits &= !self.grid.hits::<LANES>(&self.untested, self.centre, hole);
                }
                self.untested.start += LANES;
                self.hits |= u64::from(hits) << (group * LANES);
            }
        }
        true
    }
}

impl Iterator for Slots<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        if self.hits == 0 && (self.bands.is_empty() && self.untested.is_empty() || !self.refill()) {
            return None;
        }
        let bit = self.hits.trailing_zeros() as usize;
        self.hits &= self.hits - 1;
        Some(self.groups[bit / LANES % GROUPS] + bit % LANES)
    }
}
