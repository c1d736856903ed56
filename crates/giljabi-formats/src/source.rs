//! The file that is being read, and the files that it refers to.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::lines::decode;
use crate::{Error, Result};

/// Fetches a file that a map refers to.
pub(crate) type Open<'a> = dyn FnMut(&Path) -> io::Result<Vec<u8>> + 'a;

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

    /// Parses the text of the file that this one names by `link`. `what` is its role, for the message.
    pub(crate) fn follow<T>(
        self,
        what: &str,
        link: &str,
        open: &mut Open<'_>,
        parse: impl FnOnce(Source<'_>, &str) -> Result<T>,
    ) -> Result<T> {
        let path = self.path.parent().unwrap_or(Path::new("")).join(link);
        let bytes =
            open(&path).map_err(|cause| self.error(format!("cannot read the {what} {path:?}: {cause}")))?;
        parse(Source { name: &path.to_string_lossy(), path: &path }, &decode(&bytes))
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
