//! Where a search starts and ends: as typed, or else as the map file marks it.

use anyhow::{Context, Result, anyhow, ensure};
use giljabi::{ClassId, Goal, Map, Outcome, Place, Query};
use giljabi_formats::MapFile;

use crate::coordinates::Coordinates;

/// The flags of a command that has one start and one goal.
#[derive(clap::Args)]
pub(crate) struct Ends {
    /// The start [default: the map's S]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<Coordinates>,

    /// The goal [default: the map's G]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Option<Coordinates>,
}

impl Ends {
    pub(crate) fn on(&self, file: &MapFile) -> Result<(Coordinates, Coordinates)> {
        let (start, goals) = (start(self.from, file)?, goals(self.to.as_slice(), file)?);
        ensure!(goals.len() == 1, "{} marks several goals; choose one with --to {}", file.name(), form(file));
        Ok((start, goals[0]))
    }
}

pub(crate) fn start(typed: Option<Coordinates>, file: &MapFile) -> Result<Coordinates> {
    if let Some(start) = typed {
        return start.checked(file.floors()).with_context(|| file.name().to_owned());
    }
    let form = form(file);
    let marked = file.start_place().map_err(|error| anyhow!("{error}; choose with --from {form}"))?;
    let marked =
        marked.with_context(|| format!("{} marks no start; give one with --from {form}", file.name()))?;
    Ok(Coordinates::of(marked, file.floors()))
}

pub(crate) fn goals(typed: &[Coordinates], file: &MapFile) -> Result<Vec<Coordinates>> {
    Coordinates::check_all(typed, file.floors()).with_context(|| file.name().to_owned())?;
    let marked = || file.goal_places().iter().map(|goal| Coordinates::of(goal, file.floors())).collect();
    let goals = if typed.is_empty() { marked() } else { typed.to_vec() };
    ensure!(!goals.is_empty(), "{} marks no goal; give one with --to {}", file.name(), form(file));
    Ok(goals)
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
