//! Text, Moving AI, Tiled, LDtk, PNG and CSV maps, under several legends.
#![cfg_attr(fuzzing, no_main)]

use giljabi_formats::Legend;

giljabi_fuzz::target!(run);

fn run(bytes: &[u8]) {
    let (map, linked) = match bytes.strip_prefix(b"\x89PNG") {
        Some(_) => (&mended_png(bytes)[..], &[][..]),
        None => giljabi_fuzz::two_files(bytes),
    };
    let legends = [
        ("map", Legend::new()),
        ("map", Legend::new().walls("1").cost("2", 300).level("1")),
        ("map", Legend::new().walls("tile:1").cost_property("cost")),
        ("map", Legend::new().floor("#ffffff").cost("dark", 2)),
        ("map.csv", Legend::new().walls("0").cost_values()),
    ];
    for (name, legend) in legends {
        let Ok(file) = legend.parse_with(name, map, |_| Ok(linked.to_vec())) else { continue };
        // A small file may hold a large map, which is slow but no fault.
        if file.tiles().as_slice().len() <= 1 << 12 {
            std::hint::black_box((file.to_string(), file.start().ok()));
            let Ok(map) = file.into_map() else { continue };
            let ends = giljabi_fuzz::spread(&map, 2);
            drop(map.path(ends[0], ends[1]));
        }
    }
}

/// Mends the checksum of each chunk.
fn mended_png(bytes: &[u8]) -> Vec<u8> {
    let mut png = bytes.to_vec();
    let mut rest = png.get_mut(8..).unwrap_or_default();
    while let Some((length, chunk)) = rest.split_first_chunk_mut()
        && let Some((named, after)) = chunk.split_at_mut_checked(4 + u32::from_be_bytes(*length) as usize)
        && let Some((checksum, next)) = after.split_first_chunk_mut()
    {
        (*checksum, rest) = (crc32fast::hash(named).to_be_bytes(), next);
    }
    png
}
