//! One query's answer, as `path` and `batch` both give it.

use giljabi::{Budget, Map, Outcome, Path, Polyline};
use giljabi_draw::{Scene, Trace};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::question::{Finders, Question};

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

    /// Those of a path by cells are whole numbers.
    pub(crate) fn waypoints(&self) -> Vec<[f64; 2]> {
        match self {
            Self::Cells(outcome) => {
                let cells = outcome.path().into_iter().flat_map(Path::waypoints);
                cells.map(|cell| [cell.x, cell.y].map(f64::from)).collect()
            }
            Self::Line(outcome) => {
                outcome.path().into_iter().flat_map(Polyline::waypoints).map(|spot| spot.to_f64()).collect()
            }
        }
    }
}

pub(crate) struct Answer {
    pub(crate) ending: Ending,
    pub(crate) expanded: u64,
    /// Present if the search ran under a budget.
    pub(crate) slices: Option<u64>,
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
        let (ending, expanded) = match (question, budget) {
            (Question::Cells(query), None) => (Ending::Cells(cells.find(map, query)?), cells.expanded()),
            (Question::Cells(query), Some(_)) => {
                cells.start(map, query)?;
                (
                    Ending::Cells(run_slices(budget, &mut slices, |work| cells.step(map, work))?),
                    cells.expanded(),
                )
            }
            (Question::Line(query), _) => {
                line.start(map, query)?;
                (Ending::Line(run_slices(budget, &mut slices, |work| line.step(map, work))?), line.expanded())
            }
        };
        Ok(Self { ending, expanded, slices: budget.map(|_| slices) })
    }
}

/// Runs a query again, to record what the search does.
pub(crate) fn trace(map: &Map, question: &Question) -> giljabi::Result<Trace> {
    let (Finders { mut cells, mut line }, mut trace) = (Finders::default(), Trace::new());
    let budget = &mut Budget::unlimited();
    match question {
        Question::Cells(query) => {
            cells.start(map, query)?;
            cells.step_observed(map, budget, |event| trace.record(event)).map(drop)?;
        }
        Question::Line(query) => {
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
                fields.serialize_entry("cells", &Cells(outcome.path()))?;
                fields.serialize_entry("waypoints", outcome.path().map_or(&[][..], Path::waypoints))?;
            }
            Ending::Line(_) => fields.serialize_entry("waypoints", &self.ending.waypoints())?,
        }
        fields.serialize_entry("expanded", &self.expanded)?;
        if let Some(slices) = self.slices {
            fields.serialize_entry("slices", &slices)?;
        }
        fields.end()
    }
}

/// Writes a path's cells without collecting them first.
struct Cells<'a>(Option<&'a Path>);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.into_iter().flat_map(Path::cells))
    }
}
