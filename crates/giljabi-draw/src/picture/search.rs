//! A moment of a search: its open and closed nodes, and the textbook's numbers.

use giljabi::{Cell, Layout, Map, Spot};
use rustc_hash::FxHashMap;

use super::bands::brief;
use super::figures;
use super::ground::Ground;
use super::legend::{Key, Legend};
use super::palette::{BLUE, CLOSED, INK, OPEN, ORANGE};
use super::viewport::Viewport;
use crate::canvas::{Align, Canvas, Lettering, Pen, Pixel};
use crate::trace::{Trace, Visit};

/// The scale from which four numbers and an arrow fit in a cell.
pub(super) fn textbook_scale(map: &Map) -> f32 {
    if map.layout() == Layout::Square { 64.0 } else { 76.0 }
}

/// A search after so many expansions, as it is on one floor.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub(super) trace: &'a Trace,
    pub(super) expansions: usize,
    pub(super) floor: u16,
}

impl<'a> Moment<'a> {
    fn cells(self) -> impl Iterator<Item = &'a Visit<Cell>> {
        self.trace.cells.on_floor(self.expansions, self.floor)
    }

    fn corners(self) -> impl Iterator<Item = &'a Visit<Spot>> {
        self.trace.corners.on_floor(self.expansions, self.floor)
    }
}

pub(super) fn paint(moment: Moment<'_>, view: &Viewport, bare: &Ground, ground: &mut Ground) {
    for visit in moment.cells() {
        if let Some(block) = view.block_of(visit.node) {
            ground.tint(bare, block, if visit.order == 0 { OPEN } else { CLOSED });
        }
    }
}

/// Whether a leaping search has so many nodes that dots would hide the map.
pub(super) fn is_crowded(trace: &Trace, view: &Viewport) -> bool {
    const PIXELS_FOR_A_DOT: usize = 300;
    // However small the picture, a few hundred dots are quick to draw and can be told apart.
    trace.expanded() > (view.size[0] as usize * view.size[1] as usize / PIXELS_FOR_A_DOT).max(400)
}

/// Tints the cells along each leap, in place of dots and lines.
pub(super) fn paint_leaps(moment: Moment<'_>, view: &Viewport, bare: &Ground, ground: &mut Ground) {
    let cells = moment.cells().map(|visit| ([visit.parent, visit.node], visit.order));
    let cell_of = |spot: Spot| Cell::from(spot.to_f64().map(|part| part.floor() as i32));
    let corners = moment.corners().map(|visit| ([visit.parent, visit.node].map(cell_of), visit.order));
    for ([from, to], order) in cells.chain(corners) {
        let steps = (from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) / view.block).max(1);
        let along = |from: i32, to: i32, step: u32| {
            from + ((to - from) as f32 * step as f32 / steps as f32).round() as i32
        };
        let (first, tint) = if order == 0 { (steps, OPEN) } else { (1, CLOSED) };
        let cells =
            (first..=steps).map(|step| Cell::new(along(from.x, to.x, step), along(from.y, to.y, step)));
        cells.filter_map(|cell| view.block_of(cell)).for_each(|block| ground.tint(bare, block, tint));
    }
}

/// The last that was heard of each node, in the order in which they were first reached.
fn latest<'a, Node: Copy + Eq + std::hash::Hash + 'a>(
    visits: impl Iterator<Item = &'a Visit<Node>>,
) -> Vec<Visit<Node>> {
    let (mut places, mut latest) = (FxHashMap::default(), Vec::new());
    for &visit in visits {
        match *places.entry(visit.node).or_insert(latest.len()) {
            place if place == latest.len() => latest.push(visit),
            place => latest[place] = visit,
        }
    }
    latest
}

/// Draws the nodes of a search that leaps over cells as dots, each joined to its parent.
pub(super) fn draw_leaps(canvas: &mut Canvas, moment: Moment<'_>, view: &Viewport, legend: &mut Legend) {
    if !moment.trace.is_leaping() || is_crowded(moment.trace, view) {
        return;
    }
    let cells = latest(moment.cells()).into_iter();
    let cells = cells.map(|visit| ([visit.parent, visit.node].map(|cell| view.centre(cell)), visit.order));
    let place = |spot: Spot| view.place(spot.to_f64());
    let corners = latest(moment.corners()).into_iter();
    let nodes: Vec<_> =
        cells.chain(corners.map(|visit| ([visit.parent, visit.node].map(place), visit.order))).collect();
    let pen = Pen { opacity: 0.5, ..Pen::new(BLUE, (view.scale * 0.08).clamp(0.8, 1.5)) };
    legend.add(Key::Line(BLUE.toward(CLOSED, 0.5)), "leap");
    canvas.lines(nodes.iter().map(|(ends, _)| ends.to_vec()).collect(), pen);
    let radius = (view.scale * 0.3).clamp(1.5, 6.0);
    for (is_open, rim, colour) in [(true, ORANGE, OPEN), (false, BLUE, CLOSED)] {
        let dots = nodes.iter().filter(|(_, order)| (*order == 0) == is_open);
        let centres: Vec<_> = dots.map(|(ends, _)| ends[1]).collect();
        canvas.discs(centres.clone(), radius + 0.8, rim);
        canvas.discs(centres, radius, colour);
    }
}

/// Writes F, the order, G and H in the corners of each cell, and points at its parent. `is_covered` tells the cells
/// whose middle is taken by a mark.
pub(super) fn draw_textbook(
    canvas: &mut Canvas,
    moment: Moment<'_>,
    view: &Viewport,
    is_covered: impl Fn(Cell) -> bool,
) {
    let mut nodes = latest(moment.cells());
    nodes.retain(|visit| view.window.contains(visit.node));
    let [across, down] = view.text_box();
    let size = (view.scale / 6.0).min(down / 1.7).floor();
    let (across, down) = (across - size * 0.45, down - size * (down / view.scale * 1.9));
    for visit in &nodes {
        let ([x, y], plain) = (view.centre(visit.node), Lettering::new(size, INK));
        let (g, h) = (f64::from(visit.g), f64::from(visit.h));
        canvas.text(&brief(g + h), [x - across, y - down], plain.bold());
        if visit.order > 0 {
            canvas.text(&format!("#{}", visit.order), [x + across, y - down], plain.align(Align::Right));
        }
        canvas.text(&brief(g), [x - across, y + down], plain);
        canvas.text(&brief(h), [x + across, y + down], plain.align(Align::Right));
    }
    let arrows = nodes.iter().filter(|visit| visit.parent != visit.node).map(|visit| {
        let [from, to]: [Pixel; 2] = [visit.node, visit.parent].map(|cell| view.centre(cell));
        let span = if is_covered(visit.node) { [8.0, 20.0] } else { [-8.0, 9.0] };
        (from, [to[0] - from[0], to[1] - from[1]], span)
    });
    figures::arrows(canvas, arrows, 6.0);
}
