//! Reading a path back from the distances: from each cell to a neighbour whose distance is lower by just that step.

use alloc::vec::Vec;

use super::block_search::BlockSearch;
use super::ground::Ground;
use super::hops::{Arrival, Kind};
use super::store::BlockId;
use super::tile::{Tile, UNREACHED};
use crate::budget::Budget;
use crate::geom::block::{Block, WIDTH};
use crate::geom::{Dir, DirSet, Point, Pos};
use crate::search::engine::{NO_NODE, Node, NodeId, VIA_HOP, VIA_START};
use crate::search::line::Attempt;

/// It writes the path as a chain of nodes whose keys are points: the end first, and then each turn.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Descent {
    at: Point,
    distance: u32,
    /// A block that holds `at`.
    block: BlockId,
    /// The direction of the last step back, unless it was a hop.
    heading: Option<Dir>,
    cost: u64,
    /// It has taken a move that an edit has removed or repriced since the distances were found.
    pub(super) is_cut: bool,
}

impl Descent {
    /// The node that is the end of the path.
    pub(crate) const END: NodeId = 1;

    /// `nodes` holds only the node that stands for none.
    pub(crate) fn new(end: Point, distance: u32, block: BlockId, nodes: &mut Vec<Node>) -> Self {
        nodes.push(Node::new(end.into(), 0, NO_NODE, VIA_START));
        Self { at: end, distance, block, heading: None, cost: 0, is_cut: false }
    }

    /// It fails if the distances lead nowhere.
    pub(crate) fn advance(
        &mut self,
        search: &BlockSearch,
        ground: Ground<'_>,
        start: Pos,
        nodes: &mut Vec<Node>,
        budget: &mut Budget,
    ) -> Attempt {
        let frame = ground.view.frame;
        loop {
            let pos = frame.pos_of(self.at);
            if self.distance == 0 && pos == start {
                nodes[Self::END as usize].g = self.cost;
                return Attempt::Succeeded;
            }
            if budget.is_spent() {
                return Attempt::Pending;
            }
            let steps = self.descend_in_block(search, ground, nodes);
            budget.spend(1 + steps);
            if steps > 0 || self.change_block(search, ground) {
                continue;
            }
            match search.arrivals.at(pos, self.distance) {
                Some(arrival) => {
                    self.is_cut |= !is_still_there(arrival, ground, pos);
                    self.take_arrival(search, ground, arrival, nodes);
                }
                None if self.step_across_edit(search, ground, nodes) => budget.spend(8),
                None => return Attempt::Failed,
            }
        }
    }

    /// Goes to the lowest neighbour, whether or not the map still has that step. Returns whether there is one.
    #[cold]
    fn step_across_edit(&mut self, search: &BlockSearch, ground: Ground<'_>, nodes: &mut Vec<Node>) -> bool {
        let near = ground.view.layer.rule.dirs().map(|dir| self.at.moved(dir, 1)).chain([self.at]);
        let lowest =
            near.filter_map(|point| Some((search.least_distance(point)?, point))).min_by_key(|found| found.0);
        let Some(((distance, block), point)) = lowest.filter(|found| found.0.0 < self.distance) else {
            return false;
        };
        if point != self.at {
            link_to(nodes, point, VIA_START);
        }
        *self = Self { at: point, distance, block, heading: None, is_cut: true, ..*self };
        true
    }

    /// Steps back for as long as the present block explains the distance, or a stretch of that. Returns the steps.
    #[inline]
    fn descend_in_block(&mut self, search: &BlockSearch, ground: Ground<'_>, nodes: &mut Vec<Node>) -> u64 {
        const MOST_STEPS: u64 = 64;
        let (block, tile, frame) = (search.block(self.block), search.tile(self.block), ground.view.frame);
        let mut steps = 0;
        while steps < MOST_STEPS
            && let Some(back) = step_back(search, ground, (block, tile), self.at, self.distance, self.heading)
        {
            let (to, from) = (frame.pos_of(self.at), frame.pos_of(self.at.moved(back.0, 1)));
            self.cost += ground.view.step_cost(from, back.0.opposite(), to) + ground.mark(to).extra.0;
            (self.at, self.distance) = (self.at.moved(back.0, 1), back.1);
            if self.heading.replace(back.0) == Some(back.0) {
                nodes.pop();
            }
            link_to(nodes, self.at, VIA_START);
            steps += 1;
        }
        steps
    }

    /// Moves to another block that holds the cell and has a step back from it, if there is one.
    fn change_block(&mut self, search: &BlockSearch, ground: Ground<'_>) -> bool {
        let present = search.block(self.block);
        let others = Block::covering(self.at, self.at).filter(|&block| block != present);
        let explains = |&id: &BlockId| {
            step_back(
                search,
                ground,
                (search.block(id), search.tile(id)),
                self.at,
                self.distance,
                self.heading,
            )
            .is_some()
        };
        let found = others.filter_map(|block| search.store.find(block)).find(explains);
        self.block = found.unwrap_or(self.block);
        found.is_some()
    }

    fn take_arrival(
        &mut self,
        search: &BlockSearch,
        ground: Ground<'_>,
        arrival: Arrival,
        nodes: &mut Vec<Node>,
    ) {
        let (view, to) = (ground.view, self.at);
        self.at = view.frame.point(arrival.from);
        self.distance = self.distance.saturating_sub(arrival.length(view, search.kernel.scale).unwrap_or(0));
        self.cost = self.cost.saturating_add(arrival.cost);
        self.block = search.store.find(Block::home_of(self.at)).unwrap_or(self.block);
        self.heading = None;
        let is_in_line = arrival.is_in_line(view.frame, to);
        link_to(nodes, self.at, if is_in_line { VIA_START } else { VIA_START | VIA_HOP });
    }
}

/// Adds a node at `point` as the parent of the last one.
#[inline(always)]
pub(crate) fn link_to(nodes: &mut Vec<Node>, point: Point, via: u8) {
    let parent = nodes.len();
    (nodes[parent - 1].parent, nodes[parent - 1].via) = (parent as NodeId, via);
    nodes.push(Node::new(point.into(), 0, NO_NODE, VIA_START));
}

/// The direction to a neighbour in the block that a cheapest path to `at` comes from, and that neighbour's distance. It
/// prefers `heading`, so that paths turn no more than they must.
#[inline(always)]
pub(super) fn step_back(
    search: &BlockSearch,
    ground: Ground<'_>,
    (block, tile): (Block, &Tile),
    at: Point,
    distance: u32,
    heading: Option<Dir>,
) -> Option<(Dir, u32)> {
    let (view, scale) = (ground.view, search.kernel.scale);
    let (pos, [x, y]) = (view.frame.pos_of(at), block.place(at)?);
    if !ground.is_terrain_only() {
        return step_back_by_rules(search, ground, (pos, [x, y]), tile, distance, heading);
    }
    let price = view.price(pos) as u32;
    // A blocked cell has no price, and a difference that wraps round equals no distance.
    let wanted =
        [scale.side, scale.diagonal].map(|length| distance.wrapping_sub((price * length).min(UNREACHED)));
    let leads_here = |dir: Dir| {
        let (du, dv) = dir.delta();
        let place = [x.wrapping_add_signed(du as isize), y.wrapping_add_signed(dv as isize)];
        (place[0] | place[1] < WIDTH) & (tile.get(place) == wanted[dir.index() % 2])
    };
    let legal = if ground.is_open(pos) { ground.steps(pos) } else { DirSet(0) };
    let dir = match heading {
        Some(dir) if legal.contains(dir) & leads_here(dir) => dir,
        _ => {
            DirSet(legal.0 & (0..8).fold(0, |found, dir| found | u8::from(leads_here(Dir::new(dir))) << dir))
                .next()?
        }
    };
    Some((dir, wanted[dir.index() % 2]))
}

/// The same where edges or an overlay may give each step its own cost.
#[inline(never)]
fn step_back_by_rules(
    search: &BlockSearch,
    ground: Ground<'_>,
    (pos, [x, y]): (Pos, [usize; 2]),
    tile: &Tile,
    distance: u32,
    heading: Option<Dir>,
) -> Option<(Dir, u32)> {
    let (view, scale, mark) = (ground.view, search.kernel.scale, ground.mark(pos));
    let to_pay = distance
        .checked_sub(scale.round(mark.extra.0)?)
        .filter(|_| ground.is_open(pos) && !mark.is_occupied)?;
    heading.into_iter().chain(view.layer.rule.dirs()).find_map(|dir| {
        let (du, dv) = dir.delta();
        let place = [x.wrapping_add_signed(du as isize), y.wrapping_add_signed(dv as isize)];
        let before =
            Some(tile.get(place)).filter(|&before| place[0] | place[1] < WIDTH && before < to_pay)?;
        let from = view.frame.ahead(pos, dir);
        let (price, extra) = view.step_price(from, dir.opposite(), pos);
        let length = price * u64::from(scale.length(dir)) + u64::from(scale.round(extra)?);
        let leads_here = length == u64::from(to_pay - before)
            && ground.steps(from).contains(dir.opposite())
            && ground.is_open(from)
            && !ground.mark(from).ends_move;
        leads_here.then_some((dir, before))
    })
}

/// Whether the map still has the move, at that cost.
fn is_still_there(arrival: Arrival, ground: Ground<'_>, to: Pos) -> bool {
    let (view, cost) = (ground.view, arrival.cost.saturating_sub(ground.mark(to).extra.0));
    ground.is_open(to)
        && match arrival.kind {
            Kind::Link => view.hops(to, true).any(|hop| (hop.far, hop.cost) == (arrival.from, cost)),
            Kind::Step(dir) => {
                ground.steps_into(to).contains(dir.opposite())
                    && view.step_cost(arrival.from, dir, to) == cost
            }
            Kind::Exit(_) => true,
        }
}
