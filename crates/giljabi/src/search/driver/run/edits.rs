//! Taking in the edits that were made while a query was paused.

use super::{Run, Stage};
use crate::budget::Budget;
use crate::geom::Window;
use crate::map::{Edit, Map, View};
use crate::search::unit::{Departure, Setting};

/// Reading an edit takes a few look-ups. The first ones are free, so that the smallest budget still makes progress.
const EDITS_A_UNIT: u64 = 8;

impl Run {
    /// The class's view, or `None` if the search cannot go on over this map.
    #[inline]
    pub(super) fn catch_up<'a>(&mut self, map: &'a Map, budget: &mut Budget) -> Option<View<'a>> {
        let view = map.view(self.plan.setting.class).ok()?;
        let is_unchanged =
            map.fingerprint == self.plan.setting.fingerprint && view.bake_print() == self.plan.bake;
        (is_unchanged || self.take_in_changes(map, view, budget)).then_some(view)
    }

    /// Returns whether the search can go on.
    #[cold]
    fn take_in_changes(&mut self, map: &Map, view: View<'_>, budget: &mut Budget) -> bool {
        let Setting { frame, rule, class, fingerprint, departure, .. } = self.plan.setting;
        if (frame, rule) != (*view.frame, view.layer.rule) {
            return false;
        }
        let is_searching = matches!(self.stage, Stage::Search);
        if core::mem::replace(&mut self.plan.bake, view.bake_print()) != view.bake_print() && is_searching {
            self.leg.forget_bake();
        }
        self.plan.setting.fingerprint = map.fingerprint;
        if let Some(listing) = self.plan.listing().filter(|listing| listing.depends_on_the_map())
            && map
                .windows_edited_since(fingerprint)
                .is_none_or(|mut edited| edited.any(|window| listing.depends_on(view.frame, window)))
        {
            self.doubt.note_anywhere();
        }
        let edits = map.edits_since(fingerprint, class);
        if edits.clone().is_some_and(|mut edits| edits.next().is_none()) {
            return true;
        }
        let is_rescaled =
            core::mem::replace(&mut self.plan.cheapest, view.layer.cheapest) != view.layer.cheapest;
        if departure != Departure::new(view, departure.start, departure.facing, self.plan.may_leave_blocked) {
            return false;
        }
        // These have read nothing of the map, or so little that they can begin again.
        match self.stage {
            Stage::Prepare if edits.is_some() => return true,
            Stage::Screen if edits.is_some() && self.plan.has_one_cell_to_screen() => {
                self.begin_screening(view);
                return true;
            }
            _ => {}
        }
        // The heuristic depends on the least cost and on the links.
        let edits = edits.filter(|edits| !is_rescaled && !edits.clone().any(|edit| edit.is_link));
        if is_searching && !(self.is_likeliest_in_reach(view) && self.leg.prepare_for_edits(edits.is_some()))
        {
            return false;
        }
        match edits {
            Some(edits) => {
                budget.spend(edits.clone().count() as u64 / EDITS_A_UNIT);
                edits.for_each(|edit| self.take_in(view, edit));
            }
            None => {
                self.doubt.note_anywhere();
                return is_searching || !is_rescaled || matches!(self.stage, Stage::Trace);
            }
        }
        true
    }

    /// If it is not, a new search soon has the answer, where this one might search the whole region.
    fn is_likeliest_in_reach(&self, view: View<'_>) -> bool {
        self.targets.is_unscreened()
            || self.plan.reach(view, self.plan.stops.len()).admits(self.targets.likeliest())
    }

    fn take_in(&mut self, view: View<'_>, edit: Edit) {
        self.doubt.is_easier |= edit.is_easier;
        for window in view.moves_changed_by(edit.window) {
            let is_searching = matches!(self.stage, Stage::Search);
            if edit.is_easier && is_searching && self.plan.avoid.has_obstacles() && !self.is_nearest {
                self.cut_off.get_mut().note_easier(view, window);
            }
            if !self.is_harmless(view, window, edit.is_easier) {
                let may_end_elsewhere = self.plan.options.or_nearest && self.plan.may_be_cut_off();
                let goal = self.targets.single().filter(|_| self.has_all_targets() && !may_end_elsewhere);
                self.doubt.note_within(view, &self.plan, window, goal);
            }
            // A path through the window may have fewer steps or turns, whatever it costs.
            if edit.is_easier && !self.plan.is_exact() {
                self.doubt.note_anywhere();
            }
        }
    }

    fn is_harmless(&mut self, view: View<'_>, window: Window, is_easier: bool) -> bool {
        matches!(self.stage, Stage::Search | Stage::Trace)
            && self.plan.stops.is_empty()
            && self.plan.setting.departure.covered == 0
            && (!is_easier || self.has_all_targets())
            && self.leg.absorbs(view, window, is_easier)
    }

    /// Whether screening has ended, and has left out no goal that an edit could bring in reach.
    fn has_all_targets(&self) -> bool {
        matches!(self.stage, Stage::Search | Stage::Trace)
            && !self.is_short
            && (self.targets.is_disc()
                || self.is_nearest
                || self.targets.cells().len() == self.plan.goals.len())
    }
}
