//! Keeps a command's outputs away from its inputs and from each other.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use giljabi_formats::resolve_save_path;
use same_file::Handle;

use super::output_file::{OutputFile, open_plain};

/// The files that a command will write. The default is none.
#[derive(Default)]
pub(crate) struct Outputs<'a>(Vec<OutputFile<'a>>);

impl<'a> Outputs<'a> {
    /// Checks that each file can be written, and that no two are the same. Call it before any work.
    pub(crate) fn check(files: impl IntoIterator<Item = Option<OutputFile<'a>>>) -> Result<Self> {
        let mut checked: Vec<OutputFile<'a>> = Vec::new();
        for file in files.into_iter().flatten() {
            file.check()?;
            for &earlier in &checked {
                ensure!(
                    !collide(earlier, file)?,
                    "{} and {} would both write {}; name another file for one of them",
                    earlier.flag,
                    file.flag,
                    file.path.display()
                );
            }
            checked.push(file);
        }
        Ok(Self(checked))
    }

    /// Refuses to go on if an output is this input. The path `-` means standard input.
    pub(crate) fn protect(&self, input: &Path) -> Result<()> {
        self.protect_as("input", input)
    }

    /// As `protect`, with the word that the message uses for the input.
    pub(crate) fn protect_as(&self, noun: &str, input: &Path) -> Result<()> {
        let is_stdin = input.as_os_str() == "-";
        for file in &self.0 {
            if file.is_same_as(if is_stdin { Handle::stdin() } else { open_plain(input) }) {
                let name = if is_stdin { file.path } else { input };
                bail!("{} would replace the {noun} {}; name another file", file.flag, name.display());
            }
        }
        Ok(())
    }
}

fn collide(first: OutputFile<'_>, second: OutputFile<'_>) -> Result<bool> {
    if first.path.exists() || second.path.exists() {
        return Ok(first.is_same_as(open_plain(second.path)));
    }
    Ok(resolve_save_path(first.path)? == resolve_save_path(second.path)?)
}
