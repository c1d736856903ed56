//! Where a search starts and ends: as typed, or else as the map file marks it.

use std::str::FromStr;

use anyhow::{Context, Result, anyhow, ensure};
use giljabi::{ClassId, Goal, Map, Outcome, Place, Query};
use giljabi_formats::MapFile;

use crate::coordinates::Coordinates;

/// A value of `--from` or `--to`: a cell, or the name of a place in the map file.
#[derive(Clone)]
pub(crate) enum End {
    Cell(Coordinates),
    Name(String),
}

impl FromStr for End {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_meant_as_cell = text.trim().is_empty()
            || text.contains(',') && text.contains(|letter: char| letter.is_ascii_digit());
        match text.parse() {
            Err(_) if !is_meant_as_cell => Ok(Self::Name(text.to_owned())),
            cell => cell.map(Self::Cell),
        }
    }
}

impl End {
    /// Refuses a name that several cells have.
    pub(crate) fn cell(&self, file: &MapFile) -> Result<Coordinates> {
        match self {
            Self::Cell(cell) => cell.checked(file.floors()).with_context(|| file.name().to_owned()),
            Self::Name(name) => match file.place(name) {
                Ok(place) => Ok(Coordinates::of(place, file.floors())),
                Err(error) => Err(anyhow!("{error}. A cell is typed as {}", form(file))),
            },
        }
    }

    /// A name stands for all the cells that have it.
    pub(crate) fn cells(&self, file: &MapFile) -> Result<Vec<Coordinates>> {
        match self {
            Self::Name(name) if file.places(name).len() > 1 => {
                Ok(file.places(name).iter().map(|place| Coordinates::of(place, file.floors())).collect())
            }
            _ => Ok(vec![self.cell(file)?]),
        }
    }
}

/// The flags of a command that has one start and one goal.
#[derive(clap::Args)]
pub(crate) struct Ends {
    /// The start: a cell, or the name of a place [default: the map's S]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<End>,

    /// The goal: a cell, or the name of a place [default: the map's G]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Option<End>,
}

impl Ends {
    pub(crate) fn on(&self, file: &MapFile) -> Result<(Coordinates, Coordinates)> {
        let start = start(self.from.as_ref(), file)?;
        let goals = self.to.as_ref().map_or_else(|| goals(&[], file), |goal| Ok(vec![goal.cell(file)?]))?;
        ensure!(goals.len() == 1, "{} marks several goals; choose one with --to {}", file.name(), form(file));
        Ok((start, goals[0]))
    }
}

pub(crate) fn start(typed: Option<&End>, file: &MapFile) -> Result<Coordinates> {
    if let Some(start) = typed {
        return start.cell(file);
    }
    let form = form(file);
    let marked = file.start_place().map_err(|error| anyhow!("{error}; choose with --from {form}"))?;
    let marked = marked.with_context(|| {
        format!("{} marks no start; give one with --from {form}{}", file.name(), or_name(file))
    })?;
    Ok(Coordinates::of(marked, file.floors()))
}

pub(crate) fn goals(typed: &[End], file: &MapFile) -> Result<Vec<Coordinates>> {
    let typed = typed.iter().map(|goal| goal.cells(file)).collect::<Result<Vec<_>>>()?;
    let marked = || file.goal_places().iter().map(|goal| Coordinates::of(goal, file.floors())).collect();
    let goals = if typed.is_empty() { marked() } else { typed.concat() };
    ensure!(
        !goals.is_empty(),
        "{} marks no goal; give one with --to {}{}",
        file.name(),
        form(file),
        or_name(file)
    );
    Ok(goals)
}

fn or_name(file: &MapFile) -> &'static str {
    let has_names = file.place_names().any(|name| !matches!(name, "S" | "G"));
    if has_names { ", or with the name of a place; `giljabi info` lists them" } else { "" }
}

fn form(file: &MapFile) -> &'static str {
    if file.floors() > 1 { "X,Y,Z" } else { "X,Y" }
}

/// Floor by floor, and row by row.
pub(crate) fn every_cell(map: &Map) -> impl Iterator<Item = Place> {
    (0..map.floors()).flat_map(|floor| map.bounds().on_floor(floor).places())
}

/// Refuses a cell that is not on the map, where the library would ignore it.
pub(crate) fn inside(map: &Map, cell: Coordinates) -> Result<Coordinates> {
    map.area(ClassId::DEFAULT, cell.checked(map.floors())?)?;
    Ok(cell)
}

/// Refuses a map with floors. `why` says what keeps the command to one floor.
pub(crate) fn one_floor(file: &MapFile, why: &str) -> Result<()> {
    ensure!(file.floors() == 1, "{} has {} floors, but {why}", file.name(), file.floors());
    Ok(())
}

pub(crate) fn query(start: Coordinates, goals: &[Coordinates]) -> Query {
    match goals {
        [goal] => Query::new(start, goal),
        _ => Query::new(start, Goal::any(goals)),
    }
}

/// "the goal 3,0", or with several "any goal" or "every goal", by `quantifier`.
pub(crate) fn name_goals(goals: &[Coordinates], quantifier: &str) -> String {
    match goals {
        [goal] => format!("the goal {goal}"),
        _ => format!("{quantifier} goal"),
    }
}

pub(crate) fn blocked(map: &Map) -> String {
    let size = map.class(ClassId::DEFAULT).map_or(1, |class| class.unit_size());
    if size > 1 { format!("blocked for a unit of size {size}") } else { "blocked".to_owned() }
}

/// Why a search found no path, as a clause.
pub(crate) fn why_not<P>(
    outcome: &Outcome<P>,
    start: Coordinates,
    goals: &[Coordinates],
    map: &Map,
) -> String {
    match outcome {
        Outcome::StartBlocked => format!("the start {start} is {}", blocked(map)),
        Outcome::GoalBlocked => format!("{} is {}", name_goals(goals, "every"), blocked(map)),
        Outcome::TooFar => format!("{} is too far from {start}", name_goals(goals, "every")),
        _ => format!("{start} is cut off from {}", name_goals(goals, "every")),
    }
}
