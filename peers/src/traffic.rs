//! `peers traffic`: the public multi-agent instances against an outside solver, and how a tick grows with the game.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use giljabi::traffic::{Agent, Event, Traffic};
use giljabi::{Budget, Cell, Class, ClassId, Layout, Map, Moves, Terrain, Tiles, Wrap};
use giljabi_formats::{Problem, Scenario};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::report::{print_table, row};
use crate::samples::{Samples, timed};

const INSTANCES: [(&str, usize); 5] = [
    ("random-32-32-20", 200),
    ("room-64-64-8", 400),
    ("maze-32-32-2", 100),
    ("warehouse-10-20-10-2-1", 400),
    ("den520d", 1000),
];
const MOST_STEPS: u64 = 10_000;

/// The units and the side of the map in a small game, and in one with ten times the units and the area.
const GAMES: [(usize, u32); 2] = [(1000, 160), (10_000, 506)];
const SHARE_OF_WALLS: f64 = 0.1;
/// A short trip goes at most this far along each axis.
const SHORT_TRIP: i32 = 40;
/// The ticks that run before the timing, so that the units no longer all set out at once, and those that are timed.
const TICKS: [u32; 2] = [300, 200];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The folder of public data, which has the instances in `mapf`
    #[arg(long, env = "GILJABI_DATA")]
    data: PathBuf,
    /// A solver to compare with. It is run as PROGRAM MAP SCEN AGENTS, and prints its milliseconds of planning, its
    /// number of steps and its sum of costs
    #[arg(long, value_name = "PROGRAM")]
    solver: Option<PathBuf>,
    /// Rounds, of which the best counts
    #[arg(long, default_value = "5")]
    rounds: NonZeroU32,
}

/// Milliseconds, steps, and the sum of costs.
type Figures = [f64; 3];

pub(crate) fn run(options: &Options) -> Result<()> {
    compare(options)?;
    scale(options.rounds.get())
}

fn compare(options: &Options) -> Result<()> {
    let (mut rows, mut totals) = (Vec::new(), [[0.0; 3]; 2]);
    let line = |label: &str, [ours, theirs]: [Figures; 2]| {
        let beside = theirs.into_iter().chain([ours[0] / theirs[0], ours[2] / theirs[2]]);
        row(label, ours.into_iter().chain(beside.filter(|_| options.solver.is_some())))
    };
    for (name, agents) in INSTANCES {
        let file = options.data.join(format!("mapf/{name}-random-1.scen"));
        let scenario = Scenario::read(&file)?;
        let map = scenario.read_map()?.into_map_with(
            Class::new().moves(Moves::Four),
            Layout::Square,
            Wrap::None,
        )?;
        let trips: Vec<Problem> = scenario.problems().take(agents).copied().collect();
        let mut best = [[f64::INFINITY; 3]; 2];
        for _ in 0..options.rounds.get() {
            let (solved, time) = timed(|| solve(&map, &trips));
            let [steps, sum] = solved.context(name)?;
            let ours = [time.as_secs_f64() * 1e3, steps as f64, sum as f64];
            let ask = |solver| ask(solver, [scenario.map_path().unwrap_or(&file), &file], agents);
            let theirs = options.solver.as_deref().map(ask).transpose()?.unwrap_or_default();
            for (best, new) in best.iter_mut().zip([ours, theirs]).filter(|(best, new)| new[0] < best[0]) {
                *best = new;
            }
        }
        totals
            .as_flattened_mut()
            .iter_mut()
            .zip(best.as_flattened())
            .for_each(|(total, part)| *total += part);
        rows.push(line(&format!("{name}, {agents}"), best));
    }
    rows.push(line("all five", totals));
    let header = [
        "map, agents",
        "ms",
        "steps",
        "sum of costs",
        "its ms",
        "its steps",
        "its sum",
        "time ÷ its",
        "sum ÷ its",
    ];
    print_table("Multi-agent instances, with 4 moves:", &header[..rows[0].len()], &rows);
    Ok(())
}

/// Returns the number of steps and the sum of costs.
fn solve(map: &Map, trips: &[Problem]) -> Result<[u64; 2]> {
    let mut traffic = Traffic::turn_based(map);
    for trip in trips {
        let unit = traffic.add(map, &Agent::new(), trip.from())?;
        traffic.order(unit, trip.to())?;
    }
    let mut costs = vec![0; trips.len()];
    loop {
        let (next, mut is_solved) = (traffic.ticks() + 1, true);
        for ((unit, trip), cost) in traffic.units().zip(trips).zip(&mut costs) {
            if unit.cell() != trip.to() {
                (*cost, is_solved) = (next, false);
            }
        }
        if is_solved {
            return Ok([traffic.ticks(), costs.iter().sum()]);
        }
        ensure!(next <= MOST_STEPS, "it is not solved after {MOST_STEPS} steps");
        traffic.step(map, &mut Budget::unlimited())?;
    }
}

fn ask(solver: &Path, files: [&Path; 2], agents: usize) -> Result<Figures> {
    let output = Command::new(solver).args(files).arg(agents.to_string()).output();
    let text = String::from_utf8(output.with_context(|| format!("cannot run {}", solver.display()))?.stdout)?;
    let numbers: Vec<f64> = text.split_whitespace().take(3).map_while(|word| word.parse().ok()).collect();
    numbers.try_into().ok().with_context(|| format!("expected three numbers from the solver, not {text:?}"))
}

/// Units that get a new goal whenever they arrive.
#[derive(Clone)]
struct Game {
    map: Map,
    traffic: Traffic,
    rng: Pcg32,
    reach: i32,
}

impl Game {
    fn new((units, side): (usize, u32), reach: i32) -> Result<Self> {
        let mut rng = Pcg32::seed_from_u64(1);
        let tiles = (0..side * side)
            .map(|_| if rng.random_bool(SHARE_OF_WALLS) { Terrain::WALL } else { Terrain::OPEN });
        let map = Map::from(Tiles::new(side, side, tiles.collect())?);
        let largest = map.regions(ClassId::DEFAULT)?.into_iter().max_by_key(|region| region.cell_count());
        let hub = largest.context("the map has no open cell")?.first_cell();
        let is_joined = |&cell: &Cell| map.reachable(ClassId::DEFAULT, cell, hub) == Ok(true);
        let open: Vec<Cell> = map.bounds().cells().filter(is_joined).collect();
        let starts: Vec<Cell> = open.choose_multiple(&mut rng, units).copied().collect();
        let mut game = Self { traffic: Traffic::turn_based(&map), map, rng, reach };
        for start in starts {
            let unit = game.traffic.add(&game.map, &Agent::new(), start)?;
            game.traffic.order(unit, start)?;
        }
        (0..TICKS[0]).try_for_each(|_| game.tick()).map(|()| game)
    }

    fn tick(&mut self) -> Result<()> {
        for event in self.traffic.step(&self.map, &mut Budget::unlimited())?.to_vec() {
            let Event::Arrived { unit, .. } = event else {
                anyhow::bail!("a unit did not arrive: {event:?}")
            };
            let (from, side) = (self.traffic.unit(unit)?.cell(), self.map.width() as i32);
            let mut near =
                |at: i32| self.rng.random_range((at - self.reach).max(0)..side.min(at + self.reach + 1));
            let mut goals = std::iter::repeat_with(|| (near(from.x), near(from.y)));
            let goal = goals.find(|&goal| self.map.reachable(ClassId::DEFAULT, from, goal) == Ok(true));
            self.traffic.order(unit, goal.context("the goals never end")?)?;
        }
        Ok(())
    }
}

fn scale(rounds: u32) -> Result<()> {
    let mut rows = Vec::new();
    for (label, reach) in [("short trips", SHORT_TRIP), ("trips across the map", GAMES[1].1 as i32)] {
        let games = [Game::new(GAMES[0], reach)?, Game::new(GAMES[1], reach)?];
        let mut samples = [Samples::default(), Samples::default()];
        for _ in 0..rounds {
            for (mut game, samples) in games.clone().into_iter().zip(&mut samples) {
                let ticks =
                    (0..TICKS[1]).map(|_| timed(|| game.tick())).map(|(done, time)| done.map(|()| time));
                samples.keep_best(ticks.collect::<Result<_>>()?)?;
            }
        }
        let [small, large] = samples.map(|samples| samples.total() / f64::from(TICKS[1]));
        let [less, more] = games.map(|game| game.traffic.memory_bytes() as f64 / 1e3);
        rows.push(row(label, [small, large, large / small, less, more, more / less]));
    }
    let header = ["", "small, µs", "large, µs", "time ratio", "small, KB", "large, KB", "memory ratio"];
    let caption = format!("A turn of {} units, and of ten times as many on ten times the area:", GAMES[0].0);
    print_table(&caption, &header, &rows);
    Ok(())
}
