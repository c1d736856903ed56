//! The map as a space of single steps with everything that a query can add: links, wrap, cells to avoid, an
//! overlay, points per turn, a facing, any order and any goal. [`AStar`](super::astar::AStar) is the quick form for a query with none of that.

use crate::cost::SIDE;
use crate::geom::{Dir, Place, Pos};
use crate::map::{Rule, View};
use crate::search::engine::{
    Frontier, Key, NO_NODE, Node, Order, Space, Spread, Successors, VIA_HOP, VIA_START, Via,
};
use crate::search::event::Observer;
use crate::search::goal::Targets;
use crate::search::unit::{Avoid, Departure, Exit, Keys, PerTurn, Pose};

#[derive(Clone, Copy)]
pub(crate) enum Until<'a> {
    Targets(&'a Targets),
    Test(&'a dyn Fn(Pos) -> bool),
    Exhausted,
}

#[derive(Clone, Copy)]
pub(crate) struct General<'a> {
    pub(crate) view: View<'a>,
    pub(crate) avoid: &'a Avoid,
    pub(crate) until: Until<'a>,
    pub(crate) order: Order,
    pub(crate) quarter_turn: u64,
    /// To be passed in order. Only where keys are poses.
    pub(crate) stops: &'a [Pos],
    /// Moves that would cost more in all are not made.
    pub(crate) limit: u64,
    /// Follows moves against their direction, from the goal.
    pub(crate) backward: bool,
    /// If there is one, a node's `g` is a time and not a cost.
    pub(crate) per_turn: Option<PerTurn>,
}

impl<'a> General<'a> {
    pub(crate) fn new(view: View<'a>, avoid: &'a Avoid, quarter_turn: u64, until: Until<'a>) -> Self {
        Self {
            view,
            avoid,
            until,
            order: Order::Cheapest,
            quarter_turn,
            stops: &[],
            limit: u64::MAX,
            backward: false,
            per_turn: None,
        }
    }

    #[inline]
    pub(crate) fn keys(&self) -> Keys {
        if self.tracks_facing() || self.per_turn.is_some() { Keys::Poses } else { Keys::Positions }
    }

    #[inline]
    fn tracks_facing(&self) -> bool {
        self.quarter_turn > 0 || self.order == Order::FewestTurns
    }

    #[inline]
    pub(crate) fn pose(&self, key: Key) -> Pose {
        match self.keys() {
            Keys::Poses => {
                let pose = Pose::of(self.view.frame, key);
                Pose { passed: pose.passed % (self.stops.len() + 1), ..pose }
            }
            _ => Pose { pos: key.pos(), facing: None, passed: 0 },
        }
    }

    /// The key for arriving at `pose`, which may pass a stop.
    #[inline]
    pub(crate) fn key(&self, pose: Pose) -> Key {
        let passed = pose.passed + usize::from(self.stops.get(pose.passed) == Some(&pose.pos));
        if self.keys() == Keys::Poses {
            Pose { passed, facing: pose.facing.filter(|_| self.tracks_facing()), ..pose }.key(self.view.frame)
        } else {
            pose.pos.into()
        }
    }

    /// Offers a move in a search over several turns.
    ///
    /// Where a unit may wait, an earlier time is always better. Where it may not, a later turn with more points left may
    /// be the only way on, so there each turn has its own key.
    fn offer_in_turns(
        &self,
        per_turn: PerTurn,
        node: Node,
        to: Pose,
        cost: u64,
        via: Via,
        successors: &mut impl Successors,
    ) {
        let (frame, here) = (self.view.frame, self.avoid.mark(self.pose(node.key).pos));
        let now = per_turn.now(node.g, cost).filter(|_| !here.ends_move);
        let next = per_turn.next(node.g, cost).filter(|_| !here.is_pass_only);
        if self.avoid.may_end_at(to.pos) {
            now.or(next).into_iter().for_each(|time| successors.offer(self.key(to), time - node.g, via));
            return;
        }
        let (to, counts) = (self.pose(self.key(to)), self.stops.len() + 1);
        let turns_apart = (Pose::room_for_stops(frame) / counts).max(1) as u64;
        for time in now.into_iter().chain(next) {
            let passed = to.passed + counts * (per_turn.turn(time) % turns_apart) as usize;
            successors.offer(Pose { passed, ..to }.key(frame), time - node.g, via);
        }
    }

    /// What it costs to turn from `facing` to `dir`.
    #[inline]
    pub(crate) fn turn_cost(&self, facing: Option<Dir>, dir: Dir) -> u64 {
        turn_cost(self.view.layer.rule, self.quarter_turn, facing, dir)
    }

    #[inline]
    fn rank(&self, facing: Option<Dir>, dir: Option<Dir>) -> u32 {
        match self.order {
            Order::FewestTurns => u32::from(facing.is_some() && facing != dir),
            _ => 1,
        }
    }

    /// The node for standing at an exit, but for its parent.
    pub(crate) fn exit_node(&self, departure: &Departure, exit: &Exit) -> Node {
        let start = self.pose(self.key(Pose { pos: departure.start, facing: departure.facing, passed: 0 }));
        let Some(dir) = exit.dir else {
            return Node::new(self.key(Pose { passed: 0, ..start }), 0, NO_NODE, VIA_START);
        };
        let key = self.key(Pose { pos: exit.pos, facing: exit.dir, ..start });
        let g = exit
            .cost
            .saturating_add(self.turn_cost(departure.facing, dir))
            .saturating_add(self.avoid.mark(exit.pos).extra.0);
        Node { rank: self.rank(departure.facing, exit.dir), ..Node::new(key, g, NO_NODE, exit.via) }
    }

    /// Starts a search from a departure's exits.
    pub(crate) fn seed(
        &self,
        frontier: &mut Frontier,
        departure: &Departure,
        observer: &mut impl Observer<Place>,
    ) {
        let start = self.key(Pose { pos: departure.start, facing: departure.facing, passed: 0 });
        let exits = departure.exits().iter().filter(|exit| !self.avoid.blocks(exit.pos));
        let nodes = exits
            .map(|exit| self.exit_node(departure, exit))
            .filter(|node| node.g <= self.per_turn.map_or(self.limit, |points| points.0));
        seed(self, frontier, self.view, departure, start, nodes, observer);
    }
}

#[inline]
pub(crate) fn turn_cost(rule: Rule, quarter_turn: u64, facing: Option<Dir>, dir: Dir) -> u64 {
    const SIXTHS: [u64; 8] = [0, 0, 1, 2, 3, 3, 4, 5];
    let Some(facing) = facing.filter(|_| quarter_turn > 0) else { return 0 };
    let (apart, circle) = match rule {
        Rule::Hex => (SIXTHS[facing.index()].abs_diff(SIXTHS[dir.index()]), 6),
        _ => (facing.index().abs_diff(dir.index()) as u64, 8),
    };
    let cost = u128::from(quarter_turn) * u128::from(4 * apart.min(circle - apart)) / u128::from(circle);
    cost.try_into().unwrap_or(u64::MAX)
}

/// Starts a search of any space over a map. A blocked start is the parent of its exits, but is never queued.
pub(crate) fn seed<S: Space>(
    space: &S,
    frontier: &mut Frontier,
    view: View<'_>,
    departure: &Departure,
    start: Key,
    exits: impl Iterator<Item = Node> + Clone,
    observer: &mut impl Observer<S::Place>,
) {
    // No estimate holds at a blocked start, so the queue begins at the exit that seems the nearest.
    let nearest = exits.clone().map(|exit| exit.key).min_by_key(|&key| space.estimate(key));
    frontier.prepare(space, nearest.unwrap_or(start), SIDE * u64::from(view.layer.cheapest));
    let parent = match departure.covered {
        0 => NO_NODE,
        _ => frontier.record(Node::new(start, 0, NO_NODE, VIA_START)),
    };
    exits.for_each(|exit| frontier.open(space, Node { parent, ..exit }, observer));
}

impl Space for General<'_> {
    const SPREAD: Spread = Spread::Patches;
    type Place = Place;

    fn place(&self, key: Key) -> Place {
        self.view.frame.place(self.pose(key).pos)
    }

    fn order(&self) -> Order {
        self.order
    }

    fn estimate(&self, key: Key) -> u64 {
        let Until::Targets(targets) = self.until else { return 0 };
        targets.heuristic.estimate(self.view.frame, self.pose(key).pos)
    }

    fn is_goal(&self, key: Key) -> bool {
        let pose = self.pose(key);
        match self.until {
            Until::Targets(targets) => {
                pose.passed == self.stops.len()
                    && targets.contains(self.view.frame, pose.pos)
                    && (targets.is_listed() || self.avoid.may_end_at(pose.pos))
            }
            Until::Test(test) => test(pose.pos),
            Until::Exhausted => false,
        }
    }

    fn expand(&self, node: Node, successors: &mut impl Successors) -> u64 {
        let (view, pose) = (self.view, self.pose(node.key));
        let mut work = 0;
        let mut offer = |pos: Pos, facing: Option<Dir>, cost: u64, via: Via| {
            work += 1;
            let (to, mark) =
                (Pose { pos, facing, ..pose }, self.avoid.mark(if self.backward { pose.pos } else { pos }));
            let cost = cost.saturating_add(mark.extra.0);
            match self.per_turn {
                _ if mark.is_occupied => {}
                Some(per_turn) => self.offer_in_turns(per_turn, node, to, cost, via, successors),
                None if self.backward && (self.avoid.blocks(pos) || !self.avoid.may_leave(pos)) => {}
                None if node.g.saturating_add(cost) > self.limit => {}
                None => successors.offer_ranked(self.key(to), cost, self.rank(pose.facing, facing), via),
            }
        };
        if !self.backward && self.per_turn.is_none() && !self.avoid.may_leave(pose.pos) {
            return 0;
        }
        for dir in if self.backward {
            self.avoid.steps_into(view, pose.pos)
        } else {
            self.avoid.steps(view, pose.pos)
        } {
            let unwrapped = view.frame.ahead(pose.pos, dir);
            let Some(to) = view.frame.settle(unwrapped) else { continue };
            let cost = if self.backward {
                view.step_cost(to, dir.opposite(), pose.pos)
            } else {
                view.step_cost(pose.pos, dir, to)
            };
            let via = dir.index() as Via | if to == unwrapped { 0 } else { VIA_HOP };
            offer(to, Some(dir), cost.saturating_add(self.turn_cost(pose.facing, dir)), via);
        }
        if !view.links.is_empty() {
            for hop in view.hops(pose.pos, self.backward).filter(|hop| !self.avoid.is_wall(hop.far)) {
                offer(hop.far, pose.facing, hop.cost, VIA_START | VIA_HOP);
            }
        }
        work
    }
}
