//! Wall following: head for the goal, go round what is in the way, then pull the route tight.

mod follow;
mod tighten;

use follow::Follower;
use tighten::Tightener;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::geom::{Dir, Place};
use crate::search::engine::{Frontier, NO_NODE, Node, NodeId, Progress, VIA_START};
use crate::search::event::Observer;
use crate::search::expand::General;
use crate::search::goal::Targets;
use crate::search::unit::Departure;

#[derive(Clone, Debug, Default)]
enum Stage {
    /// No exit leads to the target.
    #[default]
    Stuck,
    Follow(Follower),
    Tighten,
    /// Laying the tight route down as nodes, after this one, at its true cost.
    Price {
        last: NodeId,
    },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Wall {
    stage: Stage,
    tightener: Tightener,
    /// The node of the open cell at which the route starts.
    first: NodeId,
    pub(crate) facing: Option<Dir>,
}

impl Wall {
    pub(crate) fn begin(
        &mut self,
        space: General<'_>,
        departure: &Departure,
        targets: &Targets,
        frontier: &mut Frontier,
    ) {
        let (view, goal) = (space.view, targets.likeliest());
        let usable = departure.exits().iter().filter(|exit| !space.avoid.blocks(exit.pos));
        let Some(exit) = usable.into_iter().find(|exit| view.area(exit.pos) == view.area(goal)) else {
            self.stage = Stage::Stuck;
            return;
        };
        frontier.clear();
        self.first = frontier.record(Node::new(departure.start.into(), 0, NO_NODE, VIA_START));
        if exit.dir.is_some() {
            let g = space.exit_node(departure, exit).g;
            self.first = frontier.record(Node::new(exit.pos.into(), g, self.first, VIA_START));
        }
        self.facing = exit.dir.or(departure.facing);
        self.stage = Stage::Follow(Follower::new(view, self.first, exit.pos, goal));
    }

    /// The frontier's keys are positions, whatever the walker's would be.
    pub(crate) fn advance(
        &mut self,
        space: General<'_>,
        targets: &Targets,
        frontier: &mut Frontier,
        budget: &mut Budget,
        observer: &mut impl Observer<Place>,
    ) -> Result<Progress> {
        let view = space.view;
        loop {
            match &mut self.stage {
                Stage::Stuck => return Ok(Progress::Exhausted),
                Stage::Follow(follower) => match follower.advance(space, targets, frontier, budget, observer)
                {
                    Progress::Reached(end) => {
                        self.tightener.begin(self.first, end);
                        self.stage = Stage::Tighten;
                    }
                    progress => return Ok(progress),
                },
                Stage::Tighten if self.tightener.advance(space, &frontier.nodes, budget) => {
                    self.tightener.route.pop();
                    self.stage = Stage::Price { last: self.first };
                }
                Stage::Price { last } if budget.take_unit() => {
                    let Some(point) = self.tightener.route.pop() else { return Ok(Progress::Reached(*last)) };
                    let (from, pos) = (frontier.nodes[*last as usize], view.frame.pos_of(point));
                    let (dir, _) = view.frame.point(from.key.pos()).line_to(point);
                    let step = view.price(pos) * view.step_length(dir);
                    let turn = space.turn_cost(self.facing.replace(dir), dir);
                    let g =
                        from.g.checked_add(step).and_then(|g| g.checked_add(turn)).ok_or(Error::Overflow)?;
                    *last = frontier.record(Node::new(pos.into(), g, *last, VIA_START));
                }
                Stage::Tighten | Stage::Price { .. } => return Ok(Progress::Pending),
            }
        }
    }
}
