//! The map on which each side plans.

use crate::crowd::Agent;
use crate::map::Map;

/// The map that one side knows.
#[derive(Clone, Copy)]
pub(crate) struct Chart<'a> {
    pub(crate) map: &'a Map,
    /// Sides whose charts have the same key may share routes.
    pub(crate) key: u8,
    /// A hash of the map, which in practice is never 0.
    pub(crate) stamp: u64,
}

pub(crate) struct Charts<'a> {
    pub(crate) real: &'a Map,
    /// By side. The last one is the real map.
    charts: [Chart<'a>; Agent::MAX_SIDES + 1],
}

impl<'a> Charts<'a> {
    /// Every side knows the real map.
    pub(crate) fn new(real: &'a Map) -> Self {
        let chart = Chart { map: real, key: Agent::MAX_SIDES as u8, stamp: real.fingerprint.with(0) };
        Self { real, charts: [chart; _] }
    }

    /// Makes a side plan on another map, which has the same frame and classes as the real one.
    pub(crate) fn set(&mut self, side: u8, map: &'a Map) {
        self.charts[usize::from(side)] = Chart { map, key: side, stamp: map.fingerprint.with(0) };
    }

    /// The chart of a side, or the chart that has this key.
    #[inline]
    pub(crate) fn of(&self, side: u8) -> Chart<'a> {
        self.charts[usize::from(side).min(Agent::MAX_SIDES)]
    }
}
