//! What the commands that run a world share.

use clap::builder::RangedI64ValueParser;
use giljabi::Cell;
use giljabi::world::{Unit, World};
use giljabi_draw::Scene;
use giljabi_formats::generate::Skirmish;

use crate::output::{self, counted};

/// Parses a number of units.
pub(crate) fn count(least: i64) -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(least..=World::MAX_UNITS as i64)
}

/// As text, because many readers of JSON would round a number of 64 bits.
pub(crate) fn checksum(world: &World) -> String {
    format!("{:016x}", world.checksum())
}

pub(crate) fn duration(ticks: u64) -> String {
    format!(
        "{} ({:.1} s of game time)",
        counted(ticks, "tick"),
        ticks as f64 * f64::from(Skirmish::TIME_STEP)
    )
}

/// The map with `o` for each unit, or `X` if it `is_second`.
pub(crate) fn drawing(
    world: &World,
    is_second: impl Fn(&Unit<'_>) -> bool,
    ends: Option<(Cell, Cell)>,
) -> String {
    let cells = |second: bool| {
        let units = world.units().filter(|unit| is_second(unit) == second);
        units.map(|unit| unit.body().cell(world.map())).collect::<Vec<_>>()
    };
    let scene = Scene::new(world.map()).explored(cells(false)).avoid(cells(true));
    output::drawing(&ends.into_iter().fold(scene, |scene, (start, goal)| scene.start(start).goal(goal)))
}
