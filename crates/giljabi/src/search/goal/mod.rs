//! Where a search may end.

mod access;
mod beside;
mod disc;
mod goal_tree;
mod kind;
mod lines;
mod listing;
mod nearest_cell;
mod point_set;
mod ring_scan;
mod saved;
mod stand_ins;
mod targets;

pub(crate) use beside::cell_beside;
pub(crate) use disc::Disc;
pub use kind::Goal;
pub(crate) use kind::GoalKind;
pub(crate) use listing::Listing;
pub(crate) use nearest_cell::NearestCell;
pub(crate) use point_set::PointSet;
pub(crate) use ring_scan::{RingScan, Visitor};
pub(crate) use stand_ins::{Ground, StandIns};
pub(crate) use targets::Targets;
