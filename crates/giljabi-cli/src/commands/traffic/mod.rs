mod instance;
mod picture;
mod solution;

use std::path::PathBuf;

use anyhow::Result;
use giljabi::Cell;
use giljabi::traffic::Traffic;
use giljabi_draw::Scene;
use giljabi_formats::Scenario;
use serde::Serialize;

use super::Verdict;
use crate::draw::{self, Draw};
use crate::files::Outputs;
use crate::options::{LegendFlags, Rules};
use crate::output::{self, Output, bold, counted, note};
use instance::Instance;
use solution::Solution;

/// Move the agents of a multi-agent scenario to their goals, one agent to a cell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi traffic maps/depot.scen --moves 4
  giljabi traffic maps/depot.scen --agents 20 --moves 4 --json

The public scenarios are at https://movingai.com/benchmarks/mapf.html. They are meant for --moves 4.")]
pub(crate) struct Args {
    /// The scenario file, in version 1 of the Moving AI format. Each line is an agent
    #[arg(value_name = "SCEN")]
    scenario: PathBuf,

    /// The map file. Use - to read standard input [default: the map that the scenario names, in the scenario's
    /// folder]
    #[arg(long, value_name = "MAP")]
    map: Option<PathBuf>,

    /// Move only the first N agents [default: all of them]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=Traffic::MAX_UNITS as i64))]
    agents: Option<u32>,

    /// Give up after N steps
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    steps: u32,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    legend: LegendFlags,

    #[command(flatten)]
    draw: Draw,
}

#[derive(Serialize)]
struct Report<'a> {
    solved: bool,
    steps: u32,
    seconds: f64,
    sum_of_costs: Option<u64>,
    lower_bound: Option<u64>,
    paths: &'a [Vec<[i32; 2]>],
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let outputs = Outputs::check([args.draw.output()?])?;
    outputs.protect(&args.scenario)?;
    let scenario = Scenario::read(&args.scenario)?;
    let name = args.scenario.to_string_lossy();
    let map = args.rules.build(args.legend.read_for(&scenario, args.map.as_deref(), &outputs)?)?;
    let instance = Instance::new(&name, &scenario, map, args.agents)?;
    let solution = Solution::find(&instance, args.steps)?;
    picture::draw(&args.draw, &draw::title("traffic", &name), &instance, &solution)?;

    let agents = instance.trips.len();
    let arrived = solution.on_goals(&instance, solution.steps as usize).count();
    let solved = arrived == agents;
    let report = Report {
        solved,
        steps: solution.steps,
        seconds: solution.time.as_secs_f64(),
        sum_of_costs: solved.then(|| solution.paths.iter().map(|path| path.len() as u64 - 1).sum()),
        lower_bound: instance.lower_bound()?,
        paths: &solution.paths,
    };
    if let Some(failure) = &solution.failure {
        note(format_args!("{name}: line {failure}"));
    }
    output.print(&report, || {
        let places = solution
            .paths
            .iter()
            .zip(&instance.trips)
            .filter_map(|(path, trip)| Some((*path.last()?, trip.to())));
        let (done, away): (Vec<_>, Vec<_>) = places.partition(|(cell, goal)| *goal == Cell::from(*cell));
        let cells = |places: Vec<([i32; 2], _)>| places.into_iter().map(|place| place.0);
        let picture = output::drawing(&Scene::new(&instance.map).explored(cells(done)).avoid(cells(away)));
        let headline = bold(format!("{arrived} of {} arrived", counted(agents as u64, "agent")));
        let costs = report.sum_of_costs.zip(report.lower_bound).map_or_else(String::new, |(sum, least)| {
            format!(" The sum of costs is {sum}, and it would be {least} if each agent were alone.")
        });
        let (steps, millis) = (counted(report.steps.into(), "step"), report.seconds * 1e3);
        format!("{picture}\n{headline} in {steps}, planned in {millis:.1} ms.{costs}\n")
    })?;
    Ok(if solved { Verdict::Yes } else { Verdict::No })
}
