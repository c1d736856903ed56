//! Which ways a shortest path may go on from a cell, given how it came in and what is around it.
//!
//! Of equally short paths, jump search follows the one that takes its diagonal steps first, or under rule `4` its
//! vertical ones. A step is left out if that path would have reached the same cell without passing this one.

use crate::geom::{Dir, DirSet};
use crate::map::Rule;

/// For each way in (the eight directions, then none) and each 3×3 block of open cells, the ways on.
pub(super) type Turns = [[DirSet; 512]; 9];

static FOUR: Turns = table(Rule::Four);
static EIGHT: Turns = table(Rule::Eight);
static CUT: Turns = table(Rule::Cut);
static SQUEEZE: Turns = table(Rule::Squeeze);

pub(super) fn turns(rule: Rule) -> &'static Turns {
    match rule {
        Rule::Four => &FOUR,
        Rule::Eight | Rule::Hex => &EIGHT,
        Rule::Cut => &CUT,
        Rule::Squeeze => &SQUEEZE,
    }
}

/// The ways on that open ground allows.
pub(super) const fn natural(rule: Rule, dir: Dir) -> u8 {
    let spread = match rule {
        Rule::Four if dir.delta().1 != 0 => 2,
        _ if dir.is_diagonal() => 1,
        _ => 0,
    };
    dir.bit() | dir.turned(spread).bit() | dir.turned(-spread).bit()
}

/// The ways on that a wall makes necessary, on the side that `hand` turns to.
const fn forced(rule: Rule, dir: Dir, open: DirSet, hand: i8) -> u8 {
    let (ahead, beside, behind) = (dir.turned(hand), dir.turned(2 * hand), dir.turned(3 * hand));
    match (rule, dir.is_diagonal()) {
        (Rule::Four | Rule::Eight, false) if open.contains(beside) && !open.contains(behind) => {
            beside.bit() | ahead.bit()
        }
        (Rule::Cut | Rule::Squeeze, false) if !open.contains(beside) => ahead.bit(),
        (Rule::Cut | Rule::Squeeze, true) if !open.contains(behind) => beside.bit(),
        _ => 0,
    }
}

const fn table(rule: Rule) -> Turns {
    let mut table = [[DirSet(0); 512]; 9];
    let mut block = 0;
    while block < 512 {
        let open = open_neighbours(block);
        let legal = rule.steps(open);
        table[8][block] = legal;
        let mut way_in = 0;
        while way_in < 8 {
            let dir = Dir::new(way_in);
            let wanted = natural(rule, dir) | forced(rule, dir, open, 1) | forced(rule, dir, open, -1);
            table[dir.index()][block] = DirSet(legal.0 & wanted);
            way_in += 1;
        }
        block += 1;
    }
    table
}

const fn open_neighbours(block: usize) -> DirSet {
    let (mut open, mut index) = (0, 0);
    while index < 8 {
        let (du, dv) = Dir::new(index).delta();
        open |= ((block >> (4 + du + 3 * dv) & 1) as u8) << index;
        index += 1;
    }
    DirSet(open)
}
