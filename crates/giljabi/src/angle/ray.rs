//! A line followed down a row at a time, in whole numbers and with no rounding.

use super::spot::{Fine, ONE};

/// It crosses the top of the present row at `x + rest / down`, and moves by `across / down` a row, which is at
/// most one cell either way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ray {
    x: i64,
    rest: i64,
    across: i64,
    down: i64,
}

impl Ray {
    /// The ray from `source` along `way`, drawn back to the top of the source's row.
    #[inline]
    pub(super) fn leaving(source: Fine, way: Fine) -> Self {
        let rest = source.u.rem_euclid(ONE) * way.v - source.v.rem_euclid(ONE) * way.u;
        let mut ray = Self { x: source.u.div_euclid(ONE), rest, across: way.u * ONE, down: way.v * ONE };
        ray.carry();
        ray
    }

    /// The ray from `source`, where it meets the vertex (`x`, `y`).
    #[inline(always)]
    pub(super) fn through(source: Fine, x: i64, y: i64) -> Self {
        Self { x, rest: 0, across: x * ONE - source.u, down: y * ONE - source.v }
    }

    /// Moves to the top of the next row.
    #[inline(always)]
    pub(super) fn descend(&mut self) {
        self.rest += self.across;
        self.carry();
    }

    #[inline(always)]
    fn carry(&mut self) {
        let (over, under) = (i64::from(self.rest >= self.down), self.rest >> 63);
        self.x += over + under;
        self.rest += (self.down & under) - (self.down & -over);
    }

    #[inline(always)]
    pub(super) fn floor(self) -> i64 {
        self.x
    }

    #[inline(always)]
    pub(super) fn ceil(self) -> i64 {
        self.x + i64::from(self.rest != 0)
    }
}

/// The whole cells at or below `steps`, and at or above.
#[inline]
pub(super) fn bracket(steps: i64) -> (i64, i64) {
    (steps.div_euclid(ONE), (steps + ONE - 1).div_euclid(ONE))
}
