//! The playground: the npm package, a few bindings of its own, and the page round them.

use std::path::Path;
use std::process::Stdio;

use anyhow::{Result, ensure};

use crate::wasm::{self, npm};
use crate::{npm_package, root, run_to};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Stop once playground/dist is built
    #[arg(long)]
    build_only: bool,

    /// The port on localhost to serve it at
    #[arg(long, default_value_t = 8000, conflicts_with = "build_only")]
    port: u16,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let folder = root().join("playground");
    npm_package::run()?;
    run_to(0, npm(&folder).args(["ci", "--prefer-offline"]))?;
    wasm::compile(&[("giljabi-playground", "giljabi")], &folder.join("bindings"))?;
    run_to(0, npm(&folder).args(["run", "--silent", "build"]))?;
    println!("Built {}", folder.join("dist").display());
    if args.build_only { Ok(()) } else { serve(&folder, args.port) }
}

fn serve(folder: &Path, port: u16) -> Result<()> {
    let mut command = npm(folder);
    command.args(["exec", "--", "esbuild", "--servedir=dist", &format!("--serve=127.0.0.1:{port}")]);
    // esbuild serves until its input closes, so holding a pipe open ties its life to ours.
    let mut server = command.stdin(Stdio::piped()).spawn()?;
    let _input = server.stdin.take();
    let status = server.wait()?;
    ensure!(status.success(), "the server ended with {status}; if port {port} is taken, choose a --port");
    Ok(())
}
