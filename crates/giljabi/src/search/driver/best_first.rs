//! Running the best-first loop with the expander that the strategy has chosen.

use super::strategy::{Expander, Strategy};
use crate::budget::Budget;
use crate::cost::SIDE;
use crate::error::Result;
use crate::geom::{Cell, Pos};
use crate::search::engine::{Frontier, Key, NO_NODE, Node, Order, Progress, Space};
use crate::search::event::Observer;
use crate::search::expand::jps::{AnyTarget, Jps, NEAR_PATH, OneCell};
use crate::search::expand::{AStar, Until, seed};
use crate::search::heuristic::{ToCell, WithLandmarks};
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
    pub(super) fn run(mut self, expander: Expander, observer: &mut impl Observer<Cell>) -> Result<Progress> {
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
                *self.keys = Keys::Points;
                let space = Jps::new(view, boards, OneCell::<false>::new(view, boards, frame.point(goal)));
                self.search_with_landmarks(&space, observer)
            }
            (Expander::Jps, Some(boards)) => {
                *self.keys = Keys::Points;
                self.search(&Jps::new(view, boards, AnyTarget { frame, targets }), observer)
            }
            (Expander::AStar { metric, prunes }, _) => {
                *self.keys = Keys::Positions;
                self.search_with_landmarks(
                    &AStar::new(view, ToCell::new(view, goal, metric), prunes),
                    observer,
                )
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
                self.search_with_landmarks(&space, observer)
            }
        }
    }

    /// Uses the bake's landmarks, if there are any.
    fn search_with_landmarks<S: Space<Place = Cell>>(
        &mut self,
        space: &S,
        observer: &mut impl Observer<Cell>,
    ) -> Result<Progress> {
        let Strategy { view, targets, .. } = self.strategy;
        match self.strategy.landmarks().zip(targets.single()) {
            Some((landmarks, goal)) => {
                let (frame, bounds) = (view.frame, landmarks.toward(view, goal));
                self.search(&WithLandmarks { space, keys: *self.keys, frame, bounds }, observer)
            }
            None => self.search(space, observer),
        }
    }

    #[inline(never)]
    fn search<S: Space<Place = Cell>>(
        &mut self,
        space: &S,
        observer: &mut impl Observer<Cell>,
    ) -> Result<Progress> {
        self.seed(space, observer);
        self.frontier.advance(space, self.budget, observer)
    }

    fn seed<S: Space<Place = Cell>>(&mut self, space: &S, observer: &mut impl Observer<Cell>) {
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
