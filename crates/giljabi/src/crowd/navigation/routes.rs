//! The routes that were found last, which any unit with about the same start and goal may join.

use alloc::collections::VecDeque;
use alloc::sync::Arc;

use super::destination::Destination;
use crate::crowd::geometry::{Ground, Passage, Spot};
use crate::crowd::motion::Route;
use crate::map::ClassId;
use crate::stored::stored;

/// How many routes are kept. The units of one order ask one after another, so a few are enough.
const KEPT: usize = 32;
/// A unit joins a route that passes within this share of the distance that is left, or that ends as near to its goal.
/// That bounds its detour. The other two are the least and the most cells that this comes to.
const JOINING_SHARE: f32 = 0.15;
const LEAST_JOINING: f32 = 2.0;
const MOST_JOINING: f32 = 32.0;
/// This many cells do not count towards that distance. Short searches are cheap, and units that each have their own route
/// spread over every gap.
const SHORT_ROUTE: f32 = 40.0;

/// What a search was for.
#[derive(Clone, Debug)]
pub(super) struct Request {
    pub(super) class: ClassId,
    pub(super) chart: u8,
    pub(super) start: Spot,
    pub(super) destination: Destination,
    pub(super) is_detour: bool,
}

stored!(struct Request { class, chart, start, destination, is_detour });

/// A route, and how it came to be.
#[derive(Clone, Debug)]
pub(crate) struct Found<R = Arc<Route>> {
    pub(crate) route: R,
    pub(super) request: Request,
    /// The stamps of the map on which it was found, and of the last on which it was open.
    pub(super) stamp: u64,
    pub(super) open_on: u64,
    /// The step from which it is too old for a map that has changed.
    pub(super) expires: u64,
}

stored!(struct Found<u32> { route, request, stamp, open_on, expires });

#[derive(Clone, Debug, Default)]
pub(crate) struct Routes(pub(crate) VecDeque<Found>);

impl Routes {
    pub(super) fn add(&mut self, found: Found) {
        self.0.truncate(KEPT - 1);
        self.0.push_front(found);
    }
}

/// How far a route may be from a unit that has this many cells to go.
pub(super) fn joining_distance(cells: f32) -> f32 {
    (JOINING_SHARE * (cells - SHORT_ROUTE)).clamp(LEAST_JOINING, MOST_JOINING)
}

impl Request {
    /// Whether a route of about `cells` cells for this request ends where it would serve `other` too.
    pub(super) fn leads_like(&self, other: &Self, ground: &Ground<'_>, cells: f32) -> bool {
        (self.class, self.chart, self.is_detour) == (other.class, other.chart, other.is_detour)
            && match (&self.destination, &other.destination) {
                (&Destination::Spot(a), &Destination::Spot(b)) => {
                    ground.space.between(a, b).length() <= joining_distance(cells)
                }
                (Destination::Nearest(a), Destination::Nearest(b)) => a.cell == b.cell,
                (Destination::Area(a), Destination::Area(b)) => a == b,
                _ => false,
            }
    }
}

impl<R> Found<R> {
    pub(crate) fn with<Other>(&self, route: Other) -> Found<Other> {
        let Self { stamp, open_on, expires, .. } = *self;
        Found { route, request: self.request.clone(), stamp, open_on, expires }
    }
}

impl Found {
    /// The index of the cell at which a unit can join it, and the number of cells that it has looked at. The unit for
    /// which it was found may join from any distance.
    pub(super) fn entry(&self, request: &Request, ground: &Ground<'_>, is_own: bool) -> (Option<usize>, u64) {
        let (cells, from) = (&self.route.cells, request.start);
        let way = |index: usize| ground.space.between(from, Spot::centre(cells[index]));
        let nearest =
            (0..cells.len()).min_by_key(|&index| way(index).length_squared().to_bits()).unwrap_or(0);
        let can_join = |&index: &usize| {
            let (left, way) = ((cells.len() - index) as f32, way(index));
            let is_near =
                way.length() <= joining_distance(left) && self.request.leads_like(request, ground, left);
            (is_own || is_near) && ground.line(from, way, 0.0, &self.route.avoided).is_ok()
        };
        ([nearest, 0].into_iter().find(can_join), cells.len() as u64)
    }

    /// Whether each of its steps can still be taken.
    pub(super) fn is_open(&self, ground: &Ground<'_>) -> bool {
        self.route.cells.windows(2).all(|pair| ground.passage(pair[0], pair[1]) != Passage::Shut)
    }
}
