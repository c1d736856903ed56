//! Writes the C header and the C# declarations. With `--check`, it only reports those that are out of date.

mod c;
mod csharp;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The modules of `giljabi-c`, in the order in which the header presents them. Any other module comes after these.
const ORDER: &str = "enums failure values handles map map_info edit projection overlay goal query path finder range \
                     field angle bake sight fog crowd crowd_units crowd_orders traffic traffic_units";

fn sources(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| !file.ends_with("lib.rs"));
    files.sort_by_key(|file| {
        let rank = ORDER.split(' ').position(|name| file.file_stem().is_some_and(|stem| stem == name));
        (rank.unwrap_or(usize::MAX), file.clone())
    });
    Ok(files)
}

fn main() -> Result<ExitCode> {
    let bindings = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let sources = sources(&bindings.join("c/src"))?;
    let outputs = [
        ("c/include/giljabi.h", c::header(&bindings.join("c"), &sources)?),
        ("csharp/src/Generated/Enums.cs", csharp::enums(&bindings.join("c/src/enums.rs"))?),
        ("csharp/src/Generated/Native.cs", csharp::functions(&sources)?),
    ];

    let only_checks = env::args().any(|argument| argument == "--check");
    let mut exit_code = ExitCode::SUCCESS;
    for (name, text) in outputs {
        let file = bindings.join(name);
        if fs::read_to_string(&file).is_ok_and(|old| old == text) {
            continue;
        }
        if only_checks {
            eprintln!("bindings/{name} is out of date. Run `cargo run -p giljabi-generate`.");
            exit_code = ExitCode::FAILURE;
        } else {
            fs::write(file, text)?;
        }
    }
    Ok(exit_code)
}
