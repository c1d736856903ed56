//! A request for a path, and the mending of one that was found on an older map.

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::budget::Budget;
use crate::bytes::{Reader, Writer, ensure};
use crate::error::Result;
use crate::geom::Cell;
use crate::map::{ClassId, Map};
use crate::path::Path;
use crate::search::{Outcome, Query};
use crate::stored::{Stored, stored};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Found {
    pub(crate) outcome: Result<Outcome>,
    pub(crate) is_repaired: bool,
}

pub(super) enum Next {
    Answer(Found),
    /// For [`Errand::next_query`].
    Search,
    /// The same, but all that was found is lost.
    StartAgain,
}

/// A path with a gap, for which a bridge is being sought.
#[derive(Clone, Debug)]
struct Draft {
    /// Neither is empty.
    before: Vec<Cell>,
    after: Vec<Cell>,
    covered: u8,
    is_nearest: bool,
}

stored!(struct Draft { before, after, covered, is_nearest });

#[derive(Clone, Debug)]
pub(crate) struct Errand {
    query: Query,
    draft: Option<Draft>,
}

impl Errand {
    pub(crate) fn new(query: Query) -> Self {
        Self { query, draft: None }
    }

    pub(super) fn class(&self) -> ClassId {
        self.query.class_id()
    }

    pub(super) fn next_query(&self) -> Cow<'_, Query> {
        match &self.draft {
            None => Cow::Borrowed(&self.query),
            Some(Draft { before, after, .. }) => {
                Cow::Owned(self.query.bridge(before[before.len() - 1].into(), after[0].into()))
            }
        }
    }

    /// Takes in the outcome of [`Errand::next_query`], which `is_current` if it is of the map as it is now.
    pub(super) fn take_in(
        &mut self,
        outcome: Result<Outcome>,
        is_current: bool,
        live: &Map,
        slice: &mut Budget,
    ) -> Next {
        let (cells, covered, is_nearest) = match (self.draft.take(), outcome) {
            (None, outcome) if is_current => return Next::Answer(Found { outcome, is_repaired: false }),
            (None, Ok(Outcome::Found(path))) => (path.cells().collect(), path.covered, false),
            (None, Ok(Outcome::Nearest(path))) => (path.cells().collect(), path.covered, true),
            (Some(draft), Ok(Outcome::Found(bridge))) => {
                (self.spliced(&draft, &bridge), draft.covered, draft.is_nearest)
            }
            _ => return Next::StartAgain,
        };
        slice.spend(cells.len() as u64);
        let is_reachable = |from, to| live.reachable(self.query.class_id(), from, to) == Ok(true);
        if is_nearest
            && self.query.goal_cells().iter().any(|&goal| is_reachable(cells[cells.len() - 1], goal))
        {
            return Next::StartAgain;
        }
        let outcome = match self.query.retrace(live, &cells, covered) {
            Ok(Err(gap)) if gap <= covered.into() => return Next::StartAgain,
            Ok(Err(gap)) => {
                // Neither the end nor a stop may be skipped.
                let resumes = (gap..cells.len())
                    .take_while(|&index| {
                        index == gap || !self.query.stops().contains(&cells[index - 1].into())
                    })
                    .find(|&index| is_reachable(cells[gap - 1], cells[index].into()));
                let Some(resumes) = resumes else { return Next::StartAgain };
                let (before, after) = (cells[..gap].to_vec(), cells[resumes..].to_vec());
                self.draft = Some(Draft { before, after, covered, is_nearest });
                return Next::Search;
            }
            // Another path may still be within the limit.
            Ok(Ok(path)) if !self.query.can_afford(&path) => return Next::StartAgain,
            Ok(Ok(path)) => Ok(if is_nearest { Outcome::Nearest(path) } else { Outcome::Found(path) }),
            Err(error) => Err(error),
        };
        Next::Answer(Found { outcome, is_repaired: true })
    }

    /// The draft with its gap bridged, and without the loops that this makes, unless they may pass a stop.
    fn spliced(&self, draft: &Draft, bridge: &Path) -> Vec<Cell> {
        let (before, after) = (draft.before.iter().copied(), draft.after[1..].iter().copied());
        let cells: Vec<Cell> = before.chain(bridge.cells().skip(1)).chain(after).collect();
        if !self.query.stops().is_empty() || draft.covered > 0 {
            return cells;
        }
        let last_visits: BTreeMap<Cell, usize> = cells.iter().copied().zip(0..).collect();
        core::iter::successors(Some(cells[0]), |cell| cells.get(last_visits[cell] + 1).copied()).collect()
    }
}

/// Only worlds are saved, and their queries have a class, a start and a goal, and no more.
impl Stored for Errand {
    fn store(&self, out: &mut Writer) {
        self.class().store(out);
        self.query.start_place().cell.store(out);
        self.query.goal_cells()[0].cell.store(out);
        self.draft.store(out);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        let class = ClassId::restore(input, map)?;
        let query = Query::new(Cell::restore(input, map)?, Cell::restore(input, map)?).class(class);
        let draft = Option::<Draft>::restore(input, map)?;
        let is_whole = draft.iter().all(|draft| !draft.before.is_empty() && !draft.after.is_empty());
        ensure(is_whole, "a path that is being mended has no ends")?;
        Ok(Self { draft, ..Self::new(query) })
    }
}
