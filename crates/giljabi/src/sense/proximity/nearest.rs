//! The nearest point of a kind, by rings that double in size.

use super::Proximity;
use super::reach::{Reach, check_radius};
use super::within::Slots;
use crate::Result;
use crate::error::check_point;
use crate::sense::vector::offset;

impl Proximity {
    /// Returns the id of the nearest point within `radius` of `point` for which `accept` returns `true`, or
    /// `None` if there is no such point. If several are equally near, it returns the lowest id.
    ///
    /// The search spreads outward, and stops as soon as no nearer point is possible. It calls `accept` at
    /// most once for each point, and only for a point that would be the best so far.
    ///
    /// # Errors
    /// The point is not finite, or the radius is negative or NaN. An infinite radius is allowed.
    pub fn nearest(
        &self,
        point: impl Into<[f32; 2]>,
        radius: f32,
        accept: impl FnMut(usize) -> bool,
    ) -> Result<Option<usize>> {
        Ok(self.nearest_counted(check_point(point.into())?, check_radius(radius)?, accept).0)
    }

    /// The same for a point and a radius that are valid. It also returns how many points it has looked at.
    pub(crate) fn nearest_counted(
        &self,
        centre: [f32; 2],
        radius: f32,
        mut accept: impl FnMut(usize) -> bool,
    ) -> (Option<usize>, usize) {
        let (mut best, mut unseen) = ((f64::INFINITY, usize::MAX), self.len());
        let (mut inner, mut outer) = (None, self.cell_size.min(radius));
        loop {
            let (reach, unseen_before) = (Reach::new(self.distance, outer), unseen);
            for slot in Slots::new(&self.grid, centre, reach, inner) {
                unseen -= 1;
                let found =
                    (self.distance.squared(offset(centre, self.grid.point(slot))), self.grid.id(slot));
                if found < best && accept(found.1) {
                    // Points that coincide come in the order of their ids.
                    if found.0 == 0.0 {
                        return (Some(found.1), self.len() - unseen);
                    }
                    best = found;
                }
            }
            // Rings are rounded more coarsely than `best`, so a rival may lie just beyond it.
            let enough = ((libm::sqrt(best.0) * 1.000_001) as f32).next_up().min(radius);
            if outer >= enough || unseen == 0 {
                return (best.0.is_finite().then_some(best.1), self.len() - unseen);
            }
            let growth = if unseen == unseen_before { 4.0 } else { 2.0 };
            (inner, outer) = (Some(reach), enough.min(outer * growth));
        }
    }
}
