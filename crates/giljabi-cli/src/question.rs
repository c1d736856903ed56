//! A query of either kind, by cells or along straight lines, and how the flags become one.

use giljabi::{AngleFinder, AngleQuery, Cell, Finder, Map, Query, Spot};

use crate::ends;
use crate::options::{Algo, At, Constraints, Search};

pub(crate) enum Question {
    Cells(Query),
    Line(AngleQuery),
}

impl Question {
    /// An any-angle query has no constraints, so the caller must refuse them first.
    pub(crate) fn constrained(self, constraints: &Constraints) -> Self {
        match self {
            Self::Cells(query) => Self::Cells(constraints.apply(query)),
            line => line,
        }
    }
}

/// The memory for searches of both kinds, which takes no room until it is used.
#[derive(Default)]
pub(crate) struct Finders {
    pub(crate) cells: Finder,
    pub(crate) line: AngleFinder,
}

impl At {
    pub(crate) fn query(self, map: &Map, start: Cell, goals: &[Cell]) -> giljabi::Result<AngleQuery> {
        let spot = |&cell: &Cell| match self {
            Self::Centres => Spot::centre(map, cell),
            Self::Corners => Ok(Spot::corner(cell)),
        };
        Ok(AngleQuery::any(spot(&start)?, goals.iter().map(spot).collect::<Result<Vec<_>, _>>()?))
    }
}

impl Search {
    /// `at` is where an any-angle path ends if the flag does not say.
    pub(crate) fn question(
        &self,
        map: &Map,
        (start, goals): (Cell, &[Cell]),
        at: At,
        nearest: bool,
    ) -> giljabi::Result<Question> {
        Ok(match self.algo {
            Algo::Cells(algorithm) => {
                let query = ends::query(start, goals).algorithm(algorithm);
                let query = query.estimate(self.estimate).weight(self.weight);
                Question::Cells(if nearest { query.or_nearest() } else { query })
            }
            Algo::AnyAngle => {
                let query = self.at.unwrap_or(at).query(map, start, goals)?;
                Question::Line(if nearest { query.or_nearest() } else { query })
            }
        })
    }
}
