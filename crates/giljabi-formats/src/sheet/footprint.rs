//! Which cells a figure covers, and which steps it cuts.

use std::ops::RangeInclusive;

use kurbo::{Affine, Line, PathSeg, Point, Shape};

use super::grid::{FARTHEST, Grid, Node, Span, add, vector};
use super::{Figure, Form};

/// A figure covers a cell if it reaches further in than this share of the cell's width. Shapes that are drawn by hand
/// often overshoot by a pixel or two, and that must not close a door.
pub(crate) const MARGIN: f64 = 1.0 / 8.0;

/// From the centre of a square cell to the margin. A figure that ends exactly on the margin stays out.
const CORE: f64 = 0.5 - MARGIN - 1e-5;

/// How far the lines that stand for a curve may stray from it, in cells.
const TOLERANCE: f64 = 0.005;

/// The most corners of outlines, and rows and columns that they cross. Each takes a test against a few cells.
const MAX_OUTLINE_STEPS: u64 = 1 << 23;

/// Limits the time that figures take, however many and however large they are.
#[derive(Clone, Copy)]
pub(super) struct Work {
    cells: u64,
    most_cells: u64,
    outline_steps: u64,
    /// Whether the work is only counted, and the slow parts of it are skipped.
    pub(super) is_trial: bool,
}

impl Work {
    /// Shapes may cover a large map sixteen times over.
    pub(super) fn for_cells(cells: u64) -> Self {
        Self { cells: 0, most_cells: (1 << 24) + 16 * cells, outline_steps: 0, is_trial: false }
    }

    pub(super) fn spend(&mut self, cells: u64) -> Result<(), String> {
        self.cells = self.cells.saturating_add(cells);
        if self.cells > self.most_cells {
            let limit = self.most_cells;
            return Err(format!(
                "the shapes cover more than the limit of {limit} cells, counted once for each shape"
            ));
        }
        Ok(())
    }

    fn spend_on_outline(&mut self, steps: u64) -> Result<(), String> {
        self.outline_steps = self.outline_steps.saturating_add(steps);
        if self.outline_steps > MAX_OUTLINE_STEPS {
            return Err(format!(
                "the outlines of the shapes pass more than the limit of {MAX_OUTLINE_STEPS} corners and cells"
            ));
        }
        Ok(())
    }
}

/// Nodes that follow each other in one line.
pub(super) struct Run {
    pub(super) line: i64,
    pub(super) along: RangeInclusive<i64>,
}

/// The runs may overlap, and the steps may repeat.
#[derive(Default)]
pub(super) struct Footprint {
    pub(super) runs: Vec<Run>,
    /// Pairs of neighbours whose centres lie on different sides of an outline.
    pub(super) cut_steps: Vec<[Node; 2]>,
}

impl Footprint {
    pub(super) fn add_node(&mut self, [along, line]: Node) {
        self.runs.push(Run { line, along: along..=along });
    }

    /// Adds the part of `block` that is in `window`.
    pub(super) fn add_block(&mut self, block: Span, window: Span, work: &mut Work) -> Result<(), String> {
        let lines = block.first[1].max(window.first[1])..=block.last[1].min(window.last[1]);
        work.spend(length(&lines))?;
        self.runs.extend(lines.map(|line| Run { line, along: block.first[0]..=block.last[0] }));
        Ok(())
    }

    /// Adds a figure that is measured in pixels. What lies outside `window` may be left out.
    pub(super) fn add(
        &mut self,
        figure: &Figure,
        grid: &Grid,
        window: Span,
        work: &mut Work,
    ) -> Result<(), String> {
        if let Form::Point = figure.form {
            self.add_node(grid.node_at(figure.transform * Point::ZERO).ok_or_else(too_far)?);
            return Ok(());
        }
        let figure = figure.then(grid.to_lattice);
        let bounds = figure.bounds();
        let is_near = [bounds.x0, bounds.y0, bounds.x1, bounds.y1].iter().all(|end| end.abs() <= FARTHEST);
        if !(is_near && figure.transform.is_finite() && figure.form.bounds().is_finite()) {
            return Err(too_far());
        }
        if let Some(block) = block_under(&figure, grid) {
            return self.add_block(block, window, work);
        }
        // A huge curve gets no more lines than one that is 5,000 cells wide.
        let outline = figure.outline(TOLERANCE.max(bounds.size().max_side() * 1e-6));
        let cells_along =
            |line: &Line| (0..2).map(|axis| length(&within(line, axis, 0.0, window))).sum::<u64>();
        work.spend_on_outline(outline.iter().map(|line| 1 + cells_along(line)).sum())?;
        let before = (self.runs.len(), self.cut_steps.len());
        if !work.is_trial {
            self.add_outline(&outline, grid, window);
        }
        if figure.form.is_filled() {
            self.add_inside(&outline, window);
        }
        // A speck in the corner of a cell would otherwise vanish.
        if (self.runs.len(), self.cut_steps.len()) == before && bounds.size().max_side() <= 1.0 {
            self.add_node(grid.node_near(bounds.center()).ok_or_else(too_far)?);
        }
        Ok(())
    }

    /// Adds the cells whose cores the lines enter, and the steps that they cross.
    fn add_outline(&mut self, outline: &[Line], grid: &Grid, window: Span) {
        let core = Affine::scale(2.0 * CORE) * &grid.outline;
        let reach = grid.outline.bounding_box().x1.max(grid.outline.bounding_box().y1);
        for line in outline {
            for row in within(line, 1, reach, window) {
                for along in within(&part_near(*line, row as f64, reach), 0, reach, window) {
                    let node = [along, row];
                    let line = Line::new(line.p0 - vector(node), line.p1 - vector(node));
                    if core.contains(line.p0)
                        || core.segments().any(|side| !side.intersect_line(line).is_empty())
                    {
                        self.add_node(node);
                        continue;
                    }
                    for side in grid.sides.iter().flat_map(|&[x, y]| [[x, y], [-x, -y]]) {
                        // The probe has no tolerance at its ends, so a corner of the outline is on the other line.
                        let step = Line::new(Point::ZERO, vector(side).to_point());
                        if !PathSeg::Line(line).intersect_line(step).is_empty() {
                            self.cut_steps.push([node, add(node, side)]);
                        }
                    }
                }
            }
        }
    }

    /// Adds the cells whose centres are inside, by the even-odd rule that Tiled draws with.
    fn add_inside(&mut self, outline: &[Line], window: Span) {
        let mut crossings = Vec::new();
        for line in outline {
            let bottom = line.p0.y.max(line.p1.y);
            let rows = within(line, 1, 0.0, window).filter(|&row| (row as f64) < bottom);
            crossings.extend(rows.map(|row| (row, part_near(*line, row as f64, 0.0).p0.x.ceil() as i64)));
        }
        crossings.sort_unstable();
        let runs = crossings.as_chunks().0.iter().filter(|[enter, leave]| enter < leave);
        self.runs.extend(runs.map(|&[(line, enter), (_, leave)]| Run { line, along: enter..=leave - 1 }));
    }
}

pub(super) fn too_far() -> String {
    format!("a position or a size is not a number, or is past the limit of {FARTHEST} cells")
}

pub(super) fn length(range: &RangeInclusive<i64>) -> u64 {
    (range.end() + 1 - range.start()).max(0) as u64
}

/// The cells under a rectangle that is parallel to four-sided cells, if it covers any. Most figures are like that.
fn block_under(figure: &Figure, grid: &Grid) -> Option<Span> {
    let (Form::Rectangle(size) | Form::Picture(size), None) = (&figure.form, grid.stagger) else {
        return None;
    };
    let ([a, b, c, d, ..], bounds) = (figure.transform.as_coeffs(), figure.bounds());
    let is_parallel = |x: f64, y: f64, side: f64| (x.abs().min(y.abs()) * side).abs() < 1e-6;
    let first = [bounds.x0, bounds.y0].map(|start| (start - CORE).ceil() as i64);
    let last = [bounds.x1, bounds.y1].map(|end| (end + CORE).floor() as i64);
    let is_block = is_parallel(a, b, size.width) && is_parallel(c, d, size.height);
    (is_block && first[0] <= last[0] && first[1] <= last[1]).then_some(Span { first, last })
}

/// The whole numbers of the window that are within `reach` of a line, along one axis.
fn within(line: &Line, axis: usize, reach: f64, window: Span) -> RangeInclusive<i64> {
    let [start, end] = [line.p0, line.p1].map(|point| [point.x, point.y][axis]);
    let (first, last) = ((start.min(end) - reach).ceil() as i64, (start.max(end) + reach).floor() as i64);
    first.max(window.first[axis])..=last.min(window.last[axis])
}

/// The part of a line that is within `reach` of a row. There is one.
fn part_near(line: Line, row: f64, reach: f64) -> Line {
    let rise = line.p1.y - line.p0.y;
    let at = |y: f64| line.p0.lerp(line.p1, ((y - line.p0.y) / rise).clamp(0.0, 1.0));
    if rise == 0.0 { line } else { Line::new(at(row - reach), at(row + reach)) }
}
