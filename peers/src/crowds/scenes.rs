//! The scenes. Each unit has a goal of its own, as ORCA has no notion of a crowd that gathers round one point.

use std::f32::consts::TAU;

use anyhow::Result;
use dodgy_2d::Vec2;
use giljabi::{Map, Rect, Terrain};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// The top-left cell, the width and the height.
pub(super) type Wall = [u16; 4];

pub(super) struct Scene {
    pub(super) name: &'static str,
    pub(super) size: [u16; 2],
    pub(super) walls: Vec<Wall>,
    pub(super) units: Vec<Unit>,
}

#[derive(Clone, Copy)]
pub(super) struct Unit {
    pub(super) start: Vec2,
    pub(super) goal: Vec2,
    pub(super) radius: f32,
    /// 0 for a unit that nothing moves.
    pub(super) speed: f32,
    pub(super) side: u8,
}

impl Scene {
    /// Moves each start by a hair. In a perfectly symmetric scene, ORCA's units stop face to face.
    fn new(
        name: &'static str,
        size: [u16; 2],
        walls: &[Wall],
        units: impl IntoIterator<Item = Unit>,
    ) -> Self {
        let random = &mut Pcg32::seed_from_u64(1);
        let mut hair = || Vec2::new(random.random_range(-0.02..0.02), random.random_range(-0.02..0.02));
        let units = units.into_iter().map(|unit| Unit { start: unit.start + hair(), ..unit }).collect();
        Self { name, size, walls: walls.to_vec(), units }
    }

    pub(super) fn map(&self) -> Result<Map> {
        let mut map = Map::new(self.size[0].into(), self.size[1].into())?;
        for &[x, y, width, height] in &self.walls {
            map.fill(Rect::new([x, y].map(i32::from), [width, height].map(u32::from)), Terrain::WALL)?;
        }
        Ok(map)
    }
}

fn walker(start: impl Into<Vec2>, goal: impl Into<Vec2>) -> Unit {
    Unit { start: start.into(), goal: goal.into(), radius: 0.3, speed: 3.0, side: 0 }
}

/// Units a cell apart, which all move by `way`.
fn block(corner: (f32, f32), [columns, rows]: [usize; 2], way: (f32, f32)) -> impl Iterator<Item = Unit> {
    (0..columns * rows).map(move |index| {
        let start = Vec2::from(corner) + Vec2::new((index % columns) as f32, (index / columns) as f32);
        walker(start, start + Vec2::from(way))
    })
}

fn enemy(unit: Unit) -> Unit {
    Unit { side: 1, ..unit }
}

pub(super) fn all() -> Vec<Scene> {
    let fixture = |y: f32| Unit { radius: 0.5, speed: 0.0, side: 1, ..walker((10.5, y), (10.5, y)) };
    let slow = block((8.5, 9.5), [3, 3], (30.0, 0.0)).map(|unit| Unit { speed: 1.0, ..unit });
    let circle = (0..48).map(|index| {
        let (middle, way) = (Vec2::splat(15.0), Vec2::from_angle(TAU * index as f32 / 48.0) * 12.0);
        walker(middle + way, middle - way)
    });
    let opposed = |width: f32| {
        let back = block((width - 8.5, 7.5), [6, 6], (11.0 - width, 0.0));
        block((2.5, 7.5), [6, 6], (width - 11.0, 0.0)).chain(back)
    };
    let pillars = Vec::from_iter(
        (0..20).map(|index| [18 + 6 * (index / 5), 2 + 5 * (index % 5) + index / 5 % 2 * 2, 2, 2]),
    );
    vec![
        Scene::new("alone", [60, 30], &[[20, 0, 2, 20], [38, 10, 2, 20]], [walker((3.5, 3.5), (56.5, 26.5))]),
        Scene::new(
            "head-on",
            [21, 11],
            &[],
            [walker((2.5, 5.5), (18.5, 5.5)), enemy(walker((18.5, 5.5), (2.5, 5.5)))],
        ),
        Scene::new(
            "fixtures",
            [21, 21],
            &[],
            [walker((2.5, 10.5), (18.5, 10.5)), fixture(9.5), fixture(10.5), fixture(11.5)],
        ),
        Scene::new(
            "overtaking",
            [60, 21],
            &[],
            slow.chain([Unit { speed: 6.0, ..walker((2.5, 10.5), (55.5, 10.5)) }]),
        ),
        Scene::new("march", [70, 40], &[], block((2.5, 2.5), [10, 10], (55.0, 25.0))),
        Scene::new("circle", [30, 30], &[], circle),
        Scene::new(
            "crossing",
            [40, 40],
            &[],
            block((2.5, 16.5), [7, 7], (28.0, 0.0)).chain(block((16.5, 2.5), [7, 7], (0.0, 28.0))),
        ),
        Scene::new("friends-meet", [40, 20], &[], opposed(40.0)),
        Scene::new(
            "enemies-meet",
            [40, 20],
            &[],
            opposed(40.0).map(|unit| if unit.start.x > 20.0 { enemy(unit) } else { unit }),
        ),
        Scene::new("corridor", [50, 20], &[[15, 0, 20, 8], [15, 12, 20, 8]], opposed(50.0)),
        Scene::new("pillars", [60, 28], &pillars, block((2.5, 9.5), [10, 10], (45.0, 0.0))),
        Scene::new(
            "door",
            [60, 40],
            &[[30, 0, 1, 19], [30, 21, 1, 19]],
            block((15.5, 10.5), [10, 20], (28.0, 0.0)),
        ),
    ]
}

/// Two square armies, each of which walks to where the other starts.
pub(super) fn armies(units: usize) -> Scene {
    let side = (units / 2).isqrt().max(1);
    let (columns, way) = (units.div_ceil(2).div_ceil(side), side as f32 + 4.0);
    let west = block((2.5, 2.5), [columns, side], (way, 0.0)).take(units.div_ceil(2));
    let east = block((2.5 + way, 2.5), [columns, side], (-way, 0.0)).take(units / 2);
    Scene::new("armies", [(columns + side + 9) as u16, side as u16 + 5], &[], west.chain(east))
}

/// Units that start on one point, and go to it.
pub(super) fn pile(units: usize) -> Scene {
    let (middle, size) = (Vec2::splat(100.5), [200; 2]);
    Scene { name: "pile", size, walls: Vec::new(), units: vec![walker(middle, middle); units] }
}
