//! What a crowd and a traffic have in common, so that one set of systems serves both.

use std::fmt::Debug;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use giljabi::crowd::Hindrance;
use giljabi::{Budget, Map, Place, Result};

use crate::NavMap;

/// Where a unit is, on the plane of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Location {
    pub(crate) point: Vec2,
    pub(crate) floor: u16,
}

/// How to draw a unit until the next step.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    /// `None` means from where the last stride ended.
    pub(crate) from: Option<Vec2>,
    pub(crate) to: Location,
}

#[derive(Clone, Copy, Debug)]
pub enum Happening {
    Arrived,
    Stranded(Hindrance),
    Passed(usize),
    EnteredLink(Place),
    Jumped,
}

/// Implemented for `Crowd` and `Traffic` only.
pub trait Simulation: Sized + Send + Sync + 'static {
    type Id: Copy + Eq + Debug + Send + Sync;
    type Agent: Component + Copy + PartialEq + Debug;
    type Order: Component;

    fn create(map: &Map, time_step: f32) -> Result<Self>;

    fn usual_work(units: usize) -> u64;

    fn slot(id: Self::Id) -> usize;

    /// `None` if the unit does not exist.
    fn agent_of(&self, id: Self::Id) -> Option<Self::Agent>;

    fn join(&mut self, map: &NavMap, agent: Self::Agent, at: Location) -> Result<Self::Id>;

    fn leave(&mut self, id: Self::Id) -> Result<()>;

    fn change(&mut self, map: &Map, id: Self::Id, agent: Self::Agent) -> Result<()>;

    fn teleport(&mut self, map: &NavMap, id: Self::Id, to: Location) -> Result<()>;

    /// Equal for the orders that are to be given in one call, and `None` for an order to one unit.
    fn group_of(order: &Self::Order) -> Option<usize>;

    fn command(
        &mut self,
        ids: &[Self::Id],
        order: &Self::Order,
        find: &dyn Fn(Entity) -> Option<Self::Id>,
    ) -> Result<()>;

    fn halt(&mut self, id: Self::Id) -> Result<()>;

    fn advance(&mut self, map: &mut Map, budget: &mut Budget) -> Result<()>;

    fn happenings(&self) -> impl Iterator<Item = (Self::Id, Happening)>;

    /// `None` if the unit is not on the map.
    fn stride(&self, map: &NavMap, id: Self::Id) -> Option<Stride>;
}
