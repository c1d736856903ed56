//! A map as the floor under one class of body.
//!
//! A body's *anchor* is the middle of the top-left cell that it covers, counted from the map's corner. The body fits
//! wherever its anchor is in an open cell, so one of any size meets walls as a small disc does.

use glam::Vec2;

use crate::error::{Error, Result};
use crate::geom::{Dir, DirSet, Pos, Shape};
use crate::map::{ClassId, Map, View};

/// Beyond this an `f32` is too coarse for a step.
const FURTHEST_CELL: i64 = 1 << 15;
/// Keeps an anchor off the lines between cells, whatever the rounding.
const LEAST_CLEARANCE: f32 = 0.05;
const FURTHEST_EVICTION: i32 = 32;

/// How a body gets from a cell of its route to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Passage {
    Walk,
    /// It is put there: through a link, across a wrapped edge, or between two walls that touch at a corner.
    Hop,
    Shut,
}

#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub(crate) view: View<'a>,
    /// From an anchor to its body's middle, in the map's coordinates.
    shift: Vec2,
    overhang: f32,
}

impl<'a> Ground<'a> {
    pub(crate) fn check(map: &Map) -> Result<()> {
        let refuse = |because| Err(Error::Unsupported { what: "motion", because });
        let (corner, end) = (<[i32; 2]>::from(map.origin()).map(i64::from), map.bounds().end());
        match map.frame.shape {
            Shape::Hex => refuse("hexagons"),
            Shape::Diamond => refuse("staggered maps"),
            _ if map.frame.has_floors() => refuse("floors"),
            _ if !map.edges.is_empty() => refuse("edges"),
            _ if corner.iter().chain(&end).any(|edge| edge.abs() > FURTHEST_CELL) => {
                refuse("cells more than 32768 from 0")
            }
            _ => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn new(map: &'a Map, class: ClassId) -> Result<Self> {
        let view = map.view(class)?;
        let overhang = f32::from(view.layer.class.unit_size() - 1) / 2.0;
        let origin = Vec2::new(map.origin().x as f32, map.origin().y as f32);
        Ok(Self { view, shift: origin + overhang, overhang })
    }

    /// The cell by which a body at `position` is named. It may be off the map.
    #[inline]
    pub(crate) fn pos(&self, position: Vec2) -> Pos {
        floor(position - self.shift)
    }

    /// Where a body stands in the middle of `pos`.
    #[inline]
    pub(crate) fn middle(&self, pos: Pos) -> Vec2 {
        corner(pos) + 0.5 + self.shift
    }

    #[inline]
    pub(crate) fn contains(&self, pos: Pos) -> bool {
        (pos.x as u32) < self.view.frame.columns as u32 && (pos.y as u32) < self.view.frame.rows as u32
    }

    #[inline]
    pub(crate) fn is_open(&self, pos: Pos) -> bool {
        self.contains(pos) && self.view.is_open(pos)
    }

    /// The open neighbours of a cell of the map, with every edge of the map as a wall.
    #[inline]
    pub(super) fn around(&self, pos: Pos) -> DirSet {
        let open = self.view.layer.open_neighbours(self.view.frame.index(pos));
        if !self.view.frame.wraps() {
            return open;
        }
        DirSet(open.filter(|&dir| self.contains(self.view.frame.ahead(pos, dir))).map(Dir::bit).sum())
    }

    /// The share of its top speed that a body has in the open cell `pos`.
    pub(super) fn pace(&self, pos: Pos) -> f32 {
        f32::from(self.view.layer.cheapest) / self.view.price(pos) as f32
    }

    #[inline]
    pub(super) fn clearance(&self, radius: f32) -> f32 {
        (radius - self.overhang).clamp(LEAST_CLEARANCE, 0.5)
    }

    #[inline]
    pub(super) fn passage(&self, from: Pos, to: Pos) -> Passage {
        let (view, (dx, dy)) = (self.view, (to.x - from.x, to.y - from.y));
        let dir = Dir::toward(dx, dy);
        if dir.delta() == (dx, dy) && view.steps(from).contains(dir) {
            let around = self.around(from);
            let has_room =
                !dir.is_diagonal() || around.contains(dir.turned(1)) || around.contains(dir.turned(-1));
            return if has_room { Passage::Walk } else { Passage::Hop };
        }
        if view.has_move(from, to) { Passage::Hop } else { Passage::Shut }
    }

    /// Whether the line between two positions stays in open cells that cost at most `dearest`.
    pub(crate) fn is_clear(&self, from: Vec2, to: Vec2, dearest: u64) -> bool {
        let (from, to) = (from - self.shift, to - self.shift);
        let (mut pos, end, way) = (floor(from), floor(to), to - from);
        let sign = |part: f32| if part < 0.0 { -1 } else { 1 };
        let (step, length) = (Pos { x: sign(way.x), y: sign(way.y) }, way.abs());
        // The distance to the next line between cells on each axis, times the length along the other.
        let to_lines = (corner(pos) + Vec2::new(step.x.max(0) as f32, step.y.max(0) as f32) - from).abs();
        let mut lead = to_lines.x * length.y - to_lines.y * length.x;
        let minds_price = !self.view.layer.uniform;
        loop {
            if !self.is_open(pos) || minds_price && self.view.price(pos) > dearest {
                return false;
            } else if pos == end {
                return true;
            } else if pos.y == end.y || pos.x != end.x && lead < 0.0 {
                (pos.x, lead) = (pos.x + step.x, lead + length.y);
            } else {
                (pos.y, lead) = (pos.y + step.y, lead - length.x);
            }
        }
    }

    /// Where a body that fits at `from` ends up if it heads for `to` and slides along any wall in its way.
    #[inline]
    pub(super) fn slide(&self, from: Vec2, to: Vec2, radius: f32) -> Vec2 {
        let (pos, length) = (self.pos(to), (to - from).abs().max_element());
        if length < 1.0 && self.is_open(pos) && self.around(pos) == DirSet::ALL {
            return to;
        }
        // No piece can pass over a cell.
        let pieces = (length * 2.0) as u32 + 1;
        let (piece, clearance) = ((to - from) / pieces as f32, self.clearance(radius));
        let mut anchor = from - self.shift;
        let mut pos = floor(anchor);
        for _ in 0..pieces {
            anchor += piece;
            let wanted = floor(anchor);
            for (dx, dy) in [(wanted.x - pos.x, 0), (0, wanted.y - pos.y)] {
                if dx + dy != 0 && self.around(pos).contains(Dir::toward(dx, dy)) {
                    pos = Pos { x: pos.x + dx.signum(), y: pos.y + dy.signum() };
                }
            }
            anchor = corner(pos) + keep_off(self.around(pos), anchor - corner(pos), clearance);
        }
        anchor + self.shift
    }

    /// The nearest open cell in the first ring round `position` that has one.
    #[cold]
    pub(super) fn nearest_open(&self, position: Vec2) -> Option<Pos> {
        let centre = self.pos(position);
        (1..=FURTHEST_EVICTION).find_map(|ring| {
            let edges = (-ring..ring).flat_map(|at| [(at, -ring), (ring, at), (-at, ring), (-ring, -at)]);
            let open = edges
                .map(|(dx, dy)| Pos { x: centre.x + dx, y: centre.y + dy })
                .filter(|&pos| self.is_open(pos));
            open.min_by_key(|&pos| self.middle(pos).distance_squared(position).to_bits())
        })
    }
}

/// Moves a point in or beside the unit square into it, and `clearance` off each closed neighbour.
#[inline]
fn keep_off(open: DirSet, point: Vec2, clearance: f32) -> Vec2 {
    let margin = |dx, dy| if open.contains(Dir::toward(dx, dy)) { 0.0 } else { clearance };
    let (low, high) = (Vec2::new(margin(-1, 0), margin(0, -1)), 1.0 - Vec2::new(margin(1, 0), margin(0, 1)));
    let point = point.max(low).min(high);
    let side = |part: f32| if part < 0.5 { -1 } else { 1 };
    let (dx, dy) = (side(point.x), side(point.y));
    let corner = Vec2::new(dx.max(0) as f32, dy.max(0) as f32);
    let away = point - corner;
    if open.contains(Dir::toward(dx, dy)) || away.length_squared() >= clearance * clearance {
        return point;
    }
    corner + away.normalize_or(Vec2::new(-dx as f32, -dy as f32).normalize()) * clearance
}

#[inline]
fn corner(pos: Pos) -> Vec2 {
    Vec2::new(pos.x as f32, pos.y as f32)
}

/// Exact on the map. Anything before it is at -1 or less.
#[inline]
fn floor(anchor: Vec2) -> Pos {
    let part = |part: f32| part.max(-1e6) as i32 - i32::from(part < 0.0);
    Pos { x: part(anchor.x), y: part(anchor.y) }
}

/// The ground of the class that was last asked for, as bodies of one class tend to come together.
pub(super) struct Grounds<'a> {
    map: &'a Map,
    class: ClassId,
    ground: Ground<'a>,
}

impl<'a> Grounds<'a> {
    pub(super) fn new(map: &'a Map) -> Result<Self> {
        Ok(Self { map, class: ClassId::DEFAULT, ground: Ground::new(map, ClassId::DEFAULT)? })
    }

    /// The map has that class.
    #[inline]
    pub(super) fn of(&mut self, class: ClassId) -> &Ground<'a> {
        if class != self.class {
            self.class = class;
            self.ground = Ground::new(self.map, self.class).unwrap_or(self.ground);
        }
        &self.ground
    }
}
