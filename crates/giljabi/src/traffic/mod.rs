//! Units that step from cell to cell, with at most one unit on each cell.
//!
//! A [`Traffic`] finds the routes of its units, and chooses their steps so that they do not collide and do not jam.
//! Friends make way for each other, and back out of corridors.
//!
//! ```
//! use giljabi::traffic::{Agent, Traffic};
//! use giljabi::{Budget, Map};
//!
//! // Two units must pass each other, and there is one niche.
//! let map: Map = ".....\n#.###".parse()?;
//! let mut traffic = Traffic::turn_based(&map);
//! let left = traffic.add(&map, &Agent::new(), (0, 0))?;
//! let right = traffic.add(&map, &Agent::new(), (4, 0))?;
//! traffic.order(left, (4, 0))?;
//! traffic.order(right, (0, 0))?;
//! while traffic.units().any(|unit| unit.order().is_some()) {
//!     traffic.step(&map, &mut Budget::work(50_000))?;
//! }
//! assert_eq!(traffic.unit(left)?.cell(), (4, 0));
//! assert_eq!(traffic.unit(right)?.cell(), (0, 0));
//! # Ok::<(), giljabi::Error>(())
//! ```

mod agent;
mod clock;
mod event;
mod grid;
mod ground;
mod grounds;
mod guide;
mod jam;
mod mover;
mod orders;
mod pibt;
mod precedence;
mod prefetch;
mod rest;
mod route;
mod router;
mod save;
mod state;
mod tick;
mod unit;
mod upkeep;
mod watch;
mod window;

use crate::crowd::ids::Roster;
pub use crate::crowd::{Hindrance, UnitId};
pub use agent::Agent;
pub use event::Event;
pub use state::Traffic;
pub use unit::Unit;
