//! Filling a field, from the goals and against the direction of travel: by block search, or else cell by cell with
//! Dijkstra's algorithm.

use alloc::vec::Vec;

use super::flow::{Exits, Way};
use super::outward::Outward;
use super::slots::Slots;
use super::wavefront::Wavefront;
use super::{Field, Flow, UNREACHED};
use crate::budget::{Budget, Status};
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::geom::{Dir, DirSet, Pos};
use crate::map::View;
use crate::search::{Attempt, Avoid, Ground};

/// Each takes at most nine units, as one with links to follow comes alone.
const CELLS_AT_ONCE: usize = 24;
/// A unit of work clears a cache line of costs.
const CELLS_CLEARED_A_UNIT: usize = 8;
const CELLS_CLEARED_AT_ONCE: usize = 128 * CELLS_CLEARED_A_UNIT;

impl Field {
    pub(super) fn advance(&mut self, view: View<'_>, budget: &mut Budget) -> Result<Status> {
        if !self.avoid.prepare(view, budget) {
            return Ok(Status::Pending);
        }
        if let Some(flee) = &self.flee {
            let has_distances = flee.has_distances || self.fill(view, budget)? == Status::Done;
            if !(has_distances && self.turn_to_flee(view, budget)) {
                return Ok(Status::Pending);
            }
        }
        self.fill(view, budget)
    }

    fn fill(&mut self, view: View<'_>, budget: &mut Budget) -> Result<Status> {
        if let Some(blocks) = self.blocks.as_mut().filter(|_| self.uses_blocks) {
            while self.flow.ways.len() < self.flow.slots.count {
                if budget.is_spent() {
                    return Ok(Status::Pending);
                }
                budget.spend(self.flow.clear_some());
            }
            match blocks.advance(Ground::new(view, &self.avoid), &self.goals, &mut self.flow, budget) {
                Attempt::Pending => return Ok(Status::Pending),
                Attempt::Succeeded => return Ok(Status::Done),
                Attempt::Failed => self.uses_blocks = false,
            }
            self.flow.ways.clear();
        }
        while self.costs.len() < self.flow.slots.count {
            if budget.is_spent() {
                return Ok(Status::Pending);
            }
            budget.spend(self.clear_some());
        }
        while let Some(&(goal, cost)) = self.goals.last() {
            if !budget.take_unit() {
                return Ok(Status::Pending);
            }
            self.goals.pop();
            if Ground::new(view, &self.avoid).can_end_at(goal) {
                self.filler(view).offer::<false>(goal, cost, Way::ARRIVED);
            }
        }
        if view.links.is_empty() && !view.frame.wraps() && !view.has_edges() && self.avoid.is_empty() {
            self.filler(view).spread::<true>(budget)
        } else {
            self.filler(view).spread::<false>(budget)
        }
    }

    /// Returns the work done, which is the same whether or not the memory is new.
    fn clear_some(&mut self) -> u64 {
        let (cleared, cells) = (self.costs.len(), self.flow.slots.count);
        if self.costs.capacity() < cells || self.flow.ways.capacity() < cells {
            // Growing the old arrays would copy them. New ones are only touched as they are cleared.
            (self.costs, self.flow.ways) = (Vec::with_capacity(cells), Vec::with_capacity(cells));
        }
        let end = cells.min(cleared + CELLS_CLEARED_AT_ONCE);
        self.costs.resize(end, UNREACHED);
        self.flow.ways.resize(end, Way::ARRIVED);
        (end - cleared).div_ceil(CELLS_CLEARED_A_UNIT) as u64
    }

    fn filler<'a>(&'a mut self, view: View<'a>) -> Filler<'a> {
        let Self { flow: Flow { slots, ways, exits, .. }, costs, wavefront, avoid, are_goals_equal, .. } =
            self;
        let is_even = *are_goals_equal && avoid.is_empty() && view.layer.uniform && view.has_long_diagonals();
        Filler {
            view,
            avoid,
            outward: Outward::of(view.layer.rule, is_even),
            slots: *slots,
            ways: &mut ways[..costs.len()],
            costs,
            exits,
            wavefront,
        }
    }
}

/// A field's arrays, borrowed as slices so that the inner loop need not load them again after each store.
struct Filler<'a> {
    view: View<'a>,
    avoid: &'a Avoid,
    outward: &'static Outward,
    slots: Slots,
    costs: &'a mut [u64],
    ways: &'a mut [Way],
    exits: &'a mut Exits,
    wavefront: &'a mut Wavefront,
}

impl Filler<'_> {
    /// A `PLAIN` field has no links, wrap, edges, overlay or cells to avoid.
    #[inline(never)]
    fn spread<const PLAIN: bool>(mut self, budget: &mut Budget) -> Result<Status> {
        let (view, frame, outward) = (self.view, *self.view.frame, self.outward);
        let lengths = [0, 1].map(|dir| view.step_length(Dir::new(dir)));
        let uniform_price = view.layer.uniform.then_some(u64::from(view.layer.cheapest));
        let mut batch = [Pos::default(); CELLS_AT_ONCE];
        while !budget.is_spent() {
            let batch = self.wavefront.pop(&mut batch);
            if batch.is_empty() {
                return Ok(Status::Done);
            }
            let mut work = batch.len() as u64;
            for &pos in batch {
                let slot = self.slots.of(pos);
                let cost = self.costs[slot];
                if cost == Cost::MAX.0 {
                    return Err(Error::Overflow);
                }
                if self.wavefront.has_passed(cost) {
                    continue;
                }
                if !PLAIN {
                    work += self.offer_moves_into(pos, cost);
                    continue;
                }
                // Between open cells a step is legal both ways, and every step into this one pays its price.
                let price = uniform_price.unwrap_or_else(|| view.price(pos));
                for dir in outward.steps(self.ways[slot], view.layer.open_neighbours(frame.index(pos))) {
                    let total = cost.saturating_add(price * lengths[usize::from(dir.is_diagonal())]);
                    self.offer::<PLAIN>(
                        frame.ahead(pos, dir),
                        total.min(Cost::MAX.0),
                        Way::step(dir.opposite()),
                    );
                    work += 1;
                }
            }
            budget.spend(work);
        }
        Ok(Status::Pending)
    }

    /// Offers each move that leads to `pos`, by every rule. Returns the work done.
    fn offer_moves_into(&mut self, pos: Pos, cost: u64) -> u64 {
        let (view, avoid, mark, mut work) = (self.view, self.avoid, self.avoid.mark(pos), 0);
        if mark.is_occupied {
            return 0;
        }
        let plus = |more: u64| cost.saturating_add(more).saturating_add(mark.extra.0).min(Cost::MAX.0);
        let worth_trying =
            self.outward.steps(self.ways[self.slots.of(pos)], avoid.open_neighbours(view, pos));
        for dir in DirSet(worth_trying.0 & avoid.steps_into(view, pos).0) {
            if let Some(from) = view.frame.step(pos, dir).filter(|&from| avoid.may_leave(from)) {
                self.offer::<false>(
                    from,
                    plus(view.step_cost(from, dir.opposite(), pos)),
                    Way::step(dir.opposite()),
                );
            }
            work += 1;
        }
        for hop in view.hops(pos, true) {
            if !avoid.is_wall(hop.far)
                && avoid.may_leave(hop.far)
                && self.offer::<false>(hop.far, plus(hop.cost), Way::LINK)
            {
                self.exits.insert(self.slots.of(hop.far), pos);
            }
            work += 1;
        }
        work
    }

    /// Takes `way` from `pos` if it is the cheapest so far, and returns whether it is.
    #[inline(always)]
    fn offer<const PLAIN: bool>(&mut self, pos: Pos, cost: u64, way: Way) -> bool {
        let slot = self.slots.of(pos);
        let old = self.costs[slot];
        if cost >= old {
            return false;
        }
        (self.costs[slot], self.ways[slot]) = (cost, way);
        if PLAIN || self.view.links.at(pos, true).is_empty() {
            self.wavefront.push(pos, cost, old);
        } else {
            self.wavefront.push_exact(pos, cost);
        }
        true
    }
}
