//! The sub-steps of a step.

use glam::Vec2;

use super::Solver;
use super::body::{Body, SPEED_LIMIT};
use super::disc::Gait;
use super::meeting::Contact;
use crate::crowd::geometry::{Grounds, Spot};
use crate::map::ClassId;

/// Bodies that overlap by less than the rest of this are left alone, so that a crowd comes to rest.
const SLACK: f32 = 0.97;
/// No push, however strong, brings two bodies of a barrier nearer than this share of their touching distance.
const HARD_CORE: f32 = 0.9;
/// A move that is taken back can leave a body in the way of another. That seldom happens twice in a row.
const MOST_RETREATS: u32 = 6;

/// What the sub-steps need of a body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Particle {
    spot: Spot,
    /// As the sub-step began.
    before: Spot,
    velocity: Vec2,
    desired: Vec2,
    /// The most by which it changes its velocity in a sub-step, and the change that forces make.
    agility: f32,
    forced: Vec2,
    radius: f32,
    class: ClassId,
    is_awake: bool,
    has_met_wall: bool,
}

/// How far a body moves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Move {
    /// In the sub-steps before this one.
    earlier: Vec2,
    now: Vec2,
}

impl Solver {
    /// Force, acceleration, velocity, position, collision and response, once for each sub-step.
    pub(super) fn integrate(&mut self, grounds: &mut Grounds<'_>, bodies: &mut [Body]) {
        let Self { discs, particles, moves, meetings, gatherings, changed, .. } = self;
        let time = self.time_step / f32::from(self.substeps);
        particles.clear();
        moves.clear();
        for ((body, disc), obstacles) in bodies.iter_mut().zip(&*discs).zip(&meetings.obstacles) {
            let agent = body.agent;
            let is_forced = body.force != Vec2::ZERO && agent.speed > 0.0 && disc.gait != Gait::Absent;
            let mut particle = Particle {
                spot: body.spot,
                before: body.spot,
                velocity: if disc.gait == Gait::Absent { Vec2::ZERO } else { body.velocity },
                desired: body.choose_velocity(disc, obstacles, grounds.of(agent.class), self.time_step),
                agility: agent.acceleration * time,
                forced: if is_forced { body.force * (time / agent.mass) } else { Vec2::ZERO },
                radius: agent.radius,
                class: agent.class,
                is_awake: disc.restless > 0,
                has_met_wall: false,
            };
            moves.push(Move { earlier: Vec2::ZERO, now: particle.accelerate(time) });
            particles.push(particle);
        }
        for left in (0..self.substeps).rev() {
            separate(&meetings.contacts, moves);
            part(&meetings.barriers, moves);
            for (particle, Move { now, .. }) in particles.iter_mut().zip(moves.iter_mut()) {
                particle.before = particle.spot;
                if particle.is_awake || *now != Vec2::ZERO {
                    let reached = grounds.of(particle.class).slide(&mut particle.spot, *now, particle.radius);
                    (particle.has_met_wall, *now) = (particle.has_met_wall | (reached != *now), reached);
                }
            }
            retreat(&meetings.barriers, moves, particles);
            if left > 0 {
                for (particle, step) in particles.iter_mut().zip(moves.iter_mut()) {
                    particle.respond(step.now, time);
                    *step = Move { earlier: step.earlier + step.now, now: particle.accelerate(time) };
                }
            }
        }
        gatherings.reset(bodies.len());
        for (place, (body, disc)) in bodies.iter_mut().zip(&*discs).enumerate() {
            let (particle, step) = (&mut particles[place], moves[place]);
            particle.respond(step.now, time);
            (body.spot, body.velocity, body.force) = (particle.spot, particle.velocity, Vec2::ZERO);
            let (moved, was_under_way) = (step.earlier + step.now, body.is_under_way());
            body.review(disc, grounds.of(particle.class), moved, particle.has_met_wall, self.time_step);
            gatherings.note(place, body, disc);
            if body.news != 0 || was_under_way && !body.is_under_way() {
                changed.push(place as u32);
            }
        }
    }
}

impl Particle {
    /// Changes its velocity towards the desired one, and returns how far that takes it.
    #[inline]
    fn accelerate(&mut self, time: f32) -> Vec2 {
        let change = self.desired - self.velocity;
        let is_in_reach = change.length_squared() <= self.agility * self.agility;
        self.velocity = if is_in_reach {
            self.desired
        } else {
            self.velocity + change * (self.agility / change.length())
        };
        if self.forced != Vec2::ZERO {
            self.velocity = (self.velocity + self.forced).clamp_length_max(SPEED_LIMIT);
        }
        self.velocity * time
    }

    /// A collision takes speed away, and never gives any.
    #[inline]
    fn respond(&mut self, moved: Vec2, time: f32) {
        if moved != self.velocity * time {
            self.velocity = (moved / time).clamp_length_max(self.velocity.length());
        }
    }
}

impl Contact {
    /// The two bodies, and the way between them before this sub-step's moves and after them.
    #[inline]
    fn read(&self, moves: &[Move]) -> ([usize; 2], Vec2, Vec2) {
        let [a, b] = self.bodies.map(|index| index as usize);
        let before = self.way + (moves[b].earlier - moves[a].earlier);
        ([a, b], before, before + (moves[b].now - moves[a].now))
    }

    #[inline]
    fn push(&self, [a, b]: [usize; 2], push: Vec2, moves: &mut [Move]) {
        moves[a].now -= push * self.share;
        moves[b].now += push * (1.0 - self.share);
    }
}

/// Two bodies on one spot part in a direction that their numbers choose.
#[inline]
fn direction(way: Vec2, distance: f32, [a, b]: [usize; 2]) -> Vec2 {
    let scatter = || Vec2::new(((a * 7 + b * 3) % 17) as f32 - 8.5, ((a * 5 + b * 11) % 19) as f32 - 9.5);
    if distance > 1e-4 { way / distance } else { scatter().normalize() }
}

/// Moves overlapping friends apart, one pair after another.
fn separate(contacts: &[Contact], moves: &mut [Move]) {
    for contact in contacts {
        let (pair, _, way) = contact.read(moves);
        let (squared, least) = (way.length_squared(), contact.distance * SLACK);
        if squared < least * least {
            let distance = libm::sqrtf(squared);
            let depth = (contact.distance - distance).min(0.25 * contact.distance);
            contact.push(pair, direction(way, distance, pair) * depth, moves);
        }
    }
}

/// The same for barriers. It comes second, so that it undoes the pushes of friends, and it pushes each body back to the
/// side from which it came.
fn part(barriers: &[Contact], moves: &mut [Move]) {
    for contact in barriers.iter().filter(|contact| !contact.share.is_nan()) {
        let (pair, before, after) = contact.read(moves);
        let least = contact.distance * SLACK;
        if closest_approach(before, after) < least * least {
            let distance = before.length();
            let normal = direction(before, distance, pair);
            // Bodies that began inside each other part gently.
            let wanted = contact.distance.min(distance + 0.25 * contact.distance);
            contact.push(pair, normal * (wanted - after.dot(normal)).max(0.0), moves);
        }
    }
}

/// Takes back each move that walls or other barriers have turned into a barrier's hard core.
fn retreat(barriers: &[Contact], moves: &mut [Move], particles: &mut [Particle]) {
    for _ in 0..MOST_RETREATS {
        let mut is_settled = true;
        for contact in barriers {
            let (pair, before, after) = contact.read(moves);
            let core = contact.distance * HARD_CORE;
            let (closest, was) = (closest_approach(before, after), before.length_squared());
            // Bodies that were put deep inside each other have no side to keep to.
            if closest >= (core * core).min(was) || was < core * core / 4.0 {
                continue;
            }
            let closes = [moves[pair[0]].now.dot(before) > 0.0, moves[pair[1]].now.dot(before) < 0.0];
            for (place, is_closing) in pair.into_iter().zip(closes) {
                if (is_closing || closes == [false; 2]) && moves[place].now != Vec2::ZERO {
                    (moves[place].now, particles[place].spot) = (Vec2::ZERO, particles[place].before);
                    is_settled = false;
                }
            }
        }
        if is_settled {
            return;
        }
    }
}

/// The square of the least length of a way that changes steadily from `before` to `after`.
#[inline]
fn closest_approach(before: Vec2, after: Vec2) -> f32 {
    let change = after - before;
    let time = (-before.dot(change) / change.length_squared().max(1e-20)).clamp(0.0, 1.0);
    (before + change * time).length_squared()
}
