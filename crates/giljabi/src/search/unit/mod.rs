//! The unit that a search is for: where it starts, which way it faces, and what it avoids.

mod avoid;
mod departure;
mod mover;
mod pose;
mod setting;

pub(crate) use avoid::Avoid;
pub(crate) use departure::{Departure, Exit, Reach};
pub(crate) use mover::{Mover, mover_options};
pub(crate) use pose::{Keys, Pose};
pub(crate) use setting::Setting;
