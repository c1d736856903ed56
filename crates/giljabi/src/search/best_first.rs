//! Choosing the quickest space that can serve a plan, and running the best-first loop on it.

use super::algorithm::Algorithm;
use super::departure::Departure;
use super::event::Watch;
use super::frontier::{Frontier, NO_NODE, Node, Progress, Space};
use super::grid::{Grid, ToCell};
use super::jump::{AnyTarget, Jump, NEAR_PATH, OneCell};
use super::order::Order;
use super::plan::Plan;
use super::sharpened::Sharpened;
use super::table::Key;
use super::targets::Targets;
use super::trace::Keys;
use super::walker::{Until, seed};
use crate::budget::Budget;
use crate::cost::SIDE;
use crate::error::Result;
use crate::geom::{Cell, Pos};
use crate::index::PathIndex;
use crate::map::View;
use crate::map::boards::Boards;

/// One slice of a search.
pub(super) struct BestFirst<'a> {
    pub(super) view: View<'a>,
    pub(super) plan: &'a Plan,
    pub(super) targets: &'a Targets,
    pub(super) departure: &'a Departure,
    pub(super) frontier: &'a mut Frontier,
    /// Set to what the frontier's keys are.
    pub(super) keys: &'a mut Keys,
    /// An earlier slice has begun the search.
    pub(super) seeded: bool,
    pub(super) budget: &'a mut Budget,
}

/// The boards, if the plan is to jump.
pub(super) fn jump_boards<'a>(view: View<'a>, plan: &Plan) -> Option<&'a Boards> {
    let may_jump = matches!(plan.options.algorithm, Algorithm::Auto | Algorithm::Jump);
    view.layer.boards.as_ref().filter(|_| may_jump && view.layer.uniform && plan.is_plain(view))
}

impl BestFirst<'_> {
    /// Jump search for a short path alone, which is exhausted if there is none.
    pub(super) fn near(mut self, watch: &mut impl Watch<Cell>) -> Result<Progress> {
        let view = self.view;
        let Some(boards) = jump_boards(view, self.plan) else { return Ok(Progress::Exhausted) };
        let space = Jump::new(
            view,
            boards,
            OneCell::<true>::new(view, boards, view.frame.point(self.targets.likeliest())),
        );
        *self.keys = Keys::Points;
        self.seed(&space, watch);
        self.frontier.limit(NEAR_PATH * SIDE * u64::from(view.layer.cheapest));
        self.search(&space, watch)
    }

    pub(super) fn run(mut self, watch: &mut impl Watch<Cell>) -> Result<Progress> {
        let Self { view, plan, targets, .. } = self;
        let frame = view.frame;
        if let Some(boards) = jump_boards(view, plan) {
            *self.keys = Keys::Points;
            return match targets.single() {
                Some(goal) => self.sharpen(
                    &Jump::new(view, boards, OneCell::<false>::new(view, boards, frame.point(goal))),
                    watch,
                ),
                None => self.search(&Jump::new(view, boards, AnyTarget { frame, targets }), watch),
            };
        }
        if plan.is_plain(view)
            && plan.order() == Order::Cheapest
            && !frame.wraps()
            && let (Some(goal), Some(metric)) = (targets.single(), plan.options.estimate.gauge(view))
        {
            *self.keys = Keys::Positions;
            let prunes = plan.options.algorithm == Algorithm::Auto;
            return self.sharpen(&Grid::new(view, ToCell::new(view, goal, metric), prunes), watch);
        }
        let walker = plan.walker(view, Until::Targets(targets));
        *self.keys = walker.keys();
        if !core::mem::replace(&mut self.seeded, true) {
            walker.seed(self.frontier, self.departure, watch);
        }
        self.sharpen(&walker, watch)
    }

    /// Searches with the bake's landmarks, if there are any to use.
    fn sharpen<S: Space<Place = Cell>>(
        &mut self,
        space: &S,
        watch: &mut impl Watch<Cell>,
    ) -> Result<Progress> {
        match (self.plan.index(self.view), self.targets.single()) {
            (Some((PathIndex::Landmarks(landmarks), _)), Some(goal)) => {
                let (frame, bounds) = (self.view.frame, landmarks.toward(self.view, goal));
                self.search(&Sharpened { space, keys: *self.keys, frame, bounds }, watch)
            }
            _ => self.search(space, watch),
        }
    }

    #[inline(never)]
    fn search<S: Space<Place = Cell>>(
        &mut self,
        space: &S,
        watch: &mut impl Watch<Cell>,
    ) -> Result<Progress> {
        self.seed(space, watch);
        self.frontier.advance(space, self.budget, watch)
    }

    fn seed<S: Space<Place = Cell>>(&mut self, space: &S, watch: &mut impl Watch<Cell>) {
        if !core::mem::replace(&mut self.seeded, true) {
            let key = |pos: Pos| {
                if *self.keys == Keys::Points { Key::from(self.view.frame.point(pos)) } else { pos.into() }
            };
            let exits = self
                .departure
                .exits()
                .iter()
                .map(|exit| Node::new(key(exit.pos), exit.cost, NO_NODE, exit.via));
            seed(space, self.frontier, self.view, self.departure, key(self.departure.start), exits, watch);
        }
    }
}
