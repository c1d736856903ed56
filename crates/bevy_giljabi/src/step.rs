//! The fixed step.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use giljabi::Budget;

use crate::events::send;
use crate::simulation::{Happening, Simulation};
use crate::transforms::{self, Bodies};
use crate::{Arrived, EnteredLink, Jumped, NavMap, Passed, Stranded, Units, orders};

pub(crate) fn step<S: Simulation>(
    mut commands: Commands,
    mut map: ResMut<NavMap>,
    mut units: ResMut<Units<S>>,
    mut bodies: Bodies<S>,
) {
    let units = &mut *units;
    let mut budget = Budget::work(units.work.unwrap_or(S::usual_work(units.count())));
    // A step only refreshes the map's bakes, which the game's change detection should not see.
    if let Err(error) = units.advance(map.bypass_change_detection(), &mut budget) {
        log::warn!("the units start again from their transforms: {error}");
        // No map has this identity, so the plugin makes a new resource.
        units.map = Some(Arc::default());
        return;
    }

    for member in units.members.iter_mut().flatten() {
        let stride = units.simulation.stride(&map, member.id);
        let last_end = member.line.map(|(_, end)| end.point);
        member.line = stride.map(|stride| (stride.from.or(last_end).unwrap_or(stride.to.point), stride.to));
        member.drawn = member.drawn.filter(|_| stride.is_some());
    }
    transforms::write(&map, units, &mut bodies, |_, to| to);

    // All ended orders go first. Otherwise one could take away an order that an observer has just given.
    let happenings: Vec<_> = units.happenings().collect();
    for &(id, happening) in &happenings {
        if matches!(happening, Happening::Arrived | Happening::Stranded(_)) {
            orders::end(&mut commands, units, id);
        }
    }
    for (id, happening) in happenings {
        let Some(entity) = units.entity(id) else { continue };
        match happening {
            Happening::Arrived => send(&mut commands, Arrived { entity }),
            Happening::Stranded(why) => send(&mut commands, Stranded { entity, why }),
            Happening::Passed(waypoint) => send(&mut commands, Passed { entity, waypoint }),
            Happening::EnteredLink(exit) => send(&mut commands, EnteredLink { entity, exit }),
            Happening::Jumped => send(&mut commands, Jumped { entity }),
        }
    }
}
