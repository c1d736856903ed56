//! Tic-tac-toe.

use core::fmt::{self, Display, Write};
use core::str::FromStr;

use super::{Game, Player};
use crate::backtrack::squares::read_squares;
use crate::error::{Error, Result};

/// A legal position in tic-tac-toe. The default is the empty board. X is [`Player::First`]. The moves are the
/// squares 0 to 8, numbered row by row. The score is 1 if X has won, -1 if O has won, and 0 otherwise.
///
/// The text form is nine characters, each `X`, `O` or `.`. Parsing also accepts lower case, and ignores white
/// space.
///
/// ```
/// use giljabi::backtrack::{Minimax, TicTacToe};
///
/// let board: TicTacToe = "XO. ... ...".parse()?;
/// assert_eq!(Minimax::new(board).solve(), (1, vec![3, 4, 6]));
/// assert!("XX. ... ...".parse::<TicTacToe>().is_err());
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[doc(alias = "noughts and crosses")]
pub struct TicTacToe {
    /// For each player, a bit a square.
    marks: [u16; 2],
}

/// An octal digit is a row.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

impl TicTacToe {
    /// Returns the player who has marked a square, or `None` if the square is empty or outside the board.
    pub fn mark(self, square: u8) -> Option<Player> {
        let has_marked = |&player: &Player| square < 9 && self.marks[player as usize] >> square & 1 != 0;
        [Player::First, Player::Second].into_iter().find(has_marked)
    }

    /// Returns the player who has three marks in a line, or `None` if neither has.
    pub fn winner(self) -> Option<Player> {
        [Player::First, Player::Second].into_iter().find(|&player| self.has_line(player))
    }

    /// Returns whether a player has won or the board is full.
    pub fn is_over(self) -> bool {
        self.winner().is_some() || self.marks[0] | self.marks[1] == 0o777
    }

    /// Returns the canonical form of the position, which is the same for all its rotations and reflections.
    #[must_use]
    pub fn canonical(self) -> Self {
        let mirrored = |board: Self| board.moved(|row, column| (row, 2 - column));
        let turned = |board: &Self| Some(board.moved(|row, column| (column, 2 - row)));
        let turns = core::iter::successors(Some(self), turned).take(4);
        turns.flat_map(|board| [board, mirrored(board)]).fold(self, Self::min)
    }

    fn moved(self, to: impl Fn(u16, u16) -> (u16, u16)) -> Self {
        let moved = |marks: u16| {
            let squares = (0..9).filter(|square| marks >> square & 1 != 0);
            squares
                .map(|square| to(square / 3, square % 3))
                .map(|(row, column)| 1 << (row * 3 + column))
                .sum()
        };
        Self { marks: self.marks.map(moved) }
    }

    fn has_line(self, player: Player) -> bool {
        LINES.iter().any(|line| line & !self.marks[player as usize] == 0)
    }

    /// Why no game leads here.
    fn fault(self) -> Option<&'static str> {
        let [x, o] = self.marks.map(u16::count_ones);
        match (self.has_line(Player::First), self.has_line(Player::Second)) {
            _ if o > x => Some("O has more marks than X, who goes first"),
            _ if x > o + 1 => Some("X is more than one mark ahead of O"),
            (true, true) => Some("X and O both have three in a line"),
            (true, _) if x == o => Some("O has moved after X won"),
            (_, true) if x > o => Some("X has moved after O won"),
            _ => None,
        }
    }
}

impl Game for TicTacToe {
    type Move = u8;
    type Key = Self;

    fn moves(&self, offer: impl FnMut(u8)) {
        if self.winner().is_none() {
            (0..9).filter(|&square| self.mark(square).is_none()).for_each(offer);
        }
    }

    /// Marks a square. This does nothing if the square is taken or outside the board.
    fn play(&mut self, &square: &u8) {
        if square < 9 && self.mark(square).is_none() {
            self.marks[self.player() as usize] |= 1 << square;
        }
    }

    fn undo(&mut self, &square: &u8) {
        if let Some(player) = self.mark(square) {
            self.marks[player as usize] ^= 1 << square;
        }
    }

    fn player(&self) -> Player {
        if self.marks[0].count_ones() > self.marks[1].count_ones() { Player::Second } else { Player::First }
    }

    fn score(&self) -> i32 {
        self.winner().map_or(0, |winner| if winner == Player::First { 1 } else { -1 })
    }

    fn key(&self) -> Self {
        *self
    }
}

impl FromStr for TicTacToe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let squares: [_; 9] =
            read_squares(text, "a tic-tac-toe board", "X, O and .", |letter| match letter {
                'X' | 'x' => Some(Some(Player::First)),
                'O' | 'o' => Some(Some(Player::Second)),
                '.' => Some(None),
                _ => None,
            })?;
        let marks_of = |player| (0..9).filter(|&at| squares[at] == Some(player)).map(|at| 1 << at).sum();
        let board = Self { marks: [Player::First, Player::Second].map(marks_of) };
        board.fault().map_or(Ok(board), |cause| Err(Error::ImpossiblePosition { cause }))
    }
}

impl Display for TicTacToe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..9).try_for_each(|square| {
            f.write_char(self.mark(square).map_or('.', |player| ['X', 'O'][player as usize]))
        })
    }
}
