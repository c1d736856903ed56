//! The flags that say where a path must go, where it must not, and what it may cost.

use anyhow::{Context, Result};
use giljabi::{Cost, Map, Overlay, Query};

use super::values::{cell_and_cost, cost};
use crate::coordinates::Coordinates;
use crate::ends;

#[derive(clap::Args)]
pub(crate) struct Constraints {
    /// A cell that the path must pass. If you give several, it passes them in that order
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    pub(crate) via: Vec<Coordinates>,

    /// Treat this cell as a wall, for example because another unit stands there. You may repeat this flag
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    pub(crate) avoid: Vec<Coordinates>,

    /// Add COST to each step that enters this cell, for example because it is dangerous. You may repeat this flag
    #[arg(long, value_name = "X,Y:COST", value_parser = extra, allow_hyphen_values = true)]
    pub(crate) extra: Vec<(Coordinates, Cost)>,

    /// The most that the path may cost. If every path costs more, the search stops early and finds no path
    #[arg(long, value_name = "C", value_parser = cost, allow_negative_numbers = true)]
    pub(crate) max_cost: Option<Cost>,

    /// The unit has N points in each turn, and loses those that it does not spend. The path takes the fewest turns
    #[arg(long, value_name = "N", value_parser = cost, allow_negative_numbers = true)]
    pub(crate) per_turn: Option<Cost>,
}

fn extra(text: &str) -> Result<(Coordinates, Cost)> {
    let (cell, cost) = cell_and_cost(text)?;
    Ok((cell, cost.context("write the cell, then : and the cost, such as 12,5:3")?))
}

impl Constraints {
    /// The names of the flags, each with whether it was given.
    pub(crate) fn flags(&self) -> [(&'static str, bool); 4] {
        [
            ("--via or --avoid", !(self.via.is_empty() && self.avoid.is_empty())),
            ("--extra", !self.extra.is_empty()),
            ("--max-cost", self.max_cost.is_some()),
            ("--per-turn", self.per_turn.is_some()),
        ]
    }

    pub(crate) fn are_absent(&self) -> bool {
        self.flags().iter().all(|(_, is_given)| !is_given)
    }

    pub(crate) fn apply(&self, map: &Map, query: Query) -> Result<Query> {
        Coordinates::check_all(&self.via, map.floors())?;
        Coordinates::check_all(&self.avoid, map.floors())?;
        let mut overlay = Overlay::new();
        for &(cell, cost) in &self.extra {
            overlay.add_cost(ends::inside(map, cell)?, cost);
        }
        let query = query.via(&self.via).avoid(&self.avoid).overlay(&overlay);
        let query = self.max_cost.into_iter().fold(query, Query::max_cost);
        Ok(self.per_turn.into_iter().fold(query, Query::per_turn))
    }
}
