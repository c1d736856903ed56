//! The units that are bound for one place, and the field that they share.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use crate::bytes::{Reader, Writer, ensure};
use crate::error::Result;
use crate::field::Flow;
use crate::geom::Cell;
use crate::map::{ClassId, Map};
use crate::stored::{Stored, stored};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Purpose {
    /// `None` for a hunt.
    pub(super) goal: Option<Cell>,
    pub(super) side: u8,
    pub(super) class: ClassId,
}

stored!(struct Purpose { goal, side, class });

impl Purpose {
    /// Hunts sort first.
    fn key(self) -> (Option<Cell>, u8, u8) {
        (self.goal, self.side, self.class.0)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Crowd {
    pub(super) purpose: Purpose,
    pub(super) members: u32,
    pub(super) flow: Option<Box<Flow>>,
    /// The stamp of the map that the flow is of, or on which none can be made.
    pub(super) made_on: u64,
    /// Of the field that it is waiting for, or 0.
    pub(super) ticket: u64,
    /// The tick in which it last asked for one.
    pub(super) asked_at: u64,
    /// Memory for the goals of its next request.
    pub(super) goals: Vec<Cell>,
}

stored!(struct Crowd { purpose, members, flow, made_on, ticket, asked_at; goals });

/// A crowd's number is the same as long as it has members. A hunt keeps its memory when it has none.
#[derive(Clone, Debug, Default)]
pub(super) struct Crowds {
    all: Vec<Crowd>,
    free: BTreeSet<u32>,
    numbers: BTreeMap<(Option<Cell>, u8, u8), u32>,
}

impl Crowds {
    pub(super) fn get(&self, number: u32) -> Option<&Crowd> {
        self.all.get(number as usize)
    }

    pub(super) fn flow(&self, number: u32) -> Option<&Flow> {
        self.get(number)?.flow.as_deref()
    }

    pub(super) fn join(&mut self, purpose: Purpose) -> u32 {
        let number = *self.numbers.entry(purpose.key()).or_insert_with(|| {
            let crowd = Crowd {
                purpose,
                members: 0,
                flow: None,
                made_on: 0,
                ticket: 0,
                asked_at: 0,
                goals: Vec::new(),
            };
            self.all.push(crowd);
            let Some(number) = self.free.pop_first() else { return self.all.len() as u32 - 1 };
            self.all.swap_remove(number as usize);
            number
        });
        self[number].members += 1;
        number
    }

    pub(super) fn leave(&mut self, number: u32) {
        let crowd = &mut self.all[number as usize];
        crowd.members -= 1;
        if crowd.is_disbanded() {
            (crowd.flow, crowd.ticket) = (None, 0);
            self.numbers.remove(&crowd.purpose.key());
            self.free.insert(number);
        }
    }

    /// The first hunt that `is_due`.
    pub(super) fn find_hunt(&self, is_due: impl Fn(&Crowd) -> bool) -> Option<u32> {
        let hunts = self.numbers.iter().take_while(|(key, _)| key.0.is_none());
        hunts.map(|(_, &number)| number).find(|&number| is_due(&self[number]))
    }

    /// Whether it counts exactly these members, each named by its crowd's number.
    pub(super) fn counts(&self, mut members: impl Iterator<Item = u32>) -> bool {
        let mut counts = alloc::vec![0; self.all.len()];
        members.all(|number| counts.get_mut(number as usize).map(|count| *count += 1).is_some())
            && counts.into_iter().eq(self.all.iter().map(|crowd| crowd.members))
    }
}

impl Crowd {
    fn is_disbanded(&self) -> bool {
        self.members == 0 && self.purpose.goal.is_some()
    }
}

impl Index<u32> for Crowds {
    type Output = Crowd;

    fn index(&self, number: u32) -> &Crowd {
        &self.all[number as usize]
    }
}

impl IndexMut<u32> for Crowds {
    fn index_mut(&mut self, number: u32) -> &mut Crowd {
        &mut self.all[number as usize]
    }
}

impl Stored for Crowds {
    fn store(&self, out: &mut Writer) {
        self.all.store(out);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        let mut crowds = Self { all: Stored::restore(input, map)?, ..Self::default() };
        for (number, crowd) in (0..).zip(&crowds.all) {
            if crowd.is_disbanded() {
                crowds.free.insert(number);
            } else {
                ensure(
                    crowds.numbers.insert(crowd.purpose.key(), number).is_none(),
                    "a crowd is there twice",
                )?;
            }
        }
        Ok(crowds)
    }
}
