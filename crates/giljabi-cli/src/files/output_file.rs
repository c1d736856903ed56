//! One file that a flag names for output.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use giljabi_formats::{check_save_path, save_file};
use same_file::Handle;

use super::interrupt;

#[derive(Clone, Copy)]
pub(crate) struct OutputFile<'a> {
    pub(super) flag: &'static str,
    pub(super) path: &'a Path,
    allows_streams: bool,
}

/// A destination that is written directly, because it cannot be replaced.
enum Stream {
    Stdout,
    Stderr,
    Other,
}

impl<'a> OutputFile<'a> {
    pub(crate) fn new(flag: &'static str, path: &'a Path) -> Self {
        Self { flag, path, allows_streams: false }
    }

    /// Also accepts a pipe or a device, such as `/dev/stdout`.
    pub(crate) fn or_stream(self) -> Self {
        Self { allows_streams: true, ..self }
    }

    pub(crate) fn write(self, bytes: &[u8]) -> Result<()> {
        // Ctrl+C is not delayed for a stream, because a pipe may wait for its reader for ever.
        let written = match self.stream() {
            None => return self.save(|path| save_file(path, bytes)),
            Some(Stream::Stdout) => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Some(Stream::Stderr) => io::stderr().write_all(bytes),
            Some(Stream::Other) => fs::write(self.path, bytes),
        };
        written.with_context(|| format!("{}: cannot write the file", self.path.display()))
    }

    /// Runs one of the `save` functions of `giljabi_formats`, which replace a file whole or not at all.
    pub(crate) fn save<T>(self, save: impl FnOnce(&Path) -> giljabi_formats::Result<T>) -> Result<T> {
        Ok(interrupt::delay_during(|| save(self.path))?)
    }

    pub(super) fn check(self) -> Result<()> {
        if self.stream().is_some() { Ok(()) } else { self.save(|path| check_save_path(path)) }
    }

    /// Whether this output is the file that `other` has open.
    pub(super) fn is_same_as(self, other: io::Result<Handle>) -> bool {
        other.is_ok_and(|other| open_plain(self.path).is_ok_and(|own| own == other))
    }

    fn stream(self) -> Option<Stream> {
        if !self.allows_streams || !self.path.exists() || self.path.is_dir() {
            None
        } else if self.is_same_as(Handle::stdout()) {
            // The shell has this file open. Replacing it would lose its earlier text and all that we print later.
            Some(Stream::Stdout)
        } else if self.is_same_as(Handle::stderr()) {
            Some(Stream::Stderr)
        } else if self.path.is_file() && self.path.canonicalize().is_ok() {
            None
        } else {
            // A pipe, a device, or an open file that has no name except one like `/dev/fd/3`.
            Some(Stream::Other)
        }
    }
}

/// Opens only a plain file. Opening a pipe could wait for ever, and a terminal may well be both input and output.
pub(super) fn open_plain(path: &Path) -> io::Result<Handle> {
    if path.is_file() { Handle::from_path(path) } else { Err(io::ErrorKind::InvalidInput.into()) }
}
