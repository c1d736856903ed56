use giljabi::Budget;
use giljabi::backtrack::queens::Queens;
use giljabi::backtrack::{Event, Puzzle, Search, Step, Tree};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// A random tree, in which the path to a node decides all about it.
#[derive(Clone)]
struct Thicket {
    seed: u64,
    path: Vec<u64>,
}

impl Thicket {
    fn roll(&self, salt: u64, sides: u64) -> u64 {
        let node = self.path.iter().fold(self.seed, |node, choice| node * 7 + choice + 1);
        Pcg32::seed_from_u64(node * 16 + salt).random_range(0..sides)
    }

    /// Every solution and its cost, by recursion.
    fn solutions(&mut self) -> Vec<(Vec<u64>, i64)> {
        if self.is_hopeless() {
            return Vec::new();
        }
        if self.is_complete() {
            return vec![(self.path.clone(), self.least_cost())];
        }
        let mut found = Vec::new();
        for choice in 0..self.width() {
            if self.allows(&choice) {
                self.path.push(choice);
                found.extend(self.solutions());
                self.path.pop();
            }
        }
        found
    }

    fn width(&self) -> u64 {
        if self.path.len() < 6 { 1 + self.roll(6, 6) } else { 0 }
    }
}

impl Puzzle for Thicket {
    type Choice = u64;

    fn choices(&self, offer: impl FnMut(u64)) {
        (0..self.width()).for_each(offer);
    }
    fn apply(&mut self, &choice: &u64) {
        self.path.push(choice);
    }
    fn undo(&mut self, &choice: &u64) {
        assert_eq!(self.path.pop(), Some(choice));
    }
    fn allows(&self, &choice: &u64) -> bool {
        self.roll(choice, 8) > 0
    }
    fn is_hopeless(&self) -> bool {
        self.roll(7, 8) == 0
    }
    fn is_complete(&self) -> bool {
        self.roll(8, 10) == 0
    }
    fn least_cost(&self) -> i64 {
        self.path.iter().map(|choice| (choice + self.seed) as i64 % 3).sum::<i64>() - 4
    }
}

fn thickets() -> impl Iterator<Item = Thicket> {
    (0..100).map(|seed| Thicket { seed, path: Vec::new() })
}

/// Each event with the path that it leaves, and the work spent, in slices of so many units.
fn record(mut search: Search<Thicket>, slice: u64) -> (Vec<String>, u64) {
    let (mut events, mut spent) = (Vec::new(), 0);
    loop {
        let mut budget = Budget::work(slice);
        let step =
            search.step_observed(&mut budget, |event, at| events.push(format!("{event:?} {:?}", at.path)));
        assert!(budget.spent() <= slice && search.path().eq(&search.puzzle().path));
        spent += budget.spent();
        if step == Step::Done {
            assert!(search.puzzle().path.is_empty());
            return (events, spent);
        }
    }
}

#[test]
fn all_count_and_best_agree_with_recursion() {
    for thicket in thickets() {
        let expected = thicket.clone().solutions();
        let paths: Vec<_> = expected.iter().map(|(path, _)| path.clone()).collect();
        for prunes in [true, false] {
            let search = Search::new(thicket.clone()).pruning(prunes);
            assert_eq!(search.clone().collect::<Vec<_>>(), paths);
            assert_eq!(search.clone().count(), paths.len());
            assert_eq!(search.best().as_ref(), expected.iter().min_by_key(|(_, cost)| cost));
        }
    }
}

#[test]
fn slices_change_neither_the_events_nor_the_work() {
    for thicket in thickets().take(30) {
        let search = Search::new(thicket);
        for search in [search.clone().improving(), search.clone().pruning(false), search] {
            let (events, spent) = record(search.clone(), u64::MAX);
            assert_eq!(spent, events.iter().filter(|event| !event.starts_with("Solution")).count() as u64);
            for slice in [1, 2, 37] {
                assert_eq!(record(search.clone(), slice), (events.clone(), spent));
            }
        }
    }
}

#[cfg(feature = "std")]
#[test]
fn a_budget_of_time_lasts_until_its_deadline() {
    let mut search = Search::new(Queens::new(12).unwrap());
    assert_eq!(search.step(&mut Budget::time(std::time::Duration::from_secs(3600))), Step::Found);
    assert!(search.counts().pruned > 2000);
}

#[cfg(feature = "rayon")]
#[test]
fn threads_give_the_same_results() {
    fn check<P: Puzzle<Choice: Send + Sync + PartialEq + std::fmt::Debug> + Clone + Sync>(puzzle: P) {
        let parallel = giljabi::backtrack::Parallel::new(puzzle.clone());
        let mut search = Search::new(puzzle.clone());
        let all: Vec<_> = search.by_ref().collect();
        assert_eq!(parallel.first().as_ref(), all.first());
        assert_eq!((parallel.all(), parallel.count()), (all, search.counts()));
        assert_eq!(parallel.best(), Search::new(puzzle).best());
    }
    for threads in [1, 3] {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            thickets().for_each(check);
            (1..=9).for_each(|size| check(Queens::new(size).unwrap()));
        });
    }
}

#[test]
fn a_million_levels_do_not_overflow() {
    struct Well(u32);
    impl Puzzle for Well {
        type Choice = ();

        fn choices(&self, mut offer: impl FnMut(())) {
            offer(());
        }
        fn apply(&mut self, (): &()) {
            self.0 += 1;
        }
        fn undo(&mut self, (): &()) {
            self.0 -= 1;
        }
        fn is_complete(&self) -> bool {
            self.0 == 1_000_000
        }
    }
    assert_eq!(Search::new(Well(0)).map(|path| path.len()).collect::<Vec<_>>(), [1_000_000]);
}

#[test]
fn the_counts_show_what_pruning_saves() {
    let counts = |size, prunes| {
        let mut search = Search::new(Queens::new(size).unwrap()).pruning(prunes);
        search.by_ref().for_each(drop);
        [search.counts().visited, search.counts().pruned, search.counts().solutions]
    };
    assert_eq!(counts(4, true), [17, 44, 2]);
    assert_eq!(counts(4, false), [1 + 4 + 16 + 64 + 256, 0, 2]);
    assert_eq!(counts(8, true), [2057, 15720 - 2056, 92]);
}

#[test]
fn a_tree_marks_cuts_escapes_labels_and_says_what_it_left_out() {
    let mut tree = Tree::new("a \"b\" \\N &lt;\nc", 3);
    let (place, back) = (Event::Place, Event::StepBack);
    for event in [Event::Prune(1), place(2), Event::Solution, back(2), place(3), Event::Solution, back(3)] {
        tree.record(event, |choice| choice);
    }
    let expected = r#"digraph search {
  ordering=out;
  node [shape=box, fontname=monospace];
  labelloc=t;
  label="the first 3 of 4 nodes";
  n0 [label="a \"b\" \\N &amp;lt;\nc"];
  n1 [label="1", class=pruned, style=dashed, color=red, fontcolor=red];
  n0 -> n1 [style=dashed, color=red];
  n2 [label="2", class=solution, style=filled, fillcolor=palegreen];
  n0 -> n2;
}
"#;
    assert_eq!(tree.to_string(), expected);
}
