//! How a map's cells are arranged, and where it ends.

use core::{fmt, ops};

/// The shape and arrangement of a map's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Layout {
    /// Squares.
    #[default]
    Square,
    /// A square grid that is drawn rotated by 45°. Units move as on [`Layout::Square`].
    Isometric,
    /// Diamonds in shifted rows or columns. A diamond shares its sides with four cells in the two
    /// neighbouring rows or columns. Its diagonal steps lead to the cells that touch its corners.
    Staggered(Stagger),
    /// Hexagons, with six neighbours each one cell length away. A class's [`Moves`](crate::Moves) do not apply.
    Hex(Stagger),
}

/// Which lines of a hexagonal or staggered map are shifted by half a cell: rows to the right, or columns down.
///
/// Odd and even refer to cell coordinates, so row -3 is odd wherever the map's origin lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Stagger {
    /// Odd rows are shifted right; hexagons have a point at the top.
    #[doc(alias = "odd-r")]
    OddRows,
    /// Even rows are shifted right.
    #[doc(alias = "even-r")]
    EvenRows,
    /// Odd columns are shifted down; hexagons have a flat top.
    #[doc(alias = "odd-q")]
    OddColumns,
    /// Even columns are shifted down.
    #[doc(alias = "even-q")]
    EvenColumns,
}

// Files store a layout or a wrap as its place in these lists, so they may grow only at the end.
crate::names::named!(Layout, "layout", {
    Square => "square",
    Isometric => "isometric",
    Hex(Stagger::OddRows) => "hex-odd-r",
    Hex(Stagger::EvenRows) => "hex-even-r",
    Hex(Stagger::OddColumns) => "hex-odd-q",
    Hex(Stagger::EvenColumns) => "hex-even-q",
    Staggered(Stagger::OddRows) => "staggered-odd-r",
    Staggered(Stagger::EvenRows) => "staggered-even-r",
    Staggered(Stagger::OddColumns) => "staggered-odd-q",
    Staggered(Stagger::EvenColumns) => "staggered-even-q",
});

impl Layout {
    /// Returns which rows or columns are shifted, or `None` for a square or isometric layout.
    pub fn stagger(self) -> Option<Stagger> {
        match self {
            Self::Square | Self::Isometric => None,
            Self::Staggered(stagger) | Self::Hex(stagger) => Some(stagger),
        }
    }
}

impl Stagger {
    pub(crate) fn shifts_columns(self) -> bool {
        matches!(self, Self::OddColumns | Self::EvenColumns)
    }

    pub(crate) fn shifts_even(self) -> bool {
        matches!(self, Self::EvenRows | Self::EvenColumns)
    }
}

/// Which edges of a map are joined to the opposite edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Wrap {
    /// The map ends on all four sides.
    #[default]
    None,
    /// East is joined to west, as on a cylinder.
    X,
    /// South is joined to north.
    Y,
    /// Both pairs of edges are joined, as on a torus.
    Both,
}

crate::names::named!(Wrap, "wrap", { None => "none", X => "x", Y => "y", Both => "xy" });

/// A set of a map's four borders. A wrapped edge does not count as a border.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Borders(pub(crate) u8);

impl Borders {
    /// The empty set. An island, for example, touches no border.
    pub const NONE: Self = Self(0);
    /// The right edge, bit 1.
    pub const EAST: Self = Self(1);
    /// The left edge, bit 2.
    pub const WEST: Self = Self(2);
    /// The bottom edge, bit 4.
    pub const SOUTH: Self = Self(4);
    /// The top edge, bit 8.
    pub const NORTH: Self = Self(8);

    /// The sum of the borders' bits.
    pub fn bits(self) -> u8 {
        self.0
    }

    /// Whether every border of `other` is in the set.
    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Returns the sides on which a unit can go round an obstacle that touches these borders. `heading` is
    /// the direction in which the unit moves. The unit cannot pass on a side where the obstacle reaches the
    /// edge of the map.
    ///
    /// The heading is rounded to east, west, south or north. The result is only a quick hint for steering,
    /// and can be wrong for an obstacle with bends. Use [`Map::reachable`](crate::Map::reachable) for an
    /// exact answer.
    ///
    /// ```
    /// let ways = giljabi::Borders::NORTH.ways_round((1, 0));
    /// assert!(ways.right && !ways.left);
    /// ```
    pub fn ways_round(self, heading: impl Into<[i32; 2]>) -> Ways {
        let [x, y] = heading.into();
        let (left, right) = match (x.unsigned_abs() >= y.unsigned_abs(), x >= 0, y >= 0) {
            (true, true, _) => (Self::NORTH, Self::SOUTH),
            (true, false, _) => (Self::SOUTH, Self::NORTH),
            (false, _, true) => (Self::EAST, Self::WEST),
            (false, _, false) => (Self::WEST, Self::EAST),
        };
        Ways { left: !self.contains(left), right: !self.contains(right) }
    }
}

/// The sides on which a unit can go round an obstacle. [`Borders::ways_round`] returns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ways {
    /// Whether the unit can go round by turning to its left, on a map whose y grows downward.
    pub left: bool,
    /// Whether the unit can go round by turning to its right.
    pub right: bool,
}

impl ops::BitOr for Borders {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Debug for Borders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = ["east", "west", "south", "north"].into_iter().enumerate();
        f.debug_set().entries(names.filter(|(bit, _)| self.0 >> bit & 1 != 0).map(|(_, name)| name)).finish()
    }
}
