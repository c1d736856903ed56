//! Units that step from cell to cell.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use giljabi::traffic::{Agent, Event, Traffic, UnitId};
use giljabi::{Budget, Class, Goal, Layout, Map, Place, Result, Stagger};

use crate::simulation::{Happening, Location, Simulation, Stride};
use crate::{Floor, NavMap, Units};

/// The [`Traffic`] of the entities that have a [`TrafficAgent`]. Use it to find the unit on a cell, to set overlays and
/// alliances, and to save the game.
pub type NavTraffic = Units<Traffic>;

/// Makes an entity a unit of the traffic, on the cell at the entity's transform. The transform of a large unit is at
/// the centre of the cells that it covers.
///
/// You may change the agent at any time. Changing the translation or the [`Floor`] moves the unit at once. The unit
/// leaves the traffic when the entity is despawned or disabled, or loses this component.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(Transform, Floor)]
pub struct TrafficAgent(pub Agent);

/// Where a unit of the traffic is going. The plugin removes it when the order ends, and you can remove it to stop the unit.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct TrafficOrder(pub Goal);

/// Keeps a unit of the traffic still, for example while it works. Others go round it, and its order waits.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Busy;

impl TrafficOrder {
    /// Makes an order to go to a cell, or to any other [`Goal`].
    pub fn to(goal: impl Into<Goal>) -> Self {
        Self(goal.into())
    }
}

pub(crate) fn mark_busy(mut traffic: ResMut<NavTraffic>, busy: Query<(), With<Busy>>) {
    let traffic = &mut *traffic;
    for member in traffic.members.iter().flatten() {
        let is_busy = busy.contains(member.entity);
        if traffic.simulation.unit(member.id).is_ok_and(|unit| unit.is_busy() != is_busy) {
            // The unit exists, so this cannot fail.
            drop(traffic.simulation.set_busy(member.id, is_busy));
        }
    }
}

/// From the centre of the cell that names a unit to the centre of the whole unit, on the plane of the world.
fn to_middle(map: &NavMap, agent: Agent) -> Vec2 {
    let extra = f32::from(map.class(agent.class_id()).map_or(1, Class::unit_size) - 1);
    // On a staggered map a large unit is a diamond, which is named by its top cell or its left cell.
    let offset = match map.layout() {
        Layout::Staggered(Stagger::OddRows | Stagger::EvenRows) => [0.0, extra],
        Layout::Staggered(_) => [extra, 0.0],
        _ => [extra / 2.0; 2],
    };
    Vec2::from(map.projection().to_screen(offset)) - Vec2::from(map.projection().to_screen([0.0; 2]))
}

fn place(map: &NavMap, agent: Agent, at: Location) -> Result<Place> {
    Ok(Place::new(map.projection().cell_at(at.point - to_middle(map, agent))?, at.floor))
}

/// Whether a step goes through a link or across a wrapped border, so that no line should be drawn for it.
fn is_hop(map: &Map, from: Place, to: Place) -> bool {
    // Staggered rows or columns overlap, so a diagonal step passes two of them.
    let longest_step = if matches!(map.layout(), Layout::Staggered(_)) { 2 } else { 1 };
    from.floor != to.floor
        || from.cell.x.abs_diff(to.cell.x).max(from.cell.y.abs_diff(to.cell.y)) > longest_step
}

impl Simulation for Traffic {
    type Id = UnitId;
    type Agent = TrafficAgent;
    type Order = TrafficOrder;

    fn create(map: &Map, time_step: f32) -> Result<Self> {
        Self::new(map, time_step)
    }

    fn usual_work(_: usize) -> u64 {
        50_000
    }

    fn slot(id: UnitId) -> usize {
        id.index()
    }

    fn agent_of(&self, id: UnitId) -> Option<TrafficAgent> {
        Some(TrafficAgent(self.unit(id).ok()?.agent()))
    }

    fn join(&mut self, map: &NavMap, agent: TrafficAgent, at: Location) -> Result<UnitId> {
        self.add(map, &agent.0, place(map, agent.0, at)?)
    }

    fn leave(&mut self, id: UnitId) -> Result<()> {
        self.remove(id)
    }

    fn change(&mut self, map: &Map, id: UnitId, agent: TrafficAgent) -> Result<()> {
        self.set_agent(map, id, &agent.0)
    }

    fn teleport(&mut self, map: &NavMap, id: UnitId, to: Location) -> Result<()> {
        self.place(map, id, place(map, self.unit(id)?.agent(), to)?)
    }

    fn group_of(_: &TrafficOrder) -> Option<usize> {
        None
    }

    fn command(
        &mut self,
        ids: &[UnitId],
        order: &TrafficOrder,
        _: &dyn Fn(Entity) -> Option<UnitId>,
    ) -> Result<()> {
        ids.iter().try_for_each(|&id| self.order(id, order.0.clone()))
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
            _ => None,
        })
    }

    fn stride(&self, map: &NavMap, id: UnitId) -> Option<Stride> {
        let unit = self.unit(id).ok()?;
        let middle = to_middle(map, unit.agent());
        let [start, end] = [unit.previous_place(), unit.place()];
        let [from, to] = [start, end].map(|place| Vec2::from(map.projection().centre(place.cell)) + middle);
        let at = |point| Location { point, floor: end.floor };
        Some(if is_hop(map, start, end) {
            Stride { from: Some(to), to: at(to) }
        } else {
            Stride { from: None, to: at(from + (to - from) * unit.step_fraction()) }
        })
    }
}
