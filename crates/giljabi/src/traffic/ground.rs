//! All that traffic reads from the map: its moves and their costs.

use crate::cache::prefetch;
use crate::cost::SIDE;
use crate::geom::{Dir, Frame, Pos, Shape};
use crate::map::{Map, View};
use crate::overlay::Overlay;
use crate::search::Goal;

/// The weight of a side step that costs 1. Traffic compares costs in these coarse units, so that a sum fits in 32
/// bits. A diagonal then weighs 99, and 99/70 is √2 to four decimals.
pub(super) const SIDE_WEIGHT: u32 = 70;

/// No move weighs more. The dearest terrain is below this, so only links and extra costs are ever cut down to it.
const MAX_WEIGHT: u64 = 1 << 23;

/// The most moves that leave one cell, or lead to it.
pub(super) const MAX_MOVES: usize = 8 + Map::MAX_LINKS_AT_CELL;

/// A step or a link, as seen from one of its ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    /// The other end.
    pub(super) far: Pos,
    /// In raw fixed point.
    pub(super) cost: u64,
    /// `None` for a link.
    pub(super) dir: Option<Dir>,
}

impl Move {
    /// Its weight without the overlay. It is never 0, so that every move towards a goal comes closer.
    #[inline]
    fn bare_weight(self) -> u32 {
        weight_of(self.cost).max(1)
    }
}

#[inline]
fn weight_of(cost: u64) -> u32 {
    (((cost >> 16) * u64::from(SIDE_WEIGHT) + (1 << 15)) >> 16).min(MAX_WEIGHT) as u32
}

/// The map as units of one class and one side see it.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    view: &'a View<'a>,
    overlay: &'a Overlay,
}

impl<'a> Ground<'a> {
    #[inline(always)]
    pub(super) fn new(view: &'a View<'a>, overlay: &'a Overlay) -> Self {
        Self { view, overlay }
    }

    #[inline]
    pub(super) fn frame(&self) -> &'a Frame {
        self.view.frame
    }

    #[inline]
    pub(super) fn is_open(&self, pos: Pos) -> bool {
        self.view.is_open(pos)
    }

    #[inline]
    pub(super) fn prefetch_steps(&self, index: usize) {
        prefetch(self.view.layer.all_neighbours().get(index));
    }

    /// The cost of the cheapest terrain on the map.
    pub(super) fn cheapest(&self) -> u32 {
        self.view.layer.cheapest.into()
    }

    /// The weight of a side step on the terrain at `pos`.
    #[inline]
    pub(super) fn side_weight(&self, pos: Pos) -> u32 {
        (self.view.price(pos) as u32).max(self.cheapest()) * SIDE_WEIGHT
    }

    /// The weight of a move that leads to its far end.
    #[inline]
    pub(super) fn weight(&self, step: Move) -> u32 {
        step.bare_weight() + self.extra_weight(step.far)
    }

    /// What the overlay adds to each move that enters `pos`.
    #[inline(always)]
    pub(super) fn extra_weight(&self, pos: Pos) -> u32 {
        if self.overlay.is_empty() { 0 } else { self.look_up_extra_weight(pos) }
    }

    fn look_up_extra_weight(&self, pos: Pos) -> u32 {
        let mut most = 0;
        each_under(self.frame(), pos, self.view.layer.class.size, |cell| {
            most = most.max(self.overlay.cost(self.frame().place(cell)).0);
        });
        weight_of(most)
    }

    /// Visits the moves that leave `from`. A unit can step out of a blocked cell, but cannot take a link there.
    #[inline(always)]
    pub(super) fn moves_from(&self, from: Pos, mut visit: impl FnMut(Move)) {
        for dir in self.view.steps(from) {
            // On a wrapped map that is one cell wide, a step can lead back to its own cell.
            let far = self.neighbour(from, dir);
            if far != from {
                visit(Move {
                    far,
                    cost: self.step_cost(from, dir, far, self.view.price(far)),
                    dir: Some(dir),
                });
            }
        }
        if !self.view.links.is_empty() && self.is_open(from) {
            for hop in self.view.hops(from, false).filter(|hop| hop.far != from) {
                visit(Move { far: hop.far, cost: hop.cost, dir: None });
            }
        }
    }

    /// Visits the start and the bare weight of each move that leads from an open cell to the open cell `to`.
    #[inline(always)]
    pub(super) fn moves_to(&self, to: Pos, mut visit: impl FnMut(Pos, u32)) {
        let (layer, price, frame) = (self.view.layer, self.view.price(to), self.frame());
        let backs = layer.rule.steps(layer.open_neighbours(frame.index(to)));
        if frame.shape == Shape::Square && !frame.wraps() && !self.view.has_edges() {
            // Making windows is most of a tick's time, so the commonest map has a loop that reads nothing more.
            let weights = [SIDE, layer.diagonal].map(|length| weight_of(price * length));
            for back in backs {
                let (x, y) = back.delta();
                visit(Pos { x: to.x + x, y: to.y + y }, weights[usize::from(back.is_diagonal())]);
            }
        } else {
            for back in backs {
                let (far, dir) = (self.neighbour(to, back), back.opposite());
                if !self.view.closed_steps(far).contains(dir) {
                    visit(far, weight_of(self.step_cost(far, dir, to, price)));
                }
            }
        }
        if !self.view.links.is_empty() {
            for hop in self.view.hops(to, true) {
                visit(hop.far, Move { far: hop.far, cost: hop.cost, dir: None }.bare_weight());
            }
        }
    }

    /// Where a legal step leads.
    #[inline(always)]
    fn neighbour(&self, pos: Pos, dir: Dir) -> Pos {
        let frame = self.frame();
        if frame.wraps() { frame.step(pos, dir).unwrap_or(pos) } else { frame.ahead(pos, dir) }
    }

    /// `price` is that of the terrain at `to`. Most steps pass no edge, and so need no other look-up.
    #[inline(always)]
    fn step_cost(&self, from: Pos, dir: Dir, to: Pos, price: u64) -> u64 {
        match self.view.has_edges() && self.view.is_at_an_edge(from) {
            true => self.view.step_cost(from, dir, to),
            false => price * self.view.step_length(dir),
        }
    }

    /// The cheapest move between two cells.
    #[inline]
    pub(super) fn move_between(&self, from: Pos, to: Pos) -> Option<Move> {
        let mut cheapest: Option<Move> = None;
        self.moves_from(
            from,
            #[inline(always)]
            |step| {
                if step.far == to && cheapest.is_none_or(|other| step.cost < other.cost) {
                    cheapest = Some(step);
                }
            },
        );
        cheapest
    }

    /// The step in one direction, if it is legal.
    #[inline]
    pub(super) fn step(&self, from: Pos, dir: Dir) -> Option<Move> {
        let far = self.view.steps(from).contains(dir).then(|| self.neighbour(from, dir))?;
        Some(Move { far, cost: self.step_cost(from, dir, far, self.view.price(far)), dir: Some(dir) })
    }

    /// Whether `pos` is in a door or a corridor, where units cannot pass each other.
    #[inline]
    pub(super) fn is_narrow(&self, pos: Pos) -> bool {
        self.view.steps(pos).0.count_ones() <= 2 || !self.view.links.at(pos, false).is_empty()
    }

    /// Whether any path leads from the open cell `from` to `to`. This needs no search.
    pub(super) fn connects(&self, from: Pos, to: Pos) -> bool {
        self.view.layer.crossings.leads(self.view.area(from), self.view.area(to))
    }

    /// Whether `pos` still belongs to a goal that had it before an edit.
    pub(super) fn is_still_on(&self, goal: &Goal, pos: Pos) -> bool {
        !goal.depends_on_the_map() || goal.contains(*self.view, pos)
    }

    /// The two cells that a diagonal step passes between.
    #[inline]
    pub(super) fn cells_beside(&self, from: Pos, step: Move) -> Option<[Pos; 2]> {
        let dir = step.dir.filter(|dir| dir.is_diagonal() && self.frame().shape != Shape::Hex)?;
        Some([self.frame().step(from, dir.turned(-1))?, self.frame().step(from, dir.turned(1))?])
    }
}

/// Visits the cells that a unit covers, until `visit` returns false. Returns whether it visited them all.
#[inline(always)]
pub(super) fn all_under(frame: &Frame, pos: Pos, size: u8, mut visit: impl FnMut(Pos) -> bool) -> bool {
    if size == 1 { visit(pos) } else { frame.block(pos, size, 1).flatten().all(visit) }
}

/// Visits the cells that a unit covers.
#[inline(always)]
pub(super) fn each_under(frame: &Frame, pos: Pos, size: u8, mut visit: impl FnMut(Pos)) {
    all_under(frame, pos, size, |cell| {
        visit(cell);
        true
    });
}

/// Whether two units, each given as its position and size, cover a common cell.
pub(super) fn overlap(frame: &Frame, (a, a_size): (Pos, u8), (b, b_size): (Pos, u8)) -> bool {
    !all_under(frame, a, a_size, |cell| all_under(frame, b, b_size, |other| other != cell))
}
