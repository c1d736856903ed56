//! The flags that say where a path must go, where it must not, and what it may cost.

use giljabi::{Cell, Cost, Query};

use super::values::{cell, cost};

#[derive(clap::Args)]
pub(crate) struct Constraints {
    /// A cell that the path must pass. If you give several, it passes them in that order
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    pub(crate) via: Vec<Cell>,

    /// Treat this cell as a wall, for example because another unit stands there. You may repeat this flag
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    pub(crate) avoid: Vec<Cell>,

    /// The most that the path may cost. If every path costs more, the search stops early and finds no path
    #[arg(long, value_name = "C", value_parser = cost, allow_negative_numbers = true)]
    pub(crate) max_cost: Option<Cost>,
}

impl Constraints {
    pub(crate) fn has_cells(&self) -> bool {
        !(self.via.is_empty() && self.avoid.is_empty())
    }

    pub(crate) fn apply(&self, query: Query) -> Query {
        self.max_cost.into_iter().fold(query.via(&self.via).avoid(&self.avoid), Query::max_cost)
    }
}
