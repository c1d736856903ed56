//! Options that several commands share.

mod constraints;
mod map_source;
mod rules;
mod search;
mod values;

pub(crate) use constraints::Constraints;
pub(crate) use map_source::{LegendFlags, MapSource};
pub(crate) use rules::Rules;
pub(crate) use search::{Algo, At, Search, Slicing};
pub(crate) use values::{cost, one_of, thread_count};
