//! Keeps transforms and units in the same place.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

use crate::events::refuse;
use crate::simulation::{Location, Simulation};
use crate::{Floor, NavMap, Units};

pub(crate) fn location(map: &NavMap, transform: &Transform, floor: &Floor) -> Location {
    Location { point: map.flatten(transform.translation), floor: floor.0 }
}

/// Moves each unit whose entity the game has moved.
pub(crate) fn read<S: Simulation>(
    mut commands: Commands,
    map: Res<NavMap>,
    mut units: ResMut<Units<S>>,
    entities: Query<(&Transform, &Floor)>,
) {
    let units = &mut *units;
    for member in units.members.iter_mut().flatten() {
        let Ok((transform, floor)) = entities.get(member.entity) else { continue };
        let at = location(&map, transform, floor);
        if member.drawn.is_none_or(|drawn| drawn == at) || units.simulation.stride(&map, member.id).is_none()
        {
            continue;
        }
        match units.simulation.teleport(&map, member.id, at) {
            Ok(()) => (member.drawn, member.line) = (Some(at), None),
            Err(error) => {
                member.drawn = None;
                refuse(&mut commands, member.entity, error);
            }
        }
    }
}

pub(crate) type Bodies<'w, 's, S> =
    Query<'w, 's, (&'static mut Transform, &'static mut Floor), With<<S as Simulation>::Agent>>;

/// Puts each entity between its last two steps, to be drawn.
pub(crate) fn interpolate<S: Simulation>(
    map: Res<NavMap>,
    time: Res<Time<Fixed>>,
    mut units: ResMut<Units<S>>,
    mut bodies: Bodies<S>,
) {
    // This form gives exactly one point when the ends are equal, so a unit at rest does not count as changed.
    let between = |from, to| from + (to - from) * time.overstep_fraction();
    write(&map, units.bypass_change_detection(), &mut bodies, between);
}

/// Undoes the interpolation, so that the game's fixed systems see the same transforms at any frame rate.
pub(crate) fn restore<S: Simulation>(map: Res<NavMap>, mut units: ResMut<Units<S>>, mut bodies: Bodies<S>) {
    write(&map, units.bypass_change_detection(), &mut bodies, |_, to| to);
}

/// Puts each entity at the point of its line that `choose` picks.
pub(crate) fn write<S: Simulation>(
    map: &NavMap,
    units: &mut Units<S>,
    bodies: &mut Bodies<S>,
    choose: impl Fn(Vec2, Vec2) -> Vec2,
) {
    for member in units.members.iter_mut().flatten() {
        let (Some((from, to)), Ok((transform, mut floor))) = (member.line, bodies.get_mut(member.entity))
        else {
            continue;
        };
        // The game has moved the entity, and the next step must still see that.
        if member.drawn.is_some_and(|drawn| drawn != location(map, &transform, &floor)) {
            continue;
        }
        let point = choose(from, to.point);
        let translation = map.lift(point, transform.translation);
        transform.map_unchanged(|transform| &mut transform.translation).set_if_neq(translation);
        floor.set_if_neq(Floor(to.floor));
        member.drawn = Some(Location { point, floor: to.floor });
    }
}
