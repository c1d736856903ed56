//! `path` on a road network, whose places are junctions under the file's own numbers.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use giljabi::{Algorithm, GraphFinder, Roads, Route};
use giljabi_formats::read_roads;
use serde::Serialize;

use super::Verdict;
use crate::answer::run_slices;
use crate::ends::End;
use crate::options::{Algo, MapSource, Search};
use crate::output::{Output, bold, counted};

/// The number in the library, which counts from 0, of the junction that `--from` or `--to` gives.
fn junction(end: &End, roads: &Roads) -> Result<u32> {
    let count = roads.junction_count();
    match end {
        End::Name(text) => match text.trim().parse() {
            Ok(id) if (1..=count).contains(&id) => Ok(id - 1),
            _ => bail!("there is no junction {}; the roads have 1 to {count}", text.escape_debug()),
        },
        End::Cell(cell) => bail!("a place on roads is a junction from 1 to {count}, not the cell {cell}"),
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Files")]
pub(crate) struct Positions {
    /// A file with the positions of the junctions, which A* uses on a road file [default: the .co file beside the
    /// road file, if there is one]
    #[arg(long, value_name = "FILE")]
    coordinates: Option<PathBuf>,
}

/// What `path` was asked, as far as it concerns roads.
pub(crate) struct Trip<'a> {
    pub(crate) map: &'a MapSource,
    pub(crate) positions: &'a Positions,
    pub(crate) from: Option<&'a End>,
    pub(crate) to: &'a [End],
    pub(crate) search: &'a Search,
    pub(crate) budget: Option<u64>,
    /// The flags that only a grid can obey, each with whether it was given.
    pub(crate) grid_flags: &'a [(&'a str, bool)],
}

#[derive(Serialize)]
struct Report<'a> {
    status: &'static str,
    cost: Option<f64>,
    cells: &'a [u32],
    waypoints: &'a [u32],
    junctions: &'a [u32],
    expanded: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    slices: Option<u64>,
}

#[derive(Default)]
struct Effort {
    expanded: u64,
    slices: u64,
}

impl Trip<'_> {
    /// Standard input has no extension, so there the kind of place decides.
    pub(crate) fn is_on_roads(&self) -> bool {
        self.map.path().extension().is_some_and(|end| end.eq_ignore_ascii_case("gr"))
            && !self.map.is_baked_file()
            || self.positions.coordinates.is_some()
            || self.map.is_standard_input()
                && matches!(self.from, Some(End::Name(text)) if text.trim().parse::<u32>().is_ok())
    }

    pub(crate) fn run(&self, output: Output) -> Result<Verdict> {
        let own = [
            ("--estimate or --weight", self.search.has_estimate()),
            ("--walls, --floor or other flag for tiles", self.map.legend.are_given()),
        ];
        if let Some((flag, _)) = self.grid_flags.iter().chain(&own).find(|(_, given)| *given) {
            bail!("a road network has no cells, so it takes no {flag}");
        }
        let Algo::Cells(algorithm) = self.search.algo else {
            bail!("a road network has no open space, so it takes no --algo any-angle");
        };
        let from = self.from.context("a road file marks no start; give a junction with --from N")?;
        ensure!(!self.to.is_empty(), "a road file marks no goal; give a junction with --to N");
        let roads = self.read()?;
        let from = junction(from, &roads)?;
        let (mut routes, mut effort) = (Vec::new(), Effort::default());
        for to in self.to {
            routes.extend(self.route(&roads, [from, junction(to, &roads)?], algorithm, &mut effort)?);
        }
        let route = match algorithm {
            Algorithm::BreadthFirst => routes.iter().min_by_key(|route| (route.nodes().len(), route.cost())),
            _ => routes.iter().min_by_key(|route| route.cost()),
        };
        let junctions: Vec<_> = route.into_iter().flat_map(Route::nodes).map(|node| node + 1).collect();
        let report = Report {
            status: if route.is_some() { "found" } else { "unreachable" },
            cost: route.map(|route| route.cost().to_f64()),
            cells: &junctions,
            waypoints: &junctions,
            junctions: &junctions,
            expanded: effort.expanded,
            slices: self.budget.map(|_| effort.slices),
        };
        output.print(&report, || summary(&report, from + 1))?;
        Ok(if route.is_some() { Verdict::Yes } else { Verdict::No })
    }

    fn read(&self) -> Result<Roads> {
        let beside = ["co", "CO"]
            .map(|extension| self.map.path().with_extension(extension))
            .into_iter()
            .find(|path| !self.map.is_standard_input() && path.is_file());
        let coordinates = self.positions.coordinates.as_deref().or(beside.as_deref());
        let roads = read_roads(self.map.path(), coordinates)?;
        Ok(if self.search.bake { roads.baked() } else { roads })
    }

    fn route(
        &self,
        roads: &Roads,
        [from, to]: [u32; 2],
        algorithm: Algorithm,
        effort: &mut Effort,
    ) -> Result<Option<Route<u32>>> {
        let mut finder = GraphFinder::new();
        finder.start(roads, from, to, algorithm)?;
        let outcome = run_slices(self.budget, &mut effort.slices, |work| finder.step(roads, work))?;
        effort.expanded += finder.expanded();
        Ok(outcome.path().cloned())
    }
}

fn summary(report: &Report<'_>, from: u32) -> String {
    const MOST_SHOWN: usize = 12;
    let (Some(cost), Some(to)) = (report.cost, report.junctions.last()) else {
        return format!("No path: no road leads from junction {from} to the goal.\n");
    };
    let mut shown: Vec<_> = report.junctions.iter().map(u32::to_string).collect();
    let count = shown.len();
    if count > MOST_SHOWN {
        shown.splice(MOST_SHOWN / 2..count - MOST_SHOWN / 2, ["...".to_owned()]);
    }
    format!(
        "Found a path from junction {from} to {to}: cost {} along {}.\n{}: {}\nExpanded {}{}.\n",
        bold(cost),
        counted(count as u64 - 1, "road"),
        counted(count as u64, "junction"),
        shown.join(" "),
        counted(report.expanded, "node"),
        report.slices.map(|slices| format!(" in {}", counted(slices, "slice"))).unwrap_or_default()
    )
}
