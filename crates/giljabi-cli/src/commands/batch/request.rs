//! What a line of `batch` input may say.

use anyhow::{Context, Result, anyhow, bail, ensure};
use giljabi::{Cell, ClassId, Link, Map, Tiles};
use serde::{Deserialize, Deserializer};

use super::input::{Line, MAX_LINE_BYTES};
use super::values::{Cells, Goals, Lengths, WholeCell};
use crate::options::Constraints;

const FORMS: &str = r#"a line is {"from": [x,y], "to": [x,y]}, {"at": [x,y], "rows": ["..#"]} or {"link": [[x,y], [x,y]], "cost": N}"#;

pub(super) enum Request {
    Path(PathRequest),
    Edit(Edit),
}

pub(super) struct PathRequest {
    pub(super) start: Cell,
    pub(super) goals: Vec<Cell>,
    pub(super) nearest: bool,
    pub(super) constraints: Constraints,
}

pub(super) enum Edit {
    Stamp { at: Cell, tiles: Tiles },
    AddLink(Link),
    RemoveLink { entry: Cell, exit: Cell },
}

/// Unknown fields are refused, so that a misspelt `nearest` does not pass in silence.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    from: Option<WholeCell>,
    to: Option<Goals>,
    nearest: Option<bool>,
    via: Option<Cells>,
    avoid: Option<Cells>,
    max_cost: Option<Lengths>,
    at: Option<WholeCell>,
    rows: Option<Vec<String>>,
    link: Option<Cells>,
    /// `null` removes the link, so it must not be confused with a forgotten cost.
    #[serde(default, deserialize_with = "nullable")]
    cost: Option<Option<Lengths>>,
}

fn nullable<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<Lengths>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

impl Fields {
    /// How many kinds of request have a field here.
    fn kinds(&self) -> usize {
        let Self { from, to, nearest, via, avoid, max_cost, at, rows, link, cost } = self;
        let has_ends = from.is_some() || to.is_some();
        let has_options = nearest.is_some() || via.is_some() || avoid.is_some() || max_cost.is_some();
        let kinds =
            [has_ends || has_options, at.is_some() || rows.is_some(), link.is_some() || cost.is_some()];
        kinds.into_iter().filter(|&present| present).count()
    }
}

impl Request {
    pub(super) fn parse(line: Line<'_>) -> Result<Self> {
        let Line::Text(bytes) = line else {
            bail!("the line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20);
        };
        let text = str::from_utf8(bytes).context("the line is not UTF-8")?;
        // Serde would also take an array as the fields in order.
        ensure!(text.trim_start().starts_with('{'), "not a JSON object; {FORMS}");
        // Serde's own line number is always 1.
        let fields: Fields = serde_json::from_str(text)
            .map_err(|error| anyhow!(error.to_string().replace(" at line 1 column ", " at column ")))?;
        match (fields.kinds(), fields) {
            (1, Fields { from: Some(from), to: Some(to), nearest, via, avoid, max_cost, .. }) => {
                let constraints = Constraints {
                    via: via.unwrap_or_default().0,
                    avoid: avoid.unwrap_or_default().0,
                    max_cost: max_cost.map(|limit| limit.0),
                };
                let nearest = nearest.unwrap_or(false);
                Ok(Self::Path(PathRequest { start: from.0, goals: to.0, nearest, constraints }))
            }
            (1, Fields { at: Some(at), rows: Some(rows), .. }) => {
                Ok(Self::Edit(Edit::Stamp { at: at.0, tiles: tiles(&rows)? }))
            }
            (1, Fields { link: Some(ends), cost, .. }) => {
                let [entry, exit] = ends.0[..] else {
                    bail!("`link` is two cells, its entry and its exit, not {}", ends.0.len());
                };
                Ok(Self::Edit(
                    match cost.context("a link needs a `cost`: a number, or null to remove it")? {
                        Some(cost) => Edit::AddLink(Link::new(entry, exit, cost.0)),
                        None => Edit::RemoveLink { entry, exit },
                    },
                ))
            }
            _ => bail!("a field is missing or out of place; {FORMS}"),
        }
    }
}

impl Edit {
    /// Changes nothing if it fails.
    pub(super) fn apply(&self, map: &mut Map) -> giljabi::Result<()> {
        match *self {
            Self::Stamp { at, ref tiles } => map.stamp(at, tiles),
            Self::AddLink(link) => map.add_links([link]),
            Self::RemoveLink { entry, exit } => {
                // Removing a link twice is harmless, but a cell outside the map is a mistake.
                for cell in [entry, exit] {
                    map.area(ClassId::DEFAULT, cell)?;
                }
                map.remove_link(entry, exit);
                Ok(())
            }
        }
    }
}

fn tiles(rows: &[String]) -> Result<Tiles> {
    // A map file may have blank lines, but here one would move the stamp.
    let is_one_row = |row: &String| !row.trim().is_empty() && !row.contains('\n');
    ensure!(rows.iter().all(is_one_row), "each string in `rows` must be one row of cells");
    rows.join("\n").parse().map_err(|error: giljabi::Error| anyhow!("in `rows`: {error}"))
}
