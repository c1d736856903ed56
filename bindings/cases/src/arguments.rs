//! The `key=value` words of a line. A malformed line is a fault in the file of cases, so it panics.

use std::collections::BTreeMap;

use giljabi::{ClassId, Cost, Place, Rect, Result, Terrain, Tiles};

pub(crate) struct Arguments<'a>(BTreeMap<&'a str, &'a str>);

pub(crate) fn to_place(numbers: &[f64]) -> Place {
    Place::new([numbers[0] as i32, numbers[1] as i32], numbers[2] as u16)
}

impl<'a> Arguments<'a> {
    pub(crate) fn new(words: &'a str) -> Self {
        Self(words.split_whitespace().map(|word| word.split_once('=').expect("key=value")).collect())
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub(crate) fn text(&self, key: &str) -> Option<&'a str> {
        self.0.get(key).copied()
    }

    /// Empty if the key is missing.
    pub(crate) fn numbers(&self, key: &str) -> Vec<f64> {
        let words = self.text(key).into_iter().flat_map(|list| list.split([',', ';']));
        words.map(|word| word.parse().expect("a number")).collect()
    }

    pub(crate) fn number(&self, key: &str) -> Option<f64> {
        self.numbers(key).first().copied()
    }

    pub(crate) fn required(&self, key: &str) -> f64 {
        self.numbers(key)[0]
    }

    pub(crate) fn pair(&self, key: &str) -> Option<[f64; 2]> {
        self.numbers(key).first_chunk().copied()
    }

    pub(crate) fn cost(&self, key: &str) -> Result<Option<Cost>> {
        self.number(key).map(Cost::from_f64).transpose()
    }

    pub(crate) fn places(&self, key: &str) -> Vec<Place> {
        self.numbers(key).chunks(3).map(to_place).collect()
    }

    pub(crate) fn place(&self, key: &str) -> Place {
        self.places(key)[0]
    }

    pub(crate) fn rect(&self, key: &str) -> Rect {
        let [x, y, width, height, floor] = self.numbers(key)[..] else { panic!("not a rectangle") };
        Rect::new([x as i32, y as i32], [width as u32, height as u32]).on_floor(floor as u16)
    }

    pub(crate) fn terrains(&self, key: &str) -> Vec<Terrain> {
        self.numbers(key).into_iter().map(|id| Terrain::new(id as u8)).collect()
    }

    pub(crate) fn tiles(&self) -> Result<Tiles> {
        let [width, height] = self.pair("size").expect("a size");
        Tiles::new(width as u32, height as u32, self.terrains("ids"))
    }

    pub(crate) fn classes(&self, key: &str) -> Vec<ClassId> {
        self.numbers(key).into_iter().map(|id| ClassId::from(id as u8)).collect()
    }

    pub(crate) fn class(&self) -> ClassId {
        self.classes("class").pop().unwrap_or(ClassId::DEFAULT)
    }
}

/// Lets a chain of builder calls include those that depend on an argument.
pub(crate) trait Optional: Sized {
    fn with<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }

    fn when(self, is_on: bool, set: impl FnOnce(Self) -> Self) -> Self {
        if is_on { set(self) } else { self }
    }
}

impl<T> Optional for T {}
