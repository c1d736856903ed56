//! Tells the formats apart, and hands a file to its reader.

use std::io;
use std::path::Path;

use crate::lines::{Lines, decode};
use crate::source::{Files, Source};
use crate::{Legend, MapFile, Result, dimacs, moving_ai, saved, text_map};

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Text,
    MovingAi,
    Csv,
    Png,
    Tmx,
    TiledJson,
    Ldtk,
    Saved,
}

impl Legend {
    /// Parses the contents of a map in any known format. It reads no file. `name` appears in messages, and its
    /// extension tells whether the map is a CSV file.
    ///
    /// # Errors
    /// Fails for the same reasons as [`Legend::parse_with`]. Also fails if the map needs another file.
    pub fn parse(&self, name: &str, bytes: &[u8]) -> Result<MapFile> {
        self.parse_with(name, bytes, |_| Err(io::Error::other("a map in memory can refer to no other file")))
    }

    /// Parses a map whose files you load yourself, for example from an archive or from an engine's assets.
    ///
    /// `path` is where the map is, and `bytes` is its contents. This method calls `open` for each tileset, template,
    /// level or map that it refers to. The path that it passes is the map's folder joined with the name in the map. If `open`
    /// fails for a file that the legend does not need, you get a [note](MapFile::notes) and no error.
    ///
    /// # Errors
    /// Fails if a file is malformed or exceeds a limit. Also fails if the legend names something that the file does
    /// not have, or does not make clear which tiles are walls. In those two cases, the message lists what you can
    /// choose from.
    pub fn parse_with(
        &self,
        path: impl AsRef<Path>,
        bytes: &[u8],
        mut open: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<MapFile> {
        self.parse_linked(path.as_ref(), bytes, Files::new(&mut open))
    }

    pub(crate) fn parse_linked(&self, path: &Path, bytes: &[u8], mut files: Files<'_>) -> Result<MapFile> {
        let mut file = self.parse_any(path, bytes, &mut files)?;
        file.linked_files = files.linked;
        Ok(file)
    }

    fn parse_any(&self, path: &Path, bytes: &[u8], files: &mut Files<'_>) -> Result<MapFile> {
        let name = path.to_string_lossy();
        let source = Source { name: &name, path };
        let png = bytes.starts_with(b"\x89PNG").then_some(Format::Png);
        let binary = png.or(saved::is_saved(bytes).then_some(Format::Saved));
        let text = decode(if binary.is_some() { &[] } else { bytes });
        let format = binary.map_or_else(|| self.format_of(source, &text), Ok)?;
        self.check_applies(source, format)?;
        // Which of the readers use it depends on the features.
        let _ = &files;
        let plain = |file: MapFile| file.with_class(self.class.clone());
        match format {
            Format::Saved => saved::parse(&name, bytes),
            Format::Text => text_map::parse(&name, &text).map(plain),
            Format::MovingAi => {
                Ok(plain(MapFile::new(&name, moving_ai::parse_map(Lines::new(&name, &text))?)))
            }
            #[cfg(feature = "csv")]
            Format::Csv => crate::table::parse(source, &text, self)?.paint(source, self),
            #[cfg(feature = "png")]
            Format::Png => crate::image::parse(source, bytes, self)?.paint(source, self),
            #[cfg(feature = "tiled")]
            Format::Tmx | Format::TiledJson => {
                crate::tiled::parse(source, &text, self, files)?.paint(source, self)
            }
            #[cfg(feature = "ldtk")]
            Format::Ldtk => crate::ldtk::parse(source, &text, self, files)?.paint(source, self),
            #[allow(unreachable_patterns, reason = "reached when a feature is off")]
            _ => Err(source.error("this format needs a feature of giljabi-formats that is turned off")),
        }
    }

    fn format_of(&self, source: Source<'_>, text: &str) -> Result<Format> {
        let first_line = Lines::new(source.name, text).next().unwrap_or_default();
        let named = |extensions: &[&str]| extensions.iter().any(|extension| source.has_extension(extension));
        Ok(match first_line.trim_start().chars().next() {
            _ if named(&["csv", "tsv"]) => Format::Csv,
            // A text map may begin with stairs.
            Some('<') if named(&["tmx"]) || first_line.parse::<giljabi::Tiles>().is_err() => Format::Tmx,
            Some('{') if is_ldtk(text) => Format::Ldtk,
            Some('{') => Format::TiledJson,
            _ if named(&["png", "jpg", "jpeg", "gif", "bmp", "webp"]) => {
                return Err(source.error("this is not a PNG image, the only kind that can be read"));
            }
            _ if named(&["tmx", "tmj", "json", "world", "ldtk", "ldtkl"]) => {
                return Err(source.error("the file begins as neither XML nor a JSON object"));
            }
            _ if dimacs::has_header(Lines::new(source.name, text)) => {
                return Err(source.error("this is a DIMACS road network, not a grid of cells"));
            }
            _ if self.separator.is_some() || self.picks_tiles() && first_line.contains([',', ';', '\t']) => {
                Format::Csv
            }
            _ if moving_ai::is_header(first_line) => Format::MovingAi,
            // People save text maps as `.map` too, so the extension only decides how to explain a bad first line.
            _ if named(&["map"]) && first_line.parse::<giljabi::Tiles>().is_err() => Format::MovingAi,
            _ => Format::Text,
        })
    }

    fn check_applies(&self, source: Source<'_>, format: Format) -> Result<()> {
        let is_tiled = matches!(format, Format::Tmx | Format::TiledJson);
        let picks_tiles = self.picks_tiles() || self.cost_scale.is_some() || !self.links.is_empty();
        // One legend can thus open the whole of either editor's world.
        if (self.level.is_some() || self.has_all_levels && !is_tiled) && format != Format::Ldtk {
            Err(source.error("a level was chosen, but only LDtk files have levels"))
        } else if self.project.is_some() && !is_tiled {
            Err(source.error("a Tiled project was given, but this is not a Tiled map"))
        } else if self.separator.is_some() && format != Format::Csv {
            Err(source.error("a separator was given, but this is not a CSV file"))
        } else if format == Format::Saved && (picks_tiles || self.class != giljabi::Class::new()) {
            Err(source.error("what blocks and what costs was settled when this map was saved"))
        } else if picks_tiles && matches!(format, Format::Text | Format::MovingAi) {
            Err(source.error(
                "this map's letters say what blocks and what costs; it has no layers or tiles to choose",
            ))
        } else {
            Ok(())
        }
    }
}

/// Looks for keys that LDtk always writes and Tiled never does. A search of the text also knows a truncated file.
fn is_ldtk(json: &str) -> bool {
    ["\"jsonVersion\"", "\"layerInstances\""].iter().any(|key| {
        json.match_indices(key).any(|(at, _)| json[at + key.len()..].trim_start().starts_with(':'))
    })
}
