use giljabi::backtrack::{Search, Solutions, Sudoku};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

fn fits(digits: &[u8; 81], square: usize, digit: u8) -> bool {
    let sees = |at: usize| {
        at / 9 == square / 9 || at % 9 == square % 9 || (at / 27, at % 9 / 3) == (square / 27, square % 9 / 3)
    };
    !(0..81).any(|at| at != square && digits[at] == digit && sees(at))
}

/// Every solution, square by square.
fn plain(mut digits: [u8; 81]) -> Vec<[u8; 81]> {
    let Some(square) = digits.iter().position(|&digit| digit == 0) else { return vec![digits] };
    let solutions = (1..=9).flat_map(|digit| {
        digits[square] = digit;
        if fits(&digits, square, digit) { plain(digits) } else { Vec::new() }
    });
    solutions.collect()
}

#[test]
fn none_one_and_several_are_told_apart() {
    let (rng, mut seen) = (&mut Pcg32::seed_from_u64(4), [0; 3]);
    for _ in 0..150 {
        let mut names: Vec<u8> = (1..=9).collect();
        names.shuffle(rng);
        let full = |at: usize| names[(at / 9 * 3 + at / 27 + at % 9) % 9];
        let mut digits = std::array::from_fn(|at| if rng.random_bool(0.5) { full(at) } else { 0 });
        let (square, digit) = (rng.random_range(0..81), rng.random_range(1..=9));
        digits[square] = digit;
        let Ok(grid) = Sudoku::new(digits) else {
            assert!(!fits(&digits, square, digit));
            continue;
        };
        let expected = plain(digits);
        let found = match grid.solve() {
            Solutions::None => vec![],
            Solutions::One(only) => vec![only],
            Solutions::Several(first, second) => vec![first, second],
        };
        assert_eq!((found.len(), Search::new(grid).count()), (expected.len().min(2), expected.len()));
        assert!(
            found.iter().all(|grid| expected.contains(grid.digits()))
                && found.first().is_none_or(|first| Some(first) != found.get(1))
        );
        seen[found.len()] += 1;
    }
    assert!(!seen.contains(&0), "{seen:?}");
}

#[test]
fn bad_grids_name_the_cause() {
    let error = |start: &str| format!("{start:.<81}").parse::<Sudoku>().unwrap_err().to_string();
    assert_eq!(
        error("5.........5"),
        "the givens clash: there is a 5 in row 1, column 1 and in row 2, column 2"
    );
    assert_eq!(error("1x"), "unknown letter 'x'; a Sudoku has 1-9, and . or 0 for a blank");
    assert_eq!(error(&".".repeat(82)), "a Sudoku has 81 squares, not 82");
    assert!(Sudoku::new([10; 81]).is_err());
}
