//! Road networks in the format of the 9th DIMACS Implementation Challenge.

use giljabi::{Road, Roads};

use crate::error::quote;
use crate::lines::{Lines, decode, split_word};
use crate::{Error, Result};

/// Parses the contents of a DIMACS `.gr` file. It reads no file, and `name` only appears in messages.
///
/// The file numbers its junctions from 1, but [`Roads`] numbers them from 0. So junction `n` in the file is junction
/// `n - 1` in the result.
///
/// ```
/// use giljabi::{Algorithm, GraphFinder};
/// let roads = giljabi_formats::parse_roads("town.gr", b"p sp 3 2\na 1 2 40\na 2 3 2\n")?;
/// let outcome = GraphFinder::new().find(&roads, 0, 2, Algorithm::Auto)?;
/// assert_eq!(outcome.path().unwrap().cost().to_f64(), 42.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Fails if a line is malformed, or if the file has fewer or more arcs than its header says.
pub fn parse_roads(name: &str, bytes: &[u8]) -> Result<Roads> {
    const HEADER: &str = "p sp JUNCTIONS ARCS";
    let text = decode(bytes);
    let mut lines = Lines::new(name, &text);
    let [junctions, arcs] = header(&mut lines, HEADER)?;
    let junctions = count(&lines, "junctions", junctions, Roads::MAX_JUNCTIONS)?;
    let arcs = count(&lines, "arcs", arcs, Roads::MAX_ROADS)?;
    let mut roads = Vec::new();
    read_records(&mut lines, "a FROM TO WEIGHT", arcs, "arcs", |lines, [from, to, weight]| {
        let (from, to) = (junction(lines, from, junctions)?, junction(lines, to, junctions)?);
        roads.push(Road::new(from, to, lines.whole_number::<u32>("the weight", weight)?));
        Ok(())
    })?;
    Roads::new(junctions, roads).map_err(|cause| Error::new(name, None, cause))
}

/// Parses the contents of a DIMACS `.co` file, and adds its positions to `roads`. It reads no file, and `name` only
/// appears in messages.
///
/// # Errors
/// Fails if a line is malformed, or if the file does not give exactly one position for each junction.
pub fn parse_positions(name: &str, bytes: &[u8], roads: Roads) -> Result<Roads> {
    let text = decode(bytes);
    let mut lines = Lines::new(name, &text);
    let [claimed] = header(&mut lines, "p aux sp co JUNCTIONS")?;
    let (claimed, junctions) =
        (count(&lines, "junctions", claimed, Roads::MAX_JUNCTIONS)?, roads.junction_count());
    if claimed != junctions {
        return Err(
            lines.error(format!("the file is for {claimed} junctions, but the roads have {junctions}"))
        );
    }
    let mut positions = vec![None; junctions as usize];
    read_records(&mut lines, "v JUNCTION X Y", junctions, "positions", |lines, [id, x, y]| {
        let position = [coordinate(lines, x)?, coordinate(lines, y)?];
        match positions[junction(lines, id, junctions)? as usize].replace(position) {
            Some(_) => Err(lines.error(format!("a second position for junction {id}"))),
            None => Ok(()),
        }
    })?;
    roads.positions(positions.into_iter().flatten()).map_err(|cause| Error::new(name, None, cause))
}

/// Whether the first line that is no comment is a DIMACS header.
pub(crate) fn has_header(mut lines: Lines<'_>) -> bool {
    next_record(&mut lines).is_some_and(|line| split_word(line).0 == "p")
}

fn next_record<'a>(lines: &mut Lines<'a>) -> Option<&'a str> {
    lines.find(|line| !line.trim_start().starts_with('c'))
}

fn header<'a, const N: usize>(lines: &mut Lines<'a>, form: &str) -> Result<[&'a str; N]> {
    let line = next_record(lines).ok_or_else(|| lines.error(format!("the file has no header `{form}`")))?;
    fields(lines, line, form)
}

/// Hands `take` the fields of exactly `count` lines.
fn read_records<'a, const N: usize>(
    lines: &mut Lines<'a>,
    form: &str,
    count: u32,
    what: &str,
    mut take: impl FnMut(&Lines<'a>, [&'a str; N]) -> Result<()>,
) -> Result<()> {
    for found in 0..count {
        let truncated = |lines: &Lines<'_>| {
            lines
                .error(format!("the file is truncated: it ends after {found} of the header's {count} {what}"))
        };
        let line = next_record(lines).ok_or_else(|| truncated(lines))?;
        match fields(lines, line, form) {
            Ok(fields) => take(lines, fields)?,
            Err(_) if line.split_whitespace().count() <= N && lines.is_at_end() => {
                return Err(truncated(lines));
            }
            Err(error) => return Err(error),
        }
    }
    match next_record(lines) {
        Some(_) => Err(lines.error(format!("the file goes on after the header's {count} {what}"))),
        None => Ok(()),
    }
}

/// The fields of `line` that stand where `form` has its last `N` words. The words before those must be the same.
fn fields<'a, const N: usize>(lines: &Lines<'_>, line: &'a str, form: &str) -> Result<[&'a str; N]> {
    let mut words = line.split_whitespace();
    let mut keywords = form.split(' ').take_while(|word| word.starts_with(char::is_lowercase));
    let begins_right = keywords.all(|keyword| words.next() == Some(keyword));
    let fields = std::array::from_fn(|_| words.next().unwrap_or_default());
    if begins_right && !fields.contains(&"") && words.next().is_none() {
        Ok(fields)
    } else {
        Err(lines.error(format!("expected `{form}`, found {}", quote(line))))
    }
}

fn count(lines: &Lines<'_>, what: &str, field: &str, limit: usize) -> Result<u32> {
    match lines.whole_number::<u64>(&format!("the number of {what}"), field)? {
        count if count <= limit as u64 => Ok(count as u32),
        count => Err(lines.error(format!("{count} {what} pass the limit of {limit}"))),
    }
}

fn junction(lines: &Lines<'_>, field: &str, count: u32) -> Result<u32> {
    match lines.whole_number::<u32>("a junction", field)? {
        id if (1..=count).contains(&id) => Ok(id - 1),
        id => Err(lines.error(format!("there is no junction {id}; the header has 1 to {count}"))),
    }
}

fn coordinate(lines: &Lines<'_>, field: &str) -> Result<f32> {
    let value = field.parse().ok().filter(|value: &f32| value.is_finite());
    value.ok_or_else(|| lines.error(format!("a coordinate must be a number, not {}", quote(field))))
}
