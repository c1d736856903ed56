//! Turning a chain of nodes into waypoints, in slices like everything else.

use alloc::vec::Vec;

use super::frontier::{NO_NODE, Node, NodeId, VIA_HOP};
use super::mover::Setting;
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
