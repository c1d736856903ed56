//! Snapshots of a run whose length is not known beforehand.

use crate::format::Format;

/// Keeps evenly spaced snapshots of a run, and never more than an animation can show, however long it goes on.
///
/// ```
/// use giljabi_draw::{Format, Reel};
/// let mut reel = Reel::new();
/// (0..100_000).for_each(|tick| reel.offer(|| tick));
/// let shots = reel.finish(100_000);
/// assert!(shots.len() <= Format::MAX_FRAMES);
/// assert_eq!((shots[0], shots[1], shots[shots.len() - 1]), (0, 512, 100_000));
/// ```
#[derive(Clone, Debug)]
pub struct Reel<Shot> {
    shots: Vec<Shot>,
    offered: u64,
    stride: u64,
}

impl<Shot> Reel<Shot> {
    /// An empty reel.
    pub fn new() -> Self {
        Self { shots: Vec::new(), offered: 0, stride: 1 }
    }

    /// Call it at every step. It takes the snapshot only if it wants one.
    pub fn offer(&mut self, take: impl FnOnce() -> Shot) {
        if self.offered.is_multiple_of(self.stride) {
            self.shots.push(take());
        }
        self.offered += 1;
        if self.shots.len() == Format::MAX_FRAMES {
            self.shots = std::mem::take(&mut self.shots).into_iter().step_by(2).collect();
            self.stride *= 2;
        }
    }

    /// The snapshots that were kept, and then `last`.
    pub fn finish(mut self, last: Shot) -> Vec<Shot> {
        self.shots.push(last);
        self.shots
    }
}

impl<Shot> Default for Reel<Shot> {
    fn default() -> Self {
        Self::new()
    }
}
