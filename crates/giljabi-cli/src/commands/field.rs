use anyhow::{Context, Result};
use giljabi::{Cell, ClassId, Cost, Field, Rect};
use giljabi_draw::{Picture, Scene};
use serde::{Serialize, Serializer};

use super::Verdict;
use crate::draw::{self, Draw};
use crate::ends;
use crate::files::Outputs;
use crate::options::{self, MapSource, Rules};
use crate::output::{Output, bold, counted, drawing};

/// Show the cost from every cell to the nearest goal
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi field maps/keep.txt
  giljabi field maps/marsh.txt --to 0,0 --to 37,9 --moves 4 --json")]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapSource,

    /// A goal. You may repeat this flag [default: the map's G]
    #[arg(long, value_name = "X,Y", value_parser = options::cell, allow_hyphen_values = true)]
    to: Vec<Cell>,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    draw: Draw,
}

#[derive(Serialize)]
struct Report<'a> {
    origin: Cell,
    costs: Rows<'a>,
}

/// Writes a field's costs a row at a time, without collecting them all first.
struct Rows<'a>(&'a Field, Rect);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(field, bounds) = *self;
        let mut costs = bounds.cells().map(|cell| field.cost_from(cell).map(Cost::to_f64));
        let row = |_| costs.by_ref().take(bounds.width() as usize).collect::<Vec<_>>();
        serializer.collect_seq((0..bounds.height()).map(row))
    }
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let outputs = Outputs::check([args.draw.output()?])?;
    let file = args.map.read(&outputs)?;
    let (name, goals) = (file.name().to_owned(), ends::goals(&args.to, &file)?);
    let map = args.rules.build(file)?;
    let field = map.field(ClassId::DEFAULT, &goals).context(name.clone())?;
    let reached = || field.cells();
    let marks = goals.iter().fold(Scene::new(&map), Scene::goal);
    if args.draw.is_wanted() {
        let picture = |scene| Picture::new(draw::title("field", &name), scene);
        let costs: Vec<_> = reached().collect();
        let most = costs.iter().map(|&(_, cost)| cost).max();
        let caption = match most {
            Some(_) => format!("The cost from each cell to {}.", ends::name_goals(&goals, "the nearest")),
            None => format!("No field: {} is {}.", ends::name_goals(&goals, "every"), ends::blocked(&map)),
        };
        args.draw.film(most.map_or(0, |_| draw::WAVE_STEPS), |step| {
            let wave = draw::wave(costs.iter().copied(), most.unwrap_or(Cost::ZERO), step);
            picture(marks.clone().costs(wave).flow(&field)).caption(&caption)
        })?;
    }
    output.print(&Report { origin: map.origin(), costs: Rows(&field, map.bounds()) }, || {
        let summary = match reached().max_by_key(|&(_, cost)| cost) {
            None => {
                let blocked = ends::blocked(&map);
                format!("No field: {} is {blocked}.", ends::name_goals(&goals, "every"))
            }
            Some((farthest, cost)) => {
                let open = map.bounds().cells().filter(|&cell| map.is_open(ClassId::DEFAULT, cell)).count();
                format!(
                    "{} of {} can reach {}. The farthest is {farthest}, at a cost of {cost}.",
                    bold(reached().count()),
                    counted(open as u64, "open cell"),
                    ends::name_goals(&goals, "a"),
                )
            }
        };
        format!("{}\n{summary}\n", drawing(&marks.costs(reached())))
    })?;
    Ok(if reached().next().is_some() { Verdict::Yes } else { Verdict::No })
}
