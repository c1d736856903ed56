//! The plain model, with floors, edges, diagonals that cost 1 and an overlay. It shares no code with the library.

use std::collections::BTreeMap;

use giljabi::{Layout, Path, Place};

use crate::oracle::{Model, Xy, least_costs};

/// A floor and a cell.
pub type At = (u16, Xy);

pub fn at(place: Place) -> At {
    (place.floor, place.cell.into())
}

pub fn place((floor, cell): At) -> Place {
    Place::new(cell, floor)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Toll {
    Closed,
    Extra(f64),
    Fixed(f64),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    pub extra: f64,
    pub occupied: bool,
    pub pass_only: bool,
    pub ends_move: bool,
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub floors: Vec<Model>,
    pub unit_diagonals: bool,
    /// For every class, and for the tested one alone.
    pub edges: [BTreeMap<(At, At), Toll>; 2],
    /// Only those that the tested class can take.
    pub links: BTreeMap<(At, At), f64>,
    pub marks: BTreeMap<At, Mark>,
    /// The cells that the unit covers here are no obstacles.
    pub start: Option<At>,
}

impl Rules {
    pub fn shape(&self) -> &Model {
        &self.floors[0]
    }

    pub fn places(&self) -> Vec<At> {
        let floors = 0..self.floors.len() as u16;
        floors.flat_map(|floor| self.shape().cells().into_iter().map(move |cell| (floor, cell))).collect()
    }

    pub fn moved(&self, (floor, cell): At, by: Xy) -> Option<At> {
        Some((floor, self.shape().on_map(self.shape().offset(cell, by))?))
    }

    pub fn under(&self, (floor, cell): At) -> Vec<At> {
        self.shape().cells_under(cell).into_iter().map(|cell| (floor, cell)).collect()
    }

    fn toll(&self, from: Option<At>, by: Xy) -> Toll {
        let step = from.and_then(|from| Some((from, self.moved(from, by)?)));
        step.and_then(|step| self.edges[1].get(&step).or(self.edges[0].get(&step)))
            .copied()
            .unwrap_or(Toll::Extra(0.0))
    }

    pub fn is_open(&self, unit: At) -> bool {
        if !self.floors[usize::from(unit.0)].is_open(unit.1) {
            return false;
        }
        let footprint: Vec<Xy> = self.shape().footprint(unit.1).collect();
        let is_fenced = |cell: Xy, by: Xy| {
            let here = self.moved((unit.0, cell), (0, 0));
            footprint.contains(&self.shape().offset(cell, by))
                && self.toll(here, by) == Toll::Closed
                && self.toll(self.moved((unit.0, cell), by), (-by.0, -by.1)) == Toll::Closed
        };
        footprint.len() == 1
            || !footprint.iter().any(|&cell| self.shape().sides().into_iter().any(|by| is_fenced(cell, by)))
    }

    /// The fixed price and the extra cost of one cell's step, which passes `corners` if it is a diagonal.
    fn cell_step(&self, from: Option<At>, by: Xy, corners: &[Xy]) -> Option<(Option<f64>, f64)> {
        let split = |toll: Toll| match toll {
            Toll::Closed => None,
            Toll::Extra(extra) => Some((None, extra)),
            Toll::Fixed(price) => Some((Some(price), 0.0)),
        };
        let (fixed, own) = split(self.toll(from, by))?;
        let mut round = 0f64;
        for &first in corners {
            let middle = from.and_then(|from| self.moved(from, first));
            let legs = [self.toll(from, first), self.toll(middle, (by.0 - first.0, by.1 - first.1))];
            round = round.max(split(legs[0])?.1 + split(legs[1])?.1);
        }
        Some((fixed, own + round))
    }

    fn step(&self, from: At, by: Xy, corners: &[Xy]) -> Option<(At, f64)> {
        let open = |by: Xy| self.moved(from, by).filter(|&to| self.is_open(to));
        let needed = if corners.is_empty() { 0 } else { self.shape().open_sides_needed() };
        let to = open(by).filter(|_| corners.iter().filter_map(|&by| open(by)).count() >= needed)?;
        let footprint: Vec<Xy> = self.shape().footprint(from.1).collect();
        let (mut fixed, mut extra) = (Some(0f64), 0f64);
        for &cell in &footprint {
            let step = self.cell_step(self.moved((from.0, cell), (0, 0)), by, corners)?;
            if !footprint.contains(&self.shape().offset(cell, by)) {
                (fixed, extra) = (fixed.zip(step.0).map(|(a, b)| a.max(b)), extra.max(step.1));
            }
        }
        let length = if corners.is_empty() || self.unit_diagonals { 1.0 } else { 2f64.sqrt() };
        Some((to, length * fixed.or(self.floors[usize::from(to.0)].price(to.1))? + extra))
    }

    /// The moves that the map allows from an open cell.
    pub fn map_moves(&self, from: At) -> Vec<(At, f64)> {
        let sides = self.shape().sides().into_iter().filter_map(|by| self.step(from, by, &[]));
        let diagonals =
            self.shape().diagonals().into_iter().filter_map(|[by, a, b]| self.step(from, by, &[a, b]));
        let links = self.links.iter().filter(|((entry, exit), _)| *entry == from && self.is_open(*exit));
        sides.chain(diagonals).chain(links.map(|(ends, &cost)| (ends.1, cost))).collect()
    }

    /// What the overlay says of a unit.
    pub fn mark(&self, unit: At) -> Mark {
        let mut all = Mark::default();
        for (cell, mark) in
            self.under(unit).into_iter().filter_map(|cell| Some((cell, self.marks.get(&cell)?)))
        {
            all.extra = all.extra.max(mark.extra);
            if self.start.is_none_or(|start| !self.under(start).contains(&cell)) {
                all.occupied |= mark.occupied;
                all.pass_only |= mark.pass_only;
                all.ends_move |= mark.ends_move;
            }
        }
        all
    }

    /// The moves with the overlay, as at the start of a turn.
    fn fresh_moves(&self, from: At) -> Vec<(At, f64)> {
        let moves = self.map_moves(from).into_iter().map(|(to, cost)| (to, cost, self.mark(to)));
        moves.filter(|step| !step.2.occupied).map(|(to, cost, mark)| (to, cost + mark.extra)).collect()
    }

    pub fn moves(&self, from: At) -> Vec<(At, f64)> {
        if self.mark(from).ends_move { Vec::new() } else { self.fresh_moves(from) }
    }

    /// The least cost of each cell at which a path from an open start can end.
    pub fn costs_from(&self, start: At) -> BTreeMap<At, f64> {
        let mut costs = least_costs(start, |from| self.moves(from));
        costs.retain(|&end, _| !self.mark(end).pass_only);
        costs
    }

    /// The least cost from each cell to a goal, where each goal has a cost of its own.
    pub fn costs_to(&self, goals: &[(At, f64)]) -> BTreeMap<At, f64> {
        let mut into = BTreeMap::<At, Vec<_>>::new();
        for from in self.places().into_iter().filter(|&from| self.is_open(from)) {
            self.moves(from)
                .into_iter()
                .for_each(|(to, cost)| into.entry(to).or_default().push((Some(from), cost)));
        }
        let can_end_at =
            |goal: At| self.is_open(goal) && !self.mark(goal).pass_only && !self.mark(goal).occupied;
        let costs = least_costs(None, |to: Option<At>| match to {
            None => goals
                .iter()
                .filter(|goal| can_end_at(goal.0))
                .map(|&(goal, cost)| (Some(goal), cost))
                .collect(),
            Some(to) => into.get(&to).cloned().unwrap_or_default(),
        });
        costs.into_iter().filter_map(|(cell, cost)| Some((cell?, cost))).collect()
    }

    /// The cells in reach of one turn that starts at `from`, with the points spent.
    pub fn one_turn(&self, from: At, points: f64) -> BTreeMap<At, f64> {
        let (mut spent, mut waiting) = (BTreeMap::from([(from, 0.0)]), vec![from]);
        while let Some(cell) = waiting.pop() {
            for (to, cost) in if cell == from { self.fresh_moves(cell) } else { self.moves(cell) } {
                let total = spent[&cell] + cost;
                if total <= points + 1e-9 && spent.get(&to).is_none_or(|&old| total < old - 1e-9) {
                    spent.insert(to, total);
                    waiting.push(to);
                }
            }
        }
        spent.retain(|&end, _| !self.mark(end).pass_only);
        spent
    }

    /// For each cell, in how many turns a unit can end its move there.
    pub fn turns_from(&self, start: At, points: f64) -> BTreeMap<At, f64> {
        least_costs(start, |from| self.one_turn(from, points).into_keys().map(|to| (to, 1.0)).collect())
    }

    /// What these moves cost within one turn, or `None` if one is not legal.
    pub fn walk(&self, places: &[At], is_new_turn: bool) -> Option<f64> {
        let step = |(index, pair): (usize, &[At])| {
            let moves =
                if index == 0 && is_new_turn { self.fresh_moves(pair[0]) } else { self.moves(pair[0]) };
            moves.into_iter().filter(|step| step.0 == pair[1]).map(|step| step.1).min_by(f64::total_cmp)
        };
        places.windows(2).enumerate().map(step).sum()
    }

    pub fn walk_path(&self, path: &Path) -> Option<f64> {
        self.walk(&path.places().map(at).collect::<Vec<_>>(), false)
    }

    /// The distance of a goal from the closest cell under a unit, on the same floor.
    pub fn distance(&self, unit: At, goal: At) -> Option<f64> {
        let shape = self.shape();
        let from_cell = |cell: At| {
            let steps = shape.displacements(cell.1, goal.1).into_iter().map(|(x, y)| match shape.layout {
                Layout::Hex(_) => y.abs() + (x.abs() - y.abs()).max(0) / 2,
                Layout::Staggered(_) => (x.abs() + y.abs()) / 2,
                _ => x.abs().max(y.abs()),
            });
            let counts_steps = shape.is_hex() || self.unit_diagonals;
            if counts_steps {
                steps.min().unwrap().into()
            } else {
                shape.squared_distance(cell.1, goal.1).sqrt()
            }
        };
        self.under(unit).into_iter().map(from_cell).min_by(f64::total_cmp).filter(|_| unit.0 == goal.0)
    }

    /// Whether a unit covers `thing` or can touch it.
    pub fn is_beside(&self, unit: At, thing: At) -> bool {
        let (shape, under) = (self.shape(), self.under(unit));
        let touches = |cell: At, by: Xy| {
            self.moved(cell, by) == Some(thing) && self.toll(Some(cell), by) != Toll::Closed
        };
        let passes = |&[by, a, b]: &[Xy; 3]| {
            let open =
                [a, b].into_iter().filter_map(|by| self.moved(unit, by)).filter(|&side| self.is_open(side));
            open.count() >= shape.open_sides_needed()
                && under.iter().all(|&cell| self.cell_step(Some(cell), by, &[a, b]).is_some())
        };
        let is_corner = |cell: At, a: Xy, b: Xy| {
            [a, b].iter().all(|&by| self.moved(cell, by).is_none_or(|next| !under.contains(&next)))
        };
        let at_corner = |diagonal: &[Xy; 3]| {
            under.iter().any(|&cell| touches(cell, diagonal[0]) && is_corner(cell, diagonal[1], diagonal[2]))
        };
        under.iter().any(|&cell| cell == thing || shape.sides().into_iter().any(|by| touches(cell, by)))
            || shape.diagonals().iter().any(|diagonal| at_corner(diagonal) && passes(diagonal))
    }
}
