//! Sees one job at a time through to its end, on a map that may change between slices.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::errand::{Errand, Found, Next};
use super::lanes::Finished;
use crate::budget::{Budget, Status};
use crate::bytes::{Reader, Writer, ensure};
use crate::error::Result;
use crate::field::Field;
use crate::geom::Cell;
use crate::map::{ClassId, Map};
use crate::search::{Finder, Outcome};
use crate::stored::{Stored, stored};

/// After so many, a job is finished whatever the budget, or edits aimed at it could hold it up for ever.
const MOST_SETBACKS: u8 = 32;
const WORK_TO_START: u64 = 16;
const BYTES_COPIED_A_UNIT: usize = 64;

#[derive(Clone, Debug)]
pub(crate) enum Task {
    Path(Errand),
    Field(ClassId, Vec<Cell>),
}

stored!(enum Task { 0 => Path(errand), 1 => Field(class, goals) });

pub(super) enum Ending {
    Path(Found),
    Field { is_made: bool },
}

/// A search that has begun. From this alone it can be brought back to where it was.
#[derive(Clone)]
struct Search {
    /// Of the map that it began on.
    stamp: u64,
    spent: u64,
    /// If it runs on a copy, which edits cannot reach.
    copy: Option<Arc<Map>>,
}

stored!(struct Search { stamp, spent, copy });

#[derive(Clone, Default)]
pub(super) struct Worker {
    search: Option<Search>,
    spent_on_job: u64,
    setbacks: u8,
    /// Whether the finder or the field holds `search`. In a loaded world it does not.
    is_warm: bool,
    finder: Finder,
    field: Field,
}

stored!(struct Worker { search, spent_on_job, setbacks; is_warm, finder, field });

impl Worker {
    pub(super) fn spent_on_job(&self) -> u64 {
        self.spent_on_job
    }

    /// Forgets the job, and keeps the memory.
    pub(super) fn dismiss(&mut self) {
        (self.search, self.spent_on_job, self.setbacks) = (None, 0, 0);
    }

    pub(super) fn hand_over(&mut self, ending: Ending) -> Finished<'_> {
        self.dismiss();
        match ending {
            Ending::Path(found) => Finished::Path(found),
            Ending::Field { is_made } => Finished::Field(is_made.then_some(&mut self.field)),
        }
    }

    /// `None` if the job needs more slices.
    pub(super) fn work(&mut self, task: &mut Task, map: &Map, slice: &mut Budget) -> Option<Ending> {
        if self.setbacks >= MOST_SETBACKS {
            *slice = Budget::unlimited();
        }
        let ending = match task {
            Task::Path(errand) => self.find(errand, map, slice).map(Ending::Path),
            Task::Field(class, goals) => self.spread(*class, goals, map, slice),
        };
        self.spent_on_job = self.spent_on_job.saturating_add(slice.spent());
        ending
    }

    fn find(&mut self, errand: &mut Errand, live: &Map, slice: &mut Budget) -> Option<Found> {
        let mut next = Next::Search;
        loop {
            match next {
                Next::Answer(found) => return Some(found),
                Next::StartAgain => self.setbacks = self.setbacks.saturating_add(1),
                Next::Search => {}
            }
            let (search, is_warm) = self.resume(live, errand.class(), slice);
            let map = search.copy.as_deref().unwrap_or(live);
            let mut outcome = Ok(Outcome::Pending);
            if !is_warm {
                let started = self.finder.start(map, &errand.next_query());
                outcome = started.and_then(|()| self.finder.step(map, &mut Budget::work(search.spent)));
            }
            let before = slice.spent();
            if outcome == Ok(Outcome::Pending) {
                outcome = self.finder.step(map, slice);
            }
            if outcome == Ok(Outcome::Pending) {
                self.pause(search, slice.spent() - before);
                return None;
            }
            next = errand.take_in(outcome, map.fingerprint == live.fingerprint, live, slice);
        }
    }

    fn spread(&mut self, class: ClassId, goals: &[Cell], live: &Map, slice: &mut Budget) -> Option<Ending> {
        let (search, is_warm) = self.resume(live, class, slice);
        let map = search.copy.as_deref().unwrap_or(live);
        let mut status = Ok(Status::Pending);
        if !is_warm {
            let started = self.field.start(map, class, goals);
            status = started.and_then(|()| self.field.step(map, &mut Budget::work(search.spent)));
        }
        let before = slice.spent();
        if status == Ok(Status::Pending) {
            status = self.field.step(map, slice);
        }
        if status == Ok(Status::Pending) {
            self.pause(search, slice.spent() - before);
            return None;
        }
        Some(Ending::Field { is_made: status == Ok(Status::Done) })
    }

    /// The search to go on with, and whether it is in memory. One that an edit has interrupted starts again: on the
    /// live map the first time, as edits may be rare, and on a copy the second.
    fn resume(&mut self, live: &Map, class: ClassId, slice: &mut Budget) -> (Search, bool) {
        let bake = live.view(class).ok().and_then(|view| view.bake_print());
        let stamp = live.fingerprint.with(bake.unwrap_or(0));
        let mut copy = None;
        match self.search.take() {
            Some(search) if search.stamp == stamp || search.copy.is_some() => return (search, self.is_warm),
            Some(_) => {
                self.setbacks = self.setbacks.saturating_add(1);
                if self.setbacks.is_multiple_of(2) {
                    // Not `memory_bytes`, which depends on past edits.
                    let bytes = live.frame.cell_count() * 4 * live.classes().len();
                    slice.spend((bytes / BYTES_COPIED_A_UNIT) as u64);
                    copy = Some(Arc::new(live.clone()));
                }
            }
            None => {}
        }
        slice.spend(WORK_TO_START);
        (Search { stamp, spent: 0, copy }, false)
    }

    fn pause(&mut self, search: Search, more: u64) {
        self.search = Some(Search { spent: search.spent.saturating_add(more), ..search });
        self.is_warm = true;
    }
}

impl Stored for Arc<Map> {
    fn store(&self, out: &mut Writer) {
        out.list(&self.to_bytes());
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        let copy = Map::from_bytes(input.section()?.0)?;
        ensure(copy.frame == map.frame, "a search is of another map")?;
        Ok(Self::new(copy))
    }
}
