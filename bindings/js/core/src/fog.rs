//! Fog of war.

use std::cell::RefCell;
use std::rc::Rc;

use giljabi::sense::{self, Visibility};
use wasm_bindgen::prelude::*;

use crate::common::Result;
use crate::fields::{Fields, Optional};
use crate::map::Map;
use crate::requests;
use crate::values::{place, rectangle};

#[wasm_bindgen]
pub struct Fog {
    real: Map,
    fog: Rc<RefCell<sense::Fog>>,
}

#[wasm_bindgen]
impl Fog {
    #[wasm_bindgen(constructor)]
    pub fn new(real: &Map, options: &Fields) -> Self {
        let fog = sense::Fog::new(&real.read())
            .sight(requests::sight(options))
            .with(options.in_view_for(), sense::Fog::in_view_for)
            .with(options.forget_after(), sense::Fog::forget_after);
        Self { real: real.clone(), fog: Rc::new(RefCell::new(fog)) }
    }

    pub fn from_bytes(real: &Map, bytes: &[u8]) -> Result<Self> {
        Ok(Self {
            real: real.clone(),
            fog: Rc::new(RefCell::new(sense::Fog::from_bytes(&real.read(), bytes)?)),
        })
    }

    pub fn map(&self) -> Map {
        Map::of_fog(self.fog.clone())
    }

    pub fn look(&self, from: &[i32], options: &Fields) -> Result<bool> {
        Ok(self.fog.borrow_mut().look(&self.real.read(), place(from), requests::cone(options)?)?)
    }

    pub fn reveal(&self, area: &[f64]) -> Result<bool> {
        Ok(self.fog.borrow_mut().reveal(&self.real.read(), rectangle(area))?)
    }

    pub fn tick(&self) -> bool {
        self.fog.borrow_mut().tick()
    }

    pub fn visibility(&self, cell: &[i32]) -> String {
        self.fog.borrow().visibility(place(cell)).name().into()
    }

    pub fn to_array(&self) -> Vec<u8> {
        let fog = self.fog.borrow();
        self.real.table(|place| match fog.visibility(place) {
            Visibility::InView => 2,
            Visibility::Remembered => 1,
            _ => 0,
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.fog.borrow().to_bytes()
    }
}
