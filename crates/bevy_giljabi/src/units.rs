//! The resource that ties units to entities.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;

use crate::simulation::{Location, Simulation};

/// A crowd or a traffic, and the entity of each of its units. See [`NavCrowd`](crate::NavCrowd) and
/// [`NavTraffic`](crate::NavTraffic).
///
/// The plugin makes this resource before the first `Update` that has a [`NavMap`](crate::NavMap), unless you have
/// inserted your own. It dereferences to the crowd or the traffic, for the calls that have no component.
#[derive(Resource)]
pub struct Units<S: Simulation> {
    pub(crate) simulation: S,
    /// By the slot of the unit's id, so that their order is the same on every machine.
    pub(crate) members: Vec<Option<Member<S>>>,
    ids: EntityHashMap<S::Id>,
    pub(crate) work: Option<u64>,
    /// The identity of the `NavMap`, from when the plugin first sees the two together.
    pub(crate) map: Option<Arc<()>>,
    /// The time step, if the plugin has chosen it.
    pub(crate) time_step: Option<f32>,
}

pub(crate) struct Member<S: Simulation> {
    pub(crate) entity: Entity,
    pub(crate) id: S::Id,
    /// Whether the unit is obeying the entity's order.
    pub(crate) is_ordered: bool,
    /// The ends of the line on which the unit is drawn, if it is on the map.
    pub(crate) line: Option<(Vec2, Location)>,
    /// What the entity's components said when the plugin last looked. If they differ, the game has moved the entity.
    pub(crate) drawn: Option<Location>,
}

impl<S: Simulation> Units<S> {
    /// Wraps a crowd or a traffic with your own settings. Its time step should be that of `Time<Fixed>`.
    pub fn new(simulation: S) -> Self {
        Self {
            simulation,
            members: Vec::new(),
            ids: EntityHashMap::default(),
            work: None,
            map: None,
            time_step: None,
        }
    }

    /// Wraps a crowd or a traffic that you have loaded, and gives each of its units an entity.
    ///
    /// Each entity needs an agent component. Its unit keeps its position and its order, and the transform follows it.
    ///
    /// # Errors
    /// A unit does not exist. If an entity or a unit comes twice, the error is `TooMany`.
    pub fn restore(
        simulation: S,
        entities: impl IntoIterator<Item = (Entity, S::Id)>,
    ) -> giljabi::Result<Self> {
        let mut units = Self::new(simulation);
        for (entity, id) in entities {
            units.simulation.agent_of(id).ok_or(giljabi::Error::DeadUnit)?;
            if units.id(entity).is_some() || units.entity(id).is_some() {
                return Err(giljabi::Error::TooMany {
                    what: "pairs for one unit or entity",
                    found: 2,
                    limit: 1,
                });
            }
            units.enrol(entity, id, None);
        }
        Ok(units)
    }

    /// Sets how much work the searches of each step may do. By default, a crowd gets 20,000 plus 8 for each unit, and a
    /// traffic gets 50,000.
    pub fn set_work(&mut self, work: u64) {
        self.work = Some(work);
    }

    /// Returns the unit of an entity. A new entity gets its unit in the next fixed step.
    pub fn id(&self, entity: Entity) -> Option<S::Id> {
        self.ids.get(&entity).copied()
    }

    /// Returns the entity of a unit.
    pub fn entity(&self, id: S::Id) -> Option<Entity> {
        self.members.get(S::slot(id))?.as_ref().filter(|member| member.id == id).map(|member| member.entity)
    }

    /// Returns each entity with its unit. Save these pairs with the crowd or the traffic, for [`Units::restore`].
    pub fn entities(&self) -> impl Iterator<Item = (Entity, S::Id)> {
        self.members.iter().flatten().map(|member| (member.entity, member.id))
    }

    pub(crate) fn enrol(&mut self, entity: Entity, id: S::Id, drawn: Option<Location>) {
        let slot = S::slot(id);
        self.members.resize_with(self.members.len().max(slot + 1), || None);
        let line = drawn.map(|at| (at.point, at));
        self.members[slot] = Some(Member { entity, id, is_ordered: false, line, drawn });
        self.ids.insert(entity, id);
    }

    /// Removes the units whose entities are not wanted, and forgets those that the game has removed itself.
    pub(crate) fn retain(&mut self, is_wanted: impl Fn(Entity) -> bool) {
        for entry in &mut self.members {
            let is_gone = |member: &mut Member<S>| {
                self.simulation.agent_of(member.id).is_none()
                    || !is_wanted(member.entity) && self.simulation.leave(member.id).is_ok()
            };
            if let Some(member) = entry.take_if(is_gone) {
                self.ids.remove(&member.entity);
            }
        }
    }

    pub(crate) fn command(&mut self, ids: &[S::Id], order: &S::Order) -> giljabi::Result<()> {
        self.simulation.command(ids, order, &|entity| self.ids.get(&entity).copied())
    }

    pub(crate) fn member_mut(&mut self, id: S::Id) -> Option<&mut Member<S>> {
        self.members.get_mut(S::slot(id))?.as_mut().filter(|member| member.id == id)
    }

    pub(crate) fn count(&self) -> usize {
        self.ids.len()
    }
}

impl<S: Simulation> Deref for Units<S> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.simulation
    }
}

impl<S: Simulation> DerefMut for Units<S> {
    fn deref_mut(&mut self) -> &mut S {
        &mut self.simulation
    }
}

impl<S: Simulation> fmt::Debug for Units<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.entities()).finish()
    }
}
