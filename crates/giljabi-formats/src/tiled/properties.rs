//! Custom properties, with the classes and enums that a Tiled project defines for them.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::Value as Json;

use super::document::Property;
use crate::sheet::{Prefix, Traits, Value, Vocabulary};

/// Each use of a class copies its members, and classes may hold classes, so a small file could ask for any amount.
const MAX_MEMBER_BYTES: usize = 64 << 20;
/// What a member takes beside its text.
const BYTES_OF_A_MEMBER: usize = 128;
/// This also ends a class that holds itself.
const MAX_NESTING: usize = 64;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Project {
    property_types: Vec<Definition>,
}

/// A class or an enum.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Definition {
    name: String,
    members: Vec<Property>,
    storage_type: String,
    values: Vec<String>,
    values_as_flags: bool,
}

#[derive(Default)]
pub(super) struct Types {
    definitions: BTreeMap<String, Rc<Definition>>,
    /// The default properties of each class that has been asked for.
    defaults: BTreeMap<Rc<str>, Rc<Traits>>,
    member_bytes: usize,
    pub(super) vocabulary: Vocabulary,
}

impl Types {
    pub(super) fn new(project: Project) -> Self {
        let sorted = |mut definition: Definition| {
            definition.members.sort_by(|one, other| one.name.cmp(&other.name));
            (definition.name.clone(), Rc::new(definition))
        };
        Self { definitions: project.property_types.into_iter().map(sorted).collect(), ..Self::default() }
    }

    /// Only what is set on the thing itself. An empty class is none.
    pub(super) fn own(&mut self, class: &str, properties: &[Property]) -> Result<Traits, String> {
        let class = (!class.is_empty()).then(|| self.vocabulary.add(Prefix::Class, class)).transpose()?;
        let mut traits = Traits { class, ..Traits::default() };
        for Property { name, propertytype, value, .. } in properties {
            self.flatten(name, propertytype, value, 0, &mut traits)?;
        }
        Ok(traits)
    }

    /// The same, with the defaults of the class.
    pub(super) fn traits(&mut self, class: &str, properties: &[Property]) -> Result<Traits, String> {
        let mut traits = self.own(class, properties)?;
        traits.parents.extend(self.defaults(traits.class.as_ref())?);
        Ok(traits)
    }

    /// The same for a tileset or a terrain, whose tiles have its class as well as their own.
    pub(super) fn shared(&mut self, class: &str, properties: &[Property]) -> Result<Traits, String> {
        let mut traits = self.traits(class, properties)?;
        traits.labels.extend(traits.class.take().map(|class| (Prefix::Class, class)));
        Ok(traits)
    }

    pub(super) fn defaults(&mut self, class: Option<&Rc<str>>) -> Result<Option<Rc<Traits>>, String> {
        let Some((class, definition)) =
            class.and_then(|name| Some((name, self.definitions.get(&**name)?.clone())))
        else {
            return Ok(None);
        };
        if !self.defaults.contains_key(class) {
            let traits = self.own("", &definition.members)?;
            self.defaults.insert(class.clone(), Rc::new(traits));
        }
        Ok(self.defaults.get(class).cloned())
    }

    /// The members of a property that is itself a class are named `property.member`.
    fn flatten(
        &mut self,
        name: &str,
        sort: &str,
        json: &Json,
        depth: usize,
        into: &mut Traits,
    ) -> Result<(), String> {
        if depth == MAX_NESTING {
            return Err(format!("classes nest more than {MAX_NESTING} deep"));
        }
        self.spend(depth > 0, name.len() + sort.len() + BYTES_OF_A_MEMBER)?;
        let definition = self.definitions.get(sort).cloned();
        let value = match json {
            Json::Null => return Ok(()),
            Json::Object(set) => {
                let members = definition.as_ref().map_or(&[][..], |class| &class.members);
                let sort_of = |key: &str| {
                    members
                        .binary_search_by(|own| (*own.name).cmp(key))
                        .map_or("", |at| &members[at].propertytype)
                };
                let defaults = members.iter().map(|member| (&member.name, &member.value));
                return defaults.chain(set).try_for_each(|(key, value)| {
                    self.flatten(&format!("{name}.{key}"), sort_of(key), value, depth + 1, into)
                });
            }
            // In JSON an item is an object that also gives the type of its value.
            Json::Array(items) => {
                self.spend(depth > 0, items.len() * BYTES_OF_A_MEMBER)?;
                Value::list(
                    items.iter().filter_map(|item| Value::plain(item.get("value").unwrap_or(item))).collect(),
                )
            }
            plain => {
                let text = Value::plain(plain).unwrap_or_default();
                self.spend(depth > 0, text.len())?;
                // Flags are written with commas between them. The file does not say whether a member is an enum.
                let flags = text.split(',').filter(|_| !sort.is_empty() || depth > 0).map(str::to_owned);
                let named = definition.iter().flat_map(|definition| definition.names_in(&text));
                Value { items: flags.chain(named).collect(), ..Value::text(&text) }
            }
        };
        self.spend(depth > 0 || definition.is_some(), value.items.iter().map(String::len).sum())?;
        into.properties.insert(self.vocabulary.add(Prefix::Property, name)?, value);
        Ok(())
    }

    fn spend(&mut self, is_copy: bool, bytes: usize) -> Result<(), String> {
        self.member_bytes += if is_copy { bytes } else { 0 };
        if self.member_bytes > MAX_MEMBER_BYTES {
            return Err("the members of the properties take more than the limit of 64 MiB".to_owned());
        }
        Ok(())
    }
}

impl Definition {
    /// The names of the values that an enum has stored as a number.
    fn names_in(&self, text: &str) -> Vec<String> {
        match text.parse::<u32>() {
            Ok(bits) if self.storage_type == "int" && self.values_as_flags => {
                let set = (0..u32::BITS).zip(&self.values).filter(|(bit, _)| bits >> bit & 1 == 1);
                set.map(|(_, name)| name.clone()).collect()
            }
            Ok(index) if self.storage_type == "int" => {
                Vec::from_iter(self.values.get(index as usize).cloned())
            }
            _ => Vec::new(),
        }
    }
}

/// The class of a tile or an object, whichever key holds it.
pub(super) fn class_of<'a>(class: &'a str, r#type: &'a str) -> &'a str {
    if class.is_empty() { r#type } else { class }
}
