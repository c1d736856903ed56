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

    /// For each kind, whether the legend names it. Only words and the empty field count.
    fn named_by(&self, legend: &Legend) -> Vec<bool> {
        let words = legend.selectors().flat_map(|text| text.trim_start_matches("tile:").split(','));
        let words: BTreeSet<_> = words.map(str::trim).collect();
        self.kinds.iter().map(|kind| kind.names.iter().any(|name| words.contains(&**name))).collect()
    }

    /// Refuses what is clearly no cell, and returns notes on what may not be one.
    pub(super) fn check_labels(&self, source: Source<'_>, legend: &Legend) -> Result<Vec<String>> {
        let (is_named, mut counts) = (self.named_by(legend), vec![0_usize; self.kinds.len()]);
        self.rows.iter().flat_map(|row| &row.kinds).for_each(|&kind| counts[kind as usize] += 1);
        let unknown = |kind: u32| self.word(kind).filter(|_| !is_named[kind as usize]);
        let refusal = |row: &Row, cause: &str| Err(Error::new(source.name, Some(row.line), cause));
        let is_error: Vec<_> =
            (0..self.kinds.len()).map(|kind| unknown(kind as u32).is_some_and(is_error_value)).collect();
        for row in &self.rows {
            if let Some(word) =
                row.kinds.iter().find(|&&kind| is_error[kind as usize]).and_then(|&kind| unknown(kind))
            {
                return refusal(row, &format!("{} is a spreadsheet's error, and not a cell", quote(word)));
            }
        }
        let is_words = |row: &Row| row.kinds.iter().all(|&kind| kind == EMPTY || unknown(kind).is_some());
        let has_numbers =
            self.kinds.iter().zip(&counts).any(|(kind, &count)| kind.number.is_some() && count > 0);
        if let Some(row) = self.filled_rows().find(|row| has_numbers && is_words(row)) {
            return refusal(
                row,
                "this row of words among numbers looks like a title or a header; a map has only cells",
            );
        }
        let is_caption = |row: &&Row| {
            is_words(row) && row.kinds.iter().all(|&kind| kind == EMPTY || counts[kind as usize] == 1)
        };
        let mut body = self.filled_rows().filter(|row| !is_caption(row));
        let (width, mut notes) = (body.clone().map(|row| row.filled().len()).max().unwrap_or(0), Vec::new());
        let is_full =
            |row: &Row| row.kinds.iter().take(width).filter(|&&kind| kind != EMPTY).count() == width;
        let mut ends = [self.filled_rows().next(), self.filled_rows().next_back()].into_iter().flatten();
        if let Some(row) = ends.find(is_caption).filter(|_| width > 0) {
            let is_long = |&kind: &u32| self.word(kind).is_some_and(|word| word.chars().count() > 1);
            if !is_full(row) && row.kinds.iter().any(is_long) && body.all(is_full) {
                return refusal(row, "this row looks like a title or a footer; a map has only cells");
            }
            notes.push(format!("line {} looks like a title or a header, but is read as cells", row.line));
        }
        for (side, x) in [("first", 0), ("last", width.saturating_sub(1))] {
            let column =
                self.rows.iter().filter_map(|row| row.kinds.get(x).copied()).filter(|&kind| kind != EMPTY);
            let mut left = counts.clone();
            column.clone().for_each(|kind| left[kind as usize] -= 1);
            let is_its_own = |kind: u32| left[kind as usize] == 0 && unknown(kind).is_some();
            if !has_numbers && width > 2 && column.clone().count() > 1 && column.clone().all(is_its_own) {
                notes.push(format!(
                    "the {side} column has words of its own, like labels, but is read as cells"
                ));
            }
        }
        let used = (0..self.kinds.len()).filter(|&kind| counts[kind] > 0);
        let strays = list(used.filter_map(|kind| unknown(kind as u32)).map(quote));
        if has_numbers && !strays.is_empty() {
            notes.push(format!("these words among the numbers are read as cells: {strays}"));
        }
        // Beside a lone value, the empty fields are the other half of the map.
        if has_numbers && counts[EMPTY as usize] > 0 && self.kinds.len() > 2 && !is_named[EMPTY as usize] {
            notes.push(format!(
                "the empty fields among the numbers, {} in all, are read as cells",
                counts[EMPTY as usize]
            ));
        }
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
