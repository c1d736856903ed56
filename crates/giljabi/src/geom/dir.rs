//! The eight directions of the lattice.

/// A direction on the lattice, numbered clockwise from east, so that odd ones are diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dir(u8);

impl Dir {
    pub(crate) const EAST: Self = Self(0);
    pub(crate) const WEST: Self = Self(4);

    pub(crate) const fn new(index: u8) -> Self {
        Self(index & 7)
    }

    /// The direction whose steps have the signs of `du` and `dv`, which are not both zero.
    pub(crate) fn toward(du: i32, dv: i32) -> Self {
        const BY_SIGN: [[u8; 3]; 3] = [[5, 6, 7], [4, 0, 0], [3, 2, 1]];
        Self(BY_SIGN[(dv.signum() + 1) as usize][(du.signum() + 1) as usize])
    }

    pub(crate) const fn index(self) -> usize {
        (self.0 & 7) as usize
    }

    #[inline]
    pub(crate) const fn delta(self) -> (i32, i32) {
        const DELTAS: [(i32, i32); 8] =
            [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
        DELTAS[self.index()]
    }

    pub(crate) const fn is_diagonal(self) -> bool {
        self.0 & 1 == 1
    }

    /// Turned clockwise by `eighths` of a circle.
    pub(crate) const fn turned(self, eighths: i8) -> Self {
        Self::new(self.0.wrapping_add_signed(eighths))
    }

    pub(crate) const fn opposite(self) -> Self {
        self.turned(4)
    }

    pub(crate) const fn bit(self) -> u8 {
        1 << self.index()
    }
}

/// A set of directions, a bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DirSet(pub(crate) u8);

impl DirSet {
    pub(crate) const ALL: Self = Self(0xff);
    pub(crate) const SIDES: Self = Self(0x55);
    /// In axial coordinates a hexagon's neighbours are the sides, south-west and north-east.
    pub(crate) const HEX: Self = Self(0xdd);

    pub(crate) const fn contains(self, dir: Dir) -> bool {
        self.0 & dir.bit() != 0
    }
}

impl Iterator for DirSet {
    type Item = Dir;

    #[inline]
    fn next(&mut self) -> Option<Dir> {
        if self.0 == 0 {
            return None;
        }
        let dir = Dir(self.0.trailing_zeros() as u8);
        self.0 &= self.0 - 1;
        Some(dir)
    }
}

impl FromIterator<Dir> for DirSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Dir>>(dirs: I) -> Self {
        Self(dirs.into_iter().fold(0, |bits, dir| bits | dir.bit()))
    }
}
