//! The IntGrid layers of LDtk projects and of their separate level files.

use std::collections::BTreeMap;

use giljabi::{Layout, Projection, Rect};
use serde::Deserialize;

use crate::error::{list, quote};
use crate::sheet::{Chunk, Kind, Layer, Sheet, add_kind, checked_size};
use crate::source::{Open, Source};
use crate::{Choice, Legend, Result};

/// A project, or with `layer_instances` a level file.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Project {
    #[serde(default)]
    defs: Definitions,
    #[serde(default)]
    levels: Vec<Level>,
    #[serde(default)]
    worlds: Vec<World>,
    #[serde(default)]
    identifier: String,
    layer_instances: Option<Vec<LayerInstance>>,
}

#[derive(Default, Deserialize)]
struct Definitions {
    layers: Vec<LayerDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LayerDefinition {
    identifier: String,
    #[serde(default)]
    int_grid_values: Vec<ValueDefinition>,
}

#[derive(Deserialize)]
struct ValueDefinition {
    value: u32,
    identifier: Option<String>,
}

#[derive(Deserialize)]
struct World {
    identifier: String,
    levels: Vec<Level>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level {
    #[serde(default)]
    identifier: String,
    layer_instances: Option<Vec<LayerInstance>>,
    external_rel_path: Option<String>,
}

#[derive(Deserialize)]
struct LayerInstance {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    sort: String,
    #[serde(rename = "__cWid")]
    width: u32,
    #[serde(rename = "__cHei")]
    height: u32,
    #[serde(rename = "__gridSize")]
    grid_size: u32,
    #[serde(rename = "intGridCsv", default)]
    values: Vec<u32>,
}

pub(crate) fn parse(source: Source<'_>, text: &str, legend: &Legend, open: &mut Open<'_>) -> Result<Sheet> {
    let Project { defs, mut levels, worlds, identifier, layer_instances } =
        source.json("an LDtk project", text)?;
    if layer_instances.is_some() {
        levels.push(Level { identifier, layer_instances, external_rel_path: None });
    }
    for world in worlds {
        let in_world = |level: Level| Level {
            identifier: format!("{}/{}", world.identifier, level.identifier),
            ..level
        };
        levels.extend(world.levels.into_iter().map(in_world));
    }
    let mut notes = Vec::new();
    let mut level = choose_level(source, levels, legend, &mut notes)?;
    if let (None, Some(link)) = (&level.layer_instances, &level.external_rel_path) {
        level = source.follow("level", link, open, |source, text| source.json("an LDtk level", text))?;
    }
    let (mut grids, others): (Vec<_>, _) =
        level.layer_instances.into_iter().flatten().partition(|layer| layer.sort == "IntGrid");
    let is_only_grid = grids.len() == 1;
    keep_one_grid_size(source, &mut grids, legend)?;
    let Some(first) = grids.first() else {
        return Err(source.error(format!("the level {} has no IntGrid layer", quote(&level.identifier))));
    };
    let size = checked_size(source, "the level is", first.width.into(), first.height.into())?;
    let mut sheet = Sheet::new(Rect::new((0, 0), size), Vec::new(), Vec::new());
    sheet.geometry.tile_size = Some([first.grid_size; 2]);
    sheet.geometry.projection = Projection::new(Layout::Square, [first.grid_size as f32; 2]).ok();
    sheet.default_walls = is_only_grid.then(|| first.name.clone());
    sheet.other_layers =
        others.into_iter().map(|layer| (layer.name, "a layer of tiles or entities")).collect();
    if is_only_grid && !legend.picks_tiles() {
        let mut values = first.values.iter().filter(|&&value| value != 0);
        if values.next().is_some_and(|one| values.any(|other| other != one)) {
            notes.push(format!(
                "the layer {} has several values, and all are taken for walls",
                quote(&first.name)
            ));
        }
    }
    // LDtk lists its layers from the top down.
    for grid in grids.into_iter().rev() {
        add_layer(source, &mut sheet, grid, &defs)?;
    }
    Ok(Sheet { notes, ..sheet })
}

fn choose_level(
    source: Source<'_>,
    mut levels: Vec<Level>,
    legend: &Legend,
    notes: &mut Vec<String>,
) -> Result<Level> {
    let names = list(levels.iter().map(|level| quote(&level.identifier)));
    let Some(wanted) = legend.level.as_deref() else {
        if levels.len() > 1 {
            notes.push(format!("no level was chosen, so this is the first of {names}"));
        }
        return levels.into_iter().next().ok_or_else(|| source.error("the project has no level"));
    };
    let is_wanted = |name: &str| name == wanted || name.split_once('/').is_some_and(|(_, own)| own == wanted);
    let named: Vec<_> = (0..levels.len()).filter(|&index| is_wanted(&levels[index].identifier)).collect();
    let cause = match (&named[..], wanted.parse::<usize>()) {
        (&[index], _) => return Ok(levels.swap_remove(index)),
        ([], Ok(index)) if index < levels.len() => return Ok(levels.swap_remove(index)),
        ([], _) => "there is no level",
        _ => "several worlds have a level",
    };
    Err(source.error(format!("{cause} {}. The file offers: {names}", quote(wanted))).needing(Choice::Level))
}

/// Layers whose cells differ in size cannot be laid over each other, so then only those that the legend names stay.
fn keep_one_grid_size(source: Source<'_>, grids: &mut Vec<LayerInstance>, legend: &Legend) -> Result<()> {
    let agree = |grids: &[LayerInstance]| grids.windows(2).all(|pair| pair[0].grid_size == pair[1].grid_size);
    if agree(grids) {
        return Ok(());
    }
    let sizes = list(grids.iter().map(|grid| format!("{} ({} px)", quote(&grid.name), grid.grid_size)));
    grids.retain(|grid| legend.selectors().any(|text| text.rsplit('@').next() == Some(&grid.name)));
    if grids.is_empty() || !agree(grids) {
        let cause =
            format!("the IntGrid layers differ in cell size; choose among those of one size: {sizes}");
        return Err(source.error(cause).needing(Choice::Tiles));
    }
    Ok(())
}

/// Each layer gets kinds of its own, since a value means something else in another layer.
fn add_layer(
    source: Source<'_>,
    sheet: &mut Sheet,
    mut grid: LayerInstance,
    defs: &Definitions,
) -> Result<()> {
    let (width, height, found) = (sheet.bounds.width(), sheet.bounds.height(), grid.values.len());
    if (grid.width, grid.height) != (width, height) || found != width as usize * height as usize {
        let name = quote(&grid.name);
        return Err(source
            .error(format!("the layer {name} has {found} values in intGridCsv for {width}x{height} cells")));
    }
    let mut indexes = BTreeMap::new();
    let mut index_of = |value: u32, name: Option<String>| -> Result<u32> {
        if let Some(&index) = indexes.get(&value) {
            return Ok(index);
        }
        let (number, names) = (Some(value.into()), name.into_iter().collect());
        let kind = Kind { number, names, is_blank: value == 0, ..Kind::default() };
        Ok(*indexes.entry(value).or_insert(add_kind(source, &mut sheet.kinds, kind)?))
    };
    let definitions = defs.layers.iter().filter(|layer| layer.identifier == grid.name);
    for defined in definitions.flat_map(|layer| &layer.int_grid_values) {
        index_of(defined.value, defined.identifier.clone())?;
    }
    for value in &mut grid.values {
        *value = index_of(*value, None)?;
    }
    let chunks = vec![Chunk { area: sheet.bounds, kinds: grid.values }];
    sheet.layers.push(Layer { path: vec![grid.name], chunks, ..Layer::default() });
    Ok(())
}
