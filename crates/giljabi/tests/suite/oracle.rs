//! A slow, plain model of the movement rules that shares no code with the library.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use giljabi::{Layout, Moves, Path, Stagger, Wrap};

pub type Xy = (i32, i32);

pub const TOLERANCE: f64 = 1e-6;

#[derive(Clone, Debug)]
pub struct Model {
    pub width: i32,
    pub height: i32,
    pub origin: Xy,
    pub layout: Layout,
    pub wrap: Wrap,
    pub moves: Moves,
    pub size: i32,
    /// Terrain ids in reading order; 0 is a wall, and any other is its own cost.
    pub tiles: Vec<u8>,
    /// Entry, exit and cost.
    pub links: Vec<(Xy, Xy, f64)>,
}

impl Model {
    pub fn cells(&self) -> Vec<Xy> {
        let (left, top) = self.origin;
        (top..top + self.height).flat_map(|y| (left..left + self.width).map(move |x| (x, y))).collect()
    }

    pub fn slot(&self, (x, y): Xy) -> usize {
        ((y - self.origin.1) * self.width + x - self.origin.0) as usize
    }

    pub fn is_hex(&self) -> bool {
        matches!(self.layout, Layout::Hex(_))
    }

    fn wraps(&self) -> (bool, bool) {
        (matches!(self.wrap, Wrap::X | Wrap::Both), matches!(self.wrap, Wrap::Y | Wrap::Both))
    }

    fn shifts_columns(&self) -> bool {
        matches!(self.layout.stagger(), Some(Stagger::OddColumns | Stagger::EvenColumns))
    }

    /// A cell's centre as (along its line, line). Shifted layouts count half cells along the line.
    pub fn centre(&self, (x, y): Xy) -> Xy {
        match self.layout.stagger() {
            None => (x, y),
            Some(Stagger::OddRows) => (2 * x + y.rem_euclid(2), y),
            Some(Stagger::EvenRows) => (2 * x + 1 - y.rem_euclid(2), y),
            Some(Stagger::OddColumns) => (2 * y + x.rem_euclid(2), x),
            Some(Stagger::EvenColumns) => (2 * y + 1 - x.rem_euclid(2), x),
        }
    }

    /// The cell whose centre is `by` from that of `cell`, which may lie off the map.
    pub fn offset(&self, cell: Xy, by: Xy) -> Xy {
        let (along, line) = self.centre(cell);
        let (along, line) = (along + by.0, line + by.1);
        match self.layout.stagger() {
            None => (along, line),
            Some(_) if self.shifts_columns() => (line, along.div_euclid(2)),
            Some(_) => (along.div_euclid(2), line),
        }
    }

    pub fn on_map(&self, (x, y): Xy) -> Option<Xy> {
        let fold = |value: i32, first: i32, count: i32, wraps: bool| {
            let folded = first + (value - first).rem_euclid(count);
            (wraps || folded == value).then_some(folded)
        };
        let wraps = self.wraps();
        Some((fold(x, self.origin.0, self.width, wraps.0)?, fold(y, self.origin.1, self.height, wraps.1)?))
    }

    /// Centre offsets across the sides, in order round the cell.
    pub fn sides(&self) -> Vec<Xy> {
        match self.layout {
            Layout::Hex(_) => vec![(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)],
            Layout::Staggered(_) => vec![(1, 1), (-1, 1), (-1, -1), (1, -1)],
            _ => vec![(1, 0), (0, 1), (-1, 0), (0, -1)],
        }
    }

    /// Each diagonal with the two sides beside it.
    pub fn diagonals(&self) -> Vec<[Xy; 3]> {
        let sides = self.sides();
        let pairs = (0..4).map(|side| (sides[side], sides[(side + 1) % 4]));
        pairs.filter(|_| !self.is_hex()).map(|(a, b)| [(a.0 + b.0, a.1 + b.1), a, b]).collect()
    }

    /// The cells that a unit at `cell` covers, which may lie off the map.
    pub fn footprint(&self, cell: Xy) -> impl Iterator<Item = Xy> {
        let sides = self.sides();
        let (a, b) = (sides[0], sides[1]);
        let places = (0..self.size).flat_map(|i| (0..self.size).map(move |j| (i, j)));
        places.map(move |(i, j)| self.offset(cell, (i * a.0 + j * b.0, i * a.1 + j * b.1)))
    }

    pub fn cells_under(&self, cell: Xy) -> Vec<Xy> {
        self.footprint(cell).filter_map(|covered| self.on_map(covered)).collect()
    }

    /// The square of the distance to `goal` from the closest cell under a unit.
    pub fn squared_distance_from_unit(&self, unit: Xy, goal: Xy) -> f64 {
        self.cells_under(unit)
            .into_iter()
            .map(|cell| self.squared_distance(cell, goal))
            .fold(f64::MAX, f64::min)
    }

    /// Whether a unit covers `thing`, shares a side with it, or touches it across a corner that it may pass.
    pub fn is_beside(&self, unit: Xy, thing: Xy) -> bool {
        let fits = |by: Xy| self.on_map(self.offset(unit, by)).is_some_and(|cell| self.is_open(cell));
        let corners = self.diagonals().into_iter().filter_map(|[by, a, b]| {
            (usize::from(fits(a)) + usize::from(fits(b)) >= self.open_sides_needed()).then_some(by)
        });
        let reach: Vec<Xy> = corners.chain(self.sides()).chain([(0, 0)]).collect();
        let touches = |cell: Xy| reach.iter().any(|&by| self.on_map(self.offset(cell, by)) == Some(thing));
        self.cells_under(unit).into_iter().any(touches)
    }

    /// How many of the two cells beside a diagonal must be open.
    pub fn open_sides_needed(&self) -> usize {
        match self.moves {
            Moves::Eight => 2,
            Moves::EightCut => 1,
            Moves::EightSqueeze => 0,
            _ => 3,
        }
    }

    /// What a unit pays at `cell`, or `None` if it does not fit.
    pub fn price(&self, cell: Xy) -> Option<f64> {
        let mut dearest = 0;
        for covered in self.footprint(cell) {
            let tile = self.tiles[self.slot(self.on_map(covered)?)];
            dearest = dearest.max(Some(tile).filter(|&tile| tile > 0)?);
        }
        Some(dearest.into())
    }

    pub fn is_open(&self, cell: Xy) -> bool {
        self.price(cell).is_some()
    }

    /// Each legal step: where to, at what cost, and by which centre offset.
    pub fn steps(&self, from: Xy) -> Vec<(Xy, f64, Xy)> {
        let open = |by: Xy| self.on_map(self.offset(from, by)).filter(|&cell| self.is_open(cell));
        let needed = self.open_sides_needed();
        let sides = self.sides().into_iter().map(|by| (by, 1.0));
        let diagonals = self.diagonals().into_iter().filter_map(|[by, a, b]| {
            ([a, b].into_iter().filter_map(open).count() >= needed).then_some((by, 2f64.sqrt()))
        });
        let step = |(by, length): (Xy, f64)| open(by).map(|to| (to, length * self.price(to).unwrap(), by));
        sides.chain(diagonals).filter_map(step).collect()
    }

    /// The steps, then the links, whose offset is (0, 0).
    pub fn moves(&self, from: Xy) -> Vec<(Xy, f64, Xy)> {
        let links =
            self.links.iter().filter(|link| link.0 == from && self.is_open(from) && self.is_open(link.1));
        self.steps(from).into_iter().chain(links.map(|link| (link.1, link.2, (0, 0)))).collect()
    }

    /// How many quarter turns lie between two centre offsets.
    pub fn quarter_turns(&self, a: Xy, b: Xy) -> f64 {
        let rise = if self.is_hex() { 3f64.sqrt() } else { 1.0 };
        let angle = |(x, y): Xy| (f64::from(y) * rise).atan2(x.into()) / std::f64::consts::FRAC_PI_2;
        let apart = (angle(a) - angle(b)).abs();
        apart.min(4.0 - apart)
    }

    /// The least cost from `start`, open or not, to each cell that it reaches.
    pub fn costs_from(&self, start: Xy) -> BTreeMap<Xy, f64> {
        least_costs(start, |cell| self.moves(cell).into_iter().map(|(to, cost, _)| (to, cost)).collect())
    }

    /// Walks a path step by step and returns what it costs, or `None` if a step is illegal.
    pub fn walk(&self, path: &Path) -> Option<f64> {
        let cells: Vec<Xy> = path.cells().map(Xy::from).collect();
        let step = |pair: &[Xy]| {
            let ways = self.moves(pair[0]).into_iter().filter(|step| step.0 == pair[1]);
            ways.map(|step| step.1).min_by(f64::total_cmp)
        };
        cells.windows(2).map(step).sum()
    }

    /// The offsets between two cells' centres, by every way round.
    pub fn displacements(&self, a: Xy, b: Xy) -> Vec<Xy> {
        let (wraps, from) = (self.wraps(), self.centre(a));
        let laps = |wraps: bool| if wraps { -1..=1 } else { 0..=0 };
        let images = laps(wraps.0)
            .flat_map(|i| laps(wraps.1).map(move |j| (b.0 + i * self.width, b.1 + j * self.height)));
        images.map(|image| self.centre(image)).map(|to| (to.0 - from.0, to.1 - from.1)).collect()
    }

    /// The square of the straight-line distance, which floats hold exactly.
    pub fn squared_distance(&self, a: Xy, b: Xy) -> f64 {
        let (across, down) = match self.layout {
            Layout::Hex(_) => (0.25, 0.75),
            Layout::Staggered(_) => (0.5, 0.5),
            _ => (1.0, 1.0),
        };
        let squares = self
            .displacements(a, b)
            .into_iter()
            .map(|(x, y)| across * f64::from(x * x) + down * f64::from(y * y));
        squares.fold(f64::INFINITY, f64::min)
    }

    pub fn is_within(&self, radius: u32, a: Xy, b: Xy) -> bool {
        if !self.is_hex() {
            return self.squared_distance(a, b) <= f64::from(radius * radius);
        }
        self.displacements(a, b)
            .into_iter()
            .any(|(x, y)| y.abs() + (x.abs() - y.abs()).max(0) / 2 <= radius as i32)
    }

    /// The regions or the obstacles in reading order, each with the sum of the borders that it touches.
    pub fn areas(&self, open: bool) -> Vec<(Vec<Xy>, u8)> {
        let mut touching = self.sides();
        if self.moves != Moves::EightSqueeze {
            touching.extend(self.diagonals().iter().map(|diagonal| diagonal[0]));
        }
        let neighbours = |cell: Xy| -> Vec<(Xy, f64)> {
            if open {
                return self.steps(cell).into_iter().map(|step| (step.0, 1.0)).collect();
            }
            let around = touching.iter().filter_map(|&by| self.on_map(self.offset(cell, by)));
            around.filter(|&cell| !self.is_open(cell)).map(|cell| (cell, 1.0)).collect()
        };
        let mut seen = BTreeSet::new();
        let mut areas = Vec::new();
        for cell in self.cells() {
            if self.is_open(cell) == open && !seen.contains(&cell) {
                let mut cells: Vec<Xy> = least_costs(cell, neighbours).into_keys().collect();
                cells.sort_by_key(|&(x, y)| (y, x));
                seen.extend(cells.iter().copied());
                let borders = cells.iter().fold(0, |borders, &cell| borders | self.borders(cell));
                areas.push((cells, borders));
            }
        }
        areas
    }

    fn borders(&self, (x, y): Xy) -> u8 {
        let (x, y, wraps) = (x - self.origin.0, y - self.origin.1, self.wraps());
        let east_west = u8::from(x == self.width - 1) + 2 * u8::from(x == 0);
        let south_north = 4 * u8::from(y == self.height - 1) + 8 * u8::from(y == 0);
        east_west * u8::from(!wraps.0) + south_north * u8::from(!wraps.1)
    }
}

/// Dijkstra's algorithm. The bits of non-negative floats sort as the floats do.
pub fn least_costs<N: Copy + Ord>(start: N, next: impl Fn(N) -> Vec<(N, f64)>) -> BTreeMap<N, f64> {
    let mut costs = BTreeMap::new();
    let mut open = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((bits, node))) = open.pop() {
        if let std::collections::btree_map::Entry::Vacant(entry) = costs.entry(node) {
            let cost = *entry.insert(f64::from_bits(bits));
            open.extend(next(node).into_iter().map(|(to, step)| Reverse(((cost + step).to_bits(), to))));
        }
    }
    costs
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64) {
    // Fixed point holds √2 to about one part in 10¹¹.
    assert!((found - expected).abs() < TOLERANCE + expected * 1e-11, "found {found}, expected {expected}");
}
