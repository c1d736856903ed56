//! Finds what a spreadsheet puts in a table that is not a cell: titles, headers and error values.
//!
//! Each would pass for open ground. It is skipped or refused where that is clear, and otherwise gets a note.

use std::collections::BTreeSet;

use super::{EMPTY, Row, Table};
use crate::error::{list, quote};
use crate::lines::is_error_value;
use crate::source::Source;
use crate::{Error, Legend, Result};

impl Table {
    /// Whether these are more than one number, and count up from 0 or from 1.
    fn counts_up(&self, kinds: impl Iterator<Item = u32>) -> bool {
        let mut numbers = kinds.map(|kind| self.kinds[kind as usize].number);
        let Some(Some(first @ (0.0 | 1.0))) = numbers.next() else { return false };
        let mut rest = numbers.zip(1..).peekable();
        rest.peek().is_some() && rest.all(|(number, step)| number == Some(first + f64::from(step)))
    }

    fn filled_rows(&self) -> impl DoubleEndedIterator<Item = &Row> + Clone {
        self.rows.iter().filter(|row| !row.filled().is_empty())
    }

    /// Drops a numbered row and a numbered column that meet in an empty corner, as pandas writes them.
    pub(super) fn skip_numbering(&mut self) -> Option<String> {
        let (top, others) = (self.filled_rows().next()?, self.filled_rows().skip(1));
        let (&EMPTY, header) = top.filled().split_first()? else { return None };
        if !(self.counts_up(header.iter().copied()) && self.counts_up(others.map(|row| row.kinds[0]))) {
            return None;
        }
        let line = top.line;
        self.rows.retain(|row| row.line > line && !row.filled().is_empty());
        self.rows.iter_mut().for_each(|row| drop(row.kinds.drain(..1)));
        Some(format!("line {line} and the first column only number the cells, and are skipped"))
    }

    /// Refuses what is clearly no cell, and returns notes on what may not be one.
    pub(super) fn check_labels(&self, source: Source<'_>, legend: &Legend) -> Result<Vec<String>> {
        let census = Census::new(self, legend);
        let refusal = |(line, cause): Refusal| Error::new(source.name, Some(line), cause);
        census.check_error_values().map_err(refusal)?;
        let mut notes = Vec::from_iter(census.check_captions().map_err(refusal)?);
        notes.extend(if census.has_numbers { census.notes_on_strays() } else { census.notes_on_columns() });
        Ok(notes)
    }

    /// Two numbers count up too often by chance, so this takes three.
    pub(super) fn notes_on_numbering(&self) -> impl Iterator<Item = String> {
        let counts = |kinds: Vec<u32>| {
            let kinds = kinds.strip_prefix(&[EMPTY]).unwrap_or(&kinds);
            // Under a header that has no empty corner, the index begins one row down.
            (0..2).any(|skipped| {
                kinds.len() > 2 + skipped && self.counts_up(kinds.iter().copied().skip(skipped))
            })
        };
        let row = self.filled_rows().next().map_or(Vec::new(), |row| row.filled().to_vec());
        let column = self.filled_rows().map(|row| row.kinds[0]).collect();
        let found = [("row", "a header", counts(row)), ("column", "an index", counts(column))];
        let found = found.into_iter().filter(|&(.., does_count)| does_count);
        found.map(|(line, label, _)| format!("the first {line} counts up like {label}, but is read as cells"))
    }
}

/// A line and a cause.
type Refusal = (usize, String);

/// What each kind of field in a table is to the legend, and how often it occurs.
struct Census<'a> {
    table: &'a Table,
    is_named: Vec<bool>,
    counts: Vec<usize>,
    has_numbers: bool,
}

impl<'a> Census<'a> {
    fn new(table: &'a Table, legend: &Legend) -> Self {
        let words = legend.selectors().flat_map(|text| text.trim_start_matches("tile:").split(','));
        let words: BTreeSet<_> = words.map(str::trim).collect();
        let is_named =
            table.kinds.iter().map(|kind| kind.names.iter().any(|name| words.contains(&**name))).collect();
        let mut counts = vec![0; table.kinds.len()];
        table.rows.iter().flat_map(|row| &row.kinds).for_each(|&kind| counts[kind as usize] += 1);
        let has_numbers =
            table.kinds.iter().zip(&counts).any(|(kind, &count)| kind.number.is_some() && count > 0);
        Self { table, is_named, counts, has_numbers }
    }

    /// The word, if it is one that the legend does not name.
    fn unknown(&self, kind: u32) -> Option<&str> {
        self.table.word(kind).filter(|_| !self.is_named[kind as usize])
    }

    fn unknown_words(&self) -> impl Iterator<Item = (u32, &str)> {
        let used = (0..).zip(&self.counts).filter(|&(_, &count)| count > 0);
        used.filter_map(|(kind, _)| Some((kind, self.unknown(kind)?)))
    }

    fn check_error_values(&self) -> Result<(), Refusal> {
        let Some((kind, word)) = self.unknown_words().find(|(_, word)| is_error_value(word)) else {
            return Ok(());
        };
        let line = self.table.rows.iter().find(|row| row.kinds.contains(&kind)).map_or(1, |row| row.line);
        Err((line, format!("{} is a spreadsheet's error, and not a cell", quote(word))))
    }

    /// Looks for a title, a header or a footer, and returns a note if it is not sure.
    fn check_captions(&self) -> Result<Option<String>, Refusal> {
        let rows = self.table.filled_rows();
        let is_words = |row: &Row| row.values().all(|kind| self.unknown(kind).is_some());
        if let Some(row) = rows.clone().find(|row| self.has_numbers && is_words(row)) {
            let cause =
                "this row of words among numbers looks like a title or a header; a map has only cells";
            return Err((row.line, cause.to_owned()));
        }
        // Among words, a caption is known by having words that are nowhere else.
        let is_caption =
            |row: &&Row| is_words(row) && row.values().all(|kind| self.counts[kind as usize] == 1);
        let mut body = rows.clone().filter(|row| !is_caption(row));
        let Some(width) = body.clone().map(|row| row.filled().len()).max() else { return Ok(None) };
        let mut ends = [rows.clone().next(), rows.clone().next_back()].into_iter().flatten();
        let Some(row) = ends.find(is_caption) else { return Ok(None) };
        let is_full = |row: &Row| row.values().count() >= width;
        // A single letter may well be a mark on the map.
        let is_long = |kind| self.unknown(kind).is_some_and(|word| word.chars().count() > 1);
        if !is_full(row) && row.values().any(is_long) && body.all(is_full) {
            return Err((
                row.line,
                "this row looks like a title or a footer; a map has only cells".to_owned(),
            ));
        }
        Ok(Some(format!("line {} looks like a title or a header, but is read as cells", row.line)))
    }

    /// For a table of words: a first or last column whose words are nowhere else.
    fn notes_on_columns(&self) -> Vec<String> {
        let rows = &self.table.rows;
        let is_labels = |x: usize| {
            let column: Vec<_> =
                rows.iter().filter_map(|row| row.kinds.get(x)).filter(|&&kind| kind != EMPTY).collect();
            let mut elsewhere = self.counts.clone();
            column.iter().for_each(|&&kind| elsewhere[kind as usize] -= 1);
            column.len() > 1
                && column.iter().all(|&&kind| elsewhere[kind as usize] == 0 && self.unknown(kind).is_some())
        };
        let Some(width @ 3..) = rows.iter().map(|row| row.filled().len()).max() else { return Vec::new() };
        let sides = [("first", 0), ("last", width - 1)].into_iter().filter(|&(_, x)| is_labels(x));
        sides
            .map(|(side, _)| {
                format!("the {side} column has words of its own, like labels, but is read as cells")
            })
            .collect()
    }

    /// For a table of numbers: the fields that hold none.
    fn notes_on_strays(&self) -> Vec<String> {
        let (words, mut notes) = (list(self.unknown_words().map(|(_, word)| quote(word))), Vec::new());
        if !words.is_empty() {
            notes.push(format!("these words among the numbers are read as cells: {words}"));
        }
        // Beside a lone value, the empty fields are the other half of the map.
        let empty = self.counts[EMPTY as usize];
        if empty > 0 && self.table.kinds.len() > 2 && !self.is_named[EMPTY as usize] {
            notes.push(format!("the empty fields among the numbers, {empty} in all, are read as cells"));
        }
        notes
    }
}
