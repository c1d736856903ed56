//! The mouse program for the mms simulator: a command a line on standard output, a reply a line on standard input.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, BufRead, BufWriter, Read, StdinLock, StdoutLock, Write};

use anyhow::{Context, Result, bail, ensure};
use giljabi::Cell;
use giljabi::mouse::{Heading, Maze, Mouse, Phase, Robot, Step, Strategy};

use super::straight::straight_ahead;
use super::{Verdict, summary, verdict};
use crate::output::{CANNOT_WRITE, note};

/// Far longer than any reply.
const LONGEST_REPLY: u64 = 64;

pub(super) fn run(strategy: Strategy) -> Result<Verdict> {
    let mut simulator = Simulator {
        replies: io::stdin().lock(),
        commands: BufWriter::new(io::stdout().lock()),
        straight: 1,
        cells_ahead: 0,
    };
    match race(&mut simulator, strategy) {
        Err(error) if error.is::<Closed>() => {
            note(error);
            Ok(Verdict::Yes)
        }
        ended => ended,
    }
}

fn race(simulator: &mut Simulator, strategy: Strategy) -> Result<Verdict> {
    let maze = Maze::new(simulator.number("mazeWidth")?, simulator.number("mazeHeight")?)?;
    let (mut mouse, mut shown) = (Mouse::new(&maze, strategy), Shown::default());
    shown.update(simulator, &mouse)?;
    // After a crash the sensors are not trusted, and a long move that crashes does not say how far it went.
    let mut has_crashed = false;
    loop {
        if simulator.cells_ahead == 0 && simulator.yes_or_no("wasReset")? {
            simulator.order("ackReset")?;
            mouse.restart();
        }
        simulator.straight = if has_crashed { 1 } else { straight_ahead(&mouse) };
        let step = mouse.step(simulator)?;
        has_crashed |= step == Step::Crashed;
        shown.update(simulator, &mouse)?;
        match step {
            Step::Moved => {}
            Step::Crashed => note(format!("crashed on the {} side of {}", mouse.heading(), mouse.position())),
            end => {
                simulator.commands.flush().context(CANNOT_WRITE)?;
                note(summary(end, &mouse));
                return Ok(verdict(end));
            }
        }
    }
}

/// The end of input, which is how the simulator says that its user has finished.
#[derive(Debug)]
struct Closed;

impl Display for Closed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the simulator has closed the line before the end of the run")
    }
}

struct Simulator {
    replies: StdinLock<'static>,
    commands: BufWriter<StdoutLock<'static>>,
    /// The cells that the next move drives at once.
    straight: usize,
    /// The cells that the mouse has yet to count, of a straight that the simulator has already driven.
    cells_ahead: usize,
}

impl Simulator {
    /// Sends a command that has no reply. It is flushed with the next that has one.
    fn tell(&mut self, command: impl Display) -> Result<()> {
        writeln!(self.commands, "{command}").context(CANNOT_WRITE)
    }

    fn ask<T>(&mut self, command: &str, expected: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T> {
        self.tell(command)?;
        self.commands.flush().context(CANNOT_WRITE)?;
        let mut line = Vec::new();
        while line.trim_ascii().is_empty() {
            line.clear();
            let read = (&mut self.replies).take(LONGEST_REPLY).read_until(b'\n', &mut line);
            if read.context("cannot read standard input")? == 0 {
                bail!(Closed);
            }
        }
        let reply = String::from_utf8_lossy(line.trim_ascii());
        parse(&reply)
            .with_context(|| format!("the simulator's reply to {command} is {reply:?}, not {expected}"))
    }

    fn number(&mut self, command: &str) -> Result<u32> {
        self.ask(command, "a whole number", |reply| reply.parse().ok())
    }

    fn yes_or_no(&mut self, command: &str) -> Result<bool> {
        self.ask(command, "true or false", |reply| reply.parse().ok())
    }

    fn order(&mut self, command: &str) -> Result<()> {
        self.ask(command, "ack", |reply| (reply == "ack").then_some(()))
    }
}

impl Robot for Simulator {
    type Error = anyhow::Error;

    fn wall_left(&mut self) -> Result<bool> {
        self.yes_or_no("wallLeft")
    }

    fn wall_front(&mut self) -> Result<bool> {
        self.yes_or_no("wallFront")
    }

    fn wall_right(&mut self) -> Result<bool> {
        self.yes_or_no("wallRight")
    }

    fn turn_left(&mut self) -> Result<()> {
        self.order("turnLeft")
    }

    fn turn_right(&mut self) -> Result<()> {
        self.order("turnRight")
    }

    fn advance(&mut self) -> Result<bool> {
        if self.cells_ahead > 0 {
            self.cells_ahead -= 1;
            return Ok(true);
        }
        let cells = self.straight;
        let command = if cells > 1 { format!("moveForward {cells}") } else { "moveForward".to_owned() };
        let has_moved = self.ask(&command, "ack or crash", |reply| {
            matches!(reply, "ack" | "crash").then_some(reply == "ack")
        })?;
        ensure!(
            has_moved || cells == 1,
            "{command} hit a wall that the sensors missed, so the mouse is lost"
        );
        self.cells_ahead = cells - 1;
        Ok(has_moved)
    }
}

/// What the simulator's window shows, so that only changes are sent.
#[derive(Default)]
struct Shown {
    /// Nothing is shown until the first update.
    walls: Option<Maze>,
    distances: BTreeMap<Cell, u32>,
    colours: BTreeMap<Cell, char>,
}

impl Shown {
    const GOAL: char = 'G';
    const SEARCHED: char = 'B';
    const RUN: char = 'c';

    fn update(&mut self, simulator: &mut Simulator, mouse: &Mouse) -> Result<()> {
        if self.walls.is_none() {
            mouse.maze().goals().try_for_each(|goal| self.colour(simulator, goal, Self::GOAL))?;
        }
        if self.walls.as_ref() != Some(mouse.maze()) {
            self.show_walls(simulator, mouse.maze())?;
            self.show_distances(simulator, mouse.distances().collect())?;
        }
        let cell = mouse.position();
        match self.colours.get(&cell) {
            Some(&Self::GOAL) => Ok(()),
            _ => self.colour(
                simulator,
                cell,
                if mouse.phase() == Phase::Run { Self::RUN } else { Self::SEARCHED },
            ),
        }
    }

    fn show_walls(&mut self, simulator: &mut Simulator, known: &Maze) -> Result<()> {
        let shown = self.walls.replace(known.clone());
        for cell @ Cell { x, y } in known.cells() {
            for &side in Heading::ALL {
                if known.has_wall(cell, side)
                    && !shown.as_ref().is_some_and(|shown| shown.has_wall(cell, side))
                {
                    simulator.tell(format_args!("setWall {x} {y} {}", &side.name()[..1]))?;
                }
            }
        }
        Ok(())
    }

    fn show_distances(&mut self, simulator: &mut Simulator, distances: BTreeMap<Cell, u32>) -> Result<()> {
        for (cell, moves) in &distances {
            if self.distances.remove(cell) != Some(*moves) {
                simulator.tell(format_args!("setText {} {} {moves}", cell.x, cell.y))?;
            }
        }
        let cut_off = std::mem::replace(&mut self.distances, distances);
        cut_off.keys().try_for_each(|Cell { x, y }| simulator.tell(format_args!("clearText {x} {y}")))
    }

    fn colour(&mut self, simulator: &mut Simulator, cell: Cell, colour: char) -> Result<()> {
        if self.colours.insert(cell, colour) == Some(colour) {
            return Ok(());
        }
        simulator.tell(format_args!("setColor {} {} {colour}", cell.x, cell.y))
    }
}
