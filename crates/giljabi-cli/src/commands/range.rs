use std::convert::identity;

use anyhow::{Context, Result};
use giljabi::{Cell, Cost, Map, Overlay, Survey};
use giljabi_draw::{Picture, Scene};
use serde::{Serialize, Serializer};

use super::Verdict;
use crate::coordinates::Coordinates;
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

    /// Where the unit stands: a cell, or the name of a place [default: the map's S]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<ends::End>,

    /// The highest cost that the unit may spend, in cell lengths
    #[arg(long, value_name = "COST", value_parser = options::cost, allow_negative_numbers = true)]
    within: Cost,

    /// Treat this cell as a wall, for example because another unit stands there. You may repeat this flag
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    avoid: Vec<Coordinates>,

    /// The unit may enter this cell but not leave it, unless it starts there, as in an enemy's zone of control. You may
    /// repeat this flag
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    stop_at: Vec<Coordinates>,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    draw: Draw,
}

#[derive(Serialize)]
struct Report {
    cells: Vec<Reached>,
}

/// It is written as the cell's numbers and then the cost, in one list.
struct Reached(Coordinates, Cost);

impl Serialize for Reached {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(Coordinates { cell: Cell { x, y }, floor }, cost) = *self;
        match floor {
            None => (x, y, cost.to_f64()).serialize(serializer),
            Some(floor) => (x, y, floor, cost.to_f64()).serialize(serializer),
        }
    }
}

impl Args {
    fn survey(&self, map: &Map, start: Coordinates) -> Result<Survey> {
        Coordinates::check_all(&self.avoid, map.floors())?;
        let mut overlay = Overlay::new();
        for &cell in &self.stop_at {
            overlay.end_move(ends::inside(map, cell)?);
        }
        Ok(Survey::new(start).within(self.within).avoid(&self.avoid).overlay(&overlay))
    }
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let outputs = Outputs::check([args.draw.output()?])?;
    let file = args.map.read(&outputs)?;
    let (name, start) = (file.name().to_owned(), ends::start(args.from.as_ref(), &file)?);
    let map = args.rules.build(file)?;
    let range = map.range(&args.survey(&map, start).context(name.clone())?).context(name.clone())?;
    let reached = range.places().map(|(place, cost)| Reached(Coordinates::of(place, map.floors()), cost));
    let mut report = Report { cells: reached.collect() };
    report.cells.sort_unstable_by_key(|reached| reached.0.reading_order());
    let summary = |stress: fn(String) -> String| match report.cells.len() as u64 {
        0 => format!("No range: the start {start} is {}.", ends::blocked(&map)),
        count => format!("{} within a cost of {} from {start}.", stress(counted(count, "cell")), args.within),
    };
    let marks = Scene::new(&map).avoid(&args.avoid).stop_at(&args.stop_at).start(start);
    let picture = |scene| Picture::new(draw::title("range", &name), scene).caption(summary(identity));
    match range.cells().map(|(_, cost)| cost).max() {
        None => args.draw.still(|| picture(marks.clone().why_no_path()))?,
        Some(most) => args.draw.film(draw::WAVE_STEPS, |step| {
            picture(marks.clone().place_costs(draw::wave(range.places(), most, step)))
        })?,
    }
    output
        .print(&report, || format!("{}\n{}\n", drawing(&marks.place_costs(range.places())), summary(bold)))?;
    Ok(if report.cells.is_empty() { Verdict::No } else { Verdict::Yes })
}
