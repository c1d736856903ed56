//! The cells that a unit stands beside.

use crate::geom::{Dir, DirSet, Point, Pos};
use crate::map::{Rule, Toll, View};
use crate::search::unit::Avoid;

/// A wanted cell that a unit at `pos` covers, or stands beside with no closed edge between them.
///
/// It is beside a cell at its corner only if the class's rule lets it pass that corner.
pub(crate) fn cell_beside(
    view: View<'_>,
    avoid: &Avoid,
    pos: Pos,
    is_wanted: impl Fn(Pos) -> bool,
) -> Option<Pos> {
    let (frame, rule) = (view.frame, view.layer.rule);
    let sides = if rule == Rule::Hex { DirSet::HEX } else { DirSet::SIDES };
    let wanted_next_to = |cell: Pos, dir: Dir| {
        frame
            .step(cell, dir)
            .filter(|&next| is_wanted(next) && view.map.edges.toll(cell, dir, view.layer.id) != Toll::Closed)
    };
    let at_a_side = |cell: Pos| {
        Some(cell)
            .filter(|&cell| is_wanted(cell))
            .or_else(|| sides.into_iter().find_map(|dir| wanted_next_to(cell, dir)))
    };
    if let Some(cell) = view.cells_under(pos).find_map(at_a_side) {
        return Some(cell);
    }
    // The wanted cell may be a wall itself, so every corner counts as open.
    let open = DirSet(avoid.open_neighbours(view, pos).0 | !sides.0);
    let (Point { u, v }, extra) = (frame.point(pos), view.footprint().extra);
    DirSet(rule.steps(open).0 & !sides.0 & !view.closed_steps(pos).0).find_map(|dir| {
        let (du, dv) = dir.delta();
        let corner = Point { u: u + du.max(0) * extra, v: v + dv.max(0) * extra };
        wanted_next_to(frame.pos_of(corner), dir)
    })
}
