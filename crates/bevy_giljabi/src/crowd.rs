//! Round units that move freely.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use giljabi::crowd::{Agent, Crowd, Event, Formation, Order, Position, UnitId};
use giljabi::{Budget, Error, Map, Result};

use crate::simulation::{Happening, Location, Simulation, Stride};
use crate::{Floor, NavMap, Units};

/// The [`Crowd`] of the entities that have a [`CrowdAgent`]. Use it to read a unit's velocity and facing, to find the
/// units near a point, to make alliances, and to save the game.
pub type NavCrowd = Units<Crowd>;

/// Makes an entity a unit of the crowd, with its centre at the entity's transform.
///
/// You may change the agent at any time. Changing the translation or the [`Floor`] moves the unit at once. The unit
/// leaves the crowd when the entity is despawned or disabled, or loses this component.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(Transform, Floor)]
pub struct CrowdAgent(pub Agent);

/// What a unit of the crowd is doing. The plugin removes it when the order ends, and you can remove it to stop the unit.
///
/// The points of an order are on the map, and [`NavMap::to_map`] converts a point of the world to one.
#[derive(Component, Clone, Debug)]
pub struct CrowdOrder(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Alone(Order),
    Group(Arc<(Order, Formation)>),
    Follow(Entity, f32),
}

impl CrowdOrder {
    /// Wraps an order for one unit.
    pub fn new(order: Order) -> Self {
        Self(Kind::Alone(order))
    }

    /// Makes an order for a group. The units that get a clone of it before the same step form that group.
    pub fn group(order: Order, formation: Formation) -> Self {
        Self(Kind::Group(Arc::new((order, formation))))
    }

    /// Makes an order to stay within `distance` cells of another entity of the crowd.
    pub fn follow(leader: Entity, distance: f32) -> Self {
        Self(Kind::Follow(leader, distance))
    }
}

impl From<Order> for CrowdOrder {
    fn from(order: Order) -> Self {
        Self::new(order)
    }
}

fn position(map: &NavMap, at: Location) -> Position {
    Position::new(map.projection().to_map(at.point), at.floor)
}

impl Simulation for Crowd {
    type Id = UnitId;
    type Agent = CrowdAgent;
    type Order = CrowdOrder;

    fn create(map: &Map, time_step: f32) -> Result<Self> {
        Self::new(map, time_step)
    }

    fn usual_work(units: usize) -> u64 {
        20_000 + 8 * units as u64
    }

    fn slot(id: UnitId) -> usize {
        id.index()
    }

    fn agent_of(&self, id: UnitId) -> Option<CrowdAgent> {
        Some(CrowdAgent(self.unit(id).ok()?.agent()))
    }

    fn join(&mut self, map: &NavMap, agent: CrowdAgent, at: Location) -> Result<UnitId> {
        self.add(map, &agent.0, position(map, at))
    }

    fn leave(&mut self, id: UnitId) -> Result<()> {
        self.remove(id)
    }

    fn change(&mut self, map: &Map, id: UnitId, agent: CrowdAgent) -> Result<()> {
        self.set_agent(map, id, &agent.0)
    }

    fn teleport(&mut self, map: &NavMap, id: UnitId, to: Location) -> Result<()> {
        self.place(map, id, position(map, to))
    }

    fn group_of(order: &CrowdOrder) -> Option<usize> {
        if let Kind::Group(group) = &order.0 { Some(Arc::as_ptr(group).addr()) } else { None }
    }

    fn command(
        &mut self,
        ids: &[UnitId],
        order: &CrowdOrder,
        find: &dyn Fn(Entity) -> Option<UnitId>,
    ) -> Result<()> {
        match &order.0 {
            Kind::Alone(order) => ids.iter().try_for_each(|&id| self.order(id, order)),
            Kind::Group(group) => self.order_group(ids, &group.0, group.1),
            Kind::Follow(leader, distance) => {
                let order = Order::follow(find(*leader).ok_or(Error::DeadUnit)?, *distance);
                ids.iter().try_for_each(|&id| self.order(id, &order))
            }
        }
    }

    fn halt(&mut self, id: UnitId) -> Result<()> {
        self.stop(id)
    }

    fn advance(&mut self, map: &mut Map, budget: &mut Budget) -> Result<()> {
        self.step(map, budget).map(drop)
    }

    fn happenings(&self) -> impl Iterator<Item = (UnitId, Happening)> {
        self.events().iter().filter_map(|event| match *event {
            Event::Arrived { unit, .. } => Some((unit, Happening::Arrived)),
            Event::Stranded { unit, why, .. } => Some((unit, Happening::Stranded(why))),
            Event::Passed { unit, waypoint, .. } => Some((unit, Happening::Passed(waypoint))),
            Event::EnteredLink { unit, exit, .. } => Some((unit, Happening::EnteredLink(exit))),
            Event::Jumped { unit, .. } => Some((unit, Happening::Jumped)),
            _ => None,
        })
    }

    fn stride(&self, map: &NavMap, id: UnitId) -> Option<Stride> {
        let unit = self.unit(id).ok().filter(|unit| unit.is_on_map())?;
        let [from, to] =
            [unit.previous_position(), unit.position()].map(|point| map.projection().to_screen(point).into());
        Some(Stride { from: Some(from), to: Location { point: to, floor: unit.floor() } })
    }
}
