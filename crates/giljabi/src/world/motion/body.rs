//! One disc that moves, and what it is doing.

use alloc::boxed::Box;
use alloc::sync::Arc;

use glam::Vec2;

use super::ground::Ground;
use crate::bytes::ensure;
use crate::error::{Error, Result, check_point};
use crate::field::Field;
use crate::geom::Cell;
use crate::map::{ClassId, Map};
use crate::path::{Cursor, Path};
use crate::stored::stored;
use crate::world::def::{Build, UnitDef, check};

/// For how many seconds a body goes on making room after it was last disturbed.
pub(super) const SETTLING_TIME: f32 = 2.0;
/// These keep every square finite.
const FURTHEST_POINT: f32 = 1e6;
const GREATEST_FORCE: f32 = 1e12;

/// The state of a [`Body`]'s movement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Progress {
    /// The body has nowhere to go.
    Idle,
    /// The body is moving towards its goal.
    Moving,
    /// The body's route is blocked just ahead, or the body was pushed to where it cannot see its route. It
    /// goes as far as it can. Give it a new route.
    Blocked,
    /// The body is at its goal, or in the crowd round the goal.
    Arrived,
    /// The body has given up, because enemies or bodies with speed 0 have blocked its way for ten seconds.
    Stuck,
    /// A building covers the body, and there is no open cell within 32 cells to move it to.
    Buried,
}

stored!(enum Progress { 0 => Idle, 1 => Moving, 2 => Blocked, 3 => Arrived, 4 => Stuck, 5 => Buried });

#[derive(Clone, Debug)]
pub(crate) enum Route {
    None,
    /// Straight there, pressing on no friend.
    Point(Vec2),
    Path(Box<Cursor>),
    /// The number of a flow that its world keeps.
    Shared(u32),
    Field(Arc<Field>),
}

stored!(enum Route { 0 => None, 1 => Point(point), 2 => Path(cursor), 3 => Shared(number); Self::Field(_) });

/// The point that a body makes for, chosen again whenever it enters another cell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Aim {
    pub(super) point: Vec2,
    /// Whether to come to a stop there.
    pub(super) is_last: bool,
    /// The index of the cell in which it was chosen.
    pub(super) chosen_in: u32,
    /// The steps until it is chosen again anyway.
    pub(super) life: u8,
    /// The share of its top speed that the ground there allows.
    pub(super) pace: f32,
}

stored!(struct Aim { point, is_last, chosen_in, life, pace });

/// How long a body has been held up.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Delay {
    /// Where it last made headway.
    pub(super) mark: Vec2,
    /// The seconds since, and of those the ones that count toward giving up.
    pub(super) seconds: f32,
    pub(super) in_vain: f32,
    /// From 0 to 1, how far it presses into the friends in its way.
    pub(super) squeeze: f32,
    /// The seconds that it has spent pressing in vain against the crowd at its goal.
    pub(super) in_crowd: f32,
}

stored!(struct Delay { mark, seconds, in_vain, squeeze, in_crowd });

/// A disc that [`Motion`](super::Motion) moves.
///
/// A body's position is its centre, measured in cells. The cell `(x, y)` spans `x` to `x + 1` and `y` to
/// `y + 1`.
#[derive(Clone, Debug)]
pub struct Body {
    pub(crate) position: Vec2,
    pub(crate) velocity: Vec2,
    pub(super) force: Vec2,
    pub(in crate::world) build: Build,
    pub(crate) progress: Progress,
    pub(crate) route: Route,
    /// Those of a side that have the same one gather there.
    pub(crate) goal: Option<Cell>,
    pub(super) aim: Aim,
    pub(super) delay: Delay,
    /// The seconds until it sleeps. Asleep, it starts no checks.
    pub(super) restless: f32,
    /// Its cell's open neighbours when it last looked, so that a new wall wakes it.
    pub(super) around: u8,
}

stored!(struct Body { position, velocity, force, build, progress, route, goal, aim, delay, restless, around });

impl Body {
    /// Creates a body at rest. It takes its radius, mass, speed, acceleration, class and side from `def`.
    ///
    /// # Errors
    /// The position is not finite, is outside the map or is in a wall; a value in `def` is out of range; or
    /// [`Motion`](super::Motion) does not support this map.
    pub fn new(map: &Map, def: &UnitDef, position: impl Into<[f32; 2]>) -> Result<Self> {
        let position = Vec2::from(check_point(position.into())?);
        Ground::check(map)?;
        def.build.check(map)?;
        let body = Self {
            position,
            velocity: Vec2::ZERO,
            force: Vec2::ZERO,
            build: def.build,
            progress: Progress::Idle,
            route: Route::None,
            goal: None,
            aim: Aim::default(),
            delay: Delay { mark: position, ..Delay::default() },
            restless: SETTLING_TIME,
            around: 0,
        };
        let ground = body.ground(map)?;
        if !ground.is_open(ground.pos(position)) {
            return Err(Error::UnitInWall { x: position.x, y: position.y });
        }
        Ok(body)
    }

    /// Returns the position of the body's centre.
    pub fn position(&self) -> [f32; 2] {
        self.position.into()
    }

    /// Returns the body's velocity, in cells per second.
    pub fn velocity(&self) -> [f32; 2] {
        self.velocity.into()
    }

    /// Returns the cell to use for this body in a query. It is the cell that contains the body's centre. If
    /// the class is larger than one cell, it is the top-left cell that the body covers.
    pub fn cell(&self, map: &Map) -> Cell {
        let overhang =
            map.class(self.build.class).map_or(0.0, |class| f32::from(class.unit_size() - 1) / 2.0);
        (self.position - overhang).floor().to_array().map(|part| part as i32).into()
    }

    /// Returns the body's radius.
    pub fn radius(&self) -> f32 {
        self.build.radius
    }

    /// Returns the body's class.
    pub fn class(&self) -> ClassId {
        self.build.class
    }

    /// Returns the body's side.
    pub fn side(&self) -> u8 {
        self.build.side
    }

    /// Returns the state of the body's movement.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Returns whether the body has come to rest. A resting body stays where it is and takes almost no
    /// processing time, until something disturbs it.
    pub fn is_resting(&self) -> bool {
        self.restless <= 0.0
    }

    /// Makes the body follow a path. The path should start at the body's cell.
    pub fn follow_path(&mut self, path: Path) {
        self.set_out(Some(path.end()), Route::Path(Box::new(path.into_cursor())));
    }

    /// Makes the body follow a field. A whole crowd can share one field.
    pub fn follow_field(&mut self, map: &Map, field: Arc<Field>) {
        let (frame, start) = (field.flow.frame, self.cell(map));
        let end = frame.pos(start).ok().and_then(|pos| field.flow.onward(pos).last());
        self.set_out(Some(end.map_or(start, |end| frame.cell(end))), Route::Field(field));
    }

    /// Makes the body move straight towards a point. It steers round other bodies, but not round walls. Its
    /// progress never becomes [`Progress::Arrived`] or [`Progress::Stuck`].
    ///
    /// # Errors
    /// The point is not finite.
    pub fn head_for(&mut self, point: impl Into<[f32; 2]>) -> Result<()> {
        let point = Vec2::from(check_point(point.into())?);
        self.set_out(
            None,
            Route::Point(point.clamp(Vec2::splat(-FURTHEST_POINT), Vec2::splat(FURTHEST_POINT))),
        );
        Ok(())
    }

    /// Makes the body brake and drop its route.
    pub fn stop(&mut self) {
        self.finish(Progress::Idle);
    }

    /// Applies a force to the body during the next step. Each component must be from minus a billion to a
    /// billion.
    ///
    /// # Errors
    /// The force is out of range.
    pub fn push(&mut self, force: impl Into<[f32; 2]>) -> Result<()> {
        let force = force.into();
        force
            .iter()
            .try_for_each(|&part| check("a force", part, -1e9..=1e9, "at most a billion either way"))?;
        self.force =
            (self.force + Vec2::from(force)).clamp(Vec2::splat(-GREATEST_FORCE), Vec2::splat(GREATEST_FORCE));
        self.restless = SETTLING_TIME;
        Ok(())
    }

    pub(crate) fn set_out(&mut self, goal: Option<Cell>, route: Route) {
        // A new route to the same goal is no headway.
        if goal != self.goal || !self.is_under_way() {
            self.delay = Delay { mark: self.position, ..Delay::default() };
        }
        self.aim = Aim { point: self.position, is_last: true, life: 0, ..self.aim };
        (self.goal, self.route, self.progress) = (goal, route, Progress::Moving);
    }

    /// Has it wait a few steps before it reads its route, so that a crowd does not do so all in one.
    pub(crate) fn hesitate(&mut self, ground: &Ground<'_>, steps: u8) {
        (self.aim.life, self.aim.chosen_in) =
            (steps, ground.view.frame.index(ground.pos(self.position)) as u32);
    }

    pub(super) fn finish(&mut self, progress: Progress) {
        (self.route, self.progress, self.delay.squeeze) = (Route::None, progress, 0.0);
        if progress != Progress::Arrived {
            self.goal = None;
        }
    }

    #[inline]
    pub(crate) fn is_under_way(&self) -> bool {
        matches!(self.progress, Progress::Moving | Progress::Blocked)
    }

    /// The cell that its middle is in.
    pub(crate) fn eye(&self) -> Cell {
        Cell::new(libm::floorf(self.position.x) as i32, libm::floorf(self.position.y) as i32)
    }

    /// Checks that the numbers read from a file are such as a step could have left.
    pub(crate) fn check_loaded(&self, map: &Map) -> Result<()> {
        self.build.check(map)?;
        self.ground(map)?;
        let point = if let Route::Point(point) = self.route { point } else { self.aim.point };
        let is_sound = self.velocity.length() <= 2.0 * super::integrate::SPEED_LIMIT
            && point.abs().max(self.aim.point.abs()).max_element() <= FURTHEST_POINT
            && self.force.abs().max_element() <= GREATEST_FORCE
            && [self.aim.pace, self.delay.squeeze].iter().all(|share| (0.0..=1.0).contains(share));
        ensure(is_sound, "a unit moves as none can")
    }

    /// The ground of its class, if it is on that map.
    #[inline]
    pub(crate) fn ground<'a>(&self, map: &'a Map) -> Result<Ground<'a>> {
        let ground = Ground::new(map, self.build.class)?;
        if !ground.contains(ground.pos(self.position)) {
            let [x, y] = self.position().map(f64::from);
            return Err(Error::PointOutside { x, y, bounds: map.bounds() });
        }
        Ok(ground)
    }
}
