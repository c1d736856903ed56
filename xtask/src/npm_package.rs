//! The npm package: two WebAssembly modules, and the TypeScript round them.

use std::fs;

use anyhow::{Context, Result};

use crate::wasm::{self, npm};
use crate::{root, run_to};

pub(crate) fn run() -> Result<()> {
    let folder = root().join("bindings/js");
    run_to(0, npm(&folder).args(["ci", "--prefer-offline"]))
        .context("the package needs Node.js 20 or later")?;

    // The sources are checked against the modules in `src`, and the built files import those in `dist`.
    let (checked, shipped) = (folder.join("src/wasm"), folder.join("dist/wasm"));
    wasm::compile(&[("giljabi-js-core", "core"), ("giljabi-js-files", "files")], &checked)?;
    if folder.join("dist").exists() {
        fs::remove_dir_all(folder.join("dist"))?;
    }
    fs::create_dir_all(&shipped)?;
    for name in ["core.js", "core_bg.wasm", "files.js", "files_bg.wasm"] {
        fs::copy(checked.join(name), shipped.join(name))?;
    }
    run_to(0, npm(&folder).args(["run", "--silent", "build"]))?;

    let destination = root().join("target");
    run_to(0, npm(&folder).args(["pack", "--silent", "--pack-destination"]).arg(&destination))?;
    println!("Built that file in {}", destination.display());
    Ok(())
}
