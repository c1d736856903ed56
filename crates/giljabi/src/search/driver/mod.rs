//! The stages of a query.
//!
//! A [`Run`] checks the query (`plan`), asks the regions which goals can be reached (`screening`), and then finds and
//! traces one `leg` for each stop and for the goal. `strategy` alone chooses the algorithm of a leg.

mod best_first;
mod leg;
mod nearest;
mod plan;
mod repair;
mod run;
mod screening;
mod strategy;

pub(super) use run::Run;
