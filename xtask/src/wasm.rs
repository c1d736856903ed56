//! Building WebAssembly modules with their JavaScript, for the npm package and the playground.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::{cargo, root, run_to};

const TARGET: &str = "wasm32-unknown-unknown";

/// Builds each crate, and writes its module into `folder` under the name that is paired with it.
pub(crate) fn compile(modules: &[(&str, &str)], folder: &Path) -> Result<()> {
    let builds = root().join("target/wasm");
    let mut build = cargo();
    build.args(["build", "--release", "--target", TARGET, "--target-dir"]).arg(&builds);
    run_to(0, build.args(modules.iter().flat_map(|(package, _)| ["--package", package])))
        .with_context(|| format!("if the target is missing, run: rustup target add {TARGET}"))?;
    modules.iter().try_for_each(|(package, name)| {
        Bindgen::new()
            .input_path(builds.join(TARGET).join("release").join(package.replace('-', "_") + ".wasm"))
            .out_name(name)
            .web(true)?
            .typescript(true)
            .remove_name_section(true)
            .generate(folder)
    })
}

pub(crate) fn npm(folder: &Path) -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(folder);
    npm
}
