//! The sensors and motors that a mouse drives.

use core::convert::Infallible;

use super::{Heading, Maze};
use crate::geom::Cell;

/// The hardware that a [`Mouse`](super::Mouse) controls: three wall sensors, and motors that move the robot
/// from the centre of one cell to the next. The robot begins on the maze's start, facing north.
///
/// If a call fails, the mouse assumes that it had no effect, and repeats it in the next step.
pub trait Robot {
    /// The error of the hardware, or of the connection to it.
    type Error;

    /// Returns whether the current cell has a wall on the robot's left.
    fn wall_left(&mut self) -> Result<bool, Self::Error>;

    /// Returns whether the current cell has a wall in front of the robot.
    fn wall_front(&mut self) -> Result<bool, Self::Error>;

    /// Returns whether the current cell has a wall on the robot's right.
    fn wall_right(&mut self) -> Result<bool, Self::Error>;

    /// Makes a quarter turn to the left.
    fn turn_left(&mut self) -> Result<(), Self::Error>;

    /// Makes a quarter turn to the right.
    fn turn_right(&mut self) -> Result<(), Self::Error>;

    /// Moves forward by one cell. Returns `false` if the robot hit a wall and is still in the same cell.
    fn advance(&mut self) -> Result<bool, Self::Error>;
}

/// A simulated [`Robot`] in a [`Maze`]. Its sensors and motors never fail.
#[derive(Clone, Debug)]
pub struct Simulator {
    maze: Maze,
    position: Cell,
    heading: Heading,
}

impl Simulator {
    /// Creates a robot on the start of a copy of `maze`, facing north.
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
