//! Which costs occur on a map for one class, and how often.

use alloc::vec::Vec;

use crate::cost::SIDE;

#[derive(Clone, Copy, Debug)]
struct Level {
    price: u16,
    terrain: u8,
    cells: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Prices {
    /// The passable terrains that are on the map, cheapest first.
    levels: Vec<Level>,
    /// The lowest price that an edge has in place of the terrain's, and how many edges have such a price.
    cheap_steps: Option<(u16, u32)>,
    /// Every terrain on the map costs its own id, and so needs no look-up.
    pub(crate) are_ids: bool,
    /// Every terrain on the map is in `first_sixteen`, which one vector instruction can look up.
    pub(crate) are_small: bool,
    pub(crate) first_sixteen: [u8; 16],
}

impl Prices {
    /// Takes note of which terrains are on the map. `costs` has 0 for a forbidden one.
    pub(super) fn survey(
        &mut self,
        costs: &[u16; 256],
        census: &[u32; 256],
        cheap_steps: Option<(u16, u32)>,
    ) {
        self.cheap_steps = cheap_steps;
        let present = (0..=u8::MAX).zip(costs.iter().zip(census)).filter(|(_, (_, cells))| **cells > 0);
        let present = present.map(|(terrain, (&price, &cells))| Level { price, terrain, cells });
        // A large unit has terrain 0 wherever it does not fit, even on a map with no walls.
        self.are_ids = costs[0] == 0 && present.clone().all(|level| level.price == u16::from(level.terrain));
        self.are_small =
            costs[0] == 0 && present.clone().all(|level| level.terrain < 16 && level.price < 256);
        self.first_sixteen = core::array::from_fn(|terrain| costs[terrain] as u8);
        self.levels.clear();
        self.levels.extend(present.filter(|level| level.price > 0));
        self.levels.sort_unstable_by_key(|level| (level.price, level.terrain));
    }

    /// The same, after an edit that has neither brought a new terrain nor removed one.
    pub(super) fn recount(&mut self, census: &[u32; 256]) {
        self.levels.iter_mut().for_each(|level| level.cells = census[usize::from(level.terrain)]);
    }

    pub(crate) fn cheapest(&self) -> u16 {
        let of_terrain = self.levels.first().map_or(1, |level| level.price);
        self.cheap_steps.map_or(of_terrain, |(price, _)| price.min(of_terrain))
    }

    pub(crate) fn dearest(&self) -> u16 {
        self.levels.last().map_or(1, |level| level.price)
    }

    pub(crate) fn passable_cells(&self) -> u64 {
        self.levels.iter().map(|level| u64::from(level.cells)).sum()
    }

    /// Whether at most one passable cell in `share` costs more than the cheapest, if each of `edges` counts as one.
    pub(crate) fn are_dear_cells_rarer_than(&self, share: u64, edges: usize) -> bool {
        let count = |is_dear: bool| {
            let levels = self.levels.iter().filter(|level| (level.price > self.cheapest()) == is_dear);
            levels.map(|level| u64::from(level.cells)).sum::<u64>()
        };
        (count(true) + edges as u64) * share <= count(false)
    }

    /// A price, and the most that a path can save on it by entering every cheaper cell, for each length of a step.
    ///
    /// A few cells of road would otherwise weaken the heuristic everywhere. The pair is chosen to give the highest
    /// bound for a walk of about `length`, in raw fixed point.
    pub(crate) fn best_rate(&self, length: u64) -> (u16, u32) {
        let (length, cheapest) = (length / SIDE, self.cheapest());
        let (mut best, mut cheaper_cells, mut saving, mut last_price) =
            ((0, cheapest, 0), self.cheap_steps.map_or(0, |steps| steps.1.into()), 0, cheapest);
        for level in &self.levels {
            saving += cheaper_cells * u64::from(level.price - last_price);
            // Near the goal the saving still counts in full, so it must be small beside what the price gains.
            let gain = (u64::from(level.price - cheapest) * length).saturating_sub(4 * saving);
            if gain > best.0 {
                best = (gain, level.price, saving);
            }
            (cheaper_cells, last_price) = (cheaper_cells + u64::from(level.cells), level.price);
        }
        (best.1, best.2.min(u32::MAX.into()) as u32)
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.levels.capacity() * size_of::<Level>()
    }
}
