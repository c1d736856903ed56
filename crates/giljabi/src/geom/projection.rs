//! Cells to and from the points of a world or a screen.

use libm::{fabs, floor};

use super::{Cell, Layout, Stagger};
use crate::error::{Error, Result, check_point};

/// Converts between the cells of a [`Layout`] and points on the screen, for example to draw a cell or to find
/// the cell that was clicked. It needs no map, and works for cells outside a map too.
///
/// The origin is the top-left corner of the bounding box of cell (0, 0), before its row or column is shifted,
/// and y grows downward. On an isometric map, a cell's x axis points down and right, and its y axis down and
/// left.
///
/// ```
/// use giljabi::{Layout, Projection, Stagger};
/// let screen = Projection::new(Layout::Hex(Stagger::OddRows), (28.0, 32.0))?.offset((100.0, 0.0))?;
/// assert_eq!(screen.centre((0, 1)), [128.0, 40.0]);
/// assert_eq!(screen.cell_at((101.0, 1.0))?, (-1, -1));
/// assert_eq!(screen.outline((0, 0)).len(), 6);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "picking", alias = "world_to_cell", alias = "screen")]
#[must_use]
pub struct Projection {
    layout: Layout,
    /// Width and height, swapped where columns are shifted, so that the sums deal only in rows.
    tile: [f64; 2],
    /// The length of a hexagon's upright sides. A diamond is a hexagon that has none.
    side: f64,
    offset: [f64; 2],
    /// 1 if y grows downward, or -1.
    down: f64,
}

impl Projection {
    /// Creates a projection in which each cell fills a box of `tile_size`, which is the width and then the
    /// height. A hexagon is a regular hexagon that is stretched to fill the box.
    ///
    /// # Errors
    /// The width or the height is not a finite number above zero.
    pub fn new(layout: Layout, tile_size: impl Into<[f32; 2]>) -> Result<Self> {
        let size = tile_size.into();
        if let Some(value) = size.into_iter().find(|length| !(length.is_finite() && *length > 0.0)) {
            return Err(Error::OutOfRange {
                what: "a tile's width or height",
                value,
                range: "above 0 and finite",
            });
        }
        let tile = along_lines(layout, size.map(f64::from));
        let side = if matches!(layout, Layout::Hex(_)) { tile[1] / 2.0 } else { 0.0 };
        Ok(Self { layout, tile, side, offset: [0.0; 2], down: 1.0 })
    }

    /// Creates a projection that matches the pixels at which the Tiled editor draws a map. Pass the file's
    /// `tilewidth` and `tileheight`, its `hexsidelength`, and its `height` in cells.
    ///
    /// Tiled moves an isometric map right so that its left corner is at zero, and rounds half a tile down to whole
    /// pixels on hexagonal and staggered maps.
    ///
    /// ```
    /// use giljabi::{Layout, Projection};
    /// let screen = Projection::tiled(Layout::Isometric, (64, 32), 0, 25)?;
    /// assert_eq!(screen.centre((0, 24)), [32.0, 400.0]);
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Projection::new`], after that rounding, and for [`Projection::hex_side`].
    pub fn tiled(
        layout: Layout,
        tile_size: impl Into<[u32; 2]>,
        hex_side: u32,
        map_height: u32,
    ) -> Result<Self> {
        let mut size = tile_size.into();
        if layout.stagger().is_some() {
            let [along, across] = along_lines(layout, size);
            let side = if matches!(layout, Layout::Hex(_)) { hex_side } else { 0 };
            size = along_lines(layout, [along - along % 2, across - across.saturating_sub(side) % 2]);
        }
        let mut projection =
            Self::new(layout, size.map(|length| length as f32))?.hex_side(hex_side as f32)?;
        if layout == Layout::Isometric {
            let width = projection.tile[0];
            projection.offset[0] = floor(f64::from(map_height) * width / 2.0) - width / 2.0;
        }
        Ok(projection)
    }

    /// Sets the length of the two sides of a hexagon that lie on its bounding box. Other layouts ignore this.
    ///
    /// # Errors
    /// The length is negative, or longer than the box.
    pub fn hex_side(mut self, length: f32) -> Result<Self> {
        if matches!(self.layout, Layout::Hex(_)) {
            self.side = length.into();
            if !(0.0..=self.tile[1]).contains(&self.side) {
                let range = "from 0 to the tile's size in that direction";
                return Err(Error::OutOfRange { what: "a hexagon's side", value: length, range });
            }
        }
        Ok(self)
    }

    /// Moves every cell by `offset`, in addition to any earlier offset.
    ///
    /// # Errors
    /// The offset is not finite.
    pub fn offset(mut self, offset: impl Into<[f32; 2]>) -> Result<Self> {
        let offset = finite(offset.into())?;
        self.offset = [0, 1].map(|axis| self.offset[axis] + offset[axis]);
        Ok(self)
    }

    /// Makes y grow upward, for engines that use that convention. The map looks the same, so its later rows
    /// have a lower y.
    pub fn y_up(mut self) -> Self {
        self.down = -1.0;
        self
    }

    /// Returns the centre of a cell.
    #[doc(alias = "center")]
    pub fn centre(&self, cell: impl Into<[i32; 2]>) -> [f32; 2] {
        self.place(self.middle(Cell::of(cell)))
    }

    /// Returns the four or six corners of a cell, in order along its outline.
    pub fn outline(&self, cell: impl Into<[i32; 2]>) -> impl ExactSizeIterator<Item = [f32; 2]> + Clone {
        let (middle, [w, h], s) =
            (self.middle(Cell::of(cell)), self.tile.map(|side| side / 2.0), self.side / 2.0);
        let (corners, count) = match self.layout {
            Layout::Square => ([[-w, -h], [w, -h], [w, h], [-w, h], [0.0; 2], [0.0; 2]], 4),
            Layout::Hex(_) => ([[0.0, -h], [w, -s], [w, s], [0.0, h], [-w, s], [-w, -s]], 6),
            _ => ([[0.0, -h], [w, 0.0], [0.0, h], [-w, 0.0], [0.0; 2], [0.0; 2]], 4),
        };
        corners.map(|[x, y]| self.place([middle[0] + x, middle[1] + y])).into_iter().take(count)
    }

    /// Returns the cell that contains a point. A point on the line between cells belongs to exactly one of
    /// them.
    ///
    /// # Errors
    /// The point is not finite, or is so far away that its cell's coordinates do not fit in `i32`.
    pub fn cell_at(&self, point: impl Into<[f32; 2]>) -> Result<Cell> {
        let point = point.into();
        let [x, y] = self.unplace(finite(point)?);
        let [width, height] = self.tile;
        let cell = match (self.layout, self.layout.stagger()) {
            (_, Some(stagger)) => {
                let along = |row: f64| x / width - shift(stagger, row);
                let mut row = floor(y / self.row_pitch());
                // The top of a row's band is shared with the points of the row above.
                let from_middle = fabs(2.0 * (along(row) - floor(along(row))) - 1.0);
                if y - row * self.row_pitch() < from_middle * (height - self.side) / 2.0 {
                    row -= 1.0;
                }
                [along(row), row]
            }
            _ => self.measure([x, y]),
        };
        let cell = along_lines(self.layout, cell.map(floor));
        if cell.iter().any(|&coordinate| f64::from(coordinate as i32) != coordinate) {
            let value = if point[0].abs() > point[1].abs() { point[0] } else { point[1] };
            let range = "within 2147483647 cells of the origin";
            return Err(Error::OutOfRange { what: "a point's coordinate", value, range });
        }
        Ok(cell.map(|coordinate| coordinate as i32).into())
    }

    /// Converts a point on the map, such as a unit's position or a [`Spot`](crate::Spot), to a point on the
    /// screen.
    ///
    /// On the map, the centre of cell (x, y) is the point (x + ½, y + ½). In a shifted row or column, the
    /// centre is a further ½ along that row or column.
    ///
    /// ```
    /// use giljabi::{Layout, Projection};
    /// let screen = Projection::new(Layout::Isometric, (64.0, 32.0))?;
    /// assert_eq!(screen.to_screen((2.5, 0.5)), screen.centre((2, 0)));
    /// assert_eq!(screen.to_map(screen.to_screen((2.25, 7.0))), [2.25, 7.0]);
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    pub fn to_screen(&self, point: impl Into<[f32; 2]>) -> [f32; 2] {
        let ([x, y], [width, height]) = (along_lines(self.layout, point.into().map(f64::from)), self.tile);
        self.place(match self.layout {
            Layout::Square => [x * width, y * height],
            Layout::Isometric => [(x - y + 1.0) * width / 2.0, (x + y) * height / 2.0],
            _ => [x * width, (y - 0.5) * self.row_pitch() + height / 2.0],
        })
    }

    /// Converts a point on the screen to a point on the map. This is the inverse of
    /// [`Projection::to_screen`].
    pub fn to_map(&self, point: impl Into<[f32; 2]>) -> [f32; 2] {
        let point = self.measure(self.unplace(point.into().map(f64::from)));
        along_lines(self.layout, point).map(|coordinate| coordinate as f32)
    }

    /// A point in cells, after [`Projection::unplace`].
    fn measure(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [width, height] = self.tile;
        match self.layout {
            Layout::Square => [x / width, y / height],
            Layout::Isometric => [y / height + (x / width - 0.5), y / height - (x / width - 0.5)],
            _ => [x / width, (y - height / 2.0) / self.row_pitch() + 0.5],
        }
    }

    fn row_pitch(&self) -> f64 {
        (self.tile[1] + self.side) / 2.0
    }

    /// A cell's centre, before [`Projection::place`].
    fn middle(&self, cell: Cell) -> [f64; 2] {
        let ([x, y], [width, height]) =
            (along_lines(self.layout, [cell.x, cell.y].map(f64::from)), self.tile);
        let corner = match (self.layout, self.layout.stagger()) {
            (_, Some(stagger)) => [(x + shift(stagger, y)) * width, y * self.row_pitch()],
            (Layout::Isometric, _) => [(x - y) * width / 2.0, (x + y) * height / 2.0],
            _ => [x * width, y * height],
        };
        [corner[0] + width / 2.0, corner[1] + height / 2.0]
    }

    fn place(&self, point: [f64; 2]) -> [f32; 2] {
        let [x, y] = along_lines(self.layout, point);
        [(self.offset[0] + x) as f32, (self.offset[1] + y * self.down) as f32]
    }

    fn unplace(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        along_lines(self.layout, [x - self.offset[0], (y - self.offset[1]) * self.down])
    }
}

/// Swaps a pair where columns are shifted, to or from the order (along a line, across the lines).
fn along_lines<T>(layout: Layout, [x, y]: [T; 2]) -> [T; 2] {
    if layout.stagger().is_some_and(Stagger::shifts_columns) { [y, x] } else { [x, y] }
}

/// By how many cells a line is shifted.
fn shift(stagger: Stagger, line: f64) -> f64 {
    if (line as i64 & 1 == 0) == stagger.shifts_even() { 0.5 } else { 0.0 }
}

fn finite(point: [f32; 2]) -> Result<[f64; 2]> {
    Ok(check_point(point)?.map(f64::from))
}
