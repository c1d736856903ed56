//! giljabi's own files, which hold a whole [`Map`] with its bakes, or a [`World`].

use std::path::Path;
use std::sync::Arc;

use giljabi::world::World;
use giljabi::{ClassId, Map};

use crate::read::{check_length, read_input};
use crate::write::{cannot_write, save_file};
use crate::{Error, MapFile, Result, text_map};

/// Writes a map with its floors, classes, links, edges, places and bakes, and returns the length of the file in bytes.
///
/// If the write fails, an older file stays as it was. A file that is replaced keeps its permissions, and symbolic
/// links to it still work. [`save_file`] has the details.
///
/// ```
/// use giljabi::{ClassId, Map};
/// use giljabi_formats::{load_map, save_map};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("yard.giljabi");
/// let mut map: Map = "....\n.##.\n....".parse()?;
/// map.bake(ClassId::DEFAULT)?;
/// save_map(&path, &map)?;
/// assert!(load_map(&path)?.attached(ClassId::DEFAULT).is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Fails if the file cannot be written. Also fails if it would be larger than 1 GiB, because such a file could not be
/// read back.
pub fn save_map(path: impl AsRef<Path>, map: &Map) -> Result<u64> {
    save_to_load(path.as_ref(), &map.to_bytes())
}

/// Writes a world in the same way as [`save_map`] writes a map, and returns the length of the file in bytes.
///
/// # Errors
/// Fails for the same reasons as [`save_map`].
pub fn save_world(path: impl AsRef<Path>, world: &World) -> Result<u64> {
    save_to_load(path.as_ref(), &world.to_bytes())
}

/// Reads a file that [`save_world`] wrote. The path `-` means standard input.
///
/// # Errors
/// Fails if the file cannot be read or is larger than 1 GiB, or if [`World::from_bytes`] refuses it.
pub fn load_world(path: impl AsRef<Path>) -> Result<World> {
    let (name, bytes) = read_input(path.as_ref())?;
    World::from_bytes(&bytes).map_err(|cause| Error::new(&name, None, cause))
}

/// Refuses what would be too long to read back.
fn save_to_load(path: &Path, bytes: &[u8]) -> Result<u64> {
    check_length(bytes.len() as u64).map_err(|cause| cannot_write(path, cause))?;
    save_file(path, bytes).map(|()| bytes.len() as u64)
}

/// Reads a file that [`save_map`] wrote. The path `-` means standard input. [`read_map`](crate::read_map) can also
/// read such a file, as well as the other formats.
///
/// # Errors
/// Fails if the file cannot be read or is larger than 1 GiB, or if [`Map::from_bytes`] refuses it.
pub fn load_map(path: impl AsRef<Path>) -> Result<Map> {
    read_input(path.as_ref()).and_then(|(name, bytes)| decode(&name, &bytes))
}

/// Looks only at what comes before the magic number's line ends, so that a spoilt file is still known.
pub(crate) fn is_saved(bytes: &[u8]) -> bool {
    bytes.starts_with(&Map::MAGIC[..8])
}

fn decode(name: &str, bytes: &[u8]) -> Result<Map> {
    if is_saved(bytes) && !bytes.starts_with(&Map::MAGIC) {
        let cause = "the file is damaged: it is cut short, or was copied as text with new line ends";
        return Err(Error::new(name, None, cause));
    }
    Map::from_bytes(bytes).map_err(|cause| Error::new(name, None, cause))
}

pub(crate) fn parse(name: &str, bytes: &[u8]) -> Result<MapFile> {
    let map = decode(name, bytes)?;
    let class = map.class(ClassId::DEFAULT).cloned().unwrap_or_default();
    let mut file = MapFile::new(name, map.tiles()).with_class(class);
    (file.origin, file.geometry.layout) = (map.origin(), Some(map.layout()));
    (file.further_floors, file.stairs) = (map.floor_tiles().skip(1).collect(), text_map::stairs_of(&map));
    for name in map.place_names() {
        map.places(name).iter().for_each(|&place| file.add_place(name, place));
    }
    file.saved = Some(Arc::new(map));
    Ok(file)
}

/// Gives `map`, which has the same cells, the further classes, links and edges of `saved`, and the bakes that fit it.
pub(crate) fn carry_over(saved: &Map, map: &mut Map) -> giljabi::Result<()> {
    // Links and edges can name classes, so those come first.
    for class in saved.class_ids().skip(1).filter_map(|id| saved.class(id)) {
        map.add_class(class.clone())?;
    }
    map.add_links(saved.links())?;
    map.add_edges(saved.edges())?;
    if same_frame(saved, map) {
        saved
            .class_ids()
            .skip(1)
            .filter_map(|id| saved.attached(id))
            .try_for_each(|bake| map.attach(bake))?;
    }
    Ok(())
}

fn same_frame(a: &Map, b: &Map) -> bool {
    (a.layout(), a.wrap()) == (b.layout(), b.wrap())
}
