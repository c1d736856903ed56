//! Allies and enemies round a point, and the way out between them.

use super::{Distance, Proximity};
use crate::Result;
use crate::sense::vector::{cross, dot, offset, unit};

/// How a point relates to the unit for which you call [`Proximity::company`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Relation {
    /// The point is on the unit's side. Return this for the unit itself too, so that it counts as one of the
    /// allies.
    Ally,
    /// The point is an enemy of the unit.
    Enemy,
    /// The point is neither an ally nor an enemy, and is not counted.
    Neutral,
}

/// A summary of the allies and enemies near a point. [`Proximity::company`] returns it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Company {
    allies: usize,
    enemies: usize,
    nearest_enemy: Option<usize>,
    compass: Compass,
}

impl Company {
    /// Sums up some points, each given as its id, the way to it and its relation.
    #[inline]
    pub(crate) fn of(points: impl Iterator<Item = (usize, [f64; 2], Relation)>, distance: Distance) -> Self {
        let mut company = Self::default();
        let mut nearest = (f64::INFINITY, usize::MAX);
        points.for_each(|(id, way, relation)| match relation {
            Relation::Ally => company.allies += 1,
            Relation::Enemy => {
                company.enemies += 1;
                let found = (distance.squared(way), id);
                nearest = if found < nearest { found } else { nearest };
                company.compass.add(way);
            }
            Relation::Neutral => {}
        });
        company.nearest_enemy = (company.enemies > 0).then_some(nearest.1);
        company
    }

    /// The number of allies in range.
    pub fn allies(&self) -> usize {
        self.allies
    }

    /// The number of enemies in range.
    pub fn enemies(&self) -> usize {
        self.enemies
    }

    /// Returns the id of the nearest enemy in range, or `None` if there is none. If several are equally near,
    /// it returns the lowest id.
    pub fn nearest_enemy(&self) -> Option<usize> {
        self.nearest_enemy
    }

    /// Whether there are more enemies than allies.
    pub fn is_outnumbered(&self) -> bool {
        self.enemies > self.allies
    }

    /// Returns whether every gap between the enemies is narrower than 180°, so that every direction leads
    /// towards some enemy. This needs at least three enemies. An enemy exactly at the point has no direction,
    /// and is ignored.
    pub fn is_surrounded(&self) -> bool {
        self.enemies > 2 && self.compass.gaps().is_some_and(|mut gaps| gaps.all(|gap| !gap.is_open))
    }

    /// Returns the direction through the middle of the widest gap between enemies, as a vector of length 1.
    /// Unless the point is surrounded, this direction leads towards no enemy. If no gap is wider than 45°,
    /// the chosen gap may not be the widest.
    ///
    /// The result is `None` if there is no enemy, or if all the enemies are exactly at the point.
    pub fn escape(&self) -> Option<[f32; 2]> {
        let gaps = self.compass.gaps()?.map(|gap| (gap.width(), gap));
        gaps.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, gap)| gap.middle())
    }
}

impl Proximity {
    /// Returns a summary of the allies and enemies within `radius` of `point`. It calls `relation` once for
    /// each point in range.
    ///
    /// # Errors
    /// The point is not finite, or the radius is negative or NaN.
    pub fn company(
        &self,
        point: impl Into<[f32; 2]>,
        radius: f32,
        mut relation: impl FnMut(usize) -> Relation,
    ) -> Result<Company> {
        let centre = point.into();
        let slots = self.slots_within(centre, radius)?;
        let points = slots.map(|slot| (self.grid.id(slot), offset(centre, self.grid.point(slot))));
        Ok(Company::of(points.map(|(id, way)| (id, way, relation(id))), self.distance))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Bearing {
    /// Grows with the angle, from 0 to 8 in a whole turn, and is a whole number at each multiple of 45°.
    turn: f64,
    way: [f64; 2],
}

/// The first and the last bearing in each eighth of a turn. Any gap wider than an eighth lies between two of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Compass([Option<[Bearing; 2]>; 8]);

impl Compass {
    #[inline]
    fn add(&mut self, way: [f64; 2]) {
        let [x, y] = way;
        if x == 0.0 && y == 0.0 {
            return;
        }
        let rise = 2.0 * y / (x.abs() + y.abs());
        let bearing = Bearing { turn: if x >= 0.0 { 2.0 + rise } else { 6.0 - rise }, way };
        let [first, last] = self.0[(bearing.turn as usize).min(7)].get_or_insert([bearing; 2]);
        if bearing.turn < first.turn {
            *first = bearing;
        } else if bearing.turn > last.turn {
            *last = bearing;
        }
    }

    /// `None` if there is no bearing.
    fn gaps(&self) -> Option<impl Iterator<Item = Gap>> {
        let mut before = self.0.iter().flatten().next_back()?[1];
        before.turn -= 8.0;
        let eighths = self.0.iter().flatten();
        Some(eighths.map(move |&[first, last]| Gap::new(core::mem::replace(&mut before, last), first)))
    }
}

/// The empty angle from one enemy round to the next.
struct Gap {
    sides: [[f64; 2]; 2],
    /// Whether it is half a turn or more.
    is_open: bool,
}

impl Gap {
    fn new(from: Bearing, to: Bearing) -> Self {
        let (a, b, turn) = (from.way, to.way, to.turn - from.turn);
        // The cross product settles a gap near half a turn exactly, but cannot tell none from a whole one.
        let is_open = turn > 6.0 || (turn > 2.0 && cross(a, b) <= 0.0);
        Self { sides: [a, b], is_open }
    }

    /// Grows with the angle.
    fn width(&self) -> f64 {
        let [a, b] = self.sides;
        let cosine_squared = dot(a, b) * dot(a, b).abs() / (dot(a, a) * dot(b, b));
        if self.is_open { 3.0 + cosine_squared } else { -cosine_squared }
    }

    fn middle(&self) -> [f32; 2] {
        let [a, b] = self.sides.map(unit);
        // The sum of the sides vanishes when they are opposite, and their difference when they are alike.
        let way = match (dot(a, b) > 0.0, self.is_open) {
            (true, true) => [-a[0] - b[0], -a[1] - b[1]],
            (true, false) => [a[0] + b[0], a[1] + b[1]],
            (false, _) => [b[1] - a[1], a[0] - b[0]],
        };
        unit(way).map(|part| part as f32)
    }
}
