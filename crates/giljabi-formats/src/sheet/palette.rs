//! Fits a file's costs, which run to 65,535, into a map's 256 terrain ids.

use std::collections::BTreeMap;

use giljabi::{Class, Terrain};

use super::plan::Paint;
use crate::Legend;
use crate::legend::Ground;

/// The ids below this keep their own cost, since text-map stamps write them as digits.
const FIRST_SPARE: u8 = 10;

pub(super) struct Palette {
    pub(super) class: Class,
    scale: Option<u16>,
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
        Self { class: legend.class.clone(), scale: legend.cost_scale, is_taken, by_cost: BTreeMap::new() }
    }

    pub(super) fn terrain_of(&mut self, paint: &Paint) -> Result<Terrain, String> {
        const RULE: &str = "a cost is a whole number from 1 to 65535";
        let is_valid = |cost: f64| cost.fract() == 0.0 && (1.0..=65535.0).contains(&cost);
        match (paint, self.scale) {
            (&Paint::Terrain(terrain), _) => Ok(terrain),
            (&Paint::Cost(cost), None) if is_valid(cost) => self.terrain(cost as u16),
            (&Paint::Cost(cost), Some(scale)) => match (cost * f64::from(scale)).round() {
                scaled if is_valid(scaled) => self.terrain(scaled as u16),
                scaled => Err(format!("{RULE}, but {cost} at a cost scale of {scale} comes to {scaled}")),
            },
            (Paint::Cost(cost), None) if paint.is_fraction() => {
                Err(format!("{RULE}, not {cost}; a cost scale multiplies all the costs to make them whole"))
            }
            (Paint::Cost(cost), None) => Err(format!("{RULE}, not {cost}; change it, or make this a wall")),
            (Paint::NoNumber(text), _) => Err(format!("{RULE}, not {text}; change it, or make this a wall")),
        }
    }

    /// The terrain of the open cells that nothing gives a cost.
    pub(super) fn plain_ground(&mut self) -> Result<Terrain, String> {
        if matches!(self.scale, None | Some(1)) {
            Ok(Terrain::OPEN)
        } else {
            self.terrain_of(&Paint::Cost(1.0))
        }
    }

    /// The terrain whose id is the cost, if that is free, and otherwise the highest free one.
    fn terrain(&mut self, cost: u16) -> Result<Terrain, String> {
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
