//! Filling a field by block search, which is several times as fast as going cell by cell.

use super::flow::{Flow, Way};
use crate::budget::Budget;
use crate::geom::block::{Block, WIDTH};
use crate::geom::{Frame, Point, Pos, Shape};
use crate::map::View;
use crate::search::{
    Attempt, BlockSearch, Direction, Ground, Guide, Kernel, NO_WAY, Scale, Step, UNREACHED, WORK_FOR_WAYS,
    Ways,
};

/// The first goal in a block sets the whole block up.
const WORK_A_GOAL: u64 = 2;

#[derive(Clone, Copy, Debug)]
enum Stage {
    /// Entering the goals, from this one on.
    Goals(usize),
    Search,
    /// Writing the ways of the blocks, from this one on.
    Ways(usize),
    /// Writing the ways that lead through links and across wrapped edges, from this one on.
    Hops(usize),
    Done,
}

#[derive(Clone, Debug)]
pub(super) struct BlockField {
    stage: Stage,
    /// Its distances are the field's costs.
    search: BlockSearch,
}

impl BlockField {
    pub(super) fn new() -> Self {
        Self { stage: Stage::Goals(0), search: BlockSearch::default() }
    }

    /// `scale` is reversible.
    pub(super) fn begin(&mut self, view: View<'_>, scale: Scale) {
        self.search.reset(Kernel { rule: view.layer.rule, scale, direction: Direction::Backward });
        self.stage = Stage::Goals(0);
    }

    /// Every way of `flow` starts as [`Way::ARRIVED`]. It fails, with `flow` untouched, if the costs are too high.
    pub(super) fn advance(
        &mut self,
        ground: Ground<'_>,
        goals: &[(Pos, u64)],
        flow: &mut Flow,
        budget: &mut Budget,
    ) -> Attempt {
        let view = ground.view;
        while !budget.is_spent() {
            self.stage = match self.stage {
                Stage::Goals(next) => goals.get(next).map_or(Stage::Search, |&(goal, cost)| {
                    if ground.can_end_at(goal) {
                        self.search.seed_at_cost(view, goal, cost);
                    }
                    budget.spend(WORK_A_GOAL);
                    Stage::Goals(next + 1)
                }),
                Stage::Search => match self.search.step(ground, &Guide::default(), budget) {
                    _ if !self.search.is_sound(view) => return Attempt::Failed,
                    Step::Finished => Stage::Ways(0),
                    _ => Stage::Search,
                },
                Stage::Ways(next) if next < self.search.block_count() => {
                    let ways = self.search.ways(ground, next as u32);
                    write_ways(flow, self.search.block(next as u32), &ways);
                    budget.spend(WORK_FOR_WAYS);
                    Stage::Ways(next + 1)
                }
                Stage::Ways(_) => Stage::Hops(0),
                Stage::Hops(next) if next < self.search.arrival_count() => {
                    self.write_hop(view.frame, flow, next);
                    budget.spend(2);
                    Stage::Hops(next + 1)
                }
                Stage::Hops(_) | Stage::Done => Stage::Done,
            };
            if let Stage::Done = self.stage {
                return Attempt::Succeeded;
            }
        }
        Attempt::Pending
    }

    /// A step goes before a hop of the same cost, so that free links form no loop.
    fn write_hop(&self, frame: &Frame, flow: &mut Flow, index: usize) {
        let Some((pos, arrival)) = self.search.final_arrival(frame, index) else { return };
        let slot = flow.slots.of(pos);
        if flow.ways[slot] == Way::ARRIVED {
            flow.ways[slot] = arrival.dir().map_or(Way::LINK, |dir| Way::step(dir.opposite()));
            flow.exits.extend(arrival.dir().is_none().then_some((slot, arrival.from)));
        }
    }

    /// No cell has a cost until the field is complete.
    #[inline]
    pub(super) fn cost(&self, point: Point) -> Option<u64> {
        let distance = if let Stage::Done = self.stage { self.search.distance(point) } else { UNREACHED };
        (distance < UNREACHED).then(|| self.search.scale().exact_cost(distance))
    }
}

fn write_ways(flow: &mut Flow, block: Block, ways: &Ways) {
    let (frame, slots) = (flow.frame, flow.slots);
    for (y, ways) in ways.iter().enumerate() {
        let first = frame.pos_of(block.point([0, y]));
        if frame.shape != Shape::Diamond
            && frame.whole().contains(first)
            && first.x + WIDTH as i32 <= frame.columns
        {
            let row = &mut flow.ways[slots.of(first)..][..WIDTH];
            let merged: [Way; WIDTH] = core::array::from_fn(|x| better(row[x], ways[x]));
            row.copy_from_slice(&merged);
            continue;
        }
        for (x, &new) in ways.iter().enumerate().filter(|&(_, &new)| new != NO_WAY) {
            let slot = slots.of(frame.pos_of(block.point([x, y])));
            flow.ways[slot] = better(flow.ways[slot], new);
        }
    }
}

/// Two blocks may each have a way for a cell that they share. A straight step comes first, then a diagonal one, then
/// [`Way::ARRIVED`], and no way last. The last three have odd numbers, in that order.
#[inline(always)]
fn better(old: Way, new: u8) -> Way {
    let rank = |way: u8| way | (way & 1) << 4;
    Way(rank(old.0).min(rank(new)) & 15)
}
