//! Refreshing the map's outdated bakes with what is left of a step's budget.
//!
//! [`Map::refresh`] would do, but a bake that it is building again is lost when the map is saved or cloned. The copy would
//! get its bake in a later step than the original, and would no longer move in the same way. So the crowd runs that job
//! itself, and can bring it back to where it was.

use alloc::boxed::Box;

use super::Crowd;
use crate::bake::Baker;
use crate::budget::Budget;
use crate::map::{ClassId, Map};
use crate::stored::stored;

const CELLS_COPIED_A_WORK: usize = 8;

/// A bake that is being built again.
pub(super) struct Rebake {
    class: ClassId,
    /// As it was when the job began.
    map: Box<Map>,
    spent: u64,
    /// `None` in a clone or a loaded crowd, until it has repeated the work.
    baker: Option<Baker>,
}

stored!(struct Rebake { class, map, spent; baker });

impl Clone for Rebake {
    fn clone(&self) -> Self {
        Self { class: self.class, map: self.map.clone(), spent: self.spent, baker: None }
    }
}

impl Crowd {
    pub(crate) fn refresh_bakes(&mut self, map: &mut Map, budget: &mut Budget) {
        if let Some(class) = map.repair_landmarks(budget)
            && self.rebake.is_none()
            && !budget.is_spent()
        {
            budget.spend((map.frame.cell_count() / CELLS_COPIED_A_WORK) as u64);
            self.rebake = Some(Rebake { class, map: Box::new(map.clone()), spent: 0, baker: None });
        }
        let Some(job) = self.rebake.as_mut().filter(|_| !budget.is_spent()) else { return };
        // The game may have baked the map itself, or detached the bake.
        let is_wanted =
            map.freshness(job.class).is_some_and(|freshness| freshness != crate::Freshness::Whole);
        let options = job.map.attached(job.class).map(|bake| bake.options()).filter(|_| is_wanted);
        let Some(options) = options else { return self.rebake = None };

        let before = budget.spent();
        let mut run = || {
            let baker = match &mut job.baker {
                Some(baker) => baker,
                None => {
                    let baker = job.baker.insert(Baker::new(&job.map, options)?);
                    if let Some(bake) = baker.step(&mut Budget::work(job.spent))? {
                        return Ok(Some(bake));
                    }
                    baker
                }
            };
            baker.step(budget)
        };
        match run().and_then(|bake| bake.map(|bake| map.attach(bake)).transpose()) {
            Ok(None) => job.spent = job.spent.saturating_add(budget.spent() - before),
            Ok(Some(())) => self.rebake = None,
            // It no longer fits in its memory limit.
            Err(_) => {
                map.detach(job.class);
                self.rebake = None;
            }
        }
    }
}
