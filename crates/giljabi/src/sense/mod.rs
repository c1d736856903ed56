//! What units can sense. You can use each part on its own.
//!
//! - [`Proximity`] finds the points that are near each other, and whether a unit is outnumbered or
//!   surrounded.
//! - [`Sight`] computes line of sight and field of view.
//! - A [`Fog`] holds what one side knows about a map. An [`Explorer`] walks to a goal using only that
//!   knowledge.
//! - A [`Shot`] computes where to aim at a moving [`Target`].
//!
//! ```
//! use giljabi::sense::{Proximity, Shot, Target};
//!
//! let (tower, raiders) = ((0.0, 0.0), [(30.0, 5.0), (8.0, 0.0)]);
//! let mut near = Proximity::new(10.0)?;
//! near.rebuild(raiders)?;
//!
//! let raider = near.nearest(tower, 10.0, |_| true)?.expect("one is in range");
//! let hit = Shot::new(tower, 5.0).intercept(Target::new(raiders[raider], (0.0, 3.0)))?;
//! assert_eq!(hit.map(|hit| hit.point()), Some([8.0, 6.0]));
//! # Ok::<(), giljabi::Error>(())
//! ```

mod explorer;
mod fog;
mod intercept;
mod proximity;
mod vector;

pub use explorer::{Explorer, Step};
pub use fog::{Fog, Visibility};
pub use intercept::{Intercept, Shot, Target};
pub use proximity::{Company, Distance, Proximity, Relation};

pub use crate::sight::{Cone, Sight};
