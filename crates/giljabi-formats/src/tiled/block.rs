//! The tile data of a layer or a chunk, in each of Tiled's encodings.

use std::io::Read;
use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use giljabi::Rect;
use ruzstd::decoding::StreamingDecoder;

use super::document::Data;
use crate::error::quote;

pub(super) struct Block {
    pub(super) area: Rect,
    pub(super) line: Option<usize>,
    pub(super) encoding: Rc<str>,
    pub(super) compression: Rc<str>,
    pub(super) data: Data,
}

impl Block {
    /// A global id for each cell, flags included. The area must be within the limits.
    pub(super) fn decode(self) -> Result<Vec<u32>, String> {
        let (width, height) = (self.area.width(), self.area.height());
        let count = width as usize * height as usize;
        let ids = match (self.data, &*self.encoding) {
            _ if count == 0 => return Err("it has no cells".to_owned()),
            (Data::Ids(ids), _) => ids,
            (Data::Text(text), "csv") => {
                let fields = text.split(',').map(str::trim).filter(|field| !field.is_empty());
                fields.map(parse_id).take(count + 1).collect::<Result<_, _>>()?
            }
            (Data::Text(text), "base64") => unpack(text, &self.compression, count)?,
            (Data::Text(_), other) => return Err(format!("unknown encoding {}", quote(other))),
        };
        match ids.len() {
            found if found < count => Err(format!("the data ends after {found} of {width}x{height} tiles")),
            found if found > count => Err(format!("the data goes on after {width}x{height} tiles")),
            _ => Ok(ids),
        }
    }
}

pub(super) fn parse_id(field: &str) -> Result<u32, String> {
    field.parse().map_err(|_| format!("{} is no tile id", quote(field)))
}

/// Unpacks at most one id more than `count`, however much the data would grow to.
fn unpack(mut text: String, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    text.retain(|letter| !letter.is_ascii_whitespace());
    let packed =
        BASE64_STANDARD.decode(text).map_err(|cause| format!("the base64 data is damaged: {cause}"))?;
    let damaged = |cause: &dyn std::fmt::Display| format!("the {compression} data is damaged: {cause}");
    let most_bytes = 4 * (count as u64 + 1);
    // Zstandard fills its window before it yields a byte. Its format advises encoders to stay within 8 MiB.
    let window = most_bytes.next_power_of_two().max(8 << 20);
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(
            StreamingDecoder::new_with_max_window_size(&packed[..], window)
                .map_err(|cause| damaged(&cause))?,
        ),
        other => return Err(format!("unknown compression {}", quote(other))),
    };
    let mut bytes = Vec::new();
    reader.take(most_bytes).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
    Ok(bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect())
}
