use std::fmt::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use giljabi::world::{Event, World};
use giljabi_draw::Scene;
use giljabi_formats::generate::Skirmish;
use giljabi_formats::{RulesFile, load_world, save_world};
use serde::Serialize;

use super::Verdict;
use crate::draw::{self, Draw};
use crate::files::{OutputFile, Outputs};
use crate::options::{self, LegendFlags, Rules};
use crate::output::{self, Output, bold};
use crate::progress::Progress;
use crate::recording::Recording;
use crate::{troops, workers};

/// Simulate a battle between two armies, which follow rules that you can edit
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi skirmish --units 200 --seed 7 --why 12
  giljabi skirmish --print-rules > rules.toml
  giljabi skirmish --print-rules | giljabi skirmish maps/keep.txt --units 60 --rules - --json")]
pub(crate) struct Args {
    /// The map of the battlefield. Use - to read standard input [default: a generated map that suits the number of
    /// units]
    map: Option<PathBuf>,

    /// How many units the two sides have together
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = troops::count(2))]
    units: u32,

    /// Stop after N ticks, or sooner if one side has no units left. One second of game time has 30 ticks
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    ticks: u64,

    /// The random seed, which decides the generated map and where the squads start
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// The number of threads on which units make their decisions. The result is the same for any N
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = options::thread_count())]
    threads: usize,

    /// A TOML file of the rules that both armies follow
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,

    /// Print the built-in rules, so that you can save and edit them
    #[arg(long, exclusive = true)]
    print_rules: bool,

    /// Print every decision of the unit with this number, and the reason for it. Units are numbered from 0
    #[arg(long, value_name = "UNIT")]
    why: Option<usize>,

    /// Save the world to this file at the end. It may be the same file as --load
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Continue from a saved world
    #[arg(long, value_name = "FILE", conflicts_with_all = ["map", "units", "seed", "rules"])]
    load: Option<PathBuf>,

    #[command(flatten)]
    legend: LegendFlags,

    #[command(flatten)]
    moves: Rules,

    #[command(flatten)]
    draw: Draw,
}

#[derive(Serialize)]
struct Report {
    ticks: u64,
    alive: [usize; 2],
    checksum: String,
    tick_us: Times,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<Vec<Entry>>,
}

#[derive(Serialize)]
struct Times {
    mean: f64,
    max: f64,
}

/// Something that the unit of `--why` did or suffered.
#[derive(Serialize)]
struct Entry {
    tick: u64,
    what: String,
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    if args.print_rules {
        return output
            .print(&serde_json::json!({ "rules": Skirmish::RULES }), || Skirmish::RULES.to_owned())
            .map(|()| Verdict::Yes);
    }
    let save = args.save.as_ref().map(|path| OutputFile::new("--save", path));
    let outputs = Outputs::check([save, args.draw.output()?])?;
    let mut world = match &args.load {
        Some(path) => {
            // `--save` may replace the loaded world, because that is how a game goes on. A picture may not.
            Outputs::check([args.draw.output()?])?.protect(path)?;
            load_world(path)?
        }
        None => set_up(args, &outputs)?,
    };
    if let Some(number) = args.why {
        ensure!(world.units().any(|unit| unit.id().index() == number), "--why: there is no unit {number}");
    }
    world = world.parallel(args.threads > 1);
    let mut recording = Recording::new(&args.draw, &world, |unit| unit.body().side() == 1);
    let report = workers::pool(Some(args.threads))?.install(|| fight(&mut world, args, &mut recording))?;
    if let Some(file) = save {
        file.save(|path| save_world(path, &world))?;
    }
    let title = match args.map.as_ref().or(args.load.as_ref()) {
        Some(path) => draw::title("skirmish", &path.to_string_lossy()),
        None => format!("skirmish · seed {}", args.seed),
    };
    recording.finish(&world, &title, &Scene::new(world.map()))?;
    output.print(&report, || describe(&world, &report))?;
    Ok(Verdict::Yes)
}

fn set_up(args: &Args, outputs: &Outputs<'_>) -> Result<World> {
    let mut skirmish = Skirmish::new(args.units, args.seed);
    if let Some(path) = &args.rules {
        outputs.protect(path)?;
        let file = RulesFile::read(path)?;
        file.check().iter().for_each(output::note);
        skirmish = skirmish.rules(file.into_table());
    }
    let Some(path) = &args.map else {
        ensure!(
            args.moves.are_default() && !args.legend.are_given(),
            "the flags that describe a map need a MAP"
        );
        return Ok(skirmish.into_world()?);
    };
    let file = args.legend.read(path, outputs)?;
    crate::ends::one_floor(&file, "this command places and draws units on one floor only")?;
    let name = file.name().to_owned();
    skirmish.map(args.moves.build(file)?).into_world().context(name)
}

fn fight(world: &mut World, args: &Args, recording: &mut Recording<'_>) -> Result<Report> {
    let (mut ticks, mut total, mut longest) = (0, Duration::ZERO, Duration::ZERO);
    let (mut story, mut progress) = (Vec::new(), Progress::new(Some(args.ticks), "ticks"));
    while ticks < args.ticks && !alive(world).contains(&0) {
        recording.before_tick(world);
        let (mut budget, start) = (Skirmish::budget(world), Instant::now());
        let events = world.tick(&mut budget)?;
        let took = start.elapsed();
        recording.after_tick(events);
        (ticks, total, longest) = (ticks + 1, total + took, longest.max(took));
        if let Some(number) = args.why {
            let events = events.to_vec();
            let told = events.iter().filter_map(|event| tell(world, number, event));
            story.extend(told.map(|what| Entry { tick: world.ticks(), what }));
        }
        progress.advance(1);
    }
    let micros = |time: Duration| time.as_secs_f64() * 1e6;
    Ok(Report {
        ticks: world.ticks(),
        alive: alive(world),
        checksum: troops::checksum(world),
        tick_us: Times { mean: micros(total) / ticks.max(1) as f64, max: micros(longest) },
        why: args.why.map(|_| story),
    })
}

fn alive(world: &World) -> [usize; 2] {
    [0, 1].map(|side| world.units().filter(|unit| unit.body().side() == side).count())
}

fn tell(world: &World, number: usize, event: &Event) -> Option<String> {
    match *event {
        Event::Changed { unit, .. } if unit.index() == number => {
            Some(world.unit(unit).ok()?.explain()?.to_string())
        }
        Event::Hit { unit, target, damage, .. } if unit.index() == number => {
            Some(format!("hit unit {} for {damage}", target.index()))
        }
        Event::Hit { unit, target, damage, .. } if target.index() == number => {
            Some(format!("was hit by unit {} for {damage}", unit.index()))
        }
        Event::Died { unit, .. } if unit.index() == number => Some("died".to_owned()),
        _ => None,
    }
}

fn describe(world: &World, report: &Report) -> String {
    let mut text = troops::drawing(world, |unit| unit.body().side() == 1, None) + "\n";
    for Entry { tick, what } in report.why.iter().flatten() {
        let _ = writeln!(text, "tick {tick:>5}  {what}");
    }
    let result = match report.alive {
        [0, 0] => "Both sides have fallen".to_owned(),
        [left, 0] => format!("Side 0 (o) has won with {left} left"),
        [0, left] => format!("Side 1 (X) has won with {left} left"),
        [first, second] => format!("Side 0 (o) has {first} left and side 1 (X) has {second}"),
    };
    let Times { mean, max } = report.tick_us;
    format!(
        "{text}{} after {}.\nA tick took {mean:.0} µs on average and {max:.0} at most. Checksum {}.\n",
        bold(result),
        troops::duration(report.ticks),
        report.checksum
    )
}
