//! Open space: the closed squares of a class's open cells, read a row at a time from the bit boards.

use super::cone::{Cone, Quadrant};
use super::spot::Fine;
use crate::error::{Error, Result};
use crate::geom::{Dir, Point, Pos};
use crate::map::bits::{self, Bits};
use crate::map::boards::Boards;
use crate::map::{Rule, View};

/// One of four ways to lay the lattice down, so that a line runs mostly toward greater `v`, across the rows of
/// one of the boards.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Heading {
    swapped: bool,
    negated: bool,
}

impl Heading {
    pub(super) const fn new(swapped: bool, negated: bool) -> Self {
        Self { swapped, negated }
    }

    /// The one under which `offset` goes down at least as far as across.
    pub(super) fn along(offset: Fine) -> Self {
        let swapped = offset.u.abs() > offset.v.abs();
        Self::new(swapped, if swapped { offset.u < 0 } else { offset.v < 0 })
    }

    /// From the lattice to the heading's coordinates, or back.
    #[inline]
    pub(super) fn turn(self, Fine { u, v }: Fine) -> Fine {
        let (u, v) = if self.swapped { (v, u) } else { (u, v) };
        if self.negated { Fine::new(-u, -v) } else { Fine::new(u, v) }
    }
}

/// The open cells, in a heading's coordinates.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    open: &'a [u8],
    origin: i64,
    stride: i64,
}

impl Rows<'_> {
    /// [`Bits::WORD`] cells of row `y` from `x` on. Off the map, only those next to a cell of the map are sure
    /// to read as blocked.
    #[inline(always)]
    pub(super) fn word(self, x: i64, y: i64) -> u64 {
        bits::word(self.open, (self.origin + x + y * self.stride) as usize) & ((1 << Bits::WORD) - 1)
    }

    /// The four cells round a vertex, in reading order from the lowest bit.
    #[inline]
    fn round(self, x: i64, y: i64) -> u64 {
        self.word(x - 1, y - 1) & 3 | (self.word(x - 1, y) & 3) << 2
    }

    /// Whether two walls touch at a vertex, between two open cells.
    #[inline]
    pub(super) fn is_pinch(self, x: i64, y: i64) -> bool {
        matches!(self.round(x, y), 0b0110 | 0b1001)
    }
}

/// Where a route starts or ends.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct End {
    pub(super) at: Fine,
    /// An open cell that it touches.
    pub(super) pos: Pos,
    /// Where that cell lies, if the end is at a pinch and so has no other way out.
    pub(super) way_out: Option<Quadrant>,
}

impl End {
    /// `None` if no open cell touches the place.
    pub(super) fn new(view: View<'_>, plane: Plane<'_>, at: Fine) -> Option<Self> {
        let pos = at.cells(view.frame).find(|&pos| view.is_open(pos))?;
        let way_out = plane.is_shut(at).then(|| Quadrant::of(Fine::centre(view.frame, pos) - at));
        Some(Self { at, pos, way_out })
    }

    /// The same end in a plane that may be more open, as a bake's is. A pinch that is not there bars no way.
    pub(super) fn within(self, plane: Plane<'_>) -> Self {
        Self { way_out: self.way_out.filter(|_| plane.is_shut(self.at)), ..self }
    }

    pub(super) fn faces(&self, place: Fine) -> bool {
        self.way_out.is_none_or(|quadrant| quadrant.contains(place - self.at))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Plane<'a> {
    pub(super) boards: &'a Boards,
    /// Whether a line may pass through a pinch.
    pub(super) squeezes: bool,
}

impl<'a> Plane<'a> {
    /// Fails where the shortest line would not be the cheapest route, or not be defined.
    pub(super) fn of(view: View<'a>) -> Result<Self> {
        let because = match view.plane_boards() {
            Err(because) => because,
            _ if !view.links.is_empty() => "links",
            _ if !view.layer.uniform => "uneven costs",
            Ok(boards) => return Ok(Self { boards, squeezes: view.layer.rule == Rule::Squeeze }),
        };
        Err(Error::Unsupported { what: "any-angle search", because })
    }

    #[inline]
    pub(super) fn rows(self, heading: Heading) -> Rows<'a> {
        let turn = 2 * u8::from(heading.swapped) + 4 * u8::from(heading.negated);
        let board = self.boards.along(Dir::new(turn));
        let first = -i32::from(heading.negated);
        Rows {
            open: board.open_bytes(),
            origin: board.bit(Point { u: first, v: first }) as isize as i64,
            stride: board.offset(Dir::new(turn ^ 2)) as i64,
        }
    }

    /// Whether `place` is a pinch that no line may pass through.
    pub(super) fn is_shut(self, place: Fine) -> bool {
        let is_pinch = |Point { u, v }| self.rows(Heading::default()).is_pinch(u.into(), v.into());
        !self.squeezes && place.vertex().is_some_and(is_pinch)
    }

    /// Whether a wall sticks out at a vertex of an open cell, so that a line can bend round it.
    pub(super) fn is_corner(self, vertex: Point) -> bool {
        let cells = u64::from(self.corner(vertex).0);
        corner_bits(cells & 3, cells >> 2, self.squeezes).iter().any(|bits| bits & 2 != 0)
    }

    /// The cells round a vertex of an open cell.
    #[inline]
    pub(super) fn corner(self, vertex: Point) -> Corner {
        Corner(self.rows(Heading::default()).round(vertex.u.into(), vertex.v.into()) as u8)
    }
}

/// Which of the four cells round a vertex are open, in reading order from the lowest bit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner(u8);

impl Corner {
    fn is_open(self, quadrant: Quadrant) -> bool {
        self.0 >> (u8::from(quadrant.u > 0) + 2 * u8::from(quadrant.v > 0)) & 1 != 0
    }

    /// The two opposite quadrants through which a line can graze the corner. The one toward greater `u` is last.
    #[inline]
    pub(super) fn sides(self) -> [Quadrant; 2] {
        let slant = if self.0 & 0b1001 == 0b1001 { 1 } else { -1 };
        [Quadrant { u: -1, v: -slant }, Quadrant { u: 1, v: slant }]
    }

    /// The ways on for a line that comes in along `arrival`, and may bend only round a wall. `None` if it runs
    /// into the corner rather than grazing it.
    #[inline]
    pub(super) fn onward(self, arrival: Fine) -> Option<Cone> {
        let quadrant = self.sides().into_iter().find(|side| side.contains(arrival))?;
        let (whole, straight) = (Cone::whole(quadrant), quadrant.fold(arrival));
        let beside_u = self.is_open(Quadrant { v: -quadrant.v, ..quadrant });
        let beside_v = self.is_open(Quadrant { u: -quadrant.u, ..quadrant });
        Some(Cone {
            quadrant,
            flattest: if beside_u { straight } else { whole.flattest },
            steepest: if beside_v { straight } else { whole.steepest },
        })
    }
}

/// The corners between two rows of cells: those that a line can graze going down to the right, and those that
/// it can going up. Bit n is the vertex before cell n.
#[inline(always)]
pub(super) fn corner_bits(above: u64, below: u64, squeezes: bool) -> [u64; 2] {
    let (falling, rising) = ([above << 1, below], [above, below << 1]);
    let corners = |[a, b]: [u64; 2], [c, d]: [u64; 2]| a & b & if squeezes { !(c & d) } else { c ^ d };
    [corners(falling, rising), corners(rising, falling)]
}
