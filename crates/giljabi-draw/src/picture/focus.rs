//! Which part of a large map is worth showing.

use giljabi::{Cell, Rect};

use crate::scene::{Cells, Piece, Scene, Shade};

/// The part of the map round the scenes' marks, if that is all that they show and it is much less than the whole.
pub(super) fn focus<'a>(bounds: Rect, scenes: impl Iterator<Item = &'a Scene<'a>>) -> Option<Rect> {
    const LEAST_MARGIN: i64 = 16;
    let (mut low, mut high) = ([i64::MAX; 2], [i64::MIN; 2]);
    let mut include = |cell: Cell| {
        for (axis, part) in [cell.x, cell.y].map(i64::from).into_iter().enumerate() {
            (low[axis], high[axis]) = (low[axis].min(part), high[axis].max(part));
        }
    };
    for scene in scenes {
        let layers = &scene.layers;
        let is_everywhere = layers
            .shades
            .iter()
            .any(|(shade, cells)| matches!(cells, Cells::Where(_)) && *shade != Shade::Unseen);
        if is_everywhere || layers.has_areas || layers.pieces.keys().any(|&piece| piece != Piece::Walker) {
            return None;
        }
        scene.marks().for_each(|(place, _)| include(place.cell));
        for (_, cells) in &layers.shades {
            if let Cells::Listed(cells) = cells {
                cells.iter().for_each(|place| include(place.cell));
            }
        }
        let lines = layers.lines.values().flatten().flat_map(|(_, line)| line);
        let points = lines.chain(layers.pieces.values().flatten().map(|(_, point, _)| point));
        points.for_each(|&[x, y]| include(Cell::new(x as i32, y as i32)));
        if let Some((trace, expansions)) = layers.search {
            trace.cells.until(expansions).iter().for_each(|visit| include(visit.node));
            let corners = trace.corners.until(expansions).iter().map(|visit| visit.node.to_f64());
            corners.for_each(|[x, y]| include(Cell::new(x as i32, y as i32)));
        }
    }
    if low[0] > high[0] {
        return None;
    }
    let margin = LEAST_MARGIN.max((high[0] - low[0]).max(high[1] - low[1]) / 10);
    let spans = [(bounds.corner().x, bounds.width()), (bounds.corner().y, bounds.height())];
    let [(x, width), (y, height)] = [0, 1].map(|axis| {
        let (first, last) =
            (i64::from(spans[axis].0), i64::from(spans[axis].0) + i64::from(spans[axis].1) - 1);
        let [from, to] = [low[axis] - margin, high[axis] + margin].map(|part| part.clamp(first, last));
        (from as i32, (to - from + 1) as u32)
    });
    let area = |width: u32, height: u32| u64::from(width) * u64::from(height);
    (2 * area(width, height) <= area(bounds.width(), bounds.height()))
        .then(|| Rect::new((x, y), (width, height)))
}
