//! The moves that the kernel does not make: links, steps at a wrapped edge, and the way out of a blocked start.

use alloc::vec::Vec;

use super::ground::Ground;
use super::pass::Direction;
use super::scale::Scale;
use super::tile::UNREACHED;
use crate::geom::block::{Block, WIDTH};
use crate::geom::{Dir, Frame, Point, Pos, Shape, Window};
use crate::map::View;
use crate::search::engine::{Spread, Table};

/// How a cell was reached.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    pub(crate) from: Pos,
    pub(crate) cost: u64,
    /// The part of the cost that is not a price times a length.
    pub(crate) extra: u64,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Link,
    /// One step, which may cross a wrapped edge.
    Step(Dir),
    /// From a blocked start, in a straight line.
    Exit(Dir),
}

impl Arrival {
    /// Its cost as a distance, or `None` if the scale cannot express it.
    pub(super) fn length(self, view: View<'_>, scale: Scale) -> Option<u32> {
        Some(self.with_steps(view, scale, scale.round(self.extra)?))
    }

    /// The same, rounded down where the scale cannot express it.
    pub(super) fn least_length(self, view: View<'_>, scale: Scale) -> u32 {
        self.with_steps(view, scale, scale.floor(self.extra))
    }

    fn with_steps(self, view: View<'_>, scale: Scale, extra: u32) -> u32 {
        let steps =
            |dir: Dir| (self.cost - self.extra) / view.step_length(dir) * u64::from(scale.length(dir));
        (self.dir().map_or(0, steps) + u64::from(extra)).min(UNREACHED.into()) as u32
    }

    /// The same move, with more to pay.
    pub(super) fn plus(self, toll: u64) -> Self {
        Self { cost: self.cost.saturating_add(toll), extra: self.extra.saturating_add(toll), ..self }
    }

    /// Its direction, unless it is a link.
    pub(crate) fn dir(self) -> Option<Dir> {
        let (Kind::Step(dir) | Kind::Exit(dir)) = self.kind else { return None };
        Some(dir)
    }

    /// Whether it comes to `to` along a line of the lattice, so that a path need not show it as a hop.
    pub(crate) fn is_in_line(self, frame: &Frame, to: Point) -> bool {
        let from = frame.point(self.from);
        self.dir().is_some_and(|dir| from.moved(dir, from.line_to(to).1) == to)
    }

    /// The move with what the overlay adds to it, or `None` if the unit cannot make it. It can stand at `from`.
    pub(super) fn on(self, ground: Ground<'_>, to: Pos, direction: Direction) -> Option<Self> {
        let is_allowed = match (self.kind, direction) {
            (Kind::Step(dir), Direction::Forward) => ground.steps(self.from).contains(dir),
            (Kind::Step(dir), Direction::Backward) => ground.steps_into(self.from).contains(dir),
            _ => ground.is_open(to),
        };
        let toll = if direction == Direction::Forward {
            ground.toll(self.from, to)
        } else {
            ground.toll(to, self.from)
        };
        toll.filter(|_| is_allowed).map(|toll| self.plus(toll))
    }
}

/// For each cell whose distance such a move has lowered, the last move that did. It counts only as long as the cell
/// keeps that distance. A move is recorded only if it is strictly better, so free links cannot form a loop.
#[derive(Clone, Debug, Default)]
pub(super) struct Arrivals {
    /// Each cell's place in `list`, plus one.
    places: Table,
    pub(super) list: Vec<(Pos, u32, Arrival)>,
}

impl Arrivals {
    pub(super) fn clear(&mut self) {
        self.list.clear();
    }

    pub(super) fn record(&mut self, to: Pos, distance: u32, arrival: Arrival) {
        if self.list.is_empty() {
            self.places.clear();
        }
        let place = self.places.entry(to.into(), Spread::Scattered);
        match place.checked_sub(1) {
            Some(place) => self.list[place as usize] = (to, distance, arrival),
            None => {
                self.list.push((to, distance, arrival));
                *place = self.list.len() as u32;
            }
        }
    }

    pub(super) fn at(&self, pos: Pos, distance: u32) -> Option<Arrival> {
        self.list.first()?;
        let (_, recorded, arrival) =
            self.list[self.places.get(pos.into(), Spread::Scattered).checked_sub(1)? as usize];
        (recorded == distance).then_some(arrival)
    }
}

/// Each such move from a cell whose home is `block`, legal or not: the cell's place, where the move leads, and the move.
/// Backward, `from` is the cell that the unit walks to.
pub(super) fn hops_from(
    view: View<'_>,
    block: Block,
    direction: Direction,
) -> impl Iterator<Item = ([usize; 2], Pos, Arrival)> {
    let (frame, window) = (view.frame, block.window(view.frame));
    let home_place = move |pos: Pos| block.place(frame.point(pos)).filter(|&[x, y]| x.max(y) < WIDTH - 1);
    let links = view.links.within(window, direction == Direction::Backward).filter_map(move |hop| {
        let place = home_place(hop.near).filter(|_| hop.classes.contains(view.layer.id))?;
        Some((place, hop.far, Arrival { from: hop.near, cost: hop.cost, extra: hop.cost, kind: Kind::Link }))
    });
    let edge_cells = wrapped_edges(frame).flat_map(move |edge| edge.clipped_to(window).positions());
    let steps =
        edge_cells.filter_map(move |from| Some((from, home_place(from)?))).flat_map(move |(from, place)| {
            let dirs = view.layer.rule.dirs().filter(move |&dir| touches_outside(frame, from, dir));
            dirs.filter_map(move |dir| {
                let to = frame.step(from, dir)?;
                let (price, extra) = match direction {
                    Direction::Forward => view.step_price(from, dir, to),
                    Direction::Backward => view.step_price(to, dir.opposite(), from),
                };
                let cost = (price * view.step_length(dir)).saturating_add(extra);
                Some((place, to, Arrival { from, cost, extra, kind: Kind::Step(dir) }))
            })
        });
    links.chain(steps)
}

/// A quick test that spares most blocks the setting up of [`hops_from`].
#[inline]
pub(super) fn may_have_hops(view: View<'_>, block: Block, direction: Direction) -> bool {
    let links = || view.links.within(block.window(view.frame), direction == Direction::Backward);
    view.frame.wraps() || !view.links.is_empty() && links().next().is_some()
}

/// The blocks in which some move may have become cheaper, if cells of `window` or links that end in it have.
pub(super) fn blocks_affected_by(view: View<'_>, window: Window) -> impl Iterator<Item = Block> {
    let frame = view.frame;
    // A step across a wrapped edge belongs to the block where it starts, as a link does.
    let boxes = frame.around(window, i32::from(frame.wraps())).map(|window| window.lattice_box(frame));
    let links = [false, true].into_iter().flat_map(move |inward| view.links.within(window, inward));
    boxes
        .flat_map(|[min, max]| Block::covering(min, max))
        .chain(links.map(|hop| Block::home_of(frame.point(hop.far))))
}

/// The cells from which a step can touch a wrapped edge.
fn wrapped_edges(frame: &Frame) -> impl Iterator<Item = Window> + use<> {
    let (whole, depth) = (frame.whole(), if frame.shape == Shape::Diamond { 2 } else { 1 });
    let columns = |x: i32| Window { min: Pos { x, y: 0 }, end: Pos { x: x + 1, ..whole.end } };
    let rows =
        |y: i32| Window { min: Pos { x: 0, y }, end: Pos { y: y + depth, ..whole.end } }.clipped_to(whole);
    let across =
        [columns(0), columns(frame.columns - 1)].into_iter().take(2 * usize::from(frame.wraps_columns));
    across.chain([rows(0), rows(frame.rows - depth)].into_iter().take(2 * usize::from(frame.wraps_rows)))
}

/// Whether a step ends off the map, or passes a cell that is. The kernel takes such cells for walls.
fn touches_outside(frame: &Frame, from: Pos, dir: Dir) -> bool {
    let is_outside = |turn: i8| !frame.whole().contains(frame.ahead(from, dir.turned(turn)));
    is_outside(0) || frame.shape == Shape::Diamond && dir.is_diagonal() && (is_outside(1) || is_outside(-1))
}
