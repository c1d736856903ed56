//! Boards that are typed as a letter a square.

use crate::error::{Error, Result};

/// Reads exactly `N` squares, skipping white space. `what` names the board and `letters` its alphabet, for messages.
pub(super) fn read_squares<T: Copy + Default, const N: usize>(
    text: &str,
    what: &'static str,
    letters: &'static str,
    read: impl Fn(char) -> Option<T>,
) -> Result<[T; N]> {
    let (mut squares, mut found) = ([T::default(); N], 0);
    for letter in text.chars().filter(|letter| !letter.is_whitespace()) {
        let square = read(letter).ok_or(Error::UnknownSquare { letter, what, letters })?;
        if found < N {
            squares[found] = square;
        }
        found += 1;
    }
    if found == N { Ok(squares) } else { Err(Error::SquareCount { what, found, expected: N }) }
}
