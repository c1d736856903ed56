//! The ways of a field without its costs: a byte a cell, and all that a crowd needs to follow it.

use alloc::vec::Vec;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::slots::Slots;
use crate::bytes::{Reader, Writer, ensure};
use crate::error::Result;
use crate::geom::{Dir, Frame, Pos};
use crate::map::Map;
use crate::stored::{Stored, restore_places, store_places};

/// By slot, where each cell that is left through a link leads.
pub(super) type Exits = IndexMap<usize, Pos, FxBuildHasher>;

/// How a cell is left: a direction's index, or one of the constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Way(pub(super) u8);

impl Way {
    pub(super) const LINK: Self = Self(8);
    /// Also of a cell from which no goal can be reached.
    pub(super) const ARRIVED: Self = Self(9);
    pub(super) const COUNT: usize = 10;

    pub(super) fn step(dir: Dir) -> Self {
        Self(dir.index() as u8)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Flow {
    pub(crate) frame: Frame,
    pub(super) slots: Slots,
    pub(super) ways: Vec<Way>,
    pub(super) exits: Exits,
}

impl Flow {
    /// A flow that leads nowhere.
    pub(crate) fn new(frame: Frame) -> Self {
        Self { frame, slots: Slots::new(&frame), ways: Vec::new(), exits: Exits::default() }
    }

    /// Adds more cells that lead nowhere, until there is one for each slot. Returns the work done.
    pub(super) fn clear_some(&mut self) -> u64 {
        // New memory is slow to touch.
        const CELLS_A_UNIT: usize = 8;
        let cleared = self.ways.len();
        if self.ways.capacity() < self.slots.count {
            // Growing the old array would copy it.
            self.ways = Vec::with_capacity(self.slots.count);
        }
        self.ways.resize(self.slots.count.min(cleared + 128 * CELLS_A_UNIT), Way::ARRIVED);
        (self.ways.len() - cleared).div_ceil(CELLS_A_UNIT) as u64
    }

    /// Copies `other` into the memory that this one has.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        (self.frame, self.slots) = (other.frame, other.slots);
        self.ways.clone_from(&other.ways);
        self.exits.clone_from(&other.exits);
    }

    /// The next position, and the direction to it unless the move is a hop.
    #[inline]
    pub(crate) fn follow(&self, pos: Pos) -> Option<(Pos, Option<Dir>)> {
        let index = self.slots.of(pos);
        match *self.ways.get(index)? {
            Way::ARRIVED => None,
            Way::LINK => Some((*self.exits.get(&index)?, None)),
            Way(dir) => {
                let (dir, ahead) = (Dir::new(dir), self.frame.ahead(pos, Dir::new(dir)));
                self.frame.settle(ahead).map(|next| (next, (next == ahead).then_some(dir)))
            }
        }
    }

    /// The positions after `pos`. They end even if a damaged file has made a loop.
    #[inline]
    pub(crate) fn onward(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        let mut at = pos;
        let next = move || {
            at = self.follow(at)?.0;
            Some(at)
        };
        core::iter::from_fn(next).take(self.ways.len())
    }
}

/// Each cell's way, and then the exit of each that is left through a link.
impl Stored for Flow {
    fn store(&self, out: &mut Writer) {
        let slots = self.frame.whole().positions().map(|pos| self.slots.of(pos));
        let mut exits = Vec::new();
        let ways = slots.map(|slot| {
            if self.ways[slot] == Way::LINK {
                exits.push(self.frame.place(self.exits[&slot]));
            }
            self.ways[slot].0
        });
        out.list(&ways.collect::<Vec<_>>());
        store_places(&self.frame, exits, out);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        let (ways, exits) = (input.list::<u8>()?, restore_places(input, map)?);
        let links = ways.iter().filter(|&&way| Way(way) == Way::LINK).count();
        let is_whole = ways.len() == map.frame.cell_count() && links == exits.len();
        ensure(
            is_whole && ways.iter().all(|&way| usize::from(way) < Way::COUNT),
            "a field does not fit its map",
        )?;
        let (mut flow, mut exits) = (Self::new(map.frame), exits.into_iter());
        flow.ways.resize(flow.slots.count, Way::ARRIVED);
        for (pos, way) in map.frame.whole().positions().zip(ways) {
            let slot = flow.slots.of(pos);
            flow.ways[slot] = Way(way);
            if Way(way) == Way::LINK {
                flow.exits.extend(exits.next().map(|exit| (slot, map.frame.pos_unchecked(exit))));
            }
        }
        Ok(flow)
    }
}
