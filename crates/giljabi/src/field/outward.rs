//! The steps that a field must try from a cell, given how it got there.
//!
//! On even ground most neighbours are reached as cheaply another way, and need not be looked at. This is
//! Sturtevant and Rabin's canonical ordering: diagonals first, then straight on, and round the ends of walls.

use super::flow::Way;
use crate::geom::{Dir, DirSet};
use crate::map::Rule;

/// By the way out of a cell, then by its open neighbours.
pub(super) struct Outward([[DirSet; 256]; Way::COUNT]);

impl Outward {
    /// The ground `is_even` if only the length of a way decides its cost, and a diagonal is √2 long.
    pub(super) fn of(rule: Rule, is_even: bool) -> &'static Self {
        static FOUR: Outward = Outward::new(Rule::Four, false);
        static HEX: Outward = Outward::new(Rule::Hex, false);
        static EIGHT: [Outward; 2] = [Outward::new(Rule::Eight, false), Outward::new(Rule::Eight, true)];
        static CUT: [Outward; 2] = [Outward::new(Rule::Cut, false), Outward::new(Rule::Cut, true)];
        static SQUEEZE: [Outward; 2] =
            [Outward::new(Rule::Squeeze, false), Outward::new(Rule::Squeeze, true)];
        let uniform = usize::from(is_even);
        match rule {
            Rule::Four => &FOUR,
            Rule::Hex => &HEX,
            Rule::Eight => &EIGHT[uniform],
            Rule::Cut => &CUT[uniform],
            Rule::Squeeze => &SQUEEZE[uniform],
        }
    }

    const fn new(rule: Rule, canonical: bool) -> Self {
        let mut table = [[DirSet(0); 256]; Way::COUNT];
        let mut entry = 0;
        while entry < 256 * Way::COUNT {
            let (way, steps) = (entry / 256, rule.steps(DirSet(entry as u8)));
            let wanted =
                if way < 8 { wanted(rule, canonical, Dir::new(way as u8), steps) } else { DirSet::ALL.0 };
            table[way][entry % 256] = DirSet(steps.0 & wanted);
            entry += 1;
        }
        Self(table)
    }

    #[inline(always)]
    pub(super) fn steps(&self, way: Way, open_neighbours: DirSet) -> DirSet {
        self.0[usize::from(way.0)][usize::from(open_neighbours.0)]
    }
}

/// The directions worth trying from a cell whose way to the goal leads `back`.
const fn wanted(rule: Rule, canonical: bool, back: Dir, steps: DirSet) -> u8 {
    let on = back.opposite();
    // Where corners may be cut, every step beside a wall is tried.
    if !canonical || !matches!(rule, Rule::Eight) && steps.0 != DirSet::ALL.0 {
        !back.bit()
    } else if on.is_diagonal() {
        on.bit() | on.turned(1).bit() | on.turned(-1).bit()
    } else {
        on.bit() | round_wall_end(on, 1, steps) | round_wall_end(on, -1, steps)
    }
}

const fn round_wall_end(on: Dir, hand: i8, steps: DirSet) -> u8 {
    if steps.contains(on.turned(3 * hand)) { 0 } else { on.turned(hand).bit() | on.turned(2 * hand).bit() }
}
