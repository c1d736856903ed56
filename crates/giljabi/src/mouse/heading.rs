//! The four ways to face.

use crate::geom::Cell;

/// A direction to face, or a side of a cell. North is up, and y grows towards the north in a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the points of the compass")]
pub enum Heading {
    North,
    East,
    South,
    West,
}

crate::names::named!(Heading, "heading", {
    North => "north",
    East => "east",
    South => "south",
    West => "west",
});

impl Heading {
    /// The heading after a quarter turn clockwise.
    #[must_use]
    pub const fn right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// The heading after a half turn.
    #[must_use]
    pub const fn back(self) -> Self {
        self.right().right()
    }

    /// The heading after a quarter turn anticlockwise.
    #[must_use]
    pub const fn left(self) -> Self {
        self.back().right()
    }

    /// The cell next to `cell` on this side.
    pub fn next_to(self, cell: impl Into<[i32; 2]>) -> Cell {
        let (Cell { x, y }, [across, up]) = (Cell::of(cell), self.offset());
        Cell::new(x.saturating_add(across), y.saturating_add(up))
    }

    pub(super) const fn offset(self) -> [i32; 2] {
        [[0, 1], [1, 0], [0, -1], [-1, 0]][self as usize]
    }

    /// This side in a set of sides.
    pub(super) const fn bit(self) -> u8 {
        1 << self as u8
    }

    /// Every heading, from the least turning to the most.
    pub(super) const fn by_ease(self) -> [Self; 4] {
        [self, self.right(), self.left(), self.back()]
    }
}
