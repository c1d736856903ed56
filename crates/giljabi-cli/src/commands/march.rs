use anyhow::{Context, Result};
use giljabi::world::{Event, Hindrance, Progress as Headway, Unit, UnitDef, World};
use giljabi::{Budget, Cell, ClassId};
use giljabi_draw::Scene;
use giljabi_formats::generate::Skirmish;
use serde::Serialize;

use super::Verdict;
use crate::draw::{self, Draw};
use crate::ends;
use crate::files::Outputs;
use crate::options::{MapSource, Rules};
use crate::output::{Output, bold, counted};
use crate::progress::Progress;
use crate::recording::Recording;
use crate::troops;

/// Send a crowd of units across a map, and optionally a second crowd the other way
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi march maps/keep.txt --units 40
  giljabi march maps/keep.txt --units 20 --counter 20 --json")]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapSource,

    /// Where the crowd starts: a cell, or the name of a place [default: the map's S]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<ends::End>,

    /// Where the crowd goes [default: the map's first G]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Option<ends::End>,

    /// The number of units in the crowd
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = troops::count(1))]
    units: u32,

    /// The number of units in a second crowd, which goes the other way
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = troops::count(0))]
    counter: u32,

    /// Stop after N ticks. One second of game time has 30 ticks
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    ticks: u64,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    draw: Draw,
}

#[derive(Serialize)]
struct Report {
    units: usize,
    arrived: usize,
    stranded: usize,
    ticks: u64,
    in_walls: usize,
    positions: Vec<[f32; 2]>,
    checksum: String,
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let outputs = Outputs::check([args.draw.output()?])?;
    let file = args.map.read(&outputs)?;
    ends::one_floor(&file, "this command places and draws units on one floor only")?;
    let (name, start) = (file.name().to_owned(), ends::start(args.from.as_ref(), &file)?.cell);
    let goal = match &args.to {
        Some(goal) => goal.cell(&file)?.cell,
        None => ends::goals(&[], &file)?[0].cell,
    };
    let mut world = World::new(args.rules.build(file)?, Skirmish::TIME_STEP).context(name.clone())?;
    send_crowd(&mut world, start, goal, args.units).context(name.clone())?;
    if args.counter > 0 {
        send_crowd(&mut world, goal, start, args.counter).context(name.clone())?;
    }

    let units = world.units().len();
    let (mut was_in_wall, mut hindrances) = (vec![false; units], Vec::<Hindrance>::new());
    let mut progress = Progress::new(Some(units as u64), "units arrived");
    let is_counter = |unit: &Unit<'_>| unit.id().index() >= args.units as usize;
    let mut recording = Recording::new(&args.draw, &world, is_counter);
    while world.ticks() < args.ticks
        && world.units().any(|unit| unit.order().is_some() || !unit.body().is_resting())
    {
        recording.before_tick(&world);
        let events = world.tick(&mut Budget::work(100_000 + 8 * units as u64))?;
        progress.advance(events.len());
        hindrances.extend(events.iter().filter_map(|event| match event {
            Event::Stranded { why, .. } => Some(why),
            _ => None,
        }));
        for (unit, was_in_wall) in world.units().zip(&mut was_in_wall) {
            *was_in_wall |= !world.map().is_open(ClassId::DEFAULT, unit.body().cell(world.map()));
        }
    }
    drop(progress);
    recording.finish(
        &world,
        &draw::title("march", &name),
        &Scene::new(world.map()).start(start).goal(goal),
    )?;

    let bodies = world.units().map(|unit| unit.body());
    let report = Report {
        units,
        arrived: bodies
            .filter(|body| body.progress() == Headway::Arrived && body.velocity() == [0.0; 2])
            .count(),
        stranded: hindrances.len(),
        ticks: world.ticks(),
        in_walls: was_in_wall.iter().filter(|&&was| was).count(),
        positions: world.units().map(|unit| unit.position()).collect(),
        checksum: troops::checksum(&world),
    };
    output.print(&report, || {
        let picture = troops::drawing(&world, is_counter, Some((start, goal)));
        let arrived = bold(format!("{} of {} arrived", report.arrived, counted(units as u64, "unit")));
        let stranded = hindrances.first().map_or_else(String::new, |why| {
            format!(" {} gave up, the first as {}.", hindrances.len(), why.name().replace('_', " "))
        });
        format!("{picture}\n{arrived} in {}.{stranded}\n", troops::duration(report.ticks))
    })?;
    Ok(if hindrances.is_empty() { Verdict::Yes } else { Verdict::No })
}

fn send_crowd(world: &mut World, from: Cell, to: Cell, count: u32) -> giljabi::Result<()> {
    let size = world.map().class(ClassId::DEFAULT).map_or(1, |class| class.unit_size());
    let def = UnitDef::new().radius(f32::from(size) / 2.0 - 0.2);
    world.spawn_crowd(&def, from, count as usize)?.into_iter().try_for_each(|unit| world.send(unit, to))
}
