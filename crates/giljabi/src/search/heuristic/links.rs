//! Lower bounds that hold on a map with links, and take only the links near the query into account.

use super::distance::Boxes;
use crate::cost::SIDE;
use crate::geom::{Extent, Frame, Metric, Pos, Shape};
use crate::map::View;

/// With more links than this, a query does not look at each.
pub(super) const FEW_LINKS: usize = 16;

/// No path that takes a link is cheaper than the walk to an entry, plus what must be paid from there on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LinkBound {
    /// If there are none, an entry may be anywhere.
    pub(super) entries: Boxes,
    pub(super) beyond_entry: u64,
}

/// A cost that no walk between `pos` and the nearest entry, or if `inward` the nearest exit, is below. It is no use to
/// look farther than what costs `enough`.
pub(crate) fn cost_to_nearest_link(view: View<'_>, pos: Pos, inward: bool, enough: u64) -> u64 {
    // On a staggered map, one step crosses two rows.
    let cell = SIDE / if view.frame.shape == Shape::Diamond { 2 } else { 1 } * u64::from(view.layer.cheapest);
    let cap = (enough / cell + 1).min(1 << 28) as u32;
    u64::from(view.links.clearance(view.frame, pos, inward, cap)).saturating_mul(cell)
}

/// The distance on a map that is folded so that both ends of every long link fall on one place.
///
/// Stairs between floors that lie side by side all move a unit by a multiple of a floor's width. Folded by that width,
/// the distance is the one within a floor, and it holds however many stairs there are. Short links, such as doors and
/// jumps, lower the price of a length instead. Real floors are laid on top of each other, and each floor between a cell
/// and the goal adds the cost of the cheapest staircase.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fold {
    /// For each axis of the plane. Zero if it is not folded.
    pub(crate) periods: [u32; 2],
    /// The least that a length costs, in raw fixed point.
    pub(crate) rate: u64,
    /// The least that it costs to go up or down one floor.
    pub(crate) floor_rate: u64,
}

impl Fold {
    /// `None` if it would give no bound.
    pub(super) fn new(view: View<'_>) -> Option<Self> {
        let ([link_x, link_y], [wrap_x, wrap_y]) = (view.links.periods(), view.frame.periods());
        let periods = [gcd(link_x, wrap_x), gcd(link_y, wrap_y)];
        let rate = view.links.least_rate().min(SIDE * u64::from(view.layer.cheapest));
        (rate > 0 && periods != [1, 1]).then_some(Self {
            periods,
            rate,
            floor_rate: view.links.least_floor_rate(),
        })
    }

    #[inline]
    pub(super) fn length(&self, frame: &Frame, metric: Metric, pos: Pos, extent: Extent) -> u64 {
        let plane = frame.plane(frame.on_floor(pos, 0));
        metric.length([0, 1].map(|axis| {
            let (past_min, width) = (plane[axis] - extent.min[axis], extent.max[axis] - extent.min[axis]);
            let gap = match self.periods[axis] as i32 {
                0 => (past_min - width).max(-past_min),
                period => (past_min.rem_euclid(period) - width).min(period - past_min.rem_euclid(period)),
            };
            gap.max(0) as u64
        }))
    }
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}
