//! The user's orders.

use giljabi::crowd::{Formation, Order};
use giljabi::world::{Unit, UnitId};
use wasm_bindgen::prelude::wasm_bindgen;

use super::{Battle, PLAYER};
use crate::Result;

/// The flags that `rules.toml` tests.
const COMMANDED: u32 = 1;
const HOLDING: u32 = 2;
/// Ranks are about this many times as wide as they are deep.
const RANK_PROPORTION: usize = 3;

/// Some units, and the points that they have been sent through.
#[derive(Debug)]
pub(super) struct March {
    pub(super) units: Vec<UnitId>,
    points: Vec<[f32; 2]>,
}

#[wasm_bindgen]
impl Battle {
    /// Orders those of these units that are alive and the user's to a point, and returns how many they are. The
    /// formation is `ranks`, `keep` or `loose`.
    pub fn send(&mut self, units: &[u32], x: f32, y: f32, formation: &str) -> Result<u32> {
        let units = self.own(units);
        let formation = match formation {
            "ranks" => Formation::Ranks((RANK_PROPORTION * units.len()).isqrt().max(1) as u16),
            "keep" => Formation::Keep,
            _ => Formation::Loose,
        };
        self.world.order_group(&units, &Order::near((x, y)), formation)?;
        self.take_command(&units, COMMANDED)?;
        let count = units.len() as u32;
        self.marches.extend((count > 0).then(|| March { units, points: vec![[x, y]] }));
        Ok(count)
    }

    /// Adds a waypoint if all these units are on one march, and otherwise works like [`Battle::send`].
    pub fn queue(&mut self, units: &[u32], x: f32, y: f32, formation: &str) -> Result<u32> {
        let own = self.own(units);
        let Some(march) = self.marches.iter_mut().find(|march| march.units == own) else {
            return self.send(units, x, y, formation);
        };
        own.iter().try_for_each(|&unit| self.world.add_waypoint(unit, (x, y)))?;
        march.points.push([x, y]);
        Ok(own.len() as u32)
    }

    /// Has units stop and let nobody push them. Returns how many they are.
    pub fn hold(&mut self, units: &[u32]) -> Result<u32> {
        self.halt(units, COMMANDED | HOLDING)
    }

    /// Lets units hunt again. Returns how many they are.
    pub fn charge(&mut self, units: &[u32]) -> Result<u32> {
        self.halt(units, 0)
    }

    /// The x and y of each point that units are marching through, and 1 if it is the first of its march.
    pub fn waypoints(&self) -> Vec<f32> {
        let points = self.marches.iter().flat_map(|march| march.points.iter().enumerate());
        points.flat_map(|(index, &[x, y])| [x, y, f32::from(index == 0)]).collect()
    }
}

impl Battle {
    /// Sorted.
    fn own(&self, units: &[u32]) -> Vec<UnitId> {
        let living = units.iter().filter_map(|&unit| self.unit(unit));
        let mut own = Vec::from_iter(living.filter(|unit| unit.body().side() == PLAYER).map(Unit::id));
        own.sort_unstable();
        own
    }

    fn halt(&mut self, units: &[u32], flags: u32) -> Result<u32> {
        let units = self.own(units);
        units.iter().try_for_each(|&unit| self.world.stop(unit))?;
        self.take_command(&units, flags).map(|()| units.len() as u32)
    }

    fn take_command(&mut self, units: &[UnitId], flags: u32) -> Result<()> {
        self.end_marches(units);
        Ok(units.iter().try_for_each(|&unit| self.world.set_flags(unit, flags))?)
    }

    /// `units` is sorted.
    pub(super) fn end_marches(&mut self, units: &[UnitId]) {
        self.marches.retain_mut(|march| {
            march.units.retain(|unit| units.binary_search(unit).is_err());
            !march.units.is_empty()
        });
    }
}
