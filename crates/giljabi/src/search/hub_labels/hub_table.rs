//! The least length from the start to each hub.

use alloc::vec::Vec;

use crate::search::engine::{Key, Spread, Table};

/// Hubs below this have a slot each. The rest matter only when the ends are close, and are hashed.
const SLOTTED: u32 = 4096;

/// A slot holds, from the top: an epoch (15 bits), a length (33) and the number of the start's corner (16). The
/// epoch counts down, so what earlier look-ups left behind loses every comparison, and nothing need be cleared.
#[derive(Clone, Debug, Default)]
pub(super) struct HubTable {
    slots: Vec<u64>,
    epoch: u64,
    /// Only hubs below this are kept.
    hubs: u32,
    /// Where each of the other hubs is in `others`, counted from 1.
    places: Table,
    others: Vec<u64>,
}

/// The best way through a hub to one of the goal's corners.
pub(super) struct Meeting {
    pub(super) length: u64,
    pub(super) hub: u32,
    pub(super) start_corner: usize,
}

impl HubTable {
    pub(super) const MOST_CORNERS: usize = 1 << 16;
    const EPOCH: u64 = 1 << 49;

    pub(super) fn reset(&mut self, hubs: u32) {
        if self.epoch == 0 {
            self.slots.clear();
            self.epoch = (u64::MAX >> 1) & !(Self::EPOCH - 1);
        }
        self.epoch -= Self::EPOCH;
        self.hubs = hubs;
        if self.slots.len() < self.slotted() {
            self.slots.resize(self.slotted(), u64::MAX >> 1);
        }
        if hubs > SLOTTED {
            self.places.clear();
            self.others.clear();
        }
    }

    fn slotted(&self) -> usize {
        self.hubs.min(SLOTTED) as usize
    }

    /// The entries from `first` on that are of hashed hubs.
    fn hashed<'a>(&self, label: &'a [[u32; 2]], first: usize) -> impl Iterator<Item = [u32; 2]> + use<'a> {
        let hashed = SLOTTED..self.hubs;
        label[first..].iter().copied().take_while(move |entry| hashed.contains(&entry[0]))
    }

    /// Enters the label of the start's corner with this number, which is `length` from the start.
    #[inline]
    pub(super) fn spread(&mut self, label: &[[u32; 2]], corner: usize, length: u32) {
        let base = self.epoch | u64::from(length) << 16 | corner as u64;
        let route = |distance: u32| base + (u64::from(distance) << 16);
        let (slotted, mut read) = (self.slotted(), 0);
        let slots = &mut self.slots[..slotted];
        for &[hub, distance] in label {
            let Some(slot) = slots.get_mut(hub as usize) else { break };
            *slot = route(distance).min(*slot);
            read += 1;
        }
        if self.hubs > SLOTTED {
            self.spread_hashed(label, read, base);
        }
    }

    #[inline(never)]
    fn spread_hashed(&mut self, label: &[[u32; 2]], first: usize, base: u64) {
        for [hub, distance] in self.hashed(label, first) {
            let place = self.places.entry(Key(hub.into()), Spread::Scattered);
            if *place == 0 {
                self.others.push(u64::MAX);
                *place = self.others.len() as u32;
            }
            let slot = &mut self.others[*place as usize - 1];
            *slot = (base + (u64::from(distance) << 16)).min(*slot);
        }
    }

    /// The best way to the corner with this label, if it is shorter than `below`.
    #[inline]
    pub(super) fn meet(&self, label: &[[u32; 2]], below: u64) -> Option<Meeting> {
        let route = |slot: u64, distance: u32| slot + (u64::from(distance) << 16);
        let slots = &self.slots[..self.slotted()];
        // With the entry's number in place of the start's corner.
        let (mut best, mut read) = (u64::MAX, 0);
        for &[hub, distance] in label {
            let Some(&slot) = slots.get(hub as usize) else { break };
            best = best.min(route(slot, distance) & !0xffff | read as u64);
            read += 1;
        }
        if self.hubs > SLOTTED {
            for (entry, [hub, distance]) in (read as u64..).zip(self.hashed(label, read)) {
                best =
                    best.min(self.slot(hub).map_or(u64::MAX, |slot| route(slot, distance) & !0xffff | entry));
            }
        }
        let length = Some((best - self.epoch) >> 16).filter(|&length| length < below)?;
        let hub = label[best as u16 as usize][0];
        Some(Meeting { length, hub, start_corner: self.slot(hub)? as u16 as usize })
    }

    #[inline]
    fn slot(&self, hub: u32) -> Option<u64> {
        if hub < SLOTTED {
            return Some(self.slots[hub as usize]);
        }
        Some(self.others[self.places.get(Key(hub.into()), Spread::Scattered).checked_sub(1)? as usize])
    }
}
