//! A survey by block search. It keeps each cell's step back, because a [`Range`](super::Range) gives paths with no map.

use alloc::vec::Vec;

use crate::budget::Budget;
use crate::geom::block::Block;
use crate::geom::{Dir, Frame, Point, Pos};
use crate::search::blocks::{
    BlockId, BlockSearch, Direction, Ground, Guide, Kernel, NO_WAY, Scale, Step, UNREACHED, WORK_FOR_WAYS,
    Ways, link_to,
};
use crate::search::engine::{NO_NODE, Node, VIA_HOP, VIA_START};
use crate::search::line::Attempt;

#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    #[default]
    Search,
    /// Asking whether the cells of a block are wanted.
    Test(BlockId),
    /// Finding each block's steps back, in the order of their ids.
    Ways,
    Done,
}

#[derive(Clone, Debug, Default)]
pub(super) struct BlockRange {
    stage: Stage,
    search: BlockSearch,
    start: Point,
    /// Only cells that cost this or less count as reached.
    limit: u64,
    ways: Vec<Ways>,
    /// The cheapest wanted cell so far.
    pub(super) wanted: Option<Point>,
}

impl BlockRange {
    /// `scale` is reversible, and `start` is open.
    pub(super) fn begin(&mut self, ground: Ground<'_>, scale: Scale, start: Pos, limit: u64) {
        self.search.reset(Kernel { rule: ground.view.layer.rule, scale, direction: Direction::Forward });
        self.search.limit(scale.above(limit));
        self.search.seed(ground.view, start);
        self.ways.clear();
        (self.stage, self.start, self.limit, self.wanted) =
            (Stage::Search, ground.view.frame.point(start), limit, None);
    }

    /// It fails if the distances do not fit in the scale.
    pub(super) fn advance(
        &mut self,
        ground: Ground<'_>,
        is_wanted: Option<&dyn Fn(Pos) -> bool>,
        budget: &mut Budget,
    ) -> Attempt {
        while !budget.is_spent() {
            self.stage = match self.stage {
                Stage::Search => match self.search.step(ground, &Guide::default(), budget) {
                    Step::Visited(id) if is_wanted.is_some() => Stage::Test(id),
                    Step::Visited(_) | Step::Pending => Stage::Search,
                    Step::Finished if self.search.is_sound(ground.view) => Stage::Ways,
                    Step::Finished => return Attempt::Failed,
                },
                Stage::Test(id) => {
                    budget
                        .spend(is_wanted.map_or(0, |is_wanted| self.test(ground.view.frame, id, is_wanted)));
                    Stage::Search
                }
                Stage::Ways if self.ways.len() < self.search.block_count() => {
                    self.ways.push(self.search.ways(ground, self.ways.len() as BlockId));
                    budget.spend(WORK_FOR_WAYS);
                    Stage::Ways
                }
                Stage::Ways | Stage::Done => Stage::Done,
            };
            if let Stage::Done = self.stage {
                return Attempt::Succeeded;
            }
        }
        Attempt::Pending
    }

    /// Returns the work done.
    fn test(&mut self, frame: &Frame, id: BlockId, is_wanted: &dyn Fn(Pos) -> bool) -> u64 {
        let (mut bound, mut tested) = (self.search.bound(), 0);
        for (point, distance) in self.search.home_cells(id) {
            if distance < bound {
                tested += 1;
                let cost = self.search.scale().exact_cost(distance);
                if is_wanted(frame.pos_of(point)) && cost <= self.limit {
                    (bound, self.wanted) = (distance, Some(point));
                }
            }
        }
        if bound < self.search.bound() {
            self.limit = self.search.scale().exact_cost(bound);
            self.search.limit(bound);
        }
        16 + tested / 2
    }

    fn cost_of(&self, distance: u32) -> Option<u64> {
        let is_final =
            matches!(self.stage, Stage::Done) && distance < UNREACHED && distance <= self.search.bound();
        is_final.then(|| self.search.scale().exact_cost(distance)).filter(|&cost| cost <= self.limit)
    }

    pub(super) fn cost_to(&self, point: Point) -> Option<u64> {
        self.cost_of(self.search.distance(point))
    }

    /// The start, and then the other cells block by block.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Point, u64)> {
        let all = (0..self.search.block_count()).flat_map(|id| self.search.home_cells(id as BlockId));
        let cells = core::iter::once((self.start, 0)).chain(all.filter(|cell| cell.0 != self.start));
        cells.filter_map(|(point, distance)| Some((point, self.cost_of(distance)?)))
    }

    /// Starts a chain of nodes that leads back from a cell that was reached. Its end is node 1.
    pub(super) fn begin_chain(&self, end: Point, nodes: &mut Vec<Node>) {
        nodes.clear();
        nodes.extend([Node::new(end.into(), self.cost_to(end).unwrap_or(0), NO_NODE, VIA_START); 2]);
    }

    /// Returns whether the chain has come to the start.
    pub(super) fn extend_chain(&self, frame: &Frame, nodes: &mut Vec<Node>, budget: &mut Budget) -> bool {
        while let Some((parent, via)) = self.parent(frame, nodes[nodes.len() - 1].key.point()) {
            if !budget.take_unit() {
                return false;
            }
            link_to(nodes, parent, via);
        }
        true
    }

    fn parent(&self, frame: &Frame, point: Point) -> Option<(Point, u8)> {
        let distance = self.search.distance(point);
        let step = Block::covering(point, point).find_map(|block| {
            let (id, [x, y]) = (self.search.find(block)?, block.place(point)?);
            // A block beyond the limit may not have heard of the cell's last distance.
            Some(self.ways[id as usize][y][x])
                .filter(|&way| way != NO_WAY && self.search.tile(id).get([x, y]) == distance)
        });
        if let Some(way) = step {
            return Some((point.moved(Dir::new(way), 1), VIA_START));
        }
        let arrival = self.search.arrival(frame.pos_of(point), distance)?;
        Some((
            frame.point(arrival.from),
            if arrival.is_in_line(frame, point) { VIA_START } else { VIA_START | VIA_HOP },
        ))
    }
}
