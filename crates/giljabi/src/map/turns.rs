//! Where a shortest path over uniform ground may turn.
//!
//! Of equally short paths, jump search and the bake follow the one that takes its diagonal steps first, or under
//! rule `4` its vertical ones. A step is left out if that path would have reached the same cell another way.

use super::class::Rule;
use crate::geom::{Dir, DirSet};

impl Rule {
    /// The directions that such a path takes last, and follows to the next corner.
    pub(crate) const fn scanned(self) -> DirSet {
        if matches!(self, Self::Four) { DirSet(Dir::EAST.bit() | Dir::WEST.bit()) } else { DirSet::SIDES }
    }

    /// The directions that it takes first, and may leave to either side at any cell.
    pub(crate) const fn swept(self) -> DirSet {
        DirSet(self.dirs().0 & !self.scanned().0)
    }

    /// The ways off a swept direction: left, then right.
    #[inline(always)]
    pub(crate) const fn sides_of(self, dir: Dir) -> [Dir; 2] {
        let spread = if matches!(self, Self::Four) { 2 } else { 1 };
        [dir.turned(-spread), dir.turned(spread)]
    }

    /// The ways on that open ground allows after a step in `dir`.
    #[inline(always)]
    pub(crate) const fn natural_turns(self, dir: Dir) -> DirSet {
        let [left, right] = self.sides_of(dir);
        DirSet(dir.bit() | if self.swept().contains(dir) { left.bit() | right.bit() } else { 0 })
    }

    /// The other legal ways on that walls make necessary, at a cell whose open neighbours are `open`.
    pub(crate) const fn forced_turns(self, dir: Dir, open: DirSet) -> DirSet {
        let forced = self.forced_toward(dir, open, 1) | self.forced_toward(dir, open, -1);
        DirSet(forced & self.steps(open).0 & !self.natural_turns(dir).0)
    }

    const fn forced_toward(self, dir: Dir, open: DirSet, hand: i8) -> u8 {
        let (ahead, beside, behind) = (dir.turned(hand), dir.turned(2 * hand), dir.turned(3 * hand));
        match (self, dir.is_diagonal()) {
            (Self::Four | Self::Eight, false) if open.contains(beside) && !open.contains(behind) => {
                beside.bit() | ahead.bit()
            }
            (Self::Cut | Self::Squeeze, false) if !open.contains(beside) => ahead.bit(),
            (Self::Cut | Self::Squeeze, true) if !open.contains(behind) => beside.bit(),
            _ => 0,
        }
    }
}
