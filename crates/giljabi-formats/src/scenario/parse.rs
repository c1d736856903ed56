//! The grammar of scenario files.

use std::path::{Path, PathBuf};

use giljabi::Cell;

use super::{Command, Problem, Scenario, Stamp};
use crate::Result;
use crate::error::quote;
use crate::lines::{Lines, decode};
use crate::moving_ai::{Patches, parse_patches};
use crate::read::read_file;

type Size = (u32, u32);

/// How a file rounds its lengths.
#[derive(Clone, Copy)]
enum Rounding {
    SixDigits,
    TwoDecimals,
}

impl Rounding {
    fn tolerance(self, length: f64) -> f64 {
        match self {
            Self::SixDigits => (6e-6 * length).max(1e-4),
            Self::TwoDecimals => 0.0051,
        }
    }
}

pub(super) fn parse(path: &Path, name: &str, bytes: &[u8], at_corners: bool) -> Result<Scenario> {
    let text = decode(bytes);
    let lines = &mut Lines::new(name, &text);
    let mut scenario = Scenario {
        name: name.to_owned(),
        map_path: None,
        size: (0, 0),
        map_line: 0,
        at_corners,
        commands: Vec::new(),
    };
    match lines.header("version N")? {
        "1" => parse_version_1(lines, path, Rounding::SixDigits, &mut scenario)?,
        "1.0" => parse_version_1(lines, path, Rounding::TwoDecimals, &mut scenario)?,
        "2" => parse_version_2(lines, path, &mut scenario)?,
        other => {
            let cause = format!("unknown version {}; the versions are 1, 1.0 and 2", quote(other));
            return Err(lines.error(cause));
        }
    }
    if scenario.problems().next().is_none() {
        return Err(lines.error("the scenario ends without a query"));
    }
    Ok(scenario)
}

fn parse_version_1(
    lines: &mut Lines<'_>,
    path: &Path,
    rounding: Rounding,
    scenario: &mut Scenario,
) -> Result<()> {
    while let Some(line) = lines.next() {
        let [bucket, map, width, height, query @ ..] =
            fields::<9>(lines, line, "bucket map width height startx starty goalx goaly length")?;
        lines.whole_number::<u64>("the bucket", bucket)?;
        let width = lines.whole_number("the width", width)?;
        let size = lines.checked_size(width, lines.whole_number("the height", height)?)?;
        let map_path = Some(beside(path, map));
        if scenario.commands.is_empty() {
            (scenario.map_path, scenario.size, scenario.map_line) = (map_path, size, lines.number());
        } else if (&map_path, size) != (&scenario.map_path, scenario.size) {
            return Err(lines.error(format!(
                "the map {} of size {width}x{height} is not the one on line {}; a scenario has one map",
                quote(map),
                scenario.map_line
            )));
        }
        scenario.commands.push(Command::Query(problem(lines, query, scenario, rounding)?));
    }
    Ok(())
}

fn parse_version_2(lines: &mut Lines<'_>, path: &Path, scenario: &mut Scenario) -> Result<()> {
    let size = lines.size_header()?;
    (scenario.size, scenario.map_line) = (size, lines.number());
    lines.fixed_header("cost 1 octile")?;
    let patch_path = beside(path, lines.header("patch FILE")?);
    let patch_name = patch_path.to_string_lossy();
    let bytes = read_file(&patch_path)
        .map_err(|cause| lines.error(format!("cannot read the patch file {patch_name:?}: {cause}")))?;
    let patches = parse_patches(Lines::new(&patch_name, &decode(&bytes)))?;
    lines.fixed_header("commands")?;
    while let Some(line) = lines.next() {
        let command = match line.split_whitespace().next().unwrap_or_default() {
            "Q" => {
                let [_, _, query @ ..] =
                    fields::<7>(lines, line, "Q bucket startx starty goalx goaly length")?;
                Command::Query(problem(lines, query, scenario, Rounding::SixDigits)?)
            }
            "P" => {
                let [_, _, edit @ ..] = fields::<5>(lines, line, "P bucket id x y")?;
                Command::Stamp(stamp(lines, edit, size, &patches)?)
            }
            other => return Err(lines.error(format!("unknown command {}; expected P or Q", quote(other)))),
        };
        scenario.commands.push(command);
    }
    Ok(())
}

/// The folders in a scenario are those of its author's disk, and some hold another map of the same name.
fn beside(scenario: &Path, named: &str) -> PathBuf {
    scenario.with_file_name(named.rsplit(['/', '\\']).next().unwrap_or(named))
}

/// Splits at tabs if they give the right count, so that a map's name may have spaces; else at any blank.
fn fields<'a, const N: usize>(lines: &Lines<'_>, line: &'a str, form: &str) -> Result<[&'a str; N]> {
    let split = |at: fn(char) -> bool| {
        let fields = line.split(at).map(str::trim).filter(|field| !field.is_empty());
        <[&str; N]>::try_from(fields.take(N + 1).collect::<Vec<_>>())
    };
    split(|letter| letter == '\t').or_else(|_| split(char::is_whitespace)).map_err(|_| {
        lines.error(format!("expected the {N} fields `{form}`, found {}", line.split_whitespace().count()))
    })
}

fn problem(lines: &Lines<'_>, fields: [&str; 5], scenario: &Scenario, rounding: Rounding) -> Result<Problem> {
    let [from_x, from_y, to_x, to_y, length] = fields;
    let from = cell(lines, "the start", [from_x, from_y], scenario.size, scenario.at_corners)?;
    let to = cell(lines, "the goal", [to_x, to_y], scenario.size, scenario.at_corners)?;
    let expected = match length.parse::<f64>() {
        // Version 2 writes -1 for "no path"; GPPC's version 1 files write 0.
        Ok(-1.0) => None,
        Ok(0.0) if from != to => None,
        Ok(length) if length.is_finite() && length >= 0.0 => Some(length),
        _ => {
            let cause = format!("the length must be a number such as 2.41, or -1, not {}", quote(length));
            return Err(lines.error(cause));
        }
    };
    let tolerance = rounding.tolerance(expected.unwrap_or(0.0));
    Ok(Problem { from, to, expected, tolerance, line: lines.number() })
}

fn stamp(lines: &Lines<'_>, [id, x, y]: [&str; 3], size: Size, patches: &Patches) -> Result<Stamp> {
    let id = lines.whole_number("the patch id", id)?;
    let tiles = patches.get(&id).ok_or_else(|| lines.error(format!("the patch file has no patch {id}")))?;
    let at = cell(lines, "the patch's corner", [x, y], size, false)?;
    let ((width, height), (across, down)) = (size, (tiles.width(), tiles.height()));
    if at.x as u32 + across > width || at.y as u32 + down > height {
        let cause =
            format!("the {across}x{down} patch {id} at {at} reaches outside the {width}x{height} map");
        return Err(lines.error(cause));
    }
    Ok(Stamp { at, tiles: tiles.clone() })
}

fn cell(
    lines: &Lines<'_>,
    what: &str,
    [x, y]: [&str; 2],
    (width, height): Size,
    is_corner: bool,
) -> Result<Cell> {
    let cell = Cell::new(lines.whole_number("a coordinate", x)?, lines.whole_number("a coordinate", y)?);
    let fits = |at: i32, cells: u32| (0..cells as i32 + i32::from(is_corner)).contains(&at);
    if fits(cell.x, width) && fits(cell.y, height) {
        Ok(cell)
    } else {
        Err(lines.error(format!("{what} {cell} is outside the {width}x{height} map")))
    }
}
