//! Fences, rivers, cliffs and roads: rules for the step between two neighbouring cells.

mod index;
mod steps;

use alloc::vec::Vec;

pub(crate) use index::{EdgeKey, Edges, Rule as EdgeRule, Toll};
pub(super) use steps::Unit;
pub(crate) use steps::{StepPrice, StepTable};

use super::{ClassId, ClassSet, Effect, Map};
use crate::cost::Cost;
use crate::error::{Error, Result, check_count};
use crate::geom::{Dir, DirSet, Place, Pos, Shape, Window};

/// A rule for the step from one cell to its neighbour. It is one-way, and a new edge changes nothing.
///
/// | for | use |
/// |---|---|
/// | a fence, or a thin wall | [`closed`](Edge::closed) and [`both_ways`](Edge::both_ways), and [`opaque`](Edge::opaque) if it blocks sight |
/// | a cliff | `closed`, upward only |
/// | a river | [`extra_cost`](Edge::extra_cost) and `both_ways` |
/// | a road or a conveyor belt | [`fixed_cost`](Edge::fixed_cost) |
///
/// A diagonal step passes the edges of both ways round its corner. It is closed if any of those is, and it pays the
/// extra costs of the more expensive way.
///
/// ```
/// use giljabi::{Edge, Map};
/// let mut map = Map::new(2, 2)?;
/// map.add_edges(Edge::new((0, 0), (1, 0)).closed().both_ways())?;
/// assert_eq!(map.path((0, 0), (1, 0))?.cost(), 3.into());
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[doc(alias = "fence", alias = "river", alias = "thin wall")]
pub struct Edge {
    pub(crate) from: Place,
    pub(crate) to: Place,
    pub(crate) rule: EdgeRule,
    #[cfg_attr(feature = "serde", serde(default = "ClassSet::all"))]
    pub(crate) classes: ClassSet,
}

impl Edge {
    /// Creates an edge for the step from `from` to its neighbour `to`.
    pub fn new(from: impl Into<Place>, to: impl Into<Place>) -> Self {
        Self { from: from.into(), to: to.into(), rule: EdgeRule::default(), classes: ClassSet::ALL }
    }

    /// Forbids the step. A large unit cannot stand across an edge that is closed both ways.
    pub fn closed(self) -> Self {
        self.with_toll(Toll::Closed)
    }

    /// Makes the step cost this much more. A large unit pays once, when its front crosses the edge.
    pub fn extra_cost(self, cost: impl Into<Cost>) -> Self {
        self.with_toll(Toll::Extra(cost.into().0))
    }

    /// Makes the step pay `cost` in place of the cost of the terrain that it enters. It must be at least 1. A large
    /// unit gains only if its whole front crosses such edges.
    pub fn fixed_cost(self, cost: u16) -> Self {
        self.with_toll(Toll::Fixed(cost))
    }

    /// Makes the edge block sight, both ways and for every class.
    pub fn opaque(self) -> Self {
        Self { rule: EdgeRule { is_opaque: true, ..self.rule }, ..self }
    }

    /// Makes the edge apply to these classes only. For them, it goes before an edge that is for all classes.
    pub fn only_for(self, classes: impl IntoIterator<Item = ClassId>) -> Self {
        Self { classes: classes.into_iter().collect(), ..self }
    }

    /// Returns this edge, and the same edge for the opposite step.
    pub fn both_ways(self) -> [Self; 2] {
        [self, Self { from: self.to, to: self.from, ..self }]
    }

    /// Returns the two ends of the step, in order.
    pub fn places(self) -> [Place; 2] {
        [self.from, self.to]
    }

    /// Returns whether the edge forbids its step.
    pub fn is_closed(self) -> bool {
        self.rule.toll == Toll::Closed
    }

    /// Returns the cost that [`Edge::extra_cost`] has set, or zero.
    pub fn added_cost(self) -> Cost {
        if let Toll::Extra(cost) = self.rule.toll { Cost(cost) } else { Cost::ZERO }
    }

    /// Returns the cost that [`Edge::fixed_cost`] has set, if it has.
    pub fn replaced_cost(self) -> Option<u16> {
        if let Toll::Fixed(cost) = self.rule.toll { Some(cost) } else { None }
    }

    /// Returns whether the edge is for all classes, or [names](Edge::only_for) this one.
    pub fn is_for(self, class: ClassId) -> bool {
        self.classes.contains(class)
    }

    fn with_toll(self, toll: Toll) -> Self {
        Self { rule: EdgeRule { toll, ..self.rule }, ..self }
    }
}

impl Map {
    /// The most edges that a map may have. An edge for some classes counts once for each of them.
    pub const MAX_EDGES: usize = 1 << 22;

    /// Adds edges in one edit. Each replaces the edge that its step had for the same classes.
    ///
    /// # Errors
    /// An end is outside the map, the ends are not neighbours, a class is unknown, a fixed cost is 0, or there would be
    /// too many edges. The map is not changed.
    pub fn add_edges(&mut self, edges: impl IntoIterator<Item = Edge>) -> Result<()> {
        let (mut changes, mut added) = (Vec::new(), 0);
        for edge in edges {
            let (pos, dirs) = self.steps_between(edge.from, edge.to)?;
            if edge.rule.toll == Toll::Fixed(0) {
                return Err(Error::OutOfRange { what: "a fixed cost", value: 0.0, range: "from 1 to 65535" });
            }
            let named = (!edge.classes.is_all()).then(|| edge.classes.iter().map(Some));
            for class in named.into_iter().flatten().chain(edge.classes.is_all().then_some(None)) {
                class.map(|class| self.view(class)).transpose()?;
                // For all classes, an edge that changes nothing is the same as none.
                let rule = Some(edge.rule).filter(|&rule| class.is_some() || rule != EdgeRule::default());
                for key in dirs.map(|dir| EdgeKey::new(pos, dir, class)) {
                    added += usize::from(rule.is_some() && !self.edges.has(key));
                    changes.push((key, rule));
                }
            }
            check_count("edges", changes.len().max(self.edges.len() + added), Self::MAX_EDGES)?;
        }
        self.set_edges(&changes);
        Ok(())
    }

    /// Removes the edges of the step from `from` to `to`, for all classes, and returns whether it had any. Those of the
    /// opposite step stay.
    pub fn remove_edge(&mut self, from: impl Into<Place>, to: impl Into<Place>) -> bool {
        let Ok((pos, dirs)) = self.steps_between(from.into(), to.into()) else { return false };
        let gone = self.edges.from(pos).filter(|(key, _)| dirs.contains(key.dir()));
        let changes: Vec<_> = gone.map(|(key, _)| (key, None)).collect();
        self.set_edges(&changes);
        !changes.is_empty()
    }

    /// Returns every edge. An edge for some classes comes once for each of them. The order does not depend on the order
    /// in which the edges were added.
    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.edges.iter().filter_map(|(key, rule)| {
            let [from, to] = [key.pos, self.frame.step(key.pos, key.dir())?].map(|pos| self.frame.place(pos));
            Some(Edge {
                from,
                to,
                rule,
                classes: key.class.map_or(ClassSet::ALL, |class| [class].into_iter().collect()),
            })
        })
    }

    /// Round a very small map, several steps lead to one cell.
    fn steps_between(&self, from: Place, to: Place) -> Result<(Pos, DirSet)> {
        let frame = &self.frame;
        let (start, end) = (frame.pos(from)?, frame.pos(to)?);
        let dirs = if frame.shape == Shape::Hex { DirSet::HEX } else { DirSet::ALL };
        match dirs.filter(|&dir| frame.step(start, dir) == Some(end)).map(Dir::bit).sum() {
            bits if bits == 0 || start == end => Err(Error::NotNeighbours { from, to }),
            bits => Ok((start, DirSet(bits))),
        }
    }

    /// Adds edges that come from another map with this frame and these classes, or from its file.
    pub(crate) fn copy_edges(&mut self, edges: impl IntoIterator<Item = (EdgeKey, EdgeRule)>) {
        self.set_edges(&edges.into_iter().map(|(key, rule)| (key, Some(rule))).collect::<Vec<_>>());
    }

    /// Each key is a step of the map, for a known class.
    pub(crate) fn set_edges(&mut self, changes: &[(EdgeKey, Option<EdgeRule>)]) {
        let (before, mut effect, mut edited) = (self.fingerprint, Effect::default(), Vec::new());
        for &(key, rule) in changes {
            if self.edges.get(key) == rule {
                continue;
            }
            let old_tolls: Vec<Toll> =
                self.class_ids().map(|class| self.edges.toll(key.pos, key.dir(), class)).collect();
            let old = self.edges.set(&self.frame, key, rule);
            old.into_iter().chain(rule).for_each(|rule| self.fingerprint.toggle_edge(&self.frame, key, rule));
            for (layer, old) in self.layers.iter_mut().zip(old_tolls) {
                let new = self.edges.toll(key.pos, key.dir(), layer.id);
                effect.changed.insert_if(layer.id, new != old);
                effect.easier.insert_if(layer.id, new.may_be_cheaper_than(old));
                layer.note_toll(&self.frame, key, old, new);
            }
            edited.push(key.pos);
        }
        if edited.is_empty() {
            return;
        }
        edited.sort_unstable();
        edited.dedup();
        self.edit_log.record(before, edited.iter().map(|&pos| Window::of(pos)), effect);
        self.with_layers(|layer, contents| {
            if effect.changed.contains(layer.id) {
                layer.repair_edges(contents, &edited);
            }
        });
    }
}
