//! Units that sense, decide and move.
//!
//! A [`World`] runs all the units. You can also use its parts on their own: a [`PathQueue`] shares a frame's
//! budget among path requests, and [`Motion`] moves each [`Body`] along its path.
//!
//! ```
//! use giljabi::world::{Event, UnitDef, World};
//! use giljabi::Budget;
//!
//! let mut world = World::new("....\n.##.\n....".parse()?, 1.0 / 30.0)?;
//! let unit = world.spawn(&UnitDef::new(), (0.5, 1.5))?;
//! world.send(unit, (3, 1))?;
//! while !matches!(world.tick(&mut Budget::work(50_000))?, [Event::Arrived { .. }]) {}
//! assert_eq!(world.unit(unit)?.body().cell(world.map()), (3, 1));
//! # Ok::<(), giljabi::Error>(())
//! ```

mod combat;
mod crowds;
mod def;
mod event;
mod gather;
mod motion;
mod orders;
mod queue;
mod roster;
mod rules;
mod save;
mod state;
mod think;
mod tick;
mod travel;
mod unit;

pub use combat::Missile;
pub use def::{UnitDef, Weapon};
pub use event::{Event, Hindrance};
pub use motion::{Body, Motion, Progress};
pub(crate) use roster::Roster;
pub use roster::UnitId;
pub use rules::{Action, Fact, Rules, RulesId};
pub use state::World;
pub use unit::Unit;

pub use crate::queue::{Answer, PathQueue, Priority, Ticket};
