//! The blocks of block search: squares of 16×16 lattice points.
//!
//! Neighbouring blocks share one row or column, so they lie 15 apart. Every step then lies inside one block, together
//! with the two cells beside it if it is a diagonal.

use super::{Frame, Point, Pos, Window};

pub(crate) const WIDTH: usize = 16;
const STRIDE: i32 = WIDTH as i32 - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    #[inline(always)]
    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    #[inline(always)]
    pub(crate) const fn is_column(self) -> bool {
        self as u8 >= 2
    }

    /// The number of its row or column.
    #[inline(always)]
    pub(crate) const fn offset(self) -> usize {
        (self as usize & 1) * (WIDTH - 1)
    }

    #[inline(always)]
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }

    /// Where in a block the cell with this number along the side is.
    #[inline(always)]
    pub(crate) const fn place(self, lane: usize) -> [usize; 2] {
        if self.is_column() { [self.offset(), lane] } else { [lane, self.offset()] }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Block {
    pub(crate) row: i32,
    pub(crate) column: i32,
}

impl Block {
    /// The one block that holds `point` in its first 15 rows and columns.
    #[inline]
    pub(crate) fn home_of(point: Point) -> Self {
        Self { column: point.u.div_euclid(STRIDE), row: point.v.div_euclid(STRIDE) }
    }

    /// Every block that holds a point of the box from `min` to `max`.
    #[inline]
    pub(crate) fn covering(min: Point, max: Point) -> impl Iterator<Item = Self> + Clone {
        let (first, last) = (Self::home_of(Point { u: min.u - 1, v: min.v - 1 }), Self::home_of(max));
        (first.row..last.row + 1)
            .flat_map(move |row| (first.column..last.column + 1).map(move |column| Self { row, column }))
    }

    #[inline(always)]
    pub(crate) fn point(self, [x, y]: [usize; 2]) -> Point {
        Point { u: self.column * STRIDE + x as i32, v: self.row * STRIDE + y as i32 }
    }

    /// Its first and its last point.
    #[inline]
    pub(crate) fn corners(self) -> [Point; 2] {
        [self.point([0; 2]), self.point([WIDTH - 1; 2])]
    }

    /// Where in the block `point` is, if it is in it.
    #[inline(always)]
    pub(crate) fn place(self, point: Point) -> Option<[usize; 2]> {
        let corner = self.point([0; 2]);
        let (x, y) = ((point.u - corner.u) as u32 as usize, (point.v - corner.v) as u32 as usize);
        (x | y < WIDTH).then_some([x, y])
    }

    #[inline(always)]
    pub(crate) fn beyond(self, side: Side) -> Self {
        let step = 2 * (side as i32 & 1) - 1;
        if side.is_column() {
            Self { column: self.column + step, ..self }
        } else {
            Self { row: self.row + step, ..self }
        }
    }

    /// The smallest window that holds it. That may reach past the map.
    pub(crate) fn window(self, frame: &Frame) -> Window {
        let last = WIDTH - 1;
        let [a, b, c, d] =
            [[0, 0], [last, 0], [0, last], [last, last]].map(|place| frame.pos_of(self.point(place)));
        Window { min: Pos { x: a.x.min(c.x), y: a.y }, end: Pos { x: b.x.max(d.x) + 1, y: d.y + 1 } }
    }
}

impl Window {
    /// The first and the last point of the smallest box of the lattice that holds the window, which is not empty.
    pub(crate) fn lattice_box(self, frame: &Frame) -> [Point; 2] {
        let (xs, ys) = ([self.min.x, self.end.x - 1], [self.min.y, self.end.y - 1]);
        let [a, b, c, d] =
            [0, 1, 2, 3].map(|corner| frame.point(Pos { x: xs[corner % 2], y: ys[corner / 2] }));
        [Point { u: a.u.min(c.u), v: a.v.min(b.v) }, Point { u: b.u.max(d.u), v: c.v.max(d.v) }]
    }

    /// The part of it that lies in `other`. It may have no positions.
    pub(crate) fn clipped_to(self, other: Self) -> Self {
        let min = Pos { x: self.min.x.max(other.min.x), y: self.min.y.max(other.min.y) };
        let end =
            Pos { x: self.end.x.min(other.end.x).max(min.x), y: self.end.y.min(other.end.y).max(min.y) };
        Self { min, end }
    }
}
