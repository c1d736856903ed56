//! A map's edges, sorted by how they are drawn.

use std::collections::BTreeMap;

use giljabi::{Cell, ClassId, Cost, Edge, Map, Place, Rect};

/// What an edge does to a unit of the default class. Where two kinds meet, the greater is drawn over the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum EdgeKind {
    FixedCost,
    ExtraCost,
    /// It blocks sight, and does nothing else.
    Opaque,
    Closed,
}

/// An edge, or two alike that go opposite ways.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawnEdge {
    pub(crate) kind: EdgeKind,
    pub(crate) from: Cell,
    /// Next to `from`, and so outside the map if the step wraps.
    pub(crate) to: Cell,
    pub(crate) is_one_way: bool,
}

/// The edges of the default class that start in `window`, on the window's floor.
pub(crate) fn edges_within(map: &Map, window: Rect) -> Vec<DrawnEdge> {
    let is_inside = |place: Place| place.floor == window.floor() && window.contains(place.cell);
    let mut kinds = BTreeMap::new();
    let shown = |edge: &Edge| edge.is_for(ClassId::DEFAULT) && edge.places().into_iter().any(is_inside);
    for edge in map.edges().filter(shown) {
        // An edge for this class goes before one for all classes.
        if edge == edge.only_for([ClassId::DEFAULT]) || !kinds.contains_key(&edge.places()) {
            kinds.insert(edge.places(), kind_of(edge));
        }
    }
    let drawn = kinds.iter().filter_map(|(&[from, to], &kind)| {
        let is_one_way = kinds.get(&[to, from]) != Some(&kind) && kind != Some(EdgeKind::Opaque);
        let beside = unwrapped(map, from.cell, to.cell);
        let is_repeat =
            to < from && beside == to.cell && is_inside(to) && kinds.get(&[to, from]) == Some(&kind);
        (is_inside(from) && !is_repeat).then_some(DrawnEdge {
            kind: kind?,
            from: from.cell,
            to: beside,
            is_one_way,
        })
    });
    let mut drawn: Vec<_> = drawn.collect();
    drawn.sort_by_key(|edge| edge.kind);
    drawn
}

fn kind_of(edge: Edge) -> Option<EdgeKind> {
    let kinds = [
        (edge.is_closed(), EdgeKind::Closed),
        (edge.added_cost() > Cost::ZERO, EdgeKind::ExtraCost),
        (edge.replaced_cost().is_some(), EdgeKind::FixedCost),
        (edge == edge.opaque(), EdgeKind::Opaque),
    ];
    kinds.into_iter().find_map(|(applies, kind)| applies.then_some(kind))
}

fn unwrapped(map: &Map, from: Cell, to: Cell) -> Cell {
    // A step on a staggered map may cross two lines.
    let longest = if matches!(map.layout(), giljabi::Layout::Staggered(_)) { 2 } else { 1 };
    let near = |from: i32, to: i32, length: u32| match from.abs_diff(to) > longest {
        true => to.wrapping_add((from - to).signum() * length as i32),
        false => to,
    };
    Cell::new(near(from.x, to.x, map.width()), near(from.y, to.y, map.height()))
}
