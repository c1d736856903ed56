//! What holds for all links together. From it a heuristic gets a bound without looking at each link.

use alloc::collections::BTreeMap;

use super::Hop;
use super::gcd::GcdTree;
use crate::cost::SIDE;
use crate::geom::{Frame, Metric};

/// A link that goes farther than this along an axis is long. Doors and jumps are shorter, and stairs between
/// floors that lie side by side on one map are longer.
const LONGEST_SHORT_LINK: u64 = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Summary {
    /// How far the long links go along each axis.
    periods: [GcdTree; 2],
    /// How many short links have each cost per unit of length.
    rates: BTreeMap<u64, u32>,
    /// How many links between floors have each cost for a floor.
    floor_rates: BTreeMap<u64, u32>,
    /// How many links have a cost that is not a whole number.
    fractional: u32,
}

enum Span {
    Long { gap: [u32; 2] },
    Short { rate: u64 },
}

impl Span {
    fn of(frame: &Frame, hop: Hop) -> Self {
        let gap = frame.gap(frame.on_floor(hop.near, 0), frame.flat_extent(hop.far));
        if gap[0].max(gap[1]) > LONGEST_SHORT_LINK {
            return Self::Long { gap: gap.map(|length| length as u32) };
        }
        let length = Metric::new(frame.shape, false).length(gap);
        let rate = (u128::from(hop.cost) * u128::from(SIDE)).checked_div(length.into());
        Self::Short { rate: rate.and_then(|rate| rate.try_into().ok()).unwrap_or(u64::MAX) }
    }
}

/// `None` if the link stays on its floor. One that also moves sideways may have its whole cost counted for that.
fn floor_rate(frame: &Frame, hop: Hop) -> Option<u64> {
    let is_upright = frame.on_floor(hop.near, 0) == frame.on_floor(hop.far, 0);
    (hop.cost * u64::from(is_upright))
        .checked_div(frame.floor_of(hop.near).abs_diff(frame.floor_of(hop.far)).into())
}

fn count_down(counts: &mut BTreeMap<u64, u32>, key: u64) {
    if *counts.entry(key).and_modify(|count| *count -= 1).or_default() == 0 {
        counts.remove(&key);
    }
}

impl Summary {
    pub(super) fn insert(&mut self, frame: &Frame, hop: Hop) {
        floor_rate(frame, hop).into_iter().for_each(|rate| *self.floor_rates.entry(rate).or_default() += 1);
        self.fractional += u32::from(!hop.cost.is_multiple_of(SIDE));
        match Span::of(frame, hop) {
            Span::Long { gap } => (0..2).for_each(|axis| self.periods[axis].insert(gap[axis])),
            Span::Short { rate } => *self.rates.entry(rate).or_default() += 1,
        }
    }

    pub(super) fn remove(&mut self, frame: &Frame, hop: Hop) {
        floor_rate(frame, hop).into_iter().for_each(|rate| count_down(&mut self.floor_rates, rate));
        self.fractional -= u32::from(!hop.cost.is_multiple_of(SIDE));
        match Span::of(frame, hop) {
            Span::Long { gap } => (0..2).for_each(|axis| self.periods[axis].remove(gap[axis])),
            Span::Short { rate } => count_down(&mut self.rates, rate),
        }
    }

    pub(super) fn periods(&self) -> [u32; 2] {
        self.periods.each_ref().map(GcdTree::get)
    }

    pub(super) fn least_rate(&self) -> u64 {
        self.rates.first_key_value().map_or(u64::MAX, |(&rate, _)| rate)
    }

    pub(super) fn least_floor_rate(&self) -> u64 {
        self.floor_rates.first_key_value().map_or(0, |(&rate, _)| rate)
    }

    pub(super) fn are_whole(&self) -> bool {
        self.fractional == 0
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.periods.iter().map(GcdTree::memory_bytes).sum::<usize>()
            + (self.rates.len() + self.floor_rates.len()) * size_of::<(u64, u32)>()
    }
}
