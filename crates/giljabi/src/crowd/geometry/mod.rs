//! A map as a plane on which discs move, whatever its layout.

mod ground;
mod line;
mod space;

pub(crate) use ground::{Ground, Grounds, Passage};
pub(crate) use space::{Space, Spot};
