//! Keeps one unit for each entity that has an agent.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;

use crate::events::refuse;
use crate::simulation::Simulation;
use crate::transforms::location;
use crate::{Floor, NavMap, Units};

/// Compares the entities with the units in each step, and does not listen for removals. So it also notices an entity
/// that is disabled, or a resource that is new.
pub(crate) fn update<S: Simulation>(
    mut commands: Commands,
    map: Res<NavMap>,
    mut units: ResMut<Units<S>>,
    agents: Query<(Entity, &S::Agent, &Transform, &Floor)>,
    mut refused: Local<EntityHashSet>,
) {
    units.retain(|entity| agents.contains(entity));

    let is_outdated = |entity, agent| units.id(entity).and_then(|id| units.agent_of(id)) != Some(agent);
    let mut outdated: Vec<_> =
        agents.iter().filter(|&(entity, &agent, ..)| is_outdated(entity, agent)).collect();
    // A query's order depends on the other components of the entities.
    outdated.sort_unstable_by_key(|(entity, ..)| entity.index_u32());

    let reported = std::mem::take(&mut *refused);
    for (entity, &agent, transform, floor) in outdated {
        let at = location(&map, transform, floor);
        let outcome = match units.id(entity) {
            Some(id) => units.change(&map, id, agent),
            None => units.join(&map, agent, at).map(|id| units.enrol(entity, id, Some(at))),
        };
        if let Err(error) = outcome {
            refused.insert(entity);
            if !reported.contains(&entity) {
                refuse(&mut commands, entity, error);
            }
        }
    }
}
