//! Which regions lead to which through links, worked out by the edit so that a query only looks it up.
//!
//! A table of every pair of regions would be slow to keep, because one link can change most of it. So the graph of
//! regions is made smaller in steps. Regions with links both ways form [`groups`]. Groups that follow each other
//! form [`chains`]. Only the junctions of chains are in a table, the [`closure`]. When a group or a chain splits or
//! joins another, only the smaller side is touched.

mod chains;
mod closure;
mod graph;
mod groups;

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::areas::AreaId;
use crate::geom::Pos;
use crate::work_count::count_work;
use groups::Groups;

/// The entry and the exit of a link.
pub(super) type Ends = [Pos; 2];

/// Holds nothing at all while no usable link runs between two regions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crossings(Option<Box<Index>>);

#[derive(Clone, Debug, Default)]
struct Index {
    /// Each usable link between two regions, with the ids that `groups` knows them by.
    links: BTreeMap<Ends, [AreaId; 2]>,
    groups: Groups,
}

impl Crossings {
    /// Whether a unit in one region can get to another.
    #[inline]
    pub(crate) fn leads(&self, from: AreaId, to: AreaId) -> bool {
        from == to || self.0.as_ref().is_some_and(|index| index.groups.leads(from, to))
    }

    /// Takes note of links that may have changed, each with the regions at its ends, or with `None` if it is
    /// gone or blocked. A link may be given more than once.
    pub(super) fn update(&mut self, links: impl Iterator<Item = (Ends, Option<[AreaId; 2]>)>) {
        let (mut removed, mut added) = (Vec::new(), Vec::new());
        for (ends, regions) in links {
            count_work(1);
            let new = regions.filter(|[from, to]| from != to);
            let old = match new {
                Some(regions) => self.0.get_or_insert_default().links.insert(ends, regions),
                None => self.0.as_mut().and_then(|index| index.links.remove(&ends)),
            };
            if old != new {
                removed.extend(old);
                added.extend(new);
            }
        }
        self.0.take_if(|index| index.links.is_empty());
        if let Some(index) = &mut self.0 {
            // Adding first keeps a group whole when one of its regions has only changed its id.
            added.into_iter().for_each(|[from, to]| index.groups.add(from, to));
            removed.into_iter().for_each(|[from, to]| index.groups.remove(from, to));
            index.groups.finish();
        }
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |index| {
            size_of::<Index>()
                + index.links.len() * size_of::<(Ends, [AreaId; 2])>()
                + index.groups.memory_bytes()
        })
    }
}

#[cfg(test)]
mod tests;
