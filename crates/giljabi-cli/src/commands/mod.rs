//! The commands, one a file. Each has an `Args` whose doc comment is its help, and a `run`.

mod bake;
mod batch;
mod bench;
mod compare;
mod completions;
mod explore;
mod field;
mod generate;
mod info;
mod march;
mod maze;
mod mouse;
mod path;
mod queens;
mod range;
mod road_path;
mod sight;
mod skirmish;
mod sudoku;
mod tictactoe;
mod traffic;

use anyhow::Result;
use clap::Subcommand;

use crate::output::Output;

/// The answer to a well-formed question, which decides between exit codes 0 and 1.
pub(crate) enum Verdict {
    Yes,
    No,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    Path(path::Args),
    Range(range::Args),
    Field(field::Args),
    Compare(compare::Args),
    Sight(sight::Args),
    Explore(explore::Args),
    Mouse(mouse::Args),
    Bake(bake::Args),
    Batch(batch::Args),
    Bench(bench::Args),
    Info(info::Args),
    Generate(generate::Args),
    March(march::Args),
    Skirmish(skirmish::Args),
    Traffic(traffic::Args),
    Queens(queens::Args),
    Maze(maze::Args),
    Tictactoe(tictactoe::Args),
    Sudoku(sudoku::Args),
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(&self, output: Output) -> Result<Verdict> {
        match self {
            Self::Path(args) => path::run(args, output),
            Self::Range(args) => range::run(args, output),
            Self::Field(args) => field::run(args, output),
            Self::Compare(args) => compare::run(args, output),
            Self::Sight(args) => sight::run(args, output),
            Self::Explore(args) => explore::run(args, output),
            Self::Mouse(args) => mouse::run(args, output),
            Self::Bake(args) => bake::run(args, output),
            Self::Batch(args) => batch::run(args),
            Self::Bench(args) => bench::run(args, output),
            Self::Info(args) => info::run(args, output),
            Self::Generate(args) => generate::run(args, output),
            Self::March(args) => march::run(args, output),
            Self::Skirmish(args) => skirmish::run(args, output),
            Self::Traffic(args) => traffic::run(args, output),
            Self::Queens(args) => queens::run(args, output),
            Self::Maze(args) => maze::run(args, output),
            Self::Tictactoe(args) => tictactoe::run(args, output),
            Self::Sudoku(args) => sudoku::run(args, output),
            Self::Completions(args) => completions::run(args, output),
        }
    }
}
