//! How one kind of unit moves.

use core::fmt;

use super::Terrain;
use crate::cost::{Cost, DIAGONAL, SIDE};
use crate::error::{Error, Result};
use crate::geom::{DirSet, Point, Shape};

/// When a unit may step diagonally.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Moves {
    /// `4`: the unit never steps diagonally.
    Four,
    /// `8`: the unit may step diagonally if both cells beside the diagonal are open, so it never cuts a
    /// corner.
    #[default]
    Eight,
    /// `8-cut`: the unit may step diagonally if at least one cell beside the diagonal is open.
    EightCut,
    /// `8-squeeze`: the unit may always step diagonally, even between two walls that touch at a corner.
    EightSqueeze,
}

crate::names::named!(Moves, "move rule", {
    Four => "4",
    Eight => "8",
    EightCut => "8-cut",
    EightSqueeze => "8-squeeze",
});

/// A move rule as it applies on a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Four,
    Eight,
    Cut,
    Squeeze,
    Hex,
}

impl Rule {
    pub(crate) fn new(shape: Shape, moves: Moves) -> Self {
        match moves {
            _ if shape == Shape::Hex => Self::Hex,
            Moves::Four => Self::Four,
            Moves::Eight => Self::Eight,
            Moves::EightCut => Self::Cut,
            Moves::EightSqueeze => Self::Squeeze,
        }
    }

    /// Whether some of its steps pass a corner.
    pub(crate) const fn has_diagonals(self) -> bool {
        !matches!(self, Self::Four | Self::Hex)
    }

    /// Every direction in which it may step.
    pub(crate) const fn dirs(self) -> DirSet {
        self.work_out_steps(DirSet::ALL.0)
    }

    /// The legal steps from a cell whose open neighbours are `open`.
    #[inline(always)]
    pub(crate) const fn steps(self, open: DirSet) -> DirSet {
        static STEPS: [[DirSet; 256]; 5] = {
            let rules = [Rule::Four, Rule::Eight, Rule::Cut, Rule::Squeeze, Rule::Hex];
            let (mut table, mut entry) = ([[DirSet(0); 256]; 5], 0);
            while entry < 5 * 256 {
                let rule = rules[entry / 256];
                table[rule as usize][entry % 256] = rule.work_out_steps(entry as u8);
                entry += 1;
            }
            table
        };
        STEPS[self as usize][open.0 as usize]
    }

    const fn work_out_steps(self, open: u8) -> DirSet {
        let (left, right) = (open.rotate_left(1), open.rotate_right(1));
        let allowed = match self {
            Self::Four => 0,
            Self::Eight => left & right,
            Self::Cut => left | right,
            Self::Squeeze => DirSet::ALL.0,
            Self::Hex => DirSet::HEX.0,
        };
        DirSet(open & (DirSet::SIDES.0 | allowed))
    }

    /// Where the shortest line across open ground bends, if it takes its diagonal steps first, or, having none,
    /// its vertical ones.
    #[inline]
    pub(crate) fn elbow(self, from: Point, to: Point) -> Point {
        let (du, dv) = (to.u - from.u, to.v - from.v);
        if self == Self::Four || self == Self::Hex && (du < 0) == (dv < 0) {
            return Point { u: from.u, v: to.v };
        }
        let steps = du.abs().min(dv.abs());
        Point { u: from.u + steps * du.signum(), v: from.v + steps * dv.signum() }
    }

    /// The directions over which open cells form a region, or blocked ones an obstacle. A diagonal that needs
    /// an open side joins nothing that the sides don't.
    pub(crate) const fn joins(self, open: bool) -> DirSet {
        match (self, open) {
            (Self::Hex, _) => DirSet::HEX,
            (Self::Squeeze, true) | (Self::Four | Self::Eight | Self::Cut, false) => DirSet::ALL,
            _ => DirSet::SIDES,
        }
    }
}

/// How one kind of unit moves: what each terrain costs it, how large it is, and when it may go diagonally.
///
/// A step costs its length, 1 or √2, times the cost of the cell entered.
///
/// ```
/// use giljabi::{Class, Map, Query, Terrain};
/// const SWAMP: Terrain = Terrain::new(2);
/// let mut map: Map = ".2.".parse()?;
/// let tank = map.add_class(Class::new().cost(SWAMP, 40))?;
/// let outcome = map.find(&Query::new((0, 0), (2, 0)).class(tank))?;
/// assert_eq!(outcome.path().unwrap().cost().to_f64(), 41.0);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
#[must_use]
pub struct Class {
    costs: [Option<u16>; 256],
    pub(crate) moves: Moves,
    pub(crate) size: u8,
    pub(crate) has_unit_diagonals: bool,
}

impl Class {
    /// The largest size of a unit, in cells along one side.
    pub const MAX_SIZE: u8 = 8;

    /// Creates a class for units of one cell that use [`Moves::Eight`]. Walls are forbidden, and terrain `n`
    /// costs `n`.
    pub fn new() -> Self {
        let costs = core::array::from_fn(|id| (id > 0).then_some(id as u16));
        Self { costs, moves: Moves::default(), size: 1, has_unit_diagonals: false }
    }

    /// Sets the rule for diagonals.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.moves = moves;
        self
    }

    /// Makes a diagonal step as long as a straight one, as in most roguelikes. [`Goal::within`](crate::Goal::within)
    /// then counts steps too.
    #[doc(alias = "Chebyshev", alias = "king")]
    pub fn diagonals_cost_one(mut self) -> Self {
        self.has_unit_diagonals = true;
        self
    }

    /// Makes the unit `size` × `size` cells, from 1 to [`Class::MAX_SIZE`].
    ///
    /// The position of a large unit is its top-left cell, and the unit pays the highest cost of the cells
    /// that it covers. On a staggered map the unit is a diamond. Its position is then its top cell, or its
    /// left cell if columns are shifted.
    pub fn size(mut self, size: u8) -> Self {
        self.size = size;
        self
    }

    /// Lets the unit enter `terrain` at this cost, which must be at least 1. This works for [`Terrain::WALL`]
    /// too.
    pub fn cost(mut self, terrain: Terrain, cost: u16) -> Self {
        self.costs[terrain.index()] = Some(cost);
        self
    }

    /// Keeps the unit out of `terrain`.
    pub fn forbid(mut self, terrain: Terrain) -> Self {
        self.costs[terrain.index()] = None;
        self
    }

    /// Returns the cost of `terrain`, or `None` if it is forbidden.
    pub fn cost_of(&self, terrain: Terrain) -> Option<u16> {
        self.costs[terrain.index()]
    }

    /// Returns the rule for diagonals.
    pub fn move_rule(&self) -> Moves {
        self.moves
    }

    /// Returns the length of a diagonal step, which is √2 or 1.
    pub fn diagonal_length(&self) -> Cost {
        Cost(if self.has_unit_diagonals { SIDE } else { DIAGONAL })
    }

    /// Returns the unit's size, in cells along one side.
    pub fn unit_size(&self) -> u8 {
        self.size
    }

    pub(crate) fn check(&self, shape: Shape) -> Result<()> {
        if !(1..=Self::MAX_SIZE).contains(&self.size) {
            return Err(Error::UnitSize { size: self.size, limit: Self::MAX_SIZE });
        }
        if shape == Shape::Hex && self.size > 1 {
            return Err(Error::Unsupported { what: "a size above 1", because: "hexagons" });
        }
        match self.costs.iter().position(|&cost| cost == Some(0)) {
            Some(terrain) => Err(Error::ZeroCost { terrain: terrain as u8 }),
            None => Ok(()),
        }
    }

    /// Each terrain's cost, with 0 for forbidden.
    pub(crate) fn cost_table(&self) -> [u16; 256] {
        self.costs.map(|cost| cost.unwrap_or(0))
    }
}

impl Default for Class {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let usual = Self::new().costs;
        let changed = self.costs.iter().enumerate().filter(|&(id, cost)| *cost != usual[id]);
        f.debug_struct("Class")
            .field("moves", &self.moves)
            .field("size", &self.size)
            .field("diagonal", &self.diagonal_length())
            .field("costs", &fmt::from_fn(|f| f.debug_map().entries(changed.clone()).finish()))
            .finish()
    }
}

/// Identifies a class of a map. [`Map::add_class`](crate::Map::add_class) returns it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ClassId(pub(crate) u8);

impl ClassId {
    /// The class that every map has, and that a query uses unless it names another.
    pub const DEFAULT: Self = Self(0);
}

/// The classes of a map are numbered from 0, in the order in which they were added.
impl From<ClassId> for u8 {
    fn from(class: ClassId) -> Self {
        class.0
    }
}

/// Any number converts. A map that has no such class refuses the id.
impl From<u8> for ClassId {
    fn from(number: u8) -> Self {
        Self(number)
    }
}
