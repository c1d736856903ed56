use std::collections::BTreeSet;

use giljabi::backtrack::{Census, Game, Minimax, Player, TicTacToe};
use giljabi::{Budget, Status};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// The value and the best moves, by recursion with no pruning and no table.
fn plain<G: Game>(game: &mut G, depth: u32) -> (i32, Vec<G::Move>) {
    let mut moves = Vec::new();
    if depth > 0 {
        game.moves(|choice| moves.push(choice));
    }
    let value_of = |choice| {
        game.play(choice);
        let (value, _) = plain(game, depth - 1);
        game.undo(choice);
        value
    };
    let values: Vec<_> = moves.iter().map(value_of).collect();
    let best = if game.player() == Player::First { values.iter().max() } else { values.iter().min() };
    let best = best.copied().unwrap_or_else(|| game.score());
    (
        best,
        moves.into_iter().zip(values).filter(|&(_, value)| value == best).map(|(choice, _)| choice).collect(),
    )
}

/// A random game on a dozen positions, with cycles, repeated turns and the most extreme scores.
#[derive(Clone)]
struct Tangle {
    positions: Vec<(Player, i32, Vec<usize>)>,
    trail: Vec<usize>,
}

impl Tangle {
    fn new(seed: u64) -> Self {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let position = |_| {
            let player = if rng.random() { Player::First } else { Player::Second };
            let score = [i32::MIN, -2, -1, 0, 1, 2, 3, i32::MAX][rng.random_range(0..8)];
            (player, score, (0..rng.random_range(0..6)).map(|_| rng.random_range(0..12)).collect())
        };
        Self { positions: (0..12).map(position).collect(), trail: vec![0] }
    }
}

impl Game for Tangle {
    type Move = usize;
    type Key = usize;

    fn moves(&self, offer: impl FnMut(usize)) {
        self.positions[self.key()].2.iter().copied().for_each(offer);
    }
    fn play(&mut self, &to: &usize) {
        self.trail.push(to);
    }
    fn undo(&mut self, &to: &usize) {
        assert_eq!(self.trail.pop(), Some(to));
    }
    fn player(&self) -> Player {
        self.positions[self.key()].0
    }
    fn score(&self) -> i32 {
        self.positions[self.key()].1
    }
    fn key(&self) -> usize {
        self.trail[self.trail.len() - 1]
    }
}

fn census() -> Census<TicTacToe> {
    let mut census = Census::new(TicTacToe::default());
    while census.step(&mut Budget::work(1000)) == Status::Pending {}
    census
}

#[test]
fn pruning_the_table_and_slices_never_change_the_answer() {
    for (seed, depth) in (0..400).zip((0..7).cycle()) {
        let expected = plain(&mut Tangle::new(seed), depth);
        for (prunes, table) in [(true, 1000), (true, 5), (true, 0), (false, 1000)] {
            let new = || Minimax::new(Tangle::new(seed)).depth(depth).pruning(prunes).table(table);
            assert_eq!(new().solve(), expected, "seed {seed}");
            let mut sliced = new();
            while sliced.step(&mut Budget::work(1)) == Status::Pending {}
            assert_eq!((sliced.value(), sliced.best_moves()), (Some(expected.0), &*expected.1));
        }
    }
}

#[test]
fn pruning_and_the_table_each_save_work() {
    let visited = [(false, 0), (true, 0), (true, 10_000)].map(|(prunes, table)| {
        let mut minimax = Minimax::new(TicTacToe::default()).pruning(prunes).table(table);
        assert_eq!(minimax.step(&mut Budget::unlimited()), Status::Done);
        minimax.counts().visited
    });
    assert!(
        visited[0] == 549_946 && visited[1] < visited[0] / 10 && visited[2] < visited[1] / 2,
        "{visited:?}"
    );
}

#[test]
fn tic_tac_toe_has_the_known_counts() {
    let census = census();
    assert_eq!((census.games(), census.nodes(), census.positions().len()), (255_168, 549_946, 5478));
    assert_eq!((census.wins(Player::First), census.wins(Player::Second)), (131_184, 77_904));
    assert_eq!(census.positions().map(|board| board.canonical()).collect::<BTreeSet<_>>().len(), 765);
}

#[test]
fn every_position_has_the_value_and_the_moves_of_plain_minimax() {
    for &board in census().positions() {
        assert_eq!(Minimax::new(board).solve(), plain(&mut { board }, 9), "{board}");
    }
}

#[test]
fn exactly_the_positions_that_can_arise_are_read() {
    let text = |code: usize| (0..9).map(|at| ['.', 'X', 'O'][code / 3usize.pow(at) % 3]).collect::<String>();
    let read: BTreeSet<TicTacToe> = (0..19683).filter_map(|code| text(code).parse().ok()).collect();
    assert_eq!(read, census().positions().copied().collect());
}
