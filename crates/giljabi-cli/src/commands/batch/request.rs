//! What a line of `batch` input may say.

use anyhow::{Context, Result, anyhow, bail, ensure};
use giljabi::{Cell, Tiles};
use serde::Deserialize;

use super::input::{Line, MAX_LINE_BYTES};

const FORMS: &str = r#"a line is {"from": [x,y], "to": [x,y]} or {"at": [x,y], "rows": ["..#"]}"#;

pub(super) enum Request {
    Path { from: Cell, to: Cell, nearest: bool },
    Stamp { at: Cell, tiles: Tiles },
}

/// Unknown fields are refused, so that a misspelt `nearest` does not pass in silence.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    from: Option<WholeCell>,
    to: Option<WholeCell>,
    nearest: Option<bool>,
    at: Option<WholeCell>,
    rows: Option<Vec<String>>,
}

/// `[x, y]`, also as `[2.0, 1.0]`: Godot, Lua and others hold and write every number as a float.
#[derive(Deserialize)]
#[serde(try_from = "Vec<f64>")]
struct WholeCell(Cell);

impl TryFrom<Vec<f64>> for WholeCell {
    type Error = String;

    fn try_from(numbers: Vec<f64>) -> Result<Self, String> {
        let whole = |number: f64| match number as i32 {
            exact if f64::from(exact) == number => Ok(exact),
            _ => Err(format!("the coordinate {number:?} is not a 32-bit whole number")),
        };
        match numbers[..] {
            [x, y] => Ok(Self(Cell::new(whole(x)?, whole(y)?))),
            _ => Err(format!("a cell is two numbers, [x, y], not {}", numbers.len())),
        }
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
        let fields = serde_json::from_str(text)
            .map_err(|error| anyhow!(error.to_string().replace(" at line 1 column ", " at column ")))?;
        match fields {
            Fields { from: Some(from), to: Some(to), nearest, at: None, rows: None } => {
                Ok(Self::Path { from: from.0, to: to.0, nearest: nearest.unwrap_or(false) })
            }
            Fields { at: Some(at), rows: Some(rows), from: None, to: None, nearest: None } => {
                Ok(Self::Stamp { at: at.0, tiles: tiles(&rows)? })
            }
            _ => bail!("a field is missing or out of place; {FORMS}"),
        }
    }
}

fn tiles(rows: &[String]) -> Result<Tiles> {
    // A map file may have blank lines, but here one would move the stamp.
    let is_one_row = |row: &String| !row.trim().is_empty() && !row.contains('\n');
    ensure!(rows.iter().all(is_one_row), "each string in `rows` must be one row of cells");
    rows.join("\n").parse().map_err(|error: giljabi::Error| anyhow!("in `rows`: {error}"))
}
