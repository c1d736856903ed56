//! `--draw`.

use std::collections::BTreeSet;

use anyhow::Result;
use giljabi::mouse::{Heading, Maze, Mouse, Phase, Simulator, Step, Strategy};
use giljabi::{Cell, Map};
use giljabi_draw::{Picture, Piece, Scene, Shade, Stroke};

use super::sketch::Tracks;
use super::{Args, advance};
use crate::draw;
use crate::output::counted;

/// Draws a finished race. An animation runs it again, which takes less memory than keeping each moment.
pub(super) fn draw(
    args: &Args,
    name: &str,
    maze: &Maze,
    end: (&Mouse, &Tracks),
    summary: &str,
) -> Result<()> {
    if !args.draw.is_wanted() {
        return Ok(());
    }
    let (floor, title) = (Map::new(maze.width(), maze.height())?, draw::title(args.strategy.name(), name));
    let moves = |mouse: &Mouse| (mouse.search_moves() + mouse.run_moves()) as usize;
    let (mut mouse, mut robot, mut tracks) =
        (args.mouse(maze), Simulator::new(maze), Tracks::new(maze.start()));
    let mut made = 0;
    args.draw.film(moves(end.0), |step| {
        if step == moves(end.0) {
            let scene = scene(args, &floor, maze, end.0, end.1).pieces_on(Piece::Walker, None::<Cell>);
            return Picture::new(&title, scene).caption(summary);
        }
        for _ in std::mem::replace(&mut made, step)..step {
            assert_eq!(advance(&mut mouse, &mut robot, &mut tracks), Step::Moved, "a race repeats exactly");
        }
        let doing = match mouse.phase() {
            Phase::Search => "searching",
            Phase::Return => "going back to the start",
            _ => "the speed run",
        };
        let scene = scene(args, &floor, maze, &mouse, &tracks);
        Picture::new(&title, scene.pieces_on(Piece::Walker, [flip(maze, mouse.position())]))
            .caption(format!("After {}: {doing}", counted(step as u64, "move")))
    })
}

/// A maze's y grows upward, and a map's downward.
fn flip(maze: &Maze, cell: Cell) -> Cell {
    Cell::new(cell.x, maze.height() as i32 - 1 - cell.y)
}

fn scene<'a>(args: &Args, floor: &'a Map, maze: &Maze, mouse: &Mouse, tracks: &Tracks) -> Scene<'a> {
    let walls = |are_known: bool| {
        let sides = maze.cells().flat_map(|cell| {
            let border = [(cell.x == 0).then_some(Heading::West), (cell.y == 0).then_some(Heading::South)];
            border.into_iter().flatten().chain([Heading::North, Heading::East]).map(move |side| (cell, side))
        });
        let walls = sides.filter(move |&(cell, side)| {
            maze.has_wall(cell, side) && mouse.wall(cell, side).is_some() == are_known
        });
        walls.map(|(cell, side)| ends_of_side(flip(maze, cell), side))
    };
    let flipped = |&cell: &Cell| flip(maze, cell);
    let scene = Scene::new(floor)
        .start(flip(maze, maze.start()))
        .shade(Shade::Visited, tracks.visited.iter().map(flipped))
        .shade(Shade::Goal, maze.goals().map(|cell| flip(maze, cell)))
        .segments(Stroke::UnknownWall, walls(false))
        .segments(Stroke::Wall, walls(true))
        .walk(Stroke::Path, tracks.run.iter().map(flipped));
    if args.strategy != Strategy::Flood {
        return scene;
    }
    let run: BTreeSet<_> = tracks.run.iter().collect();
    let distances = mouse.distances().filter(|(cell, _)| !run.contains(cell));
    scene.labels(
        "moves to the goal, as far as it knows",
        distances.map(|(cell, moves)| (flip(maze, cell), moves.to_string())),
    )
}

fn ends_of_side(cell: Cell, side: Heading) -> [[f32; 2]; 2] {
    let corners = match side {
        Heading::North => [[0, 0], [1, 0]],
        Heading::East => [[1, 0], [1, 1]],
        Heading::South => [[0, 1], [1, 1]],
        Heading::West => [[0, 0], [0, 1]],
    };
    corners.map(|[dx, dy]| [(cell.x + dx) as f32, (cell.y + dy) as f32])
}
