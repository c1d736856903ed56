//! Which levels of a project are opened, and where they lie.

use std::collections::BTreeSet;

use giljabi::{Map, Rect};

use super::document::{self, World};
use crate::error::{list, quote};
use crate::sheet::{Level, checked_size};
use crate::source::Source;
use crate::{Choice, Legend, Result};

/// Returns the world that the legend asks for, with only one of its levels unless all are wanted. A project that has
/// no worlds is one world with no name.
pub(super) fn choose(
    source: Source<'_>,
    mut worlds: Vec<World>,
    legend: &Legend,
    notes: &mut Vec<String>,
) -> Result<World> {
    worlds.retain(|world| !world.levels.is_empty());
    if worlds.is_empty() {
        return Err(source.error("the project has no level"));
    }
    let counts = worlds.iter().map(|world| world.levels.len()).enumerate();
    let all: Vec<_> = counts.flat_map(|(world, count)| (0..count).map(move |level| (world, level))).collect();
    let names_of = |&(world, level): &(usize, usize)| {
        (&worlds[world].identifier, &worlds[world].levels[level].identifier)
    };
    let label = |(world, level): (&String, &String)| {
        let letters = world.chars().chain((!world.is_empty()).then_some('/')).chain(level.chars());
        quote(&letters.take(64).collect::<String>())
    };
    let names = list(all.iter().map(names_of).map(label));
    let (world, level) = match legend.level.as_deref() {
        None if legend.has_all_levels && worlds.len() > 1 => {
            let names = list(worlds.iter().map(|world| quote(&world.identifier)));
            notes.push(format!("no world was chosen, so this is the first of {names}"));
            all[0]
        }
        None if !legend.has_all_levels && all.len() > 1 => {
            notes.push(format!("no level was chosen, so this is the first of {names}; to open all levels as one map, use --all-levels or Legend::all_levels"));
            all[0]
        }
        None => all[0],
        Some(wanted) => {
            let is_wanted = |at: &&(usize, usize)| {
                let (world, level) = names_of(at);
                level == wanted || wanted.split_once('/') == Some((world, level))
            };
            let whole = worlds.iter().position(|world| legend.has_all_levels && world.identifier == wanted);
            let named: Vec<_> = all.iter().filter(is_wanted).collect();
            let refusal =
                |cause| source.error(format!("{cause} {}. The file offers: {names}", quote(wanted)));
            match (whole, &named[..], wanted.parse().ok().and_then(|index: usize| all.get(index))) {
                (Some(world), ..) => (world, 0),
                (_, &[&found], _) | (_, [], Some(&found)) => found,
                (_, [], None) => return Err(refusal("there is no level").needing(Choice::Level)),
                _ => return Err(refusal("several worlds have a level").needing(Choice::Level)),
            }
        }
    };
    let mut world = worlds.swap_remove(world);
    if !legend.has_all_levels {
        // A level that is opened alone has its own coordinates.
        world.levels = vec![document::Level { world_x: 0, world_y: 0, ..world.levels.swap_remove(level) }];
    }
    Ok(world)
}

/// A level's own cells, when they are `cell_size` pixels wide.
fn area(source: Source<'_>, level: &document::Level, cell_size: u32) -> Result<Rect> {
    let layers = level.layers();
    let grids = layers.iter().filter(|layer| layer.is_int_grid());
    let size = match grids.chain(layers).find(|layer| layer.cell_size() == cell_size) {
        Some(layer) => [layer.width, layer.height].map(u64::from),
        None => {
            let drawn = layers
                .first()
                .map(|own| [own.width, own.height].map(|side| u64::from(side) * u64::from(own.grid_size)));
            let stated = [level.px_wid, level.px_hei].map(u64::from);
            drawn
                .filter(|_| stated.contains(&0))
                .unwrap_or(stated)
                .map(|side| side.div_ceil(cell_size.into()))
        }
    };
    Ok(Rect::new((0, 0), checked_size(source, "the level is", size[0], size[1])?))
}

/// Where each level lies in its world. Each depth that is used becomes a floor.
pub(super) fn arrange(
    source: Source<'_>,
    world: &World,
    cell_size: u32,
    notes: &mut Vec<String>,
) -> Result<Vec<Level>> {
    let depths = Vec::from_iter(world.levels.iter().map(|level| level.world_depth).collect::<BTreeSet<_>>());
    if depths.len() > Map::MAX_FLOORS {
        return Err(source.error(format!("the world has more than the limit of {} depths", Map::MAX_FLOORS)));
    }
    if depths.len() > 1 && depths.iter().zip(0..).any(|(&depth, floor)| depth != floor) {
        notes.push(format!(
            "the floors count from 0, and are the depths {}",
            list(depths.iter().map(i32::to_string))
        ));
    }
    // In a linear world the levels have no position, and follow each other.
    let (mut next, mut moved, mut levels) = ([0, 0], Vec::new(), Vec::new());
    let mut layers_end = 0;
    for level in &world.levels {
        let (area, side) = (area(source, level, cell_size)?, i64::from(cell_size));
        let shift = match world.world_layout.as_deref() {
            Some("LinearHorizontal") => [next[0], 0],
            Some("LinearVertical") => [0, next[1]],
            _ => {
                let pixels = [level.world_x, level.world_y].map(i64::from);
                moved.extend(pixels.iter().any(|pixel| pixel % side != 0).then(|| quote(&level.identifier)));
                pixels.map(|pixel| (pixel + side / 2).div_euclid(side))
            }
        };
        next = [next[0] + i64::from(area.width()), next[1] + i64::from(area.height())];
        layers_end += level.layers().len();
        let floor = depths.partition_point(|&depth| depth < level.world_depth) as u16;
        levels.push(Level { label: quote(&level.identifier), layers_end, area, shift, floor });
    }
    if !moved.is_empty() {
        notes.push(format!("these levels lie between cells, and are moved to the nearest: {}", list(moved)));
    }
    Ok(levels)
}
