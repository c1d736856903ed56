//! Finding paths: one resumable driver, and the algorithms that run on it. `docs/architecture.md` lists the parts.

mod algorithm;
mod blocks;
mod classic;
mod driver;
mod engine;
mod event;
mod expand;
mod finder;
mod goal;
mod graph;
mod heuristic;
mod hub_labels;
mod lazy;
mod line;
mod outcome;
mod query;
mod range;
mod trace;
mod trail;
pub(crate) mod unit;

pub use algorithm::{Algorithm, Estimate};
pub use event::{Event, EventKind};
pub use finder::Finder;
pub use goal::Goal;
pub use graph::GraphFinder;
pub use outcome::Outcome;
pub use query::Query;
pub use range::{Range, Survey};

pub(crate) use blocks::{
    BlockSearch, Costs, Direction, Ground, Guide, Kernel, Landmarks, NO_WAY, Scale, Step, UNREACHED,
    WORK_FOR_WAYS, Ways,
};
pub(crate) use engine::{Frontier, Key, NO_NODE, Node, NodeId, Space, Spread, Successors, Table, VIA_START};
pub(crate) use event::Observer;
pub(crate) use goal::{RingScan, Visitor};
pub(crate) use line::Attempt;
pub(crate) use trail::Trail;
pub(crate) use unit::{Avoid, Departure, Mover, ground_options};
