//! Passes new, changed and removed orders on to the units.

use std::collections::HashMap;

use bevy_ecs::prelude::*;

use crate::Units;
use crate::events::refuse;
use crate::simulation::Simulation;

pub(crate) fn give<S: Simulation>(
    mut commands: Commands,
    mut units: ResMut<Units<S>>,
    orders: Query<Ref<S::Order>>,
) {
    let units = &mut *units;
    let mut new_orders: Vec<(&S::Order, Vec<S::Id>)> = Vec::new();
    let mut group_indexes = HashMap::new();
    for member in units.members.iter_mut().flatten() {
        let order = orders.get(member.entity).ok();
        let was_ordered = std::mem::replace(&mut member.is_ordered, order.is_some());
        match order {
            Some(order) if order.is_changed() || !was_ordered => {
                let (order, next) = (order.into_inner(), new_orders.len());
                let index =
                    S::group_of(order).map_or(next, |group| *group_indexes.entry(group).or_insert(next));
                if index == next {
                    new_orders.push((order, Vec::new()));
                }
                new_orders[index].1.push(member.id);
            }
            // The unit exists, so this cannot fail.
            None if was_ordered => drop(units.simulation.halt(member.id)),
            _ => {}
        }
    }

    for (order, ids) in new_orders {
        let Err(error) = units.command(&ids, order) else { continue };
        for id in ids {
            drop(units.halt(id));
            if let Some(entity) = end(&mut commands, units, id) {
                refuse(&mut commands, entity, error.clone());
            }
        }
    }
}

/// Removes the component of an order that is over, and returns its entity.
pub(crate) fn end<S: Simulation>(commands: &mut Commands, units: &mut Units<S>, id: S::Id) -> Option<Entity> {
    let member = units.member_mut(id)?;
    member.is_ordered = false;
    commands.entity(member.entity).try_remove::<S::Order>();
    Some(member.entity)
}
