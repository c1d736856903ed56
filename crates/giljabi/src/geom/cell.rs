//! Cells and rectangles of cells.

use core::fmt;

use super::Place;

/// A cell of a map: x grows to the right and y downward.
///
/// Methods accept any `impl Into<[i32; 2]>` as a cell, so you can also pass a tuple, an array or glam's
/// `IVec2`. To pass a list of those, use `list.iter().copied()`. [`Cell::to`] converts a cell back to your
/// own type.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "[i32; 2]", into = "[i32; 2]"))]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Converts the cell to your own vector type, such as glam's `IVec2` or nalgebra's `Point2<i32>`.
    ///
    /// ```
    /// use giljabi::{Cell, Map};
    /// let path = Map::new(4, 4)?.path((0, 0), (2, 2))?;
    /// let cells: Vec<(i32, i32)> = path.cells().map(Cell::to).collect();
    /// assert_eq!(cells, [(0, 0), (1, 1), (2, 2)]);
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    #[doc(alias = "glam", alias = "IVec2")]
    pub fn to<Vector: From<[i32; 2]>>(self) -> Vector {
        [self.x, self.y].into()
    }

    pub(crate) fn of(cell: impl Into<[i32; 2]>) -> Self {
        cell.into().into()
    }
}

impl From<[i32; 2]> for Cell {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<(i32, i32)> for Cell {
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl From<&Cell> for [i32; 2] {
    fn from(cell: &Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl From<Cell> for (i32, i32) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl PartialEq<(i32, i32)> for Cell {
    fn eq(&self, &(x, y): &(i32, i32)) -> bool {
        self.x == x && self.y == y
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A rectangle of cells, defined by its top-left cell and its size. It lies on one floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    corner: Place,
    width: u32,
    height: u32,
}

impl Rect {
    /// Creates a rectangle whose top-left cell is `corner`. `size` is the width and then the height.
    pub fn new(corner: impl Into<[i32; 2]>, size: impl Into<[u32; 2]>) -> Self {
        let [width, height] = size.into();
        Self { corner: Place::new(corner, 0), width, height }
    }

    /// The top-left cell.
    pub fn corner(self) -> Cell {
        self.corner.cell
    }

    /// Moves the rectangle to a floor. A new rectangle is on floor 0.
    #[must_use]
    pub fn on_floor(self, floor: u16) -> Self {
        Self { corner: Place { floor, ..self.corner }, ..self }
    }

    /// The floor.
    pub fn floor(self) -> u16 {
        self.corner.floor
    }

    /// The number of columns.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u32 {
        self.height
    }

    /// Whether `cell` lies inside, on whichever floor.
    pub fn contains(self, cell: impl Into<[i32; 2]>) -> bool {
        self.encloses(Self::new(cell, (1, 1)))
    }

    /// Returns the cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let span = |first: i32, count: u32| (first..=i32::MAX).take(count as usize);
        span(self.corner.cell.y, self.height)
            .flat_map(move |y| span(self.corner.cell.x, self.width).map(move |x| Cell { x, y }))
    }

    /// Returns the same cells with their floor.
    pub fn places(self) -> impl Iterator<Item = Place> {
        self.cells().map(move |cell| Place { cell, ..self.corner })
    }

    /// The part that lies over `other`, if there is one.
    pub(crate) fn clipped_to(self, other: Self) -> Option<Self> {
        let [corner, others] = [self, other].map(|rect| <[i32; 2]>::from(rect.corner()));
        let corner = [0, 1].map(|axis| corner[axis].max(others[axis]));
        let size = [0, 1]
            .map(|axis| (self.end()[axis].min(other.end()[axis]) - i64::from(corner[axis])).max(0) as u32);
        (!size.contains(&0)).then(|| Self::new(corner, size).on_floor(self.floor()))
    }

    pub(crate) fn encloses(self, inner: Self) -> bool {
        let ([right, bottom], [inner_right, inner_bottom]) = (self.end(), inner.end());
        inner.corner.cell.x >= self.corner.cell.x
            && inner.corner.cell.y >= self.corner.cell.y
            && inner_right <= right
            && inner_bottom <= bottom
    }

    /// The first column and row beyond the rectangle.
    pub(crate) fn end(self) -> [i64; 2] {
        [
            i64::from(self.corner.cell.x) + i64::from(self.width),
            i64::from(self.corner.cell.y) + i64::from(self.height),
        ]
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [right, bottom] = self.end();
        write!(f, "{} to {},{}", self.corner, right - 1, bottom - 1)
    }
}
