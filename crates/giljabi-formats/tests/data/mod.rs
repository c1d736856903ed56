//! The public data, in the folder that `GILJABI_DATA` names.

use std::path::{Path, PathBuf};

pub(crate) fn data() -> PathBuf {
    std::env::var_os("GILJABI_DATA").expect("GILJABI_DATA must name the folder of benchmark data").into()
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

pub(crate) fn files(set: &str, extension: &str) -> Vec<PathBuf> {
    let mut files = files_under(&data().join(set));
    files.retain(|path| path.extension().is_some_and(|end| end == extension));
    assert!(!files.is_empty(), "no .{extension} file in {set}");
    files
}
