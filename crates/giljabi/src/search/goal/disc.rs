//! A goal that is every cell within a radius.

use crate::cost::{DIAGONAL, SIDE};
use crate::geom::{Frame, Metric, Pos, Shape};
use crate::map::Rule;

/// The cells within a radius of a centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Disc {
    pub(crate) centre: Pos,
    pub(crate) radius: u64,
}

impl Disc {
    pub(crate) fn new(centre: Pos, radius: u32) -> Self {
        // No map is wider than this, and its square still fits.
        Self { centre, radius: radius.min(1 << 29).into() }
    }

    /// Whether a cell this far from the centre is inside.
    #[inline]
    pub(crate) fn spans(&self, frame: &Frame, gap: [u64; 2]) -> bool {
        match frame.shape {
            Shape::Hex => Metric::new(Shape::Hex, false).length(gap) <= self.radius * SIDE,
            _ => frame.quadrance(gap) <= 4 * self.radius * self.radius,
        }
    }

    /// No cell inside is a longer walk from the centre.
    pub(super) fn longest_walk(&self, rule: Rule) -> u64 {
        /// √(4 − 2√2), rounded up: the most that eight directions add to a straight line.
        const OCTILE_DETOUR: u64 = 4_648_839_103;
        self.radius
            * match rule {
                Rule::Hex => SIDE,
                Rule::Four => DIAGONAL,
                _ => OCTILE_DETOUR,
            }
    }
}
