use std::fmt;

use giljabi::ErrorCode;

/// The result of reading a file.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The reason why a file was refused. It prints as `file: line N: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: String,
    line: Option<usize>,
    cause: String,
    choice: Option<Choice>,
    code: ErrorCode,
}

/// The part of a [`Legend`](crate::Legend) that must change to fix an [`Error`]. A tool can use it to ask its user
/// the right question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// The choice of which tiles are walls and what the others cost.
    Tiles,
    /// The LDtk level.
    Level,
    /// The CSV separator.
    Separator,
    /// The cost scale, which makes whole numbers of costs such as 1.5.
    CostScale,
}

impl Error {
    pub(crate) fn new(file: &str, line: Option<usize>, cause: impl fmt::Display) -> Self {
        Self { file: file.to_owned(), line, cause: cause.to_string(), choice: None, code: ErrorCode::BadFile }
    }

    pub(crate) fn needing(self, choice: Choice) -> Self {
        Self { choice: Some(choice), code: ErrorCode::ChoiceNeeded, ..self }
    }

    /// An error of the file system, and not of a file's contents.
    pub(crate) fn access(file: &str, cause: impl fmt::Display) -> Self {
        Self { code: ErrorCode::FileAccess, ..Self::new(file, None, cause) }
    }

    /// Returns the kind of the error, which stays the same when its message is reworded. It is
    /// [`FileAccess`](ErrorCode::FileAccess), [`BadFile`](ErrorCode::BadFile) or [`ChoiceNeeded`](ErrorCode::ChoiceNeeded).
    pub fn code(&self) -> ErrorCode {
        self.code
    }

    /// Returns the name of the file that has the error.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Returns the line that has the error, counted from 1. Returns `None` if the error concerns the whole file.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// Returns a description of the error for a person to read.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Returns the part of the legend that you must add or change. Returns `None` if the error is in the file itself.
    pub fn choice(&self) -> Option<Choice> {
        self.choice
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}: line {line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for Error {}

/// Quotes a user's text for a message: cut short, and with control characters escaped.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Joins items for a message, cut short.
pub(crate) fn list(items: impl IntoIterator<Item = String>) -> String {
    const MOST: usize = 24;
    let mut items = items.into_iter();
    let mut shown: Vec<_> = items.by_ref().take(MOST).collect();
    shown.extend(Some(items.count()).filter(|&rest| rest > 0).map(|rest| format!("and {rest} more")));
    shown.join(", ")
}
