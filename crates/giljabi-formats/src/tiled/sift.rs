//! Takes out of a `.tmx` or `.tsx` file what the `tiled` crate must not see, and leaves it an outline to read.
//!
//! As of 0.16 the crate inflates tile data without bound, panics on a short layer, misreads the flag that turns
//! a hexagon, refuses `<tile>` data, forgets each tileset's first id, reads no JSON tileset, and reserves memory
//! for whatever `tilecount` claims. So tile data and tileset links are read here. What has no bearing on paths is
//! dropped, so that a missing template or a new kind of object cannot get a map refused.

use std::collections::BTreeMap;
use std::str::FromStr;

use giljabi::Rect;
use quick_xml::events::{BytesEnd, BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};

use super::block::{Block, Data, parse_id};
use crate::error::quote;
use crate::source::Source;
use crate::{Error, Result};

/// The crate recurses into groups and properties.
const MAX_DEPTH: usize = 64;
const TRUNCATED: &str = "the file is truncated";

#[derive(Default)]
pub(super) struct Sifted {
    pub(super) outline: Vec<u8>,
    /// For each tile layer, in the order of the file.
    pub(super) blocks: Vec<Vec<Block>>,
    /// Each tileset's first id, with its link unless it is embedded, and so still in the outline.
    pub(super) tilesets: Vec<(u32, Option<String>)>,
}

#[derive(Default)]
struct Sieve {
    sifted: Sifted,
    /// The open elements: each one's role, and whether it is in the outline.
    open: Vec<(&'static str, bool)>,
    is_infinite: bool,
    layer: Attributes,
    data: Attributes,
    line: usize,
}

#[derive(Default)]
struct Attributes(BTreeMap<String, String>);

/// `root` is the element that the file must hold: `map` or `tileset`.
pub(super) fn sift(source: Source<'_>, text: &str, root: &'static str) -> Result<Sifted> {
    let mut reader = Reader::from_str(text);
    reader.expand_empty_elements(true);
    let mut sieve = Sieve { line: 1, ..Sieve::default() };
    let mut counted = 0;
    loop {
        let position = reader.buffer_position().clamp(counted, text.len());
        sieve.line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
        counted = position;
        let taken = match reader.read_event() {
            // The parser takes the end of the text for the end of a tag.
            _ if reader.get_ref().is_empty() && !text.ends_with('>') => Err(TRUNCATED.to_owned()),
            Ok(Event::Eof) | Err(quick_xml::Error::UnexpectedEof(_)) => Err(TRUNCATED.to_owned()),
            Ok(Event::Start(element)) => sieve.start(&element, root),
            Ok(Event::End(element)) if sieve.open.len() == 1 => return Ok(sieve.finish(element)),
            Ok(Event::End(element)) => sieve.end(element),
            Ok(Event::Text(text)) => text.unescape().map_err(malformed).and_then(|text| sieve.text(&text)),
            Ok(Event::CData(text)) => sieve.text(&String::from_utf8_lossy(&text)),
            Ok(_) => Ok(()),
            Err(cause) => Err(malformed(cause)),
        };
        taken.map_err(|cause| Error::new(source.name, Some(sieve.line), cause))?;
    }
}

fn malformed(cause: impl std::fmt::Display) -> String {
    format!("malformed XML: {cause}")
}

/// The role of an element inside one of the role `parent`, or `""` if it does not matter.
fn role(parent: &str, name: &[u8]) -> &'static str {
    match (parent, name) {
        ("map", b"tileset") => "tileset",
        ("map" | "group", b"layer") => "layer",
        ("map" | "group", b"group") => "group",
        ("map" | "group", b"objectgroup" | b"imagelayer") => "other layer",
        ("layer", b"data") => "data",
        ("data", b"chunk") => "chunk",
        ("data" | "chunk", b"tile") => "cell",
        ("tileset", b"tile") => "tile",
        ("tile", b"objectgroup") => "shapes",
        ("shapes", b"object") => "shape",
        ("shape", b"point") => "point",
        ("layer" | "group" | "tile" | "property", b"properties") => "properties",
        ("properties", b"property") => "property",
        _ => "",
    }
}

impl Sieve {
    fn start(&mut self, element: &BytesStart<'_>, root: &'static str) -> Result<(), String> {
        let name = String::from_utf8_lossy(element.name().0);
        let role = match self.open.last() {
            _ if self.open.len() == MAX_DEPTH => {
                return Err(format!("elements nest more than {MAX_DEPTH} deep"));
            }
            Some((parent, _)) => role(parent, name.as_bytes()),
            None if name == root => root,
            None => return Err(format!("not a Tiled {root}: the outer element is {}", quote(&name))),
        };
        let mut attributes = Attributes::of(element)?;
        let is_kept = self.take(role, &mut attributes)?;
        if is_kept {
            let pairs = attributes.0.iter().map(|(key, value)| (key.as_str(), value.as_str()));
            self.write(Event::Start(BytesStart::new(name).with_attributes(pairs)));
        }
        self.open.push((if is_kept || role != "tileset" { role } else { "" }, is_kept));
        Ok(())
    }

    /// Notes what an element says, amends it for the crate, and returns whether it belongs in the outline.
    fn take(&mut self, role: &str, attributes: &mut Attributes) -> Result<bool, String> {
        match role {
            "map" => {
                self.is_infinite = attributes.text("infinite") == "1";
                attributes.0.entry("version".to_owned()).or_default();
            }
            "tileset" => {
                let link = attributes.0.get("source").cloned().filter(|_| !self.open.is_empty());
                if !self.open.is_empty() {
                    self.sifted.tilesets.push((attributes.number("firstgid")?, link.clone()));
                }
                attributes.0.retain(|key, _| key == "name");
                let unused = [
                    ("firstgid", "1"),
                    ("tilecount", "0"),
                    ("columns", "0"),
                    ("tilewidth", "1"),
                    ("tileheight", "1"),
                ];
                attributes.0.extend(unused.map(|(key, value)| (key.to_owned(), value.to_owned())));
                return Ok(link.is_none());
            }
            "layer" => {
                self.layer = Attributes(attributes.0.clone());
                self.sifted.blocks.push(Vec::new());
            }
            "data" => {
                self.data = std::mem::take(attributes);
                if !self.is_infinite {
                    self.add_block(Rect::new((0, 0), self.layer.size()?));
                }
            }
            "chunk" => self
                .add_block(Rect::new((attributes.number("x")?, attributes.number("y")?), attributes.size()?)),
            "cell" => {
                let id = attributes.0.get("gid").map_or(Ok(0), |id| parse_id(id))?;
                match self.last_data() {
                    Some(Data::Ids(ids)) => ids.push(id),
                    _ => return Err("a <tile> lies outside any chunk, or in encoded data".to_owned()),
                }
            }
            // Every plain value is wanted as text.
            "property" if !matches!(attributes.text("type"), "class" | "list") => {
                attributes.0.remove("type");
            }
            "shape" => attributes.0.retain(|key, _| matches!(&**key, "name" | "type" | "class")),
            _ => {}
        }
        Ok(!matches!(role, "" | "data" | "chunk" | "cell"))
    }

    fn add_block(&mut self, area: Rect) {
        let (encoding, compression) =
            (self.data.text("encoding").to_owned(), self.data.text("compression").to_owned());
        let data = if encoding.is_empty() { Data::Ids(Vec::new()) } else { Data::Text(String::new()) };
        if let Some(blocks) = self.sifted.blocks.last_mut() {
            blocks.push(Block { area, line: Some(self.line), encoding, compression, data });
        }
    }

    fn last_data(&mut self) -> Option<&mut Data> {
        Some(&mut self.sifted.blocks.last_mut()?.last_mut()?.data)
    }

    fn text(&mut self, text: &str) -> Result<(), String> {
        match self.open.last() {
            Some(("property", _)) => self.write(Event::Text(BytesText::new(text))),
            Some(("data" | "chunk", _)) if !text.trim().is_empty() => match self.last_data() {
                Some(Data::Text(data)) => data.push_str(text),
                _ => return Err("tile data lies outside any chunk, or has no encoding".to_owned()),
            },
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self, element: BytesEnd<'_>) -> Result<(), String> {
        match self.open.pop() {
            Some(("layer", _)) if !self.is_infinite && self.last_data().is_none() => {
                return Err(format!("the layer {} has no data", quote(self.layer.text("name"))));
            }
            Some((_, true)) => self.write(Event::End(element)),
            _ => {}
        }
        Ok(())
    }

    fn finish(mut self, element: BytesEnd<'_>) -> Sifted {
        self.write(Event::End(element));
        self.sifted
    }

    fn write(&mut self, event: Event<'_>) {
        Writer::new(&mut self.sifted.outline).write_event(event).expect("writing to memory cannot fail");
    }
}

impl Attributes {
    fn of(element: &BytesStart<'_>) -> Result<Self, String> {
        let mut all = BTreeMap::new();
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute.map_err(malformed)?;
            let value = attribute.unescape_value().map_err(malformed)?;
            all.insert(String::from_utf8_lossy(attribute.key.0).into_owned(), value.into_owned());
        }
        Ok(Self(all))
    }

    fn text(&self, key: &str) -> &str {
        self.0.get(key).map_or("", String::as_str)
    }

    fn number<N: FromStr>(&self, key: &str) -> Result<N, String> {
        self.text(key)
            .parse()
            .map_err(|_| format!("`{key}` must be a 32-bit whole number, not {}", quote(self.text(key))))
    }

    fn size(&self) -> Result<[u32; 2], String> {
        Ok([self.number("width")?, self.number("height")?])
    }
}
