//! A query of either kind, by cells or along straight lines, and the flags that choose between them.

use std::fmt;

use anyhow::{Result, ensure};
use giljabi::{Algorithm, AngleFinder, AngleQuery, Cell, Finder, Map, Query, Spot};

use crate::ends;
use crate::options::{Search, one_of};

/// A value of `--algo`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Algo {
    Cells(Algorithm),
    AnyAngle,
}

impl Algo {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Algorithm::ALL.iter().copied().map(Self::Cells).chain([Self::AnyAngle])
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Cells(algorithm) => algorithm.name(),
            Self::AnyAngle => "any-angle",
        }
    }
}

impl fmt::Display for Algo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Where in its cell an any-angle path starts or ends.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum At {
    Centres,
    Corners,
}

impl At {
    pub(crate) fn parser() -> impl clap::builder::TypedValueParser<Value = Self> {
        one_of([("centres", Self::Centres), ("centers", Self::Centres), ("corners", Self::Corners)])
    }

    pub(crate) fn query(self, map: &Map, start: Cell, goals: &[Cell]) -> giljabi::Result<AngleQuery> {
        let spot = |&cell: &Cell| match self {
            Self::Centres => Spot::centre(map, cell),
            Self::Corners => Ok(Spot::corner(cell)),
        };
        Ok(AngleQuery::any(spot(&start)?, goals.iter().map(spot).collect::<Result<Vec<_>, _>>()?))
    }
}

pub(crate) enum Question {
    Cells(Query),
    Line(AngleQuery),
}

/// The memory for searches of both kinds, which takes no room until it is used.
#[derive(Default)]
pub(crate) struct Finders {
    pub(crate) cells: Finder,
    pub(crate) line: AngleFinder,
}

impl Search {
    pub(crate) fn is_any_angle(&self) -> bool {
        self.algo == Algo::AnyAngle
    }

    pub(crate) fn check(&self) -> Result<()> {
        ensure!(self.at != Some(At::Corners) || self.is_any_angle(), "--at corners needs --algo any-angle");
        Ok(())
    }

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
