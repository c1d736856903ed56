//! Block search for one leg of a query.

use alloc::vec::Vec;

use super::block_search::{BlockSearch, Step};
use super::descent::Descent;
use super::ground::Ground;
use super::guide::{DistanceBound, Guide};
use super::hops::{Arrival, Kind, blocks_affected_by};
use super::kernel::Kernel;
use super::landmarks::{GoalDistances, LandmarkBound, Landmarks};
use super::pass::Direction;
use super::scale::Scale;
use super::store::BlockId;
use super::tile::{Tile, UNREACHED};
use crate::budget::Budget;
use crate::cost::Cost;
use crate::geom::{Place, Point, Pos, Window};
use crate::map::View;
use crate::search::engine::Frontier;
use crate::search::event::{Event, EventKind, Observer};
use crate::search::goal::Targets;
use crate::search::line::Attempt;
use crate::search::unit::Departure;

/// A larger edit is not followed block by block.
const MOST_BLOCKS_AN_EDIT: usize = 16;

/// What the search is given in each slice.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) ground: Ground<'a>,
    pub(crate) departure: &'a Departure,
    pub(crate) targets: &'a Targets,
    /// They are in the search's scale, and there is one target.
    pub(crate) landmarks: Option<&'a Landmarks>,
    /// The most that the path may cost, or `u64::MAX`.
    pub(crate) limit: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Pending,
    /// The frontier holds the path, as a chain of points that ends at [`Descent::END`].
    Found,
    /// No target can be reached.
    Exhausted,
    TooFar,
    /// The distances do not fit in the scale, or it cannot express some cost.
    Unfit,
}

#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    #[default]
    Seed,
    Search,
    Descend(Descent),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BlockPath {
    stage: Stage,
    pub(crate) search: BlockSearch,
    distance_bound: DistanceBound,
    goal_distances: GoalDistances,
    /// The cheapest target so far: its distance, its point and a block that holds it.
    best: Option<(u32, Point, BlockId)>,
    /// For each block, the distances that an observer has been told.
    reported: Vec<Tile>,
    /// A target has been reached, though perhaps past the limit.
    has_met_target: bool,
    reads_landmarks: bool,
    /// The keys in the open list stay lower bounds when cells become cheaper.
    does_guide_hold: bool,
    /// How many visits edits have added.
    disturbed: usize,
}

impl BlockPath {
    pub(crate) fn begin(&mut self, request: Request<'_>, scale: Scale) {
        let view = request.ground.view;
        self.search.reset(Kernel { rule: view.layer.rule, scale, direction: Direction::Forward });
        self.search.limit(scale.above(request.limit));
        self.distance_bound.reset(view, &request.targets.heuristic, scale, request.departure.start);
        self.reported.clear();
        (self.stage, self.best, self.disturbed, self.has_met_target) = (Stage::Seed, None, 0, false);
        self.reads_landmarks = request.landmarks.is_some();
        self.does_guide_hold = !self.reads_landmarks && !self.distance_bound.counts_cheap_cells;
    }

    pub(crate) fn forget_landmarks(&mut self) {
        self.reads_landmarks = false;
    }

    /// Returns whether the search stays exact although the moves in `window` have changed.
    ///
    /// Where they have become dearer, the old distances are still lower bounds, and the descent notices if its path
    /// takes such a move. Where they have become cheaper, the blocks are relaxed again.
    pub(crate) fn absorbs(&mut self, view: View<'_>, window: Window, is_easier: bool) -> bool {
        let is_descending = matches!(self.stage, Stage::Descend(_));
        if !is_easier && !is_descending {
            return true;
        }
        if is_easier && !self.does_guide_hold
            || blocks_affected_by(view, window).nth(MOST_BLOCKS_AN_EDIT).is_some()
        {
            return false;
        }
        let visited =
            blocks_affected_by(view, window).filter(|&block| self.search.has_visited(block)).count();
        if visited == 0 {
            return true;
        }
        self.disturbed += visited;
        // The limit lets the search end, however often the map is edited.
        if is_descending || self.disturbed > MOST_BLOCKS_AN_EDIT + self.search.block_count() {
            return false;
        }
        blocks_affected_by(view, window).for_each(|block| self.search.disturb(block));
        true
    }

    pub(crate) fn is_cut(&self) -> bool {
        matches!(self.stage, Stage::Descend(descent) if descent.is_cut)
    }

    pub(crate) fn advance<O: Observer<Place>>(
        &mut self,
        request: Request<'_>,
        frontier: &mut Frontier,
        budget: &mut Budget,
        observer: &mut O,
    ) -> Ending {
        self.reads_landmarks &= request.landmarks.is_some();
        let request = Request { landmarks: request.landmarks.filter(|_| self.reads_landmarks), ..request };
        let Request { ground, departure, targets, .. } = request;
        if let Stage::Seed = self.stage {
            if budget.is_spent() {
                return Ending::Pending;
            }
            budget.spend(self.seed(request));
            self.stage = Stage::Search;
        }
        while let Stage::Search = self.stage {
            let landmarks =
                request.landmarks.map(|landmarks| LandmarkBound { landmarks, goal: &self.goal_distances });
            match self.search.step(ground, &Guide { distance: Some(&self.distance_bound), landmarks }, budget)
            {
                Step::Pending => return Ending::Pending,
                Step::Visited(id) => {
                    if O::IS_WATCHING {
                        self.reported.resize(self.search.block_count(), Tile::UNREACHED);
                        self.search.report_visit(
                            ground,
                            &targets.heuristic,
                            id,
                            &mut self.reported[id as usize],
                            observer,
                        );
                    }
                    self.look_for_targets(request, id);
                }
                Step::Finished if !self.search.is_sound(ground.view) => return Ending::Unfit,
                Step::Finished => {
                    let Some((distance, end, block)) = self.best else {
                        let is_too_far = self.has_met_target || self.search.is_cut_short();
                        return if is_too_far { Ending::TooFar } else { Ending::Exhausted };
                    };
                    frontier.clear();
                    self.stage = Stage::Descend(Descent::new(end, distance, block, &mut frontier.nodes));
                }
            }
        }
        let Stage::Descend(descent) = &mut self.stage else { return Ending::Pending };
        match descent.advance(&self.search, ground, departure.start, &mut frontier.nodes, budget) {
            Attempt::Pending => Ending::Pending,
            Attempt::Failed => Ending::Unfit,
            Attempt::Succeeded => {
                observer.see(|| {
                    let (frame, end) = (ground.view.frame, frontier.nodes[Descent::END as usize]);
                    let node = frame.place(frame.pos_of(end.key.point()));
                    let parent =
                        self.search.parent(ground, end.key.point(), self.best.map_or(0, |best| best.0));
                    Event {
                        kind: EventKind::Closed,
                        node,
                        parent: parent.map(|pos| frame.place(pos)),
                        g: Cost(end.g),
                        h: Cost::ZERO,
                        floor: 0,
                        parent_floor: 0,
                    }
                });
                Ending::Found
            }
        }
    }

    /// Returns the work done.
    fn seed(&mut self, request: Request<'_>) -> u64 {
        let Request { ground, departure, targets, landmarks, .. } = request;
        for exit in departure.exits().iter().filter(|exit| ground.is_open(exit.pos)) {
            match exit.dir {
                None => self.search.seed(ground.view, exit.pos),
                Some(dir) => {
                    let arrival = Arrival {
                        from: departure.start,
                        cost: exit.cost,
                        extra: exit.extra,
                        kind: Kind::Exit(dir),
                    };
                    if let Some(arrival) = arrival.on(ground, exit.pos, Direction::Forward) {
                        self.search.arrive(ground.view, &Guide::default(), 0, exit.pos, arrival);
                    }
                }
            }
        }
        let Some(landmarks) = landmarks else { return 4 };
        let (distances, work) =
            landmarks.goal_distances(ground.view, &mut self.search.costs, targets.likeliest());
        self.goal_distances = distances;
        work
    }

    #[inline]
    fn look_for_targets(&mut self, request: Request<'_>, id: BlockId) {
        let (frame, block) = (request.ground.view.frame, self.search.block(id));
        let [min, max] = block.corners();
        let may_end_at = |&pos: &Pos| request.targets.is_listed() || !request.ground.mark(pos).is_pass_only;
        for point in request.targets.in_box(frame, min, max).filter(may_end_at).map(|pos| frame.point(pos)) {
            let distance = block.place(point).map_or(UNREACHED, |place| self.search.tile(id).get(place));
            if distance < self.search.bound() {
                self.best = Some((distance, point, id));
                self.search.limit(distance);
            }
            self.has_met_target |= distance < UNREACHED;
        }
    }
}
