use std::iter::once;

use anyhow::{Context, Result};
use giljabi::{Algorithm, AngleFinder, Budget, Cell, Error, Event, EventKind, Finder, Map, Spot};
use giljabi_draw::Scene;
use serde::Serialize;

use super::Verdict;
use crate::answer::Ending;
use crate::ends;
use crate::options::{self, MapSource, Rules};
use crate::output::{Output, bold, drawing, panels};
use crate::question::{Algo, At};

/// Run every algorithm on one query, and show how they differ
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi compare maps/marsh.txt
  giljabi compare maps/keep.txt --from 1,1 --to 57,12 --moves 4 --json")]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapSource,

    /// The start [default: the map's S]
    #[arg(long, value_name = "X,Y", value_parser = options::cell, allow_hyphen_values = true)]
    from: Option<Cell>,

    /// The goal; give several to reach any of them [default: the map's G]
    #[arg(long, value_name = "X,Y", value_parser = options::cell, allow_hyphen_values = true)]
    to: Vec<Cell>,

    /// Where in their cells the any-angle path starts and ends: the centres, or the top-left corners
    #[arg(long, value_name = "WHERE", default_value = "centres", value_parser = At::parser())]
    at: At,

    #[command(flatten)]
    rules: Rules,
}

#[derive(Default, Serialize)]
struct Report {
    results: Vec<Trial>,
    refused: Vec<Refusal>,
}

#[derive(Serialize)]
struct Trial {
    algo: &'static str,
    status: &'static str,
    cost: Option<f64>,
    steps: Option<usize>,
    expanded: u64,
    #[serde(skip)]
    promise: &'static str,
    #[serde(skip)]
    ending: Ending,
    #[serde(skip)]
    explored: Vec<Cell>,
    #[serde(skip)]
    explored_corners: Vec<Spot>,
}

#[derive(Serialize)]
struct Refusal {
    algo: &'static str,
    reason: String,
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let file = args.map.read()?;
    let (start, goals) = (ends::start(args.from, &file)?, ends::goals(&args.to, &file)?);
    let name = file.name().to_owned();
    let map = args.rules.build(file)?;
    let mut report = Report::default();
    for algorithm in Algo::all().filter(|&algorithm| algorithm != Algo::Cells(Algorithm::Auto)) {
        match Trial::run(&map, start, &goals, algorithm, args.at) {
            Err(error @ Error::Unsupported { .. }) => {
                report.refused.push(Refusal { algo: algorithm.name(), reason: error.to_string() });
            }
            trial => report.results.push(trial.with_context(|| name.clone())?),
        }
    }
    let failure = report.results.iter().find_map(|trial| match &trial.ending {
        Ending::Cells(outcome) if trial.cost.is_none() => Some(outcome),
        _ => None,
    });
    output.print(&report, || {
        let ends = goals.iter().fold(Scene::new(&map).start(start), Scene::goal);
        match failure {
            Some(outcome) => {
                let why = ends::why_not(outcome, start, &goals, &map);
                format!("{}\nNo path: {why}.\n", drawing(&ends))
            }
            None => format!("{}\n{}", pictures(&report.results, &ends), table(&report)),
        }
    })?;
    Ok(if failure.is_some() { Verdict::No } else { Verdict::Yes })
}

impl Trial {
    fn run(map: &Map, start: Cell, goals: &[Cell], algo: Algo, at: At) -> giljabi::Result<Self> {
        let (mut explored, mut explored_corners, budget) = (Vec::new(), Vec::new(), &mut Budget::unlimited());
        let (steps, ending, expanded) = if let Algo::Cells(algorithm) = algo {
            let mut finder = Finder::new();
            finder.start(map, &ends::query(start, goals).algorithm(algorithm))?;
            let outcome = finder.step_observed(map, budget, expansions(&mut explored))?;
            (outcome.path().map(|path| path.cells().count() - 1), Ending::Cells(outcome), finder.expanded())
        } else {
            let mut finder = AngleFinder::new();
            finder.start(map, &at.query(map, start, goals)?)?;
            let outcome = finder.step_observed(map, budget, expansions(&mut explored_corners))?;
            (None, Ending::Line(outcome), finder.expanded())
        };
        Ok(Self {
            algo: algo.name(),
            status: ending.status(),
            cost: ending.cost(),
            steps,
            expanded,
            promise: promise(algo),
            ending,
            explored,
            explored_corners,
        })
    }
}

/// An observer that lists the nodes that are expanded.
fn expansions<Node>(nodes: &mut Vec<Node>) -> impl FnMut(Event<Node>) {
    |event| nodes.extend((event.kind == EventKind::Expanded).then_some(event.node))
}

fn promise(algo: Algo) -> &'static str {
    let Algo::Cells(algorithm) = algo else { return "shortest line" };
    match algorithm {
        Algorithm::AStar | Algorithm::Jump | Algorithm::Dijkstra | Algorithm::Bidirectional => "least cost",
        Algorithm::BreadthFirst => "fewest steps",
        Algorithm::Turns => "fewest turns",
        _ => "some path",
    }
}

fn pictures(trials: &[Trial], ends: &Scene<'_>) -> String {
    let scenes = trials.iter().map(|trial| {
        let scene =
            ends.clone().explored(&trial.explored).explored_corners(trial.explored_corners.iter().copied());
        let scene = match &trial.ending {
            Ending::Cells(outcome) => outcome.path().into_iter().fold(scene, Scene::path),
            Ending::Line(outcome) => outcome.path().into_iter().fold(scene, Scene::line),
        };
        (trial.algo, scene)
    });
    panels(&scenes.collect::<Vec<_>>()) + "(* is the path, and o a cell that the search expanded)\n"
}

fn table(Report { results, refused }: &Report) -> String {
    // A line is measured against the cheapest path by cells, so its excess is below zero.
    let least = results.iter().filter_map(|trial| trial.steps.and(trial.cost)).fold(f64::INFINITY, f64::min);
    let header = ["algorithm", "promises", "cost", "excess", "steps", "waypoints", "expanded"];
    let rows = results.iter().filter_map(|trial| {
        let cost = trial.cost?;
        Some([
            trial.algo.to_owned(),
            trial.promise.to_owned(),
            format!("{cost:.2}"),
            if cost != least && least > 0.0 {
                format!("{:.1}%", 100.0 * (cost / least - 1.0))
            } else {
                "-".to_owned()
            },
            trial.steps.map_or("-".to_owned(), |steps| steps.to_string()),
            trial.ending.waypoints().len().to_string(),
            trial.expanded.to_string(),
        ])
    });
    let rows: Vec<_> = once(header.map(str::to_owned)).chain(rows).collect();
    let mut lines = rows.iter().map(|row| {
        let cells = row.iter().enumerate().map(|(column, text)| {
            let width = rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
            if column < 2 { format!("{text:width$}") } else { format!("{text:>width$}") }
        });
        cells.collect::<Vec<_>>().join("  ")
    });
    let header = lines.next().map(bold);
    let refusals = refused.iter().map(|Refusal { algo, reason }| format!("Refused {algo}: {reason}."));
    header.into_iter().chain(lines).chain(refusals).map(|line| line + "\n").collect()
}
