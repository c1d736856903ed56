//! What a unit can be told to do.

use alloc::sync::Arc;
use alloc::vec::Vec;

use glam::Vec2;

use super::agent::check;
use super::geometry::{Space, Spot};
use super::motion::Stance;
use super::{Position, UnitId};
use crate::bytes::{Reader, Writer};
use crate::error::{Error, Result, check_count};
use crate::geom::{Place, Pos};
use crate::map::{Map, View};
use crate::search::Goal;
use crate::stored::{Stored, stored};

/// An order for a unit. It is plain data, so you can give one order to many units.
///
/// The constructors do not check their values. The call that gives the order returns an error if a point is outside
/// the map or a number is out of range.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Order(pub(crate) Task);

stored!(struct Order { 0 });

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Task {
    #[default]
    None,
    Stand,
    Hold,
    /// To stand with its top-left cell there.
    Cell(Place),
    To(Position),
    Near(Position),
    Reach(Arc<Area>),
    Follow(UnitId, f32),
    Through(Arc<Waypoints>),
    Velocity(Vec2),
    Hunt,
}

stored!(enum Task {
    0 => None, 1 => Stand, 2 => Hold, 3 => Cell(cell), 4 => To(point), 5 => Near(point), 6 => Reach(area),
    7 => Follow(leader, distance), 8 => Through(waypoints), 9 => Velocity(velocity), 10 => Hunt
});

/// A goal of several cells.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Area {
    /// A hash of the goal.
    pub(crate) key: u32,
    pub(crate) goal: Goal,
    /// Its cells, sorted, if it is a plain list.
    cells: Vec<Place>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Waypoints {
    pub(crate) points: Vec<Position>,
    pub(crate) repeats: bool,
}

stored!(struct Waypoints { points, repeats });

impl Order {
    /// The most points that one order may have.
    pub const MAX_WAYPOINTS: usize = 1024;

    /// Go to a point. A unit that cannot stand exactly there puts its centre as near as the walls allow. Friends
    /// that go to the same cell gather round it.
    ///
    /// The unit is [stranded](super::Event::Stranded) if the point is in a wall, or if no path leads there.
    pub fn to(point: impl Into<Position>) -> Self {
        Self(Task::To(point.into()))
    }

    /// Go to a point, or as near to it as possible if it is in a wall or cut off. Use this for a player's click.
    pub fn near(point: impl Into<Position>) -> Self {
        Self(Task::Near(point.into()))
    }

    /// Go to any cell of a goal, such as the cells round a building or those within range of a target.
    ///
    /// A unit that has arrived keeps its place, and the others go round it to the free cells. If the goal is full,
    /// they arrive beside the units that fill it. A goal of one cell works like [`Order::to`].
    pub fn reach(goal: impl Into<Goal>) -> Self {
        let goal = goal.into();
        Self(goal.single_cell().map_or_else(|| Task::Reach(Arc::new(Area::new(goal))), Task::Cell))
    }

    /// Stay within `distance` of another unit, measured in a straight line from edge to edge. The distance must be
    /// from 0 to 1000.
    ///
    /// Followers spread round their leader, and one that is near enough keeps its place. Its progress is then
    /// [`Progress::Arrived`](super::Progress::Arrived). The order ends only when the leader is removed.
    #[doc(alias = "chase", alias = "surround")]
    pub fn follow(leader: UnitId, distance: f32) -> Self {
        Self(Task::Follow(leader, distance))
    }

    /// Pass through each point without stopping, and stop at the last. Each point works like [`Order::near`].
    #[doc(alias = "waypoints")]
    pub fn through(points: impl IntoIterator<Item = impl Into<Position>>) -> Self {
        Self::waypoints(points, false)
    }

    /// Pass through each point, and start again after the last. A patrol needs at least two points.
    pub fn patrol(points: impl IntoIterator<Item = impl Into<Position>>) -> Self {
        Self::waypoints(points, true)
    }

    /// Move at this velocity, and slide along walls. Use this for a unit that the player steers. The unit's top speed,
    /// its acceleration and the terrain still limit it.
    pub fn velocity(velocity: impl Into<[f32; 2]>) -> Self {
        Self(Task::Velocity(velocity.into().into()))
    }

    /// Move towards the nearest unit that is not a friend, wherever it is. This uses the positions that those units had
    /// up to two seconds ago. The order never ends.
    pub fn hunt() -> Self {
        Self(Task::Hunt)
    }

    /// Stop, and do not make way for friends. Use this for a unit that is working or fighting. Enemies can push it.
    pub fn stand() -> Self {
        Self(Task::Stand)
    }

    /// Stop, and let nobody push the unit. A friend that finds no way round it squeezes past.
    pub fn hold() -> Self {
        Self(Task::Hold)
    }

    fn waypoints(points: impl IntoIterator<Item = impl Into<Position>>, repeats: bool) -> Self {
        let points = points.into_iter().take(Self::MAX_WAYPOINTS + 1).map(Into::into).collect();
        Self(Task::Through(Arc::new(Waypoints { points, repeats })))
    }
}

impl Task {
    pub(crate) fn check(&self, space: &Space) -> Result<()> {
        match self {
            Self::None | Self::Stand | Self::Hold | Self::Hunt => Ok(()),
            &Self::Cell(cell) => space.frame.pos(cell).map(drop),
            &(Self::To(point) | Self::Near(point)) => space.spot(point).map(drop),
            Self::Reach(area) => area.goal.check_on(&space.frame),
            &Self::Follow(_, distance) => {
                check("a distance to follow at", distance, 0.0..=1e3, "from 0 to 1000")
            }
            Self::Through(waypoints) => {
                let Waypoints { points, repeats } = &**waypoints;
                check_count("waypoints", points.len(), Order::MAX_WAYPOINTS)?;
                if points.len() <= usize::from(*repeats) {
                    let (value, range) =
                        (points.len() as f32, if *repeats { "2 or more" } else { "1 or more" });
                    return Err(Error::OutOfRange { what: "the number of waypoints", value, range });
                }
                points.iter().try_for_each(|&point| space.spot(point).map(drop))
            }
            Self::Velocity(velocity) => (velocity.to_array().into_iter())
                .try_for_each(|part| check("a velocity", part, -1e6..=1e6, "at most a million either way")),
        }
    }

    /// How firmly a unit with this task stands.
    pub(super) fn stance(&self) -> Stance {
        match self {
            Self::Stand => Stance::Placed,
            Self::Hold => Stance::Holding,
            _ => Stance::Loose,
        }
    }

    /// Whether it tells a unit to move.
    #[inline]
    pub(crate) fn moves(&self) -> bool {
        !matches!(self, Self::None | Self::Stand | Self::Hold)
    }

    /// The position to which it leads during this leg, if it names one.
    pub(crate) fn point(&self, space: &Space, leg: u32) -> Option<Position> {
        match self {
            &Self::Cell(cell) => {
                Some(Position::new(space.position(Spot::centre(space.frame.pos(cell).ok()?)), cell.floor))
            }
            &(Self::To(point) | Self::Near(point)) => Some(point),
            Self::Through(waypoints) => waypoints.points.get(leg as usize).copied(),
            _ => None,
        }
    }
}

impl Area {
    fn new(goal: Goal) -> Self {
        let mut cells = if goal.radius().is_none() { goal.cells().to_vec() } else { Vec::new() };
        cells.sort_unstable();
        let mut bytes = Writer::default();
        goal.store(&mut bytes);
        Self { key: crc32fast::hash(&bytes.0), goal, cells }
    }

    pub(super) fn contains(&self, view: View<'_>, cell: Pos) -> bool {
        match self.cells[..] {
            [] => self.goal.contains(view, cell),
            _ => self.cells.binary_search(&view.frame.place(cell)).is_ok(),
        }
    }
}

impl Stored for Arc<Area> {
    fn store(&self, out: &mut Writer) {
        self.goal.store(out);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        Goal::restore(input, map).map(Area::new).map(Self::new)
    }
}

impl Stored for Arc<Waypoints> {
    fn store(&self, out: &mut Writer) {
        Waypoints::store(self, out);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        Waypoints::restore(input, map).map(Self::new)
    }
}
