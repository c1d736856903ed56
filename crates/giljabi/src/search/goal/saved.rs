//! A goal in a saved file.

use super::kind::{Goal, GoalKind, Part};
use crate::bytes::{Reader, Writer};
use crate::error::{Error, Result};
use crate::geom::Rect;
use crate::map::Map;
use crate::stored::{Anywhere, Stored};

const UNKNOWN_KIND: Error = Error::Damaged { cause: "a goal is of no known kind" };

impl Stored for Goal {
    fn store(&self, out: &mut Writer) {
        match &self.0 {
            GoalKind::Cell(cell) => (0_u8, *cell).store(out),
            GoalKind::Any(cells) => {
                out.put(1_u8);
                cells.store(out);
            }
            GoalKind::Within { radius, centre } => (2_u8, (*radius, *centre)).store(out),
            GoalKind::Parts(parts) => {
                out.put(3_u8);
                parts.store(out);
            }
        }
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        let goal = Self(match input.get::<u8>()? {
            0 => GoalKind::Cell(Stored::restore(input, map)?),
            1 => GoalKind::Any(Stored::restore(input, map)?),
            2 => GoalKind::Within { radius: input.get()?, centre: Stored::restore(input, map)? },
            3 => GoalKind::Parts(Stored::restore(input, map)?),
            _ => return Err(UNKNOWN_KIND),
        });
        goal.check_on(&map.frame).or(Err(Error::Damaged { cause: "a goal is out of range" }))?;
        Ok(goal)
    }
}

impl Stored for Part {
    fn store(&self, out: &mut Writer) {
        Anywhere(self.anchor()).store(out);
        match *self {
            Self::Cell(_) => out.put(0_u8),
            Self::Beside(area) => (1_u8, (area.width(), area.height())).store(out),
            Self::Ring { min, max, sight, .. } => (2_u8, ((min, max), sight)).store(out),
        }
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        let Anywhere(anchor) = Stored::restore(input, map)?;
        Ok(match input.get::<u8>()? {
            0 => Self::Cell(anchor),
            1 => Self::Beside(Rect::new(anchor.cell, input.get::<[u32; 2]>()?).on_floor(anchor.floor)),
            2 => {
                let ((min, max), sight) = Stored::restore(input, map)?;
                Self::Ring { min, max, centre: anchor, sight }
            }
            _ => return Err(UNKNOWN_KIND),
        })
    }
}
