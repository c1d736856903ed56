use std::iter::once;

use anyhow::{Context, Result};
use giljabi::{Algorithm, Budget, Cell, Error, EventKind, Finder, Map, Outcome, Query};
use giljabi_draw::Scene;
use serde::Serialize;

use super::Verdict;
use crate::ends;
use crate::options::{self, MapSource, Rules};
use crate::output::{Output, bold, drawing, panels};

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
    outcome: Outcome,
    #[serde(skip)]
    explored: Vec<Cell>,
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
    for &algorithm in Algorithm::ALL.iter().filter(|&&algorithm| algorithm != Algorithm::Auto) {
        match Trial::run(&map, ends::query(start, &goals), algorithm) {
            Err(error @ Error::Unsupported { .. }) => {
                report.refused.push(Refusal { algo: algorithm.name(), reason: error.to_string() });
            }
            trial => report.results.push(trial.with_context(|| name.clone())?),
        }
    }
    let failure = report.results.iter().find(|trial| trial.cost.is_none());
    output.print(&report, || {
        let ends = goals.iter().fold(Scene::new(&map).start(start), Scene::goal);
        match failure {
            Some(Trial { outcome, .. }) => {
                let why = ends::why_not(outcome, start, &goals, args.rules.size());
                format!("{}\nNo path: {why}.\n", drawing(&ends))
            }
            None => format!("{}\n{}", pictures(&report.results, &ends), table(&report)),
        }
    })?;
    Ok(if failure.is_some() { Verdict::No } else { Verdict::Yes })
}

impl Trial {
    fn run(map: &Map, query: Query, algorithm: Algorithm) -> giljabi::Result<Self> {
        let (mut finder, mut explored) = (Finder::new(), Vec::new());
        finder.start(map, &query.algorithm(algorithm))?;
        let outcome = finder.step_observed(map, &mut Budget::unlimited(), |event| {
            if event.kind == EventKind::Expanded {
                explored.push(event.node);
            }
        })?;
        Ok(Self {
            algo: algorithm.name(),
            status: outcome.name(),
            cost: outcome.path().map(|path| path.cost().to_f64()),
            steps: outcome.path().map(|path| path.cells().count() - 1),
            expanded: finder.expanded(),
            promise: promise(algorithm),
            outcome,
            explored,
        })
    }
}

fn promise(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::AStar | Algorithm::Jump | Algorithm::Dijkstra | Algorithm::Bidirectional => "least cost",
        Algorithm::BreadthFirst => "fewest steps",
        Algorithm::Turns => "fewest turns",
        _ => "some path",
    }
}

fn pictures(trials: &[Trial], ends: &Scene<'_>) -> String {
    let scenes = trials.iter().map(|trial| {
        (
            trial.algo,
            trial.outcome.path().into_iter().fold(ends.clone().explored(&trial.explored), Scene::path),
        )
    });
    panels(&scenes.collect::<Vec<_>>()) + "(* is the path, and o a cell that the search expanded)\n"
}

fn table(Report { results, refused }: &Report) -> String {
    let least = results.iter().filter_map(|trial| trial.cost).fold(f64::INFINITY, f64::min);
    let header = ["algorithm", "promises", "cost", "excess", "steps", "waypoints", "expanded"];
    let rows = results.iter().filter_map(|trial| {
        let cost = trial.cost?;
        Some([
            trial.algo.to_owned(),
            trial.promise.to_owned(),
            format!("{cost:.2}"),
            if cost > least { format!("{:.1}%", 100.0 * (cost / least - 1.0)) } else { "-".to_owned() },
            trial.steps?.to_string(),
            trial.outcome.path()?.waypoints().len().to_string(),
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
