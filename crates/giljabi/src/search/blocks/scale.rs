//! The whole numbers that stand for 1 and √2 in a block's 31-bit distances.
//!
//! Each pair is a convergent of √2's continued fraction. So no smaller pair is closer to √2, and two paths are put in
//! the right order unless their diagonal steps, weighted by cost, differ by `side` or more. Even then the two costs
//! differ by less than the pair's relative error.

use super::tile::UNREACHED;
use crate::cost::{DIAGONAL, SIDE};
use crate::geom::Dir;
use crate::map::View;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale {
    pub(crate) side: u32,
    pub(crate) diagonal: u32,
}

impl Scale {
    /// For costs up to 154,000, with a relative error of 1.3e-9. `side` has many divisors, so that links which cost a
    /// half, a third or a tenth are exact too.
    pub(crate) const FINE: Self = Self { side: 13_860, diagonal: 19_601 };
    /// For costs up to 903,000, with a relative error of 4.5e-8.
    pub(crate) const COARSE: Self = Self { side: 2_378, diagonal: 3_363 };
    /// For costs up to 47,321. A distance gives its exact cost back, with no path: see [`Scale::exact_cost`].
    const REVERSIBLE: Self = Self { side: 33_461, diagonal: 47_321 };
    /// For classes whose steps are all of one length. It is 2 because the heuristic of hexagons counts half steps.
    const STRAIGHT: Self = Self { side: 2, diagonal: 2 };

    /// The scale to try first for a path.
    pub(crate) fn for_paths(view: View<'_>) -> Self {
        if !view.has_long_diagonals() && view.links.are_whole() {
            Self::STRAIGHT
        } else {
            Self::FINE.fitted_to(view)
        }
    }

    /// The same scale for a class whose diagonals may cost 1.
    pub(crate) fn fitted_to(self, view: View<'_>) -> Self {
        if view.has_long_diagonals() { self } else { Self { diagonal: self.side, ..self } }
    }

    /// The length of a step.
    #[inline(always)]
    pub(super) fn length(self, dir: Dir) -> u32 {
        if dir.is_diagonal() { self.diagonal } else { self.side }
    }

    /// A scale in which every distance below the ceiling gives its exact cost back, if the map has one.
    pub(crate) fn reversible(view: View<'_>) -> Option<Self> {
        let scale = if view.has_long_diagonals() { Self::REVERSIBLE } else { Self::STRAIGHT };
        // In every other scale, a step of any price fits.
        let does_step_fit = u32::from(view.layer.prices.dearest()) * scale.diagonal < UNREACHED;
        Some(scale).filter(|_| does_step_fit && view.links.are_whole())
    }

    /// The scale to try when distances have not fitted in this one.
    pub(crate) fn coarser(self) -> Option<Self> {
        let diagonal = if self.diagonal == self.side { Self::COARSE.side } else { Self::COARSE.diagonal };
        (self.side == Self::FINE.side).then_some(Self { diagonal, ..Self::COARSE })
    }

    /// The scale to try when this one cannot express a cost.
    pub(crate) fn finer(self) -> Option<Self> {
        (self == Self::STRAIGHT).then_some(Self { diagonal: Self::FINE.side, ..Self::FINE })
    }

    /// The scale that has this `side`, for reading a file.
    pub(crate) fn with_side(side: u32) -> Option<Self> {
        [Self::FINE, Self::COARSE, Self::STRAIGHT].into_iter().find(|scale| scale.side == side)
    }

    /// Distances from this one on cannot be trusted.
    pub(super) fn ceiling(self) -> u32 {
        if self == Self::REVERSIBLE { self.side * self.diagonal } else { UNREACHED }
    }

    /// The distance of a cost, rounded down, and `UNREACHED` at most.
    #[inline]
    pub(crate) fn floor(self, cost: u64) -> u32 {
        ((u128::from(cost) * u128::from(self.side)) >> 32).min(UNREACHED.into()) as u32
    }

    /// A distance that every path of this cost or less stays below, or `UNREACHED`.
    pub(crate) fn above(self, cost: u64) -> u32 {
        let distance = self.floor(cost);
        // 2⁻²⁴ is more than the relative error of any scale.
        (distance + (distance >> 24) + 2).min(UNREACHED)
    }

    /// The distance of a cost that is not a step, or `None` if rounding would change it by more than a step's
    /// relative error, or more than a `Cost` can show.
    #[inline]
    pub(crate) fn round(self, cost: u64) -> Option<u32> {
        if cost.is_multiple_of(SIDE) {
            return Some(((cost / SIDE) * u64::from(self.side)).min(UNREACHED.into()) as u32);
        }
        if self == Self::REVERSIBLE {
            return None;
        }
        let scaled = u128::from(cost) * u128::from(self.side);
        let nearest = (scaled + (1 << 31)) >> 32;
        let is_close = scaled.abs_diff(nearest << 32)
            <= if self == Self::STRAIGHT { 0 } else { (scaled / 22_000_000).max(self.side.into()) };
        is_close.then_some(nearest.min(UNREACHED.into()) as u32)
    }

    /// About what a distance costs.
    pub(crate) fn rough_cost(self, distance: u32) -> u64 {
        (u64::from(distance) << 32) / u64::from(self.side)
    }

    /// What a distance costs, in a [reversible](Scale::reversible) scale.
    ///
    /// A distance is `a × side + b × diagonal`, where `b < side` below the ceiling. Modulo `side` only `b × diagonal`
    /// is left, and multiplying that by the inverse of `diagonal` gives `b`.
    #[inline]
    pub(crate) fn exact_cost(self, distance: u32) -> u64 {
        const INVERSE: u64 = 19_601;
        let Self { side, diagonal } = Self::REVERSIBLE;
        if self == Self::STRAIGHT {
            return u64::from(distance) * (SIDE / 2);
        }
        let diagonals = u64::from(distance) * INVERSE % u64::from(side);
        let sides = u64::from(distance).saturating_sub(diagonals * u64::from(diagonal)) / u64::from(side);
        sides * SIDE + diagonals * DIAGONAL
    }
}

impl Default for Scale {
    fn default() -> Self {
        Self::FINE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reversible_distance_gives_its_cost_back_up_to_the_ceiling() {
        let Scale { side, diagonal } = Scale::REVERSIBLE;
        for (a, b) in [(0, 0), (1, 0), (0, 1), (47_320, 0), (0, 33_460), (1, 33_460), (23_660, 16_730)] {
            let distance = a * side + b * diagonal;
            assert!(distance < Scale::REVERSIBLE.ceiling());
            assert_eq!(Scale::REVERSIBLE.exact_cost(distance), u64::from(a) * SIDE + u64::from(b) * DIAGONAL);
        }
    }

    #[test]
    fn every_scale_is_within_the_stated_error() {
        for Scale { side, diagonal } in [Scale::FINE, Scale::COARSE, Scale::REVERSIBLE] {
            let error = (f64::from(diagonal) / f64::from(side) / core::f64::consts::SQRT_2 - 1.0).abs();
            assert!(error < 4.5e-8, "{side}: {error}");
        }
    }

    #[test]
    fn a_link_is_rounded_only_where_that_is_harmless() {
        let round = |cost: f64| Scale::FINE.round(crate::Cost::from_f64(cost).unwrap().0);
        assert_eq!(
            [0.0, 0.1, 2.5, core::f64::consts::SQRT_2].map(round),
            [0, 1_386, 34_650, 19_601].map(Some)
        );
        assert_eq!([0.001, 1.000_01].map(round), [None; 2]);
    }
}
