//! These generators make random maps from a seed. They use no files and calculate only with integers, so the same
//! style, size and seed give the same map on every machine.
//!
//! ```
//! use giljabi::Map;
//! use giljabi_formats::generate::Style;
//!
//! let caves = Style::Caves.generate(60, 20, 7)?;
//! println!("{caves}");
//! let (start, goal) = (caves.start()?.expect("every generated map has an S"), caves.goals()[0]);
//! assert!(Map::from(caves.into_tiles()).path(start, goal).is_ok());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canvas;
mod caves;
mod colony;
mod islands;
mod maze;
mod noise;
mod rooms;
#[cfg(feature = "toml")]
mod skirmish;
mod terrain;

pub use colony::colony;
use giljabi::{Terrain, Tiles};
use rand::SeedableRng;
#[cfg(feature = "toml")]
pub use skirmish::Skirmish;

use crate::MapFile;
use crate::map_file::{GOAL, START};

/// Draw only `u32`s from it: a `usize` range could differ between machines.
type Random = rand_pcg::Pcg32;

/// A kind of generated map. Every kind except [`Style::Terrain`] has only walls and open cells, so every search
/// algorithm can run on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Winding corridors one cell wide, with exactly one route between any two cells.
    Maze,
    /// Rounded caves. Some of them cannot be reached from the others.
    Caves,
    /// Rectangular rooms joined by corridors, with a few loops.
    Rooms,
    /// An open sea, with islands as obstacles.
    Islands,
    /// Countryside. About 22% is lakes and peaks, which are walls. The ground costs 2, 3, 5 or 8, and thin
    /// winding roads cost 1.
    Terrain,
}

impl Style {
    /// A list of all the styles.
    pub const ALL: &[Self] = &[Self::Maze, Self::Caves, Self::Rooms, Self::Islands, Self::Terrain];

    /// Returns the name of the style on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Maze => "maze",
            Self::Caves => "caves",
            Self::Rooms => "rooms",
            Self::Islands => "islands",
            Self::Terrain => "terrain",
        }
    }

    /// Makes a map with a start and a goal that are far apart. There is a path between them under every move rule. A
    /// 1×1 map has only a start.
    ///
    /// # Errors
    /// Fails if the map would have no cells, or more than 2²⁸ cells.
    pub fn generate(self, width: u32, height: u32, seed: u64) -> giljabi::Result<MapFile> {
        Tiles::check_size(width.into(), height.into())?;
        let carve = match self {
            Self::Maze => maze::carve,
            Self::Caves => caves::carve,
            Self::Rooms => rooms::carve,
            Self::Islands => islands::carve,
            Self::Terrain => terrain::carve,
        };
        let mut canvas = canvas::Canvas::solid(width, height);
        let random = &mut Random::seed_from_u64(seed);
        carve(&mut canvas, random);
        let (start, goal) = canvas.far_ends();
        let ground = match self {
            Self::Terrain => terrain::ground(&canvas, random),
            _ => vec![Terrain::OPEN; (width * height) as usize],
        };
        let mut tiles = canvas.into_tiles(ground)?;
        // In a text map, `S` and `G` stand on ground of cost 1.
        tiles.set(start, Terrain::OPEN)?;
        tiles.set(goal, Terrain::OPEN)?;
        let mut file = MapFile::new(self.name(), tiles);
        file.add_place(START, start.into());
        if goal != start {
            file.add_place(GOAL, goal.into());
        }
        Ok(file)
    }
}
