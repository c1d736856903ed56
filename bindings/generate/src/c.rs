//! The C header.

use std::path::{Path, PathBuf};

use crate::Result;

pub(crate) fn header(crate_folder: &Path, sources: &[PathBuf]) -> Result<String> {
    let mut config = cbindgen::Config::from_file(crate_folder.join("cbindgen.toml"))?;
    config.after_includes = Some(format!("\n#define GILJABI_VERSION \"{}\"", env!("CARGO_PKG_VERSION")));
    let builder = cbindgen::Builder::new().with_config(config);
    let mut bytes = Vec::new();
    sources.iter().fold(builder, cbindgen::Builder::with_src).generate()?.write(&mut bytes);
    // C programmers expect these names. No setting gives two prefixes to the variants of one enum.
    let text = String::from_utf8(bytes)?.replace("GILJABI_STATUS_OK", "GILJABI_OK");
    Ok(text.replace("GILJABI_STATUS_", "GILJABI_ERROR_"))
}
