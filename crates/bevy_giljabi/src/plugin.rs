//! The plugins, and when their systems run.

use std::sync::Arc;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use giljabi::crowd::Crowd;
use giljabi::traffic::Traffic;

use crate::simulation::Simulation;
use crate::{
    Arrived, EnteredLink, Jumped, NavMap, Passed, Refused, Stranded, Units, membership, orders, step,
    traffic, transforms,
};

/// Moves the entities that have a [`CrowdAgent`](crate::CrowdAgent). It needs Bevy's `TimePlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct CrowdPlugin;

/// Moves the entities that have a [`TrafficAgent`](crate::TrafficAgent). It needs Bevy's `TimePlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct TrafficPlugin;

/// The systems of the plugins, to order yours against. They do nothing while there is no [`NavMap`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NavSystems {
    /// Puts the transforms back where the units really are, in `FixedFirst`.
    Restore,
    /// Reads the components, moves the units and sends the events, in `FixedPostUpdate`.
    Step,
    /// Puts the transforms between the last two steps, in `RunFixedMainLoop` after the fixed steps of the frame.
    Interpolate,
}

impl Plugin for CrowdPlugin {
    fn build(&self, app: &mut App) {
        add_systems::<Crowd>(app);
    }
}

impl Plugin for TrafficPlugin {
    fn build(&self, app: &mut App) {
        add_systems::<Traffic>(app);
        let mark_busy = traffic::mark_busy.after(orders::give::<Traffic>).before(step::step::<Traffic>);
        app.add_systems(FixedPostUpdate, mark_busy.in_set(NavSystems::Step).run_if(is_ready::<Traffic>));
    }
}

fn add_systems<S: Simulation>(app: &mut App) {
    // The messages and the sets serve both plugins, and adding them twice does no harm.
    app.add_message::<Arrived>().add_message::<Stranded>().add_message::<Refused>();
    app.add_message::<Passed>().add_message::<EnteredLink>().add_message::<Jumped>();

    let prepare = || prepare::<S>.run_if(resource_exists::<NavMap>);
    // An observer of one system's events may remove a resource, so each system has its own condition.
    let steps = (membership::update::<S>, transforms::read::<S>, orders::give::<S>, step::step::<S>)
        .chain()
        .distributive_run_if(is_ready::<S>);
    let interpolate = transforms::interpolate::<S>.run_if(is_ready::<S>).in_set(NavSystems::Interpolate);
    app.add_systems(FixedFirst, transforms::restore::<S>.run_if(is_ready::<S>).in_set(NavSystems::Restore));
    app.add_systems(FixedPostUpdate, (prepare(), steps).chain().in_set(NavSystems::Step));
    app.add_systems(RunFixedMainLoop, prepare().in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
    app.add_systems(RunFixedMainLoop, interpolate.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
}

fn is_ready<S: Simulation>(map: Option<Res<NavMap>>, units: Option<Res<Units<S>>>) -> bool {
    map.zip(units).is_some_and(|(map, units)| belong_together(&map, &units))
}

fn belong_together<S: Simulation>(map: &NavMap, units: &Units<S>) -> bool {
    units.map.as_ref().is_some_and(|identity| Arc::ptr_eq(identity, &map.identity))
}

/// Makes the resource if there is none, or if the map or the time step is no longer the one that it was made for.
fn prepare<S: Simulation>(
    mut commands: Commands,
    map: Res<NavMap>,
    time: Res<Time<Fixed>>,
    mut units: Option<ResMut<Units<S>>>,
    mut last_error: Local<Option<giljabi::Error>>,
) {
    let time_step = time.timestep().as_secs_f32();
    if let Some(units) = &mut units {
        if units.map.is_none() {
            units.map = Some(Arc::clone(&map.identity));
        }
        if belong_together(&map, units) && units.time_step.is_none_or(|old| old == time_step) {
            return;
        }
    }
    match S::create(&map, time_step) {
        Ok(simulation) => {
            let mut fresh = Units::new(simulation);
            (fresh.map, fresh.time_step) = (Some(Arc::clone(&map.identity)), Some(time_step));
            fresh.work = units.and_then(|old| old.work);
            commands.insert_resource(fresh);
        }
        Err(error) if last_error.as_ref() == Some(&error) => {}
        Err(error) => log::error!("giljabi cannot move units: {}", last_error.insert(error)),
    }
}
