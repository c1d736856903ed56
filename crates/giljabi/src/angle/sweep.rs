//! Finding the corners that a point can see.
//!
//! A beam of light is followed down the rows of a board. Walls narrow it and split it, and so does its own
//! width, so that a row of it always fits one word.

use alloc::vec::Vec;

use super::cone::Cone;
use super::plane::{End, Heading, Plane, Rows, corner_bits};
use super::ray::{Ray, bracket};
use super::spot::{Fine, ONE};
use crate::cost::SIDE;
use crate::geom::Point;

/// The rays between two, both included, that have reached the top of row `y`.
#[derive(Clone, Copy, Debug)]
struct Beam {
    left: Ray,
    right: Ray,
    y: i64,
    heading: Heading,
}

/// The places that lie on some way from a sweep's source to `focus` no longer than `length`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Horizon {
    pub(super) focus: Fine,
    pub(super) length: u64,
}

impl Horizon {
    pub(super) const NONE: Self = Self { focus: Fine::new(0, 0), length: u64::MAX };
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sweep {
    source: Fine,
    horizon: Horizon,
    beams: Vec<Beam>,
}

impl Sweep {
    /// With a few cells to spare on both sides, a beam of this many fits a word.
    const WIDEST: i64 = 48;
    /// A piece of work ends with the row in which it passes this.
    const PIECE: u64 = 64;

    /// Starts again from `source`, looking nowhere yet. Corners beyond the horizon may be left out.
    pub(super) fn reset(&mut self, source: Fine, horizon: Horizon) {
        (self.source, self.horizon) = (source, horizon);
        self.beams.clear();
    }

    /// Starts again, looking every way that leads out of `end`.
    pub(super) fn look_from(&mut self, end: &End, horizon: Horizon) {
        self.reset(end.at, horizon);
        match end.way_out {
            Some(quadrant) => self.look(Cone::whole(quadrant)),
            None => self.look_round(),
        }
    }

    pub(super) fn look_round(&mut self) {
        for (swapped, negated) in [(false, false), (false, true), (true, false), (true, true)] {
            self.shine(Heading::new(swapped, negated), Fine::new(-1, 1), Fine::new(1, 1));
        }
    }

    pub(super) fn look(&mut self, Cone { quadrant, flattest, steepest }: Cone) {
        let diagonal = Fine::new(1, 1);
        let (is_flat, is_steep) = (flattest.v < flattest.u, steepest.v >= steepest.u);
        let mut shine = |heading: Heading, ways: [Fine; 2]| {
            let [a, b] = ways.map(|way| heading.turn(quadrant.fold(way)));
            if a.cross(b) <= 0 { self.shine(heading, a, b) } else { self.shine(heading, b, a) }
        };
        if is_flat {
            shine(Heading::new(true, quadrant.u < 0), [flattest, if is_steep { diagonal } else { steepest }]);
        }
        if is_steep {
            shine(Heading::new(false, quadrant.v < 0), [if is_flat { diagonal } else { flattest }, steepest]);
        }
    }

    fn shine(&mut self, heading: Heading, left: Fine, right: Fine) {
        let source = heading.turn(self.source);
        let (left, right) = (Ray::leaving(source, left), Ray::leaving(source, right));
        self.beams.push(Beam { left, right, y: source.v.div_euclid(ONE), heading });
    }

    pub(super) fn is_done(&self) -> bool {
        self.beams.is_empty()
    }

    /// Does a piece of the sweep and returns its work. `see` is told of each corner in sight, maybe twice; unless
    /// `ALL`, only of those that the light grazes, since a shortest route bends at no other.
    #[inline]
    pub(super) fn advance<const ALL: bool>(&mut self, plane: Plane<'_>, mut see: impl FnMut(Point)) -> u64 {
        let Some(mut beam) = self.beams.pop() else { return 0 };
        let heading = beam.heading;
        let (rows, source) = (plane.rows(heading), heading.turn(self.source));
        let reach = (self.horizon.length / (SIDE / ONE as u64)) as i64;
        let last_row = (source.v + heading.turn(self.horizon.focus).v + reach).div_euclid(2 * ONE);
        let mut light = Light { rows, source, squeezes: plane.squeezes, beams: &mut self.beams, work: 0 };
        let mut see = |x: i64, y: i64| see(heading.turn(Fine::new(x * ONE, y * ONE)).cell());
        while beam.y <= last_row && light.cross_row::<ALL>(&mut beam, &mut see) {
            if light.work >= Self::PIECE {
                light.beams.push(beam);
                break;
            }
        }
        light.work.max(1)
    }
}

/// What the beams of one heading share.
struct Light<'a> {
    rows: Rows<'a>,
    source: Fine,
    squeezes: bool,
    beams: &'a mut Vec<Beam>,
    work: u64,
}

impl Light<'_> {
    /// Takes `beam` through its row, and returns whether any of it is left. Further parts are put by.
    #[inline(always)]
    fn cross_row<const ALL: bool>(&mut self, beam: &mut Beam, see: &mut impl FnMut(i64, i64)) -> bool {
        self.work += 1;
        let y = beam.y;
        let is_first = y * ONE <= self.source.v;
        // The first and last vertex at which the beam enters. Between two vertices, `low` is above `high`.
        let (mut high, low) =
            if is_first { bracket(self.source.u) } else { (beam.right.floor(), beam.left.ceil()) };
        if high - low > Sweep::WIDEST {
            high = low + Sweep::WIDEST / 2;
            let middle = Ray::through(self.source, high, y);
            self.beams.push(Beam { left: middle, ..*beam });
            beam.right = middle;
        }
        let x = low - 2;
        let window = (1 << (high + 2 - x)) - 1;
        let cells = self.rows.word(x, y) & window;
        if cells == window && self.rows.word(x, y + 1) & window == window {
            beam.left.descend();
            beam.right.descend();
            beam.y += 1;
            return true;
        }

        let (whole, mut runs, mut lit) = (*beam, cells, 0);
        let mut is_left = false;
        while runs != 0 {
            let first = runs.trailing_zeros();
            let after = runs + (1 << first);
            let (start, end) = (x + i64::from(first), x + i64::from(after.trailing_zeros()));
            runs &= after;
            if start > high || end < low || !is_first && self.is_pinched(&whole, start, end) {
                continue;
            }
            let Some(part) = self.through_run(whole, start, end, is_first) else { continue };
            lit |= (2_u64 << (part.right.floor() - x)) - (1 << (part.left.ceil() - x));
            if core::mem::replace(&mut is_left, true) {
                self.beams.push(*beam);
            }
            *beam = part;
        }
        if lit != 0 {
            let mut corners = lit & self.corners::<ALL>(cells, self.rows.word(x, y + 1), x);
            while corners != 0 {
                see(x + i64::from(corners.trailing_zeros()), y + 1);
                corners &= corners - 1;
                self.work += 1;
            }
        }
        is_left
    }

    /// Whether the beam touches the open cells from `start` to `end` only at a pinch that it may not pass.
    #[inline(always)]
    fn is_pinched(&self, beam: &Beam, start: i64, end: i64) -> bool {
        !self.squeezes
            && (beam.right.ceil() == start && self.rows.is_pinch(start, beam.y)
                || beam.left.floor() == end && self.rows.is_pinch(end, beam.y))
    }

    /// The part of a beam that crosses its row within the open cells from `start` to `end`.
    #[inline(always)]
    fn through_run(&self, beam: Beam, start: i64, end: i64, is_first: bool) -> Option<Beam> {
        let clip = |beam: &mut Beam| {
            if beam.left.floor() < start {
                beam.left = Ray::through(self.source, start, beam.y);
            }
            if beam.right.ceil() > end {
                beam.right = Ray::through(self.source, end, beam.y);
            }
        };
        let mut part = beam;
        if !is_first {
            clip(&mut part);
        }
        part.left.descend();
        part.right.descend();
        part.y += 1;
        (part.left.ceil() <= end && part.right.floor() >= start).then(|| {
            clip(&mut part);
            part
        })
    }

    /// The corners between two rows that begin at `x`.
    #[inline(always)]
    fn corners<const ALL: bool>(&self, above: u64, below: u64, x: i64) -> u64 {
        let [falling, rising] = corner_bits(above, below, self.squeezes);
        if ALL {
            return falling | rising;
        }
        let (floor, ceil) = bracket(self.source.u);
        let from = |vertex: i64| u64::MAX << (vertex - x).clamp(0, 63);
        falling & from(ceil) | rising & !from(floor + 1)
    }
}
