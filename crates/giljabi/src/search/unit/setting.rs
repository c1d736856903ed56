//! A unit on a map, as a search remembers it between slices.

use super::departure::Departure;
use super::mover::Mover;
use super::turns::PerTurn;
use crate::error::{Error, Result};
use crate::geom::{Cell, Frame};
use crate::map::{ClassId, Fingerprint, Map, Rule};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Setting {
    pub(crate) frame: Frame,
    pub(crate) fingerprint: Fingerprint,
    pub(crate) class: ClassId,
    pub(crate) rule: Rule,
    pub(crate) departure: Departure,
    pub(crate) quarter_turn: u64,
    pub(crate) has_long_diagonals: bool,
    pub(crate) per_turn: Option<PerTurn>,
}

impl Setting {
    #[inline]
    pub(crate) fn new(map: &Map, mover: &Mover) -> Result<Self> {
        let view = map.view(mover.class)?;
        let (start, rule) = (view.frame.pos(mover.start)?, view.layer.rule);
        if mover.facing == Some(Cell::default()) {
            return Err(Error::NoDirection);
        }
        let facing = mover.facing.map(|offset| view.frame.heading(start, offset, rule.dirs()));
        Ok(Self {
            frame: map.frame,
            fingerprint: map.fingerprint,
            class: mover.class,
            rule,
            departure: Departure::new(view, start, facing, mover.leave_blocked_start),
            quarter_turn: mover.quarter_turn.0,
            has_long_diagonals: view.has_long_diagonals(),
            per_turn: None,
        })
    }
}

/// A stand-in until a search starts.
impl Default for Setting {
    fn default() -> Self {
        Self {
            frame: Frame::square(crate::Rect::new((0, 0), (1, 1))),
            fingerprint: Fingerprint::default(),
            class: ClassId::DEFAULT,
            rule: Rule::Eight,
            departure: Departure::default(),
            quarter_turn: 0,
            has_long_diagonals: true,
            per_turn: None,
        }
    }
}
