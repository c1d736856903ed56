mod count;
mod first;
mod list;
mod picture;
mod tree;

use anyhow::Result;
use clap::value_parser;
use giljabi::backtrack::queens::Vectors;

use super::Verdict;
use crate::draw::Draw;
use crate::files::Outputs;
use crate::options::{one_of, thread_count};
use crate::output::Output;
use crate::tree_file::TreeFile;

/// List, count or complete the ways to place N queens so that none attacks another
#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("job").args(["count", "first", "tree"])))]
#[command(after_help = "\
Examples:
  giljabi queens 4
  giljabi queens 12 --count
  giljabi queens 20 --first --given 0,0 --given 5,9
  giljabi queens 4 --tree queens.dot
  giljabi queens 6 --draw queens.gif")]
pub(crate) struct Args {
    /// The number of queens, and of rows and columns
    #[arg(value_name = "N", allow_negative_numbers = true)]
    size: u32,

    /// Count all the solutions. Also count the distinct ones, for which rotations and reflections of a board count as
    /// one
    #[arg(long, conflicts_with = "draw")]
    count: bool,

    /// Count on N threads [default: one thread for each core]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    #[arg(requires = "count", conflicts_with_all = ["first", "tree"])]
    threads: Option<usize>,

    /// Split the work into M parts, and count only part K, numbered from 1. The counts of all the parts add up to the
    /// total
    #[arg(long, value_name = "K/M", value_parser = part)]
    #[arg(requires = "count", conflicts_with_all = ["first", "tree"])]
    part: Option<(u32, u32)>,

    /// Count with this set of vector instructions [default: the widest that the processor has]
    #[arg(long, value_name = "SET", value_parser = one_of(Vectors::ALL.iter().map(|&set| (set.name(), set))))]
    #[arg(requires = "count", conflicts_with_all = ["first", "tree"])]
    vectors: Option<Vectors>,

    /// Find one solution. The board may have up to ten million rows
    #[arg(long)]
    first: bool,

    /// A queen that the solution must have. Rows and columns are numbered from 0. You may repeat this flag
    #[arg(long, value_name = "ROW,COL", value_parser = square, allow_hyphen_values = true)]
    #[arg(requires = "first", conflicts_with_all = ["count", "tree"])]
    given: Vec<[u32; 2]>,

    /// Give up after this many seconds if the search cannot tell whether the given queens have a solution
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = value_parser!(u64).range(1..))]
    #[arg(requires = "first", conflicts_with_all = ["count", "tree"])]
    timeout: u64,

    #[command(flatten)]
    tree: TreeFile,

    /// Continue the search even after a queen is attacked, so that the tree shows how much work pruning saves
    #[arg(long, requires = "tree", conflicts_with_all = ["count", "first"])]
    no_pruning: bool,

    #[command(flatten)]
    draw: Draw,
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    Outputs::check([args.tree.output(), args.draw.output()?])?;
    picture::check(args)?;
    if args.tree.is_wanted() {
        tree::check(args)?;
    }
    if !args.first {
        picture::search(args)?;
    }
    if args.count {
        count::run(args, output)
    } else if args.first {
        first::run(args, output)
    } else if args.tree.is_wanted() {
        tree::run(args, output)
    } else {
        list::run(args.size, output)
    }
}

/// A row a line, with spaces between the squares.
fn board(columns: &[u32]) -> String {
    let row = |&queen: &u32| {
        let (left, right) = (queen as usize, columns.len() - 1 - queen as usize);
        format!("{}Q{}\n", ". ".repeat(left), " .".repeat(right))
    };
    columns.iter().map(row).collect()
}

fn two_numbers(text: &str, separator: char) -> Option<(u32, u32)> {
    let (first, second) = text.split_once(separator)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

fn part(text: &str) -> Result<(u32, u32), &'static str> {
    two_numbers(text, '/').ok_or("a share is K/M, such as 3/8, with K from 1 to M")
}

fn square(text: &str) -> Result<[u32; 2], &'static str> {
    two_numbers(text, ',').map(Into::into).ok_or("a square on the board is ROW,COL, each from 0 to N - 1")
}
