//! `peers battle`: the ticks of a skirmish, against a bare proximity pass over the same units.

use std::hint::black_box;
use std::num::NonZeroU32;

use anyhow::Result;
use giljabi::sense::Proximity;
use giljabi::world::{Event, World};
use giljabi::{Cell, ClassId};
use giljabi_formats::generate::Skirmish;

use crate::report::{print_table, row};
use crate::samples::{Samples, timed};

/// That at which two swordsmen of a skirmish heed each other.
const RADIUS: f32 = 0.96;
/// From the first blow until the front is fully joined.
const TICKS_TO_ENGAGE: u32 = 150;
const TICKS_BETWEEN_ORDERS: u32 = 30;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Units in each battle
    #[arg(long, value_delimiter = ',', default_value = "1000,10000,100000")]
    units: Vec<u32>,
    /// Ticks to time
    #[arg(long, default_value = "300")]
    ticks: NonZeroU32,
    /// Rounds, of which each tick's best counts
    #[arg(long, default_value = "3")]
    rounds: NonZeroU32,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let mut rows = Vec::new();
    for &units in &options.units {
        let world = engaged(units)?;
        for gives_orders in [false, true] {
            let (mut ticks, mut passes) = (Samples::default(), Samples::default());
            for _ in 0..options.rounds.get() {
                time_round(world.clone(), options.ticks.get(), gives_orders, &mut ticks, &mut passes)?;
            }
            let [mean, pass] =
                [&ticks, &passes].map(|samples| samples.total() / f64::from(options.ticks.get()));
            let [_, high, worst] = ticks.percentiles();
            let label = format!("{units}{}", if gives_orders { ", with orders" } else { "" });
            rows.push(row(&label, [mean, pass, mean / pass, high / mean, worst / mean]));
        }
    }
    let header =
        ["units", "mean tick, µs", "proximity pass, µs", "tick ÷ pass", "p99 ÷ mean", "worst ÷ mean"];
    print_table("A skirmish at its height, on one thread:", &header, &rows);
    Ok(())
}

fn engaged(units: u32) -> Result<World> {
    let mut world = Skirmish::new(units, 1).into_world()?;
    while !world.tick(&mut Skirmish::budget(&world))?.iter().any(|event| matches!(event, Event::Hit { .. })) {
    }
    for _ in 0..TICKS_TO_ENGAGE {
        world.tick(&mut Skirmish::budget(&world))?;
    }
    Ok(world)
}

fn time_round(
    mut world: World,
    count: u32,
    gives_orders: bool,
    ticks: &mut Samples,
    passes: &mut Samples,
) -> Result<()> {
    let (mut near, mut tick_times, mut pass_times) = (Proximity::new(RADIUS)?, Vec::new(), Vec::new());
    let open: Vec<Cell> =
        world.map().bounds().cells().filter(|&cell| world.map().is_open(ClassId::DEFAULT, cell)).collect();
    // The first tick of a clone grows its memory.
    world.tick(&mut Skirmish::budget(&world))?;
    for tick in 0..count {
        let ordered = world.units().filter(|_| gives_orders && tick % TICKS_BETWEEN_ORDERS == 0);
        // Every other time each unit has a goal of its own, and otherwise one with its side.
        let is_scattered = tick / TICKS_BETWEEN_ORDERS % 2 == 1;
        let orders = Vec::from_iter(ordered.map(|unit| {
            let number = if is_scattered { unit.id().index() } else { unit.body().side().into() };
            (unit.id(), open[(number + tick as usize).wrapping_mul(7919) % open.len()])
        }));
        let (done, time) = timed(|| {
            orders.iter().try_for_each(|&(unit, goal)| world.send(unit, goal))?;
            world.tick(&mut Skirmish::budget(&world)).map(drop)
        });
        done?;
        tick_times.push(time);

        let (points, mut pairs) = (Vec::from_iter(world.units().map(|unit| unit.position())), 0);
        let (done, time) = timed(|| {
            near.rebuild(points.iter().copied()).and_then(|()| near.pairs(RADIUS, |a, b| pairs += a ^ b))
        });
        black_box((done?, pairs));
        pass_times.push(time);
    }
    ticks.keep_best(tick_times)?;
    passes.keep_best(pass_times)
}
