//! Which bodies are near which, on a map that may wrap.

use alloc::vec::Vec;

use glam::Vec2;

use super::body::{Body, Presence};
use super::meeting::NOTICE;
use crate::crowd::geometry::{Ground, Grounds, Space};
use crate::error::Result;
use crate::map::Map;
use crate::sense::Proximity;

/// No body is paired with many more than this in one row of the index, if all are of one size. Only a pile has more, and a few contacts for
/// each body are enough to spread it.
const MOST_NEIGHBOURS: f32 = 16.0;
/// The same for all the neighbours of an outlier, which is a body that must look further than the others.
const MOST_ROUND_OUTLIER: usize = 2048;
/// The high bits of an entry say along which axes it is a copy of a body, one period further on.
const COPY_SHIFT: u32 = 30;
const PLACE_MASK: u32 = (1 << COPY_SHIFT) - 1;

/// What the index needs of a body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    point: Vec2,
    /// How far it must look for others, and how far if it stood still.
    range: f32,
    least_range: f32,
    floor: u16,
    side: u8,
}

impl Record {
    #[inline(always)]
    pub(super) fn of(body: &Body, ground: &Ground<'_>, time_step: f32) -> Self {
        let (space, speed, diameter) = (ground.space, body.velocity.length(), 2.0 * body.agent.radius);
        let speed = speed.max(body.agent.speed.min(speed + body.agent.acceleration * time_step));
        Self {
            point: space.point(body.spot.plus(ground.shift)).as_vec2(),
            range: (NOTICE * diameter).max(diameter + 2.0 * speed * time_step),
            least_range: NOTICE * diameter,
            floor: if space.frame.has_floors() { space.floor(body.spot) } else { 0 },
            side: if body.presence == Presence::Away { Index::AWAY } else { body.agent.side },
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Index {
    /// For each body, what the next [`Index::sort`] will hold. A step of the solver leaves them up to date.
    pub(crate) records: Vec<Record>,
    near: Proximity,
    /// The distance within which two common bodies react to each other.
    range: f32,
    /// The centre of each body on the plane.
    pub(crate) points: Vec<Vec2>,
    /// The side of each body, or [`Index::AWAY`].
    pub(crate) sides: Vec<u8>,
    /// The floor of each body. It is empty if the map has one floor.
    floors: Vec<u16>,
    /// For each point of `near`, its body. It is empty if the points are exactly the bodies.
    entries: Vec<u32>,
    /// How far each body must look for others, which is `range` or less for a common body.
    ranges: Vec<f32>,
    most_neighbours: u32,
    has_outliers: bool,
    period: Vec2,
}

impl Index {
    pub(crate) const AWAY: u8 = u8::MAX;

    pub(super) fn new() -> Result<Self> {
        Ok(Self {
            records: Vec::new(),
            near: Proximity::new(1.0)?,
            range: 1.0,
            points: Vec::new(),
            sides: Vec::new(),
            floors: Vec::new(),
            entries: Vec::new(),
            ranges: Vec::new(),
            most_neighbours: 0,
            has_outliers: false,
            period: Vec2::ZERO,
        })
    }

    pub(crate) fn rebuild(
        &mut self,
        map: &Map,
        space: &Space,
        bodies: &[Body],
        time_step: f32,
    ) -> Result<()> {
        let mut grounds = Grounds::new(map, space)?;
        self.records.clear();
        self.records
            .extend(bodies.iter().map(|body| Record::of(body, grounds.of(body.agent.class), time_step)));
        self.sort(space)
    }

    /// Builds the index from its records.
    pub(crate) fn sort(&mut self, space: &Space) -> Result<()> {
        let Self { records, points, sides, ranges, entries, floors, .. } = self;
        points.clear();
        points.extend(records.iter().map(|record| record.point));
        sides.clear();
        sides.extend(records.iter().map(|record| record.side));
        ranges.clear();
        ranges.extend(records.iter().map(|record| record.range));
        floors.clear();
        if space.frame.has_floors() {
            floors.extend(records.iter().map(|record| record.floor));
        }
        entries.clear();
        let sum: f32 = records.iter().map(|record| record.least_range).sum();
        let is_anyone_away = sides.contains(&Self::AWAY);
        // A few giants, or very fast bodies, must not widen every search.
        let usual = (sum / records.len() as f32).max(0.1);
        let range = ranges.iter().copied().filter(|&range| range <= 2.0 * usual);
        // Positive floats sort as their bits do, and whole numbers are compared several at a time.
        let range = f32::from_bits(range.map(f32::to_bits).fold(0.1_f32.to_bits(), u32::max));
        self.most_neighbours =
            (MOST_NEIGHBOURS * (range / usual) * (range / usual)).max(MOST_NEIGHBOURS) as u32;
        self.has_outliers = ranges.iter().any(|&own| own > range);
        if range != self.range {
            self.near.set_cell_size(range);
        }
        (self.range, self.period) = (range, space.period());
        if !is_anyone_away && self.period == Vec2::ZERO {
            return self.near.rebuild(points.iter().copied());
        }
        for (place, point) in (0..).zip(&*points).filter(|&(place, _)| sides[place as usize] != Self::AWAY) {
            // Shifted rows reach up to a cell past the edge.
            let axes = (point.cmplt(Vec2::splat(range + 1.0)) & self.period.cmpgt(Vec2::ZERO)).bitmask();
            entries.extend((0..4).filter(|copy| copy & !axes == 0).map(|copy| place | copy << COPY_SHIFT));
        }
        let shift =
            |entry: u32| self.period * Vec2::new((entry >> COPY_SHIFT & 1) as f32, (entry >> 31) as f32);
        self.near.rebuild(entries.iter().map(|&entry| points[(entry & PLACE_MASK) as usize] + shift(entry)))
    }

    /// Calls `visit` for each pair of bodies that may react to each other, unless neither is awake. It also tells
    /// whether the first is an outlier, round which any number of bodies fit.
    pub(super) fn pairs(&self, is_awake: &[bool], mut visit: impl FnMut(usize, usize, bool)) -> Result<()> {
        let Self { range, ranges, .. } = self;
        let is_plain = self.entries.is_empty() && self.floors.is_empty() && !self.has_outliers;
        let common = |a: usize, b: usize| {
            if is_plain {
                return visit(a, b, false);
            }
            let [a, b] = [a, b].map(|point| self.entry(point));
            let pair = [a, b].map(|entry| (entry & PLACE_MASK) as usize);
            // Two copies along the same axis repeat the pair of their bodies.
            if (a & b) >> COPY_SHIFT == 0
                && ranges[pair[0]].max(ranges[pair[1]]) <= *range
                && self.floor(pair[0]) == self.floor(pair[1])
            {
                visit(pair[0], pair[1], false);
            }
        };
        // Looking from the moving bodies alone means looking both ways.
        let are_few = 2 * is_awake.iter().filter(|&&is_awake| is_awake).count() <= is_awake.len();
        let is_moving = |point: usize| is_awake[(self.entry(point) & PLACE_MASK) as usize];
        self.near.limited_pairs(*range, self.most_neighbours, are_few.then_some(is_moving), common)?;

        for outlier in (0..ranges.len()).filter(|&place| self.has_outliers && ranges[place] > *range) {
            let is_smaller = |&other: &usize| (ranges[other], other) < (ranges[outlier], outlier);
            let share = ranges[outlier] / range;
            let most = ((3.0 * share * share * self.most_neighbours as f32) as usize).min(MOST_ROUND_OUTLIER);
            let others = self.around(outlier, ranges[outlier]).take(most).map(|(other, _)| other);
            others.filter(is_smaller).for_each(|other| visit(outlier, other, true));
        }
        Ok(())
    }

    #[inline]
    fn entry(&self, point: usize) -> u32 {
        self.entries.get(point).copied().unwrap_or(point as u32)
    }

    #[inline]
    pub(crate) fn floor(&self, place: usize) -> u16 {
        self.floors.get(place).copied().unwrap_or(0)
    }

    /// The same as [`Index::within`], round a body. That body is one of them.
    #[inline]
    pub(crate) fn around(&self, place: usize, radius: f32) -> impl Iterator<Item = (usize, Vec2)> {
        self.within(self.points[place], self.floor(place), radius)
    }

    /// The bodies on a floor within `radius` of a point of the plane, each once, with the way to each.
    #[inline]
    pub(crate) fn within(
        &self,
        centre: Vec2,
        floor: u16,
        radius: f32,
    ) -> impl Iterator<Item = (usize, Vec2)> {
        images(centre, radius, self.period).flat_map(move |image| {
            let points = self.near.within(image, radius).into_iter().flatten();
            let places = points.map(|point| self.entry(point)).filter(|entry| entry >> COPY_SHIFT == 0);
            let found = places.map(move |place| (place as usize, self.points[place as usize] - image));
            found.filter(move |&(place, way)| is_shortest(way, self.period) && self.floor(place) == floor)
        })
    }

    /// The shortest way from a point of the plane to a body.
    #[inline]
    pub(crate) fn way(&self, from: Vec2, place: usize) -> Vec2 {
        let way = self.points[place] - from;
        Vec2::select((2.0 * way.abs()).cmpgt(self.period), way - self.period.copysign(way), way)
    }

    /// The points that stand for `centre` on a map that wraps, from which a search may find something within `radius`.
    #[inline]
    pub(crate) fn images(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = Vec2> + use<> {
        images(centre, radius, self.period)
    }
}

#[inline]
fn images(centre: Vec2, radius: f32, period: Vec2) -> impl Iterator<Item = Vec2> {
    let is_low = (2.0 * centre).cmplt(period);
    let to_edge = Vec2::select(is_low, centre, period - centre);
    let axes = (period.cmpgt(Vec2::ZERO) & to_edge.cmplt(Vec2::splat(radius + 1.0))).bitmask();
    let shift = Vec2::select(is_low, period, -period);
    let copies = (0..=axes).filter(move |copy| copy & !axes == 0);
    copies.map(move |copy| centre + shift * Vec2::new((copy & 1) as f32, (copy >> 1) as f32))
}

/// Whether no other image of the same point is nearer.
#[inline]
fn is_shortest(way: Vec2, period: Vec2) -> bool {
    (period.cmpeq(Vec2::ZERO) | (2.0 * way).cmpgt(-period) & (2.0 * way).cmple(period)).all()
}
