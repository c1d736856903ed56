mod play;

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use giljabi::backtrack::{Census, Game, Minimax, Player, TicTacToe};
use giljabi::{Budget, Status};
use serde::Serialize;

use super::Verdict;
use crate::files::Outputs;
use crate::options::one_of;
use crate::output::{Output, bold, counted};
use crate::tree_file::TreeFile;

/// Solve, count or play tic-tac-toe
#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("job").args(["count", "play", "tree"])))]
#[command(after_help = "\
Examples:
  giljabi tictactoe XO.......
  giljabi tictactoe --count
  giljabi tictactoe --play")]
pub(crate) struct Args {
    /// The board as nine characters, row by row. Each is X, O, or . for an empty square. X moves first [default: the
    /// empty board]
    board: Option<TicTacToe>,

    /// Count the games, nodes and positions that can follow from this board
    #[arg(long)]
    count: bool,

    /// Play against a perfect player. To move, type the number of a square, from 0 to 8
    #[arg(long)]
    play: bool,

    /// The side that you play [default: the side that moves next]
    #[arg(long = "as", value_name = "SIDE", requires = "play", conflicts_with_all = ["count", "tree"])]
    #[arg(value_parser = one_of([("x", Player::First), ("o", Player::Second)]))]
    side: Option<Player>,

    #[command(flatten)]
    tree: TreeFile,
}

#[derive(Serialize)]
struct Analysis<'a> {
    value: &'static str,
    best: &'a [u8],
    visited: u64,
    pruned: u64,
}

#[derive(Serialize)]
struct Counts {
    games: u64,
    x_wins: u64,
    o_wins: u64,
    draws: u64,
    nodes: u64,
    positions: usize,
    distinct_positions: usize,
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    Outputs::check([args.tree.output()])?;
    let board = args.board.unwrap_or_default();
    if args.play {
        ensure!(!output.is_json(), "--play is for a person; for JSON, ask about each board in turn");
        play::run(board, args.side.unwrap_or(board.player()))?;
    } else if args.count {
        count(board, output)?;
    } else {
        analyse(board, &args.tree, output)?;
    }
    Ok(Verdict::Yes)
}

fn analyse(board: TicTacToe, tree_file: &TreeFile, output: Output) -> Result<()> {
    let (mut minimax, mut tree) = (Minimax::new(board), tree_file.begin(grid(board, false)));
    let status = minimax.step_observed(&mut Budget::unlimited(), |event, &(mut after)| {
        tree.record(event, |square| {
            // A pruned move has not been played, and playing one twice does nothing.
            after.play(square);
            grid(after, false)
        });
    });
    debug_assert_eq!(status, Status::Done);
    tree_file.write(&tree)?;
    let (value, result) = match minimax.value() {
        Some(1) => ("x", "X wins"),
        Some(-1) => ("o", "O wins"),
        _ => ("draw", "a draw"),
    };
    let (best, counts) = (minimax.best_moves(), minimax.counts());
    output.print(&Analysis { value, best, visited: counts.visited, pruned: counts.pruned }, || {
        let (grid, result) = (grid(board, true), bold(result));
        if board.is_over() {
            return format!("{grid}\nThe game is over: {result}.\n");
        }
        let (player, best) = (letter(board.player()), best.iter().map(u8::to_string).collect::<Vec<_>>());
        format!("{grid}\nWith best play, {result}. Best for {player}: {}.\n", best.join(", "))
    })
}

fn count(board: TicTacToe, output: Output) -> Result<()> {
    let mut census = Census::new(board);
    while census.step(&mut Budget::unlimited()) == Status::Pending {}
    let [x_wins, o_wins] = [Player::First, Player::Second].map(|player| census.wins(player));
    let (games, nodes, positions) = (census.games(), census.nodes(), census.positions().len());
    let draws = games - x_wins - o_wins;
    let distinct_positions = census.positions().map(|board| board.canonical()).collect::<BTreeSet<_>>().len();
    output.print(&Counts { games, x_wins, o_wins, draws, nodes, positions, distinct_positions }, || {
        format!(
            "{}: {x_wins} won by X, {o_wins} by O, {draws} drawn\n{} in the tree\n\
             {}, {distinct_positions} distinct under rotation and reflection\n",
            bold(counted(games, "game")),
            counted(nodes, "node"),
            counted(positions as u64, "position"),
        )
    })
}

fn letter(player: Player) -> char {
    if player == Player::First { 'X' } else { 'O' }
}

/// Three lines, with the empty squares as their numbers or as dots.
fn grid(board: TicTacToe, numbered: bool) -> String {
    let square = |square: u8| {
        let empty = if numbered { char::from(b'0' + square) } else { '.' };
        [board.mark(square).map_or(empty, letter), if square % 3 == 2 { '\n' } else { ' ' }]
    };
    (0..9).flat_map(square).collect()
}
