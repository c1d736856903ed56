//! Between cells and the screen.

use giljabi::Rect;
use wasm_bindgen::prelude::*;

use crate::common::{Result, array, check_size};
use crate::fields::{Fields, Optional};
use crate::values::pair;

#[wasm_bindgen]
pub struct Projection(giljabi::Projection);

#[wasm_bindgen]
impl Projection {
    #[wasm_bindgen(constructor)]
    pub fn new(layout: &str, tile_size: &[f32], options: &Fields) -> Result<Self> {
        let projection = giljabi::Projection::new(layout.parse()?, pair(tile_size))?;
        let projection = options.hex_side().map_or(Ok(projection), |length| projection.hex_side(length))?;
        let projection = projection.when(options.y_up(), giljabi::Projection::y_up);
        Ok(Self(options.offset().map_or(Ok(projection), |offset| projection.offset(pair(&offset)))?))
    }

    pub fn centre(&self, cell: &[i32]) -> JsValue {
        array(self.0.centre(pair(cell)))
    }

    pub fn centres(&self, width: u32, height: u32, origin: &[i32]) -> Result<Vec<f32>> {
        check_size(width, height, 1)?;
        Ok(Rect::new(pair(origin), [width, height]).cells().flat_map(|cell| self.0.centre(cell)).collect())
    }

    pub fn outline(&self, cell: &[i32]) -> JsValue {
        array(self.0.outline(pair(cell)).map(array))
    }

    pub fn cell_at(&self, point: &[f32]) -> Result<JsValue> {
        Ok(array(<[i32; 2]>::from(self.0.cell_at(pair(point))?)))
    }

    pub fn to_screen(&self, point: &[f32]) -> JsValue {
        array(self.0.to_screen(pair(point)))
    }

    pub fn to_map(&self, point: &[f32]) -> JsValue {
        array(self.0.to_map(pair(point)))
    }
}
