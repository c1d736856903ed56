//! Conversions between the positions that users name and the positions that motion works with.
//!
//! Motion works on a plane in which the centres of two neighbouring cells are 1 apart, on every layout. Each cell is a
//! square or a hexagon on that plane, and each of its faces is 0.5 from its centre. Floors lie one after another on it.

use glam::{DVec2, Vec2};

use crate::bytes::{Reader, Writer, ensure};
use crate::crowd::Position;
use crate::error::{Error, Result, check_point};
use crate::geom::{Cell, Dir, DirSet, Frame, Pos, Shape};
use crate::map::Map;
use crate::stored::Stored;

/// Beyond this, the `f32` positions that users read are too coarse to draw.
const FURTHEST_CELL: i64 = 1 << 15;
/// The same for the rows of all floors together, which the index of neighbours holds as `f32`.
const MOST_STACKED_ROWS: i32 = 1 << 18;
/// What another floor adds to a distance. It is more than any range within which units react.
const FLOOR_DISTANCE: f64 = 4096.0;
const HEX_ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;

/// A position as a cell and an offset from its centre. Unlike one pair of floats, it is equally precise everywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spot {
    pub(crate) cell: Pos,
    pub(crate) offset: Vec2,
}

impl Spot {
    #[inline]
    pub(crate) fn centre(cell: Pos) -> Self {
        Self { cell, offset: Vec2::ZERO }
    }

    /// The result keeps its cell, even if it lies outside that cell.
    #[inline]
    pub(crate) fn plus(self, way: Vec2) -> Self {
        Self { offset: self.offset + way, ..self }
    }
}

/// The geometry of one map.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    pub(crate) frame: Frame,
    /// The distance on the plane from one column to the next, and from one row to the next.
    scale: DVec2,
    /// Whether the map is square, has one floor and does not wrap, which most are.
    is_plain: bool,
    /// The directions in which a cell has a face.
    pub(super) faces: DirSet,
    /// By direction, the way to that neighbour. For a face, it is the outward normal.
    pub(super) ways: [Vec2; 8],
    /// By face, the next face clockwise, and the corner between the two.
    pub(super) corners: [(Dir, Vec2); 8],
    /// Half the length of a face.
    pub(super) half_face: f32,
    /// The most that a body stays from the walls, so that it fits through a face with a wall at each end.
    pub(super) most_clearance: f32,
}

impl Space {
    /// # Errors
    /// The map reaches too far from 0,0.
    pub(crate) fn of(map: &Map) -> Result<Self> {
        let (corner, end) = (<[i32; 2]>::from(map.origin()).map(i64::from), map.bounds().end());
        if corner.iter().chain(&end).any(|edge| edge.abs() > FURTHEST_CELL) {
            return Err(Error::Unsupported { what: "motion", because: "cells more than 32768 from 0" });
        }
        if map.frame.rows > MOST_STACKED_ROWS {
            return Err(Error::Unsupported {
                what: "motion",
                because: "more than 262144 rows on all floors",
            });
        }
        Ok(Self::new(map.frame))
    }

    pub(crate) fn new(frame: Frame) -> Self {
        let (scale, faces, corner_share, half_face) = match frame.shape {
            Shape::Square => (DVec2::ONE, DirSet::SIDES, 0.5, 0.5),
            Shape::Diamond => (DVec2::new(1.0, 0.5) * core::f64::consts::SQRT_2, DirSet::SIDES, 0.5, 0.5),
            Shape::Hex => {
                (DVec2::new(1.0, HEX_ROW_HEIGHT), DirSet::HEX, 1.0 / 3.0, (HEX_ROW_HEIGHT / 3.0) as f32)
            }
        };
        let mut space = Self {
            frame,
            scale: if frame.transposed { DVec2::new(scale.y, scale.x) } else { scale },
            is_plain: frame.shape == Shape::Square && !frame.wraps() && !frame.has_floors(),
            faces,
            ways: [Vec2::ZERO; 8],
            corners: [(Dir::EAST, Vec2::ZERO); 8],
            half_face,
            most_clearance: if frame.shape == Shape::Hex { 0.9 * half_face } else { half_face },
        };
        let first = Pos::default();
        for dir in DirSet::ALL {
            space.ways[dir.index()] = (space.middle(frame.ahead(first, dir)) - space.middle(first)).as_vec2();
        }
        for face in faces {
            let next = face.turned(if faces.contains(face.turned(1)) { 1 } else { 2 });
            let corner = (space.ways[face.index()] + space.ways[next.index()]) * corner_share;
            space.corners[face.index()] = (next, corner);
        }
        space
    }

    /// From the middle of the top-left cell of a unit of this size to its centre.
    #[inline]
    pub(crate) fn shift(&self, size: u8) -> Vec2 {
        self.ways[1] * (f32::from(size - 1) / 2.0)
    }

    /// A way along the two axes of the lattice, as a way on the plane.
    pub(crate) fn lattice(&self, way: Vec2) -> Vec2 {
        self.ways[0] * way.x + self.ways[2] * way.y
    }

    /// Whether a cell shares a face with its neighbour in this direction, and not only a corner.
    pub(crate) fn is_face(&self, dir: Dir) -> bool {
        self.faces.contains(dir)
    }

    /// Whether an offset is surely inside its cell. This is exact only for squares.
    #[inline]
    pub(crate) fn is_in_cell(&self, offset: Vec2) -> bool {
        if self.frame.shape == Shape::Square {
            offset.abs().max_element() < 0.5
        } else {
            offset.length_squared() < 0.25
        }
    }

    #[inline]
    fn oriented(&self, x: f64, y: f64) -> DVec2 {
        if self.frame.transposed { DVec2::new(y, x) } else { DVec2::new(x, y) }
    }

    /// The centre of a cell on the plane, measured from the map's corner.
    #[inline]
    fn middle(&self, cell: Pos) -> DVec2 {
        let x = f64::from(2 * cell.x + 1 + self.frame.shift(cell.y)) * 0.5;
        self.oriented(x, f64::from(cell.y) + 0.5) * self.scale
    }

    /// The distance after which the plane repeats along each axis, or 0 if it does not.
    #[inline]
    pub(crate) fn period(&self) -> Vec2 {
        self.exact_period().as_vec2()
    }

    #[inline]
    pub(crate) fn exact_period(&self) -> DVec2 {
        let Frame { columns, rows, wraps_columns, wraps_rows, .. } = self.frame;
        let length = |count: i32, wraps: bool| if wraps { f64::from(count) } else { 0.0 };
        self.oriented(length(columns, wraps_columns), length(rows, wraps_rows)) * self.scale
    }

    /// The shortest way from one spot to another, across a wrapped edge if that is shorter. Another floor is far away.
    #[inline(always)]
    pub(crate) fn between(&self, from: Spot, to: Spot) -> Vec2 {
        let cells = if self.is_plain {
            Vec2::new((to.cell.x - from.cell.x) as f32, (to.cell.y - from.cell.y) as f32)
        } else {
            self.between_cells(from.cell, to.cell)
        };
        cells + (to.offset - from.offset)
    }

    fn between_cells(&self, from: Pos, to: Pos) -> Vec2 {
        let climb = (i32::from(self.frame.floor_of(to)) - i32::from(self.frame.floor_of(from))).signum();
        let way = self.shortest(self.middle(to) - self.middle(from));
        (way + self.oriented(0.0, f64::from(climb) * FLOOR_DISTANCE)).as_vec2()
    }

    /// Of the ways that differ from `way` by whole periods, the shortest. `way` is at most one period long.
    #[inline]
    pub(crate) fn shortest(&self, way: DVec2) -> DVec2 {
        let period = self.exact_period();
        let part =
            |way: f64, period: f64| if 2.0 * way.abs() > period { way - period.copysign(way) } else { way };
        DVec2::new(part(way.x, period.x), part(way.y, period.y))
    }

    /// A spot as a point of the plane, measured from the map's corner.
    #[inline(always)]
    pub(crate) fn point(&self, spot: Spot) -> DVec2 {
        if self.is_plain {
            return DVec2::new(spot.cell.x.into(), spot.cell.y.into()) + 0.5 + spot.offset.as_dvec2();
        }
        self.point_on_any_layout(spot)
    }

    fn point_on_any_layout(&self, spot: Spot) -> DVec2 {
        let spot = self.settle(spot).unwrap_or(spot);
        self.middle(spot.cell) + spot.offset.as_dvec2()
    }

    #[inline]
    pub(crate) fn floor(&self, spot: Spot) -> u16 {
        self.frame.floor_of(spot.cell)
    }

    /// The corner of a floor on the plane.
    #[inline]
    pub(crate) fn corner_of(&self, floor: u16) -> DVec2 {
        self.oriented(0.0, f64::from(floor) * f64::from(self.frame.stride)) * self.scale
    }

    /// A spot as users name it, without its floor.
    #[inline]
    pub(crate) fn position(&self, spot: Spot) -> Vec2 {
        let point = self.point(spot);
        (self.origin()
            + if self.is_plain { point } else { (point - self.corner_of(self.floor(spot))) / self.scale })
        .as_vec2()
    }

    /// A way on the plane as a difference between two positions.
    #[inline]
    pub(crate) fn difference(&self, way: Vec2) -> Vec2 {
        way / self.scale.as_vec2()
    }

    /// The shortest way on the plane between two positions, which may be off the map.
    pub(crate) fn way(&self, from: Vec2, to: Vec2) -> Vec2 {
        self.shortest((to.as_dvec2() - from.as_dvec2()) * self.scale).as_vec2()
    }

    /// A position on floor 0 as a point of the plane. It may be off the map.
    pub(crate) fn point_of(&self, position: Vec2) -> DVec2 {
        (position.as_dvec2() - self.origin()) * self.scale
    }

    /// The same position, moved by a period if it lies past a wrapped edge.
    pub(crate) fn wrapped(&self, position: Vec2) -> Vec2 {
        let (point, period) = (self.point_of(position), self.exact_period());
        let part = |at: f64, period: f64| if at < 0.0 { period } else { -period * f64::from(at >= period) };
        position + self.difference(DVec2::new(part(point.x, period.x), part(point.y, period.y)).as_vec2())
    }

    #[inline]
    fn origin(&self) -> DVec2 {
        let Cell { x, y } = self.frame.bounds.corner();
        DVec2::new(x.into(), y.into())
    }

    /// The spot at a position that a user has named.
    ///
    /// # Errors
    /// The position is not finite, or is outside the map.
    pub(crate) fn spot(&self, Position { floor, point }: Position) -> Result<Spot> {
        self.frame.check_floor(floor)?;
        let spot = self.spot_on_first_floor(check_point(point)?.into())?;
        Ok(Spot { cell: self.frame.on_floor(spot.cell, floor), ..spot })
    }

    fn spot_on_first_floor(&self, position: Vec2) -> Result<Spot> {
        let spot = self.locate(self.point_of(position));
        if self.frame.floor_window(0).contains(spot.cell) {
            return Ok(spot);
        }
        // The edges of these layouts are ragged, so the cells of one edge fill the notches of the other.
        let is_in_notch = self.frame.shape != Shape::Square && self.frame.bounds.contains(floor(position));
        let cell = self.frame.settle(spot.cell).filter(|_| is_in_notch);
        let [x, y] = position.as_dvec2().into();
        cell.map(|cell| Spot { cell, ..spot }).ok_or(Error::PointOutside { x, y, bounds: self.frame.bounds })
    }

    /// The same point as `spot`, named by the cell that contains it. `None` if it is off the map.
    #[inline]
    pub(crate) fn settle(&self, spot: Spot) -> Option<Spot> {
        if spot.offset.length_squared() < 0.25 {
            return Some(spot);
        }
        let found = self.locate(self.middle(spot.cell) + spot.offset.as_dvec2());
        self.settle_cell(found.cell, spot).map(|cell| Spot { cell, ..found })
    }

    /// The cell of the map at `cell`, which may lie past a wrapped edge, if it is on the same floor as `near`.
    #[inline]
    pub(crate) fn settle_cell(&self, cell: Pos, near: Spot) -> Option<Pos> {
        self.frame.settle(cell).filter(|&cell| self.frame.floor_of(cell) == self.floor(near))
    }

    /// The cell of the map that is nearest to a position.
    pub(crate) fn nearest_cell(&self, position: Position) -> Pos {
        let (frame, Pos { x, y }) = (&self.frame, self.locate(self.point_of(position.xy())).cell);
        let cell = Pos { x: x.clamp(0, frame.columns - 1), y: y.clamp(0, frame.floor_rows - 1) };
        frame.on_floor(cell, position.floor.min(frame.floors - 1))
    }

    /// Numbers that tell this geometry from any other.
    pub(crate) fn signature(&self) -> [i32; 7] {
        let (frame, Cell { x, y }) = (&self.frame, self.frame.bounds.corner());
        let shape =
            [Shape::Square, Shape::Hex, Shape::Diamond].iter().position(|&shape| shape == frame.shape);
        let flags = [frame.transposed, frame.wraps_columns, frame.wraps_rows, frame.shift(0) == 1];
        let flags = flags.into_iter().fold(0, |bits, flag| bits << 1 | i32::from(flag));
        [x, y, frame.columns, frame.rows, shape.unwrap_or(0) as i32, flags, frame.floor_rows]
    }

    /// The cell may be off the map.
    fn locate(&self, point: DVec2) -> Spot {
        let far = DVec2::splat(f64::from(1 << 28));
        let [x, y] = (point / self.scale).clamp(-far, far).into();
        let [x, y] = self.oriented(x, y).into();
        let in_row = |y: i32| {
            let cell = Pos { x: libm::floor(x - f64::from(self.frame.shift(y)) * 0.5) as i32, y };
            Spot { cell, offset: (point - self.middle(cell)).as_vec2() }
        };
        let row = libm::floor(y) as i32;
        if self.frame.shape == Shape::Square {
            return in_row(row);
        }
        let nearer =
            |a: Spot, b: Spot| if b.offset.length_squared() < a.offset.length_squared() { b } else { a };
        nearer(nearer(in_row(row), in_row(row - 1)), in_row(row + 1))
    }
}

fn floor(position: Vec2) -> Cell {
    Cell::new(libm::floorf(position.x) as i32, libm::floorf(position.y) as i32)
}

impl Stored for Spot {
    fn store(&self, out: &mut Writer) {
        self.cell.store(out);
        self.offset.store(out);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        /// More than the largest unit is wide.
        const LONGEST_OFFSET: f32 = 256.0;
        let spot = Self { cell: Pos::restore(input, map)?, offset: Vec2::restore(input, map)? };
        ensure(spot.offset.abs().max_element() <= LONGEST_OFFSET, "a point is far from its cell")
            .map(|()| spot)
    }
}
