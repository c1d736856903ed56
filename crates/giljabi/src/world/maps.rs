//! A world's map, and what each side knows of it.

use alloc::boxed::Box;

use super::UnitDef;
use crate::crowd::Charts;
use crate::error::Result;
use crate::geom::{Pos, Rect};
use crate::map::{ClassId, Map};
use crate::sense::Fog;

#[derive(Clone)]
pub(super) struct Maps {
    pub(super) real: Map,
    pub(super) fogs: [Option<Box<Fog>>; UnitDef::MAX_SIDES],
}

impl Maps {
    /// The map on which a side plans.
    #[inline]
    pub(super) fn chart(&self, side: u8) -> &Map {
        self.fogs.get(usize::from(side)).and_then(Option::as_deref).map_or(&self.real, Fog::map)
    }

    pub(super) fn charts(&self) -> Charts<'_> {
        let mut charts = Charts::new(&self.real);
        for (side, fog) in (0..).zip(&self.fogs) {
            fog.iter().for_each(|fog| charts.set(side, fog.map()));
        }
        charts
    }

    /// Tells the fogs of any new class.
    pub(super) fn match_classes(&mut self) -> Result<()> {
        self.fogs.iter_mut().flatten().try_for_each(|fog| fog.match_classes(&self.real).map(drop))
    }

    /// Has a side look round from a cell.
    pub(super) fn look(&mut self, side: u8, from: Pos, radius: u32) {
        if let Some(fog) = &mut self.fogs[usize::from(side)] {
            let looked = fog.look(&self.real, self.real.frame.place(from), radius);
            debug_assert!(looked.is_ok(), "the fog fits the map, and the cell is on it");
        }
    }

    /// Shows a side the cells that a unit of this class would cover at `pos`.
    pub(super) fn touch(&mut self, side: u8, class: ClassId, pos: Pos) {
        let (Some(fog), Ok(view)) = (&mut self.fogs[usize::from(side)], self.real.view(class)) else {
            return;
        };
        for cell in view.cells_under(pos) {
            let revealed = fog.reveal(
                &self.real,
                Rect::new(view.frame.cell(cell), (1, 1)).on_floor(view.frame.floor_of(cell)),
            );
            debug_assert!(revealed.is_ok(), "the fog fits the map, and the cell is on it");
        }
    }
}
