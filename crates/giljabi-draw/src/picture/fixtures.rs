//! How the stairs and the edges of a map look, on the map and in the legend alike.

use super::palette::{BLUE, FAINT_INK, FENCE, INK, ROAD};
use super::viewport::Viewport;
use crate::canvas::{Canvas, Colour, Pen, Pixel};
use crate::scene::{DrawnEdge, EdgeKind, Stairs};

/// Below this scale, the lines between cells would hide the cells.
pub(super) const EDGE_SCALE: f32 = 4.0;
/// The scale from which a one-way edge has room for an arrowhead.
pub(super) const ARROWHEAD_SCALE: f32 = 12.0;

pub(super) fn stairs_radius(view: &Viewport) -> f32 {
    (view.scale * 0.28).clamp(2.5, 9.0)
}

/// Triangles that point as the letters `>` and `<` of a text map do. Both together are a diamond.
pub(super) fn stairs(canvas: &mut Canvas, stairs: Stairs, centres: &[Pixel], radius: f32) {
    let shape: &[Pixel] = match stairs {
        Stairs::Later => &[[-0.7, -0.9], [1.0, 0.0], [-0.7, 0.9]],
        Stairs::Earlier => &[[0.7, -0.9], [-1.0, 0.0], [0.7, 0.9]],
        Stairs::Both => &[[0.0, -0.9], [1.1, 0.0], [0.0, 0.9], [-1.1, 0.0]],
    };
    for (radius, colour) in [(radius + 2.0, Colour::WHITE), (radius, INK)] {
        let copy =
            |&[x, y]: &Pixel| shape.iter().map(|[dx, dy]| [x + dx * radius, y + dy * radius]).collect();
        canvas.polygons(centres.iter().map(copy).collect(), colour);
    }
}

pub(super) fn edge_pen(kind: EdgeKind, scale: f32) -> Pen {
    let width = (scale * 0.13).clamp(1.0, 5.0);
    match kind {
        EdgeKind::FixedCost => Pen::new(ROAD, 1.6 * width),
        EdgeKind::ExtraCost => Pen::new(BLUE, width),
        EdgeKind::Opaque => Pen { is_dashed: true, ..Pen::new(FAINT_INK, (0.6 * width).max(1.0)) },
        EdgeKind::Closed => Pen::new(FENCE, width),
    }
}

/// Draws edges of one kind. A road runs along its step, and any other edge lies across it.
pub(super) fn edges(canvas: &mut Canvas, view: &Viewport, kind: EdgeKind, edges: &[DrawnEdge]) {
    let (mut lines, mut heads, pen) = (Vec::new(), Vec::new(), edge_pen(kind, view.scale));
    for edge in edges {
        let [from, to] = [edge.from, edge.to].map(|cell| view.centre(cell));
        let middle = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
        let length = (to[0] - from[0]).hypot(to[1] - from[1]);
        let ahead = [0, 1].map(|axis| (to[axis] - from[axis]) / length);
        lines.push(match kind {
            EdgeKind::FixedCost => vec![from, if view.window.contains(edge.to) { to } else { middle }],
            _ => shared_side(view, edge).unwrap_or_else(|| {
                let reach = view.scale * 0.22;
                [-reach, reach]
                    .map(|aside| [middle[0] - ahead[1] * aside, middle[1] + ahead[0] * aside])
                    .to_vec()
            }),
        });
        if edge.is_one_way && view.scale >= ARROWHEAD_SCALE {
            // A closed edge shows the way that is still open.
            let way = if kind == EdgeKind::Closed { ahead.map(|part| -part) } else { ahead };
            heads.push(arrowhead(middle, way, (view.scale * 0.28).min(12.0)));
        }
    }
    canvas.lines(lines, pen);
    canvas.polygons(heads, if kind == EdgeKind::FixedCost { INK } else { pen.colour });
}

/// A triangle that stands on `base` and points along a direction of length 1.
pub(super) fn arrowhead([x, y]: Pixel, [dx, dy]: Pixel, length: f32) -> Vec<Pixel> {
    let corners = [(length, 0.0), (0.0, 0.7 * length), (0.0, -0.7 * length)];
    corners.map(|(along, aside)| [x + dx * along - dy * aside, y + dy * along + dx * aside]).to_vec()
}

/// `None` if the two cells touch only at a corner.
fn shared_side(view: &Viewport, edge: &DrawnEdge) -> Option<Vec<Pixel>> {
    let (mut corners, others) = (view.outline(edge.from), view.outline(edge.to));
    corners.retain(|[x, y]| others.iter().any(|[other_x, other_y]| (x - other_x).hypot(y - other_y) < 0.5));
    (corners.len() == 2).then_some(corners)
}
