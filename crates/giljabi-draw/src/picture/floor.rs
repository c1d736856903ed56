//! The part of a panel that comes from the map, and so is the same in every frame.

use std::collections::BTreeMap;

use giljabi::{Cell, Map, Place};

use super::fixtures::{self, ARROWHEAD_SCALE, EDGE_SCALE};
use super::ground::Ground;
use super::legend::{Key, Legend};
use super::viewport::Viewport;
use crate::canvas::Canvas;
use crate::scene::{self, DrawnEdge, EdgeKind, Stairs};

pub(super) struct Floor {
    pub(super) number: u16,
    pub(super) bare: Ground,
    edges: Vec<DrawnEdge>,
    stairs: BTreeMap<Cell, Stairs>,
}

impl Floor {
    pub(super) fn of(map: &Map, number: u16, view: &Viewport, is_chequered: bool) -> Self {
        let is_shown = |place: &Place| place.floor == number && view.window.contains(place.cell);
        let stairs = scene::stairs(map).into_iter().filter(|(place, _)| is_shown(place));
        let stairs = stairs.map(|(place, kind)| (place.cell, kind)).collect();
        let edges = if view.scale >= EDGE_SCALE {
            scene::edges_within(map, view.window.on_floor(number))
        } else {
            Vec::new()
        };
        Self { number, bare: Ground::of(map, number, view, is_chequered), edges, stairs }
    }

    pub(super) fn has_stairs(&self, cell: Cell) -> bool {
        self.stairs.contains_key(&cell)
    }

    pub(super) fn draw_edges(&self, canvas: &mut Canvas, view: &Viewport, legend: &mut Legend) {
        for alike in self.edges.chunk_by(|a, b| a.kind == b.kind) {
            let kind = alike[0].kind;
            fixtures::edges(canvas, view, kind, alike);
            legend.add(Key::Edge(kind), kind.words());
            if view.scale >= ARROWHEAD_SCALE && alike.iter().any(|edge| edge.is_one_way) {
                let words = match kind {
                    EdgeKind::Closed => "open only this way",
                    EdgeKind::FixedCost => "fixed only this way",
                    _ => "extra only this way",
                };
                legend.add(Key::OneWay(kind), words);
            }
        }
    }

    pub(super) fn draw_stairs(&self, canvas: &mut Canvas, view: &Viewport, legend: &mut Legend) {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        self.stairs.iter().for_each(|(&cell, &kind)| groups.entry(kind).or_default().push(view.centre(cell)));
        for (kind, centres) in groups {
            fixtures::stairs(canvas, kind, &centres, fixtures::stairs_radius(view));
            legend.add(Key::Stairs(kind), kind.words());
        }
    }
}
