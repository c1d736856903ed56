//! What one side knows of a map.

mod chart;
mod journal;
mod recency;
mod saved;

use alloc::vec::Vec;
use core::fmt;

use chart::Chart;
use journal::Journal;
use recency::Recency;

use crate::error::{Error, Result};
use crate::geom::Place;
use crate::geom::{Extent, Pos, Rect, Window};
use crate::map::{Fingerprint, Map, Terrain};
use crate::sight::{Cone, Sight};

/// How well a side knows a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Visibility {
    /// The side has never seen the cell, or has forgotten it.
    Unseen,
    /// The side saw the cell earlier, and it may have changed since.
    Remembered,
    /// The side saw the cell recently. [`Fog::in_view_for`] sets how recently.
    InView,
}

crate::names::named!(Visibility, "visibility", {
    Unseen => "unseen",
    Remembered => "remembered",
    InView => "in_view",
});

/// Fog of war: what one side knows about a map. The knowledge is itself a [`Map`], on which you can find
/// paths.
///
/// On that map, an unseen cell is open for every class and costs no more than any terrain. A path therefore
/// never reveals a wall that the side has not seen. The side knows a link as long as it knows the link's
/// entry cell, and an edge as long as it knows the cell from which the edge's step starts.
///
/// ```
/// use giljabi::Map;
/// use giljabi::sense::{Fog, Visibility};
/// let real: Map = "...#.\n.....".parse()?;
/// let mut fog = Fog::new(&real);
/// assert_eq!(fog.map().path((0, 0), (4, 0))?.waypoints().len(), 2);
///
/// assert!(fog.look(&real, (2, 0), 1)?, "it has found the wall");
/// assert!(fog.map().path((0, 0), (4, 0))?.waypoints().len() > 2);
/// fog.tick();
/// assert_eq!(fog.visibility((3, 0)), Visibility::Remembered);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
#[doc(alias = "fog of war")]
pub struct Fog {
    chart: Chart,
    sight: Sight,
    recency: Recency,
    in_view_for: u32,
    journal: Journal,
    /// The cells that the call under way has found to differ from the chart.
    changes: Vec<(Pos, Terrain)>,
    /// The cells whose links or edges it has found to differ.
    entries: Vec<Pos>,
}

impl Fog {
    /// The longest time that a fog can measure, in ticks. A longer time is reduced to this.
    pub const MAX_TICKS: u32 = 1 << 30;

    /// Creates a fog for a side that knows the size, layout and classes of `real`, but has seen no cell yet.
    /// By default it never forgets a cell.
    pub fn new(real: &Map) -> Self {
        Self::of(Chart::blank(real), Recency::new(real.frame.cell_count()))
    }

    /// Sets which terrains block this side's sight.
    pub fn sight(mut self, sight: Sight) -> Self {
        self.set_sight(sight);
        self
    }

    /// Works like [`Fog::sight`], and changes the fog in place.
    pub fn set_sight(&mut self, sight: Sight) {
        self.sight = sight;
    }

    /// Sets for how many ticks a cell stays [`Visibility::InView`] after it is seen. The default is 1. Set it
    /// to the number of ticks between two looks of a unit.
    pub fn in_view_for(mut self, ticks: u32) -> Self {
        self.set_in_view_for(ticks);
        self
    }

    /// Works like [`Fog::in_view_for`], and changes the fog in place.
    pub fn set_in_view_for(&mut self, ticks: u32) {
        self.in_view_for = ticks.min(Self::MAX_TICKS);
    }

    /// Raises the time for which a cell stays in view, if that is less than `ticks`.
    pub(crate) fn keep_in_view_for(&mut self, ticks: u32) {
        self.in_view_for = self.in_view_for.max(ticks);
    }

    /// Makes [`Fog::tick`] forget a cell once it has not been seen for this many ticks.
    pub fn forget_after(mut self, ticks: u32) -> Self {
        self.set_forget_after(ticks);
        self
    }

    /// Works like [`Fog::forget_after`], and changes the fog in place.
    pub fn set_forget_after(&mut self, ticks: u32) {
        self.recency.forget_after(ticks.min(Self::MAX_TICKS));
    }

    /// Returns the map as this side believes it to be. An unseen cell holds a placeholder terrain, so check
    /// [`Fog::visibility`] before you draw a cell.
    pub fn map(&self) -> &Map {
        &self.chart.map
    }

    /// Returns how well the side knows a cell. A cell outside the map is [`Visibility::Unseen`].
    pub fn visibility(&self, cell: impl Into<Place>) -> Visibility {
        let frame = &self.map().frame;
        match frame.pos(cell).ok().and_then(|pos| self.recency.age(frame.index(pos))) {
            None => Visibility::Unseen,
            Some(age) if age < self.in_view_for => Visibility::InView,
            Some(_) => Visibility::Remembered,
        }
    }

    /// Reveals the cells of `real` that are visible from `from` within `radius`, which is a number, `None`
    /// for no limit, or a [`Cone`]. The fog also learns any class that was added to `real`. Returns whether [`Fog::map`] has
    /// changed.
    ///
    /// All the new terrain is applied in one edit. A look that finds nothing new allocates no memory.
    ///
    /// # Errors
    /// - The cell is outside the map, or the cone is not valid.
    /// - `real` has a different size or layout from the fog.
    /// - No terrain id is available for unseen cells: all 256 are in use, and none is the cheapest for every
    ///   class.
    pub fn look(&mut self, real: &Map, from: impl Into<Place>, radius: impl Into<Cone>) -> Result<bool> {
        let from = real.frame.pos(from)?;
        self.look_from(real, from, radius.into())
    }

    /// Reveals a rectangle of `real`, even behind walls. Use it for a home town, or for a map that the player
    /// has bought. In all other ways it works like [`Fog::look`].
    ///
    /// # Errors
    /// As for [`Fog::look`].
    pub fn reveal(&mut self, real: &Map, area: Rect) -> Result<bool> {
        self.learn(real, real.frame.window(area)?.positions())
    }

    /// Advances the fog's clock by one tick, and forgets the cells that have not been seen for too long.
    /// Returns whether [`Fog::map`] has changed.
    ///
    /// The time taken is proportional to the number of cells forgotten.
    pub fn tick(&mut self) -> bool {
        self.recency.tick();
        let (frame, unseen) = (self.chart.map.frame, self.chart.unseen);
        while let Some(index) = self.recency.forget_one() {
            let pos = Pos { x: index as i32 % frame.columns, y: index as i32 / frame.columns };
            if self.chart.map.stored_terrain()[index] != unseen {
                self.changes.push((pos, unseen));
            }
            if !self.chart.map.links_from(pos).is_empty() || self.chart.map.edges.from(pos).next().is_some() {
                self.entries.push(pos);
            }
        }
        let before = self.chart.map.fingerprint;
        self.chart.erase(&self.changes, &self.entries);
        self.finish(before)
    }

    fn of(chart: Chart, recency: Recency) -> Self {
        Self {
            chart,
            recency,
            sight: Sight::new(),
            in_view_for: 1,
            journal: Journal::default(),
            changes: Vec::new(),
            entries: Vec::new(),
        }
    }

    pub(super) fn look_from(&mut self, real: &Map, from: Pos, cone: Cone) -> Result<bool> {
        let gained_class = self.match_classes(real)?;
        self.chart.check_stand_in(real)?;
        let Self { chart, sight, recency, changes, entries, .. } = self;
        let (truth, belief) = (real.stored_terrain(), chart.map.stored_terrain());
        let (is_borrowed, unseen) = (chart.is_borrowed, chart.unseen);
        sight.cast(real, from, cone, |pos, index| {
            recency.touch(index);
            if truth[index] != belief[index] || is_borrowed && truth[index] == unseen {
                changes.push((pos, truth[index]));
            }
        })?;
        if !(real.edges.is_empty()
            && chart.map.edges.is_empty()
            && links_agree_near(real, &chart.map, from, cone.radius))
        {
            sight.cast(real, from, cone, |pos, _| {
                if chart.has_other_moves(real, pos) {
                    entries.push(pos);
                }
            })?;
        }
        Ok(self.record(real)? | gained_class)
    }

    /// Learns cells that need not be in view.
    pub(super) fn learn(&mut self, real: &Map, cells: impl Iterator<Item = Pos>) -> Result<bool> {
        let gained_class = self.match_classes(real)?;
        self.chart.check_stand_in(real)?;
        for pos in cells {
            let (index, chart) = (real.frame.index(pos), &self.chart);
            let truth = real.stored_terrain()[index];
            self.recency.touch(index);
            if truth != chart.map.stored_terrain()[index] || chart.is_borrowed && truth == chart.unseen {
                self.changes.push((pos, truth));
            }
            if chart.has_other_moves(real, pos) {
                self.entries.push(pos);
            }
        }
        Ok(self.record(real)? | gained_class)
    }

    /// Takes on the classes that `real` has gained, and returns whether there were any.
    pub(crate) fn match_classes(&mut self, real: &Map) -> Result<bool> {
        if real.frame != self.map().frame {
            return Err(Error::ForeignFog);
        }
        let has_gained = real.classes().len() > self.map().classes().len();
        if has_gained {
            self.chart = self.chart.redrawn(real, &[], |index| self.recency.age(index).is_some())?;
        }
        Ok(has_gained)
    }

    fn record(&mut self, real: &Map) -> Result<bool> {
        if self.changes.is_empty() && self.entries.is_empty() {
            return Ok(false);
        }
        let is_seen = |index| self.recency.age(index).is_some();
        let before = self.chart.map.fingerprint;
        let recorded = self.chart.record(real, &self.changes, &self.entries, is_seen);
        let has_changed = self.finish(before);
        recorded.map(|()| has_changed)
    }

    /// Boxes round all that has changed since the map was `then`, or `None` if the fog no longer knows.
    pub(super) fn edits_since(&self, then: Fingerprint) -> Option<impl Iterator<Item = Extent> + Clone> {
        self.journal.between(then, self.chart.map.fingerprint)
    }

    /// Notes where the differences from the map `before` were, empties their lists, and returns whether there
    /// were any.
    fn finish(&mut self, before: Fingerprint) -> bool {
        let map = &self.chart.map;
        let places = self.changes.iter().map(|change| &change.0).chain(&self.entries);
        let Some(extent) = places.map(|&pos| map.frame.extent(pos)).reduce(Extent::union) else {
            return false;
        };
        self.journal.record(before, map.fingerprint, extent);
        self.changes.clear();
        self.entries.clear();
        true
    }
}

/// Whether two maps have the same links from all the cells that a view could hold, which spares asking each.
fn links_agree_near(a: &Map, b: &Map, centre: Pos, radius: Option<u32>) -> bool {
    if a.links.is_empty() && b.links.is_empty() {
        return true;
    }
    let steps = radius.unwrap_or(u32::MAX).min(a.frame.columns.max(a.frame.rows) as u32);
    let cell = Window { min: centre, end: Pos { x: centre.x + 1, y: centre.y + 1 } };
    a.frame
        .around(cell, steps as i32)
        .all(|window| a.links.within(window, false).eq(b.links.within(window, false)))
}

impl fmt::Debug for Fog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fog").field("map", self.map()).field("sight", &self.sight).finish_non_exhaustive()
    }
}
