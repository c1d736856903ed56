//! Editors' files, images, tables and roads.
#![cfg(all(feature = "csv", feature = "ldtk", feature = "png", feature = "tiled"))]

#[path = "../data/mod.rs"]
mod data;
mod images;
mod ldtk;
mod objects;
mod properties;
mod public_data;
mod roads;
mod rules;
mod shapes;
mod tables;
mod tiled;
mod tmx;
mod walls;
mod worlds;

use std::fmt::Debug;
use std::io;

use giljabi_formats::{Legend, MapFile, Result};

/// Parses the first file, which may refer to the others.
fn parse(legend: &Legend, files: &[(&str, &str)]) -> Result<MapFile> {
    legend.parse_with(files[0].0, files[0].1.as_bytes(), |path| {
        let file = files.iter().find(|(name, _)| path == std::path::Path::new(name));
        file.map(|(_, text)| text.as_bytes().to_vec()).ok_or(io::ErrorKind::NotFound.into())
    })
}

/// Each cell's cost under the file's class, with 0 for a wall.
fn costs(file: &MapFile) -> Vec<u16> {
    file.tiles().as_slice().iter().map(|&terrain| file.class().cost_of(terrain).unwrap_or(0)).collect()
}

/// The text map, with a space after each row but the last.
#[track_caller]
fn rows(file: Result<MapFile>) -> String {
    file.unwrap().to_string().trim_end().replace('\n', " ")
}

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "{message:?} lacks {cause:?}");
}

#[track_caller]
fn assert_noted(file: &Result<MapFile>, part: &str) {
    let notes = file.as_ref().unwrap().notes();
    assert!(notes.iter().any(|note| note.contains(part)), "{notes:?} lack {part:?}");
}

/// No part of a file may pass for the whole, or panic.
#[track_caller]
fn assert_every_cut_refused(legend: &Legend, name: &str, bytes: &[u8]) {
    legend.parse(name, bytes).unwrap();
    for length in 1..bytes.trim_ascii_end().len() {
        assert_refused(legend.parse(name, &bytes[..length]), "truncated");
    }
}
