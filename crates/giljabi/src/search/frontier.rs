//! The best-first loop that every search runs, over whatever space an algorithm describes.
//!
//! The queue orders nodes only to the nearest bucket. The result is exact all the same: a place that is reached
//! more cheaply is opened again, and a goal is accepted only when nothing in the queue can beat it.

use alloc::vec::Vec;

use super::event::{Event, EventKind, Watch};
use super::queue::Queue;
use super::table::{Key, Table};
use crate::budget::Budget;
use crate::cost::Cost;
use crate::error::{Error, Result};

pub(crate) type NodeId = u32;

/// Node 0 stands for none. It is dearer than any other, so an unvisited place needs no test of its own.
pub(crate) const NO_NODE: NodeId = 0;

/// How a node was entered: the index of a direction, or one of the constants below.
pub(crate) type Via = u8;
/// From nowhere, so that every direction lies ahead.
pub(crate) const VIA_START: Via = 8;
/// Added to either, for a move that does not follow a line.
pub(crate) const VIA_HOP: Via = 16;

/// One way of reaching a place. A better way is a new node, so a chain of parents never changes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub(crate) key: Key,
    pub(crate) g: u64,
    pub(crate) parent: NodeId,
    /// The next node in the same bucket of the queue.
    pub(crate) next: NodeId,
    pub(crate) via: Via,
    superseded: bool,
}

/// What an algorithm searches.
pub(crate) trait Space {
    /// Whether successors are neighbouring keys.
    const DENSE: bool;

    /// What watchers are told of a key.
    type Place;

    fn place(&self, key: Key) -> Self::Place;

    /// A lower bound on the cost from `key` to a goal.
    fn estimate(&self, key: Key) -> u64;

    fn is_goal(&self, key: Key) -> bool;

    /// Offers each successor, and returns the work done, which is well below `Budget::MAX_OVERRUN`.
    fn expand(&self, node: Node, successors: &mut impl Successors) -> u64;
}

pub(crate) trait Successors {
    /// `cost` is of the move alone.
    fn offer(&mut self, key: Key, cost: u64, via: Via);
}

pub(crate) enum Progress {
    Pending,
    Reached(NodeId),
    Exhausted,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Frontier {
    pub(crate) nodes: Vec<Node>,
    table: Table,
    queue: Queue,
    best_goal: NodeId,
    /// A successor was dropped because its cost does not fit.
    overflowed: bool,
    pub(crate) expanded: u64,
}

impl Frontier {
    /// Forgets every node.
    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
        self.nodes.reserve(32);
        self.record(Key::default(), u64::MAX, NO_NODE, VIA_START);
        (self.best_goal, self.overflowed) = (NO_NODE, false);
    }

    /// Readies the queue for priorities from `lowest` up, in a space whose cheapest step is `step`.
    pub(crate) fn prepare(&mut self, lowest: u64, step: u64) {
        // An eighth of a step: routes to one place seldom differ by less, so few places are opened twice.
        self.queue.reset(lowest, step.max(1).ilog2().saturating_sub(3));
        self.table.clear();
    }

    /// Adds a node that is not to be expanded.
    pub(crate) fn record(&mut self, key: Key, g: u64, parent: NodeId, via: Via) -> NodeId {
        self.nodes.push(Node { key, g, parent, next: NO_NODE, via, superseded: false });
        self.nodes.len() as NodeId - 1
    }

    /// Queues a place, unless it has been reached as cheaply before.
    #[inline(always)]
    pub(crate) fn open<S: Space>(
        &mut self,
        space: &S,
        (key, g, parent, via): (Key, u64, NodeId, Via),
        watch: &mut impl Watch<S::Place>,
    ) {
        let id = self.nodes.len() as NodeId;
        let best = self.table.entry(key, S::DENSE);
        let rival = &mut self.nodes[*best as usize];
        if g >= rival.g {
            return;
        }
        let f = g.saturating_add(space.estimate(key));
        if f == u64::MAX {
            self.overflowed = true;
            return;
        }
        rival.superseded = true;
        *best = id;
        let next = self.queue.push(f, id);
        self.nodes.push(Node { key, g, parent, next, via, superseded: false });
        watch.see(|| self.event(space, EventKind::Opened, id));
    }

    /// Searches until the cheapest goal is certain, nothing is left, or the budget is spent.
    pub(crate) fn advance<S: Space>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        watch: &mut impl Watch<S::Place>,
    ) -> Result<Progress> {
        let mut bound = self.nodes[self.best_goal as usize].g;
        while !budget.is_spent() {
            let Some(id) = self.queue.pop(&self.nodes, bound) else {
                return match self.best_goal {
                    NO_NODE if self.overflowed => Err(Error::Overflow),
                    NO_NODE => Ok(Progress::Exhausted),
                    goal => {
                        watch.see(|| self.event(space, EventKind::Closed, goal));
                        Ok(Progress::Reached(goal))
                    }
                };
            };
            let node = self.nodes[id as usize];
            let mut work = 1;
            if node.superseded || bound != u64::MAX && node.g + space.estimate(node.key) >= bound {
                // Nothing better lies this way.
            } else if space.is_goal(node.key) {
                (self.best_goal, bound) = (id, node.g);
            } else {
                self.expanded += 1;
                watch.see(|| self.event(space, EventKind::Expanded, id));
                work += space.expand(node, &mut Expansion { frontier: self, space, watch, id, g: node.g });
                watch.see(|| self.event(space, EventKind::Closed, id));
            }
            budget.spend(work);
        }
        Ok(Progress::Pending)
    }

    fn event<S: Space>(&self, space: &S, kind: EventKind, id: NodeId) -> Event<S::Place> {
        let node = &self.nodes[id as usize];
        let parent = (node.parent != NO_NODE).then(|| self.nodes[node.parent as usize].key);
        Event { kind, node: node.key, parent, g: Cost(node.g), h: Cost(space.estimate(node.key)) }
            .map(|key| space.place(key))
    }
}

struct Expansion<'a, S, W> {
    frontier: &'a mut Frontier,
    space: &'a S,
    watch: &'a mut W,
    id: NodeId,
    g: u64,
}

impl<S: Space, W: Watch<S::Place>> Successors for Expansion<'_, S, W> {
    #[inline(always)]
    fn offer(&mut self, key: Key, cost: u64, via: Via) {
        match self.g.checked_add(cost) {
            Some(g) => self.frontier.open(self.space, (key, g, self.id, via), self.watch),
            None => self.frontier.overflowed = true,
        }
    }
}
