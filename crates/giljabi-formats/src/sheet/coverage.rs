//! Finds the cells of the map that the chosen tiles and objects of a layer lie on.

use std::collections::BTreeSet;

use kurbo::{Affine, Point, Size};

use super::footprint::{Footprint, MARGIN, Run, Work, length, too_far};
use super::grid::{Node, Span, add};
use super::{Figure, Form, Kind, Layer, Level, Object, Sheet};

/// The slot of a kind that the layer has not shown yet.
const UNSEEN: u32 = u32::MAX;

/// How much of a tile or an object is chosen.
#[derive(Clone, Copy)]
pub(super) enum Extent<'a> {
    Whole,
    /// Its collision shapes, or those with this name or class.
    Shapes(Option<&'a str>),
}

/// Cells are given by their [index](Sheet::place).
#[derive(Clone, Copy)]
pub(super) enum Hit {
    Cell(usize),
    /// A thin shape passes between these neighbours. The lower index is first.
    Step([usize; 2]),
}

pub(super) struct Coverage<'a> {
    sheet: &'a Sheet,
    work: Work,
    /// For each kind, where the layer that is being visited keeps what was chosen of it.
    slots: Vec<u32>,
    /// What had to be approximated, and in which layers.
    pub(super) notes: BTreeSet<(&'static str, String)>,
}

impl<'a> Coverage<'a> {
    pub(super) fn new(sheet: &'a Sheet) -> Self {
        let (work, slots) = (Work::for_cells(sheet.cell_count()), vec![UNSEEN; sheet.kinds.len()]);
        Self { sheet, work, slots, notes: BTreeSet::new() }
    }

    /// Asks `choose` about each kind of tile and each object, from the top down. Then it calls `put` for all that each
    /// choice covers, with the value of that choice.
    pub(super) fn visit<'s, T>(
        &mut self,
        layer: &Layer,
        mut choose: impl FnMut(&Kind) -> Vec<(Extent<'s>, T)>,
        mut put: impl FnMut(Hit, &mut T) -> Result<(), String>,
    ) -> Result<(), String> {
        self.visit_objects(layer, &mut choose, &mut put)?;
        let mut seen = Vec::new();
        let result = self.visit_tiles(layer, &mut seen, choose, put);
        seen.into_iter().for_each(|kind| self.slots[kind] = UNSEEN);
        result
    }

    /// Refuses at once the objects that a visit would refuse only after it had worked up to the limit.
    pub(super) fn check_objects<'s, T>(
        &mut self,
        layer: &Layer,
        choose: impl FnMut(&Kind) -> Vec<(Extent<'s>, T)>,
    ) -> Result<(), String> {
        let work = self.work;
        self.work.is_trial = true;
        let result = self.visit_objects(layer, choose, |_, _| Ok(()));
        self.work = work;
        result
    }

    fn visit_objects<'s, T>(
        &mut self,
        layer: &Layer,
        mut choose: impl FnMut(&Kind) -> Vec<(Extent<'s>, T)>,
        mut put: impl FnMut(Hit, &mut T) -> Result<(), String>,
    ) -> Result<(), String> {
        for object in layer.objects.iter().rev() {
            for (extent, mut value) in choose(&object.kind) {
                let footprint = self.of_object(layer, object, extent)?;
                self.lay(&footprint, [0; 2], layer.floor, |hit| put(hit, &mut value))?;
            }
        }
        Ok(())
    }

    fn visit_tiles<'s, T>(
        &mut self,
        layer: &Layer,
        seen: &mut Vec<usize>,
        mut choose: impl FnMut(&Kind) -> Vec<(Extent<'s>, T)>,
        mut put: impl FnMut(Hit, &mut T) -> Result<(), String>,
    ) -> Result<(), String> {
        let (sheet, mut stamps) = (self.sheet, Vec::new());
        let shift = sheet.grid.node_at(layer.offset.to_point());
        for chunk in &layer.chunks {
            let first = Span::of(chunk.area).first;
            for (y, row) in (first[1]..).zip(chunk.kinds.chunks(chunk.area.width() as usize)) {
                for (x, kind) in (first[0]..).zip(row.iter().map(|&kind| kind as usize)) {
                    if self.slots[kind] == UNSEEN {
                        let (slot, tile) = (stamps.len() as u32, &sheet.kinds[kind]);
                        let stamp = |(extent, value)| Ok((self.of_tile(layer, tile, extent)?, value));
                        stamps.push(choose(tile).into_iter().map(stamp).collect::<Result<Vec<_>, String>>()?);
                        seen.push(kind);
                        self.slots[kind] = slot;
                    }
                    for (stamp, value) in &mut stamps[self.slots[kind] as usize] {
                        let node = add(sheet.grid.node([x, y]), shift.ok_or_else(too_far)?);
                        let mut put = |hit| put(hit, value);
                        match (stamp, layer.scale) {
                            (_, Some(scale)) => self.lay_scaled(layer, [x, y], scale, put)?,
                            (Some(stamp), _) => self.lay(stamp, node, layer.floor, put)?,
                            _ => {
                                sheet.index(node, layer.floor).map_or(Ok(()), |cell| put(Hit::Cell(cell)))?;
                            }
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn of_object(&mut self, layer: &Layer, object: &Object, extent: Extent<'_>) -> Result<Footprint, String> {
        let (grid, mut footprint) = (&self.sheet.grid, Footprint::default());
        let (figure, window) =
            (object.figure.then(Affine::translate(layer.offset)), grid.window(self.sheet.bounds));
        match (extent, &figure.form) {
            (Extent::Shapes(name), Form::Picture(_)) => {
                self.add_shapes(&mut footprint, &object.kind, name, figure.transform, window)?;
            }
            (_, Form::Picture(_)) if !grid.is_upright() => {
                self.note_if_large(layer, &figure);
                footprint.add_node(grid.node_at(object.spot + layer.offset).ok_or_else(too_far)?);
            }
            _ => footprint.add(&figure, grid, window, &mut self.work)?,
        }
        Ok(footprint)
    }

    /// What a tile covers, from the cell that its layer's offset moves it to. `None` stands for just that cell.
    fn of_tile(
        &mut self,
        layer: &Layer,
        kind: &Kind,
        extent: Extent<'_>,
    ) -> Result<Option<Footprint>, String> {
        let (grid, mut footprint) = (&self.sheet.grid, Footprint::default());
        let rest = layer.offset - grid.pixels(grid.node_at(layer.offset.to_point()).ok_or_else(too_far)?);
        let left_over = grid.to_lattice * rest.to_point();
        if layer.scale.is_some() {
            self.note(
                "have cells of another size than the map's; each counts for every cell that it overlaps",
                layer,
            );
        } else if left_over.x.abs().max(left_over.y.abs()) > MARGIN {
            self.note("are offset by part of a cell; each tile counts for the nearest cell", layer);
        }
        let Some(picture) = &kind.picture else { return Ok(None) };
        // A tile may stand anywhere on the map and reach to anywhere else.
        let Span { first, last } = grid.window(self.sheet.bounds);
        let across = [0, 1].map(|axis| last[axis] - first[axis]);
        let (picture, window) =
            (picture.then(Affine::translate(rest)), Span { first: across.map(|cells| -cells), last: across });
        let bounds = picture.then(grid.to_lattice).bounds();
        let is_whole = |cells: f64| cells > 0.5 && (cells - cells.round()).abs() < 1e-6;
        match extent {
            Extent::Shapes(name) => self.add_shapes(&mut footprint, kind, name, picture.transform, window)?,
            Extent::Whole if grid.is_upright() && is_whole(bounds.width()) && is_whole(bounds.height()) => {
                let end = |x, y| grid.node_near(Point::new(x + 1e-6, y + 1e-6)).ok_or_else(too_far);
                let (first, last) =
                    (end(bounds.x0 + 0.5, bounds.y0 + 0.5)?, end(bounds.x1 - 0.5, bounds.y1 - 0.5)?);
                footprint.add_block(Span { first, last }, window, &mut self.work)?;
            }
            Extent::Whole => {
                self.note_if_large(layer, &picture);
                return Ok(None);
            }
        }
        Ok(Some(footprint))
    }

    fn add_shapes(
        &mut self,
        footprint: &mut Footprint,
        kind: &Kind,
        name: Option<&str>,
        transform: Affine,
        window: Span,
    ) -> Result<(), String> {
        for shape in kind.shapes.iter().flat_map(|shapes| &shapes.list) {
            self.work.spend(1)?;
            if name.is_none_or(|name| shape.names.iter().any(|own| **own == *name)) {
                footprint.add(&shape.figure.then(transform), &self.sheet.grid, window, &mut self.work)?;
            }
        }
        Ok(())
    }

    /// On diamonds and hexagons it is usual for the picture of one cell to be tall, so only its width counts there.
    fn note_if_large(&mut self, layer: &Layer, picture: &Figure) {
        let (grid, Size { width, height }) = (&self.sheet.grid, picture.bounds().size());
        if width >= 1.5 * grid.cell_size.width || grid.is_upright() && height >= 1.5 * grid.cell_size.height {
            self.note(
                "have large tiles that count for one cell each; choose their shapes to cover more",
                layer,
            );
        }
    }

    fn note(&mut self, what: &'static str, layer: &Layer) {
        self.notes.insert((what, layer.label()));
    }

    /// Lays one cell of a layer whose cells have another size.
    fn lay_scaled(
        &mut self,
        layer: &Layer,
        [x, y]: [i64; 2],
        scale: f64,
        put: impl FnMut(Hit) -> Result<(), String>,
    ) -> Result<(), String> {
        let offset = self.sheet.grid.to_lattice * layer.offset.to_point();
        let start = [offset.x + x as f64 * scale, offset.y + y as f64 * scale];
        let [first, last] =
            [1e-6, scale - 1e-6].map(|inset| start.map(|start| (start + inset).floor() as i64));
        let (mut footprint, window) = (Footprint::default(), self.sheet.grid.window(self.sheet.bounds));
        footprint.add_block(Span { first, last }, window, &mut self.work)?;
        self.lay(&footprint, [0; 2], layer.floor, put)
    }

    fn lay(
        &mut self,
        footprint: &Footprint,
        shift: Node,
        floor: u16,
        mut put: impl FnMut(Hit) -> Result<(), String>,
    ) -> Result<(), String> {
        self.work.spend(footprint.cut_steps.len() as u64)?;
        for run in &footprint.runs {
            let mut cells = self.sheet.indexes(run, shift, floor);
            self.work.spend(cells.len().max(1) as u64)?;
            if !self.work.is_trial {
                cells.try_for_each(|cell| put(Hit::Cell(cell)))?;
            }
        }
        for step in &footprint.cut_steps {
            if let [Some(one), Some(other)] = step.map(|node| self.sheet.index(add(node, shift), floor)) {
                put(Hit::Step([one.min(other), one.max(other)]))?;
            }
        }
        Ok(())
    }
}

impl Sheet {
    /// The index of the cell at a node, if it is on the map.
    pub(super) fn index(&self, node: Node, floor: u16) -> Option<usize> {
        let ([x, y], corner) = (self.grid.cell(node), self.bounds.corner());
        let [width, height] = [self.bounds.width(), self.bounds.height()].map(i64::from);
        let (x, y) = (x - i64::from(corner.x), y - i64::from(corner.y));
        let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
        is_inside.then(|| ((i64::from(floor) * height + y) * width + x) as usize)
    }

    /// The indexes of those cells of a run that are on the map once it has moved by `shift`.
    fn indexes(&self, run: &Run, shift: Node, floor: u16) -> impl ExactSizeIterator<Item = usize> + use<> {
        let (line, Span { first, last }) = (run.line + shift[1], Span::of(self.bounds));
        let [first, last] = [first, last].map(|cell| self.grid.along_lines(cell)[0] - self.grid.lead(line));
        let along = first.max(run.along.start() + shift[0])..=last.min(run.along.end() + shift[0]);
        let start = self.index([*along.start(), line], floor);
        let stride = self.grid.along_lines([1, self.bounds.width() as usize])[0];
        (0..start.map_or(0, |_| length(&along) as usize)).map(move |step| start.unwrap_or(0) + step * stride)
    }

    pub(super) fn cells_of<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = usize> + 'a {
        let nodes = level.area.cells().map(|cell| self.grid.node([cell.x, cell.y].map(i64::from)));
        nodes.filter_map(|node| self.index(add(node, level.shift), level.floor))
    }
}
