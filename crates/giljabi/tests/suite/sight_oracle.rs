//! A brute-force visibility graph that shares no code with the library.

use std::collections::BTreeSet;

use giljabi::{Moves, Spot, Stagger};

use crate::oracle::{Model, Xy};

/// A point on axes along the cells' sides, in 512ths of a side.
pub type Place = (i64, i64);

const CELL: i64 = 512;
/// Every scene fits in a square of this side round the origin.
const SPAN: i64 = 1024;

pub struct Floor {
    model: Model,
    /// The open squares, numbered along those axes.
    open: Vec<Place>,
    /// The same, as a table.
    grid: Vec<bool>,
}

impl Floor {
    pub fn new(model: &Model) -> Self {
        let mut floor =
            Self { model: model.clone(), open: Vec::new(), grid: vec![false; (SPAN * SPAN) as usize] };
        let open = model.cells().into_iter().filter(|&cell| model.is_open(cell));
        floor.open = open.map(|cell| square(floor.place(floor.centre(cell)))).collect();
        for (a, b) in &floor.open {
            floor.grid[((b + SPAN / 2) * SPAN + a + SPAN / 2) as usize] = true;
        }
        floor
    }

    pub fn centre(&self, (x, y): Xy) -> Spot {
        let (right, down) = match self.model.layout.stagger() {
            None => (0, 0),
            Some(Stagger::OddRows) => (y & 1, 0),
            Some(Stagger::EvenRows) => (!y & 1, 0),
            Some(Stagger::OddColumns) => (0, x & 1),
            Some(Stagger::EvenColumns) => (0, !x & 1),
        };
        Spot::from_steps([2 * x + 1 + right, 2 * y + 1 + down].map(|halves| i64::from(halves) * 128))
    }

    pub fn place(&self, spot: Spot) -> Place {
        let ([x, y], [left, top]) = (spot.steps(), self.centre((0, 0)).steps());
        let (x, y) = (x - left, y - top);
        let (a, b) = match self.model.layout.stagger() {
            None => (2 * x, 2 * y),
            Some(Stagger::OddRows | Stagger::EvenRows) => (y + 2 * x, y - 2 * x),
            Some(_) => (x + 2 * y, x - 2 * y),
        };
        (a + CELL / 2, b + CELL / 2)
    }

    fn has(&self, (a, b): Place) -> bool {
        self.grid[((b + SPAN / 2) * SPAN + a + SPAN / 2) as usize]
    }

    /// The open squares that a point, given in `scale`ths of a place, is in or on. They may repeat.
    fn touching(&self, (a, b): Place, scale: i64) -> impl Iterator<Item = Place> {
        let squares = [(a, b), (a - 1, b), (a, b - 1), (a - 1, b - 1)].into_iter();
        let squares = squares.map(move |(a, b)| (a.div_euclid(CELL * scale), b.div_euclid(CELL * scale)));
        squares.filter(|&square| self.has(square))
    }

    pub fn is_open(&self, place: Place) -> bool {
        self.touching(place, 1).next().is_some()
    }

    /// The one square from which a pinch that cannot be passed may be reached.
    fn only_way(&self, place: Place, scale: i64) -> Option<Place> {
        let mut open = self.touching(place, scale);
        let (p, q) = (open.next()?, open.next()?);
        let is_pinch = p.0 != q.0 && p.1 != q.1 && open.next().is_none();
        (is_pinch && self.model.moves != Moves::EightSqueeze).then_some(if p.1 > q.1 { p } else { q })
    }

    /// Cuts the line wherever it meets the grid, and looks at each cut and the middle of each piece.
    pub fn sees(&self, from: Place, to: Place) -> bool {
        let way = (to.0 - from.0, to.1 - from.1);
        // Most lines fail at one of a few samples, which is far quicker.
        let sample = |time: i64| (from.0 * 32 + way.0 * time, from.1 * 32 + way.1 * time);
        if (1..32).any(|time| self.touching(sample(time), 32).next().is_none()) {
            return false;
        }
        let whole = 2 * way.0.abs().max(1) * way.1.abs().max(1);
        let mut cuts = vec![0, whole];
        for (first, length) in [(from.0, way.0), (from.1, way.1)] {
            let lines = first.min(first + length).div_euclid(CELL) + 1..;
            let lines = lines.map(|line| line * CELL).take_while(|&line| line < first.max(first + length));
            cuts.extend(lines.map(|line| (line - first) * (whole / length)));
        }
        cuts.sort();
        cuts.dedup();
        let at = |time: i64| (from.0 * whole + way.0 * time, from.1 * whole + way.1 * time);
        from == to
            || cuts.windows(2).all(|piece| {
                let middle = || self.touching(at((piece[0] + piece[1]) / 2), whole);
                middle().next().is_some()
                    && piece.iter().all(|&cut| {
                        let is_end = cut == 0 || cut == whole;
                        self.only_way(at(cut), whole)
                            .is_none_or(|way| is_end && middle().any(|open| open == way))
                    })
            })
    }

    /// The length of a line that is legal all the way.
    pub fn walk(&self, spots: &[Spot]) -> Option<f64> {
        let places: Vec<Place> = spots.iter().map(|&spot| self.place(spot)).collect();
        let mut bends = places.iter().skip(1).rev().skip(1);
        (self.is_open(places[0]) && bends.all(|&bend| self.only_way(bend, 1).is_none())).then_some(())?;
        places.windows(2).map(|ends| self.sees(ends[0], ends[1]).then(|| distance(ends[0], ends[1]))).sum()
    }

    /// A* over every vertex at which a wall sticks out.
    pub fn shortest(&self, from: Spot, goals: &[Spot]) -> Option<f64> {
        let vertices = self.open.iter().flat_map(|&(a, b)| [(a, b), (a + 1, b), (a, b + 1), (a + 1, b + 1)]);
        let mut places: BTreeSet<Place> = vertices.map(|(a, b)| (a * CELL, b * CELL)).collect();
        places.retain(|&vertex| match Vec::from_iter(self.touching(vertex, 1))[..] {
            [p, q] => p.0 != q.0 && p.1 != q.1 && self.only_way(vertex, 1).is_none(),
            ref open => open.len() == 3,
        });
        let goals: Vec<Place> = goals.iter().map(|&goal| self.place(goal)).collect();
        let mut waiting: Vec<_> = places.iter().chain(&goals).map(|&place| (f64::INFINITY, place)).collect();
        waiting.push((0.0, self.place(from)));
        loop {
            let to_come = |place| goals.iter().map(|&goal| distance(place, goal)).fold(f64::MAX, f64::min);
            let reached = waiting.iter().enumerate().filter(|(_, (length, _))| length.is_finite());
            let promises = reached.map(|(index, &(length, place))| (length + to_come(place), index));
            let (length, here) = waiting.swap_remove(promises.min_by(|a, b| a.0.total_cmp(&b.0))?.1);
            if goals.contains(&here) {
                return Some(length);
            }
            for (known, place) in &mut waiting {
                if length + distance(here, *place) < *known && self.sees(here, *place) {
                    *known = length + distance(here, *place);
                }
            }
        }
    }
}

fn square((a, b): Place) -> Place {
    (a.div_euclid(CELL), b.div_euclid(CELL))
}

fn distance(from: Place, to: Place) -> f64 {
    (((to.0 - from.0).pow(2) + (to.1 - from.1).pow(2)) as f64).sqrt() / CELL as f64
}
