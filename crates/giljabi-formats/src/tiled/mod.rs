//! Maps and worlds of the Tiled editor. Its XML and its JSON are each read into a [`document`], which becomes a sheet.

mod block;
mod disk;
mod document;
mod element;
mod frame;
mod json;
mod map;
mod objects;
mod properties;
mod tileset;
mod world;
mod xml;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use kurbo::Vec2;

pub(crate) use self::disk::Disk;
use self::frame::Frame;
use self::objects::Template;
use self::properties::{Project, Types};
use self::tileset::Tileset;
use crate::legend::Ground;
use crate::sheet::{Kind, Sheet, named_for_walls};
use crate::source::{Files, Source, within};
use crate::{Legend, Result};

/// The top four bits of a global id flip and turn the tile.
const ID_BITS: u32 = 0x0fff_ffff;

/// A world whose art is missing could otherwise have a note for each of thousands of files.
const MOST_NOTES: usize = 12;

/// Builds one sheet from a map, or from all the maps of a world.
struct Reader<'a, 'f> {
    /// The name of the file that was asked for.
    name: &'a str,
    is_world: bool,
    files: &'a mut Files<'f>,
    sheet: Sheet,
    types: Types,
    /// Each linked file is read once.
    tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Rc<Template>>,
    tileset_count: usize,
    /// The kind for a tileset's serial number, a tile's id in it, and that tile's global id.
    kinds: HashMap<(usize, u32, u32), u32>,
    tile_count: u64,
    /// The message for old JSON, which takes a pass over the file to make.
    too_old: Option<String>,
    notes_left_out: usize,
}

pub(crate) fn parse(source: Source<'_>, text: &str, legend: &Legend, files: &mut Files<'_>) -> Result<Sheet> {
    let map = match read_map(source, text) {
        Err(_) if is_json(text) && (source.has_extension("world") || json::is_world(text)) => None,
        map => Some(map?),
    };
    let mut reader = Reader {
        name: source.name,
        is_world: map.is_none(),
        files,
        sheet: Sheet::new(vec![Kind { is_blank: true, ..Kind::default() }]),
        types: Types::default(),
        tilesets: BTreeMap::new(),
        templates: BTreeMap::new(),
        tileset_count: 0,
        kinds: HashMap::new(),
        tile_count: 0,
        too_old: None,
        notes_left_out: 0,
    };
    reader.read_project(source, legend)?;
    match map {
        Some((map, frame)) => {
            reader.set_frame(&frame, Vec2::ZERO);
            reader.sheet.bounds = reader.add_map(source, text, map, &frame, Vec2::ZERO)?;
        }
        None => reader.add_world(source, text)?,
    }
    let Reader { mut sheet, types, notes_left_out, .. } = reader;
    sheet.notes.extend((notes_left_out > 0).then(|| format!("there are {notes_left_out} more such notes")));
    let names = sheet.layers.iter().flat_map(|layer| &layer.path).map(|name| &**name);
    sheet.default_walls = named_for_walls(names).into_iter().map(Into::into).collect();
    sheet.tilesets.sort_by_key(|&(_, first)| first);
    Ok(Sheet { vocabulary: types.vocabulary, ..sheet })
}

/// A file of either form may link to files of either.
fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

fn read_map(source: Source<'_>, text: &str) -> Result<(document::Map, Frame)> {
    let map = if is_json(text) { json::map(source, text)? } else { xml::map(source, text)? };
    let frame = Frame::new(&map).map_err(|cause| source.error(cause))?;
    Ok((map, frame))
}

/// The message for another of Tiled's files, such as a "tileset".
fn not_a_map(sort: &str) -> String {
    format!("not a Tiled map, but a {sort}; open a map that belongs to it")
}

impl Reader<'_, '_> {
    /// A project that was only found nearby may be unreadable, since the map may have nothing to do with it.
    fn read_project(&mut self, source: Source<'_>, legend: &Legend) -> Result<()> {
        let found = || (self.files.disk?.find_project)(source.path);
        let Some(path) = legend.project.clone().or_else(found) else {
            self.sheet.lacks_project = true;
            return Ok(());
        };
        let uses_properties = legend.selectors().any(|text| text.starts_with("property:"))
            || legend.grounds.iter().any(|ground| matches!(ground, Ground::CostProperty(_)));
        match (self.fetch_project(source, &path), legend.project.is_some()) {
            (Ok(project), is_named) => {
                self.types = Types::new(project);
                if uses_properties && !is_named {
                    self.note(format!("the default properties of classes are from the project {path:?}"));
                }
            }
            (Err(error), true) => return Err(error),
            (Err(error), false) if uses_properties => {
                self.sheet.lacks_project = true;
                self.note(format!("the project is not used: {error}"));
            }
            (Err(_), false) => {}
        }
        Ok(())
    }

    fn fetch_project(&mut self, source: Source<'_>, path: &Path) -> Result<Project> {
        let text = source.fetch("project", path, self.files)?;
        within(path, |own| own.json("a Tiled project", &text))
    }

    /// The cells are drawn `offset` pixels from where `frame` has them.
    fn set_frame(&mut self, frame: &Frame, offset: Vec2) {
        (self.sheet.grid, self.sheet.geometry) = (frame.grid.clone(), frame.geometry);
        let moved = frame.geometry.projection.map(|own| own.offset([offset.x as f32, offset.y as f32]));
        self.sheet.geometry.projection = moved.and_then(|projection| projection.ok());
    }

    /// Records that a tile of this tileset is on the map.
    fn mark_used(&mut self, tileset: &Tileset) {
        if self.sheet.missing_tileset.is_none() {
            self.sheet.missing_tileset = tileset.missing.clone();
        }
    }

    fn note(&mut self, note: String) {
        if self.sheet.notes.len() == MOST_NOTES {
            self.notes_left_out += 1;
        } else if !self.sheet.notes.contains(&note) {
            self.sheet.notes.push(note);
        }
    }
}
