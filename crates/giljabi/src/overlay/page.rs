//! The marks of one square of 16×16 cells.

use alloc::vec::Vec;

use crate::cost::{Cost, SIDE};

pub(crate) const PAGE_SIDE: usize = 16;

/// What an overlay says of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(crate) struct Mark {
    pub(crate) extra: Cost,
    pub(crate) is_occupied: bool,
    pub(crate) is_pass_only: bool,
    pub(crate) ends_move: bool,
}

impl Mark {
    /// What a unit that covers both cells meets.
    pub(crate) fn with(self, other: Self) -> Self {
        Self {
            extra: self.extra.max(other.extra),
            is_occupied: self.is_occupied | other.is_occupied,
            is_pass_only: self.is_pass_only | other.is_pass_only,
            ends_move: self.ends_move | other.ends_move,
        }
    }

    /// Its cost, if that is a small whole number and all that it says.
    pub(super) fn whole_cost(self) -> Option<u16> {
        u16::try_from(self.extra.0 / SIDE)
            .ok()
            .filter(|_| !self.is_obstacle() && self.extra.0.is_multiple_of(SIDE))
    }

    #[inline]
    pub(crate) fn is_obstacle(self) -> bool {
        self.is_occupied | self.is_pass_only | self.ends_move
    }
}

/// Small whole costs are in a table, which block search reads a row at a time. All else is in a list.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Page {
    pub(crate) whole_costs: [[u16; PAGE_SIDE]; PAGE_SIDE],
    /// How many of those are not zero.
    whole_count: u16,
    /// The cells with an obstacle or another cost, in the order of their indexes.
    listed: Vec<(u8, Mark)>,
}

impl Page {
    pub(super) fn is_empty(&self) -> bool {
        self.whole_count == 0 && self.listed.is_empty()
    }

    #[inline]
    pub(super) fn get(&self, index: u8) -> Mark {
        match self.listed.binary_search_by_key(&index, |entry| entry.0) {
            Ok(place) => self.listed[place].1,
            Err(_) => Mark {
                extra: u32::from(self.whole_costs.as_flattened()[usize::from(index)]).into(),
                ..Mark::default()
            },
        }
    }

    pub(super) fn set(&mut self, index: u8, mark: Mark) {
        let whole = mark.whole_cost();
        let old = core::mem::replace(
            &mut self.whole_costs.as_flattened_mut()[usize::from(index)],
            whole.unwrap_or(0),
        );
        self.whole_count = self.whole_count + u16::from(whole.unwrap_or(0) > 0) - u16::from(old > 0);
        match (self.listed.binary_search_by_key(&index, |entry| entry.0), whole) {
            (Ok(place), Some(_)) => _ = self.listed.remove(place),
            (Ok(place), None) => self.listed[place].1 = mark,
            (Err(place), None) => self.listed.insert(place, (index, mark)),
            (Err(_), Some(_)) => {}
        }
    }

    /// The marks that are not in `whole_costs`.
    #[inline]
    pub(super) fn listed(&self) -> impl Iterator<Item = (u8, Mark)> {
        self.listed.iter().copied()
    }

    /// The other marks.
    #[inline]
    pub(super) fn unlisted(&self) -> impl Iterator<Item = (u8, Mark)> {
        let costs = (0..=u8::MAX).zip(self.whole_costs.as_flattened()).filter(|(_, cost)| **cost > 0);
        costs
            .take(self.whole_count.into())
            .map(|(index, &cost)| (index, Mark { extra: u32::from(cost).into(), ..Mark::default() }))
    }
}
