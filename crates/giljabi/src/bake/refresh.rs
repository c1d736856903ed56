//! Bringing outdated bakes up to date, in slices.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::any::Any;

use super::{Baker, Index, PathIndex};
use crate::budget::{Budget, Status};
use crate::map::{Change, ClassId, Freshness, Map, View};
use crate::search::{Costs, Landmarks};

impl Map {
    /// Brings every outdated bake up to date with the map, until all are [whole](Freshness::Whole) or `budget` is
    /// spent. Call it in each frame with the work that is left. If no bake is outdated, it does nothing.
    ///
    /// Queries stay exact all the while, and the map may be edited between calls. Landmarks are repaired outward from
    /// the cells that have become cheaper, which is quick. Hub labels and the index for any-angle routes are built
    /// again, on a copy of the map that the first call makes. A bake that no longer fits in its memory limit is
    /// detached.
    ///
    /// ```
    /// use giljabi::{Budget, ClassId, Freshness, Map, Status, Terrain};
    /// let mut map: Map = "..3.\n.##.\n.2..".parse()?;
    /// map.bake(ClassId::DEFAULT)?;
    /// map.set((1, 1), Terrain::OPEN)?; // a tree is felled
    /// assert_eq!(map.freshness(ClassId::DEFAULT), Some(Freshness::Easier));
    /// while map.refresh(&mut Budget::work(10_000)) == Status::Pending {}
    /// assert_eq!(map.freshness(ClassId::DEFAULT), Some(Freshness::Whole));
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    pub fn refresh(&mut self, budget: &mut Budget) -> Status {
        // Queries ignore a bake whose map has become easier, so those come first.
        for outdated in [Freshness::Easier, Freshness::Harder] {
            for class in self.class_ids() {
                while self.freshness(class).is_some_and(|freshness| freshness == outdated) {
                    if budget.is_spent() {
                        return Status::Pending;
                    }
                    self.refresh_some(class, budget);
                }
            }
        }
        let mut is_whole = true;
        for class in self.class_ids() {
            match self.freshness(class) {
                // The edits were undone.
                Some(Freshness::Whole) => {
                    self.attachment_mut(class).into_iter().for_each(|held| held.job.0 = None);
                }
                freshness => is_whole &= freshness.is_none(),
            }
        }
        if is_whole { Status::Done } else { self.refresh(budget) }
    }

    /// The part of [`Map::refresh`] whose progress is saved and cloned with the map. Returns a class whose outdated bake
    /// must be built again instead, if there is one.
    pub(crate) fn repair_landmarks(&mut self, budget: &mut Budget) -> Option<ClassId> {
        let mut to_bake = None;
        for outdated in [Freshness::Easier, Freshness::Harder] {
            for class in self.class_ids() {
                while self.freshness(class) == Some(outdated) && !budget.is_spent() {
                    let is_repairable = |bake: super::Bake| {
                        matches!(*bake.index, Index { paths: PathIndex::Landmarks(_), sightlines: None, .. })
                    };
                    if !self.attached(class).is_some_and(is_repairable) {
                        to_bake = to_bake.or(Some(class));
                        break;
                    }
                    self.refresh_some(class, budget);
                }
            }
        }
        to_bake
    }

    /// Does some work, or changes the freshness.
    fn refresh_some(&mut self, class: ClassId, budget: &mut Budget) {
        let Some(index) = self.attached(class).map(|bake| bake.index) else { return };
        if !matches!(*index, Index { paths: PathIndex::Landmarks(_), sightlines: None, .. }) {
            return self.bake_again(class, &index, budget);
        }
        drop(index);
        // With the index out of the map, the map can be read while the index is changed.
        let Some(mut held) = self.take_attachment(class) else { return };
        if Arc::get_mut(&mut held.index).is_none()
            && let Some(index) = (&*held.index as &dyn Any).downcast_ref::<Index>()
        {
            held.index = Arc::new(index.clone());
        }
        let index = Arc::get_mut(&mut held.index).and_then(|index| (index as &mut dyn Any).downcast_mut());
        if let (Some(Index { paths: PathIndex::Landmarks(landmarks), .. }), Ok(view)) =
            (index, self.view(class))
        {
            let usable = landmarks.usable();
            let is_caught_up = held.difference.is_none();
            if is_caught_up {
                repair(landmarks, view, budget);
            } else if !landmarks.pay_debt(budget) {
                let work = held.difference.catch_up(&mut held.baseline, self, |change| match change {
                    Change::Cheaper(window) => landmarks.note_cheaper(view, window),
                    Change::Dearer => landmarks.note_dearer(),
                });
                landmarks.owe(work);
            }
            if landmarks.usable() != usable {
                held.print = self.fingerprint.with(held.print);
            }
        }
        self.put_attachment(class, held);
    }

    fn bake_again(&mut self, class: ClassId, index: &Index, budget: &mut Budget) {
        let job = self.attachment_mut(class).and_then(|held| held.job.0.take());
        let baker = match job.map(<Box<dyn Any + Send + Sync>>::downcast::<Baker>) {
            Some(Ok(baker)) => Ok(baker),
            _ => Baker::new(self, index.options).map(Box::new),
        };
        let Ok(mut baker) = baker else { return drop(self.take_attachment(class)) };
        match baker.step(budget).map(|bake| bake.map(|bake| self.attach(bake))) {
            Ok(Some(Ok(()))) => {}
            Ok(None) => self
                .attachment_mut(class)
                .into_iter()
                .zip([baker])
                .for_each(|(held, baker)| held.job.0 = Some(baker)),
            _ => drop(self.take_attachment(class)),
        }
    }
}

/// Works until the budget is spent, or a landmark has come into use or gone out of it.
fn repair(landmarks: &mut Landmarks, view: View<'_>, budget: &mut Budget) {
    let (usable, mut costs) = (landmarks.usable(), Costs::default());
    while !budget.is_spent() && landmarks.usable() == usable {
        if !landmarks.pay_debt(budget) {
            let Some(work) = landmarks.step(view, &mut costs) else { return };
            landmarks.owe(work);
        }
    }
}
