//! Edges, as letters between those of the cells.

use std::cmp::Ordering;

use super::glyph::Glyph;
use super::view::View;
use crate::scene::{DrawnEdge, EdgeKind};

pub(super) const LEGEND: [&str; 2] = [
    "between cells: | - / \\ is a closed edge, and ) ( v ^ is open only that way",
    "between cells: ~ costs extra, + has a fixed cost, and : blocks sight",
];

/// Puts each edge half way between its cells. The view must be spread.
pub(super) fn insert(lines: &mut [Vec<Glyph>], view: &View, edges: &[DrawnEdge]) {
    for edge in edges.iter().filter(|edge| view.window.contains(edge.to)) {
        let [from, to] = [edge.from, edge.to].map(|cell| view.position(cell));
        let [column, line] = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
        let line = &mut lines[line];
        line.resize(line.len().max(column + 1), Glyph::Blank);
        line[column] = Glyph::Edge(letter(edge, to[0].cmp(&from[0]), to[1].cmp(&from[1])));
    }
}

fn letter(edge: &DrawnEdge, across: Ordering, down: Ordering) -> char {
    use Ordering::{Equal, Greater, Less};
    match (edge.kind, edge.is_one_way, across, down) {
        (EdgeKind::FixedCost, ..) => '+',
        (EdgeKind::ExtraCost, ..) => '~',
        (EdgeKind::Opaque, ..) => ':',
        (_, true, _, Less) => 'v',
        (_, true, _, Greater) => '^',
        (_, true, Less, _) => ')',
        (_, true, ..) => '(',
        (_, _, _, Equal) => '|',
        (_, _, Equal, _) => '-',
        _ if across == down => '/',
        _ => '\\',
    }
}
