use giljabi::Budget;
use giljabi::backtrack::queens::{Completion, Counter, Queens, Tally, Vectors, complete};
use giljabi::backtrack::{Puzzle, Search};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// All solutions and the distinct ones, from one queen up: A000170 and A002562 in the OEIS.
const SOLUTIONS: [u64; 14] = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365_596];
const DISTINCT: [u64; 14] = [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752];

fn attack([y, x]: [u32; 2], [row, column]: [u32; 2]) -> bool {
    y == row || x == column || y.abs_diff(row) == x.abs_diff(column)
}

#[track_caller]
fn assert_solves(columns: &[u32], size: u32, given: &[[u32; 2]]) {
    assert!(columns.len() == size as usize && columns.iter().all(|&column| column < size));
    assert!(given.iter().all(|&[row, column]| columns[row as usize] == column));
    for slope in [-1, 0, 1] {
        let mut lines: Vec<_> =
            (0..).zip(columns).map(|(row, &column)| i64::from(column) + slope * row).collect();
        lines.sort_unstable();
        assert!(lines.windows(2).all(|pair| pair[0] != pair[1]), "two of {size} queens attack each other");
    }
}

#[track_caller]
fn assert_completes(size: u32, given: &[[u32; 2]]) {
    match complete(size, given, &mut Budget::work(100_000_000)).unwrap() {
        Completion::Found(columns) => assert_solves(&columns, size, given),
        other => panic!("{other:?} for {} given of {size}", given.len()),
    }
}

#[test]
fn the_search_lists_every_solution_from_left_to_right() {
    for (size, expected) in (1..=10).zip(SOLUTIONS) {
        let all: Vec<_> = Search::new(Queens::new(size).unwrap()).collect();
        assert!(all.len() as u64 == expected && all.is_sorted_by(|a, b| a < b));
        all.iter().for_each(|columns| assert_solves(columns, size, &[]));
    }
}

#[test]
fn a_square_is_safe_if_no_queen_attacks_it() {
    let rng = &mut Pcg32::seed_from_u64(1);
    for size in [1, 5, 31, 32] {
        let mut board = Queens::new(size).unwrap();
        for _ in 0..size {
            board.apply(&rng.random_range(0..size));
            for (row, column) in (0..=size).flat_map(|row| (0..=size).map(move |column| (row, column))) {
                let is_attacked = (0..).zip(board.columns()).any(|(y, &x)| attack([y, x], [row, column]));
                assert_eq!(board.is_safe(row, column), row < size && column < size && !is_attacked);
            }
        }
    }
}

#[test]
fn every_kernel_gives_the_known_counts() {
    for &vectors in Vectors::ALL {
        for (size, expected) in (1..).zip(SOLUTIONS.into_iter().zip(DISTINCT)) {
            let tally = Counter::new(size).unwrap().vectors(vectors).map(|counter| counter.count());
            let found = tally.ok().map(|tally| (tally.solutions, tally.distinct));
            assert_eq!(found, vectors.is_available().then_some(expected), "{size} with {vectors}");
        }
    }
}

#[test]
fn shares_add_up() {
    for (size, parts) in [(1, 3), (3, 2), (4, 50), (5, 2), (9, 7), (12, 1), (12, 5)] {
        let counter = Counter::new(size).unwrap();
        let shares = (1..=parts).map(|part| counter.part(part, parts).unwrap().count());
        assert_eq!(shares.fold(Tally::default(), |sum, share| sum + share), counter.count());
    }
}

#[test]
fn a_share_of_a_large_board_is_the_same_with_every_kernel() {
    let share = Counter::new(17).unwrap().part(900, 2000).unwrap();
    let portable = share.vectors(Vectors::Portable).unwrap().count();
    assert!(portable.solutions > 0);
    for &vectors in Vectors::ALL.iter().filter(|vectors| vectors.is_available()) {
        assert_eq!(share.vectors(vectors).unwrap().count(), portable);
    }
}

#[test]
fn an_empty_board_of_any_size_is_filled() {
    (4..200).chain([1, 1_000_000]).for_each(|size| assert_completes(size, &[]));
    for size in [2, 3] {
        assert_eq!(complete(size, &[], &mut Budget::unlimited()), Ok(Completion::Impossible));
    }
}

#[test]
fn given_queens_are_completed_exactly_when_some_solution_has_them() {
    let rng = &mut Pcg32::seed_from_u64(2);
    for size in 1..=9 {
        let all: Vec<_> = Search::new(Queens::new(size).unwrap()).collect();
        for count in (1..=4).cycle().take(200) {
            let given: Vec<_> = (0..count).map(|_| [(); 2].map(|()| rng.random_range(0..size))).collect();
            let fits =
                |columns: &Vec<u32>| given.iter().all(|&[row, column]| columns[row as usize] == column);
            match complete(size, &given, &mut Budget::unlimited()).unwrap() {
                Completion::Found(columns) => assert_solves(&columns, size, &given),
                Completion::Clash(a, b) => assert!(a != b && attack(a, b) && given.contains(&a)),
                other => assert!(other == Completion::Impossible && !all.iter().any(fits), "{given:?}"),
            }
        }
    }
}

#[test]
fn large_boards_are_completed_round_few_queens_or_many() {
    let rng = &mut Pcg32::seed_from_u64(3);
    for (size, kept) in [(30, 10), (60, 45), (200, 60), (1000, 990), (5000, 2000), (100_000, 3)] {
        let Ok(Completion::Found(columns)) = complete(size, &[[0, 0]], &mut Budget::unlimited()) else {
            panic!("{size} queens have a solution with one in the corner")
        };
        let mut queens: Vec<_> = (0..).zip(columns).map(<[u32; 2]>::from).collect();
        queens.shuffle(rng);
        assert_completes(size, &queens[..kept]);
    }
    assert_eq!(complete(50, &[[0, 0]], &mut Budget::work(0)), Ok(Completion::Undecided));
}

#[test]
fn bad_input_names_the_value_and_the_limit() {
    let place = |size, given: &[[u32; 2]]| complete(size, given, &mut Budget::unlimited()).unwrap_err();
    let errors = [
        (Queens::new(33).unwrap_err(), "cannot list 33 queens; the number must be from 1 to 32"),
        (Counter::new(29).unwrap_err(), "cannot count 29 queens; the number must be from 1 to 28"),
        (
            Counter::new(8).unwrap().part(0, 4).unwrap_err(),
            "there is no part 0 of 4; parts are numbered from 1",
        ),
        (place(0, &[]), "cannot place 0 queens; the number must be from 1 to 10000000"),
        (place(8, &[[2, 8]]), "the queen at 2,8 is off the board, whose rows and columns run from 0 to 7"),
    ];
    errors.iter().for_each(|(error, message)| assert_eq!(error.to_string(), *message));
}
