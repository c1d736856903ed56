//! Shows how to write your own puzzle: fill a grid inventory with the most valuable loot. The search is
//! spread over several frames.

use giljabi::Budget;
use giljabi::backtrack::{Puzzle, Search, Step};

const WIDTH: u32 = 5;
const HEIGHT: u32 = 4;

/// Each item's name, width, height and value. The items with the most value per slot come first.
const LOOT: [(&str, u32, u32, i64); 8] = [
    ("gem", 1, 1, 30),
    ("crown", 2, 2, 90),
    ("wand", 1, 3, 60),
    ("armour", 3, 3, 150),
    ("bow", 1, 4, 60),
    ("shield", 2, 3, 80),
    ("helmet", 2, 2, 45),
    ("potion", 1, 2, 15),
];

/// For each item decided so far, a bit mask of the slots that it takes. The mask is 0 if the item is left
/// behind.
#[derive(Default)]
struct Backpack(Vec<u32>);

impl Puzzle for Backpack {
    type Choice = u32;

    fn choices(&self, mut offer: impl FnMut(u32)) {
        let (_, width, height, _) = LOOT[self.0.len()];
        for (width, height) in [(width, height), (height, width)] {
            let shape: u32 = (0..height).map(|y| ((1 << width) - 1) << (y * WIDTH)).sum();
            for y in 0..=HEIGHT - height {
                (0..=WIDTH - width).for_each(|x| offer(shape << (y * WIDTH + x)));
            }
            if width == height {
                break;
            }
        }
        offer(0);
    }

    fn allows(&self, slots: &u32) -> bool {
        self.0.iter().all(|taken| taken & slots == 0)
    }

    fn apply(&mut self, &slots: &u32) {
        self.0.push(slots);
    }

    fn undo(&mut self, _: &u32) {
        self.0.pop();
    }

    fn is_complete(&self) -> bool {
        self.0.len() == LOOT.len()
    }

    /// The value of the items left behind so far. It can only grow, so it is a lower bound.
    fn least_cost(&self) -> i64 {
        self.0.iter().zip(LOOT).filter(|&(&slots, _)| slots == 0).map(|(_, (.., worth))| worth).sum()
    }
}

fn main() {
    let mut search = Search::new(Backpack::default()).improving();
    let mut best = Vec::new();
    'frames: for frame in 1.. {
        let mut budget = Budget::work(10_000);
        loop {
            match search.step(&mut budget) {
                Step::Found => {
                    println!("frame {frame}: leaves {} gold behind", search.puzzle().least_cost());
                    best.clone_from(&search.puzzle().0);
                }
                Step::Pending => break,
                _ => {
                    println!("frame {frame}: nothing is better, after {} nodes", search.counts().visited);
                    break 'frames;
                }
            }
        }
    }
    for y in 0..HEIGHT {
        let item_at = |x| best.iter().position(|slots| slots >> (y * WIDTH + x) & 1 != 0);
        let names = (0..WIDTH).map(|x| format!("{:7}", item_at(x).map_or(".", |item| LOOT[item].0)));
        println!("{}", names.collect::<String>().trim_end());
    }
}
