//! Units that move freely as discs: they find routes, keep formation, and go round walls and each other.
//!
//! A [`Crowd`] knows nothing of health, weapons or rules, so it suits a game that has its own. It owns its units,
//! and borrows the map for each step.
//!
//! ```
//! use giljabi::crowd::{Agent, Crowd, Event, Order};
//! use giljabi::{Budget, Map};
//!
//! let mut map: Map = "....\n.##.\n....".parse()?;
//! let mut crowd = Crowd::new(&map, 1.0 / 30.0)?;
//! let unit = crowd.add(&map, &Agent::new(), (0.5, 1.5))?;
//! crowd.order(unit, &Order::to((3.5, 1.5)))?;
//! while !matches!(crowd.step(&mut map, &mut Budget::work(20_000))?, [Event::Arrived { .. }]) {}
//! assert_eq!(crowd.unit(unit)?.cell(), (3, 1));
//! # Ok::<(), giljabi::Error>(())
//! ```

pub(crate) mod agent;
mod commands;
mod event;
mod gather;
pub(crate) mod geometry;
mod group;
pub(crate) mod ids;
pub(crate) mod motion;
mod navigation;
mod nearby;
mod order;
mod plan;
mod position;
mod rescue;
mod save;
mod state;
mod step;
mod unit;
mod upkeep;

pub use agent::Agent;
pub use event::{Event, Hindrance};
pub use group::Formation;
pub use ids::UnitId;
pub use motion::Progress;
pub(crate) use navigation::Charts;
pub use order::Order;
pub(crate) use order::Task;
pub use position::Position;
pub(crate) use rescue::nearest_open;
pub(crate) use save::{SavedUnit, mix};
pub use state::Crowd;
pub use unit::Unit;
