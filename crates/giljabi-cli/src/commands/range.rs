use std::convert::identity;

use anyhow::{Context, Result};
use giljabi::{Cell, Cost, Survey};
use giljabi_draw::{Picture, Scene};
use serde::Serialize;

use super::Verdict;
use crate::draw::{self, Draw};
use crate::ends;
use crate::files::Outputs;
use crate::options::{self, MapSource, Rules};
use crate::output::{Output, bold, counted, drawing};

/// Show every cell that a unit can reach within a cost
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi range maps/marsh.txt --from 17,5 --within 9 --moves hex-odd-r
  giljabi range maps/keep.txt --within 2.5 --json")]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapSource,

    /// Where the unit stands [default: the map's S]
    #[arg(long, value_name = "X,Y", value_parser = options::cell, allow_hyphen_values = true)]
    from: Option<Cell>,

    /// The highest cost that the unit may spend, in cell lengths
    #[arg(long, value_name = "COST", value_parser = options::cost, allow_negative_numbers = true)]
    within: Cost,

    /// Treat this cell as a wall, for example because another unit stands there. You may repeat this flag
    #[arg(long, value_name = "X,Y", value_parser = options::cell, allow_hyphen_values = true)]
    avoid: Vec<Cell>,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    draw: Draw,
}

#[derive(Serialize)]
struct Report {
    cells: Vec<(i32, i32, f64)>,
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let outputs = Outputs::check([args.draw.output()?])?;
    let file = args.map.read(&outputs)?;
    let (name, start) = (file.name().to_owned(), ends::start(args.from, &file)?);
    let map = args.rules.build(file)?;
    let range =
        map.range(&Survey::new(start).within(args.within).avoid(&args.avoid)).context(name.clone())?;
    let mut report =
        Report { cells: range.cells().map(|(Cell { x, y }, cost)| (x, y, cost.to_f64())).collect() };
    report.cells.sort_unstable_by_key(|&(x, y, _)| (y, x));
    let summary = |stress: fn(String) -> String| match report.cells.len() as u64 {
        0 => format!("No range: the start {start} is {}.", ends::blocked(&map)),
        count => format!("{} within a cost of {} from {start}.", stress(counted(count, "cell")), args.within),
    };
    let marks = Scene::new(&map).avoid(&args.avoid).start(start);
    let picture = |scene| Picture::new(draw::title("range", &name), scene).caption(summary(identity));
    match range.cells().map(|(_, cost)| cost).max() {
        None => args.draw.still(|| picture(marks.clone().why_no_path()))?,
        Some(most) => args.draw.film(draw::WAVE_STEPS, |step| {
            picture(marks.clone().costs(draw::wave(range.cells(), most, step)))
        })?,
    }
    output.print(&report, || format!("{}\n{}\n", drawing(&marks.costs(range.cells())), summary(bold)))?;
    Ok(if report.cells.is_empty() { Verdict::No } else { Verdict::Yes })
}
