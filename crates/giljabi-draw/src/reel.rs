//! Snapshots of a run whose length is not known beforehand.

use crate::format::Format;

/// Keeps snapshots of a run for an animation, when you do not know how long the run will be.
///
/// The snapshots are evenly spaced. However long the run is, the reel never keeps more than an animation can show.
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
    /// Creates an empty reel.
    pub fn new() -> Self {
        Self { shots: Vec::new(), offered: 0, stride: 1 }
    }

    /// Offers a snapshot. Call this method at every step. It calls `take` only if it wants a snapshot of this step.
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

    /// Returns the snapshots that were kept, followed by `last`.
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
