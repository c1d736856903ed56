//! Finds shortest paths on tile maps that change during a game. A search can be spread over several frames,
//! and it gives the same result on every machine.
//!
//! ```
//! use giljabi::{Map, Rect, Terrain};
//!
//! let mut map: Map = "....\n.##.\n....".parse()?;
//! let path = map.path((0, 0), (3, 2))?;
//! assert_eq!(path.cost().to_f64(), 5.0);
//!
//! map.fill(Rect::new((1, 0), (1, 3)), Terrain::WALL)?;
//! assert!(!path.is_valid(&map));
//! # Ok::<(), giljabi::Error>(())
//! ```
//!
//! - A [`Map`] holds [`Terrain`], and a [`Class`] says how one kind of unit moves on it.
//! - [`Map::path`] finds a path between two cells. For a search with more options, pass a [`Query`] to
//!   [`Map::find`], which returns an [`Outcome`].
//! - A map may have floors, whose cells are [`Place`]s, and [`Edge`]s such as fences. An [`Overlay`] adds danger or other
//!   units to a search without editing the map.
//! - A [`Finder`] reuses its memory from one search to the next. It can also pause a search when a [`Budget`]
//!   is spent, and continue it in the next frame.
//! - A unit can keep its [`Path`] while the map changes. A [`Cursor`] follows a path one cell at a time.
//! - A [`Bake`] is a precomputed index that makes the same queries much faster. [`Map::to_bytes`] saves it
//!   with the map.
//! - [`sense`] finds which units are near, what a unit can see and where it should aim. [`fsm`] has state
//!   machines that decide what units do.
//! - A [`crowd`] moves round units freely, alone or in formation. A [`world`] gives them senses, rules and weapons.
//! - [`traffic`] moves many units from cell to cell, with one unit on each cell.
//!
//! # Features
//! - `std` (default) adds [`Budget::time`], and vector instructions for counting N-queens solutions. Without
//!   it the crate is `no_std` and needs only `alloc`.
//! - `rayon` adds `Map::find_many`, `backtrack::Parallel`, and threads for counting N-queens solutions.
//! - `serde` implements `Serialize` and `Deserialize` for the plain data types.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod angle;
pub mod backtrack;
mod bake;
mod budget;
mod bytes;
mod cache;
mod cost;
pub mod crowd;
mod error;
mod field;
mod file;
pub mod fsm;
mod geom;
mod graph;
mod graphviz;
mod index;
mod map;
mod meter;
pub mod mouse;
mod names;
mod overlay;
mod path;
mod queue;
mod search;
pub mod sense;
mod sight;
mod stored;
mod stored_moves;
mod topology;
pub mod traffic;
mod work_count;
pub mod world;

pub use angle::{AngleFinder, AngleQuery, Polyline, Spot};
pub use bake::{Bake, BakeKind, BakeOptions, Baker};
pub use budget::{Budget, Status};
pub use cost::Cost;
pub use error::{Error, ErrorCode, Result};
pub use field::{Field, FieldQuery};
pub use geom::{Borders, Cell, Layout, Place, Projection, Rect, Stagger, Ways, Wrap};
pub use graph::{Graph, Road, Roads, Route};
pub use map::{
    Area, AreaSummary, Class, ClassId, Edge, Freshness, Link, Map, MapBuilder, Moves, Terrain, Tiles,
};
pub use overlay::Overlay;
pub use path::{Cursor, Path, SmoothPath};
pub use search::{
    Algorithm, Estimate, Event, EventKind, Finder, Goal, GraphFinder, Outcome, Query, Range, Survey,
};

/// Compiles and runs the examples of the README and the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/any-angle.md")]
#[doc = include_str!("../../../docs/backtracking.md")]
#[doc = include_str!("../../../docs/baking.md")]
#[doc = include_str!("../../../docs/fog.md")]
#[doc = include_str!("../../../docs/maps.md")]
#[doc = include_str!("../../../docs/micromouse.md")]
#[doc = include_str!("../../../docs/rules.md")]
#[doc = include_str!("../../../docs/searching.md")]
#[doc = include_str!("../../../docs/units.md")]
#[doc = include_str!("../../../docs/traffic.md")]
#[doc = include_str!("../../../docs/senses.md")]
#[doc = include_str!("../../../docs/state-machines.md")]
struct Manual;
