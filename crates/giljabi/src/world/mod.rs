//! Units that sense, decide and move.
//!
//! A [`World`] is a [`Crowd`](crate::crowd::Crowd) whose units also have senses, rules and weapons. If you store your
//! own units, a [`PathQueue`] shares a frame's budget among path requests, and [`Motion`] moves each [`Body`] along
//! its path.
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

mod behaviour;
mod combat;
mod def;
mod event;
mod fog;
mod maps;
mod motion;
mod orders;
mod saving;
mod state;
mod tick;
mod unit;

pub use behaviour::{Action, Fact, Rules, RulesId};
pub use combat::Missile;
pub use def::{UnitDef, Weapon};
pub use event::Event;
pub use motion::Motion;
pub use state::World;
pub use unit::Unit;

pub use crate::crowd::motion::Body;
pub use crate::crowd::{Hindrance, Progress, UnitId};
pub use crate::queue::{Answer, PathQueue, Priority, Ticket};
