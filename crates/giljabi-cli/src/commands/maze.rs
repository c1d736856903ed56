use anyhow::{Context, Result};
use giljabi::backtrack::{Event, MazeWalk, Search, Step, Tree};
use giljabi::{Budget, Cell, ClassId, Cost, Error, Outcome};
use giljabi_draw::{Picture, Piece, Scene, Shade, Stroke};
use serde::Serialize;

use super::Verdict;
use crate::draw::{self, Draw};
use crate::ends::{self, Ends};
use crate::files::Outputs;
use crate::options::{MapSource, Rules};
use crate::output::{Output, bold, counted, drawing};
use crate::tree_file::TreeFile;

const MOST_STEPS_LISTED: usize = 2000;

/// Walk a maze by backtracking, and show each step back
///
/// In the drawing, the digits grow along the route, and o marks the dead ends.
#[derive(clap::Args)]
#[command(mut_arg("moves", |arg| arg.help("How the walker moves. See `path --help` [default: 4, or the file's rule]")))]
#[command(after_help = "\
Examples:
  giljabi generate maze --size 21x11 | giljabi maze -
  giljabi maze maps/keep.txt --tree maze.dot")]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapSource,

    #[command(flatten)]
    ends: Ends,

    #[command(flatten)]
    tree: TreeFile,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    draw: Draw,
}

#[derive(Default, Serialize)]
struct Report {
    status: &'static str,
    cells: Vec<Cell>,
    walk: Vec<Cell>,
    /// The places in `walk` that were reached by a step back.
    back: Vec<usize>,
    steps_back: usize,
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let outputs = Outputs::check([args.tree.output(), args.draw.output()?])?;
    let file = args.map.read(&outputs)?;
    ends::one_floor(&file, "`maze` walks only one; `explore` can take stairs")?;
    let (name, (start, goal)) = (file.name().to_owned(), args.ends.on(&file)?);
    let map = args.rules.or_sides_only(&file).build(file)?;
    let (mut report, mut tree) = (Report::default(), args.tree.begin(start.cell));
    let (status, outcome) = match MazeWalk::new(&map, ClassId::DEFAULT, start.cell, goal.cell) {
        Ok(maze) => match report.walk(maze, &mut tree) {
            Step::Found => ("found", Outcome::Found(())),
            _ => ("unreachable", Outcome::Unreachable),
        },
        Err(Error::StartBlocked) => ("start_blocked", Outcome::StartBlocked),
        Err(Error::GoalBlocked) => ("goal_blocked", Outcome::GoalBlocked),
        Err(error) => return Err(error).context(name),
    };
    report.status = status;
    args.tree.write(&tree)?;
    let (title, marks) = (draw::title("maze", &name), Scene::new(&map).start(start).goal(goal));
    if report.cells.is_empty() {
        let caption = format!("No route: {}.", ends::why_not(&outcome, start, &[goal], &map));
        args.draw.still(|| Picture::new(&title, marks.clone().why_no_path()).caption(&caption))?;
    } else {
        args.draw.film(report.walk.len() - 1, |step| report.picture(&title, marks.clone(), step))?;
    }
    output.print(&report, || {
        let steps = |cells: &[Cell]| counted(cells.len().saturating_sub(1) as u64, "step");
        let verdict = match outcome {
            Outcome::Found(()) => format!("Found a route of {}", bold(steps(&report.cells))),
            _ => format!("No route: {}", ends::why_not(&outcome, start, &[goal], &map)),
        };
        let route = report.cells.iter().copied().zip((0..).map(Cost::from));
        let scene = marks.explored(&report.walk).costs(route);
        let (story, picture, walked) = (report.story(), drawing(&scene), steps(&report.walk));
        format!("{story}{picture}\n{verdict}. Walked {walked}, {} of them back.\n", report.steps_back)
    })?;
    Ok(if report.cells.is_empty() { Verdict::No } else { Verdict::Yes })
}

impl Report {
    fn walk(&mut self, maze: MazeWalk, tree: &mut Tree) -> Step {
        self.walk.push(maze.position());
        let mut search = Search::new(maze);
        let step = search.step_observed(&mut Budget::unlimited(), |event, maze| {
            tree.record(event, Cell::clone);
            match event {
                Event::Place(_) => self.walk.push(maze.position()),
                Event::StepBack(_) => {
                    self.back.push(self.walk.len());
                    self.walk.push(maze.position());
                }
                Event::Solution => self.cells = maze.route().to_vec(),
                _ => {}
            }
        });
        self.steps_back = self.back.len();
        step
    }

    /// The walk after so many steps.
    fn picture<'a>(&self, title: &str, scene: Scene<'a>, steps: usize) -> Picture<'a> {
        let (mut route, mut dead_ends, mut back) = (Vec::new(), Vec::new(), self.back.iter().peekable());
        for (place, &cell) in self.walk[..=steps].iter().enumerate() {
            match back.next_if_eq(&&place) {
                Some(_) => dead_ends.extend(route.pop()),
                None => route.push(cell),
            }
        }
        let caption = format!("Walked {}, {} of them back.", counted(steps as u64, "step"), dead_ends.len());
        let walker = (steps + 1 < self.walk.len()).then_some(self.walk[steps]);
        let scene = scene.shade(Shade::DeadEnd, dead_ends).walk(Stroke::Path, route);
        Picture::new(title, scene.pieces_on(Piece::Walker, walker)).caption(caption)
    }

    /// A line for each run of steps forward or back.
    fn story(&self) -> String {
        if self.walk.len() > MOST_STEPS_LISTED + 1 {
            return "The walk is too long to list; --json has every step.\n\n".to_owned();
        }
        let verb = |place| match place {
            0 => "start",
            _ if self.back.binary_search(&place).is_ok() => "back",
            _ => "forward",
        };
        let steps: Vec<_> = self.walk.iter().enumerate().map(|(place, cell)| (verb(place), cell)).collect();
        let lines = steps.chunk_by(|a, b| a.0 == b.0).map(|run| {
            let cells: String = run.iter().map(|(_, cell)| format!(" {cell}")).collect();
            format!("{:7}{cells}\n", run[0].0)
        });
        lines.chain(["\n".to_owned()]).collect()
    }
}
