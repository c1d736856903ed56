//! What the fuzz targets share. A target fails by a panic, a hang or a huge allocation; an error is a pass.

use std::sync::LazyLock;

use giljabi::{
    Algorithm, AngleFinder, AngleQuery, Cell, Class, Edge, Finder, Layout, Link, Map, MapBuilder, Query,
    Spot, Stagger, Terrain,
};

/// Makes a function of bytes the fuzzer's target or, in an ordinary build, runs it on the files that are named.
#[macro_export]
macro_rules! target {
    ($run:ident) => {
        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| $run(bytes));

        #[cfg(not(fuzzing))]
        fn main() -> std::io::Result<()> {
            std::env::args_os().skip(1).try_for_each(|path| std::fs::read(path).map(|bytes| $run(&bytes)))
        }
    };
}

/// The bytes before the body of a saved file: the magic number, the version and the length.
const HEADER: usize = 24;

/// Mends the length and the checksum of a saved file, which no mutation would otherwise get past.
pub fn mend(file: &mut [u8]) {
    let Some(length) = file.len().checked_sub(HEADER + 4) else { return };
    file[HEADER - 8..HEADER].copy_from_slice(&(length as u64).to_le_bytes());
    let (sealed, checksum) = file.split_at_mut(HEADER + length);
    checksum.copy_from_slice(&crc32fast::hash(sealed).to_le_bytes());
}

/// Splits an input into a file, and after a form feed the file that it refers to.
pub fn two_files(bytes: &[u8]) -> (&[u8], &[u8]) {
    bytes.iter().position(|&byte| byte == b'\x0c').map_or((bytes, &[]), |at| (&bytes[..at], &bytes[at + 1..]))
}

/// Cells spread over a map, from its first to its last.
pub fn spread(map: &Map, count: usize) -> Vec<Cell> {
    let last = map.width() as usize * map.height() as usize - 1;
    (0..count).filter_map(|index| map.bounds().cells().nth(last * index / (count - 1))).collect()
}

/// Searches a map in each way that reads a bake, before and after an edit.
pub fn query(map: &mut Map) {
    let (cells, mut finder, mut angles) = (spread(map, 5), Finder::new(), AngleFinder::new());
    for edited in [cells[2], cells[1]] {
        for class in map.class_ids().take(2) {
            for (&from, &to) in cells.iter().flat_map(|from| cells.iter().map(move |to| (from, to))) {
                for algorithm in [Algorithm::Auto, Algorithm::AStar] {
                    let query = Query::new(from, to).class(class).algorithm(algorithm).or_nearest();
                    if let Some(path) = finder.find(map, &query).ok().and_then(|found| found.into_path()) {
                        std::hint::black_box((path.is_valid(map), path.cells().count()));
                    }
                }
                let query = AngleQuery::new(Spot::corner(from), Spot::corner(to)).class(class);
                drop(angles.find(map, &query));
            }
        }
        map.set(edited, Terrain::WALL).unwrap();
    }
}

/// The maps of the saved crowds and traffics, which hold no map of their own. The last has two floors.
pub fn unit_maps() -> &'static [Map] {
    static MAPS: LazyLock<Vec<Map>> = LazyLock::new(|| {
        let lane = "........\n.###.##.\n..3#....\n.####.#.\n......#>";
        let builder = |text: &str| text.parse::<MapBuilder>().unwrap();
        let mut fenced = builder(lane).edges(Edge::new((5, 0), (6, 0)).closed().both_ways()).build().unwrap();
        fenced.add_links([Link::new((0, 0), (7, 3), 2)]).unwrap();
        fenced.add_class(Class::new().size(2)).unwrap();
        let hexagons = builder(&format!("{lane}\n........")).layout(Layout::Hex(Stagger::OddColumns));
        let tower = builder(&format!("{lane}\n---\n{}", lane.replace('>', "<")));
        vec![fenced, hexagons.build().unwrap(), tower.build().unwrap()]
    });
    &MAPS
}
