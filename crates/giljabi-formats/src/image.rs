//! PNG images, a pixel a cell.

use std::io::{Cursor, ErrorKind};

use giljabi::Rect;
use png::{Decoder, DecodingError, Transformations};

use crate::sheet::{Kind, Sheet, checked_size};
use crate::source::Source;
use crate::{Legend, Result};

/// Deflate shrinks nothing further than this.
const GREATEST_COMPRESSION: u64 = 1032;
const SHADES: [&str; 2] = ["light", "dark"];

pub(crate) fn parse(source: Source<'_>, bytes: &[u8], legend: &Legend) -> Result<Sheet> {
    let truncated = || source.error("the image is truncated");
    let damaged = |error| match error {
        DecodingError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => truncated(),
        error => source.error(format!("the image is damaged: {error}")),
    };
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let header = decoder.read_header_info().map_err(damaged)?;
    let [width, height] = checked_size(source, "the image is", header.width.into(), header.height.into())?;
    let bits = u64::from(width) * u64::from(height) * header.bits_per_pixel() as u64;
    if bits / 8 > bytes.len() as u64 * GREATEST_COMPRESSION {
        return Err(truncated());
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;

    // Only the colours that the legend names get a kind of their own, since a photograph has millions.
    let named: Vec<_> =
        legend.selectors().flat_map(|text| text.split([',', ':'])).filter_map(colour).collect();
    let kind_of = |pixel: &[u8]| {
        let rgb = over_white(pixel);
        named.iter().position(|&(_, own)| own == rgb).map_or(shade(rgb), |index| SHADES.len() + index) as u32
    };
    let cells =
        samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).map(kind_of).collect();
    let colours = named.iter().map(|&(_, rgb)| {
        let spellings = named.iter().filter(|&&(_, own)| own == rgb).map(|&(name, _)| name);
        spellings.chain([SHADES[shade(rgb)]]).map(str::to_owned).collect()
    });
    let names = SHADES.iter().map(|&shade| vec![shade.to_owned()]).chain(colours);
    let kinds = names.map(|names| Kind { names, ..Kind::default() }).collect();
    let sheet = Sheet::flat(Rect::new((0, 0), [width, height]), cells, kinds);
    Ok(Sheet { default_walls: vec!["dark".into()], ..sheet })
}

/// Parses `#rrggbb`.
fn colour(text: &str) -> Option<(&str, [u8; 3])> {
    let digits = text.trim().strip_prefix('#').filter(|digits| digits.len() == 6)?;
    let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some((text.trim(), rgb))
}

/// The colour that a pixel shows on white paper, so that walls drawn on a clear ground read as they look.
fn over_white(pixel: &[u8]) -> [u8; 3] {
    let (rgb, alpha) = match *pixel {
        [grey] => return [grey; 3],
        [red, green, blue] => return [red, green, blue],
        [grey, alpha] => ([grey; 3], alpha),
        [red, green, blue, alpha] => ([red, green, blue], alpha),
        _ => unreachable!("a PNG pixel has one to four samples"),
    };
    rgb.map(|value| 255 - (u32::from(255 - value) * u32::from(alpha) / 255) as u8)
}

/// An index into [`SHADES`], by the luma of Rec. 601.
fn shade(rgb: [u8; 3]) -> usize {
    let [red, green, blue] = rgb.map(u32::from);
    usize::from(299 * red + 587 * green + 114 * blue < 128_000)
}
