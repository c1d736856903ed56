//! Smoothing: replacing a path's unnecessary bends with straight lines.

use alloc::{vec, vec::Vec};

use super::Path;
use super::pull::{Puller, Stop};
use super::sweep::Sweep;
use super::walk::{Move, Walk};
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::geom::{Cell, Frame, Place, Pos};
use crate::map::{ClassId, Fingerprint, Map, View};

/// How a waypoint is reached from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Segment {
    /// A straight run of the path's own steps.
    Steps,
    /// A line that smoothing added.
    Line,
    Hop,
}

/// A path of straight lines at any angle between the centres of cells. [`Path::smooth`] creates it.
///
/// ```
/// use giljabi::Map;
/// let map: Map = ".....\n..#..\n.....".parse()?;
/// let path = map.path((0, 0), (4, 1))?;
/// let smooth = path.smooth(&map, 0.1)?;
/// assert_eq!(smooth.waypoints(), [(0, 0), (2, 0), (4, 1)]);
/// assert!(smooth.cost() < path.cost());
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, PartialEq)]
#[doc(alias = "string pulling")]
pub struct SmoothPath {
    waypoints: Vec<Cell>,
    floors: Vec<u16>,
    /// One for each waypoint after the first.
    segments: Vec<Segment>,
    cost: Cost,
    radius: f32,
    covered: u8,
    class: ClassId,
    frame: Frame,
    fingerprint: Fingerprint,
}

impl SmoothPath {
    /// The greatest radius, in cell lengths.
    pub const MAX_RADIUS: f32 = 16.0;

    /// Returns the start, each cell at which the path turns, and the end. They are all cells of the original
    /// path, in the same order.
    pub fn waypoints(&self) -> &[Cell] {
        &self.waypoints
    }

    /// Returns whether the waypoint with this index is reached by a hop: a single move across a wrapped edge
    /// or through a link.
    pub fn hops_to(&self, waypoint: usize) -> bool {
        self.segments.get(waypoint.wrapping_sub(1)) == Some(&Segment::Hop)
    }

    /// Returns the floor of the waypoint with this index, or 0 if there is no such waypoint.
    pub fn floor_at(&self, waypoint: usize) -> u16 {
        self.floors.get(waypoint).copied().unwrap_or(0)
    }

    fn pos(&self, waypoint: usize) -> Pos {
        self.frame.pos_unchecked(Place::new(self.waypoints[waypoint], self.floor_at(waypoint)))
    }

    /// Returns the cost of the smoothed path. A line that smoothing added costs its length times the cost of
    /// the terrain that it crosses. The steps and hops that were kept have their usual cost. Turns cost
    /// nothing.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// Returns whether every added line is still clear, and every step and hop that was kept is still legal.
    ///
    /// This takes one comparison if the map is unchanged.
    pub fn is_valid(&self, map: &Map) -> bool {
        if map.fingerprint == self.fingerprint {
            return true;
        }
        let Some(view) = map.view(self.class).ok().filter(|view| *view.frame == self.frame) else {
            return false;
        };
        let (sweep, frame) = (Sweep::new(map, view, self.radius), view.frame);
        let is_legal = |(index, segment): (usize, &Segment)| {
            let [from, to] = [index, index + 1].map(|end| self.pos(end));
            match segment {
                Segment::Line => sweep.cost(from, to).is_some(),
                Segment::Hop => view.move_cost(from, to).is_some(),
                Segment::Steps => {
                    let (dir, length) = frame.point(from).line_to(frame.point(to));
                    let inside = if index == 0 { self.covered.saturating_sub(1).into() } else { 0 };
                    (inside..length).all(|step| {
                        view.steps(frame.pos_of(frame.point(from).moved(dir, step))).contains(dir)
                    })
                }
            }
        };
        (self.covered > 0 || view.is_open(self.pos(0))) && self.segments.iter().enumerate().all(is_legal)
    }
}

impl core::fmt::Debug for SmoothPath {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("SmoothPath")
            .field("cost", &self.cost)
            .field("waypoints", &self.waypoints)
            .finish_non_exhaustive()
    }
}

impl Path {
    /// Replaces parts of the path with straight lines, for a unit that steers. `radius` is the unit's radius
    /// in cell lengths. The result is short, but not always the shortest possible.
    ///
    /// On an added line, the unit never touches a wall or the edge of the map, not even at a corner. With a
    /// radius of 0.5, therefore, no line starts from a cell beside a wall. A line touches only cells where
    /// the unit's class fits. It never costs more than the part that it replaces, so it takes no short cut
    /// through a swamp.
    ///
    /// A line also keeps away from the cells at an [edge](crate::Edge).
    ///
    /// Where no such line is found, the path keeps its original steps, whatever the radius is. Hops are
    /// always kept.
    ///
    /// Smoothing looks only at the map, not at the query. A line may cross cells that the query avoided, or
    /// miss cells that the query had to visit.
    ///
    /// # Errors
    /// The radius is not from 0 to [`SmoothPath::MAX_RADIUS`], the path is not [valid](Path::is_valid) on `map`, or
    /// edits have raised its cost past [`Cost::MAX`].
    pub fn smooth(&self, map: &Map, radius: f32) -> Result<SmoothPath> {
        if !(0.0..=SmoothPath::MAX_RADIUS).contains(&radius) {
            return Err(Error::OutOfRange { what: "a radius", value: radius, range: "from 0 to 16" });
        }
        if !self.is_valid(map) {
            return Err(Error::InvalidPath);
        }
        let view = map.view(self.class)?;
        let stops = self.stops(view).ok_or(Error::InvalidPath)?;
        let puller = Puller { stops: &stops, sweep: Sweep::new(map, view, radius) };

        let (mut waypoints, mut segments, mut cost) = (vec![self.start()], Vec::new(), 0);
        let (mut here, mut floors) = (0, vec![self.floor_at(0)]);
        while let Some(next) = stops.get(here + 1) {
            let last = (here + 1..stops.len()).take_while(|&stop| stops[stop].run_start < stop).last();
            let kept = match last {
                Some(last) => puller.pull(here, last),
                None => vec![(here + 1, next.paid - stops[here].paid)],
            };
            for (stop, segment_cost) in kept {
                segments.push(match stops[stop].run_start {
                    start if start == stop => Segment::Hop,
                    start if start <= here => Segment::Steps,
                    _ => Segment::Line,
                });
                waypoints.push(self.frame.cell(stops[stop].pos));
                floors.push(self.frame.floor_of(stops[stop].pos));
                (here, cost) = (stop, cost + segment_cost);
            }
        }
        let cost =
            u64::try_from(cost).ok().map(Cost).filter(|&cost| cost <= Cost::MAX).ok_or(Error::Overflow)?;
        let Self { covered, class, frame, .. } = *self;
        Ok(SmoothPath {
            waypoints,
            floors,
            segments,
            cost,
            radius,
            covered,
            class,
            frame,
            fingerprint: map.fingerprint,
        })
    }

    fn stops(&self, view: View<'_>) -> Option<Vec<Stop>> {
        // A unit that leaves a building pays the cheapest cost for the cells under it.
        let price = |pos: Pos| if view.is_open(pos) { view.price(pos) } else { view.layer.cheapest.into() };
        let mut walk = Walk::new(self);
        let mut stops = vec![Stop { pos: walk.pos, paid: 0, crossed: 0, run_start: 0 }];
        let (mut heading, mut paid, mut crossed, mut run_start) = (None, 0, 0, 0);
        loop {
            let from = walk.pos;
            match walk.advance(self) {
                None => return Some(stops),
                Some(Move::Step(dir)) => {
                    let length = view.step_length(dir);
                    paid += u128::from(view.step_cost_through_walls(from, dir, walk.pos));
                    crossed += u128::from(length * (price(from) + price(walk.pos)) / 2);
                    if heading.replace(dir) != Some(dir) {
                        run_start = stops.len() - 1;
                    }
                }
                Some(Move::Hop) => {
                    paid += u128::from(view.move_cost(from, walk.pos)?);
                    (heading, run_start) = (None, stops.len());
                }
            }
            stops.push(Stop { pos: walk.pos, paid, crossed, run_start });
        }
    }
}
