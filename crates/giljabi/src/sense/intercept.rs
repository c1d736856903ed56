//! Where to aim at a target that moves.

use super::vector::{Vector, cross, dot, length, offset, unit};
use crate::error::check_point;
use crate::{Error, Result};

/// A target to hit, with its current position and its movement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    position: [f32; 2],
    velocity: [f32; 2],
    acceleration: [f32; 2],
}

impl Target {
    /// Creates a target that moves at a constant velocity.
    pub fn new(position: impl Into<[f32; 2]>, velocity: impl Into<[f32; 2]>) -> Self {
        Self { position: position.into(), velocity: velocity.into(), acceleration: [0.0; 2] }
    }

    /// Gives the target a constant acceleration, such as gravity on a falling missile.
    #[must_use]
    pub fn acceleration(self, acceleration: impl Into<[f32; 2]>) -> Self {
        Self { acceleration: acceleration.into(), ..self }
    }
}

/// A projectile or a pursuer that starts now at a known speed. [`Shot::intercept`] finds the direction in
/// which it must go.
///
/// ```
/// use giljabi::sense::{Shot, Target};
///
/// let runner = Target::new((8.0, 0.0), (0.0, 3.0));
/// let hit = Shot::new((0.0, 0.0), 5.0).intercept(runner)?.expect("the arrow is faster");
/// assert_eq!((hit.point(), hit.velocity(), hit.time()), ([8.0, 6.0], [4.0, 3.0], 2.0));
///
/// assert_eq!(Shot::new((0.0, 0.0), 3.0).intercept(runner)?, None);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "lead", alias = "aim", alias = "ballistic")]
pub struct Shot {
    from: [f32; 2],
    speed: f32,
    acceleration: [f32; 2],
}

impl Shot {
    /// Creates a shot that flies in a straight line.
    pub fn new(from: impl Into<[f32; 2]>, speed: f32) -> Self {
        Self { from: from.into(), speed, acceleration: [0.0; 2] }
    }

    /// Gives the shot a constant acceleration during its flight, such as gravity on a shell.
    #[must_use]
    pub fn acceleration(self, acceleration: impl Into<[f32; 2]>) -> Self {
        Self { acceleration: acceleration.into(), ..self }
    }

    /// Returns the earliest way to hit `target`.
    ///
    /// The result is `None` if the shot cannot hit, or if the time or position of the hit is too large for an
    /// `f32`. A target that is already at the shot's start is hit at time 0, with a velocity of zero.
    ///
    /// # Errors
    /// A number is not finite, or the speed is negative.
    pub fn intercept(self, target: Target) -> Result<Option<Intercept>> {
        check_point(self.from)?;
        check_point(target.position)?;
        check_finite("a velocity", target.velocity)?;
        check_finite("an acceleration", target.acceleration)?;
        check_finite("an acceleration", self.acceleration)?;
        if !(self.speed >= 0.0 && self.speed.is_finite()) {
            return Err(Error::OutOfRange {
                what: "a speed",
                value: self.speed,
                range: "0 or more and finite",
            });
        }
        let chase = Chase {
            start: offset(self.from, target.position),
            velocity: target.velocity.map(f64::from),
            acceleration: offset(self.acceleration, target.acceleration),
            speed: self.speed.into(),
        };
        let Some(time) = chase.earliest_hit() else { return Ok(None) };
        let [position, acceleration] = [target.position, target.acceleration].map(|pair| pair.map(f64::from));
        let hit = Intercept {
            point: advance(position, chase.velocity, acceleration, time).map(|part| part as f32),
            velocity: unit(chase.way(time)).map(|part| (part * chase.speed) as f32),
            time: time as f32,
        };
        Ok((hit.time.is_finite() && hit.point.iter().all(|part| part.is_finite())).then_some(hit))
    }
}

/// How a [`Shot`] hits its [`Target`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intercept {
    point: [f32; 2],
    velocity: [f32; 2],
    time: f32,
}

impl Intercept {
    /// Returns the point where the shot meets the target. For a shot that flies straight, aim at this point.
    pub fn point(&self) -> [f32; 2] {
        self.point
    }

    /// Returns the velocity with which the shot must start.
    pub fn velocity(&self) -> [f32; 2] {
        self.velocity
    }

    /// Returns the time from now until the hit.
    pub fn time(&self) -> f32 {
        self.time
    }
}

fn check_finite(what: &'static str, vector: [f32; 2]) -> Result<()> {
    let bad = vector.into_iter().find(|part| !part.is_finite());
    bad.map_or(Ok(()), |value| Err(Error::OutOfRange { what, value, range: "finite" }))
}

fn advance(start: Vector, velocity: Vector, acceleration: Vector, time: f64) -> Vector {
    [0, 1].map(|axis| start[axis] + (velocity[axis] + 0.5 * acceleration[axis] * time) * time)
}

/// The target's motion as seen from the shot's start, were that to fall as the shot does. There is a hit at each
/// root of the shortfall, `|way(t)|² - (speed t)²`.
struct Chase {
    start: Vector,
    velocity: Vector,
    acceleration: Vector,
    speed: f64,
}

impl Chase {
    fn way(&self, time: f64) -> Vector {
        advance(self.start, self.velocity, self.acceleration, time)
    }

    fn earliest_hit(&self) -> Option<f64> {
        if self.start == [0.0; 2] {
            Some(0.0)
        } else if self.acceleration == [0.0; 2] {
            self.quadratic_root()
        } else {
            self.quartic_root()
        }
    }

    fn quadratic_root(&self) -> Option<f64> {
        let Self { start, velocity, speed, .. } = *self;
        let (receding, sideways) = (dot(start, velocity), cross(start, velocity));
        // Lagrange's identity cancels the discriminant's two largest terms on paper instead of in rounding.
        let discriminant = speed * speed * dot(start, start) - sideways * sideways;
        if discriminant < 0.0 {
            return None;
        }
        // Each form adds numbers of one sign, and the first holds at equal speeds, where the equation is linear.
        let time = if receding <= 0.0 {
            dot(start, start) / (libm::sqrt(discriminant) - receding)
        } else {
            (libm::sqrt(discriminant) + receding) / (speed * speed - dot(velocity, velocity))
        };
        (time > 0.0 && time.is_finite()).then_some(time)
    }

    /// Ferrari's formula loses the early roots when the acceleration is slight. Instead the quartic's inflections,
    /// which a quadratic gives, bracket its dips, and the first dip to reach zero brackets the root.
    fn quartic_root(&self) -> Option<f64> {
        let Self { start, velocity, acceleration, speed } = *self;
        let shortfall = |time: f64| dot(self.way(time), self.way(time)) - (speed * time) * (speed * time);
        let is_rising = |time: f64| {
            dot(self.way(time), advance(velocity, acceleration, [0.0; 2], time)) >= speed * speed * time
        };
        // By then the acceleration has carried the target out of reach for good.
        let pull = length(acceleration);
        let horizon = 4.0 * ((length(velocity) + speed) / pull + libm::sqrt(length(start) / pull));
        let [early, late] = self.inflections().map(|time| time.clamp(0.0, horizon));

        for (from, to) in [(0.0, early), (late, horizon)] {
            if !is_rising(from) && is_rising(to) {
                let dip = first_time(from, to, is_rising);
                if shortfall(dip) <= 0.0 {
                    return Some(first_time(0.0, dip, |time| shortfall(time) <= 0.0));
                }
                // A graze is a double root, which rounding may lift just clear of zero.
                let rounding = 8.0 * f64::EPSILON * (length(start) + length(velocity) * dip);
                if length(self.way(dip)) - speed * dip <= rounding {
                    return Some(dip);
                }
            }
        }
        None
    }

    /// The times between which the shortfall curves downward, or zeros if it never does.
    fn inflections(&self) -> [f64; 2] {
        let Self { start, velocity, acceleration, speed } = *self;
        let (a, half_b) = (1.5 * dot(acceleration, acceleration), 1.5 * dot(velocity, acceleration));
        let c = dot(velocity, velocity) - speed * speed + dot(start, acceleration);
        let discriminant = half_b * half_b - a * c;
        if discriminant <= 0.0 {
            return [0.0; 2];
        }
        let sum = -(half_b + libm::sqrt(discriminant).copysign(half_b));
        [(sum / a).min(c / sum), (sum / a).max(c / sum)]
    }
}

/// The least time after `from` at which `has_passed` holds, as it does at `to`. Halving the range of bit patterns
/// reaches the last bit in at most 63 steps, at any scale.
fn first_time(from: f64, to: f64, has_passed: impl Fn(f64) -> bool) -> f64 {
    let (mut before, mut after) = (from.abs().to_bits(), to.abs().to_bits());
    while before + 1 < after {
        let middle = before.midpoint(after);
        (before, after) = if has_passed(f64::from_bits(middle)) { (before, middle) } else { (middle, after) };
    }
    f64::from_bits(after)
}
