//! Fits a file's costs, which run to 65,535, into a map's 256 terrain ids.

use std::collections::BTreeMap;

use giljabi::{Class, Terrain};

use crate::Legend;
use crate::legend::Ground;

/// The ids below this keep their own cost, since text-map stamps write them as digits.
const FIRST_SPARE: u8 = 10;

pub(super) struct Palette {
    pub(super) class: Class,
    is_taken: [bool; 256],
    by_cost: BTreeMap<u16, Terrain>,
}

impl Palette {
    /// Sets aside the terrains that the game names or prices.
    pub(super) fn new(legend: &Legend) -> Self {
        let mut is_taken =
            std::array::from_fn(|id| legend.class.cost_of(Terrain::new(id as u8)) != Some(id as u16));
        for ground in &legend.grounds {
            if let Ground::Terrain(_, terrain) = ground {
                is_taken[usize::from(terrain.id())] = true;
            }
        }
        Self { class: legend.class.clone(), is_taken, by_cost: BTreeMap::new() }
    }

    /// The terrain whose id is the cost, if that is free, and otherwise the highest free one.
    pub(super) fn terrain(&mut self, cost: u16) -> Result<Terrain, String> {
        if let Some(&terrain) = self.by_cost.get(&cost) {
            return Ok(terrain);
        }
        let mut ids = u8::try_from(cost).into_iter().chain((FIRST_SPARE..=u8::MAX).rev());
        let id = ids.find(|&id| !self.is_taken[usize::from(id)]).ok_or_else(|| {
            format!("there are more than {} different costs, and no terrain id is left", self.by_cost.len())
        })?;
        self.is_taken[usize::from(id)] = true;
        self.by_cost.insert(cost, Terrain::new(id));
        self.class = self.class.clone().cost(Terrain::new(id), cost);
        Ok(Terrain::new(id))
    }
}
