//! Turning a chain of nodes into waypoints, in slices like everything else.

use alloc::vec::Vec;

use super::frontier::{NO_NODE, Node, NodeId, VIA_HOP};
use crate::budget::Budget;
use crate::geom::{Cell, Dir, Point};
use crate::map::View;

/// What the keys of a chain of nodes are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Keys {
    #[default]
    Positions,
    Points,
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
    pub(super) waypoints: Vec<Cell>,
    pub(super) hops: Vec<u32>,
}

impl Trace {
    const COPIES_PER_UNIT: usize = 8;
    const COPIES_AT_ONCE: usize = 256;

    pub(super) fn begin(&mut self, end: NodeId, keys: Keys) {
        (self.node, self.keys, self.leaving) = (end, keys, None);
        self.backward.clear();
        self.waypoints.clear();
        self.hops.clear();
    }

    /// Returns whether the waypoints are complete.
    pub(super) fn advance(&mut self, view: View<'_>, nodes: &[Node], budget: &mut Budget) -> bool {
        while self.node != NO_NODE {
            if budget.is_spent() {
                return false;
            }
            self.read_node(view, nodes);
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
    fn read_node(&mut self, view: View<'_>, nodes: &[Node]) {
        let point_of = |node: &Node| match self.keys {
            Keys::Positions => view.frame.point(node.key.pos()),
            Keys::Points => node.key.point(),
        };
        let cell_of = |point: Point| view.frame.cell(view.frame.pos_of(point));
        let node = &nodes[self.node as usize];
        let here = point_of(node);
        self.node = node.parent;
        if node.parent == NO_NODE || node.via & VIA_HOP != 0 {
            self.backward.push((cell_of(here), node.parent != NO_NODE));
            self.leaving = None;
            return;
        }
        let parent = point_of(&nodes[node.parent as usize]);
        let elbow = view.layer.rule.elbow(parent, here);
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
