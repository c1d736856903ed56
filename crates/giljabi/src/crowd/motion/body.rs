//! One disc that moves, and what it is doing.

use alloc::sync::Arc;

use glam::Vec2;

use super::delay::Delay;
use super::route::Route;
use crate::bytes::ensure;
use crate::crowd::Position;
use crate::crowd::agent::{Agent, check};
use crate::crowd::geometry::{Ground, Space, Spot};
use crate::error::{Error, Result, check_point};
use crate::field::Field;
use crate::geom::{Cell, Place, Pos};
use crate::map::{ClassId, Map};
use crate::path::Path;
use crate::stored::stored;

/// For how many milliseconds a body goes on making room after it was last disturbed.
pub(crate) const SETTLING_TIME: u16 = 2000;
/// In cells a second, whatever the forces.
pub(crate) const SPEED_LIMIT: f32 = 2000.0;
/// These keep every square finite.
const FURTHEST_POINT: f32 = 1e6;
const GREATEST_FORCE: f32 = 1e12;

/// The state of a unit's movement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Progress {
    /// The body has nowhere to go.
    Idle,
    /// The body is moving towards its goal.
    Moving,
    /// The body's route is blocked, or the body was pushed to where it cannot see its route. It goes as far as it
    /// can. A crowd or a world finds it a new route. If you move the body yourself, give it one.
    Blocked,
    /// The body is at its goal, or in the crowd round the goal.
    Arrived,
    /// The body has given up, because enemies or immovable bodies have blocked its way for ten seconds.
    Stuck,
    /// A building covers the body, and there is no open cell to move it to.
    Buried,
}

crate::names::named!(Progress, "state of movement", {
    Idle => "idle",
    Moving => "moving",
    Blocked => "blocked",
    Arrived => "arrived",
    Stuck => "stuck",
    Buried => "buried",
});

stored!(enum Progress { 0 => Idle, 1 => Moving, 2 => Blocked, 3 => Arrived, 4 => Stuck, 5 => Buried });

/// What a body steers by.
#[derive(Clone, Debug)]
pub(crate) enum Way {
    None,
    /// Straight towards a position, which may be off the map.
    Point(Vec2),
    Velocity(Vec2),
    /// Straight to its target, while it waits for a route.
    Unplanned,
    /// Straight to its target, along a line that was found to be clear.
    Straight,
    /// The number is the index of the cell of the route that it has come to.
    Route(Arc<Route>, u32),
    /// The number of a flow that its crowd keeps.
    Shared(u32),
    Field(Arc<Field>),
}

/// Where a body's way ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Target {
    pub(crate) spot: Spot,
    /// Friends whose targets have the same key are *mates*: they gather there together.
    pub(crate) key: u32,
    pub(crate) ending: Ending,
}

stored!(struct Target { spot, key, ending });

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ending {
    /// It arrives at the spot, or in the crowd of mates round it.
    Gather,
    /// It brakes for the spot, and its crowd tells it when it has arrived.
    Enter,
    /// It does not brake.
    Pass,
    /// It brakes to stop this far from the spot.
    Approach(f32),
}

stored!(enum Ending { 0 => Gather, 1 => Enter, 2 => Pass, 3 => Approach(distance) });

impl Target {
    pub(crate) fn gather(space: &Space, spot: Spot) -> Self {
        Self { spot, key: space.frame.index(spot.cell) as u32, ending: Ending::Gather }
    }
}

/// The point that a body walks straight towards.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Aim {
    pub(crate) spot: Spot,
    /// Whether that is the end of its way.
    pub(crate) is_last: bool,
    /// How far it may walk before it chooses again.
    pub(crate) life: f32,
    /// The distance to the next corner, when it chose.
    pub(crate) room: f32,
}

stored!(struct Aim { spot, is_last, life, room });

impl Aim {
    /// No aim: the body stays at `spot` until it has waited for as long as `life` lasts.
    pub(crate) fn wait(spot: Spot, life: f32) -> Self {
        Self { spot, is_last: false, life, room: 0.0 }
    }
}

/// How firmly a body keeps its place while it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stance {
    /// It steps aside for friends.
    Loose,
    /// Friends cannot push it.
    Placed,
    /// Nobody can push it.
    Holding,
}

stored!(enum Stance { 0 => Loose, 1 => Placed, 2 => Holding });

/// Whether a body takes part in motion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Presence {
    OnMap,
    /// A building covers it, and it waits to be moved out.
    Covered,
    /// It comes out at this cell after this many seconds.
    InLink(Pos, f32),
    /// It comes out at this cell when the game says so.
    HeldInLink(Pos),
    Away,
}

stored!(enum Presence { 0 => OnMap, 1 => Covered, 2 => InLink(exit, seconds), 3 => HeldInLink(exit), 4 => Away });

/// The bits of [`Body::news`].
pub(crate) mod news {
    pub(crate) const JUMPED: u8 = 1;
    pub(crate) const ENTERED_LINK: u8 = 2;
    /// The real map does not have the link that the body's side believes in. The body's aim is at its exit.
    pub(crate) const LINK_SHUT: u8 = 4;
    /// Buildings have covered both ends of the link that it was in.
    pub(crate) const COVERED: u8 = 8;
}

/// A disc that [`Motion`](crate::world::Motion) moves.
///
/// A body's position is its centre, measured in cells. The cell `(x, y)` of a square map spans `x` to `x + 1` and
/// `y` to `y + 1`.
#[derive(Clone, Debug)]
pub struct Body {
    /// Of its anchor.
    pub(crate) spot: Spot,
    /// The same place as users see it, now and before the last step.
    pub(crate) position: Vec2,
    pub(crate) previous: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) force: Vec2,
    pub(crate) facing: Vec2,
    /// The direction that it turns to face.
    pub(crate) gaze: Vec2,
    pub(crate) agent: Agent,
    pub(crate) progress: Progress,
    pub(crate) presence: Presence,
    pub(crate) stance: Stance,
    pub(crate) way: Way,
    pub(crate) target: Option<Target>,
    /// The key of the target at which it last arrived.
    pub(crate) came_from: Option<u32>,
    pub(crate) aim: Aim,
    pub(crate) delay: Delay,
    /// The share of its top speed that it uses, to keep with its group or behind its leader.
    pub(crate) throttle: f32,
    /// How far to turn to the right of its heading, to keep its place in a formation.
    pub(crate) drift: f32,
    /// The milliseconds until it rests. A resting body starts no checks.
    pub(crate) restless: u16,
    /// Its cell's open neighbours when it last looked, so that a new wall wakes it.
    pub(crate) around: u8,
    /// What has happened to it that its crowd has not yet reported.
    pub(crate) news: u8,
}

impl Body {
    /// A body at rest. Its cell may be closed, and is the nearest one if the body is not on the map.
    pub(crate) fn at(ground: &Ground<'_>, agent: Agent, position: Position) -> Self {
        let spot =
            ground.anchor(position).unwrap_or_else(|_| Spot::centre(ground.space.nearest_cell(position)));
        Self {
            spot,
            position: position.xy(),
            previous: position.xy(),
            velocity: Vec2::ZERO,
            force: Vec2::ZERO,
            facing: Vec2::X,
            gaze: Vec2::X,
            agent,
            progress: Progress::Idle,
            presence: Presence::OnMap,
            stance: Stance::Loose,
            way: Way::None,
            target: None,
            came_from: None,
            aim: Aim::wait(spot, 0.0),
            delay: Delay::default(),
            throttle: 1.0,
            drift: 0.0,
            restless: SETTLING_TIME,
            around: 0,
            news: 0,
        }
    }

    /// A body at rest in an open cell.
    pub(crate) fn standing(map: &Map, space: &Space, agent: Agent, position: Position) -> Result<Self> {
        let [x, y] = check_point(position.point)?;
        agent.check(map)?;
        let ground = Ground::new(map, space, agent.class)?;
        let is_open = ground.view.is_open(ground.anchor(position)?.cell);
        if is_open { Ok(Self::at(&ground, agent, position)) } else { Err(Error::UnitInWall { x, y }) }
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
        let space = Space::new(map.frame);
        match Ground::new(map, &space, self.agent.class).and_then(|ground| self.spot_on(&ground)) {
            Ok(spot) => map.frame.cell(spot.cell),
            Err(_) => self.position.floor().to_array().map(|part| part as i32).into(),
        }
    }

    /// Returns the floor that the body is on.
    pub fn floor(&self, map: &Map) -> u16 {
        if map.frame.holds(self.spot.cell) { map.frame.floor_of(self.spot.cell) } else { 0 }
    }

    /// Returns the body's radius.
    pub fn radius(&self) -> f32 {
        self.agent.radius
    }

    /// Returns the body's class.
    pub fn class(&self) -> ClassId {
        self.agent.class
    }

    /// Returns the body's side.
    pub fn side(&self) -> u8 {
        self.agent.side
    }

    /// Returns the state of the body's movement.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Returns whether the body has come to rest. A resting body stays where it is and takes almost no
    /// processing time, until something disturbs it.
    pub fn is_resting(&self) -> bool {
        self.restless == 0
    }

    /// Makes the body follow a path. The path should start at the body's cell.
    pub fn follow_path(&mut self, path: Path) {
        let route = Route::new(&path, alloc::vec::Vec::new());
        let target = Target::gather(&Space::new(path.frame), Spot::centre(route.end()));
        self.set_out(Some(target), Way::Route(Arc::new(route), 0));
    }

    /// Makes the body follow a field. A whole crowd can share one field.
    pub fn follow_field(&mut self, map: &Map, field: Arc<Field>) {
        let frame = field.flow.frame;
        let start = frame.pos(Place::new(self.cell(map), self.floor(map))).ok();
        let end = start.map(|start| field.flow.onward(start).last().unwrap_or(start));
        self.set_out(end.map(|end| Target::gather(&Space::new(frame), Spot::centre(end))), Way::Field(field));
    }

    /// Makes the body move straight towards a point. It steers round other bodies, but not round walls. Its
    /// progress never becomes [`Progress::Arrived`] or [`Progress::Stuck`].
    ///
    /// # Errors
    /// The point is not finite.
    pub fn head_for(&mut self, point: impl Into<[f32; 2]>) -> Result<()> {
        let (point, far) = (Vec2::from(check_point(point.into())?), Vec2::splat(FURTHEST_POINT));
        self.set_out(None, Way::Point(point.clamp(-far, far)));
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

    /// Its spot on a map, which may not be the one on which it last moved.
    pub(crate) fn spot_on(&self, ground: &Ground<'_>) -> Result<Spot> {
        /// More than the rounding of any position.
        const SAME_PLACE: f32 = 0.02;
        let is_same = ground.space.frame.holds(self.spot.cell)
            && ground.position(self.spot).distance(self.position) < SAME_PLACE;
        if is_same { Ok(self.spot) } else { ground.anchor(self.position.into()) }
    }

    pub(crate) fn set_out(&mut self, target: Option<Target>, way: Way) {
        // A new route is no headway, so a body that is held up in a queue stays as impatient as it was.
        if !self.is_under_way() {
            self.delay = Delay::default();
        } else if target.map(|target| target.key) != self.target.map(|target| target.key) {
            (self.delay.in_crowd, self.delay.in_vain, self.delay.seconds) = (0.0, 0.0, 0.0);
            (self.delay.obstacles, self.delay.strayed, self.delay.lingering) = (0, Vec2::ZERO, 0.0);
        }
        self.aim = Aim::wait(self.spot, 0.0);
        (self.target, self.way, self.progress, self.stance) = (target, way, Progress::Moving, Stance::Loose);
    }

    pub(crate) fn finish(&mut self, progress: Progress) {
        (self.way, self.progress, self.delay.squeeze) = (Way::None, progress, 0.0);
        self.target = self.target.filter(|_| progress == Progress::Arrived);
        self.came_from = self.target.map(|target| target.key);
    }

    #[inline]
    pub(crate) fn is_under_way(&self) -> bool {
        matches!(self.progress, Progress::Moving | Progress::Blocked)
    }

    /// Whether nothing has disturbed it for a while, though it may not yet rest.
    pub(crate) fn is_calm(&self) -> bool {
        self.restless < SETTLING_TIME / 4 * 3
    }

    /// Whether nothing can push it or squeeze past it.
    #[inline]
    pub(crate) fn is_fixture(&self) -> bool {
        self.agent.immovable || self.agent.speed == 0.0
    }

    /// Moves it to another cell. It keeps some of its offset, so that several do not land on one spot.
    pub(crate) fn jump_to(&mut self, ground: &Ground<'_>, cell: Pos) {
        let offset = self.spot.offset * (1.0 - 2.0 * ground.clearance(self.agent.radius)).min(0.7);
        self.spot = Spot { cell, offset };
        self.position = ground.position(self.spot);
        self.land();
    }

    /// Has it start afresh from a place to which it did not walk.
    pub(crate) fn land(&mut self) {
        self.aim = Aim::wait(self.spot, 0.0);
        (self.previous, self.presence, self.restless) = (self.position, Presence::OnMap, SETTLING_TIME);
        (self.news, self.delay.lingering) = (self.news | news::JUMPED, 0.0);
        if self.progress == Progress::Buried {
            self.progress = Progress::Idle;
        }
    }

    /// Checks that the numbers read from a file are such as a step could have left.
    pub(crate) fn check_loaded(&self, map: &Map) -> Result<()> {
        self.agent.check(map)?;
        let point = if let Way::Point(point) | Way::Velocity(point) = self.way { point } else { Vec2::ZERO };
        let is_sound = self.velocity.length() <= 2.0 * SPEED_LIMIT
            && self.spot.offset.length() <= 1.0
            && point.abs().max(self.position.abs()).max_element() <= FURTHEST_POINT
            && self.force.abs().max_element() <= GREATEST_FORCE
            && [self.facing, self.gaze].iter().all(|way| way.length() <= 2.0)
            && [self.throttle, self.drift.abs(), self.delay.squeeze]
                .iter()
                .all(|share| (0.0..=1.0).contains(share));
        ensure(is_sound, "a unit moves as none can")
    }
}
