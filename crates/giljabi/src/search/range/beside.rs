//! The cells that a unit stands beside.

use crate::geom::{Dir, DirSet, Point, Pos};
use crate::map::{Rule, View};
use crate::search::unit::Avoid;

/// Whether a unit at `pos` covers a wanted cell, or stands beside one.
///
/// It is beside a cell at its corner only if the class's rule lets it pass that corner.
pub(super) fn is_beside(view: View<'_>, avoid: &Avoid, pos: Pos, is_wanted: impl Fn(Pos) -> bool) -> bool {
    let (frame, rule) = (view.frame, view.layer.rule);
    let sides = if rule == Rule::Hex { DirSet::HEX } else { DirSet::SIDES };
    let is_wanted_next_to = |cell: Pos, dir: Dir| frame.step(cell, dir).is_some_and(&is_wanted);
    let at_a_side = |cell: Pos| is_wanted(cell) || sides.into_iter().any(|dir| is_wanted_next_to(cell, dir));
    if view.cells_under(pos).any(at_a_side) {
        return true;
    }
    // The wanted cell may be a wall itself, so every corner counts as open.
    let open = DirSet(avoid.open_neighbours(view, pos).0 | !sides.0);
    let (Point { u, v }, extra) = (frame.point(pos), view.footprint().extra);
    DirSet(rule.steps(open).0 & !sides.0).any(|dir| {
        let (du, dv) = dir.delta();
        let corner = Point { u: u + du.max(0) * extra, v: v + dv.max(0) * extra };
        is_wanted_next_to(frame.pos_of(corner), dir)
    })
}
