//! The `giljabi` command line.

mod answer;
mod baking;
mod commands;
mod coordinates;
mod draw;
mod ends;
mod files;
mod options;
mod output;
mod progress;
mod question;
mod recording;
mod tree_file;
mod troops;
mod workers;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use commands::{Command, Verdict};
use output::Output;

/// Exact, fast pathfinding on tile maps
#[derive(Parser)]
#[command(
    name = "giljabi",
    version,
    max_term_width = 100,
    after_help = "\
Example:
  giljabi generate caves --seed 3 | giljabi path -

On a map with floors, type each cell as X,Y,Z, where Z is the floor.

Exit codes:
  0  The command succeeded.
  1  The answer is no. For example, there is no path, or a benchmark has wrong lengths.
  2  The input is bad, or a file cannot be written.

A command refuses to replace its own input, except to update a saved world or a baked map.
If a file cannot be written completely, the older file stays as it was."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print one JSON object instead of the text for a person
    #[arg(long, global = true, display_order = 100, help_heading = "Output")]
    json: bool,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    match cli.command.run(Output::new(cli.json)) {
        Ok(Verdict::Yes) => ExitCode::SUCCESS,
        Ok(Verdict::No) => ExitCode::from(1),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::error(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
