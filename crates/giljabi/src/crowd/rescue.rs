//! Moving units out from under a new building, into the region that they were in.
//!
//! The map cannot tell a new wall from an old one. So the crowd keeps a copy of which cells were open, and a covered
//! unit leaves through those cells alone.

use alloc::collections::{BTreeSet, VecDeque};
use alloc::vec::Vec;

use super::geometry::{Ground, Grounds, Spot};
use super::motion::{Presence, Way};
use super::{Crowd, Progress, UnitId};
use crate::budget::Budget;
use crate::bytes::{Reader, Writer, ensure};
use crate::error::Result;
use crate::geom::{DirSet, Pos};
use crate::map::{ClassId, Map};
use crate::stored::{Stored, stored};

/// In cells, how far a unit is moved in a straight line, and how far if that takes it through an old wall.
const FURTHEST_IN_LINE: u32 = 1024;
const FURTHEST_THROUGH_WALLS: i32 = 32;
/// How many cells it searches for a way out that is not straight.
const MOST_FLOODED: usize = 4096;
const CELLS_A_WORK: u64 = 4;
/// A buried unit tries again in one step out of this many, while the map keeps changing.
const STEPS_BETWEEN_TRIES: u64 = 64;

/// A bit for each cell at which a class could stand.
#[derive(Clone, Debug)]
struct OpenCells {
    class: ClassId,
    bits: Vec<u8>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rescue {
    pub(super) covered: VecDeque<UnitId>,
    /// For each class that a unit has had, as the map was when no unit was waiting to be moved.
    was_open: Vec<OpenCells>,
    /// The stamps of that map, and of the map on which the units were last checked.
    copied: u64,
    checked: u64,
    /// The last step in which a buried unit may find that the map has changed.
    retry_until: u64,
}

stored!(struct Rescue { covered, was_open, copied, checked, retry_until });

impl Rescue {
    /// Starts to keep the open cells of a class.
    pub(super) fn watch(&mut self, map: &Map, class: ClassId) {
        // The edit may be undone before the next step, and leave this unit in a wall of the map that was checked.
        if self.checked != map.fingerprint.with(0) {
            (self.checked, self.copied) = (0, 0);
        }
        if !self.was_open.iter().any(|open| open.class == class)
            && let Ok(view) = map.view(class)
        {
            self.was_open.push(OpenCells { class, bits: open_bytes(view.layer.open.bytes(), map).to_vec() });
        }
    }

    /// Returns the cell to move to, and the number of cells that it has looked at.
    fn way_out(&self, ground: &Ground<'_>, class: ClassId, from: Spot) -> (Option<Pos>, u64) {
        let (frame, faces) = (ground.view.frame, DirSet::ALL.filter(|&dir| ground.space.is_face(dir)));
        let faces = DirSet(faces.map(|face| face.bit()).sum());
        let bits = self.was_open.iter().find(|open| open.class == class).map_or(&[][..], |open| &open.bits);
        let was_open = |&cell: &Pos| {
            let index = frame.index(cell);
            bits.get(index / 8).is_some_and(|byte| byte >> (index % 8) & 1 == 1)
        };
        let is_open = |&cell: &Pos| ground.view.is_open(cell);
        let step =
            |cell, face| frame.step(cell, face).filter(|_| !ground.view.closed_steps(cell).contains(face));
        let distance =
            |&cell: &Pos| ground.space.between(from, Spot::centre(cell)).length_squared().to_bits();

        let (mut rays, mut looked_at) = ([Some(from.cell); 8], 0);
        for _ in 0..FURTHEST_IN_LINE {
            for face in faces {
                let ray = &mut rays[face.index()];
                *ray = ray.and_then(|cell| step(cell, face)).filter(was_open);
                looked_at += 1;
            }
            let ends = faces.filter_map(|face| rays[face.index()]);
            if let Some(exit) = ends.filter(is_open).min_by_key(distance) {
                return (Some(exit), looked_at);
            } else if !{ faces }.any(|face| rays[face.index()].is_some()) {
                break;
            }
        }
        let (mut seen, mut rim) = (BTreeSet::from([from.cell]), VecDeque::from([from.cell]));
        while let Some(cell) = rim.pop_front().filter(|_| seen.len() < MOST_FLOODED) {
            if is_open(&cell) {
                return (Some(cell), looked_at + CELLS_A_WORK * seen.len() as u64);
            }
            let next = faces.filter_map(|face| step(cell, face)).filter(was_open);
            rim.extend(next.filter(|&next| seen.insert(next)));
        }
        let square = (2 * FURTHEST_THROUGH_WALLS as u64).pow(2).min(frame.cell_count() as u64);
        (nearest_open(ground, from), looked_at + CELLS_A_WORK * seen.len() as u64 + square)
    }
}

fn open_bytes<'a>(bytes: &'a [u8], map: &Map) -> &'a [u8] {
    &bytes[..map.frame.cell_count().div_ceil(8)]
}

/// The nearest open cell in the first ring round `from` that has one.
#[cold]
pub(crate) fn nearest_open(ground: &Ground<'_>, from: Spot) -> Option<Pos> {
    (1..=FURTHEST_THROUGH_WALLS).find_map(|ring| {
        let edges = (-ring..ring).flat_map(|at| [(at, -ring), (ring, at), (-at, ring), (-ring, -at)]);
        let cells = edges.filter_map(|(x, y)| {
            ground.space.settle_cell(Pos { x: from.cell.x + x, y: from.cell.y + y }, from)
        });
        let distance =
            |&cell: &Pos| ground.space.between(from, Spot::centre(cell)).length_squared().to_bits();
        cells.filter(|&cell| ground.view.is_open(cell)).min_by_key(distance)
    })
}

impl Crowd {
    /// Finds the units that edits have covered since the last step.
    pub(super) fn find_covered(&mut self, map: &Map) {
        let (rescue, stamp) = (&mut self.rescue, map.fingerprint.with(0));
        if rescue.checked != stamp {
            (rescue.checked, rescue.retry_until) = (stamp, self.now.saturating_add(STEPS_BETWEEN_TRIES));
        } else if self.now > rescue.retry_until {
            return;
        }
        let Ok(mut grounds) = Grounds::new(map, &self.space) else { return };
        for (place, (body, plan)) in (0..).zip(self.bodies.iter_mut().zip(&self.plans)) {
            let is_open = grounds.of(body.agent.class).view.is_open(body.spot.cell);
            let is_due = self.now.wrapping_add(place).is_multiple_of(STEPS_BETWEEN_TRIES);
            match body.presence {
                Presence::OnMap if !is_open => {
                    (body.presence, body.velocity) = (Presence::Covered, glam::Vec2::ZERO);
                    rescue.covered.push_back(plan.id);
                }
                Presence::Covered if body.progress == Progress::Buried && (is_open || is_due) => {
                    rescue.covered.push_back(plan.id);
                }
                _ => {}
            }
        }
        self.copy_open_cells(map);
    }

    fn copy_open_cells(&mut self, map: &Map) {
        let rescue = &mut self.rescue;
        if rescue.covered.is_empty() && rescue.copied != rescue.checked {
            rescue.copied = rescue.checked;
            for open in &mut rescue.was_open {
                if let Ok(view) = map.view(open.class) {
                    open.bits.copy_from_slice(open_bytes(view.layer.open.bytes(), map));
                }
            }
        }
    }

    /// Moves covered units until `budget` is spent.
    pub(super) fn rescue_covered(&mut self, map: &Map, budget: &mut Budget) {
        while !budget.is_spent()
            && let Some(unit) = self.rescue.covered.pop_front()
        {
            budget.spend(1);
            let is_covered = |&place: &usize| self.bodies[place].presence == Presence::Covered;
            let Some(place) = self.roster.place(unit).ok().filter(is_covered) else { continue };
            let (body, plan) = (&mut self.bodies[place], &mut self.plans[place]);
            let Ok(ground) = Ground::new(map, &self.space, body.agent.class) else { continue };
            let (exit, cells) = match body.spot.cell {
                cell if ground.view.is_open(cell) => (Some(cell), 0),
                _ => self.rescue.way_out(&ground, body.agent.class, body.spot),
            };
            budget.spend(cells / CELLS_A_WORK);
            match exit {
                Some(exit) => {
                    body.jump_to(&ground, exit);
                    if plan.task.moves() {
                        body.set_out(None, Way::None);
                    }
                    (plan.is_new, plan.returns, self.census.is_current) = (true, 0, false);
                }
                None => body.finish(Progress::Buried),
            }
        }
        self.copy_open_cells(map);
    }
}

impl Stored for OpenCells {
    fn store(&self, out: &mut Writer) {
        self.class.store(out);
        out.list(&self.bits);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        let open = Self { class: Stored::restore(input, map)?, bits: input.list()? };
        ensure(open.bits.len() == map.frame.cell_count().div_ceil(8), "its open cells do not fit its map")?;
        Ok(open)
    }
}
