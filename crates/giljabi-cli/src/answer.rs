//! One query's answer, as `path` and `batch` both give it.

use giljabi::{Budget, Map, Outcome, Path, Place, Polyline};
use giljabi_draw::{Scene, Trace};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::coordinates::Coordinates;
use crate::question::{Finders, Kind, Question};

/// How a search of either kind ended.
pub(crate) enum Ending {
    Cells(Outcome),
    Line(Outcome<Polyline>),
}

impl Ending {
    pub(crate) fn status(&self) -> &'static str {
        match self {
            Self::Cells(outcome) => outcome.name(),
            Self::Line(outcome) => outcome.name(),
        }
    }

    pub(crate) fn cost(&self) -> Option<f64> {
        match self {
            Self::Cells(outcome) => outcome.path().map(|path| path.cost().to_f64()),
            Self::Line(outcome) => outcome.path().map(|route| route.cost().to_f64()),
        }
    }

    /// Adds the path, if there is one.
    pub(crate) fn mark<'a>(&self, scene: Scene<'a>) -> Scene<'a> {
        match self {
            Self::Cells(outcome) => outcome.path().into_iter().fold(scene, Scene::path),
            Self::Line(outcome) => outcome.path().into_iter().fold(scene, Scene::line),
        }
    }

    /// Each as a person reads it, on a map with this many floors.
    pub(crate) fn waypoints(&self, floors: u16) -> Vec<String> {
        match self {
            Self::Cells(outcome) => {
                let cells = outcome.path().into_iter().flat_map(waypoints);
                cells
                    .map(|place| format!("[{}]", Coordinates::of(place, floors)).replace(',', ", "))
                    .collect()
            }
            Self::Line(outcome) => points(outcome).iter().map(|[x, y]| format!("[{x}, {y}]")).collect(),
        }
    }
}

fn waypoints(path: &Path) -> impl Iterator<Item = Place> + Clone {
    path.waypoints().iter().enumerate().map(|(index, &cell)| Place::new(cell, path.floor_at(index)))
}

fn points(outcome: &Outcome<Polyline>) -> Vec<[f64; 2]> {
    outcome.path().into_iter().flat_map(Polyline::waypoints).map(|spot| spot.to_f64()).collect()
}

pub(crate) struct Answer {
    pub(crate) ending: Ending,
    pub(crate) expanded: u64,
    /// Present if the search ran under a budget.
    pub(crate) slices: Option<u64>,
    /// Present if the question had a list of goals. It holds `None` if none of them was reached.
    goal_index: Option<Option<usize>>,
    has_turns: bool,
    floors: u16,
}

impl Answer {
    /// Runs a query to its end, in slices of `budget` work units if there is one.
    pub(crate) fn find(
        Finders { cells, line }: &mut Finders,
        map: &Map,
        question: &Question,
        budget: Option<u64>,
    ) -> giljabi::Result<Self> {
        let mut slices = 0;
        let (ending, expanded) = match (&question.kind, budget) {
            (Kind::Cells(query), None) => (Ending::Cells(cells.find(map, query)?), cells.expanded()),
            (Kind::Cells(query), Some(_)) => {
                cells.start(map, query)?;
                (
                    Ending::Cells(run_slices(budget, &mut slices, |work| cells.step(map, work))?),
                    cells.expanded(),
                )
            }
            (Kind::Line { query: None, .. }, _) => (Ending::Line(Outcome::Unreachable), 0),
            (Kind::Line { query: Some(query), .. }, _) => {
                line.start(map, query)?;
                (Ending::Line(run_slices(budget, &mut slices, |work| line.step(map, work))?), line.expanded())
            }
        };
        let goal_index = question.has_goal_list.then(|| match (&ending, &question.kind) {
            (Ending::Cells(Outcome::Found(path)), _) => path.goal_index(),
            (Ending::Line(Outcome::Found(route)), Kind::Line { goals, .. }) => {
                goals.iter().position(|&goal| goal == Some(route.end()))
            }
            _ => None,
        });
        let (slices, has_turns) = (budget.map(|_| slices), question.has_turns);
        Ok(Self { ending, expanded, slices, goal_index, has_turns, floors: map.floors() })
    }
}

/// Runs a query again, to record what the search does.
pub(crate) fn trace(map: &Map, question: &Question) -> giljabi::Result<Trace> {
    let (Finders { mut cells, mut line }, mut trace) = (Finders::default(), Trace::new());
    let budget = &mut Budget::unlimited();
    match &question.kind {
        Kind::Cells(query) => {
            cells.start(map, query)?;
            cells.step_observed(map, budget, |event| trace.record(event)).map(drop)?;
        }
        Kind::Line { query: None, .. } => {}
        Kind::Line { query: Some(query), .. } => {
            line.start(map, query)?;
            line.step_observed(map, budget, |event| trace.record_corner(event)).map(drop)?;
        }
    }
    Ok(trace)
}

/// Steps a search until it ends, and adds the steps to `slices`.
pub(crate) fn run_slices<P>(
    budget: Option<u64>,
    slices: &mut u64,
    mut step: impl FnMut(&mut Budget) -> giljabi::Result<Outcome<P>>,
) -> giljabi::Result<Outcome<P>> {
    loop {
        *slices += 1;
        match step(&mut budget.map_or_else(Budget::unlimited, Budget::work))? {
            Outcome::Pending => {}
            outcome => return Ok(outcome),
        }
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("status", self.ending.status())?;
        fields.serialize_entry("cost", &self.ending.cost())?;
        match &self.ending {
            Ending::Cells(outcome) => {
                let (path, floors) = (outcome.path().into_iter(), self.floors);
                fields.serialize_entry("cells", &Cells(path.clone().flat_map(Path::places), floors))?;
                fields.serialize_entry("waypoints", &Cells(path.clone().flat_map(waypoints), floors))?;
                if self.has_turns {
                    fields.serialize_entry(
                        "turn_ends",
                        &Cells(path.flat_map(Path::turn_ends).copied(), floors),
                    )?;
                }
            }
            Ending::Line(outcome) => fields.serialize_entry("waypoints", &points(outcome))?,
        }
        if let Some(index) = self.goal_index {
            fields.serialize_entry("goal_index", &index)?;
        }
        fields.serialize_entry("expanded", &self.expanded)?;
        if let Some(slices) = self.slices {
            fields.serialize_entry("slices", &slices)?;
        }
        fields.end()
    }
}

/// Writes cells of a map that has this many floors, without collecting them first.
struct Cells<Places>(Places, u16);

impl<Places: Iterator<Item = Place> + Clone> Serialize for Cells<Places> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone().map(|place| Coordinates::of(place, self.1)))
    }
}
