//! The micromouse.

use std::collections::BTreeMap;
use std::path::PathBuf;

use giljabi::mouse::{self, Heading, Robot, Step, Strategy};
use pyo3::prelude::*;

use crate::arguments::{Int, List, Name, Pair};
use crate::error::Result;
use crate::files::existing;
use crate::results::{Pickle, pickle};

type Cell = (i32, i32);

/// A rectangle of cells with thin walls between them. The constructor makes one whose only walls are its border.
///
/// As in contests, (0, 0) is the bottom left cell, and y grows towards the north. A new maze starts at (0, 0), and has
/// its goals at the centre. `str(maze)` draws it in the contests' format.
#[pyclass(module = "giljabi.mouse", eq)]
#[derive(PartialEq)]
pub(crate) struct Maze(mouse::Maze);

#[pymethods]
impl Maze {
    #[new]
    fn new(width: Int<u32>, height: Int<u32>) -> Result<Self> {
        Ok(Self(mouse::Maze::new(width.0, height.0)?))
    }

    /// Make a maze from a drawing in the contests' text format.
    #[staticmethod]
    fn parse(text: &str) -> Result<Self> {
        Ok(Self(giljabi_formats::parse_maze("the maze", text.as_bytes())?))
    }

    /// Open a drawing, a `.num` file or a `.maz` file.
    #[staticmethod]
    fn read(py: Python<'_>, path: PathBuf) -> Result<Self> {
        Ok(Self(giljabi_formats::read_maze(existing(py, path)?)?))
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> u32 {
        self.0.width()
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> u32 {
        self.0.height()
    }

    /// The cell where a mouse starts. It faces north there.
    #[getter]
    fn start(&self) -> Cell {
        self.0.start().into()
    }

    #[setter]
    fn set_start(&mut self, cell: Pair<i32>) -> Result<()> {
        Ok(self.0.set_start(cell.0)?)
    }

    /// The goals. A mouse must reach one of them.
    #[getter]
    fn goals(&self) -> Vec<Cell> {
        self.0.goals().map(Into::into).collect()
    }

    #[setter]
    fn set_goals(&mut self, cells: List<Pair<i32>>) -> Result<()> {
        Ok(self.0.set_goals(cells.0.into_iter().map(|cell| cell.0))?)
    }

    /// Return whether a cell has a wall on its "north", "east", "south" or "west" side.
    fn has_wall(&self, cell: Pair<i32>, side: Name<Heading>) -> bool {
        self.0.has_wall(cell.0, side.0)
    }

    /// Build or remove the wall on one side of a cell.
    #[pyo3(signature = (cell, side, wall=true))]
    fn set_wall(&mut self, cell: Pair<i32>, side: Name<Heading>, wall: bool) -> Result<()> {
        Ok(self.0.set_wall(cell.0, side.0, wall)?)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Maze {}x{}>", self.width(), self.height())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickle<'py, (String, Cell, Vec<Cell>)> {
        pickle::<Self, _>(py, "_unpickle", (self.0.to_string(), self.start(), self.goals()))
    }

    /// A drawing cannot mark one cell as both the start and a goal, so those come separately.
    #[staticmethod]
    fn _unpickle(text: &str, start: Pair<i32>, goals: List<Pair<i32>>) -> Result<Self> {
        let mut maze = Self::parse(text)?;
        maze.set_start(start)?;
        maze.set_goals(goals).map(|()| maze)
    }
}

/// A simulated robot on the start of a copy of the maze. Its sensors and motors never fail.
#[pyclass(module = "giljabi.mouse")]
pub(crate) struct Simulator(mouse::Simulator);

/// Defines the methods of `Robot` in both directions: for Python to call the simulator, and for a mouse to call Python.
macro_rules! robot_methods {
    ($(#[doc = $doc:literal] $method:ident -> $answer:ty = $convert:expr;)+) => {
        #[pymethods]
        impl Simulator {
            #[new]
            fn new(maze: &Maze) -> Self {
                Self(mouse::Simulator::new(&maze.0))
            }

            $(
                #[doc = $doc]
                fn $method(&mut self) -> $answer {
                    let Ok(answer) = self.0.$method();
                    answer
                }
            )+
        }

        impl Robot for PythonRobot<'_, '_> {
            type Error = PyErr;

            $(fn $method(&mut self) -> PyResult<$answer> {
                $convert(self.0.call_method0(stringify!($method))?)
            })+
        }
    };
}

struct PythonRobot<'a, 'py>(&'a Bound<'py, PyAny>);

/// A method that forgets to return is an error, and is not taken for `False`.
fn truth(answer: Bound<'_, PyAny>) -> PyResult<bool> {
    if answer.is_none() {
        Err(crate::error::wrong_type("True or False from the robot", &answer))
    } else {
        answer.is_truthy()
    }
}

fn nothing(_: Bound<'_, PyAny>) -> PyResult<()> {
    Ok(())
}

robot_methods! {
    /// Return whether there is a wall on the robot's left.
    wall_left -> bool = truth;
    /// Return whether there is a wall in front of the robot.
    wall_front -> bool = truth;
    /// Return whether there is a wall on the robot's right.
    wall_right -> bool = truth;
    /// Make a quarter turn to the left.
    turn_left -> () = nothing;
    /// Make a quarter turn to the right.
    turn_right -> () = nothing;
    /// Move forward by one cell. Return `False` if a wall is in the way.
    advance -> bool = truth;
}

/// The controller of a robot. It knows the size, the start and the goals of the maze, but none of its inner walls.
///
/// It searches, returns to the start, and makes a speed run. The strategy is "flood", "turns", "full", "bfs", "dfs",
/// "left" or "right".
#[pyclass(module = "giljabi.mouse")]
pub(crate) struct Mouse(mouse::Mouse);

#[pymethods]
impl Mouse {
    #[new]
    #[pyo3(signature = (maze, strategy=Name(Strategy::Flood)), text_signature = "(maze, strategy='flood')")]
    fn new(maze: &Maze, strategy: Name<Strategy>) -> Self {
        Self(mouse::Mouse::new(&maze.0, strategy.0))
    }

    /// Move the robot by one cell. Return "moved" or "crashed", or at the end "found", "unreachable" or "looping".
    ///
    /// If a method of the robot raises an exception, you can try the step again.
    fn step(&mut self, robot: &Bound<'_, PyAny>) -> PyResult<&'static str> {
        self.0.step(&mut PythonRobot(robot)).map(Step::name)
    }

    /// Call `step` until the result is "found", "unreachable" or "looping", and return that.
    fn finish(&mut self, robot: &Bound<'_, PyAny>) -> PyResult<&'static str> {
        loop {
            match self.0.step(&mut PythonRobot(robot))? {
                Step::Moved | Step::Crashed => robot.py().check_signals()?,
                end => return Ok(end.name()),
            }
        }
    }

    /// Tell the mouse that the robot is back on the start, facing north. It keeps what it has learned.
    fn restart(&mut self) {
        self.0.restart();
    }

    /// The cell that the mouse is in.
    #[getter]
    fn position(&self) -> Cell {
        self.0.position().into()
    }

    /// The direction that the mouse faces.
    #[getter]
    fn heading(&self) -> &'static str {
        self.0.heading().name()
    }

    /// What the last move was for: "search", "return" or "run".
    #[getter]
    fn phase(&self) -> &'static str {
        self.0.phase().name()
    }

    /// A copy of the maze with only the walls that the mouse knows.
    #[getter]
    fn maze(&self) -> Maze {
        Maze(self.0.maze().clone())
    }

    /// The number of moves before the speed run.
    #[getter]
    fn search_moves(&self) -> u64 {
        self.0.search_moves()
    }

    /// The number of moves in the speed run so far.
    #[getter]
    fn run_moves(&self) -> u64 {
        self.0.run_moves()
    }

    /// The number of changes of direction in the speed run so far.
    #[getter]
    fn run_turns(&self) -> u64 {
        self.0.run_turns()
    }

    /// Return the fewest moves from each cell to a goal, if every unknown side is open. These are the flood fill's numbers.
    fn distances(&self) -> BTreeMap<Cell, u32> {
        self.0.distances().map(|(cell, moves)| (cell.into(), moves)).collect()
    }
}
