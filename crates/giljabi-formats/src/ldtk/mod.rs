//! LDtk projects and their separate level files.

mod document;
mod layers;
mod levels;

use std::collections::BTreeSet;

use giljabi::{Layout, Projection};
use kurbo::Vec2;

use self::document::{Layer, Project, World};
use self::layers::Reader;
use crate::error::quote;
use crate::sheet::{Grid, Sheet, named_for_walls};
use crate::source::{Files, Source, within};
use crate::{Legend, Result};

/// The size of a cell in a new LDtk project.
const USUAL_CELL_SIZE: u32 = 16;

pub(crate) fn parse(source: Source<'_>, text: &str, legend: &Legend, files: &mut Files<'_>) -> Result<Sheet> {
    let mut project: Project = source.json("an LDtk project", text)?;
    let Project { identifier, px_wid, px_hei, layer_instances, .. } = project;
    let mut notes = Vec::new();
    if layer_instances.is_some() {
        project.levels.push(document::Level {
            identifier,
            px_wid,
            px_hei,
            layer_instances,
            ..Default::default()
        });
    }
    let unnamed =
        World { identifier: String::new(), world_layout: project.world_layout, levels: project.levels };
    let mut world =
        levels::choose(source, [unnamed].into_iter().chain(project.worlds).collect(), legend, &mut notes)?;
    for level in &mut world.levels {
        if let (None, Some(link)) = (&level.layer_instances, &level.external_rel_path) {
            let path = source.resolve(link);
            let text = source.fetch("level", &path, files)?;
            let own: document::Level = within(&path, |own| own.json("an LDtk level", &text))?;
            level.layer_instances = own.layer_instances;
        }
    }
    let layers: Vec<_> = world.levels.iter().flat_map(document::Level::layers).collect();
    let default_walls = default_walls(&layers);
    let cell_size =
        cell_size(&layers, legend, &default_walls, project.default_grid_size.unwrap_or(USUAL_CELL_SIZE))
            .ok_or_else(|| {
                source.error(format!("the level {} has no layer", quote(&world.levels[0].identifier)))
            })?;
    let mut reader = Reader::new(source, project.defs, cell_size)?;
    reader.sheet.default_walls = default_walls.into_iter().map(Into::into).collect();
    let levels = levels::arrange(source, &world, cell_size, &mut notes)?;
    for (read, level) in world.levels.into_iter().zip(&levels) {
        // LDtk lists its layers from the top down.
        read.layer_instances
            .into_iter()
            .flatten()
            .rev()
            .try_for_each(|layer| reader.add_layer(layer, level))?;
    }
    let (mut sheet, side) = (Sheet { levels, notes, ..reader.sheet }, f64::from(cell_size));
    sheet.grid = Grid::of_parallelograms(Vec2::new(side, 0.0), Vec2::new(0.0, side));
    sheet.geometry.tile_size = Some([cell_size; 2]);
    sheet.geometry.projection = Projection::new(Layout::Square, [cell_size as f32; 2]).ok();
    sheet.fit_levels(source)?;
    Ok(sheet)
}

/// The layers that are named for walls, and the only IntGrid layer if there is just one.
fn default_walls<'a>(layers: &[&'a Layer]) -> BTreeSet<&'a str> {
    let names =
        |keep: fn(&Layer) -> bool| layers.iter().filter(move |own| keep(own)).map(|own| own.name.as_str());
    let grids: BTreeSet<_> = names(Layer::is_int_grid).collect();
    let mut walls = named_for_walls(names(|own| own.sort != "AutoLayer"));
    walls.extend(grids.first().filter(|_| grids.len() == 1));
    // Rules draw such a layer from an IntGrid, which says better where the walls are.
    if walls.is_empty() {
        walls = named_for_walls(names(|_| true));
    }
    walls
}

/// The size of the cells of the layers that matter most. If those differ, it is `usual`, or else the smallest.
fn cell_size(layers: &[&Layer], legend: &Legend, default_walls: &BTreeSet<&str>, usual: u32) -> Option<u32> {
    let layer_in = |text| str::rsplit(text, '@').next();
    let blocking: BTreeSet<_> =
        legend.walls.iter().chain(&legend.floors).filter_map(|text| layer_in(text)).collect();
    let named: BTreeSet<_> = legend.selectors().filter_map(layer_in).collect();
    let rank = |layer: &Layer| {
        let (name, size) = (layer.name.as_str(), layer.cell_size());
        let blocks = if legend.says_what_blocks() { &blocking } else { default_walls }.contains(name);
        let is_grid = layer.is_int_grid();
        (!(blocks && is_grid), !(named.contains(name) && is_grid), !blocks, !is_grid, size != usual, size)
    };
    layers.iter().min_by_key(|layer| rank(layer)).map(|layer| layer.cell_size())
}
