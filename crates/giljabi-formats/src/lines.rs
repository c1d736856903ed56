//! A cursor over the lines of a text file, which knows where it is when something is wrong.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use giljabi::Tiles;

use crate::error::quote;
use crate::{Error, Result};

/// Decodes UTF-8, or whatever a byte-order mark announces. Stray bytes become U+FFFD, which the parsers then
/// report with its line. A CR alone ends a line too.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let has_lone_cr = text.split('\r').skip(1).any(|after| !after.starts_with('\n'));
    if has_lone_cr { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

/// Yields the lines that are not blank, without their trailing blanks.
pub(crate) struct Lines<'a> {
    file: &'a str,
    rest: std::iter::Zip<std::ops::RangeFrom<usize>, std::str::Lines<'a>>,
    number: usize,
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let (number, line) = self.rest.find(|(_, line)| !line.trim_end().is_empty())?;
        self.number = number;
        Some(line.trim_end())
    }
}

impl<'a> Lines<'a> {
    pub(crate) fn new(file: &'a str, text: &'a str) -> Self {
        Self { file, rest: (1..).zip(text.lines()), number: 1 }
    }

    /// The number of the line last yielded.
    pub(crate) fn number(&self) -> usize {
        self.number
    }

    /// Whether only blank lines are left.
    pub(crate) fn is_at_end(&self) -> bool {
        self.rest.clone().all(|(_, line)| line.trim_end().is_empty())
    }

    /// An error on the line last yielded.
    pub(crate) fn error(&self, cause: impl Display) -> Error {
        Error::new(self.file, Some(self.number), cause)
    }

    /// Takes a header line and returns what follows its keyword. `form` is the line as the manual writes it,
    /// such as `height N`, and its first word is the keyword.
    pub(crate) fn header(&mut self, form: &str) -> Result<&'a str> {
        let line = self
            .next()
            .ok_or_else(|| self.error(format!("the file ends where the header needs `{form}`")))?;
        let (keyword, value) = split_word(line);
        if keyword.eq_ignore_ascii_case(split_word(form).0) {
            Ok(value)
        } else {
            Err(self.wrong_header(form, line))
        }
    }

    /// Takes a header line that has only one right form.
    pub(crate) fn fixed_header(&mut self, form: &str) -> Result<()> {
        let (keyword, expected) = split_word(form);
        let value = self.header(form)?;
        if value.to_ascii_lowercase().split_whitespace().eq(expected.split_whitespace()) {
            Ok(())
        } else {
            Err(self.wrong_header(form, &format!("{keyword} {value}")))
        }
    }

    fn wrong_header(&self, form: &str, line: &str) -> Error {
        self.error(format!("wrong header: expected `{form}`, found {}", quote(line)))
    }

    /// Takes the lines `height H` and `width W`, and returns the width and the height.
    pub(crate) fn size_header(&mut self) -> Result<(u32, u32)> {
        let height = self.header("height N")?;
        let height = self.whole_number("the height", height)?;
        let width = self.header("width N")?;
        self.checked_size(self.whole_number("the width", width)?, height)
    }

    /// Refuses a size that no map can have, before anything is allocated for it.
    pub(crate) fn checked_size(&self, width: u64, height: u64) -> Result<(u32, u32)> {
        Tiles::check_size(width, height).map_err(|cause| self.error(cause))?;
        Ok((width as u32, height as u32))
    }

    pub(crate) fn whole_number<N>(&self, what: &str, field: &str) -> Result<N>
    where
        N: FromStr<Err = std::num::ParseIntError>,
    {
        use std::num::IntErrorKind::{NegOverflow, PosOverflow};
        field.parse().map_err(|error: N::Err| match error.kind() {
            PosOverflow | NegOverflow => self.error(format!("{what}, {}, is too large", quote(field))),
            _ => self.error(format!("{what} must be a whole number from 0 up, not {}", quote(field))),
        })
    }
}

/// Splits a line into its first word and the rest.
pub(crate) fn split_word(line: &str) -> (&str, &str) {
    let line = line.trim_start();
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

/// What spreadsheets write for a formula that has failed.
pub(crate) fn is_error_value(word: &str) -> bool {
    let names =
        ["#REF!", "#N/A", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"];
    names.contains(&word) || word.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok())
}
