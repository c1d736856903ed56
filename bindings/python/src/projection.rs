//! Between cells and the screen.

use giljabi::Layout;
use pyo3::prelude::*;

use crate::arguments::{Cell, Name, Vector};
use crate::error::Result;
use crate::results::tuple;

/// Converts between the cells of a layout and points on the screen.
///
/// Each cell fills a box of `tile_size`, which is `(width, height)` in pixels. `hex_side` is the length of the two sides
/// of a hexagon that lie on that box. `offset` moves every cell, and `y_up` makes y grow upward on the screen.
#[pyclass(module = "giljabi", frozen)]
pub(crate) struct Projection(pub(crate) giljabi::Projection);

#[pymethods]
impl Projection {
    #[new]
    #[pyo3(signature = (layout, tile_size, *, hex_side=None, offset=None, y_up=false))]
    fn new(
        layout: Name<Layout>,
        tile_size: Vector,
        hex_side: Option<f32>,
        offset: Option<Vector>,
        y_up: bool,
    ) -> Result<Self> {
        let projection = giljabi::Projection::new(layout.0, tile_size.0)?;
        let projection = hex_side.map_or(Ok(projection), |length| projection.hex_side(length))?;
        let projection = if y_up { projection.y_up() } else { projection };
        Ok(Self(offset.map_or(Ok(projection), |offset| projection.offset(offset.0))?))
    }

    /// Return the centre of a cell on the screen.
    fn centre(&self, cell: Cell) -> (f32, f32) {
        tuple(self.0.centre(cell.0.cell))
    }

    /// Return the four or six corners of a cell on the screen.
    fn outline(&self, cell: Cell) -> Vec<(f32, f32)> {
        self.0.outline(cell.0.cell).map(tuple).collect()
    }

    /// Return the cell that contains a point of the screen, such as a click.
    fn cell_at(&self, point: Vector) -> Result<(i32, i32)> {
        Ok(self.0.cell_at(point.0)?.into())
    }

    /// Convert a point on the map, such as a unit's position, to a point on the screen.
    fn to_screen(&self, point: Vector) -> (f32, f32) {
        tuple(self.0.to_screen(point.0))
    }

    /// Convert a point on the screen to a point on the map.
    fn to_map(&self, point: Vector) -> (f32, f32) {
        tuple(self.0.to_map(point.0))
    }
}
