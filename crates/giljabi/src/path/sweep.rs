//! A unit carried along the straight line between two cells: what it touches, and what the ground costs.
//!
//! Only floating-point operations that IEEE 754 rounds exactly are used, so every machine agrees. Where the line
//! meets a cell is a quotient of whole numbers, and rounding cannot part two that are equal, so no touch is missed.

use libm::{ceil, fabs, floor, sqrt};

use crate::cost::SIDE;
use crate::geom::{Point, Pos, Shape};
use crate::map::{Map, View};

/// A clearance must exceed the radius by this much, which is far more than any rounding error.
const MARGIN: f64 = 1e-6;

type Vector = [f64; 2];

/// The cell at the origin of the lattice.
struct Outline {
    /// The cell holds the lattice points whose product with each of these is from -1 to 1.
    slabs: &'static [Vector],
    /// Where the lattice's v axis lies in the plane. Its u axis is (1, 0).
    v_axis: Vector,
    /// In the plane, in order, with the first again at the end.
    corners: &'static [Vector],
}

const SQUARE: Outline = Outline {
    slabs: &[[2.0, 0.0], [0.0, 2.0]],
    v_axis: [0.0, 1.0],
    corners: &[[0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5], [0.5, 0.5]],
};

const HEXAGON: Outline = {
    // Half a side: 1 / √12.
    const S: f64 = 0.288_675_134_594_812_87;
    Outline {
        slabs: &[[2.0, 1.0], [1.0, 2.0], [1.0, -1.0]],
        v_axis: [0.5, 3.0 * S],
        corners: &[[0.5, S], [0.0, 2.0 * S], [-0.5, S], [-0.5, -S], [0.0, -2.0 * S], [0.5, -S], [0.5, S]],
    }
};

impl Outline {
    fn plane(&self, [u, v]: Vector) -> Vector {
        [u + v * self.v_axis[0], v * self.v_axis[1]]
    }

    fn length(&self, line: Vector) -> f64 {
        sqrt(dot(self.plane(line), self.plane(line)))
    }

    /// Every cell within `radius` of the line from `start` to `start + line`, and a few more, in order along it.
    fn cells_near(&self, start: Vector, line: Vector, radius: f64) -> impl Iterator<Item = Vector> {
        let (major, minor) = if fabs(line[0]) >= fabs(line[1]) { (0, 1) } else { (1, 0) };
        let reach = (radius + sqrt(dot(self.corners[0], self.corners[0])) + 2.0 * MARGIN) / self.v_axis[1];
        let (slope, sign) = (line[minor] / line[major], if line[major] < 0.0 { -1.0 } else { 1.0 });
        let half_width = reach * self.length(line) / fabs(line[major]);
        let (first, last) = (sign * start[major] - reach, sign * (start[major] + line[major]) + reach);
        (ceil(first) as i32..floor(last) as i32 + 1).flat_map(move |along| {
            let along = sign * f64::from(along);
            let middle = start[minor] + (along - start[major]) * slope;
            let across = ceil(middle - half_width) as i32..floor(middle + half_width) as i32 + 1;
            across.map(move |across| if major == 0 { [along, across.into()] } else { [across.into(), along] })
        })
    }

    /// The share of the line from the origin that lies in `cell`, or `None` if they do not even touch. A line that
    /// runs between two cells is half in each.
    fn share(&self, line: Vector, cell: Vector) -> Option<f64> {
        let (mut enters, mut leaves, mut weight) = (0.0f64, 1.0f64, 1.0);
        for &slab in self.slabs {
            let (speed, middle) = (dot(slab, line), dot(slab, cell));
            if speed != 0.0 {
                let (a, b) = ((middle - 1.0) / speed, (middle + 1.0) / speed);
                (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
            } else if fabs(middle) > 1.0 {
                return None;
            } else if middle != 0.0 {
                weight = 0.5;
            }
        }
        (enters <= leaves).then_some((leaves - enters) * weight)
    }

    /// Whether the line from the origin comes within `radius` of `cell`, given that it does not cross it.
    fn grazes(&self, line: Vector, cell: Vector, radius: f64) -> bool {
        let (line, centre) = (self.plane(line), self.plane(cell));
        let is_near = |point: Vector, line: Vector| {
            let share = (dot(point, line) / dot(line, line)).clamp(0.0, 1.0);
            let gap = minus(point, line.map(|length| length * share));
            dot(gap, gap) <= (radius + MARGIN) * (radius + MARGIN)
        };
        self.corners.windows(2).any(|side| {
            let (corner, side) = ([centre[0] + side[0][0], centre[1] + side[0][1]], minus(side[1], side[0]));
            is_near(corner, line) || [[0.0; 2], line].iter().any(|&end| is_near(minus(end, corner), side))
        })
    }
}

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn minus(a: Vector, b: Vector) -> Vector {
    [a[0] - b[0], a[1] - b[1]]
}

/// A unit of some class and radius on a map.
pub(super) struct Sweep<'a> {
    map: &'a Map,
    view: View<'a>,
    outline: &'static Outline,
    radius: f64,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(map: &'a Map, view: View<'a>, radius: f32) -> Self {
        let outline = if view.frame.shape == Shape::Hex { &HEXAGON } else { &SQUARE };
        Self { map, view, outline, radius: radius.into() }
    }

    /// What the line would cost if all of it crossed the cheapest terrain, in raw fixed point.
    pub(super) fn least_cost(&self, from: Pos, to: Pos) -> u128 {
        self.raw_cost(self.line(from, to), self.view.layer.cheapest.into())
    }

    /// The line's length times the terrain crossed, in raw fixed point, or `None` if the unit would touch a wall
    /// or go nowhere.
    pub(super) fn cost(&self, from: Pos, to: Pos) -> Option<u128> {
        let (view, start, line) = (self.view, self.view.frame.point(from), self.line(from, to));
        if from == to || self.radius > 0.0 && self.disc_touches_wall(start, line) {
            return None;
        }
        let mut price = 0.0;
        for cell in self.outline.cells_near([0.0; 2], line, 0.0) {
            let open = self.locate(start, cell).filter(|&pos| view.is_open(pos) && !view.is_at_an_edge(pos));
            if (open.is_none() || !view.layer.uniform)
                && let Some(share) = self.outline.share(line, cell)
            {
                price += share * view.price(open?) as f64;
            }
        }
        Some(self.raw_cost(line, if view.layer.uniform { view.layer.cheapest.into() } else { price }))
    }

    /// A wall that the unit's middle crosses is left to the test of the line itself.
    fn disc_touches_wall(&self, start: Point, line: Vector) -> bool {
        let class = &self.view.layer.class;
        let middle = [f64::from(class.size - 1) / 2.0; 2];
        let is_ground = |pos: Pos| {
            let terrain = || self.map.terrain(self.view.frame.place(pos));
            let is_passable =
                self.view.is_open(pos) || terrain().is_some_and(|terrain| class.cost_of(terrain).is_some());
            is_passable && self.view.closed_steps(pos).0 == 0
        };
        self.outline.cells_near(middle, line, self.radius).any(|cell| {
            !self.locate(start, cell).is_some_and(is_ground)
                && self.outline.grazes(line, minus(cell, middle), self.radius)
        })
    }

    #[inline]
    fn locate(&self, start: Point, [u, v]: Vector) -> Option<Pos> {
        let frame = self.view.frame;
        frame.settle(frame.pos_of(Point { u: start.u + u as i32, v: start.v + v as i32 }))
    }

    fn line(&self, from: Pos, to: Pos) -> Vector {
        let (from, to) = (self.view.frame.point(from), self.view.frame.point(to));
        [to.u - from.u, to.v - from.v].map(f64::from)
    }

    fn raw_cost(&self, line: Vector, price: f64) -> u128 {
        (self.outline.length(line) * price * SIDE as f64 + 0.5) as u128
    }
}
