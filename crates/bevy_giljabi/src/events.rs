//! What the plugins report. Each type is both a message and an event for observers.

use bevy_ecs::prelude::*;
use giljabi::Place;
use giljabi::crowd::Hindrance;

/// The unit has reached its goal. Its order has been removed, so you can insert the next one.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arrived {
    /// The unit.
    pub entity: Entity,
}

/// The unit cannot reach its goal. Its order has been removed.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stranded {
    /// The unit.
    pub entity: Entity,
    /// The reason.
    pub why: Hindrance,
}

/// A unit of the crowd has passed a waypoint of its order.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Passed {
    /// The unit.
    pub entity: Entity,
    /// The index of the waypoint.
    pub waypoint: usize,
}

/// A unit of the crowd has started through a link.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EnteredLink {
    /// The unit.
    pub entity: Entity,
    /// Where it will come out.
    pub exit: Place,
}

/// The position of a unit of the crowd has changed at once, for example at the exit of a link.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jumped {
    /// The unit.
    pub entity: Entity,
}

/// A component of the unit has a value that cannot be used. This is also logged as a warning.
///
/// | the fault is in | what happens |
/// |---|---|
/// | the agent or the transform of a new unit | The unit waits, and joins as soon as it can. |
/// | a changed agent | The unit keeps its old properties, and takes the new ones as soon as it can. |
/// | a changed transform or floor | The unit goes back to where it was. |
/// | an order | The order is removed, and the unit stops. |
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refused {
    /// The unit.
    pub entity: Entity,
    /// What is wrong.
    pub error: giljabi::Error,
}

pub(crate) fn send<E>(commands: &mut Commands, event: E)
where
    E: Message + Clone + for<'a> Event<Trigger<'a>: Default>,
{
    commands.write_message(event.clone());
    commands.trigger(event);
}

pub(crate) fn refuse(commands: &mut Commands, entity: Entity, error: giljabi::Error) {
    log::warn!("unit {entity}: {error}");
    send(commands, Refused { entity, error });
}
