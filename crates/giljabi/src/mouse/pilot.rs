//! The mouse itself: it senses, plans and moves, and keeps count.

use super::chart::{Chart, Through};
use super::router::{Route, Router, flood};
use super::strategy::{Search, Situation};
use super::{Heading, Maze, Robot, Strategy};
use crate::geom::Cell;

/// What a [`Mouse`] is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// The mouse explores the maze with its [`Strategy`].
    Search,
    /// The mouse goes back to the start.
    Return,
    /// The mouse makes its speed run, along the best route that it knows to be open.
    Run,
}

crate::names::named!(Phase, "phase of a mouse", {
    Search => "search",
    Return => "return",
    Run => "run",
});

/// The result of one step of a [`Mouse`]. `Found`, `Unreachable` and `Looping` are final: further steps
/// return the same result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub enum Step {
    /// The mouse has moved by one cell.
    Moved,
    /// The mouse has hit a wall that its sensors missed. It has recorded the wall and is searching again.
    Crashed,
    /// The speed run is over, and the mouse is on a goal.
    Found,
    /// The known walls separate the start from every goal.
    Unreachable,
    /// The mouse has followed a wall all the way round without finding a goal. A route may still exist.
    Looping,
}

crate::names::named!(Step, "step of a mouse", {
    Moved => "moved",
    Crashed => "crashed",
    Found => "found",
    Unreachable => "unreachable",
    Looping => "looping",
});

/// The controller of a robot in a maze. It knows only the walls that it has sensed. It never jumps to another
/// cell: the robot drives every move, even when it backtracks.
///
/// The mouse searches, returns to the start, and makes a speed run. You can read all that it knows between
/// [steps](Mouse::step).
#[derive(Clone, Debug)]
#[doc(alias = "micromouse")]
pub struct Mouse {
    strategy: Strategy,
    chart: Chart,
    router: Router,
    search: Search,
    cell: usize,
    heading: Heading,
    phase: Phase,
    route: Route,
    has_met_goal: bool,
    search_moves: u64,
    run_moves: u64,
    run_turns: u64,
    /// Unlike `heading`, it is not changed by turning to sense, or by a crash.
    last_move: Heading,
}

impl Mouse {
    /// Creates a mouse that knows the size, the start and the goals of `maze`, but none of its inner walls.
    pub fn new(maze: &Maze, strategy: Strategy) -> Self {
        Self::with(Chart::blank(maze), strategy, Phase::Search)
    }

    /// Creates a mouse that already knows every wall of `maze`, so it does not need to search.
    pub fn knowing(maze: &Maze, strategy: Strategy) -> Self {
        Self::with(Chart::complete(maze), strategy, Phase::Run)
    }

    fn with(chart: Chart, strategy: Strategy, phase: Phase) -> Self {
        let cell = chart.maze.start_index();
        Self {
            strategy,
            router: Router::new(&chart),
            search: Search::new(strategy, &chart),
            cell,
            heading: Heading::North,
            phase,
            route: Route::new(),
            has_met_goal: chart.maze.is_goal(cell),
            search_moves: 0,
            run_moves: 0,
            run_turns: 0,
            last_move: Heading::North,
            chart,
        }
    }

    /// Turns the robot if necessary, moves it by one cell, and senses the unknown sides of the new cell.
    ///
    /// # Errors
    /// The robot returned an error. The mouse has recorded every call that succeeded, so you can try the step
    /// again.
    pub fn step<R: Robot>(&mut self, robot: &mut R) -> Result<Step, R::Error> {
        self.sense(robot)?;
        let heading = match self.next_move() {
            Ok(heading) => heading,
            Err(end) => return Ok(end),
        };
        self.face(robot, heading)?;
        if !robot.advance()? {
            self.chart.learn(self.cell, heading, true);
            self.begin(Phase::Search);
            return Ok(Step::Crashed);
        }
        self.count_move();
        self.sense(robot)?;
        Ok(Step::Moved)
    }

    /// Calls [`Mouse::step`] until the result is final, and returns that result.
    ///
    /// # Errors
    /// As for [`Mouse::step`].
    pub fn finish<R: Robot>(&mut self, robot: &mut R) -> Result<Step, R::Error> {
        loop {
            match self.step(robot)? {
                Step::Moved | Step::Crashed => {}
                end => return Ok(end),
            }
        }
    }

    /// Tells the mouse that the robot has been put back on the start, facing north.
    ///
    /// The mouse keeps what it has learned. It continues its search, or makes a speed run if the search is
    /// over.
    pub fn restart(&mut self) {
        self.cell = self.chart.maze.start_index();
        (self.heading, self.last_move) = (Heading::North, Heading::North);
        self.begin(if self.phase == Phase::Search { Phase::Search } else { Phase::Run });
    }

    /// Returns the cell that the mouse is in.
    pub fn position(&self) -> Cell {
        self.chart.maze.cell(self.cell)
    }

    /// Returns the direction that the mouse faces.
    pub fn heading(&self) -> Heading {
        self.heading
    }

    /// Returns the phase that the mouse's last move belonged to.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Returns the maze with only the walls that the mouse knows.
    pub fn maze(&self) -> &Maze {
        &self.chart.maze
    }

    /// Returns whether a side of a cell has a wall, or `None` if the mouse does not know.
    pub fn wall(&self, cell: impl Into<[i32; 2]>, side: Heading) -> Option<bool> {
        let (maze, cell) = (self.maze(), Cell::of(cell));
        self.chart.knows(maze.index(cell).ok()?, side).then(|| maze.has_wall(cell, side))
    }

    /// Returns each cell with its fewest moves to a goal, nearest first, assuming that every unknown side is
    /// open. Cells that the known walls separate from the goals are left out. Each call runs a flood fill of
    /// the maze.
    pub fn distances(&self) -> impl Iterator<Item = (Cell, u32)> {
        flood(&self.chart).into_iter().map(|(cell, moves)| (self.maze().cell(cell), moves))
    }

    /// Returns the moves that the mouse has planned but not yet made. During the speed run this is the whole
    /// rest of the run, so a robot can keep its speed on a straight section.
    pub fn plan(&self) -> impl ExactSizeIterator<Item = Heading> {
        self.route.iter().rev().copied()
    }

    /// Returns the number of moves made while searching, while returning to the start, and in speed runs that
    /// were interrupted.
    pub fn search_moves(&self) -> u64 {
        self.search_moves
    }

    /// Returns the number of moves in the speed run so far.
    pub fn run_moves(&self) -> u64 {
        self.run_moves
    }

    /// Returns the number of changes of direction in the speed run so far.
    pub fn run_turns(&self) -> u64 {
        self.run_turns
    }

    fn sense<R: Robot>(&mut self, robot: &mut R) -> Result<(), R::Error> {
        while !self.chart.is_mapped(self.cell) {
            let (ahead, knows) = (self.heading, |side| self.chart.knows(self.cell, side));
            let (side, is_wall) = if !knows(ahead.left()) {
                (ahead.left(), robot.wall_left()?)
            } else if !knows(ahead) {
                (ahead, robot.wall_front()?)
            } else if !knows(ahead.right()) {
                (ahead.right(), robot.wall_right()?)
            } else {
                // Only where it was set down has it not come from behind.
                self.face(robot, ahead.right())?;
                continue;
            };
            self.chart.learn(self.cell, side, is_wall);
            if self.phase == Phase::Search {
                self.route.clear();
            }
        }
        Ok(())
    }

    fn face<R: Robot>(&mut self, robot: &mut R, heading: Heading) -> Result<(), R::Error> {
        while self.heading != heading {
            self.heading = if heading == self.heading.left() {
                robot.turn_left().map(|()| heading)?
            } else {
                robot.turn_right().map(|()| self.heading.right())?
            };
        }
        Ok(())
    }

    /// The heading of the next move, or the end.
    fn next_move(&mut self) -> Result<Heading, Step> {
        loop {
            if let Some(&heading) = self.route.last() {
                return Ok(heading);
            }
            self.route = match self.phase {
                Phase::Search => self.search_on()?,
                Phase::Run if self.chart.maze.is_goal(self.cell) => return Err(Step::Found),
                Phase::Return | Phase::Run => {
                    self.phase = Phase::Run;
                    self.router
                        .best(&self.chart, Through::Known, self.strategy.merit())
                        .ok_or(Step::Unreachable)?
                }
            };
        }
    }

    /// The next leg of the search or, when that is over, the way back to the start.
    fn search_on(&mut self) -> Result<Route, Step> {
        let (chart, pose) = (&self.chart, (self.cell, self.last_move));
        let mut now = Situation { chart, router: &mut self.router, pose, has_met_goal: self.has_met_goal };
        if let Some(leg) = self.search.next_leg(&mut now) {
            return Ok(leg);
        }
        now.way_home(Through::Hoped).ok_or(Step::Unreachable)?;
        if matches!(self.strategy, Strategy::Left | Strategy::Right) && !self.has_met_goal {
            return Err(Step::Looping);
        }
        match now.way_home(Through::Known) {
            Some(route) => {
                self.phase = Phase::Return;
                Ok(route)
            }
            // A crash has closed the way that it came.
            None => now.go(|cell| !chart.is_mapped(cell)).ok_or(Step::Unreachable),
        }
    }

    fn count_move(&mut self) {
        let heading = self.heading;
        self.route.pop();
        self.search.moved(self.cell, heading);
        self.cell = self.chart.maze.beside(self.cell, heading);
        self.has_met_goal |= self.chart.maze.is_goal(self.cell);
        if self.phase == Phase::Run {
            self.run_turns += u64::from(self.run_moves > 0 && heading != self.last_move);
            self.run_moves += 1;
        } else {
            self.search_moves += 1;
        }
        self.last_move = heading;
    }

    fn begin(&mut self, phase: Phase) {
        if !self.route.is_empty() {
            self.search_moves += self.run_moves;
        }
        self.route.clear();
        self.search = Search::new(self.strategy, &self.chart);
        (self.phase, self.run_moves, self.run_turns) = (phase, 0, 0);
    }
}
