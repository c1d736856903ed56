//! Maps from files and generators.

use giljabi_formats::MapFile;
use giljabi_formats::generate::Style;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::{Result, index_of};

/// A map's terrain, with a start and a goal.
#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct Sketch {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// For each cell its cost, or 0 for a wall.
    pub terrain: Vec<u8>,
    /// The marked start, or else the first cell of the largest region.
    pub start: u32,
    /// The first marked goal, or else the last cell that the start can reach.
    pub goal: u32,
}

#[wasm_bindgen]
impl Sketch {
    /// Refuses a map that is too large to record a search of in a page's memory.
    #[wasm_bindgen(js_name = checkSize)]
    pub fn check_size(width: u32, height: u32) -> Result<()> {
        const MOST_CELLS: u64 = 1 << 20;
        const LONGEST_SIDE: u32 = 4096;
        if u64::from(width) * u64::from(height) > MOST_CELLS || width.max(height) > LONGEST_SIDE {
            let limit = format!("{MOST_CELLS} cells, and {LONGEST_SIDE} a side");
            return Err(JsError::new(&format!(
                "the map is {width}×{height}; the playground takes at most {limit}"
            )));
        }
        Ok(giljabi::Tiles::check_size(width.into(), height.into())?)
    }

    /// A generated map.
    pub fn generate(style: &str, width: u32, height: u32, seed: u32) -> Result<Sketch> {
        Self::check_size(width, height)?;
        let known = Style::ALL.iter().find(|known| known.name() == style);
        Self::of(known.ok_or_else(|| JsError::new(&format!("unknown style {style:?}")))?.generate(
            width,
            height,
            seed.into(),
        )?)
    }

    /// The contents of a text map or a Moving AI map.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Sketch> {
        let file = MapFile::parse(name, bytes)?;
        if file.saved().is_some() {
            return Err(JsError::new(&format!(
                "{name} is a saved map; the playground opens text and Moving AI maps"
            )));
        }
        if let floors @ 2.. = file.floors() {
            return Err(JsError::new(&format!("{name} has {floors} floors; the playground shows only one")));
        }
        Self::of(file)
    }
}

impl Sketch {
    fn of(file: MapFile) -> Result<Self> {
        let (width, height) = (file.tiles().width(), file.tiles().height());
        Self::check_size(width, height)?;
        let terrain = file.tiles().as_slice().iter().map(|terrain| terrain.id()).collect();
        let (start, goal) = (file.start()?, file.goals().first().copied());
        let (map, class) = (file.into_map()?, giljabi::ClassId::DEFAULT);
        let largest = map.regions(class)?.into_iter().max_by_key(|region| region.cell_count());
        let start = start.or(largest.map(|region| region.first_cell())).unwrap_or(map.origin());
        let area = map.area(class, start);
        let goal = goal.or_else(|| map.bounds().cells().filter(|&cell| map.area(class, cell) == area).last());
        let [start, goal] = [start, goal.unwrap_or(start)].map(|cell| index_of(cell, width));
        Ok(Self { width, height, terrain, start, goal })
    }
}
