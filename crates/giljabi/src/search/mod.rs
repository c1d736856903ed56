//! Finding paths: one resumable driver, and the algorithms that run on it.

mod departure;
mod event;
mod finder;
mod frontier;
mod grid;
mod guide;
mod jump;
mod line;
mod nearest;
mod outcome;
mod query;
mod queue;
mod run;
mod shortcuts;
mod table;
mod targets;
mod trace;

pub use event::{Event, EventKind};
pub use finder::Finder;
pub use outcome::Outcome;
pub use query::{Algorithm, Goal, Query};
