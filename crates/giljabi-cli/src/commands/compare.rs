use std::iter::once;

use anyhow::{Context, Result, bail};
use giljabi::{Algorithm, AngleFinder, Budget, Error, Event, EventKind, Finder, Map, Place, Spot};
use giljabi_draw::{Picture, Scene, Trace};
use serde::Serialize;

use super::Verdict;
use crate::answer::Ending;
use crate::coordinates::Coordinates;
use crate::draw::{self, Draw, Replay};
use crate::ends;
use crate::files::Outputs;
use crate::options::{Algo, At, MapSource, Rules, one_of};
use crate::output::{Output, bold, drawing, panels};

/// Run every algorithm on one query, and show how they differ
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi compare maps/marsh.txt
  giljabi compare maps/keep.txt --from 1,1 --to 57,12 --moves 4 --json
  giljabi compare maps/caves.txt --algo dijkstra,astar,jump --draw race.gif")]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapSource,

    /// The start: a cell, or the name of a place [default: the map's S]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<ends::End>,

    /// The goal. If you give several, a path may go to any of them [default: the map's G]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Vec<ends::End>,

    /// The algorithms to run, in this order [default: all except auto]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    #[arg(value_parser = one_of(Algo::all().map(|algo| (algo.name(), algo))))]
    algo: Vec<Algo>,

    /// Whether the any-angle path starts and ends at the centres of cells or at their top-left corners
    #[arg(long, value_name = "WHERE", default_value = "centres", value_parser = At::parser())]
    at: At,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    draw: Draw,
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
    explored: Vec<Place>,
    #[serde(skip)]
    explored_corners: Vec<Spot>,
    /// Empty unless it is to be drawn.
    #[serde(skip)]
    trace: Trace,
}

#[derive(Serialize)]
struct Refusal {
    algo: &'static str,
    reason: String,
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let outputs = Outputs::check([args.draw.output()?])?;
    let file = args.map.read(&outputs)?;
    let (start, goals) = (ends::start(args.from.as_ref(), &file)?, ends::goals(&args.to, &file)?);
    let name = file.name().to_owned();
    let map = args.rules.build(file)?;
    let mut report = Report::default();
    let all =
        Algo::all().filter(|&algorithm| args.algo.is_empty() && algorithm != Algo::Cells(Algorithm::Auto));
    for algorithm in all.chain(args.algo.iter().copied()) {
        match Trial::run(&map, start, &goals, algorithm, args) {
            Err(error @ Error::Unsupported { .. }) => {
                report.refused.push(Refusal { algo: algorithm.name(), reason: error.to_string() });
            }
            trial => report.results.push(trial.with_context(|| name.clone())?),
        }
    }
    if let ([], [Refusal { reason, .. }, ..]) = (&report.results[..], &report.refused[..]) {
        bail!("{name}: {reason}");
    }
    let failure = report.results.iter().find(|trial| trial.cost.is_none()).map(|trial| match &trial.ending {
        Ending::Cells(outcome) => format!("No path: {}.", ends::why_not(outcome, start, &goals, &map)),
        Ending::Line(outcome) => format!("No path: {}.", ends::why_not(outcome, start, &goals, &map)),
    });
    // A line from a cell's corner may be blocked where a path from the cell is not.
    let failure = failure.filter(|_| report.results.iter().all(|trial| trial.steps.is_none()));
    let ends = goals.iter().fold(Scene::new(&map).start(start), Scene::goal);
    let title = draw::title("compare", &name);
    match &failure {
        Some(why) => args.draw.still(|| Picture::new(&title, ends.clone().why_no_path()).caption(why))?,
        None => draw_race(&args.draw, &title, &report.results, &ends)?,
    }
    output.print(&report, || match &failure {
        Some(why) => format!("{}\n{why}\n", drawing(&ends)),
        None => format!("{}\n{}", pictures(&report.results, &ends), table(&report, &map)),
    })?;
    Ok(if failure.is_some() { Verdict::No } else { Verdict::Yes })
}

impl Trial {
    fn run(
        map: &Map,
        start: Coordinates,
        goals: &[Coordinates],
        algo: Algo,
        args: &Args,
    ) -> giljabi::Result<Self> {
        let mut trace = args.draw.is_wanted().then(Trace::new);
        let (mut explored, mut explored_corners, budget) = (Vec::new(), Vec::new(), &mut Budget::unlimited());
        let (steps, ending, expanded) = if let Algo::Cells(algorithm) = algo {
            let mut finder = Finder::new();
            finder.start(map, &ends::query(start, goals).algorithm(algorithm))?;
            let outcome = finder.step_observed(
                map,
                budget,
                observer(
                    &mut explored,
                    |event| Place::new(event.node, event.floor),
                    &mut trace,
                    Trace::record,
                ),
            )?;
            (outcome.path().map(|path| path.step_count()), Ending::Cells(outcome), finder.expanded())
        } else {
            let mut finder = AngleFinder::new();
            finder.start(map, &args.at.query(map, start, goals)?)?;
            let outcome = finder.step_observed(
                map,
                budget,
                observer(&mut explored_corners, |event| event.node, &mut trace, Trace::record_corner),
            )?;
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
            trace: trace.unwrap_or_default(),
        })
    }
}

/// An observer that lists the nodes that are expanded, and tells a trace of everything.
fn observer<Node: Copy, Listed>(
    nodes: &mut Vec<Listed>,
    listed: fn(Event<Node>) -> Listed,
    trace: &mut Option<Trace>,
    see: fn(&mut Trace, Event<Node>),
) -> impl FnMut(Event<Node>) {
    move |event| {
        nodes.extend((event.kind == EventKind::Expanded).then(|| listed(event)));
        trace.iter_mut().for_each(|trace| see(trace, event));
    }
}

/// The searches side by side, each expanding one node a step.
fn draw_race(draw: &Draw, title: &str, trials: &[Trial], ends: &Scene<'_>) -> Result<()> {
    let replay = Replay::of(trials.iter().map(|trial| &trial.trace));
    draw.film(replay.last(), |step| {
        let panels = trials.iter().map(|Trial { algo, cost, ending, trace, .. }| {
            let note = match cost.filter(|_| step >= trace.expanded()) {
                Some(cost) => format!("{} expanded, cost {}", trace.expanded(), draw::rounded(cost)),
                None => format!("{} expanded", step.min(trace.expanded())),
            };
            ((*algo).to_owned(), note, replay.at(ending.mark(ends.clone()), trace, step))
        });
        Picture::side_by_side(title, panels)
    })
}

fn promise(algo: Algo) -> &'static str {
    let Algo::Cells(algorithm) = algo else { return "shortest line" };
    match algorithm {
        Algorithm::AStar
        | Algorithm::Jump
        | Algorithm::Blocks
        | Algorithm::Dijkstra
        | Algorithm::Bidirectional => "least cost",
        Algorithm::BreadthFirst => "fewest steps",
        Algorithm::Turns => "fewest turns",
        _ => "some path",
    }
}

fn pictures(trials: &[Trial], ends: &Scene<'_>) -> String {
    let scenes = trials.iter().map(|trial| {
        let scene =
            ends.clone().explored(&trial.explored).explored_corners(trial.explored_corners.iter().copied());
        (trial.algo, trial.ending.mark(scene))
    });
    panels(&scenes.collect::<Vec<_>>()) + "(* is the path, and o a cell that the search expanded)\n"
}

fn table(Report { results, refused }: &Report, map: &Map) -> String {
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
            trial.ending.waypoints(map.floors()).len().to_string(),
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
