//! A query of either kind, by cells or along straight lines, and how the flags become one.

use anyhow::{Result, bail};
use giljabi::{AngleFinder, AngleQuery, Cell, Finder, Goal, Map, Query, Spot};

use crate::coordinates::Coordinates;
use crate::ends;
use crate::options::{Algo, At, Constraints, Search};

pub(crate) struct Question {
    pub(crate) kind: Kind,
    /// Whether the answer says which goal was reached.
    pub(crate) has_goal_list: bool,
    pub(crate) has_turns: bool,
}

pub(crate) enum Kind {
    Cells(Query),
    /// There is no query if no goal is on the map. `goals` has the point of each that is.
    Line {
        query: Option<AngleQuery>,
        goals: Vec<Option<Spot>>,
    },
}

/// The goals of a question.
#[derive(Clone, Copy)]
pub(crate) enum Goals<'a> {
    /// A person has named them, so a cell outside the map is a mistake.
    Named(&'a [Coordinates]),
    /// A program has listed them, so the list may be empty and cells may be outside the map.
    Listed(&'a [Coordinates]),
}

impl Question {
    /// It is an error if the constraints do not suit the map or the kind of query.
    pub(crate) fn constrained(self, map: &Map, constraints: &Constraints) -> Result<Self> {
        let kind = match self.kind {
            Kind::Cells(query) => Kind::Cells(constraints.apply(map, query)?),
            line if constraints.are_absent() => line,
            _ => bail!("--algo any-angle takes no `via`, `avoid`, `extra`, `max_cost` or `per_turn`"),
        };
        Ok(Self { kind, has_turns: constraints.per_turn.is_some(), ..self })
    }
}

/// The memory for searches of both kinds, which takes no room until it is used.
#[derive(Default)]
pub(crate) struct Finders {
    pub(crate) cells: Finder,
    pub(crate) line: AngleFinder,
}

impl At {
    pub(crate) fn query(
        self,
        map: &Map,
        start: Coordinates,
        goals: &[Coordinates],
    ) -> giljabi::Result<AngleQuery> {
        let goals = goals.iter().map(|goal| self.spot(map, goal.cell));
        Ok(AngleQuery::any(self.spot(map, start.cell)?, goals.collect::<Result<Vec<_>, _>>()?))
    }

    fn spot(self, map: &Map, cell: Cell) -> giljabi::Result<Spot> {
        match self {
            Self::Centres => Spot::centre(map, cell),
            Self::Corners => Ok(Spot::corner(cell)),
        }
    }

    /// The corners along the right and the bottom border belong to cells just outside.
    fn is_on(self, map: &Map, Cell { x, y }: Cell) -> bool {
        let reach = i32::from(self == Self::Corners);
        let near = |part: i32| [part, part.saturating_sub(reach)];
        near(x).into_iter().any(|x| near(y).into_iter().any(|y| map.bounds().contains((x, y))))
    }

    fn kind(self, map: &Map, start: Coordinates, goals: Goals<'_>) -> giljabi::Result<Kind> {
        let (Goals::Named(cells) | Goals::Listed(cells)) = goals;
        let is_kept = |goal: &&Coordinates| matches!(goals, Goals::Named(_)) || self.is_on(map, goal.cell);
        let kept: Vec<_> = cells.iter().filter(is_kept).copied().collect();
        let query = Some(self.query(map, start, &kept)?).filter(|_| !kept.is_empty());
        Ok(Kind::Line { query, goals: cells.iter().map(|goal| self.spot(map, goal.cell).ok()).collect() })
    }
}

impl Search {
    /// `at` is where an any-angle path ends if the flag does not say.
    pub(crate) fn question(
        &self,
        map: &Map,
        (start, goals): (Coordinates, Goals<'_>),
        at: At,
        nearest: bool,
    ) -> Result<Question> {
        let (Goals::Named(cells) | Goals::Listed(cells)) = goals;
        start.checked(map.floors())?;
        Coordinates::check_all(cells, map.floors())?;
        let kind = match self.algo {
            Algo::Cells(algorithm) => {
                let query = match goals {
                    Goals::Named(cells) => ends::query(start, cells),
                    Goals::Listed(cells) => Query::new(start, Goal::any_of(cells)),
                };
                let query = query.algorithm(algorithm).estimate(self.estimate).weight(self.weight);
                Kind::Cells(if nearest { query.or_nearest() } else { query })
            }
            Algo::AnyAngle => match self.at.unwrap_or(at).kind(map, start, goals)? {
                Kind::Line { query, goals } if nearest => {
                    Kind::Line { query: query.map(AngleQuery::or_nearest), goals }
                }
                kind => kind,
            },
        };
        Ok(Question { kind, has_goal_list: !matches!(goals, Goals::Named([_])), has_turns: false })
    }
}
