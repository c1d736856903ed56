//! Points between the cells' centres: as users name them, and on the lattice.

use core::{fmt, ops};

use crate::cost::SIDE;
use crate::error::{Error, Result};
use crate::geom::{Cell, Frame, Point, Pos, Shape};
use crate::map::Map;

/// A point on a map, in fixed point. Each cell is [`Spot::STEPS`] steps wide and high.
///
/// Cell (x, y) spans x..x+1 and y..y+1. On a staggered map the cell is a diamond with the same centre, moved
/// by half a cell if its row or column is shifted. The diamond reaches the middle of the two neighbouring
/// rows or columns.
///
/// ```
/// use giljabi::Spot;
/// assert_eq!(Spot::new([2.5, 0.001])?.to_f64(), [2.5, 0.0]);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "point")]
pub struct Spot([i64; 2]);

impl Spot {
    /// The number of steps along one side of a cell.
    pub const STEPS: i64 = 256;

    /// Returns the spot that is nearest to a point.
    ///
    /// # Errors
    /// A coordinate is infinite or not a number.
    pub fn new(point: impl Into<[f32; 2]>) -> Result<Self> {
        let [x, y] = point.into();
        if !(x.is_finite() && y.is_finite()) {
            return Err(Error::NotFinite { x, y });
        }
        Ok(Self([x, y].map(|part| libm::round(f64::from(part) * Self::STEPS as f64) as i64)))
    }

    /// Returns the spot that has the same coordinates as `cell`. For a square cell, this is its top-left
    /// corner.
    pub fn corner(cell: impl Into<[i32; 2]>) -> Self {
        Self(cell.into().map(|part| i64::from(part) * Self::STEPS))
    }

    /// The centre of a cell of `map`.
    ///
    /// # Errors
    /// The cell is outside the map.
    pub fn centre(map: &Map, cell: impl Into<[i32; 2]>) -> Result<Self> {
        let frame = &map.frame;
        let cell = Cell::of(cell);
        let shift = frame.oriented(frame.shift(frame.pos(cell)?.y), 0);
        let half = |shift: i32| i64::from(1 + shift) * Self::STEPS / 2;
        let Self([x, y]) = Self::corner(cell);
        Ok(Self([x + half(shift.x), y + half(shift.y)]))
    }

    /// Creates a spot from coordinates in steps, for games that store positions as integers.
    pub const fn from_steps(steps: [i64; 2]) -> Self {
        Self(steps)
    }

    /// Returns the coordinates in steps.
    pub const fn steps(self) -> [i64; 2] {
        self.0
    }

    /// Returns the coordinates in cells. They are exact for any spot on a map.
    pub fn to_f64(self) -> [f64; 2] {
        self.0.map(|steps| steps as f64 / Self::STEPS as f64)
    }

    /// Returns the coordinates in cells. They are exact up to 65,536.
    pub fn to_f32(self) -> [f32; 2] {
        self.to_f64().map(|part| part as f32)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.to_f64();
        write!(f, "{x},{y}")
    }
}

impl fmt::Debug for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.to_f64();
        write!(f, "({x}, {y})")
    }
}

/// A place or an offset on the lattice, where the cell at a [`Point`] is the unit square that starts there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Fine {
    pub(super) u: i64,
    pub(super) v: i64,
}

/// The steps of a [`Fine`] to one cell. Turning a staggered map's spots onto the lattice halves their steps.
pub(super) const ONE: i64 = 2 * Spot::STEPS;

impl Fine {
    pub(super) const fn new(u: i64, v: i64) -> Self {
        Self { u, v }
    }

    /// The place of a spot, which must touch a cell of the map.
    pub(super) fn of(frame: &Frame, spot: Spot) -> Result<Self> {
        let outside = || {
            let [x, y] = spot.to_f64();
            Error::PointOutside { x, y, bounds: frame.bounds }
        };
        let Spot(origin) = Spot::corner(frame.bounds.corner());
        let mut offset = [0, 1].map(|axis| spot.0[axis].saturating_sub(origin[axis]));
        offset.rotate_left(frame.transposed.into());
        let [x, y] = offset;
        let is_near = |steps: i64, cells: i32| (-1..=i64::from(cells) + 1).contains(&(steps / Spot::STEPS));
        if !is_near(x, frame.columns) || !is_near(y, frame.rows) {
            return Err(outside());
        }
        let place = if frame.shape == Shape::Diamond {
            let (first, x, y) = (Self::centre(frame, Pos::default()), x - Self::first_x(frame), y - ONE / 4);
            Self::new(first.u + y + 2 * x, first.v + y - 2 * x)
        } else {
            Self::new(2 * x, 2 * y)
        };
        place.cells(frame).next().map(|_| place).ok_or_else(outside)
    }

    pub(super) fn spot(self, frame: &Frame) -> Spot {
        let mut offset = if frame.shape == Shape::Diamond {
            let Self { u, v } = self - Self::centre(frame, Pos::default());
            [(u - v) / 4 + Self::first_x(frame), (u + v) / 2 + ONE / 4]
        } else {
            [self.u / 2, self.v / 2]
        };
        offset.rotate_left(frame.transposed.into());
        let Spot(origin) = Spot::corner(frame.bounds.corner());
        Spot([origin[0] + offset[0], origin[1] + offset[1]])
    }

    /// How far along its row the centre of the first stored cell lies, in the steps of a spot.
    fn first_x(frame: &Frame) -> i64 {
        i64::from(1 + frame.shift(0)) * Spot::STEPS / 2
    }

    pub(super) fn centre(frame: &Frame, pos: Pos) -> Self {
        Self::from(frame.point(pos)) - Self::new(-ONE / 2, -ONE / 2)
    }

    /// The cells of the map that the place is in or on the edge of, last in reading order first.
    pub(super) fn cells(self, frame: &Frame) -> impl Iterator<Item = Pos> {
        let cells = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(u, v)| (self - Self::new(u, v)).cell());
        cells.into_iter().filter_map(|cell| frame.settle(frame.pos_of(cell)))
    }

    #[inline]
    pub(super) fn cell(self) -> Point {
        Point { u: self.u.div_euclid(ONE) as i32, v: self.v.div_euclid(ONE) as i32 }
    }

    /// The point at which four cells meet, if this is one.
    pub(super) fn vertex(self) -> Option<Point> {
        (self.u % ONE == 0 && self.v % ONE == 0).then(|| self.cell())
    }

    /// Positive if `other` points further from the u axis toward the v axis, and zero if they are in line.
    #[inline]
    pub(super) fn cross(self, other: Self) -> i128 {
        i128::from(self.u) * i128::from(other.v) - i128::from(self.v) * i128::from(other.u)
    }

    /// The length as a raw cost, rounded down. A square root is rounded alike on every machine.
    #[inline]
    pub(super) fn length(self) -> u64 {
        let (u, v) = (self.u as f64, self.v as f64);
        (libm::sqrt(u * u + v * v) * (SIDE / ONE as u64) as f64) as i64 as u64
    }
}

impl From<Point> for Fine {
    #[inline]
    fn from(vertex: Point) -> Self {
        Self::new(i64::from(vertex.u) * ONE, i64::from(vertex.v) * ONE)
    }
}

impl ops::Sub for Fine {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.u - other.u, self.v - other.v)
    }
}
