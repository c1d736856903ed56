//! Opening the files of editors, and generating maps.

use std::path::PathBuf;

use giljabi::{Class, ErrorCode, Layout, Wrap};
use giljabi_formats::Legend;
use giljabi_formats::generate::Style;
use pyo3::prelude::*;

use crate::arguments::{Int, Items, List, Name, TerrainId, argument};
use crate::error::{Error, Result};
use crate::map::Map;
use crate::options::{self, Options, apply, switch};
use crate::projection::Projection;
use crate::results::{CellTuple, Record};

/// Raises Python's own `FileNotFoundError` and the like, and keeps the name `-` from meaning standard input.
pub(crate) fn existing(py: Python<'_>, path: PathBuf) -> Result<PathBuf> {
    py.import("os")?.call_method1("stat", (path.as_os_str(),))?;
    Ok(if path.as_os_str() == "-" { PathBuf::from(".").join(path) } else { path })
}

/// One selector, or a list of them.
struct Selectors(Vec<String>);
argument!(Selectors, |value| {
    Ok(Self(match value.extract() {
        Ok(selector) => vec![selector],
        Err(_) => value.extract::<List<String>>()?.0,
    }))
});

/// The options of `read_map`.
#[derive(Default)]
struct Reading {
    legend: Legend,
    layout: Option<Layout>,
    wrap: Option<Wrap>,
}

impl Reading {
    /// Leaves the options of the default class in `rest`, because that class comes from the file.
    fn set(
        mut self,
        name: &str,
        value: &Bound<'_, PyAny>,
        rest: &Bound<'_, pyo3::types::PyDict>,
    ) -> Result<Self> {
        let legend = std::mem::take(&mut self.legend);
        self.legend = match name {
            "walls" => value.extract::<Selectors>()?.0.into_iter().fold(legend, Legend::walls),
            "floor" => value.extract::<Selectors>()?.0.into_iter().fold(legend, Legend::floor),
            "costs" => {
                let Items::<String, Int<u16>>(costs) = value.extract()?;
                costs.into_iter().fold(legend, |legend, (selector, cost)| legend.cost(selector, cost.0))
            }
            "terrains" => {
                let Items::<String, TerrainId>(terrains) = value.extract()?;
                terrains.into_iter().fold(legend, |legend, (selector, id)| legend.terrain(selector, id.0))
            }
            "cost_property" => legend.cost_property(value.extract::<String>()?),
            "cost_values" => switch(legend, value, Legend::cost_values)?,
            "cost_scale" => legend.cost_scale(value.extract::<Int<u16>>()?.0),
            "links" => value.extract::<Selectors>()?.0.into_iter().fold(legend, Legend::links),
            "all_levels" => switch(legend, value, Legend::all_levels)?,
            "project" => legend.project(value.extract::<PathBuf>()?),
            "level" => legend.level(value.str()?.to_str()?),
            "separator" => legend.separator(value.extract()?),
            _ => {
                match name {
                    "layout" => self.layout = Some(value.extract::<Name<_>>()?.0),
                    "wrap" => self.wrap = Some(value.extract::<Name<_>>()?.0),
                    _ => rest.set_item(name, value)?,
                }
                legend
            }
        };
        Ok(self)
    }

    fn finish(self, py: Python<'_>, file: giljabi_formats::MapFile, class: Class) -> Result<MapFile> {
        let axes = crate::results::Axes { has_floors: file.floors() > 1 };
        let mut notes = file.notes().to_vec();
        let start = file.start_place().unwrap_or_else(|error| {
            notes.push(error.cause().to_owned());
            None
        });
        let goals = file.goal_places().iter().map(|&place| axes.cell(place)).collect();
        let (tile_size, projection) = (file.tile_size().map(Into::into), file.projection().map(Projection));
        let layout = self.layout.or(file.layout()).unwrap_or_default();
        let wrap = self.wrap.or(file.saved().map(giljabi::Map::wrap)).unwrap_or_default();
        let map = py.detach(|| file.into_map_with(class, layout, wrap))?.into();
        let start = start.map(|place| axes.cell(place));
        Ok(Record("MapFile", Fields { map, start, goals, notes, tile_size, projection }))
    }
}

#[derive(IntoPyObject)]
pub(crate) struct Fields {
    map: Map,
    start: Option<CellTuple>,
    goals: Vec<CellTuple>,
    notes: Vec<String>,
    tile_size: Option<(u32, u32)>,
    projection: Option<Projection>,
}

type MapFile = Record<Fields>;

/// Open a Tiled, LDtk, PNG, CSV, text, Moving AI or saved map.
///
/// A selector picks tiles: "Walls" is a layer, and "tile:3,7-9", "property:solid" and "class:Tree" are others. If the
/// file does not make clear which tiles are walls, the error lists what you can choose from. Each note of the
/// reader is also a `FileWarning`.
///
/// Args:
///     walls: One selector, or a list, for the tiles that are walls.
///     floor: The same for the only tiles that are open.
///     costs: A dict from a selector to the cost of its tiles.
///     terrains: A dict from a selector to a terrain id of your own.
///     cost_property: The name of the property that holds each tile's cost.
///     cost_values: Whether each value of a CSV file is a cost.
///     cost_scale: Multiply every cost by this and round it. Use it for costs such as 1.5.
///     links: Selectors for the objects that are links to the objects that they refer to.
///     all_levels: Open all levels of an LDtk world as one map.
///     project: The Tiled project that has the default properties of classes.
///     level: The name or the number of an LDtk level.
///     separator: The letter between the values of a CSV file.
///     layout, wrap, moves, size, diagonals_cost_one: As for `Map`.
#[pyfunction]
#[pyo3(signature = (path, **options))]
pub(crate) fn read_map(py: Python<'_>, path: PathBuf, options: Option<&Options>) -> Result<MapFile> {
    let rest = pyo3::types::PyDict::new(py);
    let reading = apply(Reading::default(), options, |reading, name, value| reading.set(name, value, &rest))?;
    // A misspelt option is reported before any error that it causes in the file.
    apply(Class::new(), Some(&rest), options::class).map(drop)?;
    let path = existing(py, path)?;
    let file = py.detach(|| reading.legend.read(path))?;
    for note in file.notes() {
        py.import("giljabi._errors")?.call_method1("warn_of_note", (file.name(), note))?;
    }
    let class = apply(file.class().clone(), Some(&rest), options::class)?;
    reading.finish(py, file, class)
}

/// Make a random map with a start and a goal. The style is "maze", "caves", "rooms", "islands" or "terrain".
#[pyfunction]
#[pyo3(signature = (style, width, height, seed=Int(0)), text_signature = "(style, width, height, seed=0)")]
pub(crate) fn generate(
    py: Python<'_>,
    style: &str,
    width: Int<u32>,
    height: Int<u32>,
    seed: Int<u64>,
) -> Result<MapFile> {
    let Some(style) = Style::ALL.iter().find(|known| known.name() == style) else {
        let names: Vec<_> = Style::ALL.iter().map(|style| style.name()).collect();
        return Err(Error::new(
            ErrorCode::UnknownName,
            format!("unknown style {style:?}; choose from {}", names.join(", ")),
        ));
    };
    let file = py.detach(|| style.generate(width.0, height.0, seed.0))?;
    let class = file.class().clone();
    Reading::default().finish(py, file, class)
}
