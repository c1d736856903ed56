//! Where a search starts and ends: as typed, or else as the map file marks it.

use anyhow::{Context, Result, anyhow, ensure};
use giljabi::{Cell, ClassId, Goal, Map, Outcome, Query};
use giljabi_formats::MapFile;

use crate::options;

/// The flags of a command that has one start and one goal.
#[derive(clap::Args)]
pub(crate) struct Ends {
    /// The start [default: the map's S]
    #[arg(long, value_name = "X,Y", value_parser = options::cell, allow_hyphen_values = true)]
    from: Option<Cell>,

    /// The goal [default: the map's G]
    #[arg(long, value_name = "X,Y", value_parser = options::cell, allow_hyphen_values = true)]
    to: Option<Cell>,
}

impl Ends {
    pub(crate) fn on(&self, file: &MapFile) -> Result<(Cell, Cell)> {
        let (start, goals) = (start(self.from, file)?, goals(self.to.as_slice(), file)?);
        ensure!(goals.len() == 1, "{} marks several goals; choose one with --to X,Y", file.name());
        Ok((start, goals[0]))
    }
}

pub(crate) fn start(typed: Option<Cell>, file: &MapFile) -> Result<Cell> {
    if let Some(start) = typed {
        return Ok(start);
    }
    let marked = file.start().map_err(|error| anyhow!("{error}; choose with --from X,Y"))?;
    marked.with_context(|| format!("{} marks no start; give one with --from X,Y", file.name()))
}

pub(crate) fn goals(typed: &[Cell], file: &MapFile) -> Result<Vec<Cell>> {
    let goals = if typed.is_empty() { file.goals() } else { typed };
    ensure!(!goals.is_empty(), "{} marks no goal; give one with --to X,Y", file.name());
    Ok(goals.to_vec())
}

pub(crate) fn query(start: Cell, goals: &[Cell]) -> Query {
    match goals {
        [goal] => Query::new(start, goal),
        _ => Query::new(start, Goal::any(goals)),
    }
}

/// "the goal 3,0", or with several "any goal" or "every goal", by `quantifier`.
pub(crate) fn name_goals(goals: &[Cell], quantifier: &str) -> String {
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
pub(crate) fn why_not<P>(outcome: &Outcome<P>, start: Cell, goals: &[Cell], map: &Map) -> String {
    match outcome {
        Outcome::StartBlocked => format!("the start {start} is {}", blocked(map)),
        Outcome::GoalBlocked => format!("{} is {}", name_goals(goals, "every"), blocked(map)),
        Outcome::TooFar => format!("{} is too far from {start}", name_goals(goals, "every")),
        _ => format!("{start} is cut off from {}", name_goals(goals, "every")),
    }
}
