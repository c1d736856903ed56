//! CSV files, a field a cell.

mod labels;

use std::collections::HashMap;

use csv::{ReaderBuilder, StringRecord};
use giljabi::Rect;

use crate::sheet::{Kind, Sheet, add_kind, checked_size, number};
use crate::source::Source;
use crate::{Choice, Error, Legend, Result};

/// The kind of an empty field.
const EMPTY: u32 = 0;

struct Table {
    kinds: Vec<Kind>,
    rows: Vec<Row>,
}

struct Row {
    line: usize,
    kinds: Vec<u32>,
}

pub(crate) fn parse(source: Source<'_>, text: &str, legend: &Legend) -> Result<Sheet> {
    let separator = legend.separator.unwrap_or(if source.has_extension("tsv") { '\t' } else { ',' });
    if !separator.is_ascii() || matches!(separator, '"' | '\r' | '\n') {
        return Err(source.error(format!("{separator:?} cannot be a separator")));
    }
    let mut table = Table::read(source, text, separator)?;
    if legend.separator.is_none() {
        table.check_separator(source)?;
    }
    let mut notes = Vec::from_iter(table.skip_numbering());
    let width = table.trim();
    notes.extend(table.check_labels(source, legend)?);
    let size = checked_size(source, "the table is", width as u64, table.rows.len() as u64)?;
    if let Some(row) = table.rows.iter().find(|row| row.kinds.len() < width) {
        let widest = table.rows.iter().find(|row| row.kinds.len() == width).map_or(0, |row| row.line);
        let cause = format!("the row has {} cells, but line {widest} has {width}", row.kinds.len());
        return Err(Error::new(source.name, Some(row.line), cause));
    }
    notes.extend(table.notes_on_numbering());
    if let Some((number, id)) = table.kinds.iter().find_map(|kind| kind.number.zip(kind.unflipped)) {
        notes.push(format!(
            "numbers such as {number} are taken for tiles that Tiled has flipped, here tile {id}"
        ));
    }
    let cells = table.rows.into_iter().flat_map(|row| row.kinds).collect();
    Ok(Sheet { free_names: true, notes, ..Sheet::flat(Rect::new((0, 0), size), cells, table.kinds) })
}

/// The tile that a number stands for, if it is a small id under the four flags that Tiled exports in the top bits. Tiled
/// writes it with a sign, and other tools do not.
fn unflipped(number: f64) -> Option<f64> {
    const FLAGS: u32 = 0xf000_0000;
    const MOST_TILES: u32 = 1 << 20;
    let fits = number.fract() == 0.0 && (f64::from(i32::MIN)..=f64::from(u32::MAX)).contains(&number);
    let bits = number as i64 as u32;
    (fits && bits & FLAGS != 0 && bits & !FLAGS < MOST_TILES).then(|| f64::from(bits & !FLAGS))
}

impl Row {
    /// The fields that are not empty.
    fn values(&self) -> impl Iterator<Item = u32> {
        self.kinds.iter().copied().filter(|&kind| kind != EMPTY)
    }

    /// The fields up to the last that is not empty.
    fn filled(&self) -> &[u32] {
        &self.kinds[..self.kinds.iter().rposition(|&kind| kind != EMPTY).map_or(0, |last| last + 1)]
    }
}

impl Table {
    fn read(source: Source<'_>, text: &str, separator: char) -> Result<Self> {
        let mut reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator as u8)
            .from_reader(text.as_bytes());
        let blank = Kind { names: vec![String::new()], is_blank: true, ..Kind::default() };
        let mut table = Self { kinds: vec![blank], rows: Vec::new() };
        let mut indexes = HashMap::from([(String::new(), EMPTY)]);
        let (mut record, mut fields) = (StringRecord::new(), 0);
        while reader.read_record(&mut record).map_err(|cause| source.error(cause))? {
            fields += record.len() as u64;
            checked_size(source, "the table's fields come to", fields, 1)?;
            // A record's position comes before any blank lines, and before the LF of a CRLF.
            let start = record.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
            let skipped = text.bytes().skip(start.0).take_while(|byte| b"\r\n".contains(byte));
            let line = start.1 + skipped.filter(|&byte| byte == b'\n').count();
            if record.iter().any(|field| field.contains(['\n', '\u{fffd}'])) {
                let cause = "a field runs past the end of its line, or is not UTF-8";
                return Err(Error::new(source.name, Some(line), cause));
            }
            // Columns that are lined up with spaces have several between them.
            let values = record.iter().map(str::trim).filter(|value| separator != ' ' || !value.is_empty());
            let kinds =
                values.map(|value| table.intern(source, value, &mut indexes)).collect::<Result<Vec<_>>>()?;
            if !matches!(kinds[..], [] | [EMPTY]) {
                table.rows.push(Row { line, kinds });
            }
        }
        Ok(table)
    }

    fn intern(&mut self, source: Source<'_>, value: &str, indexes: &mut HashMap<String, u32>) -> Result<u32> {
        if let Some(&index) = indexes.get(value) {
            return Ok(index);
        }
        let number = number(value);
        let names = if number.is_some() { Vec::new() } else { vec![value.to_owned()] };
        let index = add_kind(
            source,
            &mut self.kinds,
            Kind { number, unflipped: number.and_then(unflipped), names, ..Kind::default() },
        )?;
        Ok(*indexes.entry(value.to_owned()).or_insert(index))
    }

    fn word(&self, kind: u32) -> Option<&str> {
        self.kinds[kind as usize].names.first().map(String::as_str).filter(|word| !word.is_empty())
    }

    /// Refuses a table that has come out as one column because something else separates its fields.
    fn check_separator(&self, source: Source<'_>) -> Result<()> {
        let lone_fields = self.rows.iter().filter(|row| row.kinds.len() == 1);
        let mut marks = lone_fields.filter_map(|row| {
            let word = self.word(row.kinds[0])?;
            Some((row.line, [';', '\t', '|', ',', ' '].into_iter().find(|&mark| word.contains(mark))?))
        });
        match marks.next() {
            Some((line, mark)) if self.rows.iter().all(|row| row.kinds.len() == 1) => {
                let cause = format!("the fields seem to be separated by {mark:?}");
                Err(Error::new(source.name, Some(line), cause).needing(Choice::Separator))
            }
            _ => Ok(()),
        }
    }

    /// Drops the empty rows and columns that spreadsheets and trailing separators add, unless the table uses empty
    /// fields as cells, and returns the width.
    fn trim(&mut self) -> usize {
        let filled = self.rows.iter().map(|row| row.filled().len()).max().unwrap_or(0);
        let has_gap =
            |row: &Row| !row.filled().is_empty() && row.kinds.iter().take(filled).any(|&kind| kind == EMPTY);
        // Beside a lone value, such as a mark for walls, empty fields are all that can stand for open ground.
        let has_lone_value = self.kinds.len() == 2;
        let width = if has_lone_value || self.rows.iter().any(has_gap) {
            filled.max(self.rows.iter().map(|row| row.kinds.len()).min().unwrap_or(0))
        } else {
            self.rows.retain(|row| !row.filled().is_empty());
            filled
        };
        self.rows.iter_mut().for_each(|row| row.kinds.truncate(width));
        width
    }
}
