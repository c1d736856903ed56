//! Whether a body can walk along a straight line, and what that costs.

use glam::Vec2;

use super::{Ground, Spot};
use crate::geom::{Dir, DirSet};

/// In cells. A body that walks exactly at a corner does not slide off it, and no body keeps exactly to its line.
const SIGHT_MARGIN: f32 = 0.04;
/// A line may pass a corner at this share of the body's clearance, so that a body that touches a wall sees along it.
const GRAZING: f32 = 0.9;

impl Ground<'_> {
    /// How near to a corner a line may pass, if a body is to walk along it without being turned aside.
    #[inline]
    pub(crate) fn grazing(&self, radius: f32) -> f32 {
        GRAZING * self.clearance(radius)
    }

    /// Whether a point can move straight from `from` to `to`.
    pub(crate) fn is_clear(&self, from: Spot, to: Spot) -> bool {
        self.line(from, self.space.between(from, to), 0.0, &[]).is_ok()
    }

    /// The same, if the point must also miss each corner by [`SIGHT_MARGIN`], and enter no `avoided` cell.
    pub(crate) fn is_well_clear(&self, from: Spot, to: Spot, avoided: &[u32]) -> bool {
        self.line(from, self.space.between(from, to), SIGHT_MARGIN, avoided).is_ok()
    }

    /// The cost of walking `way` from `from`, or the distance to the first thing that stops it. That is a wall, a
    /// corner nearer to the line than `clearance`, or a cell whose index is in the sorted list `avoided`.
    ///
    /// The line leaves each cell by the face that it reaches first. Opposite faces form an axis, and `ends` holds the
    /// distance at which the line reaches the face ahead on each axis. Entering a neighbour moves those faces by a
    /// fixed amount, so each cell takes one comparison and one addition.
    pub(crate) fn line(&self, from: Spot, way: Vec2, clearance: f32, avoided: &[u32]) -> Result<f32, f32> {
        let length = way.length();
        if length == 0.0 {
            return Ok(0.0);
        }
        let (space, frame, heading) = (self.space, self.view.frame, way / length);
        let (mut faces, mut ends, mut slowness) = ([Dir::EAST; 3], [f32::MAX; 3], [0.0; 3]);
        for (axis, face) in DirSet(space.faces.0 & 0x0f).enumerate() {
            let rate = space.ways[face.index()].dot(heading);
            faces[axis] = if rate < 0.0 { face.opposite() } else { face };
            if rate.abs() > 1e-9 {
                slowness[axis] = 1.0 / rate.abs();
                ends[axis] = (0.5 - space.ways[faces[axis].index()].dot(from.offset)) * slowness[axis];
            }
        }
        let normals = faces.map(|face| space.ways[face.index()]);
        let moves = normals.map(|step| [0, 1, 2].map(|axis| step.dot(normals[axis]) * slowness[axis]));

        let (mut cell, mut start, mut walked, mut cost) = (from.cell, from.offset, 0.0_f32, 0.0);
        // The price that the last edge has fixed. In the first cell it is that of the edge ahead.
        let mut fixed =
            self.view.has_edges().then(|| self.price_along(cell, way).min(self.view.price(cell) as f32));
        loop {
            let is_free = self.is_free(cell);
            if !is_free && clearance > 0.0 {
                for corner in self.solid_corners(cell).map(|corner| corner - start) {
                    let along = corner.dot(heading);
                    if along > 0.0 && along < length && corner.perp_dot(heading).abs() < clearance {
                        return Err(along);
                    }
                }
            }
            let axis = usize::from(ends[1] < ends[0]);
            let axis = if ends[2] < ends[axis] { 2 } else { axis };
            let end = ends[axis].min(length).max(walked);
            if !self.view.layer.uniform {
                cost += (end - walked) * fixed.unwrap_or(self.view.price(cell) as f32);
            }
            if end >= length {
                return Ok(if self.view.layer.uniform {
                    length * f32::from(self.view.layer.cheapest)
                } else {
                    cost
                });
            }
            let left = cell;
            let next =
                frame.step(cell, faces[axis]).filter(|_| is_free || self.exits(cell).contains(faces[axis]));
            cell = next
                .filter(|&next| avoided.binary_search(&(frame.index(next) as u32)).is_err())
                .ok_or(end)?;
            if self.view.has_edges() {
                let (price, extra) = self.toll(left, faces[axis], cell);
                (fixed, cost) = (price, cost + extra);
            }
            (start, walked) = (start - normals[axis], end);
            ends = [0, 1, 2].map(|other| ends[other] + moves[axis][other]);
        }
    }
}
