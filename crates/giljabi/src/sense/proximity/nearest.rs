//! The nearest point of a kind, by square rings that double in size.

use super::Proximity;
use super::reach::Reach;
use crate::Result;
use crate::error::check_point;
use crate::sense::vector::offset;

impl Proximity {
    /// The id of the nearest point no further than `radius` from `point` that `accept` agrees to; of several as near,
    /// the lowest. The search spreads outward and ends as soon as nothing nearer can turn up. `accept` is asked at
    /// most once about a point, and only about one that would be the best so far.
    ///
    /// # Errors
    /// If the point is not finite, or the radius is negative or NaN. It may be infinite.
    pub fn nearest(
        &self,
        point: impl Into<[f32; 2]>,
        radius: f32,
        mut accept: impl FnMut(usize) -> bool,
    ) -> Result<Option<usize>> {
        let (centre, reach) = (check_point(point.into())?, Reach::new(self.distance, radius)?);
        let ([x, y], grid) = (centre, &self.grid);
        let mut best = (f64::INFINITY, usize::MAX);
        let (mut inner, mut outer) = (None, self.cell_size.min(reach.margin));
        let mut unseen = grid.len();
        loop {
            let unseen_before = unseen;
            for band in grid.bands_from(y - outer).iter().take_while(|band| band.top <= y + outer) {
                let window = grid.window(band, x, outer);
                let hole = inner
                    .filter(|&inner| band.bottom >= y - inner && band.top <= y + inner)
                    .map_or(window.end..window.end, |inner| grid.window(band, x, inner));
                unseen -= window.len() - hole.len();
                for slots in [window.start..hole.start, hole.end..window.end] {
                    for slot in slots {
                        let found = (self.distance.squared(offset(centre, grid.point(slot))), grid.id(slot));
                        if found < best && reach.test(centre, grid.point(slot)) && accept(found.1) {
                            // Points that coincide come in the order of their ids.
                            if found.0 == 0.0 {
                                return Ok(Some(found.1));
                            }
                            best = found;
                        }
                    }
                }
            }
            let enough = (libm::sqrt(best.0) as f32).next_up().min(reach.margin);
            if outer >= enough || unseen == 0 {
                return Ok(best.0.is_finite().then_some(best.1));
            }
            let growth = if unseen == unseen_before { 4.0 } else { 2.0 };
            (inner, outer) = (Some(outer), enough.min(outer * growth));
        }
    }
}
