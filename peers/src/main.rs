//! Times giljabi beside other pathfinders and prints Markdown tables. See the README for the method.

mod any_angle;
mod astar;
mod backtrack;
mod baked;
mod battle;
mod colony;
mod crowds;
mod edits;
mod external;
mod far;
mod felling;
mod field;
mod hex;
mod large_bake;
mod link_costs;
mod linked_maps;
mod links;
mod live;
#[cfg(feature = "polyanya")]
mod navmesh;
mod ours;
mod proximity;
mod race;
mod recursion;
mod report;
mod roads;
mod samples;
mod scale;
mod size;
mod terrain;
mod terrain_set;
mod traffic;
mod walks;
mod workload;
mod yardstick;

use clap::Parser;

/// Times giljabi beside other pathfinders and prints Markdown tables.
#[derive(Parser)]
#[command(name = "peers")]
enum Command {
    /// Queries with no preprocessing, against the pathfinding crate and outside programs
    Live(live::Options),
    /// Queries through a bake, whole and outdated, and what the bake costs
    Baked(baked::Options),
    /// Uneven costs, with and without a bake, against the pathfinding crate and outside programs
    Terrain(terrain::Options),
    /// Uneven costs while trees are felled, with a bake that is refreshed and with no bake
    Felling(felling::Options),
    /// Queries of 5 to 30 steps, against the pathfinding crate and outside programs
    Walks(walks::Options),
    /// A uniform map with one swamp or one link far from the route, against the same map without it
    Far(far::Options),
    /// Queries on maps with many stairs or teleporters, against the pathfinding crate
    Links(links::Options),
    /// Walks through a colony of ten floors, and what fences and an overlay add to them
    Colony(colony::Options),
    /// What links cost the queries and edits that have no use for them
    LinkCosts(link_costs::Options),
    /// The time to bake a large map of rooms
    LargeBake(large_bake::Options),
    /// Plain A* against the pathfinding crate, on uniform and on weighted maps
    Astar(astar::Options),
    /// Any-angle routes, live and baked, against grid A* and, with its feature, the polyanya crate
    AnyAngle(any_angle::Options),
    /// Queries on hexagons, against the pathfinding crate
    Hex(hex::Options),
    /// Dijkstra's algorithm on a road network against the pathfinding crate
    Roads(roads::Options),
    /// A large unit against a unit of one cell on the equivalent map
    Size(size::Options),
    /// The queens counter and the backtracking engine against plain recursion, and Sudoku
    Backtrack(backtrack::Options),
    /// Whole-map distance fields, against `dijkstra_all` from the pathfinding crate
    Field(field::Options),
    /// Placing and removing 4x4 buildings, against the time of a query
    Edits(edits::Options),
    /// Short calls on large maps, memory, build time and the length of slices
    Scale(scale::Options),
    /// All neighbours of moving points, against the `flat_spatial`, kiddo and rstar crates
    Proximity(proximity::Options),
    /// The ticks of a skirmish, against a bare proximity pass over its units
    Battle(battle::Options),
    /// Units that step from cell to cell: the public multi-agent instances, and ten times the units
    Traffic(traffic::Options),
    /// How well and how fast a crowd moves, against ORCA from the `dodgy_2d` crate
    Crowds(crowds::Options),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Live(options) => live::run(&options),
        Command::Baked(options) => baked::run(&options),
        Command::Terrain(options) => terrain::run(&options),
        Command::Felling(options) => felling::run(&options),
        Command::Walks(options) => walks::run(&options),
        Command::Far(options) => far::run(&options),
        Command::Colony(options) => colony::run(&options),
        Command::Links(options) => links::run(&options),
        Command::LinkCosts(options) => link_costs::run(&options),
        Command::LargeBake(options) => large_bake::run(&options),
        Command::Astar(options) => astar::run(&options),
        Command::AnyAngle(options) => any_angle::run(&options),
        Command::Hex(options) => hex::run(&options),
        Command::Roads(options) => roads::run(&options),
        Command::Size(options) => size::run(&options),
        Command::Backtrack(options) => backtrack::run(&options),
        Command::Field(options) => field::run(&options),
        Command::Edits(options) => edits::run(&options),
        Command::Scale(options) => scale::run(&options),
        Command::Proximity(options) => proximity::run(&options),
        Command::Battle(options) => battle::run(&options),
        Command::Traffic(options) => traffic::run(&options),
        Command::Crowds(options) => crowds::run(&options),
    }
}
