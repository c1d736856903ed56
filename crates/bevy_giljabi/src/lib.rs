//! Moves Bevy entities over a tile map, with the pathfinding of [`giljabi`].
//!
//! 1. Add [`CrowdPlugin`] for round units that move freely, or [`TrafficPlugin`] for units that step from cell to cell.
//! 2. Insert a [`NavMap`]. It dereferences to a [`giljabi::Map`], so your systems can edit and search it.
//! 3. Spawn entities with a [`CrowdAgent`] or a [`TrafficAgent`], and a `Transform` on an open cell.
//! 4. Insert a [`CrowdOrder`] or a [`TrafficOrder`]. The plugin moves the `Transform`, removes the order when it ends,
//!    and sends [`Arrived`] or [`Stranded`].
//!
//! The units step in `FixedPostUpdate`, and their transforms are interpolated before each `Update`.

mod crowd;
mod events;
mod map;
mod membership;
mod orders;
mod plugin;
mod simulation;
mod step;
mod traffic;
mod transforms;
mod units;

pub use crowd::{CrowdAgent, CrowdOrder, NavCrowd};
pub use events::{Arrived, EnteredLink, Jumped, Passed, Refused, Stranded};
pub use giljabi;
pub use map::{Floor, NavMap};
pub use plugin::{CrowdPlugin, NavSystems, TrafficPlugin};
pub use traffic::{Busy, NavTraffic, TrafficAgent, TrafficOrder};
pub use units::Units;

/// The items that most games need.
pub mod prelude {
    pub use giljabi::crowd::{Formation, Order};
    pub use giljabi::{Goal, Map, Terrain, crowd, traffic};

    pub use crate::{
        Arrived, Busy, CrowdAgent, CrowdOrder, CrowdPlugin, EnteredLink, Floor, Jumped, NavCrowd, NavMap,
        NavSystems, NavTraffic, Passed, Refused, Stranded, TrafficAgent, TrafficOrder, TrafficPlugin,
    };
}
