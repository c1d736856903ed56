//! Ranges of directions.

use super::spot::Fine;

/// A quarter of all directions, with its two axes, named by the signs of its offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Quadrant {
    pub(super) u: i8,
    pub(super) v: i8,
}

impl Quadrant {
    /// The one that holds an offset that lies on neither axis.
    pub(super) fn of(offset: Fine) -> Self {
        Self { u: offset.u.signum() as i8, v: offset.v.signum() as i8 }
    }

    /// Mirrors this quadrant onto the positive one, or back.
    #[inline]
    pub(super) fn fold(self, offset: Fine) -> Fine {
        Fine::new(offset.u * i64::from(self.u), offset.v * i64::from(self.v))
    }

    #[inline]
    pub(super) fn contains(self, offset: Fine) -> bool {
        let folded = self.fold(offset);
        folded.u >= 0 && folded.v >= 0
    }
}

/// The directions of a quadrant between two, both included. The two are folded.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cone {
    pub(super) quadrant: Quadrant,
    /// The nearest to the u axis.
    pub(super) flattest: Fine,
    pub(super) steepest: Fine,
}

impl Cone {
    pub(super) const fn whole(quadrant: Quadrant) -> Self {
        Self { quadrant, flattest: Fine::new(1, 0), steepest: Fine::new(0, 1) }
    }
}
