//! Finds the files that a map or a world needs but does not name.

use std::io;
use std::path::{Path, PathBuf};

use regex_lite::RegexBuilder;

/// The map's own folder and five above it. A project is seldom further from its maps.
const FOLDERS_SEARCHED: usize = 6;
/// Matching takes time in proportion to the size of the compiled pattern.
const MAX_PATTERN_BYTES: usize = 1 << 16;

/// A file's name, and the two numbers that a pattern finds in it.
type Match = (String, [f64; 2]);

/// It holds pointers, so that a program that reads only from memory links neither folders nor patterns.
#[derive(Clone, Copy)]
pub(crate) struct Disk {
    pub(super) find_project: fn(&Path) -> Option<PathBuf>,
    pub(super) find_maps: fn(&Path, &str) -> Result<Vec<Match>, String>,
}

impl Disk {
    pub(crate) const REAL: Self = Self { find_project, find_maps };
}

/// In order, since the file system's own order differs between machines.
fn file_names(folder: &Path) -> io::Result<Vec<String>> {
    let mut names: Vec<_> =
        folder.read_dir()?.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
    names.sort();
    Ok(names)
}

fn find_project(map: &Path) -> Option<PathBuf> {
    map.canonicalize().ok()?.ancestors().skip(1).take(FOLDERS_SEARCHED).find_map(|folder| {
        let names = file_names(folder).ok()?;
        names.iter().find(|name| name.ends_with(".tiled-project")).map(|name| folder.join(name))
    })
}

fn find_maps(folder: &Path, pattern: &str) -> Result<Vec<Match>, String> {
    let pattern = RegexBuilder::new(pattern).size_limit(MAX_PATTERN_BYTES).build();
    let pattern = pattern.map_err(|cause| format!("cannot be used: {cause}"))?;
    if pattern.captures_len() != 3 {
        return Err("must capture two numbers, x and y".to_owned());
    }
    let names = file_names(folder).map_err(|cause| format!("cannot be tried on the folder: {cause}"))?;
    let position = |name: String| {
        let found = pattern.captures(&name)?;
        // As in Tiled, what is no number counts as 0.
        let numbers = [1, 2].map(|group| found.get(group).and_then(|text| text.as_str().parse::<i32>().ok()));
        Some((name, numbers.map(|number| f64::from(number.unwrap_or(0)))))
    };
    Ok(names.into_iter().filter_map(position).filter(|(name, _)| folder.join(name).is_file()).collect())
}
