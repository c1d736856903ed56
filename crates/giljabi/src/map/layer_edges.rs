//! Keeping a class's indexes right when edges change.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::crossings::Ends;
use super::edges::{EdgeKey, StepTable, Toll, Unit};
use super::layer::{Contents, Layer};
use crate::geom::{DirSet, Frame, Pos, Window};

impl Layer {
    /// Takes note that a step's toll has changed. The indexes are stale until [`Layer::repair_edges`].
    pub(super) fn note_toll(&mut self, frame: &Frame, key: EdgeKey, old: Toll, new: Toll) {
        if old != new {
            self.step_table.get_or_insert_with(|| Box::new(StepTable::new(frame))).count(old, new);
            self.attachment.iter_mut().for_each(|attachment| attachment.note_toll(key, new));
        }
    }

    /// Brings every index up to date after edges that start at these cells have changed.
    pub(super) fn repair_edges(&mut self, contents: Contents<'_>, starts: &[Pos]) {
        let (frame, unit) = (contents.frame, self.among_edges(contents));
        // A diagonal step from a neighbour passes the edge too.
        let sides = |pos: Pos| DirSet::SIDES.filter_map(move |dir| frame.step(pos, dir)).chain([pos]);
        let covering = |cell: Pos| frame.block(cell, unit.size, -1).flatten();
        let mut places: Vec<Pos> = starts.iter().flat_map(|&pos| sides(pos)).flat_map(covering).collect();
        places.sort_unstable();
        places.dedup();
        let (joins, mut toggled) = (self.rule.joins(true), Vec::<Ends>::new());
        let Some(table) = &mut self.step_table else { return };
        for pos in places {
            for to in DirSet(table.update(unit, pos).0 & joins.0).filter_map(|dir| frame.step(pos, dir)) {
                self.areas.touch(pos);
                toggled.extend([[pos, to], [to, pos]]);
            }
        }
        self.step_table.take_if(|table| table.edge_count == 0);
        self.survey_costs(contents.census);
        // A large unit does not fit across a fence.
        let refitted = starts.iter().filter(|_| unit.size > 1).map(|&pos| Window::of(pos));
        self.repair(contents, refitted);
        self.update_crossings(contents, toggled.into_iter());
    }

    pub(super) fn among_edges<'a>(&self, contents: Contents<'a>) -> Unit<'a> {
        Unit { frame: contents.frame, edges: contents.edges, class: self.id, size: self.class.size }
    }

    /// Whether the edges let a unit step from one cell to the other, and not back.
    pub(super) fn is_one_way_step(&self, frame: &Frame, [from, to]: Ends) -> bool {
        self.step_table.as_ref().is_some_and(|table| {
            let mut dirs = self.rule.joins(true).filter(|&dir| frame.step(from, dir) == Some(to));
            dirs.any(|dir| table.closures(frame, from, dir, to) == [false, true])
        })
    }

    /// Adds each such step that starts or ends in `window`.
    pub(super) fn list_one_way_steps(&self, frame: &Frame, window: Window, steps: &mut Vec<Ends>) {
        let Some(table) = &self.step_table else { return };
        for pos in window.positions() {
            for dir in self.rule.joins(true) {
                let Some(to) = frame.step(pos, dir) else { continue };
                match table.closures(frame, pos, dir, to) {
                    [false, true] => steps.push([pos, to]),
                    [true, false] => steps.push([to, pos]),
                    _ => {}
                }
            }
        }
    }
}
