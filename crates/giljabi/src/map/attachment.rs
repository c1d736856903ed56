//! A bake's hold on a map: what the map was when it was baked, and a running count of how it differs now.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt::Debug;

use super::difference::Difference;
use super::links::Hops;
use super::{Class, ClassId, ClassSet, EdgeKey, EditLog, Hop, Map, Terrain, Toll, View};
use crate::geom::{Frame, Pos};

/// How a map has changed since a class was baked. If you undo the changes, the bake is [`Freshness::Whole`]
/// again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Freshness {
    /// Nothing has changed for the class.
    Whole,
    /// Cells, edges or links have only become more expensive, been blocked or been removed. Most queries can still
    /// use the bake.
    Harder,
    /// At least one cell, edge or link has become cheaper, been opened or been added. Queries ignore the bake until
    /// [`Map::refresh`] has repaired it.
    Easier,
}

crate::names::named!(Freshness, "freshness", {
    Whole => "whole",
    Harder => "harder",
    Easier => "easier",
});

/// All that a bake depends on.
#[derive(Clone, Debug)]
pub(crate) struct Baseline {
    pub(crate) frame: Frame,
    pub(crate) class: Class,
    pub(crate) terrain: Vec<Terrain>,
    pub(crate) class_id: ClassId,
    /// Only those that the class may use.
    pub(crate) links: Hops,
    /// The steps that are not free for the class.
    pub(crate) tolls: BTreeMap<EdgeKey, Toll>,
}

impl Baseline {
    pub(crate) fn memory_bytes(&self) -> usize {
        size_of::<Self>()
            + self.terrain.len()
            + size_of_val(&self.links.0[..])
            + self.tolls.len() * size_of::<(EdgeKey, Toll)>()
    }
}

/// What was baked, of types that only later modules know.
pub(crate) trait Baked: Any + Debug + Send + Sync {
    fn parts(&self) -> [&dyn Any; 2];

    /// How the baseline compares with what the index was made for. They differ only while a repair is under way.
    fn freshness(&self) -> Freshness;
}

impl<'a> View<'a> {
    /// The part of the class's bake that has this type, unless the map has become easier and it may be wrong.
    #[inline]
    pub(crate) fn baked<Part: Any>(self) -> Option<(&'a Part, Freshness)> {
        let attachment = self.layer.attachment.as_ref()?;
        let part = attachment.index.parts().into_iter().find_map(|part| part.downcast_ref())?;
        Some((part, attachment.difference.freshness())).filter(|found| found.1 != Freshness::Easier)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Attachment {
    pub(crate) baseline: Arc<Baseline>,
    pub(crate) index: Arc<dyn Baked>,
    /// Tells one bake from another, for a search that is paused while they are swapped.
    pub(crate) print: u64,
    pub(crate) difference: Difference,
    pub(crate) job: Job,
}

/// A new bake in the making, of a type that only later modules know. A copy of the map starts it again.
#[derive(Debug, Default)]
pub(crate) struct Job(pub(crate) Option<Box<dyn Any + Send + Sync>>);

impl Clone for Job {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Attachment {
    fn freshness(&self) -> Freshness {
        match [self.difference.freshness(), self.index.freshness()] {
            [Freshness::Easier, _] | [_, Freshness::Easier] => Freshness::Easier,
            [Freshness::Whole, freshness] | [freshness, _] => freshness,
        }
    }

    pub(super) fn note_tile(&mut self, index: usize, old: Terrain, new: Terrain) {
        self.difference.note_tile(&self.baseline, index, old, new);
    }

    pub(super) fn note_toll(&mut self, key: EdgeKey, new: Toll) {
        self.difference.note_toll(&self.baseline, key, new);
    }

    pub(super) fn note_link(&mut self, from: Pos, to: Pos, old: Option<u64>, new: Option<u64>) {
        self.difference.note_link(&self.baseline, from, to, old, new);
    }
}

impl Map {
    /// The class is known.
    pub(crate) fn baseline(&self, class: ClassId) -> Baseline {
        let layer = &self.layers[usize::from(class.0)];
        Baseline {
            frame: self.frame,
            class: layer.class.clone(),
            class_id: layer.id,
            terrain: self.terrain.clone(),
            links: Hops(self.links_for(layer.id).collect()),
            tolls: self.edges.tolls_for(layer.id).collect(),
        }
    }

    /// The links that a class may use, in order. They do not say which other classes may.
    pub(super) fn links_for(&self, class: ClassId) -> impl Iterator<Item = Hop> {
        self.links
            .iter()
            .filter(move |hop| hop.classes.contains(class))
            .map(|&hop| Hop { classes: ClassSet::ALL, ..hop })
    }

    /// A copy of the map with one known class alone, as its default.
    pub(crate) fn snapshot(&self, class: ClassId) -> Self {
        let mut layer = self.layers[usize::from(class.0)].clone();
        layer.attachment = None;
        let (terrain, census, links) = (self.terrain.clone(), self.census.clone(), self.links.clone());
        Self {
            terrain,
            census,
            links,
            edges: self.edges.clone(),
            layers: alloc::vec![layer],
            edit_log: EditLog::default(),
            places: BTreeMap::new(),
            ..*self
        }
    }

    /// The class is known, and the baseline has this map's frame.
    pub(crate) fn hold(
        &mut self,
        class: ClassId,
        baseline: Arc<Baseline>,
        index: Arc<dyn Baked>,
        print: u64,
    ) {
        let difference = Difference::new(&baseline, self);
        self.put_attachment(class, Attachment { baseline, index, print, difference, job: Job::default() });
    }

    /// The class is known.
    pub(crate) fn put_attachment(&mut self, class: ClassId, attachment: Attachment) {
        self.layers[usize::from(class.0)].attachment = Some(attachment);
    }

    pub(crate) fn attachment_mut(&mut self, class: ClassId) -> Option<&mut Attachment> {
        self.layers.get_mut(usize::from(class.0))?.attachment.as_mut()
    }

    pub(crate) fn take_attachment(&mut self, class: ClassId) -> Option<Attachment> {
        self.layers.get_mut(usize::from(class.0))?.attachment.take()
    }

    /// Returns how the map has changed since `class` was baked, or `None` if the class has no bake.
    pub fn freshness(&self, class: ClassId) -> Option<Freshness> {
        self.view(class).ok()?.layer.attachment.as_ref().map(Attachment::freshness)
    }

    pub(super) fn attachments(&mut self) -> impl Iterator<Item = &mut Attachment> {
        self.layers.iter_mut().filter_map(|layer| layer.attachment.as_mut())
    }
}
