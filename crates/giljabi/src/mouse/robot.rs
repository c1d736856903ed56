//! The sensors and motors that a mouse drives.

use core::convert::Infallible;

use super::{Heading, Maze};
use crate::geom::Cell;

/// A body for a [`Mouse`](super::Mouse): three wall sensors, and motors that move it from the centre of one cell to
/// the next. It starts on the maze's start, facing north.
///
/// A call that fails is taken to have done nothing, and is made again at the next step.
pub trait Robot {
    /// Why the hardware, or the line to it, failed.
    type Error;

    /// Whether the cell that it is in has a wall on its left.
    fn wall_left(&mut self) -> Result<bool, Self::Error>;

    /// Whether that cell has a wall in front of it.
    fn wall_front(&mut self) -> Result<bool, Self::Error>;

    /// Whether that cell has a wall on its right.
    fn wall_right(&mut self) -> Result<bool, Self::Error>;

    /// Makes a quarter turn to the left.
    fn turn_left(&mut self) -> Result<(), Self::Error>;

    /// Makes a quarter turn to the right.
    fn turn_right(&mut self) -> Result<(), Self::Error>;

    /// Moves forward by one cell. Returns false if it has hit a wall instead, and is still in the same cell.
    fn advance(&mut self) -> Result<bool, Self::Error>;
}

/// A faultless [`Robot`] in a [`Maze`].
#[derive(Clone, Debug)]
pub struct Simulator {
    maze: Maze,
    position: Cell,
    heading: Heading,
}

impl Simulator {
    /// A robot on the start of a copy of `maze`, facing north.
    pub fn new(maze: &Maze) -> Self {
        Self { maze: maze.clone(), position: maze.start(), heading: Heading::North }
    }
}

impl Robot for Simulator {
    type Error = Infallible;

    fn wall_left(&mut self) -> Result<bool, Infallible> {
        Ok(self.maze.has_wall(self.position, self.heading.left()))
    }

    fn wall_front(&mut self) -> Result<bool, Infallible> {
        Ok(self.maze.has_wall(self.position, self.heading))
    }

    fn wall_right(&mut self) -> Result<bool, Infallible> {
        Ok(self.maze.has_wall(self.position, self.heading.right()))
    }

    fn turn_left(&mut self) -> Result<(), Infallible> {
        self.heading = self.heading.left();
        Ok(())
    }

    fn turn_right(&mut self) -> Result<(), Infallible> {
        self.heading = self.heading.right();
        Ok(())
    }

    fn advance(&mut self) -> Result<bool, Infallible> {
        let is_open = !self.wall_front()?;
        if is_open {
            self.position = self.heading.next_to(self.position);
        }
        Ok(is_open)
    }
}
