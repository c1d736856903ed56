//! The three coordinate systems of a map, and the ways between them.
//!
//! - A [`Cell`] is what users name.
//! - A [`Pos`] is a place in storage. It counts from zero, and maps with shifted columns are stored
//!   transposed, so that only rows are ever shifted.
//! - A [`Point`] is on the lattice, where each direction is the same offset everywhere: axial coordinates on
//!   hexagons, the turned square grid on staggered maps, and the position itself on squares.

use super::{Borders, Cell, Dir, Layout, Place, Rect, Wrap};
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pos {
    pub(crate) y: i32,
    pub(crate) x: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub(crate) u: i32,
    pub(crate) v: i32,
}

impl Point {
    #[inline]
    pub(crate) const fn moved(self, dir: Dir, steps: i32) -> Self {
        let (du, dv) = dir.delta();
        Self { u: self.u + du * steps, v: self.v + dv * steps }
    }

    /// The direction and length of the straight line to `other`.
    pub(crate) fn line_to(self, other: Self) -> (Dir, i32) {
        let (du, dv) = (other.u - self.u, other.v - self.v);
        (Dir::toward(du, dv), du.abs().max(dv.abs()))
    }
}

/// A number for the direction of the straight line between two points. It is 0 if they are the same.
#[inline]
pub(crate) fn heading(from: Point, to: Point) -> i32 {
    to.u.cmp(&from.u) as i32 + 3 * to.v.cmp(&from.v) as i32
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Square,
    Hex,
    Diamond,
}

impl Shape {
    /// Here and in `pos`, odd rows are the shifted ones.
    #[inline]
    const fn point(self, x: i32, y: i32) -> Point {
        match self {
            Self::Square => Point { u: x, v: y },
            Self::Hex => Point { u: x - (y >> 1), v: y },
            Self::Diamond => Point { u: x + ((y + 1) >> 1), v: (y >> 1) - x },
        }
    }

    #[inline]
    const fn pos(self, Point { u, v }: Point) -> Pos {
        match self {
            Self::Square => Pos { x: u, y: v },
            Self::Hex => Pos { x: u + (v >> 1), y: v },
            Self::Diamond => Pos { x: (u - v) >> 1, y: u + v },
        }
    }

    /// The storage offset of each direction, from a plain row and from a shifted one.
    const fn offsets(self) -> [[Pos; 8]; 2] {
        let mut offsets = [[Pos { x: 0, y: 0 }; 8]; 2];
        let mut entry = 0;
        while entry < 16 {
            let (row, dir) = (entry as i32 / 8, Dir::new(entry));
            let to = self.pos(self.point(0, row).moved(dir, 1));
            offsets[row as usize][dir.index()] = Pos { x: to.x, y: to.y - row };
            entry += 1;
        }
        offsets
    }
}

static OFFSETS: [[[Pos; 8]; 2]; 3] =
    [Shape::Square.offsets(), Shape::Hex.offsets(), Shape::Diamond.offsets()];

/// A half-open rectangle of positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) min: Pos,
    pub(crate) end: Pos,
}

impl Window {
    pub(crate) fn of(pos: Pos) -> Self {
        Self { min: pos, end: Pos { x: pos.x + 1, y: pos.y + 1 } }
    }

    pub(crate) fn positions(self) -> impl Iterator<Item = Pos> {
        (self.min.y..self.end.y).flat_map(move |y| (self.min.x..self.end.x).map(move |x| Pos { x, y }))
    }

    pub(crate) fn area(self) -> usize {
        (self.end.x - self.min.x) as usize * (self.end.y - self.min.y) as usize
    }

    #[inline]
    pub(crate) fn contains(self, pos: Pos) -> bool {
        (self.min.x..self.end.x).contains(&pos.x) && (self.min.y..self.end.y).contains(&pos.y)
    }
}

/// A map's size, place and layout: everything about it but its contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub(crate) bounds: Rect,
    pub(crate) layout: Layout,
    pub(crate) wrap: Wrap,
    pub(crate) shape: Shape,
    pub(crate) columns: i32,
    /// Of all floors, and between them.
    pub(crate) rows: i32,
    pub(crate) floors: u16,
    pub(crate) floor_rows: i32,
    /// How many rows apart the floors start. Zero if there is one floor.
    pub(crate) stride: i32,
    pub(crate) wraps_columns: bool,
    pub(crate) wraps_rows: bool,
    pub(crate) transposed: bool,
    /// Added to a stored row's number, this makes the shifted rows the odd ones.
    parity: i32,
}

impl Frame {
    /// A plain square frame. The size has been checked.
    pub(crate) fn square(bounds: Rect) -> Self {
        Self {
            bounds,
            layout: Layout::Square,
            wrap: Wrap::None,
            shape: Shape::Square,
            columns: bounds.width() as i32,
            rows: bounds.height() as i32,
            floors: 1,
            floor_rows: bounds.height() as i32,
            stride: 0,
            wraps_columns: false,
            wraps_rows: false,
            transposed: false,
            parity: 0,
        }
    }

    pub(crate) fn new(bounds: Rect, layout: Layout, wrap: Wrap) -> Result<Self> {
        let origin = bounds.corner();
        if bounds.end().iter().any(|&end| end - 1 > i64::from(i32::MAX)) {
            return Err(Error::OriginTooFar { origin });
        }
        let mut frame = Self { layout, wrap, ..Self::square(bounds) };
        frame.wraps_columns = matches!(wrap, Wrap::X | Wrap::Both);
        frame.wraps_rows = matches!(wrap, Wrap::Y | Wrap::Both);
        let Some(stagger) = layout.stagger() else { return Ok(frame) };

        frame.shape = if matches!(layout, Layout::Hex(_)) { Shape::Hex } else { Shape::Diamond };
        frame.transposed = stagger.shifts_columns();
        if frame.transposed {
            core::mem::swap(&mut frame.columns, &mut frame.rows);
            frame.floor_rows = frame.rows;
            core::mem::swap(&mut frame.wraps_columns, &mut frame.wraps_rows);
        }
        let (first_line, lines) = if frame.transposed { (origin.x, "columns") } else { (origin.y, "rows") };
        frame.parity = (first_line & 1) ^ i32::from(stagger.shifts_even());
        if frame.wraps_rows && frame.rows % 2 == 1 {
            return Err(Error::OddWrap { lines, count: frame.rows as u32 });
        }
        Ok(frame)
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.whole().area()
    }

    pub(crate) fn whole(&self) -> Window {
        Window { min: Pos::default(), end: Pos { x: self.columns, y: self.rows } }
    }

    pub(crate) fn wraps(&self) -> bool {
        self.wrap != Wrap::None
    }

    #[inline]
    pub(crate) fn oriented(&self, x: i32, y: i32) -> Pos {
        if self.transposed { Pos { x: y, y: x } } else { Pos { x, y } }
    }

    #[inline]
    pub(crate) fn pos(&self, place: impl Into<Place>) -> Result<Pos> {
        let place = place.into();
        if !self.bounds.contains(place.cell) {
            return Err(Error::Outside { cell: place.cell, bounds: self.bounds });
        }
        self.check_floor(place.floor).map(|()| self.pos_unchecked(place))
    }

    /// The position of a place that is known to be on the map.
    #[inline]
    pub(crate) fn pos_unchecked(&self, place: impl Into<Place>) -> Pos {
        let (origin, Place { floor, cell }) = (self.bounds.corner(), place.into());
        let pos = self.oriented(cell.x - origin.x, cell.y - origin.y);
        Pos { y: pos.y + i32::from(floor) * self.stride, ..pos }
    }

    /// The cell, without its floor.
    #[inline]
    pub(crate) fn cell(&self, pos: Pos) -> Cell {
        self.cell_on(self.floor_of(pos), pos)
    }

    /// The same, with no division, for a position whose floor is known.
    #[inline]
    pub(crate) fn cell_on(&self, floor: u16, pos: Pos) -> Cell {
        let (origin, offset) =
            (self.bounds.corner(), self.oriented(pos.x, pos.y - i32::from(floor) * self.stride));
        Cell::new(origin.x + offset.x, origin.y + offset.y)
    }

    pub(crate) fn window(&self, area: Rect) -> Result<Window> {
        if !self.bounds.encloses(area) {
            return Err(Error::AreaOutside { area, bounds: self.bounds });
        }
        self.check_floor(area.floor())?;
        let min = self.pos_unchecked(Place::new(area.corner(), area.floor()));
        let size = self.oriented(area.width() as i32, area.height() as i32);
        Ok(Window { min, end: Pos { x: min.x + size.x, y: min.y + size.y } })
    }

    #[inline]
    pub(crate) fn index(&self, pos: Pos) -> usize {
        (pos.y * self.columns + pos.x) as usize
    }

    #[inline]
    pub(crate) fn point(&self, pos: Pos) -> Point {
        self.shape.point(pos.x, pos.y + self.parity)
    }

    /// The position of a lattice point, which may lie off the map.
    #[inline]
    pub(crate) fn pos_of(&self, point: Point) -> Pos {
        let pos = self.shape.pos(point);
        Pos { x: pos.x, y: pos.y - self.parity }
    }

    /// 1 if `row` is shifted, else 0.
    #[inline]
    pub(crate) fn shift(&self, row: i32) -> i32 {
        (row + self.parity) & i32::from(self.shape != Shape::Square)
    }

    /// The storage offset of each direction from a cell of `row`.
    #[inline]
    pub(crate) fn offsets(&self, row: i32) -> &'static [Pos; 8] {
        &OFFSETS[self.shape as usize][((row + self.parity) & 1) as usize]
    }

    /// The position on the map that `pos` stands for, once wrapped.
    #[inline(always)]
    pub(crate) fn settle(&self, pos: Pos) -> Option<Pos> {
        if (pos.x as u32) < self.columns as u32 && (pos.y as u32) < self.rows as u32 {
            return (!self.is_between_floors(pos.y)).then_some(pos);
        }
        self.settle_from_outside(pos)
    }

    #[cold]
    fn settle_from_outside(&self, pos: Pos) -> Option<Pos> {
        Some(self.wrapped(pos)).filter(|&pos| self.holds(pos))
    }

    /// The same, though it may be off the map along an axis that does not wrap.
    #[inline]
    pub(crate) fn wrapped(&self, pos: Pos) -> Pos {
        let x = if self.wraps_columns { pos.x.rem_euclid(self.columns) } else { pos.x };
        let y = if self.wraps_rows { pos.y.rem_euclid(self.rows) } else { pos.y };
        Pos { x, y }
    }

    /// The position one step on, which may lie off the map.
    #[inline]
    pub(crate) fn ahead(&self, pos: Pos, dir: Dir) -> Pos {
        let offset = self.offsets(pos.y)[dir.index()];
        Pos { x: pos.x + offset.x, y: pos.y + offset.y }
    }

    #[inline]
    pub(crate) fn step(&self, pos: Pos, dir: Dir) -> Option<Pos> {
        self.settle(self.ahead(pos, dir))
    }

    /// The square of the lattice that has a corner at `pos` and reaches forward from it if `sign` is 1, or back
    /// if it is -1. A cell off the map is `None`.
    #[inline]
    pub(crate) fn block(&self, pos: Pos, side: u8, sign: i32) -> impl Iterator<Item = Option<Pos>> + Clone {
        let (corner, side) = (self.point(pos), i32::from(side));
        let points = (0..side).flat_map(move |v| {
            (0..side).map(move |u| Point { u: corner.u + sign * u, v: corner.v + sign * v })
        });
        points.map(|point| self.settle(self.pos_of(point)))
    }

    /// Windows that together cover every position within `steps` of `window`, across wrapped edges too.
    pub(crate) fn around(&self, window: Window, steps: i32) -> impl Iterator<Item = Window> + use<> {
        let spans = |min: i32, end: i32, size: i32, wraps: bool| match (wraps, min < 0, end > size) {
            (true, ..) if end - min >= size => [(0, size), (0, 0)],
            (true, true, _) => [(0, end), (size + min, size)],
            (true, _, true) => [(min, size), (0, end - size)],
            _ => [(min.max(0), end.min(size)), (0, 0)],
        };
        let rise = if self.shape == Shape::Diamond { 2 * steps } else { steps };
        let across = spans(window.min.x - steps, window.end.x + steps, self.columns, self.wraps_columns);
        let down = spans(window.min.y - rise, window.end.y + rise, self.rows, self.wraps_rows);
        down.into_iter()
            .flat_map(move |y| {
                across.map(|x| Window { min: Pos { x: x.0, y: y.0 }, end: Pos { x: x.1, y: y.1 } })
            })
            .filter(|window| window.area() > 0)
    }

    /// The borders that a window on one floor touches.
    pub(crate) fn borders(&self, window: Window) -> Borders {
        let ends =
            |wraps: bool, first: bool, last: bool| u8::from(!wraps) * (u8::from(last) | u8::from(first) << 1);
        let across = ends(self.wraps_columns, window.min.x == 0, window.end.x == self.columns);
        let floor = self.floor_window(self.floor_of(window.min));
        let down = ends(self.wraps_rows, window.min.y == floor.min.y, window.end.y == floor.end.y);
        Borders(if self.transposed { down | across << 2 } else { across | down << 2 })
    }
}
