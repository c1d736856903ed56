use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use giljabi::{Bake, ClassId, Map};
use giljabi_formats::{Command, Problem, Scenario};
use serde::Serialize;

use super::Verdict;
use crate::answer::Answer;
use crate::baking;
use crate::coordinates::Coordinates;
use crate::files::Outputs;
use crate::options::{At, LegendFlags, Rules, Search, thread_count};
use crate::output::{Output, bold, counted, note};
use crate::progress::Progress;
use crate::question::Goals;
use crate::workers::Workers;

/// Time a Moving AI or GPPC scenario, and check the length of every path
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi bench maps/caves.scen
  giljabi bench maps/caves.scen --algo astar --repeat 5 --json
  giljabi bench maps/caves.scen --bake

The public benchmarks are at https://movingai.com/benchmarks. Their lengths are for --moves 8.")]
pub(crate) struct Args {
    /// The scenario file: version 1 from Moving AI, or version 2 from GPPC, which also has edits
    #[arg(value_name = "SCEN")]
    scenario: PathBuf,

    /// The map file. Use - to read standard input [default: the map that the scenario names, in the scenario's
    /// folder]
    #[arg(long, value_name = "MAP")]
    map: Option<PathBuf>,

    /// Share the queries among N threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = thread_count())]
    threads: usize,

    /// Run the scenario N times, and report the fastest run
    #[arg(long, value_name = "N", default_value = "1")]
    repeat: NonZeroU32,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    search: Search,

    #[command(flatten)]
    legend: LegendFlags,
}

#[derive(Serialize)]
struct Report {
    queries: usize,
    wrong: usize,
    mean_us: f64,
    edits: usize,
    edit_us: Option<f64>,
    bake_s: Option<f64>,
    bake_bytes: Option<u64>,
}

/// One run through a scenario, or the best times of several.
#[derive(Default)]
struct Pass {
    query_time: Duration,
    edit_time: Duration,
    /// The bake that the first query met, and how long it took to make, unless it came with the map.
    bake: Option<Bake>,
    bake_time: Option<Duration>,
    /// Each with the length that was found.
    wrong: Vec<(Problem, Option<f64>)>,
}

impl Pass {
    /// Keeps the better times but the worse answers, so that a repeat cannot hide a fault.
    fn merge(self, other: Self) -> Self {
        Self {
            query_time: self.query_time.min(other.query_time),
            edit_time: self.edit_time.min(other.edit_time),
            wrong: std::cmp::max_by_key(self.wrong, other.wrong, Vec::len),
            ..self
        }
    }
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    args.search.check()?;
    let at_corners = args.search.is_any_angle() && args.search.at != Some(At::Centres);
    let scenario = if at_corners { Scenario::read_at_corners } else { Scenario::read }(&args.scenario)?;
    let queries = scenario.problems().count();
    let edits = scenario.commands().len() - queries;
    let best = args.best_pass(&scenario, queries, edits > 0)?;
    let micros_each = |time: Duration, count: usize| time.as_nanos() as f64 / (1e3 * count as f64);
    let report = Report {
        queries,
        wrong: best.wrong.len(),
        mean_us: micros_each(best.query_time, queries),
        edits,
        edit_us: (edits > 0).then(|| micros_each(best.edit_time, edits)),
        bake_s: best.bake_time.map(|time| time.as_secs_f64()),
        bake_bytes: best.bake.as_ref().map(|bake| bake.memory_bytes() as u64),
    };
    args.explain_wrong_lengths(&best.wrong);
    output.print(&report, || args.summary(&report))?;
    Ok(if best.wrong.is_empty() { Verdict::Yes } else { Verdict::No })
}

impl Args {
    fn best_pass(&self, scenario: &Scenario, queries: usize, has_edits: bool) -> Result<Pass> {
        let file = self.legend.read_for(scenario, self.map.as_deref(), &Outputs::default())?;
        let workers = Workers::new(self.threads)?;
        let mut progress = Progress::new(Some(queries as u64 * u64::from(self.repeat.get())), "queries");
        let mut map = self.rules.build(file)?;
        let unedited = (has_edits && self.repeat.get() > 1).then(|| map.clone());
        let mut best = self.pass(scenario, &mut map, None, &workers, &mut progress)?;
        for _ in 1..self.repeat.get() {
            if let Some(unedited) = &unedited {
                map = unedited.clone();
            }
            let pass = self.pass(scenario, &mut map, best.bake.clone(), &workers, &mut progress)?;
            best = best.merge(pass);
        }
        Ok(best)
    }

    /// `earlier` is the bake of an earlier pass, which spares making another.
    fn pass(
        &self,
        scenario: &Scenario,
        map: &mut Map,
        earlier: Option<Bake>,
        workers: &Workers,
        progress: &mut Progress,
    ) -> Result<Pass> {
        let mut pass = Pass::default();
        let mut group = Vec::new();
        let mut commands = scenario.commands().iter().peekable();
        while let Some(command) = commands.next() {
            match command {
                Command::Stamp(stamp) => {
                    let clock = Instant::now();
                    map.stamp(stamp.at(), stamp.tiles())?;
                    pass.edit_time += clock.elapsed();
                }
                Command::Query(problem) => {
                    // Not sooner, because a scenario with edits draws its map with the first of them.
                    if pass.bake.is_none() {
                        pass.bake_time = self.bake(map, earlier.as_ref())?;
                        pass.bake = map.attached(ClassId::DEFAULT);
                    }
                    group.push(*problem);
                }
            }
            if group.len() == workers.group_size() || !matches!(commands.peek(), Some(Command::Query(_))) {
                self.ask(&group, map, workers, &mut pass)?;
                progress.advance(group.len());
                group.clear();
            }
        }
        Ok(pass)
    }

    /// Obeys `--bake`, and returns the time that it took to make a new bake.
    fn bake(&self, map: &mut Map, earlier: Option<&Bake>) -> Result<Option<Duration>> {
        match earlier {
            _ if !self.search.bake => Ok(None),
            Some(bake) => Ok(map.attach(bake.clone()).map(|()| None)?),
            None => Ok(Some(baking::bake(map, self.search.is_any_angle(), None)?.1)),
        }
    }

    /// Times a group of queries. Making them and checking their lengths stay off the clock.
    fn ask(&self, problems: &[Problem], map: &Map, workers: &Workers, pass: &mut Pass) -> Result<()> {
        let question = |problem: &Problem| {
            let [from, to] = [problem.from(), problem.to()].map(|cell| Coordinates::of(cell, 1));
            self.search
                .question(map, (from, Goals::Named(&[to])), At::Corners, false)
                .with_context(|| self.place(problem))
        };
        let questions: Vec<_> = problems.iter().map(question).collect::<Result<_>>()?;
        let clock = Instant::now();
        let costs = workers.run(&questions, |finders, question| {
            Answer::find(finders, map, question, None).map(|answer| answer.ending.cost())
        });
        pass.query_time += clock.elapsed();
        for (problem, cost) in problems.iter().zip(costs) {
            let cost = cost.with_context(|| self.place(problem))?;
            if !problem.accepts(cost) {
                pass.wrong.push((*problem, cost));
            }
        }
        Ok(())
    }

    fn place(&self, problem: &Problem) -> String {
        format!("{}: line {}", self.scenario.display(), problem.line())
    }

    fn explain_wrong_lengths(&self, wrong: &[(Problem, Option<f64>)]) {
        const SHOWN: usize = 5;
        let length = |length: Option<f64>| length.map_or("no path".to_owned(), |length| length.to_string());
        for (problem, found) in wrong.iter().take(SHOWN) {
            let (place, from, to) = (self.place(problem), problem.from(), problem.to());
            let (expected, found) = (length(problem.expected()), length(*found));
            note(format!("{place}: from {from} to {to}, expected {expected} but found {found}"));
        }
        if !wrong.is_empty() && !self.rules.are_default() {
            note("published lengths are for --moves 8, --diagonal sqrt2, a unit of size 1 and no wrap");
        }
    }

    fn summary(&self, report: &Report) -> String {
        let lengths = match report.wrong {
            0 => "every length right".to_owned(),
            wrong => bold(counted(wrong as u64, "wrong length")),
        };
        let mut text = format!(
            "{}, {lengths}\n{} a query ({}, {}, best of {})\n",
            counted(report.queries as u64, "query"),
            bold(format!("{:.2} µs", report.mean_us)),
            self.search.algo,
            counted(self.threads as u64, "thread"),
            self.repeat
        );
        if let Some(bytes) = report.bake_bytes {
            let made =
                report.bake_s.map_or("from the map's file".to_owned(), |time| format!("made in {time:.2} s"));
            text += &format!("through a bake of {}, {made}\n", bytesize::ByteSize(bytes));
        }
        if let Some(micros) = report.edit_us {
            let edits = counted(report.edits as u64, "edit");
            text += &format!("{} an edit ({edits})\n", bold(format!("{micros:.2} µs")));
        }
        text
    }
}
