//! Ranges, fields and bakes, which run in slices. TypeScript copies each result out and frees the job.

use giljabi::{BakeOptions, Baker, Field, Place, Range, Status};
use wasm_bindgen::prelude::*;

use crate::common::Result;
use crate::fields::{Fields, Optional};
use crate::map::Map;
use crate::requests;
use crate::values::{budget, class_id, place};

#[wasm_bindgen]
pub struct RangeJob {
    map: Map,
    range: Range,
}

#[wasm_bindgen]
impl RangeJob {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &Map, start: &[i32], options: &Fields) -> Result<Self> {
        let mut range = Range::new();
        range.start(&map.read(), &requests::survey(place(start), options)?)?;
        Ok(Self { map: map.clone(), range })
    }

    pub fn step(&mut self, work: f64) -> Result<String> {
        Ok(self.range.step(&self.map.read(), &mut budget(work))?.name().into())
    }

    pub fn cells(&self) -> Vec<i32> {
        self.map.dimensions().cells(self.range.places().map(|(place, _)| place))
    }

    pub fn costs(&self) -> Vec<f64> {
        self.range.places().map(|(_, cost)| cost.to_f64()).collect()
    }
}

#[wasm_bindgen]
pub struct FieldJob {
    map: Map,
    field: Field,
}

#[wasm_bindgen]
impl FieldJob {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &Map, goals: &[i32], options: &Fields) -> Result<Self> {
        let mut field = Field::new();
        field.start_with(&map.read(), &requests::field_query(goals, options)?)?;
        Ok(Self { map: map.clone(), field })
    }

    pub fn step(&mut self, work: f64) -> Result<String> {
        Ok(self.field.step(&self.map.read(), &mut budget(work))?.name().into())
    }

    pub fn costs(&self) -> Vec<f64> {
        self.map.table(|place| self.field.cost_from(place).map_or(f64::INFINITY, f64::from))
    }

    /// For each cell, the index of the next cell in the same table, or -1.
    pub fn next(&self) -> Vec<i32> {
        let bounds = self.map.read().bounds();
        let (corner, width, height) = (bounds.corner(), bounds.width() as i32, bounds.height() as i32);
        let index = |Place { cell, floor }| {
            (i32::from(floor) * height + (cell.y - corner.y)) * width + (cell.x - corner.x)
        };
        self.map.table(|place| self.field.next_place(place).map_or(-1, index))
    }
}

#[wasm_bindgen]
pub struct BakeJob {
    map: Map,
    baker: Baker,
}

#[wasm_bindgen]
impl BakeJob {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &Map, options: &Fields) -> Result<Self> {
        let options = BakeOptions::new(class_id(options.unit_class()))
            .when(options.any_angle(), BakeOptions::any_angle)
            .with(options.memory_limit(), |options, bytes| options.memory_limit(bytes as u64));
        // Taking the map for writing refuses a read-only one before the work, and not after it.
        Ok(Self { map: map.clone(), baker: Baker::new(&*map.write()?, options)? })
    }

    pub fn step(&mut self, work: f64) -> Result<String> {
        let Some(bake) = self.baker.step(&mut budget(work))? else {
            return Ok(Status::Pending.name().into());
        };
        self.map.write()?.attach(bake)?;
        Ok(Status::Done.name().into())
    }
}
