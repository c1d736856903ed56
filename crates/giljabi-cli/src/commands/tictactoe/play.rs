//! A game in the terminal.

use std::io::{self, BufRead, Write};

use anyhow::{Context, Result};
use giljabi::backtrack::{Game, Minimax, Player, TicTacToe};

use super::{grid, letter};
use crate::output::CANNOT_WRITE;

pub(super) fn run(mut board: TicTacToe, person: Player) -> Result<()> {
    while !board.is_over() {
        let square = if board.player() == person {
            let Some(square) = ask(board)? else { return say("\nThe game is left unfinished.\n") };
            square
        } else {
            let square = reply(board);
            say(&format!("{} takes {square}.\n", letter(board.player())))?;
            square
        };
        board.play(&square);
    }
    let result = board.winner().map_or("A draw".to_owned(), |winner| format!("{} wins", letter(winner)));
    say(&format!("\n{}\n{result}.\n", grid(board, false)))
}

/// An empty square, or none if the person quits.
fn ask(board: TicTacToe) -> Result<Option<u8>> {
    say(&format!("\n{}\n", grid(board, true)))?;
    loop {
        say(&format!("Your square for {}, or q: ", letter(board.player())))?;
        let Some(line) = io::stdin().lock().split(b'\n').next() else { return Ok(None) };
        match *line.context("cannot read standard input")?.trim_ascii() {
            [b'q' | b'Q'] => return Ok(None),
            [digit @ b'0'..=b'8'] if board.mark(digit - b'0').is_none() => return Ok(Some(digit - b'0')),
            [b'0'..=b'8'] => say("That square is taken.\n")?,
            _ => say("A square is a number from 0 to 8.\n")?,
        }
    }
}

/// A best move. A late win scores as much as an early one, so it looks for one that ends the game.
fn reply(board: TicTacToe) -> u8 {
    let (_, best) = Minimax::new(board).solve();
    let wins = |square: &u8| {
        let mut after = board;
        after.play(square);
        after.winner().is_some()
    };
    best.iter().copied().find(wins).unwrap_or(best[0])
}

fn say(text: &str) -> Result<()> {
    let mut out = io::stdout();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).context(CANNOT_WRITE)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many games the person can play from here, none of which they may win.
    fn games(mut board: TicTacToe, person: Player) -> u32 {
        assert_ne!(board.winner(), Some(person), "{board}");
        if board.is_over() {
            return 1;
        }
        if board.player() != person {
            board.play(&reply(board));
            return games(board, person);
        }
        let mut count = 0;
        board.moves(|square| {
            let mut after = board;
            after.play(&square);
            count += games(after, person);
        });
        count
    }

    #[test]
    fn no_sequence_of_moves_beats_the_player() {
        for person in [Player::First, Player::Second] {
            assert!(games(TicTacToe::default(), person) >= 8 * 6);
        }
    }
}
