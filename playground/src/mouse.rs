//! Micromouse mazes, and a mouse at any move of its run.
//!
//! Cells are counted from the top left here too, though a maze's own y grows upward.

use giljabi::mouse::{Heading, Maze, Mouse, Phase, Robot, Simulator, Step};
use giljabi::{Cell, Terrain};
use giljabi_formats::generate::Style;
use rand::{Rng, SeedableRng};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::{Result, index_of};

/// That of the largest contests.
const LONGEST_SIDE: u32 = 32;
/// A generated maze loses one wall in this many, so that it has more than one way to the goal.
const WALLS_TO_A_GAP: u32 = 9;

/// A maze.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Labyrinth(Maze);

#[wasm_bindgen]
impl Labyrinth {
    /// A square maze with loops, and an open room in the middle as its goal.
    pub fn generate(side: u32, seed: u32) -> Result<Labyrinth> {
        let mut maze = Maze::new(side, side)?;
        // Its cells are the odd places of this map, and its walls lie between them.
        let tiles = Style::Maze.generate(2 * side + 1, 2 * side + 1, seed.into())?.into_tiles();
        let (goals, mut random) = (Vec::from_iter(maze.goals()), rand_pcg::Pcg32::seed_from_u64(seed.into()));
        for cell in maze.cells() {
            for heading in [Heading::North, Heading::East] {
                let next = heading.next_to(cell);
                let is_wall = tiles.get((cell.x + next.x + 1, cell.y + next.y + 1)) == Some(Terrain::WALL);
                let is_border = next.x.max(next.y) as u32 == side;
                let is_gap =
                    goals.contains(&cell) && goals.contains(&next) || random.random_ratio(1, WALLS_TO_A_GAP);
                maze.set_wall(cell, heading, is_border || is_wall && !is_gap)?;
            }
        }
        Ok(Self(maze))
    }

    /// The contents of a maze file.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Labyrinth> {
        let maze = giljabi_formats::parse_maze(name, bytes)?;
        let (width, height) = (maze.width(), maze.height());
        if width.max(height) > LONGEST_SIDE {
            let limit = format!("the playground takes at most {LONGEST_SIDE}×{LONGEST_SIDE}");
            return Err(JsError::new(&format!("the maze is {width}×{height}; {limit}")));
        }
        Ok(Self(maze))
    }

    /// The number of columns.
    #[wasm_bindgen(getter)]
    pub fn width(&self) -> u32 {
        self.0.width()
    }

    /// The number of rows.
    #[wasm_bindgen(getter)]
    pub fn height(&self) -> u32 {
        self.0.height()
    }

    /// The cells of which the mouse must reach one.
    pub fn goals(&self) -> Vec<u32> {
        self.0.goals().map(|cell| index(&self.0, cell)).collect()
    }

    /// For each cell, a bit for each wall: 1 north, 2 east, 4 south and 8 west.
    pub fn walls(&self) -> Vec<u8> {
        walls(&self.0)
    }
}

/// All that a mouse does in a maze.
#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct MouseRun {
    /// After each multiple of [`MouseRun::MOVES_A_COPY`], so that winding is quick.
    copies: Vec<(Mouse, Simulator)>,
    /// Its cell after each number of moves, from none to all.
    pub track: Vec<u32>,
    /// The place in the track from which it walks back to the start, if it does.
    pub returns: Option<u32>,
    /// The place in the track from which it makes its speed run, if it does.
    pub runs: Option<u32>,
    /// `found`, `unreachable` or `looping`.
    pub end: String,
}

/// What a mouse knows after a move.
#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct MouseView {
    /// The walls that it has sensed, as in [`Labyrinth::walls`].
    pub walls: Vec<u8>,
    /// For each cell, the fewest moves to a goal if the unknown is open, or -1.
    pub distances: Vec<i32>,
    /// Its cell, and those that it means to move to.
    pub plan: Vec<u32>,
    /// The quarter turns clockwise from north to the way that it faces.
    pub heading: u8,
    /// The changes of direction in its speed run so far.
    pub turns: u32,
}

#[wasm_bindgen]
impl MouseRun {
    /// Sends a mouse through the maze.
    #[wasm_bindgen(constructor)]
    pub fn new(labyrinth: &Labyrinth, strategy: &str) -> Result<MouseRun> {
        let maze = &labyrinth.0;
        let (mut mouse, mut robot) = (Mouse::new(maze, strategy.parse()?), Simulator::new(maze));
        let (mut copies, mut track, mut returns, mut runs) = (Vec::new(), Vec::new(), None, None);
        let end = loop {
            let moves = track.len() as u32;
            if moves.is_multiple_of(Self::MOVES_A_COPY) {
                copies.push((mouse.clone(), robot.clone()));
            }
            track.push(index(maze, mouse.position()));
            match (mouse.step(&mut robot)?, mouse.phase()) {
                (Step::Moved, Phase::Return) => returns = returns.or(Some(moves)),
                (Step::Moved, Phase::Run) => runs = runs.or(Some(moves)),
                (Step::Moved, _) => {}
                (end, _) => break end,
            }
        };
        Ok(Self { copies, track, returns, runs, end: end.name().into() })
    }

    /// The mouse after this many moves.
    pub fn view(&self, moves: u32) -> Result<MouseView> {
        let moves = moves.min(self.track.len() as u32 - 1);
        let (mut mouse, mut robot) = self.copies[(moves / Self::MOVES_A_COPY) as usize].clone();
        for _ in 0..moves % Self::MOVES_A_COPY {
            let _ = mouse.step(&mut robot)?;
        }
        let maze = mouse.maze();
        let mut distances = vec![-1; (maze.width() * maze.height()) as usize];
        for (cell, distance) in mouse.distances() {
            distances[index(maze, cell) as usize] = distance as i32;
        }
        let (mut cell, mut plan) = (mouse.position(), vec![index(maze, mouse.position())]);
        for heading in plan_of(mouse.clone(), robot) {
            cell = heading.next_to(cell);
            plan.push(index(maze, cell));
        }
        let (heading, turns) = (mouse.heading() as u8, mouse.run_turns() as u32);
        Ok(MouseView { walls: walls(maze), distances, plan, heading, turns })
    }
}

impl MouseRun {
    const MOVES_A_COPY: u32 = 256;
}

/// A mouse drops its plan whenever it learns a wall, and makes the next one just before it moves. So this lets it start
/// its next step, on a robot that does not move.
fn plan_of(mut mouse: Mouse, robot: Simulator) -> Vec<Heading> {
    let _refusal = mouse.step(&mut Parked(robot));
    mouse.plan().collect()
}

/// A robot that senses and turns, and refuses to advance.
struct Parked(Simulator);

impl Robot for Parked {
    type Error = ();

    fn wall_left(&mut self) -> Result<bool, ()> {
        self.0.wall_left().map_err(drop)
    }

    fn wall_front(&mut self) -> Result<bool, ()> {
        self.0.wall_front().map_err(drop)
    }

    fn wall_right(&mut self) -> Result<bool, ()> {
        self.0.wall_right().map_err(drop)
    }

    fn turn_left(&mut self) -> Result<(), ()> {
        self.0.turn_left().map_err(drop)
    }

    fn turn_right(&mut self) -> Result<(), ()> {
        self.0.turn_right().map_err(drop)
    }

    fn advance(&mut self) -> Result<bool, ()> {
        Err(())
    }
}

fn index(maze: &Maze, cell: Cell) -> u32 {
    index_of(Cell::new(cell.x, maze.height() as i32 - 1 - cell.y), maze.width())
}

fn walls(maze: &Maze) -> Vec<u8> {
    let mut walls = vec![0; (maze.width() * maze.height()) as usize];
    for cell in maze.cells() {
        let bits = Heading::ALL.iter().map(|&side| u8::from(maze.has_wall(cell, side)) << side as u8);
        walls[index(maze, cell) as usize] = bits.sum();
    }
    walls
}
