//! Whether one point is in range of another.

use crate::{Error, Result};

/// How many points are tested at once.
pub(super) const LANES: usize = 16;

/// How a [`Proximity`](super::Proximity) measures the distance between two points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Distance {
    /// The Euclidean distance. The area in range is a disc.
    #[default]
    #[doc(alias = "Euclidean")]
    StraightLine,
    /// The Chebyshev distance: the greater of the differences in x and y. The area in range is a square.
    #[doc(alias = "Chebyshev")]
    Square,
    /// The Manhattan distance: the sum of the differences in x and y. The area in range is a diamond.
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

#[inline]
pub(super) fn check_radius(radius: f32) -> Result<f32> {
    if radius >= 0.0 {
        Ok(radius)
    } else {
        Err(Error::OutOfRange { what: "a radius", value: radius, range: "0 or more" })
    }
}

/// A radius, with its way of measuring.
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
    pub(super) fn new(distance: Distance, radius: f32) -> Self {
        let exponent = (radius.abs().to_bits() >> 23).clamp(1, 253);
        Self { distance, radius, scale: f32::from_bits((254 - exponent) << 23), margin: radius.next_up() }
    }

    /// A bit for each of the first `count` points that is in reach.
    #[inline(always)]
    pub(super) fn test<const N: usize>(
        &self,
        [x, y]: [f32; 2],
        [xs, ys]: [&[f32; N]; 2],
        count: usize,
    ) -> u32 {
        let Self { radius, scale, .. } = *self;
        let square = |length: f32| (length * scale) * (length * scale);
        let (xs, ys) = (|lane: usize| xs[lane] - x, |lane: usize| ys[lane] - y);
        match self.distance {
            Distance::StraightLine => {
                bits::<N>(count, |at| square(xs(at)) + square(ys(at)) <= square(radius))
            }
            Distance::Square => bits::<N>(count, |at| (xs(at).abs() <= radius) & (ys(at).abs() <= radius)),
            Distance::CityBlock => bits::<N>(count, |at| xs(at).abs() + ys(at).abs() <= radius),
        }
    }
}

/// For each count, the bit of each lane below it. Were the bits constants, the compiler would treat the first and
/// last lanes specially, and vectorise the rest badly.
static LANE_BITS: [[u32; LANES]; LANES + 1] = {
    let mut table = [[0; _]; _];
    let mut lane = 0;
    while lane < LANES {
        table[lane + 1] = table[lane];
        table[lane + 1][lane] = 1 << lane;
        lane += 1;
    }
    table
};

#[inline(always)]
fn bits<const N: usize>(count: usize, test: impl Fn(usize) -> bool) -> u32 {
    let mut bits = 0;
    for (lane, bit) in LANE_BITS[count][..N].iter().enumerate() {
        bits |= bit & u32::from(test(lane)).wrapping_neg();
    }
    bits
}
