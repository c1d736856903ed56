//! A legend, and the files that a map refers to.

use std::collections::BTreeMap;
use std::io;

use giljabi::{ErrorCode, Terrain};
use giljabi_formats::Legend;
use giljabi_formats::generate::{Style, colony};
use wasm_bindgen::prelude::*;

use crate::common::{Error, Result, array, check_size, object};
use crate::summary::{Rules, summary};

#[wasm_bindgen]
#[derive(Default)]
pub struct Reader {
    legend: Legend,
    rules: Rules,
    /// The contents of each linked file, or why it could not be loaded.
    files: BTreeMap<String, std::result::Result<Vec<u8>, String>>,
}

#[wasm_bindgen]
impl Reader {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the option with this name. TypeScript has checked the `text` and the `number` that it needs.
    pub fn set(&mut self, option: &str, text: &str, number: u16) -> Result<()> {
        let legend = self.legend.clone();
        self.legend = match option {
            "walls" => legend.walls(text),
            "floor" => legend.floor(text),
            "costs" => legend.cost(text, number),
            "terrains" => legend.terrain(text, Terrain::new(number as u8)),
            "costProperty" => legend.cost_property(text),
            "costValues" => legend.cost_values(),
            "costScale" => legend.cost_scale(number),
            "links" => legend.links(text),
            "allLevels" => legend.all_levels(),
            "project" => legend.project(text),
            "level" => legend.level(text),
            "separator" => legend.separator(
                text.parse().map_err(|_| Error::new(ErrorCode::OutOfRange, "a separator is one letter"))?,
            ),
            _ => return self.rules.set(option, text, number),
        };
        Ok(())
    }

    pub fn add_file(&mut self, path: String, bytes: Vec<u8>) {
        self.files.insert(path, Ok(bytes));
    }

    pub fn add_failure(&mut self, path: String, cause: String) {
        self.files.insert(path, Err(cause));
    }

    /// Returns the map, or the names of the files that it has asked for in vain.
    ///
    /// JavaScript cannot wait for a file during this call. So it loads those that are missing, and calls this again.
    pub fn parse(&self, name: &str, bytes: &[u8]) -> Result<JsValue> {
        let mut missing = Vec::new();
        let file = self.legend.parse_with(name, bytes, |path| {
            let path = path.to_string_lossy();
            let file = self.files.get(&*path).cloned().unwrap_or_else(|| {
                missing.push(path.into_owned());
                Err(String::new())
            });
            file.map_err(io::Error::other)
        });
        if !missing.is_empty() {
            return Ok(object(&[("missing", array(missing))]));
        }
        summary(file.map_err(file_error)?, &self.rules)
    }
}

#[wasm_bindgen]
pub fn generate(style: &str, width: u32, height: u32, floors: u16, seed: f64) -> Result<JsValue> {
    check_size(width, height, floors.into())?;
    let file = match Style::ALL.iter().find(|known| known.name() == style) {
        Some(style) if floors == 1 => style.generate(width, height, seed as u64)?,
        Some(_) => return Err(Error::new(ErrorCode::Unsupported, "only a colony can have several floors")),
        None if style == "colony" => colony(width, height, floors, seed as u64).map_err(file_error)?,
        None => {
            let names: Vec<_> = Style::ALL.iter().map(|style| style.name()).collect();
            let message = format!("unknown style {style:?}; choose from {}, colony", names.join(", "));
            return Err(Error::new(ErrorCode::UnknownName, &message));
        }
    };
    summary(file, &Rules::default())
}

fn file_error(error: giljabi_formats::Error) -> Error {
    Error::new(error.code(), &error.to_string())
}
