//! Where a search may end.

mod disc;
mod goal_tree;
mod lines;
mod nearest_cell;
mod point_set;
mod ring_scan;
mod stand_ins;
mod targets;

pub(crate) use disc::Disc;
pub(crate) use nearest_cell::NearestCell;
pub(crate) use point_set::PointSet;
pub(crate) use ring_scan::{RingScan, Visitor};
pub(crate) use stand_ins::{Ground, StandIns};
pub(crate) use targets::Targets;
