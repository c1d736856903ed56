//! All the edges of a map, as they were given.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::{vec, vec::Vec};

use crate::geom::{Dir, DirSet, Frame, Pos};
use crate::map::ClassId;
use crate::map::bits::Bits;

/// What an edge does to its step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Toll {
    /// A price in place of the terrain's.
    Fixed(u16),
    /// In raw fixed point.
    Extra(u64),
    Closed,
}

impl Toll {
    pub(crate) const FREE: Self = Self::Extra(0);

    /// Whether it is cheaper on some terrain.
    pub(crate) fn may_be_cheaper_than(self, other: Self) -> bool {
        self < other || matches!((self, other), (Self::Extra(_), Self::Fixed(_)))
    }

    /// Its kind and its amount.
    pub(crate) fn to_parts(self) -> (u8, u64) {
        match self {
            Self::Extra(cost) => (0, cost),
            Self::Fixed(price) => (1, price.into()),
            Self::Closed => (2, 0),
        }
    }

    pub(crate) fn from_parts(kind: u8, amount: u64) -> Option<Self> {
        let fixed = u16::try_from(amount).ok().map(Self::Fixed);
        *[Some(Self::Extra(amount)), fixed, Some(Self::Closed)].get(usize::from(kind))?
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Rule {
    pub(crate) toll: Toll,
    pub(crate) is_opaque: bool,
}

impl Default for Rule {
    fn default() -> Self {
        Self { toll: Toll::FREE, is_opaque: false }
    }
}

/// A step, and the class that an edge is for. `None` is all classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct EdgeKey {
    pub(crate) pos: Pos,
    dir: u8,
    pub(crate) class: Option<ClassId>,
}

impl EdgeKey {
    pub(crate) fn new(pos: Pos, dir: Dir, class: Option<ClassId>) -> Self {
        Self { pos, dir: dir.index() as u8, class }
    }

    pub(crate) fn dir(self) -> Dir {
        Dir::new(self.dir)
    }
}

/// Holds nothing at all while there are no edges.
#[derive(Clone, Debug, Default)]
pub(crate) struct Edges(Option<Box<Index>>);

#[derive(Clone, Debug)]
struct Index {
    rules: BTreeMap<EdgeKey, Rule>,
    columns: i32,
    /// The cells from which some edge starts. It spares most look-ups in `rules`.
    starts: Bits,
    /// For each cell, the directions in which an edge blocks sight. Empty while none does.
    opaque: Vec<u8>,
    opaque_count: usize,
}

impl Edges {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |index| index.rules.len())
    }

    /// In order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (EdgeKey, Rule)> {
        self.0.iter().flat_map(|index| &index.rules).map(|(&key, &rule)| (key, rule))
    }

    /// The edges that start at `pos`, in order.
    #[inline]
    pub(crate) fn from(&self, pos: Pos) -> impl Iterator<Item = (EdgeKey, Rule)> {
        let index =
            self.0.as_deref().filter(|index| index.starts.get((pos.y * index.columns + pos.x) as usize));
        let rules =
            index.into_iter().flat_map(move |index| index.rules.range(EdgeKey::new(pos, Dir::EAST, None)..));
        rules.take_while(move |(key, _)| key.pos == pos).map(|(&key, &rule)| (key, rule))
    }

    pub(super) fn get(&self, key: EdgeKey) -> Option<Rule> {
        self.0.as_ref()?.rules.get(&key).copied()
    }

    pub(super) fn has(&self, key: EdgeKey) -> bool {
        self.get(key).is_some()
    }

    /// What the edges from `pos` do to a class, by direction.
    #[inline]
    pub(crate) fn tolls(&self, pos: Pos, class: ClassId) -> [Toll; 8] {
        let mut tolls = [Toll::FREE; 8];
        // An edge for the class comes after the one for all classes, and so wins.
        for (key, rule) in self.from(pos).filter(|(key, _)| key.class.is_none_or(|only| only == class)) {
            tolls[key.dir().index()] = rule.toll;
        }
        tolls
    }

    pub(crate) fn toll(&self, pos: Pos, dir: Dir, class: ClassId) -> Toll {
        self.tolls(pos, class)[dir.index()]
    }

    /// Each step that is not free for a class, in order. The keys name no class.
    pub(crate) fn tolls_for(&self, class: ClassId) -> impl Iterator<Item = (EdgeKey, Toll)> {
        let applying = self.iter().filter(move |(key, _)| key.class.is_none_or(|only| only == class));
        let winning = applying
            .filter(move |&(key, _)| key.class.is_some() || !self.has(EdgeKey { class: Some(class), ..key }));
        winning
            .map(|(key, rule)| (EdgeKey { class: None, ..key }, rule.toll))
            .filter(|step| step.1 != Toll::FREE)
    }

    #[inline]
    pub(crate) fn is_any_opaque(&self) -> bool {
        self.0.as_ref().is_some_and(|index| index.opaque_count > 0)
    }

    /// The directions in which an edge blocks sight from the cell with this index.
    #[inline]
    pub(crate) fn opaque_sides(&self, cell: usize) -> DirSet {
        DirSet(self.0.as_ref().and_then(|index| index.opaque.get(cell).copied()).unwrap_or(0))
    }

    /// Adds, changes or removes an edge, and returns the old one.
    pub(super) fn set(&mut self, frame: &Frame, key: EdgeKey, rule: Option<Rule>) -> Option<Rule> {
        let index = self.0.get_or_insert_with(|| {
            let (rules, starts) = (BTreeMap::new(), Bits::new(frame.cell_count()));
            Box::new(Index { rules, columns: frame.columns, starts, opaque: Vec::new(), opaque_count: 0 })
        });
        let old = match rule {
            Some(rule) => index.rules.insert(key, rule),
            None => index.rules.remove(&key),
        };
        let next = index.rules.range(EdgeKey::new(key.pos, Dir::EAST, None)..).next();
        if next.is_some_and(|(next, _)| next.pos == key.pos) != index.starts.get(frame.index(key.pos)) {
            index.starts.toggle(frame.index(key.pos));
        }
        let [was_opaque, is_opaque] = [old, rule].map(|rule| rule.is_some_and(|rule| rule.is_opaque));
        if was_opaque != is_opaque {
            index.opaque_count = index.opaque_count + usize::from(is_opaque) - usize::from(was_opaque);
            self.update_opaque(frame, key);
        }
        self.0.take_if(|index| index.rules.is_empty());
        old
    }

    fn update_opaque(&mut self, frame: &Frame, key: EdgeKey) {
        let Some(to) = frame.step(key.pos, key.dir()) else { return };
        let sides = [(key.pos, key.dir()), (to, key.dir().opposite())];
        let is_opaque = sides
            .iter()
            .any(|&(pos, dir)| self.from(pos).any(|(key, rule)| key.dir() == dir && rule.is_opaque));
        let Some(index) = &mut self.0 else { return };
        if index.opaque.is_empty() {
            index.opaque = vec![0; frame.cell_count()];
        }
        for (pos, dir) in sides {
            let bits = &mut index.opaque[frame.index(pos)];
            *bits = *bits & !dir.bit() | u8::from(is_opaque) << dir.index();
        }
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |index| {
            let rules = index.rules.len() * size_of::<(EdgeKey, Rule)>();
            size_of::<Index>() + rules + index.starts.memory_bytes() + index.opaque.capacity()
        })
    }
}
