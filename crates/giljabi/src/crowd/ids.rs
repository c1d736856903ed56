//! Ids that outlive their units without ever naming another.

use alloc::vec::Vec;
use core::fmt;

use crate::error::{Error, Result};
use crate::stored::stored;

/// Identifies a unit of a [`Crowd`](super::Crowd) or a world. After the unit is removed, its id never refers to
/// another unit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct UnitId {
    slot: u32,
    generation: u32,
}

stored!(struct UnitId { slot, generation });

impl UnitId {
    /// Returns a small number that no other living unit has, which you can use to index your own arrays.
    ///
    /// The first units are numbered from 0 in the order in which they were created. Later units
    /// reuse the numbers of units that no longer exist.
    pub fn index(self) -> usize {
        self.slot as usize
    }
}

impl From<UnitId> for u64 {
    fn from(id: UnitId) -> Self {
        Self::from(id.generation) << 32 | Self::from(id.slot)
    }
}

impl From<u64> for UnitId {
    fn from(bits: u64) -> Self {
        Self { slot: bits as u32, generation: (bits >> 32) as u32 }
    }
}

impl fmt::Debug for UnitId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "UnitId({}v{})", self.slot, self.generation)
    }
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    generation: u32,
    place: u32,
}

stored!(struct Slot { generation, place });

const VACANT: u32 = u32::MAX;

/// Finds a unit's place in the dense lists.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    slots: Vec<Slot>,
    free: Vec<u32>,
}

stored!(struct Roster { slots, free });

impl Roster {
    #[inline]
    pub(crate) fn place(&self, id: UnitId) -> Result<usize> {
        let slot = self
            .slots
            .get(id.index())
            .filter(|slot| slot.generation == id.generation && slot.place != VACANT);
        slot.map(|slot| slot.place as usize).ok_or(Error::DeadUnit)
    }

    pub(crate) fn add(&mut self, place: usize) -> UnitId {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { generation: 0, place: VACANT });
            // So that no death allocates.
            self.free.reserve(self.slots.len());
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize].place = place as u32;
        UnitId { slot, generation: self.slots[slot as usize].generation }
    }

    /// Retires a living id, whose place `heir` takes.
    pub(crate) fn remove(&mut self, id: UnitId, heir: UnitId) {
        self.slots[heir.index()].place = self.slots[id.index()].place;
        self.slots[id.index()] = Slot { generation: id.generation.wrapping_add(1), place: VACANT };
        if id.generation < u32::MAX {
            self.free.push(id.slot);
        }
    }

    /// Whether it names exactly these units, in these places.
    pub(crate) fn matches(&self, ids: impl ExactSizeIterator<Item = UnitId>) -> bool {
        let mut free = self.free.clone();
        free.sort_unstable();
        free.is_sorted_by(|a, b| a < b)
            && free.iter().all(|&slot| self.slots.get(slot as usize).is_some_and(|slot| slot.place == VACANT))
            && self.slots.iter().filter(|slot| slot.place != VACANT).count() == ids.len()
            && ids.enumerate().all(|(place, id)| self.place(id) == Ok(place))
    }
}
