//! From a place to its best node so far, in memory that grows with the search and not with the map.

use alloc::{vec, vec::Vec};

use crate::geom::{Point, Pos};

/// Two coordinates in one word. Places whose coordinates are close share a page of a [`Table`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Key(pub(crate) u64);

impl Key {
    #[inline]
    pub(crate) fn new(across: i32, down: i32) -> Self {
        Self(u64::from(across as u32) | u64::from(down as u32) << 32)
    }

    #[inline]
    pub(crate) fn pos(self) -> Pos {
        Pos { x: self.0 as i32, y: (self.0 >> 32) as i32 }
    }

    #[inline]
    pub(crate) fn point(self) -> Point {
        Point { u: self.0 as i32, v: (self.0 >> 32) as i32 }
    }
}

impl From<Pos> for Key {
    #[inline]
    fn from(pos: Pos) -> Self {
        Self::new(pos.x, pos.y)
    }
}

impl From<Point> for Key {
    #[inline]
    fn from(point: Point) -> Self {
        Self::new(point.u, point.v)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    key: u64,
    value: u32,
    /// The slot is in use if this is the table's, so that clearing touches nothing.
    stamp: u32,
}

/// An open-addressed hash table. It is never iterated, so its order cannot reach an answer.
#[derive(Clone, Debug, Default)]
struct Slots {
    slots: Vec<Slot>,
    used: usize,
    stamp: u32,
}

impl Slots {
    const FIRST_SIZE: usize = 128;
    /// Slots for each key. A sparse table keeps the first probe predictable.
    const SPARSENESS: usize = 4;

    fn clear(&mut self) {
        self.used = 0;
        if self.stamp == u32::MAX || self.slots.is_empty() {
            *self = Self { slots: vec![Slot::default(); Self::FIRST_SIZE], ..Self::default() };
        }
        self.stamp += 1;
    }

    /// The value for `key`, which starts as zero.
    #[inline(always)]
    fn entry(&mut self, key: u64) -> &mut u32 {
        if self.used * Self::SPARSENESS > self.slots.len() {
            self.grow();
        }
        let place = self.probe(key);
        let slot = &mut self.slots[place];
        // Whether a key is new cannot be predicted, so there is no branch on it.
        let is_known = slot.stamp == self.stamp;
        self.used += usize::from(!is_known);
        *slot =
            Slot { key, value: core::hint::select_unpredictable(is_known, slot.value, 0), stamp: self.stamp };
        &mut slot.value
    }

    fn get(&self, key: u64) -> u32 {
        let slot = &self.slots[self.probe(key)];
        if slot.stamp == self.stamp { slot.value } else { 0 }
    }

    /// The slot that holds `key`, or the free one where it belongs.
    #[inline(always)]
    fn probe(&self, key: u64) -> usize {
        let product = u128::from(key) * 0x9e37_79b9_7f4a_7c15;
        let mut place = ((product >> 64) as u64 ^ (product as u64) >> 32) as usize;
        loop {
            place &= self.slots.len() - 1;
            let slot = &self.slots[place];
            if core::hint::select_unpredictable(slot.stamp == self.stamp, slot.key, key) == key {
                return place;
            }
            place += 1;
        }
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![Slot::default(); self.slots.len() * 2];
        for slot in core::mem::replace(&mut self.slots, larger) {
            if slot.stamp == self.stamp {
                let place = self.probe(slot.key);
                self.slots[place] = slot;
            }
        }
    }
}

/// How the keys of a search lie, which decides how a [`Table`] holds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spread {
    /// Far apart: a hashed slot each.
    Scattered,
    /// Neighbouring cells: hashed pages of 16×16.
    Patches,
    /// Numbers from zero with few gaps: a plain array.
    Numbered,
}

/// A number for each key, zero until it is set. It is cleared before its first use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    slots: Slots,
    pages: Vec<[u32; 256]>,
    /// A value, and the stamp of `slots` when it was set.
    numbered: Vec<[u32; 2]>,
    /// The page last used, and its corner.
    last: (usize, u64),
}

impl Table {
    const WITHIN_PAGE: u64 = 15 << 32 | 15;

    pub(crate) fn clear(&mut self) {
        self.slots.clear();
        self.pages.clear();
        if self.slots.stamp == 1 {
            self.numbered.clear();
        }
        self.last = (0, Self::WITHIN_PAGE);
    }

    /// `spread` must stay the same until the table is cleared.
    #[inline(always)]
    pub(crate) fn entry(&mut self, key: Key, spread: Spread) -> &mut u32 {
        match spread {
            Spread::Scattered => self.slots.entry(key.0),
            Spread::Patches => {
                let corner = key.0 & !Self::WITHIN_PAGE;
                if corner != self.last.1 {
                    self.turn_to(corner);
                }
                &mut self.pages[self.last.0][Self::within_page(key)]
            }
            Spread::Numbered => {
                if key.0 as usize >= self.numbered.len() {
                    self.numbered.resize(key.0 as usize + 1, [0; 2]);
                }
                let [value, stamp] = &mut self.numbered[key.0 as usize];
                *value *= u32::from(core::mem::replace(stamp, self.slots.stamp) == self.slots.stamp);
                value
            }
        }
    }

    pub(crate) fn get(&self, key: Key, spread: Spread) -> u32 {
        match spread {
            Spread::Scattered => self.slots.get(key.0),
            Spread::Patches => {
                let page = self.slots.get(key.0 & !Self::WITHIN_PAGE).checked_sub(1);
                page.map_or(0, |page| self.pages[page as usize][Self::within_page(key)])
            }
            Spread::Numbered => self
                .numbered
                .get(key.0 as usize)
                .filter(|entry| entry[1] == self.slots.stamp)
                .map_or(0, |entry| entry[0]),
        }
    }

    /// The values of the 16×16 keys from `corner` on, row by row, in a table of [`Spread::Patches`]. `None` if all are zero.
    pub(crate) fn page(&self, corner: Key) -> Option<&[u32; 256]> {
        Some(&self.pages[self.slots.get(corner.0).checked_sub(1)? as usize])
    }

    #[inline(always)]
    fn within_page(key: Key) -> usize {
        (key.0 & 15 | key.0 >> 28 & 240) as usize
    }

    #[inline(never)]
    fn turn_to(&mut self, corner: u64) {
        let page = self.slots.entry(corner);
        if *page == 0 {
            self.pages.push([0; 256]);
            *page = self.pages.len() as u32;
        }
        self.last = (*page as usize - 1, corner);
    }
}
