//! Running the best-first loop with the expander that the strategy has chosen.

use super::strategy::{Expander, Strategy};
use crate::budget::Budget;
use crate::cost::SIDE;
use crate::error::Result;
use crate::geom::{Place, Pos};
use crate::map::boards::Boards;
use crate::search::engine::{Frontier, Key, NO_NODE, Node, Order, Progress, Space};
use crate::search::event::Observer;
use crate::search::expand::jps::{AnyTarget, Jps, JpsGoal, NEAR_PATH, OneCell, WithLinks};
use crate::search::expand::{AStar, Until, seed};
use crate::search::heuristic::ToCell;
use crate::search::unit::Keys;

/// One slice of a search.
pub(super) struct BestFirst<'a> {
    pub(super) strategy: Strategy<'a>,
    pub(super) frontier: &'a mut Frontier,
    /// Set to what the frontier's keys are.
    pub(super) keys: &'a mut Keys,
    /// An earlier slice has begun the search.
    pub(super) is_seeded: bool,
    pub(super) budget: &'a mut Budget,
}

impl BestFirst<'_> {
    pub(super) fn run(mut self, expander: Expander, observer: &mut impl Observer<Place>) -> Result<Progress> {
        let Strategy { view, plan, departure, targets, limit } = self.strategy;
        let (frame, goal) = (view.frame, targets.likeliest());
        match (expander, &view.layer.boards) {
            (Expander::NearJps, Some(boards)) => {
                *self.keys = Keys::Points;
                let space = Jps::new(view, boards, OneCell::<true>::new(view, boards, frame.point(goal)));
                self.seed(&space, observer);
                self.frontier.limit(NEAR_PATH * SIDE * u64::from(view.layer.cheapest));
                self.search(&space, observer)
            }
            (Expander::Jps, Some(boards)) if targets.single().is_some() => {
                self.jump(boards, OneCell::<false>::new(view, boards, frame.point(goal)), observer)
            }
            (Expander::Jps, Some(boards)) => self.jump(boards, AnyTarget { frame, targets }, observer),
            (Expander::NearAStar { limit }, _) => {
                self.strategy.limit = self.strategy.limit.min(limit);
                let quick =
                    self.strategy.quick_metric().map(|metric| Expander::AStar { metric, prunes: true });
                self.run(quick.unwrap_or(Expander::General), observer)
            }
            (Expander::AStar { metric, prunes }, _) => {
                *self.keys = Keys::Positions;
                self.search(&AStar::new(view, ToCell::new(view, goal, metric), prunes), observer)
            }
            _ => {
                let mut space = plan.general(view, Until::Targets(targets));
                if space.order != Order::Cheapest {
                    // Its open list is not in order of cost, so the moves themselves must keep to the limit.
                    space.limit = limit;
                }
                *self.keys = space.keys();
                if !core::mem::replace(&mut self.is_seeded, true) {
                    space.seed(self.frontier, departure, observer);
                    self.limit_open_list(&space);
                }
                self.search(&space, observer)
            }
        }
    }

    fn jump<G: JpsGoal>(
        &mut self,
        boards: &Boards,
        goal: G,
        observer: &mut impl Observer<Place>,
    ) -> Result<Progress> {
        let Strategy { view, targets, .. } = self.strategy;
        *self.keys = Keys::Points;
        if view.links.is_empty() {
            self.search(&Jps::new(view, boards, goal), observer)
        } else {
            self.search(
                &Jps::new(view, boards, WithLinks { goal, view, heuristic: &targets.heuristic }),
                observer,
            )
        }
    }

    #[inline(never)]
    fn search<S: Space<Place = Place>>(
        &mut self,
        space: &S,
        observer: &mut impl Observer<Place>,
    ) -> Result<Progress> {
        self.seed(space, observer);
        self.frontier.advance(space, self.budget, observer)
    }

    fn seed<S: Space<Place = Place>>(&mut self, space: &S, observer: &mut impl Observer<Place>) {
        if !core::mem::replace(&mut self.is_seeded, true) {
            let Strategy { view, departure, .. } = self.strategy;
            let key = |pos: Pos| {
                if *self.keys == Keys::Points { Key::from(view.frame.point(pos)) } else { pos.into() }
            };
            let exits =
                departure.exits().iter().map(|exit| Node::new(key(exit.pos), exit.cost, NO_NODE, exit.via));
            seed(space, self.frontier, view, departure, key(departure.start), exits, observer);
            self.limit_open_list(space);
        }
    }

    fn limit_open_list(&mut self, space: &impl Space) {
        if space.order() == Order::Cheapest {
            self.frontier.limit(self.strategy.limit.saturating_add(1));
        }
    }
}
