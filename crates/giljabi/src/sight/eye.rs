//! A map as it lies round a viewer: cut into sectors, and each sector into rows.
//!
//! A sector lies between two neighbouring directions of the lattice, so there are eight on squares and diamonds and
//! six on hexagons. Its row `depth` has the columns `0..=depth`, whatever the layout.

use super::opacity::Opacity;
use crate::geom::{Frame, Point, Pos, Shape};
use crate::map::{Edges, Map, Terrain};

/// The lattice offsets of one step deeper, and of one step along a row.
#[derive(Clone, Copy)]
pub(super) struct Sector {
    deeper: [i32; 2],
    along: [i32; 2],
}

const fn sector(deeper: [i32; 2], along: [i32; 2]) -> Sector {
    Sector { deeper, along }
}

static OCTANTS: [Sector; 8] = [
    sector([1, 0], [0, 1]),
    sector([0, 1], [1, 0]),
    sector([0, 1], [-1, 0]),
    sector([-1, 0], [0, 1]),
    sector([-1, 0], [0, -1]),
    sector([0, -1], [-1, 0]),
    sector([0, -1], [1, 0]),
    sector([1, 0], [0, -1]),
];

static SEXTANTS: [Sector; 6] = [
    sector([1, 0], [-1, 1]),
    sector([0, 1], [-1, 0]),
    sector([-1, 1], [0, -1]),
    sector([-1, 0], [1, -1]),
    sector([0, -1], [1, 0]),
    sector([1, -1], [0, 1]),
];

impl Sector {
    /// The lattice offset of a cell.
    #[inline(always)]
    pub(super) fn offset(self, depth: i64, column: i64) -> [i32; 2] {
        [0, 1].map(|axis| self.deeper[axis] * depth as i32 + self.along[axis] * column as i32)
    }

    /// The depth and column of a lattice offset, if it lies in this sector.
    pub(super) fn locate(self, offset: [i32; 2]) -> Option<(i64, i64)> {
        let cross = |a: [i32; 2], b: [i32; 2]| i64::from(a[0] * b[1] - a[1] * b[0]);
        let sign = cross(self.deeper, self.along);
        let (depth, column) = (sign * cross(offset, self.along), sign * cross(self.deeper, offset));
        (0..=depth).contains(&column).then_some((depth, column))
    }
}

/// What lies at one column of a row.
pub(super) struct Place {
    pub(super) is_opaque: bool,
    /// Its position and index, unless it is off the map or the long way round.
    pub(super) cell: Option<(Pos, usize)>,
}

pub(super) struct Eye<'a> {
    pub(super) frame: &'a Frame,
    terrain: &'a [Terrain],
    pub(super) opacity: &'a Opacity,
    pub(super) edges: &'a Edges,
    pub(super) pos: Pos,
    pub(super) point: Point,
    pub(super) radius: i64,
    /// Whether the view may reach half way round a wrapped map.
    laps: bool,
}

impl<'a> Eye<'a> {
    /// No line to a cell the short way round touches one that is this far past half way.
    const LAP_MARGIN: i32 = 8;

    pub(super) fn new(map: &'a Map, opacity: &'a Opacity, pos: Pos, radius: Option<u32>) -> Self {
        let frame = &map.frame;
        let radius =
            i64::from(radius.unwrap_or(u32::MAX)).min(2 * i64::from(frame.columns + frame.floor_rows));
        let laps = frame.wraps() && 4 * radius > frame.columns.min(frame.rows).into();
        Self {
            frame,
            terrain: map.stored_terrain(),
            opacity,
            edges: &map.edges,
            pos,
            point: frame.point(pos),
            radius,
            laps,
        }
    }

    pub(super) fn is_in_opaque(&self) -> bool {
        self.opacity.is_opaque(self.terrain[self.frame.index(self.pos)])
    }

    pub(super) fn sectors(&self) -> &'static [Sector] {
        if self.frame.shape == Shape::Hex { &SEXTANTS } else { &OCTANTS }
    }

    /// Whether a cell of a sector is within the radius. One that is not hides none that is.
    #[inline]
    pub(super) fn is_near(&self, depth: i64, column: i64) -> bool {
        match self.frame.shape {
            Shape::Hex => depth <= self.radius,
            _ => depth * depth + column * column <= self.radius * (self.radius + 1),
        }
    }

    /// The position of a cell of a sector, which may lie off the map.
    #[inline(always)]
    pub(super) fn unwrapped(&self, sector: Sector, depth: i64, column: i64) -> Pos {
        let [du, dv] = sector.offset(depth, column);
        self.frame.pos_of(Point { u: self.point.u + du, v: self.point.v + dv })
    }

    /// What is off the map is opaque, or a line could slip round the end of a wall at a ragged edge.
    #[inline(always)]
    pub(super) fn place(&self, sector: Sector, depth: i64, column: i64) -> Place {
        let unwrapped = self.unwrapped(sector, depth, column);
        let excess = if self.laps { self.past_half_way(unwrapped) } else { 0 };
        match self.frame.settle(unwrapped) {
            Some(pos) if excess <= Self::LAP_MARGIN => {
                let index = self.frame.index(pos);
                let is_opaque = self.opacity.is_opaque(self.terrain[index]);
                Place { is_opaque, cell: (excess <= 0).then_some((pos, index)) }
            }
            _ => Place { is_opaque: true, cell: None },
        }
    }

    /// By how much the way to an unwrapped position is longer than the other way round, in plane coordinates.
    pub(super) fn past_half_way(&self, unwrapped: Pos) -> i32 {
        let frame = self.frame;
        let (here, there) = (frame.plane(self.pos), frame.plane(unwrapped));
        let period = [frame.columns << i32::from(frame.shape != Shape::Square), frame.rows];
        let excess = |axis: usize, wraps: bool| {
            if wraps { 2 * (there[axis] - here[axis]).abs() - period[axis] } else { 0 }
        };
        excess(0, frame.wraps_columns).max(excess(1, frame.wraps_rows))
    }
}
