//! Where a search may end.

mod disc;
mod lines;
mod point_set;
mod ring_scan;
mod targets;

pub(crate) use disc::Disc;
pub(crate) use lines::Lines;
pub(crate) use ring_scan::{RingScan, Visitor};
pub(crate) use targets::Targets;
