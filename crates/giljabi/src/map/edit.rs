//! Changing the terrain.

use super::{Effect, Map, Terrain, Tiles};
use crate::error::Result;
use crate::geom::{Cell, Pos, Rect, Window};

impl Map {
    /// Changes the terrain of one cell.
    ///
    /// # Errors
    /// The cell is outside the map.
    pub fn set(&mut self, cell: impl Into<[i32; 2]>, terrain: Terrain) -> Result<()> {
        let cell = Cell::of(cell);
        self.frame.pos(cell)?;
        self.fill(Rect::new(cell, (1, 1)), terrain)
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
    pub fn stamp(&mut self, corner: impl Into<[i32; 2]>, tiles: &Tiles) -> Result<()> {
        let corner = Cell::of(corner);
        self.edit(tiles.placed_at(corner), |cell| {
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
                    for (class, layer) in self.layers.iter().enumerate() {
                        // Less one, a forbidden terrain is the dearest.
                        let [old, new] =
                            [old, new].map(|terrain| layer.costs[terrain.index()].wrapping_sub(1));
                        effect.changed.insert_if(class, new != old);
                        effect.easier.insert_if(class, new < old);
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
            self.terrain.len(),
            "the census counts each cell"
        );
        if last_change.is_some() {
            self.edit_log.record(before, windows.clone(), effect);
            for layer in &mut self.layers {
                if other_terrains {
                    layer.survey_costs(&self.census);
                } else {
                    layer.prices.recount(&self.census);
                }
                layer.repair(&self.frame, &self.terrain, &self.links, windows.clone());
            }
        }
    }
}
