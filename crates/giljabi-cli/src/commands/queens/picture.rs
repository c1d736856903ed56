//! `--draw`.

use anyhow::{Result, ensure};
use giljabi::backtrack::queens::Queens;
use giljabi::backtrack::{Event, Search, Step};
use giljabi::{Budget, Cell, Map};
use giljabi_draw::{Picture, Piece, Reel, Scene, Shade};

use super::Args;
use crate::output::counted;

/// Backtracking takes seconds to find even one solution on larger boards.
const LARGEST_SEARCHED: u32 = 25;
const LARGEST: u32 = 1000;
const MOST_BOARDS: usize = 12;

pub(super) fn check(args: &Args) -> Result<()> {
    let (size, most) = (args.size, if args.first { LARGEST } else { LARGEST_SEARCHED });
    ensure!(
        !args.draw.is_wanted() || (1..=most).contains(&size),
        "--draw takes 1 to {LARGEST_SEARCHED} queens, or with --first up to {LARGEST}, not {size}"
    );
    Ok(())
}

/// One board, with the queens on these squares.
pub(super) fn board(args: &Args, squares: impl IntoIterator<Item = [u32; 2]>, caption: &str) -> Result<()> {
    if !args.draw.is_wanted() {
        return Ok(());
    }
    let map = Map::new(args.size, args.size)?;
    let cells = squares.into_iter().map(|[row, column]| [column as i32, row as i32]);
    let scene = Scene::new(&map).chequered().pieces_on(Piece::Queen, cells);
    args.draw.still(|| Picture::new(title(args), scene.clone()).caption(caption))
}

/// In an animation the search for the first solution, and otherwise the first few solutions.
pub(super) fn search(args: &Args) -> Result<()> {
    if !args.draw.is_wanted() {
        return Ok(());
    }
    let (map, mut search) = (Map::new(args.size, args.size)?, Search::new(Queens::new(args.size)?));
    if args.draw.is_animated() {
        return film(args, &map, search);
    }
    let mut next =
        || (search.step(&mut Budget::unlimited()) == Step::Found).then(|| search.puzzle().columns().to_vec());
    let boards: Vec<_> = std::iter::from_fn(&mut next).take(MOST_BOARDS + 1).collect();
    let caption = match boards.len() {
        0 => return board(args, [], "No solution."),
        1..=MOST_BOARDS => format!("{}.", counted(boards.len() as u64, "solution")),
        _ => format!("The first {MOST_BOARDS} solutions."),
    };
    let panels =
        boards.iter().take(MOST_BOARDS).map(|columns| (String::new(), String::new(), scene(&map, columns)));
    args.draw.still(|| Picture::side_by_side(title(args), panels.clone()).caption(&caption))
}

fn film(args: &Args, map: &Map, mut search: Search<Queens>) -> Result<()> {
    let (mut reel, mut placed, mut taken_back) = (Reel::new(), 0, 0);
    reel.offer(|| (Vec::new(), 0, 0));
    let ending = search.step_observed(&mut Budget::unlimited(), |event, board| {
        match event {
            Event::Place(_) => placed += 1,
            Event::StepBack(_) => taken_back += 1,
            _ => return,
        }
        reel.offer(|| (board.columns().to_vec(), placed, taken_back));
    });
    let shots = reel.finish((search.puzzle().columns().to_vec(), placed, taken_back));
    args.draw.film(shots.len() - 1, |step| {
        let (columns, placed, taken_back) = &shots[step];
        let is_attacked = move |Cell { x, y }| {
            let aims = |(row, &column): (i32, &u32)| [0, y - row].contains(&(x - column as i32).abs());
            y as usize >= columns.len() && (0..).zip(columns).any(aims)
        };
        let verdict = if step == shots.len() - 1 && ending != Step::Found { ": no solution" } else { "" };
        Picture::new(title(args), scene(map, columns).shade_where(Shade::Attacked, is_attacked))
            .caption(format!("{placed} placed, {taken_back} taken back{verdict}"))
    })
}

fn scene<'a>(map: &'a Map, columns: &[u32]) -> Scene<'a> {
    let cells = columns.iter().zip(0..).map(|(&column, row)| [column as i32, row]);
    Scene::new(map).chequered().pieces_on(Piece::Queen, cells)
}

fn title(args: &Args) -> String {
    counted(args.size.into(), "queen")
}
