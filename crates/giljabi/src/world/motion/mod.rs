//! Moving discs over a map at a fixed time step.

mod arrival;
mod body;
mod ground;
mod integrate;
mod meeting;
mod steer;

use alloc::vec::Vec;
use core::fmt;

use arrival::Gatherings;
pub(super) use body::Route;
pub use body::{Body, Progress};
use glam::Vec2;
pub(super) use ground::Ground;
use ground::Grounds;
use meeting::{Contact, Disc, MOST_CONTACTS, NOTICE};
pub(super) use steer::WAIT;

use super::def::check;
use crate::cache::prefetch;
use crate::error::Result;
use crate::field::Flow;
use crate::map::Map;
use crate::sense::Proximity;

/// How many close pairs are fetched from memory together. A large world's discs are not in the cache.
const PAIRS_AT_ONCE: usize = 32;

/// Moves [`Body`]s. Each body follows its route, avoids the other bodies, and never enters a wall.
///
/// `Motion` keeps no state about the bodies between steps, so you may add, remove and reorder them freely.
/// The result is the same on every machine. It supports square and isometric maps whose cell coordinates are
/// within 32,768 of 0.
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
#[doc(alias = "steering", alias = "physics", alias = "crowd")]
pub struct Motion {
    pub(super) time_step: f32,
    pub(super) substeps: u8,
    /// Of the bodies as the step begins.
    pub(super) near: Proximity,
    /// The distance within which two bodies of common size heed each other.
    range: f32,
    /// The largest radius that is common. A few giants must not widen every search.
    common_radius: f32,
    discs: Vec<Disc>,
    /// Where each body is as the step begins, and then where it is bound in each sub-step.
    pub(super) points: Vec<Vec2>,
    /// These spare passes over the bodies, which are large. They are as the step begins.
    pub(super) sides: Vec<u8>,
    radii: Vec<f32>,
    is_awake: Vec<bool>,
    /// As the step ends.
    pub(super) progress: Vec<Progress>,
    contacts: Vec<Contact>,
    gatherings: Gatherings,
}

impl Motion {
    /// Creates a `Motion` whose steps are `time_step` seconds long. Each step has two sub-steps.
    ///
    /// # Errors
    /// The time step is not from 0.001 to 1.
    pub fn new(time_step: f32) -> Result<Self> {
        check("a time step", time_step, 1e-3..=1.0, "from 0.001 to 1")?;
        Ok(Self {
            time_step,
            substeps: 2,
            near: Proximity::new(1.0)?,
            range: 1.0,
            common_radius: 0.0,
            discs: Vec::new(),
            points: Vec::new(),
            sides: Vec::new(),
            radii: Vec::new(),
            is_awake: Vec::new(),
            progress: Vec::new(),
            contacts: Vec::new(),
            gatherings: Gatherings::default(),
        })
    }

    /// Sets the number of sub-steps. With more sub-steps, bodies overlap less in a dense crowd. Bodies stay
    /// out of walls with any number.
    ///
    /// # Errors
    /// The number is not from 1 to 64.
    pub fn substeps(self, substeps: u8) -> Result<Self> {
        check("the number of sub-steps", substeps.into(), 1.0..=64.0, "from 1 to 64")?;
        Ok(Self { substeps, ..self })
    }

    /// Advances every body by one time step. If a new building covers a body, the body is moved to the
    /// nearest open cell.
    ///
    /// # Errors
    /// `Motion` does not support this map, a body is outside the map, or the map does not have a body's
    /// class. No body is moved.
    pub fn step(&mut self, map: &Map, bodies: &mut [Body]) -> Result<()> {
        Ground::check(map)?;
        bodies.iter().try_for_each(|body| body.ground(map).map(drop))?;
        self.index(bodies)?;
        self.advance(map, bodies, |_| (map, None))
    }

    /// Notes where the bodies are.
    pub(super) fn index(&mut self, bodies: &[Body]) -> Result<()> {
        let Self { points, sides, radii, .. } = self;
        points.clear();
        sides.clear();
        radii.clear();
        let (mut sum, mut largest, mut fastest) = (0.0, 0.0_f32, 0.0_f32);
        for Body { position, build, .. } in bodies {
            points.push(*position);
            sides.push(build.side);
            radii.push(build.radius);
            (sum, largest, fastest) =
                (sum + build.radius, largest.max(build.radius), fastest.max(build.speed));
        }
        let limit = 2.0 * sum / bodies.len() as f32;
        let common = radii.iter().copied().filter(|&radius| radius <= limit);
        self.common_radius = if largest <= limit { largest } else { common.fold(0.05, f32::max) };
        let reach = 2.0 * self.common_radius;
        let range = (NOTICE * reach).max(reach + (2.0 * fastest * self.time_step).min(2.0 * reach));
        if range != self.range {
            (self.near, self.range) = (Proximity::new(range)?, range);
        }
        self.near.rebuild(self.points.iter().copied())
    }

    /// The rest of a step. `guides` gives the map that a body's side knows, and its flow if it shares one.
    pub(super) fn advance<'a>(
        &mut self,
        map: &'a Map,
        bodies: &mut [Body],
        guides: impl Fn(&Body) -> (&'a Map, Option<&'a Flow>),
    ) -> Result<()> {
        let mut grounds = Grounds::new(map)?;
        self.discs.clear();
        self.is_awake.clear();
        for body in bodies.iter_mut() {
            let ground = grounds.of(body.build.class);
            if let Some(pos) = body.find_footing(ground).filter(|_| body.is_under_way()) {
                body.steer(ground, pos, |body| {
                    let (chart, flow) = guides(body);
                    (Ground::new(chart, body.build.class).unwrap_or(*ground), flow)
                });
            }
            let goal = body.goal.and_then(|goal| map.frame.pos(goal).ok()).map(|goal| map.frame.index(goal));
            let disc = Disc::of(body, goal, self.time_step);
            self.is_awake.push(disc.restless > 0.0);
            self.discs.push(disc);
        }
        self.meet()?;
        self.integrate(&mut grounds, bodies);
        self.gatherings.admit(map, bodies, &self.discs, &mut self.progress)
    }

    fn meet(&mut self) -> Result<()> {
        let Self { near, discs, radii, is_awake, contacts, .. } = self;
        let (range, common, time_step) = (self.range, self.common_radius, self.time_step);
        contacts.clear();
        contacts.reserve(discs.len() * usize::from(MOST_CONTACTS) / 2);
        let has_giants = radii.iter().any(|&radius| radius > common);
        let (mut batch, mut waiting) = ([[0; 2]; PAIRS_AT_ONCE], 0);
        let visit = |a: usize, b: usize| {
            if has_giants && radii[a].max(radii[b]) > common {
                return;
            }
            prefetch(discs.get(a).map(|disc| &disc.radius));
            prefetch(discs.get(b).map(|disc| &disc.radius));
            (batch[waiting], waiting) = ([a, b], (waiting + 1) % PAIRS_AT_ONCE);
            if waiting == 0 {
                batch.iter().for_each(|&pair| meeting::meet(discs, pair, time_step, contacts));
            }
        };
        // Looking from the moving bodies alone means looking both ways.
        if 2 * is_awake.iter().filter(|&&is_awake| is_awake).count() > is_awake.len() {
            near.pairs(range, visit)?;
        } else {
            near.moving_pairs(range, |index| is_awake[index], visit)?;
        }
        batch[..waiting].iter().for_each(|&pair| meeting::meet(discs, pair, time_step, contacts));
        for giant in (0..radii.len()).filter(|&index| has_giants && radii[index] > common) {
            let smaller = |&other: &usize| (radii[other], other) < (radii[giant], giant);
            for other in near.within(discs[giant].position, range / common * radii[giant])?.filter(smaller) {
                // Any number fit round a giant, and each has its own limit.
                discs[giant].contacts = 0;
                meeting::meet(discs, [giant, other], time_step, contacts);
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Motion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Motion")
            .field("time_step", &self.time_step)
            .field("substeps", &self.substeps)
            .finish_non_exhaustive()
    }
}
