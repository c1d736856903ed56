//! Times a short query in Rust. Its twins in C and C# do the same work.

use std::hint::black_box;
use std::time::Instant;

use giljabi::{Finder, Map, Query, Rect, Terrain};

const QUERIES: u32 = 100_000;

fn main() -> giljabi::Result<()> {
    let mut map = Map::new(64, 64)?;
    map.fill(Rect::new((12, 8), (1, 5)), Terrain::WALL)?;
    let mut finder = Finder::new();
    let (mut fastest, mut total) = (f64::INFINITY, 0.0);
    for _ in 0..20 {
        let start = Instant::now();
        total = 0.0;
        for number in 0..QUERIES {
            let outcome =
                finder.find(&map, &Query::new((10, 8 + (number % 5) as i32), black_box((15, 10))))?;
            total += outcome.path().map_or(0.0, |path| path.cost().to_f64() + path.waypoints().len() as f64);
        }
        fastest = fastest.min(start.elapsed().as_secs_f64());
    }
    println!("Rust: {:.2} microseconds, sum {total:.0}", fastest * 1e6 / f64::from(QUERIES));
    Ok(())
}
