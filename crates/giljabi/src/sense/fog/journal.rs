//! Where the last few edits of a fog's map were, so that a path needs to be checked only there.

use alloc::collections::VecDeque;

use crate::geom::Extent;
use crate::map::Fingerprint;

#[derive(Clone, Debug, Default)]
pub(super) struct Journal {
    /// From old to new: the map before an edit, and a box round the edit. Each leaves the map that the next finds.
    edits: VecDeque<(Fingerprint, Extent)>,
    /// The map after the last of them.
    latest: Fingerprint,
}

impl Journal {
    /// With more edits than this to look through, it is as quick to check a whole path.
    const LENGTH: usize = 32;

    pub(super) fn record(&mut self, before: Fingerprint, after: Fingerprint, extent: Extent) {
        if before != self.latest {
            self.edits.clear();
        } else if self.edits.len() == Self::LENGTH {
            self.edits.pop_front();
        }
        self.edits.push_back((before, extent));
        self.latest = after;
    }

    /// Boxes round all that differs between two maps, or `None` if the journal does not lead from one to the other.
    pub(super) fn between(
        &self,
        then: Fingerprint,
        now: Fingerprint,
    ) -> Option<impl Iterator<Item = Extent> + Clone> {
        let first = self.edits.iter().rposition(|edit| edit.0 == then).filter(|_| now == self.latest)?;
        Some(self.edits.range(first..).map(|edit| edit.1))
    }
}
