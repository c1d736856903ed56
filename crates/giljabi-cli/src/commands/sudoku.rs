use std::path::PathBuf;

use anyhow::Result;
use giljabi::backtrack::{Solutions, Sudoku};
use giljabi_formats::read_sudokus;
use serde::Serialize;

use super::Verdict;
use crate::output::{Output, note};
use crate::progress::Progress;

/// Solve Sudokus, and tell whether each has no solution, one or several
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  giljabi sudoku maps/sudoku.txt")]
pub(crate) struct Args {
    /// The file of puzzles. Each puzzle is one line of 81 squares, or nine lines of nine. An empty square is . or 0.
    /// Use - to read standard input
    file: PathBuf,
}

#[derive(Serialize)]
struct Report {
    puzzles: Vec<Answer>,
}

#[derive(Serialize)]
struct Answer {
    line: usize,
    status: Found,
    solution: Option<String>,
}

#[derive(PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Found {
    None,
    One,
    Several,
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let puzzles = read_sudokus(&args.file)?;
    let mut progress = Progress::new(Some(puzzles.len() as u64), "puzzles");
    let answers = puzzles.into_iter().map(answer).inspect(|_| progress.advance(1));
    let report = Report { puzzles: answers.collect() };
    drop(progress);
    for Answer { line, .. } in report.puzzles.iter().filter(|answer| answer.status == Found::Several) {
        note(format_args!("the puzzle on line {line} has several solutions, of which one is shown"));
    }
    output.print(&report, || {
        report
            .puzzles
            .iter()
            .flat_map(|answer| [answer.solution.as_deref().unwrap_or("no solution"), "\n"])
            .collect()
    })?;
    Ok(if report.puzzles.iter().any(|answer| answer.status == Found::None) {
        Verdict::No
    } else {
        Verdict::Yes
    })
}

fn answer((line, puzzle): (usize, Sudoku)) -> Answer {
    let (status, solution) = match puzzle.solve() {
        Solutions::None => (Found::None, None),
        Solutions::One(only) => (Found::One, Some(only.to_string())),
        Solutions::Several(first, _) => (Found::Several, Some(first.to_string())),
    };
    Answer { line, status, solution }
}
