//! What the edges come to for one class: for each step of the whole unit, whether it is closed and what it costs.

use alloc::collections::BTreeMap;
use alloc::{vec, vec::Vec};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Edges, Toll};
use crate::geom::{Dir, DirSet, Frame, Point, Pos, Shape};
use crate::map::ClassId;

/// How a step's cost differs from its length times the price of the cell that it enters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StepPrice {
    /// In place of the cell's price, unless it is zero.
    pub(crate) fixed: u16,
    pub(crate) extra: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct StepTable {
    /// For each cell, the directions in which a step from it is closed.
    pub(crate) closed: Vec<u8>,
    /// The same for the steps that are in `prices`. Empty until there is one.
    pub(crate) priced: Vec<u8>,
    /// By the cell's index and the direction. It is never iterated.
    prices: IndexMap<u32, StepPrice, FxBuildHasher>,
    /// How many edges are not free for the class.
    pub(crate) edge_count: usize,
    /// How many of them have each fixed price.
    fixed_counts: BTreeMap<u16, u32>,
}

impl StepTable {
    pub(in crate::map) fn new(frame: &Frame) -> Self {
        let (closed, prices) = (vec![0; frame.cell_count()], IndexMap::default());
        Self { closed, priced: Vec::new(), prices, edge_count: 0, fixed_counts: BTreeMap::new() }
    }

    #[inline]
    pub(crate) fn closed(&self, index: usize) -> DirSet {
        DirSet(self.closed[index])
    }

    #[inline]
    pub(crate) fn priced(&self, index: usize) -> DirSet {
        DirSet(self.priced.get(index).copied().unwrap_or(0))
    }

    #[inline]
    pub(crate) fn price(&self, index: usize, dir: Dir) -> StepPrice {
        let is_priced = self.priced(index).contains(dir);
        is_priced.then(|| self.prices.get(&key(index, dir)).copied()).flatten().unwrap_or_default()
    }

    /// Whether the step from `from` to its neighbour `to` is closed, and whether the step back is.
    #[inline]
    pub(crate) fn closures(&self, frame: &Frame, from: Pos, dir: Dir, to: Pos) -> [bool; 2] {
        [self.closed(frame.index(from)).contains(dir), self.closed(frame.index(to)).contains(dir.opposite())]
    }

    /// The lowest fixed price, and how many edges have any.
    pub(in crate::map) fn cheap_steps(&self) -> Option<(u16, u32)> {
        Some((*self.fixed_counts.first_key_value()?.0, self.fixed_counts.values().sum()))
    }

    pub(in crate::map) fn count(&mut self, old: Toll, new: Toll) {
        self.edge_count = self.edge_count + usize::from(new != Toll::FREE) - usize::from(old != Toll::FREE);
        if let Toll::Fixed(price) = new {
            *self.fixed_counts.entry(price).or_default() += 1;
        }
        if let Toll::Fixed(price) = old
            && *self.fixed_counts.entry(price).and_modify(|count| *count -= 1).or_default() == 0
        {
            self.fixed_counts.remove(&price);
        }
    }

    /// Works out the steps from `pos` again. Returns the directions that have closed or opened.
    pub(in crate::map) fn update(&mut self, unit: Unit<'_>, pos: Pos) -> DirSet {
        let (index, mut closed, mut priced) = (unit.frame.index(pos), 0, 0);
        for dir in self.priced(index) {
            self.prices.swap_remove(&key(index, dir));
        }
        for (dir, price) in DirSet::ALL.zip(unit.steps(pos)) {
            match price {
                None => closed |= dir.bit(),
                Some(price) if price == StepPrice::default() => {}
                Some(price) => {
                    priced |= dir.bit();
                    self.prices.insert(key(index, dir), price);
                }
            }
        }
        if priced != 0 && self.priced.is_empty() {
            self.priced = vec![0; self.closed.len()];
        }
        self.priced.get_mut(index).into_iter().for_each(|bits| *bits = priced);
        DirSet(core::mem::replace(&mut self.closed[index], closed) ^ closed)
    }

    pub(in crate::map) fn memory_bytes(&self) -> usize {
        let prices = self.prices.capacity() * size_of::<(usize, usize, u32, StepPrice)>();
        size_of::<Self>() + self.closed.capacity() + self.priced.capacity() + prices
    }
}

fn key(index: usize, dir: Dir) -> u32 {
    (index * 8 + dir.index()) as u32
}

/// A unit of one class among the edges.
#[derive(Clone, Copy)]
pub(in crate::map) struct Unit<'a> {
    pub(in crate::map) frame: &'a Frame,
    pub(in crate::map) edges: &'a Edges,
    pub(in crate::map) class: ClassId,
    pub(in crate::map) size: u8,
}

impl Unit<'_> {
    /// Whether an edge that is closed both ways lies between two cells that the unit covers at `pos`.
    pub(in crate::map) fn straddles_a_fence(self, pos: Pos) -> bool {
        let is_closed = |pos: Pos, dir: Dir| self.edges.toll(pos, dir, self.class) == Toll::Closed;
        self.footprint(pos).any(|(offset, cell)| {
            [Dir::EAST, Dir::EAST.turned(2)].into_iter().any(|dir| {
                self.covers(offset.moved(dir, 1))
                    && is_closed(cell, dir)
                    && self.frame.step(cell, dir).is_some_and(|next| is_closed(next, dir.opposite()))
            })
        })
    }

    /// By direction, with `None` for a closed step.
    fn steps(self, pos: Pos) -> [Option<StepPrice>; 8] {
        let (mut steps, mut is_all_fixed) = ([Some(StepPrice::default()); 8], [true; 8]);
        for (offset, cell) in self.footprint(pos) {
            for (dir, price) in DirSet::ALL.zip(self.cell_steps(cell)) {
                let is_at_front = !self.covers(offset.moved(dir, 1));
                is_all_fixed[dir.index()] &= !is_at_front || price.is_some_and(|price| price.fixed > 0);
                steps[dir.index()] = steps[dir.index()].zip(price).map(|(step, price)| match is_at_front {
                    true => {
                        StepPrice { fixed: step.fixed.max(price.fixed), extra: step.extra.max(price.extra) }
                    }
                    false => step,
                });
            }
        }
        core::array::from_fn(|dir| {
            steps[dir].map(|step| StepPrice { fixed: step.fixed * u16::from(is_all_fixed[dir]), ..step })
        })
    }

    /// The same for one cell.
    fn cell_steps(self, pos: Pos) -> [Option<StepPrice>; 8] {
        let own = self.edges.tolls(pos, self.class);
        let mut steps = own.map(|toll| match toll {
            Toll::Fixed(fixed) => Some(StepPrice { fixed, extra: 0 }),
            Toll::Extra(extra) => Some(StepPrice { fixed: 0, extra }),
            Toll::Closed => None,
        });
        if self.frame.shape == Shape::Hex {
            return steps;
        }
        let extra = |toll: Toll| {
            (toll != Toll::Closed).then_some(if let Toll::Extra(extra) = toll { extra } else { 0 })
        };
        // For each diagonal, the extra cost of the dearer way round its corner.
        let mut round = [Some(0_u64); 8];
        for first in DirSet::SIDES {
            let onward = self
                .frame
                .step(pos, first)
                .map_or([Toll::FREE; 8], |next| self.edges.tolls(next, self.class));
            for hand in [-1, 1] {
                let way = extra(own[first.index()]).zip(extra(onward[first.turned(2 * hand).index()]));
                let dearest = &mut round[first.turned(hand).index()];
                *dearest = dearest.zip(way).map(|(most, (a, b))| most.max(a.saturating_add(b)));
            }
        }
        for (step, round) in steps.iter_mut().zip(round) {
            *step = step
                .zip(round)
                .map(|(step, more)| StepPrice { extra: step.extra.saturating_add(more), ..step });
        }
        steps
    }

    /// The cells of the map that it covers at `pos`, each with its offset.
    fn footprint(self, pos: Pos) -> impl Iterator<Item = (Point, Pos)> {
        let size = i32::from(self.size);
        let offsets = (0..size * size).map(move |cell| Point { u: cell % size, v: cell / size });
        offsets.zip(self.frame.block(pos, self.size, 1)).filter_map(|(offset, cell)| Some((offset, cell?)))
    }

    fn covers(self, offset: Point) -> bool {
        [offset.u, offset.v].iter().all(|along| (0..self.size.into()).contains(along))
    }
}
