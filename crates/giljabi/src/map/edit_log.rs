//! The last edits of a map, from which a paused search learns what has changed.
//!
//! Only paused work reads it, and only from the point at which it paused. So no other answer depends on past edits.

use alloc::collections::VecDeque;

use super::{ClassId, ClassSet, Fingerprint, Map};
use crate::geom::Window;

/// A search that has missed more edits than this must assume the worst.
const CAPACITY: usize = 256;

/// For which classes an edit has changed something, and for which it has opened something or made it cheaper.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Effect {
    pub(super) changed: ClassSet,
    pub(super) easier: ClassSet,
    pub(super) is_link: bool,
}

/// An edit as one class sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edit {
    /// The cells that were edited. For a link, this is its entry.
    pub(crate) window: Window,
    pub(crate) is_easier: bool,
    pub(crate) is_link: bool,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// What the map was before the edit. Only the first window of an edit has it.
    before: Option<Fingerprint>,
    window: Window,
    effect: Effect,
}

#[derive(Clone, Debug, Default)]
pub(super) struct EditLog(VecDeque<Entry>);

impl EditLog {
    pub(super) fn record(
        &mut self,
        before: Fingerprint,
        windows: impl Iterator<Item = Window>,
        effect: Effect,
    ) {
        // It takes all its memory at the first edit, so that later frames allocate nothing.
        self.0.reserve_exact(CAPACITY - self.0.len());
        for (index, window) in windows.enumerate() {
            if self.0.len() == CAPACITY {
                self.0.pop_front();
            }
            self.0.push_back(Entry { before: (index == 0).then_some(before), window, effect });
        }
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.0.capacity() * size_of::<Entry>()
    }
}

impl Map {
    /// The cells that were edited since the map had this fingerprint, even if no class moves differently. `None` if they
    /// are not known.
    pub(crate) fn windows_edited_since(&self, then: Fingerprint) -> Option<impl Iterator<Item = Window>> {
        Some(self.entries_since(then)?.map(|entry| entry.window))
    }

    fn entries_since(&self, then: Fingerprint) -> Option<impl Iterator<Item = &Entry> + Clone> {
        let log = &self.edit_log.0;
        let first = match then == self.fingerprint {
            true => log.len(),
            false => log.iter().rposition(|entry| entry.before == Some(then))?,
        };
        Some(log.range(first..))
    }

    /// The edits that have changed something for `class` since the map had this fingerprint. `None` if they are not
    /// known, because they are too many or this is another map.
    pub(crate) fn edits_since(
        &self,
        then: Fingerprint,
        class: ClassId,
    ) -> Option<impl Iterator<Item = Edit> + Clone> {
        let entries = self.entries_since(then)?.filter(move |entry| entry.effect.changed.contains(class));
        Some(entries.map(move |&Entry { window, effect, .. }| Edit {
            window,
            is_easier: effect.easier.contains(class),
            is_link: effect.is_link,
        }))
    }
}
