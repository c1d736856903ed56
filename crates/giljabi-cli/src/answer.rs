//! One query's answer, as `path` and `batch` both give it.

use giljabi::{Budget, Finder, Map, Outcome, Path, Query};
use serde::ser::{Serialize, SerializeMap, Serializer};

pub(crate) struct Answer {
    pub(crate) outcome: Outcome,
    pub(crate) expanded: u64,
    /// Present if the search ran under a budget.
    pub(crate) slices: Option<u64>,
}

impl Answer {
    /// Runs a query to its end, in slices of `budget` work units if there is one.
    pub(crate) fn find(
        finder: &mut Finder,
        map: &Map,
        query: &Query,
        budget: Option<u64>,
    ) -> giljabi::Result<Self> {
        let Some(work) = budget else {
            let outcome = finder.find(map, query)?;
            return Ok(Self { outcome, expanded: finder.expanded(), slices: None });
        };
        finder.start(map, query)?;
        let mut slices = 1;
        loop {
            match finder.step(map, &mut Budget::work(work))? {
                Outcome::Pending => slices += 1,
                outcome => return Ok(Self { outcome, expanded: finder.expanded(), slices: Some(slices) }),
            }
        }
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let path = self.outcome.path();
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("status", self.outcome.name())?;
        fields.serialize_entry("cost", &path.map(|path| path.cost().to_f64()))?;
        fields.serialize_entry("cells", &Cells(path))?;
        fields.serialize_entry("waypoints", path.map_or(&[][..], Path::waypoints))?;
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
