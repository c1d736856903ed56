//! Whether one point is in range of another.

use crate::{Error, Result};

/// How many points are tested at once.
pub(super) const LANES: usize = 8;

/// How a [`Proximity`](super::Proximity) measures the way between two points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Distance {
    /// As the crow flies. A range is a disc.
    #[default]
    #[doc(alias = "Euclidean")]
    StraightLine,
    /// The greater of the gaps in x and y. A range is a square.
    #[doc(alias = "Chebyshev")]
    Square,
    /// The sum of the gaps in x and y. A range is a diamond.
    #[doc(alias = "Manhattan")]
    CityBlock,
}

crate::names::named!(Distance, "distance", {
    StraightLine => "straight-line",
    Square => "square",
    CityBlock => "city-block",
});

impl Distance {
    /// The square of an offset's length, by which the nearest is chosen.
    #[inline]
    pub(super) fn squared(self, [x, y]: [f64; 2]) -> f64 {
        match self {
            Self::StraightLine => x * x + y * y,
            Self::Square => (x * x).max(y * y),
            Self::CityBlock => (x.abs() + y.abs()) * (x.abs() + y.abs()),
        }
    }
}

/// A checked radius, with its way of measuring.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    distance: Distance,
    radius: f32,
    /// A power of two that brings the radius near 1. It changes no rounding, and keeps the squares that matter from
    /// overflowing or vanishing.
    scale: f32,
    /// No point in reach is further than this along either axis, even where a subtraction rounds down.
    pub(super) margin: f32,
}

impl Reach {
    #[inline]
    pub(super) fn new(distance: Distance, radius: f32) -> Result<Self> {
        if radius.is_nan() || radius < 0.0 {
            return Err(Error::OutOfRange { what: "a radius", value: radius, range: "0 or more" });
        }
        let exponent = (radius.abs().to_bits() >> 23).clamp(1, 253);
        Ok(Self { distance, radius, scale: f32::from_bits((254 - exponent) << 23), margin: radius.next_up() })
    }

    #[inline]
    pub(super) fn test(&self, centre: [f32; 2], [x, y]: [f32; 2]) -> bool {
        self.test_group(centre, [x], [y]) != 0
    }

    /// A bit for each of up to eight points that is in reach.
    #[inline]
    pub(super) fn test_group<const N: usize>(&self, centre: [f32; 2], xs: [f32; N], ys: [f32; N]) -> u8 {
        let Self { radius, scale, .. } = *self;
        let square = |length: f32| (length * scale) * (length * scale);
        match self.distance {
            Distance::StraightLine => bits(centre, xs, ys, |x, y| square(x) + square(y) <= square(radius)),
            Distance::Square => bits(centre, xs, ys, |x, y| (x.abs() <= radius) & (y.abs() <= radius)),
            Distance::CityBlock => bits(centre, xs, ys, |x, y| x.abs() + y.abs() <= radius),
        }
    }
}

#[inline]
fn bits<const N: usize>([x, y]: [f32; 2], xs: [f32; N], ys: [f32; N], test: impl Fn(f32, f32) -> bool) -> u8 {
    (0..N).fold(0, |bits, lane| bits | u8::from(test(xs[lane] - x, ys[lane] - y)) << lane)
}
