//! `peers links`: queries on maps with many stairs or teleporters.

use std::hint::black_box;
use std::num::NonZeroUsize;

use anyhow::{Context, Result};
use giljabi::{Algorithm, Cell, Rect};
use giljabi_formats::generate::Style;
use pathfinding::prelude::astar;

use crate::linked_maps::{FLOOR_STRIDE, LINK_COST, LinkedMap};
use crate::ours;
use crate::race::{Contender, Pass, Rounds, race};
use crate::report::print_races;
use crate::workload::{Trip, random_pairs};
use crate::yardstick::{Grid, STRAIGHT, octile};

type Point = (i32, i32);

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The numbers of one-way links, separated by commas
    #[arg(long, value_delimiter = ',', default_value = "72,704,4096")]
    links: Vec<usize>,
    /// The kinds of link, separated by commas
    #[arg(long, value_delimiter = ',', default_value = "stairs,teleporters")]
    kinds: Vec<Kind>,
    /// Queries a map, between random cells
    #[arg(long, default_value = "100")]
    queries: NonZeroUsize,
    #[command(flatten)]
    rounds: Rounds,
    /// The algorithms to run, separated by commas
    #[arg(long, value_delimiter = ',', default_value = "auto")]
    algos: Vec<Algorithm>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Stairs,
    Teleporters,
}

impl Kind {
    fn map(self, style: Style, links: usize) -> Result<LinkedMap> {
        match self {
            Self::Stairs => LinkedMap::stairs(style, links),
            Self::Teleporters => LinkedMap::teleporters(style, links),
        }
    }
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let cases = [Style::Rooms, Style::Terrain].map(|style| {
        options.links.iter().map(move |&links| (format!("{}, {links}", style.name()), style, links))
    });
    let cases: Vec<_> = cases.into_iter().flatten().collect();
    for &kind in &options.kinds {
        let mut races = Vec::new();
        for (name, style, links) in &cases {
            let linked = kind.map(*style, *links)?;
            let (map, yardstick) = (linked.to_map()?, Yardstick::new(kind, &linked));
            let trips: Vec<Trip> = random_pairs(&linked.cells).take(options.queries.get()).collect();
            let ours = |&algorithm| ours::contender(&map, &trips, algorithm, options.rounds.ours.get());
            let mut contenders: Vec<_> = options.algos.iter().map(ours).collect();
            contenders.push(Contender::new("pathfinding", options.rounds.theirs, || {
                Pass::time(&trips, |trip| Ok(yardstick.shortest(trip)))
            }));
            races.push((name.as_str(), race(contenders, None).with_context(|| format!("on {name}"))?));
        }
        let title = match kind {
            Kind::Stairs => "Stairs between floors",
            Kind::Teleporters => "Teleporters",
        };
        print_races(title, &races);
    }
    Ok(())
}

/// A* from the `pathfinding` crate, with the best simple estimate for the kind of link.
struct Yardstick {
    kind: Kind,
    grid: Grid,
    width: i32,
    /// For each cell, where its link leads.
    exits: Vec<Option<Point>>,
    /// For each cell, the octile distance to the nearest link.
    to_link: Vec<u32>,
}

impl Yardstick {
    const HOP: u32 = LINK_COST * STRAIGHT;

    fn new(kind: Kind, LinkedMap { tiles, links, .. }: &LinkedMap) -> Self {
        let width = tiles.width() as i32;
        let ends: Vec<Point> = links.iter().map(|link| link.entry().into()).collect();
        let mut exits = vec![None; tiles.as_slice().len()];
        for link in links {
            exits[(link.entry().y * width + link.entry().x) as usize] = Some(link.exit().into());
        }
        let nearest = |cell: Cell| ends.iter().map(|&end| octile(cell.into(), end)).min().unwrap_or(0);
        let to_link = match kind {
            Kind::Stairs => Vec::new(),
            Kind::Teleporters => {
                Rect::new((0, 0), (tiles.width(), tiles.height())).cells().map(nearest).collect()
            }
        };
        Self { kind, grid: Grid::new(tiles), width, exits, to_link }
    }

    fn shortest(&self, (start, goal): Trip) -> Option<f64> {
        let goal: Point = goal.into();
        match self.kind {
            // The game knows that its floors lie above each other.
            Kind::Stairs => self.search(start.into(), goal, |(x, y)| {
                let floors = (x / FLOOR_STRIDE).abs_diff(goal.0 / FLOOR_STRIDE);
                octile((x % FLOOR_STRIDE, y), (goal.0 % FLOOR_STRIDE, goal.1)) + floors * Self::HOP
            }),
            // A path that teleports walks to some link, and later walks from some link to the goal.
            Kind::Teleporters => {
                let after_entry = Self::HOP + self.to_link[self.index(goal)];
                self.search(start.into(), goal, |cell| {
                    octile(cell, goal).min(self.to_link[self.index(cell)] + after_entry)
                })
            }
        }
    }

    fn search(&self, start: Point, goal: Point, estimate: impl Fn(Point) -> u32) -> Option<f64> {
        let successors = |&cell: &Point| {
            self.grid.successors(cell).chain(self.exits[self.index(cell)].map(|exit| (exit, Self::HOP)))
        };
        let found = astar(&start, successors, |&cell| estimate(cell), |&cell| cell == goal);
        black_box(found).map(|(_, cost)| f64::from(cost) / f64::from(STRAIGHT))
    }

    fn index(&self, (x, y): Point) -> usize {
        (y * self.width + x) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_maps_have_their_links_and_the_estimates_lose_no_path() {
        for kind in [Kind::Stairs, Kind::Teleporters] {
            let linked = kind.map(Style::Rooms, 72).unwrap();
            assert_eq!(linked.to_map().unwrap().links().len(), 72);
            let yardstick = Yardstick::new(kind, &linked);
            for (start, goal) in random_pairs(&linked.cells).take(5) {
                let without_estimate = yardstick.search(start.into(), goal.into(), |_| 0).unwrap();
                assert_eq!(yardstick.shortest((start, goal)), Some(without_estimate));
            }
        }
    }
}
