//! The best-first loop that every search runs, over whatever space an algorithm describes.
//!
//! The open list orders nodes only to the nearest bucket. The result is exact all the same: a place that is reached
//! more cheaply is opened again, and a goal is accepted only when nothing in the open list can beat it.

mod batch;

use alloc::vec::Vec;

use super::node::{NO_NODE, Node, NodeId, VIA_START, Via};
use super::node_table::{Key, Spread, Table};
use super::open_list::OpenList;
use super::order::Order;
use super::space::{Space, Successors};
use crate::budget::Budget;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::search::event::{Event, EventKind, Observer};

/// Wider buckets make larger batches, which is worth expanding a few places twice.
pub(crate) const BATCH_WIDENING: u64 = 4;

pub(crate) enum Progress {
    Pending,
    Reached(NodeId),
    Exhausted,
}

/// The state of one best-first search: its nodes, the best node of each place, and the open list.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frontier {
    pub(crate) nodes: Vec<Node>,
    table: Table,
    open_list: OpenList,
    /// How many of the last nodes a batch has yet to queue.
    unqueued: usize,
    best_goal: NodeId,
    /// Only priorities below this can still beat `best_goal`.
    bound: u64,
    /// A successor was dropped because its cost does not fit.
    overflowed: bool,
    /// Counts on through every search until its owner resets it.
    pub(crate) expanded: u64,
}

impl Frontier {
    /// Forgets every node.
    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
        self.nodes.reserve(64);
        self.record(Node { rank: u32::MAX, ..Node::new(Key::default(), u64::MAX, NO_NODE, VIA_START) });
        (self.best_goal, self.bound, self.overflowed, self.unqueued) = (NO_NODE, u64::MAX, false, 0);
    }

    /// Forgets every node, and readies the open list for a search from about `start`, in which a step usually costs
    /// `step`.
    pub(crate) fn prepare<S: Space>(&mut self, space: &S, start: Key, step: u64) {
        let (order, step) =
            (space.order(), if S::BATCHED { step.saturating_mul(BATCH_WIDENING) } else { step });
        self.clear();
        self.open_list.reset(order.priority(0, 0, || space.estimate(start)), order.bucket_shift(step));
        self.table.clear();
    }

    /// Has a search for the least cost give up, as if exhausted, rather than look at paths dearer than `bound`.
    pub(crate) fn limit(&mut self, bound: u64) {
        self.bound = self.bound.min(bound);
    }

    /// Adds a node that is not to be expanded.
    #[inline(always)]
    pub(crate) fn record(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        self.nodes.len() as NodeId - 1
    }

    /// The best node so far at a place.
    pub(crate) fn best_at(&self, key: Key, spread: Spread) -> Option<NodeId> {
        Some(self.table.get(key, spread)).filter(|&id| id != NO_NODE)
    }

    /// Queues a node, unless its place has been reached as well before.
    #[inline(always)]
    pub(crate) fn open<S: Space>(&mut self, space: &S, node: Node, observer: &mut impl Observer<S::Place>) {
        let id = self.nodes.len() as NodeId;
        let best = self.table.entry(node.key, S::SPREAD);
        let rival = &mut self.nodes[*best as usize];
        if !space.order().prefers(node.g, node.rank, rival) {
            return;
        }
        let priority = space.order().priority(node.g, node.rank, || space.estimate(node.key));
        if priority == u64::MAX {
            self.overflowed = true;
            return;
        }
        rival.superseded = true;
        *best = id;
        let next = self.open_list.push(priority, id);
        self.record(Node { next, ..node });
        observer.see(|| self.event(space, EventKind::Opened, id));
    }

    /// Searches until the best goal is certain, nothing is left, or the budget is spent.
    pub(crate) fn advance<S: Space>(
        &mut self,
        space: &S,
        budget: &mut Budget,
        observer: &mut impl Observer<S::Place>,
    ) -> Result<Progress> {
        while !budget.is_spent() {
            if S::BATCHED && self.is_batch_complete() {
                self.queue_batch(space);
            }
            let Some(id) = self.pop() else {
                if S::BATCHED && self.unqueued > 0 {
                    self.queue_batch(space);
                    continue;
                }
                if self.best_goal == NO_NODE {
                    return self.exhausted();
                }
                observer.see(|| self.event(space, EventKind::Closed, self.best_goal));
                return Ok(Progress::Reached(self.best_goal));
            };
            let node = self.nodes[id as usize];
            let mut work = 1;
            if node.superseded || self.best_goal != NO_NODE && !self.may_beat_goal(space, &node) {
                // Nothing better lies this way.
            } else if space.is_goal(node.key) {
                (self.best_goal, self.bound) = (id, space.order().bound(&node));
            } else {
                work += self.expand(space, id, observer);
            }
            budget.spend(work);
        }
        Ok(Progress::Pending)
    }

    fn may_beat_goal(&self, space: &impl Space, node: &Node) -> bool {
        let to_come = if space.order() == Order::Cheapest { space.estimate(node.key) } else { 0 };
        space.order().prefers(node.g.saturating_add(to_come), node.rank, &self.nodes[self.best_goal as usize])
    }

    /// The next node, which may have been superseded.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<NodeId> {
        self.open_list.pop(&self.nodes, self.bound)
    }

    /// No priority in the open list is lower. `u64::MAX` if it is empty.
    pub(crate) fn floor(&self) -> u64 {
        self.open_list.floor()
    }

    /// Opens a node's successors, and returns the work done.
    #[inline(always)]
    pub(crate) fn expand<S: Space>(
        &mut self,
        space: &S,
        id: NodeId,
        observer: &mut impl Observer<S::Place>,
    ) -> u64 {
        debug_assert!(!self.nodes[id as usize].closed, "a node leaves the open list only once");
        self.nodes[id as usize].closed = true;
        let node = self.nodes[id as usize];
        self.expanded += 1;
        observer.see(|| self.event(space, EventKind::Expanded, id));
        let work = space
            .expand(node, &mut Expansion { frontier: self, space, observer, id, g: node.g, rank: node.rank });
        observer.see(|| self.event(space, EventKind::Closed, id));
        work
    }

    /// What it means that the open list is empty with no goal found.
    pub(crate) fn exhausted(&self) -> Result<Progress> {
        if self.overflowed { Err(Error::Overflow) } else { Ok(Progress::Exhausted) }
    }

    pub(crate) fn event<S: Space>(&self, space: &S, kind: EventKind, id: NodeId) -> Event<S::Place> {
        let node = &self.nodes[id as usize];
        let parent = (node.parent != NO_NODE).then(|| self.nodes[node.parent as usize].key);
        Event {
            kind,
            node: node.key,
            parent,
            g: Cost(node.g),
            h: Cost(space.estimate(node.key)),
            floor: 0,
            parent_floor: 0,
        }
        .map(|key| space.place(key))
    }
}

struct Expansion<'a, S, W> {
    frontier: &'a mut Frontier,
    space: &'a S,
    observer: &'a mut W,
    id: NodeId,
    g: u64,
    rank: u32,
}

impl<S: Space, W: Observer<S::Place>> Successors for Expansion<'_, S, W> {
    #[inline(always)]
    fn offer_ranked(&mut self, key: Key, cost: u64, rank: u32, via: Via) {
        let g = self.g.saturating_add(cost);
        if g == u64::MAX {
            self.frontier.overflowed = true;
        } else {
            let node = Node { rank: self.rank + rank, ..Node::new(key, g, self.id, via) };
            if S::BATCHED {
                self.frontier.add_to_batch(self.space, node, self.observer);
            } else {
                self.frontier.open(self.space, node, self.observer);
            }
        }
    }
}
