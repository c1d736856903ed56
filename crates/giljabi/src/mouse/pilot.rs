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
    /// It explores by its [`Strategy`].
    Search,
    /// It walks back to the start.
    Return,
    /// It makes the speed run, by the best route that it knows to be open.
    Run,
}

crate::names::named!(Phase, "phase of a mouse", {
    Search => "search",
    Return => "return",
    Run => "run",
});

/// How a step of a [`Mouse`] ended. The last three are final, and further steps repeat them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub enum Step {
    /// It has moved on by one cell.
    Moved,
    /// It has hit a wall that its sensors missed, has noted it, and is searching again.
    Crashed,
    /// Its speed run is over, and it stands on a goal.
    Found,
    /// The walls that it knows cut the start off from every goal.
    Unreachable,
    /// It has followed a wall all the way round without meeting a goal, though there may be a way.
    Looping,
}

crate::names::named!(Step, "step of a mouse", {
    Moved => "moved",
    Crashed => "crashed",
    Found => "found",
    Unreachable => "unreachable",
    Looping => "looping",
});

/// The mind of a robot in a maze. It knows only the walls that it has sensed, and walks every move, back too.
///
/// It searches, returns to the start, and makes a speed run. Between [steps](Mouse::step), all that it knows can be
/// read.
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
    /// A mouse that is told the size, the start and the goals of `maze`, and none of its inner walls.
    pub fn new(maze: &Maze, strategy: Strategy) -> Self {
        Self::with(Chart::blank(maze), strategy, Phase::Search)
    }

    /// A mouse that sees over the walls of `maze`, and so needs no search.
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

    /// Turns as it needs to, moves by one cell, and senses the sides there that it does not know.
    ///
    /// # Errors
    /// The robot's. The mouse has kept track of all that succeeded, so the step can be tried again.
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

    /// Steps until the end, and returns it.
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

    /// Tells it that the robot has been put back on the start, facing north. It keeps what it has learned, so it goes
    /// on with its search or, if that is over, makes a speed run.
    pub fn restart(&mut self) {
        self.cell = self.chart.maze.start_index();
        (self.heading, self.last_move) = (Heading::North, Heading::North);
        self.begin(if self.phase == Phase::Search { Phase::Search } else { Phase::Run });
    }

    /// The cell that it is in.
    pub fn position(&self) -> Cell {
        self.chart.maze.cell(self.cell)
    }

    /// The way that it faces.
    pub fn heading(&self) -> Heading {
        self.heading
    }

    /// What its last move was part of.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The maze with only the walls that it knows.
    pub fn maze(&self) -> &Maze {
        &self.chart.maze
    }

    /// Whether a side of a cell has a wall, or `None` if it does not know.
    pub fn wall(&self, cell: impl Into<[i32; 2]>, side: Heading) -> Option<bool> {
        let (maze, cell) = (self.maze(), Cell::of(cell));
        self.chart.knows(maze.index(cell).ok()?, side).then(|| maze.has_wall(cell, side))
    }

    /// The fewest moves from each cell to a goal if all that is unknown is open, nearest first. Cells that it knows
    /// to be cut off are left out. Each call floods the maze.
    pub fn distances(&self) -> impl Iterator<Item = (Cell, u32)> {
        flood(&self.chart).into_iter().map(|(cell, moves)| (self.maze().cell(cell), moves))
    }

    /// The moves that it has planned and not yet made. In the speed run they are the rest of it, so that a robot
    /// can keep its speed along a straight.
    pub fn plan(&self) -> impl ExactSizeIterator<Item = Heading> {
        self.route.iter().rev().copied()
    }

    /// The moves made in searching, in returning to the start, and in speed runs that were cut short.
    pub fn search_moves(&self) -> u64 {
        self.search_moves
    }

    /// The moves of the speed run so far.
    pub fn run_moves(&self) -> u64 {
        self.run_moves
    }

    /// The changes of direction between the moves of the speed run so far.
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
