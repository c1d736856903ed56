//! `--count`.

use std::sync::Mutex;

use anyhow::Result;
use giljabi::backtrack::queens::Counter;
use serde::Serialize;

use super::Args;
use crate::commands::Verdict;
use crate::output::{Output, bold, counted};
use crate::progress::Progress;
use crate::workers;

#[derive(Serialize)]
struct Report {
    solutions: u64,
    distinct: u64,
}

pub(super) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let (part, parts) = args.part.unwrap_or((1, 1));
    let counter = Counter::new(args.size)?.part(part, parts)?;
    let counter = args.vectors.into_iter().try_fold(counter, Counter::vectors)?;
    let progress = Mutex::new(Progress::of_fractions());
    let advance = |fraction| progress.lock().expect("a panic ends the program").advance_by_fraction(fraction);
    let tally = workers::pool(args.threads)?.install(|| counter.count_observed(advance));
    drop(progress);
    output.print(&Report { solutions: tally.solutions, distinct: tally.distinct }, || {
        let share = if parts > 1 { format!(", part {part} of {parts}") } else { String::new() };
        let (queens, solutions) = (counted(args.size.into(), "queen"), counted(tally.solutions, "solution"));
        format!(
            "{queens}{share}: {}, {} distinct under rotation and reflection.\n",
            bold(solutions),
            tally.distinct
        )
    })?;
    Ok(Verdict::Yes)
}
