//! Sees one job at a time through to its end, on a map that may change between slices.

use super::Answer;
use super::repair::{Progress, Repair};
use super::request::Request;
use crate::budget::{Budget, Status};
use crate::error::Result;
use crate::field::Field;
use crate::geom::Place;
use crate::map::{ClassId, Fingerprint, Map};
use crate::search::{Finder, Outcome};

const WORK_TO_START: u64 = 16;
/// From this restart on, a request uses block search, which no edit can stop.
const RESTARTS_FOR_BLOCKS: u8 = 2;
/// After so many restarts, a search that finds no path is believed, although edits were made where it has looked.
const MOST_RESTARTS: u8 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Idle,
    /// An edit has made the request start again.
    Restart,
    Search,
    Repair,
    /// Searching for a way round a gap in the path that is being repaired.
    Detour,
    Field,
}

#[derive(Clone, Default)]
pub(super) struct Worker {
    stage: Stage,
    finder: Finder,
    /// The map in the last slice, and the finder's work when that last changed.
    last_seen: (Fingerprint, u64),
    repair: Repair,
    field: Field,
}

impl Worker {
    /// Forgets the job, and keeps the memory.
    pub(super) fn reset(&mut self) {
        self.stage = Stage::Idle;
        self.repair.clear();
    }

    pub(super) fn is_busy(&self) -> bool {
        self.stage != Stage::Idle
    }

    /// `None` if the request needs more slices.
    pub(super) fn find(&mut self, request: &mut Request, map: &Map, slice: &mut Budget) -> Option<Answer> {
        let ticket = request.ticket;
        while !slice.is_spent() {
            match self.advance(request, map, slice) {
                Ok(None) => {}
                Ok(Some((outcome, is_repaired))) => {
                    return Some(Answer { ticket, outcome: Ok(outcome), is_repaired });
                }
                Err(error) => return Some(Answer { ticket, outcome: Err(error), is_repaired: false }),
            }
        }
        None
    }

    /// Returns the outcome once there is one, and whether it is repaired.
    fn advance(
        &mut self,
        request: &mut Request,
        map: &Map,
        slice: &mut Budget,
    ) -> Result<Option<(Outcome, bool)>> {
        match self.stage {
            Stage::Search => return self.search(request, map, slice),
            Stage::Repair => match self.repair.advance(&request.query, map, slice)? {
                Progress::Pending => {}
                Progress::Done { outcome, is_repaired } => return Ok(Some((outcome, is_repaired))),
                Progress::Gap { from, to } => {
                    self.finder.start(map, &request.query.by_blocks_between(from, to))?;
                    self.stage = Stage::Detour;
                }
                Progress::Failed => self.restart(request),
            },
            Stage::Detour => match self.finder.step_through_edits(map, slice)?.0 {
                Outcome::Pending => {}
                Outcome::Found(path) => {
                    self.repair.add_detour(path);
                    self.stage = Stage::Repair;
                }
                _ => self.restart(request),
            },
            _ => self.start(request, map, slice)?,
        }
        Ok(None)
    }

    fn start(&mut self, request: &Request, map: &Map, slice: &mut Budget) -> Result<()> {
        if let Some(field) = &request.guide {
            slice.spend(1);
            self.stage = Stage::Repair;
            return self.repair.begin_with_field(&request.query, map, field.clone());
        }
        slice.spend(WORK_TO_START);
        (self.stage, self.last_seen) = (Stage::Search, (map.fingerprint, 0));
        match request.restarts < RESTARTS_FOR_BLOCKS {
            true => self.finder.start(map, &request.query),
            false => self.finder.start(map, &request.query.by_blocks()),
        }
    }

    fn search(
        &mut self,
        request: &mut Request,
        map: &Map,
        slice: &mut Budget,
    ) -> Result<Option<(Outcome, bool)>> {
        if self.last_seen.0 != map.fingerprint {
            self.last_seen = (map.fingerprint, self.finder.work());
        }
        let (outcome, is_exact) = self.finder.step_through_edits(map, slice)?;
        let is_as_asked = request.restarts < RESTARTS_FOR_BLOCKS;
        // If the edits have stopped, a second search is likely to give the exact answer.
        let is_worth_again = request.restarts == 0 && self.last_seen.1 < self.finder.work() / 2;
        match outcome {
            Outcome::Pending => {}
            Outcome::MapChanged => self.restart(request),
            outcome if is_exact && (is_as_asked || outcome.path().is_none()) => {
                return Ok(Some((outcome, false)));
            }
            _ if is_worth_again => self.restart(request),
            outcome if outcome.path().is_some() => {
                self.stage = Stage::Repair;
                self.repair.begin_with_path(&request.query, map, outcome)?;
            }
            outcome if request.restarts >= MOST_RESTARTS => return Ok(Some((outcome, true))),
            _ => self.restart(request),
        }
        Ok(None)
    }

    fn restart(&mut self, request: &mut Request) {
        // A field that has not helped is no sign of edits.
        let has_searched = request.guide.take().is_none();
        (self.stage, request.restarts) =
            (Stage::Restart, request.restarts.saturating_add(has_searched.into()));
    }

    /// `None` if it needs more slices, and `Some(None)` if the field cannot be built.
    pub(super) fn build_field(
        &mut self,
        class: ClassId,
        goal: Place,
        map: &Map,
        slice: &mut Budget,
    ) -> Option<Option<Field>> {
        let mut started = Ok(());
        if core::mem::replace(&mut self.stage, Stage::Field) != Stage::Field {
            slice.spend(WORK_TO_START);
            started = self.field.start(map, class, [goal]);
        }
        match started.and_then(|()| self.field.step_through_edits(map, slice)) {
            Ok(Status::Pending) => None,
            status => Some((status == Ok(Status::Done)).then(|| core::mem::take(&mut self.field))),
        }
    }
}
