//! The stages of a query.
//!
//! A [`Run`] checks the query (`plan`), asks the regions which goals can be reached (`screening`), and then finds and
//! traces one `leg` for each stop and for the goal. `strategy` alone chooses the algorithm of a leg.
//!
//! With many goals, a short search for the `near_goals` comes before the screening. With cells to avoid, a leg takes
//! turns (`cut_off`) with a `flood` from its targets.

mod best_first;
mod cut_off;
mod doubt;
mod flood;
mod leg;
mod near_goals;
mod nearest;
mod plan;
mod repair;
mod run;
mod screening;
mod strategy;

pub(super) use run::Run;
