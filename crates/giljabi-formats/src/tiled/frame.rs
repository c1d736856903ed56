//! Where Tiled draws a map's cells and objects.

use giljabi::{Layout, Projection, Stagger};
use kurbo::{Affine, Size, Vec2};

use super::document::Map;
use crate::error::quote;
use crate::sheet::{Geometry, Grid};

/// Pixels count from the centre of cell 0,0, unless something else is said.
pub(super) struct Frame {
    pub(super) layout: Layout,
    pub(super) geometry: Geometry,
    pub(super) grid: Grid,
    pub(super) skew: Vec2,
    /// Where Tiled draws the centre of cell 0,0.
    pub(super) centre: Vec2,
    /// From the coordinates of objects to pixels. It is NaN if the map has no usable tile size.
    pub(super) from_objects: Affine,
    pub(super) tile_size: Size,
    /// From the centre of a cell to the bottom left of its tile.
    pub(super) foot: Vec2,
}

impl Frame {
    pub(super) fn new(map: &Map) -> Result<Self, String> {
        let (layout, tile_size) = (layout(map)?, [map.tilewidth, map.tileheight]);
        let hex_side = matches!(layout, Layout::Hex(_)).then_some(map.hexsidelength.unwrap_or(0));
        let is_oblique = map.orientation == "oblique";
        let projection = Projection::tiled(layout, tile_size, hex_side.unwrap_or(0), map.height).ok();
        let projection = projection.filter(|_| !is_oblique);
        let geometry = Geometry { layout: Some(layout), tile_size: Some(tile_size), hex_side, projection };
        let size @ Size { width, height } = Size::new(map.tilewidth.into(), map.tileheight.into());
        let skew = if is_oblique { Vec2::new(map.skewx, map.skewy) } else { Vec2::ZERO };
        let (grid, centre, from_objects, foot);
        if let Some(projection) = &projection {
            let [x, y] = projection.centre((0, 0));
            (grid, centre) = (Grid::new(layout, projection), Vec2::new(x.into(), y.into()));
            foot = Vec2::new(-grid.cell_size.width, grid.cell_size.height) / 2.0;
            from_objects = match layout {
                Layout::Isometric => isometric(size).then_translate((0.0, -height / 2.0).into()),
                _ => Affine::translate(-centre),
            };
        } else {
            let (right, down) = (Vec2::new(width, skew.y), Vec2::new(skew.x, height));
            (grid, centre, foot) =
                (Grid::of_parallelograms(right, down), (right + down) / 2.0, (down - right) / 2.0);
            from_objects = Affine::skew(skew.x / height, skew.y / width).then_translate(-centre);
        }
        let frame = Self { layout, geometry, grid, skew, centre, from_objects, tile_size: size, foot };
        if frame.grid.is_sound() && (projection.is_some() || is_oblique) {
            return Ok(frame);
        }
        // Its tiles still lie in rows and columns.
        let any_size = Projection::new(layout, [2.0; 2]).map_err(|cause| cause.to_string())?;
        Ok(Self { grid: Grid::new(layout, &any_size), from_objects: Affine::scale(f64::NAN), ..frame })
    }

    /// Whether the cells of another map can lie side by side with these.
    pub(super) fn fits(&self, other: &Self) -> bool {
        let cells = |frame: &Self| (frame.layout, frame.tile_size, frame.geometry.hex_side, frame.skew);
        cells(self) == cells(other)
    }
}

/// From the coordinates of objects on an isometric grid to pixels from its top corner. Those coordinates run along
/// the sides of a cell, and count its height for each side.
pub(super) fn isometric(Size { width, height }: Size) -> Affine {
    let across = width / height / 2.0;
    Affine::new([across, 0.5, -across, 0.5, 0.0, 0.0])
}

fn layout(map: &Map) -> Result<Layout, String> {
    let stagger =
        match (map.staggeraxis.as_deref().unwrap_or("y"), map.staggerindex.as_deref().unwrap_or("odd")) {
            ("y", "odd") => Stagger::OddRows,
            ("y", "even") => Stagger::EvenRows,
            ("x", "odd") => Stagger::OddColumns,
            ("x", "even") => Stagger::EvenColumns,
            ("x" | "y", index) => return Err(format!("unknown stagger index {}", quote(index))),
            (axis, _) => return Err(format!("unknown stagger axis {}", quote(axis))),
        };
    match &*map.orientation {
        "orthogonal" | "oblique" => Ok(Layout::Square),
        "isometric" => Ok(Layout::Isometric),
        "staggered" => Ok(Layout::Staggered(stagger)),
        "hexagonal" => Ok(Layout::Hex(stagger)),
        other => Err(format!("unknown orientation {}", quote(other))),
    }
}
