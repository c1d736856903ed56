//! How units move, measured as a player sees it. Each scene runs mirrored, rotated and shifted, in a `Crowd` and in a
//! `World`.

mod edges;
mod floors;
mod groups;
mod maps;
mod orders;
mod random;
mod saving;
mod senses;
mod stage;
mod steering;
mod units;
