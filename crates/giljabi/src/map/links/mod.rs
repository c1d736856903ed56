//! Teleporters, stairs and doors: moves between any two cells.

mod bucket;
mod gcd;
mod grid;
mod index;
mod summary;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

use super::crossings::Ends;
use super::{ClassId, ClassSet, Effect, Map};
use crate::cost::Cost;
use crate::error::{Result, check_count};
use crate::geom::{Cell, Frame, Place, Pos, Window};
pub(crate) use index::Links;

/// A one-way move from one cell to any other, such as a teleporter or a staircase. It has its own cost.
///
/// A unit may use a link if it can stand at both ends, unless it is [for other classes](Link::only_for). The link's cost is the whole cost of the
/// move: the terrain at the exit adds nothing.
///
/// ```
/// use giljabi::{Link, Map};
/// let mut map: Map = "..#..".parse()?;
/// map.add_links(Link::new((0, 0), (4, 0), 2).both_ways())?;
/// assert_eq!(map.path((3, 0), (1, 0))?.cost().to_f64(), 4.0);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "teleporter", alias = "portal")]
pub struct Link {
    pub(super) from: Place,
    pub(super) to: Place,
    cost: Cost,
    #[cfg_attr(feature = "serde", serde(default = "ClassSet::all"))]
    pub(crate) classes: ClassSet,
}

impl Link {
    /// Creates a one-way link from `from` to `to`.
    pub fn new(from: impl Into<Place>, to: impl Into<Place>, cost: impl Into<Cost>) -> Self {
        Self { from: from.into(), to: to.into(), cost: cost.into(), classes: ClassSet::ALL }
    }

    /// Lets only these classes use the link, for example for a ladder that a cart cannot climb.
    #[must_use]
    pub fn only_for(self, classes: impl IntoIterator<Item = ClassId>) -> Self {
        Self { classes: classes.into_iter().collect(), ..self }
    }

    /// Returns the entry and the exit, with their floors.
    pub fn places(self) -> [Place; 2] {
        [self.from, self.to]
    }

    /// Returns this link and a link in the opposite direction with the same cost.
    pub fn both_ways(self) -> [Self; 2] {
        [self, Self { from: self.to, to: self.from, ..self }]
    }

    /// Returns the cell where a unit enters the link.
    pub fn entry(self) -> Cell {
        self.from.cell
    }

    /// Returns the cell that the link leads to.
    pub fn exit(self) -> Cell {
        self.to.cell
    }

    /// Returns the cost of using the link.
    pub fn cost(self) -> Cost {
        self.cost
    }
}

/// A link as seen from one of its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hop {
    pub(crate) near: Pos,
    pub(crate) far: Pos,
    pub(crate) cost: u64,
    pub(crate) classes: ClassSet,
}

impl Hop {
    /// The same link, as seen from its other end.
    pub(crate) fn reversed(self) -> Self {
        Self { near: self.far, far: self.near, ..self }
    }

    pub(crate) fn of(frame: &Frame, link: Link) -> Result<Self> {
        Ok(Self {
            near: frame.pos(link.from)?,
            far: frame.pos(link.to)?,
            cost: link.cost.0,
            classes: link.classes,
        })
    }

    /// It is seen from its entry.
    pub(crate) fn link(&self, frame: &Frame) -> Link {
        Link {
            from: frame.place(self.near),
            to: frame.place(self.far),
            cost: Cost(self.cost),
            classes: self.classes,
        }
    }

    /// `None` if the class may not use it.
    pub(crate) fn cost_for(self, class: ClassId) -> Option<u64> {
        self.classes.contains(class).then_some(self.cost)
    }
}

/// A plain list of links, as seen from their entries, in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hops(pub(crate) Vec<Hop>);

impl Hops {
    pub(super) fn cost(&self, near: Pos, far: Pos) -> Option<u64> {
        let found = self.0.binary_search_by_key(&(near, far), |hop| (hop.near, hop.far));
        found.ok().map(|place| self.0[place].cost)
    }
}

impl Map {
    /// The most one-way links that a map may have.
    pub const MAX_LINKS: usize = 16_384;
    /// The most links that may leave one cell. The same limit applies to the links that arrive at one cell.
    pub const MAX_LINKS_AT_CELL: usize = 128;

    /// Adds links. A new link replaces an existing link that has the same entry and exit.
    ///
    /// # Errors
    /// An end of a link is outside the map, or there would be too many links. The map is not changed.
    pub fn add_links(&mut self, links: impl IntoIterator<Item = Link>) -> Result<()> {
        let mut undo = Vec::new();
        let added = links.into_iter().try_for_each(|link| {
            let hop @ Hop { near: from, far: to, .. } = Hop::of(&self.frame, link)?;
            undo.push((from, to, self.set_link(from, to, Some(hop))));
            check_count("links", self.links.len(), Self::MAX_LINKS)?;
            let crowd = self.links.at(from, false).len().max(self.links.at(to, true).len());
            check_count("links at one cell", crowd, Self::MAX_LINKS_AT_CELL)
        });
        if added.is_ok() {
            self.relink(undo.iter().map(|&(from, to, _)| [from, to]));
        } else {
            for (from, to, hop) in undo.into_iter().rev() {
                self.set_link(from, to, hop);
            }
        }
        added
    }

    /// Removes the link from `entry` to `exit` and returns it, or returns `None` if there is no such link. A
    /// link in the opposite direction stays.
    pub fn remove_link(&mut self, entry: impl Into<Place>, exit: impl Into<Place>) -> Option<Link> {
        let ends = [self.frame.pos(entry).ok()?, self.frame.pos(exit).ok()?];
        let hop = self.set_link(ends[0], ends[1], None)?;
        self.relink([ends].into_iter());
        Some(hop.link(&self.frame))
    }

    /// Returns every link. The order does not depend on the order in which the links were added.
    pub fn links(&self) -> impl ExactSizeIterator<Item = Link> {
        self.links.iter().map(|hop| hop.link(&self.frame))
    }

    /// The links that leave `pos`, whoever can take them.
    pub(crate) fn links_from(&self, pos: Pos) -> &[Hop] {
        self.links.at(pos, false)
    }

    /// Removes links in one edit. Each is given as seen from its entry.
    pub(crate) fn remove_hops(&mut self, hops: &[Hop]) {
        for hop in hops {
            self.set_link(hop.near, hop.far, None);
        }
        self.relink(hops.iter().map(|hop| [hop.near, hop.far]));
    }

    /// The classes' indexes are stale until [`Map::relink`].
    fn set_link(&mut self, from: Pos, to: Pos, new: Option<Hop>) -> Option<Hop> {
        let old = self.links.set(&self.frame, from, to, new);
        if old == new {
            return old;
        }
        let mut effect = Effect { changed: ClassSet::ALL, is_link: true, ..Effect::default() };
        for layer in &mut self.layers {
            let [old, new] = [old, new].map(|hop| hop?.cost_for(layer.id));
            effect.easier.insert_if(layer.id, new.is_some_and(|new| old.is_none_or(|old| new < old)));
            layer.attachment.iter_mut().for_each(|attachment| attachment.note_link(from, to, old, new));
        }
        self.edit_log.record(self.fingerprint, [Window::of(from)].into_iter(), effect);
        old.into_iter().chain(new).for_each(|hop| self.fingerprint.toggle_link(&self.frame, hop));
        old
    }

    fn relink(&mut self, changed: impl Iterator<Item = Ends> + Clone) {
        self.with_layers(|layer, contents| layer.relink(contents, changed.clone()));
    }
}
