use giljabi_formats::{Legend, MapFile};
use png::{BitDepth, ColorType, Encoder};

use crate::{assert_refused, rows};

fn image(width: u32, colour: ColorType, depth: BitDepth, row: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[255, 255, 255, 0, 0, 0]);
    }
    encoder.write_header().unwrap().write_image_data(row).unwrap();
    bytes
}

#[test]
fn dark_is_wall_in_every_colour_type_and_clear_is_open() {
    for (colour, depth, row) in [
        (ColorType::Grayscale, BitDepth::One, &[0b0110_0000][..]),
        (ColorType::Grayscale, BitDepth::Eight, &[127, 128, 255]),
        (ColorType::Grayscale, BitDepth::Sixteen, &[0, 255, 255, 0, 255, 255]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 255, 0, 0, 255, 255]),
        (ColorType::Indexed, BitDepth::One, &[0b1000_0000]),
        (ColorType::Rgb, BitDepth::Eight, &[0, 0, 255, 0, 255, 0, 255, 255, 255]),
        (ColorType::Rgba, BitDepth::Eight, &[0, 0, 0, 200, 0, 0, 0, 0, 0, 0, 0, 50]),
    ] {
        assert_eq!(rows(MapFile::parse("a", &image(3, colour, depth, row))), "#..", "{colour:?} {depth:?}");
    }
}

#[test]
fn colours_can_block_and_cost() {
    let bytes = image(3, ColorType::Rgb, BitDepth::Eight, &[0, 0, 0, 0, 0, 255, 255, 255, 255]);
    let read = |legend: Legend| legend.parse("a.png", &bytes);
    assert_eq!(rows(read(Legend::new().cost("#0000FF", 4))), "#4.");
    assert_eq!(rows(read(Legend::new().walls("tile:#0000ff,light"))), ".##");
    assert_eq!(rows(read(Legend::new().floor("dark").cost("#0000ff", 2))), ".2#");
    assert_refused(read(Legend::new().walls("blue")), "there is no tile \"blue\"");
}

#[test]
fn a_truncated_or_oversized_image_is_refused() {
    let bytes = image(3, ColorType::Grayscale, BitDepth::Eight, &[0, 1, 2]);
    // The last twelve bytes are the end mark, and the four before them a checksum.
    (4..bytes.len() - 16)
        .for_each(|length| assert_refused(MapFile::parse("a.png", &bytes[..length]), "truncated"));
    for (side, cause) in [(8193, "8193x8193, past the limit of 67108864"), (8192, "truncated")] {
        let mut header = Vec::new();
        drop(Encoder::new(&mut header, side, side).write_header().unwrap());
        assert_refused(MapFile::parse("a.png", &header), cause);
    }
    assert_refused(MapFile::parse("a.png", b"\xff\xd8\xff\xe0"), "not a PNG image");
}
