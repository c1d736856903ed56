//! Finding paths: one resumable driver, and the algorithms that run on it.

mod algorithm;
mod avoid;
mod best_first;
mod bidirectional;
mod departure;
mod event;
mod finder;
mod frontier;
mod graph_finder;
mod grid;

mod jump;
mod leg;
mod line;
mod lookup;
mod mover;
mod nearest;
mod order;
mod outcome;
mod plan;
mod query;
mod queue;
mod range;
mod redraft;
mod run;
mod screening;
mod sharpened;
mod shortcuts;
mod table;
mod targets;
mod trace;
mod turns;
mod walker;
mod wall;

pub use algorithm::{Algorithm, Estimate};
pub use event::{Event, EventKind};
pub use finder::Finder;
pub use graph_finder::GraphFinder;
pub use outcome::Outcome;
pub use query::{Goal, Query};
pub use range::{Range, Survey};

pub(crate) use avoid::Avoid;
pub(crate) use departure::Departure;
pub(crate) use event::Watch;
pub(crate) use frontier::{Frontier, NO_NODE, Node, NodeId, Space, Successors, VIA_START};
pub(crate) use nearest::{Look, Seeker};
pub(crate) use table::{Key, Spread, Table};
