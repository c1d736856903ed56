//! A bake's hold on a map: what the map was when it was baked, and a running count of how it differs now.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::Any;
use core::cmp::Ordering;
use core::fmt::Debug;

use super::links::Hops;
use super::{Class, ClassId, Map, Terrain, View};
use crate::geom::{Frame, Pos};

/// How a map has changed since a class was baked. If you undo the changes, the bake is [`Freshness::Whole`]
/// again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Freshness {
    /// Nothing has changed for the class.
    Whole,
    /// Cells or links have only become more expensive, been blocked or been removed. Most queries can still
    /// use the bake.
    Harder,
    /// At least one cell or link has become cheaper, been opened or been added. Queries ignore the bake.
    Easier,
}

/// All that a bake depends on.
#[derive(Debug)]
pub(crate) struct Baseline {
    pub(crate) frame: Frame,
    pub(crate) class: Class,
    pub(crate) terrain: Vec<Terrain>,
    pub(crate) links: Hops,
}

impl Baseline {
    pub(crate) fn memory_bytes(&self) -> usize {
        size_of::<Self>() + self.terrain.len() + size_of_val(&self.links.0[..])
    }
}

/// What was baked, of types that only later modules know.
pub(crate) trait Baked: Any + Debug + Send + Sync {
    fn parts(&self) -> [&dyn Any; 2];
}

impl<'a> View<'a> {
    /// The part of the class's bake that has this type, unless the map has become easier and it may be wrong.
    #[inline]
    pub(crate) fn baked<Part: Any>(self) -> Option<(&'a Part, Freshness)> {
        let attachment = self.layer.attachment.as_ref()?;
        let part = attachment.index.parts().into_iter().find_map(|part| part.downcast_ref())?;
        Some((part, attachment.freshness())).filter(|found| found.1 != Freshness::Easier)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Attachment {
    pub(crate) baseline: Arc<Baseline>,
    pub(crate) index: Arc<dyn Baked>,
    /// Tells one bake from another, for a search that is paused while they are swapped.
    pub(crate) print: u64,
    /// How many cells and links cost more than they did, and how many less.
    harder: u32,
    easier: u32,
}

impl Attachment {
    pub(crate) fn freshness(&self) -> Freshness {
        match (self.harder, self.easier) {
            (0, 0) => Freshness::Whole,
            (_, 0) => Freshness::Harder,
            _ => Freshness::Easier,
        }
    }

    /// Notes that something that cost `baked` goes from `old` to `new`, where `None` is impassable.
    fn note<T: Ord + Copy>(&mut self, baked: Option<T>, old: Option<T>, new: Option<T>) {
        for (cost, change) in [(old, -1), (new, 1)] {
            match (cost.is_none(), cost).cmp(&(baked.is_none(), baked)) {
                Ordering::Greater => self.harder = self.harder.wrapping_add_signed(change),
                Ordering::Less => self.easier = self.easier.wrapping_add_signed(change),
                Ordering::Equal => {}
            }
        }
    }

    pub(super) fn note_tile(&mut self, index: usize, old: Terrain, new: Terrain) {
        let [baked, old, new] =
            [self.baseline.terrain[index], old, new].map(|tile| self.baseline.class.cost_of(tile));
        self.note(baked, old, new);
    }

    pub(super) fn note_link(&mut self, from: Pos, to: Pos, old: Option<u64>, new: Option<u64>) {
        self.note(self.baseline.links.cost(from, to), old, new);
    }
}

impl Map {
    /// The class is known.
    pub(crate) fn baseline(&self, class: ClassId) -> Baseline {
        let class = self.layers[usize::from(class.0)].class.clone();
        Baseline {
            frame: self.frame,
            class,
            terrain: self.terrain.clone(),
            links: Hops(self.links.iter().copied().collect()),
        }
    }

    /// A copy of the map with one known class alone, as its default.
    pub(crate) fn snapshot(&self, class: ClassId) -> Self {
        let mut layer = self.layers[usize::from(class.0)].clone();
        layer.attachment = None;
        let (terrain, census, links) = (self.terrain.clone(), self.census.clone(), self.links.clone());
        Self { terrain, census, links, layers: alloc::vec![layer], ..*self }
    }

    /// The class is known, and the baseline has this map's frame.
    pub(crate) fn hold(
        &mut self,
        class: ClassId,
        baseline: Arc<Baseline>,
        index: Arc<dyn Baked>,
        print: u64,
    ) {
        let mut attachment = Attachment { baseline: baseline.clone(), index, print, harder: 0, easier: 0 };
        if baseline.terrain != self.terrain {
            for (index, (&baked, &now)) in baseline.terrain.iter().zip(&self.terrain).enumerate() {
                if baked != now {
                    attachment.note_tile(index, baked, now);
                }
            }
        }
        for hop in &baseline.links.0 {
            attachment.note_link(hop.near, hop.far, Some(hop.cost), None);
        }
        for hop in self.links.iter() {
            attachment.note_link(hop.near, hop.far, None, Some(hop.cost));
        }
        self.layers[usize::from(class.0)].attachment = Some(attachment);
    }

    pub(crate) fn release(&mut self, class: ClassId) {
        if let Some(layer) = self.layers.get_mut(usize::from(class.0)) {
            layer.attachment = None;
        }
    }

    /// Returns how the map has changed since `class` was baked, or `None` if the class has no bake.
    pub fn freshness(&self, class: ClassId) -> Option<Freshness> {
        self.view(class).ok()?.layer.attachment.as_ref().map(Attachment::freshness)
    }

    pub(super) fn attachments(&mut self) -> impl Iterator<Item = &mut Attachment> {
        self.layers.iter_mut().filter_map(|layer| layer.attachment.as_mut())
    }
}
