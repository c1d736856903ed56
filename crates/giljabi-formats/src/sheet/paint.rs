//! Turns a sheet into terrain, as a legend says.

use giljabi::{Terrain, Tiles};

use super::palette::Palette;
use super::selector::{Selector, check_property};
use super::{Kind, Layer, Sheet, number};
use crate::error::quote;
use crate::legend::Ground;
use crate::source::Source;
use crate::{Choice, Legend, MapFile, Result};

/// A legend as it applies to one sheet.
struct Plan<'a> {
    walls: Vec<Selector<'a>>,
    floors: Vec<Selector<'a>>,
    grounds: Vec<Ground<Selector<'a>>>,
}

/// Each cell's terrain, once it is settled.
type Canvas = Vec<Option<Terrain>>;

impl Sheet {
    pub(crate) fn paint(mut self, source: Source<'_>, legend: &Legend) -> Result<MapFile> {
        let mut notes = std::mem::take(&mut self.notes);
        let plan = self.plan(legend).map_err(|cause| {
            source.error(format!("{cause}. The file offers:{}", self.offer())).needing(Choice::Tiles)
        })?;
        let (width, height) = (self.bounds.width(), self.bounds.height());
        let ground = plan.floors.first().map(|_| Terrain::WALL);
        let mut canvas = vec![ground; width as usize * height as usize];
        for (selectors, terrain) in [(&plan.floors, None), (&plan.walls, Some(Terrain::WALL))] {
            for selector in selectors {
                if !self.fill(&mut canvas, selector, terrain) {
                    notes.push(format!("{} picks no cell", quote(selector.text)));
                }
            }
        }
        let mut palette = Palette::new(legend);
        for layer in self.layers.iter().rev().filter(|_| !plan.grounds.is_empty()) {
            self.paint_grounds(&mut canvas, layer, &plan.grounds, &mut palette)
                .map_err(|cause| source.error(cause))?;
        }
        let terrain = canvas.into_iter().map(|terrain| terrain.unwrap_or(Terrain::OPEN)).collect();
        let tiles = Tiles::new(width, height, terrain).map_err(|cause| source.error(cause))?;
        let mut file = MapFile::new(source.name, tiles).with_class(palette.class);
        (file.origin, file.geometry, file.notes) = (self.bounds.corner(), self.geometry, notes);
        Ok(file)
    }

    fn plan<'a>(&'a self, legend: &'a Legend) -> Result<Plan<'a>, String> {
        let all = |texts: &'a [String]| -> Result<_, String> {
            texts.iter().map(|text| Selector::new(text, self)).collect()
        };
        let mut grounds = Vec::new();
        match &self.default_walls {
            // As the first ground, it yields to any cost or terrain that the legend gives the same tiles.
            Some(walls) if !legend.says_what_blocks() => {
                grounds.push(Ground::Terrain(Selector::new(walls, self)?, Terrain::WALL));
            }
            None if !legend.picks_tiles() => return Err("it is unclear what blocks".to_owned()),
            _ => {}
        }
        for ground in &legend.grounds {
            grounds.push(match ground {
                Ground::Terrain(text, terrain) => Ground::Terrain(Selector::new(text, self)?, *terrain),
                Ground::Cost(text, cost) => Ground::Cost(Selector::new(text, self)?, *cost),
                Ground::CostProperty(name) => {
                    check_property(name, self)?;
                    Ground::CostProperty(name.clone())
                }
                Ground::CostValue => Ground::CostValue,
            });
        }
        Ok(Plan { walls: all(&legend.walls)?, floors: all(&legend.floors)?, grounds })
    }

    /// Sets the cells that `selector` picks, and says whether there were any.
    fn fill(&self, canvas: &mut Canvas, selector: &Selector<'_>, terrain: Option<Terrain>) -> bool {
        let mut any = false;
        for layer in self.layers.iter().filter(|layer| selector.reaches(layer)) {
            let picked: Vec<_> = self.kinds.iter().map(|kind| selector.picks(layer, kind)).collect();
            self.cells(layer).filter(|&(_, kind)| picked[kind]).for_each(|(cell, _)| {
                (canvas[cell], any) = (terrain, true);
            });
        }
        any
    }

    /// Settles the unsettled cells that have a cost or a terrain in `layer`. Only their costs need be valid.
    fn paint_grounds(
        &self,
        canvas: &mut Canvas,
        layer: &Layer,
        grounds: &[Ground<Selector<'_>>],
        palette: &mut Palette,
    ) -> Result<(), String> {
        let mut known = vec![None; self.kinds.len()];
        for (cell, kind) in self.cells(layer) {
            if canvas[cell].is_none() {
                canvas[cell] = match known[kind] {
                    Some(terrain) => terrain,
                    None => *known[kind].insert(
                        terrain_of(layer, &self.kinds[kind], grounds, palette)
                            .map_err(|cause| format!("cell {}: {cause}", self.name_cell(cell)))?,
                    ),
                };
            }
        }
        Ok(())
    }

    /// Each tile of a layer, as an index into the canvas and one into the kinds.
    fn cells<'a>(&self, layer: &'a Layer) -> impl Iterator<Item = (usize, usize)> + 'a {
        let (origin, width) = (self.bounds.corner(), self.bounds.width() as usize);
        layer.chunks.iter().flat_map(move |chunk| {
            let corner = chunk.area.corner();
            let first = corner.y.abs_diff(origin.y) as usize * width + corner.x.abs_diff(origin.x) as usize;
            let rows = (first..).step_by(width).zip(chunk.kinds.chunks(chunk.area.width() as usize));
            rows.flat_map(|(start, row)| (start..).zip(row.iter().map(|&kind| kind as usize)))
        })
    }

    fn name_cell(&self, index: usize) -> String {
        let (origin, width, index) = (self.bounds.corner(), i64::from(self.bounds.width()), index as i64);
        format!("{},{}", i64::from(origin.x) + index % width, i64::from(origin.y) + index / width)
    }
}

fn terrain_of(
    layer: &Layer,
    kind: &Kind,
    grounds: &[Ground<Selector<'_>>],
    palette: &mut Palette,
) -> Result<Option<Terrain>, String> {
    let picked = |selector: &Selector<'_>| selector.reaches(layer) && selector.picks(layer, kind);
    for ground in grounds.iter().rev() {
        let written = match ground {
            Ground::Terrain(selector, terrain) if picked(selector) => return Ok(Some(*terrain)),
            Ground::Cost(selector, cost) if picked(selector) => Some(cost.to_string()),
            Ground::CostProperty(name) => layer.property(kind, name).map(str::to_owned),
            Ground::CostValue if !kind.is_blank => {
                kind.number.map(|number| number.to_string()).or(kind.names.first().cloned())
            }
            _ => None,
        };
        if let Some(written) = written {
            let cost = number(&written).filter(|cost| cost.fract() == 0.0 && (1.0..=65535.0).contains(cost));
            let cost = cost.ok_or_else(|| {
                format!(
                    "a cost is a whole number from 1 to 65535, not {}; scale the costs, or make this a wall",
                    quote(&written)
                )
            })?;
            return palette.terrain(cost as u16).map(Some);
        }
    }
    Ok(None)
}
