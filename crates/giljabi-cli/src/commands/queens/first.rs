//! `--first`.

use std::time::Duration;

use anyhow::{Result, bail};
use giljabi::Budget;
use giljabi::backtrack::queens::{Completion, complete};
use serde::Serialize;

use super::{Args, picture};
use crate::commands::Verdict;
use crate::output::Output;

const LARGEST_DRAWN: usize = 100;

#[derive(Serialize)]
struct Report<'a> {
    status: &'static str,
    columns: Option<&'a [u32]>,
}

pub(super) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let Args { size, given, timeout, .. } = args;
    let no = |status, why: String| {
        picture::board(args, given.iter().copied(), &format!("No solution: {why}."))?;
        output.print(&Report { status, columns: None }, || format!("No solution: {why}.\n"))?;
        Ok(Verdict::No)
    };
    match complete(*size, given, &mut Budget::time(Duration::from_secs(*timeout)))? {
        Completion::Found(columns) => {
            picture::board(args, (0..).zip(&columns).map(|(row, &column)| [row, column]), "One solution.")?;
            output.print(&Report { status: "found", columns: Some(&columns) }, || match columns.len() {
                ..=LARGEST_DRAWN => super::board(&columns) + "\n",
                _ => format!(
                    "Placed {size} queens. The board is too large to draw; --json lists the columns.\n"
                ),
            })?;
            Ok(Verdict::Yes)
        }
        Completion::Clash([y, x], [row, column]) => {
            no("clash", format!("the given queens at {y},{x} and {row},{column} attack each other"))
        }
        Completion::Impossible if given.is_empty() => {
            no("impossible", format!("{size} queens cannot be placed"))
        }
        Completion::Impossible => no("impossible", "the given queens cannot be completed".to_owned()),
        _ => bail!("found neither a solution nor proof that there is none within --timeout {timeout}"),
    }
}
