//! All of the crate's contact with the file system.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::{Error, MapFile, Result};

/// Holds the largest map in its most wasteful form, one cell and a CRLF a line.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// Reads a map in any known format; see [`MapFile::parse`]. The path `-` means standard input.
///
/// # Errors
/// If the file cannot be read, is larger than 1 GiB, or is not a well-formed map.
pub fn read_map(path: impl AsRef<Path>) -> Result<MapFile> {
    let path = path.as_ref();
    let (name, bytes) = if path == Path::new("-") {
        ("standard input".into(), read_to_limit(io::stdin().lock()))
    } else {
        (path.to_string_lossy(), read_file(path))
    };
    MapFile::parse(&name, &bytes.map_err(|cause| Error::new(&name, None, cause))?)
}

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    check_length(file.metadata()?.len())?;
    read_to_limit(file)
}

fn read_to_limit(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    check_length(source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

fn check_length(bytes: u64) -> io::Result<()> {
    if bytes > MAX_FILE_BYTES {
        return Err(io::Error::other("the file is larger than the limit of 1 GiB"));
    }
    Ok(())
}
