//! Line of sight: one beam, no wider than the cell at which it is aimed.

use super::beam::{Corner, Edge};
use super::eye::{Eye, Sector};
use crate::geom::Pos;

impl Eye<'_> {
    /// Whether a line from the eye's centre reaches the centre of another cell, or any part of it if it is opaque.
    pub(super) fn reaches(&self, target: Pos) -> bool {
        let frame = self.frame;
        let laps = |wraps: bool| if wraps { -1..2 } else { 0..1 };
        let images = laps(frame.wraps_rows).flat_map(|down| {
            laps(frame.wraps_columns).map(move |across| Pos {
                x: target.x + across * frame.columns,
                y: target.y + down * frame.rows,
            })
        });
        images.filter(|&image| self.past_half_way(image) <= 0).any(|image| {
            let point = frame.point(image);
            let offset = [point.u - self.point.u, point.v - self.point.v];
            self.sectors().iter().any(|&sector| {
                sector.locate(offset).is_some_and(|(depth, column)| {
                    self.is_near(depth, column)
                        && self.reaches_in(sector, depth, column)
                        && self.is_unscreened(sector, depth, column)
                })
            })
        })
    }

    fn reaches_in(&self, sector: Sector, depth: i64, column: i64) -> bool {
        let ray = |depth: i64, half: i64| Edge::through(Corner::CENTRE, Corner { depth, half });
        let mut low = ray(depth, (2 * column - 1).max(0));
        let mut high = ray(depth, (2 * column + 1).min(2 * depth));
        for row in 1..depth {
            // The beam is narrower than a cell here, so these are one column or two.
            let (first, last) = (low.column_above(row), high.column_below(row));
            let blocks = |column: i64| self.place(sector, row, column).is_opaque;
            match (blocks(first), blocks(last)) {
                (true, true) => return false,
                (true, false) => low = ray(row, 2 * first + 1),
                (false, true) => high = ray(row, 2 * last - 1),
                (false, false) => {}
            }
        }
        let centre = Corner { depth, half: 2 * column };
        self.place(sector, depth, column).is_opaque
            || low.clearance(centre) <= 0 && high.clearance(centre) >= 0
    }
}
