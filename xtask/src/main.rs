//! The project's chores: `cargo xtask --help` lists them.

mod fixtures;
mod history;
mod imports;
mod npm_package;
mod pictures;
mod playground;
mod public_api;
mod public_paths;
mod released_api;
mod wasm;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;

/// The project's chores
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Remake the pictures of the README and the manual
    Pictures,
    /// Build the npm package, as a file in the folder `target`
    Npm,
    /// Build the playground and serve it on localhost
    Playground(playground::Args),
    /// Remake the listings of the libraries' public API, and fail if they break the release's API
    PublicApi {
        /// Write nothing, and fail if a listing is out of date
        #[arg(long)]
        check: bool,
    },
    /// Check that the library's imports run one way, in the order of docs/architecture.md
    Imports,
    /// Check that no fixture of an earlier release has been changed or removed
    Fixtures,
}

fn main() -> Result<()> {
    if std::env::var_os(public_api::AS_RUSTDOC).is_some() {
        return public_api::rustdoc();
    }
    match Chore::parse() {
        Chore::Pictures => pictures::run(),
        Chore::Npm => npm_package::run(),
        Chore::Playground(args) => playground::run(&args),
        Chore::PublicApi { check } => public_api::run(check),
        Chore::Imports => imports::run(),
        Chore::Fixtures => fixtures::run(),
    }
}

/// The folder of the workspace.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}

/// The cargo that started this, to be run in the workspace's folder.
fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root());
    cargo
}

/// Runs a program, which must end with this exit code.
fn run_to(code: i32, command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.code() == Some(code), "{command:?} ended with {status}");
    Ok(())
}
