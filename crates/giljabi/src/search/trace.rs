//! Turning a chain of nodes, or a run of lines, into waypoints, in slices like everything else.

use alloc::vec::Vec;

use super::frontier::{NO_NODE, Node, NodeId, VIA_HOP};
use super::mover::Setting;
use super::straighten::Straightener;
use super::table::Key;
use super::walker::Pose;
use crate::budget::Budget;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::geom::{Cell, Dir, Frame, Point, Pos};
use crate::map::Rule;
use crate::path::Path;

/// What the keys of a chain of nodes are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Keys {
    #[default]
    Positions,
    Points,
    /// The [`Pose`]s of a unit whose facing matters.
    Poses,
}

impl Keys {
    #[inline]
    pub(super) fn pos(self, frame: &Frame, key: Key) -> Pos {
        match self {
            Self::Positions => key.pos(),
            Self::Points => frame.pos_of(key.point()),
            Self::Poses => Pose::of(frame, key).pos,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Trace {
    /// The node whose way in is read next.
    node: NodeId,
    keys: Keys,
    /// The direction in which the path leaves that node, if along a line.
    leaving: Option<Dir>,
    /// The waypoints from the end backward, each with whether a hop leads to it.
    backward: Vec<(Cell, bool)>,
    /// The price of the lines that are being added in place of a chain, until their turns are known.
    lines: Option<u16>,
    straightener: Straightener,
    /// How many of those turns have been added.
    copied: usize,
    /// The path so far, over all its legs.
    waypoints: Vec<Cell>,
    hops: Vec<u32>,
    cost: Cost,
}

impl Trace {
    const COPIES_PER_UNIT: usize = 8;
    const COPIES_AT_ONCE: usize = 256;

    pub(super) fn clear(&mut self) {
        self.backward.clear();
        self.straightener.begin();
        (self.lines, self.copied) = (None, 0);
        self.waypoints.clear();
        self.hops.clear();
        self.cost = Cost::ZERO;
    }

    /// Sets about adding the leg that ends at node `end`.
    pub(super) fn begin(&mut self, nodes: &[Node], end: NodeId, keys: Keys) -> Result<()> {
        (self.node, self.keys, self.leaving) = (end, keys, None);
        self.cost = self.cost.checked_add(Cost(nodes[end as usize].g)).ok_or(Error::Overflow)?;
        Ok(())
    }

    /// Sets about adding a leg that is lines over cells of one price.
    pub(super) fn begin_lines(&mut self, price: u16) {
        self.straightener.begin();
        // A later leg starts where the last one ended.
        (self.node, self.lines, self.copied) =
            (NO_NODE, Some(price), usize::from(!self.waypoints.is_empty()));
    }

    /// Returns whether the lines through `points`, if any were begun, have been added.
    pub(super) fn advance_lines(
        &mut self,
        setting: &Setting,
        points: &[Point],
        budget: &mut Budget,
    ) -> Result<bool> {
        if let Some(price) = self.lines {
            if !self.straightener.advance(setting.rule, points, budget) {
                return Ok(false);
            }
            self.cost = self
                .straightener
                .cost(price)
                .and_then(|cost| self.cost.checked_add(Cost(cost)))
                .ok_or(Error::Overflow)?;
            self.waypoints.reserve_exact(self.straightener.turns.len());
            self.lines = None;
        }
        for turns in self.straightener.turns[self.copied..].chunks(Self::COPIES_AT_ONCE) {
            if budget.is_spent() {
                return Ok(false);
            }
            // With a copy of the frame the compiler can lift the tests of the layout out of the loop.
            let frame = setting.frame;
            self.waypoints.extend(turns.iter().map(move |&turn| frame.cell(frame.pos_of(turn))));
            self.copied += turns.len();
            budget.spend(turns.len().div_ceil(Self::COPIES_PER_UNIT) as u64);
        }
        Ok(true)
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
        self.waypoints.reserve_exact(self.backward.len());
        while !self.backward.is_empty() {
            if budget.is_spent() {
                return false;
            }
            let count = self.backward.len().min(Self::COPIES_AT_ONCE);
            for (cell, hop) in self.backward.drain(self.backward.len() - count..).rev() {
                if hop {
                    self.hops.push(self.waypoints.len() as u32);
                }
                self.waypoints.push(cell);
            }
            budget.spend(count.div_ceil(Self::COPIES_PER_UNIT) as u64);
        }
        true
    }

    #[inline]
    fn read_node(&mut self, frame: &Frame, rule: Rule, nodes: &[Node]) {
        let point_of = |node: &Node| frame.point(self.keys.pos(frame, node.key));
        let cell_of = |point: Point| frame.cell(frame.pos_of(point));
        let node = &nodes[self.node as usize];
        let here = point_of(node);
        self.node = node.parent;
        if node.parent == NO_NODE || node.via & VIA_HOP != 0 {
            // A later leg starts where the last one ended.
            if node.parent != NO_NODE || self.waypoints.is_empty() {
                self.backward.push((cell_of(here), node.parent != NO_NODE));
            }
            self.leaving = None;
            return;
        }
        let parent = point_of(&nodes[node.parent as usize]);
        let elbow = rule.elbow(parent, here);
        for (from, to) in [(elbow, here), (parent, elbow)] {
            if from != to {
                let entering = Some(from.line_to(to).0);
                if core::mem::replace(&mut self.leaving, entering) != entering {
                    self.backward.push((cell_of(to), false));
                }
            }
        }
    }
}
