//! A search over the joint positions of a few units. The idea is Okumura's LaCAM.
//!
//! A node is a cell for each member. Its first successor is the step that PIBT chooses. Each later one forces the step
//! of more members, and lets PIBT choose for the rest. So the search first follows what the units would do anyway, and
//! given time it tries every joint step.

use alloc::collections::{BTreeSet, BinaryHeap};
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::budget::Budget;
use crate::geom::{Frame, Pos};
use crate::stored::stored;
use crate::traffic::grid::Grid;
use crate::traffic::ground::{SIDE_WEIGHT, overlap};
use crate::traffic::grounds::Grounds;
use crate::traffic::mover::{Manners, Mover, State};
use crate::traffic::pibt::{Pibt, Scratch};
use crate::traffic::tick::WORK_OF_A_CHOICE;
use crate::traffic::unit::UnitState;

/// A leader whose end is far away is out of the jam when it has come this many steps closer than ever before.
const STEPS_OF_PROGRESS: u64 = 6;

/// A member with no target, which may end anywhere.
const ANYWHERE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Node {
    parent: u32,
    /// How many of its successors have been tried.
    tries: u32,
    /// The sum of the members' distances.
    distance: u64,
}

stored!(struct Node { parent, tries, distance });

#[derive(Clone)]
pub(super) struct Search {
    tries_left: u32,
    /// For each member, the greatest distance in its window at which it may end.
    targets: Vec<u32>,
    nodes: Vec<Node>,
    /// For each node, the cell of each member.
    cells: Vec<Pos>,
    /// For each node, for how many steps each member has been away from its target. That is its priority.
    ages: Vec<u16>,
    /// The best node so far in which the leader is at its target, or 0.
    fallback: u32,
    /// The node with the fewest tries is next, so a new node is followed at once. This and `seen` are not saved.
    open: BinaryHeap<Reverse<(u32, u64, u32)>>,
    /// A hash of the cells of each node.
    seen: BTreeSet<u64>,
}

stored!(struct Search { tries_left, targets, nodes, cells, ages, fallback; open, seen });

impl Search {
    pub(super) fn new(frame: &Frame, units: &[UnitState], places: &[usize], tries: u32) -> Self {
        let members = places.iter().map(|&place| &units[place]);
        let targets = members.clone().enumerate().map(|(index, unit)| {
            let end = |unit: &UnitState| (unit.guide.end(), unit.size);
            let has_rival = members.clone().take(index).any(|other| overlap(frame, end(other), end(unit)));
            match unit.guide.sees_end() {
                true if !has_rival => 0,
                false if index == 0 => {
                    let wanted = unit.watch.record.saturating_sub(STEPS_OF_PROGRESS * u64::from(SIDE_WEIGHT));
                    unit.guide.distance_with_remaining(wanted)
                }
                _ => ANYWHERE,
            }
        });
        Self {
            tries_left: tries,
            targets: targets.collect(),
            nodes: alloc::vec![Node { parent: 0, tries: 0, distance: 0 }],
            cells: members.clone().map(|unit| unit.at).collect(),
            ages: alloc::vec![0; places.len()],
            fallback: 0,
            open: BinaryHeap::new(),
            seen: BTreeSet::new(),
        }
    }

    /// Returns the plan, which is empty if there is none, or `None` if the budget ran out first.
    pub(super) fn run(&mut self, mut board: Board<'_>, budget: &mut Budget) -> Option<Vec<Pos>> {
        let count = self.targets.len();
        if self.seen.is_empty() {
            self.seen.extend(self.cells.chunks_exact(count).map(|cells| hash(cells.iter().copied())));
            let nodes = self.nodes.iter().zip(0..).filter(|(node, _)| node.tries != u32::MAX);
            self.open.extend(nodes.map(|(node, index)| Reverse((node.tries, node.distance, index))));
        }
        while self.tries_left > 0 {
            if budget.is_spent() {
                return None;
            }
            let Some(Reverse((tries, distance, index))) = self.open.pop() else { break };
            budget.spend(WORK_OF_A_CHOICE * count as u64);
            self.tries_left -= 1;
            let members = index as usize * count..(index as usize + 1) * count;
            let Some(is_valid) = board.step(&self.cells[members.clone()], &self.ages[members], tries, index)
            else {
                self.nodes[index as usize].tries = u32::MAX;
                continue;
            };
            self.nodes[index as usize].tries += 1;
            self.open.push(Reverse((tries + 1, distance, index)));
            if is_valid && self.seen.insert(hash(board.chosen())) && self.add_node(&board, index) {
                return Some(self.plan_to(self.nodes.len() - 1));
            }
        }
        // An idle leader gains nothing by taking the place of another unit.
        Some(self.plan_to(if board.movers[0].has_order { self.fallback as usize } else { 0 }))
    }

    /// Adds the cells that the members have chosen, and returns whether all are at their targets.
    fn add_node(&mut self, board: &Board<'_>, parent: u32) -> bool {
        let (count, index) = (self.targets.len(), self.nodes.len() as u32);
        let (mut sum, mut is_done, mut is_leader_done) = (0, true, false);
        for (member, pos) in board.chosen().enumerate() {
            let distance = board.distance(member, pos);
            let age = self.ages[parent as usize * count + member];
            self.cells.push(pos);
            self.ages.push(if distance == 0 { 0 } else { age.saturating_add(1) });
            sum += u64::from(distance);
            is_done &= distance <= self.targets[member];
            is_leader_done |= is_done;
        }
        if is_leader_done && (self.fallback == 0 || sum < self.nodes[self.fallback as usize].distance) {
            self.fallback = index;
        }
        self.nodes.push(Node { parent, tries: 0, distance: sum });
        self.open.push(Reverse((0, sum, index)));
        is_done
    }

    fn plan_to(&self, mut node: usize) -> Vec<Pos> {
        let (count, mut plan) = (self.targets.len(), Vec::new());
        while node != 0 {
            plan.extend(&self.cells[node * count..][..count]);
            node = self.nodes[node].parent as usize;
        }
        plan
    }

    pub(super) fn is_whole(&self, count: usize) -> bool {
        self.targets.len() == count
            && (self.fallback as usize) < self.nodes.len()
            && self.cells.len() == count * self.nodes.len()
            && self.ages.len() == self.cells.len()
            && self.nodes.iter().zip(0..).skip(1).all(|(node, index)| node.parent < index)
            && super::ATTEMPTS.iter().any(|attempt| self.tries_left <= attempt.tries)
    }

    pub(super) fn memory_bytes(&self) -> usize {
        let indexes = size_of::<(u32, u64, u32)>() + size_of::<u64>();
        self.nodes.len() * (size_of::<Node>() + indexes)
            + size_of_val(&self.cells[..])
            + size_of_val(&self.ages[..])
    }
}

fn hash(cells: impl Iterator<Item = Pos>) -> u64 {
    let word = |pos: Pos| (pos.y as u64) << 32 | pos.x as u64;
    cells.fold(0, |hash, pos| (hash.rotate_left(29) ^ word(pos)).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// The place where joint steps are tried out. It has the members and the obstacles near them. Other units are left
/// out, because they will have moved or can be pushed.
pub(super) struct Board<'a> {
    grounds: &'a Grounds<'a>,
    manners: &'a Manners,
    units: &'a [UnitState],
    /// It is empty again when the board is dropped.
    grid: &'a mut Grid,
    /// The members, and then the obstacles.
    movers: Vec<Mover>,
    count: usize,
    scratch: Scratch,
    /// The members in order of priority.
    order: Vec<usize>,
    /// The cells to which a member can be forced.
    options: Vec<Pos>,
}

impl<'a> Board<'a> {
    pub(super) fn new(
        grounds: &'a Grounds<'a>,
        manners: &'a Manners,
        units: &'a [UnitState],
        places: &[usize],
        live: &Grid,
        grid: &'a mut Grid,
    ) -> Self {
        let leader = &units[places[0]];
        let mut movers: Vec<Mover> =
            places.iter().map(|&place| units[place].mover(place, State::Stays)).collect();
        for cell in leader.guide.window().cells(&live.frame) {
            let Some(place) = live.occupant(cell).filter(|place| !places.contains(place)) else { continue };
            if grid.occupant(cell).is_none() && units[place].is_obstacle_to(leader.agent.side, manners) {
                grid.set_occupant(units[place].at, units[place].size, Some(movers.len()));
                movers.push(units[place].mover(place, State::Fixed));
            }
        }
        let (count, scratch) = (places.len(), Scratch::default());
        Self { grounds, manners, units, grid, movers, count, scratch, order: Vec::new(), options: Vec::new() }
    }

    /// Tries successor `number` of a node. Returns whether the forced steps are possible, or `None` if there is no such
    /// successor.
    fn step(&mut self, cells: &[Pos], ages: &[u16], number: u32, node: u32) -> Option<bool> {
        self.order.clear();
        self.order.extend(0..self.count);
        self.order.sort_unstable_by_key(|&member| (Reverse(ages[member]), member));
        for (mover, &at) in self.movers.iter_mut().zip(cells) {
            (mover.at, mover.forced) = (at, None);
            mover.settle(State::Undecided);
        }
        self.force(number, node)?;

        let Self { grounds, manners, units, grid, movers, scratch, order, count, .. } = self;
        for (member, mover) in movers[..*count].iter().enumerate() {
            grid.set_occupant(mover.at, mover.size, Some(member));
        }
        scratch.decided.clear();
        let mut pibt = Pibt { grounds, manners, units, movers, grid, scratch, seed: 0 };
        for member in 0..*count {
            if let Some(to) = pibt.movers[member].forced {
                pibt.force(member, to);
            }
        }
        order.iter().for_each(|&member| pibt.run(member));
        pibt.finish();
        movers[..*count].iter().for_each(|mover| grid.set_occupant(mover.at, mover.size, None));
        Some(movers[..*count].iter().all(|mover| mover.forced.is_none_or(|to| mover.step.far == to)))
    }

    /// Successor 0 forces nothing. Then come all the ways to force the first member, then the first two, and so on. So
    /// `number` is a bijective numeral, with a digit for each forced member.
    fn force(&mut self, mut number: u32, node: u32) -> Option<()> {
        for &member in &self.order {
            let Some(rest) = number.checked_sub(1) else { break };
            let mover = &mut self.movers[member];
            self.options.clear();
            self.options.push(mover.at);
            let (ground, guide) = (self.grounds.of_mover(mover), &self.units[mover.unit as usize].guide);
            ground.moves_from(mover.at, |step| {
                self.options.extend(guide.allows(ground, step.far).then_some(step.far));
            });
            let base = self.options.len() as u32;
            // Each node starts at another option, as most nodes get only a few tries.
            mover.forced = Some(self.options[((rest % base + node % base) % base) as usize]);
            number = rest / base;
        }
        (number == 0).then_some(())
    }

    fn chosen(&self) -> impl Iterator<Item = Pos> {
        self.movers[..self.count].iter().map(|mover| mover.step.far)
    }

    fn distance(&self, member: usize, pos: Pos) -> u32 {
        self.units[self.movers[member].unit as usize].guide.distance(&self.grid.frame, pos)
    }
}

impl Drop for Board<'_> {
    fn drop(&mut self) {
        self.movers[self.count..].iter().for_each(|mover| self.grid.set_occupant(mover.at, mover.size, None));
    }
}
