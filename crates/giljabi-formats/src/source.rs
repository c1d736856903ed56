//! The file that is being read, and the files that it refers to.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io;
use std::path::{Component, Path, PathBuf};

use crate::lines::decode;
use crate::{Error, Result};

/// A small world can name one large map many times, and each costs the time and the memory again.
const MAX_REPEATED_BYTES: usize = 16 << 20;

/// Fetches a file that a map refers to.
pub(crate) type Open<'a> = dyn FnMut(&Path) -> io::Result<Vec<u8>> + 'a;

/// The way to the files that a map refers to.
pub(crate) struct Files<'a> {
    open: &'a mut Open<'a>,
    /// `None` for a map in memory, whose folders cannot be listed.
    #[cfg(feature = "tiled")]
    pub(crate) disk: Option<crate::tiled::Disk>,
    /// Each file that has been read, once.
    pub(crate) linked: Vec<PathBuf>,
    known: BTreeSet<PathBuf>,
    repeated_bytes: usize,
}

impl<'a> Files<'a> {
    pub(crate) fn new(open: &'a mut Open<'a>) -> Self {
        Self {
            open,
            #[cfg(feature = "tiled")]
            disk: None,
            linked: Vec::new(),
            known: BTreeSet::new(),
            repeated_bytes: 0,
        }
    }

    pub(crate) fn is_past_limit(&self) -> bool {
        self.repeated_bytes > MAX_REPEATED_BYTES
    }

    pub(crate) fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes = (self.open)(path)?;
        if self.known.insert(normalised(path)) {
            self.linked.push(path.to_owned());
        } else {
            self.repeated_bytes += bytes.len();
        }
        if self.is_past_limit() {
            return Err(io::Error::other(
                "the files that are named again come to more than the limit of 16 MiB",
            ));
        }
        Ok(bytes)
    }
}

/// One spelling for the paths that differ only by `.` and `..`.
pub(crate) fn normalised(path: &Path) -> PathBuf {
    let mut parts = Vec::new();
    for part in path.components() {
        match (part, parts.last()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.iter().collect()
}

#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) name: &'a str,
    pub(crate) path: &'a Path,
}

impl Source<'_> {
    pub(crate) fn error(self, cause: impl Display) -> Error {
        Error::new(self.name, None, cause)
    }

    pub(crate) fn has_extension(self, extension: &str) -> bool {
        self.path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
    }

    /// The path of the file that this one names by `link`.
    pub(crate) fn resolve(self, link: &str) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(link)
    }

    /// Fetches the text of a file that this one needs. `what` is its role, for the message.
    pub(crate) fn fetch(self, what: &str, path: &Path, files: &mut Files<'_>) -> Result<String> {
        let refusal = |cause| self.error(format!("cannot read the {what} {path:?}: {cause}"));
        Ok(decode(&files.read(path).map_err(refusal)?).into_owned())
    }

    /// Parses JSON that should be `what`, such as "a Tiled map".
    #[cfg(any(feature = "ldtk", feature = "tiled"))]
    pub(crate) fn json<T: serde::de::DeserializeOwned>(self, what: &str, text: &str) -> Result<T> {
        serde_json::from_str(text).map_err(|error| {
            let whole = error.to_string();
            let cause = whole.rsplit_once(" at line ").map_or(&*whole, |(cause, _)| cause);
            let cause = if error.is_eof() {
                "the file is truncated".to_owned()
            } else {
                format!("not {what}: {cause}, in column {}", error.column())
            };
            Error::new(self.name, Some(error.line()), cause)
        })
    }
}

/// Calls `work` with the source for a file that a map refers to.
pub(crate) fn within<T>(path: &Path, work: impl FnOnce(Source<'_>) -> T) -> T {
    work(Source { name: &path.to_string_lossy(), path })
}
