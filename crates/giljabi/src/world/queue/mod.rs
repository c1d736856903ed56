//! The searches of a world. Unlike those of a `PathQueue`, they can be saved and replayed.

mod errand;
mod lanes;
mod worker;

pub(super) use errand::Errand;
pub(super) use lanes::{Finished, Job, Lanes};
pub(super) use worker::Task;

use crate::map::Map;
pub(super) use crate::queue::Priority;

/// The smallest group for which one shared field is likely to be cheaper than a search for each unit.
pub(super) fn least_crowd(map: &Map) -> usize {
    (map.frame.cell_count() / 4096).max(8)
}
