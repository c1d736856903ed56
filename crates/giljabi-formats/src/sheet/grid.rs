//! Pixels, cells, and the lattice between them.
//!
//! On the lattice the centre of each cell is a pair of whole numbers, a *node*, and every cell has the same outline
//! and the same offsets to its neighbours. So one piece of code lays shapes on every layout. Where lines of cells are
//! shifted, the first number counts along a line, and the second counts lines:
//!
//! ```text
//!   0,0   1,0   2,0
//!      0,1   1,1   2,1
//!  -1,2   0,2   1,2
//! ```

use giljabi::{Layout, Projection, Rect, Stagger};
use kurbo::{Affine, BezPath, PathEl, Point, Shape, Size, Vec2};

use super::checked_size;
use crate::Result;
use crate::source::Source;

pub(crate) type Node = [i64; 2];

/// Nothing may lie more cells than this from the origin. Within it, `f64` is exact to a millionth of a cell.
pub(super) const FARTHEST: f64 = (1_u64 << 32) as f64;

#[derive(Clone)]
pub(crate) struct Grid {
    /// Pixels count from the centre of cell 0,0, so this is linear.
    pub(super) to_lattice: Affine,
    pub(super) stagger: Option<Stagger>,
    /// The outline of the cell at node 0,0.
    pub(super) outline: BezPath,
    /// The offsets to the neighbours that share a side with a cell, without their opposites.
    pub(super) sides: &'static [Node],
    /// The size in pixels of the box around a cell.
    pub(crate) cell_size: Size,
}

/// A rectangle of cells that may not fit in a [`Rect`]. Its ends are inclusive.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Span {
    pub(crate) first: [i64; 2],
    pub(crate) last: [i64; 2],
}

impl Default for Grid {
    fn default() -> Self {
        Self::of_parallelograms(Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0))
    }
}

impl Grid {
    /// `right` and `down` are the pixels from a cell to its two neighbours.
    pub(crate) fn of_parallelograms(right: Vec2, down: Vec2) -> Self {
        Self {
            to_lattice: Affine::new([right.x, right.y, down.x, down.y, 0.0, 0.0]).inverse(),
            stagger: None,
            outline: kurbo::Rect::new(-0.5, -0.5, 0.5, 0.5).to_path(0.0),
            sides: &[[1, 0], [0, 1]],
            cell_size: Size::new(right.x.abs() + down.x.abs(), right.y.abs() + down.y.abs()),
        }
    }

    pub(crate) fn new(layout: Layout, projection: &Projection) -> Self {
        let point = |[x, y]: [f32; 2]| Vec2::new(x.into(), y.into());
        let (bare, centre) =
            (Self { stagger: layout.stagger(), ..Self::default() }, point(projection.centre((0, 0))));
        let step = |node| point(projection.centre(bare.cell(node).map(|number| number as i32))) - centre;
        let mut grid = Self::of_parallelograms(step([1, 0]), step([0, 1]));
        if bare.stagger.is_some() {
            let mut corners = projection.outline((0, 0)).map(|corner| (point(corner) - centre).to_point());
            let start = corners.next().map(PathEl::MoveTo).into_iter();
            let outline: BezPath =
                start.chain(corners.map(PathEl::LineTo)).chain([PathEl::ClosePath]).collect();
            (grid.stagger, grid.cell_size) = (bare.stagger, outline.bounding_box().size());
            grid.outline = grid.to_lattice * outline;
            grid.sides = if matches!(layout, Layout::Hex(_)) {
                &[[0, 1], [-1, 1], [1, 0]]
            } else {
                &[[0, 1], [-1, 1]]
            };
        }
        grid
    }

    /// Whether pixels can be told apart at all, which a file's tile size or skew may prevent.
    pub(crate) fn is_sound(&self) -> bool {
        self.to_lattice.is_finite()
    }

    /// Whether the cells are upright rectangles, as the images of tiles are.
    pub(crate) fn is_upright(&self) -> bool {
        self.stagger.is_none() && matches!(self.to_lattice.as_coeffs(), [_, 0.0, 0.0, ..])
    }

    /// Swaps a pair where columns are shifted, to or from the order (along a line, across the lines).
    pub(super) fn along_lines<T>(&self, [x, y]: [T; 2]) -> [T; 2] {
        if matches!(self.stagger, Some(Stagger::OddColumns | Stagger::EvenColumns)) { [y, x] } else { [x, y] }
    }

    /// How far the cells of a line are numbered ahead of its nodes.
    pub(super) fn lead(&self, line: i64) -> i64 {
        match self.stagger {
            None => 0,
            Some(Stagger::OddRows | Stagger::OddColumns) => line >> 1,
            Some(_) => (line + 1) >> 1,
        }
    }

    pub(super) fn cell(&self, [along, line]: Node) -> [i64; 2] {
        self.along_lines([along + self.lead(line), line])
    }

    pub(super) fn node(&self, cell: [i64; 2]) -> Node {
        let [along, line] = self.along_lines(cell);
        [along - self.lead(line), line]
    }

    /// The node of the cell that holds a pixel, or `None` if that is too far away. A border belongs to the cell on
    /// its right or below it.
    pub(crate) fn node_at(&self, pixel: Point) -> Option<Node> {
        self.node_near(self.to_lattice * (pixel + Vec2::new(2e-6, 3e-6)))
    }

    /// The same for a point of the lattice.
    pub(super) fn node_near(&self, point: Point) -> Option<Node> {
        if !(point.x.abs() <= FARTHEST && point.y.abs() <= FARTHEST) {
            return None;
        }
        let rounded = [point.x, point.y].map(|number| (number + 0.5).floor() as i64);
        let mut around = [0, -1, 1].into_iter().flat_map(|y| [0, -1, 1].map(|x| add(rounded, [x, y])));
        Some(around.find(|&node| self.outline.contains(point - vector(node))).unwrap_or(rounded))
    }

    pub(crate) fn pixels(&self, node: Node) -> Vec2 {
        (self.to_lattice.inverse() * vector(node).to_point()).to_vec2()
    }

    /// The cells that hold `area` once it has moved by `shift`.
    pub(crate) fn shifted(&self, area: Rect, shift: Node) -> Span {
        let moved = Span::of(area).corners().map(|cell| self.cell(add(self.node(cell), shift)));
        moved.map(Span::at).reduce(Span::union).unwrap_or_default()
    }

    /// The cells that a rectangle of pixels touches, or `None` if it is too far away.
    pub(crate) fn under(&self, pixels: kurbo::Rect) -> Option<Span> {
        let corners = [pixels.x0, pixels.x1].into_iter().flat_map(|x| [(x, pixels.y0), (x, pixels.y1)]);
        let cells = corners.map(|corner| Some(Span::at(self.cell(self.node_at(corner.into())?))));
        cells.reduce(|all, one| Some(all?.union(one?)))?
    }

    /// The nodes of all the cells of `area`, and of their neighbours.
    pub(super) fn window(&self, area: Rect) -> Span {
        let nodes = Span::of(area).corners().map(|cell| Span::at(self.node(cell)));
        let Span { first, last } = nodes.reduce(Span::union).unwrap_or_default();
        Span { first: add(first, [-1; 2]), last: add(last, [1; 2]) }
    }
}

pub(crate) fn add(node: Node, offset: Node) -> Node {
    [node[0] + offset[0], node[1] + offset[1]]
}

pub(super) fn vector([x, y]: Node) -> Vec2 {
    Vec2::new(x as f64, y as f64)
}

/// It has no cells.
impl Default for Span {
    fn default() -> Self {
        Self { first: [0; 2], last: [-1; 2] }
    }
}

impl Span {
    pub(crate) fn of(area: Rect) -> Self {
        let first = [area.corner().x, area.corner().y].map(i64::from);
        Self { first, last: add(first, [area.width(), area.height()].map(|side| i64::from(side) - 1)) }
    }

    fn at(cell: [i64; 2]) -> Self {
        Self { first: cell, last: cell }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            first: [0, 1].map(|axis| self.first[axis].min(other.first[axis])),
            last: [0, 1].map(|axis| self.last[axis].max(other.last[axis])),
        }
    }

    /// The two by two cells at each corner, because every other line may be shifted.
    fn corners(self) -> impl Iterator<Item = [i64; 2]> {
        let ends = move |axis: usize| {
            let (first, last) = (self.first[axis], self.last[axis]);
            [first, last.min(first + 1), first.max(last - 1), last]
        };
        ends(0).into_iter().flat_map(move |x| ends(1).map(|y| [x, y]))
    }

    /// Refuses a span that no map can have. `what` is the subject of the message.
    pub(crate) fn checked(self, source: Source<'_>, what: &str) -> Result<Rect> {
        let [width, height] = [0, 1].map(|axis| (self.last[axis] + 1 - self.first[axis]).max(0) as u64);
        let size = checked_size(source, what, width, height)?;
        if self.first.iter().chain(&self.last).any(|&end| i32::try_from(end).is_err()) {
            return Err(source.error(format!("{what} cells whose coordinates do not fit in 32 bits")));
        }
        Ok(Rect::new(self.first.map(|end| end as i32), size))
    }
}
