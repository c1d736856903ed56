mod mms;
mod picture;
mod sketch;
mod straight;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use giljabi::mouse::{Maze, Mouse, Phase, Simulator, Step, Strategy};
use serde::Serialize;

use super::Verdict;
use crate::draw::Draw;
use crate::files::Outputs;
use crate::options::one_of;
use crate::output::{Output, bold, counted};
use sketch::Tracks;

/// Send a micromouse through a maze that it has never seen
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi mouse maps/mouse.txt
  giljabi mouse maps/mouse.txt --strategy turns --json

In the mms simulator, the run command is: giljabi mouse --mms")]
pub(crate) struct Args {
    /// The maze file: the text format of the contests, .num or .maz. Use - to read standard input
    #[arg(value_name = "MAZE", required_unless_present = "mms")]
    maze: Option<PathBuf>,

    /// How the mouse searches. With bfs, full and flood, its speed run is the shortest. With turns, the run has the
    /// fewest turns
    #[arg(long, value_name = "S", default_value = "flood")]
    #[arg(value_parser = one_of(Strategy::ALL.iter().map(|&strategy| (strategy.name(), strategy))))]
    strategy: Strategy,

    /// Give the mouse the whole maze at the start, so that it does not need to search
    #[arg(long)]
    known: bool,

    /// Act as the mouse program of the mms simulator, and talk to it through standard input and output
    #[arg(long, conflicts_with_all = ["maze", "known", "draw"])]
    mms: bool,

    #[command(flatten)]
    draw: Draw,
}

impl Args {
    fn mouse(&self, maze: &Maze) -> Mouse {
        if self.known { Mouse::knowing(maze, self.strategy) } else { Mouse::new(maze, self.strategy) }
    }
}

#[derive(Serialize)]
struct Report {
    status: &'static str,
    search_moves: u64,
    run_moves: Option<u64>,
    run_turns: Option<u64>,
    /// The cells of the speed run.
    cells: Vec<giljabi::Cell>,
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let Some(path) = &args.maze else { return mms::run(args.strategy) };
    Outputs::check([args.draw.output()?])?.protect(path)?;
    let maze = giljabi_formats::read_maze(path)?;
    if !args.known {
        check_size(&maze, args.strategy).with_context(|| path.display().to_string())?;
    }
    let mut mouse = args.mouse(&maze);
    let (end, tracks) = race(&mut mouse, &maze);
    let is_found = end == Step::Found;
    let report = Report {
        status: end.name(),
        search_moves: mouse.search_moves(),
        run_moves: is_found.then(|| mouse.run_moves()),
        run_turns: is_found.then(|| mouse.run_turns()),
        cells: if is_found { tracks.run.clone() } else { Vec::new() },
    };
    let caption = anstream::adapter::strip_str(&summary(end, &mouse)).to_string();
    picture::draw(args, &path.to_string_lossy(), &maze, (&mouse, &tracks), &caption)?;
    output.print(&report, || {
        let cells = counted(u64::from(maze.width() * maze.height()), "cell");
        let visited = format!("It was in {} of {cells}.", tracks.visited.len());
        format!("{}{}\n{visited}\n", sketch::draw(&maze, &tracks), summary(end, &mouse))
    })?;
    Ok(verdict(end))
}

/// The time of some strategies can grow with the square of the cells, so they get what they can search in seconds.
fn check_size(maze: &Maze, strategy: Strategy) -> Result<()> {
    let (width, height) = (maze.width(), maze.height());
    let limit = match strategy {
        Strategy::Turns => 64 * 64,
        Strategy::BreadthFirst | Strategy::Flood => 128 * 128,
        _ => Maze::MAX_CELLS,
    };
    ensure!(
        width * height <= limit,
        "the maze is {width}x{height}, past the limit of {limit} cells for --strategy {strategy}; use full, dfs or --known"
    );
    Ok(())
}

fn race(mouse: &mut Mouse, maze: &Maze) -> (Step, Tracks) {
    let (mut robot, mut tracks) = (Simulator::new(maze), Tracks::new(maze.start()));
    loop {
        let step = advance(mouse, &mut robot, &mut tracks);
        if step != Step::Moved {
            return (step, tracks);
        }
    }
}

fn advance(mouse: &mut Mouse, robot: &mut Simulator, tracks: &mut Tracks) -> Step {
    let Ok(step) = mouse.step(robot);
    if step == Step::Moved {
        tracks.visited.insert(mouse.position());
        if mouse.phase() == Phase::Run {
            tracks.run.push(mouse.position());
        }
    }
    step
}

fn summary(end: Step, mouse: &Mouse) -> String {
    let search = counted(mouse.search_moves(), "move");
    match end {
        Step::Found => format!(
            "The speed run took {} and {}, after {search} to search and return.",
            bold(counted(mouse.run_moves(), "move")),
            counted(mouse.run_turns(), "turn"),
        ),
        Step::Looping => format!(
            "Looping: after {search} it has followed its wall all the way round, and no goal touches that wall. \
             Try --strategy flood."
        ),
        _ => format!("Unreachable: after {search} it knows that the start is cut off from every goal."),
    }
}

fn verdict(end: Step) -> Verdict {
    if end == Step::Found { Verdict::Yes } else { Verdict::No }
}
