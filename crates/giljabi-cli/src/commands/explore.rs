use anyhow::{Context, Result};
use clap::value_parser;
use giljabi::sense::{Explorer, Fog, Step, Visibility};
use giljabi::{Map, Outcome, Path};
use giljabi_draw::{Picture, Piece, Scene, Shade, Stroke};
use serde::Serialize;

use super::Verdict;
use crate::coordinates::Coordinates;
use crate::draw::{self, Draw};
use crate::ends::{self, Ends};
use crate::files::Outputs;
use crate::options::{MapSource, Rules};
use crate::output::{Output, bold, counted, drawing};

/// A unit that forgets may go to and fro for ever.
const FORGETFUL_STEPS: u64 = 100_000;

/// Walk a unit to a goal when it knows only the cells that it has seen
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi explore maps/keep.txt --sight 3
  giljabi explore maps/caves.txt --sight 5 --forget 60 --json
  giljabi explore maps/yard.txt --sight 2 --draw walk.gif")]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapSource,

    #[command(flatten)]
    ends: Ends,

    /// How far the unit sees, in cells. With 1, it sees the cells next to it [default: only walls limit the view]
    #[arg(long, value_name = "R", value_parser = value_parser!(u32).range(1..), allow_negative_numbers = true)]
    sight: Option<u32>,

    /// Forget a cell that has not been seen for N steps
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    forget: Option<u32>,

    /// Give up after N steps [default: no limit, or 100000 with --forget]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    steps: Option<u64>,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    draw: Draw,
}

#[derive(Serialize)]
struct Report {
    status: &'static str,
    cells: Vec<Coordinates>,
    replans: u64,
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let outputs = Outputs::check([args.draw.output()?])?;
    let file = args.map.read(&outputs)?;
    let (name, (start, goal)) = (file.name().to_owned(), args.ends.on(&file)?);
    let map = args.rules.build(file)?;
    let set_out = || {
        let fog = args.forget.into_iter().fold(Fog::new(&map), Fog::forget_after);
        (args.sight.into_iter().fold(Explorer::new(start, goal), Explorer::radius), fog)
    };
    let (mut explorer, mut fog) = set_out();
    let most_steps = args.steps.or(args.forget.map(|_| FORGETFUL_STEPS)).unwrap_or(u64::MAX);

    let here = |explorer: &Explorer| Coordinates::of(explorer.place(), map.floors());
    let mut cells = vec![start];
    let end = loop {
        if cells.len() as u64 > most_steps && here(&explorer) != goal {
            break Step::Moved;
        }
        fog.tick();
        match explorer.step(&map, &mut fog).with_context(|| name.clone())? {
            Step::Moved => cells.push(here(&explorer)),
            end => break end,
        }
    };
    let status = if end == Step::Moved { "gave_up" } else { end.name() };
    let report = Report { status, cells, replans: explorer.replans() };
    if args.draw.is_wanted() {
        // An animation walks again, which takes less memory than keeping the fog of each step.
        let (last, mut walked, (mut again, mut its_fog)) = (report.cells.len() - 1, 0, set_out());
        args.draw.film(last, |step| {
            let (explorer, fog, verdict) = if step == last {
                (&explorer, &fog, verdict(end, &map, start, goal))
            } else {
                for _ in std::mem::replace(&mut walked, step)..step {
                    its_fog.tick();
                    assert_eq!(again.step(&map, &mut its_fog), Ok(Step::Moved), "a walk repeats exactly");
                }
                (&again, &its_fog, String::new())
            };
            let scene = scene(&map, explorer, fog).walk(Stroke::Trail, &report.cells[..=step]);
            let scene = scene.pieces_on(Piece::Walker, Some(here(explorer)).filter(|&cell| cell != goal));
            let (steps, replans) = (counted(step as u64, "step"), counted(explorer.replans(), "replan"));
            Picture::new(draw::title("explore", &name), scene.start(start).goal(goal))
                .caption(format!("{steps}, {replans}. {verdict}"))
        })?;
    }
    output.print(&report, || {
        let scene = Scene::new(fog.map()).explored(&report.cells).start(start).goal(goal);
        format!("{}\n{}\n{}\n", drawing(&scene), verdict(end, &map, start, goal), effort(&report, &fog))
    })?;
    Ok(if end == Step::Found { Verdict::Yes } else { Verdict::No })
}

/// The real map, under the explorer's fog.
fn scene<'a>(map: &'a Map, explorer: &Explorer, fog: &Fog) -> Scene<'a> {
    let seen = |wanted| ends::every_cell(map).filter(move |&cell| fog.visibility(cell) == wanted);
    let plan = explorer.plan().into_iter().flat_map(|plan| plan.remaining_places());
    Scene::new(map)
        .shade_where(Shade::Unseen, |_| true)
        .shade(Shade::Remembered, seen(Visibility::Remembered))
        .shade(Shade::InSight, seen(Visibility::InView))
        .walk(Stroke::Plan, [explorer.place()].into_iter().chain(plan))
}

fn verdict(end: Step, map: &Map, start: Coordinates, goal: Coordinates) -> String {
    let outcome: Outcome<Path> = match end {
        Step::Found => return format!("Arrived at {goal} from {start}."),
        Step::Moved => return format!("Gave up on the way to {goal}; --steps allows more."),
        Step::StartBlocked => Outcome::StartBlocked,
        Step::GoalBlocked => Outcome::GoalBlocked,
        _ => Outcome::Unreachable,
    };
    format!("No path: {}.", ends::why_not(&outcome, start, &[goal], map))
}

fn effort(report: &Report, fog: &Fog) -> String {
    let map = fog.map();
    let known = ends::every_cell(map).filter(|&cell| fog.visibility(cell) != Visibility::Unseen).count();
    format!(
        "It walked {} with {}, and knows {known} of {}; only the walls that it knows are drawn.",
        bold(counted(report.cells.len() as u64 - 1, "step")),
        counted(report.replans, "replan"),
        counted(u64::from(map.width()) * u64::from(map.height()) * u64::from(map.floors()), "cell"),
    )
}
