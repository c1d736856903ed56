use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use serde::Serialize;

use super::Verdict;
use crate::output::Output;

/// Print a script that lets your shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi completions bash > ~/.local/share/bash-completion/completions/giljabi
  giljabi completions fish > ~/.config/fish/completions/giljabi.fish")]
pub(crate) struct Args {
    /// The shell
    shell: Shell,
}

#[derive(Serialize)]
struct Report {
    script: String,
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    // Into memory first, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "giljabi", &mut script);
    let report = Report { script: String::from_utf8(script)? };
    output.print(&report, || report.script.clone())?;
    Ok(Verdict::Yes)
}
