//! The classes, labels and properties by which selectors know tiles, objects and layers.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::number;
use crate::error::quote;

/// Names are compared for each layer and each object, so their length must not depend on the file.
pub(crate) const MAX_NAME_BYTES: usize = 1024;

/// What a name is the name of. Each is the first word of a selector.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Prefix {
    Property,
    Class,
    Shape,
    Object,
    Terrain,
    Tag,
    Group,
}

impl Prefix {
    pub(super) const ALL: [Self; 7] =
        [Self::Property, Self::Class, Self::Shape, Self::Object, Self::Terrain, Self::Tag, Self::Group];

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Property => "property",
            Self::Class => "class",
            Self::Shape => "shape",
            Self::Object => "object",
            Self::Terrain => "terrain",
            Self::Tag => "tag",
            Self::Group => "group",
        }
    }
}

/// Every name that a file defines, whether or not anything on the map has it.
#[derive(Default)]
pub(crate) struct Vocabulary(BTreeMap<Prefix, BTreeSet<Rc<str>>>);

impl Vocabulary {
    /// Returns the one shared copy of the name.
    pub(crate) fn add(&mut self, prefix: Prefix, name: &str) -> Result<Rc<str>, String> {
        if let Some(known) = self.get(prefix, name) {
            return Ok(known);
        }
        let name = checked_name(name)?;
        self.0.entry(prefix).or_default().insert(name.clone());
        Ok(name)
    }

    pub(super) fn get(&self, prefix: Prefix, name: &str) -> Option<Rc<str>> {
        self.0.get(&prefix)?.get(name).cloned()
    }

    pub(super) fn names(&self, prefix: Prefix) -> impl Iterator<Item = &Rc<str>> {
        self.0.get(&prefix).into_iter().flatten()
    }
}

pub(crate) fn checked_name(name: &str) -> Result<Rc<str>, String> {
    if name.len() > MAX_NAME_BYTES {
        return Err(format!("the name {} is longer than the limit of {MAX_NAME_BYTES} bytes", quote(name)));
    }
    Ok(name.into())
}

#[derive(Clone, Default)]
pub(crate) struct Traits {
    /// Its own, or else the one that it inherits.
    pub(crate) class: Option<Rc<str>>,
    pub(crate) labels: BTreeSet<(Prefix, Rc<str>)>,
    pub(crate) properties: BTreeMap<Rc<str>, Value>,
    /// Where it inherits labels and properties from, in order. They are shared, since a copy for each tile of a
    /// tileset would multiply the memory.
    pub(crate) parents: Vec<Rc<Traits>>,
}

impl Traits {
    /// Does nothing if `name` is empty.
    pub(crate) fn add_label(
        &mut self,
        prefix: Prefix,
        name: &str,
        all: &mut Vocabulary,
    ) -> Result<(), String> {
        if !name.is_empty() {
            self.labels.insert((prefix, all.add(prefix, name)?));
        }
        Ok(())
    }

    pub(super) fn property(&self, name: &str) -> Option<&Value> {
        self.properties.get(name).or_else(|| self.parents.iter().find_map(|parent| parent.property(name)))
    }

    pub(super) fn has(&self, label: &(Prefix, Rc<str>)) -> bool {
        label.0 == Prefix::Class && self.class.as_ref() == Some(&label.1) || self.has_label(label)
    }

    fn has_label(&self, label: &(Prefix, Rc<str>)) -> bool {
        self.labels.contains(label) || self.parents.iter().any(|parent| parent.has_label(label))
    }
}

/// The value of a property.
#[derive(Clone)]
pub(crate) struct Value {
    pub(crate) text: String,
    /// The items of a list, or the flags that are set.
    pub(crate) items: BTreeSet<String>,
}

impl Value {
    /// Keeps only the start of a long text, such as a script, which no selector would spell out.
    pub(crate) fn text(text: &str) -> Self {
        Self { text: text[..text.floor_char_boundary(MAX_NAME_BYTES)].to_owned(), items: BTreeSet::new() }
    }

    pub(crate) fn list(items: Vec<String>) -> Self {
        Self { text: Self::text(&items.join(",")).text, items: items.into_iter().collect() }
    }

    /// The text of a string, a number or a truth value.
    #[cfg(any(feature = "ldtk", feature = "tiled"))]
    pub(crate) fn plain(json: &serde_json::Value) -> Option<String> {
        let is_plain = json.is_boolean() || json.is_number();
        json.as_str().map(str::to_owned).or_else(|| is_plain.then(|| json.to_string()))
    }

    pub(super) fn is_true(&self) -> bool {
        !(self.text.is_empty() || self.text.eq_ignore_ascii_case("false") || number(&self.text) == Some(0.0))
    }

    pub(super) fn matches(&self, wanted: &str) -> bool {
        self.text == wanted
            || number(&self.text).is_some_and(|own| number(wanted) == Some(own))
            || wanted.split(',').all(|item| self.items.contains(item))
    }
}
