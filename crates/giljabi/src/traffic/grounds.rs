//! The map as each kind of unit sees it.

use alloc::vec::Vec;

use super::agent::Agent;
use super::ground::Ground;
use super::mover::Mover;
use crate::map::{Map, View};
use crate::overlay::Overlay;

/// The extra costs of each side.
pub(super) type Overlays = [Overlay; Agent::MAX_SIDES];

pub(super) struct Grounds<'a> {
    /// By class.
    views: Vec<View<'a>>,
    overlays: Overlays,
}

impl<'a> Grounds<'a> {
    pub(super) fn new(map: &'a Map, overlays: &Overlays) -> Self {
        let views = map.class_ids().filter_map(|class| map.view(class).ok()).collect();
        Self { views, overlays: overlays.clone() }
    }

    /// The size of the agent's class, or `None` if the map lacks that class.
    pub(super) fn unit_size(&self, agent: &Agent) -> Option<u8> {
        self.views.get(usize::from(agent.class.0)).map(|view| view.layer.class.size)
    }

    #[inline(always)]
    pub(super) fn of(&self, agent: &Agent) -> Ground<'_> {
        self.get(agent.class.0, agent.side)
    }

    #[inline(always)]
    pub(super) fn of_mover(&self, mover: &Mover) -> Ground<'_> {
        self.get(mover.class, mover.side)
    }

    #[inline(always)]
    fn get(&self, class: u8, side: u8) -> Ground<'_> {
        Ground::new(&self.views[usize::from(class)], &self.overlays[usize::from(side)])
    }
}
