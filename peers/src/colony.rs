//! `peers colony`: walks through ten floors, and what fences and an overlay add to them.

use std::hint::black_box;
use std::num::NonZeroUsize;

use anyhow::{Context, Result};
use giljabi::{ClassId, Edge, Finder, Map, Overlay, Place, Query, Rect};
use pathfinding::prelude::astar;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::ours;
use crate::race::{Contender, Pass, Rounds, race};
use crate::report::print_races;
use crate::workload::random_pairs;
use crate::yardstick::{Grid, STRAIGHT, octile};

const SIDE: i32 = 250;
const FLOORS: u16 = 10;
/// A fence or an extra cost is at one cell in this many.
const SHARE: u32 = 10;
const PATCH_SIDE: u32 = 20;

type Trip = (Place, Place);
/// Makes a walk of one kind from two random places, if they suit it.
type Shaper = fn(Trip) -> Option<Trip>;
type Node = (i32, i32, u16);

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Queries of each long kind. There are ten times as many short ones
    #[arg(long, default_value = "100")]
    queries: NonZeroUsize,
    #[command(flatten)]
    rounds: Rounds,
}

struct Variant {
    name: &'static str,
    map: Map,
    overlay: Overlay,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let variants = variants()?;
    let (queries, rounds) = (options.queries.get(), &options.rounds);
    let kinds: [(&str, usize, Shaper); 3] = [
        ("across floors", queries, |(from, to)| (from.floor != to.floor).then_some((from, to))),
        ("long, on one floor", queries, |(from, to)| {
            let is_long = octile(from.cell.into(), to.cell.into()) >= 100 * STRAIGHT;
            is_long.then_some((from, Place { floor: from.floor, ..to }))
        }),
        ("under 20 cells", 10 * queries, |(from, to)| {
            let near = (from.cell.x + to.cell.x % 29 - 14, from.cell.y + to.cell.y % 29 - 14);
            Some((from, Place::new(near, from.floor)))
        }),
    ];
    let cells: Vec<Place> = places(&variants[0].map).collect();
    let is_possible = |&(from, to): &Trip| {
        variants.iter().all(|variant| variant.map.reachable(ClassId::DEFAULT, from, to) == Ok(true))
    };
    let trips = kinds.map(|(name, count, shape)| {
        (name, random_pairs(&cells).filter_map(shape).filter(is_possible).take(count).collect::<Vec<_>>())
    });
    for variant in &variants {
        let (yardstick, mut races) = (Yardstick::new(variant), Vec::new());
        for (name, trips) in &trips {
            let theirs = || Pass::time(trips, |trip| Ok(yardstick.shortest(trip)));
            let contenders =
                vec![variant.contender(trips, rounds), Contender::new("pathfinding", rounds.theirs, theirs)];
            races.push((*name, race(contenders, None).with_context(|| format!("{}, {name}", variant.name))?));
        }
        print_races(&format!("The colony, {}", variant.name), &races);
    }
    let mut races = Vec::new();
    for (name, trips) in &trips {
        let contenders = variants
            .iter()
            .map(|variant| variant.contender(trips, rounds).named(variant.name).with_other_costs(true));
        races.push((*name, race(contenders.collect(), None)?));
    }
    print_races("What the rules add", &races);
    Ok(())
}

fn places(map: &Map) -> impl Iterator<Item = Place> {
    (0..map.floors()).flat_map(|floor| map.bounds().on_floor(floor).places())
}

fn variants() -> Result<[Variant; 4]> {
    let map = giljabi_formats::generate::colony(SIDE as u32, SIDE as u32, FLOORS, 1)?.into_map()?;
    let (mut random, mut fences) = (Pcg64::seed_from_u64(2), Vec::new());
    let (mut scattered, mut patches) = (Overlay::new(), Overlay::new());
    for place in places(&map) {
        let (dx, dy) = if random.random() { (1, 0) } else { (0, 1) };
        let next = Place::new((place.cell.x + dx, place.cell.y + dy), place.floor);
        if random.random_ratio(1, SHARE) && map.terrain(next).is_some() {
            fences.extend(Edge::new(place, next).closed().both_ways());
        }
        if random.random_ratio(1, SHARE) {
            scattered.add_cost(place, random.random_range(1..10));
        }
        if random.random_ratio(1, SHARE * PATCH_SIDE * PATCH_SIDE) {
            let patch = Rect::new(place.cell, [PATCH_SIDE; 2]).on_floor(place.floor);
            patch.places().for_each(|cell| patches.add_cost(cell, 5));
        }
    }
    let mut fenced = map.clone();
    fenced.add_edges(fences)?;
    Ok([
        Variant { name: "plain", map: map.clone(), overlay: Overlay::new() },
        Variant { name: "with fences", map: fenced, overlay: Overlay::new() },
        Variant { name: "with scattered costs", map: map.clone(), overlay: scattered },
        Variant { name: "with patches of costs", map, overlay: patches },
    ])
}

impl Variant {
    fn contender<'a>(&'a self, trips: &'a [Trip], rounds: &Rounds) -> Contender<'a> {
        let mut finder = Finder::new();
        Contender::new("giljabi auto", rounds.ours.get(), move || {
            Pass::time(trips, |(from, to)| {
                Ok(ours::length(&finder.find(&self.map, &Query::new(from, to).overlay(&self.overlay))?))
            })
        })
    }
}

/// What the yardstick knows of a cell besides its terrain.
#[derive(Clone, Copy, Default)]
struct Extras {
    /// Whether stairs lead to the floor before, and to the next.
    stairs: [bool; 2],
    /// Whether there is a fence on its east side, and on its south side.
    fences: [bool; 2],
    cost: u8,
}

/// A* from the `pathfinding` crate, with the same rules and an estimate from x, y and the floor.
struct Yardstick {
    floors: Vec<Grid>,
    extras: Vec<Extras>,
    has_fences: bool,
}

impl Yardstick {
    fn new(Variant { map, overlay, .. }: &Variant) -> Self {
        let index = |place: Place| Self::index(node(place));
        let extras =
            places(map).map(|place| Extras { cost: overlay.cost(place).to_f64() as u8, ..Extras::default() });
        let mut extras: Vec<Extras> = extras.collect();
        for [from, to] in map.links().map(|link| link.places()) {
            extras[index(from)].stairs[usize::from(to.floor > from.floor)] = true;
        }
        for [from, to] in map.edges().map(Edge::places) {
            extras[index(from.min(to))].fences[usize::from(from.cell.x == to.cell.x)] = true;
        }
        let floors = map.floor_tiles().map(|tiles| Grid::new(&tiles)).collect();
        Self { floors, extras, has_fences: map.edges().next().is_some() }
    }

    fn shortest(&self, (start, goal): Trip) -> Option<f64> {
        let goal = node(goal);
        let estimate = |&(x, y, floor): &Node| {
            octile((x, y), (goal.0, goal.1)) + STRAIGHT * u32::from(floor.abs_diff(goal.2))
        };
        let found = astar(&node(start), |&from| self.successors(from), estimate, |&at| at == goal);
        black_box(found).map(|(_, cost)| f64::from(cost) / f64::from(STRAIGHT))
    }

    fn successors(&self, from @ (x, y, floor): Node) -> impl Iterator<Item = (Node, u32)> {
        let steps = self.floors[usize::from(floor)]
            .successors((x, y))
            .map(move |((x, y), cost)| ((x, y, floor), cost));
        let stairs =
            [floor.wrapping_sub(1), floor + 1].into_iter().zip(self.extras[Self::index(from)].stairs);
        let stairs = stairs.filter(|way| way.1).map(move |(floor, _)| ((x, y, floor), STRAIGHT));
        let moves =
            steps.filter(move |&(to, _)| !(self.has_fences && self.is_fenced(from, to))).chain(stairs);
        moves.map(|(to, cost)| (to, cost + STRAIGHT * u32::from(self.extras[Self::index(to)].cost)))
    }

    /// A diagonal is closed by any of the four fences that meet at its corner.
    fn is_fenced(&self, (x, y, floor): Node, (to_x, to_y, _): Node) -> bool {
        let fences = |x: i32, y: i32| self.extras[Self::index((x, y, floor))].fences;
        let (left, top) = (x.min(to_x), y.min(to_y));
        x != to_x && (fences(left, y)[0] || fences(left, to_y)[0])
            || y != to_y && (fences(x, top)[1] || fences(to_x, top)[1])
    }

    fn index((x, y, floor): Node) -> usize {
        ((i32::from(floor) * SIDE + y) * SIDE + x) as usize
    }
}

fn node(place: Place) -> Node {
    (place.cell.x, place.cell.y, place.floor)
}
