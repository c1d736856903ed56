//! Turning a chain of nodes, or a run of lines, into waypoints, in slices like everything else.

use alloc::vec::Vec;

use super::engine::{NO_NODE, Node, NodeId, VIA_HOP};
use super::unit::{Keys, Setting};
use crate::budget::Budget;
use crate::cost::{Cost, DIAGONAL, SIDE};
use crate::error::{Error, Result};
use crate::geom::{Cell, Place, Point};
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
    floors: Vec<u16>,
    hops: Vec<u32>,
    /// The last turn comes first.
    turn_ends: Vec<Place>,
    cost: Cost,
}

impl Trace {
    const COPIES_PER_UNIT: usize = 8;
    const COPIES_AT_ONCE: usize = 256;

    pub(super) fn clear(&mut self) {
        self.backward.points.clear();
        self.lines = None;
        self.waypoints.clear();
        self.floors.clear();
        self.hops.clear();
        self.turn_ends.clear();
        self.cost = Cost::ZERO;
    }

    /// Sets about adding the leg that ends at node `end`.
    pub(super) fn begin(&mut self, nodes: &[Node], end: NodeId, keys: Keys) -> Result<()> {
        (self.node, self.keys) = (end, keys);
        self.cost = self.cost.checked_add(Cost(nodes[end as usize].g)).ok_or(Error::Overflow)?;
        Ok(())
    }

    /// The same for a search over several turns, whose nodes hold times. The cost is added as the nodes are read.
    pub(super) fn begin_turns(&mut self, end: NodeId, keys: Keys) {
        (self.node, self.keys) = (end, keys);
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
        let floor = frame.floor_of(frame.pos_of(turns[0]));
        let cell_of = move |&turn: &Point| frame.cell_on(floor, frame.pos_of(turn));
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
            let cost = u64::try_from(length(setting, part) * u128::from(*price)).ok();
            self.cost = cost.and_then(|cost| self.cost.checked_add(Cost(cost))).ok_or(Error::Overflow)?;
            self.waypoints.extend(part[1..].iter().map(cell_of));
            *added += part.len() - 1;
            budget.spend(1 + part.len().div_ceil(Self::COPIES_PER_UNIT) as u64);
        }
        if frame.has_floors() {
            self.floors.resize(self.waypoints.len(), floor);
        }
        self.lines = None;
        Ok(true)
    }

    /// The cost of the legs so far.
    pub(super) fn cost(&self) -> u64 {
        self.cost.0
    }

    #[inline]
    pub(super) fn finish(&mut self, setting: &Setting) -> Path {
        self.turn_ends.reverse();
        Path {
            floors: core::mem::take(&mut self.floors),
            turn_ends: core::mem::take(&mut self.turn_ends),
            waypoints: core::mem::take(&mut self.waypoints),
            hops: core::mem::take(&mut self.hops),
            cost: self.cost,
            covered: setting.departure.covered,
            ..Path::empty(setting.class, setting.frame, setting.fingerprint)
        }
    }

    /// Returns whether the waypoints are complete.
    pub(super) fn advance(&mut self, setting: &Setting, nodes: &[Node], budget: &mut Budget) -> bool {
        while self.node != NO_NODE {
            if budget.is_spent() {
                return false;
            }
            self.read_node(setting, nodes);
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
                let place = setting.frame.place(setting.frame.pos_of(point));
                self.waypoints.push(place.cell);
                if setting.frame.has_floors() {
                    self.floors.push(place.floor);
                }
            }
            budget.spend(count.div_ceil(Self::COPIES_PER_UNIT) as u64);
        }
        true
    }

    #[inline]
    fn read_node(&mut self, setting: &Setting, nodes: &[Node]) {
        let (frame, rule) = (&setting.frame, setting.rule);
        if setting.per_turn.is_some() {
            self.read_time(setting, nodes);
        }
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
            self.backward.straight_through([rule.elbow(parent, here), parent]);
        }
    }

    /// Adds the cost of the move into the present node, and notes if a turn has ended before it.
    fn read_time(&mut self, setting: &Setting, nodes: &[Node]) {
        let node = &nodes[self.node as usize];
        let Some(per_turn) = setting.per_turn.filter(|_| node.parent != NO_NODE) else { return };
        let (parent, place) = (&nodes[node.parent as usize], |node: &Node| {
            setting.frame.place(self.keys.pos(&setting.frame, node.key))
        });
        if self.turn_ends.is_empty() {
            self.turn_ends.push(place(node));
        }
        let has_waited = per_turn.turn(node.g) > per_turn.turn(parent.g);
        self.turn_ends.extend(has_waited.then(|| place(parent)));
        self.cost.0 += if has_waited { per_turn.spent(node.g) } else { node.g - parent.g };
    }
}

/// Of the straight lines from each point to the next, in raw fixed point.
fn length(setting: &Setting, turns: &[Point]) -> u128 {
    let (mut steps, mut diagonals) = (0, 0);
    for (from, to) in turns.iter().zip(&turns[1..]) {
        // The two are equal, or one is zero.
        let (du, dv) = (from.u.abs_diff(to.u), from.v.abs_diff(to.v));
        (steps, diagonals) = (steps + u64::from(du | dv), diagonals + u64::from(du & dv));
    }
    u128::from(steps - diagonals) * u128::from(SIDE)
        + u128::from(diagonals) * u128::from(if setting.has_long_diagonals { DIAGONAL } else { SIDE })
}
