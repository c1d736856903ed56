//! The unit that a search is for: where it starts, which way it faces, and what it avoids.

mod avoid;
mod departure;
mod marks;
mod mover;
mod pose;
mod setting;
mod turns;

pub(crate) use avoid::Avoid;
pub(crate) use departure::{Departure, Exit, Reach};
pub(crate) use marks::{Marks, PageRows};
pub(crate) use mover::{Mover, ground_options, mover_options};
pub(crate) use pose::{Keys, Pose};
pub(crate) use setting::Setting;
pub(crate) use turns::PerTurn;
