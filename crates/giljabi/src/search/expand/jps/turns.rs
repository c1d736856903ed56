//! Which ways a shortest path may go on from a cell, as a table for each rule.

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
            let wanted = rule.natural_turns(dir).0 | rule.forced_turns(dir, open).0;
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
