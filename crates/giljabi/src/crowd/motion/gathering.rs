//! Letting bodies arrive in the crowd that has gathered round their goal.

use alloc::vec::Vec;

use glam::Vec2;

use super::body::{Body, Ending, Progress};
use super::disc::{Disc, NO_KEY, noticed};
use crate::crowd::geometry::Grounds;

/// In diameters, how much room a body wants on each side before it stops, so that it plugs no door.
const ELBOW_ROOM: f32 = 2.5;
/// In radii of the crowd that its mates would form, how far from the goal a body may turn back with those who leave it.
/// A crowd on the move is about this long. The crowd must be at least this many times as wide as the body.
const TURNING_CROWD: f32 = 3.0;
const LEAST_TURNING_CROWD: f32 = 4.0;
/// The share of the ground that a crowd at rest covers.
pub(crate) const PACKING: f32 = 0.8;

/// A set of keys that may also seem to hold a few others: a Bloom filter with one hash. It saves most searches.
#[derive(Clone, Debug, Default)]
struct KeyFilter(Vec<u64>);

impl KeyFilter {
    fn reset(&mut self, keys: usize) {
        self.0.clear();
        self.0.resize(keys / 4 + 1, 0);
    }

    /// The index of a word, and a bit of it.
    #[inline]
    fn locate(&self, key: u32) -> (usize, u64) {
        let hash = key.wrapping_mul(0x9e37_79b9);
        (((u64::from(hash) * self.0.len() as u64) >> 32) as usize, 1 << (key % 61))
    }

    #[inline]
    fn insert(&mut self, key: u32) {
        let (word, bit) = self.locate(key);
        self.0[word] |= bit;
    }

    #[inline]
    fn may_hold(&self, key: u32) -> bool {
        let (word, bit) = self.locate(key);
        self.0[word] & bit != 0
    }
}

/// The crowds at their goals that somebody has come up against in this step.
#[derive(Clone, Debug, Default)]
pub(super) struct Gatherings {
    joiners: Vec<u32>,
    /// By key and layer, the sums of the squared radii of those who have arrived, are on their way there, and have left.
    sizes: Vec<((u32, u8), [f32; 3])>,
    /// The goals that bodies have left, and those in `sizes`.
    left: KeyFilter,
    joined: KeyFilter,
}

impl Gatherings {
    pub(super) fn reset(&mut self, bodies: usize) {
        self.joiners.clear();
        self.joiners.reserve(bodies);
        self.sizes.clear();
        self.sizes.reserve(bodies);
        self.left.reset(bodies);
        self.joined.reset(bodies);
    }

    #[inline]
    pub(super) fn note(&mut self, place: usize, body: &Body, disc: &Disc) {
        if !body.is_under_way() {
            return;
        }
        body.came_from.into_iter().for_each(|key| self.left.insert(key));
        let gathers = || body.target.is_some_and(|target| target.ending == Ending::Gather);
        if disc.noticed & (noticed::CROWD | noticed::ONCOMING) != 0 && gathers() {
            self.joiners.push(place as u32);
        }
    }

    /// Lets each body that touches the crowd at its goal join it, if that keeps the crowd round. If the first to
    /// arrive leave again at once, no crowd forms there. So a body also arrives when it meets them among its many mates.
    pub(super) fn admit(
        &mut self,
        grounds: &mut Grounds<'_>,
        bodies: &mut [Body],
        discs: &[Disc],
        changed: &mut Vec<u32>,
    ) {
        let Self { joiners, sizes, left, joined } = self;
        joiners.retain(|&place| {
            let disc = &discs[place as usize];
            disc.noticed & noticed::CROWD != 0 || left.may_hold(disc.key)
        });
        for disc in joiners.iter().map(|&place| &discs[place as usize]) {
            sizes.push(((disc.key, disc.layer), [0.0; 3]));
            joined.insert(disc.key);
        }
        if sizes.is_empty() {
            return;
        }
        sizes.sort_unstable_by_key(|size| size.0);
        sizes.dedup_by_key(|size| size.0);
        for disc in discs.iter().filter(|disc| disc.key != NO_KEY && joined.may_hold(disc.key)) {
            if let Ok(found) = sizes.binary_search_by_key(&(disc.key, disc.layer), |size| size.0) {
                sizes[found].1[usize::from(!disc.stands())] += disc.radius * disc.radius;
            }
        }
        if joiners.iter().any(|&place| discs[place as usize].noticed & noticed::CROWD == 0) {
            for (body, key) in bodies
                .iter()
                .filter(|body| body.is_under_way())
                .filter_map(|body| Some((body, body.came_from?)))
                .filter(|&(_, key)| joined.may_hold(key))
            {
                if let Ok(found) = sizes.binary_search_by_key(&(key, body.agent.layer), |size| size.0) {
                    sizes[found].1[2] += body.agent.radius * body.agent.radius;
                }
            }
        }
        for place in joiners.iter().map(|&place| place as usize) {
            let (body, disc) = (&mut bodies[place], &discs[place]);
            let found = sizes.partition_point(|size| size.0 < (disc.key, disc.layer));
            let (ground, Some(target)) = (grounds.of(body.agent.class), body.target) else { continue };
            let ([arrived, coming, left], radius) = (sizes[found].1, |area: f32| libm::sqrtf(area / PACKING));
            let is_large = radius(coming + left) > LEAST_TURNING_CROWD * disc.radius;
            let edge = match disc.noticed & noticed::CROWD {
                0 if left > 0.0 && is_large => TURNING_CROWD * radius(coming + left),
                0 => continue,
                _ => radius(arrived) + disc.radius,
            };
            let way = ground.space.between(body.spot, target.spot);
            let side = way.normalize_or_zero().perp() * (ELBOW_ROOM * 2.0 * disc.radius);
            let is_clear = |side: Vec2| {
                let from = ground.space.settle(body.spot.plus(side));
                from.is_some_and(|from| ground.view.is_open(from.cell) && ground.is_clear(from, target.spot))
            };
            if way.length() <= edge && [side, Vec2::ZERO, -side].into_iter().all(is_clear) {
                body.finish(Progress::Arrived);
                changed.push(place as u32);
            }
        }
    }
}
