//! A `.world` file, which lays maps side by side.

use kurbo::Vec2;
use serde::Deserialize;

use super::frame::Frame;
use super::{Reader, read_map};
use crate::Result;
use crate::error::{list, quote};
use crate::sheet::Level;
use crate::source::{Source, within};

/// Each is compiled, and tried on every file in the folder.
const MAX_PATTERNS: usize = 256;

#[derive(Default, Deserialize)]
#[serde(default)]
struct World {
    maps: Vec<Entry>,
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
}

impl Reader<'_, '_> {
    pub(super) fn add_world(&mut self, source: Source<'_>, text: &str) -> Result<()> {
        let World { mut maps, patterns } = source.json("a Tiled world", text)?;
        if patterns.len() > MAX_PATTERNS {
            return Err(source.error(format!("the world has more than the limit of {MAX_PATTERNS} patterns")));
        }
        for pattern in &patterns {
            maps.extend(self.matches(source, pattern)?);
        }
        // The first map's frame, and where in the world the centre of cell 0,0 is drawn.
        let (mut first, mut moved) = (None::<(Frame, Vec2)>, Vec::new());
        let mut missing = None;
        for Entry { file_name, x, y } in maps {
            let (path, position) = (source.resolve(&file_name), Vec2::new(x, y));
            // Tiled also shows a world without the maps that have been deleted since.
            let text = match source.fetch("map", &path, self.files) {
                Ok(text) => text,
                Err(error) if self.files.is_past_limit() => return Err(error),
                Err(error) => {
                    self.note(format!("{}. Its cells are walls", error.cause()));
                    missing.get_or_insert(error);
                    continue;
                }
            };
            let (map, frame) = within(&path, |own| read_map(own, &text))?;
            let refusal = |cause: &str| source.error(format!("the map {} {cause}", quote(&file_name)));
            let snapped = |frame: &Frame, offset: Vec2| {
                let node = frame.grid.node_at(offset.to_point()).ok_or_else(|| refusal("is too far away"))?;
                Ok((node, offset - frame.grid.pixels(node)))
            };
            let drawn = position + frame.centre;
            if first.as_ref().is_some_and(|(first, _)| !first.fits(&frame)) {
                return Err(refusal("differs from the first in its orientation or its tile size"));
            }
            let (frame, origin) = &*match &mut first {
                Some(first) => first,
                // The cells are laid so that the first map lies on them exactly.
                empty => {
                    let rest = snapped(&frame, position)?.1;
                    self.set_frame(&frame, rest);
                    let origin = frame.centre + rest;
                    empty.insert((frame, origin))
                }
            };
            let (shift, rest) = snapped(frame, drawn - *origin)?;
            moved.extend((rest.hypot() > 0.5).then(|| quote(&file_name)));
            let area = within(&path, |own| self.add_map(own, &text, map, frame, frame.grid.pixels(shift)))?;
            self.sheet.levels.push(Level {
                label: quote(&file_name),
                layers_end: self.sheet.layers.len(),
                area,
                shift,
                floor: 0,
            });
        }
        if first.is_none() {
            return Err(missing.unwrap_or_else(|| source.error("the world has no map")));
        }
        if !moved.is_empty() {
            self.note(format!("these maps lie between cells, and are moved to the nearest: {}", list(moved)));
        }
        self.sheet.fit_levels(source)
    }

    /// The maps in the world's folder whose names fit a pattern.
    fn matches(&mut self, source: Source<'_>, pattern: &Pattern) -> Result<Vec<Entry>> {
        let refusal = |cause: &str| source.error(format!("the pattern {} {cause}", quote(&pattern.regexp)));
        let disk =
            self.files.disk.ok_or_else(|| refusal("needs a folder to search; list the maps in the world"))?;
        let found =
            (disk.find_maps)(&source.resolve("."), &pattern.regexp).map_err(|cause| refusal(&cause))?;
        if found.is_empty() {
            self.note(refusal("fits no file").cause().to_owned());
        }
        let entry = |(file_name, [x, y]): (String, [f64; 2])| Entry {
            file_name,
            x: x * pattern.multiplier_x.unwrap_or(1.0) + pattern.offset_x,
            y: y * pattern.multiplier_y.unwrap_or(1.0) + pattern.offset_y,
        };
        Ok(found.into_iter().map(entry).collect())
    }
}
