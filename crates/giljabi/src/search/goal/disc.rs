//! A goal that is every cell within a radius.

use crate::cost::{DIAGONAL, SIDE};
use crate::geom::{Footprint, Frame, Metric, Point, Pos, Shape};
use crate::map::{Rule, View};

/// The positions at which a unit covers a cell within a radius of a centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Disc {
    pub(crate) centre: Pos,
    pub(crate) radius: u64,
    pub(crate) footprint: Footprint,
    /// The radius is a number of steps, and not a straight line.
    counts_steps: bool,
}

impl Disc {
    pub(crate) fn new(view: View<'_>, centre: Pos, radius: u32) -> Self {
        let counts_steps = view.frame.shape == Shape::Hex || view.layer.class.has_unit_diagonals;
        // No map is wider than this, and its square still fits.
        Self { centre, radius: radius.min(1 << 29).into(), footprint: view.footprint(), counts_steps }
    }

    /// Whether a unit this far from the centre is inside.
    #[inline]
    pub(crate) fn spans(&self, frame: &Frame, gap: [u64; 2]) -> bool {
        match self.counts_steps {
            true => Metric::steps(frame.shape).length(gap) <= self.radius * SIDE,
            false => frame.quadrance(gap) <= 4 * self.radius * self.radius,
        }
    }

    /// Whether the same unit is closer than the radius.
    pub(super) fn is_closer(&self, frame: &Frame, gap: [u64; 2]) -> bool {
        match self.counts_steps {
            true => Metric::steps(frame.shape).length(gap) < self.radius * SIDE,
            false => frame.quadrance(gap) < 4 * self.radius * self.radius,
        }
    }

    #[inline]
    pub(super) fn contains(&self, frame: &Frame, pos: Pos) -> bool {
        frame.floor_of(pos) == frame.floor_of(self.centre)
            && self.spans(frame, self.footprint.gap(frame, pos, self.centre))
    }

    /// False if no point of the inclusive box is inside.
    pub(super) fn may_meet(&self, frame: &Frame, min: Point, max: Point) -> bool {
        let extent = |u: i32, v: i32| frame.extent(frame.pos_of(Point { u, v }));
        let top = extent(min.u, min.v).union(extent(max.u, min.v));
        let bottom = extent(min.u, max.v).union(extent(max.u, max.v));
        self.spans(frame, self.footprint.least_gap(frame, top.union(bottom), frame.extent(self.centre)))
    }

    /// The corners of the lattice box that holds the disc, if it does not wrap.
    pub(super) fn corners(&self, frame: &Frame) -> [Point; 2] {
        let (Point { u, v }, radius) = (frame.point(self.centre), self.radius as i32);
        let back = radius + self.footprint.extra;
        [Point { u: u - back, v: v - back }, Point { u: u + radius, v: v + radius }]
    }

    /// A position near the middle of the disc, and a walk from there that no position inside is beyond.
    pub(super) fn middle_and_slack(&self, view: View<'_>) -> (Pos, u64) {
        /// √(4 − 2√2), rounded up: the most that eight directions add to a straight line.
        const OCTILE_DETOUR: u64 = 4_648_839_103;
        let (frame, extra) = (view.frame, self.footprint.extra);
        let Point { u, v } = frame.point(self.centre);
        let middle = frame
            .settle(frame.pos_of(Point { u: u - extra / 2, v: v - extra / 2 }))
            .filter(|&middle| frame.floor_of(middle) == frame.floor_of(self.centre));
        let (middle, to_corner) = middle.map_or((self.centre, extra), |middle| (middle, extra - extra / 2));
        let (detour, diagonal) = match view.layer.rule {
            Rule::Hex => (SIDE, 0),
            Rule::Four => (if self.counts_steps { 2 * SIDE } else { DIAGONAL }, 2 * SIDE),
            _ if self.counts_steps => (SIDE, SIDE),
            _ => (OCTILE_DETOUR, DIAGONAL),
        };
        (middle, self.radius * detour + to_corner as u64 * diagonal)
    }
}
