//! giljabi as an outside program for `peers`, so that two builds can take turns in one run.
//!
//! The argument is the name of an algorithm, or `baked`. This file must also compile as an example of release
//! 0.1.0, so it uses only the standard library and the API of that release.

use std::error::Error;
use std::hint::black_box;

use giljabi::{Algorithm, ClassId, Finder, Map, Query};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let mode = host::argument().ok_or("usage: driver ALGORITHM|baked")?;
    let algorithm = if mode == "baked" { Algorithm::Auto } else { mode.parse()? };
    let (mut map, queries) = read_workload()?;
    if mode == "baked" {
        map.bake(ClassId::DEFAULT)?;
    }
    host::write_line("ready");

    let mut finder = Finder::new();
    while host::read_line().is_some() {
        let mut lengths = Vec::with_capacity(queries.len());
        let began = host::nanos();
        for &[x, y, goal_x, goal_y] in &queries {
            let outcome = finder.find(&map, &Query::new((x, y), (goal_x, goal_y)).algorithm(algorithm))?;
            lengths.push(black_box(&outcome).path().map_or(-1.0, |path| path.cost().to_f64()));
        }
        let nanos = host::nanos() - began;
        let lengths: Vec<String> = lengths.iter().map(f64::to_string).collect();
        host::write_line(&format!("{nanos} {}", lengths.join(" ")));
    }
    Ok(())
}

/// The map, and the start and the goal of each query.
fn read_workload() -> Result<(Map, Vec<[i32; 4]>)> {
    let next_line = || -> Result<String> { Ok(host::read_line().ok_or("the input ended early")?) };
    let [_, height, count] = numbers(&next_line()?)?;
    let rows: Vec<String> = (0..height).map(|_| next_line()).collect::<Result<_>>()?;
    let queries = (0..count).map(|_| numbers(&next_line()?)).collect::<Result<_>>()?;
    Ok((rows.join("\n").replace('@', "#").parse()?, queries))
}

fn numbers<const N: usize>(line: &str) -> Result<[i32; N]> {
    let numbers = line.split_whitespace().map(|word| Ok(word.parse()?)).collect::<Result<Vec<i32>>>()?;
    Ok(numbers.try_into().map_err(|_| format!("expected {N} numbers, not {line:?}"))?)
}

#[cfg(not(target_family = "wasm"))]
mod host {
    use std::sync::LazyLock;
    use std::time::Instant;

    pub(crate) fn argument() -> Option<String> {
        std::env::args().nth(1)
    }

    pub(crate) fn read_line() -> Option<String> {
        std::io::stdin().lines().next()?.ok()
    }

    pub(crate) fn write_line(line: &str) {
        println!("{line}");
    }

    pub(crate) fn nanos() -> u64 {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed().as_nanos() as u64
    }
}

/// WebAssembly has no streams and no clock of its own, so `wasm.mjs` provides them.
#[cfg(target_family = "wasm")]
#[allow(unsafe_code, reason = "an import is declared in an unsafe block, even if it is safe to call")]
mod host {
    pub(crate) use read_line as argument;

    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// Negative at the end of the input.
        safe fn read_byte() -> i32;
        safe fn write_byte(byte: u8);
        pub(crate) safe fn nanos() -> u64;
    }

    pub(crate) fn read_line() -> Option<String> {
        let mut line = String::new();
        loop {
            match u8::try_from(read_byte()).ok()? {
                b'\n' => return Some(line),
                byte => line.push(byte.into()),
            }
        }
    }

    pub(crate) fn write_line(line: &str) {
        line.bytes().chain([b'\n']).for_each(|byte| write_byte(byte));
    }
}
