//! Turns a sheet into terrain and edges, as a legend says.

use std::collections::BTreeSet;

use giljabi::{Edge, Map, Terrain, Tiles};

use super::coverage::{Coverage, Extent, Hit};
use super::palette::Palette;
use super::plan::{Paint, Plan};
use super::selector::Selector;
use super::{Kind, Layer, Sheet};
use crate::error::{list, quote};
use crate::legend::Ground;
use crate::source::Source;
use crate::{Choice, Error, Legend, MapFile, Result};

/// What is settled so far.
pub(super) struct Canvas {
    pub(super) cells: Vec<Option<Terrain>>,
    /// The steps that a wall cuts without covering the cell at either end.
    pub(super) closed_steps: BTreeSet<[usize; 2]>,
}

impl Canvas {
    pub(super) fn is_wall(&self, cell: usize) -> bool {
        self.cells[cell] == Some(Terrain::WALL)
    }

    fn add_wall(&mut self, hit: Hit) -> Result<(), String> {
        match hit {
            Hit::Cell(cell) => self.cells[cell] = Some(Terrain::WALL),
            Hit::Step(step) if step.iter().any(|&cell| self.is_wall(cell)) => {}
            Hit::Step(step) => drop(self.closed_steps.insert(step)),
        }
        if 2 * self.closed_steps.len() > Map::MAX_EDGES {
            return Err(format!("its lines make more than the limit of {} one-way edges", Map::MAX_EDGES));
        }
        Ok(())
    }
}

struct Painter<'a> {
    source: Source<'a>,
    sheet: &'a Sheet,
    coverage: Coverage<'a>,
    canvas: Canvas,
}

impl Sheet {
    pub(crate) fn paint(mut self, source: Source<'_>, legend: &Legend) -> Result<MapFile> {
        let mut notes = std::mem::take(&mut self.notes);
        let (plan, mut palette) = (Plan::new(source, &self, legend)?, Palette::new(legend));
        notes.extend(plan.note_on_defaults(&self).into_iter().chain(plan.note_on_levels(&self)));
        notes.extend(plan.notes_on_classes(&self));
        let ground = plan.floors.first().map(|_| Terrain::WALL);
        let canvas =
            Canvas { cells: vec![ground; self.cell_count() as usize], closed_steps: BTreeSet::new() };
        let mut painter = Painter { source, sheet: &self, coverage: Coverage::new(&self), canvas };
        notes.extend(painter.paint_walls(&plan)?);
        for layer in self.layers.iter().rev() {
            painter.paint_grounds(layer, &plan.grounds, &mut palette)?;
        }
        let Painter { coverage, canvas, .. } = painter;
        let approximations = Vec::from_iter(coverage.notes);
        for alike in approximations.chunk_by(|one, next| one.0 == next.0) {
            notes.push(format!(
                "these layers {}: {}",
                alike[0].0,
                list(alike.iter().map(|note| note.1.clone()))
            ));
        }
        notes.extend(self.note_on_unused(&plan, &canvas));
        let mut file = self.finish(source, canvas, palette)?;
        notes.extend(self.add_places(&mut file).into_iter().chain(self.add_links(&plan.links, &mut file)));
        file.notes = notes;
        Ok(file)
    }

    fn finish(&self, source: Source<'_>, canvas: Canvas, mut palette: Palette) -> Result<MapFile> {
        let plain = palette.plain_ground().map_err(|cause| source.error(cause))?;
        let (width, height) = (self.bounds.width(), self.bounds.height());
        let floors = canvas.cells.chunks(width as usize * height as usize).map(|floor| {
            Tiles::new(width, height, floor.iter().map(|terrain| terrain.unwrap_or(plain)).collect())
        });
        let mut floors = floors.collect::<giljabi::Result<Vec<_>>>().map_err(|cause| source.error(cause))?;
        let mut file = MapFile::new(source.name, floors.remove(0)).with_class(palette.class);
        // An edge beside a wall would change no path, and would only rule out the fastest searches.
        let steps = canvas.closed_steps.iter().filter(|step| !step.iter().any(|&cell| canvas.is_wall(cell)));
        let edges =
            steps.map(|&[one, other]| Edge::new(self.place(one), self.place(other)).closed().opaque());
        (file.further_floors, file.edges) = (floors, edges.flat_map(Edge::both_ways).collect());
        (file.origin, file.geometry) = (self.bounds.corner(), self.geometry);
        Ok(file)
    }
}

impl Painter<'_> {
    /// Settles every cell that blocks, and returns a note for each selector that picks nothing.
    fn paint_walls(&mut self, plan: &Plan<'_>) -> Result<Vec<String>> {
        let mut idle = Vec::new();
        let open = |canvas: &mut Canvas, hit| {
            if let Hit::Cell(cell) = hit {
                canvas.cells[cell] = None;
            }
            Ok(())
        };
        for selector in &plan.floors {
            idle.extend((!self.fill(selector, &[], open)?).then_some(selector));
        }
        self.close_gaps_between_levels();
        for selector in &plan.walls {
            idle.extend((!self.fill(selector, &[], Canvas::add_wall)?).then_some(selector));
        }
        for selector in &plan.default_walls {
            let is_idle = !self.fill(selector, &plan.grounds, Canvas::add_wall)?;
            idle.extend((is_idle && selector.layer.is_some()).then_some(selector));
        }
        Ok(idle.into_iter().map(|selector| format!("{} picks no cell", quote(&selector.text))).collect())
    }

    fn close_gaps_between_levels(&mut self) {
        if self.sheet.levels.is_empty() {
            return;
        }
        let mut cells = vec![Some(Terrain::WALL); self.canvas.cells.len()];
        let inside = self.sheet.levels.iter().flat_map(|level| self.sheet.cells_of(level));
        inside.for_each(|cell| cells[cell] = self.canvas.cells[cell]);
        self.canvas.cells = cells;
    }

    /// Calls `put` for all that `selector` picks and `exceptions` do not, and says whether there was anything.
    fn fill(
        &mut self,
        selector: &Selector<'_>,
        exceptions: &[Ground<Selector<'_>>],
        put: impl Fn(&mut Canvas, Hit) -> Result<(), String>,
    ) -> Result<bool> {
        let mut any = false;
        for layer in self.sheet.layers.iter().filter(|layer| selector.reaches(layer)) {
            let choose = |kind: &Kind| {
                let is_excepted =
                    || exceptions.iter().any(|own| own.reaches(layer) && own.paint(layer, kind).is_some());
                Vec::from_iter(
                    (selector.picks(layer, kind) && !is_excepted()).then(|| (selector.extent(), ())),
                )
            };
            let refusal = |cause| refusal(self.source, layer, cause);
            self.coverage.check_objects(layer, choose).map_err(refusal)?;
            let visited = self.coverage.visit(layer, choose, |hit, ()| {
                any = true;
                put(&mut self.canvas, hit)
            });
            visited.map_err(refusal)?;
        }
        Ok(any)
    }

    /// Settles the unsettled cells that have a cost or a terrain in `layer`. Only their costs need be valid.
    fn paint_grounds(
        &mut self,
        layer: &Layer,
        grounds: &[Ground<Selector<'_>>],
        palette: &mut Palette,
    ) -> Result<()> {
        let grounds: Vec<_> = grounds.iter().rev().filter(|ground| ground.reaches(layer)).collect();
        if grounds.is_empty() {
            return Ok(());
        }
        let choose = |kind: &Kind| {
            let mut chosen = Vec::new();
            for ground in &grounds {
                let extent = ground.selector().map_or(Extent::Whole, Selector::extent);
                chosen.extend(ground.paint(layer, kind).map(|paint| (extent, paint)));
                if let Some((Extent::Whole, _)) = chosen.last() {
                    break;
                }
            }
            chosen
        };
        self.coverage.check_objects(layer, choose).map_err(|cause| refusal(self.source, layer, cause))?;
        let (cells, mut refused) = (&mut self.canvas.cells, None);
        let visited = self.coverage.visit(layer, choose, |hit, paint| {
            if let Hit::Cell(cell) = hit
                && cells[cell].is_none()
            {
                let terrain =
                    palette.terrain_of(paint).inspect_err(|_| refused = Some((cell, paint.is_fraction())))?;
                (cells[cell], *paint) = (Some(terrain), Paint::Terrain(terrain));
            }
            Ok(())
        });
        visited.map_err(|cause| match refused {
            Some((cell, is_fraction)) => {
                let error = self.source.error(format!("cell {}: {cause}", self.sheet.place(cell)));
                if is_fraction { error.needing(Choice::CostScale) } else { error }
            }
            None => refusal(self.source, layer, cause),
        })
    }
}

fn refusal(source: Source<'_>, layer: &Layer, cause: String) -> Error {
    source.error(format!("the layer {}: {cause}", layer.label()))
}
