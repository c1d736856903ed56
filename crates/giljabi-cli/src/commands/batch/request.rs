//! What a line of `batch` input may say. A fuzz target includes this file, so it uses little of the crate.

use anyhow::{Context, Result, anyhow, bail, ensure};
use giljabi::{Cost, Tiles};
use serde::{Deserialize, Deserializer};

use super::input::{Line, MAX_LINE_BYTES};
use super::values::{Cells, Extra, Lengths, To, WholeCell};
use crate::coordinates::Coordinates;

const FORMS: &str = r#"a line is {"from": [x,y], "to": [x,y]}, {"at": [x,y], "rows": ["..#"]}, {"link": [[x,y], [x,y]], "cost": N} or {"edge": [[x,y], [x,y]], "cost": N}"#;

pub(super) enum Request {
    Path(PathRequest),
    Edit(Edit),
}

pub(super) struct PathRequest {
    pub(super) start: Coordinates,
    pub(super) to: To,
    pub(super) nearest: bool,
    pub(super) via: Vec<Coordinates>,
    pub(super) avoid: Vec<Coordinates>,
    pub(super) extra: Vec<(Coordinates, Cost)>,
    pub(super) max_cost: Option<Cost>,
    pub(super) per_turn: Option<Cost>,
}

pub(super) enum Edit {
    Stamp {
        at: Coordinates,
        tiles: Tiles,
    },
    /// With no cost, the link is removed.
    Link {
        ends: [Coordinates; 2],
        cost: Option<Cost>,
    },
    /// With no cost, the edge is closed.
    Edge {
        ends: [Coordinates; 2],
        cost: Option<Cost>,
    },
}

/// Unknown fields are refused, so that a misspelt `nearest` does not pass in silence.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    from: Option<WholeCell>,
    to: Option<To>,
    nearest: Option<bool>,
    via: Option<Cells>,
    avoid: Option<Cells>,
    extra: Option<Vec<Extra>>,
    max_cost: Option<Lengths>,
    per_turn: Option<Lengths>,
    at: Option<WholeCell>,
    rows: Option<Vec<String>>,
    link: Option<Cells>,
    edge: Option<Cells>,
    /// `null` removes a link or closes an edge, so it must not be confused with a forgotten cost.
    #[serde(default, deserialize_with = "nullable")]
    cost: Option<Option<Lengths>>,
}

fn nullable<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<Lengths>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

impl Fields {
    /// How many kinds of request have a field here.
    fn kinds(&self) -> usize {
        let Self { from, to, nearest, via, avoid, extra, max_cost, per_turn, at, rows, link, edge, cost } =
            self;
        let has_ends = from.is_some() || to.is_some();
        let has_cells = via.is_some() || avoid.is_some() || extra.is_some();
        let has_options = nearest.is_some() || max_cost.is_some() || per_turn.is_some();
        let kinds = [
            has_ends || has_cells || has_options,
            at.is_some() || rows.is_some(),
            link.is_some() || cost.is_some() && edge.is_none(),
            edge.is_some(),
        ];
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
            (
                1,
                Fields {
                    from: Some(from), to: Some(to), nearest, via, avoid, extra, max_cost, per_turn, ..
                },
            ) => Ok(Self::Path(PathRequest {
                start: from.0,
                to,
                nearest: nearest.unwrap_or(false),
                via: via.unwrap_or_default().0,
                avoid: avoid.unwrap_or_default().0,
                extra: extra.into_iter().flatten().map(|Extra(cell, cost)| (cell, cost)).collect(),
                max_cost: max_cost.map(|limit| limit.0),
                per_turn: per_turn.map(|points| points.0),
            })),
            (1, Fields { at: Some(at), rows: Some(rows), .. }) => {
                Ok(Self::Edit(Edit::Stamp { at: at.0, tiles: tiles(&rows)? }))
            }
            (1, Fields { link: Some(ends), cost, .. }) => {
                let cost = cost.context("a link needs a `cost`: a number, or null to remove it")?;
                Ok(Self::Edit(Edit::Link { ends: pair("link", &ends)?, cost: cost.map(|cost| cost.0) }))
            }
            (1, Fields { edge: Some(ends), cost, .. }) => {
                let cost =
                    cost.context("an edge needs a `cost`: a number, 0 to clear it, or null to close it")?;
                Ok(Self::Edit(Edit::Edge { ends: pair("edge", &ends)?, cost: cost.map(|cost| cost.0) }))
            }
            _ => bail!("a field is missing or out of place; {FORMS}"),
        }
    }
}

fn pair(field: &str, Cells(ends): &Cells) -> Result<[Coordinates; 2]> {
    ends[..]
        .try_into()
        .map_err(|_| anyhow!("`{field}` is two cells, its entry and its exit, not {}", ends.len()))
}

fn tiles(rows: &[String]) -> Result<Tiles> {
    // A map file may have blank lines, but here one would move the stamp.
    let is_one_row = |row: &String| !row.trim().is_empty() && !row.contains('\n');
    ensure!(rows.iter().all(is_one_row), "each string in `rows` must be one row of cells");
    ensure!(
        !rows.iter().any(|row| row.contains(['>', '<', '='])),
        "`rows` cannot hold stairs; add them with `link`"
    );
    rows.join("\n").parse().map_err(|error: giljabi::Error| anyhow!("in `rows`: {error}"))
}
