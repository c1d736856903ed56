//! Mice in seeded mazes, against a plain relaxation and a robot that keeps its own count.

use std::collections::{BTreeMap, BTreeSet};

use giljabi::mouse::{Heading, Maze, Mouse, Phase, Robot, Simulator, Step, Strategy};
use giljabi::{Cell, Error};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

use crate::scenes::for_seeds;

const FOLLOWERS: [Strategy; 2] = [Strategy::Left, Strategy::Right];
const SHORTEST: [Strategy; 3] = [Strategy::BreadthFirst, Strategy::Full, Strategy::Flood];

fn sides(maze: &Maze) -> impl Iterator<Item = (Cell, Heading)> + use<> {
    maze.cells().flat_map(|cell| Heading::ALL.iter().map(move |&side| (cell, side)))
}

fn random_maze(rng: &mut Pcg32) -> Maze {
    let mut maze = Maze::new(rng.random_range(1..12), rng.random_range(1..9)).unwrap();
    let (cells, density): (Vec<_>, _) = (maze.cells().collect(), rng.random_range(0.0..0.3));
    for (cell, side) in sides(&maze).filter(|_| rng.random_bool(density)) {
        maze.set_wall(cell, side, true).unwrap();
    }
    if rng.random_bool(0.7) {
        maze.set_start(cells.choose(rng).unwrap()).unwrap();
        let goals = rng.random_range(1..3);
        maze.set_goals(cells.choose_multiple(rng, goals)).unwrap();
    }
    maze
}

/// The moves and turns of the route from `from` that is least by `key`.
fn optimum(maze: &Maze, from: Cell, key: fn((u64, u64)) -> (u64, u64)) -> Option<(u64, u64)> {
    let mut best: BTreeMap<_, _> = (0..4).map(|facing| ((from, facing), (0, 0))).collect();
    let mut changed: Vec<_> = best.keys().copied().collect();
    while !changed.is_empty() {
        for (cell, facing) in std::mem::take(&mut changed) {
            let (moves, turns) = best[&(cell, facing)];
            for (way, (dx, dy)) in [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().enumerate() {
                let place = (Cell::new(cell.x + dx, cell.y + dy), way);
                let counts = (moves + 1, turns + u64::from(way != facing));
                if !maze.has_wall(cell, Heading::ALL[way])
                    && best.get(&place).is_none_or(|&old| key(counts) < key(old))
                {
                    best.insert(place, counts);
                    changed.push(place);
                }
            }
        }
    }
    let at_goals = best.into_iter().filter(|((cell, _), _)| maze.goals().any(|goal| goal == *cell));
    at_goals.map(|(_, counts)| counts).min_by_key(|&counts| key(counts))
}

fn shortest(maze: &Maze) -> Option<(u64, u64)> {
    optimum(maze, maze.start(), |counts| counts)
}

fn straightest(maze: &Maze) -> Option<(u64, u64)> {
    optimum(maze, maze.start(), |(moves, turns)| (turns, moves))
}

/// A robot that may miss walls, and whose calls may fail.
struct Witness {
    maze: Maze,
    cells: Vec<Cell>,
    heading: Heading,
    sensed: BTreeSet<(Cell, Cell)>,
    rng: Pcg32,
    misses: f64,
    failures: f64,
}

impl Witness {
    fn new(maze: &Maze, rng: &Pcg32) -> Self {
        let (cells, sensed) = (vec![maze.start()], BTreeSet::new());
        Self {
            maze: maze.clone(),
            cells,
            heading: Heading::North,
            sensed,
            rng: rng.clone(),
            misses: 0.0,
            failures: 0.0,
        }
    }

    fn position(&self) -> Cell {
        self.cells[self.cells.len() - 1]
    }

    fn answer(&mut self) -> Result<(), ()> {
        if self.rng.random_bool(self.failures) { Err(()) } else { Ok(()) }
    }

    fn sense(&mut self, side: Heading) -> Result<bool, ()> {
        self.answer()?;
        let (here, there) = (self.position(), side.next_to(self.position()));
        self.sensed.extend([(here, there), (there, here)]);
        Ok(self.maze.has_wall(here, side) && !self.rng.random_bool(self.misses))
    }
}

impl Robot for Witness {
    type Error = ();

    fn wall_left(&mut self) -> Result<bool, ()> {
        self.sense(self.heading.left())
    }

    fn wall_front(&mut self) -> Result<bool, ()> {
        self.sense(self.heading)
    }

    fn wall_right(&mut self) -> Result<bool, ()> {
        self.sense(self.heading.right())
    }

    fn turn_left(&mut self) -> Result<(), ()> {
        self.answer().map(|()| self.heading = self.heading.left())
    }

    fn turn_right(&mut self) -> Result<(), ()> {
        self.answer().map(|()| self.heading = self.heading.right())
    }

    fn advance(&mut self) -> Result<bool, ()> {
        self.answer()?;
        assert!(self.cells.len() < 50_000, "it walks for ever");
        let is_open = !self.maze.has_wall(self.position(), self.heading);
        self.cells.extend(is_open.then(|| self.heading.next_to(self.position())));
        Ok(is_open)
    }
}

/// Runs `check` for every strategy in each of many mazes.
fn for_mice(check: impl Fn(&Maze, Strategy, &mut Pcg32)) {
    for_seeds(0..300, |rng| {
        let maze = random_maze(rng);
        Strategy::ALL.iter().for_each(|&strategy| check(&maze, strategy, rng));
    });
}

#[track_caller]
fn assert_keeps_its_promise(maze: &Maze, strategy: Strategy, mouse: &Mouse, end: Step) {
    let run = (mouse.run_moves(), mouse.run_turns());
    match end {
        Step::Looping => assert!(FOLLOWERS.contains(&strategy)),
        Step::Found if strategy == Strategy::Turns => assert_eq!(Some(run), straightest(maze), "\n{maze}"),
        Step::Found if strategy == Strategy::Full => assert_eq!(Some(run), shortest(maze), "\n{maze}"),
        Step::Found if SHORTEST.contains(&strategy) => {
            assert_eq!(run.0, shortest(maze).unwrap().0, "{strategy}\n{maze}");
        }
        Step::Found => assert!(run.0 >= shortest(maze).unwrap().0),
        _ => assert_eq!((end, shortest(maze)), (Step::Unreachable, None), "{strategy}\n{maze}"),
    }
}

#[test]
fn every_strategy_keeps_its_promise_and_counts_what_it_walks() {
    for_mice(|maze, strategy, rng| {
        let (mut mouse, mut robot) = (Mouse::new(maze, strategy), Witness::new(maze, rng));
        let end = mouse.finish(&mut robot).unwrap();
        assert_keeps_its_promise(maze, strategy, &mouse, end);
        assert_eq!(mouse.step(&mut robot), Ok(end));
        assert_eq!(mouse.search_moves() + mouse.run_moves() + 1, robot.cells.len() as u64);
        assert_eq!((mouse.position(), mouse.heading()), (robot.position(), robot.heading));
        if end == Step::Found {
            let run = &robot.cells[mouse.search_moves() as usize..];
            let bends = run.windows(3).filter(|three| three[0].x != three[2].x && three[0].y != three[2].y);
            assert_eq!((run[0], bends.count() as u64), (maze.start(), mouse.run_turns()));
            assert!(maze.goals().any(|goal| goal == robot.position()));
        }
    });
}

#[test]
fn a_mouse_knows_only_what_it_has_sensed() {
    for_mice(|maze, strategy, rng| {
        let (mut mouse, mut robot) = (Mouse::new(maze, strategy), Witness::new(maze, rng));
        (0..rng.random_range(0..30)).for_each(|_| assert!(mouse.step(&mut robot).is_ok()));
        let border = Maze::new(maze.width(), maze.height()).unwrap();
        for (cell, side) in sides(maze) {
            let is_known = border.has_wall(cell, side) || robot.sensed.contains(&(cell, side.next_to(cell)));
            assert_eq!(mouse.wall(cell, side), is_known.then(|| maze.has_wall(cell, side)));
            assert_eq!(mouse.maze().has_wall(cell, side), mouse.wall(cell, side) == Some(true));
        }
        let (distances, cell): (BTreeMap<_, _>, _) = (mouse.distances().collect(), mouse.position());
        let expected = optimum(mouse.maze(), cell, |counts| counts).map(|(moves, _)| moves as u32);
        assert_eq!(distances.get(&cell).copied(), expected);
    });
}

#[test]
fn a_mouse_that_sees_over_the_walls_needs_no_search() {
    for_mice(|maze, strategy, _| {
        let mut mouse = Mouse::knowing(maze, strategy);
        let Ok(end) = mouse.finish(&mut Simulator::new(maze));
        let best = if strategy == Strategy::Turns { straightest(maze) } else { shortest(maze) };
        assert_eq!((end == Step::Found).then(|| (mouse.run_moves(), mouse.run_turns())), best);
        assert_eq!(mouse.search_moves(), 0);
    });
}

#[test]
fn flood_stops_searching_once_its_route_is_proven() {
    for_seeds(0..300, |rng| {
        let maze = random_maze(rng);
        let (mut mouse, mut robot) = (Mouse::new(&maze, Strategy::Flood), Witness::new(&maze, rng));
        loop {
            let mut sure = maze.clone();
            for (cell, side) in sides(&maze).filter(|&(cell, side)| mouse.wall(cell, side).is_none()) {
                sure.set_wall(cell, side, true).unwrap();
            }
            let is_proven = shortest(&sure).map(|run| run.0) == shortest(mouse.maze()).map(|run| run.0);
            let has_met_goal = maze.goals().any(|goal| robot.cells.contains(&goal));
            if mouse.step(&mut robot) != Ok(Step::Moved) || mouse.phase() != Phase::Search {
                break;
            }
            assert!(!(is_proven && has_met_goal), "\n{maze}");
        }
    });
}

#[test]
fn a_mouse_that_is_put_back_keeps_what_it_learned() {
    for_mice(|maze, strategy, rng| {
        let (mut mouse, mut robot) = (Mouse::new(maze, strategy), Witness::new(maze, rng));
        (0..rng.random_range(0..40)).for_each(|_| assert!(mouse.step(&mut robot).is_ok()));
        mouse.restart();
        let mut again = Witness::new(maze, rng);
        let end = mouse.finish(&mut again).unwrap();
        assert_keeps_its_promise(maze, strategy, &mouse, end);
        assert!(again.sensed.is_disjoint(&robot.sensed));
        if end == Step::Found {
            let searched = mouse.search_moves();
            mouse.restart();
            assert_eq!(mouse.finish(&mut Simulator::new(maze)), Ok(Step::Found));
            assert_eq!(mouse.search_moves(), searched);
            assert_keeps_its_promise(maze, strategy, &mouse, end);
        }
    });
}

#[test]
fn a_mouse_recovers_from_crashes_and_failed_calls() {
    for_mice(|maze, strategy, rng| {
        let misses = *[0.0, 0.2, 1.0].choose(rng).unwrap();
        let mut robot = Witness { misses, failures: 0.1, ..Witness::new(maze, rng) };
        let mut mouse = Mouse::new(maze, strategy);
        let end = std::iter::repeat_with(|| mouse.finish(&mut robot)).find_map(Result::ok).unwrap();
        assert_keeps_its_promise(maze, strategy, &mouse, end);
        assert_eq!(mouse.search_moves() + mouse.run_moves() + 1, robot.cells.len() as u64);
        assert_eq!(mouse.position(), robot.position());
    });
}

#[test]
fn a_mouse_finds_another_way_when_one_closes_behind_it() {
    let maze = Maze::new(7, 7).unwrap();
    for &strategy in &[Strategy::DepthFirst, Strategy::BreadthFirst, Strategy::Flood] {
        let (mut mouse, mut robot) = (Mouse::new(&maze, strategy), Witness::new(&maze, &Pcg32::new(0, 0)));
        while mouse.phase() != Phase::Run {
            assert_eq!(mouse.step(&mut robot), Ok(Step::Moved));
        }
        robot.maze.set_wall(mouse.position(), mouse.plan().next().unwrap(), true).unwrap();
        assert_eq!((mouse.step(&mut robot), mouse.finish(&mut robot)), (Ok(Step::Crashed), Ok(Step::Found)));
    }
}

#[test]
fn a_wall_follower_notices_an_island_and_finds_a_goal_that_touches_its_wall() {
    let walk = |maze: &Maze, strategy| {
        let (mut mouse, mut robot) = (Mouse::new(maze, strategy), Witness::new(maze, &Pcg32::new(0, 0)));
        (mouse.finish(&mut robot).unwrap(), mouse.search_moves(), robot.cells[1])
    };
    let mut maze = Maze::new(3, 3).unwrap();
    assert_eq!(walk(&maze, Strategy::Left), (Step::Looping, 8, Cell::new(0, 1)));
    assert_eq!(walk(&maze, Strategy::Right), (Step::Looping, 8, Cell::new(1, 0)));
    maze.set_wall((1, 2), Heading::East, true).unwrap();
    assert!(FOLLOWERS.iter().all(|&hand| walk(&maze, hand).0 == Step::Found));
    Heading::ALL.iter().for_each(|&side| maze.set_wall((1, 1), side, true).unwrap());
    assert!(FOLLOWERS.iter().all(|&hand| walk(&maze, hand).0 == Step::Unreachable));
}

#[test]
fn bad_input_leaves_a_maze_as_it_was() {
    for (width, height) in [(0, 4), (1025, 1024), (u32::MAX, u32::MAX)] {
        let message = Maze::new(width, height).unwrap_err().to_string();
        assert_eq!(message, format!("a maze has from 1 to 1048576 cells, not {width}x{height}"));
    }
    let mut maze = Maze::new(4, 3).unwrap();
    assert_eq!(maze.goals().collect::<Vec<_>>(), [(1, 1), (2, 1)]);
    let opened = maze.set_wall((3, 1), Heading::East, false);
    assert!(matches!(opened, Err(Error::OpenBorder { cell: Cell { x: 3, y: 1 }, side: "east", .. })));
    assert!(matches!(maze.set_wall((4, 1), Heading::West, true), Err(Error::Outside { .. })));
    assert!(matches!(maze.set_start((0, -1)), Err(Error::Outside { .. })));
    assert!(matches!(maze.set_goals([(0, 0), (0, 3)]), Err(Error::Outside { .. })));
    assert!(matches!(maze.set_goals([(0, 0); 0]), Err(Error::OutOfRange { .. })));
    assert_eq!(Ok(maze), Maze::new(4, 3));
}
