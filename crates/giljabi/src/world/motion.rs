//! Moving bodies that the game stores itself.

use core::fmt;

use super::{Body, Progress, UnitDef};
use crate::crowd::geometry::{Ground, Grounds, Space};
use crate::crowd::motion::{Guide, Pace, Presence, Solver};
use crate::crowd::{Position, nearest_open};
use crate::error::Result;
use crate::map::Map;

/// In seconds, how long a buried body waits before it looks for an open cell again.
const TIME_BETWEEN_TRIES: f32 = 1.0;

/// Moves [`Body`]s. Each body follows its route, avoids the other bodies, and never enters a wall.
///
/// `Motion` keeps no state about the bodies between steps, so you may add, remove and reorder them freely. You find
/// their routes yourself. A [`Crowd`](crate::crowd::Crowd) moves units in the same way, and finds their routes too.
///
/// The result is the same on every machine. The map's cell coordinates must be within 32,768 of 0.
///
/// ```
/// use giljabi::Map;
/// use giljabi::world::{Body, Motion, Progress, UnitDef};
/// let map: Map = "....\n.##.\n....".parse()?;
/// let mut bodies = [Body::new(&map, &UnitDef::new(), (0.5, 1.5))?];
/// bodies[0].follow_path(map.path((0, 1), (3, 1))?);
///
/// let mut motion = Motion::new(1.0 / 30.0)?;
/// while bodies[0].progress() == Progress::Moving {
///     motion.step(&map, &mut bodies)?;
/// }
/// assert_eq!((bodies[0].progress(), bodies[0].cell(&map)), (Progress::Arrived, (3, 1).into()));
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias = "physics")]
pub struct Motion {
    solver: Solver,
}

impl Motion {
    /// Creates a `Motion` whose steps are `time_step` seconds long. Each step has two sub-steps.
    ///
    /// # Errors
    /// The time step is not from 0.001 to 1.
    pub fn new(time_step: f32) -> Result<Self> {
        Solver::new(time_step, 2, Pace(None)).map(|solver| Self { solver })
    }

    /// Sets the number of sub-steps. With more sub-steps, bodies overlap less in a dense crowd. Bodies stay
    /// out of walls with any number.
    ///
    /// # Errors
    /// The number is not from 1 to 64.
    pub fn substeps(mut self, substeps: u8) -> Result<Self> {
        self.set_substeps(substeps).map(|()| self)
    }

    /// Works like [`Motion::substeps`], and changes the motion in place.
    ///
    /// # Errors
    /// The number is not from 1 to 64.
    pub fn set_substeps(&mut self, substeps: u8) -> Result<()> {
        self.solver.set_substeps(substeps)
    }

    /// Advances every body by one time step. If a new building covers a body, the body is moved to the
    /// nearest open cell within 32 cells.
    ///
    /// # Errors
    /// The map reaches too far from 0,0, a body is outside the map, or the map does not have a body's
    /// class. No body is moved.
    pub fn step(&mut self, map: &Map, bodies: &mut [Body]) -> Result<()> {
        let (space, time_step) = (Space::of(map)?, self.solver.time_step);
        bodies
            .iter()
            .try_for_each(|body| body.spot_on(&Ground::new(map, &space, body.class())?).map(drop))?;
        let mut grounds = Grounds::new(map, &space)?;
        for body in bodies.iter_mut() {
            body.find_footing(grounds.of(body.class()), time_step)?;
        }
        self.solver.index.rebuild(map, &space, bodies, time_step)?;
        self.solver.advance(map, &space, bodies, |_| Guide { map, flow: None })
    }
}

impl Body {
    /// Creates a body at rest. It takes the properties that concern movement from `def`.
    ///
    /// # Errors
    /// The position is not finite, is outside the map or is in a wall; a value in `def` is out of range; or the map has
    /// cells more than 32,768 from 0.
    pub fn new(map: &Map, def: &UnitDef, position: impl Into<Position>) -> Result<Self> {
        Self::standing(map, &Space::of(map)?, def.agent, position.into())
    }

    /// Puts it on this map, which may not be the one that it last moved on, and gets it out from under a building.
    fn find_footing(&mut self, ground: &Ground<'_>, time_step: f32) -> Result<()> {
        let is_on_map = |cell| ground.space.frame.holds(cell);
        self.spot = self.spot_on(ground)?;
        self.target = self.target.filter(|target| is_on_map(target.spot.cell));
        self.news = 0;
        match self.presence {
            Presence::InLink(exit, _) if is_on_map(exit) => {}
            _ if ground.view.is_open(self.spot.cell) => {
                self.presence = Presence::OnMap;
                self.progress =
                    if self.progress == Progress::Buried { Progress::Idle } else { self.progress };
            }
            _ if self.progress == Progress::Buried && self.delay.seconds < TIME_BETWEEN_TRIES => {
                self.delay.seconds += time_step;
            }
            _ => match nearest_open(ground, self.spot) {
                Some(cell) => self.jump_to(ground, cell),
                None => {
                    self.finish(Progress::Buried);
                    (self.presence, self.delay.seconds) = (Presence::Covered, 0.0);
                }
            },
        }
        Ok(())
    }
}

impl fmt::Debug for Motion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Motion")
            .field("time_step", &self.solver.time_step)
            .field("substeps", &self.solver.substeps)
            .finish_non_exhaustive()
    }
}
