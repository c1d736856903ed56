//! `--tree`, and what pruning saves.

use anyhow::{Result, ensure};
use giljabi::Budget;
use giljabi::backtrack::queens::Queens;
use giljabi::backtrack::{Event, Search, Step};
use serde::Serialize;

use super::Args;
use crate::commands::Verdict;
use crate::output::{Output, bold, counted};

/// The whole tree is walked to count its nodes, which takes seconds at these sizes.
const LARGEST: u32 = 14;
const LARGEST_UNPRUNED: u32 = 9;

#[derive(Serialize)]
struct Report {
    solutions: u64,
    visited: u64,
    pruned: u64,
    one_a_row: u128,
    any_squares: u128,
}

pub(super) fn check(args: &Args) -> Result<()> {
    let size = args.size;
    let (flag, limit) =
        if args.no_pruning { ("--no-pruning", LARGEST_UNPRUNED) } else { ("--tree", LARGEST) };
    ensure!(
        (1..=limit).contains(&size),
        "{flag} walks the whole tree, so it takes 1 to {limit} queens, not {size}"
    );
    Ok(())
}

pub(super) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let size = args.size;
    let mut search = Search::new(Queens::new(size)?).pruning(!args.no_pruning);
    let mut tree = args.tree.begin("row,column");
    let mut record = |event: Event<&u32>, board: &Queens| {
        let row = || board.columns().len() - usize::from(matches!(event, Event::Place(_)));
        tree.record(event, |column| format!("{},{column}", row()));
    };
    while search.step_observed(&mut Budget::unlimited(), &mut record) != Step::Done {}
    args.tree.write(&tree)?;

    let (counts, n) = (search.counts(), u128::from(size));
    let report = Report {
        solutions: counts.solutions,
        visited: counts.visited,
        pruned: counts.pruned,
        one_a_row: n.pow(size),
        any_squares: (0..n).fold(1, |ways, placed| ways * (n * n - placed) / (placed + 1)),
    };
    output.print(&report, || {
        format!(
            "{}: {} visited, {} pruned.\nBoards to try without pruning:\n  \
             {size}^{size} = {} with a queen in each row\n  C({}, {size}) = {} with queens on any squares\n",
            counted(report.solutions, "solution"),
            bold(counted(report.visited, "node")),
            report.pruned,
            report.one_a_row,
            n * n,
            report.any_squares,
        )
    })?;
    Ok(Verdict::Yes)
}
