//! The lines that leave each corner, sorted by direction, so that those that keep a route taut lie together.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::CornerList;
use crate::angle::cone::Cone;
use crate::angle::spot::Fine;
use crate::bytes::{Reader, Writer, ensure};
use crate::error::Result;

/// Each corner has two fans, one for each of its [sides](crate::angle::plane::Corner::sides).
#[derive(Debug)]
pub(in crate::angle) struct Fans {
    /// Where each fan begins in `ends`, and where the last one ends.
    starts: Vec<u32>,
    /// The far corners of the lines, from a fan's flattest to its steepest.
    pub(in crate::angle) ends: Vec<u32>,
}

impl Fans {
    pub(super) fn new() -> Self {
        Self { starts: vec![0], ends: Vec::new() }
    }

    pub(super) fn push(&mut self, fan: impl Iterator<Item = u32>) {
        self.ends.extend(fan);
        self.starts.push(self.ends.len() as u32);
    }

    /// The places in `ends` of the lines that leave a corner within a cone.
    #[inline]
    pub(in crate::angle) fn within(&self, corners: &CornerList, corner: u32, cone: Cone) -> Range<usize> {
        let fan = 2 * corner as usize + usize::from(cone.quadrant.u > 0);
        let (first, end) = (self.starts[fan] as usize, self.starts[fan + 1] as usize);
        let (fan, here) = (&self.ends[first..end], Fine::from(corners.at(corner)));
        let way = |&end: &u32| cone.quadrant.fold(Fine::from(corners.at(end)) - here);
        let too_flat = match cone.flattest.v {
            0 => 0,
            _ => fan.partition_point(|end| cone.flattest.cross(way(end)) < 0),
        };
        let flat_enough = match cone.steepest.u {
            0 => fan.len(),
            _ => fan.partition_point(|end| cone.steepest.cross(way(end)) <= 0),
        };
        first + too_flat..first + flat_enough.max(too_flat)
    }

    pub(super) fn memory_bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.ends[..])
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.list(&self.starts);
        out.list(&self.ends);
    }

    pub(super) fn read(input: &mut Reader<'_>, corners: usize) -> Result<Self> {
        let (starts, ends): (Vec<u32>, Vec<u32>) = (input.list()?, input.list()?);
        let fits = starts.len() == 2 * corners + 1 && starts[2 * corners] as usize == ends.len();
        ensure(fits && starts.is_sorted(), "the fans of sightlines are out of order")?;
        ensure(ends.iter().all(|&end| (end as usize) < corners), "a sightline ends at no corner")?;
        Ok(Self { starts, ends })
    }
}
