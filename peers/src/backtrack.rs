//! `peers backtrack`: the queens counter and the engine against plain recursion, and Sudoku.

use std::hint::black_box;
use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::Result;
use giljabi::backtrack::queens::{Counter, Queens, Vectors};
use giljabi::backtrack::{Puzzle, Search, Solutions};
use giljabi_formats::read_sudokus;
use rayon::ThreadPoolBuilder;

use crate::race::{Contender, Pass, race};
use crate::recursion;
use crate::report::{print_table, row};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The folder that holds puzzles/sudoku-top95.txt and its solutions
    #[arg(long, env = "GILJABI_DATA")]
    data: PathBuf,
    /// The board for the counter
    #[arg(long, default_value = "16", value_parser = clap::value_parser!(u32).range(4..=20))]
    queens: u32,
    /// The board for the engine
    #[arg(long, default_value = "12", value_parser = clap::value_parser!(u32).range(4..=16))]
    engine_queens: u32,
    /// Rounds for each contender
    #[arg(long, default_value = "3")]
    rounds: NonZeroU32,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let rounds = options.rounds.get();
    let baseline = counters(options.queens, rounds)?;
    engine(options.engine_queens, rounds)?;

    let read = |end| read_sudokus(options.data.join(format!("puzzles/sudoku-top95.{end}")));
    let (puzzles, solutions) = (read("txt")?, read("solutions.txt")?);
    let solve = || {
        let pairs = puzzles.iter().zip(&solutions);
        pairs.filter(|((_, puzzle), (_, solved))| puzzle.solve() == Solutions::One(solved.clone())).count()
            as u64
    };
    let time = millis(vec![counting("Sudoku", rounds, solve)], Some(&[95.0]))?[0].1;
    let header = ["", "milliseconds", "× the queens baseline"];
    print_table(
        "Sudoku, each proven to have one solution:",
        &header,
        &[row("top95", [time, time / baseline])],
    );
    Ok(())
}

/// Returns the baseline's milliseconds.
fn counters(size: u32, rounds: u32) -> Result<f64> {
    let mut contenders = vec![counting("recursion with bit masks and the mirror", rounds, || {
        recursion::mirrored(black_box(size))
    })];
    let available: Vec<_> = Vectors::ALL.iter().filter(|vectors| vectors.is_available()).collect();
    let runs = available.iter().map(|vectors| (vectors, 1)).chain(available.last().map(|widest| (widest, 2)));
    for (&&vectors, threads) in runs {
        let counter = Counter::new(size)?.vectors(vectors)?;
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        let name = format!("Counter, {vectors}, threads: {threads}");
        contenders.push(counting(&name, rounds, move || pool.install(|| counter.count().solutions)));
    }
    let times = millis(contenders, None)?;
    let rows: Vec<_> = times.iter().map(|(name, time)| row(name, [*time, times[0].1 / time])).collect();
    print_table(&format!("Counting {size} queens:"), &["", "milliseconds", "times as fast"], &rows);
    Ok(times[0].1)
}

fn engine(size: u32, rounds: u32) -> Result<()> {
    let queens = Queens::new(size)?;
    let rows = [
        engine_row("each column tried", queens, rounds, || recursion::each_column(black_box(size)))?,
        engine_row("only safe columns offered", Masks::new(size), rounds, || {
            recursion::masks(black_box(size))
        })?,
    ];
    let header = ["", "Search, ms", "recursion, ms", "ratio"];
    print_table(
        &format!("The engine against the same search of {size} queens as recursion:"),
        &header,
        &rows,
    );
    Ok(())
}

fn engine_row(
    name: &str,
    puzzle: impl Puzzle + Clone,
    rounds: u32,
    plain: impl Fn() -> u64,
) -> Result<Vec<String>> {
    let search = || Search::new(black_box(puzzle.clone())).count() as u64;
    let times = millis(vec![counting("Search", rounds, search), counting("recursion", rounds, plain)], None)?;
    Ok(row(name, [times[0].1, times[1].1, times[0].1 / times[1].1]))
}

/// A contender whose answer is a count. The race allows a small relative error, so it is given a remainder.
fn counting<'a>(name: &str, rounds: u32, count: impl Fn() -> u64 + 'a) -> Contender<'a> {
    Contender::new(name, rounds, move || Pass::time(&[()], |()| Ok(Some((count() % 100_003) as f64))))
}

fn millis(contenders: Vec<Contender>, expected: Option<&[f64]>) -> Result<Vec<(String, f64)>> {
    Ok(race(contenders, expected)?
        .into_iter()
        .map(|score| (score.name, score.micros_a_query / 1e3))
        .collect())
}

/// [`recursion::masks`] as a puzzle. It does so little at a node that the engine's own cost shows most.
#[derive(Clone)]
struct Masks {
    all: u32,
    row: usize,
    /// For each row so far, the columns attacked from above, from the left and from the right.
    attacks: [[u32; 3]; 32],
}

impl Masks {
    fn new(size: u32) -> Self {
        Self { all: (1 << size) - 1, row: 0, attacks: [[0; 3]; 32] }
    }
}

impl Puzzle for Masks {
    type Choice = u32;

    fn choices(&self, mut offer: impl FnMut(u32)) {
        let [columns, left, right] = self.attacks[self.row];
        let mut safe = self.all & !(columns | left | right);
        while safe != 0 {
            offer(safe & safe.wrapping_neg());
            safe &= safe - 1;
        }
    }

    fn apply(&mut self, queen: &u32) {
        let [columns, left, right] = self.attacks[self.row];
        self.row += 1;
        self.attacks[self.row] = [columns | queen, (left | queen) << 1, (right | queen) >> 1];
    }

    fn undo(&mut self, _: &u32) {
        self.row -= 1;
    }

    fn is_complete(&self) -> bool {
        self.attacks[self.row][0] == self.all
    }
}
