//! Turning a chain of nodes, or a run of lines, into waypoints, in slices like everything else.

use alloc::vec::Vec;

use super::engine::{NO_NODE, Node, NodeId, VIA_HOP};
use super::unit::{Keys, Setting};
use crate::budget::Budget;
use crate::cost::{Cost, SIDE};
use crate::error::{Error, Result};
use crate::geom::{Cell, Dir, Frame, Point};
use crate::map::Rule;
use crate::path::{Path, Waypoints};

#[derive(Clone, Debug, Default)]
pub(super) struct Trace {
    /// The node whose way in is read next.
    node: NodeId,
    keys: Keys,
    /// The present leg, from its end backward.
    backward: Waypoints,
    /// The price of the lines that are being added in place of a chain, and how many of them have been.
    lines: Option<(u16, usize)>,
    /// The path so far, over all its legs.
    waypoints: Vec<Cell>,
    hops: Vec<u32>,
    cost: Cost,
}

impl Trace {
    const COPIES_PER_UNIT: usize = 8;
    const COPIES_AT_ONCE: usize = 256;

    pub(super) fn clear(&mut self) {
        self.backward.points.clear();
        self.lines = None;
        self.waypoints.clear();
        self.hops.clear();
        self.cost = Cost::ZERO;
    }

    /// Sets about adding the leg that ends at node `end`.
    pub(super) fn begin(&mut self, nodes: &[Node], end: NodeId, keys: Keys) -> Result<()> {
        (self.node, self.keys) = (end, keys);
        self.cost = self.cost.checked_add(Cost(nodes[end as usize].g)).ok_or(Error::Overflow)?;
        Ok(())
    }

    /// Sets about adding a leg that is lines over cells of one price.
    pub(super) fn begin_lines(&mut self, price: u16) {
        (self.node, self.lines) = (NO_NODE, Some((price, 0)));
    }

    /// Returns whether the straight lines from each of `turns` to the next, if any were begun, have been added.
    pub(super) fn advance_lines(
        &mut self,
        setting: &Setting,
        turns: &[Point],
        budget: &mut Budget,
    ) -> Result<bool> {
        let Some((price, added)) = &mut self.lines else { return Ok(true) };
        // With a copy of the frame the compiler can lift the tests of the layout out of the loop.
        let frame = setting.frame;
        let cell_of = move |&turn: &Point| frame.cell(frame.pos_of(turn));
        self.waypoints.reserve_exact(turns.len() - *added - usize::from(!self.waypoints.is_empty()));
        // A later leg starts where the last one ended.
        if self.waypoints.is_empty() {
            self.waypoints.push(cell_of(&turns[0]));
        }
        while *added + 1 < turns.len() {
            if budget.is_spent() {
                return Ok(false);
            }
            let part = &turns[*added..turns.len().min(*added + Self::COPIES_AT_ONCE)];
            let cost = u64::try_from(length(&frame, part) * u128::from(*price)).ok();
            self.cost = cost.and_then(|cost| self.cost.checked_add(Cost(cost))).ok_or(Error::Overflow)?;
            self.waypoints.extend(part[1..].iter().map(cell_of));
            *added += part.len() - 1;
            budget.spend(1 + part.len().div_ceil(Self::COPIES_PER_UNIT) as u64);
        }
        self.lines = None;
        Ok(true)
    }

    /// The cost of the legs so far.
    pub(super) fn cost(&self) -> u64 {
        self.cost.0
    }

    pub(super) fn finish(&mut self, setting: &Setting) -> Path {
        Path {
            waypoints: core::mem::take(&mut self.waypoints),
            hops: core::mem::take(&mut self.hops),
            cost: self.cost,
            covered: setting.departure.covered,
            class: setting.class,
            frame: setting.frame,
            fingerprint: setting.fingerprint,
        }
    }

    /// Returns whether the waypoints are complete.
    pub(super) fn advance(&mut self, setting: &Setting, nodes: &[Node], budget: &mut Budget) -> bool {
        while self.node != NO_NODE {
            if budget.is_spent() {
                return false;
            }
            self.read_node(&setting.frame, setting.rule, nodes);
            budget.spend(1);
        }
        let Waypoints { points, hops } = &mut self.backward;
        self.waypoints.reserve_exact(points.len());
        while !points.is_empty() {
            if budget.is_spent() {
                return false;
            }
            let count = points.len().min(Self::COPIES_AT_ONCE);
            let first = points.len() - count;
            for (index, point) in (first..points.len()).zip(points.drain(first..)).rev() {
                // Backward, a hop is noted at the point that it leaves.
                if hops.pop_if(|hop| *hop as usize == index + 1).is_some() {
                    self.hops.push(self.waypoints.len() as u32);
                }
                self.waypoints.push(setting.frame.cell(setting.frame.pos_of(point)));
            }
            budget.spend(count.div_ceil(Self::COPIES_PER_UNIT) as u64);
        }
        true
    }

    #[inline]
    fn read_node(&mut self, frame: &Frame, rule: Rule, nodes: &[Node]) {
        let point_of = |node: &Node| frame.point(self.keys.pos(frame, node.key));
        let node = &nodes[self.node as usize];
        let here = point_of(node);
        if self.backward.points.is_empty() {
            self.backward.begin(here);
        }
        self.node = node.parent;
        if node.parent == NO_NODE {
            // A later leg starts where the last one ended.
            if !self.waypoints.is_empty() {
                self.backward.points.pop();
            }
            return;
        }
        let parent = point_of(&nodes[node.parent as usize]);
        if node.via & VIA_HOP != 0 {
            self.backward.hop_to(parent);
        } else {
            self.backward.straight_to(rule.elbow(parent, here));
            self.backward.straight_to(parent);
        }
    }
}

/// Of the straight lines from each point to the next, in raw fixed point.
fn length(frame: &Frame, turns: &[Point]) -> u128 {
    let (mut steps, mut diagonals) = (0, 0);
    for (from, to) in turns.iter().zip(&turns[1..]) {
        // The two are equal, or one is zero.
        let (du, dv) = (from.u.abs_diff(to.u), from.v.abs_diff(to.v));
        (steps, diagonals) = (steps + u64::from(du | dv), diagonals + u64::from(du & dv));
    }
    u128::from(steps - diagonals) * u128::from(SIDE)
        + u128::from(diagonals) * u128::from(frame.step_length(Dir::new(1)))
}
