//! The scene, and the marks that both a terminal and a picture show.

use giljabi::{Cell, ClassId, Cost, Map, Path, Place, Polyline, Spot};

use super::layers::{Layers, Stroke};
use super::space;

/// A map and the things to mark on it. A scene does not say how they are drawn. Marks outside the map are not shown.
///
/// A [`Terminal`](crate::Terminal) shows only the start, the goals, paths, costs, and the cells to pass, to avoid
/// or to stop at, and explored cells. A [`Picture`](crate::Picture) shows everything.
///
/// Both show the map's stairs and edges, and draw its floors side by side. If a map has more than four floors, they
/// show only those that have marks, and at most 16. A plain cell or a point is on floor 0.
#[derive(Clone, Debug)]
pub struct Scene<'a> {
    pub(crate) map: &'a Map,
    marks: Vec<(Place, Mark)>,
    pub(crate) layers: Layers<'a>,
}

/// Where marks coincide, the greatest shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Explored,
    Cost(Cost),
    Avoided,
    EndsMove,
    Path,
    /// The turns count from 1.
    TurnEnd(u32),
    Stop,
    Goal,
    Start,
}

impl<'a> Scene<'a> {
    /// Creates a scene that shows the map with no marks.
    pub fn new(map: &'a Map) -> Self {
        Self { map, marks: Vec::new(), layers: Layers::default() }
    }

    /// Marks every cell of a path, and the [end of each turn](Path::turn_ends).
    #[must_use]
    pub fn path(mut self, path: &Path) -> Self {
        let shift = space::to_middle(self.map, space::unit_size(self.map, path.class()));
        let centres = path.waypoints().iter().map(|&cell| space::centre(self.map, cell));
        let points: Vec<_> = centres.map(|[x, y]| [x + shift[0], y + shift[1]]).collect();
        let mut first = 0;
        for hop in (1..points.len()).filter(|&waypoint| path.hops_to(waypoint)) {
            let (floor, next_floor) = (path.floor_at(first), path.floor_at(hop));
            self.layers.add_line(Stroke::Path, floor, points[first..hop].to_vec());
            if floor == next_floor {
                self.layers.add_line(Stroke::Hop, floor, points[hop - 1..=hop].to_vec());
            } else {
                self.layers.floor_changes.push((Place::new(path.waypoints()[hop - 1], floor), next_floor));
            }
            first = hop;
        }
        self.layers.add_line(Stroke::Path, path.floor_at(first), points[first..].to_vec());
        self.marks.extend((1..).zip(path.turn_ends()).map(|(turn, &end)| (end, Mark::TurnEnd(turn))));
        self.mark(path.places(), Mark::Path)
    }

    /// Marks the cells along an any-angle route. Where the route runs along a wall, it marks the cells on the open
    /// side.
    #[must_use]
    pub fn line(mut self, route: &Polyline) -> Self {
        self.layers.add_line(Stroke::Path, 0, route.waypoints().iter().map(|spot| spot.to_f64()).collect());
        let points = route.waypoints().windows(2).flat_map(|piece| {
            let ([x, y], [end_x, end_y]) = (piece[0].to_f64(), piece[1].to_f64());
            let steps = (end_x - x).abs().max((end_y - y).abs()).ceil();
            let shares = (0..steps as u32).map(move |step| f64::from(step) / steps);
            shares.map(move |share| [x + share * (end_x - x), y + share * (end_y - y)])
        });
        self.mark_near(points.chain([route.end().to_f64()]), Mark::Path)
    }

    /// Marks an open cell at each corner that an any-angle search expanded.
    #[must_use]
    pub fn explored_corners(self, corners: impl IntoIterator<Item = Spot>) -> Self {
        self.mark_near(corners.into_iter().map(Spot::to_f64), Mark::Explored)
    }

    /// Marks a start.
    #[must_use]
    pub fn start(self, cell: impl Into<Place>) -> Self {
        self.mark([cell], Mark::Start)
    }

    /// Marks a goal. Call it again to mark more goals.
    #[must_use]
    pub fn goal(self, cell: impl Into<Place>) -> Self {
        self.mark([cell], Mark::Goal)
    }

    /// Marks cells that the path must pass on its way.
    #[must_use]
    pub fn via(self, cells: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        self.mark(cells, Mark::Stop)
    }

    /// Marks cells that the path must not enter.
    #[must_use]
    pub fn avoid(self, cells: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        self.mark(cells, Mark::Avoided)
    }

    /// Marks cells that [end a move](giljabi::Overlay::end_move), such as an enemy's zone of control.
    #[must_use]
    pub fn stop_at(self, cells: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        self.mark(cells, Mark::EndsMove)
    }

    /// Marks the cells that a search expanded.
    #[must_use]
    pub fn explored(self, cells: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        self.mark(cells, Mark::Explored)
    }

    /// Shades each cell by its cost. Use it to show a movement range or a distance field.
    #[must_use]
    pub fn costs(self, costs: impl IntoIterator<Item = (Cell, Cost)>) -> Self {
        self.place_costs(costs.into_iter().map(|(cell, cost)| (cell.into(), cost)))
    }

    /// Does the same for cells on any floor.
    #[must_use]
    pub fn place_costs(mut self, costs: impl IntoIterator<Item = (Place, Cost)>) -> Self {
        self.marks.extend(costs.into_iter().map(|(cell, cost)| (cell, Mark::Cost(cost))));
        self
    }

    fn mark(mut self, cells: impl IntoIterator<Item = impl Into<Place>>, mark: Mark) -> Self {
        self.marks.extend(cells.into_iter().map(|cell| (cell.into(), mark)));
        self
    }

    /// Marks the open cell whose centre is closest to each point.
    fn mark_near(self, points: impl Iterator<Item = [f64; 2]>, mark: Mark) -> Self {
        let map = self.map;
        let closest = |[x, y]: [f64; 2]| {
            let shifts = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (f64::from(dx), f64::from(dy))));
            let round = shifts.map(|(dx, dy)| Cell::new((x + dx).floor() as i32, (y + dy).floor() as i32));
            let gaps = round.filter(|&cell| map.is_open(ClassId::DEFAULT, cell)).filter_map(|cell| {
                let [centre_x, centre_y] = Spot::centre(map, cell).ok()?.to_f64();
                Some(((centre_x - x).powi(2) + (centre_y - y).powi(2), cell))
            });
            gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell)
        };
        self.mark(points.filter_map(closest), mark)
    }

    /// The marks that are on the map.
    pub(crate) fn marks(&self) -> impl Iterator<Item = (Place, Mark)> {
        let (floors, bounds) = (self.map.floors(), self.map.bounds());
        self.marks
            .iter()
            .copied()
            .filter(move |(place, _)| place.floor < floors && bounds.contains(place.cell))
    }

    pub(crate) fn marks_on(&self, floor: u16) -> impl Iterator<Item = (Cell, Mark)> {
        self.marks().filter(move |(place, _)| place.floor == floor).map(|(place, mark)| (place.cell, mark))
    }
}
