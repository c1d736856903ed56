//! The sub-steps of a step.

use glam::Vec2;

use super::ground::Grounds;
use super::meeting::{Contact, Disc, Gait};
use super::{Body, Motion, Progress};

/// Bodies that overlap by less than the rest of this are left alone, so that a crowd comes to rest.
const SLACK: f32 = 0.97;
/// In cells a second, whatever the forces.
pub(super) const SPEED_LIMIT: f32 = 2000.0;
/// The share of its speed with which a body presses on in a queue.
const LEAST_DRIVE: f32 = 0.06;

impl Motion {
    /// Force, acceleration, velocity, position, collision and response, once for each sub-step.
    pub(super) fn integrate(&mut self, grounds: &mut Grounds<'_>, bodies: &mut [Body]) {
        let Self { discs, points, contacts, progress, gatherings, .. } = self;
        progress.clear();
        gatherings.reset(bodies.len());
        let time = self.time_step / f32::from(self.substeps);
        for ((body, disc), point) in bodies.iter_mut().zip(discs.iter_mut()).zip(points.iter_mut()) {
            disc.velocity = desired_velocity(body, disc);
            *point = accelerate(body, disc, time);
        }
        for left in (0..self.substeps).rev() {
            separate(contacts, points);
            for ((body, disc), point) in bodies.iter_mut().zip(discs.iter()).zip(points.iter_mut()) {
                let ground = grounds.of(body.build.class);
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
                    gatherings.note(progress.len(), body, disc);
                    progress.push(body.progress);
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
