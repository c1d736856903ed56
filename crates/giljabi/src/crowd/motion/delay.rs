//! How a body has been held up.

use glam::Vec2;

use super::kind;
use crate::stored::stored;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Delay {
    /// The way from where it last made headway.
    pub(crate) headway: Vec2,
    /// The seconds since then, and those of them that count towards giving up.
    pub(crate) seconds: f32,
    pub(crate) in_vain: f32,
    /// The way from where it last got clear away, and the seconds since then for which it was free to walk. A body that
    /// goes to and fro makes headway all the time, and only these show that it gets nowhere.
    pub(crate) strayed: Vec2,
    pub(crate) lingering: f32,
    /// From 0 to 1, its urge to press into the friends in its way.
    pub(crate) squeeze: f32,
    /// The seconds that it has spent pressing in vain against the crowd at its goal.
    pub(crate) in_crowd: f32,
    /// The seconds for which bodies that stand still have lately been in its way, and their [kinds](super::kind).
    pub(crate) obstructed: f32,
    pub(crate) obstacles: u8,
    /// Its sign is the hand on which it goes round them, and its size the seconds for which it keeps to that hand.
    pub(crate) turn: f32,
    /// Whether it has found no way round them.
    pub(crate) is_sealed: bool,
}

stored!(struct Delay {
    headway, seconds, in_vain, strayed, lingering, squeeze, in_crowd, obstructed, obstacles, turn, is_sealed
});

impl Delay {
    /// The [kinds](super::kind) of standing body that hold it up, directly or through the friends ahead of it.
    #[inline]
    pub(crate) fn held_by(&self) -> u8 {
        kind::of_any_distance(self.obstacles)
    }

    /// Whether standing enemies or fixtures are among them.
    #[inline]
    pub(crate) fn meets_solids(&self) -> bool {
        self.held_by() & kind::SOLID != 0
    }

    /// Whether it has stayed in one small area for so long that it must stop going round its friends.
    #[inline]
    pub(crate) fn is_dithering(&self) -> bool {
        /// In seconds. A body that dodges through a dense crowd gets clear away well within this.
        const TIME_TO_DITHER: f32 = 4.0;
        self.lingering >= TIME_TO_DITHER
    }
}
