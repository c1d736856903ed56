//! Reading files, up to a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use giljabi::Roads;

use crate::source::Files;
use crate::{Error, Legend, MapFile, Result, parse_positions, parse_roads};

/// Holds the largest map in its most wasteful form, one cell and a CRLF a line.
const MAX_FILE_BYTES: u64 = 1 << 30;

impl Legend {
    /// Reads a map in any known format. It also reads the files that the map refers to, such as its tilesets. The path `-`
    /// means standard input.
    ///
    /// # Errors
    /// Fails if a file cannot be read or is larger than 1 GiB, or if [`Legend::parse_with`] refuses it.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<MapFile> {
        let path = path.as_ref();
        let (name, bytes) = read_input(path)?;
        let mut open = read_linked;
        #[cfg_attr(not(feature = "tiled"), allow(unused_mut))]
        let mut files = Files::new(&mut open);
        #[cfg(feature = "tiled")]
        files.disk.replace(crate::tiled::Disk::REAL);
        self.parse_linked(if path == Path::new("-") { Path::new(&name) } else { path }, &bytes, files)
    }
}

/// Reads a map that needs no legend. This is [`Legend::read`] with an empty legend.
///
/// # Errors
/// Fails for the same reasons as [`Legend::read`].
pub fn read_map(path: impl AsRef<Path>) -> Result<MapFile> {
    Legend::new().read(path)
}

/// Reads a road network from a DIMACS `.gr` file. If `positions` names a `.co` file, it also reads the positions of
/// the junctions from there. [`parse_roads`] explains how junctions are numbered. The path `-` means standard input.
///
/// # Errors
/// Fails if a file cannot be read, is larger than 1 GiB, is malformed or is cut short.
pub fn read_roads(path: impl AsRef<Path>, positions: Option<&Path>) -> Result<Roads> {
    let roads = read_input(path.as_ref()).and_then(|(name, bytes)| parse_roads(&name, &bytes))?;
    let Some(positions) = positions else { return Ok(roads) };
    read_input(positions).and_then(|(name, bytes)| parse_positions(&name, &bytes, roads))
}

/// The name for messages, and the contents.
pub(crate) fn read_input(path: &Path) -> Result<(String, Vec<u8>)> {
    let (name, bytes) = if path == Path::new("-") {
        ("standard input".into(), read_to_limit(io::stdin().lock()))
    } else {
        (path.to_string_lossy(), read_file(path))
    };
    let bytes = bytes.map_err(|cause| Error::access(&name, cause))?;
    Ok((name.into_owned(), bytes))
}

/// A map may not make us wait on a pipe or a device.
fn read_linked(path: &Path) -> io::Result<Vec<u8>> {
    if path.metadata()?.is_file() { read_file(path) } else { Err(io::Error::other("it is not a plain file")) }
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

pub(crate) fn check_length(bytes: u64) -> io::Result<()> {
    if bytes > MAX_FILE_BYTES {
        return Err(io::Error::other("the file is larger than the limit of 1 GiB"));
    }
    Ok(())
}
