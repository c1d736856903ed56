//! Sudoku, which asks nothing of the engine that a puzzle of your own could not.

use core::fmt::{self, Display, Write};
use core::str::FromStr;

use super::squares::read_squares;
use super::{Puzzle, Search};
use crate::error::{Error, Result};

/// A nine by nine Sudoku grid in which no digits conflict.
///
/// The text form is 81 squares, row by row, with `.` for a blank. Parsing also accepts `0` for a blank, and
/// ignores white space.
///
/// ```
/// use giljabi::backtrack::{Solutions, Sudoku};
///
/// let grid: Sudoku = "12.456789 456789123 789123456 ......... 567891234 891234567 345678912 678912345 912345678".parse()?;
/// let Solutions::One(solved) = grid.solve() else { panic!("it has just one") };
/// assert_eq!(solved.digits()[27..36], [2, 3, 4, 5, 6, 7, 8, 9, 1]);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sudoku {
    digits: [u8; 81],
    /// For each house, a bit for each digit in it.
    used: [u16; 27],
    blanks: u8,
}

/// What [`Sudoku::solve`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solutions {
    /// The grid has no solution.
    None,
    /// The grid has exactly this one solution.
    One(Sudoku),
    /// The grid has more than one solution. These are two of them.
    Several(Sudoku, Sudoku),
}

const EVERY_DIGIT: u16 = 0b11_1111_1110;

/// The row, the column and the box of a square, as numbers of houses.
const fn houses_of(square: usize) -> [usize; 3] {
    let (row, column) = (square / 9, square % 9);
    [row, 9 + column, 18 + row / 3 * 3 + column / 3]
}

/// The squares of each house.
const HOUSES: [[u8; 9]; 27] = {
    let (mut houses, mut filled, mut index) = ([[0; 9]; 27], [0; 27], 0);
    while index < 81 * 3 {
        let house = houses_of(index / 3)[index % 3];
        houses[house][filled[house]] = (index / 3) as u8;
        filled[house] += 1;
        index += 1;
    }
    houses
};

impl Sudoku {
    /// Creates a grid from its digits, given row by row, with 0 for a blank.
    ///
    /// # Errors
    /// A digit is above 9, or appears twice in a row, a column or a box.
    pub fn new(digits: [u8; 81]) -> Result<Self> {
        let mut grid = Self { digits: [0; 81], used: [0; 27], blanks: 81 };
        for (square, digit) in (0..).zip(digits).filter(|&(_, digit)| digit != 0) {
            if digit > 9 {
                return Err(Error::OutOfRange { what: "a digit", value: digit.into(), range: "from 0 to 9" });
            }
            let mut peers = houses_of(square.into()).into_iter().flat_map(|house| HOUSES[house]);
            if let Some(other) = peers.find(|&other| grid.digits[usize::from(other)] == digit) {
                let [first, second] = [other, square].map(|square| [square / 9 + 1, square % 9 + 1]);
                return Err(Error::GivensClash { digit, first, second });
            }
            grid.apply(&(square, digit));
        }
        Ok(grid)
    }

    /// Returns the digits, row by row, with 0 for a blank.
    pub fn digits(&self) -> &[u8; 81] {
        &self.digits
    }

    /// Solves the grid, and checks whether it has a second solution.
    pub fn solve(&self) -> Solutions {
        let mut search = Search::new(self.clone());
        let mut next = || search.next().map(|_| search.puzzle().clone());
        match (next(), next()) {
            (Some(first), Some(second)) => Solutions::Several(first, second),
            (Some(only), None) => Solutions::One(only),
            (None, _) => Solutions::None,
        }
    }

    fn candidates(&self, square: usize) -> u16 {
        houses_of(square).iter().fold(EVERY_DIGIT, |left, &house| left & !self.used[house])
    }

    fn flip(&mut self, square: u8, digit: u8) {
        self.digits[usize::from(square)] ^= digit;
        for house in houses_of(square.into()) {
            self.used[house] ^= 1 << digit;
        }
    }

    /// The missing digit with the fewest places in a house, if they are two at most: their number, the house and the
    /// digit.
    fn scarcest_digit(&self, candidates: &[u16; 81]) -> Option<(u32, usize, u8)> {
        let mut pair = None;
        for (house, squares) in HOUSES.iter().enumerate() {
            let (mut once, mut twice, mut thrice) = (0, 0, 0);
            for digits in squares.map(|square| candidates[usize::from(square)]) {
                thrice |= twice & digits;
                twice |= once & digits;
                once |= digits;
            }
            let missing = EVERY_DIGIT & !self.used[house];
            let lowest =
                |places, digits: u16| (digits != 0).then(|| (places, house, digits.trailing_zeros() as u8));
            if let Some(forced) = lowest(0, missing & !once).or(lowest(1, missing & !twice)) {
                return Some(forced);
            }
            pair = pair.or(lowest(2, missing & !thrice));
        }
        pair
    }
}

impl Puzzle for Sudoku {
    /// A square, from 0 to 80, and the digit to write in it.
    type Choice = (u8, u8);

    /// Offers the digits for the square that has the fewest candidates. If some digit has even fewer possible
    /// squares in a row, a column or a box, it offers those squares instead.
    fn choices(&self, mut offer: impl FnMut((u8, u8))) {
        let (mut candidates, mut tightest, mut fewest) = ([0; 81], 0, u32::MAX);
        for square in (0..81).filter(|&square| self.digits[square] == 0) {
            candidates[square] = self.candidates(square);
            if candidates[square].count_ones() < fewest {
                (tightest, fewest) = (square, candidates[square].count_ones());
            }
            if fewest <= 1 {
                break;
            }
        }
        let offer_if_it_fits = |(square, digit): (u8, u8)| {
            if candidates[usize::from(square)] >> digit & 1 != 0 {
                offer((square, digit));
            }
        };
        let scarcest = if fewest > 1 { self.scarcest_digit(&candidates) } else { None };
        match scarcest.filter(|&(places, ..)| places < fewest) {
            Some((_, house, digit)) => HOUSES[house].into_iter().zip([digit; 9]).for_each(offer_if_it_fits),
            None => (1..10).map(|digit| (tightest as u8, digit)).for_each(offer_if_it_fits),
        }
    }

    fn apply(&mut self, &(square, digit): &(u8, u8)) {
        self.flip(square, digit);
        self.blanks -= 1;
    }

    fn undo(&mut self, &(square, digit): &(u8, u8)) {
        self.flip(square, digit);
        self.blanks += 1;
    }

    fn is_complete(&self) -> bool {
        self.blanks == 0
    }
}

impl FromStr for Sudoku {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::new(read_squares(text, "a Sudoku", "1-9, and . or 0 for a blank", |letter| match letter {
            '.' => Some(0),
            _ => letter.to_digit(10).map(|digit| digit as u8),
        })?)
    }
}

impl Display for Sudoku {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.digits.iter().try_for_each(|&digit| f.write_char(b".123456789"[usize::from(digit)].into()))
    }
}
