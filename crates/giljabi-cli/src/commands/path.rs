use anyhow::{Context, Result, anyhow, ensure};
use giljabi::{Cell, Finder, Goal, Map, Outcome, Path, Query};
use giljabi_draw::Scene;
use giljabi_formats::MapFile;

use super::Verdict;
use crate::answer::Answer;
use crate::options::{self, MapSource, Rules, Search, Slicing};
use crate::output::{Output, bold, counted, drawing};

/// Find the cheapest path between two cells, and draw it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi path maps/keep.txt
  giljabi path maps/keep.txt --from 1,1 --to 57,12 --moves 4 --json")]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapSource,

    /// The start; x runs right and y down from 0,0 [default: the map's S]
    #[arg(long, value_name = "X,Y", value_parser = options::cell, allow_hyphen_values = true)]
    from: Option<Cell>,

    /// The goal; give several to reach the cheapest of them [default: the map's G]
    #[arg(long, value_name = "X,Y", value_parser = options::cell, allow_hyphen_values = true)]
    to: Vec<Cell>,

    /// If the goal cannot be reached, go to the closest cell that can
    #[arg(long)]
    nearest: bool,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    search: Search,

    #[command(flatten)]
    slicing: Slicing,
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let file = args.map.read()?;
    let (name, start, goals) = (file.name().to_owned(), args.start(&file)?, args.goals(&file)?);
    let map = args.rules.build(file.into_tiles())?;
    let query = match goals[..] {
        [goal] => Query::new(start, goal),
        _ => Query::new(start, Goal::any(goals.iter().copied())),
    };
    let query = args.search.configure(query, args.nearest);
    let answer = Answer::find(&mut Finder::new(), &map, &query, args.slicing.budget).context(name)?;
    output.print(&answer, || {
        let verdict = verdict(&answer.outcome, start, &goals, args.rules.size());
        format!("{}\n{verdict}\n{}", picture(&map, start, &goals, answer.outcome.path()), details(&answer))
    })?;
    Ok(if answer.outcome.path().is_some() { Verdict::Yes } else { Verdict::No })
}

impl Args {
    fn start(&self, file: &MapFile) -> Result<Cell> {
        if let Some(start) = self.from {
            return Ok(start);
        }
        let marked = file.start().map_err(|error| anyhow!("{error}; choose with --from X,Y"))?;
        marked.with_context(|| format!("{} marks no start; give one with --from X,Y", file.name()))
    }

    fn goals(&self, file: &MapFile) -> Result<Vec<Cell>> {
        let goals = if self.to.is_empty() { file.goals() } else { &self.to };
        ensure!(!goals.is_empty(), "{} marks no goal; give one with --to X,Y", file.name());
        Ok(goals.to_vec())
    }
}

fn picture(map: &Map, start: Cell, goals: &[Cell], path: Option<&Path>) -> String {
    let scene = goals.iter().copied().fold(Scene::new(map).start(start), Scene::goal);
    drawing(&path.into_iter().fold(scene, Scene::path))
}

fn verdict(outcome: &Outcome, start: Cell, goals: &[Cell], size: u8) -> String {
    let (any_goal, every_goal) = match goals {
        [goal] => (format!("the goal {goal}"), format!("the goal {goal}")),
        _ => ("any goal".to_owned(), "every goal".to_owned()),
    };
    let blocked = if size > 1 { format!("blocked for a unit of size {size}") } else { "blocked".to_owned() };
    let route = |path: &Path| {
        let (cost, steps) = (bold(path.cost().to_f64()), counted(path.cells().count() as u64 - 1, "step"));
        format!("from {start} to {}: cost {cost} in {steps}", path.end())
    };
    let try_nearest = "--nearest goes as close as it can";
    match outcome {
        Outcome::Found(path) => format!("Found a path {}.", route(path)),
        Outcome::Nearest(path) => format!("Cannot reach {any_goal}. The nearest path is {}.", route(path)),
        Outcome::StartBlocked => format!("No path: the start {start} is {blocked}."),
        Outcome::GoalBlocked => format!("No path: {every_goal} is {blocked}; {try_nearest}."),
        _ => format!("No path: {start} is cut off from {every_goal}; {try_nearest}."),
    }
}

fn details(answer: &Answer) -> String {
    const MOST_WAYPOINTS: usize = 8;
    let Some(path) = answer.outcome.path() else { return String::new() };
    let mut waypoints: Vec<_> = path.waypoints().iter().map(|Cell { x, y }| format!("[{x}, {y}]")).collect();
    let count = counted(waypoints.len() as u64, "waypoint");
    if waypoints.len() > MOST_WAYPOINTS {
        waypoints.splice(MOST_WAYPOINTS / 2..waypoints.len() - 2, ["...".to_owned()]);
    }
    let slices = answer.slices.map(|slices| format!(" in {}", counted(slices, "slice"))).unwrap_or_default();
    format!("{count}: {}\nExpanded {}{slices}.\n", waypoints.join(" "), counted(answer.expanded, "node"))
}
