//! Tiled and LDtk files with their objects, worlds and linked files, under legends that use each selector.
#![cfg_attr(fuzzing, no_main)]

use std::io::ErrorKind;

use giljabi::Map;
use giljabi_formats::Legend;

giljabi_fuzz::target!(run);

/// Form feeds separate the files. The first is opened, and each is named by its number.
fn run(bytes: &[u8]) {
    let files: Vec<_> = bytes.split(|&byte| byte == b'\x0c').collect();
    let legends = [
        Legend::new(),
        Legend::new().all_levels().links("Things"),
        Legend::new().walls("shape:any").floor("Ground").cost("Things", 3),
        Legend::new()
            .project("3")
            .walls("property:solid")
            .cost("terrain:Water", 2)
            .cost_property("cost")
            .cost_scale(2),
        Legend::new().level("1").walls("tag:Solid").walls("group:Hard").cost("class:Door", 9),
    ];
    for legend in legends {
        let opened = legend.parse_with("0", files[0], |path| {
            let file = path.to_str().and_then(|name| files.get(name.parse::<usize>().ok()?));
            file.map(|bytes| bytes.to_vec()).ok_or(ErrorKind::NotFound.into())
        });
        // A small file may hold a large map, which is slow but no fault.
        let Some(file) = opened.ok().filter(|file| file.tiles().as_slice().len() <= 1 << 12) else {
            continue;
        };
        std::hint::black_box((file.to_string(), file.start().ok()));
        let map = file.into_map().expect("the edges, links and places of a file fit its map");
        let ends = giljabi_fuzz::spread(&map, 2);
        drop(map.path(ends[0], ends[1]));
        let loaded = Map::from_bytes(&map.to_bytes()).expect("what was saved loads");
        assert!(loaded.place_names().eq(map.place_names()) && loaded.edges().eq(map.edges()));
    }
}
