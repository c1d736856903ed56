//! Pictures of [`giljabi`] maps and paths. A [`Scene`] says what to show, and a [`Terminal`] draws it as text.
//!
//! ```
//! use giljabi::Map;
//! use giljabi_draw::{Scene, Terminal};
//!
//! let map: Map = "...\n##.\n...".parse()?;
//! let path = map.path((0, 0), (0, 2))?;
//! let scene = Scene::new(&map).path(&path).start((0, 0)).goal((0, 2));
//! assert_eq!(Terminal::new(80, 24).draw(&scene), "S**\n##*\nG**\n");
//! # Ok::<(), giljabi::Error>(())
//! ```

mod scene;
mod terminal;

pub use scene::Scene;
pub use terminal::Terminal;
