//! Moving discs over a map at a fixed time step.

mod arrival;
mod body;
mod ground;
mod meeting;
mod steer;

use alloc::vec::Vec;
use core::fmt;

use arrival::Gatherings;
pub(super) use body::Route;
pub use body::{Body, Progress};
use glam::Vec2;
pub(super) use ground::Ground;
use meeting::{Contact, Disc, Gait, MOST_CONTACTS, NOTICE};
pub(super) use steer::WAIT;

use super::def::check;
use crate::error::Result;
use crate::field::Flow;
use crate::map::Map;
use crate::sense::Proximity;

/// Bodies that overlap by less than the rest of this are left alone, so that a crowd comes to rest.
const SLACK: f32 = 0.97;
/// In cells a second, whatever the forces.
const SPEED_LIMIT: f32 = 2000.0;
/// The share of its speed with which a body presses on in a queue.
const LEAST_DRIVE: f32 = 0.06;

/// Moves [`Body`]s: each follows its route, gives way to the others, and never enters a wall.
///
/// It keeps nothing of the bodies between steps but memory, so they may be added, removed and reordered freely. The
/// result is the same on every machine. It works on square and isometric maps, whose cells lie within 32,768 of 0.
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
    /// Where each body is bound in this sub-step.
    points: Vec<Vec2>,
    contacts: Vec<Contact>,
    gatherings: Gatherings,
}

impl Motion {
    /// Motion that advances by `time_step` seconds, in two sub-steps.
    ///
    /// # Errors
    /// The step is not from 0.001 to 1.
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
            contacts: Vec::new(),
            gatherings: Gatherings::default(),
        })
    }

    /// Sets the number of sub-steps. With more, bodies overlap less in a crush; walls hold with any.
    ///
    /// # Errors
    /// The number is not from 1 to 64.
    pub fn substeps(self, substeps: u8) -> Result<Self> {
        check("the number of sub-steps", substeps.into(), 1.0..=64.0, "from 1 to 64")?;
        Ok(Self { substeps, ..self })
    }

    /// Advances every body by one time step. One that a new building covers is put in the nearest open cell.
    ///
    /// # Errors
    /// Motion does not work on this map, or a body is off it or of a class that it lacks. No body has moved.
    pub fn step(&mut self, map: &Map, bodies: &mut [Body]) -> Result<()> {
        Ground::check(map)?;
        bodies.iter().try_for_each(|body| body.ground(map).map(drop))?;
        self.index(bodies)?;
        self.advance(map, bodies, |_| (map, None))
    }

    /// Notes where the bodies are.
    pub(super) fn index(&mut self, bodies: &[Body]) -> Result<()> {
        let builds = || bodies.iter().map(|body| &body.build);
        let (sum, largest, fastest) =
            builds().fold((0.0, 0.0_f32, 0.0_f32), |(sum, largest, fastest), build| {
                (sum + build.radius, largest.max(build.radius), fastest.max(build.speed))
            });
        let limit = 2.0 * sum / bodies.len() as f32;
        let common = builds().map(|build| build.radius).filter(|&radius| radius <= limit);
        self.common_radius = if largest <= limit { largest } else { common.fold(0.05, f32::max) };
        let reach = 2.0 * self.common_radius;
        let range = (NOTICE * reach).max(reach + (2.0 * fastest * self.time_step).min(2.0 * reach));
        if range != self.range {
            (self.near, self.range) = (Proximity::new(range)?, range);
        }
        self.near.rebuild(bodies.iter().map(|body| body.position))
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
        for body in bodies.iter_mut() {
            let ground = grounds.of(body);
            if let Some(pos) = body.find_footing(ground).filter(|_| body.is_under_way()) {
                body.steer(ground, pos, |body| {
                    let (chart, flow) = guides(body);
                    (Ground::new(chart, body.build.class).unwrap_or(*ground), flow)
                });
            }
            let goal = body.goal.and_then(|goal| map.frame.pos(goal).ok()).map(|goal| map.frame.index(goal));
            self.discs.push(Disc::of(body, goal, self.time_step));
        }
        self.meet()?;
        self.integrate(&mut grounds, bodies);
        self.gatherings.admit(map, bodies, &self.discs)
    }

    fn meet(&mut self) -> Result<()> {
        let Self { near, discs, points, contacts, .. } = self;
        let (range, common, time_step) = (self.range, self.common_radius, self.time_step);
        contacts.clear();
        contacts.reserve(discs.len() * usize::from(MOST_CONTACTS) / 2);
        points.clear();
        points.extend(discs.iter().map(|disc| Vec2::new(disc.restless, disc.radius)));
        let (is_awake, radius) = (|index: usize| points[index].x > 0.0, |index: usize| points[index].y);
        let has_giants = points.iter().any(|point| point.y > common);
        let visit = |a: usize, b: usize| {
            if !has_giants || radius(a).max(radius(b)) <= common {
                meeting::meet(discs, [a, b], time_step, contacts);
            }
        };
        // Looking from the moving bodies alone means looking both ways.
        if 2 * (0..points.len()).filter(|&index| is_awake(index)).count() > points.len() {
            near.pairs(range, visit)?;
        } else {
            near.moving_pairs(range, is_awake, visit)?;
        }
        for giant in (0..points.len()).filter(|&index| has_giants && radius(index) > common) {
            let smaller = |&other: &usize| (radius(other), other) < (radius(giant), giant);
            for other in near.within(discs[giant].position, range / common * radius(giant))?.filter(smaller) {
                // Any number fit round a giant, and each has its own limit.
                discs[giant].contacts = 0;
                meeting::meet(discs, [giant, other], time_step, contacts);
            }
        }
        Ok(())
    }

    /// Force, acceleration, velocity, position, collision and response, once for each sub-step.
    fn integrate(&mut self, grounds: &mut Grounds<'_>, bodies: &mut [Body]) {
        let Self { discs, points, contacts, .. } = self;
        let time = self.time_step / f32::from(self.substeps);
        for ((body, disc), point) in bodies.iter_mut().zip(discs.iter_mut()).zip(points.iter_mut()) {
            disc.velocity = desired_velocity(body, disc);
            *point = accelerate(body, disc, time);
        }
        for left in (0..self.substeps).rev() {
            separate(contacts, points);
            for ((body, disc), point) in bodies.iter_mut().zip(discs.iter()).zip(points.iter_mut()) {
                let ground = grounds.of(body);
                if (disc.restless > 0.0 || *point != body.position) && body.progress != Progress::Buried {
                    let reached = ground.slide(body.position, *point, disc.radius);
                    if reached != body.position + body.velocity * time {
                        // A collision takes speed away, and never gives any.
                        body.velocity =
                            ((reached - body.position) / time).clamp_length_max(body.velocity.length());
                    }
                    body.position = reached;
                }
                if left > 0 {
                    *point = accelerate(body, disc, time);
                } else {
                    body.review(disc, ground, self.time_step);
                }
            }
        }
    }
}

#[inline]
fn desired_velocity(body: &Body, disc: &Disc) -> Vec2 {
    if disc.gait == Gait::Standing {
        return disc.swerve.clamp_length_max(1.0) * (0.5 * body.build.speed);
    }
    let speed = disc.wanted.min(disc.allowed.max(LEAST_DRIVE.max(disc.squeeze) * disc.wanted));
    (disc.heading + disc.swerve.clamp_length_max(1.2) * (1.0 - 0.8 * disc.squeeze)).normalize() * speed
}

/// Changes the body's velocity toward that of its disc, and returns where that takes it.
#[inline]
fn accelerate(body: &mut Body, disc: &Disc, time: f32) -> Vec2 {
    let (change, most) = (disc.velocity - body.velocity, body.build.acceleration * time);
    let is_in_reach = change.length_squared() <= most * most;
    body.velocity =
        if is_in_reach { disc.velocity } else { body.velocity + change * (most / change.length()) };
    if body.force != Vec2::ZERO && body.build.speed > 0.0 {
        body.velocity = (body.velocity + body.force * (time / body.build.mass)).clamp_length_max(SPEED_LIMIT);
    }
    body.position + body.velocity * time
}

/// Moves overlapping points apart, one pair after another.
fn separate(contacts: &[Contact], points: &mut [Vec2]) {
    for contact in contacts {
        let [a, b] = contact.bodies.map(|index| index as usize);
        let way = points[b] - points[a];
        let (squared, least) = (way.length_squared(), contact.distance * SLACK);
        if squared < least * least {
            let distance = libm::sqrtf(squared);
            // Two on one spot part in a direction that their numbers choose.
            let scatter =
                || Vec2::new(((a * 7 + b * 3) % 17) as f32 - 8.5, ((a * 5 + b * 11) % 19) as f32 - 9.5);
            let toward = if distance > 1e-4 { way / distance } else { scatter().normalize() };
            let push = toward * (contact.distance - distance).min(0.25 * contact.distance);
            points[a] -= push * contact.share;
            points[b] += push * (1.0 - contact.share);
        }
    }
}

/// The ground of the class that was last asked for, as bodies of one class tend to come together.
struct Grounds<'a> {
    map: &'a Map,
    class: crate::ClassId,
    ground: Ground<'a>,
}

impl<'a> Grounds<'a> {
    fn new(map: &'a Map) -> Result<Self> {
        Ok(Self { map, class: crate::ClassId::DEFAULT, ground: Ground::new(map, crate::ClassId::DEFAULT)? })
    }

    /// The map has the body's class.
    #[inline]
    fn of(&mut self, body: &Body) -> &Ground<'a> {
        if body.build.class != self.class {
            self.class = body.build.class;
            self.ground = Ground::new(self.map, self.class).unwrap_or(self.ground);
        }
        &self.ground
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
