//! How large cells are drawn, and how many panels go abreast.

use giljabi::{Layout, Map, Rect};

use super::content::Picture;
use super::focus::focus;
use super::palette::{FAINT_INK, INK};
use super::search;
use super::viewport::Viewport;
use crate::canvas::{Lettering, Pixel, text_width};

pub(super) const MARGIN: f32 = 20.0;
const GAP: f32 = 16.0;
pub(super) const HEADING: Lettering = Lettering::new(13.0, INK).bold();
pub(super) const NOTE: Lettering = Lettering::new(12.0, FAINT_INK);
pub(super) const HEADING_HEIGHT: f32 = 22.0;

/// How panels are arranged.
#[derive(Clone, Copy, Default)]
pub(super) struct Grid {
    pub(super) count: usize,
    columns: usize,
    pub(super) scale: f32,
    /// The room for a panel with its heading.
    pub(super) slot: [f32; 2],
    /// The height of a heading: none, a line, or two if the note has to go below.
    pub(super) heading: f32,
}

impl Grid {
    /// The arrangement that gives the largest cells in some room.
    fn fit(
        picture: &Picture<'_>,
        floors: &[u16],
        map: &Map,
        window: Rect,
        room: [f32; 2],
        most_scale: f32,
    ) -> Self {
        const PROBE: f32 = 64.0;
        let extent = Viewport::new(map, window, PROBE).size.map(|length| length as f32 / PROBE);
        let widths = picture.slots(floors).map(|slot| {
            [text_width(&slot.heading, HEADING.size), text_width(slot.note, NOTE.size)].map(f32::ceil)
        });
        let (stacked, abreast) =
            widths.fold((0.0, 0.0), |(stacked, abreast): (f32, f32), [heading, note]| {
                (stacked.max(heading).max(note), abreast.max(heading + note))
            });
        let (count, stacked) = (picture.panels.len() * floors.len(), stacked.min(room[0]));
        let share = |length: f32, parts: usize| (length + GAP) / parts as f32 - GAP;
        let arrange = |columns: usize, height: f32| {
            let each = [share(room[0], columns), share(height, count.div_ceil(columns)).max(GAP)];
            let scale = (each[0] / extent[0]).min(each[1] / extent[1]).min(most_scale);
            // Squares on whole pixels are sharp, and all alike.
            let scale = if scale >= 1.0 && map.layout() == Layout::Square { scale.floor() } else { scale };
            let width = (extent[0] * scale).ceil().max(stacked);
            let heading = match abreast {
                0.0 => 0.0,
                _ if abreast + GAP <= width => HEADING_HEIGHT,
                _ => HEADING_HEIGHT + 16.0,
            };
            Self { count, columns, scale, slot: [width, (extent[1] * scale).ceil() + heading], heading }
        };
        // Screens are wide, so the columns are chosen as if the room were, and then the panels may grow downward.
        let choices = (1..=count).filter(|&columns| columns == 1 || share(room[0], columns) >= stacked);
        // The floors of one scene stay in one row, if there are several scenes and they fit.
        let keeps_rows = picture.panels.len() > 1 && share(room[0], floors.len()) >= stacked;
        let choices = choices.filter(|columns| !keeps_rows || columns % floors.len() == 0);
        let gaps = |grid: &Self| count.next_multiple_of(grid.columns) - count;
        let grids = choices.map(|columns| arrange(columns, room[0] * 0.55));
        let best = grids.max_by(|a, b| a.scale.total_cmp(&b.scale).then(gaps(b).cmp(&gaps(a))));
        arrange(best.map_or(1, |grid| grid.columns), room[1])
    }

    /// Chooses the part of the map to show, and the scale.
    pub(super) fn choose(picture: &Picture<'_>, floors: &[u16], map: &Map) -> (Self, Rect) {
        let scenes = || picture.panels.iter().map(|panel| &panel.scene);
        let fit = |window, [width, height]: [f32; 2], most_scale| {
            let room = picture
                .width
                .map_or([width, height], |width| [width as f32 - 2.0 * MARGIN, width as f32 * 1.5]);
            Self::fit(picture, floors, map, window, room, most_scale)
        };
        let textbook = search::textbook_scale(map);
        if scenes().any(|scene| scene.layers.search.is_some_and(|(trace, _)| trace.has_cells())) {
            let grid = fit(map.bounds(), [1_760.0, 1_320.0], textbook + 8.0);
            if grid.scale >= textbook {
                return (grid, map.bounds());
            }
        }
        let usual = |window| match picture.panels.len() * floors.len() {
            // Low enough for a laptop's screen, unless that makes the cells small.
            1 => match fit(window, [1_100.0, 640.0], 48.0) {
                grid if grid.scale >= 10.0 => grid,
                _ => fit(window, [1_100.0, 1_040.0], 10.0),
            },
            _ => fit(window, [1_560.0, 1_560.0], 32.0),
        };
        let window = (usual(map.bounds()).scale < 6.0).then(|| focus(map.bounds(), scenes())).flatten();
        let window = window.unwrap_or(map.bounds());
        match usual(window) {
            // A cell smaller than a pixel is lost, which is worth a larger picture.
            grid if grid.scale < 1.0 => (fit(window, [2_100.0, 2_100.0], 1.0), window),
            grid => (grid, window),
        }
    }

    pub(super) fn size(self) -> [f32; 2] {
        let counts = [self.columns, self.count.div_ceil(self.columns.max(1))];
        [0, 1].map(|axis| (counts[axis] as f32 * (self.slot[axis] + GAP) - GAP).max(0.0))
    }

    pub(super) fn place(self, panel: usize) -> Pixel {
        let counts = [panel % self.columns, panel / self.columns];
        [0, 1].map(|axis| counts[axis] as f32 * (self.slot[axis] + GAP))
    }
}
