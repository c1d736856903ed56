//! Regions in colours, and obstacles with the borders that they touch.

use std::cmp::Reverse;

use giljabi::{Area, AreaSummary, Borders, ClassId, Map, Place};

use super::ground::Ground;
use super::legend::{Key, Legend};
use super::notes::Tag;
use super::palette::{ISLAND, REGIONS, WALL};
use super::viewport::Viewport;
use crate::canvas::Colour;

/// The smaller ones would be lost under their own labels.
const LABELLED_OBSTACLES: usize = 40;

/// The largest areas first.
fn ranked(map: &Map, areas: giljabi::Result<Vec<AreaSummary>>, most: usize) -> (usize, Vec<(Area, u32)>) {
    let mut areas = areas.unwrap_or_default();
    areas.sort_by_key(|area| Reverse(area.cell_count()));
    let largest = areas.iter().take(most);
    let largest = largest.filter_map(|area| {
        Some((
            map.area(ClassId::DEFAULT, Place::new(area.first_cell(), area.floor())).ok()?,
            area.cell_count(),
        ))
    });
    (areas.len(), largest.collect())
}

/// Colours the ground, and returns the obstacles' labels, the most important first.
pub(super) fn paint(
    map: &Map,
    floor: u16,
    view: &Viewport,
    ground: &mut Ground,
    legend: &mut Legend,
) -> Vec<Tag> {
    let (count, regions) = ranked(map, map.regions(ClassId::DEFAULT), REGIONS.len() - 1);
    let (_, obstacles) = ranked(map, map.obstacles(ClassId::DEFAULT), LABELLED_OBSTACLES);
    let plural = |count: usize| if count == 1 { "" } else { "s" };
    for (&(_, cells), colour) in regions.iter().zip(REGIONS) {
        legend.add(Key::Fill(colour), format!("region of {cells} cell{}", plural(cells as usize)));
    }
    if let rest @ 1.. = count - regions.len() {
        legend.add(Key::Fill(REGIONS[regions.len()]), format!("{rest} more region{}", plural(rest)));
    }
    if !obstacles.is_empty() {
        legend.add(Key::Fill(WALL), "obstacle at a border");
        legend.add(Key::Fill(ISLAND), "island");
        legend.add(Key::Tag("NW 10"), "its borders, and their sum: E 1, W 2, S 4, N 8");
    }

    let areas: Vec<_> = view
        .block_cells()
        .filter_map(|cell| map.area(ClassId::DEFAULT, Place::new(cell, floor)).ok())
        .collect();
    let (bare, depths) = (ground.clone(), depths(&areas, view.blocks()));
    let mut deepest = vec![None; obstacles.len()];
    for ((block, &area), cell) in areas.iter().enumerate().zip(view.block_cells()) {
        let rank = |among: &[(Area, u32)]| among.iter().position(|&(other, _)| other == area);
        if area.is_open() {
            ground.tint(&bare, block, REGIONS[rank(&regions).unwrap_or(REGIONS.len() - 1)]);
            continue;
        }
        let colour = if area.borders() == Borders::NONE { ISLAND } else { WALL };
        let is_too_tight = ground.costs[block] != 0 && view.block == 1;
        ground.colours[block] = if is_too_tight { colour.toward(Colour::WHITE, 0.45) } else { colour };
        if is_too_tight {
            legend.add(Key::Fill(WALL.toward(Colour::WHITE, 0.45)), "paler: no room for the unit");
        }
        if let Some(rank) = rank(&obstacles) {
            deepest[rank] = deepest[rank].max(Some((depths[block], Reverse(cell))));
        }
    }
    let tags = obstacles.iter().zip(deepest).filter_map(|(&(area, cells), deepest)| {
        // An island's colour says as much as a label that would cover it.
        let is_covered = area.borders() == Borders::NONE && cells as f32 * view.scale * view.scale < 1_200.0;
        Some(Tag { at: view.centre(deepest.filter(|_| !is_covered)?.1.0), text: flags(area.borders()) })
    });
    tags.collect()
}

fn flags(borders: Borders) -> String {
    let names = [(Borders::NORTH, 'N'), (Borders::EAST, 'E'), (Borders::SOUTH, 'S'), (Borders::WEST, 'W')];
    let letters: String = names.iter().filter(|name| borders.contains(name.0)).map(|name| name.1).collect();
    format!("{letters} {}", borders.bits()).trim_start().to_owned()
}

/// How many steps each block is from open ground or the edge.
fn depths(areas: &[Area], [columns, rows]: [usize; 2]) -> Vec<u32> {
    let mut depths: Vec<_> = areas.iter().map(|area| u32::from(!area.is_open())).collect();
    let inner = || (1..rows.saturating_sub(1)).flat_map(|row| row * columns + 1..(row + 1) * columns - 1);
    for block in inner().filter(|&block| !areas[block].is_open()) {
        depths[block] = 1 + depths[block - 1].min(depths[block - columns]);
    }
    for block in inner().rev() {
        depths[block] = depths[block].min(1 + depths[block + 1].min(depths[block + columns]));
    }
    depths
}
