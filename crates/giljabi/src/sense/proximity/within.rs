//! All the points in range of one.

use core::ops::Range;

use super::Proximity;
use super::grid::{Band, Grid};
use super::reach::{LANES, Reach};
use crate::Result;
use crate::error::check_point;

impl Proximity {
    /// The ids of the points no further than `radius` from `point`, including any at `point` itself.
    ///
    /// # Errors
    /// If the point is not finite, or the radius is negative or NaN. It may be infinite.
    pub fn within(&self, point: impl Into<[f32; 2]>, radius: f32) -> Result<impl Iterator<Item = usize>> {
        Ok(self.slots_within(point.into(), radius)?.map(|slot| self.grid.id(slot)))
    }

    #[inline]
    pub(super) fn slots_within(&self, centre: [f32; 2], radius: f32) -> Result<Slots<'_>> {
        let (centre, reach) = (check_point(centre)?, Reach::new(self.distance, radius)?);
        let bands = self.grid.bands_from(centre[1] - reach.margin);
        Ok(Slots { grid: &self.grid, centre, reach, bands, untested: 0..0, group: 0, hits: 0 })
    }
}

pub(super) struct Slots<'a> {
    grid: &'a Grid,
    centre: [f32; 2],
    reach: Reach,
    bands: &'a [Band],
    untested: Range<usize>,
    /// The slot of the lowest bit of `hits`.
    group: usize,
    hits: u32,
}

impl Iterator for Slots<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.hits == 0 {
            if self.untested.is_empty() {
                let [x, y] = self.centre;
                let band = self.bands.split_off_first().filter(|band| band.top <= y + self.reach.margin)?;
                self.untested = self.grid.window(band, x, self.reach.margin);
            }
            self.group = self.untested.start;
            self.hits = self.grid.hits(self.untested.clone(), self.centre, &self.reach).into();
            self.untested.start += LANES;
        }
        let lane = self.hits.trailing_zeros() as usize;
        self.hits &= self.hits - 1;
        Some(self.group + lane)
    }
}
