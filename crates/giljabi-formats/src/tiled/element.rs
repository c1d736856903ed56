//! An XML file as a tree. Tile data is gathered as it is read, since it may have an element for each cell.

use std::str::FromStr;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::block::parse_id;
use crate::error::quote;
use crate::sheet::number;
use crate::source::Source;
use crate::{Error, Result};

/// The readers of groups and properties recurse.
const MAX_DEPTH: usize = 64;
/// Each takes some hundreds of bytes.
const MAX_ELEMENTS: usize = 1 << 22;
const TRUNCATED: &str = "the file is truncated";

#[derive(Default)]
pub(super) struct Element {
    pub(super) name: String,
    pub(super) line: usize,
    attributes: Vec<(String, String)>,
    pub(super) children: Vec<Element>,
    /// Empty if it is all blank.
    pub(super) text: String,
    /// The global id of each `<tile>` in a `<data>` or a `<chunk>`.
    pub(super) ids: Vec<u32>,
}

/// Returns the outer element.
pub(super) fn parse(source: Source<'_>, text: &str) -> Result<Element> {
    let mut reader = Reader::from_str(text);
    reader.expand_empty_elements(true);
    let (mut tree, mut line, mut counted) = (Tree::default(), 1, 0);
    loop {
        let position = reader.buffer_position().clamp(counted, text.len());
        line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
        counted = position;
        let taken = match reader.read_event() {
            // The parser takes the end of the text for the end of a tag.
            _ if reader.get_ref().is_empty() && !text.ends_with('>') => Err(TRUNCATED.to_owned()),
            Ok(Event::Eof) | Err(quick_xml::Error::UnexpectedEof(_)) => Err(TRUNCATED.to_owned()),
            Ok(Event::Start(start)) => tree.start(&start, line),
            Ok(Event::End(_)) if tree.open.len() == 1 => return Ok(tree.open.remove(0)),
            Ok(Event::End(_)) => tree.end(),
            Ok(Event::Text(text)) => text.unescape().map_err(malformed).map(|text| tree.add_text(&text)),
            Ok(Event::CData(text)) => {
                str::from_utf8(&text).map_err(malformed).map(|text| tree.add_text(text))
            }
            Ok(_) => Ok(()),
            Err(cause) => Err(malformed(cause)),
        };
        taken.map_err(|cause| Error::new(source.name, Some(line), cause))?;
    }
}

fn malformed(cause: impl std::fmt::Display) -> String {
    format!("malformed XML: {cause}")
}

#[derive(Default)]
struct Tree {
    /// From the outer element inward.
    open: Vec<Element>,
    kept: usize,
}

impl Tree {
    fn start(&mut self, start: &BytesStart<'_>, line: usize) -> Result<(), String> {
        if self.open.len() == MAX_DEPTH {
            return Err(format!("elements nest more than {MAX_DEPTH} deep"));
        }
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let mut element = Element { name: text(start.name().0), line, ..Element::default() };
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(malformed)?;
            let value = attribute.unescape_value().map_err(malformed)?;
            element.attributes.push((text(attribute.key.0), value.into_owned()));
        }
        element.attributes.shrink_to_fit();
        self.open.push(element);
        Ok(())
    }

    fn end(&mut self) -> Result<(), String> {
        let (Some(mut element), Some(parent)) = (self.open.pop(), self.open.last_mut()) else {
            return Ok(());
        };
        if element.name == "tile" && matches!(&*parent.name, "data" | "chunk") {
            parent.ids.push(element.get("gid").map_or(Ok(0), parse_id)?);
            return Ok(());
        }
        self.kept += 1;
        if self.kept > MAX_ELEMENTS {
            return Err(format!("the file has more than the limit of {MAX_ELEMENTS} elements"));
        }
        element.children.shrink_to_fit();
        parent.children.push(element);
        Ok(())
    }

    fn add_text(&mut self, text: &str) {
        if let Some(element) = self.open.last_mut().filter(|_| !text.trim().is_empty()) {
            element.text.push_str(text);
        }
    }
}

impl Element {
    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == key).map(|(_, value)| value.as_str())
    }

    /// Empty if the attribute is missing.
    pub(super) fn string(&self, key: &str) -> String {
        self.get(key).unwrap_or_default().to_owned()
    }

    /// 0 if the attribute is missing. If it is no number, the result is NaN, which is refused where it is used.
    pub(super) fn real(&self, key: &str) -> f64 {
        self.get(key).map_or(0.0, |text| number(text).unwrap_or(f64::NAN))
    }

    pub(super) fn whole<N: FromStr>(&self, source: Source<'_>, key: &str) -> Result<N> {
        let text = self.get(key).unwrap_or_default();
        text.parse().map_err(|_| {
            self.error(source, format!("`{key}` must be a 32-bit whole number, not {}", quote(text)))
        })
    }

    pub(super) fn error(&self, source: Source<'_>, cause: impl std::fmt::Display) -> Error {
        Error::new(source.name, Some(self.line), cause)
    }

    pub(super) fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub(super) fn child(&self, name: &str) -> Option<&Self> {
        self.all(name).next()
    }
}
