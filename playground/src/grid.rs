//! Where cells are drawn.

use giljabi::{Layout, Projection, Rect, Stagger};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::{Result, index_of};

/// The height of a regular hexagon that is one wide: 2/√3.
const HEX: f32 = 1.154_700_5;

/// Each with the box round a cell.
const LAYOUTS: [(&str, Layout, [f32; 2]); 6] = [
    ("square", Layout::Square, [1.0, 1.0]),
    ("isometric", Layout::Isometric, [1.7, 1.1]),
    ("staggered-rows", Layout::Staggered(Stagger::OddRows), [1.4, 1.4]),
    ("staggered-columns", Layout::Staggered(Stagger::OddColumns), [1.4, 1.4]),
    ("hex-odd-r", Layout::Hex(Stagger::OddRows), [1.0, HEX]),
    ("hex-odd-q", Layout::Hex(Stagger::OddColumns), [HEX, 1.0]),
];

pub(crate) fn layout_named(name: &str) -> Result<(Layout, [f32; 2])> {
    let known = LAYOUTS.iter().find(|(known, ..)| *known == name);
    known
        .map(|&(_, layout, tile)| (layout, tile))
        .ok_or_else(|| JsError::new(&format!("unknown layout {name:?}")))
}

/// The cells of a map as shapes in a plane, each about one across.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Grid {
    projection: Projection,
    bounds: Rect,
}

#[wasm_bindgen]
impl Grid {
    /// A map of this layout and size.
    #[wasm_bindgen(constructor)]
    pub fn new(layout: &str, width: u32, height: u32) -> Result<Grid> {
        let (layout, tile) = layout_named(layout)?;
        Ok(Self { projection: Projection::new(layout, tile)?, bounds: Rect::new((0, 0), (width, height)) })
    }

    /// The x and y of every cell's middle.
    pub fn centres(&self) -> Vec<f32> {
        self.bounds.cells().flat_map(|cell| self.projection.centre(cell)).collect()
    }

    /// The x and y of the middle of one cell, which may be outside the map.
    pub fn centre(&self, column: i32, row: i32) -> Vec<f32> {
        self.projection.centre((column, row)).into()
    }

    /// The x and y of a cell's corners, from its middle.
    pub fn outline(&self) -> Vec<f32> {
        let [left, top] = self.projection.centre((0, 0));
        self.projection.outline((0, 0)).flat_map(|[x, y]| [x - left, y - top]).collect()
    }

    /// The cell that holds a point, if the map has one.
    #[wasm_bindgen(js_name = cellAt)]
    pub fn cell_at(&self, x: f32, y: f32) -> Option<u32> {
        let cell = self.projection.cell_at((x, y)).ok()?;
        self.bounds.contains(cell).then(|| index_of(cell, self.bounds.width()))
    }
}
