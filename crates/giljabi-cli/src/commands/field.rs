use std::iter::repeat;

use anyhow::{Context, Result};
use giljabi::{ClassId, Cost, Field, FieldQuery, Map, Rect};
use giljabi_draw::{Picture, Scene};
use giljabi_formats::MapFile;
use serde::{Serialize, Serializer};

use super::Verdict;
use crate::coordinates::Coordinates;
use crate::draw::{self, Draw};
use crate::ends;
use crate::files::Outputs;
use crate::options::{self, MapSource, Rules};
use crate::output::{Output, bold, counted, drawing};

/// Show the cost from every cell to the nearest goal, or the field for running away
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi field maps/keep.txt
  giljabi field maps/keep.txt --flee 1.2
  giljabi field maps/marsh.txt --to 0,0 --to 37,9:15 --moves 4 --json")]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapSource,

    /// A goal: a cell, or the name of a place. With :COST, its cost starts at COST and not at 0. You may repeat this flag [default: the map's G]
    #[arg(long, value_name = "X,Y[:COST]", value_parser = goal, allow_hyphen_values = true)]
    to: Vec<(ends::End, Cost)>,

    /// Make the field that leads away from the goals, and out of dead ends. F is from 0 to 100, and 1.2 is usual. With a
    /// higher F, a unit takes more risk to get far away
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    flee: Option<f32>,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    draw: Draw,
}

#[derive(Serialize)]
struct Report<'a> {
    origin: Coordinates,
    costs: Floors<'a>,
}

/// Writes the rows of a map that has one floor, or else a list with the rows of each floor.
struct Floors<'a>(&'a Field, &'a Map);

impl Serialize for Floors<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(field, map) = *self;
        let rows = |floor| Rows(field, map.bounds().on_floor(floor));
        match map.floors() {
            1 => rows(0).serialize(serializer),
            floors => serializer.collect_seq((0..floors).map(rows)),
        }
    }
}

/// Writes a field's costs a row at a time, without collecting them all first.
struct Rows<'a>(&'a Field, Rect);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(field, bounds) = *self;
        let mut costs = bounds.places().map(|cell| field.cost_from(cell).map(Cost::to_f64));
        let row = |_| costs.by_ref().take(bounds.width() as usize).collect::<Vec<_>>();
        serializer.collect_seq((0..bounds.height()).map(row))
    }
}

fn goal(text: &str) -> Result<(ends::End, Cost)> {
    // A name may have a colon of its own.
    let is_cost = |(goal, cost): &(&str, &str)| goal.contains(',') || cost.trim().parse::<f64>().is_ok();
    let (goal, cost) = text.rsplit_once(':').filter(is_cost).unwrap_or((text, "0"));
    Ok((goal.parse().map_err(anyhow::Error::msg)?, options::cost(cost)?))
}

impl Args {
    /// The typed goals, or else those that the map marks, each with the cost at which it starts.
    fn goals(&self, file: &MapFile) -> Result<Vec<(Coordinates, Cost)>> {
        if self.to.is_empty() {
            return Ok(ends::goals(&[], file)?.into_iter().zip(repeat(Cost::ZERO)).collect());
        }
        let mut goals = Vec::new();
        for (goal, cost) in &self.to {
            goals.extend(goal.cells(file)?.into_iter().zip(repeat(*cost)));
        }
        Ok(goals)
    }

    fn query(&self, goals: &[(Coordinates, Cost)]) -> FieldQuery {
        let query = goals.iter().fold(FieldQuery::default(), |query, &(goal, cost)| query.goal(goal, cost));
        self.flee.into_iter().fold(query, FieldQuery::flee)
    }
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let outputs = Outputs::check([args.draw.output()?])?;
    let file = args.map.read(&outputs)?;
    let (name, priced_goals) = (file.name().to_owned(), args.goals(&file)?);
    let goals: Vec<_> = priced_goals.iter().map(|&(goal, _)| goal).collect();
    let map = args.rules.build(file)?;
    let field = map.field_with(&args.query(&priced_goals)).context(name.clone())?;
    let reached = || field.places();
    let marks = goals.iter().fold(Scene::new(&map), Scene::goal);
    if args.draw.is_wanted() {
        let picture = |scene| Picture::new(draw::title("field", &name), scene);
        let costs: Vec<_> = reached().collect();
        let most = costs.iter().map(|&(_, cost)| cost).max();
        let caption = match most {
            Some(_) if args.flee.is_some() => {
                format!("To flee from {}, go to ever lower costs.", ends::name_goals(&goals, "every"))
            }
            Some(_) => format!("The cost from each cell to {}.", ends::name_goals(&goals, "the nearest")),
            None => format!("No field: {} is {}.", ends::name_goals(&goals, "every"), ends::blocked(&map)),
        };
        args.draw.film(most.map_or(0, |_| draw::WAVE_STEPS), |step| {
            let wave = draw::wave(costs.iter().copied(), most.unwrap_or(Cost::ZERO), step);
            picture(marks.clone().place_costs(wave).flow(&field)).caption(&caption)
        })?;
    }
    let report = Report { origin: Coordinates::of(map.origin(), map.floors()), costs: Floors(&field, &map) };
    output.print(&report, || {
        let summary = match reached().max_by_key(|&(_, cost)| cost) {
            None => {
                let blocked = ends::blocked(&map);
                format!("No field: {} is {blocked}.", ends::name_goals(&goals, "every"))
            }
            Some(_) if args.flee.is_some() => {
                let safest =
                    reached().min_by_key(|&(_, cost)| cost).map(|(place, _)| place).unwrap_or_default();
                format!(
                    "To flee from {}, go to ever lower costs. The lowest is at {}.",
                    ends::name_goals(&goals, "every"),
                    bold(Coordinates::of(safest, map.floors())),
                )
            }
            Some((farthest, cost)) => {
                let farthest = Coordinates::of(farthest, map.floors());
                let open = ends::every_cell(&map).filter(|&cell| map.is_open(ClassId::DEFAULT, cell)).count();
                format!(
                    "{} of {} can reach {}. The farthest is {farthest}, at a cost of {cost}.",
                    bold(reached().count()),
                    counted(open as u64, "open cell"),
                    ends::name_goals(&goals, "a"),
                )
            }
        };
        format!("{}\n{summary}\n", drawing(&marks.place_costs(reached())))
    })?;
    Ok(if reached().next().is_some() { Verdict::Yes } else { Verdict::No })
}
