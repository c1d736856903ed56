//! The sub-steps of a step.

use glam::Vec2;

use super::Solver;
use super::body::{Body, SPEED_LIMIT};
use super::collision::{Move, part, relax, retreat, separate};
use super::disc::{Disc, Gait};
use super::index::Record;
use crate::cache::{prefetch_ahead, prefetch_whole};
use crate::crowd::geometry::{Grounds, Spot, sqrt};
use crate::map::ClassId;

/// How early a body is fetched from memory.
const BODIES_AHEAD: usize = 6;

/// What the sub-steps need of a body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Particle {
    spot: Spot,
    /// As the sub-step began.
    before: Spot,
    velocity: Vec2,
    desired: Vec2,
    heading: Vec2,
    /// The most by which it changes its velocity in a sub-step, and the change that forces make.
    agility: f32,
    forced: Vec2,
    /// Its move in this sub-step, before the rounds that relax deep overlaps.
    unrelaxed: Vec2,
    radius: f32,
    class: ClassId,
    is_awake: bool,
    has_met_wall: bool,
}

impl Solver {
    /// Force, acceleration, velocity, position, collision and response, once for each sub-step.
    pub(super) fn integrate(&mut self, grounds: &mut Grounds<'_>, bodies: &mut [Body]) {
        let Self { discs, particles, moves, meetings, tight, gatherings, changed, index, .. } = self;
        let time = self.time_step / f32::from(self.substeps);
        moves.clear();
        tight.clear();
        tight.reserve(meetings.contacts.capacity());
        moves.extend(particles.iter_mut().zip(&*discs).enumerate().map(|(place, (particle, disc))| {
            let next = place + BODIES_AHEAD;
            if discs.get(next).is_some_and(Disc::needs_body) {
                prefetch_whole(bodies.get(next));
            }
            let (obstacles, ground) = (&meetings.obstacles[place], grounds.of(particle.class));
            particle.desired = disc.choose_velocity(&mut bodies[place], obstacles, ground, self.time_step);
            particle.is_awake = disc.restless > 0;
            Move { earlier: Vec2::ZERO, now: particle.accelerate(time) }
        }));
        for left in (0..self.substeps).rev() {
            tight.clear();
            separate(&meetings.contacts, moves, tight);
            part(&meetings.barriers, moves, |_, _| ());
            for (particle, step) in particles.iter_mut().zip(moves.iter_mut()) {
                particle.before = particle.spot;
                if particle.is_awake || step.now != Vec2::ZERO {
                    particle.slide(grounds, step);
                }
                particle.unrelaxed = step.now;
            }
            relax(tight, &meetings.barriers, moves, |pair, moves| {
                for place in pair {
                    let (particle, step) = (&mut particles[place], &mut moves[place]);
                    // Further on it could meet an enemy that was too far away to be listed as a barrier.
                    let change = (step.now - particle.unrelaxed).clamp_length_max(particle.radius);
                    step.now = particle.unrelaxed + change;
                    particle.slide(grounds, step);
                }
            });
            retreat(&meetings.barriers, moves, |place| particles[place].spot = particles[place].before);
            if left > 0 {
                for (particle, step) in particles.iter_mut().zip(moves.iter_mut()) {
                    particle.respond(step.now, time);
                    *step = Move { earlier: step.earlier + step.now, now: particle.accelerate(time) };
                }
            }
        }
        gatherings.reset(bodies.len());
        index.records.clear();
        for (place, disc) in discs.iter().enumerate() {
            prefetch_ahead(bodies, place);
            let (body, particle, step) = (&mut bodies[place], &mut particles[place], moves[place]);
            particle.respond(step.now, time);
            (body.spot, body.velocity, body.force) = (particle.spot, particle.velocity, Vec2::ZERO);
            let (moved, was_under_way) = (step.earlier + step.now, body.is_under_way());
            body.review(disc, grounds.of(particle.class), moved, particle.has_met_wall, self.time_step);
            index.records.push(Record::of(body, grounds.of(particle.class), self.time_step));
            gatherings.note(place, body, disc);
            if body.news != 0 || was_under_way && !body.is_under_way() {
                changed.push(place as u32);
            }
        }
    }
}

impl Particle {
    /// `time` is that of a sub-step.
    #[inline(always)]
    pub(super) fn of(body: &Body, disc: &Disc, time: f32) -> Self {
        let agent = &body.agent;
        let is_forced = body.force != Vec2::ZERO && agent.speed > 0.0 && disc.gait != Gait::Absent;
        Self {
            spot: body.spot,
            before: body.spot,
            velocity: if disc.gait == Gait::Absent { Vec2::ZERO } else { body.velocity },
            desired: Vec2::ZERO,
            unrelaxed: Vec2::ZERO,
            heading: disc.heading,
            agility: agent.acceleration * time,
            forced: if is_forced { body.force * (time / agent.mass) } else { Vec2::ZERO },
            radius: agent.radius,
            class: agent.class,
            is_awake: false,
            has_met_wall: false,
        }
    }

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

    /// Makes its move of this sub-step, as far as the walls allow.
    #[inline]
    fn slide(&mut self, grounds: &mut Grounds<'_>, step: &mut Move) {
        self.spot = self.before;
        let reached = grounds.of(self.class).slide(&mut self.spot, step.now, self.radius, self.heading);
        (self.has_met_wall, step.now) = (self.has_met_wall | (reached != step.now), reached);
    }

    /// A collision takes speed away, and never gives any.
    #[inline]
    fn respond(&mut self, moved: Vec2, time: f32) {
        if moved != self.velocity * time {
            let most = sqrt(self.velocity.length_squared() / moved.length_squared().max(1e-20));
            self.velocity = moved * most.min(time.recip());
        }
    }
}
