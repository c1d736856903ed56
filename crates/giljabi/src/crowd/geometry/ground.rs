//! A map as the floor under one class of body.
//!
//! A body's *anchor* is the middle of the top-left cell that it covers. The body fits wherever its anchor is in an open
//! cell, so a body of any size meets walls as a small disc does. Every [`Spot`] here is that of an anchor.

use glam::Vec2;

use super::{Space, Spot};
use crate::cost::SIDE;
use crate::crowd::Position;
use crate::error::{Error, Result};
use crate::geom::{Dir, DirSet, Pos, Shape};
use crate::map::{ClassId, Map, View};

/// Keeps an anchor off the lines between cells, whatever the rounding.
const LEAST_CLEARANCE: f32 = 0.05;
/// An anchor that an edge stops stays this far inside its cell, which is more than the rounding of any position.
const HAIR: f32 = 0.005;
/// A heading that leads towards an edge by less than this runs along it.
const ALONGSIDE: f32 = 1e-4;
/// A move is made in pieces no longer than this, so that no piece passes over a cell.
const LONGEST_PIECE: f32 = 0.45;

/// How a body gets from a cell of its route to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passage {
    /// It walks in this direction.
    Walk(Dir),
    /// It is put there: through a link, or between two walls that touch at a corner.
    Jump,
    Shut,
}

#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub(crate) view: View<'a>,
    pub(crate) space: &'a Space,
    /// From an anchor to its body's centre.
    pub(crate) shift: Vec2,
    overhang: f32,
    /// The directions in which a cell has a neighbour.
    neighbours: u8,
}

impl<'a> Ground<'a> {
    #[inline]
    pub(crate) fn new(map: &'a Map, space: &'a Space, class: ClassId) -> Result<Self> {
        let view = map.view(class)?;
        let size = view.layer.class.unit_size();
        let overhang = f32::from(size - 1) / 2.0;
        let neighbours = if space.frame.shape == Shape::Hex { DirSet::HEX } else { DirSet::ALL };
        Ok(Self { view, space, shift: space.shift(size), overhang, neighbours: neighbours.0 })
    }

    /// The anchor of a body whose centre is at `position`. Its cell may be closed.
    pub(crate) fn anchor(&self, position: Position) -> Result<Spot> {
        let [x, y] = position.xy().as_dvec2().into();
        let outside = Error::PointOutside { x, y, bounds: self.space.frame.bounds };
        self.space.settle(self.space.spot(position)?.plus(-self.shift)).ok_or(outside)
    }

    /// The position of the centre of a body whose anchor is at `spot`.
    #[inline]
    pub(crate) fn position(&self, spot: Spot) -> Vec2 {
        self.space.position(spot.plus(self.shift))
    }

    /// The same with its floor.
    pub(crate) fn position_with_floor(&self, spot: Spot) -> Position {
        Position::new(self.position(spot), self.space.floor(spot))
    }

    /// The anchor that puts a body's centre as near to `centre` as the walls allow, while the body covers that cell.
    pub(crate) fn fit(&self, centre: Spot, radius: f32) -> Option<Spot> {
        let wanted = centre.plus(-self.shift);
        let distance =
            |&cell: &Pos| self.space.between(wanted, Spot::centre(cell)).length_squared().to_bits();
        let cell = self
            .view
            .places_covering(centre.cell)
            .filter(|&cell| self.view.is_open(cell))
            .min_by_key(distance)?;
        Some(self.nearest_in(cell, wanted, radius))
    }

    /// The spot in an open cell that is about the nearest to `wanted`, and at which a body touches no wall.
    pub(crate) fn nearest_in(&self, cell: Pos, wanted: Spot, radius: f32) -> Spot {
        let mut offset = self.space.between(Spot::centre(cell), wanted).clamp_length_max(1.0);
        for normal in self.space.faces.map(|face| self.space.ways[face.index()]) {
            offset -= normal * (offset.dot(normal) - (0.5 - LEAST_CLEARANCE / 4.0)).max(0.0);
        }
        Spot { cell, offset: self.keep_off(cell, offset, self.clearance(radius)) }
    }

    /// The neighbours of a cell that no wall or fence separates from it. An edge that is closed only one way is no
    /// fence, or a body would be thrown clear of it as it crosses.
    #[inline]
    pub(crate) fn around(&self, cell: Pos) -> DirSet {
        let (view, closed) = (self.view, self.view.closed_steps(cell));
        let open = view.layer.open_neighbours(view.frame.index(cell)).0 & self.neighbours;
        if closed.0 == 0 {
            return DirSet(open);
        }
        let is_fence = |&dir: &Dir| {
            view.frame.step(cell, dir).is_some_and(|to| view.closed_steps(to).contains(dir.opposite()))
        };
        DirSet(open & !closed.filter(is_fence).collect::<DirSet>().0)
    }

    /// Whether no wall or closed edge touches the cell, not even at a corner.
    #[inline]
    pub(crate) fn is_free(&self, cell: Pos) -> bool {
        let open =
            self.view.layer.open_neighbours(self.view.frame.index(cell)).0 & !self.view.closed_steps(cell).0;
        open & self.neighbours == self.neighbours
    }

    /// Whether the walls on the two sides of a body that faces `heading` are less than `width` apart.
    pub(crate) fn is_narrower_than(&self, width: f32, spot: Spot, heading: Vec2) -> bool {
        let room = |side: f32| self.line(spot, heading.perp() * side, 0.0, &[]).err().unwrap_or(width);
        !self.is_free(spot.cell) && room(width) + room(-width) < width
    }

    /// What an edge makes of a step to an open neighbour: the price that it fixes, if any, and the cost that it adds.
    #[inline]
    pub(crate) fn toll(&self, from: Pos, dir: Dir, to: Pos) -> (Option<f32>, f32) {
        let (price, extra) = self.view.step_price(from, dir, to);
        ((price != self.view.price(to)).then_some(price as f32), extra as f32 / SIDE as f32)
    }

    /// The price of the step out of an open cell that is most nearly along `way`, without any extra cost.
    pub(crate) fn price_along(&self, cell: Pos, way: Vec2) -> f32 {
        let alignment = |dir: Dir| self.space.ways[dir.index()].normalize().dot(way);
        let ahead = DirSet(self.neighbours).max_by(|&a, &b| alignment(a).total_cmp(&alignment(b)));
        ahead.and_then(|dir| self.toll_from(cell, dir).0).unwrap_or(self.view.price(cell) as f32)
    }

    /// The extra cost of the face by which a body leaves its cell, if it goes on along `way`.
    pub(crate) fn extra_ahead(&self, spot: Spot, way: Vec2) -> f32 {
        let normal = |face: Dir| self.space.ways[face.index()];
        let distance = |face: Dir| (0.5 - spot.offset.dot(normal(face))) / way.dot(normal(face));
        let ahead = self.space.faces.filter(|&face| way.dot(normal(face)) > 0.0);
        ahead
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
            .map_or(0.0, |face| self.toll_from(spot.cell, face).1)
    }

    fn toll_from(&self, cell: Pos, dir: Dir) -> (Option<f32>, f32) {
        let next = self.view.frame.step(cell, dir).filter(|_| self.around(cell).contains(dir));
        next.map_or((None, 0.0), |to| self.toll(cell, dir, to))
    }

    /// The faces through which a body may leave a cell.
    #[inline]
    pub(crate) fn exits(&self, cell: Pos) -> DirSet {
        DirSet(self.view.steps(cell).0 & self.space.faces.0)
    }

    /// The corners of a cell that a wall touches, as offsets from its centre.
    #[inline]
    pub(super) fn solid_corners(&self, cell: Pos) -> impl Iterator<Item = Vec2> {
        let (around, neighbours) = (self.around(cell), self.neighbours);
        self.space.faces.filter_map(move |face| {
            let (next, corner) = self.space.corners[face.index()];
            let touching = (face.bit() | face.turned(1).bit() | next.bit()) & neighbours;
            (around.0 & touching != touching).then_some(corner)
        })
    }

    /// The way from a spot to each face of its cell that is a wall, as the outward normal and the distance.
    pub(crate) fn walls(&self, spot: Spot) -> impl Iterator<Item = (Vec2, f32)> {
        let closed = DirSet(self.space.faces.0 & !self.exits(spot.cell).0);
        closed
            .map(|face| self.space.ways[face.index()])
            .map(move |normal| (normal, 0.5 - spot.offset.dot(normal)))
    }

    /// How far the anchor of a body stays from the walls.
    #[inline]
    pub(crate) fn clearance(&self, radius: f32) -> f32 {
        (radius - self.overhang).min(self.space.most_clearance).max(LEAST_CLEARANCE)
    }

    #[inline]
    pub(crate) fn passage(&self, from: Pos, to: Pos) -> Passage {
        let (view, frame) = (self.view, self.view.frame);
        let guess = Dir::toward(to.x - from.x, to.y - from.y);
        let leads_there = |&dir: &Dir| frame.step(from, dir) == Some(to);
        let mut steps = view.steps(from);
        let step =
            if steps.contains(guess) && leads_there(&guess) { Some(guess) } else { steps.find(leads_there) };
        match step {
            Some(dir) if self.space.faces.contains(dir) || self.side_cell(from, dir).is_some() => {
                Passage::Walk(dir)
            }
            Some(_) => Passage::Jump,
            None if view.hops(from, false).any(|hop| hop.far == to) => Passage::Jump,
            None => Passage::Shut,
        }
    }

    /// A cell through which a body can walk to make a diagonal step.
    #[inline]
    pub(crate) fn side_cell(&self, from: Pos, diagonal: Dir) -> Option<Pos> {
        [1, -1].into_iter().find_map(|turn| {
            let (first, second) = (diagonal.turned(turn), diagonal.turned(-turn));
            let side = self.view.frame.step(from, first).filter(|_| self.exits(from).contains(first))?;
            self.exits(side).contains(second).then_some(side)
        })
    }

    /// Moves a body by `way`, and slides it along any wall that it meets. Returns how far it has moved. It crosses a
    /// one-way edge, such as a cliff, only if its `heading` leads there.
    #[inline]
    pub(crate) fn slide(&self, spot: &mut Spot, way: Vec2, radius: f32, heading: Vec2) -> Vec2 {
        let offset = spot.offset + way;
        if self.space.is_in_cell(offset) && self.is_free(spot.cell) {
            spot.offset = offset;
            return way;
        }
        self.slide_in_pieces(spot, way, self.clearance(radius), heading)
    }

    fn slide_in_pieces(&self, spot: &mut Spot, way: Vec2, clearance: f32, heading: Vec2) -> Vec2 {
        let is_short = way.length_squared() < LONGEST_PIECE * LONGEST_PIECE;
        let pieces = if is_short { 1 } else { (way.length() / LONGEST_PIECE) as u32 + 1 };
        let (piece, mut correction) = (if is_short { way } else { way / pieces as f32 }, Vec2::ZERO);
        for _ in 0..pieces {
            spot.offset += piece;
            // It can cross two faces beside a corner, and then meet a wall.
            for crossings_left in (0..4).rev() {
                let kept = self.keep_off(spot.cell, spot.offset, clearance);
                (correction, spot.offset) = (correction + (kept - spot.offset), kept);
                let Some((face, excess)) = self.crossed_face(spot.offset).filter(|_| crossings_left > 0)
                else {
                    break;
                };
                let normal = self.space.ways[face.index()];
                let may_enter = |&cell: &Pos| {
                    self.exits(spot.cell).contains(face)
                        && (heading.dot(normal) > ALONGSIDE
                            || !self.view.closed_steps(cell).contains(face.opposite()))
                };
                match self.view.frame.step(spot.cell, face).filter(may_enter) {
                    Some(cell) => *spot = Spot { cell, offset: spot.offset - normal },
                    None => {
                        let excess = excess + HAIR;
                        (correction, spot.offset) =
                            (correction - normal * excess, spot.offset - normal * excess);
                    }
                }
            }
        }
        way + correction
    }

    /// The face that `offset` lies furthest beyond, and how far.
    #[inline]
    fn crossed_face(&self, offset: Vec2) -> Option<(Dir, f32)> {
        let mut crossed = None;
        // Each of these has an opposite face.
        for face in DirSet(self.space.faces.0 & 0x0f) {
            let along = offset.dot(self.space.ways[face.index()]);
            if along.abs() - 0.5 > crossed.map_or(0.0, |(_, excess)| excess) {
                crossed = Some((if along > 0.0 { face } else { face.opposite() }, along.abs() - 0.5));
            }
        }
        crossed
    }

    /// Moves a point in or beside a cell until it is `clearance` from each wall of that cell.
    #[inline]
    fn keep_off(&self, cell: Pos, mut offset: Vec2, clearance: f32) -> Vec2 {
        if self.is_free(cell) {
            return offset;
        }
        for face in DirSet(self.space.faces.0 & !self.around(cell).0) {
            let normal = self.space.ways[face.index()];
            // Past the end of a hexagon's face there may be open ground.
            if self.neighbours == DirSet::ALL.0 || normal.perp_dot(offset).abs() <= self.space.half_face {
                offset -= normal * (offset.dot(normal) - (0.5 - clearance)).max(0.0);
            }
        }
        for corner in self.solid_corners(cell) {
            let away = offset - corner;
            if away.length_squared() < clearance * clearance {
                offset = corner + away.normalize_or(-corner.normalize()) * clearance;
            }
        }
        offset
    }
}

/// The ground of the class that was last asked for, as bodies of one class tend to come together.
pub(crate) struct Grounds<'a> {
    map: &'a Map,
    class: ClassId,
    ground: Ground<'a>,
}

impl<'a> Grounds<'a> {
    pub(crate) fn new(map: &'a Map, space: &'a Space) -> Result<Self> {
        Ok(Self { map, class: ClassId::DEFAULT, ground: Ground::new(map, space, ClassId::DEFAULT)? })
    }

    /// The map has that class.
    #[inline]
    pub(crate) fn of(&mut self, class: ClassId) -> &Ground<'a> {
        if class != self.class {
            self.class = class;
            self.ground = Ground::new(self.map, self.ground.space, class).unwrap_or(self.ground);
        }
        &self.ground
    }
}
