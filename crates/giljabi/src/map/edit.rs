//! Changing the terrain.

use alloc::vec::Vec;

use super::{Effect, Map, Terrain, Tiles};
use crate::error::Result;
use crate::geom::{Cell, Place, Pos, Rect, Window};

impl Map {
    /// Changes the terrain of one cell.
    ///
    /// # Errors
    /// The cell is outside the map.
    pub fn set(&mut self, cell: impl Into<Place>, terrain: Terrain) -> Result<()> {
        self.set_each(&[(self.frame.pos(cell)?, terrain)]);
        Ok(())
    }

    /// Changes the terrain of scattered cells in one edit, which repairs the map's indexes only once. If a cell is given
    /// twice, the later terrain counts.
    ///
    /// # Errors
    /// A cell is outside the map. The map is not changed.
    pub fn set_many(&mut self, changes: impl IntoIterator<Item = (impl Into<Place>, Terrain)>) -> Result<()> {
        let changes = changes.into_iter().map(|(cell, terrain)| Ok((self.frame.pos(cell)?, terrain)));
        self.set_each(&changes.collect::<Result<Vec<_>>>()?);
        Ok(())
    }

    /// Sets every cell of a rectangle to one terrain.
    ///
    /// # Errors
    /// Part of the rectangle is outside the map. The map is not changed.
    pub fn fill(&mut self, area: Rect, terrain: Terrain) -> Result<()> {
        self.edit(area, |_| terrain)
    }

    /// Copies `tiles` onto the map, with their top-left cell at `corner`.
    ///
    /// # Errors
    /// Some of the tiles would be outside the map. The map is not changed.
    pub fn stamp(&mut self, corner: impl Into<Place>, tiles: &Tiles) -> Result<()> {
        let Place { floor, cell: corner } = corner.into();
        self.edit(tiles.placed_at(corner).on_floor(floor), |cell| {
            tiles.as_slice()[((cell.y - corner.y) * tiles.width() as i32 + (cell.x - corner.x)) as usize]
        })
    }

    /// Changes scattered cells in one edit.
    pub(crate) fn set_each(&mut self, changes: &[(Pos, Terrain)]) {
        self.apply(changes.iter().copied(), changes.iter().map(|&(pos, _)| Window::of(pos)));
    }

    fn edit(&mut self, area: Rect, terrain_at: impl Fn(Cell) -> Terrain) -> Result<()> {
        let (frame, window) = (self.frame, self.frame.window(area)?);
        self.apply(window.positions().map(|pos| (pos, terrain_at(frame.cell(pos)))), [window].into_iter());
        Ok(())
    }

    /// `windows` cover every position of `changes`.
    fn apply(
        &mut self,
        changes: impl Iterator<Item = (Pos, Terrain)>,
        windows: impl Iterator<Item = Window> + Clone,
    ) {
        let (before, mut effect) = (self.fingerprint, Effect::default());
        let (mut last_change, mut other_terrains) = (None, false);
        for (pos, new) in changes {
            let index = self.frame.index(pos);
            let old = core::mem::replace(&mut self.terrain[index], new);
            if old != new {
                if last_change.replace((old, new)) != Some((old, new)) {
                    for layer in &self.layers {
                        // Less one, a forbidden terrain is the dearest.
                        let [old, new] =
                            [old, new].map(|terrain| layer.costs[terrain.index()].wrapping_sub(1));
                        effect.changed.insert_if(layer.id, new != old);
                        effect.easier.insert_if(layer.id, new < old);
                    }
                }
                self.census[old.index()] -= 1;
                self.census[new.index()] += 1;
                other_terrains |= self.census[old.index()] == 0 || self.census[new.index()] == 1;
                self.fingerprint.toggle_tile(index, old);
                self.fingerprint.toggle_tile(index, new);
                self.attachments().for_each(|attachment| attachment.note_tile(index, old, new));
            }
        }
        debug_assert_eq!(
            self.census.iter().sum::<u32>() as usize,
            self.frame.floor_window(0).area() * usize::from(self.frame.floors),
            "the census counts each cell"
        );
        if last_change.is_some() {
            self.edit_log.record(before, windows.clone(), effect);
            self.with_layers(|layer, contents| {
                if other_terrains {
                    layer.survey_costs(contents.census);
                } else {
                    layer.prices.recount(contents.census);
                }
                layer.repair(contents, windows.clone());
            });
        }
    }
}
